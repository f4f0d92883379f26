"""A model's rows over placement variables alone, and the steps that derive them.

A clause over "any" gates *unfolds*: a gate gives way to its inputs, and a negated gate to one
clause for each input. Other rows with gates are left out.
"""

from collections.abc import Collection, Iterable, Sequence
from copy import copy
from itertools import chain, product
from math import prod

from ...kernel.statement.model import Model
from ...kernel.statement.rows import Row, at_least
from ..proof.log import Log

MOST_LITERALS = 5_000_000
MOST_CLAUSES = 5000  # from one row


class _CannotUnfold(Exception):
    pass


class GateFree:
    def __init__(self, model: Model) -> None:
        self.placement_variables, self._gates = model.placement_variables, list(model.gates)
        self.stated: list[Row] = []  # the model's rows that have no gate
        self.unfolded: dict[Row, Row] = {}  # each clause, and the row that it is from
        self.complete = True  # whether all these rows together say as much as the model
        self.variables = model.placement_variables  # no later one is in any of them
        self._budget = MOST_LITERALS
        self._add(model.rows)

    @property
    def rows(self) -> list[Row]:
        return [*self.stated, *self.unfolded]

    def shortest(self, clauses: Iterable[Row]) -> list[Row]:
        """A few of these unfolded clauses: all would make a slow relaxation, and these say most."""
        return sorted(clauses, key=lambda row: len(row[0]))[: 2 * len(self._gates)]

    def with_rows(self, rows: Iterable[Row]) -> "GateFree":
        other = copy(self)
        other.stated, other.unfolded = list(self.stated), dict(self.unfolded)
        other._add(rows)
        return other

    def with_gates(self, gates: Iterable[int]) -> "GateFree":
        """With clauses that let each of these literals be true only when its gate says so."""
        other = self.with_rows(())
        other.variables += len(self._gates)
        for gate in gates:
            other._unfold(at_least([-gate, gate], 1), (gate,), -gate)
        return other

    def _add(self, rows: Iterable[Row]) -> None:
        for row in rows:
            literals, _, least = row
            if not literals or max(-literals[0], literals[-1]) <= self.placement_variables:
                self.stated.append(row)
            elif least == 1:
                self._unfold(row, literals)
            else:
                self.complete = False

    def _unfold(self, source: Row, literals: Sequence[int], *kept: int) -> None:
        try:
            for clause in self._either(literals):
                if clause.isdisjoint(map(int.__neg__, clause)):
                    self.unfolded[at_least([*clause, *kept], 1)] = source
        except (_CannotUnfold, RecursionError):
            self.complete = False

    def _either(self, literals: Sequence[int]) -> list[set[int]]:
        """Clauses that together say that one of the literals is true."""
        plain = [x for x in literals if abs(x) <= self.placement_variables]
        gates = [self._clauses(x) for x in literals if abs(x) > self.placement_variables]
        if prod(map(len, gates)) > MOST_CLAUSES:
            raise _CannotUnfold
        clauses = []
        for choice in product(*gates):
            clauses.append(set(chain(plain, *choice)))
            self._budget -= len(clauses[-1]) + 8
            if self._budget < 0:
                raise _CannotUnfold
        return clauses

    def _clauses(self, gate: int) -> list[set[int]]:
        inputs, _, least = self._definition(gate)
        if least != 1 or self._budget < 0:
            raise _CannotUnfold
        return (
            self._either(inputs) if gate > 0 else [c for x in inputs for c in self._either((-x,))]
        )

    def _definition(self, gate: int) -> Row:
        return self._gates[abs(gate) - self.placement_variables - 1]

    def derive(self, row: Row, log: Log) -> int:
        """Derive one of the `unfolded` clauses, and return its id."""
        source = self.unfolded[row]
        # The source is in the log already, or it is a gate and its negation and needs no premise.
        ids = [log.derive(source, []), *(self._premises(source[0], set(row[0]), log) or ())]
        return log.derive(row, ids, None, sum(len(log.rows[i - 1][0]) for i in ids))

    def _premises(
        self, literals: Iterable[int], false: Collection[int], log: Log
    ) -> list[int] | None:
        """Rows which show that the literals are false if those in `false` are, or else None."""
        ids = []
        for gate in (literal for literal in literals if literal not in false):
            if abs(gate) <= self.placement_variables:
                return None
            inputs, _, _ = self._definition(gate)
            for option in [inputs] if gate > 0 else [(-x,) for x in inputs]:
                if (below := self._premises(option, false, log)) is not None:
                    break
            else:
                return None
            if gate > 0:
                ids += [log.if_true(gate), *below]
            else:
                implied = at_least([-gate, *option], 1)
                ids += [log.derive(implied, [log.if_false(-gate)], None, len(inputs)), *below]
        return ids
