"""The rows that are derived for a search follow by the kernel's steps, and lose no solution."""

import json

import pytest
from support.comparing import every_assignment
from support.search_trials import stones

from boardproof import Problem
from boardproof.kernel.evidence.steps import Proof
from boardproof.kernel.statement.problem import ground
from boardproof.kernel.statement.rows import Sum, at_least
from boardproof.prover.proof.log import Log
from boardproof.prover.proof.steps import steps_text
from boardproof.prover.searching.implied import derive_counts, derive_needs, derive_total

PIECES = [{"name": "rook", "blocks": True}, {"name": "king", "blocks": True}]
CAPS = [
    {"rule": "count", "of": "rook", "at-most": 2},
    {"rule": "count", "of": "each", "at-most": 1},
]


@pytest.mark.parametrize("rule", ["dominating", "total-dominating"])
def test_blocked_attacks_give_needs_and_each_kinds_cap_gives_a_total(rule):
    model = ground(Problem("1x4", PIECES, [rule, *CAPS]).data).model
    log = Log(model)
    needs, (total,) = derive_needs(log, list(model.rows)), derive_total(log)
    proof = Proof(model, counting=False)
    for step in steps_text(log.steps).splitlines():
        proof.step(json.loads(step))
    rows = [at_least(proof.rows[i - 1][0], proof.rows[i - 1][2]) for i in (*needs, total)]
    assert needs and all(1 <= x <= 8 for literals, _, _ in rows[:-1] for x in literals)
    assert rows[-1] == at_least(range(-8, 0), 6)
    solutions = list(filter(model.allows, every_assignment(model)))
    assert solutions and all(map(model.with_rows(rows).allows, solutions))


def test_there_is_no_total_unless_every_kind_is_capped():
    assert derive_total(Log(ground(Problem("1x4", PIECES, CAPS[:1]).data).model)) == []


def test_a_bound_on_the_weight_gives_one_on_the_number_of_pieces():
    weight = Sum([1, 2, 3, 4, 5], [3, 4, 4, 7, 9])
    model = stones(5, [weight.at_most(11), weight.at_least(10)])
    log, proof = Log(model), Proof(model, counting=False)
    ids = derive_counts(log)
    for step in steps_text(log.steps).splitlines():
        proof.step(json.loads(step))
    pieces = Sum([1, 2, 3, 4, 5])
    assert [log.rows[i - 1] for i in ids] == [pieces.at_most(3), pieces.at_least(2)]
