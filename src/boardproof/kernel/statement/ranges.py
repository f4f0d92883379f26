"""Ranges: the values that a sum of literals may take, as rows or as gates."""

from itertools import pairwise
from typing import NamedTuple

from ..data import Json, integer
from ..errors import BadInput
from .model import Model
from .rows import Sum, at_least
from .words import listed, plural

RANGE_KEYS = "exactly at-least at-most modulo"
PARITIES = ("even", "odd")
SMALL_SUM = 200  # up to this, a sum with weights is grounded as if they were repeated literals


class Range(NamedTuple):
    """How many of something there must be. With a `modulo`, the bounds are on the remainder."""

    least: int
    most: int | None
    words: str = ""
    modulo: int = 0
    unbounded_below: bool = False  # for a value that may be negative: `least` does not apply

    def of(self, noun: str) -> str:
        if self.words in PARITIES:
            return f"an {self.words} number of {plural(noun)}"
        return f"{self.words} {noun if self.singular else plural(noun)}"

    @property
    def singular(self) -> bool:
        return self.words.endswith(" 1")

    def require(self, total: Sum, model: Model, constant: int = 0) -> None:
        """Add rows that hold just when `total` plus `constant` is in range."""
        total, least, most, gaps = self._bounds(total, model, constant)
        model.require(total.at_least(least))
        if most is not None:
            model.require(total.at_most(most))
        for gap in gaps:
            model.require(at_least([gap], 1))

    def gates(self, total: Sum, model: Model, constant: int = 0) -> list[int]:
        """Literals that are all true just when `total` plus `constant` is in range."""
        total, least, most, gaps = self._bounds(total, model, constant)
        lower = [model.gate_for(total.at_least(least))] if least > 0 else []
        upper = [] if most is None else [-model.gate_for(total.at_least(max(most + 1, 0)))]
        return lower + upper + gaps

    def _bounds(
        self, total: Sum, model: Model, constant: int
    ) -> tuple[Sum, int, int | None, list[int]]:
        """A sum to test, its bounds, and a literal that it is not in each gap between them."""
        if not self.modulo:
            least = 0 if self.unbounded_below else self.least - constant
            return total, least, None if self.most is None else self.most - constant, []
        reduced = bool(total.weights) and total.greatest > SMALL_SUM and model.version >= 3
        if reduced:
            total = Sum(total.literals, [weight % self.modulo for weight in total.weights or ()])
        allowed = self._intervals(total.greatest, constant, model)
        if not allowed:
            return total, total.greatest + 1, 0, []
        gaps = []
        for (_, before), (after, _) in pairwise(allowed):
            wrong = range(before + 1, after)
            whole = [Range(before + 1, after - 1)] if wrong else []
            for gap in whole if reduced else (Range(value, value) for value in wrong):
                gaps.append(-model.all_of(gap.gates(total, model)))
        return total, allowed[0][0], allowed[-1][1], gaps

    def _intervals(self, greatest: int, constant: int, model: Model) -> list[tuple[int, int]]:
        """The (first, last) of each run of sums from 0 to `greatest` with an allowed remainder."""
        model.budget.charge(greatest // self.modulo)
        most = self.modulo - 1 if self.most is None else self.most
        multiples = range(-(constant % self.modulo), greatest + 1, self.modulo)
        runs = [(max(0, start + self.least), min(greatest, start + most)) for start in multiples]
        return [(first, last) for first, last in runs if first <= last]


SOME = Range(1, None, "at least 1")


def read_range(spec: Json, where: str, default: Range | None = None, signed: bool = False) -> Range:
    """A `signed` range is for a value that may be negative."""
    signed = signed and "modulo" not in spec
    keys = [key for key in RANGE_KEYS.split() if key in spec]
    given = {key: integer(spec[key], f"{where}.{key}", None if signed else 0) for key in keys}
    if not given and default:
        return default
    modulo = integer(given.pop("modulo"), f"{where}.modulo", 2) if "modulo" in given else 0
    if not given or ("exactly" in given and len(given) > 1):
        raise BadInput(f"{where}: give exactly, or one or both of at-least and at-most")
    words = listed(f"{key.replace('-', ' ')} {number}" for key, number in given.items())
    exactly = given.get("exactly")
    if modulo:
        if max(given.values()) >= modulo:
            raise BadInput(f"{where}: a remainder modulo {modulo} is at most {modulo - 1}")
        words += f" (as a remainder modulo {modulo})"
        words = PARITIES[exactly] if modulo == 2 and exactly is not None else words
    least, most = given.get("at-least", exactly), given.get("at-most", exactly)
    return Range(least or 0, most, words, modulo, unbounded_below=signed and least is None)
