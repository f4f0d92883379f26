"""Local search with clause weighting: a row that stays broken grows heavier until it is mended.

A *total* is a row about the whole board, such as the objective. It has no weight and is mended at
once, so flips pair up into swaps: one improves a total, and the next mends some other row.
"""

from array import array
from collections import Counter
from collections.abc import Sequence
from itertools import accumulate, chain, pairwise, repeat
from math import isqrt
from random import Random
from typing import Any, NamedTuple

from ...accelerator.engine import compiled
from ...kernel.statement.rows import Row, Sum
from .program import Matrix, Solution

VISITS_PER_MICROSECOND = 300
FAULTS, VISITS, RISE = range(3)  # broken rows; visits to entries that are left; the score's rise


class State(NamedTuple):
    values: Any  # by variable
    best: Any  # the values at the last solution
    gains: Any  # the weight of broken rows that a flip would take away
    flipped: Any  # the step at which it last was
    weights: Any  # by row
    surpluses: Any
    heaviest: Any  # the greatest coefficient
    broken: Any  # the broken rows that are no totals, in any order
    places: Any  # of rows in `broken`
    tally: Any


class Walk:
    def __init__(self, variables: list[int], rows: Sequence[Row], objective: list[Sum]) -> None:
        """It seeks solutions of the rows that raise the least of the objective's sums."""
        self.variables = variables
        totals = [row for row in rows if _is_total(row, len(variables))]
        others = [row for row in rows if not _is_total(row, len(variables))]
        column_of = {x: column for column, x in enumerate(variables)}
        self._rows = Matrix.of([*(s.at_least(0) for s in objective), *totals, *others], column_of)
        self._uses = _transposed(self._rows, len(variables))
        self._sizes = len(objective), len(objective) + len(totals)
        self._origins = self._rows.least[: len(objective)]
        height = len(self._rows.least)
        self._state = State(
            *(array("q", [0]) * n for n in [len(variables)] * 4 + [height] * 5 + [3])
        )
        self._rounds = 0

    def start_from(self, solution: Solution) -> None:
        self._state.values[:] = array("q", map(solution.__contains__, self.variables))

    def shake(self) -> None:
        """Flip one variable in fifty."""
        values = self._state.values
        for column in Random(self._rounds).sample(range(len(values)), -(-len(values) // 50)):
            values[column] = 1 - values[column]

    def improve(self, score: int, enough: int, work: int) -> tuple[Solution | None, int]:
        """The best solution above this score that so much work finds, and the work really done.

        It stops at a solution whose score is `enough`.
        """
        state, size = self._state, len(self._rows.columns)
        for row, origin in enumerate(self._origins):
            self._rows.least[row] = origin + score + 1
        self._rounds += 1
        if isqrt(self._rounds) ** 2 == self._rounds:  # old weights can trap it, so forget them
            state.weights[:] = array("q", [1]) * len(state.weights)
        visits = max(work * VISITS_PER_MICROSECOND, 10 * size)
        state.tally[VISITS], state.tally[RISE] = visits, 0
        compiled(_walk)(self._rows, self._uses, state, *self._sizes, enough - score, self._rounds)
        work = 50 + (visits - state.tally[VISITS] + 3 * size) // VISITS_PER_MICROSECOND
        if not state.tally[RISE]:
            return None, work
        return frozenset(
            x for x, true in zip(self.variables, state.best, strict=True) if true
        ), work


def _is_total(row: Row, variables: int) -> bool:
    """Whether it counts pieces all over the board."""
    literals, _, least = row
    return least > 1 and len(literals) > max(8, variables // 4) and least != len(literals) - 1


def _transposed(matrix: Matrix, width: int) -> Matrix:
    lengths = (end - start for start, end in pairwise(matrix.starts))
    row_of = array("q", chain.from_iterable(map(repeat, range(len(matrix.least)), lengths)))
    entries = sorted(range(len(row_of)), key=matrix.columns.__getitem__)
    counts = Counter(matrix.columns)
    return Matrix(
        array("q", [0, *accumulate(counts[column] for column in range(width))]),
        array("q", map(row_of.__getitem__, entries)),
        array("q", map(matrix.coefficients.__getitem__, entries)),
        array("q", [0]),
    )


def _walk(
    rows: Matrix, uses: Matrix, state: State, parts: int, totals: int, rise: int, seed: int
) -> int:
    """Flip variables until the visits are spent, or the score has risen by so much.

    The first rows are the objective's `parts`, which ask for more after each solution.
    """
    surpluses, tally = state.surpluses, state.tally
    _begin(rows, state, totals)
    step, improving = 0, True
    while tally[VISITS] > 0 and tally[RISE] < rise:
        step, seed = step + 1, (seed * 48271 + 11) % 2147483647
        total = seed % max(1, totals)
        for other in range(totals):
            if surpluses[other] < surpluses[total]:
                total = other
        is_short = totals > 0 and surpluses[total] < 0
        if not is_short and not tally[FAULTS]:
            _keep_solution(rows, state, parts)
            continue
        may_improve = total < (parts or totals) and 0 <= surpluses[total] < state.heaviest[total]
        improving = may_improve and not improving
        row = total if is_short or improving else state.broken[(seed >> 8) % tally[FAULTS]]
        variable = _best_flip(rows, state, row, step - 1 - seed % 2, seed >> 4)
        if variable < 0:
            continue
        state.flipped[variable] = step
        _flip(rows, uses, state, variable, totals)
        for place in range(tally[FAULTS] if row >= totals else 0):
            heavy = state.broken[place]
            state.weights[heavy] += 1
            _credit(rows, state, heavy, surpluses[heavy], 1)
    return 0


def _begin(rows: Matrix, state: State, totals: int) -> None:
    """Work out the state from the values and weights."""
    state.tally[FAULTS] = 0
    for variable in range(len(state.values)):
        state.gains[variable], state.flipped[variable] = 0, -9
    for row in range(len(rows.least)):
        surplus = -rows.least[row]
        for entry in range(rows.starts[row], rows.starts[row + 1]):
            surplus += rows.coefficients[entry] * state.values[rows.columns[entry]]
            state.heaviest[row] = max(state.heaviest[row], abs(rows.coefficients[entry]))
        state.surpluses[row] = surplus
        if row >= totals:
            _credit(rows, state, row, surplus, state.weights[row])
            if surplus < 0:
                _note_broken(state, row)


def _note_broken(state: State, row: int) -> None:
    state.broken[state.tally[FAULTS]], state.places[row] = row, state.tally[FAULTS]
    state.tally[FAULTS] += 1


def _keep_solution(rows: Matrix, state: State, parts: int) -> None:
    """Copy it, and ask each part for more than its score."""
    for variable in range(len(state.values)):
        state.best[variable] = state.values[variable]
    state.tally[VISITS] -= len(state.values) // 8 + 1
    spare = state.surpluses[0] if parts else 0
    for row in range(parts):
        spare = min(spare, state.surpluses[row])
    for row in range(parts):
        rows.least[row] += spare + 1
        state.surpluses[row] -= spare + 1
    state.tally[RISE] += spare + 1


def _credit(rows: Matrix, state: State, row: int, surplus: int, weight: int) -> None:
    """Add to each gain what a flip would do for a row with this surplus."""
    if surplus >= state.heaviest[row]:
        return
    for entry in range(rows.starts[row], rows.starts[row + 1]):
        variable = rows.columns[entry]
        after = surplus + rows.coefficients[entry] * (1 - 2 * state.values[variable])
        state.gains[variable] += weight * (min(after, 0) - min(surplus, 0))
    state.tally[VISITS] -= 5 + rows.starts[row + 1] - rows.starts[row]


def _best_flip(rows: Matrix, state: State, row: int, tabu: int, seed: int) -> int:
    """The variable that helps the row with the most gain for its coefficient, or −1.

    Ties go to the one flipped longest ago. One flipped since `tabu` is a last resort.
    """
    start, size = rows.starts[row], rows.starts[row + 1] - rows.starts[row]
    best, best_size, first = -1, 1.0, seed % max(1, size)
    for index in range(first, first + size):
        entry = start + (index - size if index >= size else index)
        variable, coefficient = rows.columns[entry], rows.coefficients[entry]
        if state.values[variable] == (coefficient > 0):
            continue
        if best < 0 or state.flipped[best] >= tabu:
            best, best_size = variable, 1.0 * abs(coefficient)
        elif state.flipped[variable] < tabu:
            lead = state.gains[variable] * best_size - state.gains[best] * 1.0 * abs(coefficient)
            if lead > 0 or (lead == 0 and state.flipped[variable] < state.flipped[best]):
                best, best_size = variable, 1.0 * abs(coefficient)
    state.tally[VISITS] -= 10 + size
    return int(best)


def _flip(rows: Matrix, uses: Matrix, state: State, variable: int, totals: int) -> None:
    direction, undone = 1 - 2 * state.values[variable], -state.gains[variable]
    state.values[variable] += direction
    for use in range(uses.starts[variable], uses.starts[variable + 1]):
        row = uses.columns[use]
        before = state.surpluses[row]
        after = state.surpluses[row] = before + direction * uses.coefficients[use]
        state.tally[VISITS] -= 4
        if row < totals:
            continue
        _credit(rows, state, row, before, -state.weights[row])
        _credit(rows, state, row, after, state.weights[row])
        if after < 0 <= before:
            _note_broken(state, row)
        elif before < 0 <= after:
            state.tally[FAULTS] -= 1
            last = state.broken[state.tally[FAULTS]]
            state.broken[state.places[row]], state.places[last] = last, state.places[row]
    state.gains[variable] = undone
