"""`boardproof verify` on a researcher's own scripts."""

import re
import shutil
import subprocess
import sys
from xml.etree import ElementTree

import pytest
from support.running import ROOT, editing, run

from boardproof import check
from boardproof.prover import questions
from boardproof.runtime import lifetime

HEAD = """import os
from boardproof import *
from boardproof.theorems import bishops
Q = load('queens', n=6)
"""
TAIL = "\nif __name__ == '__main__':\n    raise SystemExit(run_claims(CLAIMS))\n"
RIGHT = "Claim('right', Count(Q), 4)"


@pytest.fixture
def script(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def write(*claims):
        (tmp_path / "mine.py").write_text(f"{HEAD}CLAIMS = [{', '.join(claims)}]{TAIL}")
        return tmp_path / "mine.py"

    return write


def contents(folder):
    return {f.name: (f.read_bytes(), f.stat().st_mtime_ns) for f in folder.iterdir()}


def test_one_failing_claim_does_not_stop_the_rest(script, tmp_path):
    claims = script(
        "Claim('wrong', Count(Q), 5)",
        "Claim('raises', lambda: 1 / 0, 5)",
        "Claim('dies', lambda: os._exit(1), 5)",
        "Claim('erratum', Count(Q), 4, refutes=3)",
        "Claim('no-erratum', Count(Q), 4, refutes=4)",
        "Claim('part', All(Max(Q), Count(Q)), [6, True])",
        RIGHT,
    )
    ran = run("verify --junit out/claims.xml --json", claims)
    assert ran.code == 1
    assert [(r["status"], r["answer"]) for r in ran.json] == [
        ("failed", 4),
        ("failed", None),
        ("failed", None),
        ("refuted", 4),
        ("failed", 4),
        ("failed", True),
        ("proved", 4),
    ]
    assert "wrong: expected 5, but the answer is 4" in ran.err
    assert "part 2: expected true, but the answer is 4" in ran.err
    cases = ElementTree.parse(tmp_path / "out/claims.xml").iter("testcase")
    faults = [[c.tag for c in case if c.tag in ("failure", "error")] for case in cases]
    assert faults == [["failure"], ["error"], ["error"], [], ["failure"], ["failure"], []]


def test_a_run_that_breaks_down_is_not_a_false_claim(script, monkeypatch):
    monkeypatch.setattr(lifetime, "has_one_thread", lambda: False)  # so no lambda can be inherited
    claims = script("Claim('raises', lambda: 1 / 0, 5)", "Claim('late', lambda: Max(Q), 6)")
    ran = run("verify --json --jobs 1", claims)
    assert (ran.code, [record["status"] for record in ran.json]) == (3, ["failed", "proved"])
    assert "ZeroDivisionError" in ran.json[0]["message"]
    assert ran.json[1]["trust"].startswith("the kernel")


def test_frozen_fails_on_whatever_is_not_as_committed(script, tmp_path, monkeypatch):
    most, theorem = "Claim('most', Max(Q), 6)", "Claim('colours', bishops.COLOURS, True)"
    assert run("verify", script(RIGHT, most, theorem)).code == 0
    monkeypatch.delattr(questions, "solve")

    def frozen(*claims, flags=""):
        before = {path: path.stat().st_mtime_ns for path in tmp_path.glob("proofs/**/*")}
        ran = run(f"verify --frozen --json {flags}", script(*claims))
        assert {path: path.stat().st_mtime_ns for path in tmp_path.glob("proofs/**/*")} == before
        return ran.code, " ".join(record.get("message", "") for record in ran.json).strip()

    assert frozen(RIGHT, most, theorem) == (0, "")
    shutil.rmtree("proofs/colours")
    assert frozen(RIGHT, flags="--only r*") == (0, "")
    for claims, cause in [
        ([RIGHT, most, theorem], "proofs/colours: the certificate is missing"),
        ([RIGHT], "proofs/most: the certificate is orphaned"),
        ([], "orphaned"),
        ([RIGHT, "Claim('most', Max(load('queens', n=5)), 6)"], "is stale"),
        ([RIGHT, "Claim('most', Max(Q), 6, evidence='lrat')"], "lacks the LRAT"),
        ([RIGHT, "Claim('most', Max(Q), 7)"], "expected 7, but the answer is 6"),
    ]:
        code, messages = frozen(*claims)
        assert (code, cause in messages) == (1, True), messages
    with editing(tmp_path / "proofs/right/certificate.json") as claim:
        claim["answer"] = 5
    code, messages = frozen("Claim('right', Count(Q), 5)", most)
    assert (code, "is rejected" in messages) == (1, True)


def test_the_table_and_errata(script):
    ran = run("verify", script(RIGHT, "Claim('slip', Max(Q), 6, refutes=7, note='See below.')"))
    assert ran.code == 0
    assert " ".join(ran.out.split()).startswith("claim status answer evidence time right proved 4")
    assert "Errata\n  slip: stated 7, right value 6. See below." in ran.out
    assert "[2/2]" in ran.err


def test_a_stored_certificate_is_replaced_only_when_it_must_be(script, tmp_path):
    stored = tmp_path / "proofs/right"
    assert run("count queens --set n=6 --out", stored).code == 0  # valid, and made another way
    before = contents(stored)
    assert run("verify", script(RIGHT)).code == 0
    assert before.items() < contents(stored).items()

    with editing(stored / "certificate.json") as claim:
        claim["answer"] = 5
    assert run("verify", script(RIGHT)).code == 0
    assert check(stored)[0].answer == 4

    next(stored.glob("*.lrat.*")).write_bytes(b"damaged")
    assert run("verify", script(RIGHT)).code == 0
    assert check(stored)[0].answer == 4

    assert run("verify", script("Claim('right', Max(Q), 6)")).code == 0
    assert check(stored)[0].answer == 6
    assert not list(stored.glob("list*"))


@pytest.mark.parametrize(
    ("claims", "cause"),
    [
        (["Claim('a', Count(load('qeens')), 1)"], "mine.py, line 5: no such file, and not in `"),
        (["Claim('../a', Count(Q), 4)"], "a claim's id names a folder"),
        ([RIGHT, RIGHT], 'two claims have the id "right"'),
        (["4"], "sets CLAIMS to a list of Claim objects"),
        (["Claim('a', Count(Q.with_rules('dominatin')), 4)"], 'did you mean "dominating"'),
        (["Claim('a', All(Count(Q)), True)"], "one answer for each of 1 parts"),
        (["Claim('a', 'queens', 4)"], "expected a question"),
        (["("], "SyntaxError"),
    ],
)
def test_bad_scripts(script, claims, cause):
    ran = run("verify", script(*claims))
    assert ran.code == 2
    assert cause in ran.out + ran.err
    assert "Traceback" not in ran.err


def test_nothing_to_verify_and_running_out_of_time(script):
    assert run("verify --only other", script(RIGHT)).code == 3
    hard = "Claim('hard', Min(Problem('16x16', 'queen', 'dominating')), 9)"
    ran = run("verify --timeout 0.5 --json", script(hard))
    assert (ran.code, ran.json[0]["status"]) == (3, "unknown")


def test_a_script_runs_on_its_own_and_under_pytest(script, tmp_path):
    mine = script(RIGHT, "Claim('wrong', Count(Q), 5)")
    alone = subprocess.run([sys.executable, mine, "--only", "right"], capture_output=True)
    assert alone.returncode == 0
    for target in (mine, tmp_path):
        command = [sys.executable, "-m", "pytest", "-q", target]
        tested = subprocess.run(command, capture_output=True, text=True)
        assert "1 failed, 1 passed" in tested.stdout
        assert "expected 5, but the answer is 4" in tested.stdout


def test_theorems_are_unchecked_with_no_solver():
    command = [sys.executable, "-S", "-m", "boardproof", "check", ROOT / "proofs/all.square"]
    bare = {"env": {"PYTHONPATH": str(ROOT / "src")}, "capture_output": True, "text": True}
    ran = subprocess.run(command, **bare)
    assert ran.returncode == 3
    assert "0 proved, 0 rejected, 1 unchecked" in ran.stdout
    assert subprocess.run([*command, "--allow-unchecked"], **bare).returncode == 0


def test_the_manuals_workflow_passes_only_once_the_certificates_are_there(script, tmp_path):
    step = re.search(r"- run: boardproof (.*)", (ROOT / "docs/guide/ci.md").read_text())[1]
    (tmp_path / "claims").mkdir()
    script(RIGHT).rename("claims/mine.py")
    assert (run(step).code, (tmp_path / "proofs").exists()) == (1, False)
    assert (run("verify claims").code, run(step).code) == (0, 0)
