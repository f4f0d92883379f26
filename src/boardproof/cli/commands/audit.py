"""check certificates again in Lean, from their statements"""

import argparse
from pathlib import Path

from ...kernel import command
from ...kernel.certificate.verdicts import announce, find_certificates
from ...runtime.machine import cores

EXAMPLE = "boardproof audit proofs"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("paths", nargs="+", type=Path, metavar="PATH", help="a certificate, or a folder of them")
    add("--statements", action="store_true", help="state each claim of a folder in full")
    add("--json", action="store_true", help="print only JSON on standard output")
    add("--jobs", type=int, default=cores(), metavar="N", help="certificates at a time")
    command.add_limit_argument(parser)


def run(args: argparse.Namespace) -> int:
    from ...audit.verdicts import STATUSES, audit

    limits, folders = command.read_limits(args.limit), list(find_certificates(args.paths))
    in_full = args.statements or len(folders) <= len(args.paths)
    verdicts = audit(folders, limits, args.jobs)
    return announce(verdicts, args.json, False, in_full, STATUSES)
