"""Bounds from sums of derived rows: unfolded clauses, and smaller sums that were rounded down."""

from itertools import product

from ...kernel.statement.model import Model
from ...kernel.statement.rows import Row
from ..analysis.rounding import component_sums, odd_cycle_sums, strip_sums, value_of
from ..analysis.sums import TOLERANCE, RowSum, greedy_sum
from ..method import Events, Goal, Standing, Witness, Work
from .dual_bound import bound, relaxed, relaxed_bound

PATIENCE = 8  # rounds of new rows that may leave the bound where it is


def run(goal: Goal, standing: Standing) -> Events:
    if len(goal.parts) != 1:
        return
    wanted = goal.parts[0]
    analysis = goal.analysis.measuring(wanted)
    if not (rows := analysis.linear_rows):
        return
    yield bound(greedy_sum(analysis.packing, rows, wanted), analysis, {})
    yield Work((size := sum(len(literals) for literals, _, _ in rows)) // 4)

    known, in_order, most = set(rows), sorted(wanted), len(wanted)
    sums: dict[Row, RowSum] = {}

    def keep(found: RowSum | None) -> None:
        if found and found.most >= 0 and (row := found.row) not in known:
            known.add(row)
            sums[row] = found

    for found in strip_sums(analysis.model, rows) if analysis.model.board.wrap else ():
        keep(found)
        if sorted(found.literals) == in_order and found.most >= 0:
            yield bound(found, analysis, sums)
            most = min(most, found.most)
        yield Work(5 * found.scale * len(found.literals))

    if most < len(wanted):
        yield from _lattices(analysis.model, most if wanted[0] > 0 else len(wanted) - most)

    pairs = any(len(literals) == 2 for literals, _, _ in rows)
    if not (
        analysis.gate_free.unfolded or sums or pairs or len(set(analysis.component_of[1:])) > 1
    ):
        return  # there is nothing to add to the stated rows
    gate_free = analysis.gate_free
    first = [*analysis.packing.rows, *gate_free.shortest(gate_free.unfolded), *sums]
    relaxation = relaxed(list(dict.fromkeys(first)), gate_free.variables, wanted)
    optima: list[int] = []
    while len(optima) <= PATIENCE or optima[-1] < optima[-1 - PATIENCE]:
        yield from relaxed_bound(goal, analysis, relaxation, sums)
        if relaxation.optimum is None:
            return
        optima.append(int(relaxation.optimum))
        values, before = relaxation.values(), len(sums)
        for found in component_sums(wanted, rows, values, relaxation.duals()):
            keep(found)
        for cycle, work in odd_cycle_sums(rows, values):
            keep(cycle)
            yield Work(work)
        value = {
            x: value_of(x, values) for x in range(-len(values), len(values) + 1) if x
        }.__getitem__
        broken = (row for row in gate_free.unfolded if sum(map(value, row[0])) < 1 - TOLERANCE)
        if not (added := [*list(sums)[before:], *gate_free.shortest(broken)]):
            return
        relaxation.add(added)
        yield Work(size // 4)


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
