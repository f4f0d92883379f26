"""Exploring a puzzle, and gathering the parts of the certificate that will back what is found.

The solver explores first, with no proof. Then each placement that an explanation relies on becomes
a part that says that it obeys the rules, and each impossibility a part that says there is none.
"""

from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

from ..api.proving import prove_data
from ..api.results import Result
from ..kernel.data import Json
from ..kernel.statement.model import Model, Placement
from ..kernel.statement.problem import ground
from ..kernel.statement.questions import GroundedQuestion
from ..prover.sampling import Undecided, quick_solution
from ..prover.settings import Settings
from ..runtime import deadlines
from .clues import Case


class Stopped(Exception):
    """A question was left unanswered, for this reason."""


class Study:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self._parts: list[tuple[Json, Json]] = []  # each a problem and a question
        self._answers: list[Json] = []  # what the parts must turn out to say

    def seek(self, case: Case, wanted: Sequence[int] = ()) -> Placement | None:
        """A solution, if there is one, in which many of the `wanted` literals are true."""
        deadlines.enforce()
        question = GroundedQuestion(case.question, ground(case.problem, self.settings.limits))
        try:
            return quick_solution(question.with_value(question.exactly), wanted)
        except Undecided:
            found = self._prove(*case)._findings[0].placements
            return found[0] if found else None

    def seek_any(self, cases: Iterable[Case], wanted: Sequence[int] = ()) -> Placement | None:
        solutions = (self.seek(case, wanted) for case in cases)
        return next((solution for solution in solutions if solution is not None), None)

    def settle(self, case: Case, model: Model) -> Placement | None:
        """Seek a solution, and record what is found."""
        solution = self.seek(case)
        if solution is None:
            self.record_none(case)
        else:
            self.record_solution(case.problem, solution, model)
        return solution

    def settle_best(self, problem: Json, question: Json) -> int | None:
        value: int | None = self._prove(problem, question).answer
        self._record(problem, question, value)
        return value

    def record_none(self, case: Case) -> None:
        self._record(case.problem, case.question, False)

    def record_solution(self, problem: Json, solution: Placement, model: Model) -> None:
        placement = model.write_placement(solution)
        self._record(problem, {"ask": "evaluate", "measure": "obeys", "placement": placement}, True)

    def _record(self, problem: Json, question: Json, answer: Json) -> None:
        self._parts.append((problem, question))
        self._answers.append(answer)

    def certify(self, main: Json, folder: Callable[[Json], Path]) -> Result:
        """Prove all that was recorded, in one certificate about the problem `main`."""
        parts = [
            {"question": question}
            if problem == main
            else {"problem": problem, "question": question}
            for problem, question in self._parts
        ]
        asked = {"ask": "all", "parts": parts}
        result = self._prove(main, asked, folder([main, asked]))
        if result.answers != self._answers:
            raise RuntimeError("the certificate does not bear out the explanation")
        return result

    def _prove(self, problem: Json, question: Json, out: Path | None = None) -> Result:
        result = prove_data(problem, question, out, self.settings)
        if result.status != "proved":
            raise Stopped(result.reason)
        return result
