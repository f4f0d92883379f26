"""From a method that tallies one model to a goal's answer: an optimum, a count, or classes."""

from collections.abc import Callable, Generator
from importlib import import_module
from itertools import islice
from types import ModuleType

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
from .plans import Entry
from .scheduler import Entrant, race

Method = Callable[[Goal, Request], Tallying]
MOST_ELEMENTS = 2000  # of a group, for Burnside's lemma
ELEMENT = 20_000  # the least work that each takes


def method_of(entry: Entry) -> ModuleType:
    return import_module(f".methods.{entry.method}", __package__)


def cheapest(goal: Goal, *requests: Request) -> Tallying:
    """One of the tallies, by whichever of the plan's methods gets to one first."""
    return race(
        Entrant[Tallied](_answering(entry, goal, request), entry.share / len(requests))
        for entry in goal.plan.tallying
        for request in requests
    )


def _answering(entry: Entry, goal: Goal, request: Request) -> Tallying:
    found: Tallied | None = yield from method_of(entry).tallying(goal, request)
    return found and found._replace(request=request)


def optimum(method: Method, goal: Goal, standing: Standing) -> Events:
    """The greatest entry of a tally gives the best score, and the number of ways to reach it."""
    question = goal.question
    if question.ask == "count" and (question.by or question.sizes or goal.settings.listed):
        return  # the tally would have to be the count too, and this count needs more
    measure = goal.objective[0] if goal.objective else Sum()
    request = Request(goal.analysis, measure, Need.GREATEST, lambda: standing.score)
    if not (yield from _room_for_classes(goal)):
        return
    found = yield from method(goal, request)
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


def count(goal: Goal) -> Events:
    """The best placements are also the greatest entry of the tally of all, which may be cheaper."""
    question, score = goal.question, goal.best_score
    if question.sizes or not (yield from _room_for_classes(goal)):
        return
    requests = [Request(goal.analysis, question.by.parts[0] if question.by else Sum(), Need.WHOLE)]
    if score is not None and not question.by:
        unbounded = Analysis(question.model)
        requests.append(Request(unbounded, question.scored, Need.GREATEST, lambda: score))
    found = yield from cheapest(goal, *requests)
    if found is None or found.request is None:
        return
    if (classes := (yield from _classes(goal, found.request, found))) is None:
        return
    tally, evidence = classes
    if found.request.need == Need.GREATEST:
        yield Counted(tally[max(tally)], Optimum(evidence, tally[max(tally)]))
    else:
        yield Counted(as_answer(question, tally), evidence)


def _room_for_classes(goal: Goal) -> Generator[Event, None, bool]:
    """Whether any group is small enough for Burnside's lemma, whose least work is reported."""
    others = goal.question.group.order - 1 if goal.question.group else 0
    if others >= MOST_ELEMENTS:
        return False
    yield Work(0, left=others * ELEMENT)
    return True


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
