"""The rules on how pieces and tiles lie toward each other, whatever their moves."""

from collections.abc import Callable, Hashable
from itertools import combinations

from ..data import Json
from ..errors import BadInput
from .board import Board, Cell
from .conditions import Conditions
from .counted import read_each_of, read_of, read_piece_sets
from .model import Model
from .moves import Moves, leap_pairs, read_beside
from .rows import Sum, at_least, at_most, signed_sum
from .squares import past_walls, straight_lines
from .words import plural


def no_three_in_line(spec: Json, where: str, conditions: Conditions) -> str:
    model = conditions.model
    sets, of = read_piece_sets(spec, where, model)
    _require_unshared(where, model)
    for line in straight_lines(3, where, model.board):
        for kinds in sets:
            model.require(at_most(model.pieces(kinds, line), 2))
    return f"no three pieces{of} are on a line of any slope{past_walls(model.board)}"


def _require_unshared(where: str, model: Model) -> None:
    if model.shared:
        raise BadInput(f"{where}: this rule needs one piece a square")


def distinct_vectors(spec: Json, where: str, conditions: Conditions) -> str:
    board = conditions.model.board

    def vectors(one: Cell, other: Cell) -> list[Hashable]:
        """A vector stands for its opposite too. Halfway round a wrapped board the two are equal."""
        there, back = _difference(one, other, board), _difference(other, one, board)
        return [there, back] if there == back else [max(there, back)]

    of = _require_distinct(vectors, spec, where, conditions.model)
    wrapped = ", taken modulo the sides that are joined" if board.wrap else ""
    return f"the vectors from one piece{of} to another are all different{wrapped}"


def distinct_distances(spec: Json, where: str, conditions: Conditions) -> str:
    board = conditions.model.board

    def squared_distance(one: Cell, other: Cell) -> list[Hashable]:
        there, back = _difference(one, other, board), _difference(other, one, board)
        if board.shape != "size":  # the axes meet at 120 degrees
            return [there[0] ** 2 - there[0] * there[1] + there[1] ** 2]
        return [sum(min(a * a, b * b) for a, b in zip(there, back, strict=True))]

    of = _require_distinct(squared_distance, spec, where, conditions.model)
    way = "by the shortest straight way round" if board.wrap else "in a straight line"
    return f"no two pairs of pieces{of} are equally far apart, from centre to centre {way}"


def _difference(start: Cell, end: Cell, board: Board) -> Cell:
    vector = [b - a for a, b in zip(start, end, strict=True)]
    for axis, side in enumerate(board.size):
        if board.wrap == "torus" or (board.wrap == "cylinder" and axis == 1):
            vector[axis] %= side
    return tuple(vector)


def _require_distinct(
    values: Callable[[Cell, Cell], list[Hashable]], spec: Json, where: str, model: Model
) -> str:
    """Of the pairs of squares that have one value, at most one has a piece on both."""
    board = model.board
    sets, of = read_piece_sets(spec, where, model)
    _require_unshared(where, model)
    if board.shape == "graph" or board.wrap == "mobius":
        raise BadInput(f"{where}: this board has no vectors between its squares")
    for kinds in sets:
        model.budget.foresee(5 * model.squares**2)
        held = [model.any_of(model.pieces(kinds, [square])) for square in range(model.squares)]
        pairs: dict[Hashable, list[int]] = {}
        for one, other in combinations(range(model.squares), 2):
            both = model.all_of([held[one], held[other]])
            for value in values(board.squares[one], board.squares[other]):
                pairs.setdefault(value, []).append(both)
        for alike in pairs.values():
            model.require(at_most(alike, 1))
    return of


def apart(spec: Json, where: str, conditions: Conditions) -> str:
    """Two tiles that both meet a pair of neighbouring squares touch or overlap."""
    model = conditions.model
    sets, of = read_each_of(spec, where, model)
    leaps, near = read_beside(spec, where, model.board)
    _require_unshared(where, model)
    if any(model.kinds[kind].route for kinds in sets for kind in kinds):
        raise BadInput(f"{where}: this rule is about tiles and pieces, and not routes")
    pairs = sorted({tuple(sorted(pair)) for pair in leap_pairs(Moves(leaps), model.board)})
    for kinds in sets:
        for pair in pairs:
            model.require(at_most(model.pieces(kinds, pair), 1))
    noun, square = model.noun(*sets), model.board.noun
    return (
        f"the {plural(noun)}{of} are apart: if one is on a {square}, "
        f"no other is on any of the {plural(square)} {near}"
    )


def maximal(spec: Json, where: str, conditions: Conditions) -> str:
    """Nothing can be added. It is grounded after the other rules, from their rows."""
    model = conditions.model
    kinds, of = read_of(spec, where, model)
    uses_gates = any(abs(x) > model.placement_variables for row in model.rows for x in row[0])
    if uses_gates or model.connections:
        raise BadInput(
            f'{where}: "maximal" goes only with rules that count pieces or tiles directly, such '
            'as "count", "apart", or "non-attacking" with one kind of piece'
        )
    # For each site, literals of which one is true if it is placed or if there is no room for it.
    reasons = {site: {site} for kind in kinds for site in model.variables_of(kind)}
    for literals, weights, least in model.rows:
        total, constant = signed_sum([(Sum(literals, weights), 1)])
        least -= constant
        for literal, weight in total.coefficients().items():
            if -literal in reasons:
                reasons[-literal].update(_no_slack(total, least + weight, model))
    for site in sorted(reasons):
        model.require(at_least(reasons[site], 1))
    return f"no {model.noun(kinds)}{of} can be added without breaking a rule"


def _no_slack(total: Sum, needed: int, model: Model) -> list[int]:
    """Literals of which one is true just when the sum is less than `needed`."""
    if needed == total.greatest:
        model.budget.charge(len(total.literals) // 8)
        return [-literal for literal in total.literals]
    return [-model.gate_for(total.at_least(max(needed, 0)))]
