"""Zero-half cuts: half the sum of some rows, rounded up. Odd cycles are the best-known case.

A sum whose coefficients are all even and whose right side is odd gains a half by rounding. It
cuts off a fractional solution if the *excesses* of its rows over their right sides add up to less
than 1. An odd coefficient is made even by adding the variable's nearer bound, whose excess is the
distance to it. Such sums are sought by Gaussian elimination modulo 2, in a random order.
"""

from array import array
from collections.abc import Sequence
from random import Random
from typing import Any, NamedTuple

from ...accelerator.engine import compiled
from ...kernel.statement.rows import Row, weighted_at_least
from ..proof.log import Derivation
from .program import WHOLE, Matrix

MOST_EXCESS = 0.9  # so that a cut is broken by at least 0.05
MOST_ROWS = 4000  # that take part in one elimination
WORD = 62  # bits in each machine integer
WORDS_PER_MICROSECOND = 500
TRIES = 4
NOISE = 0.01
CN = 0.5


class System(NamedTuple):
    """Rows modulo 2. Each is some words of parities, then some that say which rows it sums.

    Bit 0 of the parities is the right side's. Bit b is that of the variable with `bits[v] == b`.
    """

    words: Any
    bits: Any  # by column, or 0 if the variable is whole
    excesses: Any  # by bit: those of the variables' bounds, then those of the rows
    rows: Any  # their indices in the matrix
    pivots: Any  # by bit, the row that eliminates it, or −1
    coefficients: Any  # by column: scratch for adding up a sum
    depths: Any  # by row, that of the deepest cut met while it was reduced
    deepest: Any  # by row, the words that say which rows that cut sums


