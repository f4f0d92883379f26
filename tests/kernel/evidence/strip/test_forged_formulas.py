"""Each rule of the check of a formula, with a certificate to which it says no."""

from array import array

import pytest
from support.handmade import Certificate, proves, verdict_on
from support.stating import problem, rule

from boardproof.kernel.evidence.checker import Checker
from boardproof.kernel.evidence.strip.automaton import Automaton, Layer
from boardproof.kernel.evidence.strip.laws import grows_linearly
from boardproof.kernel.evidence.strip.vectors import NO_PATH
from boardproof.kernel.folder import Folder

N = {"times": 1, "plus": 0}


def path(*rules, pieces=("wazir",), **board):
    return problem(*rules, pieces=pieces, **({"size": [1, N]} | board))


def about(ask, **more):
    return {"ask": "formula", "of": {"ask": ask, **more}}


THIRDS = Certificate(
    path("dominating"),
    about("min"),
    {"first": 1, "terms": [1, 1, 1], "period": 3, "step": 1},
    {"start": 1, "period": 3},
)
FIBONACCI = Certificate(
    path("non-attacking"),
    about("count"),
    {"first": 1, "terms": [2, 3], "recurrence": [1, 1]},
    {"start": 0, "period": 1, "recurrence": [1, 1]},
)
# On 1×n the most wazirs fit in one way if n is odd, and in n/2 + 1 ways if it is even.
BEST_WAYS = Certificate(
    path("non-attacking"),
    about("count", exactly="max"),
    {"first": 1, "terms": [1, 2, 1, 3], "recurrence": [0, 2, 0, -1]},
    {"start": 0, "period": 2, "recurrence": [2, -1]},
)
# A wazir weighs 1 and a king 20. Without a king in the row, every
# square needs a wazir. So the optimum is n for a long time, and then 20.
LATE = Certificate(
    path(
        rule("every-square", is_={"any": [{"holds": "all"}, {"on-line": "row", "of": "king"}]}),
        pieces=["wazir", {"name": "king", "weight": 20}],
    ),
    about("min", measure="weight"),
    {"first": 1, "terms": list(range(1, 21)), "period": 1, "step": 0},
    {"start": 25, "period": 1},
)


def changed(certificate, answer=None, evidence=None, question=None):
    return certificate._replace(
        answer=certificate.answer | (answer or {}),
        evidence=certificate.evidence | (evidence or {}),
        question=certificate.question | (question or {}),
    )


def example(n, *columns):
    placement = {"wazir": [[1, column] for column in columns]}
    return {"example": {"n": n, "placement": placement, "repeats": [2, 1, 3]}}


@pytest.mark.parametrize(
    "certificate",
    [
        THIRDS,
        FIBONACCI,
        BEST_WAYS,
        LATE,
        changed(THIRDS, {"closed_form": "ceil(n/3) + (n == 40)", "exceptions": [[40, 14]]}),
        changed(THIRDS, {"fails_at": 4}, question={"claim": "1"}),
        changed(THIRDS, evidence=example(6, 2, 5)),
    ],
)
def test_the_honest_ones_pass(tmp_path, certificate):
    proves(tmp_path, certificate)


