"""`boardproof sequence` with two ranges, and the forms of its tables."""

import csv
import json
from math import comb, factorial
from pathlib import Path

import pytest

from boardproof.api import proving
from boardproof.api.results import unknown
from boardproof.kernel.errors import BadInput
from boardproof.runtime.progress import Known

ROOKS = "sequence --board nxn --piece rook --rule non-attacking --ask count --jobs 1 --out rooks"
TRIANGLE = f"{ROOKS} --exactly k --range n=1..3 --range k=0..n"
BY_ROWS = "1 1\n2 1\n3 1\n4 4\n5 2\n6 1\n7 9\n8 18\n9 6\n"


def test_the_index_is_a_list_in_the_order_of_the_flags(command):
    code, out, _ = command(f"{ROOKS} --exactly k --range k=1..2 --range n=k..2*k --json")
    assert code == 0
    records = json.loads(out)
    assert all(record.pop("trust").startswith("the kernel") for record in records)
    assert records == [
        {
            "index": [k, n],
            "status": "proved",
            "answer": comb(n, k) ** 2 * factorial(k),
            "certificate": f"rooks/k={k},n={n}",
        }
        for k in (1, 2)
        for n in range(k, 2 * k + 1)
    ]


def test_each_form_holds_the_same_table(command):
    def cells(form, separator):
        lines = command(f"{TRIANGLE} --format {form}")[1].replace("\\\\\n", "\n").splitlines()
        rows = [line.strip("|").split(separator) for line in lines]
        return [[c.strip() for c in row if c.strip()] for row in rows if len(row) > 1][-3:]

    table = [["1", "1", "1"], ["2", "1", "4", "2"], ["3", "1", "9", "18", "6"]]
    for form, separator in {"text": None, "csv": ",", "markdown": "|", "latex": "&"}.items():
        assert cells(form, separator) == table, form
    assert command(f"{TRIANGLE} --format triangle")[1] == "1, 1;\n1, 4, 2;\n1, 9, 18, 6;\n"


def test_a_cell_stays_under_its_heading(command):
    out = command("sequence bishops --range m=1..3 --range n=m+1..3 --format csv --jobs 1")[1]
    assert list(csv.reader(out.splitlines())) == [
        ["m\\n", "2", "3"],
        ["1", "2", "3"],
        ["2", "", "4"],
    ]


@pytest.mark.parametrize(
    ("form", "corner"),
    [("csv", r"n\_k_"), ("markdown", r"n\\\_k\_"), ("latex", r"n\textbackslash{}\_k\_")],
)
def test_names_stay_text(command, form, corner):
    line = f"{ROOKS} --exactly _k_ --range n=1..1 --range _k_=1..1 --format {form}"
    assert corner in command(line)[1]


def test_one_range_in_other_forms(command):
    line = f"{ROOKS} --exactly n --range n=2..4 --format"
    assert command(f"{line} csv")[1] == "n,a(n)\n2,2\n3,6\n4,24\n"
    assert command(f"{line} triangle")[1] == "2, 6, 24\n"


def test_a_triangle_is_written_and_compared_by_rows(command):
    assert command(f"{TRIANGLE} --b-file b.txt")[0] == 0
    assert Path("b.txt").read_text() == BY_ROWS
    assert command(f"{TRIANGLE.replace('1..3', '1..2')} --b-file b.txt")[0] == 0
    assert Path("b.txt").read_text() == BY_ROWS
    assert "9, all equal" in command(f"{TRIANGLE} --compare b.txt")[2]
    Path("b.txt").write_text(wrong := BY_ROWS.replace("18", "17"))
    code, _, err = command(f"{TRIANGLE} --compare b.txt")
    assert code == 1
    assert "n=3,k=2, term 8 by rows: b.txt has 17, but rooks/n=3,k=2 proves 18" in err
    with pytest.raises(BadInput, match="not overwritten"):
        command(f"{TRIANGLE} --b-file b.txt")
    assert Path("b.txt").read_text() == wrong


