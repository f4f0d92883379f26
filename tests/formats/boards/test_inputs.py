"""Files as people really save them. Each gives its answer, or advice that leads to it."""

import json
import re
import shlex
import shutil
from pathlib import Path

import pytest

from boardproof.cli.main import main

INPUTS = Path(__file__).parent / "inputs"
QUEENS = "count --board {} --piece queen --rule non-attacking"
ROOKS = "count --board {} --piece rook --rule non-attacking"
ONE_A_ROW = f"{QUEENS} --per-row 1"
STARS = "--regions {} --per-region 1 --per-row 1 --per-column 1 --piece king --rule non-attacking"
BATTLE = f"count {STARS}"
AKARI = f"{ROOKS} --rule dominating"
CLUES = "--legend digits=wall+beside"
MINES = "count --board {} --legend digits=barred+around"
INDEPENDENT = "max --board {} --rule non-attacking"
DOMINATING = "min --board {} --rule dominating"

# A file, a command and its answer. Then, for each refusal on the way, the flags that it advises.
SETTLED = [
    ("word-in-first-row.csv", ONE_A_ROW, 2),
    ("underscore-lid.txt", ONE_A_ROW, 2),
    ("markdown-short-rule.md", ONE_A_ROW, 10),
    ("markdown-centred-rule.md", ONE_A_ROW, 10),
    ("markdown-labelled.md", ONE_A_ROW, 2),
    ("dashes-under-spaced-grid.txt", ONE_A_ROW, 2),
    ("dashes-under-grid.txt", ONE_A_ROW, 2, "--size 5x5"),
    ("numpy-print.txt", ONE_A_ROW, 2, "--legend 0=free", "--legend 1=queen"),
    ("array-with-comment.txt", ONE_A_ROW, 2),
    ("node-print.txt", ONE_A_ROW, 2),
    ("array.tex", ONE_A_ROW, 2),
    ("opcodes.epd", ONE_A_ROW, 2),
    ("trailing-slash.fen", ONE_A_ROW, 2),
    ("brackets.fen", ONE_A_ROW, 2),
    ("tag.pgn", ONE_A_ROW, 2),
    ("1Q3/5/5/5/5", ONE_A_ROW, 2),
    ("pocket-rank.fen", "max --board {} --piece rook --rule non-attacking", 8, "--size 8x8"),
    ("quoted-rows.txt", f"{QUEENS} --exactly 4", 1),
    ("title-over-dashed-boxes.txt", f"{QUEENS} --exactly 4", 1),
    ("labels-in-frame.txt", f"{QUEENS} --exactly 4", 1),
    ("spaces-in-frame.txt", f"{QUEENS} --exactly 4", 1, "--legend space=free"),
    ("star-for-empty.txt", ONE_A_ROW, 2, "--size 5x5", "--legend '*=free'"),
    ("star-means-reserved.txt", f"{QUEENS} --exactly 5", 6, "--legend '*=barred'"),
    ("dash-for-empty.txt", ONE_A_ROW, 2, "--size 5x5", "--legend=-=free"),
    ("dash-means-empty.txt", f"{AKARI} {CLUES}", 2, "--legend=-=free"),
    ("b-means-block.txt", AKARI, 29, "--legend B=wall"),
    ("k-means-knight.txt", f"{INDEPENDENT} --piece knight", 5, "--legend k=knight"),
    ("mines-hash-covered.txt", MINES, 8, "--legend '#=free', with --legend .=barred"),
    ("sheet-title-and-spacer.csv", f"{ROOKS} --exactly 4", 15, "--size 4x5", "--legend=-=barred"),
    ("one-line-akari.txt", f"{AKARI} {CLUES}", 2, "--size 4x4"),
    ("slashes-with-clues.txt", f"{AKARI} {CLUES}", 2),
    ("akari-clues.txt", AKARI, 10, CLUES),
    ("akari-five-means-blank.txt", f"{AKARI} {CLUES}", 10, "--legend 5=wall"),
    ("akari-with-spaces.txt", f"{AKARI} {CLUES}", 3, "--legend space=free"),
    ("akari-lettered-clues.txt", f"{AKARI} --legend W=free,B=wall", 12, "--legend B2=2+beside"),
    (
        "hash-prefix.txt",
        "count --board {} --wrap cylinder --piece king --rule non-attacking --exactly 2",
        9,
        "--size 3x3",
    ),
    ("star-prefix.txt", f"{INDEPENDENT} --piece queen", 4, "--size 4x4"),
    (
        "hex-offset-rows.txt",
        "count --board {} --piece king --rule non-attacking --exactly 2",
        87,
        "--shape honeycomb",
    ),
    ("hex-two.txt", f"{INDEPENDENT} --piece hex-king", 2, "--shape hex"),
    ("staircase.txt", f"{ROOKS} --exactly 2", 25, "--shape ragged"),
    (
        "pawn-between-queens.txt",
        "find --board {} --piece queen --rule non-attacking",
        True,
        "--legend P=pawn, with --blocks pawn",
    ),
    ("regions-labelled.csv", BATTLE, 3),
    ("regions-trailing-comma.txt", BATTLE, 3),
    ("regions-rows-only.txt", BATTLE, 3),
    ("regions-two-word-names.csv", BATTLE, 3),
    ("regions-size-lines.txt", BATTLE, 3),
    ("regions-extra-row.txt", f"{BATTLE} --board 5x5", 14),
    ("regions-at-holes.txt", BATTLE, 2, "--legend @=wall"),
    ("regions-blank-cells.csv", BATTLE, 1, "--legend space=free"),
    ("regions-number-forms.csv", BATTLE, 2),
    ("one-line-regions.txt", f"{BATTLE} --board 4x4", 2),
    ("own-regions.txt", "unique star-battle --regions {}", "unique"),
    ("pace.gr", DOMINATING, 2),
    ("no-vertices.gr", DOMINATING, 0),
    ("weights.clq", INDEPENDENT, 4),
    ("weights-unused.clq", INDEPENDENT, 7, "--measure weight"),
    ("weights-unused.toml", "max {}", 9, "--measure weight"),
    ("graph.g6", INDEPENDENT, 4),
    ("sage-call.txt", INDEPENDENT, 2),
    ("edge-list.txt", DOMINATING, 2, "--board-format edge-list"),
    ("count-then-edges.txt", DOMINATING, 1, "--board-format edge-list"),
    ("adjacency-list.txt", DOMINATING, 2, "--board-format adjacency-list"),
    ("adjacency-matrix.txt", DOMINATING, 2, "--board-format adjacency-matrix"),
]
# A file, a command, a flag of it that is refused, what is advised in its place, and the answer.
REPLACED = [
    ("legend-not-used.txt", f"{ROOKS} --exactly 3", "--legend x=barred", "--legend '*=barred'", 4),
    ("akari-digits-as-walls.txt", AKARI, "--legend digits=wall", CLUES, 2),
    (
        "akari-lettered-clues.txt",
        f"{AKARI} --legend W=free,B=wall",
        "--legend B2=wall",
        "--legend B2=2+beside",
        12,
    ),
    (
        "adjacency-matrix.txt",
        f"{DOMINATING} --piece king",
        "--legend 0=wall,1=free",
        "--board-format adjacency-matrix",
        2,
    ),
]
# A file, a command, its refusal, the edit that this asks for, and the answer.
EDITED = [
    (
        "hash-prefix-given.toml",
        "count {} --exactly 4",
        "size = [4, 4]",
        (r"\Z", "size = [4, 4]"),
        1,
    ),
    (
        "latin-zero-blank.toml",
        "find {}",
        'legend = { "0" = "free" }',
        (r"\Z", 'legend = { "0" = "free" }'),
        True,
    ),
    (
        "labelled-ranks.toml",
        "count {} --exactly 3",
        "draw those squares and do not list them",
        (r"(?s)1 \. \.(.*)givens.*", r"1 . Q\1"),
        9,
    ),
    ("edges-cut-in-half.col", INDEPENDENT, "promises 4 edges, but 2", ("5 4", "5 2"), 4),
    ("regions-one-typo.txt", f"unique {STARS}", '"O", at (2,2)', ("O", "0"), "several"),
    ("regions-mixed-case.csv", BATTLE, "spell them alike", ("a,a,b,b,b", "A,A,B,B,B"), 3),
    ("array-in-a-call.txt", MINES, "keep only the array", (r"puzzle\(1,|\)\.", ""), 8),
    ("title-and-spacer.csv", ONE_A_ROW, "top row may be no squares", (r"board,+\n,+", "board"), 2),
    (
        "two-boards-side-by-side.txt",
        "find --board {} --piece queen --rule non-attacking",
        "may part two boards; keep one",
        ("   .*", ""),
        True,
    ),
]
REFUSED = [
    ("note-first-row.txt", ONE_A_ROW, 'line 1: .*"fixed by hand" is a note'),
    ("notes-every-row.txt", ONE_A_ROW, 'line 1 .*"rank".*a note'),
    ("two-boards.txt", ONE_A_ROW, "line 9: a second board"),
    ("akari-game-id.txt", AKARI, "game id of Tatham"),
    ("regions-size-lines.txt", f"{BATTLE} --board 7x5", "5×5, the board 7×5"),
    ("regions-pzprv3.txt", BATTLE, "a pzprv3 file"),
    ("regions-puzzlink.txt", BATTLE, "a puzz.link address"),
    ("regions.dzn", BATTLE, "MiniZinc"),
    ("blocked.param", ONE_A_ROW, "Essence"),
    ("zero-based.toml", "min {}", "vertices count from 1"),
]
OTHERS = ["hash-prefix-4.txt", "hash-means-square.txt", "rook-board-with-holes.txt"]


