"""What a picture shows beside the pieces: clues, the squares asked about, or a colouring."""

from collections.abc import Sequence
from typing import NamedTuple

from ..kernel.data import Json
from ..kernel.statement.board import Cell
from ..kernel.statement.measures import read_measure
from ..kernel.statement.model import Model, Placement
from ..kernel.statement.problem import ground
from ..kernel.statement.squares import select
from .clues import Clues, clues_of
from .colouring import Colouring

# The measures that count squares, and what a counted square is called.
COUNTED = {"unattacked": "unattacked", "squares": "counted"}


class Marks(NamedTuple):
    clues: Clues = Clues()
    cells: frozenset[Cell] = frozenset()
    meaning: str = ""  # of those cells, for the legend
    colouring: Colouring | None = None


NO_MARKS = Marks()


def asked_about(
    problem: Json, question: Json, model: Model, placements: Sequence[Placement]
) -> list[Marks]:
    """For each placement: where it differs from a second solution, or what the measure counts."""
    clued = Marks(clues_of(problem))
    if question["ask"] == "unique" and len(placements) == 2:
        squares = {s for x in placements[0] ^ placements[1] for s in model.site(x).squares}
        cells = frozenset(model.board.squares[square] for square in squares)
        return [clued._replace(cells=cells, meaning="the two differ here")] * 2
    spec = question.get("by", question.get("measure"))
    spec = spec if type(spec) is dict else {"measure": spec}
    if spec["measure"] not in COUNTED or not placements:
        return [clued] * len(placements)
    bare = ground(problem | {"rules": []}, model.board.limits)
    literals = read_measure(spec, "measure", bare.conditions).parts[0].literals
    squares_in_order = sorted(select(spec.get("in", "all"), "measure", bare.model.board)[0])
    tests = [(x, model.board.squares[s]) for x, s in zip(literals, squares_in_order, strict=True)]
    meaning = spec["where"] if type(spec.get("where")) is str else COUNTED[spec["measure"]]
    return [
        clued._replace(cells=frozenset(cell for x, cell in tests if value[x]), meaning=meaning)
        for value in map(bare.model.values, placements)
    ]
