"""A puzzle's clues: the numbers that can be written on the board, and the rest in words."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from ..kernel.data import Json
from ..kernel.statement.board import Cell
from ..kernel.statement.problem import Grounded
from ..kernel.statement.rules import apply_rule
from .contents import Contents

AXES = ("row", "column")
UNWRITTEN = "?"  # for a clue that is no plain number
MOST_NOTES = 40

Line = tuple[int, ...]  # an axis, 0 for rows and 1 for columns, and the number of one of them


class Clues(NamedTuple):
    squares: Mapping[Cell, str] = {}  # written on a square or a wall
    cells: Mapping[Cell, str] = {}  # Slitherlink's, between four squares: by the top left one
    lines: Mapping[Line, str] = {}  # written at the edge
    every_line: Mapping[Line, str] = {}  # by the axis alone: what each row or column holds
    notes: Sequence[str] = ()  # the clues that no number shows


class _Number(NamedTuple):
    field: str  # of `Clues`
    at: tuple[int, ...]
    text: str


def clues_of(problem: Json) -> Clues:
    """The numbers of a problem that is known to be well formed."""
    written: dict[str, dict[tuple[int, ...], str]] = {}
    for rule in problem["rules"]:
        for field, at, text in _numbers(rule, problem["board"]):
            same = written.setdefault(field, {}).get(at, text) == text
            written[field][at] = text if same else UNWRITTEN
    return Clues()._replace(**written)  # type: ignore[arg-type]


def clues_with_notes(problem: Json, bare: Grounded) -> Clues:
    """The same, with the other clues in words. `bare` is the problem grounded with no rules."""
    stated = [
        (rule, apply_rule(rule, f"rules[{number}]", bare.conditions))
        for number, rule in enumerate(problem["rules"], 1)
        if _is_clue(rule)
    ]
    clues, notes = clues_of(problem | {"rules": [rule for rule, _ in stated]}), []
    for rule, words in stated:
        shown = [getattr(clues, field)[at] for field, at, _ in _numbers(rule, problem["board"])]
        of_some_kinds = rule["rule"] == "count" and "of" in rule and len(bare.model.kinds) > 1
        is_local = "in" in rule or "clues" in rule
        if is_local and (not shown or UNWRITTEN in shown or of_some_kinds):
            notes.append(words)
    if len(notes) > MOST_NOTES:
        notes[MOST_NOTES:] = [f"and {len(notes) - MOST_NOTES} more clues"]
    return clues._replace(notes=notes)


def edge_counts(clues: Clues, contents: Contents, solved: bool) -> dict[Line, str]:
    """A number for each row and column: its clue, or else how many things a solution has there."""
    if not contents.board.flat:
        return {}
    held = Counter[Line]()
    for placed in contents.everything:
        held.update({line for cell in placed.cells for line in enumerate(cell)})
    counts: dict[Line, str] = {}
    for axis, side in enumerate(contents.board.size):
        for line in ((axis, number) for number in range(1, side + 1)):
            own = str(held[line]) if solved else ""
            counts[line] = clues.lines.get(line) or clues.every_line.get((axis,)) or own
    return {line: text for line, text in counts.items() if text}


def _is_clue(rule: Json) -> bool:
    if type(rule) is not dict:
        return False
    if rule.get("rule") in ("count", "every-square"):
        return "in" in rule or rule.get("per") in AXES
    return rule.get("rule") in ("clues", "loop-clues")


def _numbers(rule: Json, board: Json) -> Iterator[_Number]:
    is_flat = len(board.get("size", ())) == 2
    match rule:
        case {"rule": "clues" | "loop-clues" as title, "clues": clues}:
            field = "squares" if title == "clues" else "cells"
            yield from (_Number(field, tuple(clue["at"]), _written(clue)) for clue in clues)
        case {"rule": "every-square", "in": list(cells), "is": condition}:
            if len(counts := _counts_in(condition)) == 1:
                yield from (_Number("squares", tuple(at), _written(counts[0])) for at in cells)
        case {"rule": "count", "per": "row" | "column" as axis} if is_flat and "in" not in rule:
            if rule.get("of", "all") == "all" and "exactly" in rule:
                yield _Number("every_line", (AXES.index(axis),), _written(rule))
        case {"rule": "count", "in": dict(area)} if is_flat and "per" not in rule:
            for axis, side in enumerate(board["size"]):
                number = area.get(AXES[axis])
                if len(area) == 1 and type(number) is int and 1 <= number <= side:
                    yield _Number("lines", (axis, number), _written(rule))


def _counts_in(condition: Json) -> list[Json]:
    """The parts of a condition that say how many of something a square has."""
    match condition:
        case {"all": parts}:
            return [count for part in parts for count in _counts_in(part)]
        case {"exactly": _}:
            return [condition]
    return []


def _written(clue: Json) -> str:
    plain = "exactly" in clue and "modulo" not in clue and clue.get("givens", True)
    return str(clue["exactly"]) if plain else UNWRITTEN
