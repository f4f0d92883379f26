"""Running the solvers in a worker, under limits that they cannot overrun.

A solver checks its own time limit only now and then, and cvc5 not at all while it builds a
proof. It may also abort. None of that may hang or crash the checker.
"""

import contextlib
import resource
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TypeVar

from ...kernel.data import Json
from ...kernel.errors import WorkerLost
from ...runtime.workers import Worker
from . import solvers
from .solvers import Solvers, Undecided

T = TypeVar("T")
GRACE = 2  # seconds for a solver to stop by itself, and so to say where it was
MEMORY = 1500 << 20


def with_solvers(work: Callable[[Solvers, T], Json], argument: T) -> Json:
    """What `work` returns or raises, unless time or memory runs out, which is Undecided."""
    Solvers()  # which loads them here, once for all the workers that are forked
    with Worker(_limited, work, argument) as worker:
        try:
            results = list(worker.items(solvers.SECONDS + GRACE))
        except WorkerLost:
            raise Undecided("a solver crashed or ran out of memory") from None
        except MemoryError:
            raise Undecided("a solver ran out of memory") from None
    if not results:
        raise Undecided(f"the solvers' {solvers.SECONDS} seconds ran out")
    return results[0]


def _limited(work: Callable[[Solvers, T], Json], argument: T) -> Iterator[Json]:
    loaded = Solvers()
    _limit_memory()
    yield work(loaded, argument)


def _limit_memory() -> None:
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    with contextlib.suppress(OSError, ValueError):  # not Linux, or under a lower limit already
        pages = int(Path("/proc/self/statm").read_text().split()[0])
        most = pages * resource.getpagesize() + MEMORY
        resource.setrlimit(resource.RLIMIT_AS, (most, most))
