"""The results of the kernel's cases, kept so that none is computed twice for one certificate.

A result is filed under a digest of all that it was computed from: the function, what the cases
share, and the case's data. So the check that ends a proof finds it only if it asks the very same.
"""

import io
import json
import os
import pickle
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import Any, NamedTuple

from ..data import Json

NAME = "cases.note"


class Entry(NamedTuple):
    result: Json
    on_cluster: bool
    earlier: bool  # it is from a run before this one


class Journal:
    """A file to which lines are only added, each with a checksum. Forked processes may add too."""

    def __init__(self, folder: Path) -> None:
        self.path, self.run = folder / NAME, os.urandom(8).hex()
        self._entries: dict[str, Entry] = {}
        self._read = 0

    def keep(self, job: bytes, data: Any, result: Json, on_cluster: bool = False) -> None:
        """`job` is the `digest` of the function and what is shared. The result is plain data."""
        line = json.dumps([digest(job, data).hex(), self.run, on_cluster, result]).encode()
        with self.path.open("ab", buffering=0) as file:
            file.write(b"\n%b %b\n" % (sha256(line).hexdigest().encode(), line))

    def find(self, job: bytes, data: Any) -> Entry | None:
        with suppress(FileNotFoundError), self.path.open("rb") as file:
            file.seek(self._read)
            whole = file.read().rpartition(b"\n")[0]
            self._read += len(whole)
            for checksum, _, line in (each.partition(b" ") for each in whole.split(b"\n")):
                if checksum == sha256(line).hexdigest().encode():
                    key, run, on_cluster, result = json.loads(line)
                    self._entries[key] = Entry(result, on_cluster, run != self.run)
        return self._entries.get(digest(job, data).hex()) if self._entries else None


def digest(*values: Any) -> bytes:
    content = io.BytesIO()
    pickler = pickle.Pickler(content, 4)
    pickler.fast = True  # equal values give equal bytes, whichever objects they share
    pickler.dump(values)
    return sha256(content.getbuffer()).digest()
