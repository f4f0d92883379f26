"""Local search for a better placement, on the whole model."""

from ..analysis.linear import HEAVIEST
from ..bounding.patching import patched
from ..bounding.walk import Walk
from ..method import Events, Goal, Standing, Witness, Work

PAUSE = 15_000  # work between events
LOADING = 20_000  # the work of loading the compiled loop
BYTES_PER_LITERAL = 120


def run(goal: Goal, standing: Standing) -> Events:
    model, objective = goal.analysis.model, goal.objective
    if goal.counting or any(part.greatest > HEAVIEST for part in objective):
        return
    if model.connections and any(kind.is_piece for kind in model.kinds):
        return  # only a route can be patched together
    size = goal.analysis.size
    yield Work(0, left=LOADING + size, memory=BYTES_PER_LITERAL * size)
    linear = goal.analysis.linear(objective)
    if not linear.complete:
        return
    last = model.placement_variables
    variables = sorted({*range(1, last + 1), *map(abs, linear.kept)})
    walk, score = Walk(variables, linear.rows, objective), -1
    greatest = min((part.greatest for part in objective), default=0)
    yield Work(size // 2)
    while True:
        if standing.best is not None and standing.score > score:  # another method's
            values = model.values(standing.best)
            walk.start_from(frozenset(x for x in variables if values[x]))
        found, work = walk.improve(standing.score, greatest, PAUSE)
        if found is not None:
            yield Witness(patched(frozenset(x for x in found if x <= last), model))
        if found is not None and model.connections:  # the route may still be in pieces
            walk.shake()
            work += 20 * len(model.connections[0].links)
        score = standing.score
        yield Work(work)
