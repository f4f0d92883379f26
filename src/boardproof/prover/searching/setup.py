"""What a search is given: derived rows, an order, symmetries, and the prunings worth trying."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import combinations, pairwise
from math import factorial
from typing import NamedTuple

from ...accelerator.engine import WIDTHS
from ...kernel.evidence.bits import ones
from ...kernel.evidence.loops import WIDEST, Engine
from ...kernel.evidence.search.cases import Walker
from ...kernel.evidence.search.circuit import ROW
from ...kernel.evidence.search.evidence import Search
from ...kernel.evidence.search.run import keeps_measure, loop_for, sites_of
from ...kernel.evidence.search.shapes import LARGEST
from ...kernel.evidence.search.tables import Constraints, tables_of
from ...kernel.evidence.search.tree import Branch
from ...kernel.statement.groups import Group, swapped
from ...kernel.statement.model import Model, Placement
from ...kernel.statement.rows import Sum, at_least
from ..analysis.analysis import Analysis
from ..analysis.symmetries import MOST_TURNS, Element, add_element, find_symmetries
from ..proof.log import Log
from ..proof.steps import steps_text
from .implied import derive_counts, derive_full_caps, derive_needs, derive_total, may_have_full_caps
from .tree import Tree, symmetries_needed

RELAXATION = 20_000  # the least work that a linear program takes
MOST_PRODUCTS = 200  # of a move and a swap of kinds


class Pruning(NamedTuple):
    bounds: tuple[str, ...]
    early: int  # how many of the circuit's sums are tested before a leaf


def setup_work(model: Model) -> int:
    """That of building the tables."""
    return 3 * _literals(model) + 10 * model.placement_variables + setup_memory(model) // 500


def setup_memory(model: Model) -> int:
    """In bytes. There are about eight tables, each with a bit for every two sites or needs."""
    return max(model.placement_variables, len(model.rows) // 8) ** 2


def _literals(model: Model) -> int:
    return sum(len(row[0]) + 3 for row in [*model.rows, *model.gates])


class Setup:
    def __init__(
        self, analysis: Analysis, constraints: Constraints, measure: Sum, one_will_do: bool
    ) -> None:
        self.model, self.measure, self.one_will_do = analysis.model, measure, one_will_do
        self.log, self.rows, self.work = Log(self.model), list[int](), setup_work(self.model)
        # A cap on all the pieces matters in a count of the best. A bound is left to other methods.
        if may_have_full_caps(self.model, with_total=not one_will_do):
            self.rows += derive_full_caps(self.log, analysis)
            self.work += RELAXATION + 5 * _literals(self.model)
        self.rows += derive_needs(self.log, constraints.rows)
        self.rows += derive_total(self.log) + derive_counts(self.log)
        derived = [at_least(row[0], row[2]) for row in (self.log.rows[i - 1] for i in self.rows)]
        self.order = constraints.variables
        self.tables, self.scale = tables_of(constraints, derived, self.order, measure)
        compatible = dict(zip(self.order, map(ones, self.tables.caps.compatible), strict=True))
        has_clashes = any(number < len(self.order) - 1 for number in compatible.values())
        self.suits_cliques = has_clashes and self.tables.fewest > 0
        if self.suits_cliques and not self.tables.needs.unconditional[0]:
            # Cliques are peeled best from the least crowded sites.
            self.order = sorted(self.order, key=lambda variable: -compatible[variable])
            self.tables, self.scale = tables_of(constraints, derived, self.order, measure)
        self.case_work = 300 + self.tables.deepest  # to start a case
        self.branching_work = self.case_work + int(self.plain_visit_work(Pruning((), 0)))

    @property
    def symmetry_work(self) -> int:
        """What it would now take to get `root`, which is nothing once some pruning has."""
        return 0 if "_elements" in vars(self) else 2 * _literals(self.model)

    @cached_property
    def _elements(self) -> dict[tuple[int, ...], Element]:
        """The symmetries, by how each permutes the sites."""
        site_of, elements = sites_of(self.model, self.order), {}
        for element in _symmetries(self.model, self.measure):
            if (image := self.model.site_images(*element)) is not None:
                elements[tuple([site_of[image[variable - 1]] for variable in site_of])] = element
        return elements

    @property
    def root(self) -> Branch:
        return Branch(list(self._elements))

    @property
    def most_symmetries(self) -> int:
        """A bound on the order of their group, which costs nothing to work out."""
        shifts = self.model.squares if self.model.board.wrap else 1
        return min(MOST_TURNS * shifts * factorial(len(self.model.kinds)), LARGEST)

    def prunings(self) -> Iterator[Pruning]:
        tables, outputs = self.tables, self.tables.circuit.output
        unconditional = ones(tables.needs.unconditional[0])
        has_triggers = unconditional < len(tables.needs.sites)
        gain = ("gain",) if tables.needs.sites and tables.most < tables.size else ()
        ends = [0, *(number for number, output in enumerate(outputs, 1) if output == ROW)]
        # No rows, those before one that has most of the gates, or all.
        cheap = {before for before, after in pairwise(ends) if after - before > ends[-1] / 2}
        for early in sorted({0, *cheap, len(outputs)}):
            yield Pruning(gain, early)
            if gain and not early:
                yield Pruning((), early)
            if self.suits_cliques:
                yield Pruning(("cliques",), early)
            if early or has_triggers:
                yield Pruning((*gain, "lookahead"), early)

    def walker(self, pruning: Pruning, engine: Engine, visits: float) -> Walker:
        """With the copy of the kernel's loop that suits so many visits."""
        loop = loop_for(engine, self.tables, int(min(visits, LARGEST)))
        return Walker(self.tables, *pruning, self.one_will_do, loop)

    def visit_work(self, pruning: Pruning) -> float:
        """The microseconds of one visit, roughly, as machine code if the sets are narrow enough."""
        (bounds, early), tables = pruning, self.tables
        if tables.bit.size > WIDEST:
            return self.plain_visit_work(pruning)
        words = next(words for words in WIDTHS if 64 * words >= tables.bit.size)
        operation = 1 + words / 8  # nanoseconds, on a set
        return (20 + operation * self._operations(bounds, early)) / 1000

    def plain_visit_work(self, pruning: Pruning) -> float:
        return 10 + self._operations(*pruning) * (0.2 + self.tables.bit.size / 8000)

    def _operations(self, bounds: Sequence[str], early: int) -> float:
        """How many sets one visit goes through."""
        tables, circuit = self.tables, self.tables.circuit
        needs, depth = ones(tables.needs.unconditional[0]), min(tables.deepest, 12)
        total = min(needs, 100) / 4 + len(tables.caps.sites) / (tables.size + 1)
        if tables.private.set_count:
            total += 30
        if tables.pairs.cap_count:
            total += depth**2 / 2
        total += tables.graphs.graph_count * tables.size * 2
        if "gain" in bounds:
            total += needs / 3
        if "cliques" in bounds:
            total += tables.size / 2
        early_terms: int = circuit.first_term[early]
        if "lookahead" in bounds:
            total += len(tables.needs.sites) - needs + early_terms * tables.size / 10
        return total + max(early_terms, len(circuit.side) / 2 if needs else len(circuit.side))

    def placement(self, sites: Sequence[int]) -> Placement:
        return frozenset(self.order[site] for site in sites)

    def evidence(self, pruning: Pruning, tree: Tree) -> Search:
        listed = list(tree.prefix_order())
        return Search(
            steps=steps_text(self.log.steps),
            rows=self.rows,
            symmetries=[self._elements[symmetry] for symmetry in symmetries_needed(tree)],
            tree=[0 if site is None else self.order[site] for site, _ in listed],
            order=self.order,
            bounds=list(pruning.bounds),
            early=pruning.early,
            visits=[case.visits for site, case in listed if site is None],
        )


def _symmetries(model: Model, measure: Sum) -> list[Element]:
    """So many that those which fix a few pieces still generate their subgroup."""
    group, kinds = Group(model), len(model.kinds)
    for squares, renaming in find_symmetries(model, True, None):
        if group.order * max(kinds, model.squares) >= LARGEST:  # which bounds a case's weight
            break
        if not measure.literals or keeps_measure(model.images(squares, renaming), measure):
            add_element(group, squares, renaming)
    same = tuple(range(kinds))
    swaps = [swapped(kinds, *pair) for block in group.blocks for pair in combinations(block, 2)]
    moves = sorted(group.moves)
    movers = moves if len(moves) * len(swaps) <= MOST_PRODUCTS else moves[:1]
    return [(move, same) for move in moves[1:]] + [(move, s) for move in movers for s in swaps]
