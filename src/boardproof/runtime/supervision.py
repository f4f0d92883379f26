"""Running one question or check in a worker, under a deadline and a limit on memory.

A solver may not stop when it is asked, but a process can always be killed, and work is stored
so that it may be. The caller only waits, so it sees Ctrl-C at once and can show progress.
"""

import signal
import threading
import weakref
from collections.abc import Callable, Iterator
from contextlib import nullcontext
from time import monotonic
from typing import Any, TypeVar

from . import deadlines, lifetime, memory
from .progress import Progress
from .workers import Worker, send_note

T = TypeVar("T")
TICK_SECONDS = 0.03
KEPT_SECONDS = 2  # a worker is used again after a job this short, which cannot have bloated it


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
    job = _work, work, arguments, progress.visible, memory_limit
    # The command line's timer has nothing to do meanwhile. Somebody's own alarm must still ring.
    timer_held = lifetime.held(signal.SIGALRM) if lifetime.is_ours() else nullcontext()
    with timer_held, deadlines.time_limit(timeout):
        begun, worker = monotonic(), _started(*job)
        try:
            worker.on_note = progress.take
            result: T = _wait(worker, memory.budget_for(memory_limit, worker.pid), progress)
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


def _wait(worker: Worker[T], budget: memory.Budget, progress: Progress) -> T:
    results: list[T] = []
    while True:
        results += worker.items(max(0, min(TICK_SECONDS, deadlines.seconds_left())))
        if worker.ended:
            return results[0]
        if results:  # it is only tidying up, and no limit should cost us the answer now
            continue
        deadlines.enforce()
        if budget.is_passed_by(worker.pid):
            raise budget.refusal("the run")
        progress.tick()
