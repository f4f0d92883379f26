"""König's theorem: in a bipartite graph a largest matching gives a smallest vertex cover.

It applies if every row says "one of these two", and each literal costs the same. That is so for
the most leapers that do not attack: a square that is left empty is in the cover.
"""

from collections import defaultdict
from functools import partial

from ..bounding.program import costs_and_ceiling
from ..method import Bound, Events, Goal, Standing, Witness, Work
from ..proof.evidence import refutation_by_sum

Graph = dict[int, list[int]]


def run(goal: Goal, standing: Standing) -> Events:
    model = goal.analysis.model
    if len(goal.objective) != 1 or model.connections:
        return
    costs, ceiling = costs_and_ceiling(goal.objective[0])
    if set(costs.values()) != {1} or max(map(abs, costs)) > model.placement_variables:
        return
    graph = defaultdict[int, list[int]](list)
    for literals, weights, least in model.rows:
        if len(literals) != 2 or least != 1 or weights:
            return
        one, other = literals
        graph[one].append(other)
        graph[other].append(one)
    if not costs.keys() >= graph.keys() or (left := _one_side(graph)) is None:
        return
    yield Work(len(model.rows))
    mates: dict[int, int] = {}  # of the right side's vertices
    unmatched, reached = left, set[int]()
    while True:
        before, reached = len(unmatched), set()
        unmatched = [vertex for vertex in unmatched if not _augment(vertex, graph, mates, reached)]
        yield Work(before + len(reached))
        if len(unmatched) == before:
            break
        for neighbours in graph.values():  # turn about, as one direction favours long paths
            neighbours.reverse()
    cover = {right if right in reached else mate for right, mate in mates.items()}
    yield Witness(frozenset(abs(x) for x in costs if (x in cover) == (x > 0)))
    edges = [((min(pair), max(pair)), None, 1) for pair in mates.items()]
    better = goal.objective[0].at_least(ceiling - len(mates) + 1)
    yield Bound(ceiling - len(mates), partial(refutation_by_sum, model, better, edges))


def _one_side(graph: Graph) -> list[int] | None:
    """One colour of a two-colouring, or None if there is an odd cycle."""
    is_left: dict[int, bool] = {}
    for start in graph:
        queue = [] if start in is_left else [start]
        is_left.setdefault(start, True)
        for vertex in queue:
            for other in graph[vertex]:
                if other not in is_left:
                    is_left[other] = not is_left[vertex]
                    queue.append(other)
                elif is_left[other] == is_left[vertex]:
                    return None
    return sorted(vertex for vertex in graph if is_left[vertex])


def _augment(start: int, graph: Graph, mates: dict[int, int], reached: set[int]) -> bool:
    """Seek an augmenting path depth first, avoiding the right vertices `reached`, and flip it.

    This is Pothen and Fan's method: each step first looks for a free neighbour.
    """
    lefts, rights, choices = [start], list[int](), [iter(graph[start])]
    while lefts:
        for right in graph[lefts[-1]]:
            if right not in mates:
                mates.update(zip([*rights, right], lefts, strict=True))
                return True
        while choices and not (right := next((x for x in choices[-1] if x not in reached), 0)):
            del lefts[-1:], rights[-1:], choices[-1:]
        if choices:
            reached.add(right)
            rights.append(right)
            lefts.append(mates[right])
            choices.append(iter(graph[mates[right]]))
    return False
