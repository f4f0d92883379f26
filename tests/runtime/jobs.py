"""Functions for workers and pools to run, where a fresh interpreter can import them."""

import os
import signal
import subprocess
import threading
import time
from collections import deque

from boardproof.kernel.errors import OverLimit
from boardproof.runtime import memory
from boardproof.runtime.pools import open_pool
from boardproof.runtime.workers import Worker


def failing(how):
    class Local(Exception):
        pass

    yield "begun"
    if how == "exit":
        os._exit(0)
    raise {"limit": OverLimit("too wide", "width"), "bug": KeyError(7)}.get(how, Local("its words"))


def family(depth):
    """The process ids of a chain of workers, and of a program that the last of them runs."""
    yield os.getpid()
    if depth:
        with Worker(family, depth - 1) as inner:
            yield from inner.items(600)
    else:
        yield subprocess.Popen(["sleep", "600"]).pid
        time.sleep(600)


def surroundings():
    yield os.getpid(), os.getcwd(), os.environ.get("SOME_SETTING")


def squared(_, case):
    return case * case, os.getpid()


def fatal_at_first(folder, case):
    """The case "fatal" always kills its process, and any other does so once."""
    if case == "fatal" or not (folder / case).exists():
        (folder / case).touch()
        os.kill(os.getpid(), signal.SIGKILL)
    return case.upper()


def pid_after(_, seconds):
    time.sleep(seconds)
    return os.getpid()


def holding(size):
    content = b"x" * size
    yield len(content)
    time.sleep(600)


def holding_in_two_workers(size, progress):
    """Neither is large, but together they are."""
    with Worker(holding, size) as one, Worker(holding, size) as other:
        progress.advance("two workers", 0.5)
        return [*one.items(600), *other.items(600)]


def free_before_and_after(size, _):
    time.sleep(memory.UNMEASURED_SECONDS)
    before = memory.free()
    content = b"x" * size
    return before, memory.free(), len(content)


def pool_beside_a_thread():
    threading.Thread(target=time.sleep, args=[600], daemon=True).start()
    with open_pool(2) as pool:
        yield from (pid for _, pid in pool.run(pid_after, None, deque([600, 0])))
