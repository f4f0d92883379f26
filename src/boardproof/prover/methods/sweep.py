"""Counts and optima by the kernel's sweep, which is run here once for the check that follows.

Classes take one sweep for each element of the group.
"""

from collections.abc import Callable, Generator
from typing import NamedTuple

from ...kernel.certificate.answers import as_answer
from ...kernel.evidence.combine import burnside, fixed_by
from ...kernel.evidence.kinds import Burnside
from ...kernel.evidence.sweep.evidence import Sweep
from ...kernel.evidence.sweep.run import Job, unfolded_rows, with_gates
from ...kernel.statement.rows import Sum
from ..analysis.analysis import Analysis
from ..analysis.lemmas import derive_lemmas
from ..analysis.orders import Orders
from ..analysis.widths import Trial, race
from ..method import (
    MOST_ELEMENTS,
    Bound,
    Counted,
    Event,
    Events,
    Goal,
    Optimum,
    Standing,
    Witness,
    Work,
)
from ..plans import SECOND
from ..proof.log import Log
from ..proof.steps import steps_text

WORTH_LISTING = 1000  # a list shows the solutions, so it is preferred up to this many
ORDERS = 3  # that are tried
SHOWN_AFTER = 2 * SECOND
SETTING_UP = 15  # work for each literal
QUICK = 0.04 * SECOND  # a sweep in format 1 is taken if it is no more work
DOUBT = 1.5 * SECOND  # the most work that is announced from a frontier alone
LEAST_GROWTH = 0.37  # of a table's logarithm with each bit of a frontier


class _Option(NamedTuple):
    trial: Trial
    evidence: Sweep


_Options = Generator[Event, None, list[_Option]]


class _Swept(NamedTuple):
    tally: dict[int, int]
    example: list[int]
    best: bool
    evidence: Sweep


def run(goal: Goal, standing: Standing) -> Events:
    question, sweeper = goal.question, _Sweeper(goal, standing)
    if question.sizes or (question.group and question.group.order > MOST_ELEMENTS):
        return
    if goal.counting:
        yield from sweeper.count()
    elif may_tally(goal):
        yield from sweeper.optimum()


def may_tally(goal: Goal) -> bool:
    """A tally by the measure ends a count too, so it cannot serve one that needs more."""
    return goal.question.ask != "count" or not (goal.question.by or goal.settings.listed)


