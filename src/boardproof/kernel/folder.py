"""Reading a certificate's files, and nothing outside its folder."""

import gzip
import re
import zlib
from collections.abc import Iterator
from os import SEEK_END
from pathlib import Path
from typing import BinaryIO, NamedTuple

from .data import Json, fields, integer, parse_json, shown
from .errors import Rejected
from .limits import DEFAULT_LIMITS, Limits

FORMATS = (1, 2, 3)
CERTIFICATE = "certificate.json"
EVIDENCE = "evidence.json.gz"
UNFINISHED = "unfinished"  # a folder in which the prover keeps its work until the end
CHUNK = 1 << 18
XZ_MEMORY = 1 << 27  # twice what `xz -9` needs to decompress

# A file of the evidence: its name in the folder or, until the prover has stored it, its content.
File = str | bytes


class Folder(NamedTuple):
    path: Path
    limits: Limits = DEFAULT_LIMITS

    def certificate(self) -> dict[str, Json]:
        """The claim: `format`, `problem`, `question` and `answer`."""
        self.limits.allow_digits()
        claim = fields(self.json(CERTIFICATE), CERTIFICATE, "format problem question answer")
        if integer(claim["format"], "format") not in FORMATS:
            raise Rejected(f"this checker reads formats 1 to 3, not {shown(claim['format'])}")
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
            self.limits.require("record", len(rest), f"a line of {name!s:.200}")
            yield from whole
        if rest:
            yield rest

    def open(self, name: Json) -> BinaryIO:
        path = self.path / file_name(name)
        if path.is_symlink() or not path.is_file():
            raise Rejected(f"{name} is missing, or is not a regular file")
        return path.open("rb")

    def size(self, name: Json) -> int:
        """The bytes that a file takes as it is stored, or 0 if it cannot be read."""
        if type(name) is bytes:
            return len(name) // 2  # about what it will be compressed to
        try:
            with self.open(name) as file:
                return file.seek(0, SEEK_END)
        except (OSError, Rejected):
            return 0

    def chunks(self, name: Json) -> Iterator[bytes]:
        """A file's content in pieces, decompressed if its name ends in .gz or .xz."""
        if type(name) is bytes:
            yield from (name[at : at + CHUNK] for at in range(0, len(name), CHUNK))
            return
        size = 0
        try:
            with self.open(name) as file:
                read = (gzip.GzipFile(fileobj=file) if name.endswith(".gz") else file).read
                pieces = _unxz(file) if name.endswith(".xz") else iter(lambda: read(CHUNK), b"")
                for chunk in pieces:
                    size += len(chunk)
                    self.limits.require("decompressed", size, name)
                    yield chunk
        except (OSError, EOFError, ImportError, zlib.error) as error:
            raise Rejected(f"{name} cannot be read: {error}") from None


def file_name(name: Json) -> str:
    """A name that cannot lead out of a folder."""
    if type(name) is not str or not re.fullmatch(r"[a-z0-9][a-z0-9._-]{0,199}", name):
        raise Rejected(f"{shown(name)} is not a plain file name")
    return name


def _unxz(file: BinaryIO) -> Iterator[bytes]:
    """`lzma.open` would allocate as large a dictionary as the file's header asks for."""
    import lzma  # some Pythons lack it, and most certificates do not need it

    stream = lzma.LZMADecompressor(lzma.FORMAT_XZ, XZ_MEMORY)
    while not stream.eof:
        data = file.read(CHUNK) if stream.needs_input else b""
        if stream.needs_input and not data:
            raise EOFError("the xz stream is cut short")
        try:
            yield stream.decompress(data, CHUNK)
        except lzma.LZMAError as error:
            raise OSError(error) from None
    if stream.unused_data or file.read(1):
        raise OSError("something follows the xz stream")
