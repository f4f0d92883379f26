"""Child processes that never outlive their parent, and a hard deadline."""

import os
import signal
import sys
from collections.abc import Callable, Iterator
from concurrent.futures import Executor
from contextlib import contextmanager, suppress
from time import monotonic
from typing import Any, TypeVar

from ..kernel.errors import BoardproofError

T = TypeVar("T")
_SET_PARENT_DEATH_SIGNAL = 1


class WorkerLost(BoardproofError):
    """A process doing part of the proof died, or a cluster could not be reached."""


def follow_parent(parent: int) -> None:
    """In a child: leave Ctrl-C to the parent, and die with it even if it is killed outright."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    if sys.platform == "linux":
        import ctypes

        ctypes.CDLL(None).prctl(_SET_PARENT_DEATH_SIGNAL, signal.SIGKILL)
    if os.getppid() != parent:
        os._exit(1)


@contextmanager
def local_pool(jobs: int) -> Iterator[Executor]:
    """A pool of forked processes. Leaving it kills whatever they are still doing."""
    from concurrent.futures import ProcessPoolExecutor
    from multiprocessing import active_children, get_context

    others = set(active_children())
    pool = ProcessPoolExecutor(jobs, get_context("fork"), follow_parent, (os.getpid(),))
    try:
        yield pool
    finally:
        workers = set(active_children()) - others
        # A worker killed while it sends a result leaves the pool's thread waiting for the rest,
        # until this process closes its own end of that pipe.
        results = getattr(getattr(pool, "_result_queue", None), "_writer", None)
        for worker in workers:
            worker.kill()
        if results is not None:
            results.close()
        pool.shutdown(cancel_futures=True)


def before_deadline(
    seconds: float, work: Callable[[Callable[[Any], None]], T]
) -> tuple[T | None, Any]:
    """Run `work` in a child that is killed on time. Return its result, if any, and last news.

    `work` is given a function with which to send news.
    """
    from multiprocessing import Pipe

    deadline, parent = monotonic() + seconds, os.getpid()
    reader, writer = Pipe(duplex=False)
    sys.stdout.flush()
    sys.stderr.flush()
    child = os.fork()
    if not child:
        try:
            os.setpgid(0, 0)
            follow_parent(parent)
            writer.send(("result", work(lambda news: writer.send(("news", news)))))
        except BaseException as error:
            writer.send(("error", error))
        finally:
            os._exit(0)
    writer.close()
    news = None
    try:
        while (left := deadline - monotonic()) > 0 and reader.poll(left):
            kind, content = reader.recv()
            if kind == "error":
                raise content
            if kind == "result":
                return content, news
            news = content
    except EOFError:
        raise WorkerLost("the proving process died; it may have run out of memory") from None
    finally:
        for kill in (os.killpg, os.kill):
            with suppress(ProcessLookupError, PermissionError):
                kill(child, signal.SIGKILL)
        os.waitpid(child, 0)
        reader.close()
    return None, news
