"""The figures that stand for pieces. They are shapes, so that a picture needs no chess font."""

from math import cos, radians, sin

from .shapes import INK, PAPER, SQUARE, Disc, Item, Label, Point, Shape, contrast, moved, polygon
from .symbols import NAMED_COLOURS, Symbol


def piece(symbol: Symbol, at: Point, scale: float, lettered: bool) -> list[Item]:
    """The symbol's figure, or else a disc."""
    colour, line = symbol.colour, 0.03 * scale
    match symbol.figure:
        case None if lettered:
            size = (0.46, 0.36, 0.27)[min(len(symbol.letters), 3) - 1] * scale
            letters = Label(at, symbol.letters, size, contrast(colour), bold=True)
            return [Disc(at, 0.39 * scale, colour, INK, line), letters]
        case None:
            return [Disc(at, 0.32 * scale, colour, INK, line)]
        case "dot":
            return [Disc(at, 0.2 * scale, colour, INK, line)]
        case "circle":
            return [Disc(at, 0.32 * scale, PAPER, INK, 2 * line)]
        case "shade":
            return [Shape([moved(SQUARE, at, 0.88 * scale)], colour, INK, line)]
        case "star":
            tips, dents = polygon(10, 0.42), polygon(10, 0.17)
            star = [dents[corner] if corner % 2 else tips[corner] for corner in range(10)]
            return [Shape([moved(star, (at[0], at[1] + 0.04 * scale), scale)], colour, INK, line)]
        case "lamp":
            bulb = Disc(at, 0.21 * scale, NAMED_COLOURS["yellow"], INK, 1.5 * line)
            return [_rays(at, scale, 0.3, 0.045), bulb]
        case "mine":
            return [_rays(at, scale, 0.2, 0.08), Disc(at, 0.26 * scale, colour, INK, line)]
        case chessman:
            outlines = [moved(outline, at, scale) for outline in CHESSMEN[chessman]]
            return [Shape(outlines, colour, INK, line)]


def _rays(at: Point, scale: float, start: float, width: float) -> Shape:
    rays = zip(polygon(8, start), polygon(8, 0.39), strict=True)
    return Shape([moved(ray, at, scale) for ray in rays], None, INK, width * scale)


def _arc(x: float, y: float, radius: float, start: int, end: int) -> list[Point]:
    """Clockwise between two angles, in degrees from the top."""
    turns = [radians(start + (end - start) * step / 8) for step in range(9)]
    return [(x + radius * sin(turn), y - radius * cos(turn)) for turn in turns]


def _mirrored(right: list[Point]) -> list[Point]:
    return right + [(-x, y) for x, y in reversed(right) if x]


# fmt: off
_BASE: list[Point] = [(-26, 27), (26, 27), (29, 30), (29, 37), (-29, 37), (-29, 30)]
_HUNDREDTHS: dict[str, list[list[Point]]] = {
    "queen": [_mirrored([
        *_arc(0, -34, 5.5, 0, 160), (8, -3), *_arc(19, -29, 5, -150, 175), (20, -1),
        *_arc(35, -18, 5, -135, 185), (22, 23),
    ])],
    "king": [_mirrored([
        (4, -41), (4, -34), (11, -34), (11, -26), (4, -26), (4, -13),
        *_arc(18, -3, 15, -45, 125), (21, 23),
    ])],
    "rook": [_mirrored([
        (6, -34), (6, -25), (13, -25), (13, -34), (24, -34), (24, -16), (16, -9), (17, 16),
        (22, 23),
    ])],
    "bishop": [[
        *_arc(0, -34, 6, -150, 150), (9, -24), (-2, -8), (2, -5), (13, -20), (18, -11), (20, -2),
        (18, 6), (11, 14), (18, 18), (18, 23), (-18, 23), (-18, 18), (-11, 14), (-18, 6),
        (-20, -2), (-18, -11), (-12, -21),
    ]],
    "knight": [[
        (-9, -39), (-1, -30), (10, -28), (19, -20), (25, -7), (27, 8), (26, 23), (-18, 23),
        (-15, 14), (-5, 4), (-2, -7), (-10, -2), (-18, 0), (-24, 6), (-32, 3), (-34, -4),
        (-22, -20), (-13, -28),
    ]],
    "pawn": [_mirrored([
        *_arc(0, -20, 13, 0, 145), (15, -6), (15, -1), (7, -1), (11, 13), (20, 23),
    ])],
}
# fmt: on
CHESSMEN = {  # polygons in a unit square round the origin
    name: [[(x / 100, y / 100) for x, y in outline] for outline in (*outlines, _BASE)]
    for name, outlines in _HUNDREDTHS.items()
}
