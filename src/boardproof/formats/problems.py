"""A problem in the kernel's language, from one that may have drawings, named tiles and labels.

Flags, problem files and Python all state their problems through `assemble`.
"""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from ..kernel.data import Json, fields, integer, items, name, table, unexpected
from ..kernel.errors import BadInput
from ..kernel.statement.board import SHAPES
from ..kernel.statement.kinds import KEYS
from .boards.reader import read_board, read_board_text, side_expressions
from .boards.source import Drawing, Reading
from .numbering import Numbering
from .sense import require_fitting_regions, require_no_loop, require_plain_rows
from .text import read_text
from .tiles import is_tile, with_tiles

MOST_COPIES = 10_000
FRAME_KEYS = (*SHAPES, "diagram", "file")
REGION_KEYS = ("region-diagram", "region-file")
READING_KEYS = ("legend", "shape", "format")
LISTED_KEYS = ("wrap", "walls", "barred", "regions", "givens", "weights")
# In a problem's data as Python prints it: a key that lists squares.
COORDINATES = re.compile(r"'(walls|barred|in|at|ends|row)': [\[\d]|'(givens|regions)': \{")
DOMINATING = ("dominating", "total-dominating", "minimal-dominating", "minimal-total-dominating")


class Given(NamedTuple):
    """A board and regions that the user names, which replace any that the problem has."""

    board: str | None = None
    regions: str | None = None  # a file
    reading: Reading = Reading()  # of the board if it is drawn, or else of the regions
    parameters: Mapping[str, int] = {}  # for a size such as nxn
    graph: Drawing | None = None  # one of a stream, which `board` then only names


class Assembled(NamedTuple):
    problem: dict[str, Json]
    read_as: dict[str, Json] | None
    nodes: Sequence[Any]  # the user's name for each vertex, unless they count from 1
    extra: list[str]  # the kinds that were drawn, though not asked for


def assemble(
    spec: dict[str, Json], folder: Path, given: Given, nodes: Sequence[Any] = ()
) -> Assembled:
    """Files are named from `folder`. With `nodes`, the spec names a graph's vertices by those."""
    kinds = with_copies(spec["pieces"]) if spec["pieces"] != [] else []
    routes = [kind for kind in kinds if type(kind) is dict and "route" in kind]
    marks = kind_names([kind for kind in kinds if not is_tile(kind) and kind not in routes])
    keys = " ".join([*FRAME_KEYS, *LISTED_KEYS, *REGION_KEYS, *READING_KEYS])
    listed = dict(fields(spec["board"], "board", "", keys))
    own = _own_reading(listed, given.reading)._replace(route=bool(routes))
    typed = given.reading._replace(route=own.route, wrapped=own.wrapped)
    drawing = _frame(listed, marks, folder, own, given._replace(reading=typed))

    nodes = drawing.nodes or nodes
    numbered = Numbering(nodes).numbered
    if drawing.read_as and COORDINATES.search(str([listed, kinds, spec["rules"]])):
        require_plain_rows(drawing.read_as)
    board = _overlaid(drawing.board, numbered({k: listed[k] for k in listed if k in LISTED_KEYS}))
    rules = [rule for rule, _ in items(numbered(spec["rules"]), "rules")]
    rules = _with_targets(rules, drawing.targets) + list(drawing.rules)
    read_as = drawing.read_as
    regions = _regions(board, listed, folder, own, given._replace(reading=typed), bool(read_as))
    if regions and regions.read_as:
        board = regions.board
        require_fitting_regions(board, rules, regions.read_as["source"])
        read_as = read_as | {"regions": regions.read_as} if read_as else regions.read_as

    kinds = [*numbered(kinds), *drawing.pieces]
    if any(map(is_tile, kinds)):
        kinds = with_tiles(
            kinds, folder, type(board.get("size")) is list and len(board["size"]) > 2
        )
    kinds, board = _with_route(kinds, board, drawing)
    problem = spec | {"board": board, "pieces": kinds, "rules": rules}
    if "conditions" in spec:
        conditions = table(spec["conditions"], "conditions")
        problem["conditions"] = {title: numbered(each) for title, each in conditions.items()}
    return Assembled(problem, read_as, nodes, kind_names(list(drawing.pieces)))


def kind_names(pieces: Json) -> list[str]:
    return [
        name(piece.get("name") if type(piece) is dict else piece, where)
        for piece, where in items(pieces, "pieces")
    ]


def with_copies(pieces: Json) -> list[Json]:
    """The kinds, with `copies = N` written out as N like kinds, numbered from 1."""
    kinds = []
    for piece, where in items(pieces, "pieces", 1):
        if type(piece) is dict:
            fields(piece, where, "", f"name copies {' '.join(KEYS.values())}")
        if type(piece) is not dict or "copies" not in piece:
            kinds.append(piece)
            continue
        copies = integer(piece["copies"], f"{where}.copies", 1)
        if len(kinds) + copies > MOST_COPIES:
            raise BadInput(f"{where}.copies: a problem has at most {MOST_COPIES} kinds")
        stem = name(piece.get("name"), f"{where}.name")
        like = {key: piece[key] for key in piece if key not in ("name", "copies")}
        like = like if is_tile(piece) else {"moves": stem} | like
        kinds += [{"name": f"{stem}{number}"} | like for number in range(1, copies + 1)]
    return kinds


