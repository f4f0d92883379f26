"""Forking a process that may have other threads, so that the copy can run and cannot be orphaned.

A fork copies every lock as it stands, but none of the other threads that would release them.
"""

import _imp
import ctypes
import gc
import os
import signal
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, suppress
from functools import cached_property

from ..accelerator.engine import LOADING

STUCK_SECONDS = 2  # an import that stands still for so long is a script that waits for its threads
_SET_PARENT_DEATH_SIGNAL = 1


@contextmanager
def signals_held() -> Iterator[None]:
    """Put off Ctrl-C and SIGTERM, so that a new child never runs its parent's handlers."""
    mask = signal.pthread_sigmask(signal.SIG_BLOCK, [])
    try:
        signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT, signal.SIGTERM])
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, mask)


@contextmanager
def no_lock_held() -> Iterator[None]:
    """Keep other threads from importing, compiling or forking, once they have finished doing so."""
    waiting_for, since = set[str](), time.monotonic()
    while True:
        numba = sys.modules.get("numba.core.compiler_lock")
        with LOADING, getattr(numba, "global_compiler_lock", nullcontext()):
            _imp.acquire_lock()
            try:
                importing = _imports_of_other_threads()
                if importing != waiting_for:
                    waiting_for, since = importing, time.monotonic()
                if not importing or time.monotonic() > since + STUCK_SECONDS:
                    yield
                    return
            finally:
                _imp.release_lock()
        time.sleep(0.005)


def _imports_of_other_threads() -> set[str]:
    """A module has a lock from when a thread asks for it until it is loaded."""
    if threading.active_count() == 1:
        return set()
    locks, us = vars(sys.modules["_frozen_importlib"])["_module_locks"], threading.get_ident()
    return {name for name, lock in locks.copy().items() if getattr(lock(), "owner", us) != us}


def flush_streams() -> None:
    for stream in (sys.stdout, sys.stderr):
        with suppress(AttributeError, OSError, ValueError):  # it is missing or closed
            stream.flush()


def become_child(parent: int, threaded: bool) -> None:
    """Leave Ctrl-C to the parent, and die with it even if it is killed outright.

    The child stays in its parent's process group, so Ctrl-Z stops them both.
    """
    signal.set_wakeup_fd(-1)
    if signal.getsignal(signal.SIGINT) != signal.SIG_IGN:
        signal.signal(signal.SIGINT, lambda *_: None)  # a program that it runs still gets Ctrl-C
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    gc.freeze()  # the parent's garbage is not ours to finalise
    if sys.platform == "linux":
        ctypes.CDLL(None).prctl(_SET_PARENT_DEATH_SIGNAL, signal.SIGKILL)
    else:
        threading.Thread(target=_watch, args=(parent,), daemon=True).start()
    if os.getppid() != parent:
        os._exit(1)
    if threaded and sys.version_info < (3, 12):
        _unlock_cached_properties()


def _watch(parent: int) -> None:
    while os.getppid() == parent:
        time.sleep(0.05)
    os._exit(1)


def _unlock_cached_properties() -> None:
    """Before Python 3.12, each has one lock for all instances, held while it is computed."""
    ours = [module for name, module in [*sys.modules.items()] if name.startswith("boardproof.")]
    for owner in (each for module in ours for each in vars(module).values()):
        for member in vars(owner).values() if isinstance(owner, type) else ():
            if isinstance(member, cached_property):
                vars(member)["lock"] = threading.RLock()
