"""The flags that say how a problem is to look, which add to its file's `[display]`."""

import argparse
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from ..kernel.data import Json, choice
from ..kernel.errors import BadInput

if TYPE_CHECKING:
    from ..formats.problem_file import ProblemFile


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group("the picture").add_argument
    about = "star, lamp, mine, dot, circle, shade, a chessman, or up to three letters"
    add("--symbol", metavar="[KIND=]SYMBOL", action="append", help=about)
    add("--hide", metavar="KIND", action="append", help="leave this kind out of pictures")
    add("--counts", action="store_true", help="a number at the end of each row and column")
    add("--plain", action="store_true", help="for print: white squares, and no coordinates")


def of_problem(args: argparse.Namespace, stated: "ProblemFile") -> dict[str, Json]:
    """The file's table, checked, with what the flags add."""
    from ..api.problems import blaming
    from ..formats.problems import kind_names
    from ..render.display import read_display

    with blaming(stated.path):
        kinds = kind_names(stated.problem["pieces"])
        read_display(stated.display, kinds)
    return with_flags(args, stated.display, kinds)


def with_flags(
    args: argparse.Namespace, display: Mapping[str, Json], kinds: Sequence[str]
) -> dict[str, Json]:
    from ..render.display import read_symbol

    display = dict(display)
    if args.hide:
        hidden = [choice(kind, "--hide", kinds, "kind") for kind in args.hide]
        display["hidden"] = [*display.get("hidden", ()), *hidden]
    for entry in args.symbol or []:
        kind, _, symbol = entry.rpartition("=")
        drawn = [each for each in kinds if each not in display.get("hidden", ())]
        if not kind and len(drawn) != 1:
            raise BadInput("--symbol: say which kind has it, as in --symbol KIND=star")
        kind = choice(kind or drawn[0], "--symbol", kinds, "kind")
        display["symbols"] = display.get("symbols", {}) | {kind: read_symbol(symbol, "--symbol")}
    return display | {flag: True for flag in ("counts", "plain") if getattr(args, flag)}
