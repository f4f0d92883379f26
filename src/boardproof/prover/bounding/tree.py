"""Branch and cut on one connected program. Each leaf's duals become one derived clause.

The best cost may fall on the way, since what rules out beating one cost rules out beating a lower.
"""

from array import array
from collections.abc import Iterator, Sequence
from functools import cached_property
from math import ceil, exp, inf, sqrt
from typing import TYPE_CHECKING

from ...kernel.statement.rows import Row, contradictory
from ..proof.log import Derivation
from ..proof.trees import Cube
from .cuts import Separator
from .leaves import Leaf, LowerBound
from .program import MARGIN, WHOLE, Program, Solution
from .tableau import Tableau
from .walk import Walk

if TYPE_CHECKING:
    from ..backends.highs import Relaxation

TRIAL = 40_000  # work for a tree without cuts, which is often enough
GROWTH = 1.5  # a tree grows by about this power of e for each piece in the gap
LEAST_GAIN = 0.01  # in pieces, for which a round of cuts is ever worth while
FEW_VARIABLES = 40  # up to which the tree finds the best solution with no help
MOST_DENSE = 1000  # variables, above which a sparse simplex method is quicker than a tableau
SCALES = (1 << 12, 1 << 20, 1 << 32)  # for duals; small multipliers make short certificates
MOST_LEAVES = 200_000  # they take up to a gigabyte, and the kernel's default limits allow them
WALK = 12_000  # local search gets the geometric mean of this and all the work so far


