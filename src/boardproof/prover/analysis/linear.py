"""A model as linear rows with few gates, for the methods that take every variable to be free.

Clauses are unfolded by the kernel's rule, and one that still has a single small gate becomes a
weighted row. A gate that is left stays as a variable, with rows that let its literal be true only
if its definition says so. Connectivity is left out.
"""

from collections.abc import Iterable
from itertools import chain
from operator import itemgetter

from ...kernel.evidence.unfolding import unfolded_once
from ...kernel.statement.model import Model
from ...kernel.statement.rows import Row, Sum, at_least, definition, weighted_at_least, weights_of
from ..proof.log import Derivation

MOST_LITERALS = 2_500_000  # beyond which gates stay, as unfolding them takes too much memory
FEW_INPUTS = 40  # of a gate whose row may be copied into each clause that has it
HEAVIEST = 1 << 40  # a greater total weight is beyond floating point and machine integers


class LinearRows:
    def __init__(self, model: Model, measured: Iterable[int] = ()) -> None:
        """The `measured` literals stay, even if they are gates."""
        self.rows: list[Row] = []
        self.derivations: dict[Row, Derivation] = {}  # of the rows that the model does not state
        self.kept: set[int] = set()  # the literals of the gates that stay
        self.complete = True  # whether the rows say all that the model does, but for connectivity
        self._model = model
        self._definitions = {gate: row for row, gate in model.gates.items()}
        self._foldable = dict(self._definitions)
        circuits = {connection.circuit for connection in model.connections}
        # Each row, and the literal whose meaning it gives, or 0.
        self._queue = [(row, 0) for row in model.rows if row not in circuits]
        self._keep(measured)
        budget = 0  # of literals, as gates within gates may unfold to more than was foreseen
        if model.gates and gained_by_unfolding(model) <= MOST_LITERALS:
            budget = 2 * MOST_LITERALS
        for row, subject in self._queue:
            unfolded = unfolded_once(row, self._foldable) if budget > 0 else None
            if unfolded is not None:
                for new in unfolded:
                    budget -= len(new[0])
                    self._add(new, subject, self._unfolding(row, new))
            elif budget > 0 and (gate := self._lone_threshold(row)):
                self._add_with_threshold(row, subject, gate)
            elif row[1] is not None and sum(row[1]) > HEAVIEST:
                self.complete = False
            else:
                self.rows.append(row)
                if model.gates:
                    self._keep(x for x in row[0] if x != -subject)

    def _add(self, row: Row, subject: int, derivation: Derivation) -> None:
        literals, _, least = row
        always_holds = least <= 0 or (
            least == 1 and not set(literals).isdisjoint(map(int.__neg__, literals))
        )
        if not (always_holds or row in self.derivations or row in self._model.rows):
            self.derivations[row] = derivation
            self._queue.append((row, subject))

    def _lone_threshold(self, row: Row) -> int | None:
        """A clause's only gate, if it has few inputs."""
        literals, weights, least = row
        gates = [x for x in literals if abs(x) in self._foldable]
        if least != 1 or weights or len(gates) != 1:
            return None
        return gates[0] if len(self._foldable[abs(gates[0])][0]) <= FEW_INPUTS else None

    def _add_with_threshold(self, clause: Row, subject: int, gate: int) -> None:
        """So "x, or two of its neighbours" becomes "twice x and its neighbours add up to 2"."""
        meaning = self._meaning(gate)
        least, weights = meaning[2], Sum(meaning[0], meaning[1]).coefficients()
        del weights[-gate]
        for literal in clause[0]:
            if literal != gate:
                weights[literal] += least
        row = weighted_at_least(weights, weights.values(), least)
        self._add(row, subject, Derivation({clause: least, gate: 1}))

    def _keep(self, literals: Iterable[int]) -> None:
        for literal in literals:
            if abs(literal) not in self._definitions or literal in self.kept:
                continue
            self.kept.add(literal)
            self._foldable.pop(abs(literal), None)
            inputs, _, least = defined = self._definitions[abs(literal)]
            if literal < 0 and least == 1:  # a clause for each input is tighter than their sum
                derivation = Derivation({literal: 1}, own=sum(weights_of(defined)))
                for each in inputs:
                    self._add(at_least([-literal, -each], 1), literal, derivation)
            else:
                self._add(self._meaning(literal), literal, Derivation({literal: 1}))

    def _meaning(self, literal: int) -> Row:
        """The row that says what holds if a gate's literal is true."""
        if_true, if_false = definition(abs(literal), self._definitions[abs(literal)])
        return weighted_at_least(*(if_true if literal > 0 else if_false))

    def lines_within(self, variables: Iterable[int]) -> dict[int, list[Row]]:
        """The unfolded gates that say "one of these variables is true", with their definitions."""
        inside, lines = set(variables), {}
        for gate, (inputs, _, least) in self._foldable.items():
            if least == 1 and len(inputs) > 2 and inside.issuperset(inputs):
                lines[gate] = [self._meaning(gate), self._meaning(-gate)]
                for literal, row in zip((gate, -gate), lines[gate], strict=True):
                    self.derivations.setdefault(row, Derivation({literal: 1}))
        return lines

    def _unfolding(self, clause: Row, new: Row) -> Derivation:
        """Add to the clause the meanings of the gates that gave way, so that these gates cancel."""
        weights = Sum(clause[0], clause[1]).coefficients()
        gone = [x for x in weights if abs(x) in self._foldable and x not in new[0]]
        times = heaviest = 1
        for literal in gone:
            defined = self._definitions[abs(literal)]
            total = sum(weights_of(defined))
            # In its meaning, the negated literal weighs as much as the right side.
            times = max(times, defined[2] if literal > 0 else total - defined[2] + 1)
            heaviest = max(heaviest, total)
        premises: dict[Row | int, int] = {clause: times, **{x: weights[x] for x in gone}}
        if len(clause[0]) == 1:  # the new row is the meaning itself, and need not be a clause
            return Derivation(premises, weights.total())
        return Derivation(premises, weights.total() * (times + heaviest))  # it outweighs the rest


def linear_size(model: Model) -> int:
    """About how many literals the linear rows have."""
    stated = sum(map(len, map(itemgetter(0), chain(model.rows, model.gates))))
    gained = gained_by_unfolding(model)
    return stated + gained if gained <= MOST_LITERALS else stated


def gained_by_unfolding(model: Model) -> int:
    """About how many literals the clauses would gain."""
    sizes = {gate: len(inputs) for (inputs, _, _), gate in model.gates.items()}
    if not sizes:
        return 0
    clauses = (literals for literals, _, least in model.rows if least == 1)
    return sum(sizes.get(abs(x), 0) for literals in clauses for x in literals)
