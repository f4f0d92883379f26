"""Tiles, routes, graphs and the words that came with them: their English, and known shapes."""

import pytest
from support.comparing import every_assignment
from support.stating import problem, read, rule, under

COUNT = {"ask": "count"}
PENTOMINOES = (
    ".##/##./.#. ##### ####/#... ###./..## ###/##. ###/.#./.#. "
    "#.#/### #../#../### #../##./.## .#./###/.#. ####/.#.. ##./.#./.##"
)
SCREWS = [
    {"name": "left", "tile": [[1, 1, 1], [2, 1, 1], [2, 2, 1], [2, 2, 2]]},
    {"name": "right", "tile": [[1, 1, 2], [2, 1, 2], [2, 2, 2], [2, 2, 1]]},
]
PATH = {"vertices": 3, "edges": [[1, 2], [2, 3], [3, 2]], "labels": ["a", 0, "c"]}


def tiles(drawings, **more):
    return [
        {"name": f"T{number}", "tile": cells_of(drawing)} | more
        for number, drawing in enumerate(drawings.split(), 1)
    ]


def cells_of(drawing):
    rows = enumerate(drawing.split("/"))
    return [[r, c] for r, row in rows for c, mark in enumerate(row) if mark == "#"]


def test_a_tiling_in_words():
    once = rule("count", of="each", exactly=1)
    spec = problem("tiling", once, pieces=tiles(PENTOMINOES), size=[6, 10])
    assert read(spec).words == (
        "On the 6×10 board, lay the 12 pentominoes, which may be turned and flipped, without "
        "overlap so that every square of the board is covered by a tile; and the board holds "
        "exactly 1 tile of each kind separately."
    )
    assert read(spec, COUNT).words(9356, None) == "The number of tilings is 9356."
    assert read(spec).model.placement_variables == 2056


@pytest.mark.parametrize(
    ("pieces", "size", "words"),
    [
        (tiles("##"), [4, 4], "dominoes, which may be turned and flipped,"),
        (tiles("##", orientations="fixed"), [4, 4], 'tiles "T1" (1×2), which may be neither'),
        (tiles("## #/#", orientations="fixed"), [4, 4], "the 2 fixed dominoes,"),
        (tiles("#.#"), [4, 4], 'tiles "T1" (#.#),'),
        (tiles("### ##/#. ##/##"), [4, 4], 'the 2 trominoes and tiles "T3" (2×2),'),
        (tiles("##/#. #./##"), [4, 4], 'tiles "T1" (##/#.) and "T2" (#./##),'),
        (tiles(PENTOMINOES)[1:], [6, 10], 'tiles "T2" (1×5), "T3" (####/#...),'),
        (tiles(PENTOMINOES, orientations="one-sided"), [6, 10], 'tiles "T1" (.##/##./.#.),'),
        (tiles(PENTOMINOES), [3, 4, 5], "the 12 flat pentominoes, which may be turned but not"),
        (SCREWS[:1], [2, 2, 2], 'tiles "left" (cells (1,1,1), (2,1,1), (2,2,1) and (2,2,2)),'),
    ],
)
def test_tiles_are_called_what_their_cells_are(pieces, size, words):
    assert f", lay {words}" in read(problem(pieces=pieces, size=size)).words


def test_a_rule_that_names_a_tile_gives_its_shape():
    spec = problem(rule("count", of="T2", at_most=1), pieces=tiles("### ##/#."))
    assert 'at most 1 tile of kind "T2" (##/#.).' in read(spec).words


@pytest.mark.parametrize(("pieces", "order"), [(SCREWS, 48), (SCREWS[:1], 24)])
def test_a_mirror_exchanges_two_screws_or_is_left_out(pieces, order):
    spec = problem("tiling", pieces=pieces, size=[2, 2, 2])
    assert read(spec, under("board")).group.order == order


def test_a_map_that_keeps_the_rows_but_not_the_sites_is_no_symmetry():
    model = read(problem(pieces=tiles("##"), size=[2, 2])).model
    model.rows = {}
    assert model.is_symmetry([1, 0, 3, 2], [0])
    assert not model.is_symmetry([1, 0, 2, 3], [0])


def test_a_tile_is_not_renamed_as_a_piece():
    model = read(problem(pieces=[*tiles("#"), "stone"], size=[1, 2])).model
    assert not model.is_symmetry([0, 1], [1, 0])


