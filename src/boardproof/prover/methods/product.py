"""Counting independent parts apart, each by the method that suits it. The kernel multiplies."""

from collections.abc import Generator
from contextlib import ExitStack, closing
from copy import copy
from functools import reduce

from ...kernel.certificate.answers import as_answer
from ...kernel.errors import OverLimit
from ...kernel.evidence.combine import multiplied, split
from ...kernel.evidence.kinds import Best, Counting, Factor, Product
from ...kernel.evidence.unfolding import gates_under, unfolded
from ...kernel.statement.measures import Measure
from ...kernel.statement.model import Model
from ...kernel.statement.rows import Sum, at_least, at_most, repeated
from ..analysis.analysis import Analysis
from ..analysis.components import component_labels
from ..driver import Driver
from ..encoding.formula import Formula
from ..method import Bound, Counted, Event, Events, Goal, Optimum, Standing, Witness, Work
from ..plans import PLANS
from . import search, sweep

LEAST = 6  # free variables in a part of its own; smaller components join another


def run(goal: Goal, standing: Standing) -> Events:
    question, model = goal.question, goal.analysis.model
    if question.ask != "count" or question.group or not (goal.counting or sweep.may_tally(goal)):
        return
    by = question.by.parts[0] if question.by else Sum()
    measure = by if goal.counting else question.scored
    if len(shares := _shares(model, measure)) > 1:
        parts = [_part(goal, n, *part) for n, part in enumerate(split(model, measure, shares), 1)]
        yield from _count(goal, shares, parts) if goal.counting else _optimum(shares, parts)


def _shares(model: Model, measure: Sum) -> list[list[int]]:
    rows = unfolded(model)
    gates = gates_under(
        {*measure.literals, *(x for literals, _, _ in rows for x in literals)}, model
    )
    ties = [literals for literals, _, _ in rows] + [(*key[0], gate) for key, gate in gates.items()]
    label = component_labels(model.variables, ties)
    fixed = {abs(x) for literals, _, least in rows if least == len(literals) for x in literals}
    components: dict[int, list[int]] = {}
    for x in range(1, model.placement_variables + 1):
        components.setdefault(label[x], []).append(x)
    large = [own for own in components.values() if len(set(own) - fixed) >= LEAST]
    rest = [x for own in components.values() if len(set(own) - fixed) < LEAST for x in own]
    return [sorted(large[0] + rest), *large[1:]] if large else []


def _part(goal: Goal, number: int, model: Model, measure: Sum) -> Goal:
    """The same goal for one part. Its measure is scored, so more is better."""
    question = copy(goal.question)
    question.model, question.exactly, question.measure = model, None, Measure([measure], "")
    question.by = question.measure if goal.counting else None
    question.sense = "" if goal.counting else "max"
    return goal._replace(
        name=f"{goal.name}share{number}-",
        question=question,
        analysis=Analysis(model),
        parts=[] if goal.counting else [list(repeated(measure.at_least(0))[0])],
        formula=Formula(goal.counting, None, may_count=True),
    )


def _count(goal: Goal, shares: list[list[int]], parts: list[Goal]) -> Events:
    tallies, endings = [], []
    for part in parts:
        if (counted := (yield from _cheapest(part))) is None:
            return
        tallies.append(dict(counted.answer))
        endings.append(_counting(counted.evidence))
    answer = as_answer(goal.question, reduce(multiplied, tallies))
    yield Counted(answer, Product(list(map(Factor, shares, endings))))


def _optimum(shares: list[list[int]], parts: list[Goal]) -> Events:
    """Each part's best score is settled by the whole plan, and its best solutions are counted."""
    witness, score, number, endings = frozenset[int](), 0, 1, []
    for part in parts:
        driver = Driver(part, reports=False)
        driver.follow(PLANS["any"].best)
        if driver.best is None or driver.bound is None:
            return
        witness, score, bound = witness | driver.best, score + driver.score, driver.bound.proof()
        if isinstance(bound, Optimum):
            number *= bound.number
            endings.append(_counting(bound.tally))
            continue
        [measure] = part.parts
        rows = [at_least(measure, driver.score), at_most(measure, driver.score)]
        analysis = part.analysis.restricted(part.analysis.model.with_rows(rows))
        part.question.sense = ""
        counted = yield from _cheapest(part._replace(analysis=analysis, parts=[], counting=True))
        if counted is None:
            return
        number *= counted.answer
        endings.append(Best(driver.score, bound, _counting(counted.evidence)))
    yield Witness(witness)
    yield Bound(score, lambda: Optimum(Product(list(map(Factor, shares, endings))), number))


def _counting(evidence: object) -> Counting:
    if not isinstance(evidence, Counting):
        raise RuntimeError("a part was not counted by a search or a sweep")
    return evidence


def _cheapest(part: Goal) -> Generator[Event, None, Counted | None]:
    """Always go on with the method that has announced the least work."""
    with ExitStack() as stack:
        standing, told = Driver(part, reports=False), 0
        spent = {stack.enter_context(closing(m.run(part, standing))): 0 for m in (sweep, search)}
        while spent:
            method = min(spent, key=spent.__getitem__)
            yield Work(spent[method] - told)
            told = spent[method]
            try:
                event = next(method)
            except (StopIteration, OverLimit):
                del spent[method]
                continue
            if isinstance(event, Counted):
                return event
            spent[method] += event.amount if isinstance(event, Work) else 0
    return None
