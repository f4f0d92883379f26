"""Workers and local pools, both forked and fresh."""

import itertools
import os
import threading
from collections import deque

import psutil
import pytest
from runtime import jobs
from support.watching import running

from boardproof.kernel.errors import OverLimit, WorkerLost
from boardproof.runtime import lifetime
from boardproof.runtime.lifetime import has_one_thread
from boardproof.runtime.pools import open_pool
from boardproof.runtime.workers import Worker

pytestmark = pytest.mark.slow


@pytest.fixture(params=["forked", "fresh"])
def either_way(request, monkeypatch):
    monkeypatch.setattr(lifetime, "has_one_thread", lambda: request.param == "forked")


def items(*job):
    with Worker(*job) as worker:
        return list(worker.items(60))


def test_a_process_with_a_second_thread_does_not_fork(monkeypatch):
    monkeypatch.setattr(lifetime, "has_one_thread", has_one_thread)
    monkeypatch.delattr(os, "fork")
    finish = threading.Event()
    threading.Thread(target=finish.wait).start()
    try:
        large = os.urandom(1 << 20)  # more than a pipe holds
        assert items(iter, [large, None, large]) == [large, None, large]
    finally:
        finish.set()


def test_errors_keep_their_type_and_faults_their_traceback():
    with pytest.raises(OverLimit, match="too wide") as caught:
        items(jobs.failing, "limit")
    assert caught.value.limit == "width"
    with pytest.raises(KeyError, match="in failing"):
        items(jobs.failing, "bug")
    with pytest.raises(RuntimeError, match="Local: its words"):
        items(jobs.failing, "unpicklable")
    with pytest.raises(WorkerLost):
        items(jobs.failing, "exit")


def test_leaving_the_block_ends_every_descendant(either_way):
    with Worker(jobs.family, 2) as worker:
        pids = list(itertools.islice(worker.items(60), 4))
        assert len(pids) == 4 and all(map(running, pids))
    assert not any(map(running, pids))


def test_a_wait_ends_whether_a_worker_is_silent_or_never_stops():
    with Worker(jobs.pid_after, None, 600) as silent, Worker(itertools.count) as endless:
        assert list(silent.items(0.01)) == list(silent.items(0)) == []
        seen = [next(endless.items(600)), *endless.items(0), *endless.items(0.05)]
        assert seen == list(range(len(seen)))
        assert not (silent.ended or endless.ended)


def test_a_worker_that_is_used_again_has_our_folder_and_environment(tmp_path, monkeypatch):
    monkeypatch.setenv("SOME_SETTING", "set")
    with Worker(jobs.surroundings) as worker:
        assert list(worker.items(600)) == [(worker.pid, os.getcwd(), "set")]
        monkeypatch.chdir(tmp_path)
        monkeypatch.delenv("SOME_SETTING")
        assert worker.idle()
        worker.start(jobs.surroundings)
        assert list(worker.items(600)) == [(worker.pid, str(tmp_path), None)]


@pytest.mark.parametrize(("processes", "forks"), [(1, True), (3, True), (2, False)])
def test_a_pool_runs_each_case_once_and_those_added_on_the_way(processes, forks, monkeypatch):
    monkeypatch.setattr(lifetime, "has_one_thread", lambda: forks)
    cases, results = deque([1]), []
    with open_pool(processes) as pool:
        for case, (square, pid) in pool.run(jobs.squared, None, cases):
            results.append((case, square))
            assert (pid == os.getpid()) == (processes == 1)
            if case < 64:
                cases += [2 * case, 2 * case + 1]
    assert sorted(results) == [(n, n * n) for n in range(1, 128)]


def test_a_lost_workers_case_is_run_again_but_not_for_ever(tmp_path):
    with open_pool(2) as pool:
        assert dict(pool.run(jobs.fatal_at_first, tmp_path, deque("ab"))) == {"a": "A", "b": "B"}
        with pytest.raises(WorkerLost, match="keep failing"):
            list(pool.run(jobs.fatal_at_first, tmp_path, deque(["fatal", "a"])))


def test_closing_a_pool_stops_its_work_and_leaks_nothing():
    ours = psutil.Process()
    before = set(ours.children()), threading.active_count()
    with open_pool(2) as pool:
        _, pid = next(pool.run(jobs.pid_after, None, deque([600, 0])))
        assert running(pid)
    assert (set(ours.children()), threading.active_count()) == before


def test_a_pool_that_could_not_fork_is_killed_with_its_worker_in_silence(monkeypatch, capfd):
    monkeypatch.setattr(lifetime, "has_one_thread", lambda: False)
    with Worker(jobs.pool_beside_a_thread) as worker:
        pid = next(worker.items(60))
        family = [process.pid for process in psutil.Process(worker.pid).children()]
        assert pid in family
    assert (any(map(running, family)), capfd.readouterr().err) == (False, "")


def test_a_pool_has_no_more_processes_than_fit_in_memory():
    with open_pool(64, case_bytes=1_000_000_000) as pool:
        assert 1 <= pool.slots() <= 4
