"""draw a problem, or a certificate's solutions, as text, SVG or TikZ"""

from __future__ import annotations

import argparse
import sys
from os.path import isdir
from pathlib import Path
from typing import TYPE_CHECKING

from ...kernel.certificate.verdicts import find_certificates
from ...kernel.command import add_limit_argument, read_limits
from ...kernel.data import printable
from ...kernel.errors import BadInput
from ...kernel.folder import CERTIFICATE
from ...kernel.statement.problem import ground
from ...runtime.machine import cores
from ...store.outputs import require_replaceable
from .. import problem_options
from ..outputs import add_force_argument, output_argument, save

if TYPE_CHECKING:
    from ...render.show import Section

EXAMPLE = "boardproof show proofs/queens.classes --out classes.svg"
FORMATS = {".svg": "svg", ".tex": "tikz", ".tikz": "tikz", ".txt": "text"}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    problem_options.add_arguments(parser)
    add = parser.add_argument
    about = "default: what the suffix of --out says, or else text"
    add("--format", choices=("text", "svg", "tikz"), help=about)
    about = "write to this file, not to standard output"
    add("--out", type=output_argument, metavar="FILE", help=about)
    about = "when PROBLEM is a certificate's folder, draw only its Nth solution"
    add("--solution", type=int, metavar="N", help=about)
    add_force_argument(parser)
    add_limit_argument(parser)


def run(args: argparse.Namespace) -> int:
    from ...render import show, text
    from ...render.marks import clues_of
    from ...render.pictures import Picture

    limits, form = read_limits(args.limit), args.format or _format_of(args.out)
    if args.out:
        require_replaceable(args.out, force=args.force)
    sections: list[Section]
    if args.problem and _names_certificate(args.problem):
        from ...api.publishing import illustrated, theorem_examples
        from ...running.checking import check_folder

        verdict = check_folder(_only_certificate(args), limits, cores(), progress=True)
        if verdict.status != "proved":
            why = f"{verdict.status} {verdict.path}: {verdict.reason}"
            print(f"{printable(why)}; nothing is drawn", file=sys.stderr)
            return 1 if verdict.status == "rejected" else 3
        examples = theorem_examples(verdict, limits)
        sections = show.sections(illustrated(verdict), examples, args.solution)
    elif args.solution is not None:
        raise BadInput("--solution needs a certificate's folder, and this is a problem")
    else:
        problem = problem_options.read(args).problem
        grounded = ground(problem, limits)
        picture = Picture(grounded.model, None, marks=clues_of(problem))
        sections = [show.Section([grounded.words], [picture])]
    drawing = show.write(sections, form, colour=not args.out and text.wants_colour(sys.stdout))
    if args.out:
        save(args.out, drawing + "\n", form, args.force)
    else:
        print(drawing)
    return 0


def _format_of(out: Path | None) -> str:
    if out and out.suffix and out.suffix.lower() not in FORMATS:
        raise BadInput(f"--out: end the name in {', '.join(FORMATS)}, or give --format")
    return FORMATS.get(out.suffix.lower(), "text") if out else "text"


def _names_certificate(name: str) -> bool:
    """A folder with no certificate does not hide the bundled problem of the same name."""
    path = Path(name)
    if isdir(path):
        return path.name != name or any(find_certificates([path]))
    return path.name == CERTIFICATE


def _only_certificate(args: argparse.Namespace) -> Path:
    """The one certificate that PROBLEM names. Options that would change a problem are refused."""
    if flags := problem_options.given_flags(args, problem_options.PROBLEM_FLAGS):
        raise BadInput(f"{flags[0]}: a certificate is drawn as it stands")
    folders = list(find_certificates([Path(args.problem)]))
    if not folders:
        raise BadInput(f"{args.problem}: this folder holds no certificate")
    if len(folders) > 1:
        raise BadInput(
            f"{args.problem}: this folder holds {len(folders)} certificates; name one, such as"
            f" {folders[0]}, or use `boardproof report`"
        )
    return folders[0]
