"""show a puzzle's forced squares and redundant clues, or why it is impossible"""

from __future__ import annotations

import argparse
import json
import sys
from collections.abc import Iterator
from typing import TYPE_CHECKING

from ...kernel.data import Json, printable
from ...kernel.statement.words import counted
from ...runtime.deadlines import time_limit
from .. import problem_options, run_options
from .ask import add_out_argument, folder_for

if TYPE_CHECKING:
    from ...explaining.clues import Item
    from ...explaining.explain import Explanation
    from ...render.pictures import Picture

EXAMPLE = "boardproof explain sudoku"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    problem_options.add_arguments(parser)
    add = parser.add_argument_group("the question").add_argument
    add("--exactly", metavar="K|max|min", help="only placements whose measure is K, or the best")
    add("--measure", metavar="NAME", help="what --exactly is about (default: pieces)")
    parser.set_defaults(up_to_symmetry=False, group=None)
    add_out_argument(parser)
    run_options.add_arguments(parser)


def run(args: argparse.Namespace) -> int:
    from ...api.problems import blaming
    from ...explaining.explain import explain
    from ...render import text

    settings = run_options.settings(args)
    with time_limit(settings.timeout):
        stated = problem_options.read(args)
        defaults = stated.question | {"ask": "explain"}  # so that its `exactly` always holds
        question = problem_options.question(args, "explain", defaults, stated.parameters)
        with blaming(stated.path):
            result, found = explain(
                stated.problem,
                question,
                lambda claim: folder_for(args, stated.name, claim),
                settings,
            )
    if found is None:
        record = {"status": "unknown", "answer": None, "certificate": None, "reason": result.reason}
        print(json.dumps(record) if args.json else printable(str(result)))
        return 3
    answer = "none" if found.solution is None else "several" if found.open else "unique"
    if args.json:
        record = {"status": "proved", "answer": answer, "certificate": str(result.certificate)}
        print(json.dumps(record | {"trust": result.trust} | _record(found)))
        return 0
    print(text.gallery([_picture(found)], text.wants_colour(sys.stdout)), end="\n\n")
    print(*map(printable, _lines(found)), sep="\n")
    print(f"answer: {json.dumps(answer)}")
    print(f"proved: {counted(len(result.answers), 'part')}, checked by {result.trust}")
    print(f"certificate: {printable(str(result.certificate))}")
    return 0


def _record(found: Explanation) -> Json:
    def items(some: list[Item]) -> Json:
        return [{"words": item.words, "at": item.at} for item in some]

    fixed = {"fixed": items(found.puzzle.fixed)}
    if found.solution is None:
        return {"conflict": items(found.conflict)} | fixed
    model = found.puzzle.model
    holds: dict[tuple[int, ...], list[str]] = {cell: [] for cell in found.forced}
    for kind, square in map(model.locate, sorted(found.solution)):
        holds.get(model.board.squares[square], []).append(model.kinds[kind].name)
    forced = [{"at": cell, "holds": kinds} for cell, kinds in holds.items()]
    clues = {"redundant": items(found.redundant), "needed": items(found.needed)}
    return {"forced": forced, "open": found.open} | clues | fixed


def _picture(found: Explanation) -> Picture:
    from ...render.marks import clues_of
    from ...render.pictures import Picture

    model, clues = found.puzzle.model, clues_of(found.puzzle.problem)
    if found.solution is None:
        cells = frozenset(item.at for item in found.conflict if item.at is not None)
        return Picture(model, None, marks=clues._replace(cells=cells, meaning="in the conflict"))
    cells = frozenset(found.open)
    forced = [x for x in found.solution if model.board.squares[model.locate(x)[1]] not in cells]
    marks = clues._replace(cells=cells, meaning="not forced")
    return Picture(model, frozenset(forced) | model.givens, marks=marks)


def _lines(found: Explanation) -> Iterator[str]:
    if found.solution is None and found.conflict:
        yield "There is no solution. These conflict, and without any one of them the rest do not:"
        yield from (f"  {item.words}" for item in found.conflict)
    elif found.solution is None:
        yield "There is no solution, even with no clue and no rule."
    elif found.open:
        forced, total = len(found.forced), len(found.forced) + len(found.open)
        yield f"There are several solutions. Forced squares: {forced} of the {total} to decide."
    else:
        yield "There is one solution, so every square is forced."
    clues = counted(len(found.redundant) + len(found.needed), "clue")
    if found.redundant:
        yield f"Redundant, out of {clues} (drop any one, and the solutions stay the same):"
        yield from (f"  {item.words}" for item in found.redundant)
    elif found.needed:
        yield f"No clue is redundant, out of {clues}: without any one there are more solutions."
    if found.puzzle.fixed:
        yield "Kept throughout, since a rule's meaning depends on them:"
        yield from (f"  {item.words}" for item in found.puzzle.fixed)
