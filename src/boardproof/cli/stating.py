"""From flags to a problem: one that they state in full, or a file's with what they change."""

import argparse
import re
from collections.abc import Mapping
from pathlib import Path

from ..formats.boards.reader import side_expressions
from ..formats.boards.source import Drawing, Reading
from ..formats.expressions import evaluate
from ..formats.numbering import Numbering
from ..formats.parameters import Substitution
from ..formats.pieces import read_piece
from ..formats.problem_file import ProblemFile, read_problem_file
from ..formats.problems import Given, assemble, kind_names
from ..formats.sense import require_plain_rows
from ..formats.tiles import is_tile
from ..kernel.command import read_limits
from ..kernel.data import Json, choice, integer, shown
from ..kernel.errors import BadInput
from ..kernel.statement.board import WRAPS
from ..kernel.statement.routes import ROUTES
from ..kernel.statement.rules import ATTACK_RULES, PLAIN_RULES, rule_name
from .flags import COUNTS, FAMILIES, KIND_FLAGS, READING_FLAGS, given_flags, pairs_of


def stated_by(
    args: argparse.Namespace, parameters: dict[str, int], graph: Drawing | None
) -> ProblemFile:
    board = "--graphs" if graph else args.board
    given = Given(board, args.regions, _reading(args), parameters, graph)
    stated = _from_flags(args, given) if args.problem is None else _from_file(args, given)
    problem = stated.problem
    if args.per_region is not None and "regions" not in problem["board"]:
        raise BadInput("--per-region: the board has no regions; draw them in --regions FILE")
    if args.each is not None:
        tiles = [[kind["name"]] for kind in problem["pieces"] if is_tile(kind)]
        kinds = tiles if 0 < len(tiles) < len(problem["pieces"]) else "each"
        each = {
            "rule": "count",
            "of": kinds,
            "exactly": _count(args.each, "--each", stated.parameters),
        }
        problem = problem | {"rules": [*problem["rules"], each]}
    if args.wrap is not None:
        own = problem["board"].get("wrap", args.wrap)
        if own != choice(args.wrap, "--wrap", WRAPS, "wrap"):
            raise BadInput(f"--wrap: the problem's board already has wrap = {shown(own)}")
        problem = problem | {"board": problem["board"] | {"wrap": own}}
    if given_flags(args, ("board", "regions", "piece", "rule", "each", "wrap", *COUNTS)):
        stated = stated._replace(title=None, published=None)  # they are about another problem
    return stated._replace(problem=problem)


def _reading(args: argparse.Namespace) -> Reading:
    drawn = args.board is not None and side_expressions(args.board) is None
    if not drawn and args.regions is None and (flags := given_flags(args, READING_FLAGS)):
        raise BadInput(f"{flags[0]} describes a diagram, in --board FILE or --regions FILE")
    entries = [part for entry in args.legend or [] for part in re.split(r"(?<=\w),(?=.+=)", entry)]
    legend = pairs_of(entries, "--legend", "MARK=MEANING, such as X=wall")
    size = None
    if args.size is not None:
        if not (sides := re.fullmatch(r"([1-9][0-9]{0,6}) *[xX×] *([1-9][0-9]{0,6})", args.size)):
            raise BadInput(
                f"--size: expected rows and columns, as in 8x10, found {shown(args.size)}"
            )
        size = [int(sides[1]), int(sides[2])]
    limits = read_limits(getattr(args, "limit", None) or [])
    options = (legend, args.shape, size, args.board_format)
    return Reading(*options, flags=True, wrapped=args.wrap is not None, limits=limits)


def _from_file(args: argparse.Namespace, given: Given) -> ProblemFile:
    if flags := given_flags(args, KIND_FLAGS):
        raise BadInput(f"{flags[0]}: a PROBLEM has its own pieces; give one or the other")
    stated = read_problem_file(args.problem, given.parameters, given)
    problem = stated.problem | {"rules": stated.problem["rules"] + _rules(args, stated.parameters)}
    if args.piece:
        problem["pieces"] = _moving_as(problem["pieces"], args.piece)
    return stated._replace(problem=problem)


def _moving_as(kinds: list[Json], pieces: list[str]) -> list[Json]:
    """A problem about a graph's neighbours, which wazirs attack, on the graph of another piece."""
    tables = [{"name": kind} if type(kind) is str else kind for kind in kinds]
    moves = [table.get("moves", table["name"]) for table in tables]
    piece = read_piece(pieces[0])
    only_wazirs = "wazir" in moves and all(each in ("wazir", "stone") for each in moves)
    if len(pieces) > 1 or is_tile(piece) or not only_wazirs:
        raise BadInput("--piece: this PROBLEM has its own pieces; give one or the other")
    new = {"name": piece, "moves": piece} if type(piece) is str else piece
    changed = []
    for table, old in zip(tables, moves, strict=True):
        name = new["name"] if table["name"] == "wazir" else table["name"]
        changed.append(table | new | {"name": name} if old == "wazir" else table)
    return changed


