"""check certificates and write one HTML page about them"""

import argparse
import sys
from collections.abc import Iterator
from os.path import isdir
from pathlib import Path

from ...kernel.certificate.verdicts import Verdict, announce, find_certificates
from ...kernel.command import add_limit_argument, read_limits
from ...kernel.data import printable
from ...runtime.machine import cores
from ...store.outputs import require_replaceable
from ..outputs import add_force_argument, aside_from, output_argument, save

EXAMPLE = "boardproof report proofs --out report.html"
DEFAULT_PATHS = ("proofs", "certificates")
DEFAULT_OUT = Path("report.html")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    about = "a certificate, or a folder of them (default: proofs and certificates, if present)"
    add("paths", nargs="*", type=Path, metavar="PATH", help=about)
    add("--out", type=output_argument, metavar="FILE", help=f"default: {DEFAULT_OUT}")
    add("--title", default="Certified results", metavar="TEXT", help="the page's heading")
    add("--allow-unchecked", action="store_true", help="pass theorems that no solver checked")
    add("--statements", action="store_true", help="print each claim of a folder in full")
    add("--jobs", type=int, default=cores(), metavar="N", help="processes that check cases")
    add_force_argument(parser)
    add_limit_argument(parser)


def run(args: argparse.Namespace) -> int:
    from ...api.publishing import entry_for
    from ...render.report.failures import find_failures
    from ...render.report.page import Entry, page
    from ...running.checking import check_folder

    limits = read_limits(args.limit)
    require_replaceable(out := args.out or DEFAULT_OUT, force=args.force)
    paths = args.paths or [Path(name) for name in DEFAULT_PATHS if isdir(name)]
    folders = {folder.resolve(): folder for folder in find_certificates(paths)}
    failures = find_failures(paths, folders.values())
    unsettled = "".join(
        printable(f"{failure.status} when last verified: {failure.id}: {failure.message}") + "\n"
        for failure in failures.values()
    )
    if not folders:
        print(unsettled, end="")
        where = ", ".join(map(str, args.paths)) or " or ".join(DEFAULT_PATHS)
        print(f"nothing to check: no certificate in {printable(where)}", file=sys.stderr)
        return 3
    entries: list[Entry] = []

    def verdicts() -> Iterator[Verdict]:
        for folder in folders.values():
            verdict = check_folder(folder, limits, args.jobs, progress=True)
            entries.append(entry_for(verdict, limits))
            yield verdict

    in_full = args.statements or len(folders) <= len(paths)
    with aside_from(out):
        status = announce(verdicts(), False, args.allow_unchecked, in_full)
        print(unsettled, end="")
    save(out, page(entries, args.title, failures).rstrip("\n") + "\n", "html", args.force)
    return status
