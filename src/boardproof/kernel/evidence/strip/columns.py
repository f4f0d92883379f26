"""A strip at one length, grounded as any problem is and then cut into columns.

A column names its variables by their distance from itself, so columns that ask the same are equal.
Nothing here depends on locality: at any length, the choices that meet all the demands and keep each
connection in one piece are the model's solutions, each once.
"""

from collections import Counter, defaultdict
from typing import NamedTuple

from ...data import Json
from ...limits import Limits
from ...statement.conditions import Conditions
from ...statement.measures import read_measure, spelt_out
from ...statement.model import Connectivity
from ...statement.problem import ground
from ...statement.ranges import RANGE_KEYS, read_range
from ...statement.rows import Sum
from ...statement.rules import apply_rule
from ...statement.squares import family, select
from .demands import Demand, Literal, Variable, all_of, conjuncts, decided, equivalence
from .family import Strip, instance
from .translation import START, Terms, Translation, local_variables, seen_from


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


class Effects:
    """What the literals of a whole board do, beside meeting demands."""

    def __init__(self) -> None:
        self.costs: dict[Literal, int] = {}
        self.amounts = defaultdict[Literal, set[tuple[int, int]]](set)
        self.joins = defaultdict[Literal, set[tuple[Node, Node]]](set)
        self.finished = defaultdict[Variable, set[Node]](set)

    def choice(self, variable: Variable, value: bool) -> Choice:
        literal, back = Literal(variable, value), -variable.column
        return Choice(
            Literal(variable.shifted(back), value),
            self.costs.get(literal, 0),
            frozenset(self.amounts[literal]),
            frozenset((a.shifted(back), b.shifted(back)) for a, b in self.joins[literal]),
            frozenset(node.shifted(back) for node in self.finished[variable]),
        )


def columns_of(strip: Strip, n: int, span: int, helpers: dict[Demand, int], limits: Limits) -> Word:
    problem, question = instance(strip.problem, n), instance(strip.question, n)
    rules = [spelt_out(rule, "rules", "rule") for rule in problem["rules"]]
    counts = [rule for rule in rules if rule["rule"] in ("count", "measure")]
    if any(rule["rule"] == "maximal" for rule in rules):  # it is grounded from all the others' rows
        counts = []
    grounded = ground(problem | {"rules": [rule for rule in rules if rule not in counts]}, limits)
    model, conditions = grounded.model, grounded.conditions
    translation, effects = Translation(model, strip, span, helpers), Effects()

    measure = question.get("measure", "pieces")
    if type(question.get("exactly")) is int:
        counts.append({"rule": "measure", "measure": measure, "exactly": question["exactly"]})
    for rule in counts:
        _add_count(rule, conditions, translation)
    if sense := sense_of(question):
        terms = _measured(measure, conditions, translation)
        effects.costs = {literal: sense * weight for literal, weight in terms.items()}
    circuits = [connection.circuit for connection in model.connections]
    for row in model.rows:
        if row not in circuits:
            translation.require(row)
    for number, connection in enumerate(model.connections):
        _add_connection(number, _joins(connection, translation), effects)
    for counted, counter in translation.counters.items():
        for literal, weight in counted:
            effects.amounts[literal].add((counter, weight))
    return _word(strip.columns(n), translation, effects)


def _measured(spec: Json, conditions: Conditions, translation: Translation) -> Terms:
    spec, board = spelt_out(spec, "measure", "measure"), conditions.model.board
    [total] = read_measure(spec, "measure", conditions).parts
    places = None
    if spec["measure"] == "squares":
        chosen, _ = select(spec.get("in", "all"), "measure.in", board)
        places = list(map(translation.place, sorted(chosen)))
    if spec["measure"] == "lines-holding":
        lines, _ = family(spec["per"], "measure.per", board)
        places = [min(map(translation.place, line), default=START) for line in lines]
    return translation.terms((total.literals, total.weights, 0), places)


def _add_count(rule: Json, conditions: Conditions, translation: Translation) -> None:
    """The rule "count" or "measure", whose own rows would change their form as n grows."""
    model, wanted = conditions.model, read_range(rule, "rule")
    if rule["rule"] == "measure":
        translation.require_count(_measured(rule["measure"], conditions, translation), wanted)
        return
    # Asked for at least one piece, the rule states each of its sums as a row.
    unbounded = {key: value for key, value in rule.items() if key not in RANGE_KEYS.split()}
    rows, model.rows = model.rows, {}
    apply_rule(unbounded | {"at-least": 1}, "rule", conditions)
    sums, model.rows = model.rows, rows
    for row in sums:
        if "per" not in rule or translation.is_long(row):
            translation.require_count(translation.terms(row), wanted)
        else:
            wanted.require(Sum(row[0], row[1]), model)


Join = tuple[Literal, int, int]  # if the literal is true, the two nodes are present and joined


def _joins(connection: Connectivity, translation: Translation) -> list[Join]:
    """One for each link, and one from each node to itself."""
    present = list(map(translation.meaning, connection.nodes))
    joins = []
    places: dict[int, Variable] = {}  # of each node's last link
    for one, other, literals in connection.links:
        linked = all_of(*map(translation.meaning, literals))
        ends = [present[end] for end in (one, other) if not _implies(linked, present[end])]
        literal = translation.literal_for(all_of(linked, *ends), START)
        joins.append((literal, one, other))
        for end in (one, other):
            places[end] = max(places.get(end, START), literal.variable)
    for node, demand in enumerate(present):
        if demand is not False:
            joins.append((translation.literal_for(demand, places.get(node, START)), node, node))
    return joins


def _implies(premise: Demand, conclusion: Demand) -> bool:
    """Only where that is plain, as when a move implies that its ends are visited."""
    return isinstance(premise, Literal) and decided(conclusion, premise, {}) is True


def _add_connection(number: int, joins: list[Join], effects: Effects) -> None:
    nodes: dict[int, Node] = {}
    last: dict[int, Variable] = {}
    named_after = Counter[Variable]()
    for literal, one, other in sorted(joins):
        for end in (one, other):
            if end not in nodes:
                nodes[end] = Node(number, literal.variable, named_after[literal.variable])
                named_after[literal.variable] += 1
            last[end] = literal.variable
        effects.joins[literal].add((nodes[one], nodes[other]))
    for end, variable in last.items():
        effects.finished[variable].add(nodes[end])


def _word(length: int, translation: Translation, effects: Effects) -> Word:
    numbers = range(1, length + 1)
    demands: dict[int, set[Demand]] = {column: set() for column in numbers}
    for whole in translation.demands:
        for demand in conjuncts(whole):
            column = min(local_variables(demand), default=START).column
            demands[column].add(seen_from(column, demand))
    if False in demands[1]:
        return (Column(frozenset([False]), ()),) * length

    variables = set(translation.variables)
    for count, flag in translation.flags.items():
        here, beyond = (Literal(flag._replace(column=column), True) for column in (0, 1))
        demands[1].update(equivalence(here, count))
        for column in numbers[:-1]:
            demands[column].update(equivalence(here, beyond))
        variables.update(flag._replace(column=column) for column in numbers)

    decisions: dict[int, list[tuple[Choice, Choice]]] = {column: [] for column in numbers}
    for variable in sorted(variables):
        choices = effects.choice(variable, False), effects.choice(variable, True)
        decisions[variable.column].append(choices)
    return tuple(Column(frozenset(demands[c]), tuple(decisions[c])) for c in numbers)
