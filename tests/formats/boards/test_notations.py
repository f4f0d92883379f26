"""Each notation as it is pasted: read, or refused with the cause."""

import numpy
import pytest
from support.decorated import board_of, regions_of

from boardproof import Count, Evaluate, Problem, load, prove
from boardproof.kernel.errors import BadInput

PACKED = ".Q.\n...\n..#"
SPACED = ". Q .\n. . .\n. . #"
BOARD = {"size": [3, 3], "walls": [[3, 3]], "givens": {"queen": [[1, 2]]}}
CLEAN = [
    f"3\n{PACKED}",
    f"{SPACED}\nKey: Q queen, . empty, # wall",
    "1. .Q.\n2. ...\n3. ..#",
    "[ ][Q][ ]\n[ ][ ][ ]\n[ ][ ][#]",
    ".Q.\n…\n..#",
    f"{PACKED}\nQ = queen",
    f"// . Q Q\n{SPACED}",
    '{"name": "A study", "grid": [".Q.", "...", "..#"]}',
    '".Q.",\n"...",\n"..#",',
    ".Q.,,\n...,,\n..#,,",
    "|Q|\n||\n||#",
    "Title;;;\n;;;\n;.;Q;.\n;.;.;.\n;.;.;#",
    f"3 3\n{SPACED}",
    f"n = 3\n{PACKED}",
    f"--- For today ---\n{SPACED}\n=====",
    f'board = """\n{PACKED}\n"""',
    PACKED.replace("\n", "\n\n"),
    ",0,1,2\n0,.,QUEEN,.\n1,.,.,.\n2,.,.,#",
    '"","V1","V2","V3"\n"1","","Q",""\n"2","","",""\n"3","","","#"',
    "row,c1,c2,c3\n1,,Q,\n2,,,\n3,,,#",
    " ___________\n|___|_Q_|___|\n|___|___|___|\n|___|___|_#_|",
    " ___________\n|   | Q |   |\n|___|___|___|\n|   |   |   |\n|___|___|___|\n|   |   | # |\n",
    "a | b | c\n--|--|--\n. | Q | .\n. | . | .\n. | . | #",
    "Stars\n-----\n| | | |\n|:-|:-|:-|\n|.|**Q**|.|\n|.|.|.|\n|.|.|`#`|",
    "| |a|b|c|\n|-|-|-|-|\n|**3**| |Q| |\n|**2**| | | |\n|**1**| | |\\#|",
    "\\[\n\\begin{pmatrix} \\cdot & \\mathbf{Q} & . \\\\[2pt] % top\n & & \\\\ ~ & & \\#\n"
    "\\end{pmatrix}\n\\]",
    r"\begin{tabular}{ccc} & \textbf Q & \\ \phantom{Q} & & \\ & & \# \end{tabular}",
    "export const board: string[] = [\n '.Q.', /* top */\n '...',\n '..#',\n];",
    "board = (\n (None, 'Q', None),  # it's given\n (None, _, None),\n ('', '', '#'),\n)",
    "np.array([['.', 'Q', '.'], ['.', '.', '.'], ['.', '.', '#']], dtype='<U1')",
    "['.Q.' '...' '..#']",
    'char board[3][4] = {".Q.", "...", "..#"};',
    "FEN: 1Q~1/3/2# w - - 0 1",
    '[Event "A study"]\n[Date "2020/01/02"]\n[FEN "1Q1/3/2# w - - 0 1"]\n\n*',
]


@pytest.mark.parametrize("text", CLEAN)
def test_clean_forms_read_alike(text):
    assert board_of(text) == BOARD


