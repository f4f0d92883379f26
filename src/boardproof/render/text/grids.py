"""The cells of a board, each with its text, set out in rows. Layers are separate blocks."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from itertools import product

from ...kernel.statement.board import Board, Cell
from ..clues import Line
from ..symbols import vertex_name
from .terminal import BOLD, FAINT, Paint, centred, flush_left, flush_right, length, width_of

Cells = Mapping[Cell, str]
Side = tuple[Cell, Cell]  # two points of a lattice that are beside each other, in order
# The character for a point, by the lines that leave it: up counts 1, down 2, left 4 and right 8.
JOINTS = " ╵╷│╴┘┐┤╶└┌├─┴┬┼"


def compact(
    board: Board, cells: Cells, counts: Mapping[Line, str], paint: Paint
) -> list[list[str]]:
    """One line for each row."""
    if board.shape == "graph":
        return [_graph(board, cells, paint)]
    if board.shape != "size":
        return [_honeycomb(cells, paint)]
    pitch = max(len(str(board.size[-1])), width_of(cells.values()), width_of(counts.values()))
    columns = range(1, board.size[-1] + 1)

    def line(entries: Iterable[str]) -> str:
        return " ".join(flush_right(entry, pitch) for entry in entries)

    if len(board.size) == 1:
        return [[line(paint(str(column), FAINT) for column in columns), line(cells.values())]]
    blocks = []
    for layer, title in _layers(board):
        rows = {r: line(cells[*layer, r, c] for c in columns) for r in range(1, board.size[-2] + 1)}
        blocks.append(title + _with_margins(list(rows.items()), line, board, counts, paint))
    return blocks


def outlined(
    board: Board,
    cells: Cells,
    owners: Mapping[Cell, object],
    counts: Mapping[Line, str],
    paint: Paint,
) -> list[list[str]]:
    """A line runs between two cells whose `owners` differ. A wall has none."""
    rows, columns = board.size[-2:]
    pitch = max(len(str(columns)), width_of(cells.values()) + 2)
    blocks = []
    for layer, title in _layers(board):
        sides: set[Side] = set()
        for row, column in product(range(1, rows + 2), range(1, columns + 2)):
            owner = owners.get((*layer, row, column))
            if owner != owners.get((*layer, row - 1, column)):
                sides.add(((row, column), (row, column + 1)))
            if owner != owners.get((*layer, row, column - 1)):
                sides.add(((row, column), (row + 1, column)))
        inside: Cells = {
            (r, c): cells[*layer, r, c] for r in range(1, rows + 1) for c in range(1, columns + 1)
        }
        lines = _lattice(rows + 1, columns + 1, sides, {}, inside, " ", pitch)
        numbered = [(n // 2 + 1 if n % 2 else None, line) for n, line in enumerate(lines)]

        def spaced(entries: Iterable[str]) -> str:
            return "".join(f" {centred(entry, pitch)}" for entry in entries)

        blocks.append(title + _with_margins(numbered, spaced, board, counts, paint))
    return blocks


def dotted(
    board: Board,
    points: Cells,
    moves: Collection[Side],
    clues: Cells,
    counts: Mapping[Line, str],
    paint: Paint,
) -> list[str]:
    """The squares as dots, with moves as lines and clues between them. `points` replace dots."""
    rows, columns = board.size
    pitch = max(3, width_of(points.values()), width_of(clues.values()))
    lines = _lattice(rows, columns, moves, points, clues, paint("·", FAINT), pitch)
    numbered = [(None if n % 2 else n // 2 + 1, line) for n, line in enumerate(lines)]

    def spaced(entries: Iterable[str]) -> str:
        return "".join(flush_left(entry, pitch + 1) for entry in entries)

    return _with_margins(numbered, spaced, board, counts, paint)


def _lattice(
    rows: int,
    columns: int,
    sides: Collection[Side],
    points: Cells,
    inside: Cells,
    lone: str,
    pitch: int,
) -> list[str]:
    """Lines of points, and between them lines of cells, each named by its top left point."""
    lines = []
    for row in range(1, rows + 1):
        of_points = of_cells = ""
        for column in range(1, columns + 1):
            here = (row, column)
            up, down = ((row - 1, column), here) in sides, (here, (row + 1, column)) in sides
            left, right = ((row, column - 1), here) in sides, (here, (row, column + 1)) in sides
            joint = JOINTS[up + 2 * down + 4 * left + 8 * right].strip()
            point = points.get(here) or joint or lone
            of_points += point + ("─" if right else " ") * (pitch + 1 - length(point))
            of_cells += ("│" if down else " ") + centred(inside.get(here, ""), pitch)
        lines += [of_points.rstrip(), of_cells.rstrip()]
    return lines[:-1]


def _layers(board: Board) -> Iterator[tuple[Cell, list[str]]]:
    """Each layer's coordinates, and its title if it needs one."""
    for layer in product(*(range(1, side + 1) for side in board.size[:-2])):
        yield layer, [f"({','.join(map(str, layer))},r,c)"] if layer else []


def _with_margins(
    lines: Sequence[tuple[int | None, str]],
    spaced: Callable[[Iterable[str]], str],
    board: Board,
    counts: Mapping[Line, str],
    paint: Paint,
) -> list[str]:
    """Coordinates above and to the left, and counts below and to the right.

    Each line comes with its row's number, if it is a row. `spaced` sets texts over the columns.
    """
    margin, width = len(str(board.size[-2])), width_of(line for _, line in lines)
    columns = range(1, board.size[-1] + 1)
    block = [f"{'':{margin}} {spaced(paint(str(column), FAINT) for column in columns)}"]
    for row, line in lines:
        if row and (0, row) in counts:
            line = f"{flush_left(line, width)}  {paint(counts[0, row], BOLD)}"
        block.append(f"{flush_right(paint(str(row or ''), FAINT), margin)} {line}")
    below = [paint(counts.get((1, column), ""), BOLD) for column in columns]
    if any(below):
        block += ["", f"{'':{margin}} {spaced(below)}"]
    return block


def _honeycomb(cells: Cells, paint: Paint) -> list[str]:
    """Each row is half a cell to the left of the one above, so that neighbours touch."""
    half = max(map(length, cells.values())) // 2 + 1
    rows: dict[int, list[int]] = {}
    for row, column in cells:
        rows.setdefault(row, []).append(column)
    left = min(2 * column - row for row, column in cells)
    drawn = {
        row: " " * half * (2 * columns[0] - row - left)
        + "".join(flush_right(cells[row, column], 2 * half) for column in columns)
        for row, columns in rows.items()
    }
    width = width_of(drawn.values())
    return [
        paint(str(row).rjust(len(str(len(rows)))), FAINT)
        + flush_left(drawn[row], width + 3)
        + paint(" to ".join(f"({row},{end})" for end in sorted({columns[0], columns[-1]})), FAINT)
        for row, columns in rows.items()
    ]


def _graph(board: Board, cells: Cells, paint: Paint) -> list[str]:
    names = {cell: vertex_name(board, cell) for cell in cells}
    neighbours: dict[Cell, set[Cell]] = {cell: set() for cell in cells}
    for one, other in board.edges:
        neighbours[one].add(other)
    margin, width = width_of(["vertex", *names.values()]), width_of(cells.values())
    gap = ", " if any(" " in name for name in names.values()) else " "
    return [paint(f"{'vertex':>{margin}} {'':{width}}  neighbours", FAINT)] + [
        f"{names[cell]:>{margin}} {flush_left(entry, width)}  "
        + paint(gap.join(names[other] for other in sorted(neighbours[cell])), FAINT)
        for cell, entry in cells.items()
    ]
