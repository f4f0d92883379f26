"""Integer programming: presolve, then branch and cut on each independent part."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial

from ...kernel.statement.rows import Sum
from ..analysis.linear import HEAVIEST
from ..bounding.forest import Forest
from ..bounding.tree import Tree
from ..method import Bound, Events, Goal, Standing, Witness, Work

PAUSE = 20_000  # work between events
BYTES_PER_LITERAL = 150


def run(goal: Goal, standing: Standing) -> Events:
    objective = goal.objective[0] if goal.objective else Sum()
    if goal.counting or len(goal.objective) > 1 or objective.greatest > HEAVIEST:
        return
    size = goal.analysis.size
    yield Work(0, left=3 * size, memory=BYTES_PER_LITERAL * size)
    forest = Forest(goal.analysis, objective)
    yield Work(size)
    yield from map(Work, _in_batches(forest.presolving()))
    yield from _stage(Tree.relaxing, forest, standing)
    yield from _stage(Tree.cutting, forest, standing)
    # The trees ignore connectivity, so a large one would seldom close the gap.
    if not goal.analysis.model.connections:
        yield Work(forest.break_symmetry())
        yield from _stage(Tree.branching, forest, standing)


def _stage(stage: Callable[[Tree], Iterator[int]], forest: Forest, standing: Standing) -> Events:
    """Take each open tree through a stage, and yield the bound that they then give."""
    offered = -1
    for tree in forest.trees:
        forest.adopt(standing.best)
        for work in _in_batches(() if tree.closed else stage(tree)):
            if forest.best_score() > max(standing.score, offered):
                offered = forest.best_score()
                yield Witness(forest.best())
            yield Work(work, memory=tree.growth)
            forest.adopt(standing.best)
        if tree.closed and tree.best is None:
            yield Bound(-1, partial(forest.refutation, -1, [tree.lower]))
            return
    if forest.best_score() > standing.score:
        yield Witness(forest.best())
    bounds = [tree.lower for tree in forest.trees]
    most = forest.score([bound.least for bound in bounds])
    yield Bound(most, partial(forest.refutation, most, bounds))


def _in_batches(amounts: Iterable[int]) -> Iterator[int]:
    total = 0
    for amount in amounts:
        total += amount
        if total >= PAUSE:
            yield total
            total = 0
    if total:
        yield total
