"""Integer programming: presolve, then branch and cut on each independent part.

The proof adds up a bound for each part and the rows by which presolve compared the costs.
"""

from collections import ChainMap
from collections.abc import Iterable, Iterator

from ...kernel.evidence.refutation import Refutation
from ...kernel.statement.model import Placement
from ...kernel.statement.rows import Row, Sum
from ..analysis.linear import HEAVIEST
from ..analysis.packing import Packing
from ..bounding.orbits import Orbit
from ..bounding.presolve import Presolve
from ..bounding.program import Program, costs_and_ceiling
from ..bounding.tree import Tree
from ..method import Bound, Events, Goal, Standing, Witness, Work
from ..proof.evidence import refutation
from ..proof.log import Derivation, Log

PAUSE = 20_000  # work between events
BYTES_PER_LITERAL = 150


def run(goal: Goal, standing: Standing) -> Events:
    objective = goal.objective[0] if goal.objective else Sum()
    if goal.counting or len(goal.objective) > 1 or objective.greatest > HEAVIEST:
        return
    size = goal.analysis.size
    yield Work(0, left=3 * size, memory=BYTES_PER_LITERAL * size)
    forest = _Forest(goal, objective)
    yield Work(size)
    yield from map(Work, _in_batches(forest.presolving()))
    for stage in (Tree.relaxing, Tree.cutting, Tree.branching):
        if stage is Tree.branching:
            yield Work(forest.break_symmetry())
        for tree in forest.trees:
            forest.adopt(standing.best)
            for work in _in_batches(() if tree.closed else stage(tree)):
                yield Work(work, memory=tree.growth)
                yield from forest.witnesses(standing.score)
                forest.adopt(standing.best)
            if tree.closed and tree.best is None:
                yield forest.bound([tree])
                return
        yield from forest.witnesses(standing.score)
        yield forest.bound(forest.trees)


def _in_batches(amounts: Iterable[int]) -> Iterator[int]:
    total = 0
    for amount in amounts:
        total += amount
        if total >= PAUSE:
            yield total
            total = 0
    if total:
        yield total


class _Forest:
    """A goal as a tree for each part of its presolved program."""

    def __init__(self, goal: Goal, objective: Sum) -> None:
        self.model, self.objective = goal.analysis.model, objective
        self.linear = goal.analysis.linear(goal.objective)
        costs, self.ceiling = costs_and_ceiling(objective)
        self.presolve = Presolve(Program(self.linear.rows, costs), self.model.variables)
        self.trees: list[Tree] = []
        self.orbit: Orbit | None = None
        self._adopted: Placement | None = None
        self._offered = -1  # the score of the last witness

    def presolving(self) -> Iterator[int]:
        yield from self.presolve.reducing()
        reduced = self.presolve.program
        self.packing = Packing(reduced.rows)
        for part in reduced._replace(rows=self.packing.rows).parts():
            self.trees.append(Tree(part, self.linear.lines_within(part.variables)))
        yield 8 * len(reduced.rows)

    def break_symmetry(self) -> int:
        """In the largest open tree, since a proof has only one order. Return the work."""
        model, tree = self.model, next((t for t in reversed(self.trees) if not t.closed), None)
        if not (tree and model.only_pieces and 0 < tree.leader() <= model.placement_variables):
            return 0
        target = model.with_rows([self.objective.at_least(self.objective.greatest + 1)])
        self.orbit = Orbit(target, tree.leader(), set(tree.variables))
        tree.follow(tree.leader(), list(self.orbit.rows))
        return 20 * len(model.rows)

    def adopt(self, placement: Placement | None) -> None:
        """Give each tree its share of another method's solution."""
        if placement is not None and placement is not self._adopted:
            self._adopted, values = placement, self.model.values(placement)
            true = frozenset(x for x in range(1, self.model.variables + 1) if values[x])
            reduced = self.presolve.reduced(true)
            for tree in self.trees:
                tree.offer(reduced)

    def witnesses(self, score: int) -> Events:
        """The trees' best solutions together, if they are new and beat the score."""
        own = self.ceiling - self.presolve.paid - sum(tree.cost for tree in self.trees)
        solutions = [tree.best for tree in self.trees if tree.best is not None]
        if own > max(score, self._offered) and len(solutions) == len(self.trees):
            self._offered = own
            true = self.presolve.restored(frozenset().union(*solutions))
            yield Witness(frozenset(x for x in true if x <= self.model.placement_variables))

    def bound(self, trees: list[Tree]) -> Bound:
        """By what these trees have refuted so far."""
        refuted = {tree: tree.refuted for tree in trees if tree.refuted.least}
        most = self.ceiling - self.presolve.paid - sum(each.least for each in refuted.values())
        if any(tree.closed and tree.best is None for tree in trees):
            most = -1

        def proof() -> Refutation:
            better = self.objective.at_least(most + 1)
            log = Log(self.model.with_rows([better]))
            self.presolve.define(log)
            if self.orbit:
                self.orbit.order(log)
            cuts = {cut: why for tree in trees for cut, why in tree.cuts.items()}
            derivations = ChainMap(self.linear.derivations, self.presolve.derivations, cuts)

            def derivation_of(row: Row) -> Derivation:
                return derivations.get(row) or self.packing.derivation(row)

            def id_of(premise: Row | int) -> int:
                if isinstance(premise, tuple) and self.orbit and premise in self.orbit.rows:
                    return self.orbit.justify(premise, log)
                return log.prove(premise, derivation_of)

            terms = [
                term for t, why in refuted.items() for term in t.prove(why, log, id_of).items()
            ]
            if most >= 0:
                terms.append((log.ids[better], 1))
                terms += [(id_of(row), times) for row, times in (+self.presolve.accounts).items()]
            log.clause([], [number for number, _ in terms], [times for _, times in terms])
            return refutation(log.steps)

        return Bound(most, proof)
