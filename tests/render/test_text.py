import io
import os
import random
import re
import subprocess
import sys

import pytest
from support.drawn_boards import BOARDS, CHESSMEN, grounded, kinds, problem

from boardproof.render import text
from boardproof.render.pictures import Picture
from boardproof.render.symbols import symbols

EXPECTED = {
    "obstacles": """
   1  2  3  4  5
1  -  .  .  R  .
2  .  #  #  .  .
3 R*  .  .  .  .
4  .  .  .  .  -
* given   - barred   # wall""",
    "overlap": """
             regions
  1 2 3 4      1 2 3 4
1 . . . .    1 + t t t
2 . . Q .    2 l . . .
3 . . . .    3 l . . .
regions: l left   t top   + more than one""",
    "shared": """
      1     2
1 A+J+H     H
2     .   A+H
A ace   J jack   H hearts""",
    "line": """
1 2 3 4 5 6 7
K . K . . . K""",
    "cube": """
(1,r,c)      (2,r,c)      (3,r,c)
  1 2 3 4      1 2 3 4      1 2 3 4
1 R . . .    1 . . . .    1 . . . .
2 . . . .    2 . . . .    2 . . . R""",
    "hexagon": """
1   . R .     (1,1) to (1,3)
2  . . . .    (2,1) to (2,4)
3 . . # . .   (3,1) to (3,5)
4  . . . .    (4,2) to (4,5)
5   . . R     (5,3) to (5,5)
# wall""",
    "triangle": """
1    K      (1,1)
2   . .     (2,1) to (2,2)
3  . . .    (3,1) to (3,3)
4 . K . .   (4,1) to (4,4)""",
}


def as_text(model, placement=None, colour=False):
    return text.gallery([Picture(model, placement)], colour)


@pytest.mark.parametrize("name", EXPECTED)
def test_drawing(name):
    assert as_text(*grounded(*BOARDS[name])) == EXPECTED[name][1:]


@pytest.mark.parametrize("seed", range(20))
def test_a_placement_can_be_read_back_by_its_coordinates(seed):
    rng = random.Random(seed)
    rows, columns = rng.randint(1, 14), rng.randint(1, 14)
    cells = [(r, c) for r in range(1, rows + 1) for c in range(1, columns + 1)]
    chosen = {cell: rng.choice("XYZ") for cell in cells if rng.random() < 0.3}
    placed = {k: [list(cell) for cell in chosen if chosen[cell] == k] for k in "XYZ"}
    drawing = as_text(*grounded(problem({"size": [rows, columns]}, kinds("XYZ")), placed))
    heading, *lines = drawing.split("\n")
    column_ending_at = {match.end(): int(match[0]) for match in re.finditer(r"\d+", heading)}
    assert chosen == {
        (int(line.split()[0]), column_ending_at[match.end()]): match[0]
        for line in lines
        for match in re.finditer("[XYZ]", line)
    }


@pytest.mark.parametrize("name", BOARDS)
def test_colour_adds_nothing_but_colour(name):
    model, placement = grounded(*BOARDS[name])
    plain, coloured = as_text(model, placement), as_text(model, placement, colour=True)
    assert "\x1b" not in plain
    assert re.sub(r"\x1b\[[\d;]+m", "", coloured) == plain
    assert coloured != plain or name == "large"


def test_a_bare_problem_shows_only_its_givens():
    drawing = as_text(*grounded(BOARDS["obstacles"][0]))
    assert drawing.count("R") == 1
    assert "3 R . . . ." in drawing


def test_an_empty_placement_is_not_the_bare_problem():
    assert "3 . . . . ." in as_text(*grounded(BOARDS["obstacles"][0], {}))


@pytest.mark.parametrize(
    ("name", "said"), [("cylinder", "left and right"), ("torus", "opposite"), ("mobius", "twist")]
)
def test_joined_edges_are_named(name, said):
    assert said in as_text(*grounded(*BOARDS[name]))


def test_a_graph_lists_pieces_and_neighbours():
    lines = [line.split() for line in as_text(*grounded(*BOARDS["graph"])).split("\n")]
    assert lines[1] == ["1", "●", "2", "5", "6"]
    assert [line[0] for line in lines if line[1] == "●"] == ["1", "3", "9", "10"]


@pytest.mark.parametrize("size", [[100, 100], [2, 60], [150, 2], [12, 12, 30], [20000]])
def test_a_large_board_becomes_a_short_list(size):
    model, _ = grounded(problem({"size": size}, ["stone"]))
    drawing = as_text(model, frozenset(range(1, 101)))
    assert drawing.startswith("Too large to draw")
    assert f"100 pieces: ({','.join('1' * len(size))})" in drawing
    assert drawing.endswith("and 60 more")
    assert len(drawing) < 600


@pytest.mark.parametrize(
    "pieces",
    [
        CHESSMEN,
        kinds(["white", "black", "blue"]),
        kinds([".", "#", "-", "*"]),
        kinds(["a", "A", "王"]),
        kinds(["white queen", "white king", "black queen"]),
        kinds([f"colour {number}" for number in range(30)]),
    ],
)
def test_kinds_can_be_told_apart_without_colour(pieces):
    keys = symbols(grounded(problem({"size": [2, 2]}, pieces))[0])
    assert len({key.letters for key in keys}) == len(pieces)
    assert all(key.letters.isascii() and key.letters.isalnum() for key in keys)
    looks = {(key.figure, key.colour == "#ffffff") if key.figure else key.letters for key in keys}
    assert len(looks) == len(pieces)


def test_a_piece_is_not_drawn_as_a_chessman_that_it_does_not_move_as():
    (key,) = symbols(grounded(problem({"size": [2, 2]}, kinds(["queen"], "rook")))[0])
    assert key.figure == "rook"


def test_a_gallery_wraps_and_has_one_legend():
    model, placement = grounded(*BOARDS["armies"])
    drawing = text.gallery([Picture(model, placement, f"no. {n}") for n in range(12)])
    assert drawing.count("W W . . .") == 12
    assert drawing.count("W white") == 1
    assert max(map(len, drawing.split("\n"))) <= text.WIDTH


def test_colour_is_for_terminals_that_want_it(monkeypatch):
    monkeypatch.delenv("NO_COLOR", raising=False)
    monkeypatch.setenv("TERM", "xterm")
    controller, device = os.openpty()
    with open(controller, "rb"), open(device, "w") as terminal:
        assert text.wants_colour(terminal)
        assert not text.wants_colour(io.StringIO())
        assert not text.wants_colour(None)
        monkeypatch.setenv("NO_COLOR", "1")
        assert not text.wants_colour(terminal)


def test_drawing_needs_only_the_standard_library():
    code = (
        "import sys; before = set(sys.modules)\n"
        "import boardproof.render.text, boardproof.render.svg, boardproof.render.report.junit\n"
        "print(*{m.split('.')[0] for m in set(sys.modules) - before} - sys.stdlib_module_names)"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "boardproof\n"
