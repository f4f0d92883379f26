"""What the analysis says of a model is true of its solutions, and the kernel can derive it."""

import random
from functools import partial

import oracle
import pytest
from support.alone import Trial, problem, random_case, replayed
from support.comparing import every_assignment, named, seeds

from boardproof.kernel.statement.problem import ground
from boardproof.kernel.statement.rows import at_most, holds, weighted_at_least
from boardproof.prover.analysis import linear
from boardproof.prover.analysis.analysis import Analysis
from boardproof.prover.analysis.components import component_labels
from boardproof.prover.analysis.sums import covering_cliques
from boardproof.prover.proof.log import Log


@pytest.mark.parametrize("seed", seeds(120))
def test_the_kernel_derives_every_linear_row(seed):
    trial = Trial(*random_case(seed))
    found, log = Analysis(trial.model).linear(trial.objective), Log(trial.model)
    ids = {row: log.prove(row, found.derivations.__getitem__) for row in found.rows}
    rows = replayed(trial.model, log.steps).rows
    assert all(weighted_at_least(*rows[i - 1]) == row for row, i in ids.items())


@pytest.mark.parametrize("seed", seeds(80))
def test_complete_rows_have_the_true_solutions_and_others_lose_none(seed):
    data = oracle.random_problem(random.Random(seed), 64)
    model = ground(data).model
    found = Analysis(model).linear([])
    allowed = {
        named(model, placement)
        for placement in every_assignment(model)
        if all(map(partial(holds, values=model.values(placement)), found.rows))
    }
    expected = oracle.solutions(data)
    assert allowed == expected if found.complete and not model.connections else allowed >= expected


def test_a_square_needs_a_rook_on_its_rank_or_file():
    found = Analysis(ground(problem([3, 3], "rook", "dominating")).model).linear([])
    assert not found.kept and len(found.rows) == 9 and ((1, 2, 3, 4, 7), None, 1) in found.rows


def test_gates_stay_if_unfolding_them_would_take_too_much(monkeypatch):
    monkeypatch.setattr(linear, "MOST_LITERALS", 20)
    found = Analysis(ground(problem([3, 3], "rook", "dominating")).model).linear([])
    assert found.complete and len(found.kept) == 6 and len(found.rows) == 9 + 6


def test_a_restriction_leaves_the_analysis_as_it_was():
    model = ground(problem([4, 4], "queen", "dominating", "non-attacking")).model
    analysis, few = Analysis(model), at_most(range(1, 17), 2)
    before = list(analysis.packing.rows)
    assert set(analysis.restricted(model.with_rows([few])).packing.rows) == {*before, few}
    assert analysis.packing.rows == before


def test_components():
    label = component_labels(6, [(1, -2), (4, 5), (), (-5, 2)])
    assert label[1] == label[2] == label[4] == label[5] and len(set(label[1:])) == 3


@pytest.mark.parametrize(("piece", "size"), [("bishop", 10), ("king", 9), ("knight", 18)])
def test_covering_cliques(piece, size):
    model = ground(problem([6, 6], piece, "non-attacking")).model
    cliques = covering_cliques(model, size)
    assert (len(cliques), set().union(*cliques)) == (size, set(range(1, 37)))
    assert covering_cliques(model, size - 1) is None
