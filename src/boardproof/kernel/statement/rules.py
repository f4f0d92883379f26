"""The rules. Each adds its rows to the model and returns a clause of English."""

from collections.abc import Callable
from itertools import permutations

from ..data import Json, boolean, choice, fields, integers, items, shown
from ..errors import BadInput
from .attacks import Attacks
from .board import Cell
from .conditions import BOUNDS, Conditions, Range, read_range
from .connectivity import links_between, several_groups
from .measures import equal_rows, named, read_measure
from .model import Kinds
from .moves import read_moves
from .rows import at_least, at_most
from .squares import PAST_WALLS, family, select, straight_lines
from .words import points

AMONG = {"all": "another", "within": "one of its own kind", "between": "one of another kind"}
BESIDE = {"wazir": "that share a side with it", "king": "that share a side or a corner with it"}
MOST_CLUES = 100  # of one number, written out


def non_attacking(spec: Json, where: str, conditions: Conditions) -> str:
    kinds, of = conditions.model.read_kinds(spec.get("of", "all"), f"{where}.of")
    among = choice(spec.get("among", "all"), f"{where}.among", AMONG, "value")
    for kind in kinds:
        for other in [kind] if among == "within" else kinds:
            if kind != other or among != "between":
                _forbid_attacks(kind, other, conditions.attacks)
    such = " among those pieces" if of and among != "within" else ""
    return f"no piece{of} attacks {AMONG[among]}{such}"


def _forbid_attacks(kind: int, other: int, attacks: Attacks) -> None:
    model = attacks.model
    model.board.spend(model.squares)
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
        for source, targets in enumerate(attacks.targets(moves)):
            for target, ways in targets.items():
                pair = model.pieces([kind], [source]) + model.pieces([other], [target])
                model.require(at_least({-x for x in pair + attacks.clear(ways)}, 1))


def dominating(spec: Json, where: str, conditions: Conditions) -> str:
    model, attacks, total = conditions.model, conditions.attacks, "total" in spec["rule"]
    sets, of = model.read_kind_sets(spec.get("of", "all"), f"{where}.of")
    squares, area = select(spec.get("in", "all"), f"{where}.in", model.board)
    for kinds in sets:
        for s in sorted(squares):
            options = attacks.attackers(kinds, s) if total else attacks.covering(kinds, s)
            model.require(at_least(options, 1))
    verb = "attacked" if total else "occupied or attacked"
    return f"every square of {area}{', occupied or not,' * total} is {verb} by a piece{of}"


def irredundant(spec: Json, where: str, conditions: Conditions) -> str:
    sets, of = conditions.model.read_kind_sets(spec.get("of", "all"), f"{where}.of")
    squares, area = select(spec.get("in", "all"), f"{where}.in", conditions.model.board)
    for kinds in sets:
        _require_private_squares(kinds, squares, False, conditions.attacks)
    other = f"no other {'such ' * bool(of)}piece occupies or attacks"
    passing = conditions.attacks.counting_words
    return f"each piece{of} occupies or attacks a square of {area} that {other}{passing}"


def minimal(spec: Json, where: str, conditions: Conditions) -> str:
    """A piece can be taken from a dominating set just when it has no private square."""
    model, words = conditions.model, dominating(spec, where, conditions)
    sets, of = model.read_kind_sets(spec.get("of", "all"), f"{where}.of")
    squares, _ = select(spec.get("in", "all"), f"{where}.in", model.board)
    for kinds in sets:
        chosen = [model.kinds[kind] for kind in kinds]
        if any(kind.blocks for kind in chosen) and any(kind.moves.rides for kind in chosen):
            raise BadInput(
                f"{where}: this rule needs pieces that do not block each other, "
                "since taking a piece away must not open a line"
            )
        _require_private_squares(kinds, squares, "total" in spec["rule"], conditions.attacks)
    return f"{words}, which is no longer so if any one {'such ' * bool(of)}piece is taken away"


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
        for s, piece in enumerate(model.pieces([kind], range(model.squares))):
            options = attacks.reached(kind, s, private.__getitem__) + ([] if total else private[s])
            model.require(at_least({-piece, *options}, 1))


def connected(spec: Json, where: str, conditions: Conditions) -> str:
    model = conditions.model
    sets, of = model.read_kind_sets(spec.get("of", "all"), f"{where}.of")
    for kinds in sets:
        pieces = model.pieces(kinds, range(model.squares))
        links = links_between(kinds, conditions.attacks)
        model.require(at_least(pieces, 1))
        # These rows follow from the last one, but fail sooner: a piece is alone or has a partner.
        alone = -model.gate(pieces, 2)
        options = {piece: {-piece, alone} for piece in pieces}
        for members, clear in links:
            for piece, other in permutations(members, 2):
                options[piece].add(model.all_of([other, *clear]))
        for literals in options.values():
            model.require(at_least(literals, 1))
        model.require(at_most([several_groups(links, model)], 0))
    return f"the pieces{of} form exactly one group, two being joined if either attacks the other"


def clues(spec: Json, where: str, conditions: Conditions) -> str:
    model, board = conditions.model, conditions.model.board
    kinds, of = model.read_kinds(spec.get("of", "all"), f"{where}.of")
    beside = spec.get("beside", "wazir")
    moves, moving = read_moves(beside, f"{where}.beside", board)
    if moves.rides:
        raise BadInput(f"{where}.beside: give a piece that only leaps, such as a wazir or a king")
    board.spend(len(board.cells))
    cells, alike = set(board.cells), dict[Range, list[Cell]]()
    for clue, at in items(spec["clues"], f"{where}.clues"):
        cell = tuple(integers(fields(clue, at, "at", BOUNDS)["at"], f"{at}.at"))
        if cell not in cells:
            raise BadInput(f"{at}.at: {shown(clue['at'])} is no square or wall of this board")
        wanted = read_range(clue, at)
        wanted.require(model.pieces(kinds, sorted(board.beside(cell, moves.leaps))), model)
        alike.setdefault(wanted, []).append(cell)
    said = [
        f"{wanted.words} at {points(alike[wanted], 'clue', longest=MOST_CLUES)}"
        for wanted in sorted(alike, key=lambda wanted: (wanted.least, wanted.words))
    ]
    numbers = "; ".join(said) or "there are none"
    near = f"one leap from it, {moving}"
    near = BESIDE.get(beside, near) if board.flat and type(beside) is str else near
    return f"each clue counts the pieces{of} on the other squares {near} [{numbers}]"


