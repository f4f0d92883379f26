"""Pieces that form one group, and the circuit of gates that says the same of any connection.

The circuit is vertex elimination. It removes the nodes one by one, and joins the neighbours of
each through it, so that the nodes left stay joined as before. A node that is present, and is joined
to no present node when its turn comes, is the last of its component. Each has exactly one.
"""

from collections.abc import Callable
from itertools import combinations, permutations

from .attacks import Attacks
from .board import Board
from .budget import Budget
from .model import Connectivity, Kinds, Model
from .rows import at_least, at_most

Link = tuple[tuple[int, ...], tuple[int, ...]]  # pieces that are joined if some literals are true

# A circuit grows with the square of the board's width, so only a small one is built unasked.
MOST_PIECES_WITH_CIRCUIT = 150


def along_longest_side(board: Board) -> Callable[[int], list[int]]:
    """A key that orders the squares so that few of them are neighbours of earlier ones."""
    axes = sorted(range(len(board.size)), key=lambda axis: -board.size[axis])
    return lambda square: [board.squares[square][axis] for axis in axes]


def require_one_group(kinds: Kinds, attacks: Attacks) -> None:
    model = attacks.model
    pieces = model.pieces(kinds, range(model.squares))
    links = _links(kinds, attacks)
    model.require(at_least(pieces, 1))
    # These rows follow from the connection, but fail sooner: a piece is alone or has a partner.
    alone = -model.gate(pieces, 2)
    options = {piece: {-piece, alone} for piece in pieces}
    for members, clear in links:
        for piece, other in permutations(members, 2):
            options[piece].add(model.all_of([other, *clear]))
    for literals in options.values():
        model.require(at_least(literals, 1))
    connection = _connection(pieces, links, model)
    if len(pieces) <= MOST_PIECES_WITH_CIRCUIT or model.version < 3:
        connection = _with_circuit(connection, model)
    model.connections.append(connection)


def _links(kinds: Kinds, attacks: Attacks) -> list[Link]:
    model = attacks.model
    cliques = attacks.cliques(model.kinds[kinds[0]].moves) if len(kinds) == 1 else None
    if cliques is not None:
        found = [(model.pieces(kinds, clique), list[int]()) for clique in cliques]
    else:
        found = [
            ([model.variable(kind, source), other], attacks.clear(ways))
            for kind in kinds
            for source, target, ways in attacks.each_attack(kind)
            for other in model.pieces(kinds, [target])
        ]
    return sorted({(tuple(sorted(pieces)), tuple(sorted(clear))) for pieces, clear in found})


def _connection(pieces: list[int], links: list[Link], model: Model) -> Connectivity:
    place = along_longest_side(model.board)
    nodes = sorted(pieces, key=lambda piece: (place(model.locate(piece)[1]), piece))
    node = {piece: index for index, piece in enumerate(nodes)}
    edges = []
    for members, clear in sorted(links, key=lambda link: len(link[0])):
        if len(members) == 2:
            edges.append((node[members[0]], node[members[1]], clear))
        else:  # a line is a node too, present if a piece is on it
            edges += [(node[piece], len(nodes), clear) for piece in members]
            nodes.append(model.any_of(members))
    return Connectivity(tuple(nodes), tuple(edges))


def with_circuits(model: Model) -> Model:
    """The same problem, with rows that say all that its connections say. Its gates come last."""
    other = model.with_rows([])
    other.gates, other.budget = dict(model.gates), Budget(model.budget.limits)
    other.connections = [
        connection if connection.circuit else _with_circuit(connection, other)
        for connection in model.connections
    ]
    return other


def _with_circuit(connection: Connectivity, model: Model) -> Connectivity:
    """Add to the model the row that there are not two components."""
    present = connection.nodes
    # paths[a][b], for a < b, lists ways to join them, each as literals that must all be true.
    paths: list[dict[int, list[tuple[int, ...]]]] = [{} for _ in present]

    def join(one: int, other: int, path: tuple[int, ...]) -> None:
        model.budget.charge(len(path) + 2)
        paths[min(one, other)].setdefault(max(one, other), []).append(path)

    for link in connection.links:
        join(*link)
    last = []
    for here, onward in zip(present, paths, strict=True):
        joined = {
            other: () if () in options else (model.any_of(map(model.all_of, options)),)
            for other, options in sorted(onward.items())
        }
        followers = [model.all_of([present[other], *joined[other]]) for other in joined]
        last.append(model.all_of([here, *(-follower for follower in followers)]))
        for one, other in combinations(joined, 2):
            join(one, other, (here, *joined[one], *joined[other]))
    circuit = at_most([model.gate(last, 2)], 0)
    model.require(circuit)
    return connection._replace(circuit=circuit)
