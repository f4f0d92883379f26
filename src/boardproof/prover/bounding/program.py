"""A 0-1 integer program, as the kernel's rows and as a sparse matrix."""

from array import array
from collections import Counter, defaultdict
from collections.abc import Container, Iterable, Sequence
from typing import NamedTuple

from ...kernel.statement.rows import Row, Sum, weights_of
from ..analysis.components import component_labels

Solution = frozenset[int]  # the variables that are true
WHOLE = 1e-5  # a value that is this near to 0 or 1 is taken for it
MARGIN = 2e-3  # by which a bound must pass a whole number, so that rounded duals still show it


class Program(NamedTuple):
    """Satisfy the rows at the least cost."""

    rows: Sequence[Row]
    costs: dict[
        int, int
    ]  # of each literal, if it is true; never of a variable's both. 0 breaks ties.

    @property
    def variables(self) -> list[int]:
        literals = set(self.costs).union(*(literals for literals, _, _ in self.rows))
        return sorted(set(map(abs, literals)))

    @property
    def cost(self) -> Sum:
        return Sum(list(self.costs), list(self.costs.values()))

    def cost_of(self, solution: Solution) -> int:
        return sum(cost for x, cost in self.costs.items() if is_true(x, solution))

    def allows(self, solution: Solution) -> bool:
        forms = map(linear_form, self.rows)
        return all(sum(map(a.__getitem__, solution.intersection(a))) >= least for a, least in forms)

    def parts(self) -> list["Program"]:
        """The connected components, smallest first. A variable that is in no row is left out."""
        rows = [literals for literals, _, _ in self.rows]
        label = component_labels(max(self.variables, default=0), rows)
        rows_of = defaultdict[int, list[Row]](list)
        for row in self.rows:
            rows_of[label[abs(row[0][0])] if row[0] else 0].append(row)
        costs_of = defaultdict[int, dict[int, int]](dict)
        for literal, cost in self.costs.items():
            costs_of[label[abs(literal)]][literal] = cost
        parts = [Program(rows, costs_of[part]) for part, rows in rows_of.items()]
        return sorted(parts, key=lambda part: len(part.rows))


def is_true(literal: int, true: Container[int]) -> bool:
    return (abs(literal) in true) == (literal > 0)


def costs_and_ceiling(objective: Sum) -> tuple[dict[int, int], int]:
    """Costs such that the objective's value is the ceiling less the cost."""
    weights = objective.coefficients()
    costs = {-x: weight - weights[-x] for x, weight in weights.items() if weight > weights[-x]}
    ceiling = sum(max(weights[x], weights[-x]) for x in set(map(abs, weights)))
    return costs, ceiling


def linear_form(row: Row) -> tuple[dict[int, int], int]:
    """The row as a signed coefficient for each variable, and the least that their sum may be."""
    literals, weights, least = row
    if weights is None:
        signs = {abs(x): 1 if x > 0 else -1 for x in literals}
        if len(signs) == len(literals):
            return signs, least - (len(signs) - sum(signs.values())) // 2
    coefficients = Counter[int]()
    for literal, weight in zip(literals, weights_of(row), strict=True):
        coefficients[abs(literal)] += weight if literal > 0 else -weight
        if literal < 0:
            least -= weight
    return {x: coefficient for x, coefficient in coefficients.items() if coefficient}, least


class Matrix(NamedTuple):
    """Compressed sparse rows: the entries of row r are from `starts[r]` to `starts[r + 1]`."""

    starts: "array[int]"
    columns: "array[int]"
    coefficients: "array[int]"
    least: "array[int]"

    @staticmethod
    def of(rows: Iterable[Row], column_of: dict[int, int]) -> "Matrix":
        matrix = Matrix(array("q", [0]), array("q"), array("q"), array("q"))
        matrix.extend(rows, column_of)
        return matrix

    def extend(self, rows: Iterable[Row], column_of: dict[int, int]) -> None:
        for row in rows:
            coefficients, least = linear_form(row)
            self.columns.extend(map(column_of.__getitem__, coefficients))
            self.coefficients.extend(coefficients.values())
            self.starts.append(len(self.columns))
            self.least.append(least)
