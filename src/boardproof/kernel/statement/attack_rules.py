"""The rules about attacks. Each adds its rows to the model and returns a clause of English."""

from collections.abc import Iterator
from itertools import combinations

from ..data import Json, choice
from ..errors import BadInput
from .attacks import Attacks
from .conditions import NEIGHBOURHOODS, Conditions
from .connectivity import require_one_group
from .counted import read_piece_sets, read_pieces
from .model import Kinds, Model
from .ranges import read_range
from .rows import Sum, at_least, at_most
from .squares import select
from .words import plural

AMONG = {"all": "another", "within": "one of its own kind", "between": "one of another kind"}
LOCATED = ("empty", "all")


def non_attacking(spec: Json, where: str, conditions: Conditions) -> str:
    terms = conditions.model.terms
    kinds, of = read_pieces(spec, where, conditions.model)
    among = choice(spec.get("among", "all"), f"{where}.among", AMONG, "value")
    for kind in kinds:
        for other in [kind] if among == "within" else kinds:
            if kind != other or among != "between":
                _forbid_attacks(kind, other, conditions.attacks)
    such = f" among those {plural(terms.piece)}" if of and among != "within" else ""
    return f"no {terms.piece}{of} {terms.attacks} {AMONG[among]}{such}"


def _forbid_attacks(kind: int, other: int, attacks: Attacks) -> None:
    model = attacks.model
    moves = model.kinds[kind].moves
    cliques = attacks.cliques(moves)
    if cliques is not None and kind == other:
        for clique in cliques:
            model.require(at_most(model.pieces([kind], clique), 1))
    elif cliques is not None and not moves.leaps and not model.shared:
        for line in cliques:
            both = [model.any_of(model.pieces([k], line)) for k in (kind, other)]
            model.require(at_most(both, 1))
    else:
        for source, target, ways in attacks.each_attack(kind):
            pair = [model.variable(kind, source), model.variable(other, target)]
            model.require(at_least({-x for x in pair + attacks.clear(ways)}, 1))


def dominating(spec: Json, where: str, conditions: Conditions) -> str:
    model, attacks, total = conditions.model, conditions.attacks, "total" in spec["rule"]
    sets, of = read_piece_sets(spec, where, model)
    squares, area = select(spec.get("in", "all"), f"{where}.in", model.board)
    for kinds in sets:
        for s in sorted(squares):
            options = attacks.attackers(kinds, s) if total else attacks.dominating(kinds, s)
            model.require(at_least(options, 1))
    terms, every = model.terms, f"every {model.board.noun} of {area}"
    attacked = f"{terms.attacked_by} a {terms.piece}{of}"
    if total:
        return f"{every}, {terms.occupied} or not, is {attacked}"
    if of and model.board.shape == "graph":
        return f"{every} is, or is {terms.attacked_by}, a {terms.piece}{of}"
    return f"{every} is {terms.occupied} or {attacked}"


def irredundant(spec: Json, where: str, conditions: Conditions) -> str:
    model, terms = conditions.model, conditions.model.terms
    sets, of = read_piece_sets(spec, where, model)
    squares, area = select(spec.get("in", "all"), f"{where}.in", model.board)
    for kinds in sets:
        _require_private_squares(kinds, squares, False, conditions.attacks)
    other = f"other such {terms.piece}" if of else f"other {terms.piece}"
    return (
        f"each {terms.piece}{of} {terms.dominates} a {model.board.noun} of {area} "
        f"that no {other} {terms.dominates}{conditions.attacks.counting_words}"
    )


def minimal(spec: Json, where: str, conditions: Conditions) -> str:
    """A piece can be taken from a dominating set just when it has no private square."""
    model, words = conditions.model, dominating(spec, where, conditions)
    sets, of = read_piece_sets(spec, where, model)
    squares, _ = select(spec.get("in", "all"), f"{where}.in", model.board)
    for kinds in sets:
        chosen = [model.kinds[kind] for kind in kinds]
        if any(kind.blocks for kind in chosen) and any(kind.moves.rides for kind in chosen):
            raise BadInput(
                f"{where}: this rule needs pieces that do not block each other, "
                "since taking a piece away must not open a line"
            )
        _require_private_squares(kinds, squares, "total" in spec["rule"], conditions.attacks)
    piece = f"such {model.terms.piece}" if of else model.terms.piece
    return f"{words}, which is no longer so if any one {piece} is taken away"