def test_a_tour_in_words():
    spec = problem(pieces=[{"name": "knight", "route": "closed-tour"}], size=[6, 6])
    assert read(spec).words == (
        "On the 6×6 board, draw a closed knight's tour (with the moves of knights: one loop that "
        "visits every square once). A route is a set of moves, with no direction and no start."
    )
    assert read(spec, COUNT).words(9862, None) == (
        "The number of closed knight's tours, without direction, is 9862."
    )


def test_a_route_is_not_named_after_a_piece_that_it_does_not_move_as():
    spec = problem(pieces=[{"name": "knight", "moves": "king", "route": "open-tour"}])
    assert "draw an open tour (with the moves of kings: " in read(spec).words
    assert read(spec, {"ask": "find"}).words(True, None) == "There is such an open tour."


@pytest.mark.parametrize(
    ("route", "number"),
    [
        ({"route": "loop"}, 13),  # OEIS A140517
        ({"route": "path", "ends": [[1, 1], [3, 3]]}, 12),  # A007764
        ({"route": "open-tour"}, 20),  # A120443
    ],
)
def test_published_counts_of_routes_on_three_by_three(route, number):
    model = read(problem(pieces=[{"name": "wazir"} | route])).model
    assert sum(map(model.allows, every_assignment(model))) == number


def test_a_graph_is_spoken_of_as_one():
    spec = problem("non-attacking", "dominating", pieces=["king"], graph=PATH, barred=[[1], [2]])
    assert read(spec).words == (
        'In the graph of 3 vertices and 2 listed edges, with nothing chosen from {"a" and 0}, '
        "choose a set of vertices so that no chosen vertex is adjacent to another; and every "
        "vertex of the graph is chosen or adjacent to a chosen vertex."
    )
    assert read(spec, {"ask": "min"}).words(1, 1) == (
        "The least possible number of chosen vertices is 1."
    )


def test_a_graph_with_stones_says_which_kinds_attack():
    pieces = [{"name": "one", "moves": "stone"}, {"name": "two", "moves": "king", "weight": 2}]
    assert (
        'choose vertices of kind "one" (attacking nothing, of weight 1) or "two" (attacking their '
        "neighbours, of weight 2), no vertex being of two kinds, so that every vertex of the graph "
        "is chosen or attacked by a chosen vertex."
    ) in read(problem("dominating", pieces=pieces, graph=PATH)).words


def test_the_two_kings_of_a_hexagon_are_told_apart():
    assert "6 directions, across sides only" in read(problem(pieces=["king"], hex=3)).words
    assert "6 sides and along 6 diagonals" in read(problem(pieces=["hex-king"], hex=3)).words


@pytest.mark.parametrize(
    ("stated", "words"),
    [
        (
            "distinct-attackers",
            "no two squares of the board, neither of which holds a piece, are alike in the set of "
            "pieces that attack the square (the locating property)",
        ),
        (
            rule("distinct-attackers", among="all"),
            "no two squares of the board are alike in the set of pieces that occupy or attack the "
            "square (the identifying property)",
        ),
        ("distinct-vectors", "the vectors from one piece to another are all different"),
        (
            "distinct-distances",
            "no two pairs of pieces are equally far apart, "
            "from centre to centre in a straight line",
        ),
        ("maximal", "no piece can be added without breaking a rule"),
        (
            rule("linear", terms=[{"in": "rim"}, {"times": -2, "measure": "colours"}], at_most=-1),
            "1 × (the number of pieces in the rim) − 2 × (the number of kinds used) is at most -1",
        ),
        (
            rule("every-square", is_={"neighbourhood": "closed", "at-least": 2}),
            "for every square of the board, the sum of the kinds' weights of the pieces that "
            "occupy or attack the square is at least 2",
        ),
        (
            rule(
                "every-square",
                is_={
                    "count": {"attacked-by": "all"},
                    "minus": {"neighbours": {"in": "rim"}},
                    "exactly": 0,
                },
            ),
            "for every square of the board, (the number of pieces that it is attacked by) minus "
            "(the number of other squares that share a side with it where [it is in the rim]) "
            "is exactly 0",
        ),
    ],
)
def test_a_rule_has_these_words(stated, words):
    spec = problem(stated, pieces=["king"])
    assert read(spec).words == f"On the 3×3 board, place kings so that {words}."
