"""Connectivity, as a graph on the sites: those that are chosen must form at most one component."""

from collections import defaultdict
from typing import NamedTuple

from ...statement.model import Connectivity
from ..bits import FrozenSets, lowest, members
from .shapes import Numbering


class Graphs(NamedTuple):
    graph_count: int
    size: int  # the number of sites
    sites: FrozenSets  # for each graph
    neighbours: FrozenSets  # at graph × size + site. Each site of the graph is its own neighbour.


def holders(connection: Connectivity, numbering: Numbering) -> list[set[int]] | None:
    """For each node, the variables that make it present, if a graph on them can say the same.

    It can if each node is "any of these variables", a link with a literal waits only for a variable
    that holds both its ends, and the links that a variable brings join up the nodes that it holds.
    """
    links_at: list[set[int]] = [set() for _ in connection.nodes]
    for one, other, literals in connection.links:
        links_at[one].update(literals)
        links_at[other].update(literals)
    rows = [row for row in numbering.model.rows if row[2] > 0 and numbering.are_placements(row[0])]
    needed = {frozenset(literals) - numbering.barred for literals, _, _ in rows}
    held_by = []
    for node, links in zip(connection.nodes, links_at, strict=True):
        inputs = numbering.inputs(node, 1)
        always_present = numbering.inputs(-node, 1) == ()  # as "not any of nothing"
        if always_present and links - numbering.barred in needed:
            held_by.append(links)  # of which every solution has one
        else:
            held_by.append({node} if inputs is None else set(inputs))
    if not all(map(numbering.are_placements, held_by)):
        return None
    nodes_of, joins = defaultdict[int, set[int]](set), defaultdict[int, list[set[int]]](list)
    for node, variables in enumerate(held_by):
        for variable in variables:
            nodes_of[variable].add(node)
    for one, other, literals in connection.links:
        shared = held_by[one] & held_by[other]
        if len(literals) > 1 or not shared.issuperset(literals):
            return None
        for variable in literals or shared:
            joins[variable].append({one, other})
    joined_up = all(_joined_to(min(nodes), joins[x]) == nodes for x, nodes in nodes_of.items())
    return held_by if joined_up else None


def _joined_to(node: int, joins: list[set[int]]) -> set[int]:
    group = {node}
    while more := {end for ends in joins if ends & group for end in ends} - group:
        group |= more
    return group


def neighbours_in(
    connection: Connectivity, held_by: list[set[int]], numbering: Numbering
) -> list[int]:
    """Two sites are neighbours if they hold one node, or the ends of a link with no literal."""
    numbering.afford(2 * len(held_by) + numbering.size, numbering.size)
    sites = [numbering.sites(variables) for variables in held_by]
    near = list(sites)
    for one, other, literals in connection.links:
        if not literals:
            near[one] |= sites[other]
            near[other] |= sites[one]
    neighbours = [0] * numbering.size
    for own, others in zip(sites, near, strict=True):
        for site in members(own):
            neighbours[site] |= others
    return neighbours


def within_reach(graphs: Graphs, chosen: int, free: int, room: int) -> tuple[bool, int]:
    """Whether `room` more sites could join up each graph's chosen ones, and what stays free."""
    for graph in range(graphs.graph_count):
        placed = chosen & graphs.sites[graph]
        if placed:
            reached = flood(graphs, graph, placed, free, room)[0]
            if placed & ~reached:
                return False, free
            free &= reached | ~graphs.sites[graph]
    return True, free


def borders(graphs: Graphs, chosen: int, free: int) -> tuple[bool, int, int]:
    """Whether some graph's chosen sites are in several components, and the free sites next to one.

    If none is: the free sites that are next to a chosen one, and those that some graph has apart.
    """
    near = apart = free ^ free
    for graph in range(graphs.graph_count):
        placed, border = chosen & graphs.sites[graph], free ^ free
        if placed:
            component, border = flood(graphs, graph, placed, free, 0)
            if placed & ~component:
                return True, border & free, free
        near |= border & free
        apart |= graphs.sites[graph] & free & ~border
    return False, near, apart


def flood(graphs: Graphs, graph: int, placed: int, free: int, steps: int) -> tuple[int, int]:
    """Where paths from the first placed site lead by so many free sites, and the neighbours."""
    start = graph * graphs.size
    reached, touched = free ^ free, graphs.neighbours[start + lowest(placed)]
    while True:
        layer = touched & placed & ~reached
        if not layer and steps:
            layer, steps = touched & free & ~reached, steps - 1
        if not layer:
            return reached, touched
        reached |= layer
        for site in members(layer):
            touched |= graphs.neighbours[start + site]
