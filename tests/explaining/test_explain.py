"""`explain` says what brute force says, and its certificate checks."""

import random

import oracle
import pytest
from oracle.sites import covered
from support.comparing import seeds
from support.running import run

from boardproof import BadInput, check
from boardproof.explaining import study
from boardproof.explaining.explain import UNEDITED, Editing, explain
from boardproof.prover.sampling import Undecided
from boardproof.prover.settings import Settings


def explained(problem, folder, editing=UNEDITED, **question):
    result, found = explain(problem, question, lambda _: folder, Settings(jobs=1), editing)
    assert result.status == "proved"
    return found


def random_puzzle(rng):
    """A few givens, numbers and rules on 2×3 or 3×3."""
    kinds = rng.choice([["rook"], ["king"], ["rook", "knight"]])
    rows = 4 - len(kinds)
    cells = rng.sample([[r + 1, c + 1] for r in range(rows) for c in range(3)], 5)
    givens = {kind: [cells.pop() for _ in range(rng.randint(0, 1))] for kind in kinds}
    ranges = [{"exactly": 0}, {"exactly": 1}, {"at-most": 1}, {"exactly": 1, "modulo": 2}]
    clues = [{"at": at} | rng.choice(ranges) for at in cells[: rng.randint(0, 3)]]
    rules = ["non-attacking", "dominating", {"rule": "count", "per": "row", "exactly": 1}]
    local = [
        {"rule": "count", "in": {"column": 2}} | rng.choice(ranges),
        {"rule": "every-square", "in": cells[:2], "is": {"attacked-by": "all"}},
    ]
    rules = [*rng.sample(rules, 2), {"rule": "clues", "clues": clues}, rng.choice(local)]
    return {"board": {"size": [rows, 3], "givens": givens}, "pieces": kinds, "rules": rules}


def require_true(problem, found):
    solutions, puzzle = oracle.solutions(problem), found.puzzle
    assert (found.solution is None) == (not solutions)
    if not solutions:
        dropped = [item for item in puzzle.items if item not in found.conflict]
        assert not oracle.solutions(puzzle.without(dropped))
        assert all(oracle.solutions(puzzle.without([*dropped, i])) for i in found.conflict)
        return
    contents = {
        cell: {frozenset(site for site in each if cell in covered(site)) for each in solutions}
        for cell in puzzle.model.board.squares
    }
    assert found.open == [cell for cell, seen in contents.items() if len(seen) > 1]
    assert all(len(contents[cell]) == 1 for cell in found.forced)
    clues = puzzle.clues
    spare = [item for item in clues if oracle.solutions(puzzle.without([item])) == solutions]
    assert (found.redundant, found.needed) == (spare, [i for i in clues if i not in spare])


@pytest.mark.slow
@pytest.mark.parametrize("seed", seeds(32))
def test_a_puzzle_is_explained_as_brute_force_would(seed, tmp_path):
    rng = random.Random(seed)
    problem = [
        random_puzzle,
        lambda rng: oracle.random_problem(rng, 256),
        lambda rng: oracle.random_tile_problem(rng, 9),
        lambda rng: oracle.random_route_problem(rng, 9),
    ][seed % 4](rng)
    require_true(problem, explained(problem, tmp_path))


@pytest.mark.slow
@pytest.mark.parametrize("seed", seeds(12))
def test_minimising_keeps_the_solutions_and_leaves_no_spare_clue(seed, tmp_path):
    problem = random_puzzle(random.Random(seed))
    found = explained(problem, tmp_path, Editing(minimise=True, seed=seed))
    assert oracle.solutions(found.puzzle.problem) == oracle.solutions(problem)
    assert found.redundant == []
    require_true(found.puzzle.problem, found)


def test_no_rule_is_dropped_or_added_beside_maximal(tmp_path):
    problem = {
        "board": {"size": [2, 4], "givens": {"domino": [[[1, 2], [1, 1]]]}},
        "pieces": [{"name": "domino", "tile": [[1, 1], [1, 2]]}],
        "rules": ["maximal", {"rule": "count", "in": {"row": 2}, "lying": "partly", "at-most": 0}],
    }
    found = explained(problem, tmp_path)
    require_true(problem, found)
    assert (len(found.puzzle.fixed), len(found.needed), found.open) == (2, 1, [])
    with pytest.raises(BadInput, match='what "maximal" means'):
        explained(problem, tmp_path, exactly=2)


def test_the_prover_takes_over_where_the_solver_gives_up(tmp_path, monkeypatch):
    def give_up(*_):
        raise Undecided

    monkeypatch.setattr(study, "quick_solution", give_up)
    board = {"size": [2, 2], "givens": {"rook": [[1, 1]]}}
    problem = {"board": board, "pieces": ["rook"], "rules": ["non-attacking"]}
    require_true(problem, explained(problem, tmp_path))


def drawn(tmp_path, rows, flags):
    (tmp_path / "board.txt").write_text(rows)
    return run("explain --board", tmp_path / "board.txt", flags, "--out", tmp_path / "out")


def test_a_conflict_names_its_clues_and_rules(tmp_path):
    flags = "--piece rook --rule dominating --rule non-attacking"
    ran = drawn(tmp_path, "R . R\n. . .\n. R .\n", flags)
    listed = [line.strip() for line in ran.out.splitlines() if line.startswith("  ")][1:]
    assert listed == ["no piece attacks another", '"rook" at (1,1)', '"rook" at (1,3)']
    assert (ran.code, ran.out.count("R!")) == (0, 2)
    (verdict,) = check(tmp_path / "out")
    assert [finding.answer for finding in verdict.findings] == [False, False, True, True, True]


def test_forced_squares_and_redundant_clues_in_json(tmp_path):
    flags = "--piece rook --rule non-attacking --per-row 1 --json"
    record = drawn(tmp_path, "R .\n. R\n", flags).json
    assert (record["answer"], record["open"], record["needed"]) == ("unique", [], [])
    assert record["forced"] == [{"at": [1, 2], "holds": []}, {"at": [2, 1], "holds": []}]
    assert [clue["at"] for clue in record["redundant"]] == [[1, 1], [2, 2]]


def test_a_given_that_a_rule_leaves_out_is_kept(tmp_path):
    ran = drawn(
        tmp_path, "N . .\n. . .\n", "--legend N=knight --piece rook --rule non-attacking --json"
    )
    assert [item["words"] for item in ran.json["fixed"]] == ['"knight" at (1,1)']
    assert ran.json["redundant"] == ran.json["needed"] == []


def test_the_best_value_is_certified_with_the_rest(tmp_path):
    problem = {"board": {"size": [4, 4]}, "pieces": ["bishop"], "rules": ["non-attacking"]}
    found = explained(problem, tmp_path, exactly="max")
    assert found.forced == [(2, 2), (2, 3), (3, 2), (3, 3)]
    assert "greatest possible number of pieces is 6" in check(tmp_path)[0].statement


def test_a_time_out_asserts_nothing(tmp_path):
    ran = run("explain sudoku --timeout 0.001 --json --out", tmp_path / "out")
    assert (ran.code, ran.json["status"], ran.json["answer"]) == (3, "unknown", None)
