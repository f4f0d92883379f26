"""The baselines for tilings and routes, which give no certificate: xcover and Graphillion.

specialists.py PEER WORKLOAD SIZE      prints the count
"""

import sys
from itertools import product

STEPS = {"knight": [(1, 2), (2, 1), (1, -2), (2, -1)], "wazir": [(0, 1), (1, 0)]}


def at_origin(cells):
    top, left = map(min, zip(*cells, strict=True))
    return frozenset((row - top, column - left) for row, column in cells)


def orientations(cells):
    signs = list(product((1, -1), repeat=2))
    mirrored = [[(a * row, b * column) for row, column in cells] for a, b in signs]
    return frozenset(map(at_origin, mirrored + [[c[::-1] for c in each] for each in mirrored]))


def pentominoes():
    """Each as the set of its orientations."""
    shapes = {frozenset([(0, 0)])}
    for _ in range(4):
        shapes = {
            at_origin(shape | {(row + a, column + b)})
            for shape in shapes
            for row, column in shape
            for a, b in ((0, 1), (1, 0), (0, -1), (-1, 0))
            if (row + a, column + b) not in shape
        }
    return set(map(orientations, shapes))


def xcover(workload, rows, columns):
    from xcover import covers

    board = set(product(range(rows), range(columns)))
    options = [
        [f"tile {number}", *map(str, cells)]
        for number, tile in enumerate(pentominoes())
        for shape in tile
        for row, column in sorted(board)
        if board.issuperset(cells := [(row + r, column + c) for r, c in shape])
    ]
    return sum(1 for _ in covers(options))


def graphillion(workload, rows, columns):
    from graphillion import GraphSet

    piece, route = workload.split("-")
    cells = list(product(range(columns), range(rows)))
    moves = [((r, c), (r + a, c + b)) for r, c in cells for a, b in STEPS[piece]]
    GraphSet.set_universe([move for move in moves if move[1] in cells], traversal="as-is")
    if route == "paths":
        return GraphSet.paths(cells[0], cells[-1]).len()
    return GraphSet.cycles(is_hamilton=True).len()


if __name__ == "__main__":
    peer, workload, size = sys.argv[1:]
    print(
        {"xcover": xcover, "graphillion": graphillion}[peer](workload, *map(int, size.split("x")))
    )
