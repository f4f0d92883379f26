"""The dual simplex method on a dense tableau, for the nodes of a small branch-and-bound tree.

A general solver spends most of a node on refactoring its basis. Here a child copies its parent's
tableau and takes a few pivots, each of some microseconds.

Line i of a tableau says: basic[i] = cells[i, 0] + the sum of cells[i, j] × nonbasic[j]. Line 0 is
the cost. Every nonbasic quantity is 0, and no quantity may be negative. A quantity is a literal,
from ±1 to ±n, or the surplus of the program's row r, named n + 1 + r. So a variable's upper bound
is its negation's lower one. Only rows that are nearly tight are held; others join when broken.
"""

from array import array
from collections.abc import Iterator, Sequence
from math import inf
from random import Random
from typing import Any, NamedTuple

from ...accelerator.engine import fastest
from ...kernel.statement.rows import Row
from .program import MARGIN, WHOLE, Matrix, Program

LOOSE = 0.2  # a row with more surplus leaves the tableau
TOLERANCE = 1e-7
SMALLEST_PIVOT = 1e-7
NEGLIGIBLE = 1e-11
PIVOTS = 20  # for each line, after which a solve is taken to have stalled
LANES = 32  # lines are padded to a multiple of this, for vector instructions
CELLS_PER_MICROSECOND = 5000
FIXED = 0  # in place of a nonbasic literal that may no longer change
# The lines in use; a line that cannot be mended; the literal to branch on; the cells visited.
HEIGHT, BLOCKED, BRANCH, EFFORT = range(4)


class Node(NamedTuple):
    cells: Any
    basic: Any
    nonbasic: Any  # its length is that of a line
    values: Any  # of the variables, from 1
    state: Any


