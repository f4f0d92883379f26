"""Each notation as it is pasted: read without a note, read with one, or refused with the cause."""

import re

import numpy
import pytest

from boardproof import Count, Evaluate, Problem, load, prove
from boardproof.formats.boards.diagrams import read_diagram
from boardproof.formats.boards.regions import with_regions
from boardproof.kernel.errors import BadInput

pytestmark = pytest.mark.filterwarnings("error")

PACKED = ".Q.\n...\n..#"
SPACED = ". Q .\n. . .\n. . #"
BOARD = {"size": [3, 3], "walls": [[3, 3]], "givens": {"queen": [[1, 2]]}}
CLEAN = [
    f"3\n{PACKED}",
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


def board_of(text, **options):
    return read_diagram(text, "f", ["queen"], **options).board


@pytest.mark.parametrize("text", CLEAN)
def test_clean_forms_read_alike_with_no_note(text):
    assert board_of(text) == BOARD


@pytest.mark.parametrize(
    ("text", "note"),
    [
        (f"{PACKED}\nQ = queen", r'line 4: "Q = queen" was skipped.*\(read as 3×3\)'),
        (f"// . Q Q\n{SPACED}", "line 1: .* was skipped"),
        ('[".Q.",\n// "QQQ",\n"...", "..#"]', "line 2: .* was skipped"),
        (f"___\n{PACKED}", "row 1 was taken for free squares.*4×3"),
        (".Q..\n....\n\n....\n..#.\n....", "line 4: there is a gap above.*5×4"),
        (". Q .    . . .\n. . .    . . .", "a gap between columns.*2×6"),
        ("- . Q .\n- . . .\n- . . #", "the dash that starts each line.*3×4"),
        (" | Q | \n |   | \n |   | ", "spaces outside the bars.*3×1"),
        (",,\n,Q,\n,,#", "empty rows were taken for free squares"),
        ("#Q#.\n.#.#\n#.#.\n.#.#", "may only shade one colour"),
        ("*Q.\n...", "both stand for a queen"),
        ('[".", "Q", "."]', "each string was taken for a row"),
        ("1Q1/3/3[Qq] w", "pieces in hand"),
        ('[FEN "1Q1/3/3 w - - 0 1"]\n1. Qb2 *', "line 2: the moves were not played"),
    ],
)
def test_a_rival_reading_gets_a_note(text, note):
    with pytest.warns(UserWarning) as notes:
        board_of(text)
    assert any(re.search(note, str(each.message)) for each in notes)


def test_a_legend_ends_the_doubt():
    assert board_of("...\n---", legend={"-": "barred"})["barred"] == [[2, 1], [2, 2], [2, 3]]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (f"4x4\n{PACKED}", 'line 1: "4x4" seems to be a size, but 3×3 is drawn'),
        (f"{PACKED}\nSolution\n{PACKED}", 'line 4: "Solution" stands between rows'),
        (f"{PACKED}\n=====\n{PACKED}", "line 5: a second board"),
        (f"{SPACED}  <- last", 'line 3: .*"<- last" is a note'),
        (",Dame,\n,,\n,,#", '"Dame" has no meaning'),
        ("1Q1/3/3\nQ2/3/3", "line 2: a second FEN"),
        ('[Event "x"]\n1. e4 e5', "no FEN tag"),
        ('[["."], ["Q"]]\n[["."], ["."]]', "line 2: more follows the array"),
        ('[["."] * 3] * 3', "nothing left to compute"),
        ("[[0 0 ... 0]\n [0 0 ... 0]]", "leaves cells out"),
        ("\\begin{array}{cc} \\queen & \\\\ & \\end{array}", r'queen" has no meaning'),
        ("\\begin{array}{cc} Q & { \\end{array}", "not valid LaTeX"),
        ("\\begin{array}{c} Q \\end{array}\n" * 2, "expected one LaTeX table"),
        (r"\begin{array}{cc} . & \textcolor{white}{Q} \end{array}", "textcolor.* has no meaning"),
        (r"\begin{array}{cc} . & \href{a}{b} \end{array}", "href.* has no meaning"),
        ("https://example.org/editor/8/8/8", "a web address"),
        ("graph G {\n a -- b\n}", "Graphviz.*[.]col"),
        ("0 1\n1 2\n2 0", "list of edges"),
        (".\n..\n...", "--shape triangle"),
        (" ..\n...\n ..", "--shape hex"),
        ("...\n..\n...", "draw each missing square as #$"),
    ],
)
def test_refusals_name_the_cause(text, cause):
    with pytest.raises(BadInput, match=cause):
        board_of(text)


def test_a_stated_size_lets_regions_be_oblong():
    assert with_regions({}, "2 3\nAAB\nABB", "f")["size"] == [2, 3]


def test_a_note_in_a_cell_is_not_silently_a_region():
    with pytest.warns(UserWarning, match='line 1: "B fixed" was taken for a region of one square'):
        with_regions({}, "A,A,B fixed\nA,C,B\nC,C,B", "f")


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
    with pytest.raises(BadInput, match="0=MEANING,1=MEANING"):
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
