"""A strip at one length, grounded as any problem is and then cut into columns.

A column names its variables by their distance from itself, so columns that ask the same are equal.
Nothing here depends on locality: at any length, the choices that meet all the demands and keep each
connection in one piece are the model's solutions, each once.

Beside the sites there are two sorts of variable, whose values the sites fix. A *helper* stands for
a demand whose truth must be counted. A *flag* stands for a gate on a long sum: it is guessed in
the first column, copied to each next one, and compared with a counter.
"""

from collections import Counter, defaultdict
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from ...data import Json
from ...limits import Limits
from ...statement.measures import read_measure
from ...statement.model import Connectivity
from ...statement.problem import Grounded, ground
from ...statement.ranges import RANGE_KEYS, Range, read_range
from ...statement.rows import Row, Sum, negation, weights_of
from ...statement.rules import apply_rule
from ...statement.squares import family, select
from .demands import (
    Count,
    Demand,
    Literal,
    Variable,
    all_of,
    any_of,
    conjuncts,
    decided,
    equivalence,
    leaves,
    negated,
    renamed,
    threshold,
)
from .family import Strip, instance
from .locality import title_of

SITE, FLAG, HELPER = range(3)  # how a variable's name begins
START = Variable(1, (), ())  # the place of whatever belongs to no square
Terms = Counter[Literal]  # a sum, as the weight of each literal


class Node(NamedTuple):
    """Of a connection. It is named after the first variable that touches it."""

    connection: int
    variable: Variable
    number: int  # among the nodes that are named after that variable

    def shifted(self, columns: int) -> "Node":
        return self._replace(variable=self.variable.shifted(columns))


class Choice(NamedTuple):
    """One value of one variable, and all that follows from it."""

    literal: Literal
    cost: int  # what it adds to the measure, negated if the greatest is asked for
    amounts: frozenset[tuple[int, int]]  # (counter, what it gains)
    joins: frozenset[tuple[Node, Node]]  # both are present, and in one component
    finished: frozenset[Node]  # no later variable touches these


class Column(NamedTuple):
    demands: frozenset[Demand]  # those that start here
    decisions: tuple[tuple[Choice, Choice], ...]  # for each variable in order: false, and true


Word = tuple[Column, ...]  # a board, or a part of one


def sense_of(question: Json) -> int:
    """The cost of one unit of the measure: 1 for the least, −1 for the greatest, or else 0."""
    wanted = question.get("exactly", question["ask"])
    return {"min": 1, "max": -1}.get(wanted, 0)


def columns_of(strip: Strip, n: int, span: int, helpers: dict[Demand, int], limits: Limits) -> Word:
    """`helpers` numbers what the helpers stand for, so that all lengths name them alike."""
    problem, question = instance(strip.problem, n), instance(strip.question, n)
    counts, others = [], []
    titles = [title_of(rule) for rule in problem["rules"]]
    for rule, title in zip(problem["rules"], titles, strict=True):
        # "maximal" is grounded from the other rules' rows, so beside it they all stay.
        if title in ("count", "measure") and "maximal" not in titles:
            counts.append(rule)
        else:
            others.append(rule)
    cutter = _Cutter(ground(problem | {"rules": others}, limits), strip, span, helpers)
    for rule in counts:
        cutter.add_count(rule)
    measure = question.get("measure", "pieces")
    if type(question.get("exactly")) is int:
        cutter.add_count({"rule": "measure", "measure": measure, "exactly": question["exactly"]})
    if sense := sense_of(question):
        cutter.costs = {x: sense * weight for x, weight in cutter.measured(measure).items()}
    cutter.add_model()
    return cutter.columns(strip.columns(n))


