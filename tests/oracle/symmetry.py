"""Groups, with every element listed as (map of squares, map of kinds)."""

from itertools import permutations

from .geometry import hex_image, minus
from .sites import moved

# Where each sends the vector (1, 2), which tells the eight symmetries of a square apart.
FLAT = {
    "turns": (2, -1),
    "half-turn": (-1, -2),
    "mirror": (1, -2),
    "flip": (-1, 2),
    "transpose": (2, 1),
    "anti-transpose": (-2, -1),
}


def signed(probe, vector):
    return tuple(vector[abs(p) - 1] * (1 if p > 0 else -1) for p in probe)


def linear_maps(board, names):
    if board.shape in ("hex", "triangle") and {"board", "turns"} & set(names):
        orders = permutations(range(3)) if "board" in names else [(0, 1, 2), (1, 2, 0), (2, 0, 1)]
        return [lambda v, p=p, s=s: hex_image(v, p, s) for p in orders for s in (1, -1)]
    probes = {tuple(range(1, board.dimensions + 1))}
    if "board" in names:
        probes = board.all_ways(*probes)
    for _ in range(8):
        probes |= {signed(FLAT[name], p) for name in names if name in FLAT for p in probes}
    if board.wrap in ("cylinder", "mobius"):
        probes = {probe for probe in probes if abs(probe[0]) == 1}
    return [lambda v, probe=probe: signed(probe, v) for probe in probes]


def square_maps(board, names):
    outline = sorted(board.frame if board.wrap else board.squares)
    shifts = [(0,) * board.dimensions]
    if "shifts" in names and board.wrap == "torus":
        shifts = board.frame
    elif "shifts" in names:
        shifts = [(0, step) for step in range(2 * board.size[1])]
    found = set()
    for linear in linear_maps(board, names):
        offset = minus(min(map(linear, outline)), outline[0])
        image = {cell: minus(linear(cell), offset) for cell in outline}
        if sorted(image.values()) == outline:
            found |= {
                frozenset((square, board.at(image[square], shift)) for square in board.squares)
                for shift in shifts
            }
    return [move for move in map(dict, found) if set(move.values()) == board.squares]


def mentioned(spec, selecting=False):
    """The names that are used as sets of squares."""
    if isinstance(spec, dict):
        return {n for key, part in spec.items() for n in mentioned(part, selecting or key == "in")}
    if isinstance(spec, list):
        return {name for part in spec for name in mentioned(part, selecting)}
    return {spec} if selecting else set()


def group(puzzle, name, measure=None):
    board, problem, names = puzzle.board, puzzle.problem, name.split("+")
    used = mentioned([problem["rules"], list(problem.get("conditions", {}).values()), measure])
    used |= mentioned(problem["board"].get("barred", []), selecting=True)
    used |= mentioned(problem["board"].get("weights", []))
    given = {kind: {s for k, s in puzzle.givens if k == kind} for kind in puzzle.kinds}
    ends = {k: set(map(tuple, route.get("ends", []))) for k, route in puzzle.routes.items()}
    fixed = [board.barred, *ends.values(), *(board.regions[n] for n in used & set(board.regions))]
    regions = sorted(map(sorted, board.regions.values()))
    moves = [
        move
        for move in square_maps(board, names)
        if all({move[square] for square in area} == area for area in fixed)
        and sorted(sorted(move[square] for square in area) for area in regions) == regions
    ]

    def nature(kind):
        sort = kind in puzzle.tiles, puzzle.routes.get(kind, {}).get("route"), ends.get(kind)
        return sort, puzzle.places[kind], puzzle.moves[kind], kind in puzzle.blockers, given[kind]

    orders = permutations(puzzle.kinds) if "rename" in names else [puzzle.kinds]
    renamings = [dict(zip(puzzle.kinds, order, strict=True)) for order in orders]
    renamings = [r for r in renamings if all(nature(a) == nature(b) for a, b in r.items())]
    elements = []
    for move in moves:
        kinds = {kind: carried(puzzle, kind, move) for kind in puzzle.kinds}
        if None not in kinds.values() and orbit(puzzle.givens, [(move, kinds)]) == {puzzle.givens}:
            elements += [(move, {kind: r[kinds[kind]] for kind in kinds}) for r in renamings]
    return elements


def carried(puzzle, kind, move):
    """The kind that this one becomes. A tile may become another if neither has a double."""
    places = {moved(place, move) for place in puzzle.places[kind]}
    if places == puzzle.places[kind]:
        return kind
    before, after = (
        [tile for tile in puzzle.tiles if puzzle.places[tile] == wanted]
        for wanted in (puzzle.places[kind], places)
    )
    return after[0] if before == [kind] and len(after) == 1 else None


def orbit(placement, elements):
    return frozenset(
        frozenset((kinds[kind], moved(place, squares)) for kind, place in placement)
        for squares, kinds in elements
    )
