"""Each kind of evidence, for each question that it can answer and those that it cannot."""

from itertools import combinations

import pytest
from support.handmade import (
    COUNT,
    MAX,
    MIRROR,
    ONE_ROOK,
    PAIRS,
    ROOKS,
    TWO_ROOKS,
    Certificate,
    File,
    Script,
    added,
    beating,
    counting_bound,
    problem,
    proves,
    refusal,
    script,
    two_at_most,
)

from boardproof.kernel.evidence.combine import fixed_by

FIND = {"ask": "find"}
CLASSES = COUNT | {"group": "board"}
HOPELESS = problem((2, 2), "non-attacking", "filled")
COVER = problem((2, 2), "dominating")
TWINS = problem((1, 2), pieces=[{"name": name, "moves": "stone"} for name in "ab"])
SETTING = "On the 2×2 board, place rooks so that no piece attacks another."


def test_a_maximum_is_a_witness_and_a_bound(tmp_path):
    verdict = proves(tmp_path, two_at_most())
    assert verdict.statement == f"{SETTING} The greatest possible number of pieces is 2."
    assert verdict.trust == "the kernel"
    (finding,) = verdict.findings
    assert (finding.value, finding.placements) == (2, [{1, 4}])


@pytest.mark.parametrize("suffix", ["", ".gz", ".xz"])
def test_a_bound_may_end_in_a_refutation(suffix, tmp_path):
    bound = beating(2).order(1, 2).symmetry(MIRROR).refuted()
    proves(tmp_path, two_at_most({key: File(key + suffix, bound[key]) for key in bound}))


def test_a_minimum(tmp_path):
    question = {"ask": "min"}
    evidence = {"witness": TWO_ROOKS, "bound": beating(2, COVER, question).refuted()}
    proves(tmp_path, Certificate(COVER, question, 2, evidence))
    evidence["witness"] = {"rook": [[1, 1], [1, 2], [2, 2]]}
    assert "does not follow" in refusal(tmp_path, Certificate(COVER, question, 3, evidence))


def test_a_witness_answers_find(tmp_path):
    found = Certificate(ROOKS, FIND | {"exactly": 1}, True, {"witness": ONE_ROOK})
    assert proves(tmp_path, found).findings[0].value == 1
    assert "gives the answer true, not false" in refusal(tmp_path, found._replace(answer=False))
    best = two_at_most()._replace(question=FIND | {"exactly": "max"}, answer=True)
    assert proves(tmp_path, best).statement.endswith("number of pieces is 2.")


@pytest.mark.parametrize(
    "question, answer",
    [
        (FIND, False),
        (MAX, None),
        ({"ask": "min"}, None),
        (FIND | {"exactly": "min"}, False),
        (COUNT | {"exactly": "max"}, 0),
        (CLASSES | {"exactly": "max", "sizes": True}, []),
    ],
)
def test_impossibility(question, answer, tmp_path):
    evidence = {"impossible": script(HOPELESS).refuted()}
    proves(tmp_path, Certificate(HOPELESS, question, answer, evidence))
    assert "only rows 1 to 4" in refusal(tmp_path, Certificate(ROOKS, question, answer, evidence))
    extra = Certificate(HOPELESS, question, answer, evidence | {"witness": {}})
    assert 'unknown key "witness"' in refusal(tmp_path, extra)


def test_impossibility_of_one_size(tmp_path):
    three = Certificate(ROOKS, FIND | {"exactly": 3}, False, {"impossible": counting_bound()})
    assert proves(tmp_path, three).statement.endswith("whose number of pieces is 3.")
    assert "does not follow" in refusal(tmp_path, three._replace(question=FIND | {"exactly": 2}))


@pytest.mark.parametrize("symmetric", [False, True])
@pytest.mark.parametrize(
    "question, answer",
    [
        (COUNT, 7),
        (PAIRS, 2),
        (COUNT | {"exactly": 3}, 0),
        (CLASSES, 3),
        (COUNT | {"group": "mirror"}, 4),
        (CLASSES | {"sizes": True}, [[1, 1], [2, 1], [4, 1]]),
        (COUNT | {"group": "mirror", "sizes": True}, [[1, 1], [2, 3]]),
    ],
)
def test_a_list(question, answer, symmetric, tmp_path):
    steps = script(ROOKS, question)
    if symmetric:
        steps.order(1, -2, 3).symmetry(MIRROR)
    proves(tmp_path, Certificate(ROOKS, question, answer, {"list": steps.refuted(listing=True)}))


