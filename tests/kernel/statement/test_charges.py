"""Short statements that multiply into much work are charged for it, here against a low limit."""

import pytest
from support.stating import fact, kinds, problem, read, rule

from boardproof.kernel.errors import OverLimit
from boardproof.kernel.limits import Limits

LOW = Limits(grounded=60_000)
HOLDS = {"holds": "all"}
ONE_WAY = {"rides": [[0, 1]], "directions": "one-way"}
TEN = {"size": [10, 10]}


def bar(length):
    return {"name": "bar", "tile": [[1, column] for column in range(length)]}


CASES = {
    "rays": lambda n: (problem("dominating", pieces=kinds("A", ONE_WAY), size=[1, 3 * n]), None),
    "blocked rays": lambda n: (
        problem("non-attacking", pieces=kinds("A", "rook", blocks=True), size=[1, n]),
        None,
    ),
    "reach": lambda n: (problem(size=[n // 2, n // 2]), fact("reach")),
    "rules": lambda n: (problem(*["filled"] * 3 * n, **TEN), None),
    "sets of kinds": lambda n: (problem(rule("dominating", of=[["queen"]] * n * 2), **TEN), None),
    "each of no squares": lambda n: (
        problem(
            *[rule("dominating", of="each", in_=[])] * 8 * n, pieces=kinds(map(str, range(40)))
        ),
        None,
    ),
    "selectors": lambda n: (problem(barred={"any": ["all"] * 9 * n}, **TEN), None),
    "tests": lambda n: (problem(rule("every-square", is_={"any": [HOLDS] * 4 * n}), **TEN), None),
    "connection": lambda n: (problem("connected", pieces=["knight"], size=[min(n, 12)] * 2), None),
    "private squares": lambda n: (problem(*["irredundant"] * n, size=[6, 6]), None),
    "remainders": lambda n: (problem(rule("count", exactly=0, modulo=2), size=[4, n]), None),
    "tiles": lambda n: (problem(pieces=[bar(n)], size=[4, 200]), None),
    "vectors": lambda n: (problem("distinct-vectors", size=[2, n]), None),
    "attackers": lambda n: (problem("distinct-attackers", pieces=["rook"], size=[1, n]), None),
    "words": lambda n: (problem(**TEN), fact("readings", {}, words=[["queen"]] * n)),
}


@pytest.mark.parametrize("case", CASES)
def test_work_is_charged(case):
    read(*CASES[case](2), LOW)
    with pytest.raises(OverLimit, match="the grounded problem is past the limit grounded=60000"):
        read(*CASES[case](100), LOW)
