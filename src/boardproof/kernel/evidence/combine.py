"""Tallies, and the endings that give them.

A model's *tally* by a measure says how many of its solutions have each value of the measure. It
has no entry of 0. An *ending* is evidence with one key, which names a way to work a tally out.
"""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import Literal, NamedTuple

from ..data import Json, choice, fields, integer, integers, items, table
from ..errors import Rejected
from ..statement.model import Model, at_least, at_most
from .refutation import Checker
from .search.run import searched
from .sweep.run import swept
from .unfolding import unfolded

Tally = dict[int, int]


class Wanted(NamedTuple):
    """What a caller needs to be right: the whole tally, its greatest entry, or if it is empty."""

    measure: Sequence[int] = ()  # literals, of which the true ones are counted, with repeats
    need: Literal["whole", "greatest", "emptiness"] = "whole"


def tally(checker: Checker, model: Model, ending: Json, wanted: Wanted) -> Tally:
    if len(table(ending, "ending")) != 1:
        raise Rejected(f"an ending has exactly one of the keys {', '.join(ENDINGS)}")
    [(key, spec)] = ending.items()
    return ENDINGS[choice(key, "ending", ENDINGS, "key")](checker, model, spec, wanted)


def require_empty(checker: Checker, model: Model, proof: Json) -> None:
    """Confirm by an ending, or else by an exhaustive proof, that the model has no solution."""
    if table(proof, "proof").keys().isdisjoint(ENDINGS):
        checker.exhaust(model, proof)
    elif tally(checker, model, proof, Wanted(need="emptiness")):
        raise Rejected("there is a solution where the evidence says that there is none")


def _best(checker: Checker, model: Model, spec: Json, wanted: Wanted) -> Tally:
    fields(spec, "best", "value bound count")
    value, measure = integer(spec["value"], "best.value", 0), wanted.measure
    if wanted.need != "greatest":
        raise Rejected("best: it gives only the greatest entry of a tally")
    require_empty(checker, model.with_rows([at_least(measure, value + 1)]), spec["bound"])
    reaching = model.with_rows([at_least(measure, value), at_most(measure, value)])
    if not (number := sum(tally(checker, reaching, spec["count"], Wanted()).values())):
        raise Rejected("best: no solution has that value")
    return {value: number}


def _product(checker: Checker, model: Model, spec: Json, wanted: Wanted) -> Tally:
    parts = [dict(table(*item)) for item in items(spec, "product", 1)]
    shares = [integers(part.pop("variables", None), "product: variables") for part in parts]
    total = {0: 1}
    for ending, (own, measure) in zip(parts, split(model, wanted.measure, shares), strict=True):
        total = multiplied(total, tally(checker, own, ending, wanted._replace(measure=measure)))
    return total


def multiplied(one: Tally, other: Tally) -> Tally:
    total = Counter[int]()
    for value, number in one.items():
        total.update({value + more: number * ways for more, ways in other.items()})
    return dict(total)


def split(
    model: Model, measure: Sequence[int], shares: list[list[int]]
) -> list[tuple[Model, list[int]]]:
    """For each share of the placement variables, its rows and its literals of the measure.

    A part keeps the model's numbers and gates. Its first row makes the other shares false.
    """
    everything, limits = range(1, model.placement_variables + 1), model.board.limits
    if sorted(x for share in shares for x in share) != list(everything):
        raise Rejected("product: the parts must take every placement variable once")
    limits.require("stored", len(shares) * (len(everything) + 50), "the parts of the product")
    owners = {x: {number} for number, share in enumerate(shares) for x in share}
    for (literals, _), gate in model.gates.items():
        owners[gate] = {number for x in literals for number in owners[abs(x)]}

    def owner(literals: Sequence[int]) -> int:
        found = {number for x in literals for number in owners[abs(x)]}
        if len(found) > 1:
            raise Rejected("product: a row, or a literal of the measure, depends on two parts")
        return min(found, default=0)

    parts = [(model.with_rows([]), list[int]()) for _ in shares]
    for number, (part, _) in enumerate(parts):
        others = [x for x in everything if number not in owners[x]]
        part.rows = {at_most(others, 0): None} if others else {}
    for row in unfolded(model):
        parts[owner(row[0])][0].rows[row] = None
    for literal in measure:
        parts[owner([literal])][1].append(literal)
    return parts


ENDINGS: dict[str, Callable[[Checker, Model, Json, Wanted], Tally]] = {
    "sweep": lambda checker, model, spec, wanted: swept(
        checker, model, spec, wanted.measure, best=wanted.need != "whole"
    ),
    "product": _product,
    "best": _best,
    "search": lambda checker, model, spec, wanted: searched(
        checker, model, spec, wanted.measure, one_will_do=wanted.need == "emptiness"
    ),
}
