"""Finding a problem's symmetries."""

from collections.abc import Sequence
from itertools import pairwise

from ...kernel.errors import BadInput
from ...kernel.statement.groups import Group, Permutation, board_moves, swapped
from ...kernel.statement.model import Model

Element = tuple[Permutation, Permutation]  # of squares, and of kinds
MOST_TURNS = 48


def find_symmetries(model: Model, counting: bool, within: Group | None) -> list[Element]:
    """The board's turns, reflections and shifts, and swaps of kinds, that keep the rows."""
    board, kinds = model.board, len(model.kinds)
    same_squares, same_kinds = tuple(range(model.squares)), tuple(range(kinds))
    try:
        turns = sorted(set(board_moves(["board"], "", board)))[:MOST_TURNS]
    except BadInput:  # a graph, or too many dimensions to list them
        turns = []
    candidates = [
        move
        for move in dict.fromkeys(turns + _shifts(model))
        if move != same_squares and (within is None or move in within.moves)
    ]
    moves = _keeping_rows(model, candidates)
    swaps: list[Permutation] = []
    for allowed in within.blocks if within else [list(same_kinds)]:
        blocks: list[list[int]] = []
        for kind in allowed:
            for block in blocks:
                if model.is_symmetry(same_squares, swapped(kinds, block[0], kind)):
                    block.append(kind)
                    break
            else:
                blocks.append([kind])
        swaps += [swapped(kinds, *pair) for block in blocks for pair in pairwise(block)]
    found = [(move, same_kinds) for move in moves] + [(same_squares, swap) for swap in swaps]
    if len(swaps) == 1 and not counting:
        found += [(move, swaps[0]) for move in moves]
    return found


def _keeping_rows(model: Model, candidates: list[Permutation]) -> list[Permutation]:
    """Those that are symmetries. The product of two that are needs no test."""
    same_kinds = tuple(range(len(model.kinds)))
    tested, found, products = list[Permutation](), list[Permutation](), set[Permutation]()
    for move in candidates:
        if move in products:
            pairs = [(one, move) for one in tested]
        elif model.is_symmetry(move, same_kinds):
            tested.append(move)
            pairs = [(one, move) for one in tested] + [(move, other) for other in found]
        else:
            continue
        found.append(move)
        products.update(tuple(map(one.__getitem__, other)) for one, other in pairs)
    return found


def add_element(group: Group, squares: Sequence[int], kinds: Sequence[int]) -> None:
    """Grow the group by a symmetry that moves squares, or that swaps two kinds."""
    group.add_move(tuple(squares))
    if renamed := [kind for kind, image in enumerate(kinds) if kind != image]:
        group.add_swap(*renamed)


def _shifts(model: Model) -> list[Permutation]:
    """The shifts along one axis, which generate the rest."""
    board = model.board
    axes = range(len(board.size)) if board.wrap == "torus" else [1] if board.wrap else []
    if model.squares**2 * len(board.size) > board.limits.group // 50:  # too large a group to list
        return []
    shifts = []
    for axis in axes:
        for distance in range(1, board.size[axis]):
            vector = tuple(distance * (i == axis) for i in range(len(board.size)))
            cells = [board.step(cell, vector)[0] for cell in board.squares]
            if all(cell in board.index for cell in cells):
                shifts.append(tuple(board.index[cell] for cell in cells))
    return shifts
