"""Orders of the placement variables in which a sweep has little to remember."""

from collections.abc import Callable, Generator, Iterator, Sequence
from functools import partial
from itertools import accumulate
from math import exp2, log2
from typing import NamedTuple

from ...kernel.evidence.sweep.frontiers import Graph
from ...kernel.evidence.sweep.run import Constraints, with_gates
from ...kernel.statement.model import Model
from ...kernel.statement.rows import Row, weights_of
from ..analysis.components import component_labels
from ..method import Event, Work
from .traversals import Ties, breadth_first, depth_first, least_opening, nearest_to_closing

SLANTS = ((1, -1), (2, 1), (1, 2), (2, -1), (1, -2))
GROWTH = 0.7  # of a table's logarithm with each bit of a frontier, as a first guess
NARROW = 20_000  # entries over all the steps, beside a few for each; no order need be better
NARROW_STEP = 500
LABEL_BITS = 1.3  # that a node adds to a partition
CANDIDATE = 0.6  # the work of making and scoring an order, for each literal


class Order(NamedTuple):
    along: list[int]  # the placement variables
    frontiers: list[float]  # in bits, after each variable and gate


class _Scope(NamedTuple):
    """Of one constraint."""

    variables: list[int]
    bits: float  # that it must remember while it is open
    is_total: bool  # it counts over most of the board, so that no order can close it early


