"""The command line of `python -m boardproof.kernel`, which `boardproof check` shares."""

import argparse
import io
import os
import resource
import sys
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path
from time import monotonic
from typing import Any

from .certificate.verdicts import Verdict, announce, find_certificates, judge
from .data import choice, printable
from .errors import BadInput, WorkerLost
from .evidence.cases import Case, Function, Spread, in_processes
from .evidence.checker import Checker
from .folder import Folder
from .limits import DEFAULT_LIMITS, Limits

SECONDS_BETWEEN_LINES = 4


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
        return _check(args)
    except BrokenPipeError:
        return 3
    except (BadInput, OSError, WorkerLost) as error:  # none of which rejects a claim
        _say(f"error: {error}")
        return 3 if isinstance(error, WorkerLost) else 2


def _check(args: argparse.Namespace) -> int:
    limits, folders = read_limits(args.limit), list(find_certificates(args.paths))
    if limits.memory:
        _cap_memory(limits.memory)

    def verdict(path: Path) -> Verdict:
        forecast = _Forecast(path)
        spread = partial(forecast.following, partial(in_processes, args.jobs))
        folder = Folder(path, limits)
        return judge(Checker(folder, spread=spread, jobs=args.jobs, tell=forecast.tell))

    in_full = args.statements or len(folders) <= len(args.paths)
    return announce(map(verdict, folders), args.json, args.allow_unchecked, in_full)


class _Forecast:
    """Says how long a check will take, since plain Python is far slower than compiled loops."""

    def __init__(self, path: Path) -> None:
        self.path, self.share = path, 0.0
        self.begun = self.told = self.said = monotonic()

    def tell(self, done: str, share: float) -> None:
        now = monotonic()
        if share < self.share:  # another computation has begun
            self.begun = self.told
        self.share, self.told = share, now
        if 0 < share < 1 and now > self.said + SECONDS_BETWEEN_LINES:
            self.said, minutes = now, (now - self.begun) * (1 - share) / share / 60
            _say(f"{self.path}: {done}; about {minutes:,.1f} minutes left in plain Python")

    def following(
        self, spread: Spread, function: Function, shared: Any, cases: list[Case]
    ) -> Iterator[Any]:
        total, spent = max(1, sum(case.cost for case in cases)), 0
        for case, result in zip(cases, spread(function, shared, cases), strict=False):
            spent += case.cost
            self.tell(f"{case.number + 1} of {len(cases)} cases done", spent / total)
            yield result


def _say(line: str) -> None:
    with suppress(OSError):
        print(printable(line), file=sys.stderr)
