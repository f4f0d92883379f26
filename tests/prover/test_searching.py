"""The prover's side of the search: its estimate, its cases, and regular witnesses."""

import pytest
from support.planning import proved

from boardproof import Count, Find, Min, Problem, load
from boardproof.api.proving import prove_with
from boardproof.kernel.evidence.checker import finish
from boardproof.kernel.evidence.loops import plain
from boardproof.kernel.evidence.search.tables import Constraints
from boardproof.kernel.folder import Folder
from boardproof.kernel.statement.problem import ground
from boardproof.kernel.statement.rows import Sum
from boardproof.prover.analysis.analysis import Analysis
from boardproof.prover.methods import search
from boardproof.prover.plans import Entry, Plan
from boardproof.prover.searching.estimate import estimating
from boardproof.prover.searching.setup import Pruning, Setup
from boardproof.prover.searching.tree import children
from boardproof.prover.settings import Settings

pytestmark = pytest.mark.slow
PLAIN = Pruning((), 0)


def setup_for(problem):
    model = ground(problem.data).model
    return Setup(Analysis(model), Constraints(model), Sum(), one_will_do=False)


def test_the_estimate_is_about_the_true_size(tmp_path):
    problem = load("queens", n=11)
    estimate = finish(estimating(setup_for(problem), PLAIN, Folder(tmp_path)))
    answer, evidence = proved(Count(problem), "search")
    assert answer == 2680 and 1 / 8 < estimate.visits / sum(evidence["search"]["visits"]) < 8


def test_a_hopeless_search_says_so_before_it_looks_for_symmetries(tmp_path):
    setup = setup_for(Problem("14x14", "knight", "dominating"))
    events = estimating(setup, PLAIN, Folder(tmp_path))
    assert any(event.left > 1e9 for event in events)
    assert "_elements" not in vars(setup)


def test_a_case_that_overruns_is_split(monkeypatch):
    question = Count(load("queens", n=9))
    whole = proved(question, "search")
    monkeypatch.setattr(search, "LEAST_BUDGET", 0)
    monkeypatch.setattr(search, "OVERRUN", 0.02)
    split = proved(question, "search")
    assert whole[0] == split[0] == 352
    assert len(split[1]["search"]["visits"]) > len(whole[1]["search"]["visits"])


def test_renamings_let_a_search_visit_fewer_nodes_than_it_counts_solutions():
    answer, evidence = proved(Count(load("diagonal-latin-squares", n=6)), "search")
    assert answer == 92160  # OEIS A274806
    assert sum(evidence["search"]["visits"]) < answer


def test_a_regular_witness_is_found_by_that_method_alone():
    plan = Plan([Entry("regular")], [])
    question = Find(Problem("11x11", "queen", "dominating"), exactly=5)
    [placement] = prove_with(question, None, Settings(jobs=1, plan=plan)).solutions
    queens = set(placement["queen"])
    assert len(queens) == 5 and len({(r % 2, c % 2) for r, c in queens}) == 1


def test_the_usual_plan_takes_the_search_for_few_pieces_on_long_lines():
    answer, evidence = proved(Min(Problem("13x13", "queen", "dominating")))
    assert (answer, list(evidence["bound"])) == (7, ["search"])


def test_a_group_too_large_for_the_weights_is_used_in_part():
    pieces = [{"name": "colour", "moves": "stone", "copies": 20}]
    rules = ["filled", {"rule": "count", "of": "each", "at-most": 1}]
    setup = setup_for(Problem("1x20", pieces, rules))
    walker, branch = setup.walker(PLAIN, plain, 0), setup.root
    while found := children(walker, branch).inside:
        branch = found[0][1]
    assert branch.chosen.bit_count() == 20 and branch.weight > 10**9
