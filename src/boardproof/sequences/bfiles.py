"""The b-files of a sequence and of a table, which grow over any number of runs."""

import re
from collections.abc import Callable, Mapping
from os.path import isfile
from pathlib import Path

from ..formats.bfile import bfile, unbroken_runs
from ..kernel.errors import BadOption
from ..store.outputs import is_stream, require_replaceable, write_file


class BFile:
    """It holds one unbroken run of terms. Until `write`, the file is as it was."""

    def __init__(self, path: Path, force: bool) -> None:
        self.path, self.force = path, force
        self.terms: dict[int, int | None] = {}  # all that are known
        self.written: dict[int, int] = {}  # those in the file

    def adopt(self, claimed: Callable[[int], int | None]) -> None:
        """Take over the file's terms. Each must be what a certificate of this sequence claims."""
        content = self._content()
        indices = map(int, re.findall(rb"(?m)^-?[0-9]{1,10}(?= )", content))
        run = next(iter(unbroken_runs({index: claimed(index) for index in indices})), {})
        if content == bfile(run).encode():
            self.written, self.terms = run, dict(run)
        elif not self.force:
            raise self._refusal("is not what this sequence's certificates give")

    def write(self, ending: bool = False) -> None:
        """The run that has the file's first term, or else the first. A stream gets only the end."""
        runs = unbroken_runs(self.terms)
        run = next(
            (run for run in runs if run.keys() & self.written.keys()), runs[0] if runs else {}
        )
        if is_stream(self.path):
            if ending:
                write_file(self.path, bfile(run), "b-file")
        else:
            if self._content() != bfile(self.written).encode() and not self.force:
                raise self._refusal("has changed since this run began")
            write_file(self.path, bfile(run), "b-file", force=True, flag="--b-file")
        self.written = run

    def extend(self, terms: Mapping[int, int], ending: bool = False) -> None:
        """For a table, whose file only ever gains lines."""
        old, new = self._content(), bfile(terms)
        if is_stream(self.path) and not ending:
            return
        if new.encode().startswith(old) or (self.force and not old.startswith(new.encode())):
            write_file(self.path, new, "b-file", force=True, flag="--b-file")
        elif not old.startswith(new.encode()):
            raise self._refusal("does not begin with this table's terms")

    def require_writable(self) -> None:
        """Of its folder. Whether the content may go is for `adopt` and `extend` to say."""
        require_replaceable(self.path, force=True, flag="--b-file")

    def _content(self) -> bytes:
        return self.path.read_bytes() if isfile(self.path) and not is_stream(self.path) else b""

    def _refusal(self, fault: str) -> BadOption:
        return BadOption(
            f"--b-file: {self.path} {fault}, so it is not overwritten;"
            " move it, name another --b-file, or replace it with --force"
        )
