"""The geometry that SVG and TikZ share, and what each of them writes."""

import re
from itertools import combinations
from math import dist
from xml.etree import ElementTree

import pytest
from support.drawn_boards import BOARDS, MARKUP, grounded, kinds, named_with_markup, problem

from boardproof.kernel.statement.moves import sides
from boardproof.render import shapes, svg, tikz
from boardproof.render.layout import lay_out
from boardproof.render.pictures import Picture
from boardproof.render.scene import Scene
from boardproof.render.shapes import Disc, Label, Shape

SVG = "{http://www.w3.org/2000/svg}"


def as_svg(model, placement=None):
    return svg.write(Scene(Picture(model, placement)))


def texts(image):
    return [element.text for element in ElementTree.fromstring(image).iter(f"{SVG}text")]


@pytest.mark.parametrize("board", [{"size": [3, 5]}, {"size": [6]}, {"hex": 4}, {"triangle": 5}])
def test_cells_touch_exactly_when_they_are_neighbours(board):
    board = grounded(problem(board, ["stone"]))[0].board
    centres = lay_out(board).centres
    for one, other in combinations(board.cells, 2):
        neighbours = any(board.step(one, vector)[0] == other for vector in sides(board))
        assert (dist(centres[one], centres[other]) < 1.001) == neighbours


@pytest.mark.parametrize("name", [name for name in BOARDS if name != "large"])
def test_no_two_cells_overlap_and_no_coordinate_is_on_a_cell(name):
    layout = lay_out(grounded(BOARDS[name][0])[0].board)
    centres = list(layout.centres.values())
    assert all(dist(*pair) > 0.999 for pair in combinations(centres, 2))
    assert all(dist(at, centre) > 0.7 for at, _ in layout.captions for centre in centres)


def test_each_piece_is_level_with_its_coordinates():
    placed = {"X": [[1, 4]], "Y": [[3, 2]]}
    image = as_svg(*grounded(problem({"size": [3, 4]}, kinds("XY")), placed))
    labels = [
        (element.text, int(element.get("x")), int(element.get("y")))
        for element in ElementTree.fromstring(image).iter(f"{SVG}text")
    ]
    for letter, x, y in (label for label in labels if label[0] in placed):
        (row,) = (text for text, x2, y2 in labels if x2 < 0 and abs(y2 - y) < 20)
        (column,) = (text for text, x2, y2 in labels if y2 < 0 and x2 == x)
        assert placed.pop(letter) == [[int(row), int(column)]]
    assert not placed


@pytest.mark.parametrize("name", BOARDS)
def test_every_piece_is_drawn_on_its_own_square(name):
    model, placement = grounded(*BOARDS[name])
    full, empty = (Scene(Picture(model, each), legend=False) for each in (placement, frozenset()))
    places = [
        item.at if isinstance(item, Disc) else item.paths[0][0]
        for item in full.items
        if not isinstance(item, Label) and item.fill and item not in empty.items
    ]
    centres = full.layout.centres
    nearest = sorted(min(centres, key=lambda cell: dist(centres[cell], at)) for at in places[:30])
    cells = sorted(tuple(cell) for cells in BOARDS[name][1].values() for cell in cells)
    assert len(places) == len(cells)
    assert nearest == cells[:30]


@pytest.mark.parametrize("name", BOARDS)
def test_both_formats_write_every_item(name):
    drawn = Scene(Picture(*grounded(*BOARDS[name])))
    image = ElementTree.fromstring(svg.write(drawn))
    assert len(image) == len(drawn.items)
    assert max(int(image.get("width")), int(image.get("height"))) <= svg.WIDEST + 1
    picture = tikz.write(drawn)
    assert picture.count("\\node") == len(image.findall(f"{SVG}text"))
    assert picture.count("circle") == len(image.findall(f"{SVG}circle"))
    assert picture.count("cycle") == sum(path.get("d", "").count("z") for path in image)


def test_walls_barred_squares_and_givens_are_marked():
    drawn = Scene(Picture(*grounded(*BOARDS["obstacles"])), legend=False)

    def marked(colour):
        found = [i for i in drawn.items if isinstance(i, Shape) and i.stroke == colour]
        return {(int(path[0][1]) + 1, int(path[0][0]) + 1) for s in found for path in s.paths}

    assert marked(shapes.WALL) == {(2, 2), (2, 3)}
    assert marked(shapes.CROSS) == {(1, 1), (4, 5)}
    assert marked(shapes.GIVEN) == {(3, 1)}
    assert {"given", "barred", "wall"} <= set(texts(as_svg(*grounded(*BOARDS["obstacles"]))))


@pytest.mark.parametrize(
    ("name", "arrows"),
    [
        ("cylinder", ["up", "up"]),
        ("mobius", ["up", "down"]),
        ("torus", ["up", "up", "right", "right", "right", "right"]),
    ],
)
def test_arrows_say_how_edges_are_glued(name, arrows):
    items = Scene(Picture(*grounded(*BOARDS[name]))).items
    (seams,) = (item for item in items if isinstance(item, Shape) and item.stroke == shapes.SEAM)
    heads = [path for path in seams.paths if len(path) == 3]
    assert arrows == [
        "right" if end[0] == other[0] else "up" if tip[1] < end[1] else "down"
        for end, tip, other in heads
    ]


def test_names_stay_text_in_svg():
    image = as_svg(*grounded(*named_with_markup()))
    tags = {element.tag.removeprefix(SVG) for element in ElementTree.fromstring(image).iter()}
    assert tags == {"svg", "path", "circle", "text"}
    for name in MARKUP:
        assert sum(text.endswith(name) for text in texts(image)) == 2  # a kind and a region


def test_names_stay_text_in_tikz():
    picture = tikz.write(Scene(Picture(*grounded(*named_with_markup()))))
    assert picture.isascii()
    assert r"\textbackslash{}textbf\{x\} 50\% a\_b \#1 \$ \textasciicircum{}" in picture
    assert r"Gr\"{o}\ss{}e [U+265B]" in picture
    assert "\\textbf" not in picture
    for line in picture.split("\n"):
        bare = re.sub(r"\\.", "", line)
        assert not set(bare) & set("%#$&_^~<>")
        assert bare.count("{") == bare.count("}")


def test_a_gallery_is_bounded_and_its_caption_is_text():
    model, placement = grounded(*BOARDS["queens"])
    fragment = ElementTree.fromstring(
        svg.gallery([Picture(model, placement)] * 92, f"{MARKUP[0]}\n\x00")
    )
    assert len(list(fragment.iter(f"{SVG}svg"))) == 24
    words = "".join(fragment.itertext())
    assert MARKUP[0] in words
    assert "more than the 24 drawn" in words
    assert fragment.find(".//b") is None


def test_a_sheet_holds_boards_of_different_sizes():
    names = ["queens", "hexagon", "cube", "line", "graph"]
    sheet = svg.sheet([Picture(*grounded(*BOARDS[name]), f"<{name}>") for name in names])
    assert [text for text in texts(sheet) if "<" in text] == [f"<{name}>" for name in names]
    assert len({g.get("transform") for g in ElementTree.fromstring(sheet).iter(f"{SVG}g")}) == 5
