"""Splitting a cube on the variables whose two values each settle the most."""

from time import monotonic

from .attack import Formula
from .cadical import Solver

SHORTLIST = 100


def split(formula: Formula, cube: list[int], depth: int) -> list[list[int]]:
    """The leaves, left to right, of a binary tree of at most this depth below `cube`."""
    with Solver(formula.clauses, proof=False) as solver:

        def ranked(cube: list[int], candidates: list[int]) -> list[int]:
            known = solver.implied(cube)
            if known is None:
                return []
            fixed = set(map(abs, known + cube))
            scores: dict[int, int] = {}
            deadline = monotonic() + 1
            for variable in candidates:
                if variable not in fixed and (not scores or monotonic() < deadline):
                    true, false = (solver.implied([*cube, x]) for x in (variable, -variable))
                    if true and false:  # a literal that fails at once splits nothing off
                        scores[variable] = (len(true) - len(known)) * (len(false) - len(known))
            return sorted(scores, key=lambda variable: -scores[variable])

        def leaves(cube: list[int], candidates: list[int], depth: int) -> list[list[int]]:
            order = ranked(cube, candidates) if depth else []
            if not order:
                return [cube]
            best, rest = order[0], order[1:SHORTLIST]
            return [leaf for x in (best, -best) for leaf in leaves([*cube, x], rest, depth - 1)]

        return leaves(cube, list(range(1, formula.variables + 1)), depth)
