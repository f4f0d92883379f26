"""Files in forms that people really use: each gives its answer, a note, or the cause of a fault."""

import json
import re
import shlex
from pathlib import Path

import pytest

from boardproof.cli.main import main

INPUTS = Path(__file__).parent / "inputs"
QUEENS = "count --board {} --piece queen --rule non-attacking --per-row 1"
STARS = (
    "count --regions {} --per-region 1 --per-row 1 --per-column 1 --piece king --rule non-attacking"
)
AKARI = "count --board {} --piece rook --rule non-attacking --rule dominating"
INDEPENDENT = "max --board {} --rule non-attacking"
DOMINATING = "min --board {} --rule dominating"

CLEAN = [
    ("word-in-first-row.csv", QUEENS, 2),
    ("underscore-lid.txt", QUEENS, 2),
    ("markdown-short-rule.md", QUEENS, 10),
    ("markdown-centred-rule.md", QUEENS, 10),
    ("dashes-under-spaced-grid.txt", QUEENS, 2),
    ("numpy-print.txt", QUEENS + " --legend 0=free --legend 1=queen", 2),
    ("array-with-comment.txt", QUEENS, 2),
    ("node-print.txt", QUEENS, 2),
    ("array.tex", QUEENS, 2),
    ("opcodes.epd", QUEENS, 2),
    ("trailing-slash.fen", QUEENS, 2),
    ("brackets.fen", QUEENS, 2),
    ("tag.pgn", QUEENS, 2),
    ("1Q3/5/5/5/5", QUEENS, 2),
    ("star-for-empty.txt", QUEENS + " --legend *=free", 2),
    ("dash-for-empty.txt", QUEENS + " --legend=-=free", 2),
    ("akari-clues.txt", AKARI + " --legend digits=wall+beside", 10),
    ("regions-labelled.csv", STARS, 3),
    ("regions-trailing-comma.txt", STARS, 3),
    ("regions-rows-only.txt", STARS, 3),
    ("regions-two-word-names.csv", STARS, 3),
    ("regions-at-holes.txt", STARS + " --legend @=wall", 2),
    ("pace.gr", DOMINATING, 2),
    ("weights.clq", INDEPENDENT + " --measure weight", 4),
]
NOTED = [
    ("dashes-under-grid.txt", QUEENS, 0, "line 6: .*barred squares.*6×5"),
    ("title-and-spacer.csv", QUEENS, 0, "empty rows were taken for free squares.*6×5"),
    ("pocket-rank.fen", "max --board {} --piece rook --rule non-attacking", None, "pocket.*9×8"),
    ("dash-for-empty.txt", QUEENS, 0, 'no square is free, as "-" means barred'),
    ("akari-clues.txt", AKARI + " --legend 0=wall,1=wall,2=wall", 198, r"digits=wall\+beside"),
    ("regions-extra-row.txt", STARS + " --board 5x5", 14, "line 1: .*labels.*5×5"),
    ("regions-mixed-case.csv", STARS, 0, "differ only in case.*7 regions"),
    ("regions-blank-cells.csv", STARS, 1, "4 squares are in no region"),
    ("regions-size-lines.txt", STARS, 3, "the number 1 after the size was ignored.*5×5"),
    ("weights.clq", INDEPENDENT, 4, "weights are ignored"),
]
REFUSED = [
    ("note-first-row.txt", QUEENS, 'line 1: .*"fixed by hand" is a note'),
    ("notes-every-row.txt", QUEENS, 'line 1 .*"rank".*a note'),
    ("two-boards.txt", QUEENS, "line 9: a second board"),
    ("star-for-empty.txt", QUEENS, '"[*]" and "Q" both stand for a queen'),
    ("akari-clues.txt", AKARI, r"--legend digits=wall\+beside"),
    ("akari-game-id.txt", AKARI, "game id of Tatham"),
    ("regions-size-lines.txt", STARS + " --shape ragged --board 7x5", "5×5, the board 7×5"),
    ("regions-at-holes.txt", STARS, "--legend @=wall"),
    ("regions-pzprv3.txt", STARS, "a pzprv3 file"),
    ("regions-puzzlink.txt", STARS, "a puzz.link address"),
    ("regions.dzn", STARS, "MiniZinc"),
    ("blocked.param", QUEENS, "Essence"),
    ("edge-list.txt", DOMINATING, r"list of edges.*\.col"),
    ("graph.g6", INDEPENDENT, r"graph6.*\.col"),
    ("zero-based.toml", "min {}", "vertices count from 1"),
]


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(INPUTS)

    def run(name, command):
        code = main([*shlex.split(command.format(name)), "--json", "--out", str(tmp_path / "out")])
        return code, *capsys.readouterr()

    return run


@pytest.mark.parametrize(("name", "command", "answer"), CLEAN)
def test_a_clear_file_gets_its_answer_and_no_note(run, name, command, answer):
    code, out, err = run(name, command)
    assert (code, json.loads(out)["answer"], err) == (0, answer, "")


@pytest.mark.parametrize(("name", "command", "answer", "note"), NOTED)
def test_a_doubtful_reading_is_said(run, name, command, answer, note):
    code, out, err = run(name, command)
    assert (code, json.loads(out)["answer"]) == (0, answer)
    assert re.search(f"(?m)^note: .*{note}", err)


@pytest.mark.parametrize(("name", "command", "cause"), REFUSED)
def test_an_unclear_file_is_refused_with_the_cause(run, name, command, cause):
    code, out, err = run(name, command)
    assert (code, out) == (2, "")
    assert re.match(f"error: {name}.*{cause}", err)


def test_every_input_is_tried():
    tried = {case[0] for case in CLEAN + NOTED + REFUSED}
    assert {path.name for path in INPUTS.iterdir()} <= tried


def test_a_sequence_gives_each_note_once(run):
    line = "sequence --board {} --piece queen --per-row k --ask count --range k=0..2"
    code, _, err = run("dashes-under-grid.txt", line)
    assert (code, err.count("note:")) == (0, 1)
