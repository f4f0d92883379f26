"""`boardproof audit`, with the real Lean."""

import shutil
import subprocess
import sys

from support.forgeries import FORGERIES
from support.handmade import MAX, ROOKS, TWO_ROOKS, Certificate, problem, two_at_most
from support.running import ROOT, editing, run

FROZEN = ROOT / "tests/compatibility/certificates"
# No one rule makes all three armies equal.
PAIRED_ARMIES = Certificate(
    problem(
        (1, 1),
        {"rule": "equal-armies", "of": ["rook", "king"]},
        {"rule": "equal-armies", "of": ["king", "queen"]},
        {"rule": "equal-armies", "of": ["queen", "rook"]},
        pieces=["rook", "king", "queen"],
    ),
    {"ask": "find", "measure": "army", "exactly": 0},
    True,
    {"witness": {}},
)


def test_every_frozen_certificate_is_verified_with_the_words_of_check():
    audited, checked = run("audit --json", FROZEN), run("check --json", FROZEN)
    assert audited.code == 0, audited.out
    assert {record["status"] for record in audited.json} == {"verified"}
    assert all("Lean" in record["trust"] for record in audited.json)
    for key in ("path", "answer", "statement"):
        assert [record[key] for record in audited.json] == [record[key] for record in checked.json]


def test_the_exit_code_is_that_of_the_worst_verdict(tmp_path):
    assert run("audit", tmp_path)[:2] == (3, "nothing to check\n")
    two_at_most().write(tmp_path / "a")
    assert run("audit", tmp_path).code == 0
    PAIRED_ARMIES.write(tmp_path / "b")
    ran = run("audit", tmp_path)
    assert ran.code == 3 and "does not cover an army" in ran.out
    next(iter(FORGERIES.values())).build().write(tmp_path / "c")
    ran = run("audit --jobs 3", tmp_path)
    assert ran.code == 1 and "1 verified, 1 rejected, 1 unsupported" in ran.out
    statuses = [line.split()[0] for line in ran.out.splitlines()[:3]]
    assert statuses == ["verified", "unsupported", "rejected"]


def test_a_true_claim_that_check_rejects_is_not_passed(tmp_path):
    sweep = {"sweep": {"along": [1, 2, 3, 4], "floor": 3}}  # Lean has no use for the floor
    claim = Certificate(ROOKS, MAX, 2, {"witness": TWO_ROOKS, "tally": sweep})
    [record] = run("audit --json", claim.write(tmp_path)).json
    assert record["status"] == "rejected" and "but the kernel does not" in record["reason"]


def test_damaged_folders_are_rejected(tmp_path):
    for name in ("missing", "outside", "torn"):
        shutil.copytree(FROZEN / "bound-by-lrat", tmp_path / name)
    (tmp_path / "missing/evidence.json.gz").unlink()
    with editing(tmp_path / "outside/evidence.json.gz") as evidence:
        evidence["bound"]["steps"] = "../torn/certificate.json"
    (tmp_path / "torn/certificate.json").write_text('{"format": 1')
    reasons = [record["reason"] for record in run("audit --json", tmp_path).json]
    for words, reason in zip(("missing", "not a plain file name", "JSON"), reasons, strict=True):
        assert words in reason


def test_it_runs_in_a_limited_address_space(tmp_path):
    out = tmp_path / "grid"
    assert run("count --board 11x11 --piece wazir --rule dominating --out", out).code == 0
    limited = ["sh", "-c", 'ulimit -v 6000000 && exec "$@"', "sh"]
    command = [*limited, sys.executable, "-m", "boardproof", "audit", out]
    assert subprocess.run(command, capture_output=True).returncode == 0
