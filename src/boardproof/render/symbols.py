"""What stands for each kind of piece and each region, the same in every format."""

import re
from collections.abc import Callable, Sequence
from colorsys import hls_to_rgb
from typing import NamedTuple

from ..kernel.statement.board import Board, Cell
from ..kernel.statement.model import Model, Placement
from ..kernel.statement.moves import Kind

CHESSMEN = {"king": "K", "queen": "Q", "rook": "R", "bishop": "B", "knight": "N", "pawn": "P"}
INK, PAPER = "#22262c", "#ffffff"
NAMED_COLOURS = {
    "white": PAPER,
    "black": INK,
    "red": "#c9372c",
    "orange": "#f08c28",
    "yellow": "#f4d542",
    "green": "#23804f",
    "blue": "#1f66b3",
    "purple": "#8e3a80",
    "violet": "#a892ee",
    "pink": "#f2a3c4",
    "brown": "#7d5130",
    "grey": "#aab0b8",
    "gray": "#aab0b8",
}
INITIALS = {
    word[0].upper(): word
    for word in ("red", "orange", "yellow", "green", "blue", "purple", "violet", "white")
}
PALETTE = ("#1f66b3", "#f0a030", "#23804f", "#c9372c", "#7fc8ee", "#8e3a80", "#f4e15c", INK, PAPER)
SEAMS = {
    "cylinder": "cylinder: the left and right edges are joined",
    "torus": "torus: opposite edges are joined",
    "mobius": "Möbius strip: the left and right edges are joined with a twist",
}


class Symbol(NamedTuple):
    letters: str  # ASCII letters and digits, different for each kind
    colour: str
    figure: str | None  # the chessman to draw in place of the letters


def symbols(model: Model) -> list[Symbol]:
    """One symbol a kind. No two look alike, in colour or without it."""
    names = [kind.name for kind in model.kinds]
    colours = _named_colours(names)
    figures = [_figure(kind, alone=len(names) == 1) for kind in model.kinds]
    spare = [colour for colour in PALETTE if colour not in colours]
    spare = spare if len(spare) >= len(names) else list(map(tint, range(len(names))))
    for number, figure in enumerate(figures):
        plain = figure or len(names) == 1
        colours[number] = colours[number] or (INK if plain else spare[number])
    looks = [(figure, colour == PAPER) for figure, colour in zip(figures, colours, strict=True)]
    if any(figures) and len(set(looks)) < len(looks):
        figures = [None] * len(names)
    letters = _abbreviations(names, _initial, _initials, lambda name: name[:2].title())
    return list(map(Symbol, letters, colours, figures))


def tint(number: int) -> str:
    """Pale colours whose hues step by the golden angle, so that any few are far apart."""
    channels = hls_to_rgb((0.58 + number * 0.382) % 1, (0.8, 0.86, 0.74)[number % 3], 0.62)
    return "#" + "".join(f"{round(255 * channel):02x}" for channel in channels)


def region_letters(board: Board) -> dict[str, str]:
    names = list(board.regions)
    short = _abbreviations(names, lambda name: name if len(name) < 3 else name[0])
    return dict(zip(names, short, strict=True))


def regions_at(board: Board) -> dict[Cell, list[str]]:
    """The names of the regions that each square is in."""
    found: dict[Cell, list[str]] = {}
    for name, squares in board.regions.items():
        for square in sorted(squares):
            found.setdefault(board.squares[square], []).append(name)
    return found


class Piece(NamedTuple):
    kind: int
    marked: bool  # a given piece among placed ones


def pieces_at(model: Model, placement: Placement | None) -> dict[Cell, list[Piece]]:
    """The pieces on each occupied square. With no placement they are the givens."""
    found: dict[Cell, list[Piece]] = {}
    for variable in sorted(model.givens if placement is None else placement):
        kind, squares = model.site(variable)
        marked = placement is not None and variable in model.givens
        for square in squares:
            found.setdefault(model.board.squares[square], []).append(Piece(kind, marked))
    return dict(sorted(found.items()))


def _named_colours(names: list[str]) -> list[str]:
    """The colour that each name mentions, or that it is the initial of if all the names are."""
    if len(names) > 1 and INITIALS.keys() >= set(names):
        return [NAMED_COLOURS[INITIALS[name]] for name in names]
    return [next((NAMED_COLOURS[w] for w in _words(n) if w in NAMED_COLOURS), "") for n in names]


def _words(name: str) -> list[str]:
    return re.findall(r"[a-z0-9]+", name.lower())


def _figure(kind: Kind, alone: bool) -> str | None:
    """A kind looks like a chessman only if it moves as one and is not named for something else."""
    for figure in CHESSMEN:
        moves_so = kind.words.removesuffix(", blocking attacks") == f"moving as {figure}s"
        if moves_so and (alone or figure in kind.name.lower() or kind.name in ("white", "black")):
            return figure
    return None


def _initial(name: str) -> str:
    return CHESSMEN.get(name, name if len(name) < 3 else name[0].upper())


def _initials(name: str) -> str:
    words = _words(name)
    if len(words) == 1:
        return _initial(name)
    return "".join(CHESSMEN.get(word, word[0].upper()) for word in words)


def _abbreviations(names: Sequence[str], *schemes: Callable[[str], str]) -> list[str]:
    """The first scheme that tells all the names apart, or else numbers."""
    for scheme in schemes:
        short = list(map(scheme, names))
        if len(set(short)) == len(short) and all(
            re.fullmatch("[A-Za-z0-9]{1,3}", s) for s in short
        ):
            return short
    return [str(number) for number in range(1, len(names) + 1)]