class Tree:
    """Each stage is a generator of its work. They are run in order, until `closed`."""

    def __init__(self, program: Program, lines: dict[int, list[Row]]) -> None:
        """The lines are further variables to branch on, with the rows that define them."""
        self.program, self._lines = program, lines
        self.variables = program.variables
        self._cost = program.cost
        self.best: Solution | None = None
        self.cost = program.cost.greatest + 1  # of the best solution, or more than any has
        self.lower = LowerBound(program.cost, 0)
        self.cuts: dict[Row, Derivation] = {}
        self._leader = 0  # the variable to branch on first, if any
        self._spent = self._walked = 0  # work, and that of local search

    @property
    def closed(self) -> bool:
        return self.lower.least >= self.cost

    @property
    def growth(self) -> int:
        """The bytes that it may take before it next pauses."""
        return 4 * self._relaxation.node_bytes + 1_000_000

    @cached_property
    def _relaxation(self) -> "Tableau | Relaxation":
        """A line counts as occupied as far as it may, so it is fractional if it is not full."""
        rows = [*self.program.rows, *(row for rows in self._lines.values() for row in rows)]
        program = Program(rows, self.program.costs | {-line: 0 for line in self._lines})
        if len(self.variables) <= MOST_DENSE:
            return Tableau(program)
        from ..backends.highs import Relaxation  # which is slow to load

        return Relaxation(program)

    @cached_property
    def _walk(self) -> Walk:
        return Walk(self.variables, self.program.rows, [self._cost.negated()])

    def offer(self, solution: Solution) -> None:
        """Keep a solution if it is the best."""
        if (cost := self.program.cost_of(solution)) < self.cost:
            self.best, self.cost = solution.intersection(self.variables), cost

    def relaxing(self) -> Iterator[int]:
        """Solve the root, and search near its solution."""
        yield from self._solving_root()
        if not self.closed and len(self.variables) > FEW_VARIABLES:
            self._walk.start_from(self._rounded())
            yield from self._walking(40 * len(self.variables))

    def cutting(self) -> Iterator[int]:
        """Try a small tree. Then add rounds of cuts while they seem to save more than they take."""
        yield from self.branching(TRIAL + self._spent)
        if not self.closed:
            yield from self._solving_root()
        relaxation, size = self._relaxation, len(self.variables)
        separator = Separator(relaxation.matrix, relaxation.rows, relaxation.variables)
        piece = self._cost.greatest / len(self.program.costs) if self.program.costs else 1
        gains = [inf]
        while not self.closed:
            bound, spent = relaxation.bound, self._spent
            cuts, work = separator.cuts(relaxation.values().values(), most=10 + size // 4)
            self.cuts = cuts | self.cuts
            relaxation.add(list(cuts))
            yield from self._after(work)
            yield from self._solving_root()
            gains.append((relaxation.bound - bound) / piece)
            gain, gap = max(gains[-2:]), (self.cost - 1 - relaxation.bound) / piece
            tree_work = max(4 * TRIAL, 10 * size * exp(GROWTH * min(gap, 10)))
            if not cuts or gain < LEAST_GAIN or GROWTH * gain * tree_work < self._spent - spent:
                return

    def leader(self) -> int:
        """The variable that the root would branch on, or 0."""
        return abs(self._relaxation.branching())

    def follow(self, leader: int, rows: Sequence[Row]) -> None:
        """Add rows that break a symmetry, and branch first on the variable that leads them."""
        self._leader = leader
        self._relaxation.add(rows)

    def branching(self, budget: float = inf) -> Iterator[int]:
        """It gives up if the tree grows too large, or if floating point fails it."""
        relaxation, budget = self._relaxation, self._spent + budget
        waiting: list[Cube] = [()]
        leaves: list[Leaf] = []
        while waiting and not self.closed and len(leaves) < MOST_LEAVES and self._spent < budget:
            cube = waiting.pop()
            work = sum(relaxation.solving(cube, self.cost - 1))
            literal = 0
            if relaxation.bound <= self.cost - 1 + MARGIN:
                literal = relaxation.branching()
                if not literal:
                    self._offer_rounded()
                elif not cube and WHOLE < relaxation.values().get(self._leader, 0) < 1 - WHOLE:
                    literal = self._leader
            if literal:
                waiting += [(*cube, -literal), (*cube, literal)]
            elif leaf := self._leaf(cube, self.cost):
                leaves.append(leaf)
                work += 50 + 2 * len(leaf.rows)
            else:
                return
            yield from self._after(work)
        if not waiting:
            self.lower = LowerBound(self._cost, self.cost, leaves, relaxation.rows)

    def _solving_root(self) -> Iterator[int]:
        relaxation = self._relaxation
        for work in relaxation.solving((), self.cost - 1):
            self._spent += work
            yield work
        least = self.cost
        if relaxation.bound <= self.cost - 1 + MARGIN:
            least = ceil(relaxation.bound - MARGIN)
            self._offer_rounded()
        if least > self.lower.least and (leaf := self._leaf((), least)):
            self.lower = LowerBound(self._cost, least, [leaf], relaxation.rows)
        yield 100 + len(relaxation.rows)

    def _rounded(self) -> Solution:
        return frozenset(x for x, value in self._relaxation.values().items() if value > 0.5)

    def _offer_rounded(self) -> None:
        rounded = self._rounded()
        if self.program.cost_of(rounded) < self.cost and self.program.allows(rounded):
            self.offer(rounded)

    def _after(self, work: int) -> Iterator[int]:
        """Yield the work, and give local search its share."""
        yield work
        self._spent += work
        owed = sqrt(WALK * self._spent) - self._walked
        if owed > WALK // 2 and len(self.variables) > FEW_VARIABLES:
            yield from self._walking(int(owed))

    def _walking(self, work: int) -> Iterator[int]:
        greatest = self._cost.greatest
        found, work = self._walk.improve(greatest - self.cost, greatest - self.lower.least, work)
        if found is not None:
            self.offer(found)
        self._walked += work
        yield work

    def _leaf(self, cube: Cube, least: int) -> Leaf | None:
        """The last solve's duals made whole, if the kernel will then agree."""
        relaxation = self._relaxation
        duals, cheap = relaxation.duals(), self._cost.at_most(least - 1)
        for scale in SCALES:
            times = {row: whole for row, y in duals.items() if (whole := round(y * scale))}
            cost_times = scale if relaxation.bound < inf else 0
            terms = [(relaxation.rows[row], whole) for row, whole in times.items()]
            if contradictory([(cheap, cost_times), *terms], [-x for x in cube]):
                return Leaf(cube, array("i", times), list(times.values()), cost_times)
        return None
