"""Lemmas from a sum of rows that has no room to spare: "exactly one here" and "none there"."""

from collections import Counter

from ...kernel.statement.rows import at_least, at_most
from ..bounding.program import Program
from ..proof.log import Log
from .analysis import Analysis

SCALE = 1 << 30
MOST_ROWS = 3000  # so that the relaxation takes a fraction of a second
MOST_WORK = 30_000_000  # literals that the kernel adds up for the "exactly" lemmas


def derive_lemmas(log: Log, analysis: Analysis, may_refute: bool) -> list[int]:
    """Add the lemmas to the log and return their ids, or add the empty clause if that follows.

    The duals of the rows' relaxation give such a sum, if there is one.
    """
    packing = analysis.packing
    rows = [row for row in packing.rows if row[1] is None]
    if len(rows) > MOST_ROWS or not packing.others or not any(cap.most for cap in packing.caps):
        return []
    from ..backends.highs import Relaxation

    relaxation = Relaxation(Program(rows, {}))
    if relaxation.violation() is None:
        return []
    duals = {rows[index]: y for index, y in relaxation.duals().items()}
    if max(duals.values(), default=0) < 1e-3:  # every row has room to spare
        return []
    unit = SCALE / max(duals.values())
    used = {row: round(y * unit) for row, y in duals.items() if y * unit > 100}
    weight: Counter[int] = Counter()
    for (literals, _, _), times in used.items():
        for literal in literals:
            weight[literal] += times
    largest = sum(max(weight[x], weight[-x]) for x in set(map(abs, weight)))
    spare = largest - sum(least * times for (_, _, least), times in used.items())
    if spare < 0 and not may_refute:
        return []
    forced = [
        x for x in weight if weight[x] - weight[-x] > spare and ((x,), None, 1) not in log.ids
    ]
    fixed = set(map(abs, forced))
    exact = {
        row: opposite
        for row, times in used.items()
        if times > spare and not fixed.issuperset(map(abs, row[0]))
        if (opposite := at_most(row[0], row[2]))[2] > 0 and opposite not in log.ids
    }
    if len(exact) * sum(len(literals) for literals, _, _ in used) > MOST_WORK:
        exact = {}
    if spare >= 0 and not forced and not exact:
        return []
    ids = {row: packing.justify(row, log) for row in used}
    if spare < 0:
        log.clause([], list(ids.values()), list(used.values()))
        return []
    before = len(log.rows)
    if forced:
        log.derive(at_least(forced, len(forced)), [*ids.values()], [*used.values()], spare + 1)
    for row, opposite in exact.items():
        others = [other for other in used if other is not row]
        log.derive(opposite, [ids[r] for r in others], [used[r] for r in others], used[row])
    return list(range(before + 1, len(log.rows) + 1))
