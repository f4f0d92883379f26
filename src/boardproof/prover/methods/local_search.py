"""Local search for a better placement. Rows that stay broken grow heavier until they mend."""

from array import array
from collections.abc import Sequence
from itertools import accumulate, chain, count
from math import isqrt
from typing import Any

from ...accelerator.engine import compiled
from ..method import Events, Goal, Standing, Witness, Work

TURN = 6_000_000  # literals visited between pauses
VISITS = 300  # of those, in a unit of work


def run(goal: Goal, standing: Standing) -> Events:
    model = goal.analysis.model
    gate_free = goal.analysis.measuring(chain(*goal.parts)).gate_free
    if not gate_free.complete:
        return
    # A *total* counts pieces all over the board. The parts are the first of them.
    counts = [row for row in gate_free.rows if len(row[0]) >= model.squares and row[2] > 1]
    totals = [*((tuple(part), None, 0) for part in goal.parts), *counts]
    rows = [((), None, 0), *totals, *(row for row in gate_free.rows if row not in counts)]
    if any(len(literals) < least for literals, _, least in rows):
        return
    uses: list[list[int]] = [[] for _ in range(gate_free.variables + 1)]
    for number, (literals, _, _) in enumerate(rows):
        for literal in literals:
            uses[abs(literal)].append(number if literal > 0 else -number)
    problem = (*_packed([literals for literals, _, _ in rows]), *_packed(uses))
    sizes = len(totals), len(goal.parts) or len(totals)
    least = array("q", (least for _, _, least in rows))
    scratch = [array("q", [0]) * len(table) for table in (rows, rows, rows, uses, uses)]
    search, score, turn = compiled(walk), None, max(TURN, 10 * len(problem[1]))
    for seed in count(1):
        if score != standing.score:
            score = standing.score
            values = array("q", model.values(standing.best or frozenset())[: len(uses)])
            least[1 : 1 + len(goal.parts)] = array("q", [score + 1] * len(goal.parts))
        if isqrt(seed) ** 2 == seed:  # old weights can trap it, so forget them, ever less often
            weights = array("q", [1]) * len(rows)
        left = search(*problem, *sizes, least, weights, values, *scratch, turn, seed)
        if left > 0:
            yield Witness(frozenset(x for x in range(model.placement_variables + 1) if values[x]))
        yield Work((turn - left) // VISITS + len(uses) // 10)


def _packed(lists: Sequence[Sequence[int]]) -> tuple["array[int]", "array[int]"]:
    """Where each list starts, and all of them end to end."""
    return array("q", [0, *accumulate(map(len, lists))]), array("q", chain.from_iterable(lists))


def walk(
    row_at: Any,
    literals: Any,
    use_at: Any,
    uses: Any,
    totals: int,
    raised: int,
    least: Any,
    weight: Any,
    value: Any,
    surplus: Any,
    place: Any,
    broken: Any,
    gain: Any,
    flipped: Any,
    visits: int,
    seed: int,
) -> int:
    """Flip variables in `value` until every row holds. Return the visits that are left, or 0.

    Rows 1 to `totals` have no weight and are mended at once, so that flips pair up into swaps.
    Moves alternate: one adds to one of the first `raised` totals, and the next mends a row.
    """
    faults = 0
    for v in range(len(value)):
        gain[v], flipped[v] = 0, -9
    for row in range(1, len(least)):
        surplus[row] = -least[row]
        for x in literals[row_at[row] : row_at[row + 1]]:
            surplus[row] += value[abs(x)] == (x > 0)
        if row > totals and surplus[row] < 0:
            broken[faults], place[row] = row, faults
            faults += 1
        for x in literals[row_at[row] : row_at[row + 1] if row > totals else 0]:
            if value[abs(x)] == (x > 0):
                gain[abs(x)] -= weight[row] * (surplus[row] <= 0)
            else:
                gain[abs(x)] += weight[row] * (surplus[row] < 0)

    step, adds = 0, True
    while visits > 0:
        step, seed = step + 1, (seed * 48271 + 11) % 2147483647
        total = 1 + seed % totals if totals else 0
        for other in range(1, totals + 1):
            if surplus[other] < surplus[total]:
                total = other
        if surplus[total] >= 0 and not faults:
            return visits
        row, adds = total, not adds and surplus[total] == 0 and total <= raised
        if not total or (surplus[total] >= 0 and not adds):
            row = broken[(seed >> 8) % faults]
        start, size = row_at[row], row_at[row + 1] - row_at[row]
        best, tabu, first = 0, step - 1 - seed % 2, (seed >> 4) % max(1, size)
        visits -= 10 + size
        for index in range(first, first + size):
            x = literals[start + (index - size if index >= size else index)]
            v = abs(x)
            if value[v] == (x > 0) or (best and flipped[v] >= tabu):
                continue
            if (
                not best
                or flipped[best] >= tabu
                or gain[v] > gain[best]
                or (gain[v] == gain[best] and flipped[v] < flipped[best])
            ):
                best = v
        if not best:
            continue

        value[best], flipped[best], undone = 1 - value[best], step, -gain[best]
        for use in uses[use_at[best] : use_at[best + 1]]:
            touched = abs(use)
            change = 1 if value[best] == (use > 0) else -1
            surplus[touched] += change
            high = surplus[touched] + (change < 0)  # the larger of the surplus before and after
            visits -= 5
            if touched <= totals or not 0 <= high <= 1:
                continue
            if high == 0 and change < 0:
                broken[faults], place[touched] = touched, faults
                faults += 1
            elif high == 0:
                faults -= 1
                broken[place[touched]], place[broken[faults]] = broken[faults], place[touched]
            # The gains of its false literals change, or those of its true ones.
            amount = weight[touched] * (change if high else -change)
            visits -= row_at[touched + 1] - row_at[touched]
            for x in literals[row_at[touched] : row_at[touched + 1]]:
                if (value[abs(x)] == (x > 0)) == (high == 1):
                    gain[abs(x)] += amount
        gain[best] = undone
        for heavy in broken[: faults if row > totals else 0]:
            weight[heavy] += 1
            visits -= 5 + row_at[heavy + 1] - row_at[heavy]
            for x in literals[row_at[heavy] : row_at[heavy + 1]]:
                gain[abs(x)] += -1 if value[abs(x)] == (x > 0) else 1
    return 0
