"""A timer for the work that a command does itself, such as reading, drawing and exporting.

It keeps the deadline and the limit on memory, and shows that the command is alive. It is a signal
and not a thread, so that it can interrupt the work, and so that the process may still fork.
"""

import argparse
import os
import resource
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from time import process_time

from ..kernel.command import read_limits
from ..runtime import deadlines, memory
from ..runtime.progress import SECONDS_BETWEEN_LINES, Progress

TICK_SECONDS = 0.1
IDLE_SHARE = 0.02  # of a tick. A command that works less is waiting, perhaps for its user.


@contextmanager
def watched(args: argparse.Namespace) -> Iterator[None]:
    budget = memory.budget_for(read_limits(getattr(args, "limit", [])).memory, os.getpid())
    memory.adopt(budget)
    progress, worked = Progress(True, stage=f"{args.command}: working"), process_time()
    waits_for_lean = args.command == "audit"

    def tick(*_: object) -> None:
        nonlocal worked
        deadlines.enforce()
        if _peak_bytes() > budget.limit:
            signal.setitimer(signal.ITIMER_REAL, 0)
            raise budget.refusal("the run")
        if waits_for_lean or process_time() > worked + IDLE_SHARE * TICK_SECONDS:
            progress.say_after(SECONDS_BETWEEN_LINES + 1)  # so that a better report comes first
        worked = process_time()

    signal.signal(signal.SIGALRM, tick)
    signal.setitimer(signal.ITIMER_REAL, TICK_SECONDS, TICK_SECONDS)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)


def _peak_bytes() -> int:
    unit = 1 if sys.platform == "darwin" else 1024
    return unit * resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
