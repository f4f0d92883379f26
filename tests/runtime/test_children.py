"""Child processes and local pools."""

import os
import signal
import sys
import threading
from collections import deque
from functools import cached_property
from importlib import import_module
from itertools import count
from time import sleep
from types import ModuleType

import psutil
import pytest
from support.running import wait_for
from support.watching import running

from boardproof.accelerator.engine import compiled
from boardproof.kernel.errors import OverLimit, WorkerLost
from boardproof.runtime.pools import Forked, open_pool
from boardproof.runtime.processes import Child, merged

pytestmark = pytest.mark.slow


def items(work):
    with Child(work) as child:
        return [item for _, item in merged([child], 60)]


def pid_then_wait():
    yield os.getpid()
    sleep(600)


def test_a_child_carries_on_a_half_run_generator_without_moving_ours():
    numbers = (n * n for n in range(5))
    next(numbers)
    assert items(lambda: numbers) == [1, 4, 9, 16] == list(numbers)


def test_items_larger_than_a_pipe_arrive_whole():
    large = os.urandom(1 << 20)
    assert items(lambda: [large, None, large]) == [large, None, large]


def test_errors_keep_their_type_and_faults_their_traceback():
    def over():
        raise OverLimit("too wide", "width")

    class Local(Exception):
        pass

    def unpicklable():
        raise Local("its words")

    with pytest.raises(OverLimit, match="too wide") as caught:
        items(over)
    assert caught.value.limit == "width"
    with pytest.raises(ZeroDivisionError, match="in <lambda>"):
        items(lambda: 1 // 0)
    with pytest.raises(RuntimeError, match="Local: its words"):
        items(unpicklable)
    with pytest.raises(WorkerLost):
        items(lambda: os._exit(0))


def test_leaving_the_block_ends_every_descendant():
    def nested(depth):
        yield os.getpid()
        with Child(pid_then_wait if depth == 0 else lambda: nested(depth - 1)) as inner:
            yield from (pid for _, pid in merged([inner]))

    with Child(lambda: nested(1)) as child:
        news = merged([child])
        pids = [next(news)[1] for _ in range(3)]
        assert all(map(running, pids))
    wait_for(lambda: not any(map(running, pids)), 10)


def test_the_list_of_children_may_change_between_items():
    with Child(count) as endless, Child(lambda: "ab") as short:
        children, seen = [endless], []
        for child, item in merged(children):
            seen.append(item)
            if (child, item) == (endless, 2):
                children[:] = [short]
    assert seen == [0, 1, 2, "a", "b"]


def test_a_deadline_holds_whether_a_child_is_silent_or_never_stops():
    with Child(lambda: sleep(600)) as silent, Child(count) as endless:
        assert list(merged([silent], 0.01)) == list(merged([silent], wait=False)) == []
        list(merged([endless], 0.05))
        assert not (silent.ended or endless.ended)


def test_a_fork_waits_for_another_threads_import(tmp_path, monkeypatch):
    gate = ModuleType("gate")
    gate.begun = threading.Event()
    monkeypatch.setitem(sys.modules, "gate", gate)
    (tmp_path / "slow_to_load.py").write_text(
        "import gate, time\ngate.begun.set()\ntime.sleep(0.3)\nVALUE = 7\n"
    )
    monkeypatch.syspath_prepend(tmp_path)
    thread = threading.Thread(target=import_module, args=["slow_to_load"])
    thread.start()
    gate.begun.wait()
    assert items(lambda: [import_module("slow_to_load").VALUE]) == [7]
    thread.join()


def test_a_child_can_use_a_property_that_another_thread_is_computing(monkeypatch):
    begun, finish, parent = threading.Event(), threading.Event(), os.getpid()

    class Lazy:
        @cached_property
        def value(self):
            if os.getpid() == parent:
                begun.set()
                finish.wait()
            return 7

    monkeypatch.setattr("boardproof.runtime.progress.Lazy", Lazy, raising=False)
    thread = threading.Thread(target=lambda: Lazy().value)
    thread.start()
    begun.wait()
    try:
        assert items(lambda: [Lazy().value]) == [7]
    finally:
        finish.set()
        thread.join()


@pytest.mark.parametrize("jobs", [1, 3])
def test_a_pool_runs_each_case_once_and_those_added_on_the_way(jobs):
    cases, results = deque([1]), []
    with open_pool(jobs) as pool:
        for case, (square, pid) in pool.run(
            lambda f, c: (f(c), os.getpid()), lambda c: c * c, cases
        ):
            results.append((case, square))
            assert (pid == os.getpid()) == (jobs == 1)
            cases += [2 * case, 2 * case + 1] * (case < 64)
    assert sorted(results) == [(n, n * n) for n in range(1, 128)]


def test_a_lost_workers_case_is_run_again_but_not_for_ever(tmp_path):
    def fatal_at_first(folder, case):
        if not (folder / case).exists():
            (folder / case).touch()
            os.kill(os.getpid(), signal.SIGKILL)
        return case.upper()

    with open_pool(2) as pool:
        assert dict(pool.run(fatal_at_first, tmp_path, deque("ab"))) == {"a": "A", "b": "B"}
        with pytest.raises(WorkerLost, match="keep failing"):
            list(pool.run(lambda *_: os._exit(1), None, deque("a")))
    given_up = Forked(1, lambda case: "lost").run(fatal_at_first, tmp_path, deque("ca"))
    assert list(given_up) == [("c", "lost"), ("a", "A")]


def test_closing_a_pool_stops_its_work_and_leaks_nothing():
    ours = psutil.Process()
    before = ours.num_fds(), ours.children()
    with open_pool(2) as pool:
        results = pool.run(lambda _, seconds: sleep(seconds) or os.getpid(), None, deque([600, 0]))
        _, pid = next(results)
        assert running(pid)
    assert (ours.num_fds(), ours.children()) == before


def tripled(x):
    return 3 * x


def test_a_fork_waits_while_another_thread_sets_numba_up(monkeypatch, tmp_path):
    from boardproof.accelerator import lowering

    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    begun, lock, njit = threading.Event(), threading.Lock(), lowering.njit

    def slow_njit(*function, **options):
        with lock:  # as numba has, round its contexts
            begun.set()
            sleep(0.2)
        return njit(*function, **options)

    monkeypatch.setattr(lowering, "njit", slow_njit)
    thread = threading.Thread(target=compiled(tripled), args=[1])
    thread.start()
    begun.wait()
    assert items(lambda: [compiled(tripled)(2)]) == [6]
    thread.join()
