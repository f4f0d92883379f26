"""Presolve, cuts and branching, with no other method to help them."""

import random
import subprocess
import sys
from itertools import combinations

import oracle
import pytest
from support.alone import Trial, on_graph, problem, random_case
from support.comparing import seeds

from boardproof.prover.backends.highs import Relaxation
from boardproof.prover.bounding import tree
from boardproof.prover.bounding.tableau import Tableau
from boardproof.prover.methods import branch_and_cut

pytestmark = pytest.mark.slow


@pytest.fixture(params=["tableau", "highs"])
def either_relaxation(request, monkeypatch):
    if request.param == "highs":
        monkeypatch.setattr(tree, "MOST_DENSE", 0)


def settled(trial):
    """The optimum, if the witness meets a bound that the kernel accepts."""
    trial.run(branch_and_cut).require_proved_bounds()
    assert trial.most == trial.score
    return trial.found


@pytest.mark.parametrize("seed", seeds(60))
def test_against_brute_force(seed, either_relaxation):
    trial = Trial(*random_case(seed))
    if not trial.model.connections and len(trial.objective) == 1:
        assert settled(trial) == trial.truth
    else:
        trial.run(branch_and_cut).require_proved_bounds().require_true_bounds()


@pytest.mark.parametrize("seed", seeds(60))
def test_sparse_graphs_with_small_and_large_weights(seed):
    """These are what presolve reduces. A proved bound that a witness meets needs no oracle."""
    rng = random.Random(seed)
    edges = rng.sample(list(combinations(range(1, 31), 2)), rng.randint(25, 70))
    sense, *rules = rng.choice(
        [["max", "non-attacking"], ["min", "dominating"], ["min", "dominating", "non-attacking"]]
    )
    data, lightest = on_graph(30, edges, *rules), rng.choice([1, 1, 999_000])
    spread = rng.choice([0, 2, 1000])
    data["board"]["weights"] = [
        {"weight": lightest + rng.randint(0, spread), "in": [[v]]} for v in range(1, 31)
    ]
    assert settled(Trial(data, sense, "weight")) is not None


@pytest.mark.parametrize(
    ("data", "sense", "measure", "answer"),
    [
        (problem([8, 8], "knight", "dominating"), "min", "pieces", 12),
        (problem([9, 9], "wazir", "dominating"), "min", "pieces", 20),
        (problem([8, 8], "bishop", "dominating"), "min", "pieces", 8),
        (problem([3, 3, 3], "queen", "non-attacking"), "max", "pieces", 4),
        (problem([12, 12], "rook", "dominating"), "min", "pieces", 12),
        (problem([5, 5], "queen", "dominating"), "min", "pieces", 3),
        (problem([4, 4], "rook", {"rule": "count", "exactly": 2}), "min", "unattacked", 4),
    ],
)
def test_known_optima(data, sense, measure, answer, either_relaxation):
    assert settled(Trial(data, sense, measure)) == answer


@pytest.mark.parametrize("seed", seeds(30))
def test_weighted_gates_and_tiles(seed):
    rng = random.Random(seed)
    if seed % 2:
        data = oracle.random_problem(rng, 256, oracle.Format3)
    else:
        data = oracle.random_tile_problem(rng, sites=10)
    trial = Trial(data, rng.choice(["max", "min"]))
    assert trial.model.connections or settled(trial) == trial.truth


@pytest.mark.parametrize("side", [6, 7])
def test_ties_do_not_lead_the_tableau_astray(side, monkeypatch):
    """The queens' relaxation on a cube is highly degenerate."""
    programs = []
    monkeypatch.setattr(tree.Tree, "relaxing", lambda self: programs.append(self.program) or ())
    monkeypatch.setattr(tree.Tree, "cutting", lambda _: ())
    monkeypatch.setattr(tree.Tree, "branching", lambda _: ())
    Trial(problem([side] * 3, "queen", "non-attacking"), "max").run(branch_and_cut)
    ours, highs = Tableau(programs[0]), Relaxation(programs[0])
    list(ours.solving([], side**3))
    list(highs.solving())
    assert ours.bound == pytest.approx(highs.bound, abs=0.01)


def test_cuts_alone_close_a_gap(monkeypatch):
    """The relaxation of the wazirs' domination of 8×8 is below 15, and the answer is 16."""
    monkeypatch.setattr(tree.Tree, "branching", lambda *_: iter(()))
    monkeypatch.setattr(tree, "TRIAL", 10**9)
    trial = Trial(problem([8, 8], "wazir", "dominating"), "min")
    assert settled(trial) == 16
    assert trial.value_of(trial.bounds[0].most) < 16


@pytest.mark.parametrize("wrap", [{}, {"wrap": "cylinder"}, {"wrap": "torus"}])
def test_breaking_a_symmetry_keeps_the_optimum(wrap, monkeypatch):
    data = problem([7, 8], "knight", "dominating", "non-attacking", **wrap)
    expected = settled(Trial(data, "min"))
    monkeypatch.setattr(tree.Tree, "cutting", lambda _: iter(()))
    trial = Trial(data, "min")
    assert settled(trial) == expected
    assert b"symmetry" in trial.bounds[-1].proof().steps


def test_the_callers_own_highs_keeps_its_threads():
    """Before our solve and after it, and its private extension is where highspy put it."""
    code = (
        "from boardproof.prover.backends.highs import Program, Relaxation; import highspy\n"
        "def ours():\n"
        "    lp = Relaxation(Program([((1, 2), None, 1)], {1: 2, 2: 3})); sum(lp.solving())\n"
        "    print(lp.bound)\n"
        "ours(); h = highspy.Highs(); h.silent(); h.setOptionValue('threads', 4)\n"
        "h.addVariable(0, 1); print(h.run().name, hasattr(highspy, '_core')); ours()"
    )
    printed = subprocess.check_output([sys.executable, "-c", code], text=True)
    assert printed.split() == ["2.0", "kOk", "True", "2.0"]
