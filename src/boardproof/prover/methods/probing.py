"""Lines that must hold a piece: with one left empty, the relaxation cannot beat the score.

A line here is the inputs of an "any" gate. If a rank has no rook, then every file needs one. So
with fewer rooks than files every rank needs one, and the sum of those needs is the bound.
"""

from collections.abc import Generator

from ...kernel.statement.rows import Row, at_least
from ..analysis.sums import TOLERANCE, RowSum, dual_sum
from ..method import Events, Goal, Standing, Work
from .dual_bound import bound, relaxed


def run(goal: Goal, standing: Standing) -> Events:
    while len(goal.parts) == 1 and goal.analysis.gate_free.unfolded:
        score = standing.score
        if score >= 0:
            yield from _probe(goal, standing)
        while standing.score == score:  # only a better score gives it another chance
            yield Work(1_000_000)


def _probe(goal: Goal, standing: Standing) -> Events:
    wanted, score, model = goal.parts[0], standing.score, goal.analysis.model
    analysis, better = goal.analysis.measuring(wanted), at_least(wanted, score + 1)
    unfolded, last = analysis.gate_free.unfolded, model.placement_variables
    lines = {
        gate: inputs
        for (inputs, _, least), gate in model.gates.items()
        if least == 1 and inputs and 0 < inputs[0] <= inputs[-1] <= last
        if (inputs, None, 1) not in unfolded  # which already asks for a piece there
    }
    shortest = analysis.gate_free.shortest(unfolded)
    sums: dict[Row, RowSum] = {}

    def closing_sum(own: list[Row], empty: list[int]) -> Generator[Work, None, RowSum | None]:
        rows = list(dict.fromkeys([*analysis.packing.rows, *shortest, *own, *sums]))
        relaxation = relaxed(rows, analysis.gate_free.variables, wanted)
        relaxation.assume(empty)
        yield from map(Work, relaxation.solving())
        yield Work(sum(len(literals) for literals, _, _ in rows) // 2)
        if relaxation.optimum is None or relaxation.optimum > score + 1 - TOLERANCE:
            return None
        return dual_sum(wanted, score, relaxation.duals(), empty)

    for gate, line in sorted(lines.items(), key=lambda item: -len(item[1])):
        own, empty = (
            [row for row, source in unfolded.items() if gate in source[0]],
            [-x for x in line],
        )
        if standing.score > score or not (found := (yield from closing_sum(own, empty))):
            break
        times = {**found.rows, better: found.scale}
        sums[line, None, 1] = RowSum(empty, len(line) - 1, times, sum(times.values()) * len(wanted))
    if sums and (found := (yield from closing_sum([], []))):
        yield bound(found, analysis, sums)
