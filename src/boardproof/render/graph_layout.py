"""Where a graph's vertices go. The same graph is always laid out in the same way."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import chain, combinations
from math import atan2, cos, dist, pi, sin, sqrt
from typing import TYPE_CHECKING

from .shapes import Point, moved, polygon

if TYPE_CHECKING:
    import networkx

Edge = tuple[int, int]
Positions = dict[int, Point]
SPACING = 1.7  # between the two nearest vertices, which are 1 wide
MOST_FOR_SPRINGS = 400  # vertices; in a larger graph each component is a circle
MOST_COMPARED = 150  # edges; with more, the first layout is taken
SEEDS = 6


@lru_cache(maxsize=8)
def positions(vertices: int, edges: tuple[Edge, ...]) -> Positions:
    """Each component is laid out alone, and they are set in rows, the largest first."""
    import networkx

    graph: networkx.Graph[int] = networkx.empty_graph(range(1, vertices + 1))
    graph.add_edges_from(edges)
    components = sorted(map(sorted, networkx.connected_components(graph)), key=len, reverse=True)
    found: Positions = {}
    widest = 2 * SPACING * sqrt(vertices)
    left = top = bottom = 0.0
    for members in components:
        component: networkx.Graph[int] = networkx.empty_graph(members)
        component.add_edges_from(graph.edges(members))
        points = _neatest(component, by_springs=3 < len(members) <= vertices <= MOST_FOR_SPRINGS)
        xs, ys = zip(*points.values(), strict=True)
        if left and left + max(xs) - min(xs) > widest:
            left, top = 0.0, bottom + 1.3 * SPACING
        found |= zip(points, moved(points.values(), (left - min(xs), top - min(ys))), strict=True)
        left += max(xs) - min(xs) + 1.3 * SPACING
        bottom = max(bottom, top + max(ys) - min(ys))
    return found


def clearest_direction(at: Point, neighbours: list[Point]) -> Point:
    """The middle of the widest gap between a vertex's edges, which is where its label goes."""
    turns = sorted(atan2(y - at[1], x - at[0]) for x, y in neighbours) or [pi / 2]
    gaps = zip(turns, [*turns[1:], turns[0] + 2 * pi], strict=True)
    start, end = max(gaps, key=lambda gap: gap[1] - gap[0])
    return cos((start + end) / 2), sin((start + end) / 2)


def _neatest(graph: "networkx.Graph[int]", by_springs: bool) -> Positions:
    radius = SPACING / (2 * sin(pi / max(2, len(graph))))
    circle = dict(zip(graph, polygon(len(graph), radius), strict=True))
    if not by_springs:
        return circle
    candidates = chain(_spring_layouts(graph, largest_scale=3 * radius), [circle])
    if graph.number_of_edges() > MOST_COMPARED:
        return next(candidates)
    return min(candidates, key=lambda points: _clutter(points, list(graph.edges)))


def _spring_layouts(graph: "networkx.Graph[int]", largest_scale: float) -> Iterator[Positions]:
    """Fruchterman and Reingold's, from several starts, unless two vertices come too close."""
    import networkx

    for seed in range(SEEDS):
        start = networkx.spectral_layout(graph) if seed == 0 else None
        springs = networkx.spring_layout(graph, pos=start, iterations=100, seed=seed)
        points = {vertex: (float(x), float(y)) for vertex, (x, y) in springs.items()}
        nearest = min(dist(*pair) for pair in combinations(points.values(), 2))
        if nearest * largest_scale > SPACING:
            yield _levelled(points, SPACING / nearest)


def _levelled(points: Positions, scale: float) -> Positions:
    """Points round the origin, enlarged and turned so that their long axis lies across."""
    turn = atan2(
        2 * sum(x * y for x, y in points.values()), sum(x * x - y * y for x, y in points.values())
    )
    c, s = scale * cos(turn / 2), scale * sin(turn / 2)
    return {vertex: (c * x + s * y, c * y - s * x) for vertex, (x, y) in points.items()}


def _clutter(points: Positions, edges: list[Edge]) -> tuple[int, int]:
    """How often an edge runs through a vertex that is not its own, and how many edges cross."""
    through = sum(
        _distance(at, points[one], points[other]) < 0.55
        for one, other in edges
        for vertex, at in points.items()
        if vertex not in (one, other)
    )
    lines = [(points[one], points[other]) for one, other in edges]
    crossings = sum(
        _side(c, a, b) * _side(d, a, b) < 0 and _side(a, c, d) * _side(b, c, d) < 0
        for (a, b), (c, d) in combinations(lines, 2)
    )
    return through, crossings


def _side(at: Point, one: Point, other: Point) -> float:
    """Twice the signed area of the triangle."""
    return (other[0] - one[0]) * (at[1] - one[1]) - (other[1] - one[1]) * (at[0] - one[0])


def _distance(at: Point, one: Point, other: Point) -> float:
    """From a point to a segment."""
    length, (near, far) = dist(one, other), sorted([dist(at, one), dist(at, other)])
    is_beyond_an_end = far**2 > near**2 + length**2
    return near if is_beyond_an_end else abs(_side(at, one, other)) / length
