"""Sole use of a file or folder, among processes and among threads."""

import errno
import os
import warnings
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from ..kernel.errors import BadOption
from .outputs import not_ours

LOCK = "lock"
UNSUPPORTED = (errno.ENOSYS, errno.ENOLCK, errno.ENOTSUP, errno.EOPNOTSUPP)
TRIES, SECONDS_A_TRY = 10, 0.05  # a run that was just killed takes a moment to go


@contextmanager
def holding(path: Path, seconds: float = -1) -> Iterator[None]:
    """Hold the lock file `path`, waiting for ever or so long. With no locks, warn and go on."""
    from filelock import FileLock

    with ExitStack() as held:
        try:
            # A soft lock would outlast a run that was killed on another machine.
            held.enter_context(FileLock(path, seconds, fallback_to_soft=False))
        except OSError as error:
            if error.errno not in UNSUPPORTED:
                raise
            about = "this file system has no locks, so start no second run in this folder"
            warnings.warn(f"{path.parent}: {about}", RuntimeWarning, stacklevel=1)
        yield


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Make `folder` and hold it. Afterwards it is removed, if nothing is left in it."""
    path = folder / LOCK
    with suppress(FileNotFoundError):
        if path.lstat().st_size:  # ours is empty
            raise not_ours(path)
    found, held = os.path.lexists(path), ExitStack()
    _acquire(path, held)
    try:
        yield
    finally:
        with suppress(OSError):
            if not found or os.listdir(folder) == [LOCK]:
                path.unlink()
        held.close()  # first, as NFS keeps a removed file for as long as it is open
        with suppress(OSError):
            folder.rmdir()


def _acquire(path: Path, held: ExitStack) -> None:
    for _ in range(TRIES):
        try:
            return held.enter_context(holding(path, SECONDS_A_TRY))
        except (TimeoutError, FileNotFoundError, FileExistsError):  # or its holder has just left
            continue
        except OSError as error:
            raise BadOption(f"--out: cannot write {path}: {error.strerror}") from None
    raise BadOption(f"--out: another run is using this folder, {path.parent.parent}")
