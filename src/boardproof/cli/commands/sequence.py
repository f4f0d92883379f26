"""prove an answer for each value of a parameter or two, for an OEIS b-file or a table"""

import argparse
import json
import sys
from collections.abc import Callable, Iterator
from hashlib import sha256
from itertools import takewhile
from os.path import exists
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from ...formats.bfile import read_bfile, unbroken_runs
from ...formats.tables import STYLES, coefficients, number_table, triangle
from ...kernel.data import Json, printable
from ...kernel.errors import BadInput, BadOption
from ...store.terms import (
    Point,
    by_name,
    folder_name,
    grid_of_polynomials,
    grid_of_terms,
    term_text,
)
from .. import problem_options, run_options
from ..outputs import output_argument, require_writable
from ..ranges import END, Range, read_ranges, rows

if TYPE_CHECKING:
    from ...formats.problem_file import ProblemFile

EXAMPLE = """boardproof sequence queen-domination --range n=1..8
  boardproof sequence bishops --range m=1..6 --range n=1..m --format latex"""
ASKS = ("max", "min", "count")
FORMATS = (*STYLES, "csv", "triangle")


class Term(NamedTuple):
    point: Point
    status: str
    answer: Json
    certificate: str | None

    @property
    def indices(self) -> tuple[int, ...]:
        return tuple(self.point.values())

    @property
    def text(self) -> str:
        return term_text(self.answer) if self.status == "proved" else "?"


Numbered = dict[int, tuple[int | None, Term]]  # by a b-file's index: a value, and what proves it


def add_arguments(parser: argparse.ArgumentParser) -> None:
    problem_options.add_arguments(parser)
    problem_options.add_question_arguments(parser)
    add = parser.add_argument_group("the sequence").add_argument
    add(
        "--range",
        metavar="NAME=FIRST..LAST",
        action="append",
        required=True,
        help="a parameter and its values; with no LAST, go on until a term passes --timeout."
        " A second range gives a table, and its ends may use the first, as in k=0..n",
    )
    add("--ask", choices=ASKS, help="what each term is; the default is the problem file's question")
    add("--by", metavar="MEASURE", help="count by a measure, such as pieces: a column a value")
    add("--format", choices=FORMATS, help="how to print the terms; default: text")
    add("--compare", type=Path, metavar="FILE", help="a b-file that the terms should agree with")
    about = "the b-file to write; default: DIR/b-file.txt, or none for a table"
    add("--b-file", type=output_argument, metavar="FILE", help=about)
    add("--out", type=output_argument, metavar="DIR", help="the folder for the terms' certificates")
    run_options.add_arguments(parser)


def run(args: argparse.Namespace) -> int:
    ranges = read_ranges(args.range)
    if args.json and args.format:
        raise BadInput("--format and --json each say what to print; give one of them")
    first = problem_options.read(args, next(next(rows(ranges))))
    ask = args.ask or ("count" if args.by else first.question.get("ask"))
    if ask not in ASKS:
        raise BadInput(f"say what the terms are, with --ask {'|'.join(ASKS)}")
    asked = _question(args, ask, first)
    if "by" in asked and len(ranges) > 1:
        raise BadInput("--range: a count by a measure gives the columns, so it takes one range")
    names = [each.name for each in ranges]
    claim = json.dumps([first.problem, asked, *names], sort_keys=True, default=str)
    name = f"sequence-{first.name}-{sha256(claim.encode()).hexdigest()[:8]}"
    out = args.out or Path("certificates", name)
    is_table = len(ranges) > 1 or "by" in asked
    written = args.b_file or (None if is_table else out / "b-file.txt")
    values = ranges[0].values({})
    expected = _expected(args.compare, range(values[0], END) if is_table else values, written)
    if written and (exists(written) or written.parent != out):
        require_writable(written, "--b-file")

    def stated(point: Point) -> tuple[Json, Json]:
        file = problem_options.read(args, point)
        return file.problem, _question(args, ask, file)

    proving = _prove(args, ranges, stated, out, first.path)
    if is_table:
        terms, numbered = _table(args, proving, out)
    else:
        terms, numbered = _sequence(args, proving, out, names[0], stated)
    if args.json:
        print(json.dumps(list(map(_record, terms)), indent=1))
    elif is_table or not _prints_as_it_goes(args):
        print(_formatted(terms, by_name(asked), args.format or "text"))
    if args.compare and not _agree(numbered, expected, args.compare):
        return 1
    return 0 if all(term.status == "proved" for term in terms) else 3


def _question(args: argparse.Namespace, ask: str, file: "ProblemFile") -> dict[str, Json]:
    asked = problem_options.question(args, ask, file.question, file.parameters)
    if args.by is not None:
        if ask != "count":
            raise BadInput(f"--by means nothing for {ask}; it goes with count")
        asked["by"] = problem_options.measure(argparse.Namespace(measure=args.by), file.question)
    return asked


