"""Original puzzles: a seeded solution, all its clues, a minimal set, and a file."""

import json
from pathlib import Path

import oracle
import pytest
from support.running import run

from boardproof import load

PUZZLES = {
    "beside": "akari --board board.txt",
    "around": "--board board.txt --legend #=barred --piece king --rule non-attacking",
    "sides": "slitherlink --board 3x3",
    "lines": "--board 3x3 --piece king --rule non-attacking",
    "givens": "--board 2x4 --tile domino --rule tiling",
}


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("board.txt").write_text(". # . .\n. . . #\n# . . .\n")


def with_one_clue_fewer(problem):
    board, rules = problem["board"], problem["rules"]
    for kind, sites in board.get("givens", {}).items():
        for site in sites:
            others = [other for other in sites if other != site]
            yield problem | {"board": board | {"givens": {kind: others}}}
    for rule in (rule for rule in rules if type(rule) is dict):
        others = [other for other in rules if other != rule]
        if "clues" not in rule:
            yield problem | {"rules": others}
        for clue in rule.get("clues", []):
            kept = [other for other in rule["clues"] if other != clue]
            yield problem | {"rules": [*others, rule | {"clues": kept}]}


@pytest.mark.parametrize("sort", PUZZLES)
def test_a_new_puzzle_has_one_solution_and_needs_every_clue(sort):
    record = run("explain", PUZZLES[sort], "--clues", sort, "--minimise --seed 1 --json").json
    problem = load(record["puzzle"]).data
    certified = json.loads(Path(record["certificate"], "certificate.json").read_text())
    assert (record["answer"], certified["problem"]) == ("unique", problem)
    assert len(oracle.solutions(problem)) == 1
    looser = [len(oracle.solutions(each)) for each in with_one_clue_fewer(problem)]
    assert len(looser) == len(record["needed"]) and min(looser) > 1


def test_a_seed_gives_the_same_puzzle_again_and_another_gives_another():
    def puzzle(seed, out):
        flags = f"--clues lines --minimise --seed {seed} --out {out}"
        assert f"wrote {out}.toml" in run("explain", PUZZLES["lines"], flags).out
        return Path(f"{out}.toml").read_text()

    assert puzzle(1, "a") == puzzle(1, "b") != puzzle(2, "c")


def test_a_seed_chooses_among_minimal_sets():
    Path("board.txt").write_text("R .\n. R\n")
    command = "explain --board board.txt --piece rook --per-row 1 --per-column 1 --minimise --json"
    kept = {str(run(command, f"--seed {seed}").json["needed"][0]["at"]) for seed in (0, 1)}
    assert kept == {"[1, 1]", "[2, 2]"}


def test_clues_that_single_out_no_solution_are_said_not_to():
    Path("board.txt").write_text("# . .\n. . .\n")
    ran = run("explain --board board.txt --piece stone --clues beside")
    assert "singled out" in ran.out and 'answer: "several"' in ran.out
    assert "read board.txt" in ran.out


def test_a_file_of_the_user_is_not_replaced_and_none_is_written_without_a_solution():
    ran = run("explain akari --minimise --puzzle board.txt")
    assert (ran.code, Path("board.txt").read_text()[:3]) == (2, ". #")
    assert run("explain queens --set n=3 --minimise --json").json["puzzle"] is None


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("akari --seed 1", "goes with --minimise"),
        ("akari --clues walls", "unknown sort of clue"),
        ("akari --clues sides", "need a route"),
        ("queens --set n=4 --clues beside", "no walls or barred squares"),
        ("--board hex:2 --piece king --clues lines", "rectangular board"),
        ("--board 2x3 --tile domino --rule maximal --clues lines", "change its meaning"),
    ],
)
def test_bad_input(flags, message):
    ran = run("explain", flags)
    assert ran.code == 2 and message in ran.err
