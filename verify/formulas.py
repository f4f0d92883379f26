"""Formulas for every length n: the domination of grids, and non-attacking bishops.

Each claim states a formula, and expects the first n at which it fails: none, but for four errata.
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
A197230 = [
    2, 3, 38, 40, 10, -150, -375, -175, 637, 2013, 1368,
    -1614, -4361, -4043, 946, 4156, 3551, 552, -881, -629, -1033, 508,
]
# fmt: on


def grid(m, n):
    return Min(Problem(f"{m}x{n}", "wazir", "dominating"))


def weighted_grid(m, n):
    return Min(load("integer-2-domination").with_board(size=[m, n]))


def most_bishops(m, n):
    return Max(load("bishops", m=m, n=n))


def ways_for_bishops(m, n):
    return Count(load("bishops", m=m, n=n), exactly="max")


def ways_to_dominate(piece, rule, m, n):
    return Count(Problem(f"{m}x{n}", piece, rule), exactly="min")


def arrays_of_a197230(n):
    """Each entry x has exactly x neighbours that are the xth of 4, 3, 0, 1, 2."""
    kinds = [{"name": f"k{x}", "moves": "wazir"} for x in range(5)]
    rules = [
        {"rule": "attacks", "of": f"k{x}", "targets": f"k{other}", "exactly": x}
        for x, other in enumerate([4, 3, 0, 1, 2])
    ]
    return Count(Problem(f"{n}x3", kinds, ["filled", *rules]))


def fails(entry, n, question, **stated):
    """The OEIS entry, as of the copy that results/published.toml describes, is first wrong at n."""
    formula = partial(Formula, question, **stated)
    return Claim(f"formulas.{entry}", formula, {"fails_at": n}, source=f"OEIS {entry}")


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
    fails("A197230", 23, arrays_of_a197230, recurrence=A197230),
    # T(3m+1, 3) is given as m²+5m+2, which is twice the truth.
    fails(
        "A350815",
        4,
        partial(ways_to_dominate, "king", "dominating", 3),
        claim="1 if n % 3 == 0 else (n//3)**2 + 5*(n//3) + 2 if n % 3 == 1 else n//3 + 2",
        start=3,
    ),
    # The recurrence is given for n > 6, and holds for n > 10.
    fails(
        "A347558",
        7,
        partial(ways_to_dominate, "wazir", "dominating", 2),
        recurrence=[0, 2, 0, -1],
        start=7,
    ),
    # The divisor must be 64. The tests on n % 4 stand for cos(nπ/2) and sin(nπ/2).
    fails(
        "A302654",
        2,
        partial(ways_to_dominate, "wazir", "total-dominating", 1),
        claim="((-1)**n*(n-2)**2 + (6+n)**2 - 2*(n-2)*(n+6)*((n%4 == 0) - (n%4 == 2))"
        " - 48*((n%4 == 1) - (n%4 == 3)))/6",
    ),
]

if __name__ == "__main__":
    raise SystemExit(run_claims(CLAIMS))
