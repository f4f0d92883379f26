"""Tables, polynomials and digests in the report."""

import json
import re
import shutil
from pathlib import Path

import pytest

from boardproof.store.digest import digest

ROOKS = "--board nxn --piece rook --rule non-attacking --jobs 1"


def tables(run, *paths):
    run("report", *paths)
    page = Path("report.html").read_text("utf-8")
    return [
        [
            [re.sub("<.*?>", "", cell) for cell in re.findall("<t[hd].*?</t[hd]>", row)]
            for row in re.findall("<tr>.*?</tr>", table)
        ]
        for table in re.findall("<table>.*?</table>", page, re.DOTALL)
    ]


def test_a_table_shows_only_proved_answers_and_links_to_them(run):
    ranges = "--ask count --exactly k --range n=1..2 --range k=1..n --out t"
    run("sequence", *ROOKS.split(), *ranges.split())
    assert tables(run, "t") == [[["n\\k", "1", "2"], ["1", "1", ""], ["2", "4", "2"]]]
    page = Path("report.html").read_text("utf-8")
    anchor = re.search('<td><a href="#([^"]+)">4</a>', page)[1]
    assert re.search(f'<article id="{anchor}".*?<code>(.*?)<', page, re.DOTALL)[1] == "n=2,k=1"
    claim = Path("t/n=2,k=1/certificate.json")
    claim.write_text(json.dumps(json.loads(claim.read_text()) | {"answer": 5}))
    assert tables(run, "t")[0][2] == ["2", "rejected", "2"]


def test_the_digest_covers_the_evidence_and_not_the_label(run, proofs, tmp_path):
    folder = shutil.copytree(proofs / "bishops.max", tmp_path / "copy")
    run("report", folder)
    assert f"<code>{(before := digest(folder))}</code>" in Path("report.html").read_text("utf-8")
    (folder / "label.json").write_text("{}")
    assert digest(folder) == before
    with (folder / "evidence.json.gz").open("ab") as file:
        file.write(b"\0")
    assert digest(folder) != before


def test_polynomials_are_tables(run):
    run("sequence", *ROOKS.split(), "--by", "pieces", "--range", "n=1..2", "--out", "t")
    whole, _, second = tables(run, "t")
    assert whole == [["n\\pieces", "0", "1", "2"], ["1", "1", "1", "0"], ["2", "1", "4", "2"]]
    assert second == [["pieces", "number"], ["0", "1"], ["1", "4"], ["2", "2"]]


@pytest.mark.parametrize("command", ["check", "report"])
def test_a_folder_gets_a_line_for_each_certificate(run, command):
    run("sequence", *ROOKS.split(), "--ask", "max", "--range", "n=2..3", "--out", "t")
    brief = run(command, "t")[1]
    assert brief.splitlines()[:2] == ["proved    t/n=2: 2", "proved    t/n=3: 3"]
    assert "On the 3×3 board" not in brief
    assert "On the 3×3 board" in run(command, "t", "--statements")[1]
    assert "On the 3×3 board" in run(command, "t/n=3")[1]
