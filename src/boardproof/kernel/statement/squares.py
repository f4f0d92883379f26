"""Naming squares: a *selector* is one set of them, and a *family* is a list of lines or areas."""

from collections.abc import Callable
from itertools import product
from math import gcd, prod

from ..data import Json, choice, fields, integer, integers, items, name, quoted, shown, table
from ..errors import BadInput
from .board import Board, Cell, Vector
from .budget import NAME_COST
from .moves import named_moves, one_of_each_pair, sides
from .words import LONGEST_LIST, counted, listed, plural, points

AREAS = {
    "all": "the board",
    "light": "the light squares (even coordinate sum)",
    "dark": "the dark squares (odd coordinate sum)",
    "rim": "the rim",
    "inner": "the inner squares",
    "diagonals": "the two long diagonals",
}
COORDINATES: dict[str, Callable[[Cell], int]] = {
    "row": lambda cell: cell[0],
    "column": lambda cell: cell[1],
    "row-column": lambda cell: cell[0] - cell[1],
    "row+column": lambda cell: cell[0] + cell[1],
}
FAMILIES = {
    "row": "row",
    "column": "column",
    "diagonal": "diagonal of any length",
    "down-diagonal": "row−column diagonal of any length",
    "up-diagonal": "row+column diagonal of any length",
    "long-diagonal": "long diagonal",
    "line": "row, column or diagonal of any length",
    "any-slope": "line of any slope through two or more squares",
    "region": "region",
    "square": "square",
}
DIAGONALS: dict[str, list[Vector]] = {
    "diagonal": [(1, 1), (1, -1)],
    "down-diagonal": [(1, 1)],
    "up-diagonal": [(1, -1)],
}


def mark_board(spec: Json, board: Board) -> str:
    """Give the board its regions, barred squares and weights, and say what they are."""
    regions, said = {}, []
    for title, selector in sorted(table(spec.get("regions", {}), "board.regions").items()):
        board.budget.charge(NAME_COST)
        if name(title, "board.regions") in AREAS:
            raise BadInput(f"board.regions: the name {shown(title)} is taken")
        regions[title], words = select(selector, f"board.regions.{title}", board)
        said.append(f"{quoted(title)} = {words}")
    board.regions = regions
    words = ""
    if regions:
        many = counted(len(regions), "listed region")
        words = f", with {many}" if len(said) > 4 else f", with regions {'; '.join(said)}"
    if "barred" in spec:
        board.barred, barred = select(spec["barred"], "board.barred", board)
        nothing = "nothing chosen from" if board.shape == "graph" else "no piece allowed on"
        words += f", with {nothing} {barred}"
    return words + _weigh(spec.get("weights", []), board)


def _weigh(spec: Json, board: Board) -> str:
    said = []
    for entry, where in items(spec, "board.weights"):
        weight = integer(fields(entry, where, "weight in")["weight"], f"{where}.weight", 0)
        squares, area = select(entry["in"], f"{where}.in", board)
        if twice := [board.squares[s] for s in sorted(squares) if s in board.weights]:
            raise BadInput(
                f"{where}: the {board.noun} {board.named(twice[:1])} has a weight already"
            )
        board.weights |= dict.fromkeys(squares, weight)
        said.append(f"weight {weight} on {area}")
    if len(said) > LONGEST_LIST:
        said = [f"listed weights on {counted(len(board.weights), board.noun)}"]
    return f", with {listed(said)}" if said else ""


def select(spec: Json, where: str, board: Board) -> tuple[frozenset[int], str]:
    """A name, a list of squares, or a table of tests that must all hold."""
    if type(spec) is list:
        chosen = frozenset(board.square(*item) for item in items(spec, where))
        cells = [board.squares[square] for square in sorted(chosen)]
        return chosen, f"{{{board.named(cells)}}}" if cells else "the empty set"
    board.budget.charge(len(board.squares) + len(board.regions))
    if type(spec) is not dict:
        title = choice(spec, where, [*AREAS, *board.regions], "region")
        if title in AREAS:
            return _area(title, where, board), _area_in_words(title, board)
        board.named_regions.add(title)
        return board.regions[title], f"region {quoted(title)}"
    chosen, said = frozenset(range(len(board.squares))), []
    for key, value in sorted(fields(spec, where, "", " ".join(COORDINATES) + " any not").items()):
        if key == "not":
            squares, words = select(value, f"{where}.not", board)
            chosen -= squares
            said.append(f"not in {words}")
        elif key == "any":
            parts = [select(*item, board) for item in items(value, f"{where}.any", 1)]
            chosen &= frozenset().union(*(squares for squares, _ in parts))
            said.append(f"in {listed((words for _, words in parts), 'or')}")
        else:
            _require(len(board.size) == 2, key, where)
            wanted = set(integers(value if type(value) is list else [value], f"{where}.{key}"))
            chosen = frozenset(s for s in chosen if COORDINATES[key](board.squares[s]) in wanted)
            said.append(f"with {key.replace('-', '−')} equal to {listed(sorted(wanted), 'or')}")
    if not said:
        return chosen, _area_in_words("all", board)
    return chosen, f"the {plural(board.noun)} ({', and '.join(said)})"


