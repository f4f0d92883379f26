"""What stands for each kind of piece and each region, the same in every format."""

import re
from collections.abc import Callable, Collection, Sequence
from colorsys import hls_to_rgb
from typing import NamedTuple

from ..kernel.data import printable
from ..kernel.statement.board import Board, Cell
from ..kernel.statement.model import Model
from ..kernel.statement.moves import Kind
from .display import CHARACTERS, CHESSMEN, LETTERS, USUAL, Display
from .shapes import INK, PAPER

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
    letters: str  # what stands for the kind in text
    colour: str
    figure: str | None = None  # the chessman, or the like, to draw in place of the letters


def symbols(model: Model, display: Display = USUAL) -> list[Symbol]:
    """One symbol a kind. Unless the display says so, no two that are drawn look alike."""
    chosen = {
        kind.name: _chosen(kind, number, display.symbols[kind.name])
        for number, kind in enumerate(model.kinds)
        if kind.name in display.symbols
    }
    others = [k for k in model.kinds if k.name not in chosen and k.name not in display.hidden]
    usual = _usual(others, model.board, taken={symbol.letters for symbol in chosen.values()})
    chosen |= {kind.name: symbol for kind, symbol in zip(others, usual, strict=True)}
    return [chosen.get(kind.name, Symbol("", PAPER)) for kind in model.kinds]


def _chosen(kind: Kind, number: int, symbol: str) -> Symbol:
    """A tile or a route keeps a colour, and takes only the symbol's letters."""
    (named,), letters = _named_colours([kind.name]), CHARACTERS.get(symbol, symbol)
    if kind.tile:
        return Symbol(letters, named or tint(number))
    if kind.route:
        return Symbol(letters, named or INK)
    if symbol in CHARACTERS:
        return Symbol(letters, named or INK, symbol)
    return Symbol(letters, named or PAPER)


def _usual(kinds: list[Kind], board: Board, taken: set[str]) -> list[Symbol]:
    """Symbols that differ in colour and without it, and use none of the letters `taken`."""
    names, alone = [kind.name for kind in kinds], len(kinds) == 1 and not taken
    if board.shape == "graph" and alone and kinds[0].is_piece:
        return [Symbol(CHARACTERS["dot"], INK)]
    colours = _named_colours(names)
    figures = [None if board.shape == "graph" else _figure(kind, alone) for kind in kinds]
    spare = [colour for colour in PALETTE if colour not in colours]
    spare = spare if len(spare) >= len(names) else list(map(tint, range(len(names))))
    for number, kind in enumerate(kinds):
        if kind.tile:
            usual = tint(number)
        elif kind.is_piece and (alone or figures[number]):
            usual = INK
        else:
            usual = spare[number]
        colours[number] = colours[number] or usual
    looks = [(figure, colour == PAPER) for figure, colour in zip(figures, colours, strict=True)]
    if any(figures) and len(set(looks)) < len(looks):
        figures = [None] * len(names)
    letters = _abbreviations(names, _initial, _initials, lambda n: n[:2].title(), taken=taken)
    return list(map(Symbol, letters, colours, figures))


def vertex_name(board: Board, cell: Cell) -> str:
    return printable(str(board.labels[cell[0] - 1] if board.labels else cell[0]))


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


def _abbreviations(
    names: Sequence[str], *schemes: Callable[[str], str], taken: Collection[str] = ()
) -> list[str]:
    """The first scheme that tells all the names apart, or else numbers."""
    for scheme in schemes:
        short = list(map(scheme, names))
        if len(set(short).difference(taken)) == len(short) and all(map(LETTERS.fullmatch, short)):
            return short
    numbers = map(str, range(1, len(names) + len(taken) + 1))
    return [number for number in numbers if number not in taken][: len(names)]
