"""Searching one case, and adding up what its leaves count for."""

from array import array
from collections.abc import Sequence
from fractions import Fraction
from functools import reduce
from itertools import compress
from math import comb
from operator import or_
from typing import NamedTuple

from ...data import Json
from ...errors import Rejected
from ..bits import Sets, members, ones
from ..cases import Case
from ..loops import Loop
from .bounds import DIGITS
from .circuit import Values
from .private import Occupancy
from .shapes import LARGEST
from .tables import Scale, Tables
from .tree import Branch
from .walk import CHOSEN, SLOTS, UNCONSTRAINED, Leaves, Stack, choose


class Walker(NamedTuple):
    """What all cases share."""

    tables: Tables
    bounds: Sequence[str]
    early: int
    one_will_do: bool  # whether to stop at a solution
    walk: Loop  # or its compiled copy

    def stack(self, branch: Branch) -> Stack | None:
        """With the branch's sites chosen, or None if that alone shows that it has no solution."""
        tables, stack = self.tables, self._root_stack()
        stack.free[0] &= ~branch.excluded
        for depth, site in enumerate(members(branch.chosen)):
            is_free = depth < tables.most and stack.free[depth] >> site & 1
            if not is_free or not choose(tables, stack, depth, site):
                return None
        return stack

    def _root_stack(self) -> Stack:
        tables, width, depths = self.tables, self.tables.bit.size, self.tables.deepest + 1
        needs, sums = (1 << len(tables.needs.sites)) - 1, len(tables.circuit.least)
        uses_gain = "gain" in self.bounds

        def from_root(first: int) -> Sets:
            return Sets(width, [first] + [0] * tables.deepest)

        return Stack(
            chosen=from_root(0),
            free=from_root(tables.allowed[0]),
            unmet=from_root(needs),
            in_force=from_root(tables.needs.unconditional[0]),
            branches=from_root(0),
            revisit=_zeros(depths),
            occupancy=Occupancy(from_root((1 << tables.private.set_count) - 1), from_root(0)),
            gains=Sets(width, [0] * (depths * DIGITS) if uses_gain else []),
            values=Values(
                possible=Sets(width, [0] * tables.circuit.sides),
                decided_at=array("q", [LARGEST]) * sums,
                early=min(self.early, sums),
            ),
            uses_gain=uses_gain,
            uses_cliques="cliques" in self.bounds,
            uses_lookahead="lookahead" in self.bounds,
        )

    def no_leaves(self, branch: Branch) -> Leaves:
        orbits = [orbit & self.tables.allowed[0] for orbit in branch.orbits]
        return Leaves(
            orbit_count=len(orbits),
            orbits=Sets(self.tables.bit.size, [*orbits, reduce(or_, orbits, 0)]),
            value=_zeros(SLOTS),
            unconstrained=_zeros(SLOTS),
            divisor=_zeros(SLOTS),
            number=_zeros(SLOTS),
            found=_zeros(1),
            example=_zeros(self.tables.size),
        )


def search_case(walker: Walker, case: Case) -> Json:
    """Search the case's branch, or give None if it is too large for its budget or its table.

    The result has the number of `visits`; the `leaves`, each as [value, unconstrained sites,
    divisor, number]; and the sites of an `example`, or None if there is no solution.
    """
    tables, branch, budget = walker.tables, case.data, min(case.budget, LARGEST)
    if (stack := walker.stack(branch)) is None:
        return {"visits": 1, "leaves": [], "example": None}
    leaves = walker.no_leaves(branch)
    visits = walker.walk(tables, stack, leaves, ones(branch.chosen), budget, walker.one_will_do)
    if visits > budget and not (walker.one_will_do and leaves.found[0]):
        return None
    if not leaves.found[0]:
        return {"visits": visits, "leaves": [], "example": None}
    columns = leaves.value, leaves.unconstrained, leaves.divisor, leaves.number
    slots = compress(range(SLOTS), leaves.number)
    found = [[column[slot] for column in columns] for slot in slots]
    if len(found) == SLOTS:
        return None
    chosen = [site for site, mark in enumerate(leaves.example) if mark == CHOSEN]
    more = [site for site, mark in enumerate(leaves.example) if mark == UNCONSTRAINED]
    example = chosen + more[: max(0, tables.fewest - len(chosen))]
    return {"visits": visits, "leaves": found, "example": example}


class Totals:
    """What the leaves of the cases so far count for, by the value of the measure."""

    def __init__(self, tables: Tables, scale: Scale) -> None:
        self._tables, self._scale = tables, scale
        self._leaves: dict[tuple[int, int], Fraction] = {}

    def add(self, branch: Branch, leaves: list[list[int]]) -> None:
        for value, unconstrained, divisor, number in leaves:
            before = self._leaves.get((value, unconstrained), 0)
            self._leaves[value, unconstrained] = before + Fraction(number * branch.weight, divisor)

    def tally(self) -> dict[int, int]:
        tables, ways = self._tables, dict[int, Fraction]()
        for (value, unconstrained), number in self._leaves.items():
            for more in range(unconstrained + 1):
                if tables.measured or tables.fewest <= value + more <= tables.most:
                    measure = self._scale.start + self._scale.step * (value + more)
                    ways[measure] = ways.get(measure, 0) + number * comb(unconstrained, more)
        if any(number.denominator != 1 for number in ways.values()):
            raise Rejected("search: the weights of the solutions do not add up to a whole number")
        return {measure: int(number) for measure, number in ways.items()}


def _zeros(size: int) -> "array[int]":
    return array("q", [0]) * size
