"""A model's rows, sorted by their shape into tables of sets. Nothing here knows of boards."""

from array import array
from collections.abc import Iterable, Sequence
from functools import reduce
from itertools import accumulate
from operator import neg, or_
from typing import Any, NamedTuple

from ...errors import Rejected
from ...statement.model import Model
from ...statement.rows import Row, Sum, weighted_at_least
from ..bits import FrozenSets, members, ones, set_of
from ..unfolding import unfolded
from .circuit import Circuit, circuit_of
from .connections import Graphs, holders, neighbours_in
from .pairs import PairCaps, find_pair_caps, pair_tables
from .private import Private, find_private, private_tables
from .shapes import Numbering, unbarred


class Cap(NamedTuple):
    sites: int
    most: int


class Need(NamedTuple):
    sites: int
    least: int
    trigger: int  # a set of one site, or of none if the need is always in force


class Caps(NamedTuple):
    compatible: FrozenSets  # for each site: the others that do not clash with it,
    first: Any  # and where its caps above 1 start among these:
    sites: FrozenSets
    most: Any


class Needs(NamedTuple):
    sites: FrozenSets  # for each need
    least: Any
    trigger: FrozenSets
    met_by: FrozenSets  # for each site: the needs that it is in,
    opened_by: FrozenSets  # and those of which it is the trigger
    multiple: FrozenSets  # one set: the needs that take more than one piece
    unconditional: FrozenSets  # one set: those with no trigger


class Tables(NamedTuple):
    bit: FrozenSets  # for each number of a site or a need, the set of it alone
    size: int  # the number of sites
    allowed: FrozenSets  # one set: the sites that are in no cap of 0
    fewest: int  # pieces
    most: int
    deepest: int  # no node has more pieces than this, which is at most `most`
    caps: Caps
    needs: Needs
    private: Private
    pairs: PairCaps
    graphs: Graphs
    circuit: Circuit
    measured: bool  # whether a leaf's value is the circuit's measure, or else its number of pieces
    constrained: FrozenSets  # one set: the sites whose choice can bar another or open a need


class Scale(NamedTuple):
    """A solution's measure is `start` + `step` × the value of its leaf."""

    start: int
    step: int


class Constraints:
    """A model's rows and connections as a search heeds them, and its unbarred variables."""

    def __init__(self, model: Model) -> None:
        self.model, kept = model, model.with_rows([])
        self.connections = []
        for connection in model.connections:
            numbering = Numbering(model, unbarred(model, model.rows))
            if (held_by := holders(connection, numbering)) is not None:
                self.connections.append((connection, held_by))
                if connection.circuit is not None:
                    kept.rows.pop(connection.circuit, None)
            elif connection.circuit is None:
                raise Rejected("search: it cannot follow this kind of connectivity")
        self.rows = unfolded(kept)
        self.variables = unbarred(model, self.rows)

    def ordered(self, advice: Iterable[int]) -> list[int]:
        """Each of the variables once, those that the advice has coming first and in its order."""
        known = set(self.variables)
        return [x for x in dict.fromkeys([*advice, *self.variables]) if x in known]


def tables_of(
    stated: Constraints, derived: Sequence[Row], order: Sequence[int], measure: Sum
) -> tuple[Tables, Scale]:
    numbering, size = Numbering(stated.model, order), len(order)
    numbering.afford(len(stated.rows) + len(derived) + size, size)
    simplified = dict.fromkeys(map(numbering.simplified, [*stated.rows, *derived]))
    caps, needs, rows = _caps_and_needs([row for row in simplified if row[2] > 0], numbering)
    private_sets, rows = find_private(rows, numbering)
    pair_caps, rows = find_pair_caps(rows, numbering)
    graphs = [neighbours_in(*each, numbering) for each in stated.connections]
    scale, summed = _scale(measure, numbering)

    everything = (1 << size) - 1
    forbidden = reduce(or_, [cap.sites for cap in caps if cap.most == 0], 0)
    allowed = everything & ~forbidden
    most = min([size, *(cap.most for cap in caps if not allowed & ~cap.sites)])
    caps = [cap for cap in caps if 0 < cap.most < most]
    totals = {need for need in needs if not allowed & ~need.sites and not need.trigger}
    needs = sorted(set(needs) - totals, key=lambda need: (ones(need.sites), need))
    sets = {each for own in private_sets.values() for each in own}
    # All sets have one width, since each mix of widths would be compiled anew.
    width = max(1, size, len(needs), len(sets))
    larger_caps = sum(ones(cap.sites) for cap in caps if cap.most > 1)
    numbering.afford(2 * width + larger_caps + len(graphs) * size, width)

    constrained = [cap.sites for cap in caps] + [need.trigger for need in needs] + list(sets)
    constrained += [set_of(site for pair in pairs for site in pair) for pairs in pair_caps]
    tables = Tables(
        bit=FrozenSets(width, [1 << number for number in range(width)]),
        size=size,
        allowed=FrozenSets(width, [allowed]),
        fewest=max([0, *(need.least for need in totals)]),
        most=most,
        deepest=min(most, _most_under(caps, allowed)),
        caps=_cap_tables(caps, size, width),
        needs=_need_tables(needs, size, width),
        private=private_tables(private_sets, size, width),
        pairs=pair_tables(pair_caps, size, width),
        graphs=Graphs(
            graph_count=len(graphs),
            size=size,
            sites=FrozenSets(width, [reduce(or_, graph, 0) for graph in graphs]),
            neighbours=FrozenSets(width, [each for graph in graphs for each in graph]),
        ),
        circuit=circuit_of(rows, summed, numbering, width),
        measured=summed is not None,
        constrained=FrozenSets(width, [everything if summed else reduce(or_, constrained, 0)]),
    )
    return tables, scale


