"""Finding certificates, and saying what became of each."""

import json
import sys
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from os.path import isfile, lexists
from pathlib import Path
from typing import NamedTuple

from ..data import Json, printable, shown, table
from ..errors import BadInput, BoardproofError, OverLimit, WorkerLost
from ..evidence.checker import COMPILED, Checker
from ..evidence.components.evidence import Components
from ..evidence.kinds import proofs_in
from ..evidence.refutation import Refutation
from ..evidence.search.evidence import Search
from ..evidence.strip.laws import Repetition
from ..evidence.sweep.evidence import Sweep
from ..folder import CERTIFICATE, EVIDENCE, UNFINISHED, Folder
from ..statement.words import listed
from .claims import check_certificate
from .findings import Finding


class Verdict(NamedTuple):
    path: Path
    status: str  # proved, rejected or unchecked
    statement: str | None = None
    answer: Json = None
    trust: str | None = None  # what a proved claim rests on
    reason: str | None = None  # why any other is not proved
    findings: tuple[Finding, ...] = ()
    over_limit: bool = False  # it was rejected for its size, so it may yet be right


def find_certificates(paths: Iterable[Path]) -> Iterator[Path]:
    """The certificate folders at or below these paths, unfinished and damaged ones too."""
    for path in paths:
        pending = [path.parent if path.name == CERTIFICATE and isfile(path) else path]
        while pending:
            folder = pending.pop()
            try:
                entries = sorted(folder.iterdir(), reverse=True)
                inner = [entry for entry in entries if not entry.is_symlink() and entry.is_dir()]
            except OSError as error:
                raise BadInput(f"{folder}: {error.strerror}") from None
            if any(entry.name in (CERTIFICATE, EVIDENCE, UNFINISHED) for entry in entries):
                yield folder
            pending += [e for e in inner if e.name != UNFINISHED and not e.name.startswith(".")]


def leave_unchecked(folder: Folder) -> Verdict:
    reason = "a theorem for every board size needs an SMT solver; run `boardproof check`"
    return Verdict(folder.path, "unchecked", "A theorem for every board size.", reason=reason)


def judge(checker: Checker, theorem: Callable[[Folder], Verdict] = leave_unchecked) -> Verdict:
    """The verdict on one folder. All-size theorems are not the kernel's, and go to `theorem`."""
    path = checker.folder.path
    try:
        if not lexists(path / CERTIFICATE) and lexists(path / UNFINISHED):
            return Verdict(path, "rejected", reason="the proof is unfinished")
        claim = checker.folder.certificate()
        if table(claim["question"], "question").get("ask") == "theorem":
            return theorem(checker.folder)
        proved = check_certificate(checker)
    except WorkerLost:  # that says nothing about the certificate
        raise
    except BoardproofError as error:
        return Verdict(path, "rejected", reason=str(error), over_limit=isinstance(error, OverLimit))
    except (MemoryError, RecursionError):
        proved = None  # nothing can be built until the error lets go of what filled the memory
    if proved is None:
        reason = "checking it needs more memory than there is"
        return Verdict(path, "rejected", reason=reason, over_limit=True)
    findings = tuple(proved.findings)
    trust = _trust(findings, checker.rests_on)
    return Verdict(path, "proved", proved.statement, proved.answer, trust, None, findings)


def _trust(findings: Sequence[Finding], rests_on: set[str]) -> str:
    """What a verdict rests on: the kernel, the parts of it that ran, and anything more."""
    proofs = [proof for finding in findings for proof in proofs_in(finding.evidence)]
    kinds = []
    if any(isinstance(proof, Refutation) and (proof.refute or proof.cubes) for proof in proofs):
        kinds.append("LRAT")
    if any(isinstance(proof, Sweep) for proof in proofs):
        kinds.append("sweeps")
    if any(isinstance(proof, Search) for proof in proofs):
        kinds.append("search")
    if any(isinstance(proof, Components) for proof in proofs):
        kinds.append("cached components")
    if any(isinstance(finding.evidence, Repetition) for finding in findings):
        kinds.append("transfer matrices")
    said = ["the kernel"]
    if kinds:
        said.append(f"with {listed(kinds)}")
    if COMPILED in rests_on:
        said.append(COMPILED)
    return ", ".join(said + [f"and {more}" for more in sorted(rests_on - {COMPILED})])


def announce(
    verdicts: Iterable[Verdict],
    as_json: bool,
    allow_unchecked: bool,
    in_full: bool = True,
    statuses: tuple[str, str, str] = ("proved", "rejected", "unchecked"),
) -> int:
    """Print the verdicts, each in full or on one line, and a summary. Return the exit code."""
    records, width = [], max(map(len, statuses))
    for verdict in verdicts:
        verdict = verdict._replace(findings=())  # free its models before the next is checked
        record = verdict._asdict() | {"path": str(verdict.path)}
        del record["findings"], record["over_limit"]
        records.append(record)
        if not as_json and not in_full:
            said = shown(verdict.answer) if verdict.status == statuses[0] else verdict.reason
            print(printable(f"{verdict.status:{width}} {verdict.path}: {said}"), flush=True)
        elif not as_json:
            print(f"{verdict.status:{width}} {printable(str(verdict.path))}")
            trust = verdict.trust and f"Rests on {verdict.trust}."
            for line in filter(None, (verdict.statement, trust, verdict.reason)):
                print(f"{'':{width}} {printable(line)}", flush=True)
    proved, rejected, unchecked = (
        sum(record["status"] == status for record in records) for status in statuses
    )
    summary = f"{proved} {statuses[0]}, {rejected} {statuses[1]}, {unchecked} {statuses[2]}"
    if as_json:
        print(json.dumps(records, indent=1))
    elif proved and not in_full:
        for trust, number in Counter(r["trust"] for r in records if r["trust"]).items():
            print(printable(f"Rests on {trust}: {number} of these."))
        print("A folder's name is not checked; --statements says what each certificate proves.")
    print(summary if records else "nothing to check", file=sys.stderr if as_json else sys.stdout)
    return 1 if rejected else 3 if not records or (unchecked and not allow_unchecked) else 0
