"""Tiles and routes, as flags, problem files and Python state them."""

import pytest
from support.running import run

from boardproof import BadInput, Count, Find, Problem, load, prove
from boardproof.formats.polyominoes import PREFIXES, named_tiles

pytestmark = pytest.mark.usefixtures("folder")


def tiles_of(text, **keys):
    kinds = Problem("6x6", {"tile": text} | keys).data["pieces"]
    return {kind["name"]: kind["tile"] for kind in kinds}


@pytest.mark.parametrize(
    ("orientations", "numbers"),  # A000105, A000988 and A001168
    [
        ("free", [1, 1, 2, 5, 12, 35, 108]),
        ("one-sided", [1, 1, 2, 7, 18, 60, 196]),
        ("fixed", [1, 2, 6, 19, 63, 216, 760]),
    ],
)
def test_the_sets_have_their_published_sizes(orientations, numbers):
    sets = [named_tiles(f"{prefix}ominoes", orientations) for prefix in PREFIXES[:7]]
    assert [len(set(tiles.values())) for tiles in sets] == numbers


def test_names():
    assert "".join(tiles_of("pentominoes")) == "FILNPTUVWXYZ"
    assert sorted(tiles_of("tetrominoes", orientations="one-sided")) == list("IJLOSTZ")
    assert [len(cells) for cells in named_tiles("soma", "free").values()] == [3] + [4] * 6
    assert tiles_of("rectangle:1x2") == {"1x2": [[1, 1], [1, 2]]}
    both = Problem("4x4", ["tromino:L", "tetromino:l", "domino"]).data["pieces"]
    assert [kind["name"] for kind in both] == ["tromino:L", "tetromino:L", "domino"]


@pytest.mark.parametrize(
    "drawing",
    [
        "L\n#.\n##\n\nI:\n###\n",
        "Two tiles for today\n\nL\n# .\n# #\n\n\nI\n# # #",
        "L.III\nLL...",
        "L,,I,I,I\nL,L,,,",
        '[["L", "", "I", "I", "I"], ["L", "L", "", "", ""]]',
    ],
)
def test_drawings(folder, drawing):
    (folder / "set.txt").write_text(drawing)
    assert tiles_of("set.txt") == {"L": [[1, 1], [2, 1], [2, 2]], "I": [[1, 1], [1, 2], [1, 3]]}


@pytest.mark.parametrize(
    ("line", "answer"),
    [
        ("--board 4x4 --tile domino --rule tiling", 36),
        ("--board 2x2x2 --tile domino --rule tiling", 9),
        ("--board 2x4 --tile domino --orientations fixed --rule tiling", 1),
        ("--board 2x3 --tile ##/#. --rule tiling", 2),
        ("--board 2x2 --tile tromino:L --tile monomino --each 1", 4),
        ("--board 2x3 --tile rectangle:1xk --set k=3 --rule tiling", 1),
        ("--board 2x2x2 --tile soma:A --tile soma:B --each 1 --rule tiling", 0),
        ("--board 2x2x2 --tile soma:P --rule tiling", 4),
        ("--board 3x4 --piece knight --route open-tour", 8),
        ("--board nxn --set n=3 --piece wazir --route path --ends 1,1 n,n", 12),
        ("--board 4x4 --piece wazir --route closed-tour --move 2,2 2,3", 4),
    ],
)
def test_counts(line, answer):
    assert run("count --json", line).json["answer"] == answer


@pytest.mark.parametrize(
    ("drawing", "flags", "answer"),
    [
        ("3 3\n. .", "--route loop --legend digits=sides", 1),
        ("+--+  +\n|\n+  +  +\n    0\n+  +  +", "--route loop", 1),
        ("+--+  +\n    0\n+  +  +\n\n+  +  +", "--route loop", 0),
        ("+--+  +\n\n+  +  +\n    2\n+  +  +", "--route loop", 2),
        ("S . .\n. . E", "--piece wazir --route path --legend S=end,E=end", 4),
        ("1 2 .\n. . .", "--piece wazir --route open-tour --legend digits=order", 1),
    ],
)
def test_drawn_routes(folder, drawing, flags, answer):
    (folder / "route.txt").write_text(drawing)
    assert run("count --json --board route.txt", flags).json["answer"] == answer


def test_a_problem_file_and_python_state_the_same(folder):
    (folder / "p.toml").write_text(
        'pieces = ["domino", { name = "bar", tile = "rectangle:1xk" }]\nrules = ["tiling"]\n'
        "[parameters]\nk = 3\n[board]\nsize = [1, 5]"
    )
    problem = Problem("1x5", ["domino", "bar=rectangle:1x3"], "tiling")
    assert load("p.toml").data == problem.data
    solutions = prove(Count(problem, listing=True)).solutions
    assert sorted(each["domino"] for each in solutions) == [[((1, 1), (1, 2))], [((1, 4), (1, 5))]]
    path = Problem("1x3", {"name": "wazir", "route": "open-tour"})
    assert prove(Find(path)).solutions == [{"wazir": [((1, 1), (1, 2)), ((1, 2), (1, 3))]}]


@pytest.mark.parametrize(
    ("drawing", "cause"),
    [
        ("..\n..", "line 1: this tile is empty"),
        ("\n", "the tile is empty"),
        ("##\n#?", 'line 2: "[?]" has no meaning'),
        ("##\n#x", 'line 2: "x" has no meaning'),
        ("##..##\n#...##", "is in parts"),
    ],
)
def test_bad_drawings(drawing, cause):
    with pytest.raises(BadInput, match=cause):
        tiles_of(drawing)


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("--tile pentominos", 'did you mean "pentomino'),
        ("--tile pentomino", "name one, as in pentomino:F"),
        ("--tile tromino:X", "unknown tile"),
        ("--tile rectangle:0x2", "write its sides"),
        ("--tile domino --orientations flipped", "unknown value"),
        ("--piece king --orientations free", "--orientations describes tiles"),
        ("--rule tiling", "say which tiles"),
        ("--route loop", "say whose moves"),
        ("--route tour --piece knight", "unknown route"),
        ("--route path --piece knight --piece king", "takes one --piece"),
        ("--route path --piece rook", "route"),
        ("--route path --piece king --ends 1,1 9,9", "not a square of this board"),
        ("--piece king --ends 1,1", "--ends describes a route"),
    ],
)
def test_bad_flags(flags, cause):
    ran = run("count --board 4x4", flags)
    assert ran.code == 2
    assert cause in ran.err
