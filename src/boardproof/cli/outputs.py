"""The flags that name what a command writes."""

import argparse
import sys
from contextlib import AbstractContextManager, nullcontext, redirect_stdout
from pathlib import Path

from ..kernel.data import printable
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
