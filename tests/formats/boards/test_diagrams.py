"""Boards and regions as people keep them: each form gives what the clean one does, or says why."""

import json
import random

import pytest
from support import decorated
from support.decorated import regions_of

from boardproof.formats.boards.diagrams import read_diagram, read_placement
from boardproof.formats.boards.reader import read_board
from boardproof.formats.boards.source import Reading
from boardproof.kernel.errors import BadInput
from boardproof.kernel.statement.problem import ground

BOARD = {
    "size": [3, 4],
    "walls": [[1, 3]],
    "barred": [[2, 4], [3, 1]],
    "givens": {"queen": [[2, 2]]},
}
BOXED = """
    +---+---+---+---+
    |   |   | # |   |
    +---+---+---+---+
    |   | * |   |///|
    +---+---+---+---+
    |///|   |   |   |
    +---+---+---+---+
"""
BOARDS = {
    "clean": "..#.\n.Q.-\n-...\n",
    "spaced": ". . # .\n. Q . -\n- . . .",
    "underscores": "_ _ # _\n_ q _ -\n- _ _ _",
    "figurines": "· · # ·\n· ♛ · −\n− · · ·",
    "indented": "\n\n    ..#.  \n\n    .*.-\n    -...\t\n\n",
    "title": "My puzzle, no. 7\n..#.\n.Q.-\n-...",
    "title as wide as a row": "Maze\n..#.\n.Q.-\n-...",
    "title of four words": "Put in the queens\n. . # .\n. Q . -\n- . . .",
    "underlined title": "QUEENS\n======\n..#.\n.Q.-\n-...",
    "numbered title": "No. 301\n..#.\n.Q.-\n-...",
    "title over labels": "Board\na b c d\n. . # .\n. Q . -\n- . . .",
    "size line": "3x4\n..#.\n.Q.-\n-...",
    "comments": "# first try\n..#.\n// the given one\n.Q.-\n-...\nWhite to move",
    "fenced": "```text\n..#.\n.Q.-\n-...\n```",
    "chess labels": "3 . . # .\n2 . Q . -\n1 - . . .\n  a b c d",
    "labels all round": "  A B C D\n3 . . # . 3\n2 . Q . - 2\n1 - . . . 1\n  A B C D",
    "numbered": "Board one\n   1 2 3 4\n1: . . # .\n2: . Q . -\n3: - . . .",
    "labels from 0": "  0123\n0 ..#.\n1 .Q.-\n2 -...",
    "labels without spaces": " abcd\n3..#.\n2.Q.-\n1-...",
    "boxed": BOXED,
    "boxed with labels": "Stars\n  +---+---+---+---+\n3 |   |   |###|   |\n2 |   | Q |   | - |\n"
    "1 |///| . |   |   |\n  +---+---+---+---+\n    a   b   c   d",
    "box drawing": "┌─┬─┬─┬─┐\n│ │ │#│ │\n├─┼─┼─┼─┤\n│ │Q│ │-│\n├─┼─┼─┼─┤\n│-│ │ │ │\n└─┴─┴─┴─┘",
    "framed": " +---------+\n3| . . # . |\n2| . Q . - |\n1| - . . . |\n +---------+\n   a b c d",
    "framed without spaces": "+----+\n|..#.|\n|.Q.-|\n|-...|\n+----+",
    "one bar": "3 | . . # .\n2 | . Q . -\n1 | - . . .\n--+--------\n  | a b c d",
    "markdown": "|   | a | b | c | d |\n|---|---|---|---|---|\n| 3 |   |   | # |   |\n"
    "| 2 |   | Q |   | - |\n| 1 | - |   |   |   |",
    "fen": "2#1/1Q1-/-3",
    "fen with a title and its other fields": "A study\n2#1/1Q1-/-3 w - - 0 1",
    "json": '[[".", "", "#", null], [" ", "Q", ".", "-"], ["-", ".", ".", "."]]',
    "json strings": '// saved today\n[\n "..#.",\n ". Q . -",\n "-..."\n]',
    "json names": '[["", "", "#", ""], ["", "queen", "", "-"], ["-", "", "", ""]]',
    "csv": ",,#,\n,Q,,-\n-,,,",
    "csv with padding": "Stars;;;;\n;;;;\n.;.;#;.;\n.;Q;.;-;\n-;.;.;.;\n;;;;",
    "csv with labels": ",a,b,c,d\n3,,,#,\n2,,Q,,-\n1,-,,,",
    "tabs": ".\t.\t#\t.\n.\tQ\t.\t-\n-\t.\t.\t.",
}
REGIONS = {"A": [[1, 1], [1, 2], [2, 1]], "B": [[1, 3], [2, 3], [3, 3]]}
REGIONS["C"] = [[2, 2], [3, 1], [3, 2]]
REGION_DIAGRAMS = {
    "clean": "AAB\nACB\nCCB",
    "spaced": "A A B\nA C B\nC C B",
    "title": "Level 12\nAAB\nACB\nCCB",
    "title as wide as a row": "One\nAAB\nACB\nCCB",
    "upper-case title": "QUEENS NO 4\nA A B\nA C B\nC C B",
    "labels": "  a b c\n3 A A B\n2 A C B\n1 C C B",
    "labels that are names too": "  A B C\n1 A A B\n2 A C B\n3 C C B",
    "labels without spaces": "  123\n1 AAB\n2 ACB\n3 CCB",
    "boxed": "+---+---+---+\n| A | A | B |\n+---+---+---+\n| A | C | B |\n+---+---+---+\n"
    "| C | C | B |\n+---+---+---+",
    "json": '[["A", "A", "B"], ["A", "C", "B"], ["C", "C", "B"]]',
    "pasted into one column": "AAB,,\nACB,,\nCCB,,",
    "slashes": "AAB/ACB/CCB",
    "csv": "Regions of level 1,,\n,,\nA,A,B\nA,C,B\n,,\nC,C,B",
}


