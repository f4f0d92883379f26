"""Orders of the placement variables in which a sweep has little to remember."""

from collections.abc import Iterator, Sequence
from heapq import heappop, heappush
from itertools import accumulate
from math import log2

from ...kernel.evidence.sweep.run import with_gates
from ...kernel.statement.model import Model
from ...kernel.statement.rows import Row, weights_of
from .components import component_labels

SLANTS = ((1, -1), (2, 1), (1, 2), (2, -1), (1, -2))
GROWTH = 0.7  # of a table's logarithm with each bit of a frontier, as a first guess
NARROW = 20_000  # entries over all the steps; no order need be better
Ties = dict[int, list[list[int]]]  # for each variable, the sets of variables that rows join it in


class Orders:
    def __init__(self, model: Model, rows: Sequence[Row], gates: dict[Row, int]) -> None:
        self.model, self.gates = model, gates
        tight = [row for row in rows if sum(weights_of(row)) == row[2]]
        fixed = {abs(x) for row in tight for x in row[0]}
        everything = range(1, model.placement_variables + 1)
        self.fixed = [x for x in everything if x in fixed]
        self.free = [x for x in everything if x not in fixed]
        board = model.board
        self.cell = {x: board.squares[model.locate(x)[1]] for x in self.free}
        self.axes = sorted(range(len(board.squares[0])), key=lambda axis: -board.size[axis])
        self.plain = sorted(self.free, key=lambda x: [self.cell[x][axis] for axis in self.axes])
        self.rows = [
            (own, _bits(row), row[2] > 1 and 2 * len(own) > len(self.free))
            for row in rows
            if (own := [*{abs(x) for x in row[0]} - fixed])
        ]
        pairs = {frozenset(row[0]) for row in rows if len(row[0]) == 2 and row[2] == 1}
        equal = [[*pair] for pair in pairs if frozenset(-x for x in pair) in pairs]
        self.twin = component_labels(model.variables, equal) if equal else None
        under = {x: {x} - fixed for x in everything}
        for (inputs, _, _), gate in gates.items():
            under[gate] = set().union(*(under[abs(x)] for x in inputs))
        sets = ({y for x in own for y in under[x]} for own, _, total in self.rows if not total)
        self.ties = [*map(list, dict.fromkeys(tuple(sorted(each)) for each in sets if each))]

    def best(self, many: int) -> list[list[int]]:
        """A few promising orders. Each takes the fixed variables, and then part after part."""
        label = component_labels(self.model.variables, self.ties)
        ranked: dict[int, dict[float, list[int]]] = {label[x]: {} for x in self.free}
        for candidate in self._candidates():
            order = sorted(self._twins_together(candidate), key=label.__getitem__)
            costs, parts = dict.fromkeys(ranked, 0.0), {part: list[int]() for part in ranked}
            part, whole = (
                label[order[0]] if order else 0,
                with_gates(self.fixed + order, self.gates),
            )
            for x, bits in zip(whole, self.frontiers(whole), strict=True):
                if x <= self.model.placement_variables and label[x] in parts:
                    parts[part := label[x]].append(x)
                    costs[part] += 2 ** min(GROWTH * bits, 900)
            for part, variables in parts.items():
                ranked[part].setdefault(round(log2(costs[part]), 1), variables)  # one of a kind
            if sum(costs.values()) < NARROW + 20 * len(order):
                break
        choices = []
        for own in ranked.values():  # frontiers overrate the first order, along the lines
            chosen = sorted({*sorted(own)[: many - 1], next(iter(own))})
            choices.append([own[cost] for cost in chosen])
        orders = (
            (*self.fixed, *(x for own in choices for x in own[min(rank, len(own) - 1)]))
            for rank in range(many)
        )
        return [*map(list, dict.fromkeys(orders))]

    def frontiers(self, order: Sequence[int]) -> list[float]:
        """After each variable, a bound on the bits that the open rows need.

        That is the least of the rows' own, and of the variables in them on either side of the
        cut. A total over most of the board is counted apart, as it holds every variable.
        """
        place, size = {x: at for at, x in enumerate(order)}, len(order)
        rows, totals, before, after = ([0.0] * (size + 1) for _ in range(4))
        opened, closed = list(range(size)), list(range(size))
        for own, bits, total in self.rows:
            places = [place[x] for x in own]
            first, last, counts = min(places), max(places), totals if total else rows
            counts[first] += bits
            counts[last] -= bits
            for at in () if total else places:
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
        return [total + min(sides) for total, *sides in sums][:size]

    def _twins_together(self, order: list[int]) -> list[int]:
        if (twin := self.twin) is None:
            return order
        first = {twin[x]: at for at, x in reversed([*enumerate(order)])}
        return sorted(order, key=lambda x: first[twin[x]])

    def _candidates(self) -> Iterator[list[int]]:
        plain, cell, axes = self.plain, self.cell, self.axes
        ties: Ties = {x: [] for x in plain}
        for tie in self.ties:
            for x in tie:
                ties[x].append(tie)
        yield plain
        yield _depth_first(ties)
        if len(self.model.kinds) > 1:
            yield sorted(plain, key=lambda x: self.model.locate(x)[0])
        if len(axes) > 1:
            yield sorted(plain, key=lambda x: cell[x][axes[1]])
            yield sorted(plain, key=lambda x: sum(cell[x]))
        for a, b in SLANTS if len(axes) == 2 else ():
            yield sorted(plain, key=lambda x: a * cell[x][0] + b * cell[x][1])
        yield _nearest_to_closing(ties)
        far = _breadth_first(ties, _breadth_first(ties, plain)[::-1])
        yield far
        yield _least_opening({x: ties[x] for x in far})


