"""Linear relaxations, solved by HiGHS in floating point. Callers make the duals exact."""

from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from math import inf

import highspy

from ...kernel.statement.rows import Row
from ..bounding.program import MARGIN, WHOLE, Matrix, Program

SLICE = 50_000  # microseconds between pauses, unless resuming would then take most of the time
TIE_BREAK = 1e-5  # in place of a cost that is listed as 0
Status = highspy.HighsModelStatus


class Relaxation:
    """A program whose variables may be anywhere from 0 to 1."""

    node_bytes = 0

    def __init__(self, program: Program) -> None:
        self.variables = program.variables
        self.rows: list[Row] = []
        self._column_of = {x: column for column, x in enumerate(self.variables, 1)}
        self.matrix = Matrix.of([], self._column_of)
        self._preferred = {abs(literal) for literal, cost in program.costs.items() if not cost}
        self._assumed: set[int] = set()
        self._highs = highspy.Highs()
        self._configure(output_flag=False, threads=1, presolve="off")
        size = len(self.variables)
        cost = {literal: each or TIE_BREAK for literal, each in program.costs.items()}.get
        self._highs.addVars(size + 1, [0] * (size + 1), [0] + [1] * size)  # column 0 is unused
        costs = [cost(x, 0) - cost(-x, 0) for x in self.variables]
        self._highs.changeColsCost(size, range(1, size + 1), costs)
        self._highs.changeObjectiveOffset(sum(cost(-x, 0) for x in self.variables))
        self.add(program.rows)

    def add(self, rows: Sequence[Row]) -> None:
        height, size = len(self.rows), len(self.matrix.columns)
        self.rows += rows
        self.matrix.extend(rows, self._column_of)
        starts, columns, coefficients, least = self.matrix
        limits = least[height:], [inf] * len(rows)
        entries = [start - size for start in starts[height:-1]], columns[size:], coefficients[size:]
        self._highs.addRows(len(rows), *limits, len(columns) - size, *entries)

    def solving(self, cube: Sequence[int] = (), most: int | None = None) -> Iterator[int]:
        """Solve with the cube's literals true, or until the cost passes `most`. Yield the work."""
        self._configure(objective_bound=inf if most is None else most + 2 * MARGIN)
        for literal in self._assumed.difference(cube):
            self._highs.changeColBounds(self._column_of[abs(literal)], 0, 1)
        for literal in set(cube) - self._assumed:
            self._highs.changeColBounds(self._column_of[abs(literal)], literal > 0, literal > 0)
        self._assumed = set(cube)
        iteration = (
            10 + (len(self.rows) + len(self.variables)) // 60 + self._highs.getNumNz() // 600
        )
        self._configure(simplex_iteration_limit=max(400, SLICE // iteration))
        while True:
            self._run()
            yield 300 + (10 + self._highs.getInfo().simplex_iteration_count) * iteration
            if self._highs.getModelStatus() != Status.kIterationLimit:
                return

    def violation(self) -> float | None:
        """The least total by which the rows must be broken, or None if HiGHS fails.

        An interior-point method finds it, so the duals use every row that any proof does.
        """
        rows = range(len(self.rows))
        ones = [1] * len(rows)
        self._highs.addCols(
            len(rows), ones, [0] * len(rows), [inf] * len(rows), len(rows), rows, rows, ones
        )
        self._configure(solver="ipm", run_crossover="off")
        self._highs.HandleUserInterrupt = True
        self._run()
        return self.bound if self.bound < inf else None

    @property
    def bound(self) -> float:
        """On the cost, by the last solve. It is infinite if HiGHS found no solution."""
        if self._highs.getModelStatus() not in (Status.kOptimal, Status.kObjectiveBound):
            return inf
        return float(self._highs.getObjectiveValue())

    def values(self) -> dict[int, float]:
        return dict(zip(self.variables, self._highs.getSolution().col_value[1:], strict=False))

    def duals(self) -> dict[int, float]:
        """Multipliers that prove the bound, by the index of each row."""
        if self.bound < inf:
            duals = self._highs.getSolution().row_dual
        else:
            _, found, ray = self._highs.getDualRay()
            duals = (abs(ray) / abs(ray).max()).tolist() if found and ray.any() else []
        return {index: y for index, y in enumerate(duals) if y > 1e-12}

    def branching(self) -> int:
        """The fractional literal nearest to one half, or 0. Those that break ties come first."""
        values = {x: value for x, value in self.values().items() if WHOLE < value < 1 - WHOLE}
        if not values:
            return 0
        x = min(values.keys() & self._preferred or values, key=lambda x: abs(values[x] - 0.5))
        return x if values[x] > 0.5 else -x

    def _configure(self, **options: str | float) -> None:
        for option, value in options.items():
            self._highs.setOptionValue(option, value)

    def _run(self) -> None:
        """HiGHS fixes its number of threads for the thread that calls it, and ignores Ctrl-C.

        In a thread of its own it leaves the caller's settings alone, and we can wait for both.
        """
        with ThreadPoolExecutor(1) as pool:
            try:
                pool.submit(self._highs.run).result()
            except BaseException:
                self._highs.cancelSolve()
                raise
