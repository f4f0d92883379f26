"""Formulas for every length n: the domination of grids, and non-attacking bishops.

Each claim states a formula, and expects that there is no n at which it fails.
"""

from functools import partial

from boardproof import Claim, Count, Formula, Max, Min, Problem, load, run_claims

HOLDS = {"fails_at": None}

# For each width: the fewest wazirs that dominate it, the n from which that holds, and the source.
GRIDS = {
    1: ("ceil(n/3)", 1, "Jacobson and Kinch 1984"),
    2: ("n//2 + 1", 1, "Jacobson and Kinch 1984"),
    3: ("(3*n + 4)//4", 1, "Jacobson and Kinch 1984"),
    4: ("n + 1 if n in (1, 2, 3, 5, 6, 9) else n", 1, "Jacobson and Kinch 1984"),
    5: ("9 if n == 7 else (6*n + 8)//5", 5, "Chang and Clark 1993"),
    6: ("(10*n + 12)//7 - (n % 7 == 1)", 6, "Chang and Clark 1993"),
    7: ("(5*n + 3)//3", 7, "Hare; Fisher"),
    8: ("(15*n + 14)//8", 8, "Hare; Fisher"),
}
# The same for {2}-domination: weights 0, 1 or 2, and at least 2 in each closed neighbourhood.
WEIGHTED_GRIDS = {
    3: ("3*n//2 + 1", 1, "Lee and Liu 2025, Conjecture 2.5"),
    4: ("2*n - (n - 9)//10", 49, "Lee and Liu 2025, Conjecture 3.7"),
    5: ("ceil((23*n + 17)/10)", 19, "results/catalogue.json"),
    6: ("(41*n + 32)//15", 17, "results/catalogue.json"),
}
# fmt: off
# The number of ways to place the most bishops: a formula or a recurrence.
BISHOPS_WAYS = {
    1: {"claim": "1"},
    2: {"claim": "1 if n % 2 else (n/2 + 1)**2"},
    3: {"recurrence": [1, 0, 1, 1], "start": 8},
    4: {"start": 37, "recurrence": [
        0, 6, 0, -3, 0, -10, 0, -66, 0, 30, 0, 138, 0, 390, 0, 228, 0, 114,
        0, -204, 0, -78, 0, -94, 0, 42, 0, 6, 0, 18, 0, -3, 0, 0, 0, -1,
    ]},
    5: {"start": 31, "recurrence": [
        2, 0, 2, -4, 7, 6, -4, 10, -36, -6, -2, 4, 14, -8, 2, -2, 24, -2, 0, -1, 4, 0, 0, 0, -1,
    ]},
}
# fmt: on


def grid(m, n):
    return Min(Problem(f"{m}x{n}", "wazir", "dominating"))


def weighted_grid(m, n):
    return Min(load("integer-2-domination").with_board(size=[m, n]))


def most_bishops(m, n):
    return Max(load("bishops", m=m, n=n))


def ways_for_bishops(m, n):
    return Count(load("bishops", m=m, n=n), exactly="max")


def holds(name, question, m, source, **stated):
    formula = partial(Formula, partial(question, m), **stated)
    return Claim(f"formulas.{name}-{m}", formula, HOLDS, source=source)


def bishops_formula(m):
    """K(m,n) of the theorem all.formula, which leaves out 1×1. This is a second route to it."""
    text = f"{m} + n - (2 if n == {m} or ({m} % 2 == 0 and n % 2 == 0) else 1)"
    start = 2 if m == 1 else 1
    return holds("bishops", most_bishops, m, "The theorem all.formula", claim=text, start=start)


CLAIMS = [
    *(
        holds(name, question, m, source, claim=text, start=start)
        for name, question, table in [
            ("grid", grid, GRIDS),
            ("grid2", weighted_grid, WEIGHTED_GRIDS),
        ]
        for m, (text, start, source) in table.items()
    ),
    *map(bishops_formula, range(1, 9)),
    *(
        holds("bishops-ways", ways_for_bishops, m, "results/catalogue.json", **stated)
        for m, stated in BISHOPS_WAYS.items()
    ),
]

if __name__ == "__main__":
    raise SystemExit(run_claims(CLAIMS))
