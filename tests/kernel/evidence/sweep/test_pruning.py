"""Optima by sweeps that prune with the LP's duals."""

import random

import oracle
import pytest
from support.comparing import seeds
from support.planning import LAST_RESORT

from boardproof import check
from boardproof.api.proving import prove_data
from boardproof.kernel.evidence.sweep.table import Table
from boardproof.kernel.folder import EVIDENCE, Folder
from boardproof.prover.plans import Entry, Plan
from boardproof.prover.settings import Settings

PRUNED = Entry("pruned_sweep")
ALONE = [PRUNED, LAST_RESORT]
KNIGHTS = {"board": {"size": [7, 7]}, "pieces": ["knight"], "rules": ["dominating"]}


def proved(spec, question, out, best=ALONE):
    result = prove_data(
        spec, question, out, Settings(jobs=1, plan=Plan(best, [LAST_RESORT], [PRUNED]))
    )
    return result.answer, Folder(out).json(EVIDENCE)


@pytest.mark.parametrize("seed", seeds(20))
def test_a_random_optimum(seed, tmp_path):
    rng = random.Random(seed)
    spec = oracle.random_problem(rng, 256, oracle.Format3)
    sense = rng.choice(["max", "min"])
    question = rng.choice([{"ask": sense}, {"ask": "count", "exactly": sense}])
    assert proved(spec, question, tmp_path / "out")[0] == oracle.answer(spec, question), spec


def test_the_best_placements_are_counted_above_a_floor(tmp_path):
    """A006075 and A103315."""
    answer, evidence = proved(KNIGHTS, {"ask": "count", "exactly": "min"}, tmp_path / "out")
    assert (answer, evidence["tally"]["sweep"]["floor"]) == (10, 49 - 10)
    assert check(tmp_path / "out")[0].answer == 10


def test_a_known_placement_needs_only_an_empty_sweep_above_it_which_runs_once(
    tmp_path, monkeypatch
):
    floors, begin = [], Table.__init__
    monkeypatch.setattr(Table, "__init__", lambda *a: floors.append(repr(a[1])) or begin(*a))
    spec = KNIGHTS | {"board": {"size": [8, 8]}, "pieces": ["wazir"]}
    best = [Entry("greedy", 100), Entry("local_search", 3), *ALONE]
    answer, evidence = proved(spec, {"ask": "min"}, tmp_path / "out", best)
    assert (answer, evidence["bound"]["sweep"]["objective"]) == (16, 65)
    assert len(floors) == len(set(floors))
    assert check(tmp_path / "out")[0].answer == 16
