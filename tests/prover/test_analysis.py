"""What the analysis says of a model is true of its solutions, and the kernel can derive it."""

import random

import oracle
import pytest
from support.alone import Trial, problem, random_case, replayed
from support.comparing import every_assignment, named, seeds

from boardproof.kernel.statement.problem import ground
from boardproof.kernel.statement.rows import at_most
from boardproof.prover.analysis import gate_free
from boardproof.prover.analysis.analysis import Analysis
from boardproof.prover.analysis.components import component_labels
from boardproof.prover.analysis.sums import covering_cliques
from boardproof.prover.proof.log import Log


@pytest.mark.parametrize("seed", seeds(120))
def test_the_kernel_derives_every_linear_row(seed):
    trial = Trial(*random_case(seed))
    analysis, log = Analysis(trial.model).measuring(trial.parts[0]), Log(trial.model)
    ids = {row: analysis.derive(row, log) for row in analysis.linear_rows}
    rows = replayed(trial.model, log.steps).rows
    assert all((tuple(rows[i - 1][0]), rows[i - 1][2]) == row for row, i in ids.items())


@pytest.mark.parametrize("seed", seeds(80))
def test_complete_rows_have_the_true_solutions_and_others_lose_none(seed):
    data = oracle.random_problem(random.Random(seed), 64)
    model = ground(data).model
    found = Analysis(model).gate_free
    allowed = {
        named(model, placement)
        for placement in every_assignment(model)
        if all(sum((abs(x) in placement) == (x > 0) for x in row) >= k for row, k in found.rows)
    }
    expected = oracle.solutions(data)
    assert allowed == expected if found.complete else allowed >= expected


def test_a_square_needs_a_rook_on_its_rank_or_file():
    found = Analysis(ground(problem([3, 3], "rook", "dominating")).model).gate_free
    assert found.complete and len(found.rows) == 9 and ((1, 2, 3, 4, 7), 1) in found.rows


def test_unfolding_stops_at_its_budget(monkeypatch):
    monkeypatch.setattr(gate_free, "MOST_LITERALS", 40)
    found = Analysis(ground(problem([3, 3], "rook", "dominating")).model).gate_free
    assert not found.complete and len(found.rows) < 9


def test_a_restriction_reuses_the_analysis_and_leaves_it_as_it_was(monkeypatch):
    model = ground(problem([4, 4], "queen", "dominating", "non-attacking")).model
    analysis, few = Analysis(model), at_most(range(1, 17), 2)
    before = list(analysis.linear_rows)
    monkeypatch.delattr(gate_free.GateFree, "_unfold")
    assert set(analysis.restricted(model.with_rows([few])).linear_rows) == {*before, few}
    assert few not in [*analysis.packing.rows, *analysis.gate_free.rows]


def test_components():
    label = component_labels(6, [(1, -2), (4, 5), (), (-5, 2)])
    assert label[1] == label[2] == label[4] == label[5] and len(set(label[1:])) == 3


@pytest.mark.parametrize(("piece", "size"), [("bishop", 10), ("king", 9), ("knight", 18)])
def test_covering_cliques(piece, size):
    model = ground(problem([6, 6], piece, "non-attacking")).model
    cliques = covering_cliques(model, size)
    assert (len(cliques), set().union(*cliques)) == (size, set(range(1, 37)))
    assert covering_cliques(model, size - 1) is None
