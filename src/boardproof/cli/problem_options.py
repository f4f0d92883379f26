"""The flags that state a problem and a question, which several commands share."""

from __future__ import annotations

import argparse
from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING

from ..kernel.data import Json, shown
from ..kernel.errors import BadInput
from ..kernel.statement.questions import BEST
from .flags import COUNTS, FAMILIES, PROBLEM_FLAGS, given_flags, pairs_of

if TYPE_CHECKING:
    from ..formats.boards.source import Drawing
    from ..formats.problem_file import ProblemFile

__all__ = ["PROBLEM_FLAGS", "given_flags"]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "problem", metavar="PROBLEM", nargs="?", help="a problem file, or a bundled problem's name"
    )
    add = parser.add_argument_group("the problem").add_argument
    add("--set", metavar="NAME=VALUE", action="append", help="give a parameter its value")
    add(
        "--board", help="8x8, 4x4x4, hex:4, triangle:8, a FEN, or a file: a diagram, table or graph"
    )
    add("--wrap", metavar="HOW", help="join the edges: cylinder, torus or mobius")
    add(
        "--piece",
        action="append",
        help="queen, rook+knight, leaper:1,2, rider:1,0:one-way or white=queen; once for each kind",
    )
    add(
        "--blocks",
        metavar="KIND|all",
        action="append",
        help="pieces of this kind stop riders; --rule is then about the other kinds, if any",
    )
    add(
        "--rule",
        action="append",
        help="non-attacking, dominating, total-dominating, connected, tiling, maximal, "
        "no-three-in-line, distinct-vectors and others; none is implied",
    )
    add("--regions", metavar="FILE", help="a diagram with each square's region")
    for family in FAMILIES:
        add(f"--per-{family}", metavar="K", help=f"exactly K pieces in each {family}")

    add = parser.add_argument_group("tiles and routes").add_argument
    add(
        "--tile",
        metavar="NAME|FILE",
        action="append",
        help="domino, pentominoes, tromino:L, soma, rectangle:2x3, or a file of drawings",
    )
    add("--each", metavar="K", help="exactly K of each tile (default: any number)")
    add("--orientations", metavar="HOW", help="free, one-sided or fixed")
    add("--route", metavar="SORT", help="closed-tour, open-tour, loop or path, of the --piece")
    add("--ends", metavar="SQUARE", nargs="+", help="one or both ends of the route, as in 1,1 9,9")
    add("--move", metavar="SQUARE", nargs=2, action="append", help="a move that the route has")

    add = parser.add_argument_group("how to read a file").add_argument
    add(
        "--legend",
        metavar="MARK=MEANING",
        action="append",
        help="what a mark is: free, barred, wall, a piece, dominated, or a clue as in "
        "digits=wall+beside, digits=barred+around and digits=sides; space=free for a space",
    )
    add("--size", metavar="RxC", help="the rows and columns that the diagram has")
    add("--shape", help="what a diagram with unequal rows is: ragged, hex, triangle or honeycomb")
    add(
        "--board-format",
        metavar="NAME",
        help="grid, boxes, csv, markdown, latex, array, fen, points, dimacs, graph6, sparse6, "
        "edge-list, adjacency-list, adjacency-matrix, gml or graphml",
    )


def add_question_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group("the question").add_argument
    add("--exactly", metavar="K|max|min", help="only placements whose measure is K, or the best")
    add(
        "--up-to-symmetry",
        action="store_true",
        help="count classes under the turns and reflections that keep the board",
    )
    add("--group", metavar="NAME", help="count classes under this group, such as board+rename")
    add(
        "--measure",
        metavar="NAME",
        help="pieces (the default), weight, moves, army, colours or unattacked",
    )


