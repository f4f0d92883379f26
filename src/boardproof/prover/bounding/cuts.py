"""Zero-half cuts: half the sum of some rows, rounded up. Odd cycles are the best-known case.

A sum whose coefficients are all even and whose right side is odd gains a half by rounding. It
cuts off a fractional solution if the *excesses* of its rows over their right sides add up to less
than 1. An odd coefficient is made even by adding the variable's nearer bound, whose excess is the
distance to it. Such sums are sought by Gaussian elimination modulo 2, in a few random orders.
"""

from array import array
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from random import Random
from typing import Any, NamedTuple

from ...accelerator.engine import compiled
from ...kernel.evidence.bits import FrozenSets, Sets, lowest, members, ones
from ...kernel.statement.rows import Row, weighted_at_least
from ..proof.log import Derivation
from .program import WHOLE, Matrix

MOST_EXCESS = 0.9  # of a sum, so that its cut is broken by at least 0.05
TIGHT = 0.4  # the most excess of a row that takes part
WINDOW = 1024  # the most rows, and the most variables, in one elimination
RIGHT_SIDE = WINDOW - 1  # its place in a set of parities
LONGEST = 64  # the most rows in a sum
MOST_LITERALS = 600  # in those rows; denser cuts slow the relaxation more than they help
ORDERS = 3
STEPS_PER_MICROSECOND = 25
SINGLETONS = FrozenSets(WINDOW, (1 << place for place in range(WINDOW)))


class System(NamedTuple):
    """Rows modulo 2, each known by its *place*. Variables have places too, the dearest first."""

    rows: Any  # by place, the index in the matrix
    row_excesses: Any
    places: Any  # by column, or −1 if the variable is whole
    distances: Any  # by a variable's place
    singletons: Any
    odd: Any  # by a variable's place, its pivot: the variables that are odd in a sum, and
    summed: Any  # the rows of that sum
    depths: Any  # by a row's place, that of the deepest cut met while the row was reduced
    deepest: Any  # that cut's rows, in `LONGEST` entries that end at any −1


