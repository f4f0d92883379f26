"""prove every claim of some claim scripts, and keep a certificate for each"""

import argparse
import json
import sys
from collections import Counter
from collections.abc import Iterable, Sequence
from fnmatch import fnmatchcase
from pathlib import Path
from typing import TYPE_CHECKING

from ...kernel.data import printable, shown
from ...kernel.errors import BadInput
from ...store.outputs import is_standard_output, make_folder, require_replaceable, write_file
from .. import run_options
from ..outputs import aside_from, output_argument

if TYPE_CHECKING:
    from ...claims.claim import Claim, Outcome

EXAMPLE = "boardproof verify --only 'queens.*' --junit claims.xml"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    about = "a claim script, or a folder of them (default: the bundled claims)"
    parser.add_argument("paths", nargs="*", type=Path, metavar="SCRIPT|DIR", help=about)
    _add_options(parser)


def _add_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--only", action="append", metavar="GLOB", help="only the claims whose ids match")
    add(
        "--out", type=output_argument, default=Path("proofs"), metavar="DIR", help="default: proofs"
    )
    add("--junit", type=output_argument, metavar="FILE", help="write a test case for each claim")
    about = "prove and write nothing; the stored certificates must be valid, and just the claims'"
    add("--frozen", action="store_true", help=about)
    run_options.add_arguments(parser, cluster=False)


def run(args: argparse.Namespace) -> int:
    from ...claims.scripts import find_scripts, read_claims
    from ...formats.bundled import bundled

    scripts = dict.fromkeys(find_scripts(args.paths or [bundled("verify")]))
    return _verify([(script, read_claims(script)) for script in scripts], args)


def run_claims(claims: Iterable["Claim"], argv: Sequence[str] | None = None) -> int:
    """Do what `boardproof verify` does, with its flags, for these claims. Return its exit code."""
    from ..main import guarded

    parser = argparse.ArgumentParser(description="Prove this script's claims.")
    _add_options(parser)
    args = parser.parse_args(argv)
    return guarded(lambda: _verify([(Path(sys.argv[0]), list(claims))], args))


def _verify(scripts: list[tuple[Path, list["Claim"]]], args: argparse.Namespace) -> int:
    from ...claims.batch import settle_all
    from ...claims.claim import Place
    from ...render.report.failures import read_failures

    chosen = [
        (claim, Place(script.stem, order))
        for script, claims in scripts
        for order, claim in enumerate(claims, 1)
        if _is_chosen(claim.id, args)
    ]
    for name, uses in Counter(claim.id.lower() for claim, _ in chosen).items():
        if uses > 1:
            raise BadInput(f"two claims have the id {shown(name)}")
    settings, outcomes = run_options.settings(args), {}
    if not args.frozen:  # refuse now, and once, whatever is in the way
        if chosen:
            make_folder(args.out)
        read_failures(args.out)
    if args.junit:
        if args.json and is_standard_output(args.junit):
            raise BadInput("--junit and --json cannot both go to standard output")
        args.junit.parent.mkdir(parents=True, exist_ok=True)
        require_replaceable(args.junit, force=args.force, flag="--junit")
    for outcome in settle_all(chosen, settings, args.out, args.frozen):
        outcomes[outcome.claim_id] = outcome
        line = f"[{len(outcomes)}/{len(chosen)}] {outcome.status:7} {outcome.claim_id}"
        print(line, file=sys.stderr, flush=True)
    ordered = [outcomes[claim.id] for claim, _ in chosen]
    if args.frozen:
        ordered += _orphans({claim.id for claim, _ in chosen}, args)
    else:
        _record_failures(scripts, outcomes, args.out)
    if args.junit:
        _write_junit(ordered, args.junit, args.force)
    if args.json:
        print(json.dumps(list(map(_record, ordered)), indent=1))
    with aside_from(args.junit):
        _summarise(ordered, table=not args.json)
    return _exit_code(ordered)


def _is_chosen(name: str, args: argparse.Namespace) -> bool:
    return any(fnmatchcase(name, pattern) for pattern in args.only or ["*"])


