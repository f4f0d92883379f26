"""From a model's literals and rows to demands, none of which reads columns far apart.

Beside the sites there are two sorts of variable, whose values the sites fix. A *helper* stands for
a demand whose truth must be counted. A *flag* stands for a gate on a long sum: it is guessed in
the first column, copied to each next one, and compared with a counter.
"""

from collections import Counter
from functools import lru_cache
from itertools import pairwise

from ...statement.model import Model
from ...statement.ranges import Range
from ...statement.rows import Row, Sum, negation, weights_of
from .demands import (
    Count,
    Demand,
    Literal,
    Variable,
    any_of,
    equivalence,
    leaves,
    negated,
    renamed,
    threshold,
)
from .family import Strip

SITE, FLAG, HELPER = range(3)  # how a variable's name begins
START = Variable(1, (), ())  # the place of whatever belongs to no square
Terms = Counter[Literal]  # a sum, as the weight of each literal


class Translation:
    """`helpers` numbers what the helpers stand for, so that all lengths name them alike."""

    def __init__(self, model: Model, strip: Strip, span: int, helpers: dict[Demand, int]) -> None:
        self.model, self.span, self.helpers = model, span, helpers
        self.axis, self.is_folded = strip.axis, strip.slices == 2
        sites = [self._site(number + 1) for number in range(model.placement_variables)]
        self.variables = set(sites)  # and the helpers
        self.demands: list[Demand] = []
        self.counters: dict[frozenset[tuple[Literal, int]], int] = {}  # by their terms
        self.flags: dict[Demand, Variable] = {}  # by what they stand for
        self._meanings: dict[int, Demand] = {}  # of the model's literals
        self._columns: dict[int, set[int]] = {}  # that each of its variables reads
        for number, site in enumerate(sites, 1):
            self._meanings |= {number: Literal(site, True), -number: Literal(site, False)}
            self._columns[number] = {site.column}
        self._gates: dict[int, Row] = {}
        self._ridden = self._lines_of_rooks()

    def require(self, row: Row) -> None:
        if self.is_long(row):
            self.demands.append(self._attacks_along(row) or self._long(row))
        else:
            self.demands.append(self._short(row))

    def require_count(self, terms: Terms, wanted: Range) -> None:
        self.demands.append(self._count(terms, wanted))

    def place(self, square: int) -> Variable:
        cell = self.model.board.squares[square]
        along, across = cell[self.axis], cell[: self.axis] + cell[self.axis + 1 :]
        if not self.is_folded:
            return Variable(along, across, ())
        from_end = self.model.board.size[self.axis] + 1 - along
        return Variable(min(along, from_end), (int(from_end < along), *across), ())

    def _site(self, number: int) -> Variable:
        kind, squares = self.model.site(number)
        first, *rest = sorted(map(self.place, squares))
        return first._replace(name=(SITE, kind, *(each.shifted(-first.column) for each in rest)))

    def meaning(self, literal: int) -> Demand:
        if literal not in self._meanings:
            row = self._row_of(abs(literal))
            if self.is_long(row):
                demand = self._attacks_along(row) or self._flag(self._long(row))
                self._meanings[literal] = demand if literal > 0 else negated(demand)
            else:
                self._meanings[literal] = self._short(row if literal > 0 else negation(row))
        return self._meanings[literal]

    def _row_of(self, gate: int) -> Row:
        if gate not in self._gates:
            self._gates = {variable: row for row, variable in self.model.gates.items()}
        return self._gates[gate]

    def _columns_read(self, row: Row) -> set[int]:
        """A gate on a long sum reads flags in its place, and every column has those."""
        for gate in map(abs, row[0]):
            if gate in self._columns:
                continue
            if self.is_long(self._row_of(gate)):
                self._columns[gate] = {
                    variable.column for variable in local_variables(self.meaning(gate))
                }
            else:
                self._columns[gate] = self._columns_read(self._row_of(gate))
        return set().union(*(self._columns[abs(literal)] for literal in row[0]))

    def is_long(self, row: Row) -> bool:
        columns = self._columns_read(row)
        return bool(columns) and max(columns) - min(columns) > self.span

    def _short(self, row: Row) -> Demand:
        return threshold(zip(map(self.meaning, row[0]), weights_of(row), strict=True), row[2])

    def _long(self, row: Row) -> Demand:
        """Count the true literals or the false ones, whichever needs the smaller count.

        A row that is too short to reach its bound keeps the bound, which a longer board may reach.
        """
        opposite = negation(row)
        if 0 < opposite[2] < row[2]:
            return negated(self._count(self.terms(opposite), Range(opposite[2], None)))
        return self._count(self.terms(row), Range(row[2], None))

    def _attacks_along(self, row: Row) -> Demand | None:
        """A count of a rook's attacks, as the total of its whole line and some nearby terms.

        The row has every piece of the line, except perhaps on the rook's own square. Counting that
        one too, and adding its negation, makes the total the same for every square of the line.
        None if the row is not of this sort.
        """
        literals, weights, least = row
        rest, totals = Sum(literals, weights).coefficients(), Terms()
        for line in self._ridden:
            weight = max(rest[piece] for piece in line)
            missing = [piece for piece in line if rest[piece] != weight]
            if weight and len(missing) <= 1 and not any(rest[piece] for piece in missing):
                totals += self.terms((line, [weight] * len(line), 0))
                rest -= Counter(dict.fromkeys(line, weight))
                rest += Counter({-piece: weight for piece in missing})
                least += weight * len(missing)
        if not totals or self.is_long((list(rest), None, 0)):
            return None
        # A total of `low` or less is too small, whatever the rest is.
        low = max(0, least - rest.total() - 1)
        self.model.budget.charge((least - low) * len(totals))
        steps = [self._flag(self._count(totals, Range(k + 1, None))) for k in range(low, least)]
        self.demands += [any_of(lower, negated(higher)) for lower, higher in pairwise(steps)]
        nearby = [(self.meaning(literal), weight) for literal, weight in rest.items()]
        return threshold([*nearby, *((step, 1) for step in steps)], least - low)

    def _lines_of_rooks(self) -> list[list[int]]:
        """If some kind rides straight along the axis: each kind's pieces on each such line."""
        board, kinds = self.model.board, self.model.kinds
        straight = tuple(int(axis == self.axis) for axis in range(len(board.size)))
        if not any(straight in kind.moves.rides for kind in kinds):
            return []
        lines = [line for line in board.lines(straight, board.squares) if len(line) > self.span]
        pieces = [number for number, kind in enumerate(kinds) if kind.is_piece]
        return [self.model.pieces([kind], line) for kind in pieces for line in lines]

    def _flag(self, count: Demand) -> Literal:
        new = START._replace(name=(FLAG, len(self.flags)))
        return Literal(self.flags.setdefault(count, new), True)

    def terms(self, row: Row, places: list[Variable] | None = None) -> Terms:
        """The row's left side. A term that reads no square is counted at its own place."""
        terms = Terms()
        places = [START] * len(row[0]) if places is None else places
        for literal, weight, place in zip(row[0], weights_of(row), places, strict=True):
            if self.meaning(literal) is not False:
                terms[self.literal_for(self.meaning(literal), place)] += weight
        return terms

    def _count(self, terms: Terms, wanted: Range) -> Demand:
        counter = self.counters.setdefault(frozenset(terms.items()), len(self.counters))
        return Count(counter, wanted.least, wanted.most, wanted.modulo).after(0)

    def literal_for(self, demand: Demand, place: Variable) -> Literal:
        """A literal with the demand's value: its own, or a helper no earlier than `place`."""
        if isinstance(demand, Literal) and demand.variable.name[0] != FLAG:
            return demand
        last = max([place, *local_variables(demand)])
        number = self.helpers.setdefault(seen_from(last.column, demand), len(self.helpers))
        helper = Literal(last._replace(name=(HELPER, number)), True)
        self.variables.add(helper.variable)
        self.demands += equivalence(helper, demand)
        return helper


def local_variables(demand: Demand) -> list[Variable]:
    """The demand's variables, but for flags, of which every column has a copy."""
    variables = (leaf.variable for leaf in leaves(demand) if isinstance(leaf, Literal))
    return [variable for variable in variables if variable.name[0] != FLAG]


@lru_cache(maxsize=4096)  # most demands come again at the next length
def seen_from(column: int, demand: Demand) -> Demand:
    """The demand with this column as column 0, and with that column's copy of each flag."""

    def rename(variable: Variable) -> Variable:
        return variable.shifted(-variable.column if variable.name[0] == FLAG else -column)

    return renamed(demand, rename)
