import os
from xml.etree import ElementTree

import pytest

ROOKS = ["--board", "2x3", "--piece", "rook", "--rule", "non-attacking"]


def pieces(output, letter="Q"):
    return output.split().count(letter)


def test_a_problem_is_stated_and_drawn(run):
    status, out, _ = run("show", *ROOKS)
    assert status == 0
    assert out.startswith("On the 2×3 board, place rooks")
    assert "  1 2 3\n1 . . .\n2 . . .\n" in out


def test_every_class_is_drawn_with_its_size(run, proofs):
    status, out, _ = run("show", proofs / "queens.classes")
    assert status == 0
    assert "form 12 classes" in out
    assert (pieces(out), out.count("class of 8"), out.count("class of 4")) == (96, 11, 1)


def test_one_solution_can_be_picked(run, proofs):
    folder = proofs / "queens.classes" / "certificate.json"
    outputs = [run("show", folder, "--solution", number)[1] for number in (1, 12)]
    assert list(map(pieces, outputs)) == [8, 8]
    assert len({out.split("\n1 ")[1] for out in outputs}) == 2


def test_solutions_are_numbered_through_the_parts(run, proofs):
    out = run("show", proofs / "rooks", "--solution", 4)[1]
    assert out.count("On the") == 1
    assert "On the 2×4 board" in out


def test_no_piece_is_drawn_where_no_placement_exists(run, proofs):
    status, out, _ = run("show", proofs / "queens.none")
    assert status == 0
    assert "There is no such placement" in out
    assert "3 . . ." in out


def test_the_format_follows_the_suffix_unless_it_is_given(run, proofs, tmp_path):
    for out in (["a.svg"], ["a.tex"], ["a.txt"], ["b.svg", "--format", "tikz"]):
        assert run("show", proofs / "queens.classes", "--out", *out)[0] == 0
    assert len(ElementTree.parse(tmp_path / "a.svg").findall("{*}g")) == 12
    assert (tmp_path / "a.tex").read_text().count("\\begin{tikzpicture}") == 12
    assert (tmp_path / "b.svg").read_text() == (tmp_path / "a.tex").read_text()
    assert pieces((tmp_path / "a.txt").read_text()) == 96


def test_standard_output_holds_only_the_image(run):
    assert ElementTree.fromstring(run("show", *ROOKS, "--format", "svg")[1]).tag.endswith("svg")


def test_a_pipe_or_a_link_is_not_replaced(run, tmp_path):
    os.mkfifo(tmp_path / "pipe")
    assert run("show", *ROOKS, "--out", "pipe")[0] == 2
    (tmp_path / "link").symlink_to("target")
    assert run("show", *ROOKS, "--out", "link")[0] == 0
    assert "2×3" in (tmp_path / "target").read_text("utf-8")


def test_a_folder_with_no_certificate_does_not_hide_a_bundled_problem(run, tmp_path):
    (tmp_path / "queens").mkdir()
    assert "On the 5×5 board, place queens" in run("show", "queens", "--set", "n=5")[1]


def test_a_rejected_certificate_is_not_drawn(run, forged, tmp_path):
    (tmp_path / "old.svg").write_text("kept")
    status, out, err = run("show", forged, "--out", "old.svg", "--force")
    assert (status, out) == (1, "")
    assert "rejected" in err
    assert "14, not 15" in err
    assert (tmp_path / "old.svg").read_text() == "kept"


def test_a_theorem_is_drawn_on_a_board_that_it_applies_to(run, theorem):
    status, out, _ = run("show", theorem)
    assert status == 0
    assert "On every m×n board" in out
    assert "8 on 8×8" in out
    assert pieces(out, "R") == 8


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["{}"], "holds 7 certificates"),
        (["."], "holds no certificate"),
        (["{}/bishops.max", "--solution", "2"], "lists 1 solution"),
        (["{}/bishops.max", "--solution", "0"], "lists 1 solution"),
        (["{}/bishops.max", "--board", "9x9"], "as it stands"),
        (["{}/bishops.max", "--out", "a.png"], "--format"),
        (["{}/bishops.max", "--out", "absent/a.svg"], "no folder absent"),
        (["{}/bishops.max", "--out", "."], "is a folder"),
        ([*ROOKS, "--solution", "1"], "needs a certificate"),
    ],
)
def test_bad_input(run, proofs, arguments, message):
    status, out, err = run("show", *(argument.format(proofs) for argument in arguments))
    assert (status, out) == (2, "")
    assert message in err
