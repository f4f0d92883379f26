"""What is written for Lean, and how its answer is read. tests/audit runs Lean itself."""

import json
import runpy
from subprocess import CompletedProcess, TimeoutExpired

import pytest
from support.running import ROOT

from boardproof.kernel.folder import Folder
from boardproof.theorems import Always, Theorem, attacks, bishops, column, m, n, row, row2
from boardproof.theorems.checker.certificate import certify
from boardproof.theorems.language import terms
from boardproof.theorems.language.pieces import NAMED
from boardproof.theorems.lean import statements
from boardproof.theorems.lean.audit import audit_theorem, why_unproved

pytestmark = pytest.mark.usefixtures("z3_alone")

TWO_FACTS = Theorem("rook", Always(m >= 1), Always(n >= 1))
FIRST = "'Boardproof.AllSizes.claim.fact1' does not depend on any axioms\n"
SECOND = "'Boardproof.AllSizes.claim.fact2' depends on axioms: [propext,\n {}]\n"


def answering(stdout, status=0):
    return lambda path: CompletedProcess([], status, stdout, "")


def never_run(path):
    raise AssertionError("Lean was run")


def test_the_generated_proofs_are_those_of_the_stored_certificates():
    tool = runpy.run_path(str(ROOT / "tools/lean_results.py"))
    assert tool["TARGET"].read_bytes() == tool["generated"](), "run tools/lean_results.py"


def test_every_word_of_the_language_has_one_in_lean():
    assert {*statements.INFIX, *statements.PREFIX} == set(terms.OPERATORS)
    assert {*statements.VARIABLES, "attacks"} == set(terms.VARIABLES)
    assert set(statements.PIECES) == set(NAMED)


def test_a_statement_keeps_its_piece_and_its_conditions():
    theorem = Theorem(row < row2, Always(~attacks, given=column == -1, when=m != n))
    assert " ".join(statements.statement(theorem.piece, theorem.facts[0]).split()) == (
        "∀ m n : Int, 1 ≤ m → 1 ≤ n → (m ≠ n) → ∀ s t : Square, OnBoard m n s → OnBoard m n t →"
        " (s.column = (-1 : Int)) → (¬ (Attacks (fun s t : Square => (s.row < t.row)) s t))"
    )


@pytest.mark.parametrize(
    ("stdout", "status", "reason"),
    [
        (FIRST + SECOND.format("sorryAx"), 0, "rests on sorryAx"),
        (FIRST + SECOND.format("Lean.ofReduceBool"), 0, "rests on Lean.ofReduceBool"),
        (FIRST, 0, "does not list the axioms of Boardproof.AllSizes.claim.fact2"),
        ("", 0, "does not list the axioms"),
        (FIRST + SECOND.format("Quot.sound"), -9, "exit status -9"),
        ("Claim.lean:1:0: error: unknown module\n", 1, "unknown module"),
    ],
)
def test_only_a_clean_answer_for_every_fact_is_a_proof(stdout, status, reason):
    assert why_unproved(TWO_FACTS, answering(FIRST + SECOND.format("Quot.sound"))) is None
    assert reason in why_unproved(TWO_FACTS, answering(stdout, status))


def test_running_out_of_time_is_unsupported(tmp_path):
    def slow(path):
        raise TimeoutExpired("lean", 1)

    certify(TWO_FACTS, tmp_path)
    assert audit_theorem(Folder(tmp_path), slow).status == "unsupported"


def test_a_false_theorem_is_rejected_with_its_board(tmp_path):
    certify(Theorem("rook", Always(m <= n)), tmp_path)
    verdict = audit_theorem(Folder(tmp_path), never_run)
    assert verdict.status == "rejected" and "2×1 board" in verdict.reason


def places(data):
    for key, value in data.items() if isinstance(data, dict) else enumerate(data):
        yield data, key
        if isinstance(value, (dict, list)):
            yield from places(value)


@pytest.mark.parametrize("name", ["certificate.json", "proof.json"])
def test_text_in_any_place_of_a_certificate_never_reaches_lean(name, tmp_path):
    certify(Theorem("bishop", bishops.SQUARE_COUNT.facts[1]), tmp_path)
    data, statuses = json.loads((tmp_path / name).read_text()), set()
    for holder, key in list(places(data)):
        kept, holder[key] = holder[key], "n := sorry"
        (tmp_path / name).write_text(json.dumps(data))
        statuses.add(audit_theorem(Folder(tmp_path), never_run).status)
        holder[key] = kept
    assert statuses == {"rejected"}
