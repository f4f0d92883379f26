"""A search runs once in a proof, resumes, and runs in full in every check."""

import json
import os
import signal
import subprocess
import sys

import pytest
from support.long_runs import RUNS, SPLIT_AT_ONCE
from support.planning import following
from support.running import ROOT, editing

from boardproof import check
from boardproof.api.proving import prove_with
from boardproof.kernel.evidence.journal import NAME
from boardproof.kernel.folder import EVIDENCE, Folder
from boardproof.prover.methods import search
from boardproof.prover.searching.setup import Setup
from boardproof.runtime.pools import Pool

QUESTION, _, ANSWER = RUNS["search"]
STORED = "an earlier run stored"
KILLED = """
import os, signal, sys
from support.long_runs import main
from boardproof.kernel.evidence.journal import Journal

add, stored = Journal.add, []

def add_until_killed(*entry):
    stored.append(add(*entry))
    if len(stored) == 3:
        os.kill(os.getpid(), signal.SIGKILL)

Journal.add = add_until_killed
main("search", sys.argv[1], "", hold=False)
"""


@pytest.fixture
def ran(monkeypatch):
    """For each case that a pool finishes, the kind of pool."""
    found, run = [], Pool.run

    def counted(pool, *job):
        for result in run(pool, *job):
            found.append(type(pool).__name__)
            yield result

    for change in [*SPLIT_AT_ONCE, (Pool, "run", counted)]:
        monkeypatch.setattr(*change)
    return found


def cases_of(folder):
    return len(Folder(folder).json(EVIDENCE)["search"]["visits"])


@pytest.mark.slow
def test_a_proof_runs_each_case_once_and_so_does_each_check(ran, tmp_path):
    result = prove_with(QUESTION, tmp_path, following("search"))
    assert (result.answer, STORED in result.trust) == (ANSWER, False)
    assert len(ran) == cases_of(tmp_path) > 10
    for jobs, pool in [(1, "InProcess"), (2, "Processes")]:
        ran.clear()
        assert check(tmp_path, jobs=jobs)[0].answer == ANSWER
        assert ran == [pool] * cases_of(tmp_path)


@pytest.mark.slow
def test_a_killed_search_carries_on_without_redoing_cases(ran, tmp_path):
    killed = subprocess.run(
        [sys.executable, "-c", KILLED, tmp_path], cwd=ROOT / "tests", timeout=200
    )
    assert killed.returncode == -signal.SIGKILL
    assert check(tmp_path)[0].reason == "the proof is unfinished"
    journal = tmp_path / "unfinished" / NAME
    journal.write_bytes(journal.read_bytes()[:-9])  # as a machine that lost power might leave it
    result = prove_with(QUESTION, tmp_path, following("search"))
    assert (result.answer, STORED in result.trust) == (ANSWER, True)
    assert len(ran) == cases_of(tmp_path) - 2  # three were stored, and the last of them is torn
    assert STORED not in check(tmp_path)[0].trust


def test_a_resumed_search_does_not_run_again_the_cases_that_overran(ran, monkeypatch, tmp_path):
    class Stopped(Exception):
        pass

    def stop(*_):
        raise Stopped

    monkeypatch.setattr(search, "LEAST_BUDGET", 0)
    monkeypatch.setattr(search, "OVERRUN", 0.3)
    with monkeypatch.context() as patch, pytest.raises(Stopped):
        patch.setattr(Setup, "evidence", stop)
        prove_with(QUESTION, tmp_path, following("search"))
    tried = len(ran)
    assert prove_with(QUESTION, tmp_path, following("search")).answer == ANSWER
    assert len(ran) == tried > cases_of(tmp_path)


@pytest.mark.slow
def test_the_kernel_alone_checks_a_search_and_warns_before_a_long_one(tmp_path):
    def checked():
        command = [sys.executable, "-S", "-m", "boardproof.kernel", tmp_path, "--json"]
        environment = os.environ | {"PYTHONPATH": str(ROOT / "src")}
        done = subprocess.run(command, env=environment, capture_output=True, text=True)
        return json.loads(done.stdout)[0], done.stderr

    prove_with(QUESTION, tmp_path, following("search"))
    verdict, said = checked()
    assert (verdict["answer"], "compiled" in verdict["trust"]) == (ANSWER, False)
    assert "slow" not in said
    with editing(tmp_path / EVIDENCE) as evidence:
        evidence["search"]["visits"][0] = 10**9
    verdict, said = checked()
    assert verdict["answer"] == ANSWER
    assert "visits is slow in plain Python" in said
