"""Rows as a graph, whose nodes are the variables and then the clauses of any length but two."""

from collections.abc import Sequence
from typing import NamedTuple

from ...errors import Rejected
from ...statement.rows import Row
from ..bits import Sets

NARROWEST = 256  # sets of one width serve all small problems, as each width is compiled anew


class Graph(NamedTuple):
    """Variable x is node x − 1. The tables for literals have node false at 2·node, then true."""

    variables: int
    node: Sets  # for each node: itself,
    neighbours: Sets  # a clause's variables, or all that a variable shares a row with,
    positive: Sets  # and those of a clause's variables that satisfy it by being true
    satisfied: Sets  # for each literal: the clauses that have it,
    forced_true: Sets  # and the variables that it forces through a clause of two
    forced_false: Sets


def is_clausal(row: Row, variables: int) -> bool:
    """Whether the row needs one of its literals, all of them, or all but one, and has no gate."""
    literals, weights, least = row
    plain = weights is None and all(abs(x) <= variables for x in literals)
    distinct = len({abs(x) for x in literals}) == len(literals)
    return plain and distinct and (least == 1 or least >= len(literals) - 1)


def clauses_of(rows: Sequence[Row]) -> list[Sequence[int]]:
    """The clauses that are nodes. A row that needs all but one of its literals gives only edges."""
    clauses: list[Sequence[int]] = []
    for literals, _, least in rows:
        if least > len(literals):
            clauses.append([])
        elif least == len(literals):
            clauses += [[literal] for literal in literals]
        elif least < len(literals) - 1:
            clauses.append(literals)
    return clauses


def graph_of(rows: Sequence[Row], variables: int) -> Graph:
    if not all(is_clausal(row, variables) for row in rows):
        raise Rejected("components: a row is not made of clauses over placement variables")
    clauses = clauses_of(rows)
    nodes = variables + len(clauses)
    size = max(nodes, NARROWEST)
    graph = Graph(
        variables,
        node=Sets(size, [1 << node for node in range(nodes)]),
        neighbours=Sets(size, [0] * nodes),
        positive=Sets(size, [0] * nodes),
        satisfied=Sets(size, [0] * 2 * variables),
        forced_true=Sets(size, [0] * 2 * variables),
        forced_false=Sets(size, [0] * 2 * variables),
    )
    for node, clause in enumerate(clauses, variables):
        graph.neighbours[node] = _nodes(clause, 1) | _nodes(clause, -1)
        graph.positive[node] = _nodes(clause, 1)
        for literal in clause:
            graph.neighbours[abs(literal) - 1] |= 1 << node
            graph.satisfied[_index(literal)] |= 1 << node
    for literals, _, least in rows:
        if least == len(literals) - 1:  # if one literal is false, all the others are true
            true, false = _nodes(literals, 1), _nodes(literals, -1)
            for literal in literals:
                others = ~(1 << abs(literal) - 1)
                graph.neighbours[abs(literal) - 1] |= (true | false) & others
                graph.forced_true[_index(-literal)] |= true & others
                graph.forced_false[_index(-literal)] |= false & others
    return graph


def _index(literal: int) -> int:
    return 2 * (abs(literal) - 1) + (literal > 0)


def _nodes(literals: Sequence[int], sign: int) -> int:
    """The set of the variables that stand among the literals with this sign."""
    return sum(1 << sign * literal - 1 for literal in literals if sign * literal > 0)
