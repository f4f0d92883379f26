"""The usual plan gives the published answer, by the method that suits the question."""

import json

import pytest
from support.planning import proved

from boardproof import Count, Max, Problem, load


@pytest.mark.parametrize(
    ("board", "piece", "answer"),
    [
        ("40x57", "bishop", 96),
        ("31x40", "king", 320),
        ("33x35", "knight", 578),
        ("9x9x9", "rook", 81),
    ],
)
def test_large_packings_need_no_solver(board, piece, answer):
    found, evidence = proved(Max(Problem(board, piece, "non-attacking")))
    assert (found, list(evidence["bound"])) == (answer, ["steps"])


@pytest.mark.parametrize(
    ("question", "answer", "method"),
    [
        (Count(Problem("12x12", "king", "non-attacking"), exactly="max"), 5109144543, "sweep"),
        (Count(load("bishops", m=30, n=30), exactly="max"), 2**30, "product"),
        (
            Count(Problem("9x9", "rook", "non-attacking"), exactly=9, group="board"),
            46066,
            "burnside",
        ),
        (Count(load("queens", n=6), group="board"), 1, "list"),
    ],
)
def test_a_count_chooses_its_method(question, answer, method):
    found, evidence = proved(question)
    assert (found, f'"{method}":' in json.dumps(evidence)) == (answer, True)
