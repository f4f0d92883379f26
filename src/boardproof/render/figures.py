"""Silhouettes of the chessmen, as polygons in a unit square round the origin.

They are shapes and not characters, so that a picture needs no chess font.
"""

from math import cos, radians, sin

from .layout import Point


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
FIGURES = {
    name: [[(x / 100, y / 100) for x, y in outline] for outline in (*outlines, _BASE)]
    for name, outlines in _HUNDREDTHS.items()
}
