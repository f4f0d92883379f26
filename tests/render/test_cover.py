from itertools import combinations

import pytest
from support.drawn_boards import grounded, problem

from boardproof.kernel.certificate.findings import Finding
from boardproof.prover.analysis.sums import covering_cliques
from boardproof.render.cover import counting_cover
from boardproof.render.pictures import Picture
from boardproof.render.scene import Scene
from boardproof.render.shapes import Label, Shape

ROWS = [[1, 2, 3], [4, 5, 6], [7, 8, 9]]


def maximum(piece, board, most, **question):
    spec = problem(board, [piece], rules=["non-attacking"])
    return Finding(spec, {"ask": "max"} | question, most, "", "", {}, grounded(spec)[0], most, [])


@pytest.mark.parametrize(
    ("piece", "side", "most", "attack"),
    [
        ("bishop", 8, 14, lambda rows, columns: rows == columns),
        ("rook", 5, 5, lambda rows, columns: 0 in (rows, columns)),
        ("king", 6, 9, lambda rows, columns: max(rows, columns) == 1),
    ],
)
def test_a_cover_proves_the_bound(piece, side, most, attack):
    cover = counting_cover(maximum(piece, {"size": [side, side]}, most), covering_cliques)
    sets = [[divmod(variable - 1, side) for variable in clique] for clique in cover]
    assert len(sets) == most
    assert len({square for squares in sets for square in squares}) == side * side
    for squares in sets:
        assert all(attack(abs(a - c), abs(b - d)) for (a, b), (c, d) in combinations(squares, 2))


def test_there_is_none_when_counting_does_not_give_the_bound():
    assert counting_cover(maximum("queen", {"size": [3, 3]}, 2), covering_cliques) is None


@pytest.mark.parametrize(
    "cliques",
    [
        ROWS[:2],
        [*ROWS, [1, 4, 7]],
        [[1, 2, 3], [4, 5, 6], [7, 8]],
        [[1, 2, 3, 9], [4, 5, 6], [7, 8]],
        [[1, 2, 3], [4, 5, 6], [7, 8, 9, 10]],
        [],
    ],
    ids=["too few", "too many", "a gap", "room for two", "no such square", "empty"],
)
def test_the_search_is_not_trusted(cliques):
    finding = maximum("rook", {"size": [3, 3]}, 3)
    assert counting_cover(finding, lambda model, size: ROWS) == ROWS
    assert counting_cover(finding, lambda model, size: cliques) is None


def test_barred_squares_need_no_cover():
    finding = maximum("rook", {"size": [3, 3], "barred": {"row": 3}}, 2)
    assert counting_cover(finding, lambda model, size: ROWS[:2]) == ROWS[:2]


def test_a_given_piece_counts_as_a_set_of_its_own():
    finding = maximum("rook", {"size": [3, 3], "givens": {"rook": [[1, 1]]}}, 3)
    assert counting_cover(finding, lambda model, size: [[5, 6], [8, 9]]) == [[5, 6], [8, 9], [1]]
    assert counting_cover(finding, lambda model, size: [[5, 6], [8]]) is None


@pytest.mark.parametrize("question", [{"ask": "min"}, {"measure": "unattacked"}])
def test_it_explains_only_the_greatest_number_of_pieces(question):
    finding = maximum("rook", {"size": [3, 3]}, 3, **question)
    assert counting_cover(finding, lambda model, size: ROWS) is None


def test_sets_are_drawn_as_lines_or_else_numbered():
    def added(board):
        bare = Picture(maximum("rook", board, 3).model, None)
        return [i for i in Scene(bare, cover=ROWS).items if i not in Scene(bare).items]

    lines = [item.paths for item in added({"size": [3, 3]}) if isinstance(item, Shape)]
    assert lines == [[[(0.5, y), (2.5, y)]] for y in (0.5, 1.5, 2.5)]
    numbers = [i.text for i in added({"size": [3, 3], "wrap": "torus"}) if isinstance(i, Label)]
    assert numbers == list("111222333")
    blocks = [[1, 2, 4, 5], [2, 3, 5, 6], [7, 8], [9]]
    items = Scene(Picture(maximum("king", {"size": [3, 3]}, 4).model, None), cover=blocks).items
    assert [i.text for i in items if isinstance(i, Label)][:9] == list("111122334")
