"""What SVG and TikZ both draw: shapes, discs and labels. A square is 1 wide, and y grows down."""

from collections.abc import Iterable
from math import cos, pi, sin
from typing import NamedTuple

Point = tuple[float, float]
Box = tuple[float, float, float, float]  # left, top, right, bottom
SQUARE = [(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)]

INK, PAPER = "#22262c", "#ffffff"
TONES = ("#f5f0e4", "#d8cbb0", "#e8dfcb")  # light squares, dark squares, a hexagon's third
WALL, BORDER, CROSS, GIVEN, SEAM = "#565b63", "#6f6a5f", "#8c8577", "#d9730d", "#3b82d0"
MARK = "#6d28d9"
GREY = "#777d86"  # for text beside the board: it can be read on a white page and on a black one
TEXT = 0.36  # the height of coordinates
LETTER = 0.58  # a character's width, in heights


class Shape(NamedTuple):
    """Open lines if `fill` is None, and otherwise polygons, which are hollow if it is empty."""

    paths: list[list[Point]]
    fill: str | None = None
    stroke: str | None = None
    width: float = 0.03
    opacity: float = 1


class Disc(NamedTuple):
    at: Point
    radius: float
    fill: str
    stroke: str
    width: float = 0.03


class Label(NamedTuple):
    at: Point
    text: str
    size: float
    colour: str = GREY
    centred: bool = True  # or else it starts at its point
    bold: bool = False

    @property
    def baseline(self) -> Point:
        return self.at[0], self.at[1] + 0.35 * self.size


Item = Shape | Disc | Label


def polygon(sides: int, radius: float) -> list[Point]:
    """A regular polygon round the origin, clockwise from the top."""
    turns = [2 * pi * corner / sides for corner in range(sides)]
    return [(radius * sin(turn), -radius * cos(turn)) for turn in turns]


def moved(points: Iterable[Point], to: Point, scale: float = 1) -> list[Point]:
    return [(to[0] + scale * x, to[1] + scale * y) for x, y in points]


def crosses(centres: list[Point], scale: float) -> Shape:
    strokes = [[(-0.2, -0.2), (0.2, 0.2)], [(-0.2, 0.2), (0.2, -0.2)]]
    lines = [moved(stroke, at, scale) for at in centres for stroke in strokes]
    return Shape(lines, None, CROSS, 0.06 * scale)


def contrast(colour: str) -> str:
    red, green, blue = bytes.fromhex(colour[1:])
    return INK if 0.3 * red + 0.59 * green + 0.11 * blue > 140 else PAPER


def text_length(text: str) -> float:
    """A generous guess at the width of text, in ordinary characters."""
    return sum(1.8 if c > "\u1100" or c in "MWmw@%" else 1.25 if c.isupper() else 1 for c in text)


def bounds(items: Iterable[Item]) -> Box:
    points: list[Point] = []
    for item in items:
        if isinstance(item, Shape):
            points += [point for path in item.paths for point in path]
        elif isinstance(item, Disc):
            points += moved([(-1, -1), (1, 1)], item.at, item.radius)
        else:
            width = text_length(item.text) * LETTER
            start = -width / 2 if item.centred else 0
            points += moved([(start, -0.6), (start + width, 0.6)], item.at, item.size)
    xs, ys = zip(*points or SQUARE, strict=True)
    margin = 0.08 + (max(xs) - min(xs)) / 200
    return min(xs) - margin, min(ys) - margin, max(xs) + margin, max(ys) + margin
