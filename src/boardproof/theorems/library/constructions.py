"""Optimal placements on any board, with no search: the theorems' constructions, evaluated."""

from ...kernel.data import choice, integer
from ...kernel.errors import BadInput, OverLimit
from .. import bishops
from ..language.notation import english

CONSTRUCTIONS = {"bishops": bishops.CONSTRUCTIONS}
MOST_PIECES = 5_000_000


def construct(piece: str, m: int, n: int, variant: str | None = None) -> list[tuple[int, int]]:
    """A largest non-attacking placement on m rows and n columns, as (row, column) from 1.

    The squares come in reading order. `variant` names a construction where several apply.
    """
    plural = f"{piece}s" if f"{piece}s" in CONSTRUCTIONS else piece
    variants = CONSTRUCTIONS[choice(plural, "construct", CONSTRUCTIONS, "piece")]
    board = {"m": integer(m, "the number of rows", 1), "n": integer(n, "the number of columns", 1)}
    usable = {
        name: placement
        for name, upright in variants.items()
        for placement in (upright.transposed(), upright)  # the upright one wins if both apply
        if placement.when.value(board)
    }
    if variant is None:
        variant = next(iter(usable))
    elif choice(variant, "construct", variants, "variant") not in usable:
        raise BadInput(
            f'the variant "{variant}" is for boards where {english(variants[variant].when)},'
            f" and their transposes; for {m}×{n} choose from {', '.join(usable)}"
        )
    if usable[variant].size.value(board) > MOST_PIECES:
        raise OverLimit(f"the placement has over {MOST_PIECES} pieces, too many to list")
    return sorted(square for block in usable[variant].blocks for square in block.squares(board))
