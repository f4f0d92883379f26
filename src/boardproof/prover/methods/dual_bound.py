"""Bounds from one sum of stated rows: a greedy choice, and then the best, by the LP's dual."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from ...kernel.evidence.refutation import Refutation
from ...kernel.statement.rows import Row
from ..analysis.analysis import Analysis
from ..analysis.sums import TOLERANCE, RowSum, Sums, dual_sum, greedy_sum
from ..method import Bound, Events, Goal, Standing, Work
from ..proof.evidence import refutation
from ..proof.log import Log
from . import greedy

if TYPE_CHECKING:
    from ..backends.highs import Relaxation


def run(goal: Goal, standing: Standing) -> Events:
    analysis, last = goal.analysis, goal.analysis.model.placement_variables
    if len(goal.parts) != 1 or max(map(abs, goal.parts[0]), default=0) > last:
        return
    if rows := analysis.packing.rows:
        yield bound(greedy_sum(analysis.packing, rows, goal.parts[0]), analysis, {})
        yield Work(len(rows))
        yield from relaxed_bound(goal, analysis, relaxed(rows, last, goal.parts[0]), {})


def relaxed(rows: list[Row], variables: int, wanted: Sequence[int]) -> "Relaxation":
    from ..backends.highs import Relaxation  # slow to load, and often not needed

    relaxation = Relaxation(rows, variables)
    relaxation.want(wanted)
    return relaxation


def relaxed_bound(goal: Goal, analysis: Analysis, relaxation: "Relaxation", sums: Sums) -> Events:
    """Solve the relaxation, and yield its bound and the placement that its solution suggests."""
    yield from map(Work, relaxation.solving())
    if (optimum := relaxation.optimum) is not None:
        if found := dual_sum(goal.parts[0], int(optimum + TOLERANCE), relaxation.duals()):
            yield bound(found, analysis, sums)
        yield from greedy.built(goal, [[0.99 - value for value in relaxation.values()]])


def bound(found: RowSum, analysis: Analysis, earlier: Sums) -> Bound:
    def proof() -> Refutation:
        log = Log(analysis.model.with_rows([found.more]))
        found.refute(analysis, log, earlier)
        return refutation(log.steps)

    return Bound(found.most, proof)
