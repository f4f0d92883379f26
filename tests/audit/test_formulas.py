"""Lean's verdicts on formulas for every n: it agrees with the kernel, and itself says no."""

from random import Random

import pytest
from support.comparing import seeds
from support.handmade import Certificate
from support.running import editing
from support.stating import problem, rule

from boardproof.api.proving import prove_data
from boardproof.kernel.limits import DEFAULT_LIMITS
from boardproof.prover.settings import Settings

N = {"times": 1, "plus": 0}
SETTINGS = Settings(jobs=1, limits=DEFAULT_LIMITS._replace(width=3000))


def formula(ask, **more):
    return {"ask": "formula", "of": {"ask": ask, **more}}


def changed(certificate, answer=None, question=None):
    return certificate._replace(
        answer=certificate.answer | (answer or {}), question=certificate.question | (question or {})
    )


@pytest.fixture
def status(asked, tmp_path):
    folders = (tmp_path / f"certificate-{number}" for number in range(100))
    return lambda certificate: asked(certificate.write(next(folders))).status


# Random strips


def random_range(rng):
    least = rng.randint(0, 2)
    return rng.choice(
        [
            {"at-least": least},
            {"at-most": least},
            {"exactly": least},
            {"at-least": 1, "at-most": 1 + least},
            {"exactly": least % 2, "modulo": 2},
        ]
    )


def random_condition(rng, names, depth=1):
    kinds = rng.choice(["all", *names])
    options = [
        {"holds": kinds},
        {"attacked-by": kinds} | random_range(rng),
        {"attacks": kinds} | random_range(rng),
        {"neighbourhood": rng.choice(["open", "closed"]), "of": kinds} | random_range(rng),
    ]
    if depth:
        one, other = (random_condition(rng, names, depth - 1) for _ in range(2))
        options += [{"any": [one, other]}, {"all": [one, {"not": other}]}, {"not": one}]
        options.append({"any": [other, {"attacks-square": {"not": {"holds": kinds}}, "of": kinds}]})
    return rng.choice(options)


def random_rule(rng, names, rides_along):
    of = rng.choice(["all", *names])
    options = [
        rule("non-attacking", of=of, among=rng.choice(["all", "within", "between"])),
        rule("dominating", of=rng.choice([of, "each"])),
        rng.choice([rule("count", of=of), rule("measure", measure="weight")]) | random_range(rng),
    ]
    if not rides_along:
        options += [
            rule(rng.choice(["total-dominating", "irredundant", "minimal-dominating"]), of=of),
            rule("filled", of=of),
            rule("attacks", of=of, targets=rng.choice(["all", *names])) | random_range(rng),
            *(rule("every-square", is_=random_condition(rng, names)) for _ in range(2)),
        ]
    return rng.choice(options)


def random_strip(rng):
    names = "XY"[: rng.choice([1, 1, 2])]
    width = rng.randint(1, 4 - len(names))
    length = rng.choice([N, N, N, {"times": 2, "plus": -1}, {"times": 1, "plus": 2}])
    board = rng.choice(
        [{"size": [width, length]}, {"size": [length, width]}] * 2
        + [{"size": [length, width], "wrap": "cylinder"}]
    )
    leaps = rng.sample([[0, 1], [1, 0], [-1, 1], [1, 1], [0, -2], [2, 1]], 2)
    moves = ["wazir", "king", "ferz", "pawn", {"leaps": leaps, "directions": "one-way"}]
    if "wrap" not in board:
        moves += ["bishop", {"rides": [[1, -1]], "leaps": leaps[:1], "directions": "one-way"}]
    rides_along = "wrap" not in board and rng.random() < 0.25
    if rides_along:
        moves = ["rook", "queen", "queen", "knight"]
    pieces = [
        {"name": name, "moves": rng.choice(moves), "weight": rng.randint(1, 3)} for name in names
    ]
    rules = [random_rule(rng, names, rides_along) for _ in range(rng.choice([1, 1, 2]))]
    strip = problem(*rules, pieces=pieces, shared=not rides_along and rng.random() < 0.2, **board)
    measure = {"measure": rng.choice(["pieces", "weight"]), "of": rng.choice(["all", *names])}
    asks = [{"ask": "min"}, {"ask": "max"}, {"ask": "find"}, {"ask": "count"}]
    asks += [
        {"ask": ask, "exactly": rng.choice([2, "min", "max"])} for ask in ("find", "count", "count")
    ]
    return strip, {"ask": "formula", "of": rng.choice(asks) | {"measure": measure}}


