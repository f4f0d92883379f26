"""How a kind of piece moves: vectors that it takes once (leaps) or repeats (rides)."""

from collections.abc import Iterable
from itertools import product
from typing import NamedTuple

from ..data import Json, choice, fields, items
from ..errors import BadInput
from .board import Board, Cell, Vector
from .words import plural, points

# Name: (leaps, rides). Every turn and reflection of a vector is meant too.
SYMMETRIC: dict[str, tuple[list[Vector], list[Vector]]] = {
    "rook": ([], [(1,)]),
    "bishop": ([], [(1, 1)]),
    "knight": ([(1, 2)], []),
    "nightrider": ([], [(1, 2)]),
    "camel": ([(1, 3)], []),
    "zebra": ([(2, 3)], []),
    "wazir": ([(1,)], []),
    "ferz": ([(1, 1)], []),
    "stone": ([], []),
}
NAMES = ("king", "queen", "amazon", "semi-queen", "pawn", "hex-king", *SYMMETRIC)
ONE_SIDED = {"pawn": ", toward row 1", "semi-queen": ", on row−column diagonals and not the others"}
BESIDE = {"wazir": "that share a side with it", "king": "that share a side or a corner with it"}
DIRECTIONS = ("symmetric", "two-way", "one-way")
EDGE: Vector = ()  # on a graph, the one leap: along any edge


class Moves(NamedTuple):
    leaps: frozenset[Vector] = frozenset()
    rides: frozenset[Vector] = frozenset()

    def union(self, *others: "Moves") -> "Moves":
        leaps, rides = [moves.leaps for moves in others], [moves.rides for moves in others]
        return Moves(self.leaps.union(*leaps), self.rides.union(*rides))


class Kind(NamedTuple):
    """A sort of piece, a shape of tile, or a route."""

    name: str
    words: str  # all that matters about it but its name
    moves: Moves = Moves()
    blocks: bool = False
    weight: int = 1
    tile: tuple[Cell, ...] = ()  # its cells, as they were given
    orientations: str = ""  # of a tile
    route: str = ""
    ends: tuple[int, ...] = ()  # the squares at which a route is said to end
    sites: tuple[tuple[int, ...], ...] = ()  # the squares of each place for a tile or a move

    @property
    def is_piece(self) -> bool:
        return not self.tile and not self.route


def read_moves(spec: Json, where: str, board: Board) -> tuple[Moves, str]:
    """A piece's name, a table of vectors, or a list of those for their union."""
    if type(spec) is list:
        parts = [read_moves(*item, board) for item in items(spec, where, 1)]
        moves = Moves().union(*(part for part, _ in parts))
        return moves, ", and also ".join(words for _, words in parts)
    if type(spec) is not dict:
        piece = choice(spec, where, NAMES, "piece")
        moves = named_moves(piece, where, board)
        return moves, _piece_in_words(piece, moves, board)
    fields(spec, where, "", "leaps rides directions")
    way = choice(spec.get("directions", "symmetric"), f"{where}.directions", DIRECTIONS, "value")
    ways = {"symmetric": "in all directions", "two-way": "and back", "one-way": "one way only"}
    sets, said = [], []
    for key, verb in (("leaps", "leaping"), ("rides", "riding")):
        vectors = [board.vector(*item) for item in items(spec.get(key, []), f"{where}.{key}")]
        said += [f"{verb} by {points(vectors, 'vector', 'or')} {ways[way]}"] if vectors else []
        if way == "two-way":
            vectors += list(map(opposite, vectors))
        sets.append(turned(vectors, board) if way == "symmetric" else frozenset(vectors))
    return Moves(*sets), ", and also ".join(said) or "attacking nothing"


def _piece_in_words(piece: str, moves: Moves, board: Board) -> str:
    if piece == "stone":
        return "attacking nothing"
    if board.shape == "graph":
        return "moving along edges"
    if piece == "hex-king":
        return "moving as kings of hexagonal chess, across 6 sides and along 6 diagonals"
    words = f"moving as {plural(piece)}{ONE_SIDED.get(piece, '')}"
    if len(board.size) > 1 and not board.flat:  # where authors differ on what a name means
        words += f", in {len(moves.leaps | moves.rides)} directions"
    if piece == "king" and board.shape != "size":
        words += ", across sides only"
    return words