def _from_flags(args: argparse.Namespace, given: Given) -> ProblemFile:
    if given.board is None and given.regions is None:
        raise BadInput("give a PROBLEM (see `boardproof list`), or --board and --piece")
    if args.regions is not None and args.per_region is None:
        raise BadInput("--regions: say how many pieces each one holds, with --per-region K")
    _require_parameters_used(args, given.parameters)
    kinds, rules = _kinds(args, given.parameters), _rules(args, given.parameters)
    problem, read_as, nodes, drawn = assemble(
        {"board": {}, "pieces": kinds, "rules": rules}, Path(), given
    )
    if kinds and drawn:  # only the kinds that were asked for may be added to the givens
        problem["rules"].append({"rule": "count", "of": drawn, "givens": False, "exactly": 0})
    if not problem["pieces"] and "graph" not in problem["board"]:
        raise BadInput("say which piece attacks, as in --piece queen")
    problem["pieces"] = problem["pieces"] or ["king"]
    if args.route is not None:
        _finish_route(problem, args, given.parameters, Numbering(nodes), read_as)
    if args.blocks:
        _make_blocking(problem, args.blocks)
    return ProblemFile(problem, {}, dict(given.parameters), "", read_as=read_as, nodes=nodes)


def _require_parameters_used(args: argparse.Namespace, parameters: Mapping[str, int]) -> None:
    numbers = [getattr(args, f, None) for f in ("exactly", "at_least", "at_most", "each", *COUNTS)]
    sides = side_expressions(args.board or "") or []
    sides += [side for tile in args.tile or [] for side in tile.partition(":")[2].split("x")]
    texts = [*sides, *numbers, *_squares_typed(args)]
    if unused := parameters.keys() - re.findall(r"[^\W\d]\w*", " ".join(filter(None, texts))):
        raise BadInput(f"no flag uses the parameter {shown(min(unused))}, as --board nxn uses n")


def _squares_typed(args: argparse.Namespace) -> list[str]:
    return [*(args.ends or []), *(square for move in args.move or [] for square in move)]


def _kinds(args: argparse.Namespace, parameters: Mapping[str, int]) -> list[Json]:
    """The kinds that the flags name. There are none if only the board can tell which attacks."""
    tiles = [{"tile": Substitution(parameters).tile(text, "--tile")} for text in args.tile or []]
    kinds: list[Json] = [*map(read_piece, args.piece or []), *tiles]
    if args.orientations is not None:
        if not any(map(is_tile, kinds)):
            raise BadInput("--orientations describes tiles; name them, as in --tile pentominoes")
        kinds = [
            kind | {"orientations": args.orientations} if is_tile(kind) else kind for kind in kinds
        ]
    if args.route is not None:
        route = choice(args.route, "--route", ROUTES, "route")
        if len(kinds) > 1 or any(map(is_tile, kinds)):
            raise BadInput("--route takes one --piece, and no tile")
        [piece] = kinds or ["wazir"]
        return [({"name": piece} if type(piece) is str else piece) | {"route": route}]
    if flags := given_flags(args, ("ends", "move")):
        raise BadInput(f"{flags[0]} describes a route; say which, as in --route path")
    if not kinds and "tiling" in (args.rule or []):
        raise BadInput("say which tiles, as in --tile domino")
    return kinds if kinds or set(args.rule or []) & set(ATTACK_RULES) else ["stone"]


def _finish_route(
    problem: dict[str, Json],
    args: argparse.Namespace,
    parameters: Mapping[str, int],
    numbering: Numbering,
    read_as: Json,
) -> None:
    """Add the ends and the moves that are typed."""
    board, route = problem["board"], problem["pieces"][0]
    clued = any(type(rule) is dict and rule["rule"] == "loop-clues" for rule in problem["rules"])
    on_points = clued or (read_as and read_as["format"] == "points")
    if not (args.piece or "graph" in board or on_points):
        raise BadInput("--route: say whose moves it is made of, as in --piece knight")

    def square(text: str, flag: str) -> Json:
        if numbering.numbers:
            is_number = re.fullmatch("-?[0-9]{1,18}", text) and text not in numbering.numbers
            return numbering.site([int(text) if is_number else text])
        where = f"{flag} (ROW,COLUMN, or a vertex)"
        return [evaluate(part, parameters, where) for part in text.strip("()[]").split(",")]

    if args.ends or args.move:
        require_plain_rows(read_as)
    if args.ends:
        route["ends"] = route.get("ends", []) + [square(text, "--ends") for text in args.ends]
    if args.move:
        givens = board.setdefault("givens", {}).setdefault(route["name"], [])
        givens += [[square(text, "--move") for text in move] for move in args.move]


def _make_blocking(problem: dict[str, Json], blocks: list[str]) -> None:
    names = kind_names(problem["pieces"])
    blocking = {choice(kind, "--blocks", [*names, "all"], "kind") for kind in blocks}
    others = [] if "all" in blocking else [title for title in names if title not in blocking]
    problem["pieces"] = [
        kind
        if title in others
        else ({"name": kind} if type(kind) is str else kind) | {"blocks": True}
        for title, kind in zip(names, problem["pieces"], strict=True)
    ]
    if others:
        problem["rules"] = [
            {"of": others} | ({"rule": rule} if type(rule) is str else rule)
            for rule in problem["rules"]
        ]


def _count(text: str, flag: str, parameters: Mapping[str, int]) -> int:
    return integer(evaluate(text, parameters, flag), flag, 0)


def _rules(args: argparse.Namespace, parameters: Mapping[str, int]) -> list[Json]:
    rules: list[Json] = [rule_name(rule, "--rule") for rule in args.rule or []]
    for rule in rules:
        if rule not in PLAIN_RULES:
            raise BadInput(f"--rule: {shown(rule)} has keys, so state it in a problem file")
    for family in FAMILIES:
        if (text := getattr(args, f"per_{family}")) is not None:
            exactly = _count(text, f"--per-{family}", parameters)
            rules.append({"rule": "count", "per": family, "exactly": exactly})
    return rules
