"""The prover's record of one proof: the steps so far, and the rows and clauses that they give."""

from collections.abc import Iterable, Sequence
from copy import copy

from ...kernel.evidence.steps import Proof
from ...kernel.statement.model import Model
from ...kernel.statement.rows import Row, definition
from .steps import Clause, Define, Derive, Step


class Log:
    """Numbers rows and variables as the kernel will. It checks nothing."""

    def __init__(self, model: Model) -> None:
        self.model, self.variables = model, model.variables
        self.rows: list[Row] = Proof(model, counting=False).rows
        self.given = len(self.rows)  # the statement's rows, with those of its gates
        # The id of each row without weights, the statement's and those derived.
        self.ids = {row: i for i, row in enumerate(model.rows, 2 * len(model.gates) + 1)}
        self.steps: list[Step] = []
        self.clauses: list[list[int]] = []
        self.defined = {gate: 2 * i + 1 for i, gate in enumerate(model.gates.values())}
        self._known: set[frozenset[int]] = set()

    def copy(self) -> "Log":
        other = copy(self)
        for name in ("rows", "ids", "steps", "clauses", "defined", "_known"):
            setattr(other, name, copy(getattr(self, name)))
        return other

    def add(self, step: Step, *rows: Row) -> int:
        """Record a step, and return the id of the last row that it adds."""
        self.steps.append(step)
        self.rows += rows
        return len(self.rows)

    def define(self, literals: Sequence[int], least: int, weights: list[int] | None = None) -> int:
        """A new variable that is true just when the row holds."""
        self.variables += 1
        halves = definition(self.variables, (literals, weights, least))
        step = Define(self.variables, literals, weights, least)
        self.defined[self.variables] = self.add(step, *halves) - 1
        return self.variables

    def if_true(self, variable: int) -> int:
        """The id of the row that says what holds if a defined variable is true."""
        return self.defined[variable]

    def if_false(self, variable: int) -> int:
        return self.defined[variable] + 1

    def derive(self, row: Row, ids: list[int], times: list[int] | None = None, own: int = 1) -> int:
        if row not in self.ids:
            step = Derive(*row, own, ids, times)
            self.ids[row] = self.add(step, row)
        return self.ids[row]

    def clause(
        self, literals: Iterable[int], ids: list[int], times: list[int] | None = None
    ) -> None:
        """Add a clause to the CNF. CaDiCaL must not see a repeated literal or a tautology."""
        clause = list(dict.fromkeys(literals))
        key = frozenset(clause)
        if key not in self._known and len(set(map(abs, clause))) == len(clause):
            self._known.add(key)
            self.clauses.append(clause)
            self.add(Clause(clause, ids, times), (clause, None, 1))
