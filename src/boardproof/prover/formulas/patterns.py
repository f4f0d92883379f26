"""A best placement in which some columns repeat, to show why a formula grows as it does."""

from itertools import combinations, islice
from typing import NamedTuple

from ...kernel.data import Json
from ...kernel.evidence.checker import Checker
from ...kernel.evidence.strip.automaton import Layer
from ...kernel.evidence.strip.columns import Word
from ...kernel.evidence.strip.demands import Variable
from ...kernel.evidence.strip.family import Strip, instance
from ...kernel.evidence.strip.laws import Law, Repetition
from ...kernel.evidence.strip.translation import SITE
from ...kernel.evidence.strip.unrolling import Residue, Unrolled, term_of
from ...kernel.evidence.strip.vectors import NO_PATH, Passes, Vector
from ...kernel.limits import Limits
from ...kernel.statement.model import Site
from ...kernel.statement.problem import ground

MOST_KEPT = 50_000_000  # entries of vectors
FEWEST_COLUMNS = 8  # that the copies of the pattern take together


class Stretch(NamedTuple):
    """A path through the head, one round of the loop, or the tail."""

    state: int  # at its end
    cost: int
    columns: list[list[Variable]]  # the sites that it takes in each


def repeating_example(
    unrolled: Unrolled, law: Law, evidence: Repetition, checker: Checker
) -> Json | None:
    """Ever longer best paths are tried, until one has a cycle that can be repeated at no loss."""
    strip, first, early, residues = unrolled
    if strip.slices > 1:  # a cycle of the folded board is two stretches of the real one
        return None
    for n, residue in enumerate(residues, first + len(early)):
        base = n - residue.rounds * len(residues)  # the n at which there is no round of the loop
        most = residue.rounds + evidence.start + 3 * evidence.period + 2
        most = min(most, MOST_KEPT // len(residue.passes.automaton.loop[0].if_true))
        vectors, kept, rounds = residue.passes.vectors(), list[Vector](), residue.rounds
        while (rounds := rounds + 1 + rounds // 8) <= most:
            kept += islice(vectors, rounds + 1 - len(kept))
            path = _best_path(residue, kept)
            for one, other in _cycles(path):
                cycle = path[one + 1 : other + 1]
                width = sum(len(stretch.columns) for stretch in cycle)
                copies = max(2, -(-FEWEST_COLUMNS // width))
                longer = path[: one + 1] + cycle * copies + path[other + 1 :]
                size = base + (len(longer) - 2) * len(residues)
                if _stays_best(strip, law, size, longer, cycle, len(residues)):
                    start = 1 + sum(len(stretch.columns) for stretch in path[: one + 1])
                    placement = _placement(strip, size, longer, checker.folder.limits)
                    repeats = [strip.axis + 1, start, start + width - 1]
                    return {"n": size, "placement": placement, "repeats": repeats}
    return None


def _best_path(residue: Residue, vectors: list[Vector]) -> list[Stretch]:
    """With one round of the loop for each vector after the first. Empty if there is no path."""
    cut, passes, automaton = residue.cut, residue.passes, residue.passes.automaton
    if passes.outcome(vectors[-1])[0] is None:
        return []
    path = [_walk(passes, automaton.head, cut.head, 1, vectors[-1])]
    for vector in reversed(vectors[:-1]):
        path.append(_walk(passes, automaton.loop, cut.loop, path[-1].state, vector))
    return [*path, _walk(passes, automaton.tail, cut.tail, path[-1].state, passes.last())]


def _walk(passes: Passes, layers: list[Layer], columns: Word, state: int, end: Vector) -> Stretch:
    vectors = [end]
    for layer in reversed(layers[1:]):
        vectors.append(passes.through([layer], vectors[-1]))
    steps = zip(layers, reversed(vectors), strict=False)
    total, taken = 0, list[list[Variable]]()
    for column in columns:
        state = next(steps)[0].if_false[state]  # the layer that enters the column
        taken.append([])
        for (_, true), (layer, (costs, _)) in zip(column.decisions, steps, strict=False):
            if_false, if_true = layer.if_false[state], layer.if_true[state]
            without = NO_PATH if costs[if_false] == NO_PATH else costs[if_false] + layer.false_cost
            if costs[if_true] != NO_PATH and costs[if_true] + layer.true_cost < without:
                state, total = if_true, total + layer.true_cost
                taken[-1].append(true.literal.variable)
            else:
                state, total = if_false, total + layer.false_cost
    return Stretch(state, total, taken)


def _cycles(path: list[Stretch]) -> list[tuple[int, int]]:
    """The pairs of stretches, before the tail, that end in one state. The nearest come first."""
    pairs = combinations(range(len(path) - 1), 2)
    return sorted(
        ((a, b) for a, b in pairs if path[a].state == path[b].state), key=lambda p: p[1] - p[0]
    )


def _stays_best(
    strip: Strip, law: Law, n: int, path: list[Stretch], cycle: list[Stretch], stride: int
) -> bool:
    """Whether the path is a best one with any number of further copies of the cycle."""
    cost, gain = (sum(stretch.cost for stretch in each) for each in (path, cycle))
    return all(
        law[n + copies * len(cycle) * stride] == term_of(strip, cost + copies * gain, 0)
        for copies in range(law.steady // len(cycle) + 2 * law.spacing + 1)
    )


def _placement(strip: Strip, n: int, path: list[Stretch], limits: Limits) -> Json:
    model = ground(instance(strip.problem, n) | {"rules": []}, limits).model
    numbers = {model.site(x): x for x in range(1, model.placement_variables + 1)}

    def square(column: int, across: tuple[int, ...]) -> int:
        return model.board.index[(*across[: strip.axis], column, *across[strip.axis :])]

    placement = set()
    columns = (variables for stretch in path for variables in stretch.columns)
    for column, variables in enumerate(columns, 1):
        for variable in variables:
            sort, kind, *rest = variable.name
            if sort == SITE:
                squares = (square(column + x.column, x.across) for x in (variable, *rest))
                placement.add(numbers[Site(kind, tuple(sorted(squares)))])
    return model.write_placement(frozenset(placement))
