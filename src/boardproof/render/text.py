"""Boards as text. Colour only repeats what the characters say."""

import os
import re
from collections.abc import Callable, Iterable, Sequence
from itertools import product
from typing import TextIO

from ..kernel.data import printable
from ..kernel.statement.board import Board, Cell
from ..kernel.statement.model import Model, Placement
from ..kernel.statement.words import counted
from .marks import Marks
from .pictures import Picture
from .symbols import SEAMS, Piece, Symbol, pieces_at, region_letters, regions_at, symbols

WIDTH = 80  # characters; what is narrower is laid side by side or wrapped to fit
WIDEST, TALLEST = 132, 100  # past these, a list of the pieces replaces the drawing
LONGEST_LIST = 40
FREE, BARRED, WALL, GIVEN, OVERLAP, MARKED = ".", "-", "#", "*", "+", "!"
BOLD, FAINT, REVERSED = "1", "2", "7"
HUES = ("1;34", "1;33", "1;32", "1;31", "1;36", "1;35")

Pieces = dict[Cell, list[Piece]]
Paint = Callable[[str, str], str]


def wants_colour(stream: TextIO | None) -> bool:
    """Whether `stream` is a terminal whose user has not turned colour off."""
    if os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb":
        return False
    return stream is not None and not stream.closed and stream.isatty()


def gallery(pictures: Sequence[Picture], colour: bool = False) -> str:
    """Boards side by side, each under its caption, and one legend for them all."""
    blocks, legend = [], []
    for model, placement, caption, marks in pictures:
        lines, key = _drawing(model, placement, marks, colour)
        blocks.append([caption, *lines] if caption else lines)
        legend += [line for line in key if line not in legend]
    return "\n".join(_side_by_side(blocks) + legend)


def _drawing(
    model: Model, placement: Placement | None, marks: Marks, colour: bool
) -> tuple[list[str], list[str]]:
    """The lines of a board, and of its legend."""
    board, pieces, keys = model.board, pieces_at(model, placement), symbols(model)

    def paint(text: str, style: str) -> str:
        return f"\x1b[{style}m{text}\x1b[0m" if colour and text else text

    def content(cell: Cell) -> str:
        shown = OVERLAP.join(
            paint(keys[kind].letters, HUES[kind % len(HUES)] if len(keys) > 1 else BOLD)
            + GIVEN * marked
            for kind, marked in pieces.get(cell, ())
        )
        shown += marks.clues.get(cell, "")
        if not shown and cell not in board.index:
            shown = WALL
        elif not shown and board.index[cell] in board.barred:
            shown = BARRED
        return shown + paint(MARKED, REVERSED) * (cell in marks.cells) or paint(FREE, FAINT)

    blocks = _blocks(board, content, paint)
    lines = _side_by_side(blocks)
    if not blocks or len(lines) > TALLEST or max(map(_width, lines)) > WIDEST:
        return _listing(model, pieces), []
    if board.regions:
        regions = _region_blocks(board, paint)
        both = len(blocks) == 1 and _width_of(lines) + _width_of(regions[0]) + 4 <= WIDTH
        if both:
            lines = _side_by_side([["", *lines], ["regions", *regions[0]]])
        else:
            lines += ["", "regions", *_side_by_side(regions)]
    return lines, _legend(model, pieces, keys, marks)


def _blocks(board: Board, content: Callable[[Cell], str], paint: Paint) -> list[list[str]]:
    """Groups of lines that may stand side by side; none if the board is plainly too large."""
    if len(board.cells) > WIDEST * TALLEST // 2:
        return []
    cells = {cell: content(cell) for cell in board.cells}
    if board.shape == "graph":
        return [_graph(board, cells, paint)]
    if board.shape != "size":
        return [_honeycomb(cells, paint)]
    pitch = max(len(str(board.size[-1])), *map(_width, cells.values()))
    columns = range(1, board.size[-1] + 1)

    def line(label: object, entries: Iterable[str]) -> str:
        margin = (
            [paint(str(label).rjust(len(str(board.size[-2]))), FAINT)] if board.size[1:] else []
        )
        return " ".join(margin + [_right(entry, pitch) for entry in entries])

    heading = line("", (paint(str(column), FAINT) for column in columns))
    if len(board.size) == 1:
        return [[heading, line("", cells.values())]]
    blocks = []
    for layer in product(*(range(1, side + 1) for side in board.size[:-2])):
        title = [f"({','.join(map(str, layer))},r,c)"] if layer else []
        rows = range(1, board.size[-2] + 1)
        body = [line(row, (cells[*layer, row, column] for column in columns)) for row in rows]
        blocks.append([*title, heading, *body])
    return blocks


