"""Sums of a few rows, rounded down: over strips, odd cycles and connected components.

Each is a new row that the relaxation does not imply, since pieces come in whole numbers.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from heapq import heappop, heappush
from itertools import chain, combinations

from ...kernel.statement.model import Model
from ...kernel.statement.rows import Row
from .components import component_labels
from .sums import TOLERANCE, RowSum, dual_sum

EDGE_COST = 1e-4  # so that of two cycles the shorter wins


def even_sum(rows: Sequence[Row]) -> RowSum | None:
    """The sum of rows that hold every one of their literals equally often."""
    counts = Counter(chain.from_iterable(literals for literals, _, _ in rows))
    if len(set(counts.values())) != 1:
        return None
    times = max(counts.values())
    most = (counts.total() - sum(least for _, _, least in rows)) // times
    return RowSum([-x for x in counts], most, dict(Counter(rows)), times)


def strip_sums(model: Model, rows: Iterable[Row]) -> Iterator[RowSum]:
    """Even sums of the rows that differ only along one axis, then of those sums along the next.

    Two neighbouring ranks of a 21×21 torus hold 10 kings at most, and so the board holds 105.
    """
    last = model.placement_variables
    cells = [(), *model.board.squares * len(model.kinds)]
    axes = range(len(cells[1]))
    # For each set of axes, the rows that have been summed along the others.
    summed = {tuple(axes): [row for row in rows if max(-row[0][0], row[0][-1]) <= last]}
    for kept in (kept for size in reversed(axes) for kept in combinations(axes, size)):
        place = [tuple(cell[axis] for axis in kept) if cell else () for cell in cells]
        strips: dict[object, list[Row]] = defaultdict(list)
        for wider in [wider for wider in summed if len(wider) - 1 == len(kept)]:
            for literals, _, least in summed[wider] if set(wider).issuperset(kept) else ():
                shadow = frozenset(place[abs(x)] for x in literals)
                strips[wider, shadow, len(literals), least, literals[0] > 0].append(
                    (literals, None, least)
                )
        sums = [found for strip in strips.values() if (found := even_sum(strip))]
        summed[kept] = list(dict.fromkeys(found.row for found in sums))
        yield from sums


def component_sums(
    wanted: Sequence[int], rows: list[Row], values: list[float], duals: dict[Row, float]
) -> Iterator[RowSum]:
    """The relaxation's bound for each connected component of its rows, where it is not whole."""
    label = component_labels(len(values), (literals for literals, _, _ in rows))
    parts: dict[int, tuple[list[int], dict[Row, float]]] = defaultdict(lambda: ([], {}))
    for literal in wanted:
        parts[label[abs(literal)]][0].append(literal)
    for row, y in duals.items():
        parts[label[abs(row[0][0])]][1][row] = y
    for literals, own in parts.values() if len(parts) > 1 else ():
        optimum = sum(value_of(x, values) for x in literals)
        most = int(optimum + TOLERANCE)
        if most < optimum - TOLERANCE and (found := dual_sum(literals, most, own)):
            yield found


def odd_cycle_sums(rows: list[Row], values: list[float]) -> Iterator[tuple[RowSum | None, int]]:
    """Odd cycles of two-literal clauses whose sums the values break, with the work of each search.

    A cycle is broken if the amounts by which its clauses are exceeded add up to less than 1.
    """
    edges: dict[int, list[tuple[int, float, Row]]] = defaultdict(list)
    for row in rows:
        if len(row[0]) == 2 and row[2] == 1:
            cost = max(0, sum(value_of(x, values) for x in row[0]) - 1) + EDGE_COST
            for one, other in (row[0], row[0][::-1]):
                edges[one].append((other, cost, row))
    seen: set[int] = set()
    for start in list(edges):
        if start not in seen and TOLERANCE < value_of(start, values) < 1 - TOLERANCE:
            cycle, work = _cheapest_odd_cycle(start, edges)
            seen.update(x for literals, _, _ in cycle for x in literals)
            yield even_sum(cycle), work


def _cheapest_odd_cycle(
    start: int, edges: dict[int, list[tuple[int, float, Row]]]
) -> tuple[list[Row], int]:
    """Dijkstra's search over (literal, parity of the walk), as far as a cost of 1."""
    came_by: dict[tuple[int, bool], Row] = {}
    heap: list[tuple[float, int, bool, Row]] = [(0.0, start, False, ((), None, 0))]
    work = 0
    while heap and (start, True) not in came_by:
        cost, literal, odd, row = heappop(heap)
        if (literal, odd) not in came_by:
            came_by[literal, odd] = row
            work += 1 + len(edges[literal])
            for other, step, row in edges[literal]:
                if cost + step < 0.99 and (other, not odd) not in came_by:
                    heappush(heap, (cost + step, other, not odd, row))
    cycle, literal, odd = [], start, (start, True) in came_by
    while literal != start or odd:
        cycle.append(came_by[literal, odd])
        literal, odd = sum(cycle[-1][0]) - literal, not odd
    return cycle, work


def value_of(literal: int, values: list[float]) -> float:
    return values[literal - 1] if literal > 0 else 1 - values[-literal - 1]
