"""The claims of `make verify`, pinned, so that none can be dropped or changed unnoticed."""

import json
import shutil

import pytest
from support.running import ROOT, editing, run

from boardproof import Max, check, load, prove
from boardproof.claims.scripts import find_scripts, read_claims
from boardproof.theorems import construct

TRUE = """
    bishops.reach rooks.reach bishops.diagram bishops.on-edge bishops.merged-diagonals
    bishops.choices bishops.small-boards queens.reach queens.orbits queens.diagram mosaic.diagram
    mosaic.full-impossible mosaic.moved
    all.diagonals all.edge-count all.colours all.diagonal-counts all.upper-even all.upper-mixed
    all.upper-odd all.upper-odd-square all.middle all.build-square all.build-odd-rows
    all.build-even-row all.build-even-alternating all.build-mixed-alternating all.formula
    all.square all.square-count all.queens all.kings-dominate
"""
ANSWERS = dict.fromkeys(TRUE.split(), True) | {
    "bishops.dominate": 8,
    "bishops.guarded": 10,
    "bishops.max": 14,
    "bishops.count": 256,
    "bishops.classes": 36,
    "bishops.light-count": 16,
    "bishops.dark-count": 16,
    "bishops.seven-and-seven": [7, 8],
    "bishops.figure-6x12": 16,
    "bishops.figure-5x10": 14,
    "bishops.figure-6x11": 16,
    "bishops.formula-1x1": 1,
    "queens.max": 8,
    "queens.count": 92,
    "queens.classes": 12,
    "queens.no-three-count": 8,
    "queens.no-three-classes": 1,
    "stars.unique": 1,
    "stars.without-given": 12,
    "mosaic.original-ways": 2,
    "mosaic.moved-ways": 9,
    "veil.diagram": 8,
    "veil.max": 20,
    "veil.min": 0,
    "veil.best-classes": 1,
    "veil.count": 109080,
    "veil.classes": 613,
    "veil.dudeney-604": 613,
    "bachet.count": 1152,
    "bachet.classes": 144,
    "bachet.labosne": 1152,
    "blocks.max": 32,
}
WITH_LRAT = [name for name in ANSWERS if not name.startswith("all.")]
ANSWERS |= {
    "rooks.count": 40320,
    "rooks.classes": 5282,
    "rooks.lions": 7,
    "crowded.knights": 21,
    "stamps.max": 50,
    "sheep.classes": 47,
    "dogs.count": 20,
    "guards.wallis": 1,
    "guards.planck": 1,
    "amazons.puzzle": 1,
    "amazons.max": 11,
    "amazons.classes": 7,
    "pawns.classes": 1,
    "knights.guards": 14,
    "knights.guard-classes": 3,
    "window.max": 52,
    "joined.count": 65,
    "guarded.independent": 91,
    "guarded.protected": 56,
    "guarded.all": 638,
    "guarded.five": 15,
    "knights.one-way": [2, 3],
    "knights.pairs": 1848,
    "tiles.pentominoes": 2339,
    "tiles.mutilated": False,
    "tours.6x6": 9862,
}
WIDTHS = {
    "grid": range(1, 9),
    "grid2": range(3, 7),
    "bishops": range(1, 9),
    "bishops-ways": range(1, 6),
}
FAILS_AT = {f"formulas.{name}-{m}": None for name, widths in WIDTHS.items() for m in widths} | {
    "formulas.A197230": 23,
    "formulas.A302654": 2,
    "formulas.A347558": 7,
    "formulas.A350815": 4,
}
ERRATA = {
    "bishops.seven-and-seven": [7, 7],
    "bishops.formula-1x1": 0,
    "veil.dudeney-604": 604,
    "bachet.labosne": 576,
    "guarded.five": 37,
    "knights.one-way": [1, 1],
    "knights.pairs": 1856,
}


def test_the_scripts_state_every_claim_and_erratum():
    claims = [c for script in find_scripts([ROOT / "verify"]) for c in read_claims(script)]
    assert sorted(claim.id for claim in claims) == sorted(ANSWERS | FAILS_AT)
    assert {c.id: c.refutes for c in claims if c.refutes is not None} == ERRATA


def test_every_claim_has_a_stored_certificate_with_its_answer():
    stored = {
        path.parent.name: json.loads(path.read_text())["answer"]
        for path in ROOT.glob("proofs/*/certificate.json")
    }
    assert {name: stored.pop(name)["fails_at"] for name in FAILS_AT} == FAILS_AT
    assert json.dumps(stored, sort_keys=True) == json.dumps(ANSWERS, sort_keys=True)


def test_the_stored_bounds_and_counts_that_must_end_in_a_refutation_do():
    from boardproof.kernel.folder import EVIDENCE, Folder

    proofs = []
    for name in WITH_LRAT:
        evidence = Folder(ROOT / "proofs" / name).json(EVIDENCE)
        for part in evidence.get("parts", [evidence]):
            proofs += [proof for key, proof in part.items() if key != "witness"]
    assert len(proofs) > 100
    assert all(set(proof) == {"steps", "refute"} for proof in proofs)


def raise_answer(claim):
    claim["answer"] += 1


def widen_board(claim):
    claim["problem"]["board"]["size"] = [9, 9]


def drop_a_rule(claim):
    claim["problem"]["rules"].pop(0)


@pytest.mark.parametrize("name", ["bishops.max", "queens.count", "bishops.dominate"])
@pytest.mark.parametrize("falsify", [raise_answer, widen_board, drop_a_rule])
def test_a_certificate_changed_to_a_false_claim_is_rejected(tmp_path, name, falsify):
    folder = shutil.copytree(ROOT / "proofs" / name, tmp_path / name)
    assert check(folder)[0].status == "proved"
    with editing(folder / "certificate.json") as claim:
        falsify(claim)
    ran = run("check --json", folder)
    assert (ran.code, ran.json[0]["status"], ran.json[0]["answer"]) == (1, "rejected", None)


def test_a_compound_claim_is_checked_in_every_part(tmp_path):
    folder = shutil.copytree(ROOT / "proofs/queens.diagram", tmp_path / "copy")
    with editing(folder / "certificate.json") as claim:
        claim["question"]["parts"][3]["answer"] = 3
    assert check(folder)[0].reason == "part 4: the evidence gives the answer 2, not 3"


def test_constructions_agree_with_the_certified_optimum():
    for m in range(1, 13):
        for n in range(1, 13):
            squares = construct("bishops", m, n)
            assert len({r - c for r, c in squares}) == len({r + c for r, c in squares})
            assert len({r - c for r, c in squares}) == len(squares)
            assert prove(Max(load("bishops", m=m, n=n))).answer == len(squares), (m, n)


def test_those_claims_ask_for_lrat():
    claims = [c for script in find_scripts([ROOT / "verify"]) for c in read_claims(script)]
    assert {c.evidence for c in claims if c.id in WITH_LRAT} == {"lrat"}
