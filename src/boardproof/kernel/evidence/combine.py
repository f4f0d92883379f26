"""Tallies, and the rules that combine them: products, the best entry, and Burnside's lemma.

A model's *tally* by a measure says how many of its solutions have each value of the measure. It
has no entry of 0.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from enum import Enum

from ..errors import Rejected
from ..statement.groups import Group, Permutation
from ..statement.model import Model
from ..statement.rows import Sum, at_least, at_most, weights_of
from .checker import Checker
from .components.evidence import Components
from .components.run import counted
from .kinds import Best, Burnside, Counting, Emptiness, Product
from .refutation import Refutation, refute
from .search.evidence import Search
from .search.run import searched
from .sweep.evidence import Sweep
from .sweep.run import swept
from .unfolding import unfolded

Tally = dict[int, int]


class Need(Enum):
    """How much of a tally must be right."""

    WHOLE = "every entry"
    GREATEST = "the entry of the greatest value"
    EMPTINESS = "whether it has an entry"


def tally(checker: Checker, model: Model, evidence: Counting, measure: Sum, need: Need) -> Tally:
    match evidence:
        case Sweep():
            return swept(checker, model, evidence, measure, best=need != Need.WHOLE)
        case Search():
            return searched(checker, model, evidence, measure, one_will_do=need == Need.EMPTINESS)
        case Components():
            return counted(checker, model, evidence, measure)
        case Product():
            return _product(checker, model, evidence, measure, need)
        case Best():
            if need != Need.GREATEST:
                raise Rejected("best: it gives only the greatest entry of a tally")
            return _best(checker, model, evidence, measure)


def require_empty(checker: Checker, model: Model, evidence: Emptiness) -> None:
    """Confirm that the model has no solution."""
    if isinstance(evidence, Refutation):
        refute(checker, model, evidence)
    elif tally(checker, model, evidence, Sum(), Need.EMPTINESS):
        raise Rejected("there is a solution where the evidence says that there is none")


def _best(checker: Checker, model: Model, evidence: Best, measure: Sum) -> Tally:
    value = evidence.value
    require_empty(checker, model.with_rows([measure.at_least(value + 1)]), evidence.bound)
    reaching = model.with_rows([measure.at_least(value), measure.at_most(value)])
    number = sum(tally(checker, reaching, evidence.reaching, Sum(), Need.WHOLE).values())
    if not number:
        raise Rejected("best: no solution has that value")
    return {value: number}


def _product(checker: Checker, model: Model, evidence: Product, measure: Sum, need: Need) -> Tally:
    parts = split(model, measure, [factor.variables for factor in evidence.factors])
    total = {0: 1}
    for factor, (part, its_measure) in zip(evidence.factors, parts, strict=True):
        total = multiplied(total, tally(checker, part, factor.counting, its_measure, need))
    return total


def multiplied(one: Tally, other: Tally) -> Tally:
    total = Counter[int]()
    for value, number in one.items():
        total.update({value + more: number * ways for more, ways in other.items()})
    return dict(total)


def split(model: Model, measure: Sum, shares: Sequence[Sequence[int]]) -> list[tuple[Model, Sum]]:
    """For each share of the placement variables, its rows and its terms of the measure.

    A part keeps the model's numbers and gates. Its first row makes the other shares false.
    """
    if any(connection.circuit is None for connection in model.connections):
        raise Rejected("product: connectivity ties its parts together")
    everything, limits = range(1, model.placement_variables + 1), model.board.limits
    if sorted(x for share in shares for x in share) != list(everything):
        raise Rejected("product: the parts must take every placement variable once")
    limits.require("stored", len(shares) * (len(everything) + 50), "the parts of the product")
    owners = {x: {number} for number, share in enumerate(shares) for x in share}
    for (literals, _, _), gate in model.gates.items():
        owners[gate] = {number for x in literals for number in owners[abs(x)]}

    def owner(literals: Sequence[int]) -> int:
        found = {number for x in literals for number in owners[abs(x)]}
        if len(found) > 1:
            raise Rejected("product: a row, or a literal of the measure, depends on two parts")
        return min(found, default=0)

    parts = [model.with_rows([]) for _ in shares]
    for number, part in enumerate(parts):
        others = [x for x in everything if number not in owners[x]]
        part.rows = {at_most(others, 0): None} if others else {}
    for row in unfolded(model):
        parts[owner(row[0])].rows[row] = None
    terms: list[tuple[list[int], list[int]]] = [([], []) for _ in shares]
    measured = measure.at_least(0)
    for literal, weight in zip(measured[0], weights_of(measured), strict=True):
        its_literals, weights = terms[owner([literal])]
        its_literals.append(literal)
        weights.append(weight)
    measures = [Sum(literals, measured[1] and weights) for literals, weights in terms]
    return list(zip(parts, measures, strict=True))


def classes(
    checker: Checker, model: Model, group: Group, evidence: Burnside, measure: Sum, need: Need
) -> Tally:
    """An entry is right if the group keeps the solutions that it counts."""
    if len(evidence.fixed) != group.order:
        raise Rejected(f"burnside: the group has {group.order} elements")
    return burnside(
        tally(checker, fixed_by(model, *element), counting, measure, need)
        for element, counting in zip(group.elements(), evidence.fixed, strict=True)
    )


def burnside(fixed: Iterable[Tally]) -> Tally:
    """There are as many classes as there are solutions that an element fixes, on average."""
    total, order = Counter[int](), 0
    for each in fixed:
        total.update(each)
        order += 1
    return {value: number // order for value, number in total.items()}


def fixed_by(model: Model, squares: Permutation, kinds: Permutation) -> Model:
    """The problem restricted to the placements that this symmetry leaves as they are."""
    image = model.images(squares, kinds)
    moved = [x for x in range(1, model.placement_variables + 1) if image[x] != x]
    return model.with_rows(at_least([s * x, -s * image[x]], 1) for x in moved for s in (1, -1))
