"""Splitting a cube on the variables that the solver's learnt clauses mention most.

Those are where the search is hard, and they give more even halves than a look-ahead does.
"""

from array import array

from ...accelerator.engine import fastest
from ..backends.cadical import Solver
from ..proof.trees import Cube
from ..proof.trim import count_mentions, numbers_in
from .formula import Cnf


def split(cnf: Cnf, cube: Cube, proof: bytes, depth: int) -> list[Cube]:
    """The leaves of a binary tree of at most this depth below `cube`, given an unfinished proof."""
    mentions = array("q", [0]) * (cnf.variables + 1)
    fastest(count_mentions, len(proof) // 4)(numbers_in(proof), mentions)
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
