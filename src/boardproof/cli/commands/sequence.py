"""prove an answer for each value of a parameter or two, for an OEIS b-file or a table"""

from __future__ import annotations

import argparse
import json
import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from hashlib import sha256
from itertools import chain
from os.path import exists
from pathlib import Path
from typing import TYPE_CHECKING

from ...formats.bfile import read_bfile, unbroken_runs
from ...formats.tables import STYLES, coefficients, number_table, triangle
from ...kernel.data import Json, printable
from ...kernel.errors import BadInput
from ...store.terms import (
    Point,
    by_name,
    folder_name,
    grid_of_polynomials,
    grid_of_terms,
    point_of,
    term_text,
)
from .. import problem_options, run_options
from ..outputs import aside_from, output_argument
from ..ranges import END, Range, is_triangle, read_ranges, rows

if TYPE_CHECKING:
    from ...formats.problem_file import ProblemFile
    from ...sequences.bfiles import BFile
    from ...sequences.numbering import Numbered
    from ...sequences.terms import Formula, Sequence, Term

EXAMPLE = """boardproof sequence queen-domination --range n=1..8
  boardproof sequence bishops --range m=1..6 --range n=1..m --format latex"""
ASKS = ("max", "min", "count")
FORMATS = (*STYLES, "csv", "triangle")
ORDERS = ("rows", "antidiagonals", "antidiagonals-up")
SPREADSHEET_DIGITS, OEIS_DIGITS = 15, 1000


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
    add("--order", choices=ORDERS, help="how a b-file reads a table; a triangle goes by rows")
    add("--out", type=output_argument, metavar="DIR", help="the folder for the terms' certificates")
    run_options.add_arguments(parser)


def run(args: argparse.Namespace) -> int:
    from ...sequences.bfiles import BFile
    from ...sequences.terms import Sequence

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
    order = _order(args, ranges)

    def stated(point: Point) -> Json:
        file = problem_options.read(args, point)
        return [file.problem, _question(args, ask, file)]

    claim = [first.problem, asked, *(each.name for each in ranges)]
    digest = sha256(json.dumps(claim, sort_keys=True, default=str).encode()).hexdigest()
    out = args.out or Path("certificates", f"sequence-{first.name}-{digest[:8]}")
    sequence = Sequence(stated, out, run_options.settings(args), first.path)
    sequence.settings.limits.allow_digits()
    is_table = len(ranges) > 1 or "by" in asked
    written = args.b_file or (None if is_table else out / "b-file.txt")
    values = ranges[0].values({})
    expected = _expected(args.compare, range(values[0], END) if is_table else values, written)
    file = BFile(written, args.force) if written else None
    if file and (exists(file.path) or file.path.parent != out):
        file.require_writable()
    for line in problem_options.echo(first):
        _say(line)

    stored: list[Term] = []
    if is_table or file is None:
        terms, numbered = _table(args, sequence, ranges, file, order)
    else:
        terms, stored = _sequence(args, sequence, ranges[0], file)
        numbered = {t.indices[0]: (t.answer, t) for t in terms if t.status == "proved"}
    _say_what_they_rest_on(terms + stored, out)
    with aside_from(written):
        if args.json:
            print(json.dumps([_record(term, first) for term in terms], indent=1))
        elif is_table or not _prints_as_it_goes(args):
            print(_formatted(terms, by_name(asked), args.format or "text"))
    if args.format == "csv":
        _warn_of_digits(terms, SPREADSHEET_DIGITS, "a spreadsheet rounds it, unless it is text")
    if file:
        _warn_of_digits(terms, OEIS_DIGITS, "the OEIS takes no b-file with a term so long")
    differs = args.compare and not _agree(numbered, expected, args.compare, order)
    if differs or any(term.status == "rejected" for term in stored):
        return 1
    return 0 if all(term.status == "proved" for term in terms) else 3


def _question(args: argparse.Namespace, ask: str, file: ProblemFile) -> dict[str, Json]:
    asked = problem_options.question(args, ask, file.question, file.parameters)
    if args.by is not None:
        if ask != "count":
            raise BadInput(f"--by means nothing for {ask}; it goes with count")
        asked["by"] = problem_options.measure(argparse.Namespace(measure=args.by), file.question)
    return asked


def _order(args: argparse.Namespace, ranges: list[Range]) -> str:
    """The OEIS reads a triangle by rows, but an array in either direction along antidiagonals."""
    if args.order and (len(ranges) < 2 or not (args.b_file or args.compare)):
        raise BadInput("--order says how --b-file or --compare reads a table of two ranges")
    if (args.b_file or args.compare) and not (args.order or is_triangle(ranges)):
        raise BadInput(
            "this table is no triangle, so say how a b-file reads it: --order rows, antidiagonals"
            " (each from its top row down) or antidiagonals-up"
        )
    return str(args.order or "rows")


def _formula_for(sequence: Sequence, fixed: Point, along: Range) -> Formula | None:
    """A range with no end runs until a term is too hard, which none from a formula would be."""
    return sequence.formula(fixed, along.name, along.values(fixed)) if along.last else None


def _row(sequence: Sequence, points: Iterable[Point], formula: Formula | None) -> Iterator[Term]:
    """An undecided term ends it."""
    for point in points:
        term = (formula and formula.term(point[formula.variable])) or sequence.proved(point)
        yield term
        if term.status != "proved":
            return


def _prints_as_it_goes(args: argparse.Namespace) -> bool:
    return not args.json and args.format in (None, "text")


