"""Asking for the answer at every n, and reading terms from what comes back."""

from collections.abc import Callable, Iterator, Sequence
from copy import copy
from itertools import count

from ..formats.strips import FITTED, as_strip, read_claim
from ..kernel.certificate.formulas import relation_of
from ..kernel.data import Json
from ..kernel.errors import BadInput
from .problems import as_data
from .questions import Question


class Formula(Question):
    """The answer for every n, on a board that has one side of length n.

    >>> from boardproof import Min, Problem
    >>> question = Formula(lambda n: Min(Problem(f"5x{n}", "wazir", "dominating")))

    The answer is a table. It has `first`, the `terms` from there, and then either a `period` and a
    `step` or a `recurrence`; and perhaps a `closed_form` with its `exceptions`. With a `claim`, an
    expression in n, or a `recurrence`, it also has `fails_at`: the least n from `start` on at which
    that is false, or None.
    """

    def __init__(
        self,
        question_at: Callable[[int], Question],
        *,
        claim: str | None = None,
        recurrence: Sequence[int] | None = None,
        start: int | None = None,
    ) -> None:
        def stated(n: int) -> Json:
            question = question_at(n)
            return [question.problem.data, question.data]

        sample = question_at(FITTED) if callable(question_at) else None
        if not isinstance(sample, Question):
            raise BadInput("Formula takes a function of n, such as lambda n: Min(Problem(...))")
        self.problem = copy(sample.problem)
        self.problem.data, asked = as_strip(stated, "n")
        if isinstance(claim, str):
            claim = read_claim(claim, "n", {})
        self.data = formula_question(asked, "n", claim, as_data(recurrence), as_data(start))


def formula_question(
    asked: Json,
    variable: str,
    claim: str | None = None,
    recurrence: list[int] | None = None,
    start: int | None = None,
) -> Json:
    given = {"claim": claim, "recurrence": recurrence, "from": start}
    question = {"ask": "formula", "of": asked} | ({} if variable == "n" else {"for": variable})
    return question | {key: value for key, value in given.items() if value is not None}


def formula_terms(answer: Json) -> Iterator[tuple[int, Json]]:
    """Each n from the first, with its term, for ever. `answer` is that of a `Formula`."""
    relation, terms = relation_of(answer), dict(enumerate(answer["terms"], answer["first"]))
    yield from terms.items()
    is_boolean = any(type(term) is bool for term in terms.values())
    for n in count(answer["first"] + len(terms)):
        terms[n] = relation.next_term(terms, n)
        yield n, bool(terms[n]) if is_boolean else terms[n]
        del terms[n - len(relation.coefficients)]
