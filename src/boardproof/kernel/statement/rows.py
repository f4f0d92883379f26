"""Linear constraints over literals, and the one piece of arithmetic that derivations rest on."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass

# (literals, weights, k) says that the weights of the true literals add up to at least k.
# Weights are never negative, and None stands for all ones. A literal may be repeated.
# A model's rows are tuples with their literals in order, so that equal rows compare equal.
Row = tuple[Sequence[int], Sequence[int] | None, int]


def at_least(literals: Iterable[int], least: int) -> Row:
    return tuple(sorted(literals)), None, least


def at_most(literals: Sequence[int], most: int) -> Row:
    return at_least([-literal for literal in literals], len(literals) - most)


def weighted_at_least(literals: Iterable[int], weights: Iterable[int] | None, least: int) -> Row:
    """The row in the form that a model keeps."""
    if weights is None:
        return at_least(literals, least)
    terms = sorted(term for term in zip(literals, weights, strict=True) if term[1])
    if all(weight == 1 for _, weight in terms):
        return at_least((literal for literal, _ in terms), least)
    return tuple(literal for literal, _ in terms), tuple(weight for _, weight in terms), least


@dataclass(frozen=True)
class Sum:
    """The total weight of those of the literals that are true."""

    literals: Sequence[int] = ()
    weights: Sequence[int] | None = None

    @property
    def greatest(self) -> int:
        """Its value if every literal is true."""
        return len(self.literals) if self.weights is None else sum(self.weights)

    def coefficients(self) -> Counter[int]:
        """The weight of each literal, its repeats added up."""
        if self.weights is None:
            return Counter(self.literals)
        total = Counter[int]()
        for literal, weight in zip(self.literals, self.weights, strict=True):
            total[literal] += weight
        return total

    def value(self, values: Sequence[int]) -> int:
        """`values[literal]` is 1 if the literal is true, and otherwise 0."""
        return weight_of_true((self.literals, self.weights, 0), values)

    def negated(self) -> "Sum":
        """The total weight of the false literals."""
        return Sum([-literal for literal in self.literals], self.weights)

    def at_least(self, least: int) -> Row:
        return weighted_at_least(self.literals, self.weights, least)

    def at_most(self, most: int) -> Row:
        return self.negated().at_least(self.greatest - most)


def signed_sum(terms: Iterable[tuple[Sum, int]]) -> tuple[Sum, int]:
    """A sum and a constant that add up to these multiples of sums, which may be negative."""
    coefficients, constant = Counter[int](), 0
    for total, times in terms:
        for literal, weight in total.coefficients().items():
            if literal > 0:
                coefficients[literal] += weight * times
            else:  # "not x" is 1 − x
                coefficients[-literal] -= weight * times
                constant += weight * times
    constant += sum(weight for weight in coefficients.values() if weight < 0)
    literals = [x if weight > 0 else -x for x, weight in coefficients.items() if weight]
    return Sum(literals, [abs(coefficients[abs(x)]) for x in literals]), constant


def weights_of(row: Row) -> Sequence[int]:
    return [1] * len(row[0]) if row[1] is None else row[1]


def weight_of_true(row: Row, values: Sequence[int]) -> int:
    literals, weights, _ = row
    if weights is None:
        return sum(map(values.__getitem__, literals))
    return sum(weight * values[x] for x, weight in zip(literals, weights, strict=True))


def holds(row: Row, values: Sequence[int]) -> bool:
    return weight_of_true(row, values) >= row[2]


def renamed(row: Row, image: Sequence[int] | Mapping[int, int]) -> Row:
    """The row with each literal replaced by its image."""
    literals, weights, least = row
    return weighted_at_least(map(image.__getitem__, literals), weights, least)


def negation(row: Row) -> Row:
    """The row that holds exactly when `row` does not."""
    return [-literal for literal in row[0]], row[1], sum(weights_of(row)) - row[2] + 1


def definition(variable: int, row: Row) -> list[Row]:
    """The two rows that say: if `variable` then `row`, and otherwise its negation."""
    return [
        ([*case[0], escape], [*weights_of(case), max(case[2], 0)], case[2])
        for case, escape in ((row, -variable), (negation(row), variable))
    ]


def contradictory(terms: Iterable[tuple[Row, int]], false: Collection[int] = ()) -> bool:
    """Whether the sum of these multiples of rows cannot hold once the `false` literals are."""
    total: dict[int, int] = {}
    weight_of = total.get
    needed = 0
    for (literals, weights, least), times in terms:
        needed += least * times
        if weights is None:
            for literal in literals:
                total[literal] = weight_of(literal, 0) + times
        else:
            for literal, weight in zip(literals, weights, strict=True):
                total[literal] = weight_of(literal, 0) + weight * times
    for literal in false:
        total.pop(literal, 0)
    # Of a literal and its negation just one is true, so at best the heavier one counts.
    largest = 0
    for literal, weight in total.items():
        other = weight_of(-literal, -1)
        if weight > other or (weight == other and literal > 0):
            largest += weight
    return largest < needed
