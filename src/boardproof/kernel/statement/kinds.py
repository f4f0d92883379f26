"""The kinds of a problem: reading them, and saying what is placed."""

from ..data import Json, boolean, fields, integer, items, name, quoted, shown, table
from ..errors import BadInput
from .board import Board
from .budget import NAME_COST
from .moves import NAMES, Kind, Moves, read_moves
from .routes import read_route, route_noun
from .tiles import read_tile, tiles_in_words
from .words import listed, plural, with_article

# The keys of a kind, beside its name. A tile or a route is known by the key of that name.
KEYS = {
    "tile": "tile orientations weight",
    "route": "route moves ends weight",
    "piece": "moves blocks weight",
}


def read_kinds(spec: Json, board: Board) -> list[Kind]:
    kinds: dict[str, Kind] = {}
    known: dict[Moves, Moves] = {}  # equal moves become one object, which is quick to look up
    for entry, where in items(spec, "pieces", 1):
        board.budget.charge(len(board.squares) + NAME_COST)
        entry = {"name": entry} if type(entry) is str else table(entry, where)
        sort = next((key for key in ("tile", "route") if key in entry), "piece")
        title = name(fields(entry, where, "name", KEYS[sort])["name"], f"{where}.name")
        if title in kinds or title in ("all", "each"):
            raise BadInput(f"{where}: the name {shown(title)} is taken")
        read = {"tile": read_tile, "route": read_route, "piece": _read_piece}[sort]
        kind = read(title, entry, where, board)
        if "weight" in entry:
            weight = integer(entry["weight"], f"{where}.weight", 0)
            kind = kind._replace(weight=weight, words=f"{kind.words}, of weight {weight}")
        kinds[title] = kind._replace(moves=known.setdefault(kind.moves, kind.moves))
    return list(kinds.values())


def _read_piece(title: str, spec: Json, where: str, board: Board) -> Kind:
    moves, words = read_moves(spec.get("moves", title), where, board)
    blocks = boolean(spec.get("blocks", False), f"{where}.blocks")
    return Kind(title, f"{words}, blocking attacks" if blocks else words, moves, blocks)


def placing_in_words(kinds: list[Kind], board: Board) -> str:
    """What there is to do, such as "place queens" or "draw a closed knight's tour"."""
    pieces = [kind for kind in kinds if kind.is_piece]
    tiles = [tiles_in_words(alike, board) for alike in _alike([k for k in kinds if k.tile])]
    routes = []
    for kind in kinds:
        if kind.route:
            called = f" {quoted(kind.name)}" if len(kinds) > 1 else ""
            routes.append(f"{with_article(route_noun(kind, board))}{called} ({kind.words})")
    said = []
    if pieces and board.shape == "graph":
        said.append(f"choose {_vertices_in_words(pieces, len(kinds) == 1)}")
    elif pieces:
        said.append(f"place {listed(map(_pieces_in_words, _alike(pieces)))}")
    if tiles:
        said.append(f"lay {', and '.join(tiles)},")
    if routes:
        said.append(f"draw {listed(routes)}")
    return " and ".join(said)


def _alike(kinds: list[Kind]) -> list[list[Kind]]:
    by_words: dict[str, list[Kind]] = {}
    for kind in kinds:
        by_words.setdefault(kind.words, []).append(kind)
    return list(by_words.values())


def _pieces_in_words(kinds: list[Kind]) -> str:
    first, words = kinds[0].name, kinds[0].words
    if len(kinds) == 1 and first in NAMES and words == f"moving as {plural(first)}":
        return plural(first)
    return f"pieces {listed(quoted(kind.name) for kind in kinds)} ({words})"


def _vertices_in_words(kinds: list[Kind], alone: bool) -> str:
    """Attacks are spoken of only if some kind has none. Otherwise the rules say "adjacent"."""
    if alone and kinds[0].moves.leaps and kinds[0].weight == 1:
        return "a set of vertices"
    all_attack, said = all(kind.moves.leaps for kind in kinds), []
    for kind in kinds:
        attacks = "attacking their neighbours" if kind.moves.leaps else "attacking nothing"
        about = f"of weight {kind.weight}" if all_attack else f"{attacks}, of weight {kind.weight}"
        said.append(f"{quoted(kind.name)} ({about})")
    return f"vertices of kind {listed(said, 'or')}"
