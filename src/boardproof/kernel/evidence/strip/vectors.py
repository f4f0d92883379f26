"""Passes through an automaton, from its last layer to its first."""

from array import array
from collections.abc import Iterator, Sequence
from operator import add
from typing import NamedTuple

from ...errors import BadInput
from ..checker import Checker
from .automaton import Automaton, Layer

NO_PATH = 1 << 61  # the cost of a state that cannot be finished
HEAVIEST = 1 << 36  # the costs of all the layers together. With MOST_ROUNDS, no sum nears NO_PATH.
MOST_ROUNDS = 1 << 20
Costs = Sequence[int]


class Vector(NamedTuple):
    costs: Costs  # for each state, the least cost of finishing from it
    ways: list[int]  # and the number of paths with that cost; empty unless paths are counted


def relax(layer: Layer, after: Costs, before: "array[int]") -> int:
    """One layer of the (min, +) product. This loop also runs compiled."""
    if_false, if_true, false_cost, true_cost = layer
    for state in range(len(before)):
        cost = min(after[if_false[state]] + false_cost, after[if_true[state]] + true_cost)
        before[state] = cost if cost < NO_PATH // 2 else NO_PATH
    return 0


class Passes:
    def __init__(self, automaton: Automaton, counting: bool, checker: Checker) -> None:
        self.automaton, self.counting = automaton, counting
        layers = automaton.head + automaton.loop + automaton.tail
        weight = sum(abs(layer.false_cost) + abs(layer.true_cost) for layer in layers)
        if weight > HEAVIEST:
            raise BadInput(
                "the weights are too great for a formula; divide them by a common factor"
            )
        self.weighted = weight > 0
        self.relax = checker.loop(relax, 20 * sum(len(layer.if_true) for layer in automaton.loop))

    def vectors(self) -> Iterator[Vector]:
        """At the start of the loop, with the tail and 0, 1, 2, … rounds of the loop to come."""
        vector = self.through(self.automaton.tail, self.last())
        for _ in range(MOST_ROUNDS):
            yield vector
            vector = self.through(self.automaton.loop, vector)
        raise BadInput(f"a formula may take at most {MOST_ROUNDS} rounds to repeat")

    def last(self) -> Vector:
        accepting = self.automaton.accepting
        costs = array("q", [0 if accepts else NO_PATH for accepts in accepting])
        return Vector(costs, list(map(int, accepting)) if self.counting else [])

    def outcome(self, vector: Vector) -> tuple[int | None, int]:
        """The least cost of a whole path, if there is one, and the number of paths that have it."""
        costs, ways = self.through(self.automaton.head, vector)
        return None if costs[1] == NO_PATH else costs[1], ways[1] if ways else 0

    def through(self, layers: Sequence[Layer], vector: Vector) -> Vector:
        for layer in reversed(layers):
            if self.counting and not self.weighted:  # every path costs 0, so all of them count
                ways = vector.ways.__getitem__
                sums = list(map(add, map(ways, layer.if_false), map(ways, layer.if_true)))
                vector = Vector((), sums)
                continue
            costs = array("q", [0]) * len(layer.if_true)
            self.relax(layer, vector.costs, costs)
            vector = Vector(costs, _cheapest_ways(layer, vector, costs) if vector.ways else [])
        if self.counting and not self.weighted:
            return Vector(array("q", [0 if ways else NO_PATH for ways in vector.ways]), vector.ways)
        return vector


def _cheapest_ways(layer: Layer, after: Vector, least: Costs) -> list[int]:
    costs, ways = after
    if_false, if_true, false_cost, true_cost = layer
    return [
        (ways[false] if costs[false] + false_cost == cost else 0)
        + (ways[true] if costs[true] + true_cost == cost else 0)
        for false, true, cost in zip(if_false, if_true, least, strict=True)
    ]
