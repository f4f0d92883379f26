"""What a sweep remembers of a connectivity constraint: how its *frontier* is joined so far.

A node is on the frontier from when it is first met until its last link is decided, and has a field
meanwhile. One more field says that some component is finished: it has no node on the frontier, so
it can grow no more. That is fatal if there is another component, then or later.

In general a node's field is 0 if it is absent, and otherwise the number of the first field in its
component. If the rows allow only paths and cycles, less will do, as in Knuth's SIMPATH. The field
of an end of a path holds its *mate*, the number of the other end's field, or all ones if that end
has left the frontier. Every other field is 0.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from itertools import accumulate
from typing import NamedTuple

from ...statement.model import Connectivity, Model
from ...statement.rows import at_least, at_most
from .fields import Changes, Field, Fields, include
from .instructions import ENTER, JOIN, JOIN_PATHS, LEAVE, LEAVE_PATH


class Graph(NamedTuple):
    """As in `Connectivity`. With no `nodes`, the links that are true must form one component."""

    nodes: tuple[int, ...] | None
    links: tuple[tuple[int, int, tuple[int, ...]], ...]

    def literals(self) -> Iterator[int]:
        yield from self.nodes or ()
        for _, _, literals in self.links:
            yield from literals


def graph_of(connection: Connectivity, model: Model) -> Graph:
    """The nodes are left out if the rows say that each one present has one link or two."""
    general = Graph(connection.nodes, connection.links)
    links_at: list[list[int]] = [[] for _ in connection.nodes]
    for one, other, literals in connection.links:
        if len(literals) != 1 or one == other:
            return general
        links_at[one] += literals
        links_at[other] += literals
    for present, links in zip(connection.nodes, links_at, strict=True):
        if len(links) > 2 and not any(at_most(links, most) in model.rows for most in (1, 2)):
            return general
        if links == [present] or model.gates.get(at_least(links, 1)) == present:
            continue
        always = model.gates.get(at_least([], 1)) == -present
        if not (always and any(at_least(links, least) in model.rows for least in (1, 2))):
            return general
    return Graph(None, connection.links)


class Frontier:
    def __init__(self, graph: Graph, fields: Fields, place: Mapping[int, int]) -> None:
        self._graph, self._fields = graph, fields
        # Each of these is by the place in the order at which it happens.
        self._entering: dict[int, list[int]] = defaultdict(list)
        self._leaving: dict[int, list[int]] = defaultdict(list)
        self._joining: dict[int, list[int]] = defaultdict(list)  # the numbers of links
        self._breaking: dict[int, list[tuple[int, int]]] = defaultdict(list)  # link, its literal
        times = {node: [place[x]] for node, x in enumerate(graph.nodes or ())}
        for number, (one, other, literals) in enumerate(graph.links):
            ends = () if graph.nodes is None else (graph.nodes[one], graph.nodes[other])
            decided = max(place[x] for x in (*literals, *ends))
            self._joining[decided].append(number)
            times.setdefault(one, []).append(decided)
            times.setdefault(other, []).append(decided)
            for literal in literals:
                self._breaking[place[literal]].append((number, literal))
        growth = [0] * (len(place) + 1)
        for node, its_times in times.items():
            self._entering[min(its_times)].append(node)
            self._leaving[max(its_times)].append(node)
            growth[min(its_times)] += 1
            growth[max(its_times) + 1] -= 1
        widest = max(accumulate(growth))
        width = (widest + 1).bit_length()  # so that all ones is no field's number
        self.fields = [fields.take(width) for _ in range(widest + 1)]
        self._layout = [(1 << width) - 1, *(n for f in self.fields for n in (f.word, f.shift))]
        self._unused = list(range(widest, 0, -1))
        self._field_of: dict[int, int] = {}
        self._broken: dict[int, Field] = {}  # for a link, whether one of its literals was false

    def decide(self, at: int, changes: Changes, written: dict[int, int]) -> None:
        nodes, links = self._graph
        for node in self._entering.pop(at, ()):
            self._field_of[node] = self._unused.pop()
            if nodes is not None:
                changes.given(nodes[node]).add(ENTER, *self._operands(node, node))
        for number, literal in self._breaking.pop(at, ()):
            if nodes is not None:
                if number not in self._broken:
                    self._broken[number] = self._fields.take(1)
                include(changes.given(-literal).raised, self._broken[number])
                include(written, self._broken[number])
        for number in self._joining.pop(at, ()):
            one, other, literals = links[number]
            if nodes is None:
                changes.given(literals[0]).add(JOIN_PATHS, *self._operands(one, other))
                continue
            broken = self._broken.pop(number, None)
            for change in changes:
                change.add(JOIN, *self._operands(one, other, broken))
                if broken:
                    include(change.cleared_last, broken)
            if broken:
                include(written, broken)
                self._fields.release(broken)
        for node in self._leaving.pop(at, ()):
            for change in changes:
                change.add(LEAVE_PATH if nodes is None else LEAVE, *self._operands(node, node))
            self._unused.append(self._field_of.pop(node))

    def _operands(self, one: int, other: int, unless: Field | None = None) -> list[int]:
        word, mask = (unless.word, unless.mask) if unless else (0, 0)
        return [self._field_of[one], self._field_of[other], word, mask, *self._layout]
