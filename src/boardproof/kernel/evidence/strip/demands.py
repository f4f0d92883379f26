"""Demands: Boolean formulas in the variables that are still undecided.

Deciding a variable turns a demand into a simpler one (Brzozowski's derivative). Demands are plain
values, so two that ask the same thing of the same places are equal, wherever they came from.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any, NamedTuple


class Variable(NamedTuple):
    """Variables are decided in the order in which these tuples compare."""

    column: int
    across: tuple[int, ...]  # the other coordinates
    name: tuple[Any, ...]

    def shifted(self, columns: int) -> "Variable":
        return Variable(self.column + columns, self.across, self.name)


class Literal(NamedTuple):
    variable: Variable
    value: bool


class Count(NamedTuple):
    """Whether a counter's final total is in a range. With a modulus, whether its remainder is."""

    counter: int
    least: int
    most: int | None
    modulo: int = 0
    total: int = 0  # so far
    value: bool = True

    def after(self, amount: int) -> "Demand":
        total = self.total + amount
        if self.modulo:
            total %= self.modulo
        elif self.most is None and total >= self.least:
            return self.value
        elif self.most is not None and total > self.most:
            return not self.value
        return self._replace(total=total)

    def holds(self) -> bool:
        """If nothing more is added."""
        in_range = self.least <= self.total and (self.most is None or self.total <= self.most)
        return in_range == self.value


class Threshold(NamedTuple):
    """The weights of the terms that hold add up to at least `least`."""

    terms: frozenset[tuple["Demand", int]]
    least: int


Leaf = Literal | Count
Demand = bool | Literal | Count | Threshold


def threshold(terms: Iterable[tuple[Demand, int]], least: int) -> Demand:
    """The threshold with its constants worked out."""
    weights: dict[Demand, int] = {}
    for term, weight in terms:
        weights[term] = weights.get(term, 0) + weight
    least -= weights.pop(True, 0)
    weights.pop(False, 0)
    if least <= 0:
        return True
    if sum(weights.values()) < least:
        return False
    if len(weights) == 1:
        return next(iter(weights))
    return Threshold(frozenset((term, min(w, least)) for term, w in weights.items() if w), least)


def any_of(*demands: Demand) -> Demand:
    return threshold(((demand, 1) for demand in demands), 1)


def all_of(*demands: Demand) -> Demand:
    return threshold(((demand, 1) for demand in demands), len(demands))


def negated(demand: Demand) -> Demand:
    if isinstance(demand, bool):
        return not demand
    if isinstance(demand, Threshold):
        total = sum(weight for _, weight in demand.terms)
        return threshold(((negated(t), w) for t, w in demand.terms), total - demand.least + 1)
    return demand._replace(value=not demand.value)


def equivalence(one: Demand, other: Demand) -> list[Demand]:
    return [any_of(negated(one), other), any_of(one, negated(other))]


def conjuncts(demand: Demand) -> Iterator[Demand]:
    """Demands that together say the same, with each conjunction taken apart."""
    if isinstance(demand, Threshold):
        weights = [weight for _, weight in demand.terms]
        if sum(weights) - min(weights) < demand.least:
            for term, _ in demand.terms:
                yield from conjuncts(term)
            return
    if demand is not True:
        yield demand


def leaves(demand: Demand) -> set[Leaf]:
    found, parts = set[Leaf](), {demand}
    while parts:
        found.update(part for part in parts if isinstance(part, Leaf))
        parts = {term for part in parts if isinstance(part, Threshold) for term, _ in part.terms}
    return found


def rewritten(demand: Demand, change: Callable[[Leaf], Demand]) -> Demand:
    """The demand with each leaf changed."""
    done: dict[Demand, Demand] = {True: True, False: False}  # a part may occur many times

    def of(part: Demand) -> Demand:
        if part not in done:
            if isinstance(part, Threshold):
                terms = [(of(term), weight) for term, weight in part.terms]
                done[part] = part if terms == list(part.terms) else threshold(terms, part.least)
            elif isinstance(part, Leaf):
                done[part] = change(part)
        return done[part]

    return of(demand)


def renamed(demand: Demand, rename: Callable[[Variable], Variable]) -> Demand:
    def change(leaf: Leaf) -> Demand:
        return Literal(rename(leaf.variable), leaf.value) if isinstance(leaf, Literal) else leaf

    return rewritten(demand, change)


def decided(demand: Demand, choice: Literal, amounts: Mapping[int, int]) -> Demand:
    """What is left of the demand after a choice that adds these amounts to counters."""

    def change(leaf: Leaf) -> Demand:
        if isinstance(leaf, Count):
            return leaf.after(amounts.get(leaf.counter, 0))
        return leaf.value == choice.value if leaf.variable == choice.variable else leaf

    return rewritten(demand, change)


def holds_at_end(demand: Demand) -> bool:
    """Once every variable is decided, only counts are left."""
    return rewritten(demand, lambda leaf: isinstance(leaf, Count) and leaf.holds()) is True