def _orphans(claimed: set[str], args: argparse.Namespace) -> list["Outcome"]:
    """A failure for each stored certificate that no claim accounts for."""
    from ...claims.claim import Outcome
    from ...kernel.certificate.verdicts import find_certificates

    folders = find_certificates([args.out] if args.out.is_dir() else [])
    named = {str(folder.relative_to(args.out)): folder for folder in folders}
    return [
        Outcome(name, "failed", message=f"{folder}: the certificate is orphaned: no claim has it")
        for name, folder in named.items()
        if name not in claimed and _is_chosen(name, args)
    ]


def _exit_code(outcomes: list["Outcome"]) -> int:
    """A claim whose run broke down has not been shown to be false."""
    if any(outcome.fault == "input" for outcome in outcomes):
        return 2
    if any(outcome.status == "failed" and not outcome.fault for outcome in outcomes):
        return 1
    passed = all(outcome.status in ("proved", "refuted") for outcome in outcomes)
    return 0 if outcomes and passed else 3


def _record_failures(
    scripts: list[tuple[Path, list["Claim"]]], outcomes: dict[str, "Outcome"], out: Path
) -> None:
    """An earlier failure stands until its claim is tried again, or is gone from its script."""
    from ...render.report.failures import STATUSES, Failure, read_failures, write_failures

    script_of = {claim.id: script.stem for script, claims in scripts for claim in claims}
    read = {script.stem for script, _ in scripts}
    failures = [
        failure
        for failure in read_failures(out)
        if failure.id not in outcomes and (failure.id in script_of or failure.script not in read)
    ]
    failures += [
        Failure(name, script_of[name], outcome.status, outcome.message)
        for name, outcome in outcomes.items()
        if outcome.status in STATUSES
    ]
    write_failures(out, failures)


def _record(outcome: "Outcome") -> dict[str, object]:
    certificate = outcome.certificate and str(outcome.certificate)
    record = {"id": outcome.claim_id, "status": outcome.status, "answer": outcome.answer}
    record |= {"certificate": certificate, "trust": outcome.trust or None}
    return record | ({"message": outcome.message} if outcome.message else {})


def _briefly(answer: object) -> str:
    return "a formula" if type(answer) is dict else shown(answer)


def _summarise(outcomes: list["Outcome"], table: bool) -> None:
    stream = sys.stdout if table else sys.stderr
    if table and outcomes:
        from ...formats.tables import text_table

        rows = [
            (
                printable(o.claim_id),
                o.status,
                _briefly(o.answer) if o.trust else "-",
                o.evidence,
                f"{o.seconds:.1f} s",
            )
            for o in outcomes
        ]
        print(text_table(("claim", "status", "answer", "evidence", "time"), rows))
    for status, heading in (("refuted", "Errata"), ("failed", "Failed"), ("unknown", "Unknown")):
        lines = [printable(f"  {o.claim_id}: {o.message}") for o in outcomes if o.status == status]
        if lines:
            print(f"\n{heading}", *lines, sep="\n", file=stream)
    counts = Counter(outcome.status for outcome in outcomes)
    totals = ", ".join(f"{counts[s]} {s}" for s in ("proved", "refuted", "failed", "unknown"))
    print(f"\n{totals}" if outcomes else "no claim to verify", file=stream)
    for line in _what_they_rest_on(outcomes):
        print(printable(line), file=stream)


def _what_they_rest_on(outcomes: list["Outcome"]) -> list[str]:
    """A line for each kind of trust. All but the commonest name their claims."""
    claims: dict[str, list[str]] = {}
    for outcome in outcomes:
        if outcome.trust:  # a theorem's is long and its own, and `check` gives it in full
            trust = "the SMT solver" if outcome.evidence == "smt" else outcome.trust
            claims.setdefault(trust, []).append(outcome.claim_id)
    trusts = sorted(claims, key=lambda trust: len(claims[trust]))
    lines = [f"resting on {trust}: {', '.join(claims[trust])}" for trust in trusts[:-1]]
    subject = "every other answer" if lines else "every answer"
    return lines + [f"{subject} rests on {commonest}" for commonest in trusts[-1:]]


def _write_junit(outcomes: list["Outcome"], path: Path, force: bool) -> None:
    from ...render.report.junit import Case, junit

    cases = [
        Case(o.claim_id, "error" if o.fault else o.status, o.seconds, o.message, o.trust)
        for o in outcomes
    ]
    write_file(path, junit(cases), "xml", force=force, flag="--junit")
