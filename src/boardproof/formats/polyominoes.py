"""Tiles that have names: the polyominoes, the pieces of the Soma cube, and rectangles."""

import re
from collections.abc import Iterable
from functools import cache
from itertools import product
from math import prod

from ..kernel.data import choice, shown
from ..kernel.errors import BadInput

Shape = tuple[tuple[int, ...], ...]  # cells in order, with each coordinate counted from 1

PREFIXES = ("mon", "d", "tr", "tetr", "pent", "hex", "hept", "oct")
SIZES = {f"{prefix}omino": size for size, prefix in enumerate(PREFIXES, 1)}
NAMES = (*SIZES, *(f"{name}es" for name in SIZES), "soma", "rectangle", "square")
LETTERS = {
    2: {"domino": "##"},
    3: {"I": "###", "L": "#./##"},
    4: {"I": "####", "L": "#./#./##", "O": "##/##", "S": ".##/##.", "T": "###/.#."},
    5: {
        "F": ".##/##./.#.",
        "I": "#####",
        "L": "#./#./#./##",
        "N": "##../.###",
        "P": "##/##/#.",
        "T": "###/.#./.#.",
        "U": "#.#/###",
        "V": "#../#../###",
        "W": "#../##./.##",
        "X": ".#./###/.#.",
        "Y": ".#/##/.#/.#",
        "Z": "##./.#./.##",
    },
}
MIRRORED = {(4, "L"): "J", (4, "S"): "Z"}  # any other mirror image is primed, as F' is
SOMA = {  # the lower layer, and the cell that stands on it
    "V": ("#./##", None),
    "L": ("#./#./##", None),
    "T": ("###/.#.", None),
    "Z": ("##./.##", None),
    "A": ("#./##", (1, 1, 2)),
    "B": ("#./##", (2, 2, 2)),
    "P": ("#./##", (2, 1, 2)),
}
LARGEST = 250_000  # cells in a rectangle


def is_tile_name(text: str) -> bool:
    return text.partition(":")[0] in NAMES


def named_tiles(text: str, orientations: str) -> dict[str, Shape]:
    """One tile or a set, by name. A set has each shape that these orientations tell apart."""
    family, _, member = text.partition(":")
    where = f"tile {shown(text)}"
    if family in ("rectangle", "square"):
        return _rectangle(member if family == "rectangle" else f"{member}x{member}", where)
    singular = family.removesuffix("es")
    if family == "soma":
        tiles = {letter: _solid(*parts) for letter, parts in SOMA.items()}
    elif family != singular and not member:
        tiles = _polyominoes(SIZES[singular], orientations)
    else:
        tiles = _polyominoes(SIZES[singular], "one-sided")
    if member:
        letter = choice(member.upper(), where, tiles, "tile")
        return {letter: tiles[letter]}
    if family in SIZES and len(tiles) > 1:
        raise BadInput(f"{where}: name one, as in {family}:{min(tiles)}, or all, as {family}es")
    return tiles


def normal(cells: Iterable[tuple[int, ...]]) -> Shape:
    ordered = sorted(cells)
    least = [min(axis) for axis in zip(*ordered, strict=True)]
    return tuple(tuple(x - low + 1 for x, low in zip(cell, least, strict=True)) for cell in ordered)


def _drawn(rows: str) -> Shape:
    marks = ((r, c, mark) for r, row in enumerate(rows.split("/")) for c, mark in enumerate(row))
    return normal((r, c) for r, c, mark in marks if mark == "#")


def _solid(layer: str, above: tuple[int, int, int] | None) -> Shape:
    cells = [(*cell, 1) for cell in _drawn(layer)]
    return normal([*cells, above] if above else cells)


def _rectangle(size: str, where: str) -> dict[str, Shape]:
    if not re.fullmatch(r"[1-9][0-9]{0,5}([xX×][1-9][0-9]{0,5})+", size):
        raise BadInput(
            f"{where}: write its sides, as in rectangle:2x3, rectangle:1x2x4 or square:3"
        )
    sides = list(map(int, re.split("[xX×]", size)))
    if prod(sides) > LARGEST:
        raise BadInput(f"{where}: a tile has at most {LARGEST:,} cells")
    return {"x".join(map(str, sides)): tuple(product(*(range(1, side + 1) for side in sides)))}


def _turns(shape: Shape) -> list[Shape]:
    turns = [shape]
    for _ in range(3):
        turns.append(normal((column, -row) for row, column in turns[-1]))
    return list(dict.fromkeys(turns))


def _mirrored(shape: Shape) -> Shape:
    return normal((row, -column) for row, column in shape)


@cache
def _free(size: int) -> list[Shape]:
    """The least shape of each free polyomino. Each is a smaller one with a cell added."""
    if size == 1:
        return [((1, 1),)]
    grown = {
        normal([*shape, (row + down, column + right)])
        for shape in _free(size - 1)
        for row, column in shape
        for down, right in ((0, 1), (1, 0), (0, -1), (-1, 0))
        if (row + down, column + right) not in shape
    }
    return sorted({min(_turns(shape) + _turns(_mirrored(shape))) for shape in grown})


def _polyominoes(size: int, orientations: str) -> dict[str, Shape]:
    if size in LETTERS:
        free = {letter: _drawn(rows) for letter, rows in LETTERS[size].items()}
    elif size == 1:
        free = {"monomino": _drawn("#")}
    else:
        free = {str(number): shape for number, shape in enumerate(_free(size), 1)}
    if orientations == "free":
        return free
    one_sided = {}
    for title, shape in free.items():
        one_sided[title] = shape
        if _mirrored(shape) not in _turns(shape):
            one_sided[MIRRORED.get((size, title), f"{title}'")] = _mirrored(shape)
    if orientations == "one-sided":
        return one_sided
    return {
        f"{title}-{90 * quarters}" if quarters else title: turned
        for title, shape in one_sided.items()
        for quarters, turned in enumerate(_turns(shape))
    }
