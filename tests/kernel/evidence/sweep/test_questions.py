"""Sweeps and products, through the prover and the kernel, give the answers of brute force.

BOARDPROOF_SEEDS=START:STOP runs other seeds than the usual ones.
"""

import random

import oracle
import pytest
from oracle.generate import random_measure
from oracle.rules import placement_of
from support.comparing import seeds
from support.planning import LAST_RESORT

from boardproof import check
from boardproof.api.proving import prove_data
from boardproof.kernel.errors import BadInput
from boardproof.kernel.evidence.sweep.table import Table
from boardproof.kernel.folder import EVIDENCE, Folder
from boardproof.kernel.limits import Limits
from boardproof.prover.methods import product
from boardproof.prover.plans import Entry, Plan
from boardproof.prover.settings import Settings

pytestmark = pytest.mark.slow

CDCL, ALONE = Entry("cdcl"), Entry("sweep")
SWEEP = Plan([ALONE, LAST_RESORT], [LAST_RESORT], [ALONE])
COUNT_ONLY = Plan([CDCL], [LAST_RESORT], [ALONE])


def problem(size, piece, *rules):
    return {"board": {"size": size}, "pieces": [piece], "rules": list(rules)}


def proved(spec, question, out, plan=None, **settings):
    result = prove_data(spec, question, out, Settings(jobs=1, plan=plan, **settings))
    return result, Folder(out).json(EVIDENCE) if result.status == "proved" else None


@pytest.mark.parametrize("seed", seeds(60))
def test_a_random_question(seed, tmp_path):
    rng = random.Random(seed)
    spec = oracle.random_problem(rng, rng.choice([256, 1024]))
    question = oracle.random_question(rng, spec)
    if question["ask"] == "count" and not question.get("sizes") and rng.random() < 0.6:
        question["by"] = random_measure(rng, spec)
    plan = [SWEEP, SWEEP, COUNT_ONLY, Plan([CDCL], [CDCL])][seed % 4]
    try:
        result, _ = proved(spec, question, tmp_path / "out", plan)
    except BadInput as error:
        assert "change under this group" in str(error), (spec, question)
        return
    assert oracle.is_true(spec, question, result.answer), (spec, question)
    assert set(map(placement_of, result.solutions)) <= oracle.solutions(spec, question)


@pytest.mark.parametrize("seed", seeds(16))
def test_a_random_product(seed, tmp_path, monkeypatch):
    rng = random.Random(seed)
    monkeypatch.setattr(product, "LEAST", 2)
    rule = rng.choice(["non-attacking", "dominating", "total-dominating", "irredundant"])
    piece = "knight" if rule == "total-dominating" else "bishop"
    spec = problem([3, 4], piece, rule)
    asked = [{}, {"by": "pieces"}, {"exactly": "min"}, {"exactly": "max"}][seed % 4]
    late = Entry("sweep", 1e-6)
    # With the solver, each part's best has a bound and a count of its own.
    best = [Entry("cdcl", 1e-6)] if seed % 8 > 3 else [late, LAST_RESORT]
    plan = Plan([Entry("product"), *best], [LAST_RESORT], [Entry("product"), late])
    result, evidence = proved(spec, {"ask": "count"} | asked, tmp_path / "out", plan)
    assert result.answer == oracle.answer(spec, {"ask": "count"} | asked)
    assert len(evidence.get("tally", evidence)["product"]) >= 2


@pytest.mark.parametrize(
    ("spec", "question", "answer", "keys"),
    [
        (problem([8, 8], "knight", "non-attacking"), {}, 101693175442, "sweep"),
        (problem([6, 6], "queen", "dominating"), {}, 68695863965, "sweep"),
        (problem([4, 4], "wazir", "dominating"), {"exactly": "min"}, 2, "witness tally"),
        (
            problem([5, 5], "rook", "non-attacking"),
            {"group": "board", "exactly": 5},
            23,
            "burnside",
        ),
    ],
)
def test_a_sweep_runs_once_for_the_proof_and_again_for_a_check(
    spec, question, answer, keys, tmp_path, monkeypatch
):
    made, begin = [], Table.__init__
    monkeypatch.setattr(Table, "__init__", lambda *a: made.append(repr(a[1])) or begin(*a))
    result, evidence = proved(spec, {"ask": "count"} | question, tmp_path / "out", SWEEP)
    assert (result.answer, list(evidence)) == (answer, keys.split())
    assert "sweeps" in result.trust
    if "group" not in question:
        assert len(made) == len(set(made))
    before = len(made)
    assert check(tmp_path / "out")[0].answer == answer and len(made) > before


def test_a_tree_is_swept_in_a_narrow_order(tmp_path):
    rng, size = random.Random(1), 400
    names = rng.sample(range(1, size + 1), size)
    parents = {v: rng.randrange(v) for v in range(1, size)}
    without, holding = [1] * size, [1] * size
    for v, parent in reversed(parents.items()):
        without[parent] *= without[v] + holding[v]
        holding[parent] *= without[v]
    edges = [[names[v], names[parent]] for v, parent in parents.items()]
    spec = {"board": {"graph": {"vertices": size, "edges": edges}}, "pieces": ["king"]}
    spec["rules"] = ["non-attacking"]
    plan, limits = Plan([], [], [ALONE]), Limits(width=200)
    result, _ = proved(spec, {"ask": "count"}, tmp_path / "out", plan, limits=limits)
    assert result.answer == without[0] + holding[0]


def test_a_hopeless_sweep_is_refused_long_before_it_fills_the_table(tmp_path, monkeypatch):
    sizes, advance = [], Table.advance
    monkeypatch.setattr(Table, "advance", lambda table: sizes.append(len(table)) or advance(table))
    spec, plan = problem([40, 40], "knight", "dominating"), Plan([], [], [ALONE])
    result, _ = proved(spec, {"ask": "count"}, tmp_path / "out", plan)
    assert "past the limit width=" in result.reason and max(sizes) < Limits().width / 10


def test_a_count_that_must_be_listed_is_not_ended_by_a_tally(tmp_path):
    spec, question = problem([4, 4], "wazir", "dominating"), {"ask": "count", "exactly": "min"}
    plan = Plan([ALONE, CDCL], [CDCL])
    result, evidence = proved(spec, question, tmp_path / "out", plan, listed=frozenset([1]))
    assert "list" in evidence and len(result.solutions) == 2


def test_a_group_that_changes_the_measure_is_bad_input(tmp_path):
    corner = {"measure": "pieces", "in": [[1, 1]]}
    question = {"ask": "count", "exactly": "max", "measure": corner, "group": "board"}
    with pytest.raises(BadInput, match="change under this group"):
        proved(problem([2, 2], "rook", "non-attacking"), question, tmp_path / "out", SWEEP)
