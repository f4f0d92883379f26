"""Where each cell of a board lies in the plane. A square is 1 wide, and y grows downwards."""

from collections import Counter
from collections.abc import Iterable
from itertools import pairwise, product
from math import ceil, isqrt, sqrt
from typing import NamedTuple

from ..kernel.statement.board import Board, Cell
from .graph_layout import clearest_direction, positions
from .shapes import LETTER, SQUARE, TEXT, Box, Point, moved, polygon, text_length
from .symbols import vertex_name

ROW_HEIGHT = sqrt(3) / 2
MOST_LABELLED = 400  # vertices


class Caption(NamedTuple):
    at: Point
    text: str


class Layout(NamedTuple):
    centres: dict[Cell, Point]
    corners: list[Point]  # of a cell centred on the origin
    captions: list[Caption]  # coordinates, and the titles of layers
    panels: list[Box]  # the rectangles that a grid's layers fill
    zoom: float  # what to multiply the size of text by, so that it can be read on a large board

    def outlines(self, cells: Iterable[Cell], scale: float = 1) -> list[list[Point]]:
        return [moved(self.corners, self.centres[cell], scale) for cell in cells]

    def boundary(self, cells: Iterable[Cell]) -> list[list[Point]]:
        """The sides that only one of these cells has."""
        sides: Counter[tuple[Point, ...]] = Counter()
        for outline in self.outlines(cells):
            corners = [(round(x, 4), round(y, 4)) for x, y in outline]
            sides.update(tuple(sorted(side)) for side in pairwise([*corners, corners[0]]))
        return [list(side) for side, count in sides.items() if count == 1]


def lay_out(board: Board) -> Layout:
    if board.shape == "graph":
        return _graph(board)
    return _grids(board) if board.shape == "size" else _honeycomb(board)


def _zoom(extent: float) -> float:
    return max(1, extent / 24)


def _numbered(count: int, zoom: float) -> list[int]:
    """Which of `count` coordinates there is room to write."""
    step = 1 if zoom <= 1.3 else 5 * ceil(zoom / 3)
    return sorted({1, *range(step, count + 1, step)})


def _grids(board: Board) -> Layout:
    """The last two coordinates are the row and the column; any others choose a layer."""
    *outer, rows, columns = board.size if len(board.size) > 1 else (1, *board.size)
    layers = list(product(*(range(1, side + 1) for side in outer)))
    across = outer[-1] if len(outer) > 1 else max(isqrt(len(layers) - 1) + 1, 24 // (columns + 1))
    across = min(across, len(layers))
    zoom = _zoom(max(across * columns, ceil(len(layers) / across) * rows))
    title_width = (0.4 * len(outer) + 0.8) * zoom
    centres, captions, panels = {}, [], []
    for number, layer in enumerate(layers):
        left = number % across * (max(columns, title_width) + 1.2 * zoom)
        top = number // across * (rows + 1.7 * zoom)
        panels.append((left, top, left + columns, top + rows))
        for row, column in product(range(1, rows + 1), range(1, columns + 1)):
            cell = (*layer, row, column)[-len(board.size) :]
            centres[cell] = (left + column - 0.5, top + row - 0.5)
        gap = (0.5 if board.wrap else 0.36) * zoom
        captions += [Caption((left + c - 0.5, top - gap), str(c)) for c in _numbered(columns, zoom)]
        if len(board.size) > 1:
            x = left - gap - 0.06 * zoom * (len(str(rows)) - 1)
            captions += [Caption((x, top + r - 0.5), str(r)) for r in _numbered(rows, zoom)]
        if layer:
            title = f"({','.join(map(str, layer))},r,c)"
            captions.append(Caption((left + columns / 2, top - gap - 0.55 * zoom), title))
    return Layout(centres, SQUARE, captions, panels, zoom)


def _honeycomb(board: Board) -> Layout:
    """Rows run across and columns down to the left. Each is numbered just before its start."""

    def centre(row: float, column: float) -> Point:
        return column - row / 2, row * ROW_HEIGHT

    zoom = _zoom(board.size[0])
    first_column = {cell[0]: cell[1] for cell in reversed(board.cells)}
    first_row = {cell[1]: cell[0] for cell in reversed(board.cells)}
    gap, captions = 0.5 + 0.4 * zoom, []
    for number in _numbered(board.size[0], zoom):
        captions.append(Caption(centre(number, first_column[number] - gap), str(number)))
        captions.append(Caption(centre(first_row[number] - gap, number), str(number)))
    centres = {cell: centre(*cell) for cell in board.cells}
    return Layout(centres, polygon(6, 1 / sqrt(3)), captions, [], zoom)


def _graph(board: Board) -> Layout:
    """Each label stands beside its vertex, clear of the vertex's own edges."""
    edges = tuple(sorted({(one, other) for (one,), (other,) in board.edges if one < other}))
    points = positions(len(board.cells), edges)
    centres: dict[Cell, Point] = {cell: points[cell[0]] for cell in board.cells}
    zoom = _zoom(max(map(max, points.values()), default=0))
    neighbours: dict[Cell, list[Point]] = {cell: [] for cell in board.cells}
    for one, other in board.edges:
        neighbours[one].append(centres[other])
    captions = []
    for cell, (x, y) in centres.items() if len(centres) <= MOST_LABELLED else ():
        text, height = vertex_name(board, cell), TEXT * zoom
        across, down = clearest_direction((x, y), neighbours[cell])
        width = text_length(text) * LETTER * height
        at = (x + across * (0.62 + width / 2), y + down * (0.62 + height / 2))
        captions.append(Caption(at, text))
    return Layout(centres, polygon(24, 0.5), captions, [], zoom)
