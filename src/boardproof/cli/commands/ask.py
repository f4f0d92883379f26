"""The commands find, max, min, count and unique."""

import argparse
import json
import sys
from dataclasses import replace
from hashlib import sha256
from pathlib import Path
from typing import TYPE_CHECKING

from ...kernel.data import Json, printable
from ...kernel.statement.words import plural
from .. import display_options, problem_options, run_options
from ..outputs import output_argument

if TYPE_CHECKING:
    from ...api.results import Result
    from ...formats.boards.source import Drawing
    from ...formats.problem_file import ProblemFile

ABOUT = {
    "find": ("find a placement, or prove that there is none", "boardproof find eight-stars"),
    "max": ("prove how many pieces fit", "boardproof max bishops --set m=20 --set n=31"),
    "min": (
        "prove how few pieces suffice",
        "boardproof min --board 8x8 --piece queen --rule dominating",
    ),
    "count": (
        "count the placements, or their classes",
        "boardproof count queens --set n=8 --up-to-symmetry --list",
    ),
    "unique": (
        "prove that a puzzle has no solution, one, or several",
        "boardproof unique sudoku",
    ),
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    problem_options.add_arguments(parser)
    problem_options.add_question_arguments(parser)
    add = parser.add_argument
    if parser.prog.endswith("count"):
        add("--list", action="store_true", help="show every solution, or one from each class")
        add("--by", metavar="MEASURE", help="a number for each value of a measure, such as pieces")
    elif not parser.prog.endswith("unique"):
        add_seed_argument(parser, "choose another solution, the same one for the same N")
    add("--graphs", metavar="FILE|-", help="ask about each graph6 or sparse6 line, for a table")
    add_out_argument(parser)
    display_options.add_arguments(parser)
    run_options.add_arguments(parser)


def add_seed_argument(parser: argparse.ArgumentParser, about: str) -> None:
    def natural(text: str) -> int:
        if not (text.isascii() and text.isdigit()):
            raise argparse.ArgumentTypeError("expected a whole number, 0 or more")
        return int(text)

    parser.add_argument("--seed", type=natural, metavar="N", help=about)


def add_out_argument(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--out",
        type=output_argument,
        metavar="DIR",
        help="the certificate's folder (default: in certificates)",
    )


def folder_for(args: argparse.Namespace, name: str, claim: Json) -> Path:
    """The folder that `--out` names, or else one that no other claim has."""
    return Path(args.out or Path("certificates", f"{args.command}-{name}-{_digest(claim)[:8]}"))


def _digest(claim: Json) -> str:
    return sha256(json.dumps(claim, sort_keys=True, default=str).encode()).hexdigest()[:16]


def run(args: argparse.Namespace) -> int:
    if args.graphs is not None:
        from ..graph_streams import answer_each

        return answer_each(args, lambda graph: _answer_graph(args, graph))
    stated, question, result = _answer(args, None)
    if args.json:
        read_as = {"read_as": stated.read_as} if stated.read_as else {}
        print(json.dumps(_record(result, args) | read_as))
    else:
        for line in problem_options.echo(stated):
            print(line)
        _show(result, question, getattr(args, "list", False))
    return 0 if result.status == "proved" else 3


def _answer(
    args: argparse.Namespace, graph: "Drawing | None"
) -> tuple["ProblemFile", Json, "Result"]:
    from ...api.problems import blaming
    from ...api.proving import prove_data
    from ...api.results import keep_display
    from ...runtime.deadlines import time_limit

    listed = frozenset([1] if getattr(args, "list", False) else [])
    seed = getattr(args, "seed", None)
    settings = replace(run_options.settings(args), listed=listed, seed=seed)
    with time_limit(args.timeout):
        stated = problem_options.read(args, graph=graph)
        question = problem_options.question(args, args.command, stated.question, stated.parameters)
        if getattr(args, "by", None) is not None:
            by = argparse.Namespace(measure=args.by)
            question["by"] = problem_options.measure(by, stated.question)
        display = display_options.of_problem(args, stated)
        claim = [stated.problem, question] if seed is None else [stated.problem, question, seed]
        if graph:  # the certificates of a stream share a folder
            out = folder_for(args, f"{stated.name}-graphs", question) / _digest(claim)
        else:
            out = folder_for(args, stated.name, claim)
        with blaming(stated.path):
            result = prove_data(stated.problem, question, out, settings)
    result = replace(result, _display=display)
    keep_display(result)
    return stated, question, result


def _answer_graph(args: argparse.Namespace, graph: "Drawing") -> tuple["Result", Json]:
    _, _, result = _answer(args, graph)
    return result, _record(result, args)


def _record(result: "Result", args: argparse.Namespace) -> dict[str, Json]:
    record = {key: result.record()[key] for key in ("status", "answer", "certificate", "trust")}
    if result.status == "unknown":
        best = result.solutions[0] if result.solutions else None
        bounds = {"lower": result.lower, "upper": result.upper}
        return record | {"bounds": bounds, "best": best, "reason": result.reason}
    if (
        getattr(args, "list", False)
        or args.command == "unique"
        or getattr(args, "seed", None) is not None
    ):
        record["solutions"] = result.solutions
    return record


def _show(result: "Result", question: Json, listing: bool) -> None:
    """A count that is not listed shows two solutions, so that a setter sees how they differ."""
    from ...api.results import pictures_of
    from ...render import text

    pictures = pictures_of(result, None if listing else 2)
    if result.status != "proved":
        pictures = [picture._replace(caption="the best so far") for picture in pictures]
    elif len(pictures) > 1:
        pictures = [p._replace(caption=f"no. {n}") for n, p in enumerate(pictures, 1)]
    if pictures:
        print(text.gallery(pictures, text.wants_colour(sys.stdout)), end="\n\n")
    print(printable(str(result)))
    if result.status == "proved":
        if "by" in question and result.answer:
            print(_by_value(question, result))
        remark = ""
        if question["ask"] == "count" and result.answer == 1:
            remark = " (unique up to symmetry)" if "group" in question else " (unique)"
        print(f"answer: {json.dumps(result.answer)}{remark}")
        print(f"proved: checked by {result.trust}")
        print(f"certificate: {printable(str(result.certificate))}")


def _by_value(question: Json, result: "Result") -> str:
    from ...formats.tables import text_table

    answer, noun = result.answer, result._findings[0].model.solution_noun
    measure = question["by"]["measure"] if type(question["by"]) is dict else question["by"]
    rows = [(str(value), str(number)) for value, number in answer]
    heading = (measure, "classes" if "group" in question else plural(noun))
    return text_table(heading, [*rows, ("all", str(sum(number for _, number in answer)))])
