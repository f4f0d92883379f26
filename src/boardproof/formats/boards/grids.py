"""From rows to a mark for each cell. Where the frame has two readings, its size decides."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise, takewhile
from math import isqrt
from typing import NamedTuple

from ...kernel.data import Json, choice, shown
from ...kernel.errors import BadInput
from ...kernel.statement.words import counted
from .captions import Labels, counts, filled, find_block, is_padded, without_labels
from .notations import read_rows
from .shapes import SHAPES, pitch_of, shaped
from .source import BLANK, Cell, Row, Source

MARGINS = ("#", "*", "-", ">", ";", "+")  # which start each line of a comment, list or quotation
RULES = ("-", "_", "=", "*", "~")
WHOLE = re.compile(
    r"(\d+)(?:[.,]0+|(?:[.,]0*)?[eE]\+00)"
)  # as spreadsheets and NumPy write a whole number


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


class Edges(NamedTuple):
    """How many lines at each side may be no part of the board."""

    top: int = 0
    bottom: int = 0
    left: int = 0
    right: int = 0


def read_grid(drawing: Json, source: Source) -> Grid:
    if source.reading.shape is not None:
        choice(source.reading.shape, f"{source.where}: the shape", SHAPES, "shape")
    form, rows = read_rows(drawing, source)
    sizes: list[Row] = []
    labels = Labels()
    if form in ("grid", "boxes", "csv"):
        rows, sizes = find_block(rows, source, form)
    if form in ("csv", "markdown") and is_padded(rows, source):
        rows = _unpadded(rows, form)
    if not any(row.marks for row in rows):
        raise source.error(0, "no squares are drawn")
    if form not in ("array", "fen") and not (source.spaces and form != "csv"):
        rows, labels = without_labels(rows, source)
    rows = [row._replace(marks=list(map(_plain, row.marks))) for row in rows]
    if source.reading.shape:
        frame, marks, lines = shaped(rows, source)
    else:
        rows = _equal(rows, source, form)
        edges = _loose_edges(rows, source, form, labels)
        if size := source.reading.size or _stated_size(sizes, rows, edges, source):
            rows = _of_size(rows, size, edges, source)
        else:
            rows = _of_likely_size(rows, edges, source, form, labels)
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
    """Without a sheet's empty rows and outer columns, or a table's empty heading."""
    if form == "markdown":
        return rows[1:] if not filled(rows[0]) and all(all(row.marks) for row in rows[1:]) else rows
    rows = [row for row in rows if filled(row)]
    used = [column for row in rows for column, mark in enumerate(row.marks) if mark]
    return (
        [row._replace(marks=row.marks[min(used) : max(used) + 1]) for row in rows] if used else []
    )


def _stated_size(sizes: list[Row], rows: list[Row], edges: Edges, source: Source) -> list[int]:
    """The numbers above a grid are its sides, in either order, or the one side of a square."""
    if not sizes:
        return []
    text = " ".join(row.text.strip() for row in sizes)
    numbers = list(map(int, re.findall("[0-9]+", text)))
    drawn = [len(rows), len(rows[0].marks)]
    if numbers[1::-1] == drawn:
        return drawn
    for size in [numbers[:2]] if re.search("[xX×]", text) else [numbers[:2], numbers[:1] * 2]:
        if len(size) == 2 and all(size) and _fitted(rows, size, edges):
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
    width = Counter(reversed(widths)).most_common(1)[0][0]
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


def _of_size(rows: list[Row], size: Sequence[int], edges: Edges, source: Source) -> list[Row]:
    if fitted := _fitted(rows, size, edges):
        return fitted
    raise _other_size([len(rows), len(rows[0].marks)], size, source)


def _of_likely_size(
    rows: list[Row], edges: Edges, source: Source, form: str, labels: Labels
) -> list[Row]:
    """The rows as they are, if no other reading is likely. Regions are square unless told."""
    height, width = len(rows), len(rows[0].marks)
    side = min(height, width)
    if source.names and height != width and (square := _fitted(rows, [side, side], edges)):
        return square
    _require_one_board(rows, source, form)
    _require_plain_edges(rows, edges, source, form)
    if form == "grid" and not labels.ranks:
        _require_lined_up(rows, source)
    return rows


def _other_size(drawn: Sequence[int], size: Sequence[int], source: Source) -> BadInput:
    what = "the regions are" if source.names else "the drawing is"
    cause = f"{what} {drawn[0]}×{drawn[1]}, the board {size[0]}×{size[1]}"
    return source.error(0, f"{cause}; delete what is no square, or mend the size")


def _loose_edges(rows: list[Row], source: Source, form: str, labels: Labels) -> Edges:
    """The outer lines that may be padding, labels, a rule or the margin of a comment."""
    table = [row.marks for row in rows]
    columns = [list(column) for column in zip(*table, strict=True)]
    free = {mark for marks in table for mark in marks if mark in source.free}

    def loose(lines: list[list[str]], decorations: Sequence[str]) -> int:
        marks = lines[0]
        if len(marks) < 2 or len(lines) < 2 or form == "array":
            return 0
        if form == "fen":  # some programs write the pieces in hand as one more rank
            return int(marks is table[-1] and len(table) == 9 and len(marks) == 8 and all(marks))
        if form == "csv" and not any(marks):
            return len(list(takewhile(lambda line: not any(line), lines)))
        if form == "markdown" and marks is table[0] and not any(marks):
            return int(rows[1].line > rows[0].line + 1)
        drawn = form == "grid" and {*marks} <= {*decorations} and len({*marks}) == 1
        drawn = drawn and not (marks is columns[-1] and lines[1] == marks)
        return int(counts(marks) or (drawn and (source.names or free != {marks[0]})))

    if {*table[0], *table[-1], *columns[0], *columns[-1]} == {"#"}:
        return Edges()
    sides = ((table, RULES), (table[::-1], RULES), (columns, MARGINS), (columns[::-1], MARGINS))
    edges = Edges(*(loose(*side) for side in sides))
    if counts(table[0][1:]) and counts(columns[0][1:]) and form not in ("array", "fen"):
        edges = edges._replace(top=1, left=1)
    if labels.ranks:  # a line that has a label is squares
        edges = edges._replace(top=int(edges.top and counts(table[0])), bottom=0)
    if labels.files:
        edges = edges._replace(left=int(edges.left and counts(columns[0])), right=0)
    return edges


def _fitted(rows: list[Row], size: Sequence[int], edges: Edges) -> list[Row] | None:
    """The one board of this size that is left by folding one line, or by cutting loose edges."""
    cells = [(row.line, mark) for row in rows for mark in row.marks]
    if len(cells) == size[0] * size[1] == max(len(rows), len(rows[0].marks)):
        folded = (cells[start : start + size[1]] for start in range(0, len(cells), size[1]))
        return [Row(part[0][0], [mark for _, mark in part]) for part in folded]
    spare_rows, spare_columns = len(rows) - size[0], len(rows[0].marks) - size[1]
    tops = [n for n in range(edges.top + 1) if 0 <= spare_rows - n <= edges.bottom]
    lefts = [n for n in range(edges.left + 1) if 0 <= spare_columns - n <= edges.right]
    boards = [
        [row.cut(left, spare_columns - left) for row in rows[top : top + size[0]]]
        for top in tops[:2]
        for left in lefts[:2]
    ]
    marks = [[row.marks for row in board] for board in boards]
    return boards[0] if boards and marks.count(marks[0]) == len(marks) else None


def _question(rows: list[Row], line: int, doubt: str, otherwise: str, source: Source) -> BadInput:
    size = source.reading.option("size", [len(rows), len(rows[0].marks)])
    return source.error(line, f"{doubt}; {otherwise}; or if it is all one board, say {size}")


def _require_plain_edges(rows: list[Row], edges: Edges, source: Source, form: str) -> None:
    height, width = len(rows), len(rows[0].marks)
    first = rows[0].marks
    ruled = (edges.top and first[0] in RULES) or (edges.bottom and rows[-1].marks[0] in RULES)
    margin = edges.left and first[0] in MARGINS
    spacer = not any(first) and (form == "markdown" or rows[0].line - 1 in source.skipped)
    cornered = edges.top and edges.left and (not any(first) or min(height, width) > 3)
    suspect = (edges.top and spacer) or (
        (ruled or margin or cornered) and not source.reading.stored
    )
    for side, loose in zip(Edges._fields, edges, strict=True):
        cut = max(1, min(loose, abs(height - width)))
        size = [height - cut, width] if side in ("top", "bottom") else [height, width - cut]
        if cornered and suspect:
            size = [height - 1, width - 1]
        leaves_square = size[0] == size[1] > 2
        if loose and (suspect or leaves_square or (height != width and not source.reading.stored)):
            line = rows[-1 if side == "bottom" else 0].line
            what = "row" if side in ("top", "bottom") else "column"
            otherwise = "if so, delete it"
            if _fitted(rows, size, edges):
                otherwise += f" or say {source.reading.option('size', size)}"
            raise _question(rows, line, f"the {side} {what} may be no squares", otherwise, source)
    if source.names and height != width:
        doubt = f"the regions are {height}×{width}, not square"
        raise _question(rows, 0, doubt, "delete any title, labels or notes among them", source)


def _require_one_board(rows: list[Row], source: Source, form: str) -> None:
    """One long line may be a whole board. Gaps may part two, or only the bands of a Sudoku."""
    height, width, reading = len(rows), len(rows[0].marks), source.reading
    cells, side = height * width, isqrt(height * width)
    long = cells > 8 and (side * side == cells or not reading.stored)
    if min(height, width) == 1 and long:
        size = reading.option("size", [side, side] if side * side == cells else ["R", "C"])
        doubt = f"all {cells} cells are in one line"
        raise _question(rows, rows[0].line, doubt, f"if rows were joined, say {size}", source)
    if width == 1 < height and form in ("grid", "boxes") and not reading.stored:
        otherwise = f"if each space is a free square, say {reading.entry('space', 'free')}"
        raise _question(rows, rows[0].line, "each row has one cell", otherwise, source)
    steps = [below.line - above.line for above, below in pairwise(rows)]
    usual = min(steps, default=0)
    if height == width or not usual or form in ("latex", "markdown"):
        return
    for above in (number for number, step in enumerate(steps, 1) if step > usual):
        halves = 2 * above == height > 4 and not reading.stored
        if halves or min(above, height - above) >= width > 2:
            doubt = "a second board may start"
            raise _question(rows, rows[above].line, doubt, "keep one in a file", source)


def _require_lined_up(rows: list[Row], source: Source) -> None:
    """Marks that stand out of their columns may show a shape, or two boards side by side."""
    if not rows[0].at or any(len(mark) > 1 for row in rows for mark in row.marks):
        return
    reading, pitch, indents = source.reading, pitch_of(rows), [row.at[0] for row in rows]
    gaps = [[b - a >= 2 * pitch for a, b in pairwise(row.at)] for row in rows]
    steps = [below - above for above, below in pairwise(indents)]
    if len(rows) > 2 and all(2 * abs(step) == pitch for step in steps):
        otherwise = f"if the cells are hexagons, say {reading.option('shape', 'honeycomb')}"
        raise _question(rows, rows[1].line, "the rows are offset by half a cell", otherwise, source)
    for row, indent, wide in zip(rows, indents, gaps, strict=True):
        if indent - min(indents) >= pitch or (wide != gaps[0] and not reading.stored):
            otherwise = (
                f"if squares are missing, say {reading.option('shape', 'ragged')}; "
                f"if each space is a free square, say {reading.entry('space', 'free')}"
            )
            raise _question(rows, row.line, "this row is out of line", otherwise, source)
    if any(gaps[0]) and len(rows) != len(rows[0].marks) and not reading.stored:
        doubt = "a gap between columns may part two boards"
        raise _question(rows, rows[0].line, doubt, "keep one in a file", source)
