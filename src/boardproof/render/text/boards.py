"""What each cell of a board says, how the cells are set out, and the legend under them."""

from collections.abc import Iterator, Sequence
from textwrap import wrap
from typing import NamedTuple

from ...kernel.data import printable
from ...kernel.statement.board import Cell
from ...kernel.statement.moves import sides
from ...kernel.statement.words import counted, points
from ..pictures import Picture
from ..symbols import SEAMS, region_letters, regions_at, symbols, vertex_name
from . import grids
from .terminal import (
    BOLD,
    FAINT,
    HUES,
    REVERSED,
    WIDTH,
    Paint,
    coloured,
    side_by_side,
    uncoloured,
    width_of,
    wrapped,
)

WIDEST, TALLEST = 132, 100  # past these, a list of the pieces replaces the drawing
LONGEST_LIST = 40
FREE, BARRED, WALL, GIVEN, OVERLAP, MARKED, END = ".", "-", "#", "*", "+", "!", "o"
BARRED_POINT = "x"  # among lines, where a dash would be taken for one

Blocks = list[list[str]]  # groups of lines that may stand side by side


class _Legend(NamedTuple):
    entries: Sequence[str] = ()  # each a few characters and their meaning
    lines: Sequence[str] = ()


def gallery(pictures: Sequence[Picture], colour: bool = False) -> str:
    """Boards side by side, each under its caption, and one legend for them all."""
    blocks, legends = [], []
    for picture in pictures:
        lines, legend = _Drawing(picture, coloured if colour else uncoloured).lines()
        blocks.append([picture.caption, *lines] if picture.caption else lines)
        legends.append(legend)
    entries = dict.fromkeys(entry for legend in legends for entry in legend.entries)
    sentences = dict.fromkeys(line for legend in legends for line in legend.lines)
    notes = dict.fromkeys(printable(note) for picture in pictures for note in picture.notes)
    wrapped_notes = [line for note in notes for line in wrap(note, WIDTH)]
    return "\n".join([*side_by_side(blocks), *wrapped(entries, "   "), *sentences, *wrapped_notes])