def count(spec: Json, where: str, conditions: Conditions) -> str:
    model, wanted = conditions.model, read_range(spec, where)
    sets, of = model.read_kind_sets(spec.get("of", "all"), f"{where}.of")
    squares, area = select(spec.get("in", "all"), f"{where}.in", model.board)
    givens = boolean(spec.get("givens", True), f"{where}.givens")
    members = [sorted(squares)]
    words = f"there {'are' if wanted.pieces.endswith('s') else 'is'}, on {area},"
    if "in" not in spec:
        words = "the board holds"
    if "per" in spec:
        members, noun = family(spec["per"], f"{where}.per", model.board)
        words = f"each {noun} holds" + (f", within {area}," if "in" in spec else "")
    for kinds in sets:
        for member in members:
            model.board.spend(len(member))
            pieces = model.pieces(kinds, (square for square in member if square in squares))
            wanted.require([x for x in pieces if givens or x not in model.givens], model)
    return f"{words} {wanted.pieces}{of}" + ("" if givens else ", givens not counted")


def equal_armies(spec: Json, where: str, conditions: Conditions) -> str:
    model = conditions.model
    kinds, of = model.read_kinds(spec.get("of", "all"), f"{where}.of")
    for row in equal_rows([model.pieces([kind], range(model.squares)) for kind in kinds], model):
        model.require(row)
    each = f"each of {model.kinds_in_words(kinds)}" if of else "each kind"
    return f"there are equally many pieces of {each}"


def filled(spec: Json, where: str, conditions: Conditions) -> str:
    model = conditions.model
    kinds, of = model.read_kinds(spec.get("of", "all"), f"{where}.of")
    squares, area = select(spec.get("in", "all"), f"{where}.in", model.board)
    for square in sorted(squares - model.board.barred):
        model.require(at_least(model.pieces(kinds, [square]), 1))
    return f"every {'unbarred ' * bool(model.board.barred)}square of {area} holds a piece{of}"


def no_three_in_line(spec: Json, where: str, conditions: Conditions) -> str:
    model = conditions.model
    sets, of = model.read_kind_sets(spec.get("of", "all"), f"{where}.of")
    if model.shared:
        raise BadInput(f"{where}: this rule needs one piece a square")
    for line in straight_lines(3, where, model.board):
        for kinds in sets:
            model.require(at_most(model.pieces(kinds, line), 2))
    return f"no three pieces{of} are on a line of any slope" + PAST_WALLS * model.board.walled


def attacks_so_many(spec: Json, where: str, conditions: Conditions) -> str:
    model, wanted = conditions.model, read_range(spec, where)
    kinds, of = model.read_kinds(spec.get("of", "all"), f"{where}.of")
    targets, target_of = model.read_kinds(spec.get("targets", "all"), f"{where}.targets")
    for kind in kinds:
        for square, piece in enumerate(model.pieces([kind], range(model.squares))):
            for gate in wanted.gates(conditions.attacks.victims(kind, square, targets), model):
                model.require(at_least([-piece, gate], 1))
    return f"each piece{of} attacks {wanted.pieces}{target_of}{conditions.attacks.counting_words}"


def every_square(spec: Json, where: str, conditions: Conditions) -> str:
    literals, words = conditions.read(spec["is"], f"{where}.is")
    squares, area = select(spec.get("in", "all"), f"{where}.in", conditions.model.board)
    for square in sorted(squares):
        conditions.model.require(at_least([literals[square]], 1))
    return f"for every square of {area}, {words}"


def measured(spec: Json, where: str, conditions: Conditions) -> str:
    measure = read_measure(spec["measure"], f"{where}.measure", conditions)
    wanted = read_range(spec, where)
    for part in measure.parts:
        wanted.require_of_sum(part, conditions.model)
    return f"the {measure.quantity} is {wanted.words}"


# Rule: (what grounds it, required keys, optional keys).
RULES: dict[str, tuple[Callable[[Json, str, Conditions], str], str, str]] = {
    "non-attacking": (non_attacking, "", "of among"),
    "dominating": (dominating, "", "of in"),
    "total-dominating": (dominating, "", "of in"),
    "minimal-dominating": (minimal, "", "of in"),
    "minimal-total-dominating": (minimal, "", "of in"),
    "irredundant": (irredundant, "", "of in"),
    "connected": (connected, "", "of"),
    "clues": (clues, "clues", "of beside"),
    "count": (count, "", f"of in per givens {BOUNDS}"),
    "equal-armies": (equal_armies, "", "of"),
    "filled": (filled, "", "of in"),
    "no-three-in-line": (no_three_in_line, "", "of"),
    "attacks": (attacks_so_many, "", f"of targets {BOUNDS}"),
    "every-square": (every_square, "is", "in"),
    "measure": (measured, "measure", BOUNDS),
}


def apply_rule(spec: Json, where: str, conditions: Conditions) -> str:
    title, spec = named(spec, where, "rule", RULES)
    ground, required, optional = RULES[title]
    return ground(fields(spec, where, f"rule {required}", optional), where, conditions)
