"""From a question to its answer and the evidence for it, by one or two goals."""

from contextlib import closing, suppress
from time import monotonic
from typing import NamedTuple, cast

from ..kernel.certificate.claims import ask_of, reported
from ..kernel.data import Json, fields, items
from ..kernel.errors import BadInput, OverLimit
from ..kernel.evidence.checker import Checker
from ..kernel.evidence.kinds import Emptiness, Evidence
from ..kernel.evidence.refutation import Refutation
from ..kernel.statement.facts import evaluate
from ..kernel.statement.model import Model, Placement
from ..kernel.statement.problem import ground
from ..kernel.statement.questions import GroundedQuestion
from ..runtime.progress import Progress
from ..store.evidence import written as as_json
from ..store.workspace import Workspace
from .analysis.analysis import Analysis
from .encoding.cnf import problem_cnf
from .encoding.formula import Formula
from .method import Counted, Goal, Optimum, Work
from .plans import PLANS
from .pursuit import pursue
from .settings import Settings
from .standing import Standing
from .uniqueness import decide_uniqueness

QUIET_SECONDS = 1  # before bounds are reported, unless a time-out may want them
REPORTING_SHARE = 0.1  # of the time, since each bound is checked first
FEW = 300  # solutions or classes, which are listed if that takes little work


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
        if ask == "formula":
            from .formulas.solving import solve_formula

            return solve_formula(problem, spec, self.checker)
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
        """First a placement, or the best one, and then any count."""
        analysis = Analysis(question.model)
        evidence, value, score = Evidence(), question.exactly, None
        if question.sense or question.ask == "find":
            standing = self._pursue(self._goal(question, analysis, value, counting=False))
            if standing.best is None:
                return question.nothing, Evidence(impossible=cast(Emptiness, _proof(standing)))
            evidence = Evidence(
                question.model.write_placement(self._shown(question, standing.best))
            )
            if not question.sense:
                return True, evidence
            value, score = question.measure.of(standing.best, question.model), standing.score
            question.with_value(value)  # this refuses a group that changes the measure
            proof = _proof(standing)
            if isinstance(proof, Optimum):
                evidence = evidence._replace(tally=proof.tally)
            else:
                evidence = evidence._replace(bound=proof)
            if question.ask != "count":
                return (True if question.ask == "find" else value), evidence
            if isinstance(proof, Optimum):
                return proof.number, evidence

        goal = self._goal(question, analysis, value, counting=True)._replace(best_score=score)
        answer, counted = cast(Counted, self._pursue(goal).counted)
        few = type(answer) is int and answer <= FEW
        if few and goal.plan.listing_work and not isinstance(counted, Refutation):
            afresh = self._goal(question, analysis, value, counting=True)
            answer, counted = _quickly_listed(afresh) or (answer, counted)
        if isinstance(counted, Optimum):
            return answer, evidence._replace(tally=counted.tally)
        return answer, evidence._replace(counted=counted)

    def _shown(self, question: GroundedQuestion, found: Placement) -> Placement:
        """The placement that was found, or one as good that the seed chooses."""
        if self.settings.seed is None or question.ask == "count":
            return found
        from .sampling import seeded_solution

        value = question.measure.of(found, question.model) if question.sense else question.exactly
        return seeded_solution(question.with_value(value), found, self.settings.seed)

    def _goal(
        self, question: GroundedQuestion, analysis: Analysis, value: int | None, counting: bool
    ) -> Goal:
        settings, objective = self.settings, []
        if question.sense and not counting:
            parts = question.measure.parts
            objective = [part.negated() if question.sense == "min" else part for part in parts]
        listed = self.number in settings.listed and settings.evidence == "any"
        group = question.group if counting else None
        return Goal(
            name=self.name,
            question=question,
            analysis=analysis.restricted(question.with_value(value)),
            objective=objective,
            counting=counting,
            formula=Formula(counting, group, may_count=settings.evidence == "any"),
            settings=settings,
            workspace=self.workspace,
            progress=self.progress,
            checker=self.checker,
            plan=settings.plan or PLANS["list" if listed else settings.evidence],
        )

    def _pursue(self, goal: Goal) -> Standing:
        """Settle the goal, and meanwhile report what is known of the answer."""
        standing, question = Standing(goal), goal.question
        reports = self.reports and (goal.counting or question.ask == question.sense)
        due, news = monotonic() + (0 if self.settings.timeout else QUIET_SECONDS), False
        for event in pursue(standing, goal.plan.listing if goal.counting else goal.plan.best):
            news = news or not isinstance(event, Work)
            if reports and news and not standing.settled and (begun := monotonic()) >= due:
                self.progress.stand(standing.known())
                due, news = begun + (monotonic() - begun) / REPORTING_SHARE, False
        if not standing.settled:
            raise OverLimit("no method applies to a question of this size")
        return standing


def _quickly_listed(goal: Goal) -> Counted | None:
    """A list is worth a little more than a tally, as it can be shown and exported."""
    standing, spent = Standing(goal._replace(plan=goal.plan._replace(tallying=()))), 0
    with suppress(OverLimit), closing(pursue(standing, goal.plan.listing)) as events:
        for event in events:
            if isinstance(event, Work):
                spent += event.amount
                if spent + (event.left or 0) > goal.plan.listing_work:
                    break
    return standing.counted


def _proof(standing: Standing) -> Emptiness | Optimum:
    """That no placement beats the best, or that there is none."""
    if standing.bound is None:
        raise RuntimeError("a goal was settled with no bound")
    return standing.bound.proof()


def _cnf_allows(model: Model, placement: Placement) -> bool:
    from .backends.cadical import Solver

    fixed = [[x if x in placement else -x] for x in range(1, model.placement_variables + 1)]
    with Solver(problem_cnf(model)[0] + fixed, proof=False) as solver:
        while (satisfiable := solver.solve(1000)) is None:
            continue
        return satisfiable