def test_a_list_with_renamed_kinds(tmp_path):
    steps = script(TWINS).order(1, 2, 3, 4).symmetry([0, 1], [1, 0]).symmetry([1, 0], [0, 1])
    evidence = {"list": steps.refuted(listing=True)}
    proves(tmp_path, Certificate(TWINS, COUNT, 9, evidence))
    proves(tmp_path, Certificate(TWINS, COUNT | {"group": "board+rename"}, 4, evidence))
    assert "outside the question's group" in refusal(
        tmp_path, Certificate(TWINS, CLASSES, 4, evidence)
    )


@pytest.mark.parametrize("method", ["list", "sweep"])
def test_a_count_of_the_best_needs_the_bound_too(method, tmp_path):
    steps = script(ROOKS, PAIRS)
    counted = {method: steps.sweep() if method == "sweep" else steps.refuted(listing=True)}
    best = Certificate(ROOKS, COUNT | {"exactly": "max"}, 2, two_at_most().evidence | counted)
    assert proves(tmp_path, best).findings[0].value == 2
    fewer = best._replace(answer=4, evidence=best.evidence | {"witness": ONE_ROOK})
    assert "does not follow" in refusal(tmp_path, fewer)
    del best.evidence["bound"]
    assert 'the key "bound" is missing' in refusal(tmp_path, best)


def test_a_sweep_with_gates_definitions_and_a_lemma(tmp_path):
    spec = problem((3, 3), "dominating")
    cells = [(row, column) for row in range(3) for column in range(3)]
    expected = sum(
        3 in (len({row for row, _ in rooks}), len({column for _, column in rooks}))
        for size in range(10)
        for rooks in combinations(cells, size)
    )
    steps = script(spec).define(16, [1, 5, -9], [1, 2, 3], 3).derive([1, -1], None, 1, 1, [])
    evidence = {"sweep": steps.sweep(list(range(16, 0, -1)), [len(steps.rows)])}
    proves(tmp_path, Certificate(spec, COUNT, expected, evidence))


@pytest.mark.parametrize(
    "spec, group, order, answer",
    [(ROOKS, "board", 8, 3), (ROOKS, "half-turn", 2, 5), (TWINS, "board+rename", 4, 4)],
)
def test_burnside(spec, group, order, answer, tmp_path):
    evidence = {"burnside": [script(spec).sweep()] * order}
    proves(tmp_path, Certificate(spec, COUNT | {"group": group}, answer, evidence))


def test_the_rows_of_a_fixed_point_count():
    rows = Script(fixed_by(script(ROOKS).model, [0, 2, 1, 3], [0])).rows
    assert rows[4:] == [([(-3, 1), (2, 1)], 1), ([(-2, 1), (3, 1)], 1)]


SWEEP = script(ROOKS).sweep()
LIST = script(ROOKS).refuted(listing=True)


@pytest.mark.parametrize(
    "question, evidence, reason",
    [
        (FIND, {}, 'the key "witness" is missing'),
        (FIND, [], "evidence: expected a table"),
        (FIND, {"witness": {}, "list": LIST}, 'unknown key "counted"'),
        (MAX, {"witness": TWO_ROOKS}, 'the key "bound" is missing'),
        (MAX, {"witness": TWO_ROOKS, "bound": {}}, 'the key "steps" is missing'),
        (MAX, {"witness": TWO_ROOKS, "bound": {"steps": b""}}, "reaches no contradiction"),
        (COUNT, {"impossible": counting_bound()}, 'unknown key "impossible"'),
        (COUNT, {}, "exactly one of list, burnside, sweep"),
        (COUNT, {"list": LIST, "sweep": SWEEP}, "exactly one of list, burnside, sweep"),
        (COUNT, {"burnside": [SWEEP]}, "a burnside does not answer this question"),
        (CLASSES, {"sweep": SWEEP}, "a sweep does not answer this question"),
        (CLASSES | {"sizes": True}, {"burnside": [SWEEP] * 8}, "does not answer this question"),
        (CLASSES, {"burnside": [SWEEP] * 9}, "the group has 8 elements"),
        (COUNT, {"sweep": SWEEP | {"rows": [1, 1]}}, "a row is listed twice"),
        (COUNT, {"sweep": SWEEP | {"rows": [5]}}, "only rows 1 to 4 exist"),
        (COUNT, {"sweep": SWEEP | {"order": [1, 2, 3, -4]}}, "must take every variable once"),
        (COUNT, {"sweep": SWEEP | {"cubes": []}}, 'unknown key "cubes"'),
        (COUNT, {"list": LIST | {"cubes": [{"cube": [1]}]}}, 'the key "refute" is missing'),
        ({"ask": "guess"}, {}, 'unknown question "guess"'),
    ],
)
def test_evidence_that_does_not_fit(question, evidence, reason, tmp_path):
    assert reason in refusal(tmp_path, Certificate(ROOKS, question, 7, evidence))


