"""Tiles and routes. A tile or a move is (kind's name, its sorted coordinates)."""

from collections import Counter
from itertools import combinations, permutations, product
from math import prod

from .geometry import hex_image, minus


def covered(site):
    """The squares under a piece, a tile or a move."""
    return set(site[1]) if isinstance(site[1][0], tuple) else {site[1]}


def moved(place, squares):
    """The image of a piece's square, or of the squares of a tile or a move."""
    if isinstance(place[0], tuple):
        return tuple(sorted(squares[square] for square in place))
    return squares[place]


def is_even(order):
    return sum(a > b for a, b in combinations(order, 2)) % 2 == 0


def turned_tiles(board, cells, orientations):
    """The tile under every linear map that it may undergo."""
    if orientations == "fixed":
        return [cells]
    free = orientations == "free"
    if board.shape != "size":
        orders = [order for order in permutations(range(3)) if free or is_even(order)]
        return [[hex_image(c, order, sign) for c in cells] for order in orders for sign in (1, -1)]
    return [
        [
            tuple(sign * cell[axis] for axis, sign in zip(order, signs, strict=True))
            for cell in cells
        ]
        for order in permutations(range(board.dimensions))
        for signs in product((1, -1), repeat=board.dimensions)
        if free or is_even(order) == (prod(signs) == 1)
    ]


def tile_places(board, spec):
    cells = [(*cell, *[0] * (board.dimensions - len(cell))) for cell in spec["tile"]]
    orientations = spec.get("orientations", "free" if board.dimensions <= 2 else "one-sided")
    places = {
        frozenset(board.at(start, minus(cell, tile[0])) for cell in tile)
        for tile in turned_tiles(board, cells, orientations)
        for start in board.frame
    }
    return {tuple(sorted(p)) for p in places if len(p) == len(cells) and p <= board.squares}


def route_moves(board, moves):
    return {tuple(sorted([a, b])) for a in board.squares for b in board.attacked(a, moves)}


def walk(start, moves):
    """The squares met from `start`, taking unused moves for as long as there is one."""
    squares, unused = [start], set(moves)
    while onward := [move for move in unused if squares[-1] in move]:
        unused.remove(onward[0])
        squares += set(onward[0]) - {squares[-1]}
    return squares


def is_route(board, spec, moves):
    """Whether one walk takes all the moves, and is of the right sort."""
    route, open_squares = spec["route"], board.squares - board.barred
    if not moves:
        return route == "open-tour" and len(open_squares) == 1
    degrees = Counter(square for move in moves for square in move)
    squares = walk(min(degrees, key=degrees.get), moves)
    closed = route in ("closed-tour", "loop")
    visits = squares[:-1] if closed else squares
    return (
        len(squares) == len(moves) + 1
        and len(set(visits)) == len(visits)
        and (squares[0] == squares[-1]) == closed
        and set(map(tuple, spec.get("ends", []))) <= {squares[0], squares[-1]}
        and (route in ("loop", "path") or set(visits) == open_squares)
    )
