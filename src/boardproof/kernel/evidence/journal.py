"""The results of the kernel's own runs, kept so that none is computed twice for one certificate.

Only `Checker` uses this. It files a result under a digest of the checker's sources, the function
that it ran, and all that the function was given. So the check that ends a proof finds a result
only if it would have run the very same computation.
"""

import io
import json
import os
import pickle
from contextlib import suppress
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Any, NamedTuple

from ..data import Json

NAME = "cases.note"
EARLIER_RUN = "the cases that an earlier run stored"


class Entry(NamedTuple):
    result: Json
    rests_on: list[str]  # beside the kernel


class Journal:
    """A file to which lines are only added, each with a checksum. Other processes may add too."""

    def __init__(self, folder: Path) -> None:
        self._path, self._run = folder / NAME, os.urandom(8).hex()
        self._lines: dict[str, bytes] = {}
        self._bytes_read = 0

    def add(self, key: str, entry: Entry) -> None:
        line = b"%b %b" % (key.encode(), json.dumps([self._run, *entry]).encode())
        with self._path.open("ab", buffering=0) as file:
            file.write(b"\n%b %b\n" % (sha256(line).hexdigest().encode(), line))

    def find(self, key: str) -> Entry | None:
        self._read_new_lines()
        if key not in self._lines:
            return None
        run, result, rests_on = json.loads(self._lines[key])
        return Entry(result, rests_on if run == self._run else [*rests_on, EARLIER_RUN])

    def _read_new_lines(self) -> None:
        with suppress(FileNotFoundError), self._path.open("rb") as file:
            file.seek(self._bytes_read)
            whole = file.read().rpartition(b"\n")[0]
            self._bytes_read += len(whole)
            for checksum, _, line in (each.partition(b" ") for each in whole.split(b"\n")):
                if checksum == sha256(line).hexdigest().encode():  # or else a crash tore it
                    key, _, content = line.partition(b" ")
                    self._lines[key.decode("latin-1")] = content


def pickled(value: Any) -> bytes:
    """Equal values give equal bytes, whichever objects they share."""
    content = io.BytesIO()
    pickler = pickle.Pickler(content, 4)
    pickler.fast = True
    pickler.dump(value)
    return content.getvalue()


def key_of(inputs: bytes) -> str:
    return sha256(checker_version() + inputs).hexdigest()


@cache
def checker_version() -> bytes:
    """A digest of the sources that compute the results."""
    package = Path(__file__).parents[2]
    sources = sorted([*package.glob("kernel/**/*.py"), *package.glob("accelerator/*.py")])
    return sha256(b"\0".join(path.read_bytes() for path in sources)).digest()
