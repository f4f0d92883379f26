import pytest

from boardproof import Find, Problem, load, prove, report
from boardproof.kernel.certificate.findings import Finding
from boardproof.kernel.statement.problem import ground
from boardproof.prover.analysis.sums import colouring
from boardproof.render.colouring import impossibility

MUTILATED = load("mutilated-board", n=4)


def none_for(problem):
    model = ground(problem.data).model
    return Finding(problem.data, {"ask": "find"}, False, "", "", None, model, None, [])


def chequered(model):
    return [1 if sum(cell) % 2 == 0 else -1 for cell in model.board.squares]


def test_the_colouring_is_shown_everywhere(run):
    result, argument = prove(Find(MUTILATED)), "add up to −2."
    assert "2 -1  1 -1  1" in result.draw() and argument in result.draw()
    assert result._repr_html_().count(">−1<") == 8 and result.draw("tikz").count("{$-$1}") == 8
    assert argument in run("show", result.certificate)[1]
    assert argument in run("explain", "mutilated-board", "--set", "n=4")[1]
    assert "Why there is none." in (page := report(result.certificate)) and argument in page


@pytest.mark.parametrize(
    "search",
    [
        lambda model: None,
        lambda model: [-weight for weight in chequered(model)],
        lambda model: [-1] * model.squares,
        lambda model: [0] * model.squares,
        lambda model: chequered(model)[1:],
    ],
    ids=["none", "the wrong way", "a tile gains", "no difference", "a square short"],
)
def test_the_search_is_not_trusted(search):
    assert impossibility(none_for(MUTILATED), chequered)
    assert impossibility(none_for(MUTILATED), search) is None


def test_a_colouring_says_nothing_of_a_packing():
    packing = Problem(MUTILATED.data["board"], "domino", {"rule": "count", "exactly": 7})
    assert impossibility(none_for(packing), chequered) is None


def test_given_tiles_are_left_out():
    given = MUTILATED.with_board(givens={"domino": [[[2, 2], [2, 3]]]})
    found = impossibility(none_for(given), chequered)
    assert len(found.weights) == 12 and found.words.endswith("add up to −2.")


def test_the_number_of_each_tile_may_take_part():
    def light(model):
        return [int(sum(cell) % 2 == 0) for cell in model.board.squares]

    board = {"size": [3, 3], "walls": [[1, 1]]}
    five = Problem(board, "domino", ["tiling", {"rule": "count", "at-least": 5}])
    four = Problem(board, "domino", ["tiling", {"rule": "count", "exactly": 4}])
    assert '1 for "domino" (at least 5 to lay)' in impossibility(none_for(five), light).words
    assert impossibility(none_for(four), light) is None
    assert impossibility(none_for(four), colouring) is None
