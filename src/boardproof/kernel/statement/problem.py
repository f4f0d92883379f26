"""Grounding: from a problem as a person wrote it to rows over 0-1 variables."""

from typing import NamedTuple

from ..data import Json, boolean, fields
from ..errors import BadInput
from ..limits import DEFAULT_LIMITS, Limits
from .attacks import Attacks
from .board import Board
from .budget import require_readable
from .conditions import Conditions
from .kinds import placing_in_words, read_kinds
from .model import Model
from .moves import Moves
from .routes import is_lone_tour, require_route, route_noun
from .rows import at_least, at_most
from .rules import apply_rules
from .squares import mark_board
from .words import plural


class Grounded(NamedTuple):
    model: Model
    conditions: Conditions
    words: str


def ground(spec: Json, limits: Limits = DEFAULT_LIMITS, version: int = 3) -> Grounded:
    """`version` is the format of the certificate that holds the problem, if one does."""
    require_readable(spec, "problem", limits)
    fields(spec, "problem", "board pieces rules", "conditions share-squares")
    board = Board(spec["board"], limits)
    if version >= 3:  # earlier formats ignore loops
        _refuse_loops(board)
    setting = board.words + mark_board(spec["board"], board)
    shared = boolean(spec.get("share-squares", False), "share-squares")
    model = Model(board, read_kinds(spec["pieces"], board), shared, version)

    model.givens, givens = model.read_placement(spec["board"].get("givens", {}), "board.givens")
    if model.givens:
        setting += f", given {givens}"
    for variable in sorted(model.givens):
        model.require(at_least([variable], 1))
    for variable in model.pieces(range(len(model.kinds)), sorted(board.barred)):
        model.require(at_most([variable], 0))
    _forbid_overlaps(model)
    for number, kind in enumerate(model.kinds):
        if kind.route:
            require_route(number, model)

    conditions = Conditions(spec.get("conditions", {}), Attacks(model))
    rules = apply_rules(spec["rules"], conditions)
    words = f"{'In' if board.shape == 'graph' else 'On'} {setting}, {_task(model, rules)}."
    words += conditions.words + _conventions(conditions.attacks)
    model.solution_noun = _solution_noun(model, spec["rules"])
    return Grounded(model, conditions, words)


def _refuse_loops(board: Board) -> None:
    for one, other in board.edges:
        if one == other:
            raise BadInput(
                f"board.graph.edges: the vertex {board.named([one])} has a loop; "
                "take it out, as no vertex is its own neighbour"
            )


def _forbid_overlaps(model: Model) -> None:
    """A square has at most one piece, tile or route; if it is shared, at most one of each kind."""
    kinds = range(len(model.kinds))
    for rivals in [[kind] for kind in kinds] if model.shared else [kinds]:
        if len(rivals) == 1 and not model.kinds[rivals[0]].tile:
            continue
        routes = [kind for kind in rivals if model.kinds[kind].route]
        others = [kind for kind in rivals if not model.kinds[kind].route]
        for square in range(model.squares):
            visits = [model.any_of(model.covering([route], square)) for route in routes]
            model.require(at_most(model.pieces(others, [square]) + visits, 1))


def _task(model: Model, rules: list[str]) -> str:
    words = placing_in_words(model.kinds, model.board)
    several = len(model.kinds) > 1
    if not model.only_pieces and (several or model.kinds[0].tile):
        words += " without overlap" if not model.shared else " with no overlap within a kind"
    if model.shared:
        words += f", where different kinds may share a {model.board.noun},"
    elif several and model.only_pieces and model.board.shape == "graph":
        words += ", no vertex being of two kinds,"
    if rules:
        return f"{words} so that {'; and '.join(rules)}"
    return f"{words} freely" if model.only_pieces else words.removesuffix(",")


def _solution_noun(model: Model, rules: list[Json]) -> str:
    if all(kind.tile for kind in model.kinds):
        return "tiling" if "tiling" in rules or {"rule": "tiling"} in rules else "packing"
    if len(model.kinds) == 1 and model.kinds[0].route:
        return route_noun(model.kinds[0], model.board)
    if model.board.shape == "graph" and model.only_pieces:
        return "set" if len(model.kinds) == 1 else "choice"
    return "placement"


def _conventions(attacks: Attacks) -> str:
    """A sentence for each convention that can change an answer here, and is not said elsewhere."""
    model, board, passing = attacks.model, attacks.board, attacks.passing(counted=False)
    moving = any(kind.is_piece and kind.moves != Moves() for kind in model.kinds)
    if board.shape == "graph" and model.only_pieces:
        givens = "Given vertices count among those chosen."
    else:
        givens = f"Given {plural(model.noun(range(len(model.kinds))))} count among those placed."
    applies = {
        "The first and last columns are joined.": board.wrap in ("cylinder", "mobius"),
        givens: model.givens,
        f"{passing.capitalize()}.": passing,
        "Walls stop riders.": board.walled and attacks.riders,
        "Leaps pass over walls.": board.walled and any(kind.moves.leaps for kind in model.kinds),
        "No piece attacks its own square.": moving and (board.wrap or model.shared),
        "A rider stops on coming back to its own square.": board.wrap and attacks.riders,
        "A square that a piece reaches twice is attacked once.": moving and board.wrap,
        "Tiles or moves of one kind on the same squares are one and the same.": (
            board.wrap and not model.only_pieces
        ),
        "A route is a set of moves, with no direction and no start.": any(
            kind.route for kind in model.kinds
        ),
        f"A tour of one {board.noun} has no move, and no rule counts it as a visit.": any(
            is_lone_tour(kind, board) for kind in model.kinds
        ),
    }
    return "".join(f" {sentence}" for sentence in applies if applies[sentence])
