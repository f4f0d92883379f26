"""The `boardproof` command. Each subcommand is a module that loads what it needs when it runs."""

import gc
import io
import os
import sys
from collections.abc import Callable, Sequence
from contextlib import nullcontext, suppress
from importlib import import_module
from typing import TYPE_CHECKING

from .._version import __version__
from ..kernel.errors import BadInput, BoardproofError, OverLimit, Rejected

if TYPE_CHECKING:  # little is loaded up here, where Ctrl-C would give a traceback
    import argparse

    from _typeshed import ReadableBuffer

QUESTIONS = ("find", "max", "min", "count", "unique")
COMMANDS = (
    "verify",
    "check",
    "audit",
    *QUESTIONS,
    "explain",
    "sequence",
    "formula",
    "show",
    "report",
    "encode",
    "construct",
    "list",
)


def build_parser(wanted: Sequence[str] = COMMANDS) -> "argparse.ArgumentParser":
    import argparse

    parser = argparse.ArgumentParser(
        "boardproof",
        description="Certified answers about pieces on boards.",
        epilog="example: boardproof max --board 8x8 --piece bishop --rule non-attacking",
    )
    parser.add_argument("--version", action="version", version=f"boardproof {__version__}")
    commands = parser.add_subparsers(dest="command", metavar="COMMAND", required=True)
    for name in wanted:
        module = import_module(f".commands.{'ask' if name in QUESTIONS else name}", __package__)
        about, example = (
            module.ABOUT[name] if name in QUESTIONS else (module.__doc__, module.EXAMPLE)
        )
        command = commands.add_parser(
            name,
            help=about,
            description=about,
            epilog=f"example:\n  {example}",
            formatter_class=argparse.RawDescriptionHelpFormatter,
            allow_abbrev=False,
        )
        module.add_arguments(command)
        command.set_defaults(run=module.run)
    return parser


def main(argv: Sequence[str] | None = None) -> int:
    """Run these arguments in this process. The program's own run in a supervised child."""
    if argv is None:
        return _reported(_supervise)
    return guarded(lambda: _run(argv, is_program=False))


def _supervise() -> int:
    from ..runtime.lifetime import tune_interpreter
    from .supervisor import in_child

    tune_interpreter()
    if sys.__stderr__ is not None and sys.stderr is sys.__stderr__:
        log = _Log(sys.__stderr__.fileno(), "w", closefd=False)
        sys.stderr = io.TextIOWrapper(
            log, sys.__stderr__.encoding, "backslashreplace", line_buffering=True
        )
    code = in_child(lambda: guarded(lambda: _run(sys.argv[1:], is_program=True)))
    gc.freeze()  # so that Python does not search all that was built for cycles as it exits
    return code


class _Log(io.FileIO):
    """Standard error. If it is full or closed, the command goes on and keeps its exit code."""

    def write(self, content: "ReadableBuffer") -> int:
        with suppress(OSError):
            super().write(content)
        return memoryview(content).nbytes


def _run(argv: Sequence[str], is_program: bool) -> int:
    from ..runtime.deadlines import TimeUp
    from .watching import watched

    wanted = argv[:1] if argv and argv[0] in COMMANDS else COMMANDS
    args = build_parser(wanted).parse_args(argv)
    try:
        with watched(args) if is_program else nullcontext():
            return int(args.run(args))
    except TimeUp as error:
        return _unknown(str(error), getattr(args, "json", False))
    except OverLimit as error:
        if error.limit != "memory":
            raise
        return _unknown(str(error), getattr(args, "json", False))


def _unknown(reason: str, as_json: bool) -> int:
    """The command was stopped outside any proof, such as while it read its input."""
    import json

    from ..kernel.data import printable

    record = {"status": "unknown", "answer": None, "certificate": None, "reason": reason}
    print(json.dumps(record) if as_json else printable(f"Unknown: {reason}."))
    return 3


def guarded(run: Callable[[], int]) -> int:
    """Run a command, and turn what can go wrong into a message and an exit code."""
    from ..kernel.command import tolerate_any_locale

    tolerate_any_locale()
    return _reported(run)


def _reported(run: Callable[[], int]) -> int:
    """Exit code 1 is only for a claim that is false or that its evidence does not support."""
    for name in ("stdout", "stderr"):
        if getattr(sys, name) is None:  # it was closed before the program began
            setattr(sys, name, open(os.devnull, "w"))  # noqa: SIM115
    try:
        code = run()
        sys.stdout.flush()
        return code
    except BrokenPipeError:
        _abandon_output()
        return 141
    except KeyboardInterrupt:
        print("\ninterrupted; the same command carries on from the finished work", file=sys.stderr)
        return 130
    except MemoryError:
        code, message = 3, "out of memory"
    except OSError as error:
        code = 2
        message = f"{error.filename}: {error.strerror}" if error.filename else str(error)
    except BoardproofError as error:
        code = 2 if isinstance(error, BadInput) else 1 if isinstance(error, Rejected) else 3
        message = str(error)
    except Exception:
        import traceback

        traceback.print_exc()
        code, message = 3, "boardproof itself failed, which says nothing about the claim"
    from ..kernel.data import printable

    try:
        sys.stdout.flush()
    except OSError:
        _abandon_output()
    print(f"error: {printable(message)}", file=sys.stderr)
    return code


def _abandon_output() -> None:
    """Python would try again to write what is left as it exits, and change the exit code."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