def _sequence(
    args: argparse.Namespace, sequence: Sequence, along: Range, file: BFile
) -> tuple[list[Term], list[Term]]:
    """The terms of the range, and those that other runs left."""
    formula = _formula_for(sequence, {}, along)

    def claimed(index: int) -> int | None:
        if term := formula and formula.term(index):
            answer = term.answer
        else:
            answer = (sequence.claimed({along.name: index}) or {}).get("answer")
        return answer if type(answer) is int else None

    file.adopt(claimed)
    terms = []
    for term in _row(sequence, ({along.name: index} for index in along.values({})), formula):
        terms.append(term)
        if term.status != "proved":
            _say_undecided(term, "sequence")
            break
        if _prints_as_it_goes(args):
            with aside_from(file.path):
                print(term.indices[0], term.text, flush=True)
        file.terms[term.indices[0]] = term.answer
        if not formula:
            file.write()
    proved = {term.indices[0] for term in terms if term.status == "proved"}
    stored = _stored_terms(sequence, along.name, proved, formula, file)
    if file.terms or file.written:
        file.write(ending=True)
        _say(f"wrote {file.path}")
    if left_out := sorted(file.terms.keys() - file.written.keys()):
        _say(
            "a b-file cannot hold a term that has no value, nor go on after a gap, so it leaves"
            f" out {along.name}={', '.join(map(str, left_out))}"
        )
    return terms, stored


def _stored_terms(
    sequence: Sequence, name: str, proved: set[int], formula: Formula | None, file: BFile
) -> list[Term]:
    """Check the other terms that the folder and the b-file hold, and bring the file into line."""
    points = (point_of(folder.name) or {} for folder in sequence.out.glob(f"{name}=*"))
    indices = {point[name] for point in points if point.keys() == {name}}
    found = []
    for index in sorted((indices | file.written.keys()) - proved):
        point = {name: index}
        term = formula and formula.term(index)
        if not term and not sequence.claimed(point):
            continue
        found.append(term := term or sequence.checked(point))
        if term.status == "proved":
            file.terms[index] = term.answer
        elif term.status == "rejected":
            file.terms.pop(index, None)
            _say(f"{term.certificate} is rejected, so its term is left out: {term.reason}")
        else:
            kept = "stays in the b-file" if index in file.written else "is left out"
            _say(f"the stored term {folder_name(point)} is not checked, and {kept}: {term.reason}")
    return found


def _table(
    args: argparse.Namespace,
    sequence: Sequence,
    ranges: list[Range],
    file: BFile | None,
    order: str,
) -> tuple[list[Term], Numbered]:
    """After an undecided term, later rows are tried if there is a last one."""
    from ...sequences.numbering import numbered

    terms: list[Term] = []
    held: dict[int, int] = {}

    def write(ending: bool = False) -> None:
        if file and (entries := numbered(terms, order)):
            runs = unbroken_runs({index: value for index, (value, _) in entries.items()})
            held.update(next((run for run in runs if min(entries) in run), {}))
            file.extend(held, ending)

    down, *across = ranges
    goes_on = bool(across and down.last)
    for row in rows(ranges):
        point = next(row)
        formula = _formula_for(sequence, {down.name: point[down.name]}, *across) if across else None
        for term in _row(sequence, chain([point], row), formula):
            terms.append(term)
            if term.status == "proved" and sys.stderr.isatty():
                _say(f"{folder_name(term.point)}: {term.text}")
            if not formula:
                write()
        if terms[-1].status != "proved":
            _say_undecided(terms[-1], "row" if goes_on else "sequence")
            if not goes_on:
                break
    write(ending=True)
    entries = numbered(terms, order) if file or args.compare else {}
    if file:
        is_whole = len(held) >= max(len(entries), len(terms))
        end = "" if is_whole else ", up to the first that is missing, undecided or has no value"
        _say(f"terms in {file.path}, read by {order}{end}: {len(held)}")
    return terms, entries


def _say_undecided(term: Term, whole: str) -> None:
    _say(f"{folder_name(term.point)} is undecided, so the {whole} stops here: {term.reason}")


def _say_what_they_rest_on(terms: list[Term], out: Path) -> None:
    proved = [term for term in terms if term.status == "proved"]
    for trust, number in Counter(term.trust for term in proved).items():
        _say(f"terms checked by {trust}: {number}")
    if proved:
        _say(f"certificates in {out}: {len({term.certificate for term in proved})}")


def _warn_of_digits(terms: list[Term], most: int, consequence: str) -> None:
    least_long = 10**most
    for term in terms:
        numbers = [pair[1] for pair in term.answer] if type(term.answer) is list else [term.answer]
        if any(number and number >= least_long for number in numbers):
            _say(f"the term {folder_name(term.point)} has more than {most} digits; {consequence}")
            return


def _record(term: Term, first: ProblemFile) -> Json:
    record = {
        "index": term.indices[0] if len(term.indices) == 1 else list(term.indices),
        "status": term.status,
        "answer": term.answer,
        "certificate": term.certificate and str(term.certificate),
        "trust": term.trust,
    }
    return record if first.read_as is None else record | {"read_as": first.read_as}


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


def _agree(numbered: Numbered, expected: dict[int, int], path: Path, order: str) -> bool:
    """Say how the proved terms compare with a b-file's."""
    shared = [index for index in numbered if index in expected]
    for index in shared:
        ours, term = numbered[index]
        if ours != expected[index]:
            place = folder_name(term.point)
            if len(term.indices) > 1 or type(term.answer) is list:
                place += f", term {index} by {order}"
            _say(
                f"first difference at {place}: {path} has {expected[index]}, but "
                f"{term.certificate} proves {term_text(ours)}"
            )
            return False
    _say(f"terms that are in {path} too: {len(shared)}" + (", all equal" if shared else ""))
    return True


def _say(message: str) -> None:
    print(printable(message), file=sys.stderr)
