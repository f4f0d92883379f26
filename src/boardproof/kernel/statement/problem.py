"""Grounding: from a problem as a person wrote it to rows over 0-1 variables."""

from typing import NamedTuple

from ..data import Json, boolean, fields, items, quoted
from ..limits import DEFAULT_LIMITS, Limits
from .attacks import Attacks
from .board import Board, require_readable
from .conditions import Conditions
from .model import Model
from .moves import NAMES, Kind, Moves, read_kinds
from .rows import at_least, at_most
from .rules import apply_rule
from .squares import mark_board
from .words import listed, plural


class Grounded(NamedTuple):
    model: Model
    conditions: Conditions
    words: str


def ground(spec: Json, limits: Limits = DEFAULT_LIMITS) -> Grounded:
    require_readable(spec, "problem", limits)
    fields(spec, "problem", "board pieces rules", "conditions share-squares")
    board = Board(spec["board"], limits)
    setting = board.words + mark_board(spec["board"], board)
    shared = boolean(spec.get("share-squares", False), "share-squares")
    model = Model(board, read_kinds(spec["pieces"], board), shared)
    kinds = range(len(model.kinds))

    model.givens, givens = model.read_placement(spec["board"].get("givens", {}), "board.givens")
    if model.givens:
        setting += f", given {givens}"
    for piece in sorted(model.givens):
        model.require(at_least([piece], 1))
    for piece in model.pieces(kinds, sorted(board.barred)):
        model.require(at_most([piece], 0))
    if len(kinds) > 1 and not shared:
        for square in range(model.squares):
            model.require(at_most(model.pieces(kinds, [square]), 1))

    conditions = Conditions(spec.get("conditions", {}), Attacks(model))
    rules = [apply_rule(*item, conditions) for item in items(spec["rules"], "rules")]
    words = f"On {setting}, place {_kinds_in_words(model.kinds)}"
    words += ", where different kinds may share a square," * shared
    words += f" so that {'; and '.join(rules)}." if rules else " freely."
    return Grounded(model, conditions, words + conditions.words + _conventions(conditions.attacks))


def _conventions(attacks: Attacks) -> str:
    """A sentence for each convention that can change an answer here, and is not said elsewhere."""
    model, board, passing = attacks.model, attacks.board, attacks.passing(counted=False)
    moving = any(kind.moves != Moves() for kind in model.kinds)
    applies = {
        "The first and last columns are joined.": board.wrap in ("cylinder", "mobius"),
        "Given pieces count among those placed.": model.givens,
        f"{passing.capitalize()}.": passing,
        "Walls stop riders.": board.walled and attacks.riders,
        "Leaps pass over walls.": board.walled and any(kind.moves.leaps for kind in model.kinds),
        "No piece attacks its own square.": moving and (board.wrap or model.shared),
        "A rider stops on coming back to its own square.": board.wrap and attacks.riders,
        "A square that a piece reaches twice is attacked once.": moving and board.wrap,
    }
    return "".join(f" {sentence}" for sentence in applies if applies[sentence])


def _kinds_in_words(kinds: list[Kind]) -> str:
    alike: dict[str, list[str]] = {}
    for kind in kinds:
        alike.setdefault(kind.words, []).append(kind.name)
    return listed(
        plural(names[0])
        if len(names) == 1 and names[0] in NAMES and words == f"moving as {plural(names[0])}"
        else f"pieces {listed(map(quoted, names))} ({words})"
        for words, names in alike.items()
    )
