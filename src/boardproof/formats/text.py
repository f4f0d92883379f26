"""Reading a text file however an editor saved it."""

import codecs
import re
from pathlib import Path

from ..kernel.errors import BadInput

LARGEST_FILE = 16_000_000  # bytes
INVISIBLE = re.compile("[\ufeff\u200b\u2060\ufe0e\ufe0f\x1a]")


def read_text(path: Path) -> str:
    """The file's text, without a byte-order mark and with every line ended by a newline."""
    try:
        with path.open("rb") as file:
            data = file.read(LARGEST_FILE + 1)
    except OSError as error:
        raise BadInput(f"{path}: {error.strerror}") from None
    except ValueError:
        raise BadInput(f"{str(path)!r} is not a file name") from None
    if len(data) > LARGEST_FILE:
        raise BadInput(f"{path}: the file is larger than {LARGEST_FILE:,} bytes")
    wide = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    try:
        text = data.decode("utf-16" if wide else "utf-8-sig")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise BadInput(f"{path}, line {line}: not UTF-8 text; save the file as UTF-8") from None
    if "\0" in text:
        raise BadInput(f"{path}: not a text file; save it as UTF-8")
    return re.sub(r"\r+\n|\r", "\n", text) if "\r" in text else text


def numbered_lines(text: str) -> list[tuple[int, str]]:
    """The lines that are not blank, each with its number."""
    lines = enumerate(INVISIBLE.sub("", text).splitlines(), 1)
    return [(number, line) for number, line in lines if line.strip()]


def is_file(path: Path) -> bool:
    """Whether there is something other than a folder to read at `path`, which may be any text."""
    try:
        return path.exists() and not path.is_dir()
    except OSError:
        return False
