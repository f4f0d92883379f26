"""Each step, said yes to and said no to."""

import pytest
from support.handmade import (
    MIRROR,
    ROOKS,
    beating,
    lines,
    problem,
    refusal,
    script,
    two_at_most,
)

from boardproof.kernel.errors import BoardproofError, Rejected
from boardproof.kernel.evidence.steps import Proof

TRIO = problem((1, 2), pieces=["rook", "bishop", "king"])


def replayed(steps, spec=ROOKS, counting=True):
    proof = Proof(script(spec).model, counting)
    for step in steps:
        proof.step(step)
    return proof


def written_out(rows):
    return [(list(zip(x, w or [1] * len(x), strict=True)), k) for x, w, k in rows]


def test_rows_are_numbered_as_documented():
    steps = script(ROOKS).order(-1, 2, 4).symmetry(MIRROR, length=2).solution(1, 4)
    steps.define(5, [1, -2], [3, 5], 4).define(6, [5], None, -2).define(7, [1], None, 5)
    steps.derive([1, -1], [2, 3], 2, 1, [])
    assert written_out(replayed(steps.steps).rows) == steps.rows


def test_gates_come_before_the_rules_rows():
    spec = problem((3, 3), "dominating")
    steps = script(spec)
    assert len(steps.model.gates) == 6
    assert written_out(replayed([], spec).rows) == steps.rows


def test_only_clause_steps_make_clauses():
    steps = script(ROOKS).derive([-1, -2], None, 1, 1, [1]).clause([-2, -1, 3], [5], [7])
    proof = replayed(steps.solution(1).steps)
    assert proof.clauses == [[-2, -1, 3]]
    assert written_out(proof.rows) == steps.rows


def test_a_derivation_may_round():
    # 2a + 2b ≥ 1 gives a + b ≥ 1, with the negation taken twice.
    steps = script(ROOKS).derive([-1, -2], [2, 2], 1, 1, [1], [2])
    assert replayed(steps.derive([-1, -2], None, 1, 2, [5]).steps).rows[-1] == ([-1, -2], None, 1)


def test_symmetries_generate_the_group_of_a_count():
    steps = script(ROOKS).order(1, 2).symmetry(MIRROR).symmetry([0, 2, 1, 3])
    assert replayed(steps.steps).group.order == 8
    steps = script(TRIO).order(1).symmetry([0, 1], [1, 0, 2]).symmetry([0, 1], [0, 2, 1])
    assert replayed(steps.steps, TRIO).group.order == 6


@pytest.mark.parametrize("squares, kinds", [([1, 0], [1, 0, 2]), ([0, 1], [1, 2, 0])])
def test_only_a_count_restricts_the_shape_of_a_symmetry(squares, kinds):
    steps = script(TRIO).order(1, -4).symmetry(squares, kinds)
    assert written_out(replayed(steps.steps, TRIO, counting=False).rows) == steps.rows
    with pytest.raises(Rejected, match="must only move squares or only swap two kinds"):
        replayed(steps.steps, TRIO)


