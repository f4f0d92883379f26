"""From the question "formula" to its answer and its evidence."""

from ...kernel.certificate.formula_expressions import Expression
from ...kernel.certificate.formulas import (
    Relation,
    exceptions_to,
    failures,
    first_failure,
    read_asked,
)
from ...kernel.data import Json
from ...kernel.errors import BadInput, OverLimit
from ...kernel.evidence.checker import Checker
from ...kernel.evidence.strip.family import Strip, instance
from ...kernel.evidence.strip.laws import Law, Repetition, law_of
from ...kernel.evidence.strip.unrolling import settled_size, survey, unroll
from ...kernel.limits import Limits
from ...kernel.statement.problem import ground
from ...kernel.statement.questions import GroundedQuestion
from .closed_forms import exponential_form, rounded_form
from .patterns import repeating_example
from .recurrences import shortest_recurrence
from .repetition import find_repetition


def solve_formula(problem: Json, question: Json, checker: Checker) -> tuple[Json, Repetition]:
    limits = checker.folder.limits
    asked = read_asked(problem, question, limits)
    survey(asked.strip, limits)
    unrolled = unroll(asked.strip, first_size(asked.strip, limits), checker)
    evidence = find_repetition(unrolled, checker)
    law = law_of(unrolled, evidence, checker)

    counting = asked.strip.question["ask"] == "count"
    period = None if counting else _shortest_period(law, limits)
    relation = period or _shortest_recurrence(law, limits)
    earliest = law.first + len(relation.coefficients)
    end = 1 + max(failures(law, relation, earliest, limits), default=earliest - 1)
    answer: Json = {"first": law.first, "terms": [law[n] for n in range(law.first, end)]}
    text: str | None
    if period:
        answer |= {"period": len(period.coefficients), "step": period.step}
        text = rounded_form(law, len(period.coefficients), period.step, asked.variable)
    else:
        answer["recurrence"] = list(relation.coefficients)
        text = exponential_form(law, len(relation.coefficients), asked.variable)
    if text is not None:
        exceptions = exceptions_to(law, Expression(text, asked.variable, limits), limits)
        if exceptions is not None:
            answer |= {"closed_form": text, "exceptions": [[n, law[n]] for n in exceptions]}
    if asked.claim is not None:
        answer["fails_at"] = first_failure(law, asked, limits)
    if not counting:
        evidence = evidence._replace(example=repeating_example(unrolled, law, evidence, checker))
    return answer, evidence


def first_size(strip: Strip, limits: Limits) -> int:
    """The least n from which the problem makes sense: a given piece needs its square, say."""
    least = strip.least_with(1)
    for n in reversed(range(least, settled_size(strip))):
        try:
            GroundedQuestion(
                instance(strip.question, n), ground(instance(strip.problem, n), limits)
            )
        except OverLimit:
            raise
        except BadInput:
            return n + 1
    return least


def _divisors(number: int) -> list[int]:
    return [each for each in range(1, number + 1) if number % each == 0]


def _holds_in_the_end(law: Law, relation: Relation, limits: Limits) -> bool:
    return not failures(law, relation, law.steady + len(relation.coefficients), limits)


def _shortest_period(law: Law, limits: Limits) -> Relation | None:
    """None if the terms grow at different rates in different residue classes."""
    steady = range(law.steady, law.steady + law.spacing)
    n = next((n for n in steady if law[n] is not None), law.steady)
    for period in _divisors(law.spacing):
        step = (law[n + period] or 0) - (law[n] or 0)
        relation = Relation([0] * (period - 1) + [1], step)
        if _holds_in_the_end(law, relation, limits):
            return relation
    return None


def _shortest_recurrence(law: Law, limits: Limits) -> Relation:
    order = law.spacing * len(law.recurrence)
    terms = [law[n] for n in range(law.steady, law.steady + 2 * order + 2)]
    numbers = [term for term in terms if term is not None]
    if len(numbers) == len(terms):
        return Relation(shortest_recurrence(numbers))
    gaps = ([0] * (period - 1) for period in _divisors(law.spacing))
    linear = (Relation([*gap, 2, *gap, -1]) for gap in gaps)
    return next(relation for relation in linear if _holds_in_the_end(law, relation, limits))
