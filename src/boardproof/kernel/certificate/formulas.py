"""The question "formula": the answer to one question about a strip, for every n.

The evidence gives a `Law`. Every other statement about the terms, the answer's own formula
included, is compared with that law at so many terms that it must then hold for ever. For if two
sequences obey linear recurrences of orders d and e, their difference obeys one of order d + e.
"""

import re
from collections.abc import Sequence
from math import lcm
from typing import NamedTuple

from ..data import Json, fields, integer, integers, items, name, quoted, require_small, table
from ..errors import BadInput, Rejected
from ..evidence.checker import Checker
from ..evidence.strip.family import Strip, instance, read_strip
from ..evidence.strip.laws import Law, law_of
from ..evidence.strip.unrolling import Term, settled_size, unroll
from ..limits import Limits
from ..statement.model import Model, Placement
from ..statement.problem import ground
from ..statement.questions import BEST, GroundedQuestion
from ..statement.words import listed
from .findings import Finding, Part
from .formula_expressions import Expression

MOST_WRITTEN = 12  # terms or coefficients in a statement


class Relation(NamedTuple):
    """a(n) = step + Σ coefficients[i − 1] × a(n − i). None and the booleans just repeat."""

    coefficients: Sequence[int]
    step: int = 0

    def next_term(self, terms: Law | dict[int, Term], n: int) -> Term:
        total = self.step
        for back, times in enumerate(self.coefficients, 1):
            if times:
                term = terms[n - back]
                if term is None:
                    return None
                total += times * term
        return total


def relation_of(answer: Json) -> Relation:
    """The one that an answer states."""
    if "recurrence" in answer:
        fields(answer, "answer", "first terms recurrence", "closed_form exceptions fails_at")
        return Relation(integers(answer["recurrence"], "answer.recurrence"))
    fields(answer, "answer", "first terms period step", "closed_form exceptions fails_at")
    period = integer(answer["period"], "answer.period", 1)
    if period > len(items(answer["terms"], "answer.terms")):
        raise Rejected("formula: the answer has fewer terms than its period")
    return Relation([0] * (period - 1) + [1], integer(answer["step"], "answer.step"))


def generating_function(answer: Json) -> tuple[list[int], list[int]] | None:
    """The coefficients of the numerator and the denominator of Σ a(n) xⁿ, if all are numbers."""
    if any(type(term) is not int for term in answer["terms"]):
        return None
    relation, terms = relation_of(answer), dict(enumerate(answer["terms"], answer["first"]))
    denominator = [1, *(-times for times in relation.coefficients)]
    end = answer["first"] + len(terms)
    if relation.step:  # a factor 1 − x removes it, one term later
        denominator = [a - b for a, b in zip([*denominator, 0], [0, *denominator], strict=True)]
        terms[end], end = relation.next_term(terms, end), end + 1
    numerator = [
        sum(times * terms.get(n - back, 0) for back, times in enumerate(denominator))
        for n in range(end)
    ]
    return numerator, denominator


class Asked(NamedTuple):
    strip: Strip
    variable: str
    claim: Expression | Relation | None  # a user's formula, to prove or refute
    start: int  # of the claim

    def claimed_from(self, first: int) -> int:
        """A recurrence says nothing until there are enough earlier terms."""
        earlier = len(self.claim.coefficients) if isinstance(self.claim, Relation) else 0
        return max(self.start, first + earlier)


def read_asked(problem: Json, question: Json, limits: Limits) -> Asked:
    fields(question, "question", "ask of", "for claim recurrence from")
    variable = name(question.get("for", "n"), "question.for")
    if not re.fullmatch(r"[A-Za-z_][A-Za-z_0-9]*", variable):
        raise BadInput("question.for: a name has only letters, digits and _")
    claim: Expression | Relation | None = None
    if "claim" in question and "recurrence" in question:
        raise BadInput("question: give a claim or a recurrence, not both")
    if "claim" in question:
        claim = Expression(question["claim"], variable, limits)
    elif "recurrence" in question:
        claim = Relation(integers(question["recurrence"], "question.recurrence"))
    elif "from" in question:
        raise BadInput("question.from: this goes with a claim or a recurrence")
    start = integer(question.get("from", 0), "question.from")
    return Asked(read_strip(problem, question["of"]), variable, claim, start)


