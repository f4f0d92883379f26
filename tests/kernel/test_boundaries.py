"""Tests for mutants of the kernel that tools/mutate_kernel.py found no other test to catch."""

import pytest
from support.comparing import every_assignment
from support.handmade import (
    ROOKS,
    Certificate,
    added,
    beating,
    deleted,
    problem,
    proves,
    refusal,
    script,
    two_at_most,
)
from support.stating import kinds

from boardproof.kernel.data import parse_json
from boardproof.kernel.errors import OverLimit, Rejected
from boardproof.kernel.evidence.combine import fixed_by
from boardproof.kernel.evidence.lrat import BUCKETS, check_refutation
from boardproof.kernel.limits import DEFAULT_LIMITS
from boardproof.kernel.statement.groups import Group
from boardproof.kernel.statement.problem import ground

STONES = problem((1,), pieces=kinds("ABCD"))


@pytest.mark.parametrize(
    ("step", "reason"),
    [
        (lambda s: s.clause([], [1, 5], [1, -1]), "2 multipliers, none negative"),
        (lambda s: s.define(5, [1, 2], [1, -1], 1), "2 weights, none negative"),
        (lambda s: s.clause([], [1, 2, 0]), "only rows 1 to 5 exist"),
    ],
)
def test_one_bad_number_among_good_ones(step, reason, tmp_path):
    assert reason in refusal(tmp_path, two_at_most(step(beating(2)).spec()))


def test_one_large_integer_among_small_ones():
    with pytest.raises(OverLimit, match="bits=8192"):
        parse_json(b"[1, %d]" % 2**9000, "the step", DEFAULT_LIMITS._replace(bits=8192))


def test_an_earlier_format(tmp_path):
    old = two_at_most()._replace(text=lambda text: text.replace('"format": 1', '"format": 0'))
    assert "reads formats 1 to 3, not 0" in refusal(tmp_path, old)


def test_more_evidence_than_parts(tmp_path):
    question = {"ask": "all", "parts": [{"question": {"ask": "find"}, "answer": True}]}
    certificate = Certificate(ROOKS, question, True, {"parts": [{"witness": {}}] * 2})
    assert "1 parts have 2 pieces of evidence" in refusal(tmp_path, certificate)


@pytest.mark.parametrize("evidence", [None, ["impossible"]])
def test_evidence_that_is_no_table(evidence, tmp_path):
    certificate = Certificate(ROOKS, {"ask": "count", "exactly": "max"}, 0, evidence)
    assert "evidence: expected a table" in refusal(tmp_path, certificate)


def test_a_fact_about_the_board_needs_no_placement(tmp_path):
    proves(tmp_path, Certificate(ROOKS, {"ask": "evaluate", "measure": "reach"}, [2], {}))


@pytest.mark.parametrize(("jobs", "before"), [(1, 0), (1, 2), (2, 0), (2, 511), (2, 512)])
def test_every_cube_is_refuted_wherever_it_stands(jobs, before, tmp_path):
    """Two rooks do fit, so the empty cube has no refutation; the true cubes before it have."""
    steps = beating(1)
    true = {"cube": [1, -1], "refute": "true"}
    (tmp_path / "true").write_bytes(added(3, [], [1, 2]))
    cubes = [*[true] * before, {"cube": [], "refute": b""}, true]
    bound = steps.spec(cubes=cubes)
    certificate = Certificate(
        ROOKS, {"ask": "max"}, 1, {"witness": {"rook": [[1, 1]]}, "bound": bound}
    )
    assert "has no empty clause" in refusal(tmp_path, certificate, jobs=jobs)


@pytest.mark.parametrize("squares", [(0, 1, 3, 2), (2, 3, 1, 0), (1, 2, 3, 0), (3, 0, 1, 2)])
def test_the_placements_that_a_permutation_fixes(squares):
    model = script(problem((4,), pieces=["stone"])).model
    fixed = fixed_by(model, squares, (0,))
    for placement in every_assignment(model):
        assert fixed.allows(placement) == ({squares[x - 1] + 1 for x in placement} == placement)


def renaming(*swaps):
    group = Group(ground(STONES).model)
    for swap in swaps:
        group.add_swap(*swap)
    return group


def test_a_swap_joins_only_its_own_kinds():
    assert [renaming(*swaps).order for swaps in ([(0, 1)], [(0, 1), (2, 3)], [(0, 1), (1, 3)])] == [
        2,
        4,
        6,
    ]


def test_a_group_contains_another_only_if_it_has_all_its_swaps():
    assert renaming((0, 1), (2, 3)).contains(renaming((0, 1)))
    assert not renaming((0, 1)).contains(renaming((0, 1), (2, 3)))


def refute(clauses, *records):
    check_refutation(clauses, BUCKETS, records, DEFAULT_LIMITS)


def test_deleting_from_a_shared_bucket_changes_no_other_clause():
    """Clause 3 must not lose its second literal when clause 1, in a later one's bucket, goes."""
    clauses = [[3], [-1], [1, 2]]
    later = [added(BUCKETS + 1, [3], [1]), deleted(1)]
    with pytest.raises(Rejected, match="the hints reach no conflict"):
        refute(clauses, *later, added(BUCKETS + 2, [], [2, 3]))
    refute([*clauses, [-2]], *later, added(BUCKETS + 2, [], [2, 3, 4]))


FILLER = [2] * 2 * BUCKETS  # deleting this much makes the checker close the gaps


def test_a_shared_bucket_survives_the_closing_of_gaps():
    """Clause 1 moves nowhere, clause 3 moves up, and a later clause overwrites where it was."""
    overwriting = added(BUCKETS + 4, [1, *[BUCKETS] * 3 * BUCKETS], [BUCKETS + 3])
    records = [added(BUCKETS + 3, [1], [3]), deleted(2), overwriting]
    refute([[-1], FILLER, [1]], *records, deleted(3), added(BUCKETS + 5, [], [BUCKETS + 3, 1]))


def test_no_clause_is_found_where_a_moved_one_used_to_be():
    """Clause 2 moves so that `lookalike`, stored as BUCKETS + 2, stands where its id stood."""
    lookalike = BUCKETS // 2 + 1
    clauses = [[3], [1, lookalike, 1, 1], FILLER]
    with pytest.raises(Rejected, match="names no live clause"):
        refute(clauses, deleted(1, 3), added(4, [], [BUCKETS + 2]))


def test_a_step_that_is_no_list(tmp_path):
    assert "expected a list that starts with" in refusal(tmp_path, two_at_most({"steps": b"7\n"}))
