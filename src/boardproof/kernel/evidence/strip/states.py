"""A state: the demands that are open, and the components that the decided variables have made.

It is one integer. The low bits are the number of its `Components`, and each higher bit stands for
one demand. Two partial placements with the same state have the same completions.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from typing import NamedTuple

from ..bits import members
from .columns import Choice, Column, Node
from .demands import Count, Demand, Variable, conjuncts, decided, holds_at_end, leaves, renamed

LOW_BITS = 32
COMPONENTS = (1 << LOW_BITS) - 1
EMPTY = 0  # the state before the first column
DEAD = -1  # it has no completion. It has every bit, so a union with it is dead too.


class Components(NamedTuple):
    growing: frozenset[frozenset[Node]] = frozenset()  # the unfinished nodes of each
    complete: frozenset[int] = frozenset()  # the connections that have their one component


class Transition(NamedTuple):
    """From a state s to `s & ~reads() | change(s & reads())`."""

    reads: Callable[[], int]
    change: Callable[[int], int]
    cost: int


class States:
    """Numbers the demands and the components as they turn up."""

    def __init__(self) -> None:
        self.demands: list[Demand] = []
        self._bits: dict[Demand, int] = {False: DEAD}
        self._components = [Components()]
        self._numbers = {Components(): EMPTY}
        self._mentions = defaultdict[Variable | int, int](int)  # of each variable and counter

    def entering(self, column: Column) -> Transition:
        """The next column becomes column 0, and its demands are added."""
        moved = self._each_demand(lambda demand: renamed(demand, lambda x: x.shifted(-1)))
        added = self._with(column.demands)

        def change(state: int) -> int:
            growing, complete = self._components[state & COMPONENTS]
            growing = frozenset(frozenset(node.shifted(-1) for node in each) for each in growing)
            return moved(state) | added | self._number(Components(growing, complete))

        return Transition(lambda: ~0, change, 0)

    def choosing(self, choice: Choice) -> Transition:
        amounts = dict(choice.amounts)
        simplified = self._each_demand(lambda demand: decided(demand, choice.literal, amounts))

        def reads() -> int:
            bits = COMPONENTS | self._mentions[choice.literal.variable]
            for counter in amounts:
                bits |= self._mentions[counter]
            return bits

        @cache
        def joined(number: int) -> int:
            components = _after(self._components[number], choice)
            return DEAD if components is None else self._number(components)

        return Transition(reads, lambda s: simplified(s) | joined(s & COMPONENTS), choice.cost)

    def accepts(self, state: int) -> bool:
        """After the last column, when every node is finished."""
        return all(holds_at_end(self.demands[index]) for index in _indices(state))

    def _each_demand(self, change: Callable[[Demand], Demand]) -> Callable[[int], int]:
        @cache
        def of_one(index: int) -> int:
            return self._with([change(self.demands[index])])

        def of_state(state: int) -> int:
            bits = 0
            for index in _indices(state):
                bits |= of_one(index)
            return bits

        return of_state

    def _with(self, demands: Iterable[Demand]) -> int:
        bits = 0
        for demand in (part for whole in demands for part in conjuncts(whole)):
            if demand not in self._bits:
                self._bits[demand] = bit = 1 << LOW_BITS + len(self.demands)
                self.demands.append(demand)
                for leaf in leaves(demand):
                    self._mentions[leaf.counter if isinstance(leaf, Count) else leaf.variable] |= (
                        bit
                    )
            bits |= self._bits[demand]
        return bits

    def _number(self, components: Components) -> int:
        if components not in self._numbers:
            self._numbers[components] = len(self._components)
            self._components.append(components)
        return self._numbers[components]


def _indices(state: int) -> Iterator[int]:
    return members(state >> LOW_BITS)


def _after(components: Components, choice: Choice) -> Components | None:
    """None if a connection can no longer be in one piece."""
    growing, complete = set(components.growing), set(components.complete)
    for ends in choice.joins:
        touched = {each for each in growing if not each.isdisjoint(ends)}
        growing = growing - touched | {frozenset(ends).union(*touched)}
    unfinished = set()
    for component in growing:
        connection = next(iter(component)).connection
        if connection in complete:
            return None
        if rest := component - choice.finished:
            unfinished.add(rest)
        else:
            complete.add(connection)
    if any(next(iter(component)).connection in complete for component in unfinished):
        return None
    return Components(frozenset(unfinished), frozenset(complete))