class Separator:
    def __init__(self, matrix: Matrix, rows: Sequence[Row], variables: Sequence[int]) -> None:
        """The matrix holds the rows, and both may grow. Its columns are the variables, from 1."""
        self._matrix, self._rows, self._variables = matrix, rows, variables
        self._chance = Random(0)

    def cuts(self, values: Sequence[float], most: int) -> tuple[dict[Row, Derivation], int]:
        """The deepest of the cuts that are found, and the work. Values are by column."""
        point, excesses = array("d", values), array("d", [0]) * len(self._rows)
        compiled(_excesses)(self._matrix, point, excesses)
        tight = [row for row, excess in enumerate(excesses) if excess < MOST_EXCESS]
        depths: dict[tuple[int, ...], float] = {}
        work = len(self._matrix.columns) // 200 + len(excesses) // 10
        for _ in range(TRIES):
            work += self._eliminate(point, excesses, tight, most, depths)
        cuts: dict[Row, Derivation] = {}
        for summed in sorted(depths, key=lambda summed: -depths[summed])[:most]:
            premises: dict[Row | int, int] = {self._rows[row]: 1 for row in summed}
            cuts.setdefault(self._halved(summed, point), Derivation(premises, 2))
            work += 20 + 4 * len(summed)
        return cuts, work

    def _eliminate(self, point: Any, excesses: Any, tight: Any, most: int, depths: Any) -> int:
        noise = self._chance.random
        distances = {c: min(v, 1 - v) for c, v in enumerate(point) if WHOLE < v < 1 - WHOLE}
        columns = sorted(distances, key=lambda column: distances[column] * (1 - CN + CN * noise()))
        rows = sorted(tight, key=lambda row: excesses[row] + NOISE * noise())[:MOST_ROWS]
        left, right = len(columns) // WORD + 1, len(rows) // WORD + 1
        bits = array("q", [0]) * len(point)
        for bit, column in enumerate(columns, 1):
            bits[column] = bit
        padding = [0.0] * (left * WORD - len(columns) - 1)
        system = System(
            array("q", [0]) * (len(rows) * (left + right)),
            bits,
            array(
                "d",
                [
                    0,
                    *map(distances.__getitem__, columns),
                    *padding,
                    *map(excesses.__getitem__, rows),
                ],
            ),
            array("q", rows),
            array("q", [-1]) * (len(columns) + 1),
            array("q", [0]) * len(point),
            array("d", [0]) * len(rows),
            array("q", [0]) * (len(rows) * right),
        )
        effort = compiled(_reduce)(self._matrix, point, system, left, right)
        for place in sorted(range(len(rows)), key=lambda place: -system.depths[place])[:most]:
            if system.depths[place] > 0:
                words = system.deepest[place * right : (place + 1) * right]
                depths[tuple(sorted(rows[bit] for bit in _members(words)))] = system.depths[place]
        return 100 + len(rows) + len(columns) + 10 * most + effort // WORDS_PER_MICROSECOND

    def _halved(self, summed: Sequence[int], point: Sequence[float]) -> Row:
        starts, columns, coefficients, least_of = self._matrix
        total: dict[int, int] = {}
        for row in summed:
            for entry in range(starts[row], starts[row + 1]):
                total[columns[entry]] = total.get(columns[entry], 0) + coefficients[entry]
        terms, least = {}, sum(least_of[row] for row in summed)
        for column, coefficient in total.items():
            if coefficient % 2 and point[column] > 0.5:
                coefficient, least = coefficient - 1, least - 1
            elif coefficient % 2:
                coefficient += 1
            variable = self._variables[column - 1]
            terms[variable if coefficient > 0 else -variable] = abs(coefficient) // 2
            least -= min(coefficient, 0)
        return weighted_at_least(terms, terms.values(), (least + 1) // 2)


def _members(words: Sequence[int]) -> list[int]:
    members = []
    for place, word in enumerate(words):
        while word:
            members.append(place * WORD + word.bit_length() - 1)
            word ^= 1 << word.bit_length() - 1
    return members


def _excesses(matrix: Matrix, point: Any, excesses: Any) -> int:
    """A row with no fractional variable is of no use, so it gets an excess of 1."""
    for row in range(len(excesses)):
        excess, is_whole = -1.0 * matrix.least[row], True
        for entry in range(matrix.starts[row], matrix.starts[row + 1]):
            value = point[matrix.columns[entry]]
            excess += matrix.coefficients[entry] * value
            is_whole = is_whole and not WHOLE < value < 1 - WHOLE
        excesses[row] = 1 if is_whole else max(excess, 0.0)
    return 0


def _reduce(matrix: Matrix, point: Any, system: System, left: int, right: int) -> int:
    """Reduce each row by the earlier ones, and note the cuts on the way. Return the effort."""
    words, width, effort = system.words, left + right, 0
    for place, row in enumerate(system.rows):
        start = place * width
        words[start] = matrix.least[row] & 1
        words[start + left + place // WORD] = 1 << place % WORD
        for entry in range(matrix.starts[row], matrix.starts[row + 1]):
            column, bit = matrix.columns[entry], system.bits[matrix.columns[entry]]
            if matrix.coefficients[entry] & 1:
                words[start] ^= 1 if point[column] > 0.5 else 0
                words[start + bit // WORD] ^= 1 << bit % WORD if bit else 0
        while True:
            effort += 20 + width
            excess = _excess(system, start, width) if words[start] & 1 else 1.0
            if excess < MOST_EXCESS:
                effort += _note_cut(matrix, system, place, left, right, 1 - excess)
            top = left - 1
            while top and not words[start + top]:
                top -= 1
            bit = top * WORD + _highest(words[start + top])
            if not bit:
                break
            if system.pivots[bit] < 0:
                system.pivots[bit] = place
                break
            for word in range(width):
                words[start + word] ^= words[system.pivots[bit] * width + word]
    return effort


def _highest(word: int) -> int:
    bit = 0
    for step in (32, 16, 8, 4, 2, 1):
        bit += step if word >> bit + step else 0
    return bit


def _excess(system: System, start: int, width: int) -> float:
    """Of a sum, with the bounds that make it even, or enough of it to show that it is too great."""
    total = 0.0
    for place in range(width):
        word = system.words[start + place]
        while word and total < MOST_EXCESS:
            bit = _highest(word)
            total += system.excesses[place * WORD + bit]
            word ^= 1 << bit
    return total


def _note_cut(
    matrix: Matrix, system: System, place: int, left: int, right: int, broken_by: float
) -> int:
    """Keep the row's present sum if its cut is its deepest so far. Return the effort."""
    start, coefficients, effort = place * (left + right) + left, system.coefficients, 0
    for index in range(right):
        word = system.words[start + index]
        while word:
            bit = _highest(word)
            word ^= 1 << bit
            row = system.rows[index * WORD + bit]
            for entry in range(matrix.starts[row], matrix.starts[row + 1]):
                coefficients[matrix.columns[entry]] += matrix.coefficients[entry]
            effort += 10 + matrix.starts[row + 1] - matrix.starts[row]
    norm = 1.0
    for column in range(len(coefficients)):
        half = (abs(coefficients[column]) + 1) // 2
        norm += 1.0 * half * half
        coefficients[column] = 0
    depth = broken_by * broken_by / norm
    if depth > system.depths[place]:
        system.depths[place] = depth
        for index in range(right):
            system.deepest[place * right + index] = system.words[start + index]
    return effort + len(coefficients) // 4