@pytest.mark.parametrize(
    ("text", "doubt", "size", "other"),
    [
        (f"___\n{PACKED}", "line 1: the top row", [4, 3], [3, 3]),
        ("# . Q .\n# . . .\n# . . #", "the left column", [3, 4], [3, 3]),
        (",,,\n,,Q,\n,,,\n,,,#", "the top row", [4, 4], [3, 3]),
        (".Q......#", "all 9 cells are in one line", [1, 9], [3, 3]),
        (". Q .    . . .\n. . .    . . .", "a gap between columns", [2, 6], None),
        (f"{PACKED}\n=====\n{PACKED}", "line 5: a second board", [6, 3], None),
        ("\n".join(["......\n" * 3] * 2), "line 5: a second board", [6, 6], None),
        (".Q.  ...\n" * 6, "a gap between columns", [6, 6], None),
        (".,Q,.,,.,.,.\n" * 3, "a gap between columns", [3, 6], None),
    ],
)
def test_the_size_decides_between_two_frames(text, doubt, size, other):
    with pytest.raises(BadInput, match=f"{doubt}.*--size {size[0]}x{size[1]}"):
        board_of(text)
    assert board_of(text, size=size)["size"] == size
    if other:
        assert board_of(text, size=other) == BOARD


def test_numbers_along_two_sides_may_be_labels_or_clues():
    text, legend = ". 1 2 3\n1 . . .\n2 . 1 .\n3 . . .", {"digits": "wall+beside"}
    with pytest.raises(BadInput, match=r"--size 3x3.*--size 4x4"):
        board_of(text, legend=legend)
    assert board_of(text, legend=legend, size=[3, 3]) == {"size": [3, 3], "walls": [[2, 2]]}


def test_the_table_of_marks_holds_only_in_a_problem_file():
    text = "*.-\n..."
    assert board_of(text, stored=True) == {
        "size": [2, 3],
        "barred": [[1, 3]],
        "givens": {"queen": [[1, 1]]},
    }
    with pytest.raises(BadInput, match="has no meaning yet"):
        board_of(text)


def test_spaces_that_an_editor_cut_off_come_back_with_the_size():
    text, legend = " Q\n\n  #", {"space": "free"}
    with pytest.raises(BadInput, match="--size 3x3"):
        board_of(text, legend=legend)
    assert board_of(text, legend=legend, size=[3, 3]) == BOARD


def test_only_the_marked_squares_must_be_dominated():
    board = {"diagram": "T..\n...\n..T", "legend": {"T": "barred+dominated"}}
    rules = [{"rule": "dominating", "in": [[1, 1], [3, 3]]}]
    assert Problem(board, "king", "dominating").data["rules"] == rules
    assert Problem(board, "king").data["rules"] == rules


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (f"4x4\n{PACKED}", 'line 1: "4x4" seems to be a size, but 3×3 is drawn'),
        (f"{PACKED}\nSolution\n{PACKED}", 'line 4: "Solution" stands between rows'),
        ("..Q.. given\n.....\n.....", '"given" is a note'),
        (".Q.,...,..#", '".Q." has no meaning'),
        ("+-+-+ +-+-+\n|Q| | | | |\n+-+-+ +-+-+", "may part two boards"),
        ("Dame,,\n,,\n,,#", '"Dame" has no meaning'),
        ("Xo.#\n....\n....", '"X" has no meaning'),
        ("XO.X\n....\n....", '"X" has no meaning'),
        ("##\n...\n...", "row 1 has 2 cells"),
        ("#Q#.\n.#.#\n#.#.\n.#.#", "may only shade one colour"),
        ("['.Q.']\n['...']\n['..#'] mended by hand", "line 3: .* may be a row"),
        (f"{SPACED}  <- last", 'line 3: .*"<- last" is a note'),
        (",Dame,\n,,\n,,#", '"Dame" has no meaning'),
        ("1Q1/3/3\nQ2/3/3", "line 2: a second FEN"),
        ('[Event "x"]\n1. e4 e5', "nor a FEN tag"),
        ('[["."], ["Q"]]\n[["."], ["."]]', "line 2: more follows the array"),
        ('[["."] * 3] * 3', "nothing left to compute"),
        ("[[0 0 ... 0]\n [0 0 ... 0]]", "leaves cells out"),
        ("\\begin{array}{cc} \\queen & \\\\ & \\end{array}", r'queen" has no meaning'),
        ("\\begin{array}{cc} Q & { \\end{array}", "not valid LaTeX"),
        ("\\begin{array}{c} Q \\end{array}\n" * 2, "expected one LaTeX table"),
        (r"\begin{array}{cc} . & \textcolor{white}{Q} \end{array}", "textcolor.* has no meaning"),
        (r"\begin{array}{cc} . & \href{a}{b} \end{array}", "href.* has no meaning"),
        ("https://example.org/editor/8/8/8", "a web address"),
        ("graph G {\n a -- b\n}", "Graphviz.*[.]edges"),
        ("0 1\n1 2\n2 0", "--board-format edge-list"),
        (".\n..\n...", "--shape triangle"),
        (" ..\n...\n ..", "--shape hex"),
        ("...\n..\n...", "mend the row"),
    ],
)
def test_refusals_name_the_cause(text, cause):
    with pytest.raises(BadInput, match=cause):
        board_of(text)


