"""Tiles, routes and graphs, in text and as shapes."""

import random
import re
from itertools import combinations, pairwise
from math import dist
from xml.etree import ElementTree

import networkx
import oracle
import pytest
from support.comparing import seeds
from support.drawn_boards import grounded, problem

from boardproof import Count, Find, Min, Problem, prove, report
from boardproof.kernel.limits import DEFAULT_LIMITS
from boardproof.render import graph_layout, svg, text, tikz
from boardproof.render.display import Display
from boardproof.render.pictures import Picture, puzzle
from boardproof.render.scene import Scene
from boardproof.render.shapes import INK, Disc, Label, Shape

DOMINO = [{"name": "domino", "tile": [[1, 1], [1, 2]]}]
ROUND = [[1, 1], [2, 3], [3, 1], [1, 2], [3, 3], [2, 1], [1, 3], [3, 2], [1, 1]]


def route(piece, sort="loop"):
    return [{"name": piece, "route": sort}]


def moves(squares):
    return list(map(list, pairwise(squares)))


def picture(board, kinds, sites):
    return Picture(*grounded(problem(board, kinds), {kinds[0]["name"]: sites}))


def lines(drawn, width):
    shapes = [item for item in Scene(drawn).items if isinstance(item, Shape)]
    return [path for shape in shapes if shape.width == width for path in shape.paths]


def test_tiles_are_outlined():
    drawn = picture({"size": [2, 3]}, DOMINO, [[[1, 1], [2, 1]], [[1, 2], [1, 3]]])
    assert text.gallery([drawn]).splitlines() == [
        "    1   2   3",
        "  ┌───┬───────┐",
        "1 │ D │ D   D │",
        "  │   ├───────┤",
        "2 │ D │ .   . │",
        "  └───┴───────┘",
    ]
    borders = lines(drawn, 0.07)
    assert len(borders) == 11
    assert [(1, 0), (1, 1)] in borders and [(2, 0), (2, 1)] not in borders


@pytest.mark.parametrize(
    ("board", "sites"),
    [
        ({"size": [2, 3], "wrap": "cylinder"}, [[[1, 1], [1, 3]], [[2, 1], [2, 3]]]),
        ({"size": [2, 1, 2]}, [[[1, 1, 1], [2, 1, 1]], [[1, 1, 2], [2, 1, 2]]]),
    ],
)
def test_the_parts_of_a_split_tile_have_one_number(board, sites):
    drawn = picture(board, DOMINO, sites)
    scene = Scene(drawn)
    labels = {i.at: i.text for i in scene.items if isinstance(i, Label) and i.colour == INK}
    written = [[labels[scene.layout.centres[tuple(cell)]] for cell in site] for site in sites]
    assert written == [["1", "1"], ["2", "2"]]
    assert [text.gallery([drawn]).count(f"│ {number} ") for number in "12"] == [2, 2]


def test_tiles_of_hexagons_are_numbered_in_text():
    drawn = picture({"triangle": 3}, DOMINO, [[[1, 1], [2, 2]], [[3, 1], [3, 2]]])
    rows = [line.partition("(")[0].split()[1:] for line in text.gallery([drawn]).splitlines()]
    assert rows == [["1"], [".", "1"], ["2", "2", "."]]
    assert len(lines(drawn, 0.07)) == 19  # ten sides each, and one of them shared


def test_a_tour_is_numbered_in_order_and_drawn_move_by_move():
    drawn = picture({"size": [3, 3]}, route("knight"), moves(ROUND))
    assert text.gallery([drawn]).splitlines()[1:4] == ["1 1 4 7", "2 6 . 2", "3 3 8 5"]
    assert [round(dist(*line) ** 2) for line in lines(drawn, 0.09)] == [5] * 8


def test_stretches_of_a_route_are_told_apart():
    drawn = picture({"size": [3, 3]}, route("knight"), moves(ROUND[:3]) + moves(ROUND[4:6]))
    rows = [line.split()[1:] for line in text.gallery([drawn]).splitlines()[1:4]]
    assert rows == [["a1", ".", "."], ["b1", ".", "a2"], ["a3", ".", "b2"]]


