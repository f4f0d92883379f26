"""The prover's record of one proof: the steps so far, and the rows and clauses that they give."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple

from ...kernel.evidence.steps import Proof
from ...kernel.statement.model import Model
from ...kernel.statement.rows import Row
from .steps import Clause, Cut, Define, Derive, Step

UNREAD: Row = ((), None, 0)  # holds the place of a row whose content only the kernel needs


class Derivation(NamedTuple):
    """How a row follows: `own` times its negation contradicts these multiples of premises.

    A premise is a row, or else a defined literal, which stands for what holds if it is true.
    """

    premises: Mapping[Row | int, int]
    own: int = 1


class Log:
    """Numbers rows and variables as the kernel will. It checks nothing."""

    def __init__(self, model: Model) -> None:
        self.model, self.variables = model, model.variables
        self.rows: list[Row] = Proof(model, counting=False).rows
        self.given = len(self.rows)  # the statement's rows, with those of its gates
        # The id of each of the statement's rows, and of each that `derive` has added.
        self.ids = {row: i for i, row in enumerate(model.rows, 2 * len(model.gates) + 1)}
        self.steps: list[Step] = []
        self.clauses: list[list[int]] = []
        self.defined = {gate: 2 * i + 1 for i, gate in enumerate(model.gates.values())}
        self._known: set[frozenset[int]] = set()

    def add(self, step: Step, *rows: Row) -> int:
        """Record a step, and return the id of the last row that it adds."""
        self.steps.append(step)
        self.rows += rows
        return len(self.rows)

    def define(
        self, literals: Sequence[int], least: int, weights: Sequence[int] | None = None
    ) -> int:
        """A new variable that is true just when the row holds."""
        self.variables += 1
        step = Define(self.variables, literals, weights, least)
        self.defined[self.variables] = self.add(step, UNREAD, UNREAD) - 1
        return self.variables

    def if_true(self, variable: int) -> int:
        """The id of the row that says what holds if a defined variable is true."""
        return self.defined[variable]

    def if_false(self, variable: int) -> int:
        return self.defined[variable] + 1

    def meaning(self, literal: int) -> int:
        return self.if_true(literal) if literal > 0 else self.if_false(-literal)

    def prove(self, premise: Row | int, derivation_of: Callable[[Row], Derivation]) -> int:
        """The id of a premise. It is derived, after those that it needs, unless the log has it."""
        if isinstance(premise, int):
            return self.meaning(premise)
        waiting = [] if premise in self.ids else [(premise, derivation_of(premise))]
        while waiting:
            row, (premises, own) = waiting[-1]
            missing = [x for x in premises if not isinstance(x, int) and x not in self.ids]
            if missing:
                waiting += [(each, derivation_of(each)) for each in missing]
                continue
            ids = [self.meaning(x) if isinstance(x, int) else self.ids[x] for x in premises]
            self.derive(row, ids, list(premises.values()), own)
            waiting.pop()
        return self.ids[premise]

    def derive(self, row: Row, ids: list[int], times: list[int] | None = None, own: int = 1) -> int:
        if row not in self.ids:
            step = Derive(*row, own, ids, times)
            self.ids[row] = self.add(step, row)
        return self.ids[row]

    def cut(self, step: Cut) -> None:
        self.clauses.append(list(step.literals))
        self.add(step, UNREAD)

    def clause(
        self, literals: Iterable[int], ids: list[int], times: list[int] | None = None
    ) -> None:
        """Add a clause to the CNF. CaDiCaL must not see a repeated literal or a tautology."""
        clause = list(dict.fromkeys(literals))
        key = frozenset(clause)
        if key not in self._known and len(set(map(abs, clause))) == len(clause):
            self._known.add(key)
            self.clauses.append(clause)
            self.add(Clause(clause, ids, times), UNREAD)
