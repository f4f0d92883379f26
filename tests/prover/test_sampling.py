import oracle
import pytest
from support.comparing import named
from support.running import run

from boardproof import Max, Problem, check, prove
from boardproof.kernel.statement.problem import ground
from boardproof.prover.sampling import quick_solution, seeded_solution, some_solutions

PROBLEMS = [
    Problem("3x3", {"name": "wazir", "route": "loop"}),
    Problem("2x4", "domino", "tiling"),
    Problem("2x2", "wazir", "dominating"),
]


@pytest.mark.parametrize("problem", PROBLEMS, ids=["loops", "tilings", "sets"])
def test_every_solution_is_reached_and_nothing_else(problem):
    model, expected = ground(problem.data).model, set(oracle.solutions(problem.data))
    known = quick_solution(model)
    assert {named(model, seeded_solution(model, known, seed)) for seed in range(200)} == expected
    assert {named(model, solution) for solution in some_solutions(model)} == expected


def test_a_seed_chooses_the_witness_in_the_certificate(tmp_path):
    most = Max(Problem("5x5", "rook", "non-attacking"))
    first, other, again = (prove(most, seed=seed, out=tmp_path) for seed in (0, 1, 0))
    assert first.solutions == again.solutions != other.solutions
    assert [len(result.solutions[0]["rook"]) for result in (first, other)] == [5, 5]
    assert check(tmp_path)[0].findings[0].placements == again._findings[0].placements


def test_find_takes_a_seed(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    one, two = (run("find queens --json --seed", str(seed)).json for seed in (1, 2))
    assert one["solutions"] != two["solutions"] and one["certificate"] != two["certificate"]
