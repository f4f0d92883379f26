"""`boardproof sequence`, and the tool that runs the atlas."""

import json
import runpy
from pathlib import Path

import pytest
from support.running import ROOT

from boardproof.api.checking import check_folder
from boardproof.formats.bundled import bundled_problems
from boardproof.formats.problem_file import read_problem_file
from boardproof.kernel.errors import BadInput

ROOKS = "--board nxn --piece rook --rule non-attacking --ask count --exactly n --jobs 1"
FACTORIALS = "1 1\n2 2\n3 6\n4 24\n"


def test_terms_a_bfile_and_a_certificate_each(command):
    assert command(f"sequence {ROOKS} --range n=1..4 --out rooks")[:2] == (0, FACTORIALS)
    assert Path("rooks/b-file.txt").read_bytes() == FACTORIALS.encode()
    verdicts = [check_folder(Path(f"rooks/n={n}")) for n in (1, 2, 3, 4)]
    assert [(v.status, v.answer) for v in verdicts] == [("proved", a) for a in (1, 2, 6, 24)]


def test_a_problem_file_asks_its_own_question(command):
    _, out, _ = command("sequence bishops --set m=1 --range n=2..3 --json --b-file b.txt --jobs 1")
    (folder,) = Path("certificates").iterdir()
    records = json.loads(out)
    assert all(record.pop("trust").startswith("the kernel") for record in records)
    assert records == [
        {"index": n, "status": "proved", "answer": n, "certificate": f"{folder}/n={n}"}
        for n in (2, 3)
    ]
    assert Path("b.txt").read_text() == "2 2\n3 3\n"


def test_comparing_names_the_first_difference(command):
    Path("b.txt").write_bytes(b"\xef\xbb\xbf# A000142\r\n0 1\r\n1 1\r\n\r\n2\t2\r\n3 7\r\n4 25")
    code, _, err = command(f"sequence {ROOKS} --range n=1..2 --compare b.txt --out rooks")
    assert (code, "2, all equal" in err) == (0, True)
    code, _, err = command(f"sequence {ROOKS} --range n=1..4 --compare b.txt --out rooks")
    assert code == 1
    assert "first difference at n=3: b.txt has 7, but rooks/n=3 proves 6" in err


def test_a_term_with_no_value_stays_out_of_the_bfile(command):
    code, out, err = command("sequence knights-guarded --range n=3..4 --out . --jobs 1")
    assert (code, out) == (0, "3 none\n4 6\n")
    assert Path("b-file.txt").read_text() == "4 6\n"
    assert "no value" in err


def test_an_undecided_term_ends_the_sequence(command):
    code, out, err = command("sequence queen-domination --range n=30.. --timeout 0.2 --json")
    assert code == 3
    assert [(r["index"], r["status"], r["answer"]) for r in json.loads(out)] == [
        (30, "unknown", None)
    ]
    assert "n=30 is undecided" in err


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("queens --range 1..4", "expected NAME=FIRST..LAST"),
        ("queens --range n=4..1", "is empty"),
        ("queens --range m=1..4", 'unknown parameter "m"'),
        ("queens --range n=0..4", "at n=0: .*queens.toml: board.size"),
        ("queens --range n=1..4 --set n=2", "cannot be set"),
        ("mosaic --range row=1..4", "with --ask"),
        ("--board 4x4 --ask max --range n=1..4", 'no flag uses the parameter "n"'),
        ("queens --range n=1..4 --compare b.txt --b-file b.txt", "would be overwritten"),
        ("queens --range n=5..6 --compare b.txt", "no term in this range"),
        ("queens --range n=1..4 --compare twice.txt", "line 2: term 1 is listed twice"),
        ("queens --range n=1..4 --compare commas.txt", 'line 1: expected "n a'),
        ("queens --range n=1..4 --b-file no/b.txt", "--b-file: there is no folder no"),
    ],
)
def test_refusals(command, line, message):
    for name, text in {"b": FACTORIALS, "twice": "1 1\n1 2", "commas": "1, 1, 2"}.items():
        Path(f"{name}.txt").write_text(text)
    with pytest.raises(BadInput, match=message):
        command(f"sequence {line}")
    assert Path("b.txt").read_text() == FACTORIALS


@pytest.mark.parametrize(("terms", "code"), [("1, 1, 0, 0, 2", 0), ("1, 1, 0, 0, 3", 1)])
def test_the_atlas_tool_reports_a_disagreement_with_its_certificate(folder, capsys, terms, code):
    text = bundled_problems()["queens"].read_text(encoding="utf-8").split("terms = ")[0]
    Path("mine.toml").write_text(f"{text}terms = [{terms}]", encoding="utf-8")
    main = runpy.run_path(str(ROOT / "tools/atlas.py"))["main"]
    assert main(["mine.toml", "--quick", "--out", "out"]) == code
    row = capsys.readouterr().out.splitlines()[-1]
    assert f"| 1–{4 - code} " in row
    assert "n = 0 has no board" in row
    assert ("published 3, but out/mine/n=4 proves 2" in row) == bool(code)


def test_the_atlas_page_lists_every_published_sequence():
    page = (ROOT / "docs/guide/sequences.md").read_text(encoding="utf-8")
    for name in bundled_problems():
        published = read_problem_file(name).published
        if published and published.as_of:
            assert published.source == f"OEIS {name}"
        elif published:
            assert f"| `{name}` | {published.source} |" in page
