"""Counting by cached components, branching first near the top of a tree decomposition."""

from collections.abc import Sequence

from ...kernel.evidence.bits import members, ones
from ...kernel.evidence.combine import Need
from ...kernel.evidence.components.evidence import Components
from ...kernel.evidence.components.graph import clauses_of, graph_of, is_clausal
from ...kernel.evidence.components.run import Job, counting
from ...kernel.evidence.unfolding import unfolded
from ..method import Goal, Request, Tallied, Tallying, Work

MOST_NODES = 1024  # past which a visit is too slow to compete
PLAIN, COMPILED = 2, 0.025  # the work of meeting a node


def tallying(goal: Goal, request: Request) -> Tallying:
    model = request.analysis.model
    variables = model.placement_variables
    if request.need != Need.WHOLE or request.measure.greatest or variables > MOST_NODES:
        return None
    if any(connection.circuit is None for connection in model.connections):
        return None
    rows = unfolded(model)
    nodes = variables + len(clauses_of(rows))
    yield Work(sum(len(literals) for literals, _, _ in rows))
    if nodes > MOST_NODES or not all(is_clausal(row, variables) for row in rows):
        return None
    yield Work(0, left=nodes * nodes)
    priorities = _priorities(graph_of(rows, variables).neighbours)[:variables]
    yield Work(nodes * nodes // 4)
    handle = counting(goal.checker, Job(rows, priorities))
    while True:
        try:
            pause = next(handle)
        except StopIteration as end:
            return Tallied({0: end.value} if end.value else {}, Components(priorities))
        yield Work(int(pause.nodes * (COMPILED if pause.compiled else PLAIN)), memory=pause.growth)


def _priorities(neighbours: Sequence[int]) -> list[int]:
    """Each node's height in an elimination tree, by the minimum degree rule.

    The nodes at the top form one wide separator. They rank alike, so that their degrees decide.
    """
    adjacent, left, order = list(neighbours), set(range(len(neighbours))), []
    while left:
        node = min(left, key=lambda each: ones(adjacent[each]))
        left.remove(node)
        order.append(node)
        for other in members(adjacent[node]):
            adjacent[other] = (adjacent[other] | adjacent[node]) & ~(1 << other | 1 << node)
    depth = [0] * len(order)
    for node in reversed(order):  # its neighbours when it was eliminated are all above it
        depth[node] = 1 + max((depth[other] for other in members(adjacent[node])), default=0)
    width, deepest = max(map(ones, adjacent), default=0), max(depth, default=0)
    return [deepest - max(each, width) for each in depth]
