"""The b-files of a sequence and of a triangle, which grow over any number of runs."""

import json
import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from os.path import exists
from pathlib import Path

from ..api.checking import check_folder
from ..formats.bfile import bfile, unbroken_runs
from ..kernel.data import Json
from ..kernel.errors import BadInput, BadOption
from ..kernel.limits import Limits
from ..store.atomic import write_atomically
from ..store.certificates import is_about, read_claim
from ..store.terms import folder_name, point_of


class SequenceFile:
    """A b-file has no room for a signature. It is ours if a certificate backs its every line."""

    def __init__(
        self,
        path: Path,
        out: Path,
        parameter: str,
        stated: Callable[[int], tuple[Json, Json]],  # the problem and question at an index
        limits: Limits,
    ) -> None:
        self.path, self.out, self.parameter = path, out, parameter
        self.stated, self.limits = stated, limits
        self.terms: dict[int, int | None] = {}  # all that are known to be proved
        self.written: dict[int, int] = {}  # those in the file
        self._read()

    def folder(self, index: int) -> Path:
        return self.out / folder_name({self.parameter: index})

    def add(self, terms: dict[int, int | None]) -> None:
        """Write the unbroken run that extends the file's terms, or else the first."""
        self._read()  # someone may have edited it during a long proof
        self.terms |= terms
        runs = unbroken_runs(self.terms)
        self.written = next((run for run in runs if run.keys() >= self.written.keys()), {})
        write_atomically(self.path.resolve(), bfile(self.written))

    def add_stored(self) -> None:
        """Add the terms that other runs left in the folder, once they have been checked."""
        found = {}
        for folder in self.out.glob(f"{self.parameter}=*"):
            point = point_of(folder.name) or {}
            index = point.get(self.parameter) if len(point) == 1 else None
            if index is not None and index not in self.terms and self._claim(index):
                verdict = check_folder(folder, self.limits)
                if verdict.status == "proved":
                    found[index] = verdict.answer
        if found:
            self.add(found)

    def _read(self) -> None:
        content = self.path.read_bytes() if exists(self.path) else b""
        if content == bfile(self.written).encode():
            return
        indices = map(int, re.findall(rb"(?m)^-?[0-9]{1,10}(?= )", content))
        claims = {index: claim for index in indices if (claim := self._claim(index))}
        backed = {i: claim["answer"] for i, claim in claims.items() if type(claim["answer"]) is int}
        run = next(iter(unbroken_runs(backed)), {})
        if content != bfile(run).encode():
            raise BadOption(
                f"--b-file: {self.path} is not what this sequence's certificates in {self.out}"
                " give, so it is not overwritten; move it, or name another --b-file"
            )
        self.written = run
        self.terms = {**run, **self.terms}

    def _claim(self, index: int) -> dict[str, Json] | None:
        """What the stored certificate of this term states, if it is about this sequence."""
        claim = read_claim(self.folder(index), self.limits)
        with suppress(BadInput):
            if claim and is_about(claim, *json.loads(json.dumps(self.stated(index), default=str))):
                return claim
        return None


def extend_bfile(path: Path, terms: Mapping[int, int]) -> None:
    """Write a triangle's terms. The file can only gain lines, so nothing in it is ever lost."""
    old, new = path.read_bytes() if exists(path) else b"", bfile(terms).encode()
    if new.startswith(old):
        write_atomically(path.resolve(), new)
    elif not old.startswith(new):
        raise BadOption(
            f"--b-file: {path} does not begin with this table's terms, so it is not overwritten;"
            " move it, or name another --b-file"
        )
