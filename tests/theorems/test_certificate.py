"""Theorem certificates: the format, forgeries, and solvers that are missing or misbehave."""

import hashlib
import json
import os
import signal
import subprocess
import sys

import pytest
import z3

from boardproof.kernel.errors import BadInput, OverLimit, Rejected
from boardproof.kernel.folder import Folder
from boardproof.theorems import Always, Theorem, Undecided, bishops, m, n
from boardproof.theorems.checker import isolation, solvers
from boardproof.theorems.checker.certificate import certify, check_theorem, describe, statement


@pytest.fixture
def folder(tmp_path):
    certify(bishops.SQUARE, tmp_path / "square")
    return Folder(tmp_path / "square")


def contents(path):
    return {file.name: file.read_bytes() for file in sorted(path.iterdir())}


def change(folder, name, path, value):
    data = inner = folder.json(name)
    for key in path[:-1]:
        inner = inner[key]
    inner[path[-1]] = value
    (folder.path / name).write_text(json.dumps(data))


def test_certificate_holds_the_statement_and_checking_writes_nothing(folder, z3_alone):
    problem, question = statement(bishops.SQUARE)
    claim = {"format": 3, "problem": problem, "question": question, "answer": True}
    before = contents(folder.path)
    assert folder.certificate() == claim
    checked = check_theorem(folder)
    assert checked.statement == describe(claim)
    assert "alone (cvc5 is not installed)" in checked.trust
    assert contents(folder.path) == before


def test_format_1_is_frozen(tmp_path):
    """Old certificates must match what the checker generates, so these bytes may not change."""
    digest = hashlib.sha256()
    for name in ("MIDDLE", "DIAGONAL_COUNTS", "EDGE_COUNT", "SQUARE_COUNT"):
        certify(getattr(bishops, name), tmp_path / name)
        claim = tmp_path / name / "certificate.json"
        claim.write_text(claim.read_text().replace('"format": 3', '"format": 1'))
        digest.update(repr(contents(tmp_path / name)).encode())
    assert digest.hexdigest()[:16] == "22d4d147c6276559"


def test_stored_scripts_run_as_they_are(folder):
    scripts = sorted(folder.path.glob("*.smt2"))
    assert len(scripts) > 10
    for path in scripts:
        solver = z3.Solver()
        solver.from_file(str(path))
        assert solver.check() == z3.unsat


def nested(depth):
    return ["abs", nested(depth - 1)] if depth else "m"


def wide(depth):
    return ["+", wide(depth - 1), wide(depth - 1)] if depth else "m"


VALUE = ("question", "facts", 0, "value")


@pytest.mark.parametrize(
    ("path", "value", "error", "message"),
    [
        (VALUE, ["*", 2, "n"], Rejected, "not the obligation that the statement generates"),
        (("problem", "piece"), "rook", Rejected, "not the obligation"),
        (("question", "facts", 0, "when"), True, Rejected, "not the obligation"),
        (("answer",), False, Rejected, "answer is true, not false"),
        (("answer",), 1, Rejected, "answer is true, not 1"),
        (("format",), 4, Rejected, "reads format"),
        (("problem", "board"), "torus", BadInput, "unknown board"),
        (("problem", "title"), "Queens", BadInput, 'unknown key "title"'),
        (("problem", "piece"), "x\n\x1b[32mproved", BadInput, "unknown piece"),
        (("question", "ask"), "max", BadInput, "unknown ask"),
        (("question", "facts"), [], BadInput, "not empty"),
        (("question", "facts", 0, "fact"), ["maximum"], BadInput, "unknown kind of fact"),
        (("question", "facts", 0, "upper"), [], BadInput, 'unknown key "upper"'),
        (VALUE, "n)) (assert false", BadInput, "unknown variable"),
        (VALUE, "row3", BadInput, "unknown variable"),
        (VALUE, "row", BadInput, r"facts\[1\]: Maximum: value may mention m, n, but not row"),
        (VALUE, ["exit", 1], BadInput, "unknown operator"),
        (VALUE, ["+", 1], BadInput, "takes"),
        (VALUE, ["and"], BadInput, "takes"),
        (VALUE, ["+", True, 1], BadInput, "takes"),
        (VALUE, ["div", "n", 0], BadInput, "positive constant"),
        (VALUE, None, BadInput, "expected a term"),
        (VALUE, 1.0, BadInput, "whole number"),
        (VALUE, 1 << 70, OverLimit, "over 64 bits"),
        (VALUE, nested(40), OverLimit, "depth"),
        (VALUE, wide(12), OverLimit, "over 5000 symbols"),
        (VALUE, wide(15), OverLimit, "over 200000 bytes"),
    ],
    ids=lambda value: str(value)[:20] if isinstance(value, str) else "",
)
def test_forged_statement_is_refused(folder, path, value, error, message):
    change(folder, "certificate.json", path, value)
    with pytest.raises(error, match=message) as refusal:
        check_theorem(folder)
    assert str(refusal.value).isprintable()


