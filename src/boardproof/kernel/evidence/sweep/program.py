"""From a job to instructions, one variable at a time.

A *state* says what the constraints still ask of the undecided variables, so partial assignments
with one state have the same completions. It is packed into the fields of a few words.
"""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from ...statement.rows import Row, Sum, weights_of
from .demands import Clauses, Slacks
from .fields import Change, Changes, Field, Fields, include
from .frontiers import Frontier, Graph
from .instructions import GAIN, MERGE, OTHERWISE, PRUNE, SPLIT


class Pruning(NamedTuple):
    """Drop the entries that cannot reach the value `floor`, by a Lagrangian bound.

    A completion meets its state's demands. So `scale` times what it gains is at most that, plus
    each row's price times its surplus. This sum is the *worth* of the completion's true literals,
    less the price of the demands. No completion is worth more than the better literal of each
    undecided variable. Any prices that are not negative give a true bound.
    """

    floor: int
    scale: int
    prices: Sequence[int]  # one for each row


class Job(NamedTuple):
    """To tally the assignments that satisfy the constraints, or if `best`, the greatest entry."""

    rows: Sequence[Row]
    order: Sequence[int]  # every variable of the constraints and the measure, once
    measure: Row  # its terms, with any right side
    best: bool
    graphs: Sequence[Graph] = ()  # each must be connected
    pruning: Pruning | None = None  # only if `best`


class Translator:
    """Unless only the best counts, the measure's value is the low bits of a state's first word."""

    def __init__(self, job: Job) -> None:
        self._job, self.decided = job, 0
        measure = Sum(*job.measure[:2])
        self._gains = measure.coefficients()
        self.value_mask = 0 if job.best else (1 << measure.greatest.bit_length()) - 1
        self.fields = Fields(self.value_mask.bit_length())
        place = {sign * x: at for at, x in enumerate(job.order) for sign in (1, -1)}
        self._clauses, self._slacks = Clauses(self.fields, place), Slacks(self.fields, place)
        self._frontiers = [Frontier(graph, self.fields, place) for graph in job.graphs]
        self.possible = True
        self.largest = measure.greatest  # no operand, value or slack is larger in size
        self._worth = Counter[int]()  # of each literal
        prices = job.pruning.prices if job.pruning else [0] * len(job.rows)
        for row, price in zip(job.rows, prices, strict=True):
            self._add(row, price)
        if job.pruning:
            self._worth.update({x: job.pruning.scale * gain for x, gain in self._gains.items()})
            self._worth_left = sum(max(self._worth[x], self._worth[-x]) for x in job.order)
            scaled = job.pruning.scale * (job.pruning.floor + 1)
            self.largest = max(self.largest, scaled + 2 * self._worth.total())

    def _add(self, row: Row, price: int) -> None:
        terms = [term for term in zip(row[0], weights_of(row), strict=True) if term[1]]
        weights, least = [weight for _, weight in terms], row[2]
        if least > sum(weights):
            self.possible = False
        if not 0 < least <= sum(weights):
            return
        if min(weights) < least:
            self._slacks.add(terms, least, price)
            self.largest = max(self.largest, sum(weights))
        else:
            literals = {literal for literal, _ in terms}
            if any(-literal in literals for literal in literals):
                return
            self._clauses.add(literals, price)
            terms = [(literal, 1) for literal in literals]
        if price:
            for literal, weight in terms:
                self._worth[literal] += price * weight

    def always_written(self) -> dict[int, int]:
        """For each word, the bits that any variable may change."""
        written = {0: self.value_mask}
        for frontier in self._frontiers:
            for field in frontier.fields:
                include(written, field)
        return written

    def write_next(self, program: list[int], written: dict[int, int]) -> None:
        """Add the next variable's instructions, and note the other bits that they may change."""
        variable, changes = self._job.order[self.decided], Changes(Change(), Change())
        self._slacks.decide(variable, changes, written)
        self._clauses.decide(variable, changes, written)
        for frontier in self._frontiers:
            frontier.decide(self.decided, changes, written)
        for literal in (-variable, variable):
            if gain := self._gains.get(literal):
                changes.given(literal).add(GAIN, gain)
        program += (SPLIT, 0)
        changes.if_false.write_to(program)
        program += (OTHERWISE, 0)
        changes.if_true.write_to(program)
        program += (MERGE, 0)
        if self._job.pruning:
            self._worth_left -= max(self._worth[variable], self._worth[-variable])
            self._write_pruning(program, self._job.pruning)
        self.fields.next_variable()
        self.decided += 1

    def _write_pruning(self, program: list[int], pruning: Pruning) -> None:
        owed = self._clauses.owed + self._slacks.owed
        needed = pruning.scale * pruning.floor - self._worth_left + owed
        priced: list[tuple[Field, int]] = [*self._clauses.prices(), *self._slacks.prices()]
        program += (PRUNE, 2 + 4 * len(priced), pruning.scale, needed)
        for field, price in priced:
            program += (*field, price)
