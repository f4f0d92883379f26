"""Joining the components of a route by exchanging pairs of moves, which keeps every degree.

This is Karp's patching: moves a–b and c–d of two components give way to a–c and b–d.
"""

from ...kernel.statement.model import Connectivity, Model, Placement
from ..analysis.components import component_labels


def patched(placement: Placement, model: Model) -> Placement:
    """With as few components as patching leaves. It may break rows that are not about degrees."""
    chosen = set(placement)
    for connection in model.connections:
        _patch(chosen, connection, model.givens)
    return frozenset(chosen)


def _patch(chosen: set[int], connection: Connectivity, givens: Placement) -> None:
    moves: list[dict[int, int]] = [{} for _ in connection.nodes]  # by the nodes at their ends
    for one, other, literals in connection.links:
        if len(literals) == 1 and literals[0] > 0:
            moves[one][other] = moves[other][one] = literals[0]

    def movable(node: int) -> list[int]:
        return [
            other for other, move in moves[node].items() if move in chosen and move not in givens
        ]

    def exchange(a: int, c: int) -> bool:
        for b in movable(a):
            for d in movable(c):
                if d in moves[b]:
                    chosen.difference_update((moves[a][b], moves[c][d]))
                    chosen.update((moves[a][c], moves[b][d]))
                    return True
        return False

    pairs = [(a, c) for a, ends in enumerate(moves) for c in ends if a < c]
    label = component_labels(
        len(moves), (pair for pair in pairs if moves[pair[0]][pair[1]] in chosen)
    )
    while True:
        before = len(set(label))
        for a, c in pairs:
            if label[a] != label[c] and exchange(a, c):
                old, new = label[a], label[c]
                label = [new if each == old else each for each in label]
        if len(set(label)) == before:
            return