def test_a_proof_cannot_restate_its_fact(folder):
    change(folder, "proof.json", (0, "when"), False)
    with pytest.raises(BadInput, match=r'proof\[1\]: unknown key "when"'):
        check_theorem(folder)


@pytest.mark.parametrize(("text", "message"), [("null", "a list"), ("[]", "one for each of 1")])
def test_every_fact_needs_a_proof(folder, text, message):
    (folder.path / "proof.json").write_text(text)
    with pytest.raises(BadInput, match=message):
        check_theorem(folder)


def test_stored_scripts_must_be_present_and_unchanged(folder, tmp_path):
    path = max(folder.path.glob("*.smt2"))
    path.rename(tmp_path / "outside")
    with pytest.raises(Rejected, match="is missing"):
        check_theorem(folder)
    path.symlink_to(tmp_path / "outside")
    with pytest.raises(Rejected, match="not a regular file"):
        check_theorem(folder)
    path.unlink()
    path.write_text("(assert false)(check-sat)")
    with pytest.raises(Rejected, match="not the obligation"):
        check_theorem(folder)


def test_too_many_obligations_are_refused():
    (fact,) = bishops.FORMULA.facts
    copies = [type(fact)(**vars(fact) | {"when": m > least}) for least in range(20)]
    with pytest.raises(OverLimit, match="over 500 obligations"):
        Theorem("bishop", *copies).obligations()


def test_with_no_solver_the_statement_is_worded_and_left_undecided(folder):
    program = """
import pathlib, sys
sys.modules.update(z3=None, cvc5=None)
from boardproof.kernel.folder import Folder
from boardproof.theorems.checker.certificate import Undecided, check_theorem, describe
folder = Folder(pathlib.Path(sys.argv[1]))
try:
    check_theorem(folder)
except Undecided as error:
    print(ascii(describe(folder.certificate())), error)
"""
    output = subprocess.check_output([sys.executable, "-c", program, folder.path], text=True)
    assert "maximum number of non-attacking bishops" in output and "needs Z3" in output


def test_unknown_from_z3_is_not_a_pass(folder, monkeypatch):
    monkeypatch.setattr(z3.Solver, "check", lambda self: z3.unknown)
    with pytest.raises(Undecided, match="Z3 answers unknown"):
        check_theorem(folder)


def test_z3s_values_are_not_taken_on_trust(folder, monkeypatch):
    monkeypatch.setattr(z3.IntNumRef, "as_long", lambda self: 0)
    with pytest.raises(Undecided, match="do not satisfy"):
        check_theorem(folder)


def test_cvc5_catches_a_wrong_unsat_from_z3(prove, monkeypatch):
    pytest.importorskip("cvc5")
    answers = iter([{"m": 1, "n": 1}, None])
    monkeypatch.setattr(solvers.Solvers, "solve", lambda *_: next(answers))
    with pytest.raises(Rejected, match="the solvers disagree"):
        prove(Theorem("rook", Always(m == n)))


def test_unknown_from_cvc5_is_not_a_pass(folder, monkeypatch):
    cvc5 = pytest.importorskip("cvc5")
    real = cvc5.Solver

    def starved(terms):
        solver = real(terms)
        solver.setOption("rlimit-per", "1")
        return solver

    monkeypatch.setattr(cvc5, "Solver", starved)
    with pytest.raises(Undecided, match="cvc5 answers unknown"):
        check_theorem(folder)


def test_running_out_of_time_is_not_a_pass(folder, monkeypatch):
    monkeypatch.setattr(solvers, "SECONDS", 0)
    with pytest.raises(Undecided, match="seconds ran out"):
        check_theorem(folder)


def test_a_solver_that_hangs_is_stopped(monkeypatch):
    monkeypatch.setattr(solvers, "SECONDS", 1)
    monkeypatch.setattr(isolation, "GRACE", 0)
    with pytest.raises(Undecided, match="seconds ran out"):
        isolation.with_solvers(lambda *_: signal.pause(), None)


def test_a_solver_that_dies_is_not_a_pass():
    with pytest.raises(Undecided, match="crashed"):
        isolation.with_solvers(lambda _, code: os._exit(code), 70)


@pytest.mark.skipif(sys.platform != "linux", reason="memory is limited on Linux only")
def test_a_solver_cannot_take_all_the_memory():
    with pytest.raises(Undecided, match="out of memory"):
        isolation.with_solvers(lambda _, size: len(bytes(size)), 2 * isolation.MEMORY)
