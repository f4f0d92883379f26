"""Totalizers: trees whose nodes count the true literals below them.

A node's output j is a variable defined as "at least j of its literals", so each clause follows
from three rows. Outputs and clauses are made only when asked for. A node may have a cap below
its size, as a line that holds one queen has, and then the tree counts lines, not squares.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field

from ...kernel.statement.rows import at_least
from ..analysis.geometry import cells_of
from ..proof.log import Log

Point = tuple[float, ...]


@dataclass(eq=False)
class Node:
    literals: list[int]
    most: int
    because: list[int]  # rows whose sum shows that at most `most` are true
    point: Point
    halves: tuple["Node", "Node"] | None = None  # None for one literal, or a line that holds one
    outputs: dict[int, int] = field(default_factory=dict)
    done: set[tuple[bool, int]] = field(default_factory=set)


class Counters:
    def __init__(self, log: Log) -> None:
        self.log, self.model = log, log.model
        self.nodes: dict[tuple[object, ...], Node] = {}
        self.points: list[Point] = [(), *cells_of(self.model)]
        for literals, _, _ in self.model.gates:
            self.points.append(_middle([self.points[abs(x)] for x in literals] or self.points[1:2]))

    def leaf(self, literal: int) -> Node:
        return self.nodes.setdefault((literal,), Node([literal], 1, [], self.points[abs(literal)]))

    def capped(self, literals: Sequence[int], most: int, row: int) -> Node:
        """A node for literals of which `row` allows at most `most`."""
        key = (tuple(literals), most)
        if key not in self.nodes:
            point = _middle([self.points[abs(literal)] for literal in literals])
            halves = self.tree(list(map(self.leaf, literals))).halves if most > 1 else None
            self.nodes[key] = Node(list(literals), most, [row], point, halves)
        return self.nodes[key]

    def tree(self, nodes: list[Node]) -> Node:
        """Join nodes by halving the board along its longest side, so that neighbours meet early."""
        if len(nodes) == 1:
            return nodes[0]
        spans = [max(axis) - min(axis) for axis in zip(*(n.point for n in nodes), strict=True)]
        axis = spans.index(max(spans))
        nodes = sorted(nodes, key=lambda node: (node.point[axis], node.point))
        left, right = self.tree(nodes[: len(nodes) // 2]), self.tree(nodes[len(nodes) // 2 :])
        joined = Node(
            left.literals + right.literals,
            left.most + right.most,
            left.because + right.because,
            _middle([left.point, right.point]),
            (left, right),
        )
        return self.nodes.setdefault((left, right), joined)

    def output(self, node: Node, count: int) -> int:
        """The literal for "at least `count` of the node's literals"."""
        if len(node.literals) == count == 1:
            return node.literals[0]
        if count not in node.outputs:
            gate = self.model.gates.get(at_least(node.literals, count))
            node.outputs[count] = gate or self.log.define(node.literals, count)
        return node.outputs[count]

    def meaning(self, node: Node, count: int, true: bool) -> list[int]:
        """The rows that say what it means for an output to be true, or false."""
        if len(node.literals) == count == 1:
            return []
        return [(self.log.if_true if true else self.log.if_false)(self.output(node, count))]

    def rise(self, node: Node, count: int) -> int:
        """Add clauses that make the output true when enough literals are, and return it."""
        output, own = self.output(node, count), self.meaning(node, count, False)
        if own and count <= node.most and (True, count) not in node.done:
            node.done.add((True, count))
            if node.halves is None:
                for literal in node.literals:
                    self.log.clause([-literal, output], own)
                return output
            left, right = node.halves
            for share in range(max(0, count - right.most), min(count, left.most) + 1):
                parts = [(half, n) for half, n in ((left, share), (right, count - share)) if n]
                clause = [-self.rise(*part) for part in parts]
                rows = [row for part in parts for row in self.meaning(*part, True)]
                self.log.clause([*clause, output], own + rows)
        return output

    def fall(self, node: Node, count: int) -> int:
        """Add clauses that make the output false when too few literals can be true."""
        output, own = self.output(node, count), self.meaning(node, count, True)
        if not node.most:
            self.log.clause([-output], own + node.because)
        elif own and (False, count) not in node.done:
            node.done.add((False, count))
            if node.halves is None or node.most < count <= sum(h.most for h in node.halves):
                below = node.literals if count <= node.most else []
                self.log.clause([-output, *below], own + ([] if below else node.because))
                return output
            left, right = node.halves
            if count > node.most:  # one half or the other is past its cap
                parts = [(left, left.most + 1), (right, count - left.most)]
                rows = [row for part in parts for row in self.meaning(*part, False)]
                self.log.clause([-output, *(self.fall(*part) for part in parts)], own + rows)
                return output
            for share in range(max(0, count - 1 - right.most), min(count - 1, left.most) + 1):
                clause, rows = [-output], list(own)
                for half, more in ((left, share + 1), (right, count - share)):
                    if more > half.most:
                        rows += half.because
                    else:
                        clause.append(self.fall(half, more))
                        rows += self.meaning(half, more, False)
                self.log.clause(clause, rows)
        return output


def _middle(points: list[Point]) -> Point:
    return tuple(sum(axis) / len(points) for axis in zip(*points, strict=True))
