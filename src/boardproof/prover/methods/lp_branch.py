"""Branch and bound on the linear relaxation. Each leaf's duals become one derived clause.

The score may rise on the way, since what rules out beating one score rules out beating a higher.
"""

from collections.abc import Generator

from ...kernel.evidence.refutation import Refutation
from ...kernel.statement.rows import at_least
from ..analysis.sums import TOLERANCE, RowSum
from ..method import Bound, Events, Goal, Standing, Witness, Work
from ..proof.evidence import refutation
from ..proof.log import Log
from ..proof.trees import Cube, cover_refutation
from .dual_bound import relaxed

SCALES = (1 << 12, 1 << 24, 1 << 40)
LONGEST_DIVE = 60  # exclusions that the bound may need before it falls to the score
MOST_LEAVES = 200_000
# On unfolded rows the solver is mostly quicker, so the tree waits for a long turn and stays small.
UNFOLDED_WAIT, UNFOLDED_LEAVES = 1_000_000, 60


def run(goal: Goal, standing: Standing) -> Events:
    if len(goal.parts) != 1:
        return
    wanted, model = goal.parts[0], goal.analysis.model
    analysis = goal.analysis.measuring(wanted)
    if not analysis.linear_rows:
        return
    score, most_leaves = None, MOST_LEAVES
    while analysis.gate_free.unfolded and score != standing.score:
        score, most_leaves = standing.score, UNFOLDED_LEAVES
        yield Work(UNFOLDED_WAIT)
    relaxation = relaxed(analysis.linear_rows, analysis.gate_free.variables, wanted)

    def split(cube: Cube) -> Generator[Work, None, int | None]:
        """The variable nearest to one half; 0 if all are whole; None if the score is not beaten."""
        relaxation.assume(cube)
        yield from map(Work, relaxation.solving())
        if relaxation.optimum is None or relaxation.optimum < standing.score + 1 - TOLERANCE:
            return None
        distance, variable = min((abs(v - 0.5), x) for x, v in enumerate(relaxation.values(), 1))
        return variable if distance < 0.5 - TOLERANCE else 0

    def closing_sum(cube: Cube) -> RowSum | None:
        duals, feasible = relaxation.duals(), relaxation.optimum is not None
        for scale in SCALES:
            times = {row: n for row, y in duals.items() if (n := round(y * scale))}
            if (found := RowSum(wanted, standing.score, times, scale * feasible)).holds(cube):
                return found
        return None

    # It is promising if the bound gives way on the longest path, where every square is left empty.
    cube: Cube = ()
    while variable := (yield from split(cube)):
        if len(cube) == LONGEST_DIVE:
            return
        cube += (-variable,)

    waiting: list[Cube] = [()]
    leaves: dict[Cube, RowSum] = {}
    while waiting:
        cube = waiting[-1]
        if variable := (yield from split(cube)):
            waiting[-1:] = [(*cube, -variable), (*cube, variable)]
        elif variable == 0:
            score, values = standing.score, relaxation.values()[: model.placement_variables]
            yield Witness(frozenset(x for x, value in enumerate(values, 1) if value > 0.5))
            if standing.score == score:
                return  # the placement breaks a row that the relaxation cannot see
        elif len(leaves) < most_leaves and (found := closing_sum(cube)):
            leaves[waiting.pop()] = found
        else:
            return
    most = standing.score

    def proof() -> Refutation:
        log = Log(model.with_rows([at_least(wanted, most + 1)]))
        for cube, found in leaves.items():
            found._replace(most=most).refute(analysis, log, {}, cube)
        return refutation(log.steps, cover_refutation(list(leaves), 0) if len(leaves) > 1 else b"")

    if most >= 0:
        yield Bound(most, proof)
