"""Replaying the steps of one proof.

Rows are numbered from 1: two for each gate, then the model's own, then what the steps add.
The invariant is that if the model has a solution whose orbit under the symmetries used holds
no listed solution, then some such solution, extended by the definitions, satisfies every row.
"""

from collections.abc import Sequence
from copy import copy

from ..data import Json, choice, integer, integers, parse_json, unexpected
from ..errors import BadInput, OverLimit, Rejected
from ..folder import File, Folder
from ..statement.groups import Group
from ..statement.model import Model, Placement
from ..statement.rows import Row, contradictory, definition, negation

# Step: the number of its arguments.
STEPS = {"define": 4, "derive": 6, "clause": 3, "cut": 3, "order": 1, "symmetry": 3, "solution": 1}


class Proof:
    def __init__(self, model: Model, counting: bool) -> None:
        self.model, self.counting, self.limits = model, counting, model.board.limits
        self.variables = model.variables
        self.rows: list[Row] = []
        for row, variable in model.gates.items():
            self.rows += definition(variable, row)
        self.rows += model.rows
        self.essential = list(range(len(self.rows)))  # the statement's rows and all definitions
        self.clauses: list[Sequence[int]] = []
        self.order: list[int] | None = None
        self.symmetric = self.in_cube = False
        self.group = Group(model)  # in a count, what the symmetry steps generate
        self.solutions: dict[Placement, None] = {}
        self.stored = 0

    def assuming(self, cube: Json) -> "Proof":
        """A copy in which the cube's literals are true. Nothing done to it affects this one."""
        other = copy(self)
        other.rows, other.clauses = list(self.rows), list(self.clauses)
        other.essential, other.solutions, other.in_cube = [], {}, True
        for literal in self.literals(cube):
            other.add(([literal], None, 1))
            other.clauses.append([literal])
        return other

    def replay(self, folder: Folder, name: File) -> None:
        for number, line in enumerate(folder.lines(name), 1):
            try:
                self.step(parse_json(line, "the step", self.limits))
            except (BadInput, Rejected) as error:
                kind = OverLimit if isinstance(error, OverLimit) else Rejected
                raise kind(f"{name!s:.200}, step {number}: {error}") from None

    def step(self, step: Json) -> None:
        if type(step) is not list or not step:
            raise unexpected(step, "the step", "a list that starts with a step's name")
        title = choice(step[0], "the step", STEPS, "step")
        if len(step) != 1 + STEPS[title]:
            raise Rejected(f"{title} takes {STEPS[title]} arguments")
        getattr(self, f"_{title}")(*step[1:])

    def _define(self, variable: Json, literals: Json, weights: Json, least: Json) -> None:
        row = self.row(literals, weights, least)
        if integer(variable, "variable") != self.variables + 1:
            raise Rejected(f"define: the next new variable is {self.variables + 1}")
        self.variables += 1
        for half in definition(variable, row):
            self.essential.append(len(self.rows))
            self.add(half)

    def _derive(
        self, literals: Json, weights: Json, least: Json, own: Json, ids: Json, times: Json
    ) -> None:
        row = self.row(literals, weights, least)
        terms = [(negation(row), self.multipliers([own], 1)[0]), *self.terms(ids, times)]
        if not contradictory(terms):
            raise Rejected("derive: the row does not follow from the rows given")
        self.add(row)

    def _clause(self, literals: Json, ids: Json, times: Json) -> None:
        if not contradictory(self.terms(ids, times), self.literals(literals)):
            raise Rejected("clause: the clause does not follow from the rows given")
        self.add((literals, None, 1))
        self.clauses.append(literals)

    def _cut(self, literals: Json, connection: Json, inside: Json) -> None:
        """Were the clause false, nodes on both sides would be present, with no link between."""
        clause, side = set(self.literals(literals)), set(integers(inside, "nodes"))
        if integer(connection, "connection", 0) >= len(self.model.connections):
            raise Rejected("cut: there is no such connection")
        nodes, links, _ = self.model.connections[connection]
        present = {node for node, literal in enumerate(nodes) if -literal in clause}
        if not (present & side and present - side):
            raise Rejected("cut: the clause must negate a node on each side")
        for one, other, needed in links:
            crosses = (one in side) != (other in side)
            if crosses and clause.isdisjoint((nodes[one], nodes[other], *needed)):
                raise Rejected("cut: the clause leaves a link between the sides open")
        self.add((literals, None, 1))
        self.clauses.append(literals)

    def _order(self, literals: Json) -> None:
        if self.order is not None or self.in_cube:
            raise Rejected("order: a proof has one order, given outside its cubes")
        self.placement([abs(literal) for literal in self.literals(literals)])
        self.order = literals

    def _symmetry(self, squares: Json, kinds: Json, length: Json) -> None:
        """Require the first literals of the order to be at most their images, as binary digits."""
        model = self.model
        if self.order is None or self.in_cube:
            raise Rejected("symmetry: allowed only after the order, and outside cubes")
        for permutation, size in ((squares, model.squares), (kinds, len(model.kinds))):
            if sorted(integers(permutation, "permutation")) != list(range(size)):
                raise Rejected(f"symmetry: not a permutation of 0 to {size - 1}")
        if not model.is_symmetry(squares, kinds):
            raise Rejected("symmetry: the statement's rows do not map onto themselves")
        renamed = [kind for kind, image in enumerate(kinds) if kind != image]
        if self.counting and not renamed:
            self.group.add_move(tuple(squares))
        elif self.counting and len(renamed) == 2 and squares == sorted(squares):
            self.group.add_swap(*renamed)
        elif self.counting:
            raise Rejected("symmetry: in a count it must only move squares or only swap two kinds")
        prefix = self.order[: integer(length, "length", 0)]
        self.limits.require("bits", len(prefix), "the prefix")
        self.limits.require("stored", len(prefix) ** 2 // 256, "the prefix")
        image = model.images(squares, kinds)
        weights = [1 << place for place in reversed(range(len(prefix)))]
        literals = [image[literal] for literal in prefix] + [-literal for literal in prefix]
        self.add((literals, weights * 2, sum(weights)))
        self.symmetric = True

    def _solution(self, variables: Json) -> None:
        if not self.counting:
            raise Rejected("solution: allowed only in a count")
        placement = self.placement(variables)
        if not self.model.allows(placement):
            raise Rejected("solution: the placement breaks the statement")
        if placement in self.solutions:
            raise Rejected("solution: the placement is listed twice")
        self.keep(placement)
        everything = range(1, self.model.placement_variables + 1)
        self.add(([-x if x in placement else x for x in everything], None, 1))

    def add(self, row: Row) -> None:
        """Keep a row. `stored` counts in literals, which take about 40 bytes each."""
        weight = (max(row[1] or [0]).bit_length() + 247) // 256  # Python shares small integers
        self.stored += len(row[0]) * (1 + weight) + row[2].bit_length() // 256 + 5
        self.limits.require("stored", self.stored, "the proof")
        self.rows.append(row)

    def keep(self, placement: Placement) -> None:
        self.stored += 3 * len(placement) + 2 * len(self.model.kinds) + 8
        self.limits.require("stored", self.stored, "the list of solutions")
        self.solutions[placement] = None

    def literals(self, value: Json) -> list[int]:
        literals = integers(value, "literals")
        if 0 in literals or max(map(abs, literals), default=0) > self.variables:
            raise Rejected("a literal names no existing variable")
        return literals

    def placement(self, value: Json) -> Placement:
        variables = frozenset(integers(value, "variables"))
        if len(variables) < len(value) or not all(
            0 < x <= self.model.placement_variables for x in value
        ):
            raise Rejected("expected placement variables only, each at most once")
        return variables

    def row(self, literals: Json, weights: Json, least: Json) -> Row:
        size = len(self.literals(literals))
        weights = None if weights is None else _factors(weights, size, "weights")
        return literals, weights, integer(least, "right side")

    def terms(self, ids: Json, times: Json) -> list[tuple[Row, int]]:
        """Earlier rows, each with its multiplier. None stands for all ones."""
        rows = self.earlier(ids)
        times = [1] * len(rows) if times is None else self.multipliers(times, len(rows))
        return list(zip(rows, times, strict=True))

    def multipliers(self, value: Json, size: int) -> list[int]:
        times = _factors(value, size, "multipliers")
        words = max(times, default=0).bit_length() // 128
        self.limits.require("stored", self.variables * words, "the sum of the rows")
        return times

    def earlier(self, ids: Json) -> list[Row]:
        if integers(ids, "rows") and not 0 < min(ids) <= max(ids) <= len(self.rows):
            raise Rejected(f"only rows 1 to {len(self.rows)} exist so far")
        return [self.rows[number - 1] for number in ids]


def _factors(value: Json, size: int, what: str) -> list[int]:
    factors = integers(value, what)
    if len(factors) != size or min(factors, default=0) < 0:
        raise Rejected(f"expected {size} {what}, none negative")
    return factors