def split_count():
    """The 7 placements: one in the preamble, and the rest in three cubes that overlap."""
    steps = script(ROOKS).define(5, [1, 2], None, 1).solution()
    cubes = [steps.cube(*cube).refuted(listing=True) for cube in ([5], [-5, 3], [-3])]
    return steps.spec(cubes=cubes, refute=added(4, [], [1, 3, 2]))


def test_the_solutions_of_cubes_merge_as_a_set(tmp_path):
    verdict = proves(tmp_path, Certificate(ROOKS, COUNT, 7, {"list": split_count()}))
    assert len(verdict.findings[0].placements) == 7


def test_a_cube_needs_no_steps(tmp_path):
    steps = beating(2).clause([1], [2, 5, 1]).clause([-1], [1, 2, 5])
    cubes = [{"cube": [-1], "refute": added(4, [], [1, 3])}]
    proves(tmp_path, two_at_most(steps.spec(cubes=cubes, refute=added(4, [], [2, 3]))))


@pytest.mark.parametrize("gone", range(3))
def test_a_cube_removed(gone, tmp_path):
    proof = split_count()
    del proof["cubes"][gone]
    reason = refusal(tmp_path, Certificate(ROOKS, COUNT, 7, {"list": proof}))
    assert reason.startswith("refute ") and "a hint " in reason


def test_the_proofs_of_two_cubes_swapped(tmp_path):
    proof = split_count()
    first, _, last = proof["cubes"]
    first["cube"], last["cube"] = last["cube"], first["cube"]
    reason = refusal(tmp_path, Certificate(ROOKS, COUNT, 7, {"list": proof}))
    assert reason.startswith("cube [-3]: ") and "does not follow" in reason


def test_cubes_alone_refute_nothing(tmp_path):
    proof = split_count()
    del proof["refute"]
    reason = refusal(tmp_path, Certificate(ROOKS, COUNT, 7, {"list": proof}))
    assert "reaches no contradiction" in reason


def test_evaluate_needs_no_evidence(tmp_path):
    question = {"ask": "evaluate", "measure": "unattacked", "placement": ONE_ROOK}
    fact = Certificate(ROOKS, question, 1, {})
    assert proves(tmp_path, fact).findings[0].placements == [{1}]
    assert "gives the answer 1, not 2" in refusal(tmp_path, fact._replace(answer=2))
    assert "unknown key" in refusal(tmp_path, fact._replace(evidence={"witness": {}}))


def several(**more):
    parts = [
        {"question": MAX, "answer": 2},
        {"question": COUNT, "answer": 7},
        {"problem": TWINS, "question": COUNT, "answer": 9},
    ]
    evidence = [two_at_most().evidence, {"sweep": SWEEP}, {"sweep": script(TWINS).sweep()}]
    return Certificate(ROOKS, {"ask": "all", "parts": parts, **more}, True, {"parts": evidence})


@pytest.mark.parametrize(
    "more, answer",
    [({}, True), ({"report": 1}, 2), ({"report": 3}, 9), ({"report": "all"}, [2, 7, 9])],
)
def test_all_reports_what_it_is_asked_to(more, answer, tmp_path):
    statement = proves(tmp_path, several(**more)._replace(answer=answer)).statement
    assert statement.startswith(f"{SETTING} (1) The greatest")
    assert ". (2) The number" in statement and "is 7. On the 1×2 board" in statement
    assert "gives the answer" in refusal(tmp_path, several(**more)._replace(answer=7))


def test_problems_that_read_alike_are_still_told_apart(tmp_path):
    parts = [{"question": FIND, "answer": True} for _ in range(2)]
    parts[1]["problem"] = ROOKS | {"share-squares": False}
    both = Certificate(
        ROOKS, {"ask": "all", "parts": parts}, True, {"parts": [{"witness": {}}] * 2}
    )
    assert proves(tmp_path, both).statement.count(SETTING) == 2


@pytest.mark.parametrize(
    "more, reason",
    [
        ({"report": 0}, "at least 1"),
        ({"report": 4}, "there is no such part"),
        ({"report": True}, "expected a whole number"),
        ({"parts": []}, "a list that is not empty"),
        ({"parts": [{"question": MAX}] * 3}, 'the key "answer" is missing'),
        ({"parts": [{"question": {"ask": "all"}, "answer": True}] * 3}, "cannot have parts"),
        ({"title": "Goldbach"}, 'unknown key "title"'),
    ],
)
def test_a_bad_question_with_parts(more, reason, tmp_path):
    assert reason in refusal(tmp_path, several(**more))
