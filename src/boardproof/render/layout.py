"""Where each cell of a board lies in the plane. A square is 1 wide, and y grows downwards."""

from collections.abc import Iterable
from itertools import product
from math import ceil, cos, isqrt, pi, sin, sqrt
from typing import NamedTuple

from ..kernel.statement.board import Board, Cell

Point = tuple[float, float]
Box = tuple[float, float, float, float]  # left, top, right, bottom
ROW_HEIGHT = sqrt(3) / 2
SQUARE = [(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)]


class Caption(NamedTuple):
    at: Point
    text: str


class Layout(NamedTuple):
    centres: dict[Cell, Point]
    corners: list[Point]  # of a cell centred on the origin
    captions: list[Caption]  # coordinates, and the titles of layers
    panels: list[Box]  # the rectangles that a grid's layers fill
    zoom: float  # what to multiply the size of text by, so that it can be read on a large board


def lay_out(board: Board) -> Layout:
    if board.shape == "graph":
        return _ring(board)
    return _grids(board) if board.shape == "size" else _honeycomb(board)


def polygon(sides: int, radius: float) -> list[Point]:
    """A regular polygon round the origin, clockwise from the top."""
    turns = [2 * pi * corner / sides for corner in range(sides)]
    return [(radius * sin(turn), -radius * cos(turn)) for turn in turns]


def moved(points: Iterable[Point], to: Point, scale: float = 1) -> list[Point]:
    return [(to[0] + scale * x, to[1] + scale * y) for x, y in points]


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


def _ring(board: Board) -> Layout:
    count = len(board.cells)
    radius = max(1.2, count * 1.6 / (2 * pi))
    zoom = _zoom(2 * radius)
    outside = polygon(count, radius + 0.5 + 0.35 * zoom)
    captions = [Caption(outside[vertex - 1], str(vertex)) for vertex in _numbered(count, zoom)]
    centres = dict(zip(board.cells, polygon(count, radius), strict=True))
    return Layout(centres, polygon(24, 0.5), captions, [], zoom)