def _bits(row: Row) -> float:
    """A gate's two rows have weights, and share what they remember."""
    slack = sum(weights_of(row)) - row[2]
    return log2(1 + max(0, min(slack, row[2]))) if row[1] is None else 0.7


def _spanning(ties: Ties, roots: list[int]) -> dict[int, int]:
    """Each variable's parent in a breadth-first forest, or 0, in the order of visits."""
    parent: dict[int, int] = {}
    seen: set[int] = set()
    for root in roots:
        queue = [] if root in parent else [root]
        parent.setdefault(root, 0)
        for x in queue:
            for tie in ties[x]:
                new = [] if id(tie) in seen else [y for y in tie if y not in parent]
                seen.add(id(tie))
                parent |= dict.fromkeys(new, x)
                queue += new
    return parent


def _breadth_first(ties: Ties, roots: list[int]) -> list[int]:
    return list(_spanning(ties, roots))


def _depth_first(ties: Ties) -> list[int]:
    """Children before their parent, the largest branch first. On a tree, few parents then wait."""
    parent = _spanning(ties, list(ties))
    size = dict.fromkeys([0, *parent], 1)
    children: dict[int, list[int]] = {x: [] for x in size}
    for x in reversed(parent):
        size[parent[x]] += size[x]
        children[parent[x]].append(x)
    order, stack = [], [0]
    while stack:
        order.append(stack.pop())
        stack += sorted(children[order[-1]], key=lambda x: -size[x])
    return order[:0:-1]


def _nearest_to_closing(ties: Ties) -> list[int]:
    """Always go on with the open row that has the fewest variables left."""
    rank = {x: at for at, x in enumerate(ties)}
    left = {id(tie): sorted(tie, key=rank.__getitem__) for own in ties.values() for tie in own}
    heap = [(len(ties) + 1, at, x, 0) for x, at in rank.items()]
    order: dict[int, None] = {}
    while heap:
        size, _, x, key = heappop(heap)
        if x not in order and (not key or size == len(left[key])):
            order[x] = None
            for key in map(id, ties[x]):
                left[key].remove(x)
                if left[key]:
                    heappush(heap, (len(left[key]), len(order), left[key][0], key))
    return list(order)


def _least_opening(ties: Ties) -> list[int]:
    """Always go on with the variable that closes the most rows and opens the fewest."""
    left = {id(tie): len(tie) for own in ties.values() for tie in own}
    cost = {x: sum(len(tie) > 1 for tie in own) for x, own in ties.items()}
    heap = [(len(left) + 1, at, x) for at, x in enumerate(ties)]
    since: dict[int, int] = {}
    order: dict[int, None] = {}
    while heap:
        if (x := heappop(heap)[2]) in order:
            continue
        order[x] = None
        for tie in ties[x]:
            left[id(tie)] -= 1
            gain = (left[id(tie)] == len(tie) - 1) + (left[id(tie)] == 1)
            for y in (y for y in tie if y not in order) if gain else ():
                cost[y] -= gain
                heappush(heap, (cost[y], since.setdefault(y, len(since)), y))
    return list(order)
