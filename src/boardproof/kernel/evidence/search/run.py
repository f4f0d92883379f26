"""Reading the evidence of a search, and adding up its cases."""

import sys
from collections.abc import Sequence
from fractions import Fraction
from typing import TYPE_CHECKING

from ...data import Json, choice, fields, integer, integers, items
from ...errors import Rejected
from ...statement.model import Model, at_least
from ..cases import SECOND, results
from ..loops import WIDEST, Engine, Loop
from ..steps import Proof
from ..unfolding import unfolded
from .cases import BOUNDS, Branch, Search, add_ways, leaves, search_case
from .tables import tables_of, unbarred
from .walk import Tables, walk

if TYPE_CHECKING:
    from ..refutation import Checker

SPEED_UP = 100  # by compiling, roughly


def searched(
    checker: "Checker", model: Model, spec: Json, measure: Sequence[int], one_will_do: bool
) -> dict[int, int]:
    """The number of solutions for each value of the measure. If `one_will_do`, one is too many."""
    fields(spec, "search", "steps rows order bounds early symmetries tree visits")
    proof = Proof(model, counting=False)
    proof.replay(checker.folder, spec["steps"])
    derived = proof.earlier([*dict.fromkeys(integers(spec["rows"], "rows"))])
    if proof.symmetric or proof.variables > model.variables or any(row[1] for row in derived):
        raise Rejected("search: it cannot follow a symmetry, a definition or a row with weights")
    order = integers(spec["order"], "order")
    rows = unfolded(model)
    if sorted(order) != unbarred(model, rows):
        raise Rejected("search: the order must take each placement variable that is not barred")
    rows += [at_least(literals, least) for literals, _, least in derived]
    tables, root = tables_of(model, rows, order, measure)
    elements = items(spec["symmetries"], "symmetries")
    model.board.limits.require("stored", len(elements) * len(order), "the search's symmetries")
    symmetries = [_checked(*item, model, order, measure) for item in elements]
    spot_of = {variable: spot for spot, variable in enumerate(order)} | {0: None}
    if not spot_of.keys() >= set(integers(spec["tree"], "tree")):
        raise Rejected("search: the tree branches on something that is no placement variable")
    visits = [integer(*item, 1) for item in items(spec["visits"], "visits")]
    if len(visits) != spec["tree"].count(0):
        raise Rejected("search: each case needs its number of visits")
    model.board.limits.require("stored", len(visits) * (9 + len(order) // 64), "the search's tree")
    cases = [*leaves(Branch(root, symmetries), tables, map(spot_of.get, spec["tree"]))]

    bounds = [choice(*item, BOUNDS, "bound") for item in items(spec["bounds"], "bounds")]
    loop = walker(checker.engine, tables, sum(visits))
    search = Search(tables, bounds, integer(spec["early"], "early", 0), one_will_do, loop)
    costs = [_cost(tables, number) // (1 if loop is walk else SPEED_UP) for number in visits]
    if loop is walk and sum(costs) > 60 * SECOND:
        print(f"note: a search of {sum(visits):,} visits is slow in plain Python", file=sys.stderr)
    data = zip(cases, visits, strict=True)
    outcomes = results(checker.spread, search_case, search, checker.folder, data, costs)
    ways: dict[int, Fraction] = {}
    for number, (outcome, case) in enumerate(zip(outcomes, cases, strict=True)):
        if one_will_do and outcome["example"] is not None:
            raise Rejected(f"search: case {number + 1} has a solution")
        if outcome["visits"] != visits[number]:
            raise Rejected(f"search: case {number + 1} does not end after the visits stated")
        add_ways(ways, tables, case.weight, outcome["leaves"])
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
    element: Json, where: str, model: Model, order: list[int], measure: Sequence[int]
) -> list[int]:
    """A symmetry of the rows and the measure, as a permutation of the spots."""
    parts = [integers(*item) for item in items(element, where)]
    if list(map(sorted, parts)) != [list(range(model.squares)), list(range(len(model.kinds)))]:
        raise Rejected("search: a symmetry is a permutation of the squares and one of the kinds")
    image, measure = model.images(*parts), sorted(measure)
    if not model.is_symmetry(*parts) or sorted(map(image.__getitem__, measure)) != measure:
        raise Rejected("search: a symmetry does not keep the statement's rows and the measure")
    spot_of = {variable: spot for spot, variable in enumerate(order)}
    if not spot_of.keys() >= {image[variable] for variable in order}:
        raise Rejected("search: a symmetry does not keep the barred variables")
    return [spot_of[image[variable]] for variable in order]
