"""Temporary folders that last as long as this process, and go however it ends.

A process that is killed, or is a `multiprocessing` worker, runs no exit handlers. So a shell waits
on a pipe that this process and its children hold, and removes the folders when they have all gone.
"""

import atexit
import os
import shutil
import subprocess
import tempfile
from functools import cache
from pathlib import Path

PREFIX = f"boardproof-{os.urandom(6).hex()}-"  # the same in each process that is forked from here
_REMOVER = 'trap "" INT TERM HUP; { read -r _ <&1; rm -rf -- "$0"; } &'


def scratch_folder() -> Path:
    """A new, empty folder."""
    root = _root()
    os.makedirs(root, 0o700, exist_ok=True)  # a long session can outlast a cleaning of /tmp
    return Path(tempfile.mkdtemp(dir=root))


def remove_all() -> None:
    """Remove now, and not a moment later, what this process and its killed forks have made."""
    for root in Path(tempfile.gettempdir()).glob(f"{PREFIX}*"):
        shutil.rmtree(root, ignore_errors=True)


@cache
def _root() -> str:
    root, owner = tempfile.mkdtemp(prefix=PREFIX), os.getpid()

    @atexit.register
    def remove() -> None:
        if os.getpid() == owner:
            shutil.rmtree(root, ignore_errors=True)

    reader, _held_for_life = os.pipe()
    subprocess.run(
        ["/bin/sh", "-c", _REMOVER, root],
        stdout=reader,  # a background job loses its standard input, and this one prints nothing
        start_new_session=True,
    )
    os.close(reader)
    return root
