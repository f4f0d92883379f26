"""Pools that hand their cases to a `concurrent.futures.Executor`, and outlast a lost worker."""

import multiprocessing
import os
import signal
import threading
from abc import abstractmethod
from collections import deque
from collections.abc import Callable, Generator
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, Future, ProcessPoolExecutor, wait
from contextlib import closing
from multiprocessing.process import BaseProcess
from typing import Any, Protocol

from ..kernel.errors import WorkerLost
from . import lifetime, memory
from .pool_interface import C, Pool, R, S

LOOK_SECONDS = 2  # between looks at a cluster, whose workers come and go
TRIES = 3  # for a case whose worker is lost. It has the last alone, so that no other is to blame.


class Lost(Exception):
    """A case got no answer, through a fault of its worker."""


class Job(Protocol):
    """One function and what its cases share, on an executor."""

    def submit(self, case: Any) -> Future[Any]: ...

    def result(self, future: Future[Any]) -> Any:
        """It raises Lost if the case should be tried again."""

    def close(self) -> None: ...


class ExecutorPool(Pool):
    @abstractmethod
    def _job(self, function: Callable[[S, C], R], shared: S) -> Job: ...

    def give_up(self, case: Any, loss: Lost) -> Any:
        """The result of a case that has had all its tries."""
        raise WorkerLost(f"workers keep failing: {loss}") from None

    def _run(
        self, function: Callable[[S, C], R], shared: S, cases: deque[C]
    ) -> Generator[tuple[C, R], None, None]:
        running: dict[Future[Any], tuple[C, int]] = {}  # each with the number of its try
        again: deque[tuple[C, int]] = deque()
        with closing(self._job(function, shared)) as job:
            while cases or again or running:
                # One more than the slots, so that a worker that finishes finds a case waiting.
                while len(running) <= self.slots() and (cases or again):
                    case, number = again[0] if again else (cases[0], 1)
                    if running and TRIES in [number, *(n for _, n in running.values())]:
                        break
                    running[job.submit(case)] = case, number
                    (again or cases).popleft()
                for future in wait(running, LOOK_SECONDS, FIRST_COMPLETED).done:
                    case, number = running.pop(future)
                    try:
                        result = job.result(future)
                    except Lost as loss:
                        if number < TRIES:
                            again.append((case, number + 1))
                            continue
                        result = self.give_up(case, loss)
                    yield case, result


class Processes(ExecutorPool):
    def __init__(self, jobs: int) -> None:
        super().__init__()
        self.jobs = jobs

    def slots(self) -> int:
        return self.jobs

    def _job(self, function: Callable[[S, C], R], shared: S) -> Job:
        return _LocalJob(self.jobs, function, shared)


class _LocalJob:
    def __init__(self, jobs: int, function: Callable[[Any, Any], Any], shared: Any) -> None:
        self.jobs, self.function, self.shared = jobs, function, shared
        self.executor: ProcessPoolExecutor | None = None
        self.processes: set[BaseProcess] = set()

    def submit(self, case: Any) -> Future[Any]:
        self.executor = self.executor or self._new_executor()
        others = set(multiprocessing.active_children())
        try:
            with lifetime.held(signal.SIGINT):
                return self.executor.submit(_answer, case)
        except BrokenExecutor:  # one lost process breaks it for good
            self.close()
            return self.submit(case)
        finally:
            self.processes |= set(multiprocessing.active_children()) - others

    def _new_executor(self) -> ProcessPoolExecutor:
        context = multiprocessing.get_context("fork" if lifetime.may_fork() else "spawn")
        arguments = (os.getpid(), memory.budget(), self.function, self.shared)
        # If we are killed, multiprocessing's tracker removes our semaphores, and need not say so.
        os.environ.setdefault("PYTHONWARNINGS", "ignore:resource_tracker")
        return ProcessPoolExecutor(self.jobs, context, _adopt, arguments)

    def result(self, future: Future[Any]) -> Any:
        try:
            return future.result()
        except BrokenExecutor:
            raise Lost("a process died; it may have run out of memory") from None

    def close(self) -> None:
        """An executor cannot stop a case that has begun, so its processes are killed."""
        for process in self.processes:
            process.kill()
        if self.executor:
            # It waits for ever for the rest of a result that was half sent, and we must not.
            ending = threading.Thread(target=self.executor.shutdown, daemon=True)
            ending.start()
            ending.join(lifetime.DYING_SECONDS)
        self.executor, self.processes = None, set()


# All that follows runs in the executor's processes.

_function: Callable[[Any, Any], Any]
_shared: Any


def _adopt(
    parent: int, budget: memory.Budget | None, function: Callable[[Any, Any], Any], shared: Any
) -> None:
    global _function, _shared
    lifetime.become_child(parent)
    memory.adopt(budget)
    _function, _shared = function, shared


def _answer(case: Any) -> Any:
    return _function(_shared, case)
