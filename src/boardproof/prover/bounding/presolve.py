"""Reductions that make a program smaller, and often split it into parts.

A reduction such as "a piece here may as well stand there" loses solutions, so no sum of rows shows
it. Instead a new variable is defined as "here or there", and takes the place of both. The rows in
which it stands then follow from the old ones, and so does a row that compares the costs.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import count
from typing import NamedTuple

from ...kernel.statement.rows import Row, at_least, weighted_at_least, weights_of
from ..proof.log import Derivation, Log
from .program import Program, Solution, is_true

MOST_CLAUSES = 60  # a literal that stands in more is seldom worth comparing with others
LONGEST_CLAUSE = 60
OUTWEIGHS = 4  # a multiplier for a clause's negation, above its literals' weights in the premises


class Either(NamedTuple):
    """A new literal, true when one of two others is, and the way back to the old variables."""

    literal: int
    inputs: tuple[int, int]
    if_true: Sequence[int]  # literals to make true
    if_false: Sequence[int]


class Presolve:
    """The original cost is at least `paid` more than the reduced one, by the sum of `accounts`."""

    def __init__(self, program: Program, last_variable: int) -> None:
        self.paid = 0
        self.accounts = Counter[Row | int]()
        self.derivations: dict[Row, Derivation] = {}
        self.defined: list[Either] = []
        self._last_variable = last_variable
        self._costs = Counter(program.costs)
        self._rows: dict[Row, int] = {}  # each with a key, as hashing a long row is slow
        self._keys = count()
        self._uses = defaultdict[int, dict[int, Row]](dict)  # by literal, then by key
        self._fixed: list[int] = []
        self._touched = 0  # literals in the rows that were removed, a measure of work
        self._seen = set(program.rows)
        self._forcing: list[Row] = []  # rows that need all their literals
        self._waiting: dict[int, None] = {}  # variables whose rows have changed
        for row in program.rows:
            self._insert(row)

    @property
    def program(self) -> Program:
        return Program(list(self._rows), dict(+self._costs))

    def reduced(self, solution: Solution) -> Solution:
        """A solution of the reduced program that costs no more."""
        true = set(solution)
        for literal, inputs, _, _ in self.defined:
            if any(is_true(x, true) for x in inputs) == (literal > 0):
                true.add(abs(literal))
        return frozenset(true)

    def restored(self, solution: Solution) -> Solution:
        """The original solution, given one of the reduced program's rows."""
        free = [-x for x in +self._costs if not (self._uses[x] or self._uses[-x])]
        true = {x for x in (*solution, *self._fixed, *free) if x > 0}
        for literal, _, if_true, if_false in reversed(self.defined):
            true.update(x for x in (if_true if is_true(literal, true) else if_false) if x > 0)
        return frozenset(true)

    def define(self, log: Log) -> None:
        for literal, (one, other), _, _ in self.defined:
            if literal > 0:
                log.define([one, other], 1)
            else:
                log.define([-one, -other], 2)

    def reducing(self) -> Iterator[int]:
        """Apply the reductions until none is left, and yield the work."""
        while self._forcing or self._waiting:
            before = self._touched
            if self._forcing:
                self._propagate()
            else:
                self._reduce(self._waiting.popitem()[0])
            yield 12 + (self._touched - before) // 2

    def _reduce(self, variable: int) -> None:
        for literal in (variable, -variable):
            if self._uses[literal] and not self._uses[-literal] and not self._costs[literal]:
                self._fix({literal: None})
        if not self._only_in_clauses(variable):
            return
        for literal in (variable, -variable):
            self._drop_subsumed(literal)
        for literal in (variable, -variable):
            if self._merge_dominated(literal) or self._fold(literal):
                return

    def _with(self, *literals: int) -> list[Row]:
        """The rows that have any of these literals."""
        found: dict[int, Row] = {}
        for literal in literals:
            found |= self._uses[literal]
        return list(found.values())

    def _only_in_clauses(self, literal: int) -> bool:
        rows = self._with(literal, -literal)
        return 0 < len(rows) <= MOST_CLAUSES and all(map(_is_short_clause, rows))

    def _insert(self, row: Row) -> None:
        literals, _, least = row
        if least > 0 and row not in self._rows:
            key = self._rows[row] = next(self._keys)
            for literal in literals:
                self._uses[literal][key] = row
                self._waiting[abs(literal)] = None
            if least == sum(weights_of(row)) and len(set(map(abs, literals))) == len(literals):
                self._forcing.append(row)

    def _remove(self, row: Row) -> None:
        key = self._rows.pop(row)
        self._touched += len(row[0]) + 15
        for literal in row[0]:
            self._uses[literal].pop(key, None)
            self._waiting[abs(literal)] = None

    def _derived(self, row: Row, derivation: Derivation) -> Row:
        if row not in self._seen:
            self._seen.add(row)
            self.derivations[row] = derivation
        return row

    def _propagate(self) -> None:
        """Fix the literals of the rows that need them all."""
        units: dict[int, Row | None] = {}
        for row in filter(self._rows.__contains__, self._forcing):
            derivation = Derivation({row: 1})
            for literal in row[0]:
                if -literal not in units:
                    units[literal] = self._derived(at_least([literal], 1), derivation)
        self._forcing = []
        self._fix(units)

    def _fix(self, units: dict[int, Row | None]) -> None:
        """Make literals true. One that costs nothing and harms no row needs no unit row."""
        self._fixed += units
        for literal, unit in units.items():
            self._costs.pop(-literal, 0)
            if (cost := self._costs.pop(literal, 0)) and unit:
                self._pay(cost, unit, cost)
        for row in self._with(*units, *(-x for x in units)):
            self._remove(row)
            least, rest, premises = row[2], Counter[int](), Counter[Row | int]([row])
            for literal, weight in zip(row[0], weights_of(row), strict=True):
                if literal in units:
                    least -= weight
                elif unit := units.get(-literal):
                    premises[unit] += weight
                else:
                    rest[literal] += weight
            if least > 0:
                shorter = weighted_at_least(rest, rest.values(), least)
                self._insert(self._derived(shorter, Derivation(premises)))

    def _pay(self, amount: int, row: Row, times: int) -> None:
        self.paid += amount
        self.accounts[row] += times

    def _drop_subsumed(self, literal: int) -> None:
        """Drop each of the literal's clauses that holds all of another."""
        clauses = sorted(self._with(literal), key=lambda row: len(row[0]))
        if not clauses or len(clauses[0][0]) == len(clauses[-1][0]):
            return
        kept: list[set[int]] = []
        for clause in clauses:
            literals = set(clause[0])
            if any(map(literals.issuperset, kept)):
                self._remove(clause)
            else:
                kept.append(literals)

    def _merge_dominated(self, worse: int) -> bool:
        """Find a literal that can do all that this one does, and merge the two.

        A vertex that dominates only what another does is such a literal. So is a piece that
        attacks all that a piece beside it attacks, if as many as possible are wanted.
        """
        helped = self._with(worse)
        if helped:
            rivals = set.intersection(*(set(clause[0]) for clause in helped))
        else:
            pairs = (clause[0] for clause in self._with(-worse) if len(clause[0]) == 2)
            rivals = {-x for pair in pairs for x in pair}
        for better in sorted(rivals - {worse, -worse}):
            if (twins := self._twins(better, worse)) is not None:
                self._merge(better, worse, twins)
                return True
        return False

    def _twins(self, better: int, worse: int) -> dict[Row, Row] | None:
        """If one literal dominates another: for each clause that it harms, the other's like it."""
        costs, harmed = self._costs, self._uses[-better]
        if len(harmed) > len(self._uses[-worse]):
            return None
        if costs[better] - costs[-better] > costs[worse] - costs[-worse]:
            return None
        if costs[-worse] and at_least([-better, -worse], 1) not in self._rows:
            return None
        twins = {}
        for clause in harmed.values():
            if -worse not in clause[0]:
                twins[clause] = at_least([-worse if x == -better else x for x in clause[0]], 1)
                if twins[clause] not in self._rows:
                    return None
        return twins if self._only_in_clauses(better) else None

    def _merge(self, better: int, worse: int, twins: dict[Row, Row]) -> None:
        new = self._either((better, worse), [better, -worse], [-better, -worse])
        for clause, twin in twins.items():
            renamed = at_least([-new if x == -better else x for x in clause[0]], 1)
            self._insert(
                self._derived(renamed, Derivation({clause: 1, twin: 1, new: 1}, OUTWEIGHS))
            )
        for clause in self._with(-better, -worse):
            self._remove(clause)
        self._replace((better, worse), new)
        cost, gain, shared = (self._costs.pop(x, 0) for x in (better, -better, -worse))
        self._costs.pop(worse, 0)
        self._costs.update({new: cost, -new: gain})
        self.accounts[new] += cost
        if shared:  # the two exclude each other, so the worse one's gain is lost
            exclusion = at_least([-better, -worse], 1)
            one_of = at_least([-better, -worse, new], 2)
            self._pay(shared, self._derived(one_of, Derivation({exclusion: 1, -new: 1}, 2)), shared)
        if gain > shared:
            implied = self._derived(at_least([-better, new], 1), Derivation({-new: 1}, 2))
            self.accounts[implied] += gain - shared

    def _fold(self, middle: int) -> bool:
        """Vertex folding: a literal is needed only if one of two others, as costly, is false."""
        clauses, cost = self._with(middle), self._costs[middle]
        ends = [x for clause in clauses for x in clause[0] if x != middle]
        if len(clauses) != 2 or len(ends) != 2 or not cost:
            return False
        for x in (middle, *ends):
            if self._costs[x] != cost or self._uses[-x] or not self._only_in_clauses(x):
                return False
        one, other = ends
        new = self._either((one, other), [one, other, -middle], [-one, -other, middle])
        for clause in clauses:
            self._remove(clause)
        self._replace((one, other), new)
        for x in (middle, one, other):
            del self._costs[x]
        self._costs[new] = cost
        premises: dict[Row | int, int] = {clauses[0]: 1, clauses[1]: 1, new: 1}
        account = at_least([middle, one, other, -new], 2)
        self._pay(cost, self._derived(account, Derivation(premises, 2)), cost)
        return True

    def _either(self, inputs: tuple[int, int], if_true: list[int], if_false: list[int]) -> int:
        """It is negative if both inputs are, so that "at most one piece" keeps its form."""
        self._last_variable += 1
        literal = self._last_variable if max(inputs) > 0 else -self._last_variable
        self.defined.append(Either(literal, inputs, if_true, if_false))
        return literal

    def _replace(self, inputs: tuple[int, int], new: int) -> None:
        """Put the new variable for its inputs in the clauses that have them."""
        for clause in self._with(*inputs):
            self._remove(clause)
            renamed = at_least({new if x in inputs else x for x in clause[0]}, 1)
            self._insert(self._derived(renamed, Derivation({clause: 1, -new: 1}, OUTWEIGHS)))


def _is_short_clause(row: Row) -> bool:
    literals, weights, least = row
    is_short = least == 1 and weights is None and len(literals) <= LONGEST_CLAUSE
    return is_short and len(set(map(abs, literals))) == len(literals)
