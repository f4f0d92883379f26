"""check certificates and write one HTML page about them"""

import argparse
import sys
from collections.abc import Iterator
from os.path import isdir, lexists
from pathlib import Path

from ...kernel.certificate.verdicts import Verdict, announce, find_certificates
from ...kernel.command import add_limit_argument, cores, read_limits
from ...kernel.data import printable
from ...store.outputs import begins, not_ours
from ..outputs import output_argument, require_writable, write_output

EXAMPLE = "boardproof report proofs --out report.html"
DEFAULT_PATHS = ("proofs", "certificates")
DEFAULT_OUT = Path("report.html")
OUR_PAGE = (  # how every release begins the page
    rb'\s*<!doctype html>\n<html lang="en">\n<head>\n(<meta [^\n]*\n)*'
    rb'<meta http-equiv="Content-Security-Policy" content="default-src .none.; style-src'
    rb' .unsafe-inline.; img-src data:">\n<link rel="icon" href="data:,">'
)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    about = "a certificate, or a folder of them (default: proofs and certificates, if present)"
    add("paths", nargs="*", type=Path, metavar="PATH", help=about)
    add("--out", type=output_argument, metavar="FILE", help=f"default: {DEFAULT_OUT}")
    add("--title", default="Certified results", metavar="TEXT", help="the page's heading")
    add("--allow-unchecked", action="store_true", help="pass theorems that no solver checked")
    add("--statements", action="store_true", help="print each claim of a folder in full")
    add("--jobs", type=int, default=cores(), metavar="N", help="processes that check cases")
    add_limit_argument(parser)


def run(args: argparse.Namespace) -> int:
    from ...api.checking import check_folder
    from ...api.publishing import entry_for
    from ...render.report.failures import find_failures
    from ...render.report.page import Entry, page

    limits = read_limits(args.limit)
    require_writable(out := args.out or DEFAULT_OUT)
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
    if not args.out and lexists(out) and not begins(out.resolve(), OUR_PAGE):
        raise not_ours(out)
    entries: list[Entry] = []

    def verdicts() -> Iterator[Verdict]:
        for folder in folders.values():
            verdict = check_folder(folder, limits, args.jobs)
            entries.append(entry_for(verdict, limits))
            yield verdict

    in_full = args.statements or len(folders) <= len(paths)
    status = announce(verdicts(), False, args.allow_unchecked, in_full)
    print(unsettled, end="")
    write_output(out, page(entries, args.title, failures))
    return status