@pytest.mark.parametrize("seed", seeds(30))
def test_the_kernels_formula_is_verified_and_a_changed_one_is_not(seed, asked, tmp_path):
    rng, folder = Random(seed), tmp_path / "proof"
    while prove_data(*(statement := random_strip(rng)), folder, SETTINGS).status != "proved":
        pass
    verdict = asked(folder)
    assert verdict.status == "verified", (verdict.reason, statement)
    with editing(folder / "certificate.json") as claim:
        terms = claim["answer"]["terms"]
        if not terms:  # every term is 0
            terms.append(0)
        at = rng.randrange(len(terms))
        terms[at] = not terms[at] if type(terms[at]) is bool else (terms[at] or 0) + 1
    assert asked(folder).status == "rejected", statement


# Forgeries

# The fewest wazirs that dominate 4×n are n, but for six small n. Up to 9 that looks like n + 1.
GRID = Certificate(
    problem("dominating", pieces=["wazir"], size=[4, N]),
    formula("min"),
    {"first": 1, "terms": [2, 3, 4, 4, 6, 7, 7, 8, 10, 10], "period": 1, "step": 1},
    {"start": 10, "period": 1},
)
EXCEPTIONS = [[1, 2], [2, 3], [3, 4], [5, 6], [6, 7], [9, 10]]
FIBONACCI = Certificate(
    problem("non-attacking", pieces=["wazir"], size=[1, N]),
    formula("count"),
    {"first": 1, "terms": [2, 3], "recurrence": [1, 1]},
    {"start": 0, "period": 1, "recurrence": [1, 1]},
)
SUBSETS = Certificate(
    problem(pieces=["stone"], size=[1, N]),
    formula("count"),
    {"first": 1, "terms": [2], "recurrence": [2]},
    {"start": 0, "period": 1, "recurrence": [2]},
)
# Wazirs that fill 1×n, in an even number.
EVEN = Certificate(
    problem(
        "filled",
        rule("count", exactly=0, modulo=2),
        pieces=["wazir"],
        size=[1, N],
    ),
    formula("min"),
    {"first": 1, "terms": [None, 2], "period": 2, "step": 2},
    {"start": 0, "period": 2},
)
# The most wazirs, if there may be only 60. The optimum grows for longer than the evidence says.
LATE = Certificate(
    problem(rule("count") | {"at-most": 60}, pieces=["wazir"], size=[1, N]),
    formula("max"),
    {"first": 1, "terms": list(range(1, 61)), "period": 1, "step": 0},
    {"start": 0, "period": 1},
)


@pytest.mark.parametrize(
    "true, forged",
    [
        (GRID, {"terms": [2, 3, 4, 4, 6, 7, 7, 8, 9, 10]}),
        (GRID, {"terms": [2, 3, 4, 4, 6, 7, 7, 8]}),
        (GRID, {"step": 2}),
        (GRID, {"period": 2}),
        (GRID, {"period": 2, "step": 2}),
        (GRID, {"period": 11, "step": 11}),
        (GRID, {"first": 2}),
        (GRID, {"first": 0}),
        (GRID, {"fails_at": None}),
        (FIBONACCI, {"recurrence": [2, -1]}),
        (FIBONACCI, {"terms": [2, 3, 5], "recurrence": [2, 0, -2]}),
        (FIBONACCI, {"terms": [2]}),
        (FIBONACCI, {"first": 2}),
        (EVEN, {"terms": [1, 2]}),
        (EVEN, {"terms": [None, None]}),
        (LATE, {"terms": [1], "step": 1}),
    ],
)
def test_a_forged_answer_is_rejected(true, forged, status):
    assert (status(true), status(changed(true, forged))) == ("verified", "rejected")


def test_false_evidence_for_a_false_recurrence_proves_nothing(status):
    forged = changed(FIBONACCI, {"recurrence": [2, -1]})
    assert (
        status(forged._replace(evidence=forged.evidence | {"recurrence": [2, -1]})) == "unsupported"
    )


