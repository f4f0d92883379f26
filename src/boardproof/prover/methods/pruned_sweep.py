"""Optima by sweeps that drop the states which the LP's duals show cannot reach a floor.

The floor starts at the LP's bound and comes down, as in iterative deepening. Each sweep costs
several times the one before, which also tells what the next will cost.
"""

from collections.abc import Generator, Sequence
from contextlib import closing
from functools import partial
from itertools import chain, islice
from math import sqrt
from typing import NamedTuple

from ...kernel.evidence.combine import Need
from ...kernel.evidence.sweep.evidence import Sweep
from ...kernel.evidence.sweep.run import job_of
from ...kernel.statement.rows import Row, Sum, at_least, weights_of
from .. import tallies
from ..bounding.program import MARGIN, Program, costs_and_ceiling
from ..method import Bound, Event, Events, Goal, Request, Standing, Tallied, Tallying, Work
from ..scheduler import Entrant, race
from ..sweeping.setup import literals_in, prepared
from ..sweeping.trials import Run

SCALE = 1 << 14  # the price of a unit of the measure
LARGEST = 1 << 40  # of weights that floating point can serve
GROWTH = 0.2  # of a table's logarithm with each bit of a frontier, before any sweep has run
LOADING = 100_000  # the work of importing the LP solver
SIMPLEX = 0.01  # that of solving, for each literal and variable
TELLING = 20_000  # visits, after which a race says which order is best
FIRST_RATIO = 10  # by which the second sweep is expected to cost more than the first
SLOWING = 0.7  # each ratio is expected to be about this power of the one before


class _Outcome(NamedTuple):
    tallied: Tallied
    evidence: Sweep
    visits: int
    work: int


def run(goal: Goal, standing: Standing) -> Events:
    """For an optimum alone, it is enough to sweep above the best known value and find nothing."""
    return tallies.optimum(partial(_descend, refuting=goal.question.ask != "count"), goal, standing)


def tallying(goal: Goal, request: Request) -> Tallying:
    return _descend(goal, request, refuting=False)


def _descend(goal: Goal, request: Request, refuting: bool) -> Tallying:
    model, measure = request.analysis.model, request.measure
    if request.need != Need.GREATEST or not 0 < measure.greatest < LARGEST:
        return None
    yield Work(0, left=LOADING + SIMPLEX * literals_in(model) * model.variables)
    constraints, orders = yield from prepared(model, measure, GROWTH)
    priced = yield from _prices(constraints.rows, measure)
    if priced is None:
        return None
    floor, prices = priced
    alongs: list[Sequence[int]] = [order.along for order in orders]

    def lowest_floor() -> int:
        return request.reached() + 1 if refuting else request.reached()

    def sweeping(
        evidence: Sweep, expected: float, ratio: float
    ) -> Generator[Event, None, _Outcome]:
        """Unless this sweep can settle the matter, the next is counted in what is left too."""
        sweep = Run(goal, job_of(constraints, evidence, measure, best=True))
        with closing(sweep.stages()) as stages:
            for work in chain([0], stages):
                left = max(expected - sweep.spent, sweep.left_at_this_size / 2)
                if evidence.floor > lowest_floor():
                    left += (sweep.spent + left) * ratio**SLOWING
                yield Work(work, left, sweep.memory, for_target=True)
        return _Outcome(sweep.tallied(model, evidence), evidence, sweep.layer.visits, sweep.spent)

    step, visits, work, ratio = 1, 0, 0, 1.0
    while floor > 0:
        racing = visits > TELLING  # which happens once, since only the winner is kept
        sweeps = [Sweep(along, floor=floor, prices=prices, scale=SCALE) for along in alongs]
        entrants = (Entrant(sweeping(each, work * ratio, ratio)) for each in sweeps)
        outcome = yield from race(islice(entrants, None if racing else 1))
        if outcome is None:
            return None
        if outcome.tallied.tally:
            return outcome.tallied
        if refuting and measure.at_least(floor) not in model.rows:
            proof = partial(outcome.evidence._replace, floor=0, objective=len(model.rows) + 1)
            yield Bound(floor - 1, proof)
        if racing:
            alongs = [outcome.evidence.along]
        ratio = (outcome.visits / visits) ** SLOWING if visits else FIRST_RATIO
        if ratio < 1.5:  # a unit is small beside the weights, or little is pruned
            step, ratio = 2 * step, 2
        elif ratio > 4 and step > 1:
            step, ratio = step // 2, sqrt(ratio)
        visits, work = outcome.visits + 1, outcome.work
        floor = max(floor - step, min(floor - 1, lowest_floor()))
    return None


def _prices(rows: list[Row], measure: Sum) -> Generator[Event, None, tuple[int, list[int]] | None]:
    """The LP's bound on the measure, and a price for each row."""
    from ..backends.highs import Relaxation  # slow to load

    if any(max(weights_of(row), default=0) >= LARGEST for row in rows):
        return None
    costs, ceiling = costs_and_ceiling(measure)
    relaxation = Relaxation(Program([_as_priced(row) for row in rows], costs))
    yield Work(LOADING)
    yield from map(Work, relaxation.solving())
    if relaxation.bound > ceiling:
        return None
    duals = relaxation.duals()
    prices = [round(SCALE * duals.get(index, 0)) for index in range(len(rows))]
    return int(ceiling - relaxation.bound + MARGIN), prices


def _as_priced(row: Row) -> Row:
    """The kernel prices a row that any one literal satisfies as a clause."""
    literals, _, least = row
    is_clause = 0 < least <= min(weights_of(row), default=0)
    return at_least(set(literals), 1) if is_clause else row
