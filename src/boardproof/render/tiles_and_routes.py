"""Tiles as outlined shapes, and routes as lines."""

from collections.abc import Sequence
from operator import sub

from ..kernel.statement.board import Board, Cell, Vector
from .contents import Contents, Placed, drawn_parts
from .layout import Layout
from .shapes import GIVEN, INK, PAPER, Disc, Item, Label, Point, Shape, contrast
from .symbols import Symbol, tint


def draw_tiles(
    contents: Contents, symbols: Sequence[Symbol], layout: Layout, detailed: bool
) -> list[Item]:
    """Tiles are coloured by kind, or if there is only one, by the way that they lie."""
    names, alone = contents.tile_names(symbols, outlined=True), len(contents.kinds) == 1
    ways: dict[object, int] = {}
    fills: dict[str, list[Cell]] = {}
    borders: set[tuple[Point, ...]] = set()
    given: list[list[Point]] = []
    labels: list[Item] = []
    for tile in contents.tiles:
        colour, is_numbered = symbols[tile.kind].colour, names[tile] != symbols[tile.kind].letters
        if alone and colour == tint(0):
            way = tile if is_numbered else tuple(_step(tile.cells[0], cell) for cell in tile.cells)
            colour = tint(ways.setdefault(way, len(ways)))
        fills.setdefault(colour, []).extend(tile.cells)
        borders.update(map(tuple, layout.boundary(tile.cells)))
        if tile.marked:
            given += layout.boundary(tile.cells)
        if detailed and (is_numbered or not alone):
            size = 0.4 if len(names[tile]) < 4 else 0.27
            for cell in _labelled_cells(tile, contents.board):
                labels.append(Label(layout.centres[cell], names[tile], size, contrast(colour)))
    opacity = 0.6 if contents.model.shared else 1
    items: list[Item] = [Shape(layout.outlines(fills[c]), c, c, 0.02, opacity) for c in fills]
    if detailed:
        covered = (cell for tile in contents.tiles for cell in tile.cells)
        items.append(Shape(layout.outlines(covered), "", INK, 0.012, 0.2))
    items.append(Shape(list(map(list, sorted(borders))), None, INK, 0.07))
    return [*items, Shape(given, None, GIVEN, 0.1), *labels]


def _labelled_cells(tile: Placed, board: Board) -> list[Cell]:
    """The middle cell of each of the parts in which the tile is drawn."""
    return [sorted(part)[len(part) // 2] for part in drawn_parts(tile.cells, board)]


def draw_routes(contents: Contents, symbols: Sequence[Symbol], layout: Layout) -> list[Item]:
    """Where moves leave the page or their layer, the squares are numbered too."""
    board, centres = contents.board, layout.centres
    numbered = bool(board.wrap) or len(board.size) > 2
    items: list[Item] = []
    for kind in contents.routes:
        colour, leaps = symbols[kind].colour, contents.model.kinds[kind].moves.leaps
        lines: dict[str, list[list[Point]]] = {colour: [], GIVEN: []}
        between_layers = []
        moves = [move for move in contents.moves if move.kind == kind]
        for _, (one, other), marked in moves:
            drawn = lines[GIVEN if marked else colour]
            if one[:-2] != other[:-2]:
                between_layers.append([centres[one], centres[other]])
            elif not board.wrap or _step(one, other) in leaps:
                drawn.append([centres[one], centres[other]])
            else:
                for start, end in ((one, other), (other, one)):
                    leap = min(leap for leap in leaps if board.step(start, leap)[0] == end)
                    drawn.append(_to_the_edge(centres[start], leap, layout))
        width = 0.14 * layout.zoom if board.shape == "graph" else 0.09
        items.append(Shape(between_layers, None, colour, 0.03, 0.35))
        items += [Shape(paths, None, stroke, width) for stroke, paths in lines.items()]
        visited = sorted({cell for move in moves for cell in move.cells})
        items += [Disc(centres[cell], width, colour, colour) for cell in visited]
    items += [Disc(centres[cell], 0.26, PAPER, GIVEN, 0.08) for cell in sorted(contents.ends)]
    for cell, places in contents.visits(symbols).items() if numbered else ():
        items.append(Disc(centres[cell], 0.27, PAPER, GIVEN if cell in contents.ends else INK))
        items.append(Label(centres[cell], places[0], 0.3 if len(places[0]) < 3 else 0.22, INK))
    return items


def _to_the_edge(start: Point, leap: Vector, layout: Layout) -> list[Point]:
    """The part of a leap that lies on the board, before it crosses a joined edge."""
    (x, y), (down, across) = start, (0, *leap)[-2:]
    left, top, right, bottom = next(
        box for box in layout.panels if box[0] < x < box[2] and box[1] < y < box[3]
    )
    shares = [1.0]
    if across:
        shares.append(((right if across > 0 else left) - x) / across)
    if down:
        shares.append(((bottom if down > 0 else top) - y) / down)
    return [start, (x + across * min(shares), y + down * min(shares))]


def _step(one: Cell, other: Cell) -> Vector:
    return tuple(map(sub, other, one))
