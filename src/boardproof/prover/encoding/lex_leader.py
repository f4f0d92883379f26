"""Keeping only the least placement of each orbit."""

from ...kernel.statement.board import Board
from ..analysis.symmetries import Element
from ..proof.log import UNREAD, Log
from ..proof.steps import Order, Symmetry

DIGITS = 1500  # the number of comparisons, over all symmetries, that is worth its clauses
LONGEST_ORDER = 8192


def break_symmetries(log: Log, symmetries: list[Element], counting: bool) -> None:
    """Add clauses that say no symmetry moves the pieces to earlier places."""
    if not symmetries:
        return
    model = log.model
    kinds = range(len(model.kinds))
    variables = list(range(1, model.placement_variables + 1))
    variables.sort(key=lambda x: model.site(x).squares)
    if counting:  # middle rows first: on trial, lists then have proofs a third shorter
        variables.sort(key=lambda x: _from_the_middle(model.board, model.site(x).squares[0]))
    if all(renaming == tuple(kinds) for _, renaming in symmetries):
        # Kind by kind, so that one kind's place settles the board's turn.
        variables.sort(key=lambda x: model.locate(x)[0])
    order = [-x for x in variables[: min(LONGEST_ORDER, model.board.limits.bits)]]
    log.add(Order(order))
    for symmetry in symmetries:
        image = model.images(*symmetry)
        places = [i for i, literal in enumerate(order) if image[literal] != literal]
        places = places[: min(DIGITS // len(symmetries), 100)]
        if places:
            _lex_leader(log, symmetry, [(i, order[i], image[order[i]]) for i in places])


def _from_the_middle(board: Board, square: int) -> tuple[int, ...]:
    cell = board.squares[square]
    far = [abs(2 * x - side - 1) for x, side in zip(cell, board.size, strict=True)]
    return far[0], cell[0], *far[1:]


def _lex_leader(log: Log, symmetry: Element, digits: list[tuple[int, int, int]]) -> None:
    """`digits` are the (place, literal, image) that can differ. A chain says "equal so far"."""
    last = digits[-1][0]
    lex = log.add(Symmetry(*symmetry, last + 1), UNREAD)
    literals: list[int] = []
    weights: list[int] = []
    unless: list[int] = []
    before: list[int] = []
    previous = 0
    for place, literal, image in digits:
        scale = [1 << (last - previous)] * len(before)
        log.clause([*unless, -literal, image], [lex, *before], [1, *scale])
        if place == last:
            break
        literals = [*literals, literal, -image]
        weights = [weight << (place - previous) for weight in weights] + [1, 1]
        equal = log.define(literals, sum(weights) // 2, weights)
        scale = [1 << (place - previous)] * len(before)
        for forced in (-literal, image):
            log.clause([*unless, forced, equal], [log.if_false(equal), *before], [1, *scale])
        unless, before, previous = [-equal], [log.if_true(equal)], place
