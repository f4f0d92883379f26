"""One hash that identifies a certificate, for citing it."""

import os
from hashlib import file_digest, sha256
from pathlib import Path

from .certificates import LABEL


def digest(folder: Path) -> str:
    """The SHA-256 of what `sha256sum` prints for the folder's files, in the order of their names.

    The label is the author's and may be reworded, so it is left out, as hidden files are.
    """
    listing = sha256()
    for path in sorted(folder.iterdir(), key=os.fsencode):
        is_plain = path.is_file() and not path.is_symlink()
        if is_plain and path.name != LABEL and not path.name.startswith("."):
            with path.open("rb") as file:
                listing.update(_line(file_digest(file, "sha256").hexdigest(), path.name))
    return listing.hexdigest()


def _line(digest: str, name: str) -> bytes:
    """As `sha256sum` prints it. A line whose name needs escapes starts with a backslash."""
    escaped = name.replace("\\", "\\\\").replace("\n", "\\n").replace("\r", "\\r")
    start = "" if escaped == name else "\\"
    return os.fsencode(f"{start}{digest}  {escaped}\n")