@pytest.mark.parametrize("wrap", ["cylinder", "mobius"])
def test_a_move_across_a_joined_edge_runs_off_both_sides(wrap):
    row = 3 if wrap == "mobius" else 1
    drawn = picture({"size": [3, 4], "wrap": wrap}, route("wazir"), [[[1, 1], [row, 4]]])
    assert lines(drawn, 0.09) == [[(0.5, 0.5), (0, 0.5)], [(3.5, row - 0.5), (4, row - 0.5)]]


def test_a_slitherlink_is_dots_with_clues_between_them():
    clues = {"rule": "loop-clues", "clues": [{"at": [1, 1], "exactly": 4}]}
    stated = Problem("2x3", route("wazir"), clues)
    assert stated.draw().splitlines()[1:] == ["1 ·   ·   ·", "    4", "2 ·   ·   ·"]
    solved = prove(Find(stated))
    assert solved.draw().splitlines()[1:] == ["1 ┌───┐   ·", "  │ 4 │", "2 └───┘   ·"]
    assert stated.draw("svg").count("<circle") == 6
    assert '<text x="100" y="119"' in stated.draw("svg")


def test_captions_name_what_was_counted():
    tilings = prove(Count(Problem("2x2", "domino", "tiling"), listing=True))
    tour = prove(Find(Problem("2x2", route("wazir", "closed-tour"))))
    page = report(tilings.certificate, tour.certificate)
    assert "2 tiles on" in page and "Such a closed wazir&#39;s tour." in page
    assert "The tilings." in page or "lists 1 tiling;" in page
    assert "4 moves on" in tour._repr_html_()


def test_a_graph_is_drawn_with_its_own_labels():
    result = prove(Min(Problem(networkx.path_graph(["ann", "<bob>", "cat"]), "king", "dominating")))
    rows = [line.split() for line in result.draw().splitlines()]
    assert ["<bob>", "●", "ann", "cat"] in rows and rows[-1] == ["●", "in", "the", "set"]
    assert ">&lt;bob&gt;</text>" in result.draw("svg")


def test_a_graph_with_no_vertex_can_be_drawn():
    result = prove(Min(Problem(networkx.Graph(), "king", "dominating")))
    assert "0 chosen vertices" in result._repr_html_()


def test_a_grid_graph_is_laid_out_flat_and_in_the_same_way_each_time():
    graph = networkx.disjoint_union(networkx.grid_2d_graph(3, 4), networkx.empty_graph(2))
    edges = tuple((one + 1, other + 1) for one, other in graph.edges)
    points = graph_layout.positions(14, edges)
    assert points == graph_layout.positions.__wrapped__(14, edges)
    nearest = sorted(combinations(range(1, 13), 2), key=lambda pair: dist(*map(points.get, pair)))
    assert set(nearest[: len(edges)]) == set(edges)
    board = {"graph": {"vertices": 14, "edges": list(map(list, edges))}}
    scene = Scene(Picture(*grounded(problem(board, ["king"]))))
    discs = [item.at for item in scene.items if isinstance(item, Disc)]
    assert min(dist(*pair) for pair in combinations(discs, 2)) > 1.5


@pytest.mark.parametrize("seed", seeds(45))
def test_any_placement_of_any_problem_is_drawn_in_every_format(seed):
    rng = random.Random(seed)
    write = [oracle.random_problem, oracle.random_tile_problem, oracle.random_route_problem]
    spec = write[seed % 3](rng)
    bare = puzzle(spec, DEFAULT_LIMITS, Display(counts=seed % 2 == 0, plain=seed % 5 == 0))
    sites = range(1, bare.model.placement_variables + 1)
    full = bare._replace(placement=frozenset(x for x in sites if rng.random() < 0.5))
    for drawn in (bare, full):
        coloured = text.gallery([drawn], colour=True)
        assert re.sub(r"\x1b\[[\d;]+m", "", coloured) == text.gallery([drawn])
        image = ElementTree.fromstring(svg.write(Scene(drawn)))
        assert tikz.write(Scene(drawn)).count("\\node") == len(image.findall("{*}text"))
