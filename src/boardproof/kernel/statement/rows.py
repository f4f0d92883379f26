"""Linear rows over literals, and the one piece of arithmetic that every derivation rests on."""

from collections.abc import Collection, Iterable, Sequence

# (literals, weights, k) says that the weights of the true literals add up to at least k.
# Weights are never negative. None stands for all ones.
Row = tuple[Sequence[int], Sequence[int] | None, int]


def weights_of(row: Row) -> Sequence[int]:
    return [1] * len(row[0]) if row[1] is None else row[1]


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
