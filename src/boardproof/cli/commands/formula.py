"""prove the answer for every length of a board, or test a formula for it"""

import argparse
import json
import re
import sys
from hashlib import sha256
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from ...formats.strips import FITTED, as_strip, read_claim
from ...kernel.data import Json, printable, shown
from ...kernel.errors import BadInput, BadOption
from ...store.terms import Point, folder_name
from .. import problem_options, run_options
from ..outputs import output_argument
from ..ranges import read_ranges, rows

if TYPE_CHECKING:
    from ...api.results import Result

EXAMPLE = """boardproof formula --board 5xn --piece wazir --rule dominating --ask min
  boardproof formula bishops --for n --range m=1..6 --ask max --format latex
  boardproof formula --board 2xn --piece king --rule dominating --ask count --recurrence 3,3,3"""
ASKS = ("min", "max", "count", "find")
FORMATS = ("text", "latex", "markdown")


class Proof(NamedTuple):
    point: Point  # the values of the parameters that `--range` varies
    result: "Result"

    @property
    def fails_at(self) -> int | None:
        found: int | None = (self.result.answer or {}).get("fails_at")
        return found


def add_arguments(parser: argparse.ArgumentParser) -> None:
    problem_options.add_arguments(parser)
    problem_options.add_question_arguments(parser)
    add = parser.add_argument_group("the formula").add_argument
    add("--ask", choices=ASKS, help="what each term is; the default is the problem file's question")
    about = "the parameter that the length depends on (default: n)"
    add("--for", dest="variable", default="n", metavar="NAME", help=about)
    add("--claim", metavar="EXPRESSION", help='a formula to prove or refute, as "(3*n+4)//4"')
    about = "a recurrence to prove or refute: 5,16 for a(n) = 5a(n-1) + 16a(n-2)"
    add("--recurrence", metavar="C1,C2,...", help=about)
    add("--from", dest="start", type=int, metavar="N", help="where either is said to start")
    about = "another parameter, such as the width, and its values: a table of formulas"
    add("--range", metavar="NAME=FIRST..LAST", action="append", help=about)
    add("--format", choices=FORMATS, help="how to print the formula; default: text")
    about = "the certificate's folder, or with --range the folder of them all"
    add("--out", type=output_argument, metavar="DIR", help=about)
    run_options.add_arguments(parser)


def run(args: argparse.Namespace) -> int:
    _require_sensible(args)
    ranges = read_ranges(args.range) if args.range else []
    if any(each.name == args.variable for each in ranges):
        raise BadInput(f"--range: the formula is for every {args.variable}; vary another parameter")
    proofs: list[Proof] = []
    for point in (point for row in rows(ranges) for point in row) if ranges else [{}]:
        proofs.append(Proof(point, _prove(args, point, proofs[0].point if proofs else point)))
        if ranges and proofs[-1].result.status != "proved":
            reason = f"{folder_name(point)} is undecided, so the table stops here"
            print(printable(f"{reason}: {proofs[-1].result.reason}"), file=sys.stderr)
            break
    first = problem_options.read(args, proofs[0].point | {args.variable: FITTED})
    for line in problem_options.echo(first):
        print(line, file=sys.stderr)
    if args.json:
        read_as = {} if first.read_as is None else {"read_as": first.read_as}
        records = [_record(proof) | read_as for proof in proofs]
        print(json.dumps(records if ranges else records[0]))
    elif ranges:
        _show_table(args, proofs)
    else:
        _show(args, proofs[0])
    if any(proof.fails_at is not None for proof in proofs):
        return 1
    return 0 if all(proof.result.status == "proved" for proof in proofs) else 3


def _require_sensible(args: argparse.Namespace) -> None:
    if args.json and args.format:
        raise BadInput("--format and --json each say what to print; give one of them")
    if args.claim is not None and args.recurrence is not None:
        raise BadInput("--claim and --recurrence each give a formula to test; give one of them")
    if args.start is not None and args.claim is None and args.recurrence is None:
        raise BadInput("--from says where a --claim or a --recurrence starts")
    if args.evidence == "lrat":
        raise BadInput("--evidence: a formula rests on a transfer matrix, and has no CNF")


def _stated(args: argparse.Namespace, point: Point) -> tuple[Json, Json, str, Path | None]:
    """The strip, the question about it, a name for it, and the file that states it."""
    from ...api.formulas import formula_question

    sample = problem_options.read(args, point | {args.variable: FITTED})
    ask = args.ask or sample.question.get("ask")
    if ask not in ASKS:
        raise BadInput(f"say what the formula is for, with --ask {'|'.join(ASKS)}")

    def stated(n: int) -> Json:
        file = problem_options.read(args, point | {args.variable: n})
        return [file.problem, problem_options.question(args, ask, file.question, file.parameters)]

    problem, asked = as_strip(stated, args.variable)
    later = problem_options.read(args, point | {args.variable: FITTED + 1})
    constants = dict(sample.parameters.items() & later.parameters.items())
    claim = args.claim and read_claim(args.claim, args.variable, constants)
    question = formula_question(asked, args.variable, claim, _recurrence(args), args.start)
    return problem, question, sample.name, sample.path


