"""Counting independent parts apart, each by the method that suits it. The kernel multiplies."""

from copy import copy
from functools import reduce

from ...kernel.evidence.combine import Need, multiplied, split
from ...kernel.evidence.kinds import Best, Burnside, Factor, Product
from ...kernel.evidence.unfolding import gates_under, unfolded
from ...kernel.statement.model import Model
from ...kernel.statement.rows import Sum, weights_of
from ..analysis.analysis import Analysis
from ..analysis.components import component_labels
from ..encoding.formula import Formula
from ..method import Goal, Optimum, Request, Tallied, Tallying, Work
from ..pursuit import pursue
from ..standing import Standing
from ..tallies import cheapest

LEAST = 6  # free variables in a part of its own; smaller components join another
MOST_PARTS = 16  # each takes a copy of the model, and a sweep takes any number in its stride


def tallying(goal: Goal, request: Request) -> Tallying:
    model = request.analysis.model
    if goal.question.ask != "count" or any(each.circuit is None for each in model.connections):
        return None
    size = sum(len(literals) + 2 for literals, _, _ in model.rows)
    yield Work(0, left=size)
    shares = _shares(model, request.measure)
    yield Work(size // 2)
    if not 1 < len(shares) <= MOST_PARTS:
        return None
    found = []
    for number, (part, measure) in enumerate(split(model, request.measure, shares), 1):
        if request.need == Need.GREATEST:
            tallied = yield from _greatest(_goal_for(goal, number, part, measure))
        else:
            tallied = yield from cheapest(goal, Request(Analysis(part), measure, request.need))
        if tallied is None:
            return None
        found.append(tallied)
    factors = [Factor(share, each.evidence) for share, each in zip(shares, found, strict=True)]
    example = frozenset(x for each in found for x in each.example or ())
    return Tallied(reduce(multiplied, (each.tally for each in found)), Product(factors), example)


def _shares(model: Model, measure: Sum) -> list[list[int]]:
    rows = unfolded(model)
    gates = gates_under({*measure.literals, *(x for row in rows for x in row[0])}, model)
    ties = [row[0] for row in rows] + [(*row[0], gate) for row, gate in gates.items()]
    label = component_labels(model.variables, ties)
    fixed = {abs(x) for row in rows if row[2] == sum(weights_of(row)) for x in row[0]}
    components: dict[int, list[int]] = {}
    for x in range(1, model.placement_variables + 1):
        components.setdefault(label[x], []).append(x)
    large = [own for own in components.values() if len(set(own) - fixed) >= LEAST]
    rest = [x for own in components.values() if len(set(own) - fixed) < LEAST for x in own]
    return [sorted(large[0] + rest), *large[1:]] if large else []


def _goal_for(goal: Goal, number: int, part: Model, measure: Sum) -> Goal:
    """To find the greatest value of the measure in one part."""
    question = copy(goal.question)
    question.model, question.group, question.by = part, None, None
    return goal._replace(
        name=f"{goal.name}share{number}-",
        question=question,
        analysis=Analysis(part),
        objective=[measure],
        counting=False,
        formula=Formula(False, None, may_count=True),
    )


def _greatest(goal: Goal) -> Tallying:
    """The whole plan settles the part's best value, and then the ways to reach it are counted."""
    standing = Standing(goal)
    for event in pursue(standing, goal.plan.best):
        if isinstance(event, Work):  # any other event is about the part alone
            yield event
    if not standing.settled or standing.best is None or standing.bound is None:
        return None
    score, bound, [measure] = standing.score, standing.bound.proof(), goal.objective
    if isinstance(bound, Optimum):
        if isinstance(bound.tally, Burnside):
            raise RuntimeError("a part has no group")
        return Tallied({score: bound.number}, bound.tally, standing.best)
    reaching = goal.analysis.model.with_rows([measure.at_least(score), measure.at_most(score)])
    ways = yield from cheapest(goal, Request(goal.analysis.restricted(reaching), Sum(), Need.WHOLE))
    if ways is None:
        return None
    return Tallied({score: ways.tally[0]}, Best(score, bound, ways.evidence), standing.best)