def named_moves(piece: str, where: str, board: Board) -> Moves:
    dimensions = len(board.size)
    if piece == "stone":
        return Moves()
    if board.shape == "graph":
        if piece not in ("king", "wazir"):
            raise BadInput(f"{where}: a graph has no {piece}; a king attacks along one edge")
        return Moves(leaps=frozenset([EDGE]))
    if piece == "hex-king":
        if board.shape == "size":
            raise BadInput(f"{where}: a {piece} needs a hexagon or a triangle")
        return Moves(leaps=turned([(1, 0), (1, 2)], board))
    if board.shape != "size":
        if piece not in ("king", "wazir", "rook"):
            raise BadInput(
                f"{where}: this board has no {piece}; a rook rides its three line directions, "
                "a king steps to the 6 cells beside it, a hex-king to 12, "
                "and other pieces are given by their vectors"
            )
        return Moves(rides=sides(board)) if piece == "rook" else Moves(leaps=sides(board))
    if piece in ("king", "queen"):
        board.budget.charge(3**dimensions * dimensions)
        around = frozenset(v for v in product((-1, 0, 1), repeat=dimensions) if any(v))
        return Moves(leaps=around) if piece == "king" else Moves(rides=around)
    if piece == "amazon":
        return named_moves("queen", where, board).union(named_moves("knight", where, board))
    if piece in ("pawn", "semi-queen") and dimensions != 2:
        raise BadInput(f"{where}: a {piece} needs a board of two dimensions")
    if piece == "pawn":
        return Moves(leaps=frozenset([(-1, -1), (-1, 1)]))
    if piece == "semi-queen":
        return Moves(rides=sides(board) | {(1, 1), (-1, -1)})
    leaps, rides = (
        turned([v + (0,) * (dimensions - len(v)) for v in vectors if len(v) <= dimensions], board)
        for vectors in SYMMETRIC[piece]
    )
    return Moves(leaps, rides)


def read_beside(spec: Json, where: str, board: Board) -> tuple[frozenset[Vector], str]:
    """The leaps that lead to a square's neighbours. The words follow "the squares"."""
    beside = spec.get("beside", "wazir")
    moves, moving = read_moves(beside, f"{where}.beside", board)
    if moves.rides:
        raise BadInput(f"{where}.beside: give a piece that only leaps, such as a wazir or a king")
    if board.shape == "graph" and moves.leaps:
        return moves.leaps, "adjacent to it"
    if board.flat and type(beside) is str and beside in BESIDE:
        return moves.leaps, BESIDE[beside]
    return moves.leaps, f"one leap from it, {moving}"


def leap_pairs(moves: Moves, board: Board) -> list[tuple[int, int]]:
    """Each (from, to) of two squares that one leap joins."""
    leaps = len(board.squares) * len(moves.leaps)
    board.budget.foresee(2 * leaps)
    board.budget.charge((leaps // 2 + len(board.edges)) * board.step_cost)
    steps: Iterable[tuple[Cell, Cell]] = board.edges
    if EDGE not in moves.leaps:
        steps = (step for v in sorted(moves.leaps) for step in board.stepped(board.squares, v))
    index = board.index
    return [(index[a], index[b]) for a, b in steps if a != b and a in index and b in index]


def reversible(vectors: frozenset[Vector], board: Board) -> bool:
    """Whether each move can be undone. On a Möbius strip the way back may be a mirror image."""
    if board.wrap == "mobius" and any((-row, column) not in vectors for row, column in vectors):
        return False
    return all(opposite(vector) in vectors for vector in vectors)


def opposite(vector: Vector) -> Vector:
    return tuple(-x for x in vector)


def one_of_each_pair(vectors: Iterable[Vector]) -> list[Vector]:
    return sorted({max(vector, opposite(vector)) for vector in vectors})


def sides(board: Board) -> frozenset[Vector]:
    """The steps to the cells that share a side with a cell."""
    return turned([(1,) + (0,) * (len(board.size) - 1)], board)


def basic_turns(v: Vector, board: Board) -> list[Vector]:
    """The images of `v` under maps that generate every turn and reflection of the grid."""
    if board.shape != "size":
        return [(v[1], v[1] - v[0]), (v[1], v[0])]
    return [(-v[0], *v[1:]), (*v[1:], v[0]), (*v[1::-1], *v[2:])]


def turned(vectors: Iterable[Vector], board: Board) -> frozenset[Vector]:
    """The vectors with all their turns and reflections."""
    found, new = set[Vector](), set(vectors)
    while new:
        board.budget.charge(len(new) * 4 * len(board.size))
        found |= new
        new = {image for vector in new for image in basic_turns(vector, board)} - found
    return frozenset(found)
