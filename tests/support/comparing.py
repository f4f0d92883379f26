"""Putting the kernel's placements beside the oracle's."""

import json
import os
from itertools import combinations

from oracle.rules import placement_of


def seeds(usual):
    """The first few seeds, or those that BOARDPROOF_SEEDS=START:STOP asks for."""
    return range(*map(int, os.environ.get("BOARDPROOF_SEEDS", f"0:{usual}").split(":")))


def named(model, placement):
    """A set of placement variables, as the oracle writes it."""
    return placement_of(model.write_placement(placement))


def numbered(model, placement):
    table = {}
    for kind, place in placement:
        table.setdefault(kind, []).append(place)
    return model.read_placement(json.loads(json.dumps(table)), "placement")[0]


def every_assignment(model):
    variables = range(1, model.placement_variables + 1)
    return (
        frozenset(c) for size in range(len(variables) + 1) for c in combinations(variables, size)
    )


def require_same(found, expected, statement):
    extra, missing = (sorted(map(sorted, s))[:5] for s in (found - expected, expected - found))
    assert found == expected, f"{statement}\nextra: {extra}\nmissing: {missing}"
