"""From a method that tallies one model to a goal's answer: an optimum, a count, or classes."""

from collections.abc import Callable, Generator
from importlib import import_module
from itertools import islice

from ..kernel.certificate.answers import as_answer
from ..kernel.evidence.combine import Need, Tally, burnside, fixed_by
from ..kernel.evidence.kinds import Burnside, Counting
from ..kernel.statement.rows import Sum
from .analysis.analysis import Analysis
from .method import (
    Bound,
    Counted,
    Event,
    Events,
    Goal,
    Optimum,
    Request,
    Standing,
    Tallied,
    Tallying,
    Witness,
    Work,
)
from .scheduler import Entrant, race

Method = Callable[[Goal, Request], Tallying]
MOST_ELEMENTS = 2000  # of a group, for Burnside's lemma
ELEMENT = 20_000  # the least work that each takes


def cheapest(goal: Goal, request: Request) -> Tallying:
    """The tally, by whichever of the plan's methods gets there first."""
    entrants = []
    for entry in goal.plan.counting:
        method = import_module(f".methods.{entry.method}", __package__)
        if hasattr(method, "tallying"):
            entrants.append(Entrant[Tallied](method.tallying(goal, request), entry.share))
    return race(entrants)


def optimum(method: Method, goal: Goal, standing: Standing) -> Events:
    """The greatest entry of a tally gives the best score, and the number of ways to reach it."""
    question = goal.question
    if question.ask == "count" and (question.by or question.sizes or goal.settings.listed):
        return  # the tally would have to be the count too, and this count needs more
    measure = goal.objective[0] if goal.objective else Sum()
    request = Request(goal.analysis, measure, Need.GREATEST, lambda: standing.score)
    found = yield from _of_all(method, goal, request)
    if found is None:
        return
    if not found.tally:
        yield Bound(-1, lambda: found.evidence)
        return
    if found.example is not None:
        yield Witness(found.example)
    if classes := (yield from _classes(goal, request, found)):
        tally, evidence = classes
        yield Bound(max(tally), lambda: Optimum(evidence, tally[max(tally)]))


def count(method: Method, goal: Goal) -> Events:
    """The best placements are also the greatest entry of the tally of all, which may be cheaper."""
    question = goal.question
    if question.sizes:
        return
    requests = [Request(goal.analysis, question.by.parts[0] if question.by else Sum(), Need.WHOLE)]
    if goal.best_score is not None and not question.by:
        score = goal.best_score
        requests.append(
            Request(Analysis(question.model), question.scored, Need.GREATEST, lambda: score)
        )
    yield from race(Entrant[None](_count(method, goal, request)) for request in requests)


def _count(method: Method, goal: Goal, request: Request) -> Events:
    found = yield from _of_all(method, goal, request)
    if found is None or (classes := (yield from _classes(goal, request, found))) is None:
        return
    tally, evidence = classes
    if request.need == Need.GREATEST:
        yield Counted(tally[max(tally)], Optimum(evidence, tally[max(tally)]))
    else:
        yield Counted(as_answer(goal.question, tally), evidence)


def _of_all(method: Method, goal: Goal, request: Request) -> Tallying:
    """The method's tally of all solutions, unless Burnside's lemma could not go on from it."""
    others = goal.question.group.order - 1 if goal.question.group else 0
    if others >= MOST_ELEMENTS:
        return None
    yield Work(0, others * ELEMENT)
    return (yield from method(goal, request))


def _classes(
    goal: Goal, request: Request, of_all: Tallied
) -> Generator[Event, None, tuple[Tally, Counting | Burnside] | None]:
    """From the tally of all solutions, which the identity fixes, to that of any classes."""
    group, analysis = goal.question.group, request.analysis
    if group is None:
        return of_all.tally, of_all.evidence
    tallies = [of_all]
    for element in islice(group.elements(), 1, None):
        fixed = analysis.restricted(fixed_by(analysis.model, *element))
        found = yield from cheapest(goal, Request(fixed, request.measure, request.need))
        if found is None:
            return None
        tallies.append(found)
    return burnside(each.tally for each in tallies), Burnside([each.evidence for each in tallies])
