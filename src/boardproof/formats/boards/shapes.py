"""Drawings whose rows differ in length or indentation, once the user has named their shape."""

from itertools import pairwise

from ...kernel.data import Json
from ...kernel.statement.words import counted
from .source import GAP, LONGEST, Cell, Row, Source

SHAPES = ("ragged", "hex", "triangle", "honeycomb")
Placed = dict[Cell, tuple[str, int]]  # each cell's mark, and its line


def shaped(
    rows: list[Row], source: Source
) -> tuple[dict[str, Json], dict[Cell, str], dict[Cell, int]]:
    """The kernel's frame, and the mark and the line of each cell."""
    shape = source.reading.shape
    rows = [row._replace(at=row.at or range(len(row.marks))) for row in rows]
    frame: dict[str, Json]
    if shape == "ragged":
        placed = _by_position(rows, pitch_of(rows), 0, source)
        height, width = len(rows), max(column for _, column in placed)
        frame = {"size": [height, width]}
    elif shape == "honeycomb":  # it lies in a triangle, whose other cells are walls
        placed = _by_position(rows, pitch_of(rows), pitch_of(rows) // 2, source)
        lower = max(column - row for row, column in placed)
        placed = {(row + lower, column): held for (row, column), held in placed.items()}
        height = width = max(row for row, _ in placed)
        frame = {"triangle": height}
    else:
        placed = _three_way(rows, source)
        height = width = 0
        frame = {"hex": (len(rows) + 1) // 2} if shape == "hex" else {"triangle": len(rows)}
    if height * width > LONGEST:
        raise source.error(rows[0].line, f"with its gaps the drawing has over {LONGEST:,} cells")
    for row in range(1, height + 1):
        for column in range(1, (width if shape == "ragged" else row) + 1):
            placed.setdefault((row, column), (GAP, 0))
    cells = sorted(placed)
    return frame, {c: placed[c][0] for c in cells}, {c: placed[c][1] for c in cells}


def pitch_of(rows: list[Row]) -> int:
    """The distance from one column to the next."""
    return min((b - a for row in rows for a, b in pairwise(row.at)), default=1) or 1


def _by_position(rows: list[Row], pitch: int, slant: int, source: Source) -> Placed:
    """Each mark is in the column where it is drawn. Columns move left by `slant` in each row."""
    if source.reading.shape == "honeycomb" and pitch % 2:
        raise source.error(rows[0].line, "part the cells by spaces, and offset rows by half a cell")
    left = min(at + slant * number for number, row in enumerate(rows) for at in row.at[:1])
    placed: Placed = {}
    for number, row in enumerate(rows):
        for mark, at in zip(row.marks, row.at, strict=True):
            column, off = divmod(at + slant * number - left, pitch)
            if off:
                raise source.error(row.line, "the cells do not line up with those of other rows")
            placed[number + 1, column + 1] = mark, row.line
    return placed


def _three_way(rows: list[Row], source: Source) -> Placed:
    shape = source.reading.shape
    if shape == "hex" and len(rows) % 2 == 0:
        honeycomb = source.reading.option("shape", "honeycomb")
        cause = f"a hexagon has an odd number of rows, not {len(rows)}"
        raise source.error(0, f"{cause}; for any other patch of hexagons, say {honeycomb}")
    side = (len(rows) + 1) // 2 if shape == "hex" else len(rows)
    placed: Placed = {}
    for r, row in enumerate(rows, 1):
        hexagon = range(max(1, r - side + 1), min(len(rows), r + side - 1) + 1)
        columns = hexagon if shape == "hex" else range(1, r + 1)
        if len(row.marks) != len(columns):
            cause = f"but that row of {shape}:{side} has {len(columns)}"
            raise source.error(row.line, f"row {r} has {counted(len(row.marks), 'cell')}, {cause}")
        placed |= {(r, c): (mark, row.line) for c, mark in zip(columns, row.marks, strict=True)}
    return placed