class Tableau:
    """A program's linear relaxation. A cube's parent must be the last solved at its depth."""

    def __init__(self, program: Program) -> None:
        self.variables, self.rows = program.variables, list(program.rows)
        self._column_of = {x: column for column, x in enumerate(self.variables, 1)}
        self.matrix = Matrix.of(self.rows, self._column_of)
        size = len(self.variables)
        self._width, self._lines = (size // LANES + 1) * LANES, size + size // 3 + 16
        self.node_bytes = 8 * self._width * self._lines
        self._node = self._new_node()
        self._path = [self._node]
        self._places = array("q", [0]) * (size + 1)
        self._plain_work = size**3 // 2  # about what the solves would take, were they not compiled
        chance = Random(0)
        for x, column in self._column_of.items():
            sign = -1 if -x in program.costs else 1
            self._node.nonbasic[column] = sign * column
            # Costs are perturbed, or ties would stall the method.
            self._node.cells[column] = program.costs.get(sign * x, 0) + chance.uniform(2e-7, 1e-6)

    def _new_node(self) -> Node:
        return Node(
            array("d", [0]) * (self._width * self._lines),
            array("q", [0]) * self._lines,
            array("q", [FIXED]) * self._width,
            array("d", [0]) * (len(self.variables) + 1),
            array("q", [1, 0, 0, 0]),
        )

    def add(self, rows: Sequence[Row]) -> None:
        self.rows += rows
        self.matrix.extend(rows, self._column_of)

    def solving(self, cube: Sequence[int], most: int) -> Iterator[int]:
        """Solve with the cube's literals true, or until the cost passes `most`. Yield the work."""
        if len(cube) == len(self._path):
            self._path.append(self._new_node())
        self._node = self._path[len(cube)]
        parent, literal = self._node, 0
        if cube:
            column = self._column_of[abs(cube[-1])]
            parent, literal = self._path[len(cube) - 1], column if cube[-1] > 0 else -column
        solve = fastest(_solve, self._plain_work)
        effort = solve(self._node, parent, literal, self.matrix, self._places, most)
        self._plain_work += effort // 4
        yield 30 + effort // CELLS_PER_MICROSECOND

    @property
    def bound(self) -> float:
        """On the cost, by the last solve. It is infinite if there is no solution."""
        return inf if self._node.state[BLOCKED] else float(self._node.cells[0])

    def values(self) -> dict[int, float]:
        return dict(zip(self.variables, self._node.values[1:], strict=True))

    def duals(self) -> dict[int, float]:
        """Multipliers that prove the bound, by the index of each row."""
        node, first = self._node, len(self.variables) + 1
        line = node.state[BLOCKED]
        cells = node.cells[line * self._width : (line + 1) * self._width]
        sign = -1 if line else 1
        duals = {
            name - first: sign * y
            for name, y in zip(node.nonbasic, cells, strict=True)
            if name >= first and sign * y > 0
        }
        if line and node.basic[line] >= first:
            duals[node.basic[line] - first] = 1
        return duals

    def branching(self) -> int:
        """The fractional literal to try first, or 0 if there is none."""
        column = self._node.state[BRANCH]
        if not column:
            return 0
        return int(self.variables[column - 1] if column > 0 else -self.variables[-column - 1])


def _solve(node: Node, parent: Node, literal: int, matrix: Matrix, places: Any, most: int) -> int:
    """Solve the parent's relaxation with one more literal true. Return the cells visited."""
    node.state[BRANCH] = node.state[EFFORT] = 0
    if literal:
        _copy(parent, node)
        _assume(node, literal)
    most_pivots = PIVOTS * len(node.basic)
    for _ in range(len(node.basic)):  # a limit, as rounding errors could make it cycle
        _optimise(node, most, most_pivots)
        if _closed(node, most) or node.state[EFFORT] > most_pivots * len(node.cells):
            break
        _drop_loose_rows(node)
        _read_values(node, places)
        if not _add_broken_rows(node, matrix, places):
            node.state[BRANCH] = _branching(node)
            break
    return int(node.state[EFFORT])


def _closed(node: Node, most: int) -> bool:
    return bool(node.state[BLOCKED] > 0 or node.cells[0] > most + MARGIN)


def _start(node: Node, line: int) -> int:
    """Where a line begins. The compiler vectorises only indices that it sees are not negative."""
    return max(0, line * len(node.nonbasic))


def _scale(node: Node, line: int, factor: float) -> None:
    start = _start(node, line)
    for column in range(len(node.nonbasic)):
        node.cells[start + column] *= factor


def _add_multiple(node: Node, line: int, factor: float, other: int) -> None:
    target, source = _start(node, line), _start(node, other)
    for column in range(len(node.nonbasic)):
        node.cells[target + column] += factor * node.cells[source + column]


def _squared_norm(node: Node, line: int) -> float:
    start = _start(node, line)
    total = 1.0 - node.cells[start] * node.cells[start]
    for column in range(len(node.nonbasic)):
        total += node.cells[start + column] * node.cells[start + column]
    return float(total)


def _copy(source: Node, target: Node) -> None:
    height = source.state[HEIGHT]
    for index in range(height * len(source.nonbasic)):
        target.cells[index] = source.cells[index]
    for line in range(height):
        target.basic[line] = source.basic[line]
    for column in range(len(source.nonbasic)):
        target.nonbasic[column] = source.nonbasic[column]
    for variable in range(len(source.values)):
        target.values[variable] = source.values[variable]
    target.state[HEIGHT], target.state[BLOCKED] = height, 0
    target.state[EFFORT] += height * len(source.nonbasic)


def _negate(node: Node, line: int) -> None:
    """Make a literal's line that of its negation."""
    _scale(node, line, -1.0)
    node.cells[_start(node, line)] += 1
    node.basic[line] = -node.basic[line]


def _assume(node: Node, literal: int) -> None:
    """Make a fractional literal true, by pivoting it out at 1 and clearing its column."""
    line = 1
    while abs(node.basic[line]) != abs(literal):
        line += 1
    if node.basic[line] != literal:
        _negate(node, line)
    node.cells[_start(node, line)] -= 1
    column = _entering(node, line)
    if not column:
        node.state[BLOCKED] = line
        return
    _pivot(node, line, column)
    for other in range(node.state[HEIGHT]):
        node.cells[_start(node, other) + column] = 0
    node.nonbasic[column] = FIXED
    node.values[abs(literal)] = 1 if literal > 0 else 0


def _optimise(node: Node, most: int, pivots: int) -> None:
    for _ in range(pivots):
        line = 0 if _closed(node, most) else _leaving(node)
        if not line:
            return
        column = _entering(node, line)
        if column:
            _pivot(node, line, column)
        else:
            node.state[BLOCKED] = line


def _leaving(node: Node) -> int:
    """The negative line to mend, by the steepest edge, or 0 if all are within their bounds."""
    best, steepest = 0, 0.0
    for line in range(1, node.state[HEIGHT]):
        value = node.cells[_start(node, line)]
        excess = max(-value, value - 1) if node.basic[line] < len(node.values) else -value
        if excess > TOLERANCE and excess * excess > steepest:
            slope = excess * excess / _squared_norm(node, line)
            if slope > steepest:
                best, steepest = line, slope
    if best and node.cells[_start(node, best)] > 0:
        _negate(node, best)
    return best


def _entering(node: Node, line: int) -> int:
    """The column that raises the line at the least cost, or 0. Ties go to the larger pivot."""
    start = _start(node, line)
    best, best_cost, best_pivot = 0, 1.0, 0.0
    for column in range(1, len(node.nonbasic)):
        cost, pivot = max(node.cells[column], 0.0) + 1e-8, node.cells[start + column]
        if cost * best_pivot < best_cost * (pivot - SMALLEST_PIVOT):
            best, best_cost, best_pivot = column, cost, pivot
    return best


def _pivot(node: Node, line: int, column: int) -> None:
    # A cost that a tie has left below 0 is shifted up, or a small pivot would magnify the error.
    node.cells[column] = max(node.cells[column], 0.0)
    pivot = node.cells[_start(node, line) + column]
    node.cells[_start(node, line) + column] = -1
    _scale(node, line, -1 / pivot)
    changed = 0
    for other in range(node.state[HEIGHT]):
        factor = node.cells[_start(node, other) + column]
        if other != line and abs(factor) > NEGLIGIBLE:
            _add_multiple(node, other, factor, line)
            node.cells[_start(node, other) + column] = factor / pivot
            changed += 1
    node.basic[line], node.nonbasic[column] = node.nonbasic[column], node.basic[line]
    node.state[EFFORT] += (changed + 20) * len(node.nonbasic) + 30 * node.state[HEIGHT]


def _drop_loose_rows(node: Node) -> None:
    """Also drop any that would leave too little room, were every variable to become basic."""
    room = len(node.basic) - len(node.values) - 8
    for line in range(node.state[HEIGHT] - 1, 0, -1):
        if node.basic[line] < len(node.values):
            continue
        if room > 0 and node.cells[_start(node, line)] < LOOSE:
            room -= 1
            continue
        last = node.state[HEIGHT] = node.state[HEIGHT] - 1
        _scale(node, line, 0.0)
        _add_multiple(node, line, 1.0, last)
        node.basic[line] = node.basic[last]


def _read_values(node: Node, places: Any) -> None:
    """Note each variable's value, and its place: its line, its column negated, or 0 if fixed."""
    for variable in range(len(places)):
        places[variable] = 0
    for line in range(1, node.state[HEIGHT]):
        name, value = node.basic[line], node.cells[_start(node, line)]
        if name < len(node.values):
            node.values[abs(name)] = value if name > 0 else 1 - value
            places[abs(name)] = line
    for column, name in enumerate(node.nonbasic):
        if name != FIXED and name < len(node.values):
            node.values[abs(name)] = 0 if name > 0 else 1
            places[abs(name)] = -column


def _add_broken_rows(node: Node, matrix: Matrix, places: Any) -> int:
    """Add as many as there is room for, and return their number."""
    before = node.state[HEIGHT]
    for row in range(len(matrix.least)):
        first, end = matrix.starts[row], matrix.starts[row + 1]
        surplus, line = -1.0 * matrix.least[row], node.state[HEIGHT]
        for entry in range(first, end):
            surplus += matrix.coefficients[entry] * node.values[matrix.columns[entry]]
        if surplus > -10 * TOLERANCE or line == len(node.basic):
            continue
        _scale(node, line, 0.0)
        for entry in range(first, end):
            place, factor = places[matrix.columns[entry]], 1.0 * matrix.coefficients[entry]
            if place > 0:
                _add_multiple(node, line, factor if node.basic[place] > 0 else -factor, place)
            elif place < 0:
                sign = 1 if node.nonbasic[-place] > 0 else -1
                node.cells[_start(node, line) - place] += sign * factor
        node.cells[_start(node, line)] = surplus
        node.basic[line] = len(node.values) + row
        node.state[HEIGHT] += 1
        node.state[EFFORT] += (end - first) * len(node.nonbasic)
    node.state[EFFORT] += 8 * len(matrix.columns)
    return int(node.state[HEIGHT] - before)


def _branching(node: Node) -> int:
    """The fractional literal that is hardest to move to either bound, by its steepest edge.

    This gives trees as small as strong branching does, and needs no trial pivots.
    """
    best, best_score = 0, 0.0
    for line in range(1, node.state[HEIGHT]):
        name, value = node.basic[line], node.cells[_start(node, line)]
        if name < len(node.values) and WHOLE < value < 1 - WHOLE:
            score = value * (1 - value) / _squared_norm(node, line)
            if score > best_score:
                best, best_score = name if value > 0.5 else -name, score
    return int(best)