@pytest.fixture
def run(folder, capsys):
    shutil.copytree(INPUTS, folder, dirs_exist_ok=True)

    def run(name, command):
        code = main(shlex.split(command.format(name)))
        return code, *capsys.readouterr()

    return run


def answer_of(ran):
    code, out, err = ran
    assert code == 0, err
    return json.loads(out)["answer"]


def refusal_of(ran):
    code, out, err = ran
    assert (code, out) == (2, "")
    return err


@pytest.mark.parametrize("case", SETTLED, ids=lambda case: case[0])
def test_following_the_advice_gives_the_answer(run, case):
    name, command, answer, *steps = case
    for step in steps:
        refusal = refusal_of(run(name, command))
        for flag in step.split(", with "):
            assert flag in refusal
            command += f" {flag}"
    assert answer_of(run(name, f"{command} --json")) == answer


@pytest.mark.parametrize(("name", "command", "wrong", "advised", "answer"), REPLACED)
def test_a_legend_that_cannot_be_meant_is_put_right(run, name, command, wrong, advised, answer):
    assert advised in refusal_of(run(name, f"{command} {wrong}"))
    assert answer_of(run(name, f"{command} {advised} --json")) == answer


@pytest.mark.parametrize(("name", "command", "advice", "edit", "answer"), EDITED)
def test_mending_the_file_as_advised_gives_the_answer(run, name, command, advice, edit, answer):
    assert advice in refusal_of(run(name, command))
    Path(name).write_text(re.sub(*edit, Path(name).read_text()))
    assert answer_of(run(name, f"{command} --json")) == answer


