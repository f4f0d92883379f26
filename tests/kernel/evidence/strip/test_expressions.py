"""An expression's values, and the bound on the terms that determine it."""

from fractions import Fraction
from itertools import pairwise
from math import ceil, floor
from random import Random

import pytest
from support.comparing import seeds

from boardproof.kernel.certificate.formula_expressions import Expression
from boardproof.kernel.errors import BadInput
from boardproof.kernel.limits import DEFAULT_LIMITS


def read(text):
    return Expression(text, "n", DEFAULT_LIMITS)


def random_text(rng, depth):
    if depth == 0:
        return rng.choice(["n", "n", f"({rng.randint(-9, 30)})"])
    a, b, c = (random_text(rng, rng.randrange(depth)) for _ in range(3))
    k = rng.choice([2, 3, 4, -3])
    forms = [f"{a} {sign} {b}" for sign in ("+", "-", "*", "<", "==", ">=")]
    forms += [f"{a} {sign} ({k})" for sign in ("//", "%")]
    forms += [f"{name}({a}, {b})" for name in ("min", "max")]
    forms += [f"ceil({a} * one / ({k}))", f"abs({a})", f"{a} if {b} else {c}", f"{a} in ({b}, {c})"]
    return f"({rng.choice([*forms, f'{a}**2'])})"


@pytest.mark.parametrize("seed", seeds(100))
def test_it_is_a_polynomial_in_each_class_from_its_start(seed):
    text = random_text(Random(seed), 3)
    expression = read(text.replace("one", "1"))
    for n in range(1, 12):
        names = {"n": n, "one": Fraction(1), "floor": floor, "ceil": ceil}
        assert expression[n] == eval(text, names)
    start, period, order, _, _ = expression.form
    for first in range(start, start + min(period, 12)):
        values = [expression[first + period * step] for step in range(order + 40)]
        for _ in range(order):
            values = [after - before for before, after in pairwise(values)]
        assert not any(values), text


@pytest.mark.parametrize(
    ("text", "period", "order"),
    [("2**n", 1, 1), ("(n+1)*2**n + 3**(n//2)", 2, 3), ("(n + (-1)**n)//2", 2, 2)],
)
def test_the_order_of_powers(text, period, order):
    assert read(text).form[1:3] == (period, order)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("n +", "is not an expression"),
        ("__import__('os')", "use whole numbers"),
        ("0.5*n", "use whole numbers"),
        ("1 < n < 3", "use whole numbers"),
        ("12//n", "a divisor must not depend on n"),
        ("n % 0", "division by zero"),
        ("n**n", "the base of such a power"),
        ("2**(n*n)", "a linear exponent"),
        ("n**1000", "a fixed power goes from"),
        ("2**n % 7", "cannot be rounded"),
        ("2**n > 1000", "cannot be rounded or compared"),
        ("2**(n/2)", "a power must be a whole number"),
        ("None + 1", "None is not a number"),
        ("((9**99)**99)**99", "past the limit bits"),
        ("-" * 3000 + "n", "is not an expression"),
    ],
)
def test_refusals(text, message):
    with pytest.raises(BadInput, match=message):
        read(text)[3]