def _caps_and_needs(
    rows: list[Row], numbering: Numbering
) -> tuple[list[Cap], list[Need], list[Row]]:
    caps, needs, others = [], [], []
    for row in rows:
        literals, weights, least = row
        true, false = numbering.sites(literals), numbering.sites(map(neg, literals))
        if weights is not None or ones(true | false) < len(literals) or least > len(literals):
            others.append(row)  # it has weights, a gate or both signs of a site, or it cannot hold
        elif not true:
            caps.append(Cap(false, len(literals) - least))
        elif not false or ones(false) == least == 1:
            needs.append(Need(true, least, false))
        elif least == len(literals):
            caps.append(Cap(false, 0))
            needs.append(Need(true, ones(true), 0))
        else:
            others.append(row)
    return caps, needs, others


def _scale(measure: Sum, numbering: Numbering) -> tuple[Scale, Row | None]:
    """With the measure's terms, unless it follows from the number of pieces."""
    constant, terms = numbering.terms(measure)
    if not terms:
        return Scale(constant, 0), None
    weight = max(terms.values())
    if terms == dict.fromkeys(numbering.site, weight):
        return Scale(constant, weight), None
    if terms == {-variable: weight for variable in numbering.site}:
        return Scale(constant + weight * numbering.size, -weight), None
    return Scale(constant, 1), weighted_at_least(terms, terms.values(), 0)


def _most_under(caps: list[Cap], sites: int) -> int:
    """A bound on how many of the sites can be chosen, from a greedy cover by caps."""
    total = 0
    for cap in sorted(caps, key=lambda cap: -ones(cap.sites)):
        if ones(cap.sites & sites) > cap.most:
            total, sites = total + cap.most, sites & ~cap.sites
    return total + ones(sites)


def _cap_tables(caps: list[Cap], size: int, width: int) -> Caps:
    clashing = [1 << site for site in range(size)]
    larger: list[list[Cap]] = [[] for _ in range(size)]
    for cap in caps:
        for site in members(cap.sites):
            if cap.most == 1:
                clashing[site] |= cap.sites
            else:
                larger[site].append(cap)
    return Caps(
        compatible=FrozenSets(width, [(1 << size) - 1 & ~others for others in clashing]),
        first=array("q", accumulate(map(len, larger), initial=0)),
        sites=FrozenSets(width, [cap.sites for own in larger for cap in own]),
        most=array("q", [cap.most for own in larger for cap in own]),
    )


def _need_tables(needs: list[Need], size: int, width: int) -> Needs:
    met_by, opened_by = [0] * size, [0] * size
    for number, need in enumerate(needs):
        for site in members(need.sites):
            met_by[site] |= 1 << number
        for site in members(need.trigger):
            opened_by[site] |= 1 << number
    multiple = set_of(number for number, need in enumerate(needs) if need.least > 1)
    unconditional = set_of(number for number, need in enumerate(needs) if not need.trigger)
    return Needs(
        sites=FrozenSets(width, [need.sites for need in needs]),
        least=array("q", [need.least for need in needs]),
        trigger=FrozenSets(width, [need.trigger for need in needs]),
        met_by=FrozenSets(width, met_by),
        opened_by=FrozenSets(width, opened_by),
        multiple=FrozenSets(width, [multiple]),
        unconditional=FrozenSets(width, [unconditional]),
    )
