"""Connectivity, by cuts that are added when a solver's model falls into pieces."""

from collections import defaultdict
from collections.abc import Sequence

from ...kernel.statement.model import Connectivity, Model, Placement
from ..analysis.components import component_labels
from ..proof.steps import Cut


def cuts_against(placement: Placement, model: Model) -> list[Cut]:
    """For each component of a connection that has several, a clause that the placement breaks."""
    values = model.values(placement) if model.connections else []
    return [
        Cut(literals, number, inside)
        for number, connection in enumerate(model.connections)
        for literals, inside in _cuts(connection, values)
    ]


def _cuts(connection: Connectivity, values: Sequence[int]) -> list[tuple[list[int], list[int]]]:
    """Each says that this component or another is absent, or that a link leaves this one."""
    nodes, joined, shut = connection.nodes, [], []
    for one, other, literals in connection.links:
        false = [x for x in (nodes[one], nodes[other], *literals) if not values[x]]
        if false:
            shut.append((one, other, false[-1]))
        else:
            joined.append((one, other))
    label = component_labels(len(nodes), joined)
    members = defaultdict[int, list[int]](list)
    for node, literal in enumerate(nodes):
        if values[literal]:
            members[label[node]].append(node)
    leaving = defaultdict[int, list[int]](list)
    for one, other, literal in shut:
        if label[one] != label[other]:
            leaving[label[one]].append(literal)
            leaving[label[other]].append(literal)
    largest = sorted(members, key=lambda part: -len(members[part]))[:2]
    cuts = []
    for part, inside in members.items() if len(members) > 1 else ():
        outside = members[largest[1] if part == largest[0] else largest[0]]
        present = [-nodes[inside[0]], -nodes[outside[0]]]
        cuts.append((list(dict.fromkeys([*present, *leaving[part]])), inside))
    return cuts