def _prove(
    args: argparse.Namespace,
    ranges: list[Range],
    stated: Callable[[Point], tuple[Json, Json]],
    out: Path,
    source: Path | None,
) -> Iterator[Term]:
    """An undecided term ends its row. Later rows are tried if there is a last one."""
    from ...api.problems import blaming
    from ...api.proving import prove_data

    settings = run_options.settings(args)
    goes_on = len(ranges) > 1 and bool(ranges[0].last)
    for row in rows(ranges):
        for point in row:
            place = folder_name(point)
            try:
                problem, question = stated(point)
                with blaming(source):
                    result = prove_data(problem, question, out / place, settings)
            except BadOption:
                raise
            except BadInput as error:
                raise type(error)(f"at {place}: {error}") from None
            certificate = str(result.certificate) if result.certificate else None
            yield Term(point, result.status, result.answer, certificate)
            if result.status != "proved":
                ends = "row" if goes_on else "sequence"
                _say(f"{place} is undecided, so the {ends} stops here: {result.reason}")
                if not goes_on:
                    return
                break


def _prints_as_it_goes(args: argparse.Namespace) -> bool:
    return not args.json and args.format in (None, "text")


def _sequence(
    args: argparse.Namespace,
    proving: Iterator[Term],
    out: Path,
    parameter: str,
    stated: Callable[[Point], tuple[Json, Json]],
) -> tuple[list[Term], Numbered]:
    from ...sequences.bfiles import SequenceFile

    written, limits = args.b_file or out / "b-file.txt", run_options.settings(args).limits
    file = SequenceFile(written, out, parameter, lambda index: stated({parameter: index}), limits)
    terms = []
    numbered: Numbered = {}
    for term in proving:
        terms.append(term)
        if term.status == "proved":
            numbered[term.indices[0]] = term.answer, term
            if _prints_as_it_goes(args):
                print(term.indices[0], term.text, flush=True)
            file.add({term.indices[0]: term.answer})
    file.add_stored()
    if numbered:
        _say(f"wrote {written}, and a certificate for each term in {out}")
    if left_out := sorted(file.terms.keys() - file.written.keys()):
        _say(
            "a b-file cannot hold a term that has no value, nor go on after a gap, so it leaves"
            f" out {parameter}={', '.join(map(str, left_out))}"
        )
    return terms, numbered


def _table(
    args: argparse.Namespace, proving: Iterator[Term], out: Path
) -> tuple[list[Term], Numbered]:
    from ...sequences.bfiles import extend_bfile

    terms = []
    numbered: Numbered = {}
    held: dict[int, int] = {}
    for term in proving:
        terms.append(term)
        if term.status == "proved" and sys.stderr.isatty():
            _say(f"{folder_name(term.point)}: {term.text}")
        if args.b_file or args.compare:
            numbered = _by_rows(terms)
        if args.b_file and numbered:
            runs = unbroken_runs({index: value for index, (value, _) in numbered.items()})
            held = next((run for run in runs if min(numbered) in run), {})
            extend_bfile(args.b_file, held)
    if any(term.status == "proved" for term in terms):
        _say(f"wrote a certificate for each term in {out}")
    if args.b_file:
        cut = len(held) < len(numbered) or any(term.status != "proved" for term in terms)
        end = ", up to the first that is undecided or has no value" * cut
        _say(f"terms in {args.b_file}, read by rows{end}: {len(held)}")
    return terms, numbered


def _by_rows(terms: list[Term]) -> Numbered:
    """A table as the OEIS numbers it: row after row, counting from the first row's index."""
    proved = takewhile(lambda term: term.status == "proved", terms)
    flat = [
        (value, term)
        for term in proved
        for value in (coefficients(term.answer) if type(term.answer) is list else [term.answer])
    ]
    return dict(enumerate(flat, terms[0].indices[0]))


def _record(term: Term) -> Json:
    index = term.indices[0] if len(term.indices) == 1 else list(term.indices)
    return {"index": index} | {key: getattr(term, key) for key in Term._fields[1:]}


def _formatted(terms: list[Term], by: str | None, form: str) -> str:
    names = list(terms[0].point)
    if by is None:
        grid = grid_of_terms(names, {term.indices: term.text for term in terms})
        if form == "triangle":
            lines = [list(row.values()) for row in grid.rows.values()]
            return triangle(lines) if grid.across else ", ".join(term.text for term in terms)
    else:
        answers = {term.indices[0]: term.answer for term in terms if term.status == "proved"}
        if form == "triangle":
            return triangle(map(str, coefficients(answer)) for answer in answers.values())
        grid = grid_of_polynomials(names[0], by, answers)
    return number_table(grid.heading(), grid.body(), form)


def _expected(path: Path | None, indices: range, written: Path | None) -> dict[int, int]:
    if path is None:
        return {}
    expected = read_bfile(path)
    if written and exists(written) and written.samefile(path):
        raise BadInput(f"--compare: {path} would be overwritten; name another --b-file")
    if not any(index in indices for index in expected):
        raise BadInput(f"--compare: {path} has no term in this range")
    return expected


def _agree(numbered: Numbered, expected: dict[int, int], path: Path) -> bool:
    """Say how the proved terms compare with a b-file's."""
    shared = [index for index in numbered if index in expected]
    for index in shared:
        ours, term = numbered[index]
        if ours != expected[index]:
            in_table = len(term.indices) > 1 or type(term.answer) is list
            place = folder_name(term.point) + f", term {index} by rows" * in_table
            _say(
                f"first difference at {place}: {path} has {expected[index]}, but "
                f"{term.certificate} proves {term_text(ours)}"
            )
            return False
    _say(f"terms that are in {path} too: {len(shared)}" + ", all equal" * bool(shared))
    return True


def _say(message: str) -> None:
    print(printable(message), file=sys.stderr)
