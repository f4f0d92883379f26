"""Running a search, and adding up its cases."""

import sys
from collections.abc import Sequence
from fractions import Fraction

from ...errors import OverLimit, Rejected
from ...statement.model import Model
from ...statement.rows import Sum, at_least, repeated
from ..cases import SECOND, Case
from ..checker import Checker
from ..loops import WIDEST, Engine, Loop
from ..steps import Proof
from ..unfolding import unfolded
from .cases import Branch, Walker, add_ways, leaves, search_case
from .evidence import Search
from .tables import tables_of, unbarred
from .walk import Tables, walk

SPEED_UP = 100  # by compiling, roughly
SPARE_FACTOR, SPARE_VISITS = 100, 10_000_000  # by which a case may outrun the visits stated


def searched(
    checker: Checker, model: Model, evidence: Search, total: Sum, one_will_do: bool
) -> dict[int, int]:
    """The number of solutions for each value of the measure. If `one_will_do`, one is too many."""
    if any(connection.circuit is None for connection in model.connections):
        raise Rejected("search: it cannot follow connectivity")
    proof = Proof(model, counting=False)
    proof.replay(checker.folder, evidence.steps)
    derived = proof.earlier([*dict.fromkeys(evidence.rows)])
    if proof.symmetric or proof.variables > model.variables or any(row[1] for row in derived):
        raise Rejected("search: it cannot follow a symmetry, a definition or a row with weights")
    order, visits, measure = list(evidence.order), evidence.visits, repeated(total.at_least(0))[0]
    rows = unfolded(model)
    if sorted(order) != unbarred(model, rows):
        raise Rejected("search: the order must take each placement variable that is not barred")
    rows += [at_least(literals, least) for literals, _, least in derived]
    tables, root = tables_of(model, rows, order, measure)
    limits = model.board.limits
    limits.require("stored", len(evidence.symmetries) * len(order), "the search's symmetries")
    symmetries = [_checked(element, model, order, measure) for element in evidence.symmetries]
    spot_of = {variable: spot for spot, variable in enumerate(order)} | {0: None}
    if not spot_of.keys() >= set(evidence.tree):
        raise Rejected("search: the tree branches on something that is no placement variable")
    if len(visits) != evidence.tree.count(0):
        raise Rejected("search: each case needs its number of visits")
    limits.require("stored", len(visits) * (9 + len(order) // 64), "the search's tree")
    branches = [*leaves(Branch(root, symmetries), tables, map(spot_of.get, evidence.tree))]

    loop = walker(checker.loop, tables, sum(visits))
    shared = Walker(tables, list(evidence.bounds), evidence.early, one_will_do, loop)
    costs = [_cost(tables, number) // (1 if loop is walk else SPEED_UP) for number in visits]
    if loop is walk and sum(costs) > 60 * SECOND:
        print(f"note: a search of {sum(visits):,} visits is slow in plain Python", file=sys.stderr)
    cases = [
        Case(branch, checker.folder, cost=cost, budget=SPARE_FACTOR * stated + SPARE_VISITS)
        for branch, cost, stated in zip(branches, costs, visits, strict=True)
    ]
    ways: dict[int, Fraction] = {}
    for number, outcome in enumerate(checker.results(search_case, shared, cases)):
        if outcome is None:
            raise OverLimit(f"search: case {number + 1} is far larger than stated")
        if one_will_do and outcome["example"] is not None:
            raise Rejected(f"search: case {number + 1} has a solution")
        add_ways(ways, tables, branches[number].weight, outcome["leaves"])
    return whole_numbers(ways)


def walker(engine: Engine, tables: Tables, visits: int) -> Loop:
    return engine(walk, _cost(tables, visits)) if tables.bit.size <= WIDEST else walk


def _cost(tables: Tables, visits: int) -> int:
    """Microseconds in plain Python, roughly."""
    return visits * (20 + len(tables.circuit.side) // 4)


def whole_numbers(ways: dict[int, Fraction]) -> dict[int, int]:
    if any(number.denominator != 1 for number in ways.values()):
        raise Rejected("search: the weights of the solutions do not add up to a whole number")
    return {value: int(number) for value, number in ways.items()}


def _checked(
    parts: Sequence[Sequence[int]], model: Model, order: list[int], measure: Sequence[int]
) -> list[int]:
    """A symmetry of the rows and the measure, as a permutation of the spots."""
    if list(map(sorted, parts)) != [list(range(model.squares)), list(range(len(model.kinds)))]:
        raise Rejected("search: a symmetry is a permutation of the squares and one of the kinds")
    image, measure = model.images(*parts), sorted(measure)
    if not model.is_symmetry(*parts) or sorted(map(image.__getitem__, measure)) != measure:
        raise Rejected("search: a symmetry does not keep the statement's rows and the measure")
    spot_of = {variable: spot for spot, variable in enumerate(order)}
    if not spot_of.keys() >= {image[variable] for variable in order}:
        raise Rejected("search: a symmetry does not keep the barred variables")
    return [spot_of[image[variable]] for variable in order]
