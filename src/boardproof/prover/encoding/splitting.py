"""Splitting a cube on the variables that the solver's learnt clauses mention most.

Those are where the search is hard, and they give more even halves than a look-ahead does.
"""

from array import array
from typing import Any

from ...accelerator.engine import fastest
from ...kernel.evidence.lrat import ADD_TAG
from ..backends.cadical import Solver
from ..proof.trees import Cube
from .formula import Cnf


def split(cnf: Cnf, cube: Cube, proof: bytes, depth: int) -> list[Cube]:
    """The leaves of a binary tree of at most this depth below `cube`, given an unfinished proof."""
    mentions = array("q", [0]) * (cnf.variables + 1)
    fastest(count_mentions, len(proof) // 4)(proof + bytes(4), mentions)
    ranked = sorted(range(1, len(mentions)), key=lambda variable: -mentions[variable])
    with Solver(cnf.clauses, proof=False) as solver:

        def leaves(cube: Cube, first: int, depth: int) -> list[Cube]:
            if not depth or (known := solver.implied(cube)) is None:
                return [cube]
            fixed = set(map(abs, [*cube, *known]))
            for place in range(first, len(ranked)):
                if ranked[place] not in fixed:
                    halves = [(*cube, ranked[place]), (*cube, -ranked[place])]
                    if all(solver.implied(half) is not None for half in halves):
                        return [c for half in halves for c in leaves(half, place + 1, depth - 1)]
            return [cube]

        return leaves(cube, 0, depth)


def count_mentions(proof: Any, mentions: Any) -> int:
    """Count each variable in the added clauses of binary LRAT that ends in spare zeros."""
    at = 0
    while at < len(proof) - 4:
        if proof[at] == ADD_TAG:
            at += 1
            while proof[at] > 127:
                at += 1
            at += 1
            number = shift = 0
            while proof[at]:
                number += (proof[at] & 127) << shift
                shift += 7
                if proof[at] < 128:
                    if 0 <= number >> 1 < len(mentions):
                        mentions[number >> 1] += 1
                    number = shift = 0
                at += 1
        at += 1
        while proof[at]:
            at += 1
        at += 1
    return 0
