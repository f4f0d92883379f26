"""Closed forms and recurrences as the prover finds them, and as they are printed."""

import pytest

from boardproof.kernel.certificate.formulas import generating_function
from boardproof.kernel.evidence.strip.laws import Law
from boardproof.prover.formulas.closed_forms import exponential_form, rounded_form
from boardproof.prover.formulas.recurrences import shortest_recurrence
from boardproof.render.formula_notation import LATEX, TEXT
from boardproof.render.formulas import theorem


def periodic(term, period):
    return Law(1, [term(n) for n in range(1, 2 * period + 1)], period, (2, -1))


@pytest.mark.parametrize(
    ("term", "period", "step", "written"),
    [
        (lambda n: 2 * ((n + 2) // 3), 3, 2, "2⌈n/3⌉"),
        (lambda n: (5 * n + 1) // 4 - (n % 8 == 2), 8, 10, "⌊(5n + 1)/4⌋, less 1 if n ≡ 2 (mod 8)"),
        (lambda n: None if n % 2 else n, 2, 2, "n if n ≡ 0 (mod 2); otherwise none"),
        (lambda n: n % 3 > 0, 6, 0, "true if n ≡ 1, 2 (mod 3); otherwise false"),
        (lambda n: None, 1, 0, "none"),
    ],
)
def test_a_period_as_a_closed_form(term, period, step, written):
    assert TEXT.cases(rounded_form(periodic(term, period), period, step, "n")) == written


@pytest.mark.parametrize(
    ("terms", "recurrence", "written"),
    [
        ([1, 1], [1, 2], "(2ⁿ − (−1)ⁿ)/3"),
        ([4, 12], [4, -4], "(n + 1)·2ⁿ"),
        ([0, 1, 3], [3, -3, 1], "(n² − n)/2"),
        ([1, 1], [1, 1], None),
    ],
)
def test_a_recurrence_as_a_closed_form(terms, recurrence, written):
    text = exponential_form(Law(1, terms, 1, recurrence), len(recurrence), "n")
    assert (text and TEXT.cases(text)) == written


def test_a_recurrence_with_coefficients_that_need_a_larger_prime():
    recurrence = [3**90, 0, -(7**50)]
    law = Law(1, [1, 5, 2], 1, recurrence)
    assert shortest_recurrence([law[n] for n in range(1, 12)]) == recurrence


def test_an_expression_in_another_form_is_printed_as_it_is():
    assert TEXT.cases("max(n, 3) % 2") == "max(n, 3) % 2"
    assert LATEX.cases("max(n, 3) % 2") == r"\texttt{max(n, 3) \% 2}"


@pytest.mark.parametrize(
    ("wrong", "said"),
    [
        ([1], "for n ≥ 2"),
        ([1, 2, 5], "for n ≥ 3, except that a(5) = 0"),
        ([1, 5], "for n ≥ 1, except that a(1) = 0 and a(5) = 0"),
    ],
)
def test_the_range_and_the_exceptions(wrong, said):
    answer = {"first": 1, "terms": [0], "period": 1, "step": 1, "closed_form": "n"}
    answer["exceptions"] = [[n, 0] for n in wrong]
    assert theorem(answer, "n").closed_form == f"a(n) = n {said}"


@pytest.mark.parametrize(
    ("answer", "series"),
    [
        ({"first": 2, "terms": [7, 1, 2], "period": 2, "step": 3}, [0, 0, 7, 1, 2, 4, 5, 7, 8, 10]),
        ({"first": 1, "terms": [9, 1, 1], "recurrence": [1, 1]}, [0, 9, 1, 1, 2, 3, 5, 8, 13, 21]),
    ],
)
def test_the_generating_function_expands_to_the_terms(answer, series):
    numerator, denominator = generating_function(answer)
    found = []
    for top in [*numerator, *[0] * 10][:10]:
        found.append(top - sum(d * t for d, t in zip(denominator[1:], found[::-1], strict=False)))
    assert found == series
