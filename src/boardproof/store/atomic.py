"""Writing a file so that a reader sees all of it or none of it, even after a crash."""

import errno
import gzip
import os
import re
import shutil
import time
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

PARTIAL = re.compile(r"\.(.+)\.[0-9a-f]+\.partial")  # a file that is still being written
ABANDONED = 60  # seconds without a change, after which its writer must have been killed

Content = bytes | str | Path | Iterable[bytes]  # a path stands for a copy of that file


def write_atomically(path: Path, content: Content, tidy: bool = True, durable: bool = True) -> None:
    """Replace `path`, and keep its permissions. After a kill or a full disk the old file is intact.

    What a killed writer of the same file left is removed, unless the caller will `tidy` the folder
    itself. A file that is not `durable` may be torn if the machine crashes before it is synced.
    """
    stem = path.name[:50]
    partial = path.with_name(f".{stem}.{os.urandom(6).hex()}.partial")
    try:
        with partial.open("xb") as file:
            with suppress(OSError):
                shutil.copymode(path, partial)
            file.writelines(pieces(content))
        if durable:
            sync(partial)
        partial.replace(path)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None
    finally:
        with suppress(OSError):
            partial.unlink()
    for other in path.parent.glob(".*.partial") if tidy else ():
        with suppress(OSError):
            ours = (match := PARTIAL.fullmatch(other.name)) and match[1] == stem
            if ours and other.stat().st_mtime < time.time() - ABANDONED:
                other.unlink()


def pieces(content: Content) -> Iterable[bytes]:
    if isinstance(content, Path):
        with content.open("rb") as file:
            yield from iter(lambda: file.read(1 << 20), b"")
    elif isinstance(content, str):
        yield content.encode()
    elif isinstance(content, bytes):
        yield content
    else:
        yield from content


def sync(path: Path) -> None:
    """Wait until the disk has this file's content, or this folder's list of names."""
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    except OSError as error:
        if error.errno not in (errno.EINVAL, errno.ENOTSUP, errno.ENOSYS):  # it cannot be asked
            raise
    finally:
        os.close(descriptor)


def compressed(content: bytes) -> bytes:
    return gzip.compress(content, 1, mtime=0)
