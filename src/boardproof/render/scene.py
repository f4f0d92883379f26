"""A board as shapes and labels, which SVG and TikZ then write out in their own notations."""

from collections.abc import Sequence
from math import ceil, sqrt

from ..kernel.statement.board import Cell
from .figures import piece
from .layout import lay_out
from .legend import legend_under
from .pictures import Picture
from .shapes import (
    BORDER,
    GIVEN,
    GREY,
    INK,
    LETTER,
    MARK,
    PAPER,
    SEAM,
    TEXT,
    TONES,
    WALL,
    Disc,
    Item,
    Label,
    Point,
    Shape,
    bounds,
    contrast,
    crosses,
    moved,
)
from .symbols import region_letters, regions_at, symbols, tint
from .tiles_and_routes import draw_routes, draw_tiles

COVER = ("#c9372c", "#1f66b3", "#23804f", "#8e3a80", "#c26a00")
MOST_DETAILED = 4096  # cells; a larger board has no chequering, and discs for chessmen


class Scene:
    """`items` lists what to paint, bottom first, and `box` holds all of it.

    `cover` is sets of pieces' variables, each drawn as a line or a block on its squares.
    """

    def __init__(
        self, picture: Picture, cover: Sequence[Sequence[int]] = (), legend: bool = True
    ) -> None:
        self.model, self.board, self.marks = picture.model, picture.model.board, picture.marks
        self.display, self.contents = picture.display, picture.contents()
        self.layout = lay_out(self.board)
        self.symbols = symbols(self.model, self.display)
        self.detailed = len(self.board.cells) <= MOST_DETAILED
        self.items: list[Item] = []
        self._add_board()
        self._add_colouring()
        self._add_regions()
        self._add_cover(cover)
        self._add_obstacles()
        self.items += draw_tiles(self.contents, self.symbols, self.layout, self.detailed)
        self._add_marks()
        self._add_seams()
        self.items += draw_routes(self.contents, self.symbols, self.layout)
        self._add_pieces()
        self._add_clues()
        self._add_margins(picture)
        self.items = [item for item in self.items if not isinstance(item, Shape) or item.paths]
        if legend:
            self.items += legend_under(
                bounds(self.items), picture, self.contents, self.symbols, self.layout.zoom
            )
        self.box = bounds(self.items)

    def _add_board(self) -> None:
        board, layout = self.board, self.layout
        light = PAPER if self.display.plain else TONES[0]
        if board.shape == "graph":
            edges = sorted({(one, other) for one, other in board.edges if one < other})
            lines = [[layout.centres[end] for end in edge] for edge in edges]
            self.items.append(Shape(lines, None, GREY, 0.045 * layout.zoom))
            rim = 0.03 * layout.zoom
            self.items += [Disc(at, 0.5, light, BORDER, rim) for at in layout.centres.values()]
            return
        panels = [[(x, y), (x2, y), (x2, y2), (x, y2)] for x, y, x2, y2 in layout.panels]
        self.items.append(Shape(panels or layout.outlines(board.cells), light))
        if self.marks.clues.cells:  # a Slitherlink, whose dots are our squares
            self.items += [Disc(layout.centres[cell], 0.05, INK, INK) for cell in board.squares]
            return
        if self.detailed and self.display.plain:
            self.items.append(Shape(layout.outlines(board.cells), "", GREY, 0.02))
        elif self.detailed:
            tones = 2 if panels else 3
            for tone in range(1, tones):
                cells = (cell for cell in board.squares if sum(cell) % tones == tone)
                self.items.append(Shape(layout.outlines(cells), TONES[tone]))
        frame = [[*panel, panel[0]] for panel in panels] or layout.boundary(board.cells)
        self.items.append(Shape(frame, None, BORDER, 0.04 * layout.zoom))

    def _add_colouring(self) -> None:
        """The heavier a square is, the darker."""
        weights = self.marks.colouring.weights if self.marks.colouring else {}
        values = sorted(set(weights.values()))
        for rank, value in enumerate(values):
            shade = _blend(PAPER, COVER[1], rank / max(1, len(values) - 1))
            cells = [cell for cell, weight in weights.items() if weight == value]
            self.items.append(Shape(self.layout.outlines(cells), shade, BORDER, 0.015))
            text = str(value).replace("-", "−")
            self.items += [Label(self.layout.centres[c], text, 0.4, contrast(shade)) for c in cells]

    def _add_regions(self) -> None:
        """Tint and outline each region. Where some overlap, letters say which a square is in."""
        board, borders = self.board, []
        inside, letters = regions_at(board), region_letters(board)
        overlapping = any(len(names) > 1 for names in inside.values())
        tinted = (not self.display.plain or board.named_regions) and not self.marks.colouring
        for number, squares in enumerate(board.regions.values()):
            cells = [board.squares[square] for square in sorted(squares)]
            if tinted:
                opacity = 0.5 if overlapping else 0.88
                self.items.append(Shape(self.layout.outlines(cells), tint(number), opacity=opacity))
            borders += self.layout.boundary(cells)
        if inside and self.detailed:
            self.items.append(Shape(self.layout.outlines(inside), "", INK, 0.012, 0.4))
        self.items.append(Shape(borders, None, INK, 0.06 if tinted else 0.1))
        if overlapping and self.detailed:
            for cell, names in inside.items():
                x, y = self.layout.centres[cell]
                text = ",".join(letters[name] for name in names)
                size = min(0.2, 0.85 / (LETTER * len(text)))
                self.items.append(Label((x - 0.44, y - 0.36), text, size, INK, centred=False))

    def _add_obstacles(self) -> None:
        board, clued = self.board, self.marks.clues.squares
        walls = [cell for cell in board.cells if cell not in board.index]
        self.items.append(Shape(self.layout.outlines(walls), WALL, WALL, 0.02))
        barred = [board.squares[square] for square in sorted(board.barred)]
        centres = [self.layout.centres[cell] for cell in barred if cell not in clued]
        self.items.append(crosses(centres, 1))

    def _add_marks(self) -> None:
        """A marked square is framed as well as tinted, so that it shows in black and white."""
        outlines = self.layout.outlines(sorted(self.marks.cells), 0.86)
        self.items += [Shape(outlines, MARK, opacity=0.35), Shape(outlines, "", MARK, 0.06)]

    def _add_clues(self) -> None:
        """A number that shares its square with a piece goes in the corner."""
        centres = self.layout.centres
        for cell, text in sorted(self.marks.clues.squares.items()):
            (x, y), colour = centres[cell], INK if cell in self.board.index else PAPER
            if cell in self.contents.pieces:
                self.items.append(Label((x + 0.35, y - 0.33), text, 0.3, colour, bold=True))
            else:
                self.items.append(Label((x, y), text, 0.55, colour, bold=True))
        for cell, text in sorted(self.marks.clues.cells.items()):
            x, y = centres[cell]
            self.items.append(Label((x + 0.5, y + 0.5), text, 0.55, INK, bold=True))

    def _add_margins(self, picture: Picture) -> None:
        """Coordinates above and to the left, and counts below and to the right."""
        zoom = self.layout.zoom
        if self.board.shape == "graph" or not self.display.plain:
            self.items += [Label(at, text, TEXT * zoom) for at, text in self.layout.captions]
        for (axis, number), text in sorted(picture.edge_counts(self.contents).items()):
            _, _, right, bottom = self.layout.panels[0]
            at = (number - 0.5, bottom + 0.5) if axis else (right + 0.5, number - 0.5)
            self.items.append(Label(at, text, 0.55, bold=True))

    def _add_seams(self) -> None:
        """Mark joined edges as topologists do: arrows that match when the edges are glued."""
        wrap, zoom, lines = self.board.wrap, self.layout.zoom, []
        for left, top, right, bottom in self.layout.panels if wrap else []:
            x, y = (left + right) / 2, (top + bottom) / 2
            for edge, way in ((left, 1), (right, -1 if wrap == "mobius" else 1)):
                arrow = [(-0.19, 0.15 * way), (0, -0.15 * way), (0.19, 0.15 * way)]
                lines += [[(edge, top), (edge, bottom)], moved(arrow, (edge, y), zoom)]
            for edge in (top, bottom) if wrap == "torus" and len(self.board.size) > 1 else ():
                arrow = [(-0.15, -0.19), (0.15, 0), (-0.15, 0.19)]
                lines.append([(left, edge), (right, edge)])
                lines += [moved(arrow, (x + shift * zoom, edge), zoom) for shift in (-0.12, 0.12)]
        self.items.append(Shape(lines, None, SEAM, 0.08 * zoom))

    def _add_cover(self, cover: Sequence[Sequence[int]]) -> None:
        """Lines may cross. Other sets give up the squares that an earlier set has."""
        board, centres = self.board, self.layout.centres
        sets = [sorted({board.squares[self.model.site(x).squares[0]] for x in s}) for s in cover]
        joined = bool(board.wrap) or len(board.size) > 2
        lines = not joined and all(_in_line([centres[cell] for cell in cells]) for cells in sets)
        taken: set[Cell] = set()
        for number, cells in enumerate(sets):
            own = [cell for cell in cells if lines or cell not in taken]
            taken.update(own)
            points, colour = [centres[cell] for cell in own], COVER[number % len(COVER)]
            if lines and len(points) == 1:
                self.items.append(Disc(points[0], 0.44, "", colour, 0.07))
            elif lines:
                self.items.append(Shape([[points[0], points[-1]]], None, colour, 0.07, 0.8))
                self.items += [Disc(at, 0.07, colour, colour) for at in points]
            else:
                self.items.append(Shape(self.layout.outlines(own), tint(number)))
                self.items.append(Shape(self.layout.boundary(own), None, BORDER, 0.04))
                name = str(number + 1)
                self.items += [Label((x - 0.27, y - 0.33), name, 0.25, INK) for x, y in points]

    def _add_pieces(self) -> None:
        for cell, here in self.contents.pieces.items():
            x, y = self.layout.centres[cell]
            if any(placed.marked for placed in here):
                self.items.append(Shape(self.layout.outlines([cell], 0.9), "", GIVEN, 0.07))
            across = ceil(sqrt(len(here)))
            down = ceil(len(here) / across)
            scale = (1 if self.board.shape == "size" else 0.88) / across
            for number, placed in enumerate(here):
                row, column = divmod(number, across)
                at = (x + (column - (across - 1) / 2) * scale, y + (row - (down - 1) / 2) * scale)
                self.items += self._piece(placed.kind, at, scale)

    def _piece(self, kind: int, at: Point, scale: float) -> list[Item]:
        symbol = self.symbols[kind]
        if not self.detailed:
            return [Disc(at, 0.5 * scale, symbol.colour, INK)]
        is_chosen = self.model.kinds[kind].name in self.display.symbols
        return piece(symbol, at, scale, lettered=is_chosen or len(self.contents.kinds) > 1)


def _in_line(points: list[Point]) -> bool:
    (x, y), (x2, y2) = points[0], points[-1]
    return all(abs((a - x) * (y2 - y) - (b - y) * (x2 - x)) < 1e-6 for a, b in points)


def _blend(one: str, other: str, share: float) -> str:
    channels = zip(bytes.fromhex(one[1:]), bytes.fromhex(other[1:]), strict=True)
    return "#" + bytes(round(a + (b - a) * share) for a, b in channels).hex()
