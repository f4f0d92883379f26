"""Routes: sets of moves that form one loop or one path, so with no direction and no start."""

from ..data import Json, choice, items
from ..errors import BadInput
from .board import Board
from .connectivity import along_longest_side
from .model import Connectivity, Model
from .moves import Kind, leap_pairs, read_moves, reversible
from .rows import at_least, at_most
from .words import plural

# Route: its name on a board, its name in a graph, and what it is.
ROUTES = {
    "closed-tour": ("closed {}tour", "Hamiltonian cycle", "one loop that visits every {} once"),
    "open-tour": ("open {}tour", "Hamiltonian path", "one path that visits every {} once"),
    "loop": ("{}loop", "cycle", "one loop that visits no {} twice"),
    "path": ("{}path", "path", "one path of at least one move that visits no {} twice"),
}
CLOSED = ("closed-tour", "loop")
TOURS = ("closed-tour", "open-tour")


def read_route(title: str, spec: Json, where: str, board: Board) -> Kind:
    route = choice(spec["route"], f"{where}.route", ROUTES, "route")
    moves, moving = read_moves(spec.get("moves", title), where, board)
    if moves.rides or not moves.leaps:
        raise BadInput(
            f"{where}: a route needs a piece that only leaps, such as a knight or a king"
        )
    if not reversible(moves.leaps, board):
        raise BadInput(f"{where}: a route has no direction, so each move must go both ways")
    ends = _read_ends(spec["ends"], f"{where}.ends", route, board) if "ends" in spec else []
    sites = tuple(sorted({(a, b) for a, b in leap_pairs(moves, board) if a < b}))

    visited = f"unbarred {board.noun}" if board.barred and route in TOURS else board.noun
    words = (
        f"{moving.replace('moving as', 'with the moves of')}: {ROUTES[route][2].format(visited)}"
    )
    if ends:
        cells = board.named([board.squares[end] for end in ends])
        words += f", with its ends at {cells}" if len(ends) == 2 else f", with an end at {cells}"
    return Kind(title, words, moves, route=route, ends=tuple(sorted(ends)), sites=sites)


def _read_ends(spec: Json, where: str, route: str, board: Board) -> list[int]:
    if route in CLOSED:
        raise BadInput(f"{where}: a {route} has no ends; an open-tour or a path has")
    ends = [board.square(*item) for item in items(spec, where, 1)]
    if len(ends) > 2 or len(set(ends)) < len(ends):
        raise BadInput(f"{where}: give one end, or two different ends")
    if board.barred.intersection(ends):
        raise BadInput(f"{where}: a route cannot end on a barred {board.noun}")
    return ends


def route_noun(kind: Kind, board: Board) -> str:
    """Such as "closed knight's tour". The piece is named only if it moves as its name says."""
    on_board, in_graph, _ = ROUTES[kind.route]
    if board.shape == "graph":
        return in_graph
    named = kind.words.startswith(f"with the moves of {plural(kind.name)}:")
    return on_board.format(f"{kind.name}'s " if named else "")


def is_lone_tour(kind: Kind, board: Board) -> bool:
    """An open tour with only one square to visit is the one route that has no move."""
    return kind.route == "open-tour" and len(board.squares) - len(board.barred) == 1


def require_route(number: int, model: Model) -> None:
    """Rows on each square's degree, which is its number of moves, and one connection."""
    kind = model.kinds[number]
    if is_lone_tour(kind, model.board):
        return
    squares = [s for s in range(model.squares) if s not in model.board.barred]
    free_ends = []  # for each square that may be an end, the literal that says that it is
    for square in squares:
        moves = model.covering([number], square)
        model.require(at_most(moves, 1 if square in kind.ends else 2))
        if square in kind.ends:
            model.require(at_least(moves, 1))
        elif kind.route not in CLOSED and len(kind.ends) < 2:
            free_ends.append(_is_end(moves, kind.route, model))
        elif kind.route in TOURS:
            model.require(at_least(moves, 2))
        else:
            for move in moves:
                model.require(at_least([-move, *(other for other in moves if other != move)], 1))
    if kind.route in CLOSED:
        if kind.route == "loop" or not squares:
            model.require(at_least(model.variables_of(number), 1))
    else:
        model.require(at_least(free_ends, 2 - len(kind.ends)))
        model.require(at_most(free_ends, 2 - len(kind.ends)))
    model.connections.append(_connection(number, squares, model))


def _is_end(moves: list[int], route: str, model: Model) -> int:
    passed_through = model.gate(moves, 2)
    if route in TOURS:
        model.require(at_least(moves, 1))
        return -passed_through
    return model.all_of([model.any_of(moves), -passed_through])


def _connection(number: int, squares: list[int], model: Model) -> Connectivity:
    kind = model.kinds[number]
    squares = sorted(squares, key=along_longest_side(model.board))
    if kind.route in TOURS:
        nodes = [model.all_of([])] * len(squares)
    else:
        nodes = [model.any_of(model.covering([number], square)) for square in squares]
    node = {square: index for index, square in enumerate(squares)}
    links = [
        (node[one], node[other], (move,))
        for move, (one, other) in zip(model.variables_of(number), kind.sites, strict=True)
        if one in node and other in node
    ]
    return Connectivity(tuple(nodes), tuple(links))
