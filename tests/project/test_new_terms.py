"""The atlas's tool, on triangles and on terms past the published ones."""

import runpy
from math import factorial
from pathlib import Path

import pytest
from support.running import ROOT

from boardproof.formats.bfile import read_bfile
from boardproof.kernel.errors import BadInput

ROOKS = """pieces = ["rook"]
rules = ["non-attacking"]
parameters = { n = 1 }
board = { size = ["%s", "%s"] }
question = { ask = "count", %s }
published = { source = "OEIS A000142", first = 1, terms = %s }
"""


@pytest.fixture
def atlas(tmp_path, monkeypatch):
    """Runs the tool on rooks. There is no board for n = 5, which ends a run at a known place."""
    monkeypatch.chdir(tmp_path)
    main = runpy.run_path(str(ROOT / "tools/atlas.py"))["main"]

    def run(terms, flags, question='exactly = "n"'):
        side = "n * min(1, 5 - n)"
        Path("rooks.toml").write_text(ROOKS % (side, side, question, terms))
        return main(f"rooks.toml --out out --b-files b --jobs 1 {flags}".split())

    return run


@pytest.mark.slow
def test_new_terms_are_stored_and_then_only_compared_with(atlas, capsys):
    with pytest.raises(BadInput, match=r"board\.size"):
        atlas([1, 2], "--new --extend 200")
    path = Path("b/b000142.txt")
    assert read_bfile(path) == {n: factorial(n) for n in range(1, 5)}
    assert atlas([1, 2], "--new") == 0
    assert "| 3–4 " in capsys.readouterr().out

    path.write_text(wrong := "1 1\n2 2\n3 7\n")
    Path("b/costs/A000142.csv").write_text("n,seconds,limits\n3,0.1,\n")
    for flags in ("--quick", "--extend 200"):
        assert atlas([1, 2], f"--new {flags}") == 1
        assert "b000142.txt has 7, but out/rooks/n=3 proves 6" in capsys.readouterr().err
    assert path.read_text() == wrong
    with pytest.raises(BadInput, match="differs from the published"):
        atlas([1, 3], "--new")


def test_a_sequence_that_differs_is_not_extended(atlas):
    assert atlas([1, 3], "--new --quick --extend 200") == 1
    assert not Path("b").exists()


@pytest.mark.parametrize(("row", "code"), [([1, 4, 2, 0], 0), ([1, 4], 1), ([1, 2, 4], 1)])
def test_rows_of_a_triangle(atlas, row, code):
    assert atlas([[1, 1], row], "--quick", 'by = "pieces"') == code