def _require_private_squares(
    kinds: Kinds, area: frozenset[int], total: bool, attacks: Attacks
) -> None:
    """Each piece attacks, or unless `total` occupies, a square of `area` that no other does."""
    model = attacks.model
    private: list[list[int]] = [[] for _ in range(model.squares)]
    for s in sorted(area):
        occupiers = [] if total else model.pieces(kinds, [s])
        private[s] = [-model.gate(occupiers + attacks.attackers(kinds, s), 2)]
    for kind in kinds:
        for s, piece in enumerate(model.variables_of(kind)):
            options = attacks.reached(kind, s, private.__getitem__) + ([] if total else private[s])
            model.require(at_least({-piece, *options}, 1))


def connected(spec: Json, where: str, conditions: Conditions) -> str:
    terms = conditions.model.terms
    sets, of = read_piece_sets(spec, where, conditions.model)
    for kinds in sets:
        require_one_group(kinds, conditions.attacks)
    joined = f"two being joined if either {terms.attacks} the other"
    return f"the {plural(terms.piece)}{of} form exactly one group, {joined}"


def attacks_so_many(spec: Json, where: str, conditions: Conditions) -> str:
    model, attacks, wanted = conditions.model, conditions.attacks, read_range(spec, where)
    kinds, of = read_pieces(spec, where, model)
    targets, target_of = read_pieces(spec, where, model, "targets")
    for kind in kinds:
        for square, piece in enumerate(model.pieces([kind], range(model.squares))):
            for gate in wanted.gates(Sum(attacks.victims(kind, square, targets)), model):
                model.require(at_least([-piece, gate], 1))
    victims = f"{wanted.of(model.terms.piece)}{target_of}{attacks.counting_words}"
    return f"each {model.terms.piece}{of} {model.terms.attacks} {victims}"


def distinct_attackers(spec: Json, where: str, conditions: Conditions) -> str:
    """Two squares that no one piece can reach are alike only if neither is reached at all."""
    model, attacks = conditions.model, conditions.attacks
    kinds, of = read_pieces(spec, where, model)
    chosen, area = select(spec.get("in", "all"), f"{where}.in", model.board)
    only_empty = choice(spec.get("among", "empty"), f"{where}.among", LOCATED, "value") == "empty"
    way = spec.get("neighbourhood", "closed")
    closed = choice(way, f"{where}.neighbourhood", NEIGHBOURHOODS, "neighbourhood") == "closed"
    closed = closed and not only_empty  # of an empty square, the two are the same
    around = {s: attacks.neighbourhood(kinds, s, closed) for s in sorted(chosen)}
    exempt = {s: model.pieces(kinds, [s]) if only_empty else [] for s in around}
    for one, other in _pairs_with_a_common_piece(around, model):
        differences = _differences(around[one], around[other], model)
        model.require(at_least({*exempt[one], *exempt[other], *differences}, 1))
    model.require(at_most([-model.any_of([*exempt[s], *around[s].values()]) for s in around], 1))

    pieces, squares = plural(model.terms.piece), f"{plural(model.board.noun)} of {area}"
    if only_empty:
        squares += f", neither of which {model.holding(kinds)}{of},"
    name = "locating" if only_empty else "identifying" if closed else "open-locating"
    near = attacks.neighbourhood_in_words(closed)
    return f"no two {squares} are alike in the set of {pieces}{of} {near} (the {name} property)"


def _pairs_with_a_common_piece(
    around: dict[int, dict[int, int]], model: Model
) -> list[tuple[int, int]]:
    reached: dict[int, list[int]] = {}
    for square, pieces in around.items():
        for piece in pieces:
            reached.setdefault(piece, []).append(square)
    model.budget.charge(sum(len(squares) ** 2 for squares in reached.values()) // 8)
    return sorted({pair for squares in reached.values() for pair in combinations(squares, 2)})


def _differences(one: dict[int, int], other: dict[int, int], model: Model) -> Iterator[int]:
    """Literals of which one is true just when some piece is in only one of two neighbourhoods."""
    for piece in sorted(one.keys() | other.keys()):
        if piece not in one or piece not in other:
            yield one[piece] if piece in one else other[piece]
        elif one[piece] != other[piece]:
            yield model.all_of([one[piece], -other[piece]])
            yield model.all_of([-one[piece], other[piece]])
