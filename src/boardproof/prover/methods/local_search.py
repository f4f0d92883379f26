"""Local search for a better placement, on the whole model."""

from ..analysis.linear import HEAVIEST
from ..bounding.walk import Walk
from ..method import Events, Goal, Standing, Witness, Work

PAUSE = 15_000  # work between events
BYTES_PER_LITERAL = 120


def run(goal: Goal, standing: Standing) -> Events:
    model, objective = goal.analysis.model, goal.objective
    if goal.counting or any(part.greatest > HEAVIEST for part in objective):
        return
    size = goal.analysis.size
    yield Work(0, left=size, memory=BYTES_PER_LITERAL * size)
    linear = goal.analysis.linear(objective)
    if not linear.complete:
        return
    variables = sorted({*range(1, model.placement_variables + 1), *map(abs, linear.kept)})
    walk, known = Walk(variables, linear.rows, objective), None
    greatest = min((part.greatest for part in objective), default=0)
    yield Work(size // 2)
    while True:
        if standing.best is not None and standing.best != known:
            known, values = standing.best, model.values(standing.best)
            walk.start_from(frozenset(x for x in variables if values[x]))
        found, work = walk.improve(standing.score, greatest, PAUSE)
        if found is not None:
            known = frozenset(x for x in found if x <= model.placement_variables)
            yield Witness(known)
        yield Work(work)
