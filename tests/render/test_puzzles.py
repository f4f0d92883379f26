"""Pictures show what was asked about."""

import pytest
from support.running import run

from boardproof import Count, Evaluate, Max, Problem, load, prove, report
from boardproof.api import results
from boardproof.render.shapes import MARK

KINGS = Problem("6x6", "king", "non-attacking")


def rows(drawing, count):
    return [line.split()[1:] for line in drawing.splitlines()[1 : count + 1]]


def test_unattacked_squares_are_marked_in_every_format():
    result = prove(Evaluate(Problem("3x3", "queen"), "unattacked", [(1, 1)]))
    assert rows(result.draw(), 3) == [["Q", ".", "."], [".", ".", "!"], [".", "!", "."]]
    assert "! unattacked" in result.draw()
    assert MARK in result.draw("svg") and "unattacked" in result.draw("tikz")
    assert MARK in report(result.certificate)


def test_a_measure_of_squares_marks_those_that_it_counts():
    problem = Problem("2x3", "rook", conditions={"crossed": {"attacked-by": "all", "exactly": 2}})
    measure = {"measure": "squares", "where": "crossed", "in": {"row": 2}}
    drawing = prove(Evaluate(problem, measure, [(1, 1), (2, 3)])).draw()
    assert rows(drawing, 2) == [["R", ".", "."], ["!", ".", "R"]] and "! crossed" in drawing


def test_nothing_is_marked_when_pieces_are_counted():
    result = prove(Max(Problem("3x3", "queen", "non-attacking")))
    assert "!" not in result.draw() and MARK not in result.draw("svg")


def test_clues_are_drawn():
    assert rows(run("show akari").out.split("\n\n")[1], 1) == [list("2...#.1")]
    assert run("show akari --format svg").out.count('font-weight="bold"') == 8


def test_a_count_that_lists_nothing_is_drawn_with_pieces(tmp_path):
    result = prove(Count(KINGS), out=tmp_path)
    assert [len(solution["king"]) for solution in result.solutions] == [9, 9]
    shown = run("show", tmp_path).out
    assert "Two of the placements." in shown and shown.count("K") == 18
    assert "9 pieces on" in report(tmp_path)


@pytest.mark.slow
def test_the_prover_finds_an_example_where_the_solver_does_not(monkeypatch):
    monkeypatch.setattr(results, "quick_examples", lambda _: [])
    monkeypatch.setattr(results, "EXAMPLE_SECONDS", 100)
    (solution,) = prove(Count(load("rooks"))).solutions
    assert len(solution["rook"]) == 8


def test_a_count_by_value_is_a_table(tmp_path):
    ran = run("count --board 2x2 --piece rook --rule non-attacking --by pieces --out", tmp_path)
    table = [line.split() for line in ran.out.splitlines()][-8:-3]
    assert table == [["pieces", "placements"], ["0", "1"], ["1", "4"], ["2", "2"], ["all", "7"]]
    assert "answer: [[0, 1], [1, 4], [2, 2]]" in ran.out
