"""Tiles: where one can lie, and what to call it. A name is worked out from the cells alone."""

from collections.abc import Iterable
from math import prod
from operator import add, sub

from ..data import Json, choice, integers, items, quoted, unexpected
from ..errors import BadInput
from .board import Board, Cell
from .moves import Kind, basic_turns, sides
from .words import counted, listed, plural, points

Shape = tuple[Cell, ...]  # in order, and moved so that the first is the origin

ORIENTATIONS = {
    "free": "which may be turned and flipped",
    "one-sided": "which may be turned but not reflected",
    "fixed": "which may be neither turned nor flipped",
}
SIZES = ("mon", "d", "tr", "tetr", "pent", "hex", "hept", "oct")  # each goes before "omino"
LARGEST_DRAWING = 64  # cells in the box round a tile


def read_tile(title: str, spec: Json, where: str, board: Board) -> Kind:
    if board.shape == "graph":
        raise BadInput(f"{where}: a graph has no tiles")
    dimensions, cells = len(board.size), list[Cell]()
    if spec["tile"] == []:
        raise BadInput(f"{where}.tile: a tile needs at least one cell")
    for cell, at in items(spec["tile"], f"{where}.tile"):
        if not 0 < len(integers(cell, at)) <= dimensions:
            raise unexpected(
                cell, at, f"a cell with the board's {counted(dimensions, 'coordinate')}"
            )
        if len(cell) != len(spec["tile"][0]):
            raise unexpected(cell, at, "as many coordinates as the first cell has")
        board.limits.require("squares", max(map(abs, cell)), f"{at}: the coordinate")
        cells.append((*cell, *[1] * (dimensions - len(cell))))
    if len(set(cells)) < len(cells):
        raise BadInput(f"{where}.tile: a cell is listed twice")
    usual = "free" if dimensions < 3 else "one-sided"
    way = choice(spec.get("orientations", usual), f"{where}.orientations", ORIENTATIONS, "value")
    if way != "free" and board.wrap == "mobius":
        raise BadInput(f"{where}.orientations: a Möbius strip flips a tile, so it must be free")
    shapes = oriented(cells, way, board)
    if board.wrap == "mobius":  # its first cell may lie on the second lap, where rows are reversed
        shapes |= {tuple((-row, column) for row, column in shape) for shape in shapes}
    sites = {site for shape in shapes for site in _places(shape, board)}
    words = ORIENTATIONS[way]
    if way == "free" and dimensions > 2:
        words = "which may be turned and reflected"
    return Kind(title, words, tile=tuple(cells), orientations=way, sites=tuple(sorted(sites)))


def _shape(cells: Iterable[Cell]) -> Shape:
    ordered = sorted(cells)
    return tuple(tuple(map(sub, cell, ordered[0])) for cell in ordered)


def oriented(cells: Iterable[Cell], orientations: str, board: Board) -> set[Shape]:
    """The shapes that a tile may take."""
    if orientations == "fixed":
        return {_shape(cells)}
    dimensions = len(board.size)
    # Whether each of the `basic_turns` is a reflection.
    reflects = (
        [True, dimensions % 2 == 0, dimensions > 1] if board.shape == "size" else [False, True]
    )
    found, new = set[tuple[Shape, bool]](), {(_shape(cells), False)}
    while new:
        shape, mirrored = new.pop()
        found.add((shape, mirrored))
        board.budget.charge(len(shape) * dimensions)
        images = zip(*(basic_turns(cell, board) for cell in shape), strict=True)
        for image, reflected in zip(images, reflects, strict=True):
            new |= {(_shape(image), mirrored != reflected)} - found
    return {shape for shape, mirrored in found if orientations == "free" or not mirrored}


def _places(shape: Shape, board: Board) -> list[tuple[int, ...]]:
    """The squares under each shift of the shape that covers as many squares as it has cells."""
    if board.shape == "size" and not board.walled:  # it has at least so many places
        spans = [max(axis) - min(axis) for axis in zip(*shape, strict=True)]
        shifts = prod(max(0, side - span) for side, span in zip(board.size, spans, strict=True))
        board.budget.foresee(shifts * len(shape))
    places = [[square] for square in range(len(board.squares))]
    for offset in shape[1:]:
        board.budget.charge(len(places) * board.step_cost)
        steps = board.stepped([board.squares[place[0]] for place in places], offset)
        for place, (_, cell) in zip(places, steps, strict=True):
            place.append(board.index.get(cell, -1))
        places = [place for place in places if place[-1] >= 0]
    board.budget.charge(len(board.squares))
    return [tuple(sorted(place)) for place in places if len(set(place)) == len(shape)]


def outline(cells: tuple[Cell, ...], board: Board) -> str:
    """One tile's shape in a few characters, such as 2×3, or ##/#. with a slash between rows."""
    spans = [range(min(axis), max(axis) + 1) for axis in zip(*cells, strict=True)]
    box = prod(map(len, spans))
    if board.shape == "size" and box == len(cells):
        return "×".join(str(len(span)) for span in spans)
    if board.flat and box <= LARGEST_DRAWING:
        rows, columns = spans
        return "/".join("".join("#" if (r, c) in cells else "." for c in columns) for r in rows)
    return f"cells {points(cells, 'cell')}"


def tiles_in_words(tiles: list[Kind], board: Board) -> str:
    """Tiles that differ only in name and shape. A whole set of polyominoes is called that."""
    by_size: dict[int, list[Kind]] = {}
    for tile in tiles:
        by_size.setdefault(len(tile.tile), []).append(tile)
    sets, others = [], []
    for size, alike in by_size.items():
        if not _are_all_polyominoes(alike, board):
            others += [f"{quoted(tile.name)} ({outline(tile.tile, board)})" for tile in alike]
            continue
        noun = f"{SIZES[size - 1]}omino"
        sort = "" if alike[0].orientations == "free" else f"{alike[0].orientations} "
        if not board.flat:
            sort = "flat "
        sets.append(plural(noun) if len(alike) == 1 else f"the {len(alike)} {sort}{plural(noun)}")
    if others:
        sets.append(f"tiles {listed(others)}")
    return f"{listed(sets)}, {tiles[0].words}"


def _are_all_polyominoes(tiles: list[Kind], board: Board) -> bool:
    """Whether these tiles of one size are each polyomino of that size, once."""
    size, orientations = len(tiles[0].tile), tiles[0].orientations
    if board.shape != "size" or len(board.size) not in (2, 3) or size > len(SIZES):
        return False
    if not board.flat and orientations == "fixed":
        return False
    steps = [step for step in sides(board) if not any(step[2:])]
    # Each is grown from a smaller one, and is kept as the least of its shapes in the plane.
    grown: set[Shape] = {((0,) * len(board.size),)}

    def least(cells: Iterable[Cell]) -> Shape:
        shapes = oriented(cells, orientations, board)
        return min(shapes, key=lambda shape: (any(any(cell[2:]) for cell in shape), shape))

    for _ in range(size - 1):
        larger = {
            _shape({*shape, tuple(map(add, cell, step))})
            for shape in grown
            for cell in shape
            for step in steps
        }
        grown = {least(shape) for shape in larger - grown}
        if len(grown) > len(tiles):
            return False
    return sorted(least(tile.tile) for tile in tiles) == sorted(grown)
