"""When a process may be forked, and how it is kept from outliving its parent.

All our processes stay in the process group of whoever started them, so that Ctrl-Z stops them
together and the command can read its terminal.
"""

import gc
import os
import signal
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

DYING_SECONDS = 2  # the longest wait for killed processes to go
PR_SET_PDEATHSIG = 1  # see prctl(2)

_ours = False


def is_ours() -> bool:
    """Whether boardproof started this process. If not, it is somebody's program."""
    return _ours


def may_fork() -> bool:
    """A fork copies every lock as it stands, but none of the threads that would release them."""
    return _ours and has_one_thread()


def has_one_thread() -> bool:
    if threading.active_count() > 1:
        return False
    if sys.platform != "linux":
        return True
    for _ in range(5):  # a thread that was just joined takes a moment to leave this list
        with suppress(OSError):
            if len(os.listdir("/proc/self/task")) == 1:  # libraries' own threads are there too
                return True
        time.sleep(0.001)
    return False


@contextmanager
def held(number: signal.Signals) -> Iterator[None]:
    """Put off a signal, in this thread and in any process that it starts meanwhile."""
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [number])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def flush_streams() -> None:
    for stream in (sys.stdout, sys.stderr):
        with suppress(AttributeError, OSError, ValueError):  # it is missing or closed
            stream.flush()


def tune_interpreter() -> None:
    """For a process that does nothing but our work."""
    gc.set_threshold(250_000)  # loading and grounding make many objects, and hardly any cycles
    os.environ["OPENBLAS_NUM_THREADS"] = "1"  # its idle threads slow the start, and forbid a fork


def become_child(parent: int) -> None:
    """The first call in each process that we start. It then dies with its parent's thread."""
    global _ours
    _ours = True
    signal.pthread_sigmask(signal.SIG_SETMASK, [signal.SIGINT])  # Ctrl-C is for the parent
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    if sys.platform == "linux":
        import ctypes

        ctypes.CDLL(None).prctl(PR_SET_PDEATHSIG, signal.SIGKILL)
    else:
        threading.Thread(target=_exit_after, args=[parent], daemon=True).start()
    if os.getppid() != parent:
        os._exit(1)


def _exit_after(parent: int) -> None:
    while os.getppid() == parent:
        time.sleep(0.05)
    os._exit(1)


def kill_tree(pid: int) -> None:
    """End a child and all its descendants, and wait until they have gone. It is not reaped."""
    try:
        import psutil
    except ImportError:  # `check` also runs with nothing installed, and then starts only our own
        os.kill(pid, signal.SIGKILL)
        return
    family = []
    with suppress(psutil.Error):
        child = psutil.Process(pid)
        child.suspend()  # so that it starts no more
        family = child.children(recursive=True)
        child.kill()
    for process in family:
        with suppress(psutil.Error):
            process.terminate()  # which spares multiprocessing's tracker, to tidy up and go
    deadline = time.monotonic() + DYING_SECONDS
    for process in family:
        with suppress(psutil.Error):
            while process.status() != psutil.STATUS_ZOMBIE and time.monotonic() < deadline:
                time.sleep(0.002)
            process.kill()