def test_labels_with_a_note_are_not_read_as_regions():
    text = "3 A A B\n2 A C B\n1 C C B\n  a b c ok"
    with pytest.raises(BadInput, match=r"bottom row may be no squares.*--size 3x3"):
        regions_of(text)
    assert regions_of(text, size=[3, 3]) == regions_of("AAB\nACB\nCCB")


def test_a_stated_size_lets_regions_be_oblong():
    assert regions_of("2 3\nAAB\nABB")["size"] == [2, 3]


def test_a_note_in_a_cell_is_not_silently_a_region():
    with pytest.raises(BadInput, match=r'line 1 .*"B" and "B fixed" may be one region'):
        regions_of("A,A,B fixed\nA,C,B\nC,C,B")


def test_numpy_arrays_are_diagrams():
    assert (
        Problem(numpy.array([list(row) for row in PACKED.split()]), "queen").data["board"] == BOARD
    )
    numbers = numpy.array([[0, 1, 0], [0, 0, 0], [0, 0, 2]])
    legend = {0: "free", 1: "queen", 2: "wall"}
    for array in (numbers, numbers.astype(float)):
        assert Problem({"diagram": array, "legend": legend}, "queen").data["board"] == BOARD
    holes = Problem({"diagram": numbers == 2, "legend": {False: "free", True: "wall"}}, "queen")
    assert holes.data["board"] == {"size": [3, 3], "walls": [[3, 3]]}
    assert Problem({"region-diagram": numbers}, "king").data["board"]["regions"]["2"] == [[3, 3]]
    assert Evaluate(holes, "pieces", numpy.array([[1, 2]])).data["placement"] == {"queen": [[1, 2]]}
    with pytest.raises(BadInput, match='"1" = "queen"'):
        Problem(numpy.eye(3), "queen")
    with pytest.raises(BadInput, match="a string or a whole number"):
        Problem(numpy.zeros((2, 2, 2)), "queen")


def test_clues_become_a_rule_in_python_and_in_a_problem_file(tmp_path):
    board = {"diagram": "1..\n...\n..2", "legend": {"digits": "barred+around", "2": "wall+beside"}}
    problem = Problem(board, "stone")
    assert problem.data["board"] == {"size": [3, 3], "walls": [[3, 3]], "barred": [[1, 1]]}
    # One of three neighbours, both of two others, and two squares that no clue touches.
    assert prove(Count(problem), out=tmp_path / "out").answer == 3 * 2**2
    (tmp_path / "p.toml").write_text(
        'pieces = ["stone"]\nrules = []\n[board]\ndiagram = ["1..", "...", "..2"]\n'
        'legend = { digits = "barred+around", 2 = "wall+beside" }'
    )
    assert load(tmp_path / "p.toml").data == problem.data
    with pytest.raises(BadInput, match="only a number can be a clue"):
        board_of("X.", legend={"X": "wall+beside"})
