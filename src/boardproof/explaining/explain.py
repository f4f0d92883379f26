"""What a setter wants to know of a puzzle, each point backed by parts of one certificate.

The solver explores first, with no proof. Then each placement that an explanation relies on becomes
a part that says that it obeys the rules, and each impossibility a part that says there is none.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from ..api.proving import prove_data
from ..api.results import Result, unknown
from ..kernel.data import Json
from ..kernel.statement.board import Cell
from ..kernel.statement.model import Model, Placement
from ..kernel.statement.problem import ground
from ..prover.placements import Undecided, quick_solution
from ..prover.settings import Settings
from ..runtime import deadlines
from .clues import Item, Puzzle


@dataclass
class Explanation:
    """Either a solution, with what follows it, or else a conflict."""

    puzzle: Puzzle
    solution: Placement | None = None
    forced: list[Cell] = field(default_factory=list)  # alike in every solution, and not by a given
    open: list[Cell] = field(default_factory=list)  # those on which solutions differ
    redundant: list[Item] = field(default_factory=list)  # without any one, no solution is gained
    needed: list[Item] = field(default_factory=list)
    conflict: list[Item] = field(default_factory=list)  # impossible, but not without any one


class _Stopped(Exception):
    """A question was left unanswered, for this reason."""


def explain(
    problem: Json, question: Json, folder: Callable[[Json], Path], settings: Settings
) -> tuple[Result, Explanation | None]:
    """Explain the placements that a "find" asks for. `folder` is given the certificate's claim."""
    study = _Study(settings)
    try:
        explanation = study.explain(Puzzle(study.restricted(problem, question), settings.limits))
        main = study.parts[0]["problem"]
        parts = [p if p["problem"] != main else {"question": p["question"]} for p in study.parts]
        asked = {"ask": "all", "parts": parts}
        result = study.prove(main, asked, folder([main, asked]))
    except (_Stopped, deadlines.TimeUp) as stop:
        return unknown(str(stop)), None
    if result.answers != study.answers:
        raise RuntimeError("the certificate does not bear out the explanation")
    return result, explanation


class _Study:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.parts: list[Json] = []
        self.answers: list[Json] = []  # what the parts must turn out to say

    def restricted(self, problem: Json, question: Json) -> Json:
        """The problem, with the value that the question asks for as one more rule."""
        measure, value = question.get("measure", "pieces"), question.get("exactly")
        if type(value) is str:
            best = {"ask": value, "measure": measure}
            value = self.prove(problem, best).answer
            self.parts.append({"problem": problem, "question": best})
            self.answers.append(value)
        if value is None:
            return problem
        rule = {"rule": "measure", "measure": measure, "exactly": value}
        return problem | {"rules": [*problem["rules"], rule]}

    def explain(self, puzzle: Puzzle) -> Explanation:
        solution = self.settle(puzzle.problem, puzzle.model)
        if solution is None:
            return Explanation(puzzle, conflict=self.conflict(puzzle))
        model = puzzle.model
        alike = self.alike_squares(puzzle, solution)
        known = model.board.barred | {model.locate(x)[1] for x in model.givens if not model.shared}
        explanation = Explanation(puzzle, solution)
        for square, cell in enumerate(model.board.squares):
            if square not in known:
                (explanation.forced if square in alike else explanation.open).append(cell)
        for item in puzzle.items:
            if item.at is not None:
                gains = any(self.settle(p, model) is not None for p in puzzle.breaking(item))
                (explanation.needed if gains else explanation.redundant).append(item)
        return explanation

    def alike_squares(self, puzzle: Puzzle, solution: Placement) -> set[int]:
        """The squares that every solution fills as this one does."""
        model, alike = puzzle.model, set(range(puzzle.model.squares))
        while alike:
            changed = puzzle.without([], _some_square_differs(model, solution, alike))
            variables = model.pieces(range(len(model.kinds)), sorted(alike))
            other = self.seek(changed, [-x if x in solution else x for x in variables])
            self.record(changed if other is None else puzzle.problem, other, model)
            if other is None:
                break
            alike -= {model.locate(variable)[1] for variable in solution ^ other}
        return alike

    def conflict(self, puzzle: Puzzle) -> list[Item]:
        """Rules are dropped first, as the fewer of them a conflict needs, the plainer it is."""
        dropped: list[Item] = []
        kept: list[Item] = []
        clues = [item for item in puzzle.items if item.at is not None]
        pending = [clues, *([item] for item in puzzle.items if item.at is None)]
        while pending:
            trial = pending.pop()
            if self.seek(puzzle.without(dropped + trial)) is None:
                dropped += trial
            elif len(trial) == 1:
                kept += trial
            else:
                pending += [trial[: len(trial) // 2], trial[len(trial) // 2 :]]
        if dropped:
            self.record(puzzle.without(dropped), None, puzzle.model)
        for item in kept:
            if self.settle(puzzle.without([*dropped, item]), puzzle.model) is None:
                raise RuntimeError("dropping an item lost a solution")
        return [item for item in puzzle.items if item in kept]

    def settle(self, problem: Json, model: Model) -> Placement | None:
        solution = self.seek(problem)
        self.record(problem, solution, model)
        return solution

    def record(self, problem: Json, solution: Placement | None, model: Model) -> None:
        """Have the certificate say that this is a solution, or that there is none."""
        question: Json = {"ask": "find"}
        if solution is not None:
            placement = model.write_placement(solution)
            question = {"ask": "evaluate", "measure": "obeys", "placement": placement}
        self.parts.append({"problem": problem, "question": question})
        self.answers.append(solution is not None)

    def seek(self, problem: Json, wanted: Sequence[int] = ()) -> Placement | None:
        """A solution, if there is one, in which many of the `wanted` literals are true."""
        deadlines.enforce()
        model = ground(problem, self.settings.limits).model
        try:
            return quick_solution(model, wanted)
        except Undecided:
            found = self.prove(problem, {"ask": "find"})._findings[0].placements
            return found[0] if found else None

    def prove(self, problem: Json, question: Json, out: Path | None = None) -> Result:
        result = prove_data(problem, question, out, self.settings)
        if result.status != "proved":
            raise _Stopped(result.reason)
        return result


def _some_square_differs(model: Model, solution: Placement, squares: set[int]) -> Json:
    """The rule that one of these squares is not filled as it is in the solution."""

    def among(chosen: set[int], condition: Json) -> list[Json]:
        cells = [list(model.board.squares[square]) for square in sorted(chosen)]
        return [{"all": [{"in": cells}, condition]}] if cells else []

    ways, empty = [], set(squares)
    for number, kind in enumerate(model.kinds):
        army = {square for square in squares if model.variable(number, square) in solution}
        ways += among(army, {"not": {"holds": [kind.name]}})
        ways += among(squares - army, {"holds": [kind.name]}) if model.shared else []
        empty -= army
    ways += among(empty, {"holds": "all"})
    differing = {"measure": "squares", "where": {"any": ways}}
    return {"rule": "measure", "measure": differing, "at-least": 1}