@pytest.mark.parametrize(
    "closed_form, exceptions, expected",
    [
        ("n", EXCEPTIONS, "verified"),
        ("n + (n in (1, 2, 3, 5, 6, 9))", [], "verified"),
        ("n", EXCEPTIONS[:-1], "rejected"),
        ("n", [*EXCEPTIONS[:-1], [9, 11]], "rejected"),
        ("n", [*EXCEPTIONS, [10, 10]], "rejected"),
        ("min(n, 1000)", EXCEPTIONS, "rejected"),
        ("min(n, 10**9)", EXCEPTIONS, "unsupported"),
    ],
)
def test_a_closed_form_and_its_exceptions_are_checked(closed_form, exceptions, expected, status):
    assert status(changed(GRID, {"closed_form": closed_form, "exceptions": exceptions})) == expected


@pytest.mark.parametrize(
    "certificate, question, fails_at",
    [
        (GRID, {"claim": "n + 1"}, 4),
        (GRID, {"claim": "n", "from": 7}, 9),
        (GRID, {"claim": "m", "for": "m", "from": 10}, None),
        (GRID, {"claim": "n + n//50", "from": 10}, 50),
        (GRID, {"claim": "floor(n/3) + ceil(2*n/3) - -1**2 - 1", "from": 10}, None),
        (
            GRID,
            {"claim": "max(abs(-n), 3, -n//7) if n >= 9 or n != 2 and n <= 0 else 0", "from": 10},
            None,
        ),
        (GRID, {"claim": "n - (n > 20 and -n % 7 == 1)", "from": 10}, 27),
        (GRID, {"recurrence": [2, -1], "from": 12}, None),
        (GRID, {"recurrence": [2, -1]}, 4),
        (FIBONACCI, {"recurrence": [2, 0, -1]}, None),
        (FIBONACCI, {"claim": "(n**2 - n + 4)/2"}, 5),
        (SUBSETS, {"claim": "4*2**(n - 2) + (-1)**n + 2*(n % 2) - 1"}, None),
        (EVEN, {"claim": "None if n % 2 else n"}, None),
        (EVEN, {"claim": "n", "from": 2}, 3),
    ],
)
def test_only_the_true_place_at_which_a_claim_fails_is_verified(
    certificate, question, fails_at, status
):
    others = [40] if fails_at is None else [None, fails_at - 1, fails_at + 1]
    said = [status(changed(certificate, {"fails_at": n}, question)) for n in [fails_at, *others]]
    assert said == ["verified"] + ["rejected"] * len(others)


@pytest.mark.parametrize(
    "strip",
    [
        problem("total-dominating", pieces=["rook"], size=[4, N]),
        problem("dominating", pieces=[{"name": "X", "moves": {"rides": [[0, 2]]}}], size=[4, N]),
        problem("dominating", pieces=[{"name": "bishop", "blocks": True}], size=[4, N]),
        problem("dominating", pieces=["wazir"], size=[2, 2, N]),
        problem("dominating", pieces=["wazir"], size=[4, N], wrap="cylinder"),
        problem("dominating", pieces=["wazir"], size=[4, N], walls=[[2, 2]]),
        problem("dominating", "connected", pieces=["wazir"], size=[4, N]),
        # On a board of one square, each of these would read as a rule about the whole board.
        problem(rule("dominating") | {"in": "light"}, pieces=["wazir"], size=[4, N]),
        problem(rule("count", per="column", exactly=1), pieces=["wazir"], size=[4, N]),
        problem(rule("count", exactly=N), pieces=["wazir"], size=[4, N]),
        problem(rule("filled", in_="light"), pieces=["wazir"], size=[4, N]),
        problem(rule("measure", measure="unattacked", exactly=0), pieces=["wazir"], size=[4, N]),
        problem(rule("every-square", is_="in"), pieces=["wazir"], size=[4, N])
        | {"conditions": {"in": {"in": "light"}}},
    ],
)
def test_what_is_not_covered_is_unsupported(strip, status):
    assert status(GRID._replace(problem=strip)) == "unsupported"
