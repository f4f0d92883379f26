"""The key under a drawn board: samples with their meanings, and then any notes."""

from collections.abc import Sequence
from textwrap import wrap

from .contents import Contents
from .figures import piece
from .pictures import Picture
from .shapes import (
    BORDER,
    GIVEN,
    LETTER,
    MARK,
    PAPER,
    SQUARE,
    TEXT,
    TONES,
    WALL,
    Box,
    Disc,
    Item,
    Label,
    Point,
    Shape,
    crosses,
    moved,
    text_length,
)
from .symbols import SEAMS, Symbol, region_letters, regions_at, tint

Entry = tuple[str, list[Item]]  # a meaning, and its sample in a unit square round the origin
ORIGIN = (0, 0)
NARROWEST, NARROWEST_NOTE = 6, 9  # squares


def legend_under(
    box: Box, picture: Picture, contents: Contents, symbols: Sequence[Symbol], zoom: float
) -> list[Item]:
    left, _, right, bottom = box
    size, start = TEXT * zoom, left + 0.5 * zoom
    x, y = start, bottom + 0.4 * zoom
    items: list[Item] = []
    for text, sample in [*_kinds(contents, symbols), *_squares(picture, contents)]:
        indent = 0.7 * zoom if sample else 0
        width = indent + text_length(text) * LETTER * size
        if x > start and x + width > max(right, left + NARROWEST):
            x, y = start, y + 0.7 * zoom
        items += [_placed(item, (x + 0.28 * zoom, y), 0.56 * zoom) for item in sample]
        items.append(Label((x + indent, y), text, size, centred=False))
        x += width + 0.4 * zoom
    if items:
        y += 0.7 * zoom
    columns = int(max(right - start, NARROWEST_NOTE * zoom) / (LETTER * size))
    for note in picture.notes:
        for line in wrap(note, columns):
            items.append(Label((start, y), line, size, centred=False))
            y += 0.48 * zoom
        y += 0.15 * zoom
    return items


def _kinds(contents: Contents, symbols: Sequence[Symbol]) -> list[Entry]:
    entries = []
    for number in contents.kinds if len(contents.kinds) > 1 else ():
        kind, symbol = contents.model.kinds[number], symbols[number]
        if kind.route:
            sample: list[Item] = [Shape([[(-0.5, 0), (0.5, 0)]], None, symbol.colour, 0.16)]
            entries.append((kind.name, sample))
        elif kind.name not in (symbol.letters, symbol.figure):
            ground = Shape([SQUARE], symbol.colour if kind.tile else TONES[0])
            entries.append((kind.name, [ground, *piece(symbol, ORIGIN, 1, lettered=True)]))
    return entries


def _squares(picture: Picture, contents: Contents) -> list[Entry]:
    """A plain picture has no key to the board itself, which a solver of the puzzle knows."""
    board, marks = contents.board, picture.marks
    entries: list[Entry] = []
    if any(placed.marked for placed in contents.everything):
        entries.append(("given", [Shape([SQUARE], TONES[0], GIVEN, 0.1)]))
    if contents.ends:
        entries.append(("end", [Disc(ORIGIN, 0.35, PAPER, GIVEN, 0.12)]))
    if marks.cells:
        sample: list[Item] = [Shape([SQUARE], MARK, opacity=0.35), Shape([SQUARE], "", MARK, 0.1)]
        entries.append((marks.meaning, sample))
    if board.barred and not picture.display.plain:
        entries.append(("barred", [_swatch(TONES[0]), crosses([ORIGIN], 1)]))
    if board.walled and not picture.display.plain:
        entries.append(("wall", [_swatch(WALL)]))
    overlapping = any(len(names) > 1 for names in regions_at(board).values())
    for number, (name, short) in enumerate(region_letters(board).items()):
        if name in board.named_regions or overlapping:
            text = f"{short}: {name}" if overlapping and short != name else name
            entries.append((text, [_swatch(tint(number))]))
    if board.wrap:
        entries.append((SEAMS[board.wrap].partition(":")[0], []))
    return entries


def _swatch(colour: str) -> Shape:
    return Shape([SQUARE], colour, BORDER, 0.035)


def _placed(item: Item, at: Point, scale: float) -> Item:
    if isinstance(item, Shape):
        paths = [moved(path, at, scale) for path in item.paths]
        return item._replace(paths=paths, width=item.width * scale)
    (centre,) = moved([item.at], at, scale)
    if isinstance(item, Disc):
        return item._replace(at=centre, radius=item.radius * scale, width=item.width * scale)
    return item._replace(at=centre, size=item.size * scale)
