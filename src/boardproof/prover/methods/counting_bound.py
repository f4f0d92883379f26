"""Bounds by adding up rows that are chosen greedily, which settles many large regular boards."""

from collections.abc import Iterable
from functools import partial
from itertools import product

from ...kernel.statement.model import Model
from ...kernel.statement.rows import Row
from ..analysis.packing import Packing, total
from ..analysis.strips import strip_sums
from ..bounding.program import costs_and_ceiling
from ..method import Bound, Events, Goal, Standing, Witness, Work
from ..proof.evidence import refutation_by_sum
from ..proof.log import Derivation

BYTES_PER_LITERAL = 60


def run(goal: Goal, standing: Standing) -> Events:
    model = goal.analysis.model
    if goal.counting or len(goal.objective) != 1:
        return
    costs, ceiling = costs_and_ceiling(goal.objective[0])
    if set(costs.values()) != {1}:
        return
    size = goal.analysis.size
    work = size // 4 + 4 * len(model.rows)
    yield Work(0, left=work, memory=BYTES_PER_LITERAL * size)
    linear, packing = goal.analysis.linear(goal.objective), goal.analysis.packing
    rows = [*packing.rows, *(row for row in linear.rows if row in linear.derivations)]
    strips: dict[Row, Derivation] = {}

    def derivation_of(row: Row) -> Derivation:
        if row in packing.grown:
            return packing.derivation(row)
        return linear.derivations.get(row) or strips.get(row) or packing.derivation(row)

    def bound(cost: int, summed: list[Row]) -> Bound:
        most = max(-1, ceiling - cost)
        better = goal.objective[0].at_least(most + 1)
        return Bound(most, partial(refutation_by_sum, model, better, summed, derivation_of))

    yield bound(*_greedy_sum(set(costs), packing, rows))
    yield Work(work, left=size if model.board.wrap else None)
    if model.board.wrap:
        strips = strip_sums(model, rows)
        densest = sorted(strips, key=lambda row: -row[2] / len(row[0]))
        cost, summed = _greedy_sum(set(costs), packing.with_rows(densest), [*densest, *rows])
        yield bound(cost, summed)
        yield Work(size)
        if model.only_pieces and len(summed) == 1:
            yield from _lattices(model, ceiling - cost if max(costs) < 0 else cost)


def _greedy_sum(costly: set[int], packing: Packing, rows: Iterable[Row]) -> tuple[int, list[Row]]:
    """How many of these literals must be true, and rows whose sum shows it.

    Wanted pieces are covered with caps. For unwanted ones, disjoint rows that need some are packed.
    """
    if max(costly) < 0:
        caps = packing.cover(-x for x in costly)
        return len(costly) - total(caps), [cap.row for cap in caps if cap.row]
    packed = []
    for row in rows:
        literals, weights, least = row
        is_plain = not weights and least <= len(set(literals)) == len(literals)
        if is_plain and costly.issuperset(literals):
            costly.difference_update(literals)
            packed.append(row)
    return sum(least for _, _, least in packed), packed


def _lattices(model: Model, pieces: int) -> Events:
    """So many pieces of the first kind, evenly spaced on a line that winds round the board.

    A bound by strips is met only if every strip is nearly full, which local search seldom finds.
    """
    axes = [sorted(set(coordinates)) for coordinates in zip(*model.board.squares, strict=True)]
    for turns, first in product(range(1, max(map(len, axes))), range(len(axes))):
        speeds = [turns ** ((axis + first) % len(axes)) for axis in range(len(axes))]
        columns = [
            [axis[i * speed % pieces * len(axis) // pieces] for i in range(pieces)]
            for axis, speed in zip(axes, speeds, strict=True)
        ]
        cells = filter(model.board.index.__contains__, zip(*columns, strict=True))
        yield Witness(frozenset(model.variable(0, model.board.index[cell]) for cell in cells))
        yield Work(model.variables // 4)