def failures(law: Law, claim: Expression | Relation, start: int, limits: Limits) -> list[int]:
    """The n ≥ start at which the claim is false, as far as it takes to find one if there is any.

    If the last is below `horizon(...)[0]`, there are no more.
    """
    _, end = horizon(law, claim, start, limits)
    if isinstance(claim, Relation):
        return [n for n in range(start, end) if claim.next_term(law, n) != law[n]]
    return [n for n in range(start, end) if claim[n] != law[n]]


def horizon(law: Law, claim: Expression | Relation, start: int, limits: Limits) -> tuple[int, int]:
    """A range of n. If the claim holds throughout it, then it holds at every later n."""
    if isinstance(claim, Relation):
        steady = max(start, law.steady + len(claim.coefficients))
        period, order = law.spacing, 1  # the step is a constant
    else:
        steady = max(start, law.steady, claim.form.start)
        period, order = lcm(law.spacing, claim.form.period), claim.form.order
    end = steady + period * (len(law.recurrence) + order)
    limits.require("squares", end, "the number of terms that settle this formula")
    return steady, end


def exceptions_to(law: Law, closed_form: Expression, limits: Limits) -> list[int] | None:
    """All the n at which it is wrong, or None if they may be infinitely many."""
    wrong = failures(law, closed_form, law.first, limits)
    steady, _ = horizon(law, closed_form, law.first, limits)
    return wrong if max(wrong, default=0) < steady else None


def first_failure(law: Law, asked: Asked, limits: Limits) -> int | None:
    if asked.claim is None:
        return None
    return min(failures(law, asked.claim, asked.claimed_from(law.first), limits), default=None)


def establish_formula(part: Part, checker: Checker) -> Finding:
    limits, stated = checker.folder.limits, part.answer
    asked = read_asked(part.problem, part.question, limits)
    relation, first = relation_of(table(stated, "answer")), stated["first"]
    end = integer(first, "answer.first", 1) + len(items(stated["terms"], "answer.terms"))
    if end - first < len(relation.coefficients):
        raise Rejected("formula: the answer has fewer terms than its recurrence needs")
    law = law_of(unroll(asked.strip, first, checker), part.evidence, checker)
    if wrong := failures(law, relation, end, limits):
        raise Rejected(f"formula: the answer's formula is wrong at {asked.variable} = {wrong[0]}")

    answer = {key: stated[key] for key in ("period", "step", "recurrence") if key in stated}
    answer |= {"first": first, "terms": [law[n] for n in range(first, end)]}
    if "closed_form" in stated:
        closed_form = Expression(stated["closed_form"], asked.variable, limits)
        exceptions = exceptions_to(law, closed_form, limits)
        if exceptions is None:
            raise Rejected("formula: the closed form is wrong for ever larger boards")
        answer["closed_form"] = stated["closed_form"]
        answer["exceptions"] = [[n, law[n]] for n in exceptions]
    if asked.claim is not None:
        answer["fails_at"] = first_failure(law, asked, limits)
    require_small(answer, "the answer", limits)
    if answer.get("fails_at") is not None:
        require_small(law[answer["fails_at"]], "the term at which the claim fails", limits)

    setting, meaning = _in_words(asked, first, limits)
    words = f"{meaning} {_answer_in_words(answer, asked.variable)}"
    if asked.claim is not None:
        words += f" {_verdict_in_words(part.question, asked, law, answer['fails_at'])}"
    problem, model, placements = _example(part.evidence.example, asked.strip, law, limits)
    return Finding(
        problem, part.question, answer, setting, words, part.evidence, model, None, placements
    )


def _example(
    spec: Json, strip: Strip, law: Law, limits: Limits
) -> tuple[Json, Model, list[Placement]]:
    """One of the boards, with a placement of the sort asked about if the evidence has one."""
    if spec is None:
        problem = instance(strip.problem, max(law.first, settled_size(strip)))
        return problem, ground(problem, limits).model, []
    fields(spec, "example", "n placement repeats")
    n = integer(spec["n"], "example.n", law.first)
    if len(integers(spec["repeats"], "example.repeats")) != 3:
        raise Rejected("example.repeats: give a coordinate, and its first and last values")
    problem = instance(strip.problem, n)
    question = GroundedQuestion(instance(strip.question, n), ground(problem, limits))
    placement, _ = question.model.read_placement(spec["placement"], "example.placement")
    value = law[n] if question.ask in BEST else question.exactly
    if not question.with_value(value).allows(placement):
        raise Rejected("formula: the example is not a placement of the sort asked about")
    return problem, question.model, [placement]


