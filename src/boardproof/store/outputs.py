"""The one rule for writing a file: nothing of the user's is replaced, unless by `--force`.

So we write where there is no file, where all that the file holds is kept, or where it is as we
wrote it. A *seal* shows that: a digest of the content. It is the file's last line, as a comment,
or if the format has none, it is a line of a hidden file in the same folder.
"""

import os
import re
import sys
from collections.abc import Iterator
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

from ..kernel.errors import BadOption
from .atomic import pieces, write_atomically

STANDARD_OUTPUT = Path("/dev/stdout")
COMMENTS = {  # for each format that has them, where {} stands for the words
    "dimacs": "c {}",
    "opb": "* {}",
    "smtlib": "; {}",
    "tikz": "% {}",
    "toml": "# {}",
    **dict.fromkeys(("svg", "html", "xml"), "<!-- {} -->"),
    "label": ' "seal": "{}"}}',  # the last member of a JSON object
}
SEAL = "written by boardproof, sha256 {}"
SEALS = ".boardproof-seals"
LONGEST_SEAL = 200  # bytes
LONGEST_START = 1 << 24  # bytes; a first comment may state a whole problem


def write_file(
    path: Path, content: str | Path, form: str, *, force: bool = False, flag: str = "--out"
) -> None:
    """Write text that ends in a newline, or a copy of a file, in the format `form`.

    A link is followed, and a pipe or a terminal is written to as it stands. Any `form` that is not
    in COMMENTS gets exactly this content.
    """
    if is_stream(path):
        _write_stream(path, content, flag)
        return
    require_replaceable(path, force=force, flag=flag, content=content)
    target, digest = Path(os.path.realpath(path)), _digest(content)
    if form in COMMENTS:
        write_atomically(target, _with_line(content, _seal(form, digest)))
        return
    # The seal comes first, so that a kill between the two leaves a sealed file either way.
    flags = os.O_WRONLY | os.O_CREAT | os.O_APPEND | os.O_NOFOLLOW
    if not _has_seal(target.parent, digest):
        with open(os.open(target.with_name(SEALS), flags, 0o666), "w") as seals:
            seals.write(f"{SEAL.format(digest)}\n")
    write_atomically(target, content)


def require_replaceable(
    path: Path, *, force: bool = False, flag: str = "--out", content: str | Path = ""
) -> None:
    """Refuse what `write_file` would. With no `content`, this can come before long work."""
    if is_stream(path):
        return
    target = Path(os.path.realpath(path))
    if os.path.isdir(target):
        raise BadOption(f"{flag}: {path} is a folder; give a file's name")
    if os.path.exists(target) and not os.path.isfile(target):
        raise BadOption(f"{flag}: {path} is not a regular file")
    if not os.path.isdir(target.parent):
        raise BadOption(f"{flag}: there is no folder {path.parent}")
    if not os.access(target.parent, os.W_OK):
        raise BadOption(f"{flag}: the folder of {path} cannot be written")
    if force or not os.path.lexists(target):
        return
    if not (is_sealed(target) or _begins_with(content, target)):
        raise not_ours(path, flag)


def not_ours(path: Path, flag: str = "--out") -> BadOption:
    return BadOption(
        f"{flag}: {path} is in the way, and nothing shows that boardproof wrote it as it now is;"
        f" move it, choose another {flag}, or replace it with --force"
    )


def is_sealed(path: Path) -> bool:
    """Whether this file is as we wrote it."""
    return _sealed_inside(path) or _has_seal(path.parent, _digest(path))


def is_stream(path: Path) -> bool:
    with suppress(OSError):
        if path.is_fifo() or path.is_char_device():
            return True
    return is_standard_output(path)


def is_standard_output(path: Path) -> bool:
    with suppress(OSError):
        return path == STANDARD_OUTPUT or os.path.samestat(path.stat(), os.fstat(1))
    return False


def _write_stream(path: Path, content: str | Path, flag: str) -> None:
    if is_standard_output(path) and not hasattr(sys.stdout, "buffer"):  # as in a notebook
        sys.stdout.write(b"".join(pieces(content)).decode())
    elif is_standard_output(path):
        sys.stdout.flush()
        sys.stdout.buffer.writelines(pieces(content))
    else:
        try:  # without waiting, perhaps for ever, for a pipe's reader
            descriptor = os.open(path, os.O_WRONLY | os.O_NONBLOCK)
        except OSError:
            raise BadOption(f"{flag}: {path} is not a regular file, and nothing reads it") from None
        os.set_blocking(descriptor, True)
        with open(descriptor, "wb") as stream:
            stream.writelines(pieces(content))


def _seal(form: str, digest: str) -> bytes:
    return COMMENTS[form].format(SEAL.format(digest)).encode() + b"\n"


def _with_line(content: str | Path, line: bytes) -> Iterator[bytes]:
    yield from pieces(content)
    yield line


def _digest(content: str | Path, size: int = sys.maxsize) -> str:
    """Of the first `size` bytes."""
    digest = sha256()
    for piece in pieces(content):
        digest.update(piece[:size])
        size -= len(piece)
        if size <= 0:
            break
    return digest.hexdigest()


def _sealed_inside(path: Path) -> bool:
    size = path.stat().st_size
    with path.open("rb") as file:
        file.seek(max(0, size - LONGEST_SEAL))
        last_line = b"".join(file.readlines()[-1:])
    digest = _digest(path, size - len(last_line))
    return any(last_line == _seal(form, digest) for form in COMMENTS)


def _has_seal(folder: Path, digest: str) -> bool:
    seals = folder / SEALS
    return os.path.isfile(seals) and SEAL.format(digest).encode() in seals.read_bytes()


def _begins_with(content: str | Path, file: Path) -> bool:
    return _digest(content, file.stat().st_size) == _digest(file)


def output_path(out: str | os.PathLike[str]) -> Path:
    """`Path("")` is the current folder, but an empty name is nearly always an unset variable."""
    if not os.fspath(out):
        raise BadOption('--out: the name is empty; the current folder is "."')
    return Path(out)


def make_folder(folder: Path) -> list[Path]:
    """Make sure that there is a folder to write in. Return those made, the innermost first."""
    if is_stream(folder):
        raise BadOption("--out: a folder is needed here, and not standard output or a device")
    missing = []
    for path in (folder, *folder.parents):
        if os.path.isdir(path):
            break
        if os.path.isfile(path):
            raise BadOption(f"--out: {path} is a file, and a folder is needed")
        missing.append(path)
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise BadOption(f"--out: cannot make {folder}: {error.strerror}") from None
    return missing


def begins(path: Path, start: bytes) -> bool:
    """Whether this is a regular file, not a link, whose content starts with a match of `start`."""
    if path.is_symlink() or not path.is_file():
        return False
    with path.open("rb") as file:
        return re.match(start, file.read(LONGEST_START)) is not None