FORGERIES = {
    "a wrong term": (changed(THIRDS, {"terms": [1, 2, 1]}), "the evidence gives the answer"),
    "a wrong step": (changed(THIRDS, {"step": 2}), "formula is wrong at n = 4"),
    "a wrong period": (changed(THIRDS, {"period": 2}), "formula is wrong at n = 6"),
    "too few terms": (changed(THIRDS, {"terms": [1, 1]}), "fewer terms than its period"),
    "too few for a recurrence": (changed(FIBONACCI, {"terms": [2]}), "fewer terms than its rec"),
    "a first n of 0": (changed(THIRDS, {"first": 0}), "answer.first"),
    "a first n with no such square": (
        THIRDS._replace(problem=path("dominating", givens={"wazir": [[1, 2]]})),
        "is not a square of this board",
    ),
    "a wrong recurrence": (changed(FIBONACCI, {"recurrence": [3, -1]}), "wrong at n = 3"),
    "a period that the costs lack": (changed(THIRDS, evidence={"period": 2}), "do not repeat"),
    "a line that bends later": (
        changed(LATE, {"terms": [1], "step": 1}, {"start": 6}),
        "do not repeat",
    ),
    "a recurrence that the ways lack": (
        changed(FIBONACCI, {"terms": [2, 3, 5], "recurrence": [2]}, {"recurrence": [2]}),
        "do not obey the evidence's recurrence",
    ),
    "best ways with no period of costs": (
        changed(BEST_WAYS, evidence={"period": 1, "recurrence": [0, 2, 0, -1]}),
        "do not repeat",
    ),
    "a count with no recurrence": (changed(FIBONACCI, evidence={"recurrence": []}), "just when"),
    "an optimum with one": (changed(THIRDS, evidence={"recurrence": [1]}), "just when"),
    "a start that is too far": (changed(THIRDS, evidence={"start": 10**12}), "number of rounds"),
    "a closed form that parts late": (
        changed(THIRDS, {"closed_form": "ceil(n/3) + n//1000", "exceptions": []}),
        "wrong for ever larger boards",
    ),
    "a hidden exception": (
        changed(THIRDS, {"closed_form": "ceil(n/3) + (n == 40)", "exceptions": []}),
        "the evidence gives the answer",
    ),
    "exceptions with no closed form": (changed(THIRDS, {"exceptions": []}), "gives the answer"),
    "a false claim said to hold": (
        changed(THIRDS, {"fails_at": None}, question={"claim": "min(ceil(n/3), 99)"}),
        "the evidence gives the answer",
    ),
    "a later failure than the first": (
        changed(FIBONACCI, {"fails_at": 4}, question={"recurrence": [1, 2]}),
        "the evidence gives the answer",
    ),
    "a verdict on no claim": (changed(THIRDS, {"fails_at": None}), "gives the answer"),
    "an example that breaks a rule": (changed(THIRDS, evidence=example(6, 1, 5)), "the example"),
    "an example that is not best": (changed(THIRDS, evidence=example(6, 1, 2, 5)), "the example"),
}


@pytest.mark.parametrize("name", FORGERIES)
def test_a_forgery_is_rejected(tmp_path, name):
    certificate, reason = FORGERIES[name]
    verdict = verdict_on(certificate.write(tmp_path))
    assert (verdict.status, reason in verdict.reason) == ("rejected", True), verdict.reason


BLOCKING_ROOK = {"name": "rook", "blocks": True}
LANCE = {"name": "lance", "moves": {"rides": [[0, 1]], "directions": "one-way"}}
UNBOUNDED = [
    (path("equal-armies", pieces=["wazir", "king"]), 'the rule "equal-armies": the difference'),
    (path("distinct-vectors"), 'the rule "distinct-vectors": it relates squares at any'),
    (path(rule("count", per="any-slope", at_most=2)), 'the family "any-slope"'),
    (path("irredundant", pieces=["rook"]), 'the rule "irredundant" with "rook"'),
    (
        path(rule("attacks", exactly=1, modulo=50), pieces=["rook"]),
        'the rule "attacks" with "rook"',
    ),
    (path("total-dominating", pieces=["bishop"], size=[N, 3], wrap="cylinder"), 'with "bishop"'),
    (path("non-attacking", pieces=[BLOCKING_ROOK]), 'cannot follow "rook" along'),
    (path("dominating", pieces=[LANCE]), 'cannot follow "lance" along'),
    (path("non-attacking", pieces=["amazon", "king"]), 'cannot follow "amazon" along'),
    (path("maximal", rule("count", at_most=99)), '"maximal" beside a count'),
    (path(rule("count", exactly=N)), '"exactly" grows with n'),
    (path(rule("filled", in_={"row": [1, N]})), '"row" grows with n'),
    (path(size=[1, {"times": 2, "plus": 0}], barred=[[1, N]]), "keep its distance from one end"),
    (path(size=[N, 2], wrap="mobius"), "a twist that reverses"),
    (path(rule("every-square", is_={"on-line": "row", "at-least": 10**30})), "past the limit"),
    (path(size=[N, N]), "exactly one side that grows"),
    (path(size=[1, {"times": 0, "plus": 3}]), "the growth of the free side"),
    (
        path(rule("every-square", is_={"on-line": "row", "exactly": 0, "modulo": 50})),
        "a remainder along the free side",
    ),
    (  # the region runs the whole length, but the tile lies in it only in the first column
        path(
            rule(
                "every-square",
                is_={"any": [{"holds": "all"}, {"on-line": "region", "lying": "wholly"}]},
            ),
            pieces=[{"name": "upright", "tile": [[1, 1], [2, 1]], "orientations": "fixed"}],
            size=[2, N],
            regions={"ell": {"any": [{"row": 1}, {"column": 1}]}},
        ),
        "ties squares to an end from any distance",
    ),
]


