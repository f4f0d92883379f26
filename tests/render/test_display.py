"""Symbols, hidden kinds, counts at the edges, and the clues that are rules."""

import json
from pathlib import Path

import pytest

from boardproof import BadInput, Find, Problem, load, prove, report
from boardproof.render import tikz
from boardproof.render.display import CHARACTERS

TWO = {"size": [2, 3], "givens": {"king": [[1, 1]], "rook": [[2, 3]]}}
FILE = 'pieces = ["king"]\nrules = []\n[board]\nsize = [2, 2]\n[display]\n'


def rows(drawing):
    return [line.split() for line in drawing.splitlines()[1:]]


def test_each_symbol_looks_different_in_every_format():
    king = Problem({"size": [1, 1], "givens": {"king": [[1, 1]]}}, "king")
    shown = [king.with_display(symbols={"king": symbol}) for symbol in [*CHARACTERS, "X1"]]
    for form in ("text", "svg", "tikz"):
        assert len({problem.draw(form) for problem in shown}) == len(shown)


def test_a_hidden_kind_is_in_neither_the_picture_nor_its_legend():
    drawing = Problem(TWO, ["king", "rook"]).with_display(hidden=["rook"]).draw()
    assert rows(drawing) == [["1", "K", ".", "."], ["2", ".", ".", "."]]


def test_a_chosen_letter_is_not_given_to_another_kind():
    drawing = Problem(TWO, ["king", "rook"]).with_display(symbols={"king": "R"}).draw()
    assert rows(drawing)[:2] == [["1", "R", ".", "."], ["2", ".", ".", "Ro"]]


def test_counts_stand_at_the_edges():
    rules = [{"rule": "count", "in": {"column": 2}, "exactly": 2}, {"rule": "count", "exactly": 2}]
    problem = Problem("2x2", "stone", rules)
    assert problem.draw().splitlines()[1:5] == ["1 . .", "2 . .", "", "    2"]
    counted = prove(Find(problem)).with_display(counts=True).draw()
    assert rows(counted) == [["1", ".", "S", "1"], ["2", ".", "S", "1"], [], ["0", "2"]]


def test_clues_that_are_rules_are_drawn_or_listed():
    rules = [
        {"rule": "every-square", "in": [[2, 2]], "is": {"attacked-by": "all", "exactly": 2}},
        {"rule": "count", "in": [[1, 1], [1, 2]], "exactly": 1},
        {"rule": "count", "in": {"row": 1}, "at-most": 1},
    ]
    problem = Problem("2x2", "rook", rules)
    assert rows(problem.draw())[:2] == [["1", ".", ".", "?"], ["2", ".", "2"]]
    for form in ("text", "svg", "tikz"):
        assert "exactly 1" in problem.draw(form) and "at most 1" in problem.draw(form)
        assert "attacked" not in problem.draw(form)


def test_the_display_reaches_pictures_of_the_certificate(run):
    assert "☼" in run("unique", "akari", "--out", "lamps")[1]
    assert "☼ . . # ☼" in run("show", "lamps")[1]
    assert "★ . . # ★" in run("show", "lamps", "--symbol", "star")[1]
    assert "1 2 . . . # . 1" in run("show", "lamps", "--unsolved")[1]
    assert "#f4d542" in report("lamps")
    assert "#f4d542" in report(prove(Find(load("akari"))).certificate)


def test_a_label_of_the_author_is_kept(run):
    Path("lamps").mkdir()
    Path("lamps/label.json").write_text('{"source": "me"}')
    assert run("unique", "akari", "--out", "lamps")[0] == 0
    assert json.loads(Path("lamps/label.json").read_text()) == {"source": "me"}


def test_a_problem_prints_with_and_without_its_solution(run):
    bare, solved = (run("show", "akari", "--format", "svg", *more) for more in ([], ["--solved"]))
    assert (bare[1].count("<circle"), solved[1].count("<circle")) == (0, 10)
    assert bare[1].startswith("<svg") and bare[2].startswith("read board.diagram")
    assert run("show", "akari")[1].startswith("read board.diagram")


def test_a_picture_too_large_for_tex_is_announced(run, monkeypatch):
    assert run("show", "queens", "--format", "tikz")[2] == ""
    monkeypatch.setattr(tikz, "LONGEST", 1000)
    _, out, err = run("show", "queens", "--format", "tikz")
    assert out.startswith(f"% {tikz.TOO_LARGE}") and "LuaLaTeX" in err


@pytest.mark.parametrize(
    ("entry", "message"),
    [
        ('symbol = "star"', "symbols"),
        ('symbols = { kong = "star" }', 'unknown kind "kong"'),
        ('symbols = { king = "comet" }', "display.symbols.king"),
        ('hidden = "king"', "display.hidden"),
        ("counts = 1", "display.counts"),
    ],
)
def test_a_bad_table_is_refused_with_its_file(run, entry, message):
    Path("p.toml").write_text(FILE + entry)
    for command in ("show", "find", "explain"):
        status, _, err = run(command, "p.toml")
        assert status == 2 and "p.toml" in err and message in err
    with pytest.raises(BadInput, match=message):
        load("p.toml")


def test_a_symbol_needs_its_kind_where_there_are_several(run):
    status, _, err = run("show", "sudoku", "--symbol", "star")
    assert status == 2 and "KIND=star" in err
