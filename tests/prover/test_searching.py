"""The prover's side of the search: its estimate, its cases, and regular witnesses."""

import pytest
from support.planning import proved

from boardproof import Count, Find, Min, Problem, load
from boardproof.api.proving import prove_with
from boardproof.kernel.folder import Folder
from boardproof.kernel.statement.problem import ground
from boardproof.prover.analysis.analysis import Analysis
from boardproof.prover.methods import search
from boardproof.prover.plans import Plan, Turn
from boardproof.prover.searching import estimate
from boardproof.prover.searching.setup import Pruning, Setup, children
from boardproof.prover.settings import Settings

pytestmark = pytest.mark.slow


def test_the_estimate_rises_to_about_the_true_size(tmp_path):
    problem = load("queens", n=11)
    setup = Setup(Analysis(ground(problem.data).model), (), one_will_do=False)
    found = list(estimate.estimates(setup, Folder(tmp_path)))
    assert [each.work for each in found] == sorted(each.work for each in found)
    assert [each.final for each in found] == [False] * (len(found) - 1) + [True]
    answer, evidence = proved(Count(problem), "search")
    guess = 1000 * found[-1].work / setup.nanoseconds(found[-1].pruning)
    assert answer == 2680 and 1 / 8 < guess / sum(evidence["search"]["visits"]) < 8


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
    plan = Plan([Turn("regular")], [])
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
    setup = Setup(Analysis(ground(Problem("1x20", pieces, rules).data).model), (), False)
    loop, branch = setup.search(Pruning([], 0), 0), setup.root
    while found := children(loop, branch)[0]:
        branch = found[0][1]
    assert branch.node.chosen.bit_count() == 20 and branch.weight > 10**9
