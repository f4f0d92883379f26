"""export a problem as DIMACS, OPB and SMT-LIB 2, or a certificate as DIMACS and LRAT"""

from __future__ import annotations

import argparse
import sys
from os.path import isdir
from pathlib import Path
from typing import TYPE_CHECKING

from ...kernel.command import add_limit_argument, read_limits
from ...kernel.data import integer, printable
from ...kernel.errors import BadInput, BadOption, OverLimit, Rejected
from ...kernel.folder import CERTIFICATE
from ...kernel.limits import Limits
from ...store.outputs import is_stream, make_folder, require_replaceable
from .. import problem_options
from ..outputs import add_force_argument, aside_from, output_argument, save

if TYPE_CHECKING:
    from ...formats.problem_file import ProblemFile
    from ...kernel.statement.model import Model

EXAMPLE = "boardproof encode bishops --at-least 15 --format dimacs"
SUFFIXES = {"dimacs": "cnf", "opb": "opb", "smtlib": "smt2"}
BOUNDS = ("exactly", "at_least", "at_most")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    problem_options.add_arguments(parser)
    parser.description = f"{__doc__}\n\nPROBLEM may be a certificate's folder."
    add = parser.add_argument_group("the export").add_argument
    for bound in BOUNDS:
        words = bound.replace("_", " ")
        add(f"--{bound.replace('_', '-')}", metavar="K", help=f"the measure must be {words} K")
    add("--measure", metavar="NAME", help="pieces (the default), army, colours or unattacked")
    add("--format", action="append", choices=SUFFIXES, help="the default is all three")
    about = "the folder to write in, or - to print one --format; default: exports/NAME"
    add("--out", type=output_argument, metavar="DIR", help=about)
    add_force_argument(parser)
    add_limit_argument(parser)


def run(args: argparse.Namespace) -> int:
    limits = read_limits(args.limit)
    if args.problem and Path(args.problem).name == CERTIFICATE:
        return _certificate(args, Path(args.problem).parent, limits)
    if args.problem and _is_certificate(args.problem):
        return _certificate(args, Path(args.problem), limits)
    return _problem(args, limits)


def _is_certificate(text: str) -> bool:
    """A folder that happens to have a bundled problem's name does not hide that problem."""
    from ...formats.bundled import bundled_problems

    return isdir(text) and (Path(text, CERTIFICATE).exists() or text not in bundled_problems())


def _certificate(args: argparse.Namespace, folder: Path, limits: Limits) -> int:
    from ...formats.exports.refutations import export_refutations
    from ...formats.problem_file import slug

    flags = (*problem_options.PROBLEM_FLAGS, *BOUNDS, "measure", "format")
    if given := problem_options.given_flags(args, flags):
        raise BadInput(f"{given[0]}: a certificate is exported as it stands, as DIMACS and LRAT")
    if not (folder / CERTIFICATE).exists():
        raise BadInput(f"{folder}: this folder has no {CERTIFICATE}; name one certificate's own")
    out = args.out or Path("exports", slug(folder.resolve().name))
    try:
        pairs = export_refutations(folder, out, limits, args.force)
    except BadOption:
        raise
    except (BadInput, Rejected) as error:  # as with `check`, a malformed certificate is rejected
        if isinstance(error, OverLimit) and error.limit == "memory":
            raise
        print(printable(f"rejected {folder}: {error}"), file=sys.stderr)
        return 1
    for cnf, lrat in pairs:
        for path in (cnf, cnf.with_suffix(".map"), lrat):
            print(f"wrote {printable(str(path))}")
    if not pairs:
        print("nothing to export: this certificate has no LRAT refutation", file=sys.stderr)
    return 0 if pairs else 3


def _problem(args: argparse.Namespace, limits: Limits) -> int:
    from ...api.exporting import model_text
    from ...api.problems import blaming

    stated = problem_options.read(args)
    with aside_from(args.out):
        for line in problem_options.echo(stated):
            print(line)
    with blaming(stated.path):
        model, words = _bounded(stated, args, limits)
    out = args.out or Path("exports", stated.name)
    forms = list(dict.fromkeys(args.format or SUFFIXES))
    if is_stream(out):
        if len(forms) > 1:
            raise BadOption("--out: only one export can be printed; choose it with --format")
        save(out, model_text(model, words, forms[0]), forms[0], args.force)
        return 0
    suffixes = {"map": "map"} | {form: SUFFIXES[form] for form in forms}
    paths = {form: out / f"{stated.name}.{suffix}" for form, suffix in suffixes.items()}
    contents = {form: model_text(model, words, form) for form in paths}
    make_folder(out)
    for form, path in paths.items():  # so that none is written unless all can be
        require_replaceable(path, force=args.force, content=contents[form])
    for form, path in paths.items():
        save(path, contents[form], form, force=True)
    return 0


def _bounded(stated: ProblemFile, args: argparse.Namespace, limits: Limits) -> tuple[Model, str]:
    """The problem with the bounds on its measure, and the same in English."""
    from ...formats.expressions import evaluate
    from ...kernel.statement.problem import ground

    bounds = {}
    for bound in BOUNDS:
        if (text := getattr(args, bound)) is not None:
            key = bound.replace("_", "-")
            bounds[key] = integer(evaluate(text, stated.parameters, f"--{key}"), f"--{key}", 0)
    if "exactly" in bounds and len(bounds) > 1:
        raise BadInput("--exactly cannot go with --at-least or --at-most")
    if not bounds and type(stated.question.get("exactly")) is int:
        bounds = {"exactly": stated.question["exactly"]}
    problem = stated.problem
    if bounds and type(problem["rules"]) is list:
        measure = problem_options.measure(args, stated.question) or "pieces"
        rule = {"rule": "measure", "measure": measure} | bounds
        problem = problem | {"rules": [*problem["rules"], rule]}
    elif args.measure is not None:
        raise BadInput("--measure means nothing without --exactly, --at-least or --at-most")
    grounded = ground(problem, limits)
    return grounded.model, grounded.words
