"""Putting the kernel's placements beside the oracle's."""

import os
from itertools import combinations


def seeds(usual):
    """The first few seeds, or those that BOARDPROOF_SEEDS=START:STOP asks for."""
    return range(*map(int, os.environ.get("BOARDPROOF_SEEDS", f"0:{usual}").split(":")))


def named(model, placement):
    """A set of placement variables, as the oracle writes it."""
    pairs = (divmod(variable - 1, model.squares) for variable in placement)
    return frozenset((model.kinds[k].name, model.board.squares[s]) for k, s in pairs)


def numbered(model, placement):
    return frozenset(
        1 + model.numbers[kind] * model.squares + model.board.index[square]
        for kind, square in placement
    )


def every_assignment(model):
    variables = range(1, model.placement_variables + 1)
    return (
        frozenset(c) for size in range(len(variables) + 1) for c in combinations(variables, size)
    )


def require_same(found, expected, statement):
    extra, missing = (sorted(map(sorted, s))[:5] for s in (found - expected, expected - found))
    assert found == expected, f"{statement}\nextra: {extra}\nmissing: {missing}"