class _Sweeper:
    def __init__(self, goal: Goal, standing: Standing) -> None:
        self.goal, self.standing, self.question = goal, standing, goal.question
        self.limits = goal.settings.limits
        self.done = 0.0  # the work of the sweeps that have run
        self.announced, self.score = 0, standing.score

    def optimum(self) -> Events:
        analysis = self.goal.analysis
        last = analysis.model.placement_variables
        yield from self._set_up(0)
        found = yield from self._sweep((yield from self._scored(analysis)))
        if not found.tally:
            yield Bound(-1, lambda: found.evidence)
            return
        yield Witness(frozenset(x for x in found.example if x <= last))
        tally, ending = yield from self._classes(found, analysis, self._scored)
        yield Bound(max(tally), lambda: Optimum(ending, tally[max(tally)]))

    def count(self) -> Events:
        """Sweep the goal's rows or, if that is slow and the best are counted, the problem's own."""
        question, analysis, unbounded = (
            self.question,
            self.goal.analysis,
            Analysis(self.question.model),
        )
        yield from self._set_up(0)
        options = yield from self._plain(analysis)
        if question.sense and not question.by:
            options[0].trial.run(QUICK)
            options += [] if options[0].trial.finished else (yield from self._scored(unbounded))
        found = yield from self._sweep(options)
        if found.best:
            tally, ending = yield from self._classes(found, unbounded, self._scored)
            number = tally[max(tally)]
            counted = Counted(number, Optimum(ending, number))
        else:
            tally, ending = yield from self._classes(found, analysis, self._plain)
            number, counted = sum(tally.values()), Counted(as_answer(question, tally), ending)
        if number <= WORTH_LISTING:
            yield Work(SECOND)
        yield counted

    def _set_up(self, delay: int) -> Events:
        model = self.goal.analysis.model
        literals = sum(len(literals) + 8 for literals, _, _ in (*model.rows, *model.gates))
        others = self.question.group.order - 1 if self.question.group else 0
        self.done = delay + SETTING_UP * literals + others * (SETTING_UP * literals + QUICK)
        return self._announce(0)

    def _classes(
        self,
        found: _Swept,
        analysis: Analysis,
        options: Callable[[Analysis], _Options],
    ) -> Generator[Event, None, tuple[dict[int, int], Sweep | Burnside]]:
        """From the tally of all solutions, which the identity fixes, to that of the classes."""
        if not (group := self.question.group):
            return found.tally, found.evidence
        sweeps = [found]
        for element in [*group.elements()][1:]:
            fixed = analysis.restricted(fixed_by(analysis.model, *element))
            sweeps.append((yield from self._sweep((yield from options(fixed)))))
        return burnside(each.tally for each in sweeps), Burnside([each.evidence for each in sweeps])

    def _plain(self, analysis: Analysis) -> _Options:
        """A count by the question's `by`, narrowed by lemmas."""
        log, by = Log(analysis.model), self.question.by.parts[0] if self.question.by else Sum()
        lemmas = derive_lemmas(log, analysis, may_refute=False)
        rows, gates = unfolded_rows(analysis.model, by, [log.rows[i - 1] for i in lemmas])
        steps = steps_text(log.steps) if lemmas else None
        return self._options(
            Orders(analysis.model, rows, gates),
            Job(rows, [], by.at_least(0), best=False),
            lambda along: Sweep(along, steps, lemmas),
        )

    def _scored(self, analysis: Analysis) -> _Options:
        measure = self.question.scored if self.question.sense else Sum()
        rows, gates = unfolded_rows(analysis.model, measure)
        job = Job(rows, [], measure.at_least(0), best=True)
        return self._options(Orders(analysis.model, rows, gates), job, Sweep)

    def _options(
        self, orders: Orders, job: Job, evidence: Callable[[list[int]], Sweep]
    ) -> _Options:
        """Where the board's own order looks wide, the quick methods go first."""
        bits = max(orders.frontiers(with_gates(orders.fixed + orders.plain, orders.gates)))
        yield from self._announce(min(2 ** min(LEAST_GROWTH * bits, 99), DOUBT))
        options = []
        for along in orders.best(ORDERS):
            order = with_gates(along, orders.gates)
            trial = Trial(job._replace(order=order), orders.frontiers(order), self.goal.checker)
            options.append(_Option(trial, evidence(along)))
        return options

    def _sweep(self, options: list[_Option]) -> Generator[Event, None, _Swept]:
        """Finish the cheapest."""
        progress = self.goal.progress
        try:
            for trial, work in race([option.trial for option in options], self.limits):
                yield from self._announce(work)
                if trial.spent > SHOWN_AFTER:
                    progress.cases(len(trial.sizes), len(trial.frontiers), trial.spent / work)
        finally:
            progress.finish()
        if trial.result is None:
            raise RuntimeError("a race ended with no result")
        self.done += trial.work
        evidence = next(option.evidence for option in options if option.trial is trial)
        for option in options:
            option.trial.give_up()  # which frees its table
        return _Swept(*trial.result, trial.job.best, evidence)

    def _announce(self, ahead: float) -> Events:
        """A better placement wipes the account, and all the work is then announced again."""
        total = int(self.done + ahead)
        while self.score != self.standing.score or self.announced < total:
            if self.score != self.standing.score:
                self.announced, self.score = 0, self.standing.score
            more, self.announced = total - self.announced, total
            yield Work(more)
