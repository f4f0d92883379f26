"""Which of the rows and columns are the board. Where two answers are likely, its size is asked."""

from collections.abc import Sequence
from itertools import pairwise, takewhile
from math import isqrt
from typing import NamedTuple

from ...kernel.errors import BadInput
from .labels import Labels, counts
from .shapes import pitch_of
from .source import Row, Source

MARGINS = ("#", "*", "-", ">", ";", "+")  # which start each line of a comment, list or quotation
RULES = ("-", "_", "=", "*", "~")


class Edges(NamedTuple):
    """How many lines at each side may be no part of the board."""

    top: int = 0
    bottom: int = 0
    left: int = 0
    right: int = 0


def of_likely_size(
    rows: list[Row], edges: Edges, source: Source, form: str, labels: Labels
) -> list[Row]:
    """The rows as they are, if no other reading is likely. Regions are square unless told."""
    height, width = len(rows), len(rows[0].marks)
    side = min(height, width)
    if source.names and height != width and (square := fitted(rows, [side, side], edges)):
        return square
    _require_one_board(rows, source, form)
    _require_plain_edges(rows, edges, source, form)
    if form == "grid" and not labels.ranks:
        _require_lined_up(rows, source)
    return rows


def loose_edges(rows: list[Row], source: Source, form: str, labels: Labels) -> Edges:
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


def fitted(rows: list[Row], size: Sequence[int], edges: Edges) -> list[Row] | None:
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
            if fitted(rows, size, edges):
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