def board_of(text, kinds=("queen",), **options):
    return decorated.board_of(text, kinds, stored=True, **options)


@pytest.mark.parametrize("form", BOARDS)
def test_every_form_of_a_board_reads_alike(form):
    assert board_of(BOARDS[form]) == BOARD


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r", "\r\r\n"])
def test_line_ends_and_byte_order_marks(tmp_path, encoding, ending):
    path = tmp_path / "board"
    for text in BOARDS.values():
        path.write_bytes(text.replace("\n", ending).encode(encoding))
        assert read_board(str(path), ["queen"], Reading(stored=True)).board == BOARD


@pytest.mark.parametrize("size", [{}, {"size": [3, 3]}])
@pytest.mark.parametrize("form", REGION_DIAGRAMS)
def test_every_form_of_regions_reads_alike(form, size):
    assert regions_of(REGION_DIAGRAMS[form], size) == {"size": [3, 3], "regions": REGIONS}


def written(rows, rng):
    """One of the ways in which someone might write these rows."""
    style = rng.choice(["packed", "spaced", "boxed", "json"])
    if style == "json":
        return json.dumps(rows, indent=rng.choice([None, 1]))
    gap = {"packed": "", "spaced": " ", "boxed": " | "}[style]
    lines = [f"| {gap.join(row)} |" if style == "boxed" else gap.join(row) for row in rows]
    if rng.random() < 0.5:
        lines = [f"{len(rows) - number:2} {line}" for number, line in enumerate(lines)]
        lines.append("   " + gap.replace("|", " ").join("abcdefghijkl"[: len(rows[0])]))
    if style == "boxed":
        border = "   +" + "---+" * len(rows[0])
        lines = [part for line in lines for part in (border, line)]
    return "\n".join(rng.choice([[], ["Today's puzzle"]]) + lines)


def cells_by_mark(rows):
    found = {}
    for r, row in enumerate(rows, 1):
        for c, mark in enumerate(row, 1):
            found.setdefault(mark, []).append([r, c])
    return found


def test_random_boards_survive_being_written_down():
    rng = random.Random(1)
    for _ in range(500):
        height, width = rng.randint(2, 12), rng.randint(2, 12)
        weights = [rng.random() ** 2 for _ in range(5)]
        rows = [rng.choices(".-#QN", weights, k=width) for _ in range(height)]
        text, found = written(rows, rng), cells_by_mark(rows)
        legend = {"-": "barred", "#": "wall"}
        board = board_of(text, ["queen", "knight"], legend=legend, size=[height, width])
        assert board["size"] == [height, width], text
        assert (board.get("walls"), board.get("barred")) == (found.get("#"), found.get("-")), text
        givens = board.get("givens", {})
        assert (givens.get("queen"), givens.get("knight")) == (found.get("Q"), found.get("N")), text


@pytest.mark.parametrize("names", ["ABCDEFGH", "abcd", "12345", "01"])
def test_random_regions_survive_being_written_down(names):
    rng = random.Random(2)
    for _ in range(150):
        height, width = rng.randint(3, 11), rng.randint(3, 11)
        rows = [rng.choices(names, k=width) for _ in range(height)]
        text = written(rows, rng)
        assert regions_of(text, {"size": [height, width]})["regions"] == cells_by_mark(rows), text


