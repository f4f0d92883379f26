"""Runs that meet a limit or a deadline."""

import sys
import time

import pytest
from support.running import run

from boardproof import BadInput, Count, Max, Rejected, load, prove
from boardproof.kernel.certificate.verdicts import Verdict
from boardproof.prover import questions
from boardproof.running import proving


@pytest.fixture
def digits():
    """Python's own limit on the digits of an integer, as it is in a new process."""
    before = sys.get_int_max_str_digits()
    sys.set_int_max_str_digits(4300)
    yield
    sys.set_int_max_str_digits(before)


@pytest.mark.parametrize("deadline", ["", "--timeout 100"])
def test_a_limit_met_while_proving_gives_unknown_and_is_named(tmp_path, deadline):
    limits = "--limit stored=3000 --evidence lrat"
    ran = run(f"count queens --set n=10 {limits} {deadline} --json --out", tmp_path)
    assert (ran.code, ran.json["status"]) == (3, "unknown")
    assert "past the limit stored=3000" in ran.json["reason"]


@pytest.mark.slow
def test_an_answer_may_have_more_digits_than_python_prints(tmp_path, digits):
    ran = run("count --board 120x120 --piece stone --json --out", tmp_path)
    assert (ran.code, ran.json["answer"]) == (0, 2**14400)


def test_an_answer_past_the_limit_on_bits_is_unknown(tmp_path):
    ran = run("count --board 9x9 --piece stone --limit bits=64 --json --out", tmp_path)
    assert ran.code == 3 and "bits=64" in ran.json["reason"]


def test_a_problem_past_a_limit_is_still_refused():
    with pytest.raises(BadInput, match="squares=9"):
        prove(Max(load("queens")), limits={"squares": 9})


def test_the_last_checks_limit_is_known_by_its_type_and_not_its_words(monkeypatch):
    def ending_in(reason, over_limit):
        def check(folder, *_):
            return Verdict(folder.path, "rejected", reason=reason, over_limit=over_limit)

        monkeypatch.setattr(proving, "check_here", check)
        return prove(Count(load("queens", n=4)))

    result = ending_in("too large", True)
    assert (result.status, result.reason) == ("unknown", "too large")
    with pytest.raises(Rejected):
        ending_in("raise it with --limit stored=N", False)


def test_running_out_of_memory_is_unknown(monkeypatch):
    monkeypatch.setattr(questions, "solve", lambda *_: bytes(1 << 60))
    assert prove(Count(load("queens", n=4))).reason == "the memory ran out"


@pytest.mark.slow
def test_a_run_that_times_out_in_its_last_check_says_so_and_carries_on(tmp_path, monkeypatch):
    question = Count(load("queens", n=4))
    prove(question)  # so that all is loaded
    with monkeypatch.context() as patch:
        patch.setattr(proving, "check_here", lambda *_: time.sleep(600))
        result = prove(question, out=tmp_path, timeout=1)
    assert "being checked; the same command carries on" in str(result)
    monkeypatch.delattr(questions, "solve")
    assert prove(question, out=tmp_path).answer == 2


def test_lrat_can_be_asked_for(tmp_path):
    assert run("max bishops --out", tmp_path / "any").code == 0
    assert run("max bishops --evidence lrat --out", tmp_path / "flag").code == 0
    prove(Max(load("bishops")), out=tmp_path / "call", evidence="lrat")
    assert {file.parent.name for file in tmp_path.glob("*/*.lrat.gz")} == {"flag", "call"}
    with pytest.raises(BadInput, match="evidence"):
        prove(Max(load("bishops")), evidence="drat")
