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


def loose_edges(rows: list[Row], source: Source, form: str, labels: Labels) -> Edges:
    """The outer lines that may be padding, labels, a rule or the margin of a comment."""
    table = [row.marks for row in rows]
    columns = [list(column) for column in zip(*table, strict=True)]
    outline = {*table[0], *table[-1], *columns[0], *columns[-1]}
    if form == "fen":  # some programs write the pieces in hand as a ninth rank
        return Edges(bottom=int(len(table) == 9 and len(columns) == 8 and all(table[-1])))
    if form == "array" or min(len(table), len(columns)) < 2 or outline == {"#"}:
        return Edges()
    free = {mark for marks in table for mark in marks if mark in source.free and not source.names}

    def loose(lines: list[list[str]], decorations: Sequence[str]) -> int:
        marks = lines[0]
        if form == "csv" and not any(marks):
            return len(list(takewhile(lambda line: not any(line), lines)))
        decorates = form == "grid" and marks[0] in decorations and {*marks} == {marks[0]} != free
        return int(decorates or counts(marks))

    if counts(table[0][1:]) and counts(columns[0][1:]):
        return Edges(top=1, left=1)
    if counts(columns[0][:-1]) and (counts(table[-1][1:]) or counts(table[-1][:-1])):
        return Edges(bottom=1, left=1)
    edges = Edges(
        loose(table, RULES),
        loose(table[::-1], RULES),
        loose(columns, MARGINS),
        loose(columns[::-1], ()),
    )
    if form == "markdown" and not any(table[0]) and rows[1].line > rows[0].line + 1:
        edges = edges._replace(top=1)  # an empty heading
    if labels.ranks:  # a line that has a label is squares
        edges = edges._replace(top=0, bottom=0)
    if labels.files:
        edges = edges._replace(left=0, right=0)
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


def require_one_reading(rows: list[Row], edges: Edges, source: Source, form: str) -> None:
    """Refuse rows of no stated size that could well be another board."""
    height, width, reading = len(rows), len(rows[0].marks), source.reading
    cells, side = height * width, isqrt(height * width)
    if min(height, width) == 1 and cells > 8 and (side * side == cells or not reading.stored):
        size = reading.option("size", [side, side] if side * side == cells else ["R", "C"])
        doubt = f"all {cells} cells are in one line; if rows were joined, say {size}"
        raise _question(rows, rows[0].line, doubt, source)
    if width == 1 < height and form in ("grid", "boxes") and not reading.stored:
        doubt = f"if each space is a free square, say {reading.entry('space', 'free')}"
        raise _question(rows, rows[0].line, f"each row has one cell; {doubt}", source)
    if form != "markdown" and (above := _parting([row.line for row in rows], width, source)):
        doubt = "a second board may start; keep one in a file"
        raise _question(rows, rows[above].line, doubt, source)
    if any(edges):
        _require_plain_edges(rows, edges, source, form)
    if source.names and height != width:
        doubt = f"the regions are {height}×{width}, not square; delete any title, labels or notes"
        raise _question(rows, 0, doubt, source)
    if form == "csv" or all(len(mark) < 2 for row in rows for mark in row.marks):
        if form == "grid":
            _require_lined_up(rows, source)
        if not reading.stored and all(_parting(row.at, height, source) for row in rows):
            doubt = "a gap between columns may part two boards; keep one in a file"
            raise _question(rows, rows[0].line, doubt, source)


def _question(rows: list[Row], line: int, doubt: str, source: Source) -> BadInput:
    size = source.reading.option("size", [len(rows), len(rows[0].marks)])
    return source.error(line, f"{doubt}; or if it is all one board, say {size}")


def _parting(places: Sequence[int], across: int, source: Source) -> int:
    """How many lines come before a gap that leaves two halves or two squares, or else 0."""
    steps = [after - before for before, after in pairwise(places)]
    usual = min(steps, default=0)
    for before, step in enumerate(steps, 1):
        after = len(places) - before
        halves = before == after > 2 and not source.reading.stored
        if step > usual > 0 and (halves or min(before, after) >= across > 2):
            return before
    return 0


def _require_plain_edges(rows: list[Row], edges: Edges, source: Source, form: str) -> None:
    """A square board may have an empty edge, or one that counts, but not both top and left."""
    height, width, first = len(rows), len(rows[0].marks), rows[0].marks
    side = min(height, width)
    under_title = not any(first) and (form == "markdown" or rows[0].line - 1 in source.skipped)
    outer_row = edges.top or (edges.bottom and any(rows[-1].marks))
    cornered = outer_row and edges.left and (not any(first) or side > 3)
    ruled = (edges.top and first[0] in RULES) or (edges.bottom and rows[-1].marks[0] in RULES)
    margin = edges.left and first[0] in MARGINS
    likely = not source.reading.stored and (height != width or cornered or ruled or margin)
    where = next(name for name, lines in edges._asdict().items() if lines)
    what = "row" if where in ("top", "bottom") else "column"
    if height != width and side > 2 and fitted(rows, [side, side], edges):
        size = [side, side]
    elif not (likely or (edges.top and under_title)):
        return
    elif cornered:
        size = [height - 1, width - 1]
    else:
        size = [height - 1, width] if what == "row" else [height, width - 1]
    doubt = f"the {where} {what} may be no squares; if so, delete it"
    if fitted(rows, size, edges):
        doubt += f" or say {source.reading.option('size', size)}"
    raise _question(rows, rows[-1 if where == "bottom" else 0].line, doubt, source)


def _require_lined_up(rows: list[Row], source: Source) -> None:
    """Marks that stand out of their columns may show a shape."""
    if not rows[0].at:
        return
    reading, pitch, indents = source.reading, pitch_of(rows), [row.at[0] for row in rows]
    if len(rows) > 2 and all(2 * abs(b - a) == pitch for a, b in pairwise(indents)):
        doubt = f"if the cells are hexagons, say {reading.option('shape', 'honeycomb')}"
        raise _question(rows, rows[1].line, f"the rows are offset by half a cell; {doubt}", source)
    gaps = [[b - a >= 2 * pitch for a, b in pairwise(row.at)] for row in rows]
    margin = min(indents)
    for row, wide in zip(rows, gaps, strict=True):
        if row.at[0] - margin >= pitch or (wide != gaps[0] and not reading.stored):
            doubt = (
                f"this row is out of line; if squares are missing, say "
                f"{reading.option('shape', 'ragged')}; if each space is a free square, say "
                f"{reading.entry('space', 'free')}"
            )
            raise _question(rows, row.line, doubt, source)
