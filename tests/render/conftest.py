import json
import shutil

import pytest
from support.drawn_boards import MARKUP, QUEENS, named_with_markup, problem

from boardproof.api.proving import prove_data
from boardproof.cli.main import main
from boardproof.prover.settings import Settings


def peaceful(piece, *size):
    return problem({"size": list(size)}, [piece], rules=["non-attacking"])


def claims():
    """Name: (problem, question, label)."""
    marked, placed = named_with_markup()
    parts = [
        {"problem": peaceful("rook", 2, n), "question": {"ask": "max"}, "answer": min(2, n)}
        for n in range(1, 10)
    ]
    obeys = {"ask": "evaluate", "measure": "obeys"}
    stated = obeys | {"placement": {"queen": QUEENS}}
    diagram = [(stated, True), (stated | {"measure": "orbit"}, 4)]
    return {
        "queens.classes": (
            peaceful("queen", 8, 8),
            {"ask": "count", "exactly": 8, "group": "board"},
            {"source": "Dudeney 300", "order": 2},
        ),
        "queens.diagram": (
            peaceful("queen", 8, 8),
            {"ask": "all", "parts": [{"question": q, "answer": a} for q, a in diagram]},
            {"order": 1},
        ),
        "queens.none": (peaceful("queen", 3, 3), {"ask": "find", "exactly": 3}, None),
        "bishops.max": (peaceful("bishop", 8, 8), {"ask": "max"}, {"order": 3}),
        "bishops.tiny": (
            peaceful("bishop", 1, 1),
            {"ask": "max"},
            {"source": "2n−2", "refutes": 0, "note": "The formula needs n ≥ 2.", "order": 4},
        ),
        "rooks": (parts[0]["problem"], {"ask": "all", "parts": parts}, None),
        "<i id=planted>" + "w" * 100: (
            marked,
            obeys | {"placement": placed},
            {"id": MARKUP[0], "source": MARKUP[1], "note": MARKUP[0] + "w" * 200},
        ),
    }


@pytest.fixture(scope="session")
def proofs(tmp_path_factory):
    """A folder of certificates. Tests that change one take `copy`."""
    root = tmp_path_factory.mktemp("render") / "proofs"
    for name, (spec, question, label) in claims().items():
        assert prove_data(spec, question, root / name, Settings(jobs=1)).status == "proved"
        if label:
            (root / name / "label.json").write_text(json.dumps(label))
    return root


@pytest.fixture
def copy(proofs, tmp_path):
    return lambda name: shutil.copytree(proofs / name, tmp_path / "copies" / name)


@pytest.fixture
def forged(copy):
    """A certificate that claims 15 bishops with the evidence for 14."""
    folder = copy("bishops.max")
    claim = json.loads((folder / "certificate.json").read_text())
    (folder / "certificate.json").write_text(json.dumps(claim | {"answer": 15}))
    return folder


@pytest.fixture
def theorem(tmp_path):
    from boardproof.theorems import Block, Placement, Span, Theorem, m, n, row
    from boardproof.theorems.checker.certificate import certify

    diagonal = Placement(m, [Block(Span(1, m), row)], when=m == n)
    certify(Theorem("rook", diagonal), tmp_path / "theorem")
    return tmp_path / "theorem"


@pytest.fixture
def run(capsys, tmp_path, monkeypatch):
    """Run boardproof in the test's folder, and return its exit code, output and errors."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments):
        return main(list(map(str, arguments))), *capsys.readouterr()

    return run
