"""Running one question or check in a worker, under a deadline and a limit on memory.

A solver may not stop when it is asked, but a process can always be killed, and work is stored
so that it may be. The caller only waits, so it sees Ctrl-C at once and can show progress.
"""

import math
import threading
import weakref
from collections.abc import Callable, Iterator
from time import monotonic
from typing import Any, TypeVar

from ..kernel.errors import BoardproofError
from . import memory
from .progress import Progress
from .workers import Worker, send_note

T = TypeVar("T")
TICK_SECONDS = 0.05
KEPT_SECONDS = 2  # a worker is used again after a job this short, which cannot have bloated it


class TimeUp(BoardproofError):
    def __init__(self, message: str = "the time ran out") -> None:
        super().__init__(message)


class _Spare:
    """A thread's idle worker, kept so that questions in a loop do not each load the libraries."""

    def __init__(self, worker: Worker[Any]) -> None:
        self.worker = worker
        self.closing = weakref.finalize(self, worker.close)


_of_thread = threading.local()


def supervised(
    work: Callable[..., T],
    *arguments: Any,
    progress: Progress,
    timeout: float | None = None,
    memory_limit: int = 0,
) -> T:
    """What `work(*arguments, progress)` returns or raises, unless TimeUp or OverLimit comes first.

    What the work reports is passed on to `progress`.
    """
    begun = monotonic()
    worker = _started(_work, work, arguments, progress.visible, memory_limit)
    try:
        worker.on_note = progress.take
        budget = memory.budget_for(memory_limit, worker.pid)
        result: T = _wait(worker, budget, progress, begun + (timeout or math.inf))
        return result
    finally:
        progress.close()
        if worker.idle() and monotonic() < begun + KEPT_SECONDS:
            _of_thread.spare = _Spare(worker)
        else:
            worker.close()


def _work(
    work: Callable[..., T], arguments: tuple[Any, ...], visible: bool, memory_limit: int
) -> Iterator[T]:
    memory.adopt(memory.budget_for(memory_limit))
    yield work(*arguments, Progress(visible, send_note))


def _started(*job: Any) -> Worker[Any]:
    spare: _Spare | None = vars(_of_thread).pop("spare", None)
    if spare is None or not spare.worker.idle():
        return Worker(*job)
    spare.worker.start(*job)
    spare.closing.detach()
    return spare.worker


def _wait(worker: Worker[T], budget: memory.Budget, progress: Progress, deadline: float) -> T:
    results: list[T] = []
    while True:
        results += worker.items(min(TICK_SECONDS, max(0, deadline - monotonic())))
        if worker.ended:
            return results[0]
        if results:
            continue
        if monotonic() >= deadline:
            raise TimeUp
        culprit = budget.culprit()
        if culprit and worker.pid in [each.pid for each in (culprit, *culprit.parents())]:
            raise budget.refusal("the run")
        progress.tick()
