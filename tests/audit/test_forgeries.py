"""Lean itself says no: to the kernel's forgeries, to wrong hints, and to loose JSON."""

import json

import pytest
from support.forgeries import FORGERIES
from support.handmade import ROOKS, two_at_most
from support.running import editing

from boardproof.audit.hints import lay_out
from boardproof.kernel.folder import Folder


@pytest.mark.parametrize("name", FORGERIES)
def test_each_forgery_is_rejected(name, asked, tmp_path):
    verdict = asked(FORGERIES[name].build().write(tmp_path / "forged"))
    assert verdict.status == "rejected", verdict.reason


@pytest.fixture
def laid_out(lean, tmp_path):
    """A true claim as the checker gets it, and a function that runs the checker on that."""
    place = tmp_path / "place"
    place.mkdir()
    lay_out(Folder(two_at_most().write(tmp_path / "true")), place)

    def said():
        return lean.check(place).stdout

    assert said() == "verified\n"
    return place, said


@pytest.mark.parametrize(
    "edit, reason",
    [
        (
            lambda hints: hints["rows"].append([[-1], None, 1]),
            "rows are not those of the specification",
        ),
        (lambda hints: hints["rows"].pop(), "rows are not those of the specification"),
        (lambda hints: hints["gates"].append([[-5], None, 1]), "grounding is malformed"),
        (lambda hints: hints["rows"].append([[5], None, 1]), "grounding is malformed"),
        (
            lambda hints: (
                hints["cliques"][0].append([0, 3]),
                hints["rows"].append([[-4, -1], None, 1]),
            ),
            "rows are not those of the specification",
        ),
    ],
)
def test_a_wrong_hint_is_rejected(edit, reason, laid_out):
    place, said = laid_out
    with editing(place / "hints.json") as hints:
        edit(hints[0])
    assert said().startswith("rejected") and reason in said()


def test_the_hints_of_another_problem_prove_nothing(laid_out):
    place, said = laid_out
    with editing(place / "certificate.json") as claim:
        claim["problem"]["pieces"] = ["knight"]  # four of which fit
    assert "rows are not those of the specification" in said()


@pytest.mark.parametrize(
    "old, new, verdict",
    [
        ('"answer": 2', '"answer": 3, "answer": 2', "rejected"),
        ('"answer": 2', '"answer": 2, "\\u0061nswer": 2', "rejected"),
        ('"answer": 2', '"answer": 2.0', "rejected"),
        ('"answer": 2', '"answer": 2e0', "rejected"),
        ('"answer": 2', '"answer": 02', "rejected"),
        ('"answer": 2', '"answer": "2"', "rejected"),
        ('"answer": 2}', '"answer": 2,}', "rejected"),
        ('"answer": 2}', '"answer": 2} 3', "rejected"),
        ('"answer": 2}', '"answer": 2}\0', "rejected"),
        ('"answer": 2', '"answer": 2, "title": "x"', "rejected"),
        ('"rook"', '"\\ud800"', "rejected"),
        ('"format": 1', '"format": true', "rejected"),
        ('"format": 1', '"format": 4', "unsupported"),
        ('"ask": "max"', '"ask": "max", "unless": 1', "unsupported"),
        ('"size"', '"holes": 1, "size"', "unsupported"),
        ('"non-attacking"', '"non-attacking", "tidy"', "unsupported"),
        ('"non-attacking"', '{"rule": "non-attacking", "but": 1}', "unsupported"),
        ('"rook"', '\t"r\\u006F\\u006fk"\r\n', "verified"),
    ],
)
def test_the_reader_is_strict(old, new, verdict, laid_out):
    place, said = laid_out
    text = (place / "certificate.json").read_text()
    assert old in text
    (place / "certificate.json").write_text(text.replace(old, new))
    assert said().split()[0] == verdict


@pytest.mark.parametrize("escaped", [True, False])
def test_a_name_may_be_any_text(escaped, asked, tmp_path):
    name = '♜ "🏰"'
    claim = two_at_most()._replace(problem=ROOKS | {"pieces": [{"name": name, "moves": "rook"}]})
    claim.evidence["witness"] = {name: claim.evidence["witness"]["rook"]}
    claim = claim._replace(text=lambda text: json.dumps(json.loads(text), ensure_ascii=escaped))
    assert asked(claim.write(tmp_path / "named")).status == "verified"