@pytest.mark.parametrize(("name", "command", "cause"), REFUSED)
def test_an_unclear_file_is_refused_with_the_cause(run, name, command, cause):
    assert re.match(f"error: {name}.*{cause}", refusal_of(run(name, command)))


def test_every_answer_says_how_its_file_was_read(run):
    name, command = "hash-means-square.txt", f"{ROOKS} --exactly 4"
    said = 'as 4×4; 10 "#" as wall (no square; stops riders), 6 "." as free'
    assert said in run(name, command)[1]
    assert json.loads(run(name, f"{command} --json")[1])["read_as"] == {
        "source": name,
        "format": "grid",
        "size": [4, 4],
        "marks": [
            {"mark": "#", "meaning": "wall", "count": 10},
            {"mark": ".", "meaning": "free", "count": 6},
        ],
        "skipped": [],
    }
    assert answer_of(run(name, f"{command} --legend '#=free,.=wall' --json")) == 5


def test_a_hole_that_rooks_cross_is_advised_as_such(run):
    path, command = Path("rook-board-with-holes.txt"), f"{ROOKS} --exactly 3"
    path.write_text(path.read_text().replace("#", " "))
    refusal = refusal_of(run(path, command))
    assert "--shape ragged" in refusal
    assert "--legend space=barred if attacks cross it" in refusal
    assert answer_of(run(path, f"{command} --shape ragged --legend space=barred --json")) == 18


def test_every_input_is_tried():
    tried = {case[0] for case in SETTLED + REPLACED + EDITED + REFUSED}
    assert {path.name for path in INPUTS.iterdir()} <= {*tried, *OTHERS}
