"""Grounding: from a problem as a person wrote it to rows over 0-1 variables."""

from typing import NamedTuple

from ..data import Json, boolean, fields, items, shown
from ..limits import DEFAULT_LIMITS, Limits
from .attacks import Attacks
from .board import Board, require_readable
from .conditions import Conditions
from .model import Model, at_least, at_most
from .moves import NAMES, Kind, read_kinds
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
    return Grounded(model, conditions, words + conditions.words)


def _kinds_in_words(kinds: list[Kind]) -> str:
    alike: dict[str, list[str]] = {}
    for kind in kinds:
        alike.setdefault(kind.words, []).append(kind.name)
    return listed(
        plural(names[0])
        if len(names) == 1 and names[0] in NAMES and words == f"moving as {plural(names[0])}"
        else f"pieces {listed(map(shown, names))} ({words})"
        for words, names in alike.items()
    )
