"""What it takes to tell the shape of a row, and to write its variables as a set of sites."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from math import gcd

from ...statement.model import Model
from ...statement.rows import Row, Sum, weighted_at_least, weights_of

LARGEST = 1 << 57  # of a number that a compiled loop is given, so that none that it makes wraps


def unbarred(model: Model, rows: Iterable[Row]) -> list[int]:
    """The placement variables, but for those whose negation some row cannot do without."""
    barred = set[int]()
    for row in rows:
        weights = weights_of(row)
        slack = sum(weights) - row[2]
        if slack < max(weights, default=0):
            barred.update(-x for x, weight in zip(row[0], weights, strict=True) if weight > slack)
    return [x for x in range(1, model.placement_variables + 1) if x not in barred]


class Numbering:
    """The site of each variable in the order. The other placement variables are barred."""

    def __init__(self, model: Model, order: Sequence[int]) -> None:
        self.model, self.size = model, len(order)
        self.afford(self.size, self.size)
        self.site = {variable: site for site, variable in enumerate(order)}
        self._bit = defaultdict(int, {variable: 1 << site for variable, site in self.site.items()})
        self.barred = set(range(1, model.placement_variables + 1)).difference(order)
        self.definitions = {gate: row for row, gate in model.gates.items()}

    def are_placements(self, literals: Iterable[int]) -> bool:
        """Whether each is a placement variable, and not a negation or a gate."""
        return all(0 < x <= self.model.placement_variables for x in literals)

    def sites(self, literals: Iterable[int]) -> int:
        """The set of those that are variables of the order."""
        return sum(map(self._bit.__getitem__, set(literals)))

    def inputs(self, gate: int, least: int) -> Sequence[int] | None:
        """If this is a gate for "at least so many of some different literals", those literals."""
        if gate not in self.definitions:
            return None
        literals, weights, threshold = self.definitions[gate]
        if weights is None and threshold == least and len(set(literals)) == len(literals):
            return literals
        return None

    def simplified(self, row: Row) -> Row:
        """The same row with no barred variable or repeat, and with weights as small as may be."""
        literals, weights, least = row
        is_plain = weights is None and len(set(literals)) == len(literals)
        if is_plain and self.barred.isdisjoint(map(abs, literals)):
            return row
        constant, terms = self.terms(Sum(literals, weights))
        least -= constant
        if least <= 0:
            return (), None, 0
        saturated = [min(weight, least) for weight in terms.values()]
        divisor = gcd(*saturated) or 1
        divided = [weight // divisor for weight in saturated]
        return weighted_at_least(terms, divided, (least + divisor - 1) // divisor)

    def terms(self, total: Sum) -> tuple[int, dict[int, int]]:
        """What the barred variables add to the sum, and the weight of each other literal."""
        weights = total.coefficients().items()
        constant = sum(weight for x, weight in weights if -x in self.barred)
        return constant, {
            x: weight for x, weight in weights if weight and abs(x) not in self.barred
        }

    def afford(self, sets: int, width: int) -> None:
        self.model.board.limits.require("stored", sets * width // 64, "the search's tables")