class _Cutter:
    def __init__(
        self, grounded: Grounded, strip: Strip, span: int, helpers: dict[Demand, int]
    ) -> None:
        self.model, self.conditions = grounded.model, grounded.conditions
        self.axis, self.span, self.helpers = strip.axis, span, helpers
        self.is_folded = strip.slices == 2
        self.demands: list[Demand] = []
        self.costs: dict[Literal, int] = {}
        self.counters: dict[frozenset[tuple[Literal, int]], int] = {}
        self.flags: dict[Demand, Variable] = {}
        self.joins = defaultdict[Literal, set[tuple[Node, Node]]](set)
        self.finished = defaultdict[Variable, set[Node]](set)
        sites = [self._site(number + 1) for number in range(self.model.placement_variables)]
        self.variables = set(sites)
        self._meanings: dict[int, Demand] = {}  # of the model's literals
        self._columns: dict[int, set[int]] = {}  # that each of its variables reads
        for number, site in enumerate(sites, 1):
            self._meanings |= {number: Literal(site, True), -number: Literal(site, False)}
            self._columns[number] = {site.column}
        self._gates: dict[int, Row] = {}
        self._ridden = self._lines_of_rooks()

    def _place(self, square: int) -> Variable:
        cell = self.model.board.squares[square]
        along, across = cell[self.axis], cell[: self.axis] + cell[self.axis + 1 :]
        if not self.is_folded:
            return Variable(along, across, ())
        from_end = self.model.board.size[self.axis] + 1 - along
        return Variable(min(along, from_end), (int(from_end < along), *across), ())

    def _site(self, number: int) -> Variable:
        kind, squares = self.model.site(number)
        first, *rest = sorted(map(self._place, squares))
        return first._replace(name=(SITE, kind, *(each.shifted(-first.column) for each in rest)))

    # From the model's literals and rows to demands

    def meaning(self, literal: int) -> Demand:
        if literal not in self._meanings:
            row = self._row_of(abs(literal))
            if self._is_long(row):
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
            if self._is_long(self._row_of(gate)):
                self._columns[gate] = {variable.column for variable in _local(self.meaning(gate))}
            else:
                self._columns[gate] = self._columns_read(self._row_of(gate))
        return set().union(*(self._columns[abs(literal)] for literal in row[0]))

    def _is_long(self, row: Row) -> bool:
        columns = self._columns_read(row)
        return bool(columns) and max(columns) - min(columns) > self.span

    def _short(self, row: Row) -> Demand:
        return threshold(zip(map(self.meaning, row[0]), weights_of(row), strict=True), row[2])

    def _long(self, row: Row) -> Demand:
        """Count the true literals or the false ones, whichever needs the smaller count."""
        opposite = negation(row)
        if opposite[2] < row[2]:
            return negated(self._count(self._terms(opposite), Range(opposite[2], None)))
        return self._count(self._terms(row), Range(row[2], None))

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
                totals += self._terms((line, [weight] * len(line), 0))
                rest -= Counter(dict.fromkeys(line, weight))
                rest += Counter({-piece: weight for piece in missing})
                least += weight * len(missing)
        if not (totals and rest) or self._is_long((list(rest), None, 0)):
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

    def _terms(self, row: Row, places: list[Variable] | None = None) -> Terms:
        terms = Terms()
        places = [START] * len(row[0]) if places is None else places
        for literal, weight, place in zip(row[0], weights_of(row), places, strict=True):
            if self.meaning(literal) is not False:
                terms[self._literal_for(self.meaning(literal), place)] += weight
        return terms

    def _count(self, terms: Terms, wanted: Range) -> Demand:
        counter = self.counters.setdefault(frozenset(terms.items()), len(self.counters))
        return Count(counter, wanted.least, wanted.most, wanted.modulo).after(0)

    def _literal_for(self, demand: Demand, place: Variable) -> Literal:
        """A literal with the demand's value: its own, or a helper no earlier than `place`."""
        if isinstance(demand, Literal) and demand.variable.name[0] != FLAG:
            return demand
        last = max([place, *_local(demand)])
        number = self.helpers.setdefault(_seen_from(last.column, demand), len(self.helpers))
        helper = Literal(last._replace(name=(HELPER, number)), True)
        self.variables.add(helper.variable)
        self.demands += equivalence(helper, demand)
        return helper

    # The parts of a problem

    def measured(self, spec: Json) -> Terms:
        [total] = read_measure(spec, "measure", self.conditions).parts
        places = None  # a term that is the same for every placement still belongs somewhere
        if type(spec) is dict and spec["measure"] == "squares":
            chosen, _ = select(spec.get("in", "all"), "measure.in", self.model.board)
            places = list(map(self._place, sorted(chosen)))
        if type(spec) is dict and spec["measure"] == "lines-holding":
            lines, _ = family(spec["per"], "measure.per", self.model.board)
            places = [min(map(self._place, line), default=START) for line in lines]
        return self._terms((total.literals, total.weights, 0), places)

    def add_count(self, rule: Json) -> None:
        """The rule "count" or "measure", whose own rows would change their form as n grows."""
        wanted = read_range(rule, "rule")
        if rule["rule"] == "measure":
            self.demands.append(self._count(self.measured(rule["measure"]), wanted))
            return
        # Asked for at least one piece, the rule states each of its sums as a row.
        unbounded = {key: value for key, value in rule.items() if key not in RANGE_KEYS.split()}
        rows, self.model.rows = self.model.rows, {}
        apply_rule(unbounded | {"at-least": 1}, "rule", self.conditions)
        sums, self.model.rows = self.model.rows, rows
        for row in sums:
            if "per" not in rule or self._is_long(row):
                self.demands.append(self._count(self._terms(row), wanted))
            else:
                wanted.require(Sum(row[0], row[1]), self.model)

    def add_model(self) -> None:
        circuits = [connection.circuit for connection in self.model.connections]
        for row in self.model.rows:
            if row in circuits:
                continue
            if self._is_long(row):
                self.demands.append(self._attacks_along(row) or self._long(row))
            else:
                self.demands.append(self._short(row))
        for number, connection in enumerate(self.model.connections):
            self._add_connection(number, connection)

    def _add_connection(self, number: int, connection: Connectivity) -> None:
        present = list(map(self.meaning, connection.nodes))
        joins: list[tuple[Literal, int, int]] = []
        places: dict[int, Variable] = {}  # of each node's last link
        for one, other, literals in connection.links:
            linked = all_of(*map(self.meaning, literals))
            ends = [present[end] for end in (one, other) if not _implies(linked, present[end])]
            literal = self._literal_for(all_of(linked, *ends), START)
            joins.append((literal, one, other))
            for end in (one, other):
                places[end] = max(places.get(end, START), literal.variable)
        for node, demand in enumerate(present):
            if demand is not False:
                joins.append((self._literal_for(demand, places.get(node, START)), node, node))

        nodes: dict[int, Node] = {}
        last: dict[int, Variable] = {}
        named_after = Counter[Variable]()
        for literal, one, other in sorted(joins):
            for end in (one, other):
                if end not in nodes:
                    nodes[end] = Node(number, literal.variable, named_after[literal.variable])
                    named_after[literal.variable] += 1
                last[end] = literal.variable
            self.joins[literal].add((nodes[one], nodes[other]))
        for end, variable in last.items():
            self.finished[variable].add(nodes[end])

    # The columns

    def columns(self, length: int) -> Word:
        numbers = range(1, length + 1)
        demands: dict[int, set[Demand]] = {column: set() for column in numbers}
        for whole in self.demands:
            for demand in conjuncts(whole):
                column = min(_local(demand), default=START).column
                demands[column].add(_seen_from(column, demand))
        if False in demands[1]:
            return (Column(frozenset([False]), ()),) * length
        variables = set(self.variables)
        for count, flag in self.flags.items():
            here, beyond = (Literal(flag._replace(column=column), True) for column in (0, 1))
            demands[1].update(equivalence(here, count))
            for column in numbers[:-1]:
                demands[column].update(equivalence(here, beyond))
            variables.update(flag._replace(column=column) for column in numbers)

        amounts = defaultdict[Literal, set[tuple[int, int]]](set)
        for terms, counter in self.counters.items():
            for literal, weight in terms:
                amounts[literal].add((counter, weight))

        def choice(literal: Literal) -> Choice:
            back = -literal.variable.column
            return Choice(
                Literal(literal.variable.shifted(back), literal.value),
                self.costs.get(literal, 0),
                frozenset(amounts[literal]),
                frozenset((a.shifted(back), b.shifted(back)) for a, b in self.joins[literal]),
                frozenset(node.shifted(back) for node in self.finished[literal.variable]),
            )

        decisions: dict[int, list[tuple[Choice, Choice]]] = {column: [] for column in numbers}
        for x in sorted(variables):
            decisions[x.column].append((choice(Literal(x, False)), choice(Literal(x, True))))
        return tuple(Column(frozenset(demands[c]), tuple(decisions[c])) for c in numbers)


def _local(demand: Demand) -> list[Variable]:
    """The demand's variables, but for flags, of which every column has a copy."""
    variables = (leaf.variable for leaf in leaves(demand) if isinstance(leaf, Literal))
    return [variable for variable in variables if variable.name[0] != FLAG]


@lru_cache(maxsize=4096)  # most demands come again at the next length
def _seen_from(column: int, demand: Demand) -> Demand:
    """The demand with this column as column 0, and with that column's copy of each flag."""

    def rename(variable: Variable) -> Variable:
        return variable.shifted(-variable.column if variable.name[0] == FLAG else -column)

    return renamed(demand, rename)


def _implies(premise: Demand, conclusion: Demand) -> bool:
    """Only where that is plain, as when a move implies that its ends are visited."""
    return isinstance(premise, Literal) and decided(conclusion, premise, {}) is True
