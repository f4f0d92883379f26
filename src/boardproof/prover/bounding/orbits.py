"""Orbital branching: if some variable of an orbit is true, then it may as well be the *leader*.

On a torus that puts the first piece anywhere we like. The kernel's order has the leader alone.
"""

from collections.abc import Container

from ...kernel.statement.groups import Permutation
from ...kernel.statement.model import Model
from ...kernel.statement.rows import Row, at_least
from ..analysis.symmetries import find_symmetries
from ..proof.log import Log
from ..proof.steps import Order, Symmetry

MOST_FOLLOWERS = 64  # as the kernel tests a symmetry for each


class Orbit:
    def __init__(self, model: Model, leader: int, among: Container[int]) -> None:
        """The model is of pieces, and has the objective's row. Only variables `among` follow."""
        self.leader, self._kinds = leader, tuple(range(len(model.kinds)))
        kind, start = model.locate(leader)
        symmetries = find_symmetries(model, counting=False, within=None)
        generators = [squares for squares, kinds in symmetries if kinds == self._kinds]
        moves = {start: tuple(range(model.squares))}  # by where each takes the leader
        queue = [start]
        for square in queue:  # the orbit, breadth first
            for generator in generators:
                if generator[square] not in moves:
                    moves[generator[square]] = tuple(map(generator.__getitem__, moves[square]))
                    queue.append(generator[square])
        followers = {x: moves[s] for s in queue[1:] if (x := model.variable(kind, s)) in among}
        # If a row needs one of them, those in that row are enough to make the leader true.
        needed = (row[0] for row in model.rows if followers.keys() >= set(row[0]))
        chosen = next(needed, list(followers))[:MOST_FOLLOWERS]
        self.rows: dict[Row, Permutation] = {
            at_least([leader, -x], 1): followers[x] for x in chosen
        }

    def order(self, log: Log) -> None:
        log.add(Order([-self.leader]))

    def justify(self, row: Row, log: Log) -> int:
        if row not in log.ids:
            log.ids[row] = log.add(Symmetry(self.rows[row], self._kinds, 1), row)
        return log.ids[row]
