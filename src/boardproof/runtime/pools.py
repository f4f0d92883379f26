"""Where the cases of a long proof run: in this process, or on an `Executor` here or in Dask."""

from collections import deque
from collections.abc import Callable, Generator, Iterator
from contextlib import ExitStack, contextmanager

from . import lifetime, memory
from .pool_interface import C, Pool, R, S


class InProcess(Pool):
    def slots(self) -> int:
        return 1

    def _run(
        self, function: Callable[[S, C], R], shared: S, cases: deque[C]
    ) -> Generator[tuple[C, R], None, None]:
        while cases:
            case = cases.popleft()
            yield case, function(shared, case)


@contextmanager
def open_pool(
    jobs: int, scheduler: str | None = None, progress: bool = False, case_bytes: int = 0
) -> Iterator[Pool]:
    """The cluster at `scheduler`, or else up to `jobs` processes, as many as have `case_bytes`.

    Processes are started only from our own. Somebody's program may have no guard on `__main__`,
    or be a daemon, and `multiprocessing` allows neither.
    """
    if case_bytes:
        jobs = min(jobs, memory.free() // case_bytes)
    with ExitStack() as stack:
        pool: Pool
        if scheduler is not None:
            from .cluster import Cluster, connected

            pool = Cluster(stack.enter_context(connected(scheduler)), progress)
        elif jobs > 1 and lifetime.is_ours():
            from .executors import Processes

            pool = Processes(jobs)
        else:
            pool = InProcess()
        with pool.runs:
            yield pool
