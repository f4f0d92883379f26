"""find, max, min and count: the contract of the command line, and the same from Python."""

import os
import subprocess
import sys

import pytest
from support.running import run

import boardproof
from boardproof import All, BadInput, Count, Evaluate, Find, Max, Min, Problem, load, prove
from boardproof.cli.main import COMMANDS

IMPOSSIBLE = "--board 3x3 --piece queen --rule non-attacking --per-row 1"


@pytest.fixture(autouse=True)
def elsewhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize(
    ("command", "answer"),
    [
        ("max bishops --set m=20 --set n=31", 50),
        ("count queens --set n=10", 724),
        ("count queens --up-to-symmetry", 12),
        ("count bishops --exactly max", 256),
        ("count --board 2x2 --piece rook --rule non-attacking", 7),
        ("count --board 7x7 --wrap torus --piece queen --rule non-attacking --exactly 7", 28),
        ("min --board 7x7 --piece knight --rule dominating", 10),
        ("max peaceable-queens --set n=5", 4),
        ("find eight-stars", True),
        (f"find {IMPOSSIBLE}", False),
        (f"count {IMPOSSIBLE}", 0),
        (f"count {IMPOSSIBLE} --exactly max", 0),
        (f"max {IMPOSSIBLE}", None),
        (f"min {IMPOSSIBLE}", None),
    ],
)
def test_answers(command, answer):
    ran = run(command, "--json")
    assert ran.code == 0
    assert ran.json.keys() == {"status", "answer", "certificate", "trust"}
    assert (ran.json["status"], repr(ran.json["answer"])) == ("proved", repr(answer))
    checked = run("check --json", ran.json["certificate"])
    assert (checked.code, repr(checked.json[0]["answer"])) == (0, repr(answer))


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("max bishop", 'did you mean "bishops"'),
        ("max bishops --set k=3", '"k"'),
        ("max bishops --set m=0", "bishops.toml: board.size[1]: expected a whole number of at l"),
        ("max bishops --set m=9999 --set n=9999", "raise it with --limit squares="),
        ("max bishops --jobs 0", "--jobs"),
        ("max bishops --timeout -1", "--timeout"),
        ("count --board 4x4 --piece pawn --rule dominating --up-to-symmetry", "name one"),
    ],
)
def test_bad_input_names_its_cause_and_leaves_nothing(command, cause):
    ran = run(command, "--json")
    assert (ran.code, ran.out) == (2, "")
    assert cause in ran.err
    assert os.listdir() == []


def test_a_setter_sees_two_solutions_or_that_there_is_one():
    assert "answer: 1 (unique)" in run("count eight-stars").out
    for command in (
        "count queens --set n=4",
        "count --board 6x6 --piece king --rule non-attacking",
    ):
        out = run(command).out
        assert "no. 2" in out
        assert "no. 3" not in out
    assert len(run("count queens --set n=6 --list --json").json["solutions"]) == 4


def test_a_folder_about_something_else_is_refused_and_kept(tmp_path):
    assert run("max bishops --out here").code == 0
    ran = run("max bishops --set n=9 --out here")
    assert (ran.code, "another problem" in ran.err) == (2, True)
    assert run("check here --json").json[0]["answer"] == 14
    (tmp_path / "file").write_text("mine")
    assert run("max bishops --out file").code == 2
    (tmp_path / "notes/unfinished").mkdir(parents=True)
    (tmp_path / "notes/unfinished/draft.txt").write_text("mine")
    assert run("max bishops --out notes").code == 2
    assert (tmp_path / "notes/unfinished/draft.txt").read_text() == "mine"


@pytest.mark.parametrize("command", COMMANDS)
def test_every_help_has_an_example(command):
    assert f"example:\n  boardproof {command}" in run(command, "--help").out


def test_help_and_the_package_load_no_solver():
    code = (
        "import sys, boardproof.cli.main as main; main.build_parser();"
        "print({'numpy', 'numba', 'z3', 'pysolvers', 'highspy', 'jinja2'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"


def test_the_public_names_all_exist():
    assert all(getattr(boardproof, name) for name in boardproof.__all__)
    with pytest.raises(AttributeError):
        boardproof.prover_internals  # noqa: B018


def test_python_gives_every_solution():
    result = prove(Count(load("queens", n=4)))
    assert sorted(solution["queen"] for solution in result.solutions) == [
        [(1, 2), (2, 4), (3, 1), (4, 3)],
        [(1, 3), (2, 1), (3, 4), (4, 2)],
    ]
    kings = Problem("4x5", "king", "non-attacking")
    listed, swept = prove(Count(kings, listing=True)), prove(Count(kings))
    assert len({str(s) for s in listed.solutions}) == listed.answer == swept.answer == 1213
    assert len(swept.solutions) == 2
    assert "<svg" in result._repr_html_()
    assert kings._repr_svg_().startswith("<svg")


def test_python_states_problems_and_compound_questions():
    rooks = Problem({"size": (3, 3)}, "rook", ["non-attacking"])
    given = rooks.with_board(givens={"rook": {(1, 1)}}).with_rules("dominating")
    parts = (
        Max(rooks),
        Min(given),
        Find(given, exactly=2),
        Evaluate(rooks, "obeys", [(1, 1), (1, 3)]),
    )
    result = prove(All(*parts, report=2))
    assert (result.answer, result.answers) == (3, [3, 3, False, False])
    assert prove(Max(load("peaceable-queens", n=4))).answer == 2  # the file's measure


@pytest.mark.parametrize(
    ("attempt", "cause"),
    [
        (lambda: Max("queens"), "expected a Problem"),
        (lambda: All(), "one or more questions"),
        (lambda: prove(load("queens")), "expected a question"),
        (lambda: prove(Max(load("queens")), jobs=0), "jobs"),
        (lambda: prove(Max(load("queens")), timeout=-1), "timeout"),
        (lambda: prove(Max(load("queens")), limits={"squares": 9}), "limit squares=9"),
        (lambda: prove(Count(load("queens"), exactly=1.5)), "whole number"),
        (lambda: prove(Count(load("queens"), exactly=object())), "not plain data"),
        (lambda: Evaluate(load("veil"), "obeys", [(1, 1)]), "several kinds"),
    ],
)
def test_python_refuses_bad_input(attempt, cause):
    with pytest.raises(BadInput, match=cause):
        attempt()
