"""Tiles that are named or drawn, as the lists of cells that the kernel takes."""

import re
from collections import Counter
from pathlib import Path

from ..kernel.data import Json, choice, items, shown
from ..kernel.errors import BadInput
from ..kernel.statement.tiles import ORIENTATIONS
from .boards.source import Reading, Row, Source
from .polyominoes import NAMES, Shape, is_tile_name, named_tiles, normal
from .text import INVISIBLE, is_file, read_text

EMPTY = ("", ".", "_", "·")
FILLED = ("#", "*", "█", "■")
CAPTION = re.compile(r".*:\s*$|\s*(//|%)|\s*#+ +[^\W\d]{3}|[^#.]*([A-Z][a-z]{2}|[a-z]{2} [a-z]{3})")


def is_tile(entry: Json) -> bool:
    return "tile" in entry if type(entry) is dict else type(entry) is str and is_tile_name(entry)


def with_tiles(pieces: Json, folder: Path, solid: bool) -> list[Json]:
    """The kinds, with each name, set or drawing of tiles written out. Files are in `folder`.

    In a `solid` board a flat tile is turned over by turning, so a set gains no mirror images.
    """
    kinds: list[tuple[Json, str]] = []  # each with the family that tells it from a namesake
    for entry, where in items(pieces, "pieces", 1):
        if type(entry) is str and is_tile(entry):
            entry = {"tile": entry}
        if not is_tile(entry) or type(text := entry["tile"]) is not str:
            kinds.append((entry, ""))
            continue
        way = choice(entry.get("orientations", "free"), "orientations", ORIENTATIONS, "value")
        family, tiles = _read(text, folder, "free" if solid and way != "fixed" else way, where)
        if "name" in entry and len(tiles) > 1:
            raise BadInput(
                f"{where}.name: these are {len(tiles)} tiles, which have their own names"
            )
        for title, cells in tiles.items():
            kind = {"name": title} | entry | {"tile": list(map(list, cells))}
            kinds.append((kind, "" if "name" in entry else family))
    names = Counter(kind["name"] for kind, family in kinds if family)
    clashing = {family for kind, family in kinds if family and names[kind["name"]] > 1}
    return [
        kind | {"name": f"{family}:{kind['name']}"} if family in clashing else kind
        for kind, family in kinds
    ]


def _read(text: str, folder: Path, orientations: str, where: str) -> tuple[str, dict[str, Shape]]:
    if is_tile_name(text):
        return text.partition(":")[0].removesuffix("es"), named_tiles(text, orientations)
    if text and is_file(path := folder / text):
        return path.stem[:40], _drawn(read_text(path), Source(str(path), Reading()), path.stem[:40])
    if "\n" in text or "#" in text or not text.strip("./ "):
        return "tile", _drawn(text.replace("/", "\n"), Source(where, Reading()), "tile")
    choice(text.partition(":")[0], f"{shown(text)} is no file", NAMES, "tile")
    raise BadInput(f"{shown(text)} is no file, and no tile's name")


def _drawn(text: str, source: Source, stem: str) -> dict[str, Shape]:
    """Empty lines part the drawings. One of # is a tile, and otherwise each letter is one."""
    found: list[tuple[str, Shape]] = []
    for title, rows in _blocks(text, source):
        cells: dict[str, list[tuple[int, int]]] = {}
        numbers = {mark for row in rows for mark in row.marks} <= {"0", "1", ""}
        for r, row in enumerate(rows):
            for c, mark in enumerate(row.marks):
                if mark in EMPTY or (numbers and mark == "0"):
                    continue
                cells.setdefault("#" if numbers or mark in FILLED else mark, []).append((r, c))
                if not (mark.isalnum() or mark in FILLED) or ("#" in cells and len(cells) > 1):
                    advice = "draw a tile with # and . alone, or each tile with its own letter"
                    raise source.error(row.line, f"{shown(mark)} has no meaning here; {advice}")
        if not cells:
            raise source.error(rows[0].line, "this tile is empty; draw each of its cells as #")
        for mark, drawn in cells.items():
            if not _is_connected(drawn):
                advice = "put an empty line between two tiles, or list the cells in a problem file"
                raise source.error(rows[0].line, f"the tile of {shown(mark)} is in parts; {advice}")
            own = "" if mark == "#" else mark
            found.append((title or own if len(cells) == 1 else own, normal(drawn)))
    if not found:
        raise source.error(0, "the tile is empty; draw each of its cells as #")
    names = Counter(title for title, _ in found)
    if len(found) == 1:
        return {found[0][0] or stem: found[0][1]}
    return {
        title if title and names[title] == 1 else f"{title or stem}-{number}": shape
        for number, (title, shape) in enumerate(found, 1)
    }


def _blocks(text: str, source: Source) -> list[tuple[str, list[Row]]]:
    """The rows between empty lines, each set with the name that is written above it."""
    from .boards import arrays, tables

    lines = dict(enumerate(INVISIBLE.sub("", text).splitlines(), 1))
    if text.lstrip().startswith("["):
        return [("", arrays.parse(lines, source))]
    blocks: list[tuple[str, list[Row]]] = [("", [])]
    for number, line in lines.items():
        separator = next((each for each in ";,\t" if each in line.lstrip(" ")), None)
        words = line.strip(' ,;\t"')
        below = lines.get(number + 1, "")
        heading = "#" in below and re.fullmatch(r"\w[\w -]*", words) and not blocks[-1][1]
        if not words:
            blocks.append(("" if blocks[-1][1] else blocks[-1][0], []))
        elif heading or CAPTION.match(words):
            is_name = re.fullmatch(r"\w[\w' -]{0,39}:?", words)
            blocks.append((words.removesuffix(":") if is_name else "", []))
        elif separator:
            blocks[-1][1].extend(tables.separated({number: line}, separator, source))
        else:
            blocks[-1][1].append(Row(number, [mark.strip() for mark in line]))
    return [(title, _without_spacing(rows)) for title, rows in blocks if rows]


def _without_spacing(rows: list[Row]) -> list[Row]:
    """Marks may be written with a space between each two."""
    used = {column % 2 for row in rows for column, mark in enumerate(row.marks) if mark}
    if len(used) != 1:
        return rows
    return [row._replace(marks=row.marks[min(used) :: 2]) for row in rows]


def _is_connected(cells: list[tuple[int, int]]) -> bool:
    """By sides or corners."""
    reached, left = cells[:1], set(cells[1:])
    for row, column in reached:
        near = {(row + down, column + right) for down in (-1, 0, 1) for right in (-1, 0, 1)}
        reached += near & left
        left -= near
    return not left
