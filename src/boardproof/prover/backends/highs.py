"""Linear relaxations, solved by HiGHS in floating point. Callers make the duals exact.

Importing `highspy` loads numpy, which takes longer than most relaxations do. So this module uses
only its extension, and at first only calls that take no array. Any other call loads numpy itself.
"""

import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from importlib import import_module
from importlib.machinery import PathFinder
from importlib.util import find_spec, module_from_spec
from itertools import accumulate
from typing import Any

from ...kernel.statement.rows import Row

INFINITY = float("inf")
SLICE = 20_000  # microseconds between pauses, unless resuming would then take most of the time
BRIEF = 20_000  # entries, up to which a solve ends too soon for Ctrl-C to matter


def _extension(name: str = "highspy._core") -> Any:
    package = find_spec("highspy")
    spec = package and PathFinder.find_spec(name, package.submodule_search_locations)
    if name in sys.modules or not spec or not spec.loader:
        return import_module(name)
    sys.modules[name] = module = module_from_spec(spec)  # a later `import highspy` finds it there
    spec.loader.exec_module(module)
    return module


highspy = _extension()


class Relaxation:
    """Rows over variables from 0 to 1. Variable v is column v − 1."""

    def __init__(self, rows: Sequence[Row], variables: int) -> None:
        self.rows: list[Row] = []
        self.variables, self._entries = variables, 0
        self._assumed: set[int] = set()
        self.highs = highspy._Highs()
        self.configure(output_flag=False, threads=1, presolve="off")
        for _ in range(variables):
            self.highs.addVar(0, 1)
        self.add(rows)

    def add(self, rows: Sequence[Row]) -> None:
        merged = [_merged(literals) for literals, _, _ in rows]
        starts = [0, *accumulate(len(literals) for literals, _ in merged)]
        columns = [abs(x) - 1 for literals, _ in merged for x in literals]
        values = [1.0 if x > 0 else -1.0 for literals, _ in merged for x in literals]
        for start, (_, sizes) in zip(starts, merged, strict=False):
            for place, size in enumerate(sizes, start):
                values[place] *= size
        lower = [k - sum(x < 0 for x in literals) for literals, _, k in rows]
        upper = [INFINITY] * len(rows)
        if self.rows:  # this keeps the basis
            self.highs.addRows(len(rows), lower, upper, len(columns), starts[:-1], columns, values)
        else:
            lp = self.highs.getLp()
            lp.num_row_, lp.row_lower_, lp.row_upper_ = len(rows), lower, upper
            matrix = lp.a_matrix_
            matrix.format_ = highspy.MatrixFormat.kRowwise
            matrix.start_, matrix.index_, matrix.value_ = starts, columns, values
            self.highs.passModel(lp)
        self.rows += rows
        self._entries += len(columns)

    def configure(self, **options: object) -> None:
        for option, value in options.items():
            self.highs.setOptionValue(option, value)

    def want(self, literals: Sequence[int]) -> None:
        """Maximise the number of these literals that are true."""
        times = Counter(literals)
        for variable in range(1, self.variables + 1):
            self.highs.changeColCost(variable - 1, times[-variable] - times[variable])
        self.highs.changeObjectiveOffset(-sum(x < 0 for x in literals))

    def want_margin(self) -> None:
        """Maximise the amount, perhaps negative, by which all rows are exceeded, from inside."""
        self.configure(solver="ipm", run_crossover="off")
        self.highs.addVar(-INFINITY, 1)
        self.highs.changeColCost(self.variables, -1)
        self.highs.ensureColwise()
        lp, rows = self.highs.getLp(), len(self.rows)
        matrix = lp.a_matrix_
        *starts, end = matrix.start_
        matrix.start_ = [*starts, end + rows]
        matrix.index_ += range(rows)
        matrix.value_ += [-1.0] * rows
        self.highs.passModel(lp)

    def assume(self, literals: Sequence[int]) -> None:
        """Make these literals true, in place of those assumed before."""
        for literal in self._assumed.difference(literals):
            self.highs.changeColBounds(abs(literal) - 1, 0, 1)
        for literal in set(literals) - self._assumed:
            self.highs.changeColBounds(abs(literal) - 1, literal > 0, literal > 0)
        self._assumed = set(literals)

    def solving(self) -> Iterator[int]:
        """Solve a little at a time, and yield the work of each part in about microseconds."""
        iteration = 1 + (len(self.rows) + self.variables) // 25 + self._entries // 400
        self.configure(simplex_iteration_limit=max(200, SLICE // iteration))
        while True:
            if self.highs.run() == highspy.HighsStatus.kError:
                self.configure(threads=0)  # this process may have started HiGHS with more threads
                self.highs.run()
            iterations = max(0, self.highs.getInfoValue("simplex_iteration_count")[1])
            yield 200 + (3 + iterations) * iteration
            if self.highs.getModelStatus() != highspy.HighsModelStatus.kIterationLimit:
                return

    def solve(self) -> float | None:
        """Solve in one go. An interior-point run cannot pause, so wait where Ctrl-C is seen."""
        if self._entries <= BRIEF:
            sum(self.solving())
            return self.optimum
        from concurrent.futures import ThreadPoolExecutor

        def interrupt(kind: int, message: str, told: Any, reply: Any, data: None) -> None:
            reply.user_interrupt = not waiting

        waiting, kinds = True, highspy.cb.HighsCallbackType
        self.highs.setCallback(interrupt, None)
        self.highs.startCallback(kinds.kCallbackSimplexInterrupt)
        self.highs.startCallback(kinds.kCallbackIpmInterrupt)
        with ThreadPoolExecutor(1) as pool:
            try:
                pool.submit(sum, self.solving()).result()
            finally:
                waiting = False
        self.highs.setCallback(None, None)
        return self.optimum

    @property
    def optimum(self) -> float | None:
        """That of the last solve, or None if HiGHS found none."""
        if self.highs.getModelStatus() != highspy.HighsModelStatus.kOptimal:
            return None
        return -float(self.highs.getObjectiveValue())

    def values(self) -> list[float]:
        """The variables' values, from variable 1."""
        return list(self.highs.getSolution().col_value)

    def duals(self) -> dict[Row, float]:
        """Multipliers of rows that prove the optimum, or with none that the rows are infeasible."""
        if self.optimum is not None:
            duals = self.highs.getSolution().row_dual
        else:
            _, found, ray = self.highs.getDualRay()
            duals = (abs(ray) / abs(ray).max()).tolist() if found and ray.any() else []
        return {row: y for row, y in zip(self.rows, duals, strict=False) if y > 1e-12}


def _merged(literals: Sequence[int]) -> tuple[Sequence[int], list[int]]:
    """The literals with each variable once, and their weights if those are not all 1."""
    if len(set(map(abs, literals))) == len(literals):
        return literals, []
    counts = Counter(literals)
    net = {x: n - counts[-x] for x, n in counts.items() if n > counts[-x]}
    return list(net), list(net.values())
