"""check certificates, trusting neither the solver nor the encoder"""

import argparse

from ...kernel import command
from ...kernel.certificate.verdicts import announce, find_certificates
from ...runtime.machine import cores

EXAMPLE = "boardproof check proofs"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    command.add_arguments(parser)
    parser.set_defaults(jobs=cores())
    about = "check the cases of long proofs on this Dask cluster, whose workers are then trusted"
    parser.add_argument("--scheduler", metavar="ADDRESS", help=about)


def run(args: argparse.Namespace) -> int:
    from ...running.checking import check_folder, reach

    limits, folders = command.read_limits(args.limit), list(find_certificates(args.paths))
    reach(args.scheduler)
    verdicts = (check_folder(path, limits, args.jobs, args.scheduler, True) for path in folders)
    in_full = args.statements or len(folders) <= len(args.paths)
    return announce(verdicts, args.json, args.allow_unchecked, in_full)
