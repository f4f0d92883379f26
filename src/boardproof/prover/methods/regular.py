"""Searching only regular placements, for a better witness.

Those are the ones that a symmetry leaves as they are, and those on every second square in each
direction. They are few, and the best is often among them.
"""

from collections.abc import Iterator
from heapq import heappop, heappush

from ...kernel.evidence.combine import fixed_by
from ...kernel.statement.model import Model
from ...kernel.statement.rows import at_most
from ..analysis.symmetries import find_symmetries
from ..method import Events, Goal, Standing, Work, for_each_target
from ..plans import SECOND
from .search import MOST_VARIABLES, searching

MOST = 12  # restrictions of each sort


def run(goal: Goal, standing: Standing) -> Events:
    def attempt(_: int) -> Events:
        target = standing.target
        searches = []
        for number, (cost, model) in enumerate(_restrictions(target.model)):
            search = searching(goal, target.restricted(model), (), one_will_do=True)
            searches.append((cost * cost * SECOND // 10, number, cost, search))
        while searches:  # always go on with the one that seems cheapest
            work, number, cost, search = heappop(searches)
            if (event := next(search, None)) is not None:
                yield event
            if isinstance(event, Work):
                heappush(searches, (work + cost * event.amount, number, cost, search))

    if not goal.counting and goal.analysis.model.placement_variables <= MOST_VARIABLES:
        yield from for_each_target(attempt, standing)


def _restrictions(model: Model) -> Iterator[tuple[int, Model]]:
    """Each with what a unit of its work really costs: a symmetry adds rows, and so wider sets."""
    board, kinds = model.board, range(len(model.kinds))
    parities = [tuple(x % 2 for x in cell) for cell in board.squares]
    for parity in sorted(set(parities))[:MOST] if board.shape != "graph" else ():
        others = [square for square, own in enumerate(parities) if own != parity]
        yield (
            1,
            model.with_rows([at_most([model.variable(k, s) for k in kinds for s in others], 0)]),
        )
    fixed = (fixed_by(model, *element) for element in find_symmetries(model, False, None)[:MOST])
    yield from ((3, one) for one in {frozenset(one.rows): one for one in fixed}.values())
