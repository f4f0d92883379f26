"""The limit on memory, and what a container allows."""

import os

import pytest
from runtime import jobs
from support.running import ROOT, run

from boardproof import Count, load, prove
from boardproof.kernel.errors import OverLimit
from boardproof.prover import questions
from boardproof.runtime import machine, memory, supervision
from boardproof.runtime.progress import Known, Progress

MB = 1_000_000


@pytest.fixture
def container(tmp_path, monkeypatch):
    monkeypatch.setattr(machine, "MEMBERSHIP", tmp_path / "membership")
    monkeypatch.setattr(machine, "CONTROL_GROUPS", tmp_path)
    monkeypatch.setattr(machine.command, "cores", lambda: 64)

    def lay_out(files):
        for name, text in files.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_text(f"{text}\n")

    return lay_out


@pytest.mark.parametrize(
    "files",
    [
        {"membership": "0::/", "cpu.max": "250000 100000", "memory.max": 600 * MB},
        {
            "membership": "0::/job/step",
            "job/cpu.max": "300000 100000",
            "job/memory.max": 600 * MB,
            "job/step/cpu.max": "max 100000",
            "job/step/memory.max": "max",
        },
        {
            "membership": "4:memory:/docker/f00\n3:cpu,cpuacct:/docker/f00",
            "cpu/cpu.cfs_quota_us": 300000,
            "cpu/cpu.cfs_period_us": 100000,
            "memory/memory.limit_in_bytes": 600 * MB,
        },
    ],
)
def test_a_containers_quotas_give_the_defaults(container, files):
    container(files)
    assert (machine.cores(), memory.Budget(0, os.getpid()).limit) == (3, 300 * MB)


def test_with_no_quota_the_machine_gives_the_defaults(container):
    container({"membership": "1:cpu:/", "cpu/cpu.cfs_quota_us": -1, "cpu/cpu.cfs_period_us": 100})
    assert machine.cores() == 64
    assert 300 * MB < memory.Budget(0, os.getpid()).limit <= 4000 * MB


@pytest.fixture
def fresh_workers(monkeypatch):
    """A fork of the tests' own process would be large from the start."""
    monkeypatch.setattr(supervision.lifetime, "has_one_thread", lambda: False)


@pytest.mark.slow
def test_the_limit_is_for_all_the_processes_together(fresh_workers):
    progress = Progress(False)
    with pytest.raises(OverLimit, match="past the limit memory=150000000"):
        supervision.supervised(
            jobs.holding_in_two_workers, 80 * MB, progress=progress, memory_limit=150 * MB
        )
    assert progress.step.words == "two workers"


@pytest.mark.slow
def test_a_method_can_see_what_is_free(fresh_workers):
    before, after, size = supervision.supervised(
        jobs.free_before_and_after, 50 * MB, progress=Progress(False), memory_limit=200 * MB
    )
    assert 100 * MB < before < 200 * MB
    assert before - after == pytest.approx(size, rel=0.1)


@pytest.mark.slow
def test_unknown_names_the_limit_and_says_how_far_it_got(monkeypatch):
    def solve(problem, question, workspace, settings, progress, checker):
        progress.stand(Known(lower=7))
        checker.tell("layer 3 of 12", 0.25)
        list(jobs.holding(20 * MB))

    monkeypatch.setattr(questions, "solve", solve)
    result = prove(Count(load("queens")), limits={"memory": 10 * MB})
    assert (result.status, result.lower) == ("unknown", 7)
    assert "memory=10000000" in result.reason and "layer 3 of 12, 25%" in result.reason


@pytest.mark.slow
def test_a_check_that_passes_the_limit_is_neither_a_pass_nor_a_rejection(monkeypatch):
    monkeypatch.setattr("boardproof.running.checking.judge", lambda *_: list(jobs.holding(20 * MB)))
    ran = run("check --allow-unchecked --limit memory=10000000", ROOT / "proofs/bachet.count")
    assert (ran.code, "memory=10000000" in ran.out) == (3, True)
