"""draw a problem, or a certificate's solutions, as text, SVG or TikZ"""

from __future__ import annotations

import argparse
import sys
from dataclasses import replace
from os.path import isdir
from pathlib import Path
from typing import TYPE_CHECKING

from ...kernel.certificate.verdicts import Verdict, find_certificates
from ...kernel.command import add_limit_argument, read_limits
from ...kernel.data import printable
from ...kernel.errors import BadInput
from ...kernel.folder import CERTIFICATE, Folder
from ...kernel.limits import Limits
from ...kernel.statement.problem import ground
from ...kernel.statement.questions import BEST
from ...runtime.machine import cores
from ...store.outputs import STANDARD_OUTPUT, require_replaceable
from .. import display_options, problem_options
from ..outputs import add_force_argument, aside_from, output_argument, save

if TYPE_CHECKING:
    from ...api.results import Result
    from ...formats.problem_file import ProblemFile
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
    add("--solved", action="store_true", help="draw a problem with a solution, which is proved")
    add("--unsolved", action="store_true", help="draw a certificate's problem, with no solution")
    display_options.add_arguments(parser)
    add_force_argument(parser)
    add_limit_argument(parser)


def run(args: argparse.Namespace) -> int:
    from ...render import show, text, tikz

    limits, form = read_limits(args.limit), args.format or _format_of(args.out)
    if args.unsolved and (args.solved or args.solution is not None):
        raise BadInput("--unsolved draws no solution, so it goes without --solved and --solution")
    if args.out:
        require_replaceable(args.out, force=args.force)
    if args.problem and _names_certificate(args.problem):
        from ...running.checking import check_folder

        verdict = check_folder(_only_certificate(args), limits, cores(), progress=True)
        if verdict.status != "proved":
            why = f"{verdict.status} {verdict.path}: {verdict.reason}"
            print(f"{printable(why)}; nothing is drawn", file=sys.stderr)
            return 1 if verdict.status == "rejected" else 3
        sections = _of_certificate(verdict, args, limits)
    elif args.solution is not None:
        raise BadInput("--solution needs a certificate's folder; for a problem, say --solved")
    else:
        stated = problem_options.read(args)
        with aside_from(args.out or (None if form == "text" else STANDARD_OUTPUT)):
            for line in problem_options.echo(stated):
                print(line)
        if not args.solved:
            sections = [_unsolved(stated, args, limits)]
        elif (result := _solve(stated, args, limits)).status == "proved":
            sections = [_solved(result)]
        else:
            print(f"{printable(str(result))} Nothing is drawn.", file=sys.stderr)
            return 3
    drawing = show.write(sections, form, colour=not args.out and text.wants_colour(sys.stdout))
    if form == "tikz" and tikz.TOO_LARGE in drawing:
        print(f"note: {tikz.TOO_LARGE}", file=sys.stderr)
    if args.out:
        save(args.out, drawing + "\n", form, args.force)
    else:
        print(drawing)
    return 0


def _unsolved(stated: ProblemFile, args: argparse.Namespace, limits: Limits) -> Section:
    from ...api.problems import blaming
    from ...render.display import read_display
    from ...render.pictures import puzzle
    from ...render.show import Section

    display = read_display(display_options.of_problem(args, stated))
    with blaming(stated.path):
        words = ground(stated.problem, limits).words
        return Section([words], [puzzle(stated.problem, limits, display)])


def _solve(stated: ProblemFile, args: argparse.Namespace, limits: Limits) -> Result:
    """Find a solution of the file's own question, which is a best one if it asks for that."""
    from ...api.problems import blaming
    from ...api.proving import prove_data
    from ...prover.settings import Settings

    display, own = display_options.of_problem(args, stated), stated.question
    exactly = own["ask"] if own.get("ask") in BEST else own.get("exactly")
    question = {"ask": "find"}
    if exactly is not None:
        question |= {"exactly": exactly, "measure": own.get("measure", "pieces")}
    with blaming(stated.path):
        result = prove_data(stated.problem, question, None, Settings(limits=limits, progress=True))
    if result.answer is False:
        print("note: there is no solution to draw", file=sys.stderr)
    return replace(result, _display=display)


def _solved(result: Result) -> Section:
    from ...api.results import pictures_of
    from ...render.show import Section

    return Section([str(result)], pictures_of(result, 1))


def _of_certificate(verdict: Verdict, args: argparse.Namespace, limits: Limits) -> list[Section]:
    from ...api.publishing import illustrated, theorem_examples
    from ...prover.analysis.sums import colouring
    from ...render import show
    from ...render.display import read_display
    from ...render.pictures import puzzle
    from ...render.report.label import read_label

    examples = theorem_examples(verdict, limits)
    models = [finding.model for finding in verdict.findings] + [each.model for each in examples]
    kinds = list(dict.fromkeys(kind.name for model in models for kind in model.kinds))
    display = read_display(
        display_options.with_flags(args, read_label(verdict.path).display, kinds)
    )
    if not args.unsolved:
        examples = [example._replace(display=display) for example in examples]
        return show.sections(illustrated(verdict), examples, args.solution, display, colouring)
    if not verdict.findings:
        raise BadInput("--unsolved: a theorem is about no one board")
    own = Folder(verdict.path, limits).certificate()["problem"]
    finding = next((f for f in verdict.findings if f.problem == own), verdict.findings[0])
    return [show.Section([finding.setting], [puzzle(finding.problem, limits, display)])]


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