def _area_in_words(title: str, board: Board) -> str:
    if board.shape == "graph":
        return "the graph"
    if board.walled and title in ("rim", "inner"):
        return f"{AREAS[title]} (a wall counts as an edge)"
    return AREAS[title]


def _area(title: str, where: str, board: Board) -> frozenset[int]:
    numbered = list(enumerate(board.squares))
    if title == "all":
        return frozenset(range(len(numbered)))
    if title == "diagonals":
        return frozenset().union(*family("long-diagonal", where, board)[0])
    if title in ("light", "dark"):
        _require(board.shape == "size", f"{title} squares", where)
        return frozenset(s for s, cell in numbered if sum(cell) % 2 == (title == "dark"))
    _require(board.shape != "graph", "rim", where)
    steps = sides(board)
    board.budget.charge(len(numbered) * len(steps) * board.step_cost)
    inner = {s for s, cell in numbered if all(board.step(cell, v)[0] in board.index for v in steps)}
    return frozenset(s for s, _ in numbered if (s in inner) == (title == "inner"))


def family(spec: Json, where: str, board: Board) -> tuple[list[list[int]], str]:
    """Each member's squares, in order along it, and the noun for one. Lines pass over walls."""
    if type(spec) is dict and {"family", "min-squares"} & set(spec):
        fields(spec, where, "family min-squares")
        least = integer(spec["min-squares"], f"{where}.min-squares", 1)
        members, noun = family(spec["family"], f"{where}.family", board)
        noun = f"{noun.replace(' of any length', '')} with at least {counted(least, board.noun)}"
        return [member for member in members if len(member) >= least], noun
    members, noun = _members(spec, where, board)
    if not board.walled or spec in ("region", "square"):
        return members, noun
    all_walls = "even" if spec == "long-diagonal" else "left out"
    return members, f"{noun} (continued past walls, {all_walls} if it is all walls)"


def _members(spec: Json, where: str, board: Board) -> tuple[list[list[int]], str]:
    board.budget.charge(len(board.squares))
    if type(spec) is dict and "coordinate" in spec:
        axis = integer(fields(spec, where, "coordinate")["coordinate"], f"{where}.coordinate", 1)
        _require(axis <= len(board.size), f"coordinate {axis}", where)
        return _slices(axis - 1, board), f"slice with coordinate {axis} fixed"
    if type(spec) is dict:
        steps = items(fields(spec, where, "lines")["lines"], f"{where}.lines", 1)
        vectors = one_of_each_pair(board.vector(*item) for item in steps)
        return _lines(vectors, where, board), f"line in steps of {points(vectors, 'vector', 'or')}"
    title = choice(spec, where, FAMILIES, "family")
    words = FAMILIES[title]
    if title == "square":
        return [[square] for square in range(len(board.squares))], board.noun
    if title == "region":
        _require(bool(board.regions), "regions", where)
        board.budget.charge(sum(len(region) + 1 for region in board.regions.values()))
        return [sorted(region) for region in board.regions.values()], words
    if title in ("row", "column"):
        _require(len(board.size) == 2, f"{title}s", where)
        return _slices(0 if title == "row" else 1, board), words
    if title == "any-slope":
        return straight_lines(2, where, board), words
    if title == "line":
        _require(board.shape != "graph", "lines", where)
        rider = "queen" if board.shape == "size" else "rook"
        vectors = one_of_each_pair(named_moves(rider, where, board).rides)
        return _lines(vectors, where, board), words if board.flat else f"{rider}'s line"
    _require(board.flat, "diagonals", where)
    if title in DIAGONALS:
        return _lines(DIAGONALS[title], where, board), words
    side = board.size[0]
    _require(side == board.size[1], "long diagonals", where)
    down = [s for s, (row, column) in enumerate(board.squares) if row == column]
    up = [s for s, (row, column) in enumerate(board.squares) if row + column == side + 1]
    return [down, up], words


def straight_lines(least: int, where: str, board: Board) -> list[list[int]]:
    """The lines of any slope that pass through at least `least` squares."""
    _require(board.shape != "graph" and not board.wrap, "lines of any slope", where)
    longest = [(side - 1) // (least - 1) for side in board.size]
    board.budget.charge(prod(2 * step + 1 for step in longest) * board.step_cost)
    steps = product(*(range(-step, step + 1) for step in longest))
    vectors = [vector for vector in steps if vector > (0,) * len(vector) and gcd(*vector) == 1]
    return _lines(vectors, where, board, least)


def past_walls(board: Board) -> str:
    return " (continued past walls)" if board.walled else ""


def _slices(axis: int, board: Board) -> list[list[int]]:
    slices: dict[int, list[int]] = {}
    for square, cell in enumerate(board.squares):
        slices.setdefault(cell[axis], []).append(square)
    return [slices[key] for key in sorted(slices)]


def _lines(vectors: list[Vector], where: str, board: Board, least: int = 1) -> list[list[int]]:
    _require(board.wrap != "mobius", "lines of one direction", where)
    board.budget.foresee(len(vectors) * len(board.cells))
    return [line for v in vectors for line in board.lines(v, board.cells) if len(line) >= least]


def _require(present: bool, what: str, where: str) -> None:
    if not present:
        raise BadInput(f"{where}: this board has no {what}")
