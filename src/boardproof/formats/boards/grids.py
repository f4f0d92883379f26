"""From a drawing to a mark for each cell."""

import re
from collections.abc import Sequence
from statistics import mode
from typing import NamedTuple

from ...kernel.data import Json, choice, shown
from ...kernel.errors import BadInput
from ...kernel.statement.words import counted
from .captions import without_captions
from .frames import Edges, fitted, loose_edges, require_one_reading
from .labels import Labels, without_labels
from .notations import read_rows
from .shapes import SHAPES, shaped
from .source import BLANK, Cell, Row, Source, filled

# As spreadsheets and NumPy write a whole number.
WHOLE = re.compile(r"(\d+)(?:[.,]0+|(?:[.,]0*)?[eE]\+00)")


class Grid(NamedTuple):
    frame: dict[str, Json]  # the kernel's size, hex or triangle
    marks: dict[Cell, str]
    lines: dict[Cell, int]
    form: str
    source: Source
    ranks: Sequence[str]  # the rows' labels

    def error(self, mark: str, cause: str) -> BadInput:
        """An error at the first cell that has this mark."""
        row, column = cell = next(cell for cell in self.marks if self.marks[cell] == mark)
        place = self.source.place(self.lines[cell])
        return BadInput(f"{place} (row {row}, column {column}): {cause}")


def read_grid(drawing: Json, source: Source) -> Grid:
    if source.reading.shape is not None:
        choice(source.reading.shape, f"{source.where}: the shape", SHAPES, "shape")
    form, rows = read_rows(drawing, source)
    sizes: list[Row] = []
    labels = Labels()
    if form in ("grid", "boxes", "csv"):
        rows, sizes = without_captions(rows, source, form)
    if form in ("csv", "markdown") and source.is_padded(rows):
        rows = _unpadded(rows, form)
    if not any(row.marks for row in rows):
        raise source.error(0, "no squares are drawn")
    if form not in ("array", "fen") and not (source.spaces and form != "csv"):
        rows, labels = without_labels(rows, source)
    rows = [row._replace(marks=list(map(_plain, row.marks))) for row in rows]
    if source.reading.shape:
        frame, marks, lines = shaped(rows, source)
    else:
        rows = _framed(_equal(rows, source, form), sizes, labels, source, form)
        frame = {"size": [len(rows), len(rows[0].marks)]}
        marks = {(r, c): m for r, row in enumerate(rows, 1) for c, m in enumerate(row.marks, 1)}
        lines = {cell: rows[cell[0] - 1].line for cell in marks}
    if source.reading.size and frame.get("size", source.reading.size) != source.reading.size:
        raise _other_size(frame["size"], source.reading.size, source)
    return Grid(frame, marks, lines, form, source, labels.ranks)


def size_in_words(frame: dict[str, Json]) -> str:
    if "size" in frame:
        return "×".join(map(str, frame["size"]))
    return " ".join(
        f"{shape}:{shown(frame[shape])}" for shape in ("hex", "triangle") if shape in frame
    )


def _plain(mark: str) -> str:
    whole = WHOLE.fullmatch(mark) if len(mark) > 2 else None
    return whole[1] if whole else mark


def _unpadded(rows: list[Row], form: str) -> list[Row]:
    """Without a sheet's empty rows and columns, or a table's empty heading."""
    if form == "markdown":
        return rows[1:] if not filled(rows[0]) and all(all(row.marks) for row in rows[1:]) else rows
    rows = [row for row in rows if filled(row)]
    used = sorted({column for row in rows for column, mark in enumerate(row.marks) if mark})
    places = [[column for column in used if column < len(row.marks)] for row in rows]
    return [
        row._replace(marks=[row.marks[column] for column in at], at=at)
        for row, at in zip(rows, places, strict=True)
    ]