@pytest.mark.parametrize(
    ("ranges", "printed"),
    [
        ("n=1..3 --range k=0..", "1, 1, ?;\n1, 4, ?;\n1, 9, ?;\n"),
        ("n=1.. --range k=0..n", "1, 1;\n1, 4, ?;\n"),
    ],
)
def test_an_undecided_term_ends_its_row(command, monkeypatch, ranges, printed):
    def prove(problem, question, *rest, real=proving.prove_data):
        if question["exactly"] == 2:
            return unknown("the time ran out", problem, question, Known())
        return real(problem, question, *rest)

    monkeypatch.setattr(proving, "prove_data", prove)
    code, out, _ = command(
        f"{ROOKS} --exactly k --range {ranges} --format triangle --b-file b --order rows"
    )
    assert (code, out) == (3, printed)
    assert BY_ROWS.startswith(Path("b").read_text())  # nothing after the gap is numbered


@pytest.mark.parametrize(
    ("ranges", "message"),
    [
        ("m=1..n --range n=1..3", "m depends on n, so it must come second"),
        ("m=1..3 --range m=1..3", "m is given twice"),
        ("m=1.. --range n=1..", "only one of the two"),
        ("m=1.. --range n=m..0", "n=m..0 is empty"),
        ("m=3..1 --range n=1..m", "m=3..1 is empty"),
        ("m=1..3 --range n=1..j", 'unknown parameter "j"'),
        ("m=1..3 --range n=1..10**9", "more than 9 digits"),
        ("m=1..3 --range n=1..3 --range k=1..3", "a table has two ranges"),
        ("m=1..3 --range n=0..m", "at m=1,n=0: "),
        ("m=1..3 --format csv --json", "give one of them"),
        ("m=1..3 --range n=1..3 --b-file b", "no triangle, so say how"),
        ("m=1..3 --range n=1..4-m --b-file b", "no triangle, so say how"),
        ("m=1..3 --b-file b --order rows", "a table of two ranges"),
    ],
)
def test_refusals(command, ranges, message):
    with pytest.raises(BadInput, match=message):
        command(f"sequence bishops --range {ranges}")


@pytest.mark.parametrize(
    ("order", "terms"),
    [
        ("rows", [1, 0, 0, 2, 1, 0, 3, 3, 1]),
        ("antidiagonals", [1, 0, 2, 0, 1, 3]),
        ("antidiagonals-up", [1, 2, 0, 3, 1, 0]),
    ],
)
def test_an_array_is_read_in_the_order_that_is_asked_for(command, order, terms):
    line = "sequence --board 1xn --ask count --exactly k --range n=1..3 --range k=1..3 --jobs 1"
    assert command(f"{line} --b-file b --order {order}")[0] == 0
    assert Path("b").read_text() == "".join(f"{i} {term}\n" for i, term in enumerate(terms, 1))
    assert f"{len(terms)}, all equal" in command(f"{line} --compare b --order {order}")[2]


def test_a_long_row_comes_from_one_formula(command):
    command("sequence bishops --range m=6..6 --range n=1..10 --out wide --jobs 1")
    assert len(list(Path("wide").glob("m=6,n=*"))) == 10
    out = command("sequence bishops --range m=1..2 --range n=1..10 --format csv --out t")[1]
    assert out.splitlines()[1:] == ["1,1,2,3,4,5,6,7,8,9,10", "2,2,2,4,4,6,6,8,8,10,10"]
    assert sorted(path.name for path in Path("t").iterdir()) == ["formula-m=1", "formula-m=2"]


def test_counts_by_a_measure_are_a_table(command):
    line = "sequence --board nxn --piece rook --rule dominating --by pieces --range n=1..2 --jobs 1"
    assert command(f"{line} --format csv")[1] == "n\\pieces,1,2,3,4\n1,1,0,0,0\n2,0,6,4,1\n"
    assert command(f"{line} --format triangle --b-file b")[1] == "1;\n6, 4, 1;\n"
    assert Path("b").read_text() == "1 1\n2 6\n3 4\n4 1\n"
    record = json.loads(command(f"{line} --json")[1])[1]
    assert (record["index"], record["answer"]) == (2, [[2, 6], [3, 4], [4, 1]])
    with pytest.raises(BadInput, match="takes one range"):
        command(f"{line.replace('nxn', 'nxm')} --range m=1..2")
