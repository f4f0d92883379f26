"""show a puzzle's forced squares and redundant clues, or why it is impossible; or set one"""

from __future__ import annotations

import argparse
import json
import sys
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from ...kernel.data import Json, choice, printable
from ...kernel.errors import BadInput
from ...kernel.statement.words import counted, plural
from ...runtime.deadlines import time_limit
from ...store.outputs import is_stream, require_replaceable, write_file
from .. import display_options, problem_options, run_options
from ..outputs import aside_from, output_argument
from .ask import add_out_argument, add_seed_argument, folder_for

if TYPE_CHECKING:
    from ...api.results import Result
    from ...explaining.clues import Item
    from ...explaining.explain import Explanation
    from ...render.display import Display
    from ...render.pictures import Picture

EXAMPLE = "boardproof explain sudoku"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    problem_options.add_arguments(parser)
    add = parser.add_argument_group("the question").add_argument
    add("--exactly", metavar="K|max|min", help="only placements whose measure is K, or the best")
    add("--measure", metavar="NAME", help="what --exactly is about (default: pieces)")
    parser.set_defaults(up_to_symmetry=False, group=None)
    add = parser.add_argument_group("setting a puzzle").add_argument
    add(
        "--clues",
        metavar="SORT",
        action="append",
        help="choose a new solution and write all its clues: beside (Akari), around"
        " (Minesweeper), sides (Slitherlink), lines (row and column counts) or givens (Sudoku)",
    )
    add("--minimise", "--minimize", action="store_true", help="drop clues until each is needed")
    about = "the problem file to write (default: the certificate's folder, with .toml added)"
    add("--puzzle", type=output_argument, metavar="FILE", help=about)
    add_seed_argument(parser, "choose another solution and another minimal set of clues")
    add_out_argument(parser)
    display_options.add_arguments(parser)
    run_options.add_arguments(parser)


def run(args: argparse.Namespace) -> int:
    from ...api.problems import blaming
    from ...api.results import keep_display
    from ...explaining.composing import SORTS
    from ...explaining.explain import Editing, explain
    from ...render.display import read_display

    settings, edits = run_options.settings(args), bool(args.clues or args.minimise)
    sorts = [choice(sort, "--clues", SORTS, "sort of clue") for sort in args.clues or []]
    if not edits and (args.seed is not None or args.puzzle):
        raise BadInput(f"{'--puzzle' if args.puzzle else '--seed'} goes with --minimise or --clues")
    if args.puzzle:
        require_replaceable(args.puzzle, force=args.force, flag="--puzzle")
    with time_limit(settings.timeout):
        stated = problem_options.read(args)
        looks = display_options.of_problem(args, stated)
        display = read_display(looks)
        defaults = stated.question | {"ask": "explain"}  # so that its `exactly` always holds
        question = problem_options.question(args, "explain", defaults, stated.parameters)
        with blaming(stated.path):
            result, found = explain(
                stated.problem,
                question,
                lambda claim: folder_for(args, stated.name, claim),
                settings,
                Editing(sorts, args.minimise, args.seed, display.hidden),
            )
    keep_display(replace(result, _display=looks))
    written = None
    if edits and found and found.solution is not None and result.certificate:
        written = args.puzzle or _beside(result.certificate)
        write_file(written, _puzzle_text(found, looks), "toml", force=args.force, flag="--puzzle")
    with aside_from(written):
        if args.json:
            read_as = {"read_as": stated.read_as} if stated.read_as else {}
            puzzle = {"puzzle": written and str(written)} if edits else {}
            print(json.dumps(_record(result, found) | puzzle | read_as))
        else:
            for line in problem_options.echo(stated):
                print(line)
            _show(result, found, display, args)
            if written and not is_stream(written):
                print(f"wrote {printable(str(written))}")
    return 0 if found else 3


def _beside(folder: Path) -> Path:
    """A file in the folder itself would change the certificate's digest."""
    named = folder if folder.name not in ("", "..") else folder.resolve()
    return named.with_name(f"{named.name}.toml")


def _puzzle_text(found: Explanation, looks: Json) -> str:
    from ...formats.writing import problem_text
    from ...render import text
    from ...render.display import read_display

    drawing = text.gallery([_puzzle(found, read_display(looks))])
    tables = {"question": {"ask": "unique"}, "display": looks}
    return problem_text(found.puzzle.problem, tables, drawing.splitlines())


def _answer(found: Explanation) -> str:
    return "none" if found.solution is None else "several" if found.open else "unique"


