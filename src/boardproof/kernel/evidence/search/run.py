"""Checking the evidence of a search, by running its cases and adding them up."""

import sys
from collections.abc import Sequence
from itertools import chain, repeat

from ...errors import OverLimit, Rejected
from ...statement.model import Model
from ...statement.rows import Row, Sum, at_least
from ..cases import SECOND, Case
from ..checker import Checker
from ..loops import WIDEST, Engine, Loop
from ..steps import Proof
from .cases import Totals, Walker, search_case
from .evidence import Search
from .tables import Constraints, Tables, tables_of
from .tree import Branch, leaves
from .walk import walk

SPEED_UP = 100  # by compiling, roughly
SPARE_FACTOR, SPARE_VISITS = 100, 10_000_000  # by which a case may outrun the visits stated


def searched(
    checker: Checker, model: Model, evidence: Search, measure: Sum, one_will_do: bool
) -> dict[int, int]:
    """The number of solutions for each value of the measure. If `one_will_do`, one is too many."""
    derived = _derived_rows(checker, model, evidence)
    constraints = Constraints(model)
    order = constraints.ordered(evidence.order)
    tables, scale = tables_of(constraints, derived, order, measure)
    branches = _cases(model, evidence, sites_of(model, order), measure)

    visits = [
        number for number, _ in zip(chain(evidence.visits, repeat(1)), branches, strict=False)
    ]
    loop = loop_for(checker.loop, tables, sum(visits))
    costs = [_cost(tables, number) // (1 if loop is walk else SPEED_UP) for number in visits]
    if loop is walk and sum(costs) > 60 * SECOND:
        print(f"note: a search of {sum(visits):,} visits is slow in plain Python", file=sys.stderr)
    walker = Walker(tables, tuple(evidence.bounds), evidence.early, one_will_do, loop)
    cases = [
        Case(branch, checker.folder, cost=cost, budget=SPARE_FACTOR * stated + SPARE_VISITS)
        for branch, cost, stated in zip(branches, costs, visits, strict=True)
    ]
    totals = Totals(tables, scale)
    for number, outcome in enumerate(checker.results(search_case, walker, cases)):
        if outcome is None:
            raise OverLimit(f"search: case {number + 1} is far larger than stated")
        if one_will_do and outcome["example"] is not None:
            raise Rejected(f"search: case {number + 1} has a solution")
        totals.add(branches[number], outcome["leaves"])
    return totals.tally()


def loop_for(engine: Engine, tables: Tables, visits: int) -> Loop:
    """The copy of `walk` that suits so many visits."""
    return engine(walk, _cost(tables, visits)) if tables.bit.size <= WIDEST else walk


def sites_of(model: Model, order: Sequence[int]) -> dict[int, int]:
    """The site of each placement variable. The barred ones come last, and are never free."""
    variables = dict.fromkeys([*order, *range(1, model.placement_variables + 1)])
    return {variable: site for site, variable in enumerate(variables)}


def _cost(tables: Tables, visits: int) -> int:
    """Microseconds in plain Python, roughly."""
    return visits * (20 + len(tables.circuit.side) // 4)


def _derived_rows(checker: Checker, model: Model, evidence: Search) -> list[Row]:
    """The listed rows, which hold in every solution."""
    proof = Proof(model, counting=False)
    proof.replay(checker.folder, evidence.steps)
    derived = proof.earlier([*dict.fromkeys(evidence.rows)])
    if proof.symmetric or proof.variables > model.variables or any(row[1] for row in derived):
        raise Rejected("search: it cannot follow a symmetry, a definition or a row with weights")
    return [at_least(literals, least) for literals, _, least in derived]


def _cases(model: Model, evidence: Search, site_of: dict[int, int], measure: Sum) -> list[Branch]:
    limits, size = model.board.limits, len(site_of)
    limits.require("stored", len(evidence.symmetries) * size, "the search's symmetries")
    limits.require("stored", len(evidence.tree) * (9 + size // 64) // 2, "the search's tree")
    if not site_of.keys() >= set(evidence.tree) - {0}:
        raise Rejected("search: the tree branches on something that is no placement variable")
    symmetries = [_checked(element, model, site_of, measure) for element in evidence.symmetries]
    return list(leaves(Branch(symmetries), map(site_of.get, evidence.tree)))


def _checked(
    element: Sequence[Sequence[int]], model: Model, site_of: dict[int, int], measure: Sum
) -> list[int]:
    """A symmetry of the model and the measure, as a permutation of the sites."""
    if list(map(sorted, element)) != [list(range(model.squares)), list(range(len(model.kinds)))]:
        raise Rejected("search: a symmetry is a permutation of the squares and one of the kinds")
    image = model.images(*element)
    if not model.is_symmetry(*element) or not keeps_measure(image, measure):
        raise Rejected("search: a symmetry does not keep the statement's rows and the measure")
    return [site_of[image[variable]] for variable in site_of]


def keeps_measure(image: Sequence[int], measure: Sum) -> bool:
    moved = Sum([image[literal] for literal in measure.literals], measure.weights)
    return moved.coefficients() == measure.coefficients()
