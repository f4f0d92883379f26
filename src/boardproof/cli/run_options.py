"""The flags that say how to run a proof, which several commands share."""

import argparse
import math

from ..kernel.command import add_limit_argument, read_limits
from ..kernel.errors import BadInput
from ..prover.settings import Settings
from ..runtime.machine import cores
from .outputs import add_force_argument


def add_arguments(parser: argparse.ArgumentParser, cluster: bool = True) -> None:
    add = parser.add_argument
    add("--timeout", type=float, metavar="SECONDS", help="give up on a question after this long")
    add(
        "--jobs",
        type=int,
        default=cores(),
        metavar="N",
        help="processes to use (default: all cores)",
    )
    parser.set_defaults(scheduler=None)
    if cluster:
        add("--scheduler", metavar="ADDRESS", help="run long proofs on this Dask cluster")
    about = "lrat: a CNF and its refutation, which other tools can check (default: any)"
    add("--evidence", choices=("any", "lrat"), default="any", help=about)
    add("--json", action="store_true", help="print only JSON on standard output")
    add_force_argument(parser)
    add_limit_argument(parser)


def settings(args: argparse.Namespace) -> Settings:
    if args.jobs < 1:
        raise BadInput(f"--jobs: expected 1 or more, found {args.jobs}")
    if args.timeout is not None and not 0 < args.timeout < math.inf:
        raise BadInput(f"--timeout: expected a positive number of seconds, found {args.timeout}")
    limits = read_limits(args.limit)
    return Settings(
        args.timeout, args.jobs, args.scheduler, limits, True, args.evidence, force=args.force
    )