def _record(result: Result, found: Explanation | None) -> Json:
    if found is None:
        return {"status": "unknown", "answer": None, "certificate": None, "reason": result.reason}
    record: Json = {"status": "proved", "answer": _answer(found)}
    record |= {"certificate": str(result.certificate), "trust": result.trust}
    fixed = {"fixed": _items(found.puzzle.fixed)}
    if found.solution is None:
        return record | {"conflict": _items(found.conflict)} | fixed
    model = found.puzzle.model
    holds: dict[tuple[int, ...], list[str]] = {cell: [] for cell in found.forced}
    for kind, square in sorted({(k, s) for k, on in map(model.site, found.shared) for s in on}):
        holds.get(model.board.squares[square], []).append(model.kinds[kind].name)
    record["forced"] = [{"at": cell, "holds": kinds} for cell, kinds in holds.items()]
    record |= {"open": found.open, "shared": model.write_placement(found.shared)}
    clues = {"redundant": found.redundant, "needed": found.needed, "dropped": found.dropped}
    return record | {key: _items(items) for key, items in clues.items()} | fixed


def _items(items: list[Item]) -> Json:
    return [{"words": item.words, "at": item.at} for item in items]


def _show(
    result: Result, found: Explanation | None, display: Display, args: argparse.Namespace
) -> None:
    from ...render import text

    if found is None:
        print(printable(str(result)))
        return
    pictures = [_picture(result, found, display)]
    if (args.clues or args.minimise) and found.solution is not None:
        solved = pictures[0]._replace(caption="what is forced" if found.open else "its solution")
        pictures = [_puzzle(found, display)._replace(caption="the puzzle"), solved]
    print(text.gallery(pictures, text.wants_colour(sys.stdout)), end="\n\n")
    if args.clues and found.open:
        print("No solution that was tried is singled out by its clues. Try more sorts of --clues.")
    print(*map(printable, _lines(found)), sep="\n")
    print(f"answer: {json.dumps(_answer(found))}")
    print(f"proved: {counted(len(result.answers), 'part')}, checked by {result.trust}")
    print(f"certificate: {printable(str(result.certificate))}")


def _puzzle(found: Explanation, display: Display) -> Picture:
    from ...render.pictures import puzzle

    return puzzle(found.puzzle.problem, found.puzzle.model.board.limits, display)


def _picture(result: Result, found: Explanation, display: Display) -> Picture:
    from ...api.results import colouring
    from ...render.clues import clues_of
    from ...render.marks import Marks
    from ...render.pictures import Picture, bare

    model, problem = found.puzzle.model, found.puzzle.problem
    if found.solution is not None:
        marks = Marks(clues_of(problem), frozenset(found.open), "not forced")
        return Picture(model, found.shared, marks=marks, display=display)
    finding = next(finding for finding in result._findings if finding.problem == problem)
    picture = bare(finding, display, colouring)
    cells = frozenset(cell for item in found.conflict for cell in item.cells)
    return picture._replace(marks=picture.marks._replace(cells=cells, meaning="in the conflict"))


def _lines(found: Explanation) -> Iterator[str]:
    noun = found.puzzle.model.board.noun
    if found.solution is None and found.conflict:
        yield "There is no solution. These conflict, and without any one of them the rest do not:"
        yield from (f"  {item.words}" for item in found.conflict)
    elif found.solution is None and found.puzzle.fixed:
        yield "There is no solution, even with all dropped that can be."
    elif found.solution is None:
        yield "There is no solution, even with no clue and no rule."
    elif found.open:
        forced, total = len(found.forced), len(found.forced) + len(found.open)
        yield (
            f"There are several solutions. Forced {plural(noun)}: {forced} of the {total} to"
            " decide."
        )
    else:
        yield f"There is one solution, so every {noun} is forced."
    left = len(found.redundant) + len(found.needed)
    if found.dropped:
        clues = counted(left + len(found.dropped), "clue")
        yield f"Dropped {len(found.dropped)} of {clues}, and the solutions are the same."
    clues = counted(left, "clue")
    if found.redundant:
        yield f"Redundant, out of {clues} (drop any one, and the solutions stay the same):"
        yield from (f"  {item.words}" for item in found.redundant)
    elif found.needed:
        yield f"No clue is redundant, out of {clues}: without any one there are more solutions."
    if found.puzzle.fixed:
        yield "Kept throughout, since a rule's meaning depends on them:"
        yield from (f"  {item.words}" for item in found.puzzle.fixed)