@pytest.mark.parametrize(("strip", "reason"), UNBOUNDED)
def test_what_has_no_bounded_reach_is_refused_by_name(tmp_path, strip, reason):
    verdict = verdict_on(THIRDS._replace(problem=strip).write(tmp_path))
    assert (verdict.status, reason in verdict.reason) == ("rejected", True), verdict.reason


@pytest.mark.parametrize(
    "far",
    [
        rule("count", at_most=20),
        rule("count", per="row", at_most=20),
        rule("every-square", is_={"on-line": "row", "at-most": 20}),
        rule("count", per={"family": "row", "min-squares": 21}, at_most=0),
        rule("count", in_={"column": 21}, at_most=0),
        rule("measure", measure={"measure": "squares", "where": {"in": "all"}}, at_most=20),
    ],
)
def test_a_rule_that_only_bites_on_long_boards_is_not_missed(tmp_path, far):
    """Up to 20 squares, every square can hold a stone."""
    answer = {"first": 1, "terms": [1], "period": 1, "step": 1}
    claim = Certificate(
        path(far, pieces=["stone"]), about("max"), answer, {"start": 30, "period": 1}
    )
    verdict = verdict_on(claim.write(tmp_path))
    assert verdict.reason == "formula: the answer's formula is wrong at n = 21"


@pytest.mark.parametrize("least", [12, 50])
def test_a_bound_that_no_short_line_of_rooks_reaches_is_not_missed(tmp_path, least):
    crowded = path(
        rule("every-square", is_={"neighbourhood": "closed", "at-least": least}), pieces=["rook"]
    )
    never = {"first": 1, "terms": [False], "period": 1, "step": 0}
    claim = Certificate(crowded, about("find"), never, {"start": 60, "period": 1})
    reason = verdict_on(claim.write(tmp_path)).reason
    assert reason == f"formula: the answer's formula is wrong at n = {least}"


@pytest.mark.parametrize(
    ("state_1", "state_2", "outcomes", "is_linear"),
    [
        ([5, 5, 5], [5, 5, 5], [5, 5, 5], True),
        ([1, 2, 3], [50, 50, 50], [1, 2, 3], False),  # state 1 will come to follow state 2
        ([1, 2, 3], [5, 6, 6], [1, 2, 3], False),  # state 2 has bent already
        ([5, 5, 5], [5, 5, 5], [4, 5, 5], False),  # the outcome has a slope that no state has
        ([5, 5, 5], [5, 5, NO_PATH], [5, 5, 5], False),
    ],
)
def test_each_condition_for_linear_growth(tmp_path, state_1, state_2, outcomes, is_linear):
    """The head leads to state 1. The loop leaves each state as it is, or takes 1 to 2."""
    head = Layer(array("i", [0, 1]), array("i", [0, 0]), 0, 0)
    loop = Layer(array("i", [0, 1, 2]), array("i", [0, 2, 0]), 0, 0)
    costs = [[NO_PATH, *pair] for pair in zip(state_1, state_2, strict=True)]
    automaton, checker = Automaton([head], [loop], [], []), Checker(Folder(tmp_path))
    assert grows_linearly(automaton, costs, outcomes, 1, checker) == is_linear
