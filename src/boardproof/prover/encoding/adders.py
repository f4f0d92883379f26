"""Rows with large weights, as networks of binary adders. Their size grows with the digits.

A digit of the sum can be true only if the inputs justify it, which is all that "at least" needs.
"""

from collections import defaultdict, deque
from itertools import combinations

from ...kernel.statement.rows import Row, Sum, weighted_at_least
from ..proof.log import Log


class Adders:
    def __init__(self, log: Log) -> None:
        self.log = log
        self._sums: dict[object, tuple[dict[int, int], dict[int, int]]] = {}

    def require(self, row: Row, because: int) -> None:
        """Add clauses for a row whose id is `because`."""
        literals, weights, least = row
        if (literals, weights) not in self._sums:
            self._sums[literals, weights] = self._sum(Sum(literals, weights))
        digits, premises = self._sums[literals, weights]
        enough = weighted_at_least(digits.values(), [1 << place for place in digits], least)
        because = self.log.derive(enough, [because, *premises], [1, *premises.values()])
        for place in range(least.bit_length()):
            if least >> place & 1:
                higher = [digits[p] for p in digits if p > place and not least >> p & 1]
                own = [digits[place]] if place in digits else []
                self.log.clause([*own, *higher], [because])

    def _sum(self, total: Sum) -> tuple[dict[int, int], dict[int, int]]:
        """Its digits, by place; and multiples of rows, by id, which show that it is no greater."""
        columns = defaultdict[int, deque[int]](deque)
        for literal, weight in total.coefficients().items():
            for place in range(weight.bit_length()):
                if weight >> place & 1:
                    columns[place].append(literal)
        premises = {}
        for place in range(total.greatest.bit_length() + len(total.literals).bit_length()):
            column = columns[place]
            while len(column) > 1:
                inputs = [column.popleft() for _ in range(min(3, len(column)))]
                low, carry, no_greater = self._add(inputs)
                column.append(low)
                columns[place + 1].append(carry)
                premises[no_greater] = 1 << place
        return {place: column[0] for place, column in columns.items() if column}, premises

    def _add(self, inputs: list[int]) -> tuple[int, int, int]:
        """The two digits of the sum of two or three literals, and the id of a row about them."""
        log, ones = self.log, [1] * len(inputs)
        carry = log.define(inputs, 2)
        low = log.define([*inputs, -carry], 3, [*ones, 2])
        for some in combinations(inputs, len(inputs) - 1):
            log.clause([-carry, *some], [log.if_true(carry)])
        log.clause([-low, *inputs], [log.if_true(low)])
        for some in combinations(inputs, len(inputs) - 2):
            log.clause([-low, -carry, *some], [log.if_true(low)])
        row = weighted_at_least([*(-x for x in inputs), low, carry], [*ones, 1, 2], len(inputs))
        return low, carry, log.derive(row, [log.if_false(carry), log.if_false(low)], [2, 1], 3)