# The statement in English


def _in_words(asked: Asked, first: int, limits: Limits) -> tuple[str, str]:
    """The problem, and what the terms are. A number that differs at two sizes is written in n."""
    strip, variable = asked.strip, asked.variable
    n = max(first, settled_size(strip))
    grounded = ground(instance(strip.problem, n), limits)
    here = re.split("([0-9]+)", grounded.words)
    there = re.split("([0-9]+)", ground(instance(strip.problem, n + 1), limits).words)
    if here[::2] == there[::2]:
        for at in range(1, len(here), 2):
            times = int(there[at]) - int(here[at])
            if times:
                here[at] = _linear_words(times, int(here[at]) - times * n, variable)
        setting = f"Let {variable} ≥ {first}. {''.join(here)}"
    else:
        setting = f"Let {variable} ≥ {first}. At {variable} = {n}, for example: {grounded.words}"

    question = GroundedQuestion(instance(strip.question, n), grounded)
    measure, which = question.measure.quantity, ""
    if question.exactly is not None:
        which = f" whose {measure} is {question.exactly}"
    elif question.sense:
        which = f" with the {BEST[question.sense]} possible {measure}"
    if question.ask == "count":
        meaning = f"be the number of placements{which or ', of any size'}"
    elif question.ask == "find":
        meaning = f"say whether there is a placement{which}"
    else:
        meaning = f"be the {BEST[question.sense]} possible {measure}"
    if instance(strip.question, n) != strip.question:
        meaning += f" (as it reads at {variable} = {n})"
    return setting, f"Let a({variable}) {meaning}."


def _linear_words(times: int, plus: int, variable: str) -> str:
    multiple = variable if times == 1 else f"{times}{variable}"
    return f"({multiple}{plus:+})".replace("-", "−") if plus else multiple


def _answer_in_words(answer: Json, variable: str) -> str:
    first, terms = answer["first"], answer["terms"]
    rule = _relation_in_words(relation_of(answer), variable, "the answer's")
    words = f"Then {rule} for {variable} ≥ {first + len(terms)}"
    if len(terms) > MOST_WRITTEN:
        words += f", after the answer's {len(terms)} terms"
    elif terms:
        words += f", after the terms {', '.join(map(term_in_words, terms))}"
    if None in terms:
        words += ' ("none" means that there is no placement, and just repeats)'
    if "closed_form" in answer:
        words += f". Also a({variable}) is {quoted(answer['closed_form'])}"
        if exceptions := answer["exceptions"]:
            words += f", except at {variable} = {listed(n for n, _ in exceptions)}"
    return f"{words}."


def _verdict_in_words(question: Json, asked: Asked, law: Law, fails_at: int | None) -> str:
    n = asked.variable
    if isinstance(asked.claim, Relation):
        claim = _relation_in_words(asked.claim, n, "the question's")
    else:
        claim = f"a({n}) is {quoted(question['claim'])}"
    claim = f"The claim that {claim} for {n} ≥ {asked.claimed_from(law.first)}"
    if fails_at is None:
        return f"{claim} holds."
    return (
        f"{claim} first fails at {n} = {fails_at}, where a({n}) is {term_in_words(law[fails_at])}."
    )


def _relation_in_words(relation: Relation, variable: str, whose: str) -> str:
    terms = [(c, f"a({variable}−{i})") for i, c in enumerate(relation.coefficients, 1) if c]
    if len(terms) > MOST_WRITTEN:
        return f"a({variable}) obeys {whose} recurrence of order {len(relation.coefficients)}"
    said = [f"{'−' if c < 0 else '+'} {abs(c) if abs(c) > 1 else ''}{term}" for c, term in terms]
    if relation.step or not said:
        said.append(f"{'−' if relation.step < 0 else '+'} {abs(relation.step)}")
    return f"a({variable}) = {' '.join(said).removeprefix('+ ')}"


def term_in_words(term: Term) -> str:
    return "none" if term is None else quoted(term)