def _framed(
    rows: list[Row], sizes: list[Row], labels: Labels, source: Source, form: str
) -> list[Row]:
    """The board of the size that is stated. Regions are square unless told."""
    edges = loose_edges(rows, source, form, labels)
    drawn = [len(rows), len(rows[0].marks)]
    if size := source.reading.size or _stated_size(sizes, rows, edges, source):
        if board := fitted(rows, size, edges):
            return board
        raise _other_size(drawn, size, source)
    if source.names and drawn[0] != drawn[1] and (square := fitted(rows, [min(drawn)] * 2, edges)):
        return square
    if labels.ranks:  # they show where each row starts
        rows = [row._replace(at=()) for row in rows]
    require_one_reading(rows, edges, source, form)
    return rows


def _stated_size(sizes: list[Row], rows: list[Row], edges: Edges, source: Source) -> list[int]:
    """The numbers above a grid are its sides, in either order, or the one side of a square."""
    if not sizes:
        return []
    text = " ".join(row.text.strip() for row in sizes)
    numbers = list(map(int, re.findall("[0-9]+", text)))
    drawn = [len(rows), len(rows[0].marks)]
    if numbers[1::-1] == drawn:
        return drawn
    square = [] if re.search("[xX×]", text) else numbers[:1] * 2
    for size in (numbers[:2], square):
        if len(size) == 2 and all(size) and fitted(rows, size, edges):
            return size
    cause = f"{shown(text)} seems to be a size, but {drawn[0]}×{drawn[1]} is drawn"
    raise source.error(sizes[0].line, f"{cause}; mend or delete that line")


def _equal(rows: list[Row], source: Source, form: str) -> list[Row]:
    """The rows, if all have one width. An editor may have cut the spaces from the end of some."""
    reading, widths = source.reading, [len(row.marks) for row in rows]
    if source.spaces and form in ("grid", "boxes") and reading.size:
        height, width = reading.size
        rows = rows if len(rows) <= height else [row for row in rows if row.marks]
        if not any(mark for row in rows for mark in row.marks[width:]):
            return [row._replace(marks=(row.marks + [BLANK] * width)[:width]) for row in rows]
        widths = [len(row.marks) for row in rows]
    width = mode(reversed(widths))
    odd = next((number for number, cells in enumerate(widths) if cells != width), None)
    if odd is None:
        return rows
    cause = f"row {odd + 1} has {counted(widths[odd], 'cell')} where others have {width}"
    raise source.error(rows[odd].line, f"{cause}; {_advice_on_widths(rows, odd, source, form)}")


def _advice_on_widths(rows: list[Row], odd: int, source: Source, form: str) -> str:
    reading, widths = source.reading, [len(row.marks) for row in rows]
    ragged = (
        f"if squares are missing, say {reading.option('shape', 'ragged')}, which makes each gap a "
        f"wall that stops riders, and add {reading.entry('space', 'barred')} if attacks cross it"
    )
    if source.spaces and form in ("grid", "boxes"):
        size = reading.option("size", [len(rows), max(widths)])
        return f"if the spaces that end a line were lost, give the size, as in {size}"
    if form not in ("grid", "boxes"):
        return "give every row the same number"
    if note := re.search(r"\s((?:(?:<-|//|\() ?)?[^\W\d_][a-z]+\b.*)", rows[odd].text):
        return f"if {shown(note[1].strip())} is a note, put it on a line of its own"
    if widths == list(range(1, len(rows) + 1)):
        triangle = reading.option("shape", "triangle")
        return f"{ragged}; for cells with six neighbours, on three line directions, say {triangle}"
    if widths == [len(rows) - abs(r - len(rows) // 2) for r in range(len(rows))]:
        return f"if this is a hexagon of hexagons, say {reading.option('shape', 'hex')}"
    if not source.names and not any(mark in source.free for row in rows for mark in row.marks):
        return f"if each space is a free square, say {reading.entry('space', 'free')}"
    return f"mend the row; or, {ragged}"


def _other_size(drawn: Sequence[int], size: Sequence[int], source: Source) -> BadInput:
    what = "the regions are" if source.names else "the drawing is"
    cause = f"{what} {drawn[0]}×{drawn[1]}, the board {size[0]}×{size[1]}"
    return source.error(0, f"{cause}; delete what is no square, or mend the size")