def test_a_damaged_row_is_never_dropped_as_a_title():
    rng = random.Random(3)
    for _ in range(500):
        rows = ["".join(rng.choices(".#QRBNK", k=6)) for _ in range(5)]
        victim = rng.choice([0, 2, 4])
        rows[victim] = rng.choice([rows[victim][1:], rows[victim] + "Q", "X" + rows[victim][1:]])
        with pytest.raises(BadInput, match=f"row {victim + 1}"):
            text = rng.choice(["", " "]).join("\n".join(rows)).replace("\n ", "\n")
            board_of(text, ["queen", "rook", "bishop", "knight", "king"])


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("1 2 3\n2 3 1\n3 1 2", "123"),
        ("ABC\nABC\nABC", "ABC"),
        ("A A A\nB B B\nC C C", "ABC"),
        ("red red blue\nred green blue\ngreen green blue", ["red", "blue", "green"]),
        (" 9  9 10\n 9 11 10\n11 11 10", ["9", "10", "11"]),
        ("[[0, 0, 1], [0, 2, 1], [2, 2, 1]]", "012"),
    ],
)
def test_regions_that_look_like_labels_or_words(text, names):
    for size in ({}, {"size": [3, 3]}):
        regions = regions_of(text, size)["regions"]
        assert {name: len(squares) for name, squares in regions.items()} == dict.fromkeys(names, 3)


def test_a_row_of_names_that_no_other_has_is_no_title():
    assert regions_of("Red,Pink,Gold\nBlue,Blue,Tan\nBlue,Tan,Tan")["size"] == [3, 3]


def test_regions_may_leave_squares_out_and_draw_walls():
    board = regions_of(
        "AA#\n0-B", {"size": [2, 3], "walls": [[1, 1]]}, legend={"0": "free", "-": "barred"}
    )
    assert board == {
        "size": [2, 3],
        "walls": [[1, 1], [1, 3]],
        "barred": [[2, 2]],
        "regions": {"A": [[1, 2]], "B": [[2, 3]]},
    }


def test_fen_runs_of_two_digits():
    board = board_of("10Q1/12/q11", legend={"q": "queen"})
    assert board == {"size": [3, 12], "givens": {"queen": [[1, 11], [3, 1]]}}


@pytest.mark.parametrize("text", ["N1p/1Q1", "♘.♟\n.Q."])
def test_a_fen_and_figurines_bring_their_pieces(text):
    drawing = read_diagram(text, "f", ["queen"], Reading())
    assert drawing.board["givens"] == {
        "black pawn": [[1, 3]],
        "knight": [[1, 1]],
        "queen": [[2, 2]],
    }
    words = ground(
        {"board": drawing.board, "pieces": ["queen", *drawing.pieces], "rules": []}
    ).words
    assert "knights" in words
    assert "(1,-1)" in words


def test_a_legend_settles_what_x_is():
    assert board_of("X.\n..", legend={"X": "wall"}) == {"size": [2, 2], "walls": [[1, 1]]}
    assert board_of("X.\n..", legend={"X": "queen"})["givens"] == {"queen": [[1, 1]]}
    numbers = board_of("0 1\n1 1\n", legend={"0": "free", "1": "barred"})
    assert numbers == {"size": [2, 2], "barred": [[1, 2], [2, 1], [2, 2]]}


def test_placements_are_read_by_their_kinds_names():
    assert read_placement("V.-\n.EV", ["V", "E", "I"]) == {"V": [[1, 1], [2, 3]], "E": [[2, 2]]}
    assert read_placement("W.B", ["white", "black"]) == {"white": [[1, 1]], "black": [[1, 3]]}
    assert read_placement("A B\nB A", ["A", "B"]) == {"A": [[1, 1], [2, 2]], "B": [[1, 2], [2, 1]]}
    assert read_placement("X.", ["X"]) == {"X": [[1, 1]]}
    with pytest.raises(BadInput, match='"Q" has no meaning'):
        read_placement("VQ", ["V"])


@pytest.mark.parametrize(
    ("text", "shape", "board"),
    [
        ("...\n.\n..", "ragged", {"size": [3, 3], "walls": [[2, 2], [2, 3], [3, 3]]}),
        (" .\n. .\n ..", "ragged", {"size": [3, 3], "walls": [[1, 1], [1, 3], [2, 2], [3, 1]]}),
        ("  . .\n. . .", "ragged", {"size": [2, 3], "walls": [[1, 1]]}),
        ("    |   |\n|   |   |", "ragged", {"size": [2, 2], "walls": [[1, 1]]}),
        (" - .\n. # .\n Q .", "hex", {"hex": 2, "walls": [[2, 2]], "barred": [[1, 1]]}),
        (".\n..\n.Q.", "triangle", {"triangle": 3}),
    ],
)
def test_declared_shapes(text, shape, board):
    givens = {"givens": {"queen": [[3, 2]]}} if "Q" in text else {}
    assert board_of(text, shape=shape) == board | givens