def read(
    args: argparse.Namespace, varied: Mapping[str, int] | None = None, graph: Drawing | None = None
) -> ProblemFile:
    """The problem that the arguments state, on the `graph` if there is one.

    `varied` sets more parameters, as `--set` does.
    """
    from ..formats.sense import require_weights_used
    from .stating import stated_by

    parameters = _parameters(args)
    if repeated := parameters.keys() & (varied or {}):
        raise BadInput(f"--set: {min(repeated)} runs over the range, so it cannot be set")
    stated = stated_by(args, parameters | dict(varied or {}), graph)._replace(name=_name(args))
    if hasattr(args, "measure"):
        flags = {flag: getattr(args, flag, None) for flag in ("exactly", "measure", "by")}
        ask = getattr(args, "command", None)
        if ask in ("sequence", "formula"):
            ask = args.ask or stated.question.get("ask")
        asked = stated.question | {"ask": ask} | {key: flags[key] for key in flags if flags[key]}
        require_weights_used(stated.problem, asked, "--measure {}")
    return stated


def echo(stated: ProblemFile) -> list[str]:
    """The lines that say how the problem's drawings were read. JSON has `stated.read_as`."""
    from ..formats.boards.echo import in_words

    return in_words(stated.read_as)


def question(
    args: argparse.Namespace,
    ask: str,
    defaults: Mapping[str, Json],
    parameters: Mapping[str, int] | None = None,
) -> dict[str, Json]:
    """The kernel's question. `--exactly` may use the `parameters`, by default those of `--set`."""
    from ..formats.expressions import evaluate
    from ..formats.problem_file import with_defaults

    if ask in BEST and args.exactly is not None:
        raise BadInput(f"--exactly means nothing for {ask}; it goes with find, count and unique")
    if ask not in ("count", "unique") and (flags := given_flags(args, ("up_to_symmetry", "group"))):
        raise BadInput(f"{flags[0]} means nothing for {ask}; it goes with count and unique")
    given: dict[str, Json] = {}
    if args.exactly in BEST:
        given["exactly"] = args.exactly
    elif args.exactly is not None:
        values = _parameters(args) if parameters is None else parameters
        given["exactly"] = evaluate(args.exactly, values, "--exactly (K, max or min)")
    if args.up_to_symmetry or args.group is not None:
        given["group"] = _group(args.group, args.up_to_symmetry)
    if args.measure is not None:
        given["measure"] = measure(args, defaults)
    asked = with_defaults(ask, given, defaults)
    if args.measure is not None and ask not in BEST and "exactly" not in asked:
        raise BadInput(f"--measure means nothing for {ask} without --exactly")
    return asked


def measure(args: argparse.Namespace, defaults: Mapping[str, Json]) -> Json:
    """The measure asked for, if any. Naming the file's own measure keeps its options."""
    own = defaults.get("measure")
    names = (None, own.get("measure") if type(own) is dict else own)
    return own if args.measure in names else args.measure


def _group(group: str | None, up_to_symmetry: bool) -> str:
    """With both flags, a named group that says nothing of turns or reflections gains them all."""
    if group is None:
        return "board"
    extends = up_to_symmetry and set(group.split("+")) <= {"rename", "shifts"}
    return f"board+{group}" if extends else group


def _parameters(args: argparse.Namespace) -> dict[str, int]:
    from ..formats.expressions import evaluate

    pairs = pairs_of(args.set, "--set", "NAME=VALUE")
    return {name: evaluate(value, {}, f"--set {shown(name)}") for name, value in pairs.items()}


def _name(args: argparse.Namespace) -> str:
    """A folder's name that tells apart the problems that someone is likely to ask in turn."""
    from ..formats.problem_file import slug

    files = [Path(text).stem for text in (args.problem, args.board, args.regions) if text]
    values = [f"{name}{value}" for name, value in _parameters(args).items()]
    counts = [f"{count}-{flag}" for flag in COUNTS if (count := getattr(args, flag))]
    kinds = [*(args.piece or []), *(Path(tile).stem for tile in args.tile or []), args.route or ""]
    return slug(*files, *values, args.wrap or "", *kinds, *(args.rule or []), *counts)