class Separator:
    def __init__(self, matrix: Matrix, rows: Sequence[Row], variables: Sequence[int]) -> None:
        """The matrix holds the rows, and both may grow. Its columns are the variables, from 1."""
        self._matrix, self._rows, self._variables = matrix, rows, variables
        self._chance = Random(0)

    def cuts(self, values: Iterable[float], most: int) -> tuple[dict[Row, Derivation], int]:
        """The deepest cuts that are found against the variables' values, and the work."""
        point, excesses = array("d", [0, *values]), array("d", [0]) * len(self._rows)
        compiled(_excesses)(self._matrix, point, excesses)
        work = len(self._matrix.columns) // 200 + len(excesses) // 10
        depths: dict[frozenset[int], float] = {}
        for rows, columns in self._windows(point, excesses):
            for _ in range(ORDERS):
                system = self._shuffled(rows, columns, point, excesses)
                steps = compiled(_eliminate)(self._matrix, point, system)
                depths.update(_deepest(system, most))
                work += 400 + len(rows) + 4 * min(most, len(rows)) + steps // STEPS_PER_MICROSECOND
        cuts: dict[Row, Derivation] = {}
        for summed in sorted(depths, key=depths.__getitem__, reverse=True)[:most]:
            premises = Counter[Row | int](self._rows[row] for row in summed)
            cuts.setdefault(self._halved(summed, point), Derivation(premises, 2))
            work += 30 + sum(len(self._rows[row][0]) for row in summed) // 2
        return cuts, work

    def _windows(
        self, point: Sequence[float], excesses: Sequence[float]
    ) -> Iterator[tuple[list[int], set[int]]]:
        """The tight rows with their fractional columns, in groups of neighbours that fit."""
        starts, columns, _, _ = self._matrix
        fractional = {column for column, value in enumerate(point) if WHOLE < value < 1 - WHOLE}
        own = {
            row: fractional.intersection(columns[starts[row] : starts[row + 1]])
            for row, excess in enumerate(excesses)
            if excess < TIGHT
        }
        rows, used = list[int](), set[int]()
        for row in sorted(
            (row for row in own if 0 < len(own[row]) < RIGHT_SIDE), key=lambda row: min(own[row])
        ):
            if len(rows) == WINDOW or len(used) + len(own[row] - used) >= RIGHT_SIDE:
                yield rows, used
                rows, used = [], set()
            rows.append(row)
            used |= own[row]
        if rows:
            yield rows, used

    def _shuffled(
        self, rows: list[int], columns: set[int], point: Sequence[float], excesses: Sequence[float]
    ) -> System:
        """The tightest rows and the most fractional variables come first, but for some noise."""
        noise = self._chance.random
        rows = sorted(rows, key=lambda row: excesses[row] + noise() / 100)
        distances = {column: min(point[column], 1 - point[column]) for column in sorted(columns)}
        ranked = sorted(distances, key=lambda column: distances[column] * (noise() - 2))
        places = array("q", [-1]) * len(point)
        for place, column in enumerate(ranked):
            places[column] = place
        return System(
            array("q", rows),
            array("d", map(excesses.__getitem__, rows)),
            places,
            array("d", map(distances.__getitem__, ranked)),
            SINGLETONS,
            Sets(WINDOW, [0] * (len(ranked) + 1)),
            Sets(WINDOW, [0] * (len(ranked) + 1)),
            array("d", [0]) * len(rows),
            array("q", [-1]) * (len(rows) * LONGEST),
        )

    def _halved(self, summed: frozenset[int], point: Sequence[float]) -> Row:
        starts, columns, coefficients, right_sides = self._matrix
        total: dict[int, int] = {}
        for row in summed:
            for entry in range(starts[row], starts[row + 1]):
                total[columns[entry]] = total.get(columns[entry], 0) + coefficients[entry]
        terms, least = {}, sum(right_sides[row] for row in summed)
        for column, coefficient in total.items():
            if coefficient % 2 and point[column] > 0.5:
                coefficient, least = coefficient - 1, least - 1
            elif coefficient % 2:
                coefficient += 1
            variable = self._variables[column - 1]
            terms[variable if coefficient > 0 else -variable] = abs(coefficient) // 2
            least -= min(coefficient, 0)
        return weighted_at_least(terms, terms.values(), (least + 1) // 2)


def _deepest(system: System, most: int) -> Iterator[tuple[frozenset[int], float]]:
    places = sorted(range(len(system.rows)), key=system.depths.__getitem__, reverse=True)
    for place in places[:most]:
        if system.depths[place] > 0:
            rows = system.deepest[place * LONGEST : (place + 1) * LONGEST]
            yield frozenset(rows[: rows.index(-1)]), system.depths[place]


def _excesses(matrix: Matrix, point: Any, excesses: Any) -> int:
    for row in range(len(excesses)):
        excess = -1.0 * matrix.least[row]
        for entry in range(matrix.starts[row], matrix.starts[row + 1]):
            excess += matrix.coefficients[entry] * point[matrix.columns[entry]]
        excesses[row] = max(excess, 0.0)
    return 0


def _eliminate(matrix: Matrix, point: Any, system: System) -> int:
    """Reduce each row by the earlier ones, and note the cuts on the way. Return the steps."""
    right_side, steps = system.singletons[RIGHT_SIDE], 0
    for place, row in enumerate(system.rows):
        odd, summed = _parities(matrix, point, system, row), system.singletons[place]
        while True:
            steps += 1
            if odd & right_side and ones(summed) < LONGEST:
                steps += _note_cut(matrix, system, place, odd ^ right_side, summed)
            if not odd & ~right_side:
                break
            pivot = lowest(odd)
            if not system.odd[pivot]:
                system.odd[pivot], system.summed[pivot] = odd, summed
                break
            odd, summed = odd ^ system.odd[pivot], summed ^ system.summed[pivot]
    return steps


def _parities(matrix: Matrix, point: Any, system: System, row: int) -> Any:
    """The row's odd fractional variables, and its right side if that is odd with the bounds."""
    odd, is_odd = system.singletons[0] ^ system.singletons[0], matrix.least[row] % 2 == 1
    for entry in range(matrix.starts[row], matrix.starts[row + 1]):
        column = matrix.columns[entry]
        if matrix.coefficients[entry] % 2:
            if point[column] > 0.5:
                is_odd = not is_odd
            if system.places[column] >= 0:
                odd ^= system.singletons[system.places[column]]
    if is_odd:
        odd ^= system.singletons[RIGHT_SIDE]
    return odd


def _note_cut(matrix: Matrix, system: System, place: int, odd: Any, summed: Any) -> int:
    """Keep a sum if it gives the deepest cut of the row at this place. Return the steps."""
    excess, length = 0.0, 1
    for variable in members(odd):
        excess += system.distances[variable]
        if excess >= MOST_EXCESS:
            return 1
    for other in members(summed):
        excess += system.row_excesses[other]
        length += matrix.starts[system.rows[other] + 1] - matrix.starts[system.rows[other]]
    depth = (1 - excess) * (1 - excess) / length  # about the square of the distance to the cut
    if excess < MOST_EXCESS and length < MOST_LITERALS and depth > system.depths[place]:
        system.depths[place], at = depth, place * LONGEST
        for other in members(summed):
            system.deepest[at] = system.rows[other]
            at += 1
        system.deepest[at] = -1
    return 5
