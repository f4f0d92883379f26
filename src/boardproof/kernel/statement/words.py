"""Small pieces of English."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

LONGEST_LIST = 16
IRREGULAR = {"vertex": "vertices", "omino": "ominoes"}


class Terms(NamedTuple):
    """The words that differ between a board and a graph."""

    piece: str = "piece"
    holds: str = "holds"  # what a square does to its piece
    occupied: str = "occupied"
    attacks: str = "attacks"
    attacked_by: str = "attacked by"
    dominates: str = "occupies or attacks"


GRAPH_TERMS = Terms("chosen vertex", "is", "chosen", "is adjacent to", "adjacent to", "dominates")


def listed(words: Iterable[object], joint: str = "and") -> str:
    *most, last = list(map(str, words)) or ["none"]
    return f"{', '.join(most)} {joint} {last}" if most else last


def plural(noun: str) -> str:
    if " or " in noun:
        return " or ".join(map(plural, noun.split(" or ")))
    for ending, several in IRREGULAR.items():
        if noun.endswith(ending):
            return noun.removesuffix(ending) + several
    return noun + ("es" if noun.endswith(("s", "z")) else "s")


def counted(number: int, noun: str, irregular: str = "") -> str:
    return f"{number} {noun if number == 1 else irregular or plural(noun)}"


def with_article(noun: str) -> str:
    return f"an {noun}" if noun[0] in "aeiou" else f"a {noun}"


def points(
    coordinates: Sequence[Sequence[int]],
    noun: str = "square",
    joint: str = "and",
    longest: int = LONGEST_LIST,
) -> str:
    """Squares or vectors, written out unless there are many."""
    if len(coordinates) > longest:
        return counted(len(coordinates), f"listed {noun}")
    return listed((f"({','.join(map(str, point))})" for point in coordinates), joint)
