"""How a problem is to look: a file's `[display]` table. It is no part of any claim."""

import re
from collections.abc import Collection, Mapping
from typing import NamedTuple

from ..kernel.data import Json, boolean, choice, fields, items, name, table, unexpected
from ..kernel.statement.words import listed

CHESSMEN = {"king": "K", "queen": "Q", "rook": "R", "bishop": "B", "knight": "N", "pawn": "P"}
# The symbols that have a figure, and what stands for each in text.
CHARACTERS = {"star": "★", "lamp": "☼", "mine": "✱", "dot": "●", "circle": "○", "shade": "■"}
CHARACTERS |= CHESSMEN
LETTERS = re.compile("[A-Za-z0-9]{1,3}")


class Display(NamedTuple):
    symbols: Mapping[str, str] = {}  # by the kind's name
    hidden: Collection[str] = ()  # kinds
    counts: bool = False  # a number at the end of every row and column
    plain: bool = False  # for print: white squares, and no coordinates


USUAL = Display()


def read_display(spec: Json, kinds: Collection[str] | None = None) -> Display:
    """The table may name only these `kinds`, if they are given."""

    def kind(value: Json, where: str) -> str:
        return name(value, where) if kinds is None else choice(value, where, kinds, "kind")

    fields(spec, "display", "", " ".join(Display._fields))
    symbols = {
        kind(title, "display.symbols"): read_symbol(symbol, f"display.symbols.{title}")
        for title, symbol in table(spec.get("symbols", {}), "display.symbols").items()
    }
    return Display(
        symbols,
        [kind(*item) for item in items(spec.get("hidden", []), "display.hidden")],
        counts=boolean(spec.get("counts", False), "display.counts"),
        plain=boolean(spec.get("plain", False), "display.plain"),
    )


def read_symbol(value: Json, where: str) -> str:
    if type(value) is str and (value in CHARACTERS or LETTERS.fullmatch(value)):
        return value
    raise unexpected(value, where, listed([*CHARACTERS, "up to three letters or digits"], "or"))
