"""Running a command in a child process, so that a signal always ends it at once.

Python cannot act on a signal inside a solver or compiled code, but an idle parent can. Work is
stored atomically, so the child may be killed at any moment.
"""

import os
import signal
import sys
from collections.abc import Callable
from contextlib import suppress

from ..kernel.errors import WorkerLost
from ..runtime import lifetime, scratch

ENDING = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)


def in_child(run: Callable[[], int]) -> int:
    """The exit code of `run`. Both processes return it, and each then exits as usual."""
    if not lifetime.has_one_thread():  # so this is somebody's program, and not a fresh command
        return run()
    signal.signal(signal.SIGCHLD, signal.SIG_DFL)
    lifetime.flush_streams()
    parent, mask = os.getpid(), signal.pthread_sigmask(signal.SIG_BLOCK, ENDING)
    child = os.fork()
    if child == 0:
        lifetime.become_child(parent)
        return run()
    try:
        for number in (signal.SIGTERM, signal.SIGHUP):
            if signal.getsignal(number) == signal.SIG_DFL:  # and so not under nohup
                signal.signal(number, lambda number, _: sys.exit(128 + number))
        signal.pthread_sigmask(signal.SIG_SETMASK, mask)
        code = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
        if code < 0:
            raise WorkerLost("a process died; it may have run out of memory")
    except BaseException:
        signal.pthread_sigmask(signal.SIG_BLOCK, ENDING)  # a second Ctrl-C must not cut this short
        with suppress(ChildProcessError):
            if os.waitpid(child, os.WNOHANG) == (0, 0):
                lifetime.kill_tree(child)
                os.waitpid(child, 0)
        scratch.remove_all()
        raise
    return code