def test_regions_take_the_boards_shape():
    with pytest.raises(BadInput, match="the regions are triangle:2, the board hex:2"):
        regions_of("A\nAB", {"hex": 2}, shape="triangle")
    regions = regions_of(" A A\nB A C\n B C", {"hex": 2})["regions"]
    assert regions == {"A": [[1, 1], [1, 2], [2, 2]], "B": [[2, 1], [3, 2]], "C": [[2, 3], [3, 3]]}


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        ("\n \n", {}, "the diagram is empty"),
        ("[]", {}, "no squares"),
        ("...\n\n..\n...", {}, r"line 3: row 2 has 2 cells where others have 3.*shape"),
        (" . .\n. . .\n . .", {}, "row 2 has 3 cells"),
        ("  ..\n..", {}, "line 1: this row is out of line"),
        ("..\n.X", {}, r'line 2 \(row 2, column 2\): "X" has no meaning.*"X" = "wall"'),
        ("[[0, 1], [1, 0]]", {}, '"0" = "free"'),
        ("Q.\n.q", {}, "one kind or two armies"),
        ("N.", {"kinds": ["rook"]}, '"N" has no meaning'),
        ("*.", {"kinds": ["rook", "king"]}, '"[*]" has no meaning.*"rook".*"king"'),
        ("*.", {"kinds": []}, "has no meaning"),
        ("X.", {"legend": {"X": "wal"}}, 'did you mean "wall"'),
        ("..", {"shape": "hexx"}, 'did you mean "hex"'),
        ("..\n...", {"shape": "hex"}, "odd number of rows"),
        ("..\n..\n..", {"shape": "hex"}, "row 2 has 2 cells, but that row of hex:2 has 3"),
        ("..\n.", {"shape": "triangle"}, "row 1 has 2 cells"),
        (" . .\n. . .", {"shape": "ragged"}, "do not line up"),
        ("a b c\n. .\n. .", {}, "3 column labels for 2 columns"),
        ("8/7/8", {}, "row 2 has 7 cells"),
        ("999999999/1", {}, "a FEN has at most"),
        ('Saved game\n[\n["."],\n,]', {}, "line 4: not a valid array"),
        ('{"grid": [["."]], "queens": [[1, 1]]}', {}, "keep only the array"),
        ("[[[1]]]", {}, "expected a string or a whole number"),
        ("." * 3_000_001, {}, "at most 3,000,000 characters"),
        (" " * 3000 + ".\n" * 3000, {"shape": "ragged"}, "with its gaps"),
        ("[" * 100_000, {}, "not a valid array"),
        ("+--+--+\n|  |  |\n|Q |  |\n+--+--+\n|  |  |\n|  |  |\n+--+--+", {}, "several lines tall"),
        ("|  |  |  |\n|--|--|--|\n|Q |  |  |\n|  |  |  |", {}, "top row may be no squares"),
        ("   |   |   \n---+---+---\n   | Q |   ", {}, "row 1 has 0 cells"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_unclear_boards_are_refused(text, options, message):
    with pytest.raises(BadInput, match=message):
        board_of(text, **options)


@pytest.mark.parametrize(
    ("board", "text", "message"),
    [
        ({"size": [2, 2]}, "AAB\nABB", "the regions are 2×3, the board 2×2"),
        ({"size": [2, 2]}, "AA\nAB\nBB", "the regions are 3×2"),
        ({}, "1 5 5 6\n5 5 6 6\n3 5 6 6", "3×4, not square.*--size 3x4"),
        ({"size": [2, 2, 2]}, "AA\nBB", "two dimensions"),
        ({"size": [2, 2]}, "..\n..", "no region is drawn"),
        ({"size": [2, 2]}, "A*\nBB", '"[*]" cannot be a region'),
        ({"size": [1, 2], "regions": {"A": "all"}}, "AB", 'already has a region "A"'),
    ],
)
def test_unclear_regions_are_refused(board, text, message):
    with pytest.raises(BadInput, match=message):
        regions_of(text, board)


def test_any_text_is_read_or_refused():
    rng = random.Random(4)
    forms = [*BOARDS.values(), *REGION_DIAGRAMS.values()]
    read = 0
    for _ in range(4000):
        text = list(rng.choice(forms))
        for _ in range(rng.randint(1, 4)):
            at = rng.randrange(len(text) + 1)
            text[at : at + rng.choice([0, 1, 9])] = rng.choices(
                ' \n\t|+-/,#.1aQ["]', k=rng.randint(0, 2)
            )
        shape = rng.choice([None] * 8 + ["ragged", "hex", "triangle", "honeycomb"])
        try:
            if rng.random() < 0.5:
                decorated.board_of("".join(text), shape=shape, stored=rng.random() < 0.5)
            else:
                regions_of("".join(text), rng.choice([{}, {"size": [3, 3]}]), shape=shape)
            read += 1
        except BadInput:
            pass
    assert 100 < read < 3900
