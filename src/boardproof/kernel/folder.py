"""Reading a certificate's files, and nothing outside its folder."""

import gzip
import io
import re
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from .data import Json, fields, integer, parse_json, shown
from .errors import Rejected
from .limits import DEFAULT_LIMITS, Limits

FORMAT = 1
CERTIFICATE = "certificate.json"
EVIDENCE = "evidence.json.gz"
UNFINISHED = "unfinished"  # a folder in which the prover keeps its work until the end
CHUNK = 1 << 18


class Folder(NamedTuple):
    path: Path
    limits: Limits = DEFAULT_LIMITS

    def certificate(self) -> dict[str, Json]:
        """The claim: `format`, `problem`, `question` and `answer`."""
        claim = fields(self.json(CERTIFICATE), CERTIFICATE, "format problem question answer")
        if integer(claim["format"], "format") != FORMAT:
            raise Rejected(f"this checker reads format {FORMAT}, not {shown(claim['format'])}")
        return claim

    def json(self, name: Json) -> Json:
        return parse_json(self.read(name), name, self.limits)

    def read(self, name: Json) -> bytes:
        """The whole of a small file."""
        content = bytearray()
        for chunk in self.chunks(name):
            content += chunk
            self.limits.require("record", len(content), name)
        return bytes(content)

    def lines(self, name: Json) -> Iterator[bytes]:
        rest = b""
        for chunk in self.chunks(name):
            *whole, rest = (rest + chunk).split(b"\n")
            self.limits.require("record", len(rest), f"a line of {name}")
            yield from whole
        if rest:
            yield rest

    def chunks(self, name: Json) -> Iterator[bytes]:
        """A file's content in pieces, decompressed if its name ends in .gz or .xz."""
        if type(name) is not str or not re.fullmatch(r"[a-z0-9][a-z0-9._-]{0,199}", name):
            raise Rejected(f"{shown(name)} is not a plain file name")
        faults: tuple[type[Exception], ...] = (OSError, EOFError, zlib.error)
        path, size = self.path / name, 0
        try:
            if path.is_symlink() or not path.is_file():
                raise Rejected(f"{name} is missing, or is not a regular file")
            file: io.BufferedIOBase
            if name.endswith(".xz"):
                import lzma  # some Pythons lack it, and most certificates do not need it

                faults += (lzma.LZMAError,)
                file = lzma.LZMAFile(path)  # noqa: SIM115 (closed below)
            else:
                file = gzip.GzipFile(path) if name.endswith(".gz") else path.open("rb")
            with file:
                while chunk := file.read(CHUNK):
                    size += len(chunk)
                    self.limits.require("decompressed", size, name)
                    yield chunk
        except faults as error:
            raise Rejected(f"{name} cannot be read: {error}") from None
