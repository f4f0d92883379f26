"""Searching only regular placements, for a better witness.

Those are the ones that a symmetry leaves as they are, and those on every second square in each
direction. They are few, and the best is often among them.
"""

from collections.abc import Generator, Iterator

from ...kernel.evidence.combine import Need, fixed_by
from ...kernel.statement.model import Model, Placement
from ...kernel.statement.rows import Sum, at_most
from ..analysis.symmetries import find_symmetries
from ..method import Event, Events, Goal, Request, Standing, Witness, Work, for_each_target
from ..scheduler import Entrant, race
from ..searching.setup import setup_work
from .search import tallying

MOST = 12  # restrictions of each sort


def run(goal: Goal, standing: Standing) -> Events:
    def seeking(model: Model) -> Generator[Event, None, Placement | None]:
        request = Request(standing.target.restricted(model), Sum(), Need.EMPTINESS)
        found = yield from tallying(goal, request)
        return None if found is None else found.example

    def attempt(_: int) -> Events:
        model = standing.target.model
        yield Work(0, left=setup_work(model))
        example = yield from race(Entrant(seeking(each)) for each in _restrictions(model))
        if example is not None:
            yield Witness(example)

    return for_each_target(attempt, standing)


def _restrictions(model: Model) -> Iterator[Model]:
    board, variables = model.board, range(1, model.placement_variables + 1)
    parities = [tuple(x % 2 for x in cell) for cell in board.squares]
    for parity in sorted(set(parities))[:MOST] if board.shape != "graph" else ():
        others = [x for x in variables if parities[model.site(x).squares[0]] != parity]
        yield model.with_rows([at_most(others, 0)])
    fixed = (fixed_by(model, *element) for element in find_symmetries(model, False, None)[:MOST])
    yield from {frozenset(each.rows): each for each in fixed}.values()
