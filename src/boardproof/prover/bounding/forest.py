"""A model as a tree for each independent part of its presolved program.

A proof adds up a bound for each part and the rows by which presolve compared the costs.
"""

from collections import ChainMap
from collections.abc import Iterator, Sequence

from ...kernel.evidence.refutation import Refutation
from ...kernel.statement.model import Placement
from ...kernel.statement.rows import Row, Sum
from ..analysis.analysis import Analysis
from ..analysis.packing import Packing
from ..proof.evidence import refutation
from ..proof.log import Derivation, Log
from .leaves import LowerBound
from .orbits import Orbit
from .presolve import Presolve
from .program import Program, costs_and_ceiling
from .tree import Tree


class Forest:
    def __init__(self, analysis: Analysis, objective: Sum) -> None:
        self.trees: list[Tree] = []  # smallest first
        self._model, self._objective = analysis.model, objective
        self._linear = analysis.linear([objective])
        costs, self._ceiling = costs_and_ceiling(objective)
        self._presolve = Presolve(Program(self._linear.rows, costs), self._model.variables)
        self._packing = Packing([])
        self._orbit: Orbit | None = None
        self._adopted: Placement | None = None

    def presolving(self) -> Iterator[int]:
        """Make the trees, and yield the work."""
        yield from self._presolve.reducing()
        rows, costs = self._presolve.program
        self._packing = Packing(rows)
        for part in Program(self._packing.rows, costs).parts():
            self.trees.append(Tree(part, self._linear.lines_within(part.variables)))
        yield 8 * len(rows)

    def break_symmetry(self) -> int:
        """In the largest open tree, since a proof has only one order. Return the work."""
        model, objective = self._model, self._objective
        tree = next((tree for tree in reversed(self.trees) if not tree.closed), None)
        if not (tree and model.only_pieces and 0 < tree.leader() <= model.placement_variables):
            return 0
        target = model.with_rows([objective.at_least(objective.greatest + 1)])
        self._orbit = Orbit(target, tree.leader(), set(tree.variables))
        tree.follow(tree.leader(), list(self._orbit.rows))
        return 20 * len(model.rows)

    def adopt(self, placement: Placement | None) -> None:
        """Give each tree its share of another method's solution."""
        if placement is not None and placement is not self._adopted:
            self._adopted, values = placement, self._model.values(placement)
            true = frozenset(x for x in range(1, self._model.variables + 1) if values[x])
            reduced = self._presolve.reduced(true)
            for tree in self.trees:
                tree.offer(reduced)

    def score(self, costs: Sequence[int]) -> int:
        """The objective's value if the parts have these costs."""
        return self._ceiling - self._presolve.paid - sum(costs)

    def best_score(self) -> int:
        """That of the trees' best solutions together, or −1 if one has none."""
        if any(tree.best is None for tree in self.trees):
            return -1
        return self.score([tree.cost for tree in self.trees])

    def best(self) -> Placement:
        reduced = frozenset(x for tree in self.trees for x in tree.best or ())
        last = self._model.placement_variables
        return frozenset(x for x in self._presolve.restored(reduced) if x <= last)

    def refutation(self, most: int, bounds: Sequence[LowerBound]) -> Refutation:
        """Of a score above `most`. If that is −1, the bounds are contradictory by themselves."""
        better, orbit = self._objective.at_least(most + 1), self._orbit
        log = Log(self._model.with_rows([better]))
        self._presolve.define(log)
        if orbit:
            orbit.order(log)
        cuts = {cut: why for tree in self.trees for cut, why in tree.cuts.items()}
        derivations = ChainMap(self._linear.derivations, self._presolve.derivations, cuts)

        def derivation_of(row: Row) -> Derivation:
            return derivations.get(row) or self._packing.derivation(row)

        def id_of(row: Row) -> int:
            if orbit and row in orbit.rows:
                return orbit.justify(row, log)
            return log.prove(row, derivation_of)

        terms = [term for bound in bounds if bound.least for term in bound.prove(log, id_of)]
        if most >= 0:
            terms.append((log.ids[better], 1))
            for premise, times in (+self._presolve.accounts).items():
                terms.append((log.prove(premise, derivation_of), times))
        log.clause([], [number for number, _ in terms], [times for _, times in terms])
        return refutation(log.steps)
