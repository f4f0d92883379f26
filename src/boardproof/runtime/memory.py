"""`--limit memory`: one budget for a run and all its processes.

A method asks what is `free`, and gives way before it passes the limit. If the run passes it all
the same, its supervisor ends it.
"""

import os
from contextlib import suppress
from time import monotonic
from typing import TYPE_CHECKING

from ..kernel.errors import OverLimit
from .machine import total_memory

if TYPE_CHECKING:
    from psutil import Process

GREATEST_DEFAULT = 4_000_000_000
UNMEASURED_SECONDS = 0.2  # so that a small question does not pay for loading psutil
LISTING_SECONDS = 0.5  # between searches for the run's processes, which take milliseconds


class Budget:
    """So many bytes for the process `root` and its descendants. A limit of 0 is the default."""

    def __init__(self, limit: int, root: int) -> None:
        self.limit = limit or min(total_memory() // 2, GREATEST_DEFAULT)
        self.root = root
        self._processes: list[Process] = []
        self._list_at = monotonic() + UNMEASURED_SECONDS

    def __reduce__(self) -> tuple[type["Budget"], tuple[int, int]]:
        return Budget, (self.limit, self.root)

    def free(self) -> int:
        return max(0, self.limit - sum(self._sizes().values()))

    def is_passed_by(self, worker: int) -> bool:
        """Whether the run is past the limit, and its largest process is this or a descendant."""
        sizes = self._sizes()
        if sum(sizes.values()) <= self.limit:
            return False
        import psutil

        largest = max(sizes, key=sizes.__getitem__)
        with suppress(psutil.Error):  # it has just ended
            return worker in [process.pid for process in (largest, *largest.parents())]
        return False

    def refusal(self, what: str) -> OverLimit:
        advice = "raise it with --limit memory=BYTES"
        return OverLimit(f"{what} is past the limit memory={self.limit}; {advice}", "memory")

    def _sizes(self) -> dict["Process", int]:
        if not self._processes and monotonic() < self._list_at:
            return {}
        try:
            import psutil
        except ImportError:  # `check` also runs with nothing installed
            return {}
        if monotonic() >= self._list_at:
            self._list_at = monotonic() + LISTING_SECONDS
            with suppress(psutil.Error):
                root = psutil.Process(self.root)
                self._processes = [root, *root.children(recursive=True)]
        sizes = {}
        for process in self._processes:
            with suppress(psutil.Error):
                sizes[process] = process.memory_info().rss
        # That counted a shared page once for each process. A fair share is slower to find.
        if len(sizes) > 1 and sum(sizes.values()) > self.limit and psutil.LINUX:
            for process in sizes:
                with suppress(psutil.Error):
                    sizes[process] = process.memory_full_info().pss
        return sizes


_budget: Budget | None = None


def budget() -> Budget | None:
    """That of the run to which this process belongs."""
    return _budget


def budget_for(limit: int, root: int | None = None) -> Budget:
    """A new one for the whole of this run, or if there is none yet, for the process `root`."""
    return Budget(limit, _budget.root if _budget else root or os.getpid())


def adopt(new: Budget | None) -> None:
    global _budget
    _budget = new


def free() -> int:
    """The bytes that the run may still take. A call costs some tens of microseconds a process."""
    return _current().free()


def require(size: int, what: str) -> None:
    """Refuse `what`, which would take `size` more bytes, unless they are free."""
    if size > free():
        raise _current().refusal(what)


def _current() -> Budget:
    return _budget or Budget(0, os.getpid())
