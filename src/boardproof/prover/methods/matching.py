"""König's theorem: in a bipartite graph a largest matching gives a smallest vertex cover.

It is used in two ways. For the most leapers, the edges are rows that say "not both of these", and
the empty squares are a cover. For dominoes, the edges are sites, and a tiling is a matching.
"""

from collections import defaultdict
from collections.abc import Generator, Iterable, Sequence
from functools import partial
from typing import NamedTuple

from ...kernel.statement.model import Model
from ...kernel.statement.rows import Sum, at_least, at_most
from ..bounding.program import costs_and_ceiling
from ..method import Bound, Events, Goal, Standing, Witness, Work
from ..proof.evidence import refutation_by_sum

Graph = dict[int, list[int]]


class Matched(NamedTuple):
    edges: list[tuple[int, int]]  # each in increasing order
    cover: set[int]  # one end of each
    larger_side: list[int]


def run(goal: Goal, standing: Standing) -> Events:
    model = goal.analysis.model
    if goal.counting or len(goal.objective) > 1 or model.connections:
        return
    objective = goal.objective[0] if goal.objective else Sum()
    yield from _pieces(model, objective) if model.only_pieces else _dominoes(model, objective)


def _pieces(model: Model, objective: Sum) -> Events:
    """The vertices are the literals that cost, all alike."""
    costs, ceiling = costs_and_ceiling(objective)
    if set(costs.values()) != {1} or max(map(abs, costs)) > model.placement_variables:
        return
    for literals, weights, least in model.rows:
        if len(literals) != 2 or least != 1 or weights or not all(map(costs.get, literals)):
            return
    if matched := (yield from _matched(literals for literals, _, _ in model.rows)):
        yield Witness(frozenset(abs(x) for x in costs if (x in matched.cover) == (x > 0)))
        most, rows = ceiling - len(matched.edges), [(edge, None, 1) for edge in matched.edges]
        yield Bound(most, partial(refutation_by_sum, model, objective.at_least(most + 1), rows))


def _dominoes(model: Model, objective: Sum) -> Events:
    """The vertices are the squares. Each tile lies on one of the cover, so there are no more."""
    variables = range(1, model.placement_variables + 1)
    if any(len(model.site(x).squares) != 2 for x in variables):
        return
    sites = {model.site(x).squares: x for x in variables}
    if not (matched := (yield from _matched(sites))):
        return
    yield Witness(frozenset(sites[edge] for edge in matched.edges))
    covering = partial(model.covering, range(len(model.kinds)))
    caps = [cap for square in matched.cover if (cap := at_most(covering(square), 1))[2] > 0]
    needs = [at_least(covering(square), 1) for square in matched.larger_side]
    if not all(cap in model.rows for cap in caps):
        return
    if len(needs) > len(matched.cover) and all(need in model.rows for need in needs):
        yield Bound(-1, partial(refutation_by_sum, model, objective.at_least(0), caps + needs))
    elif objective.at_least(0) == at_least(variables, 0):
        better = objective.at_least(len(matched.cover) + 1)
        yield Bound(len(matched.cover), partial(refutation_by_sum, model, better, caps))


def _matched(edges: Iterable[Sequence[int]]) -> Generator[Work, None, Matched | None]:
    """None if the graph has an odd cycle."""
    graph = defaultdict[int, list[int]](list)
    for one, other in edges:
        graph[one].append(other)
        graph[other].append(one)
    left = _larger_side(graph)
    yield Work(sum(map(len, graph.values())) // 2)
    if left is None:
        return None
    mates: dict[int, int] = {}  # of the right side's vertices
    unmatched = left
    while True:
        before, reached = len(unmatched), set[int]()
        unmatched = [vertex for vertex in unmatched if not _augment(vertex, graph, mates, reached)]
        yield Work(before + 2 * len(reached) + len(graph) // 10)
        if len(unmatched) == before:
            break
        for neighbours in graph.values():  # turn about, as one direction favours long paths
            neighbours.reverse()
    cover = {right if right in reached else mate for right, mate in mates.items()}
    return Matched([(min(pair), max(pair)) for pair in mates.items()], cover, left)


def _larger_side(graph: Graph) -> list[int] | None:
    """In each component, the commoner colour of a two-colouring; None if there is an odd cycle."""
    colour: dict[int, bool] = {}
    side = []
    for start in graph:
        if start in colour:
            continue
        component, colour[start] = [start], True
        for vertex in component:
            for other in graph[vertex]:
                if other not in colour:
                    colour[other] = not colour[vertex]
                    component.append(other)
                elif colour[other] == colour[vertex]:
                    return None
        commoner = 2 * sum(map(colour.__getitem__, component)) >= len(component)
        side += [vertex for vertex in component if colour[vertex] == commoner]
    return sorted(side)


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
        for right in choices[-1]:
            if right not in reached:
                reached.add(right)
                rights.append(right)
                lefts.append(mates[right])
                choices.append(iter(graph[mates[right]]))
                break
        else:
            del lefts[-1:], rights[-1:], choices[-1:]
    return False