ORDER = ["order", [1, 2]]
REFUSED = [
    ([{}], "expected a list that starts with a step's name"),
    ([[]], "expected a list that starts with a step's name"),
    ([["assume", [1]]], 'unknown step "assume"'),
    ([[["define"]]], "unknown step"),
    ([["define", 5, [1], None]], "define takes 4 arguments"),
    ([["order", [1], 2]], "order takes 1 arguments"),
    ([["define", 6, [1], None, 1]], "the next new variable is 5"),
    ([["define", -5, [1], None, 1]], "the next new variable is 5"),
    ([["define", "5", [1], None, 1]], "variable: expected a whole number"),
    ([["define", 5, [0], None, 1]], "a literal names no existing variable"),
    ([["define", 5, [5], None, 1]], "a literal names no existing variable"),
    ([["define", 5, [True], None, 1]], "literals: expected a list of whole numbers"),
    ([["define", 5, 1, None, 1]], "literals: expected a list of whole numbers"),
    ([["define", 5, [1, 2], [1], 1]], "expected 2 weights"),
    ([["define", 5, [1], [1, 1], 1]], "expected 1 weights"),
    ([["define", 5, [1], [], 1]], "expected 1 weights"),
    ([["define", 5, [1], None, None]], "right side: expected a whole number"),
    ([["derive", [-1, -2], None, 1, 0, [1], None]], "derive: the row does not follow"),
    ([["derive", [-1, -2], None, 1, 1, [2], None]], "derive: the row does not follow"),
    ([["derive", [-1, -2], None, 1, True, [1], None]], "multipliers: expected a list of whole"),
    ([["derive", [-1, -2, 9], None, 1, 1, [1], None]], "a literal names no existing variable"),
    ([["clause", [-1], [1], None]], "clause: the clause does not follow"),
    ([["clause", [1, 2], [1], None]], "clause: the clause does not follow"),
    ([["clause", [], [], None]], "clause: the clause does not follow"),
    ([["clause", [-1, -2], [1], [0]]], "clause: the clause does not follow"),
    ([["clause", [-1, -2, 0], [1], None]], "a literal names no existing variable"),
    ([["clause", [-1, -2, -5], [1], None]], "a literal names no existing variable"),
    ([["clause", [-2, -4], [0], None]], "only rows 1 to 4 exist so far"),
    ([["clause", [-1, -3], [-1], None]], "only rows 1 to 4 exist so far"),
    ([["clause", [-1, -2], [1, 5], None]], "only rows 1 to 4 exist so far"),
    ([["clause", [-1, -2], [True], None]], "rows: expected a list of whole numbers"),
    ([["clause", [-1, -2], [1], [1, 1]]], "expected 1 multipliers"),
    ([["order", [1, -1]]], "each at most once"),
    ([["order", [0]]], "a literal names no existing variable"),
    ([["order", []], ORDER], "a proof has one order"),
    ([["symmetry", MIRROR, [0], 1]], "allowed only after the order"),
    ([ORDER, ["symmetry", [1, 0, 3], [0], 1]], "not a permutation of 0 to 3"),
    ([ORDER, ["symmetry", [1, 0, -1, 2], [0], 1]], "not a permutation of 0 to 3"),
    ([ORDER, ["symmetry", MIRROR, [1], 1]], "not a permutation of 0 to 0"),
    ([ORDER, ["symmetry", MIRROR, [False], 1]], "permutation: expected a list of whole"),
    ([ORDER, ["symmetry", MIRROR, [0], -1]], "length: expected a whole number of at least 0"),
    ([["solution", [1, 1]]], "each at most once"),
    ([["solution", [0]]], "placement variables only"),
    ([["solution", [-1]]], "placement variables only"),
    ([["define", 5, [], None, 0], ["solution", [5]]], "placement variables only"),
    ([["solution", [1, 3]]], "the placement breaks the statement"),
]


@pytest.mark.parametrize("steps, reason", REFUSED)
def test_a_bad_step_is_refused(steps, reason):
    replayed(steps[:-1])
    with pytest.raises(BoardproofError) as error:
        replayed(steps)
    assert reason in str(error.value)


def test_a_cube_takes_no_order_or_symmetry():
    with pytest.raises(Rejected, match="given outside its cubes"):
        replayed([]).assuming([1]).step(ORDER)
    with pytest.raises(Rejected, match="and outside cubes"):
        replayed([ORDER]).assuming([1]).step(["symmetry", MIRROR, [0], 1])


def test_a_cube_leaves_its_preamble_alone():
    preamble = replayed([["solution", [2]]])
    cube = preamble.assuming([1, -4])
    for step in (["define", 5, [], None, 0], ["clause", [-2], [1, 6], None], ["solution", [1]]):
        cube.step(step)
    assert cube.clauses == [[1], [-4], [-2]]
    assert cube.rows[5:7] == [([1], None, 1), ([-4], None, 1)]
    assert (preamble.variables, len(preamble.rows), preamble.clauses) == (4, 5, [])
    assert (list(preamble.solutions), preamble.essential) == ([{2}], [0, 1, 2, 3])
    assert not preamble.in_cube


@pytest.mark.parametrize(
    "line, reason",
    [
        (lines(["clause", [], [1], None]), "clause: the clause does not follow"),
        (b"\n", "the step: not valid JSON"),
        (b"\xff", "the step: not valid JSON"),
    ],
)
def test_a_rejection_names_the_file_and_the_step(line, reason, tmp_path):
    steps = lines(*beating(2).clause([], [1, 2, 5]).steps) + line
    assert refusal(tmp_path, two_at_most({"steps": steps})).startswith(f"f1, step 2: {reason}")
