"""What a picture shows beside the pieces: the puzzle's clues, and the squares asked about."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from ..kernel.data import Json
from ..kernel.statement.board import Cell
from ..kernel.statement.measures import read_measure
from ..kernel.statement.model import Model, Placement
from ..kernel.statement.problem import ground
from ..kernel.statement.squares import select

# The measures that count squares, and what a counted square is called.
COUNTED = {"unattacked": "unattacked", "squares": "counted"}


class Marks(NamedTuple):
    clues: Mapping[Cell, str] = {}  # the number that is written on a square or wall
    cells: frozenset[Cell] = frozenset()
    meaning: str = ""  # of those cells, for the legend


NO_MARKS = Marks()


def clues_of(problem: Json) -> Marks:
    """The problem's clues. One that is no plain number is written as "?"."""
    rules = [rule for rule in problem["rules"] if type(rule) is dict and rule["rule"] == "clues"]
    written: dict[Cell, str] = {}
    for clue in (clue for rule in rules for clue in rule["clues"]):
        cell = tuple(clue["at"])
        plain = clue.keys() == {"at", "exactly"} and cell not in written
        written[cell] = str(clue["exactly"]) if plain else "?"
    return Marks(written)


def asked_about(
    problem: Json, question: Json, model: Model, placements: Sequence[Placement]
) -> list[Marks]:
    """For each placement: where it differs from a second solution, or what the measure counts."""
    clues = clues_of(problem)
    if question["ask"] == "unique" and len(placements) == 2:
        squares = {s for x in placements[0] ^ placements[1] for s in model.site(x).squares}
        cells = frozenset(model.board.squares[square] for square in squares)
        return [clues._replace(cells=cells, meaning="the two differ here")] * 2
    spec = question.get("by", question.get("measure"))
    spec = spec if type(spec) is dict else {"measure": spec}
    if spec["measure"] not in COUNTED or not placements:
        return [clues] * len(placements)
    bare = ground(problem | {"rules": []}, model.board.limits)
    literals = read_measure(spec, "measure", bare.conditions).parts[0].literals
    squares_in_order = sorted(select(spec.get("in", "all"), "measure", bare.model.board)[0])
    tests = [(x, model.board.squares[s]) for x, s in zip(literals, squares_in_order, strict=True)]
    meaning = spec["where"] if type(spec.get("where")) is str else COUNTED[spec["measure"]]
    return [
        clues._replace(cells=frozenset(cell for x, cell in tests if value[x]), meaning=meaning)
        for value in map(bare.model.values, placements)
    ]
