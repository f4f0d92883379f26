"""The rules that count. Each adds its rows to the model and returns a clause of English."""

from collections.abc import Callable

from ..data import Json, boolean, fields, integer, integers, items, shown, table
from ..errors import BadInput
from .board import Cell
from .conditions import Conditions
from .counted import read_each_of, read_lying, read_of, read_pieces, read_routes
from .measures import equal_rows, read_measure
from .model import Model
from .moves import read_beside
from .ranges import RANGE_KEYS, Range, read_range
from .rows import Sum, at_least, signed_sum
from .squares import family, select
from .words import counted, plural, points

MOST_WRITTEN_OUT = 100  # clues of one number, or terms of a sum


def count(spec: Json, where: str, conditions: Conditions) -> str:
    model, wanted = conditions.model, read_range(spec, where)
    sets, of = read_each_of(spec, where, model)
    squares, area = select(spec.get("in", "all"), f"{where}.in", model.board)
    lying = read_lying(spec, where, sets, model)
    givens = boolean(spec.get("givens", True), f"{where}.givens")
    members = [sorted(squares)]
    if "per" in spec:
        members, noun = family(spec["per"], f"{where}.per", model.board)
        members = [[square for square in member if square in squares] for member in members]
        words = f"each {noun} holds, within {area}," if "in" in spec else f"each {noun} holds"
    elif "in" in spec:
        words = f"there {'is' if wanted.singular else 'are'}, on {area},"
    else:
        words = f"{area} holds"
    for kinds in sets:
        for member in members:
            sites = [x for x in lying.sites(kinds, member) if givens or x not in model.givens]
            wanted.require(Sum(sites), model)
    words += f" {wanted.of(model.noun(*sets))}{of}{lying.words}"
    return words if givens else f"{words}, givens not counted"


def filled(spec: Json, where: str, conditions: Conditions) -> str:
    model, board = conditions.model, conditions.model.board
    kinds, of = read_of(spec, where, model)
    if spec["rule"] == "tiling" and not any(model.kinds[kind].tile for kind in kinds):
        raise BadInput(f'{where}: a tiling needs tiles; "filled" puts a piece on every square')
    squares, area = select(spec.get("in", "all"), f"{where}.in", board)
    for square in sorted(squares - board.barred):
        model.require(at_least(model.pieces(kinds, [square]), 1))
    noun = f"unbarred {board.noun}" if board.barred else board.noun
    return f"every {noun} of {area} {model.holding(kinds)}{of}"


def equal_armies(spec: Json, where: str, conditions: Conditions) -> str:
    model = conditions.model
    kinds, of = read_of(spec, where, model)
    for row in equal_rows([list(model.variables_of(kind)) for kind in kinds], model):
        model.require(row)
    each = f"each of {model.kinds_in_words(kinds)}" if of else "each kind"
    return f"there are equally many {plural(model.noun(kinds))} of {each}"


def clues(spec: Json, where: str, conditions: Conditions) -> str:
    model, board = conditions.model, conditions.model.board
    kinds, of = read_pieces(spec, where, model)
    leaps, near = read_beside(spec, where, board)

    def beside(cell: Cell, at: str) -> list[int]:
        if cell not in board.frame:
            raise BadInput(f"{at}: {shown(cell)} is no square or wall of this board")
        return model.pieces(kinds, sorted(board.beside(cell, leaps)))

    numbers = _require_clues(beside, spec, where, model)
    pieces, squares = plural(model.terms.piece), plural(board.noun)
    return f"each clue counts the {pieces}{of} on the other {squares} {near} [{numbers}]"


def loop_clues(spec: Json, where: str, conditions: Conditions) -> str:
    """As in Slitherlink, whose dots are our squares. A clue is named by its top left corner."""
    model, board = conditions.model, conditions.model.board
    kinds, of = read_routes(spec, where, model)
    if not board.flat:
        raise BadInput(f"{where}: these clues need a rectangular board")

    def around(cell: Cell, at: str) -> list[int]:
        steps = [(0, 0), (0, 1), (1, 1), (1, 0)]
        corners = [board.step(cell, step)[0] for step in steps] if cell in board.frame else []
        if not corners or not board.frame.issuperset(corners):
            raise BadInput(
                f"{at}: {shown(cell)} is not the top left of four squares; the squares are the "
                "puzzle's dots, so the board has one more row and column than it has cells"
            )
        squares = [board.index.get(corner, -1) for corner in corners]
        sides = zip(squares, squares[1:] + squares[:1], strict=True)
        moves = {model.variable_at(kind, side) for side in sides for kind in kinds}
        return [move for move in moves if move]

    numbers = _require_clues(around, spec, where, model)
    return (
        f"each clue at (r,c) counts the moves{of} along the four sides of the cell whose corners "
        f"are (r,c), (r,c+1), (r+1,c+1) and (r+1,c) [{numbers}]"
    )


def _require_clues(
    counted_by: Callable[[Cell, str], list[int]], spec: Json, where: str, model: Model
) -> str:
    alike: dict[Range, list[Cell]] = {}
    for clue, at in items(spec["clues"], f"{where}.clues"):
        cell = tuple(integers(fields(clue, at, "at", RANGE_KEYS)["at"], f"{at}.at"))
        literals, wanted = counted_by(cell, f"{at}.at"), read_range(clue, at)
        wanted.require(Sum(literals), model)
        alike.setdefault(wanted, []).append(cell)
    said = []
    for wanted in sorted(alike, key=lambda wanted: (wanted.least, wanted.words)):
        cells = alike[wanted]
        few = len(cells) <= MOST_WRITTEN_OUT
        at = model.board.named(cells, MOST_WRITTEN_OUT) if few else points(cells, "clue")
        said.append(f"{wanted.words} at {at}")
    return "; ".join(said) or "there are none"


def every_square(spec: Json, where: str, conditions: Conditions) -> str:
    board = conditions.model.board
    literals, words = conditions.read(spec["is"], f"{where}.is")
    squares, area = select(spec.get("in", "all"), f"{where}.in", board)
    for square in sorted(squares):
        conditions.model.require(at_least([literals[square]], 1))
    return f"for every {board.noun} of {area}, {words}"


def measured(spec: Json, where: str, conditions: Conditions) -> str:
    measure = read_measure(spec["measure"], f"{where}.measure", conditions)
    wanted = read_range(spec, where)
    for part in measure.parts:
        wanted.require(part, conditions.model)
    return f"the {measure.quantity} is {wanted.words}"


def linear(spec: Json, where: str, conditions: Conditions) -> str:
    """Each term is a measure's table with one more key, `times`."""
    wanted, terms, said = read_range(spec, where, signed=True), [], []
    for term, at in items(spec["terms"], f"{where}.terms", 1):
        stated = {"measure": "pieces"} | table(term, at)
        times = integer(stated.pop("times", 1), f"{at}.times")
        measure = read_measure(stated, at, conditions)
        terms.append((measure.parts[0], times))
        said.append(f"{'−' if times < 0 else '+'} {abs(times)} × (the {measure.quantity})")
    total, constant = signed_sum(terms)
    wanted.require(total, conditions.model, constant)
    if len(said) > MOST_WRITTEN_OUT:
        return f"the sum of {counted(len(said), 'listed term')} is {wanted.words}"
    return f"{' '.join(said).removeprefix('+ ')} is {wanted.words}"