def _own_reading(board: dict[str, Json], typed: Reading) -> Reading:
    """How the board's table says to read its drawings. Beside one, `size` is the drawing's."""
    for key in ("file", "region-file"):
        if type(board.get(key, "")) is not str:
            raise unexpected(board[key], f"board.{key}", "text")
    drawn = "diagram" in board or "file" in board
    frames = [key for key in FRAME_KEYS if key in board and not (drawn and key == "size")]
    regions = [key for key in REGION_KEYS if key in board]
    for keys in (frames, regions):
        if len(keys) > 1:
            raise BadInput(f"board: give {keys[0]} or {keys[1]}, not both")
    if not (drawn or regions) and any(key in board for key in READING_KEYS):
        raise BadInput("board: only a diagram has a legend, a shape or a format")
    size = None
    if drawn and "size" in board:
        size = [integer(*side, least=1) for side in items(board["size"], "board.size")]
        if len(size) != 2:
            raise unexpected(size, "board.size", "the rows and columns of the diagram")
    legend = table(board.get("legend", {}), "board.legend")
    wrapped = typed.wrapped or "wrap" in board
    options = (legend, board.get("shape"), size, board.get("format"))
    return Reading(*options, stored=True, wrapped=wrapped, limits=typed.limits)


def _frame(
    board: dict[str, Json], kinds: list[str], folder: Path, own: Reading, given: Given
) -> Drawing:
    if given.board is not None:
        placed = [key for key in ("walls", "givens", "weights") if key in board]
        if placed:
            raise BadInput(f"--board: this problem lists the {placed[0]} of its own board")
        reading = given.reading._replace(inherited=own.legend)
        return given.graph or read_board(given.board, kinds, reading, given.parameters)
    if "file" in board:
        path = folder / board["file"]
        return read_board_text(read_text(path), str(path), kinds, own)
    if type(board.get("diagram")) is str:
        return read_board_text(board["diagram"], "board.diagram", kinds, own)
    if "diagram" in board:
        from .boards.diagrams import read_diagram

        return read_diagram(board["diagram"], "board.diagram", kinds, own)
    require_no_loop(board)
    return Drawing({key: board[key] for key in SHAPES if key in board})


def _regions(
    board: dict[str, Json],
    listed: dict[str, Json],
    folder: Path,
    own: Reading,
    given: Given,
    drawn: bool,
) -> Drawing | None:
    """The board with the regions that are drawn. A legend is theirs unless the board is `drawn`."""
    if given.regions is not None:
        board = {key: value for key, value in board.items() if key != "regions"}
        drawing, where, reading = read_text(Path(given.regions)), given.regions, given.reading
        drawn = given.board is not None and side_expressions(given.board) is None
    elif "region-file" in listed:
        path = folder / listed["region-file"]
        drawing, where, reading = read_text(path), str(path), own
    elif "region-diagram" in listed:
        drawing, where, reading = listed["region-diagram"], "board.region-diagram", own
    else:
        return None
    from .boards.regions import with_regions

    if drawn:
        reading = reading._replace(legend={}, format=None, size=None)
    return with_regions(board, drawing, where, reading)


def _overlaid(drawn: dict[str, Json], listed: dict[str, Json]) -> dict[str, Json]:
    """A drawn board, and the walls, barred squares and givens that are listed beside it."""
    board = drawn | listed
    if "walls" in drawn and type(listed.get("walls")) is list:
        board["walls"] = drawn["walls"] + listed["walls"]
    if "weights" in drawn and "weights" in listed:
        raise BadInput("board.weights: the graph already gives weights")
    if "barred" in drawn and "barred" in listed:
        board["barred"] = {"any": [listed["barred"], drawn["barred"]]}
    for kind, squares in drawn.get("givens", {}).items():
        board = _with_givens(board, kind, squares) if "givens" in listed else board
    return board


def _with_givens(board: dict[str, Json], kind: str, sites: Sequence[Json]) -> dict[str, Json]:
    givens = table(board.get("givens", {}), "board.givens")
    more = [site for site, _ in items(givens.get(kind, []), f"board.givens.{kind}")]
    return board | {"givens": givens | {kind: [*sites, *more]}}


def _with_targets(rules: list[Json], targets: Sequence[list[int]]) -> list[Json]:
    """The rules of domination, or else a new one, about just the squares that are marked."""
    if not targets:
        return rules
    tables = [{"rule": rule} if rule in DOMINATING else rule for rule in rules]
    aimed = [
        {"in": list(targets)} | rule
        if type(rule) is dict and rule.get("rule") in DOMINATING
        else rule
        for rule in tables
    ]
    return aimed if aimed != tables else [*rules, {"rule": "dominating", "in": list(targets)}]


def _with_route(
    kinds: list[Json], board: dict[str, Json], drawing: Drawing
) -> tuple[list[Json], dict[str, Json]]:
    """The route with the ends that are drawn, and the board with its drawn moves."""
    if not (drawing.ends or drawing.moves or drawing.start):
        return kinds, board
    routes = [kind for kind in kinds if type(kind) is dict and "route" in kind]
    if len(routes) != 1:
        raise BadInput("board: the drawing has the ends or moves of a route; state one route")
    [route] = routes
    ends = [end for end, _ in items(route.get("ends", []), "ends")]
    ends += [end for end in drawing.ends if end not in ends]
    if drawing.start and route["route"] in ("open-tour", "path") and drawing.start not in ends:
        ends.append(drawing.start)
    if drawing.moves:
        board = _with_givens(board, kind_names([route])[0], drawing.moves)
    return [kind | {"ends": ends} if kind is route and ends else kind for kind in kinds], board