def _honeycomb(cells: dict[Cell, str], paint: Paint) -> list[str]:
    """Each row is half a cell to the left of the one above, so that neighbours touch."""
    half = max(map(_width, cells.values())) // 2 + 1
    rows: dict[int, list[int]] = {}
    for row, column in cells:
        rows.setdefault(row, []).append(column)
    left = min(2 * column - row for row, column in cells)
    drawn = {
        row: " " * half * (2 * columns[0] - row - left)
        + "".join(_right(cells[row, column], 2 * half) for column in columns)
        for row, columns in rows.items()
    }
    width = _width_of(drawn.values())
    return [
        paint(str(row).rjust(len(str(len(rows)))), FAINT)
        + _left(drawn[row], width + 3)
        + paint(f"({row},{columns[0]})" + f" to ({row},{columns[-1]})" * (len(columns) > 1), FAINT)
        for row, columns in rows.items()
    ]


def _graph(board: Board, cells: dict[Cell, str], paint: Paint) -> list[str]:
    neighbours: dict[Cell, set[int]] = {cell: set() for cell in cells}
    for one, other in board.edges:
        neighbours[one].add(other[0])
    width = _width_of(cells.values())
    return [paint(f"vertex {'':{width}}  neighbours", FAINT)] + [
        f"{cell[0]:6} {_left(entry, width)}  "
        + paint(" ".join(map(str, sorted(neighbours[cell]))), FAINT)
        for cell, entry in cells.items()
    ]


def _region_blocks(board: Board, paint: Paint) -> list[list[str]]:
    letters, inside = region_letters(board), regions_at(board)
    hues = {name: HUES[number % len(HUES)] for number, name in enumerate(letters)}

    def content(cell: Cell) -> str:
        names = inside.get(cell, [])
        if len(names) == 1:
            return paint(letters[names[0]], hues[names[0]])
        return OVERLAP if names else FREE if cell in board.index else WALL

    return _blocks(board, content, paint)


def _legend(model: Model, pieces: Pieces, keys: list[Symbol], marks: Marks) -> list[str]:
    board, entries = model.board, []
    for kind, key in zip(model.kinds, keys, strict=True):
        if key.letters != kind.name and (len(keys) > 1 or not pieces):
            entries.append(f"{key.letters} {kind.name}")
    if any(piece.marked for here in pieces.values() for piece in here):
        entries.append(f"{GIVEN} given")
    if board.barred:
        entries.append(f"{BARRED} barred")
    if len(board.squares) < len(board.cells):
        entries.append(f"{WALL} wall")
    if marks.cells:
        entries.append(f"{MARKED} {printable(marks.meaning)}")
    regions = [f"{short} {name}" for name, short in region_letters(board).items() if short != name]
    if any(len(names) > 1 for names in regions_at(board).values()):
        regions.append(f"{OVERLAP} more than one")
    if regions:
        regions[0] = f"regions: {regions[0]}"
    lines = _wrapped(entries, "   ") + _wrapped(regions, "   ")
    return lines + ([SEAMS[board.wrap]] if board.wrap else [])


def _listing(model: Model, pieces: Pieces) -> list[str]:
    """For a board too large to draw: the first pieces' coordinates, kind by kind."""
    lines = [f"Too large to draw: {model.board.words}."]
    squares: dict[int, list[str]] = {}
    for cell, here in pieces.items():
        for piece in here:
            squares.setdefault(piece.kind, []).append(f"({','.join(map(str, cell))})")
    room = LONGEST_LIST
    for kind, cells in sorted(squares.items()):
        if room <= 0:
            return [*lines, "and pieces of other kinds"]
        share = max(LONGEST_LIST // len(squares), 10)
        more = [f"and {len(cells) - share} more"] if len(cells) > share else []
        heading = f"{model.kinds[kind].name}, {counted(len(cells), 'piece')}:"
        lines += _wrapped([heading, *cells[:share], *more], " ")
        room -= share
    return lines


def _wrapped(entries: Iterable[str], gap: str) -> list[str]:
    lines: list[str] = []
    for entry in entries:
        if lines and len(lines[-1] + gap + entry) <= WIDTH:
            lines[-1] += gap + entry
        else:
            lines.append(entry)
    return lines


def _side_by_side(blocks: Sequence[list[str]]) -> list[str]:
    bands: list[list[list[str]]] = []
    used = WIDTH
    for block in blocks:
        if used + _width_of(block) > WIDTH or not bands:
            bands.append([])
            used = 0
        bands[-1].append(block)
        used += _width_of(block) + 4
    lines = []
    for band in bands:
        rows = [""] * max(map(len, band))
        for block in band:
            width = _width_of(block) + 4
            padded = block + [""] * (len(rows) - len(block))
            rows = [row + _left(line, width) for row, line in zip(rows, padded, strict=True)]
        lines += ["", *(row.rstrip() for row in rows)]
    return lines[1:]


def _width(text: str) -> int:
    return len(re.sub(r"\x1b\[[0-9;]*m", "", text) if "\x1b" in text else text)


def _width_of(lines: Iterable[str]) -> int:
    return max(map(_width, lines), default=0)


def _left(text: str, width: int) -> str:
    return text + " " * (width - _width(text))


def _right(text: str, width: int) -> str:
    return " " * (width - _width(text)) + text
