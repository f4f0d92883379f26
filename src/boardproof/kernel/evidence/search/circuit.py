"""The rows of no special shape, tested by giving each gate the least and most that it can be."""

from array import array
from collections import Counter
from itertools import accumulate
from typing import Any, NamedTuple

from ...errors import OverLimit
from ...statement.rows import Row, at_least, weights_of
from ..bits import FrozenSets, Sets, members, ones
from ..unfolding import gates_under
from .shapes import LARGEST, Numbering

BROKEN, UNSETTLED = -2, -1
ROW, MEASURE = 0, -1


class Circuit(NamedTuple):
    """Sums of literals: the rows and then any measure, each after the gates that it depends on.

    Variables come in blocks, each as large as a set: first the sites, and then the gates. The
    *side* 2b is the variables of block b, and the side 2b + 1 is their negations.
    """

    least: Any  # for each sum: its threshold,
    output: Any  # ROW, MEASURE, or the side of the gate that it defines,
    gate: FrozenSets  # that gate's bit,
    first_term: Any  # and where its terms start
    side: Any  # for each term: the side of its literals,
    weight: Any  # what each weighs,
    literals: FrozenSets  # and which they are
    sides: int


class Values(NamedTuple):
    """What is known of the circuit, kept from one node to those below it."""

    possible: Sets  # for each side, the literals that may be true
    decided_at: Any  # for each sum, the depth from which nothing can change its outcome
    early: int  # so many sums are tested at each node, and the rest when no site is free


def circuit_of(rows: list[Row], measure: Row | None, numbering: Numbering, width: int) -> Circuit:
    """The rows with the fewest gates under them come first."""
    wanted = rows if measure is None else [*rows, measure]
    inputs = _gate_rows({x for literals, _, _ in wanted for x in literals}, numbering)
    cost = Counter[int]()  # how many gates lie under a gate, counted along each path
    for gate, (literals, _, _) in inputs.items():
        cost[gate] = min(1 + sum(cost[abs(x)] for x in literals), len(inputs))
    tops = [(row, ROW) for row in sorted(rows, key=lambda row: sum(cost[abs(x)] for x in row[0]))]
    if measure is not None:
        tops.append((measure, MEASURE))

    place = {variable: (0, site) for variable, site in numbering.site.items()}  # a side and a bit
    sums: list[tuple[Row, int, int]] = []  # each with its output, and the bit of its gate
    for top, output in tops:
        new, pending = set[int](), list(top[0])
        while pending:
            if (gate := abs(pending.pop())) not in place and gate not in new:
                new.add(gate)
                pending += inputs[gate][0]
        for gate in sorted(new):
            block, bit = divmod(len(place) - numbering.size, width)
            place[gate] = (2 + 2 * block, bit)
            sums.append((inputs[gate], *place[gate]))
        sums.append((top, output, 0))

    terms, held = list[Counter[tuple[int, int]]](), 0
    for row, _, _ in sums:
        terms.append(_terms(row, place))
        held += 1 + len(terms[-1])
        numbering.afford(held, width)
    return Circuit(
        least=array("q", [max(0, min(row[2], LARGEST)) for row, _, _ in sums]),
        output=array("q", [output for _, output, _ in sums]),
        gate=FrozenSets(width, [1 << bit for _, _, bit in sums]),
        first_term=array("q", accumulate(map(len, terms), initial=0)),
        side=array("q", [side for own in terms for side, _ in own]),
        weight=array("q", [weight for own in terms for _, weight in own]),
        literals=FrozenSets(width, [literals for own in terms for literals in own.values()]),
        sides=2 + max((side for side, _ in place.values()), default=0),
    )


def _gate_rows(literals: set[int], numbering: Numbering) -> dict[int, Row]:
    """The gates under these literals. An "any of" over gates for "any of these sites" is flat."""
    rows, flat, held = dict[int, Row](), dict[int, set[int]](), 0
    for definition, gate in gates_under(literals, numbering.model).items():
        rows[gate] = inputs, _, least = numbering.simplified(definition)
        if least == 1 and all(x in flat or abs(x) in numbering.site for x in inputs):
            flat[gate] = {literal for x in inputs for literal in flat.get(x, [x])}
            held += len(flat[gate])
            numbering.afford(held, 64)
            rows[gate] = at_least(flat[gate], 1)
    return rows


def _terms(row: Row, place: dict[int, tuple[int, int]]) -> Counter[tuple[int, int]]:
    """For each side and power of two, the literals whose weight has that binary digit."""
    weights = weights_of(row)
    if sum(weights) >= LARGEST:
        raise OverLimit("search: the weights of a row or of the measure add up to 2^57 or more")
    terms = Counter[tuple[int, int]]()
    for literal, weight in zip(row[0], weights, strict=True):
        side, bit = place[abs(literal)]
        for digit in members(weight):
            terms[side if literal > 0 else side + 1, 1 << digit] |= 1 << bit
    return terms


def evaluate(circuit: Circuit, values: Values, depth: int, chosen: int, free: int) -> int:
    """BROKEN if a row fails whatever becomes of `free`. If all hold whatever becomes of it, the
    least that the measure can be. Otherwise UNSETTLED, which cannot be if nothing is free.

    The last call at each lesser depth must have been for the node's ancestor there.
    """
    possible = values.possible
    possible[0], possible[1] = chosen | free, ~chosen
    sums = values.early if free else len(circuit.least)
    settled, value = sums == len(circuit.least), 0
    for number in range(sums):
        if values.decided_at[number] < depth:
            continue
        output, least, low, high = circuit.output[number], circuit.least[number], 0, 0
        for term in range(circuit.first_term[number], circuit.first_term[number + 1]):
            literals, side = circuit.literals[term], circuit.side[term]
            high += circuit.weight[term] * ones(literals & possible[side])
            low += circuit.weight[term] * ones(literals & ~possible[side ^ 1])
        if output == MEASURE:
            value = low
            continue
        if output != ROW:
            gate, true, false = circuit.gate[number], possible[output], possible[output + 1]
            possible[output] = true | gate if high >= least else true & ~gate
            possible[output + 1] = false | gate if low < least else false & ~gate
        elif high < least:
            return BROKEN
        elif low < least:
            settled = False
        if number < values.early:
            values.decided_at[number] = LARGEST if low < least <= high else depth
    return value if settled else UNSETTLED
