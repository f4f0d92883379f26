"""The flags that name what a command writes."""

import argparse
import sys
from collections.abc import Iterable
from contextlib import AbstractContextManager, nullcontext, redirect_stdout
from os import W_OK, access
from os.path import exists, isdir, isfile, realpath, samefile
from pathlib import Path

from ..kernel.data import printable
from ..kernel.errors import BadOption
from ..store.certificates import files_of
from ..store.outputs import STANDARD_OUTPUT, is_standard_output, is_stream, write_file


def output_argument(text: str) -> Path:
    """The `type` of such a flag. An empty name is nearly always an unset variable."""
    if not text:
        raise argparse.ArgumentTypeError("the name is empty")
    return STANDARD_OUTPUT if text == "-" else Path(text)


def add_force_argument(parser: argparse.ArgumentParser) -> None:
    about = "replace a file or certificate that boardproof did not write, or that was edited"
    parser.add_argument("--force", action="store_true", help=about)


def save(path: Path, content: str, form: str, force: bool) -> None:
    """Write a file that the user asked for, and say so."""
    write_file(path, content, form, force=force)
    if not is_stream(path):
        print(f"wrote {printable(str(path))}")


def aside_from(path: Path | None) -> AbstractContextManager[object]:
    """If this file is standard output, what the block prints goes to standard error."""
    return redirect_stdout(sys.stderr) if path and is_standard_output(path) else nullcontext()


def require_writable(path: Path, flag: str = "--out", inputs: Iterable[str | Path] = ()) -> None:
    """Fail before a long check, and not after it. Neither an input nor a proof is replaced."""
    if isdir(path):
        raise BadOption(f"{flag}: {path} is a folder; give a file's name")
    if exists(path) and not isfile(path):
        raise BadOption(f"{flag}: {path} is not a regular file")
    if not isdir(path.parent):
        raise BadOption(f"{flag}: there is no folder {path.parent}")
    if not access(Path(realpath(path)).parent, W_OK):
        raise BadOption(f"{flag}: the folder of {path} cannot be written")
    if exists(path) and any(exists(other) and samefile(path, other) for other in inputs):
        raise BadOption(f"{flag}: {path} is an input of this command, and would be overwritten")
    target = Path(realpath(path))
    if target.name in (files_of(target.parent) or ()):
        raise BadOption(f"{flag}: {path} is part of a certificate, and would be overwritten")