class Orders:
    def __init__(self, model: Model, constraints: Constraints) -> None:
        rows, self._gates, graphs = constraints
        self._model = model
        fixed = {abs(x) for row in rows if sum(weights_of(row)) == row[2] for x in row[0]}
        everything = range(1, model.placement_variables + 1)
        self._fixed = [x for x in everything if x in fixed]
        self._sites = {x: model.site(x) for x in everything if x not in fixed}
        size = model.board.size
        self._axes = sorted(range(len(size)), key=lambda axis: -size[axis])
        self._along_the_board = self._scan(lambda cell: 0)
        self._scopes = [
            _Scope(own, _bits(row), row[2] > 1 and 2 * len(own) > len(self._sites))
            for row in rows
            if (own := [*{abs(x) for x in row[0]} - fixed])
        ]
        self._scopes += [
            _Scope([*own - fixed], LABEL_BITS, False)
            for graph in graphs
            for own in _neighbourhoods(graph)
            if own - fixed
        ]
        pairs = {frozenset(row[0]) for row in rows if len(row[0]) == 2 and row[2] == 1}
        equal = [[*pair] for pair in pairs if frozenset(-x for x in pair) in pairs]
        self._twin = component_labels(model.variables, equal) if equal else None
        self.literals = sum(len(scope.variables) + 4 for scope in self._scopes) + 8 * len(
            everything
        )
        self.plain = self._scored(self._fixed + self._twins_together(self._along_the_board))

    def best(self, many: int, left: float) -> Generator[Event, None, list[Order]]:
        """A few promising orders. Each takes the fixed variables, and then part after part.

        `left` is the estimate to give meanwhile.
        """
        if self._is_narrow(sum(map(_entries, self.plain.frontiers))):
            return [self.plain]
        ties = self._ties()
        label = component_labels(self._model.variables, ties)
        # For each part, one order of its variables for each cost.
        ranked: dict[int, dict[float, list[int]]] = {label[x]: {} for x in self._sites}
        for candidate in self._candidates(ties):
            free = sorted(self._twins_together(candidate), key=label.__getitem__)
            costs, parts = dict.fromkeys(ranked, 0.0), {part: list[int]() for part in ranked}
            whole = with_gates(self._fixed + free, self._gates)
            for x, bits in zip(whole, self._frontiers(whole), strict=True):
                if x in self._sites:
                    parts[label[x]].append(x)
                    costs[label[x]] += _entries(bits)
            for part, variables in parts.items():
                ranked[part].setdefault(round(log2(costs[part]), 1), variables)
            yield Work(int(CANDIDATE * self.literals), left)
            if self._is_narrow(sum(costs.values())):
                break
        choices = []
        for own in ranked.values():  # frontiers overrate the first order, along the lines
            chosen = sorted({*sorted(own)[: many - 1], next(iter(own))})
            choices.append([own[cost] for cost in chosen])
        orders = (
            (*self._fixed, *(x for own in choices for x in own[min(rank, len(own) - 1)]))
            for rank in range(many)
        )
        found = [self._scored(list(along)) for along in dict.fromkeys(orders)]
        # Backwards a table can be half or twice as large, unless that is the same by symmetry.
        backwards = self._scored(self._fixed + found[0].along[len(self._fixed) :][::-1])
        if backwards.frontiers != found[0].frontiers:
            found.append(backwards)
        return found

    def _is_narrow(self, visits: float) -> bool:
        return visits < NARROW + NARROW_STEP * len(self._sites)

    def _scored(self, along: list[int]) -> Order:
        return Order(along, self._frontiers(with_gates(along, self._gates)))

    def _frontiers(self, order: Sequence[int]) -> list[float]:
        """After each variable, a bound on the bits that the open constraints need.

        That is the least of their own bits, and of the variables in them on either side of the
        cut. A total is counted apart, as it holds every variable.
        """
        place, size = {x: at for at, x in enumerate(order)}, len(order)
        rows, totals, before, after = ([0.0] * (size + 1) for _ in range(4))
        opened, closed = list(range(size)), list(range(size))
        for variables, bits, is_total in self._scopes:
            places = [place[x] for x in variables]
            first, last, counts = min(places), max(places), totals if is_total else rows
            counts[first] += bits
            counts[last] -= bits
            if is_total:
                continue
            for at in places:
                if first < opened[at]:
                    opened[at] = first
                if last > closed[at]:
                    closed[at] = last
        for at in range(size):
            after[opened[at]] += 1
            after[at] -= 1
            before[at] += 1
            before[closed[at]] -= 1
        sums = zip(*map(accumulate, (totals, rows, before, after)), strict=True)
        return [total + max(0, min(sides)) for total, *sides in sums][:size]

    def _ties(self) -> list[list[int]]:
        """The free placement variables that each constraint depends on."""
        under: dict[int, set[int]] = {x: set() for x in self._fixed}
        under |= {x: {x} for x in self._sites}
        for (inputs, _, _), gate in self._gates.items():
            under[gate] = set().union(*(under[abs(x)] for x in inputs))
        local = (scope for scope in self._scopes if not scope.is_total)
        sets = ({y for x in scope.variables for y in under[x]} for scope in local)
        return [*map(list, dict.fromkeys(tuple(sorted(each)) for each in sets if each))]

    def _twins_together(self, order: list[int]) -> list[int]:
        """Variables that must be equal stay together."""
        if (twin := self._twin) is None:
            return order
        first = {twin[x]: at for at, x in reversed([*enumerate(order)])}
        return sorted(order, key=lambda x: first[twin[x]])

    def _scan(self, line: Callable[[Sequence[int]], int], by_last: bool = False) -> list[int]:
        """Line by line. A site of several squares goes with the first of them, or the last."""
        cells = self._model.board.squares
        keys = [(line(cell), *(cell[axis] for axis in self._axes)) for cell in cells]
        rank = {
            square: at for at, square in enumerate(sorted(range(len(keys)), key=keys.__getitem__))
        }
        sites = self._sites
        return sorted(
            sites, key=lambda x: sorted([rank[s] for s in sites[x].squares], reverse=by_last)
        )

    def _candidates(self, all_ties: list[list[int]]) -> Iterator[list[int]]:
        plain, axes = self._along_the_board, self._axes
        yield plain
        ties: Ties = {x: [] for x in plain}
        for tie in all_ties:
            for x in tie:
                ties[x].append(tie)
        yield depth_first(ties)
        if any(len(site.squares) > 1 for site in self._sites.values()):
            yield self._scan(lambda cell: 0, by_last=True)
        if len(self._model.kinds) > 1:
            yield sorted(plain, key=lambda x: self._sites[x].kind)
        if len(axes) > 1:
            yield self._scan(lambda cell: cell[axes[1]])
            yield self._scan(sum)
        if len(axes) == 2:
            for slant in SLANTS:
                yield self._scan(partial(_dot, slant))
        yield nearest_to_closing(ties)
        far = breadth_first(ties, breadth_first(ties, plain)[::-1])
        yield far
        yield least_opening({x: ties[x] for x in far})


def _entries(bits: float) -> float:
    return exp2(min(GROWTH * bits, 900))


def _dot(one: Sequence[int], other: Sequence[int]) -> int:
    return one[0] * other[0] + one[1] * other[1]


def _bits(row: Row) -> float:
    """A row has a state for each slack that it can have."""
    literals, weights, least = row
    if weights is None:
        return log2(1 + max(0, min(len(literals) - least, least)))
    if set(weights[:-1]) == {1} and weights[-1] == least:
        return 0.7  # the two rows that define a gate share what they remember
    return min(len(literals), log2(1 + max(0, min(sum(weights) - least, least))))


def _neighbourhoods(graph: Graph) -> list[set[int]]:
    """For each node, the variables that decide it and its links."""
    if graph.nodes is None:
        return []  # the rows on degrees have the same variables
    near = [{abs(present)} for present in graph.nodes]
    for one, other, literals in graph.links:
        near[one].update(map(abs, (graph.nodes[other], *literals)))
        near[other].update(map(abs, (graph.nodes[one], *literals)))
    return near
