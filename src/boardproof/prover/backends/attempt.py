"""One run of the solver, on a whole CNF or on one cube of it."""

from collections.abc import Iterable

from ...kernel.statement.model import Placement
from ..encoding.connections import cuts_against
from ..encoding.formula import Cnf
from ..proof.steps import Clause, Solution, Step
from ..proof.trees import Cube
from ..proof.trim import by_empty_clause, trimmed
from .cadical import Solver

SLICE = 1000  # conflicts in the first call. Later calls are longer, as each costs it its stride.
LONGEST_SLICE = 20_000


class Attempt(Solver):
    """It cuts off models that are not connected. In a count it lists and excludes solutions."""

    def __init__(self, cnf: Cnf, cube: Cube = ()) -> None:
        self.cnf, self.cube = cnf, cube
        self.clauses: list[list[int]] = []
        self.solutions: list[Placement] = []
        self.steps: list[Step] = []
        self.refuted, self._calls = False, 0
        links = sum(len(connection.links) for connection in cnf.model.connections)
        self._work_per_call = 100 + cnf.variables // 4 + 2 * links
        super().__init__((), steady=cnf.steady)
        self.extend([*cnf.clauses, *([literal] for literal in cube)])

    def extend(self, clauses: Iterable[list[int]]) -> None:
        for clause in clauses:
            self.clauses.append(clause)
            self.refuted |= not clause
            if not self.refuted:
                self.add(clause)

    def advance(self, conflicts: int = 0) -> Placement | None:
        """Go on for a while. Return any model of the CNF that is met and cannot be listed."""
        if self.refuted:
            return None
        self._calls += 1
        slice_ = min(LONGEST_SLICE, max(SLICE, super().work() // 100))
        satisfiable = self.solve(conflicts or slice_)
        self.refuted = satisfiable is False
        if not satisfiable:
            return None
        placement = self.placement(self.cnf.model.placement_variables)
        if cuts := cuts_against(placement, self.cnf.model):
            self.steps += cuts
            self.extend(list(cut.literals) for cut in cuts)
            return None
        if not (self.cnf.counting and self.cnf.model.allows(placement)):
            return placement
        self._exclude(placement)
        return None

    def work(self) -> int:
        return super().work() + self._calls * self._work_per_call

    def refutation(self, core: bool) -> tuple[bytes, list[int]]:
        """LRAT, and the indices of the clauses that it is about: all, or just the `core`."""
        if [] in self.clauses:
            return by_empty_clause(self.clauses), list(range(len(self.clauses)))
        return trimmed(self.proof(), len(self.clauses), core)

    def _exclude(self, placement: Placement) -> None:
        """A square that is empty because a cap is full need not stand in the clause."""
        empty = set(range(1, self.cnf.model.placement_variables + 1)) - placement
        rows = [self.cnf.rows + len(self.cube) + len(self.steps) + 1]
        for members, most, row in self.cnf.caps:
            if not empty:
                break
            if len(members & placement) == most and not empty.isdisjoint(members):
                empty -= members
                rows.append(row)
        clause = [*(-x for x in sorted(placement)), *sorted(empty)]
        self.solutions.append(placement)
        self.steps += [Solution(sorted(placement)), Clause(clause, rows, None)]
        self.extend([clause])
