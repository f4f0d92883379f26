"""The top of the search: a tree that the evidence gives, whose leaves are the cases."""

from array import array
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from functools import reduce
from itertools import compress, count
from math import comb
from operator import or_
from typing import NamedTuple

from ...data import Json
from ...errors import OverLimit, Rejected
from ..bits import Sets, ones
from ..cases import Case
from ..loops import Loop
from .walk import DIGITS, Node, Stack, Tables, measured, with_piece

BOUNDS = ("gain", "cliques", "lookahead")
LARGEST = 1 << 57  # of a count of visits or a key, so that no compiled number wraps
SLOTS = 4093


class Branch(NamedTuple):
    """A node whose solutions each count `weight` times, divided by their pieces in each orbit.

    The symmetries keep the set of those solutions, and what each counts for.
    """

    node: Node
    symmetries: Sequence[Sequence[int]]  # permutations of the spots
    orbits: tuple[int, ...] = ()
    weight: int = 1

    def split(self, tables: Tables, spot: int) -> tuple["Branch", "Branch"]:
        """The solutions that meet this spot's orbit, moved so as to hold it, and the others."""
        if not self.node.free >> spot & 1 or ones(self.node.chosen) == tables.room:
            raise Rejected("search: the tree branches on a variable that is not free there")
        found = [spot]
        for member in found:
            found += {symmetry[member] for symmetry in self.symmetries}.difference(found)
        if self.weight * len(found) * tables.base**2 >= LARGEST:  # no divisor is above the weight
            raise OverLimit("search: a case has too many orbits above it")
        orbit = sum(1 << member for member in found)
        inside = Branch(
            Node(*with_piece(tables, *self.node, spot)),
            [symmetry for symmetry in self.symmetries if symmetry[spot] == spot],
            self.orbits + (orbit,) * (len(found) > 1),
            self.weight * len(found),
        )
        return inside, self._replace(node=self.node._replace(free=self.node.free & ~orbit))


def leaves(root: Branch, tables: Tables, spots: Iterable[int | None]) -> Iterator[Branch]:
    """The tree in prefix order: a spot is followed by its two subtrees, and None is a leaf."""
    pending = [root]
    for spot in spots:
        if not pending:
            raise Rejected("search: the tree goes on after its last case")
        if spot is None:
            yield pending.pop()._replace(symmetries=())
        else:
            pending += reversed(pending.pop().split(tables, spot))
    if pending:
        raise Rejected("search: the tree lacks a case")


class Walker(NamedTuple):
    """What all cases share."""

    tables: Tables
    bounds: list[str]
    early: int
    one_will_do: bool  # whether to stop at a solution
    walk: Loop  # or its compiled copy

    def stack(self, branch: Branch) -> Stack:
        t, node, width = self.tables, branch.node, self.tables.bit.size
        spots, levels = len(t.bit), t.room + 1
        return Stack(
            chosen=Sets(width, [node.chosen] * levels),
            free=Sets(width, [node.free] * levels),
            unmet=Sets(width, [node.unmet] * levels),
            wanted=Sets(width, [node.wanted] * levels),
            branches=Sets(width, [0] * levels),
            again=_zeros(levels),
            gains=Sets(width, [0] * (levels * DIGITS * ("gain" in self.bounds))),
            by_gain="gain" in self.bounds,
            by_cliques="cliques" in self.bounds,
            by_lookahead="lookahead" in self.bounds,
            early=min(self.early, LARGEST),
            may=Sets(width, [0, 0] * t.circuit.blocks),
            orbits=Sets(width, [*branch.orbits, reduce(or_, branch.orbits, 0)]),
            depth=len(branch.orbits),
            keys=_zeros(SLOTS),
            tally=_zeros(SLOTS),
            example=_zeros(1 + spots),
        )


def search_case(search: Walker, case: Case) -> Json:
    """Search the case's branch within its budget, or give None if that is too small.

    The result has the `visits`; the `leaves`, each [value, loose
    spots, divisor, number]; and the spots of an `example`, or None if there is no solution.
    """
    t, branch, budget = search.tables, case.data, case.budget
    s, size, base = search.stack(branch), ones(branch.node.chosen), t.base
    budget = min(budget, LARGEST)
    visits = search.walk(t, s, size, budget, search.one_will_do)
    if not s.example[0]:
        return {"visits": visits, "leaves": [], "example": None} if visits <= budget else None
    found = compress(zip(s.keys, s.tally, strict=True), s.keys)
    leaves = [[key % base, key // base % base, key // base**2, number] for key, number in found]
    marked = sorted(compress(count(), s.example[1:]), key=lambda spot: -s.example[1 + spot])
    whole = visits <= budget and len(leaves) < SLOTS  # a full table may have lost some
    example = marked[: max(s.example[1:].count(2), t.fewest)]
    if whole or search.one_will_do:
        return {"visits": visits, "leaves": leaves, "example": example}
    return None


def add_ways(ways: dict[int, Fraction], t: Tables, weight: int, leaves: list[list[int]]) -> None:
    """Add what the leaves of a case count for, by value."""
    for value, loose, divisor, number in leaves:
        for more in range(loose + 1):
            if measured(t.circuit) or t.fewest <= value + more <= t.room:
                share = Fraction(number * comb(loose, more) * weight, divisor)
                key = t.start + t.step * (value + more)
                ways[key] = ways.get(key, 0) + share


def _zeros(size: int) -> "array[int]":
    return array("q", [0]) * size
