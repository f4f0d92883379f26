"""What is on a board, sorted into pieces, tiles and routes. Every format draws from this."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence
from operator import add
from typing import NamedTuple

from ..kernel.statement.board import Board, Cell
from ..kernel.statement.model import Model, Placement
from ..kernel.statement.moves import sides
from .symbols import Symbol


class Placed(NamedTuple):
    """A piece, a tile, or one move of a route."""

    kind: int
    cells: tuple[Cell, ...]
    marked: bool  # a given one among placed ones


class Contents:
    """With no placement, these are the givens. The kinds that are `hidden` are left out."""

    def __init__(self, model: Model, placement: Placement | None, hidden: Collection[str]) -> None:
        self.model, self.board = model, model.board
        self.kinds = [number for number, kind in enumerate(model.kinds) if kind.name not in hidden]
        self.pieces: dict[Cell, list[Placed]] = {}
        self.tiles: list[Placed] = []
        self.moves: list[Placed] = []
        self.everything: list[Placed] = []
        sites = {x: model.site(x) for x in (model.givens if placement is None else placement)}
        for variable in sorted(sites, key=lambda x: (sites[x].squares, x)):
            number, squares = sites[variable]
            kind, cells = model.kinds[number], tuple(self.board.squares[s] for s in squares)
            if kind.name in hidden:
                continue
            placed = Placed(number, cells, placement is not None and variable in model.givens)
            self.everything.append(placed)
            if kind.tile:
                self.tiles.append(placed)
            elif kind.route:
                self.moves.append(placed)
            else:
                self.pieces.setdefault(cells[0], []).append(placed)
        self.routes = [kind for kind in self.kinds if model.kinds[kind].route]
        self.ends = {self.board.squares[s] for kind in self.routes for s in model.kinds[kind].ends}

    def tile_names(self, symbols: Sequence[Symbol], outlined: bool) -> dict[Placed, str]:
        """Each tile's letters, with a number where those and an outline would not tell it apart."""
        totals, numbered = Counter(tile.kind for tile in self.tiles), Counter[int]()
        names = {}
        for tile in self.tiles:
            letters = symbols[tile.kind].letters
            if totals[tile.kind] == 1 or (
                outlined and len(drawn_parts(tile.cells, self.board)) == 1
            ):
                names[tile] = letters
                continue
            numbered[tile.kind] += 1
            names[tile] = _numbered(letters if len(self.kinds) > 1 else "", numbered[tile.kind])
        return names

    def stretches(self, route: int) -> list[list[Cell]]:
        """The squares of the route in order, or of each part of it that is there."""
        first = [self.board.squares[end] for end in self.model.kinds[route].ends[:1]]
        return _trails([move.cells for move in self.moves if move.kind == route], first)

    def visits(self, symbols: Sequence[Symbol]) -> dict[Cell, list[str]]:
        """Each square's place along its route. Separate stretches are a1, a2, … and b1, b2, …"""
        found: dict[Cell, list[str]] = {}
        for kind in self.routes:
            stretches = self.stretches(kind)
            for number, cells in enumerate(stretches):
                prefix = symbols[kind].letters if len(self.kinds) > 1 else ""
                if len(stretches) > 1:
                    prefix += _small_letters(number)
                for place, cell in enumerate(cells, 1):
                    found.setdefault(cell, []).append(_numbered(prefix, place))
        return found


def drawn_parts(cells: Collection[Cell], board: Board) -> list[list[Cell]]:
    """The cells in groups that hang together on the page, so not across layers or joined edges."""
    steps = [step for step in sides(board) if not any(step[:-2])]
    parts, left = [], set(cells)
    while left:
        part = [min(left)]
        left.remove(part[0])
        for cell in part:
            beside = {tuple(map(add, cell, step)) for step in steps}
            part += beside & left
            left -= beside
        parts.append(part)
    return parts


def _trails(moves: Iterable[tuple[Cell, ...]], first: list[Cell]) -> list[list[Cell]]:
    """The moves as a few trails, begun at an end if there is one. A loop's start is listed once."""
    onward = defaultdict[Cell, list[Cell]](list)
    for one, other in moves:
        onward[one].append(other)
        onward[other].append(one)
    ends = [cell for cell in [*first, *sorted(onward)] if len(onward[cell]) % 2]
    trails = []
    for start in [*ends, *sorted(onward)]:
        while onward[start]:
            trail = [start]
            while onward[here := trail[-1]]:
                trail.append(onward[here].pop(0))
                onward[trail[-1]].remove(here)
            trails.append(trail[:-1] if trail[-1] == start else trail)
    return trails


def _numbered(letters: str, number: int) -> str:
    return f"{letters}.{number}" if letters[-1:].isdigit() else f"{letters}{number}"


def _small_letters(number: int) -> str:
    """a to z, and then aa, ab, …"""
    more, last = divmod(number, 26)
    return (_small_letters(more - 1) if more else "") + chr(ord("a") + last)
