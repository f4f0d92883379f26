"""From a question to its answer and the evidence for it, by one or two goals."""

from collections.abc import Sequence
from typing import NamedTuple, cast

from ..kernel.certificate.claims import ask_of, reported
from ..kernel.data import Json, fields, items
from ..kernel.errors import BadInput
from ..kernel.evidence.checker import Checker
from ..kernel.evidence.kinds import Emptiness, Evidence
from ..kernel.statement.facts import evaluate
from ..kernel.statement.model import Model, Placement
from ..kernel.statement.problem import ground
from ..kernel.statement.questions import GroundedQuestion
from ..kernel.statement.rows import at_least, repeated
from ..runtime.progress import Progress
from ..store.evidence import written as as_json
from ..store.workspace import Workspace
from .analysis.analysis import Analysis
from .driver import Driver
from .encoding.cnf import problem_cnf
from .encoding.formula import Formula
from .method import Goal, Optimum
from .placements import written
from .plans import PLANS, Turn
from .settings import Settings
from .uniqueness import decide_uniqueness


def solve(
    problem: Json,
    question: Json,
    workspace: Workspace,
    settings: Settings,
    progress: Progress,
    checker: Checker,
) -> tuple[Json, Json, Json]:
    """The question as a certificate states it, its answer, and the evidence."""
    if ask_of(question) != "all":
        part = _Part("", 1, True, workspace, settings, progress, checker)
        answer, proof = part.solve(problem, question)
        return question, answer, as_json(proof, "", workspace.keep)
    parts, evidence = [], []
    for number, (spec, where) in enumerate(items(question.get("parts"), "parts", 1), 1):
        own = fields(spec, where, "question", "problem answer").get("problem", problem)
        reports = question.get("report") == number
        part = _Part(f"part{number}-", number, reports, workspace, settings, progress, checker)
        answer, proof = part.solve(own, spec["question"])
        parts.append(spec | {"answer": answer})
        evidence.append(as_json(proof, part.name, workspace.keep))
    answer = reported(question, [spec["answer"] for spec in parts])
    return question | {"parts": parts}, answer, {"parts": evidence}


class _Part(NamedTuple):
    name: str
    number: int
    reports: bool  # whether its answer is that of the whole question
    workspace: Workspace
    settings: Settings
    progress: Progress
    checker: Checker

    def solve(self, problem: Json, spec: Json) -> tuple[Json, Json]:
        settings, ask = self.settings, ask_of(spec)
        grounded = ground(problem, settings.limits)
        if ask == "all":
            raise BadInput("question: a part cannot have parts of its own")
        if ask == "evaluate":
            answer, _ = evaluate(fields(spec, "question", "ask measure", "placement"), grounded)
            if spec["measure"] == "obeys" and settings.evidence == "lrat":
                placement, _ = grounded.model.read_placement(spec["placement"], "placement")
                if _cnf_allows(grounded.model, placement) != answer:
                    raise RuntimeError("the CNF and the kernel disagree about a stated placement")
            return answer, None

        question = GroundedQuestion(spec, grounded)
        if ask == "unique":
            return decide_uniqueness(
                question, lambda name, find: self._replace(name=self.name + name)._answer(find)
            )
        return self._answer(question)

    def _answer(self, question: GroundedQuestion) -> tuple[Json, Evidence]:
        settings, ask = self.settings, question.ask
        listed = self.number in settings.listed and settings.evidence == "any"
        plan = settings.plan or PLANS["list" if listed else settings.evidence]
        analysis = Analysis(_unweighted(question.model))
        evidence = Evidence()
        value = question.exactly
        if question.sense or ask == "find":
            driver = self._pursue(question, analysis, value, plan.best, counting=False)
            bound = driver.bound if driver.best is None or question.sense else None
            found = bound and bound.proof()
            proof = found.tally if isinstance(found, Optimum) else found
            if driver.best is None:
                return question.nothing, Evidence(impossible=cast(Emptiness, proof))
            evidence = Evidence(written(driver.best, question.model))
            if question.sense:
                value = question.measure.of(driver.best, question.model)
            if isinstance(found, Optimum):
                evidence = evidence._replace(tally=found.tally)
            elif question.sense:
                evidence = evidence._replace(bound=found)
            if ask != "count":
                return True if ask == "find" else value, evidence
            if isinstance(found, Optimum):
                question.with_value(value)  # which refuses a group that changes the measure
                return found.number, evidence
        counted = self._pursue(question, analysis, value, plan.counting, counting=True).counted
        if counted is None:
            raise RuntimeError("a count was settled with no number")
        if isinstance(counted.evidence, Optimum):
            return counted.answer, evidence._replace(tally=counted.evidence.tally)
        return counted.answer, evidence._replace(counted=counted.evidence)

    def _pursue(
        self,
        question: GroundedQuestion,
        analysis: Analysis,
        value: int | None,
        turns: Sequence[Turn],
        counting: bool,
    ) -> Driver:
        sign = 0 if counting else {"max": 1, "min": -1}.get(question.sense, 0)
        parts = (
            [[sign * x for x in repeated(part.at_least(0))[0]] for part in question.measure.parts]
            if sign
            else []
        )
        group = question.group if counting else None
        formula = Formula(counting, group, may_count=self.settings.evidence == "any")
        analysis = analysis.restricted(_unweighted(question.with_value(value)))
        means = (self.settings, self.workspace, self.progress, self.checker)
        goal = Goal(self.name, question, analysis, parts, counting, formula, *means)
        driver = Driver(goal, self.reports and (counting or question.ask == question.sense))
        driver.follow(turns)
        return driver


def _unweighted(model: Model) -> Model:
    """The same model with each weight written as so many repeats of its literal."""
    other = model.with_rows([])
    other.rows = dict.fromkeys(
        row if row[1] is None else at_least(*repeated(row)) for row in model.rows
    )
    return other


def _cnf_allows(model: Model, placement: Placement) -> bool:
    from .backends.cadical import Solver

    fixed = [[x if x in placement else -x] for x in range(1, model.placement_variables + 1)]
    with Solver(problem_cnf(model)[0] + fixed, proof=False) as solver:
        while (satisfiable := solver.solve(1000)) is None:
            continue
        return satisfiable
