"""Branch and bound, with no other method to help it."""

import pytest
from support.alone import Trial, problem, random_case
from support.comparing import seeds

from boardproof.api.proving import prove_data
from boardproof.prover.analysis.analysis import Analysis
from boardproof.prover.methods import lp_branch
from boardproof.prover.plans import Plan, Turn
from boardproof.prover.settings import Settings


@pytest.mark.parametrize("seed", seeds(80))
def test_against_brute_force(seed):
    trial = Trial(*random_case(seed)).run(lp_branch).require_true_bounds()
    analysis = Analysis(trial.model).measuring(trial.parts[0])
    applies = analysis.gate_free.complete and analysis.linear_rows and len(trial.parts) == 1
    if applies and trial.truth is not None:
        assert trial.found == trial.bound == trial.truth


@pytest.mark.parametrize(
    ("data", "question", "answer"),
    [
        (problem([8, 8], "knight", "dominating"), {"ask": "min"}, 12),
        (problem([3, 3, 3], "queen", "non-attacking"), {"ask": "max"}, 4),
        (problem([5, 5], "queen", "dominating"), {"ask": "min"}, 3),
        (
            problem([4, 4], "rook", {"rule": "count", "exactly": 2}),
            {"ask": "min", "measure": "unattacked"},
            4,
        ),
    ],
)
def test_the_kernel_accepts_the_tree(data, question, answer, tmp_path):
    settings = Settings(jobs=1, plan=Plan([Turn("lp_branch")], []))
    assert prove_data(data, question, tmp_path / "out", settings).answer == answer
