"""The command line of `python -m boardproof.kernel`, which `boardproof check` shares."""

import argparse
import io
import os
import resource
import sys
from functools import partial
from pathlib import Path

from .certificate.verdicts import announce, find_certificates, judge
from .data import choice, printable
from .errors import BadInput
from .evidence.cases import in_processes
from .evidence.checker import Checker
from .folder import Folder
from .limits import DEFAULT_LIMITS, Limits


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("paths", nargs="+", type=Path, metavar="PATH", help="a certificate, or a folder of them")
    add("--allow-unchecked", action="store_true", help="pass theorems that no solver checked")
    add("--statements", action="store_true", help="state each claim of a folder in full")
    add("--json", action="store_true", help="print only JSON on standard output")
    add("--jobs", type=int, default=cores(), metavar="N", help="processes that check cases")
    add_limit_argument(parser)


def add_limit_argument(parser: argparse.ArgumentParser) -> None:
    about = f"change one of the limits: {', '.join(Limits._fields)}"
    parser.add_argument("--limit", action="append", default=[], metavar="NAME=VALUE", help=about)


def read_limits(settings: list[str]) -> Limits:
    limits = DEFAULT_LIMITS
    for setting in settings:
        name, _, value = setting.partition("=")
        choice(name, "--limit", Limits._fields, "limit")
        if not value.isdecimal() or len(value) > 30:
            raise BadInput(f"--limit: expected {name}=N with a whole number N")
        limits = limits._replace(**{name: int(value)})
    return limits


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def tolerate_any_locale() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")


def _cap_memory(size: int) -> None:
    """For each process, since the standard library cannot watch them all."""
    _, ceiling = resource.getrlimit(resource.RLIMIT_AS)
    if size < (sys.maxsize if ceiling == resource.RLIM_INFINITY else ceiling):
        resource.setrlimit(resource.RLIMIT_AS, (size, ceiling))


def main() -> int:
    parser = argparse.ArgumentParser(
        "python -m boardproof.kernel",
        description="Check certificates with the standard library alone.",
        epilog="example: python -m boardproof.kernel proofs --allow-unchecked",
    )
    add_arguments(parser)
    args = parser.parse_args()
    tolerate_any_locale()
    try:
        limits, folders = read_limits(args.limit), list(find_certificates(args.paths))
    except BadInput as error:
        print(f"error: {printable(str(error))}", file=sys.stderr)
        return 2
    if limits.memory:
        _cap_memory(limits.memory)
    spread = partial(in_processes, args.jobs)
    verdicts = (
        judge(Checker(Folder(path, limits), spread=spread, jobs=args.jobs)) for path in folders
    )
    try:
        in_full = args.statements or len(folders) <= len(args.paths)
        return announce(verdicts, args.json, args.allow_unchecked, in_full)
    except BrokenPipeError:
        return 3
