"""What a search is given: derived rows, an order, symmetries, and the bounds worth trying."""

from collections.abc import Iterator, Sequence
from itertools import combinations, pairwise
from typing import NamedTuple

from ...accelerator.engine import WIDTHS, fastest
from ...kernel.evidence.bits import lowest, members, ones
from ...kernel.evidence.search.cases import LARGEST, Branch, Walker
from ...kernel.evidence.search.run import walker
from ...kernel.evidence.search.tables import tables_of, unbarred
from ...kernel.evidence.search.walk import ROW, next_branch, visit
from ...kernel.evidence.unfolding import unfolded
from ...kernel.statement.groups import Group, swapped
from ...kernel.statement.model import Model
from ...kernel.statement.rows import at_least
from ..analysis.analysis import Analysis
from ..analysis.lemmas import derive_lemmas
from ..analysis.symmetries import Element, add_element, find_symmetries
from ..proof.log import Log
from .implied import derive_needs, derive_total

MOST_PRODUCTS = 200  # of a move and a swap of kinds


class Pruning(NamedTuple):
    bounds: list[str]
    early: int  # how many of the circuit's sums are tested before a leaf


class Setup:
    def __init__(self, analysis: Analysis, measure: Sequence[int], one_will_do: bool) -> None:
        model, self.one_will_do = analysis.model, one_will_do
        self.log = Log(model)
        self.rows = derive_lemmas(self.log, analysis, may_refute=False)
        rows = unfolded(model)
        self.order = unbarred(model, rows)
        self.rows += derive_needs(self.log, rows) + derive_total(self.log)
        rows += [at_least(row[0], row[2]) for row in (self.log.rows[i - 1] for i in self.rows)]
        self.tables, root = tables_of(model, rows, self.order, measure)
        keeps = dict(zip(self.order, map(ones, self.tables.keeps), strict=True))
        self.clashes = any(kept < len(keeps) - 1 for kept in keeps.values())
        if self.clashes and not root.wanted:  # cliques are peeled best from the least crowded
            self.order.sort(key=lambda variable: -keeps[variable])
            self.tables, root = tables_of(model, rows, self.order, measure)
        spot_of = {variable: spot for spot, variable in enumerate(self.order)}
        self.elements: dict[tuple[int, ...], Element] = {}  # by how each permutes the spots
        for squares, kinds in _elements(model, measure, LARGEST // self.tables.base**2):
            image = [model.variable(kind, square) for kind in kinds for square in squares]
            self.elements[tuple([spot_of[image[x - 1]] for x in self.order])] = squares, kinds
        self.root = Branch(root, list(self.elements))

    def choices(self) -> Iterator[Pruning]:
        t = self.tables
        usual = [[]] if t.room == len(t.bit) or not t.options else [["gain"], []]
        ends = [0, *(number for number, block in enumerate(t.circuit.block, 1) if block == ROW)]
        # No rows, those before one that has most of the gates, or all.
        cheap = {before for before, after in pairwise(ends) if after - before > ends[-1] / 2}
        for early in sorted({0, *cheap, len(t.circuit.block)}):
            yield from (Pruning(bounds, early) for bounds in usual[: 1 if early else 2])
            if self.clashes and t.fewest:
                yield Pruning(["cliques"], early)
            if early:
                yield Pruning([*usual[0], "lookahead"], early)

    def search(self, pruning: Pruning, visits: int) -> Walker:
        """With the copy of the kernel's loop that suits so many visits."""
        return Walker(self.tables, *pruning, self.one_will_do, walker(fastest, self.tables, visits))

    def nanoseconds(self, pruning: Pruning) -> int:
        """For one compiled visit, roughly."""
        (bounds, early), t, spots = pruning, self.tables, len(self.order)
        words = next(words for words in (*WIDTHS, t.bit.size) if 64 * words >= t.bit.size)
        sums: int = t.circuit.term_at[early] * (2 + words)
        leaf = len(t.circuit.side) // 2 if t.options else 2 * len(t.circuit.side)
        total = 20 + words * (min(len(t.options), 100) // 6 + 2 * len(t.cap) // (spots + 1))
        total += len(t.options) * words * ("gain" in bounds) // 4
        total += spots * words * ("cliques" in bounds) // 2
        return total + max(leaf, sums) + sums * ("lookahead" in bounds) * spots // 10


def children(search: Walker, branch: Branch) -> tuple[list[tuple[int, Branch]], Branch]:
    """Branch as the kernel would, but orbit by orbit: each spot with its branch, and the rest.

    This is plain Python, so it leaves the slow tests to the cases.
    """
    tables, size = search.tables, ones(branch.node.chosen)
    stack = search.stack(branch)._replace(early=0, by_lookahead=False)
    visit(tables, stack, size)
    if branch.symmetries and stack.branches[size]:  # the need with the fewest orbits is best
        orbits, rest = [], branch
        while rest.node.free:
            before, rest = rest, rest.split(tables, lowest(rest.node.free))[1]
            orbits.append(before.node.free ^ rest.node.free)
        needs = members(branch.node.unmet & branch.node.wanted)
        options = [stack.branches[size], *(tables.options[n] & stack.free[size] for n in needs)]
        stack.branches[size] = min(options, key=lambda spots: sum(bool(spots & o) for o in orbits))
    found = []
    while stack.branches[size]:
        spot = next_branch(stack, size)
        inside, branch = branch.split(tables, spot)
        found.append((spot, inside))
        stack.branches[size] &= branch.node.free
    return found, branch


def _elements(model: Model, measure: Sequence[int], order: int) -> list[Element]:
    """So many symmetries that those which fix a few pieces still generate their subgroup."""
    group, kinds, measured = Group(model), len(model.kinds), sorted(measure)
    for squares, renaming in find_symmetries(model, True, None):
        if group.order * max(kinds, model.squares) >= order:  # the kernel's weights are bounded
            break
        if (
            not measured
            or sorted(map(model.images(squares, renaming).__getitem__, measured)) == measured
        ):
            add_element(group, squares, renaming)
    same = tuple(range(kinds))
    swaps = [swapped(kinds, *pair) for block in group.blocks for pair in combinations(block, 2)]
    moves = sorted(group.moves)
    movers = moves if len(moves) * len(swaps) <= MOST_PRODUCTS else moves[:1]
    return [(move, same) for move in moves[1:]] + [(move, s) for move in movers for s in swaps]
