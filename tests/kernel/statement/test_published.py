"""Published values on small boards, by plain search over the grounded rows."""

import pytest
from support.stating import fact, kinds, problem, read, rule, under


def independent_sets(model):
    """Every solution of a problem whose solutions stay solutions when a piece is taken away."""
    found = [(frozenset(), list(range(1, model.placement_variables + 1)))]
    for placement, options in found:
        fitting = [x for x in options if model.allows(placement | {x})]
        found += [(placement | {x}, fitting[i + 1 :]) for i, x in enumerate(fitting)]
    return [placement for placement, _ in found]


def peaceful(piece, *rules, **board):
    return problem("non-attacking", *rules, pieces=[piece], **board)


@pytest.mark.parametrize(
    ("spec", "most", "ways"),
    [
        pytest.param(peaceful("queen", size=[6, 6]), 6, 4, id="A000170"),
        pytest.param(peaceful("queen", size=[5, 5], wrap="torus"), 5, 10, id="A051906"),
        pytest.param(peaceful("queen", size=[4, 4], wrap="torus"), 2, None, id="A085801"),
        pytest.param(peaceful("king", size=[4, 4]), 4, 79, id="A018807"),
        pytest.param(peaceful("knight", size=[4, 4]), 8, None, id="A030978"),
        pytest.param(peaceful("queen", size=[3, 3, 3]), 4, None, id="A068940"),
        pytest.param(peaceful("semi-queen", size=[5, 5]), 5, 23, id="A099152"),
        pytest.param(peaceful("rook", hex=3), 5, 6, id="A002047"),
        pytest.param(peaceful("rook", triangle=6), 4, None, id="A004396"),
        pytest.param(peaceful("stone", "no-three-in-line", size=[4, 4]), 8, 11, id="A000755"),
    ],
)
def test_most_pieces(spec, most, ways):
    sizes = list(map(len, independent_sets(read(spec).model)))
    assert max(sizes) == most
    assert ways in (None, sizes.count(most))


@pytest.mark.parametrize(
    ("piece", "classes"),
    [pytest.param("queen", 2, id="A002562"), pytest.param("rook", 23, id="A000903")],
)
def test_classes_on_5x5(piece, classes):
    question = read(peaceful(piece, size=[5, 5]), under("board"))
    full = [placement for placement in independent_sets(question.model) if len(placement) == 5]
    assert len(set(map(question.group.orbit, full))) == classes


@pytest.mark.parametrize(
    ("piece", "side", "fewest", "ways"),
    [
        pytest.param("queen", 4, 2, 12, id="A002564"),
        pytest.param("knight", 4, 4, 9, id="A103315"),
        pytest.param("bishop", 4, 4, 25, id="A182333"),
    ],
)
def test_fewest_dominating_pieces(piece, side, fewest, ways):
    board = {"pieces": [piece], "size": [side, side]}
    small = independent_sets(read(problem(rule("count", at_most=fewest), **board)).model)
    dominating = filter(read(problem("dominating", **board)).model.allows, small)
    assert list(map(len, dominating)) == [fewest] * ways


@pytest.mark.parametrize(
    ("board", "group", "order"),
    [
        ({"size": [8, 8]}, "board", 8),
        ({"size": [3, 8]}, "board", 4),
        ({"size": [3, 3, 3]}, "board", 48),
        ({"size": [2, 2, 2, 2]}, "board", 384),
        ({"hex": 3}, "board", 12),
        ({"triangle": 4}, "board", 6),
        ({"size": [5, 5], "wrap": "torus"}, "board+shifts", 8 * 25),
        ({"size": [5, 5], "wrap": "cylinder"}, "board+shifts", 4 * 5),
        ({"size": [3, 5], "wrap": "mobius"}, "board+shifts", 2 * 10),
        ({"size": [4, 4]}, "board+rename", 8 * 6),
    ],
)
def test_orders_of_groups(board, group, order):
    assert read(problem(pieces=kinds("ABC"), **board), under(group)).group.order == order


def test_dudeneys_veil_has_8_readings():
    grid = ["..VEIL..", "..ILVE..", "IV....LE", "LE....IV"]
    grid += ["VI....EL", "EL....VI", "..EVLI..", "..LIEV.."]
    squares = [(letter, [r, c]) for r, row in enumerate(grid, 1) for c, letter in enumerate(row, 1)]
    placement = {kind: [square for letter, square in squares if letter == kind] for kind in "VEIL"}
    question = fact("readings", placement, words=["VEIL", "VILE", "LEVI", "LIVE", "EVIL"])
    assert read(problem(pieces=kinds("VEIL"), size=[8, 8]), question)[0] == 8


def test_dudeneys_reach_of_a_bishop():
    assert read(problem(pieces=["bishop"], size=[8, 8]), fact("reach"))[0] == [7, 9, 11, 13]
