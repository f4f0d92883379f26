"""Sets of squares that hold few pieces: the statement's lines, and cliques grown from its pairs."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import cached_property
from itertools import combinations
from operator import neg
from typing import NamedTuple

from ...kernel.statement.rows import Row, at_most
from ..proof.log import Derivation, Log
from .components import component_labels

LONGEST_JOINED = 12  # cliques grow along the statement's lines only if these are short


class Cap(NamedTuple):
    """At most `most` of these placement variables are true, because of `row`."""

    members: tuple[int, ...]
    most: int
    row: Row | None  # None for a single variable


def cap_of(row: Row) -> Cap | None:
    """The row as "at most so many of these variables are true", if that is what it says."""
    literals, weights, least = row
    if weights is not None or least > len(literals) or literals[-1] > 0:
        return None
    members = tuple(map(neg, reversed(literals)))
    return Cap(members, len(members) - least, row) if len({*members}) == len(members) else None


class Packing:
    def __init__(self, rows: Iterable[Row]) -> None:
        self.grown: set[Row] = set()  # the cliques, which are derived when they are used
        self.others: list[Row] = []  # the rows that are not caps
        self.caps: list[Cap] = []
        self._edges: dict[int, dict[int, Row]] = defaultdict(dict)
        if pairs := self._add(rows):
            self._grow(pairs)

    def with_rows(self, rows: Iterable[Row]) -> "Packing":
        """With more rows, from which no clique is grown."""
        other = Packing(())
        other.grown, other._edges = self.grown, self._edges
        other.caps, other.others = list(self.caps), list(self.others)
        other.caps += other._add(rows)
        return other

    def _add(self, rows: Iterable[Row]) -> list[Cap]:
        """File the rows, but for those that forbid a pair, which are returned."""
        pairs = []
        for row in rows:
            if (cap := cap_of(row)) is None:
                self.others.append(row)
            elif len(cap.members) == 2 and cap.most == 1:
                pairs.append(cap)
            else:
                self.caps.append(cap)
        return pairs

    @property
    def rows(self) -> list[Row]:
        """Rows that imply those given."""
        return [cap.row for cap in self.caps if cap.row] + self.others

    def _grow(self, pairs: list[Cap]) -> None:
        edges = self._edges
        for members, most, row in self.caps:
            if row and most == 1 and len(members) <= LONGEST_JOINED:
                for one in members:
                    edges[one].update((other, row) for other in members if other != one)
        for (one, other), _, row in pairs:
            if row:
                edges[one][other] = edges[other][one] = row
        inside: set[tuple[int, ...]] = set()
        for pair in sorted(pairs):
            if pair.members in inside:
                continue
            one, other = clique = list(pair.members)
            common = edges[one].keys() & edges[other].keys()
            if not common:
                self.caps.append(pair)
                continue
            while common:
                clique.append(min([x for x in common if x > one] or common))
                common &= edges[clique[-1]].keys()
            members = tuple(sorted(clique))
            inside.update(combinations(members, 2))
            row = at_most(members, 1)
            self.grown.add(row)
            self.caps.append(Cap(members, 1, row))

    def justify(self, row: Row, log: Log) -> int:
        """The id of one of `rows`, which is derived now if it is a grown clique."""
        return log.prove(row, self.derivation)

    def derivation(self, clique: Row) -> Derivation:
        """From the clique without its last member, and that member's edges."""
        *others, last = (-literal for literal in clique[0])
        size = len(others)
        premises = Counter[Row | int](self._edges[last][other] for other in others)
        smaller = self._edges[others[0]][others[1]] if size == 2 else at_most(others, 1)
        premises[smaller] += size - 1
        return Derivation(premises, size)

    @cached_property
    def caps_of(self) -> dict[int, list[Cap]]:
        found: dict[int, list[Cap]] = defaultdict(list)
        for cap in self.caps:
            for member in cap.members:
                found[member].append(cap)
        return found

    def cover(self, variables: Iterable[int], below: int | None = None) -> list[Cap]:
        """Split the variables greedily into caps, each of fewer than `below` pieces."""
        left = set(variables)
        parts = []
        for variable in sorted(left):
            if variable not in left:
                continue
            best, density = Cap((variable,), 1, None), 1.0
            for cap in self.caps_of[variable]:
                if below is None or cap.most < below:
                    members = left.intersection(cap.members)
                    if cap.most < density * len(members):
                        best = Cap(tuple(sorted(members)), cap.most, cap.row)
                        density = cap.most / len(members)
            parts.append(best)
            left.difference_update(best.members)
        return parts

    def partitions(self, variables: Iterable[int], below: int) -> list[list[Cap]]:
        """Ways to split the variables into caps of fewer than `below` pieces, tightest first.

        Parallel lines are disjoint, so they fall into one family. Each connected part of the
        board, such as a colour for bishops, takes its own best family.
        """
        wanted = set(variables)
        banned = {x for cap in self.caps if not cap.most for x in cap.members} & wanted
        fixed = self.cover(banned, 1)
        wanted -= banned
        caps = [
            Cap(members, cap.most, cap.row)
            for cap in self.caps
            if 0 < cap.most < below and not wanted.isdisjoint(cap.members)
            if len(members := tuple(x for x in cap.members if x in wanted)) > cap.most
        ]
        choices = []
        for part, inside in _components(wanted, caps):
            options = [self.cover(part, below)]
            for family in disjoint_families([cap.members for cap in inside]):
                taken = [inside[i] for i in family]
                rest = part.difference(*(cap.members for cap in taken))
                options.append(taken + self.cover(rest, below))
            distinct = {frozenset(option): option for option in options[1:]}
            ranked = sorted(distinct.values(), key=total) or options
            choices.append(
                ranked if total(ranked[0]) <= total(options[0]) else options[:1] + ranked
            )
        return [
            fixed + [cap for ranked in choices for cap in ranked[min(rank, len(ranked) - 1)]]
            for rank in range(max(map(len, choices), default=1))
        ]


def total(caps: Iterable[Cap]) -> int:
    return sum(cap.most for cap in caps)


def disjoint_families(sets: list[tuple[int, ...]], most: int = 16) -> list[list[int]]:
    """Put each set's index in the first family that none of its members is in yet."""
    families: list[tuple[list[int], set[int]]] = []
    for index, members in enumerate(sets):
        for family, used in families:
            if used.isdisjoint(members):
                family.append(index)
                used.update(members)
                break
        else:
            if len(families) < most:
                families.append(([index], set(members)))
    return [family for family, _ in families]


def _components(variables: set[int], caps: list[Cap]) -> list[tuple[set[int], list[Cap]]]:
    """The parts that no cap joins, each with its caps."""
    label = component_labels(max(variables, default=0), (cap.members for cap in caps))
    found: dict[int, tuple[set[int], list[Cap]]] = defaultdict(lambda: (set(), []))
    for variable in sorted(variables):
        found[label[variable]][0].add(variable)
    for cap in caps:
        found[label[cap.members[0]]][1].append(cap)
    return list(found.values())
