"""A finished branch-and-bound tree, and the steps that turn it into a bound on the cost."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from ...kernel.statement.rows import Row, Sum
from ..proof.log import UNREAD, Log
from ..proof.steps import Clause
from ..proof.trees import Cube


class Leaf(NamedTuple):
    """The cube holds no cheap solution, by these multiples of rows and of the limit on cost."""

    cube: Cube
    rows: Sequence[int]  # indices
    times: Sequence[int]
    cost_times: int


class LowerBound(NamedTuple):
    """The cost is at least `least`, by the leaves of a tree, in depth-first order."""

    cost: Sum
    least: int
    leaves: Sequence[Leaf] = ()
    rows: Sequence[Row] = ()

    def prove(self, log: Log, id_of: Callable[[Row], int]) -> list[tuple[int, int]]:
        """Add the steps. Return the ids and multiples of rows whose sum is the bound."""
        costly = log.define(self.cost.literals, self.least, self.cost.weights)
        used = sorted(set().union(*(leaf.rows for leaf in self.leaves)))
        ids = {index: id_of(self.rows[index]) for index in used}

        def rule_out(cube: Cube, cites: list[int], times: list[int] | None) -> int:
            clause = [costly, *(-literal for literal in cube)]
            return log.add(Clause(clause, cites, times), UNREAD)

        done: list[tuple[Cube, int]] = []  # subtrees whose siblings are still to come
        for cube, indices, times, cost_times in self.leaves:
            cites = [log.if_false(costly), *map(ids.__getitem__, indices)]
            clause = rule_out(cube, cites, [cost_times, *times])
            while done and len(done[-1][0]) == len(cube):
                cube = cube[:-1]
                clause = rule_out(cube, [done.pop()[1], clause], None)
            done.append((cube, clause))
        return [(log.if_true(costly), 1), (done[0][1], self.least)]