def _recurrence(args: argparse.Namespace) -> list[int] | None:
    if args.recurrence is None:
        return None
    text = args.recurrence.replace("−", "-").strip("()[] ")
    if not re.fullmatch(r"[-+]?[0-9]{1,2000}(\s*,\s*[-+]?[0-9]{1,2000})*", text):
        raise BadInput(f"--recurrence: expected numbers such as 5,16,28, found {shown(text)}")
    return list(map(int, text.split(",")))


def _prove(args: argparse.Namespace, point: Point, first: Point) -> "Result":
    """A table's folder is named after its `first` row."""
    from ...api.problems import blaming
    from ...api.proving import prove_data
    from ...runtime.deadlines import time_limit

    settings = run_options.settings(args)
    try:
        with time_limit(args.timeout):
            problem, question, name, path = _stated(args, point)
            out = args.out or _default_folder(name, *_stated(args, first)[:2], *first)
            with blaming(path):
                return prove_data(problem, question, out / folder_name(point), settings)
    except BadInput as error:
        if point and not isinstance(error, BadOption):
            error.args = (f"at {folder_name(point)}: {error}",)
        raise


def _default_folder(name: str, *claim: Json) -> Path:
    digest = sha256(json.dumps(claim, sort_keys=True, default=str).encode()).hexdigest()
    return Path("certificates", f"formula-{name}-{digest[:8]}")


def _record(proof: Proof) -> Json:
    from ...kernel.certificate.formulas import generating_function

    point, result = proof
    record: Json = {"parameters": point} if point else {}
    record |= {"status": result.status, "answer": result.answer}
    if result.status != "proved":
        return record | {"certificate": None, "reason": result.reason}
    if "fails_at" in result.answer:
        record["fails_at"] = proof.fails_at
    if series := generating_function(result.answer):
        record["generating_function"] = {"numerator": series[0], "denominator": series[1]}
    certificate = str(result.certificate)
    return record | {
        "statement": result.statement,
        "trust": result.trust,
        "certificate": certificate,
    }


def _show(args: argparse.Namespace, proof: Proof) -> None:
    from ...api.results import pictures_of
    from ...render import text
    from ...render.formula_notation import LATEX, TEXT
    from ...render.formulas import pattern_in_words, theorem

    result = proof.result
    if result.status != "proved":
        print(printable(str(result)))
        return
    if args.format in ("latex", "markdown"):  # only the mathematics goes to standard output
        lines = theorem(result.answer, args.variable, LATEX).lines()
        brackets = "\\[ {} \\]" if args.format == "latex" else "$$ {} $$\n"
        print("\n".join(map(brackets.format, lines)))
        print(printable(str(result)), *_footer(args, proof), sep="\n", file=sys.stderr)
        return
    if result.solutions:
        [picture], [finding] = pictures_of(result, 1), result._findings
        picture = picture._replace(caption=pattern_in_words(finding))
        print(text.gallery([picture], text.wants_colour(sys.stdout)), end="\n\n")
    print(printable(str(result)), end="\n\n")
    print(
        *(f"    {line}" for line in theorem(result.answer, args.variable, TEXT).lines()), sep="\n"
    )
    print("", *_footer(args, proof), sep="\n")


def _footer(args: argparse.Namespace, proof: Proof) -> list[str]:
    claim = [f"claim: {_verdict(args, proof)}"] if "fails_at" in proof.result.answer else []
    certificate = printable(str(proof.result.certificate))
    return [*claim, f"proved: checked by {proof.result.trust}", f"certificate: {certificate}"]


def _verdict(args: argparse.Namespace, proof: Proof) -> str:
    return "holds" if proof.fails_at is None else f"fails at {args.variable} = {proof.fails_at}"


def _show_table(args: argparse.Namespace, proofs: list[Proof]) -> None:
    from ...formats.tables import text_table
    from ...render.formula_notation import LATEX, TEXT
    from ...render.formulas import theorem

    proved = [proof for proof in proofs if proof.result.status == "proved"]
    if not proved:
        return
    notation, brackets = (TEXT, "{}") if args.format in (None, "text") else (LATEX, "${}$")
    heading = [*(brackets.format(notation.name(name)) for name in proved[0].point), "formula"]
    has_claim = "fails_at" in proved[0].result.answer
    body = []
    for proof in proved:
        said = theorem(proof.result.answer, args.variable, notation)
        parts = [said.closed_form] if said.closed_form else [said.relation, said.terms]
        formula = "; ".join(brackets.format(part) for part in parts if part)
        body.append([*map(str, proof.point.values()), formula])
        if has_claim:
            body[-1].append("holds" if proof.fails_at is None else f"fails at {proof.fails_at}")
    style = {"latex": "latex_raw", "markdown": "pipe"}.get(args.format, "plain")
    print(text_table([*heading, "claim"] if has_claim else heading, body, style))
    for proof in proved[-1:]:
        folder = printable(str(Path(str(proof.result.certificate)).parent))
        setting = f"At {folder_name(proof.point)}: {proof.result.statement}"
        print(printable(setting), file=sys.stderr)
    trusts = " or by ".join(sorted({str(proof.result.trust) for proof in proved}))
    print(f"proved: checked by {trusts}\ncertificates: {folder}", file=sys.stderr)