class _Drawing:
    def __init__(self, picture: Picture, paint: Paint) -> None:
        self.picture, self.paint, self.marks = picture, paint, picture.marks
        self.model, self.board = picture.model, picture.model.board
        self.contents, self.symbols = picture.contents(), symbols(picture.model, picture.display)
        self.counts = picture.edge_counts(self.contents)

    def lines(self) -> tuple[list[str], _Legend]:
        for blocks, dotted in self._styles():
            lines = side_by_side(blocks)
            if len(lines) <= TALLEST and width_of(lines) <= WIDEST:
                return self._with_regions(lines, len(blocks)), self._legend(dotted)
        return self._listing(), _Legend()

    def _styles(self) -> Iterator[tuple[Blocks, bool]]:
        """The ways to draw the board, the clearest first, and whether each is of dots and lines."""
        board, contents = self.board, self.contents
        if len(board.cells) > WIDEST * TALLEST // 2:
            return
        if self._suits_dots():
            yield [self._dotted()], True
        if self.marks.clues.cells:  # only dots have room for these between them
            return
        if contents.tiles and board.shape == "size" and len(board.size) > 1:
            owners: dict[Cell, list[int]] = {cell: [] for cell in board.squares}
            for number, tile in enumerate(contents.tiles):
                for cell in tile.cells:
                    owners[cell].append(number)
            cells = self._cells(outlined=True)
            yield grids.outlined(board, cells, owners, self.counts, self.paint), False
        yield grids.compact(board, self._cells(outlined=False), self.counts, self.paint), False

    def _suits_dots(self) -> bool:
        if self.marks.clues.cells:
            return True
        return self._draws_lines() and not self.contents.tiles

    def _draws_lines(self) -> bool:
        """Whether there is one route, and each of its moves can be drawn as a line of text."""
        board, routes = self.board, self.contents.routes
        if not board.flat or board.wrap or len(routes) != 1:
            return False
        return self.model.kinds[routes[0]].moves.leaps <= sides(board)

    def _dotted(self) -> list[str]:
        board, as_lines = self.board, self._draws_lines()
        written = self._written(outlined=False, numbered=not as_lines)
        for square in board.barred:
            written.setdefault(board.squares[square], BARRED_POINT)
        moves = {(m.cells[0], m.cells[1]) for m in self.contents.moves if as_lines}
        clues = self.marks.clues.cells
        return grids.dotted(board, self._marked(written), moves, clues, self.counts, self.paint)

    def _cells(self, outlined: bool) -> dict[Cell, str]:
        written = self._written(outlined, numbered=True)
        for square in self.board.barred:
            written.setdefault(self.board.squares[square], BARRED)
        written = self._marked(written)
        return {cell: written.get(cell) or self.paint(FREE, FAINT) for cell in self.board.cells}

    def _written(self, outlined: bool, numbered: bool) -> dict[Cell, str]:
        """The text of each cell that has something on it, or is a wall."""
        contents, names = self.contents, self.contents.tile_names(self.symbols, outlined)
        things = contents.visits(self.symbols) if numbered else {}
        for cell in contents.ends:
            things.setdefault(cell, [END])
        for placed in contents.everything:
            if self.model.kinds[placed.kind].route:
                continue
            style = HUES[placed.kind % len(HUES)] if len(contents.kinds) > 1 else BOLD
            text = self.paint(names.get(placed, self.symbols[placed.kind].letters), style)
            for cell in placed.cells:
                things.setdefault(cell, []).append(text + GIVEN if placed.marked else text)
        written = {cell: OVERLAP.join(texts) for cell, texts in things.items()}
        for cell, clue in self.marks.clues.squares.items():
            written[cell] = f"{written[cell]}:{clue}" if cell in written else clue
        if self.marks.colouring:
            written |= {cell: str(weight) for cell, weight in self.marks.colouring.weights.items()}
        return {cell: WALL for cell in self.board.cells if cell not in self.board.index} | written

    def _marked(self, written: dict[Cell, str]) -> dict[Cell, str]:
        mark = self.paint(MARKED, REVERSED)
        return written | {cell: written.get(cell, "") + mark for cell in self.marks.cells}

    def _with_regions(self, lines: list[str], layers: int) -> list[str]:
        """A second grid, beside the first if there is room."""
        board = self.board
        if not board.regions:
            return lines
        letters, inside = region_letters(board), regions_at(board)
        hues = {name: HUES[number % len(HUES)] for number, name in enumerate(letters)}
        cells = {cell: FREE if cell in board.index else WALL for cell in board.cells}
        for cell, (name, *others) in inside.items():
            cells[cell] = OVERLAP if others else self.paint(letters[name], hues[name])
        regions = grids.compact(board, cells, {}, self.paint)
        if layers == 1 and width_of(lines) + width_of(regions[0]) + 4 <= WIDTH:
            return side_by_side([["", *lines], ["regions", *regions[0]]])
        return [*lines, "", "regions", *side_by_side(regions)]

    def _legend(self, dotted: bool) -> _Legend:
        board, contents = self.board, self.contents
        as_lines = dotted and self._draws_lines()
        entries = list(self._kind_entries(as_lines))
        if any(p.marked and not self.model.kinds[p.kind].route for p in contents.everything):
            entries.append(f"{GIVEN} given")
        if contents.ends and (as_lines or not contents.moves):
            entries.append(f"{END} end")
        if board.barred:
            entries.append(f"{BARRED_POINT if dotted else BARRED} barred")
        if board.walled:
            entries.append(f"{WALL} wall")
        if self.marks.cells:
            entries.append(f"{MARKED} {printable(self.marks.meaning)}")
        regions = [
            f"{short} {name}" for name, short in region_letters(board).items() if short != name
        ]
        if any(len(names) > 1 for names in regions_at(board).values()):
            regions.append(f"{OVERLAP} more than one")
        if regions:
            regions[0] = f"regions: {regions[0]}"
        seams = [SEAMS[board.wrap]] if board.wrap else []
        return _Legend(entries, wrapped(regions, "   ") + seams)

    def _kind_entries(self, as_lines: bool) -> Iterator[str]:
        contents, alone = self.contents, len(self.contents.kinds) == 1
        is_obvious = (alone and contents.everything) or self.marks.colouring
        for number in contents.kinds:
            kind, letters = self.model.kinds[number], self.symbols[number].letters
            if kind.route and contents.moves and not as_lines:
                yield self._route_entry(number)
            elif kind.is_piece and alone and self.board.shape == "graph":
                yield f"{letters} in the set"
            elif not kind.route and letters != kind.name and not is_obvious:
                yield f"{letters} {kind.name}"

    def _route_entry(self, number: int) -> str:
        kind, letters, of = self.model.kinds[number], "", ""
        if len(self.contents.kinds) > 1:
            letters, of = self.symbols[number].letters, f" {kind.name},"
        stretches = self.contents.stretches(number)
        if len(stretches) > 1:
            return f"{letters}a1, {letters}a2, …{of} in order along each stretch"
        moves = sum(move.kind == number for move in self.contents.moves)
        closes = any(len(cells) == moves for cells in stretches)
        back = ", and back to the first" if closes else ""
        return f"{letters}1, {letters}2, …{of} in order of visit{back}"

    def _listing(self) -> list[str]:
        """For a board too large to draw: where the first things are, kind by kind."""
        lines = [f"Too large to draw: {self.board.words}."]
        sites: dict[int, list[tuple[Cell, ...]]] = {}
        for placed in self.contents.everything:
            sites.setdefault(placed.kind, []).append(placed.cells)
        room = LONGEST_LIST
        for kind, listed in sorted(sites.items()):
            if room <= 0:
                return [*lines, "and more, of other kinds"]
            share = max(LONGEST_LIST // len(sites), 10)
            heading = f"{counted(len(listed), self.model.noun([kind]))}:"
            if self.board.shape != "graph" or len(self.contents.kinds) > 1:
                heading = f"{self.model.kinds[kind].name}, {heading}"
            more = [f"and {len(listed) - share} more"] if len(listed) > share else []
            named = ["-".join(map(self._name, cells)) for cells in listed[:share]]
            lines += wrapped([heading, *named, *more], " ")
            room -= share
        return lines

    def _name(self, cell: Cell) -> str:
        return vertex_name(self.board, cell) if self.board.shape == "graph" else points([cell])
