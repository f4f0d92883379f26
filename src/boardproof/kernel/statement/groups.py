"""Groups that act on placements: permutations of squares, together with renamings of kinds."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import permutations, product
from math import factorial, prod
from operator import add, mul, sub

from ..data import Json, choice, name, quoted
from ..errors import BadInput
from .board import Board, Cell, Vector
from .model import KindImage, Model, Placement, Squares
from .moves import basic_turns, turned
from .words import listed

Permutation = tuple[int, ...]
Matrix = tuple[Vector, ...]  # the images of the unit vectors
Army = tuple[int, ...]  # the indices of the sites that one kind has in a placement
Form = tuple[tuple[Army, ...], ...]

FLAT: dict[str, Matrix] = {
    "turns": ((0, 1), (-1, 0)),
    "half-turn": ((-1, 0), (0, -1)),
    "mirror": ((1, 0), (0, -1)),
    "flip": ((-1, 0), (0, 1)),
    "transpose": ((0, 1), (1, 0)),
    "anti-transpose": ((0, -1), (-1, 0)),
}
WORDS = {
    "board": "turns and reflections",
    "turns": "turns",
    "half-turn": "the half turn",
    "mirror": "the left-right mirror",
    "flip": "the top-bottom mirror",
    "transpose": "the transpose",
    "anti-transpose": "the anti-transpose",
    "shifts": "shifts",
    "rename": "renaming of kinds with the same moves, blocking and givens",
}
RENAMING_OF_SITES = "renaming of kinds with the same shape or moves, blocking, ends and givens"


class Group:
    """A listed group of permutations of squares, times every renaming within blocks of kinds."""

    def __init__(self, model: Model) -> None:
        self.model = model
        self.identity = tuple(range(model.squares))
        self.generators: list[Permutation] = []
        self.moves = {self.identity}
        self.blocks = [[kind] for kind in range(len(model.kinds))]
        self._kind_images: dict[Permutation, list[KindImage]] = {}

    def add_move(self, squares: Permutation) -> None:
        """Grow the group until it holds this permutation of squares."""
        if squares in self.moves:
            return
        self.generators.append(squares)
        found = list(self.moves)
        for move in found:
            new = {tuple(map(g.__getitem__, move)) for g in self.generators} - self.moves
            self.moves |= new
            found += new
            self._require_within_limit(len(found) * self.model.squares)

    def _require_within_limit(self, work: int) -> None:
        self.model.board.limits.require("group", work, "the group")

    def add_swap(self, one: int, other: int) -> None:
        """Grow the group until it holds the exchange of these two kinds."""
        joined = [kind for block in self.blocks if {one, other} & set(block) for kind in block]
        self.blocks = sorted([sorted(joined), *(b for b in self.blocks if b[0] not in joined)])

    @property
    def order(self) -> int:
        return len(self.moves) * prod(factorial(len(block)) for block in self.blocks)

    def contains(self, other: "Group") -> bool:
        blocks = [set(block) for block in self.blocks]
        renames = all(any(set(part) <= block for block in blocks) for part in other.blocks)
        return renames and other.moves <= self.moves

    def elements(self) -> Iterator[tuple[Permutation, Permutation]]:
        """Every (squares, kinds), in increasing order of the first."""
        self._require_within_limit(self.order * self.model.placement_variables)
        kinds = [kind for block in self.blocks for kind in block]
        for move, *images in product(sorted(self.moves), *map(permutations, self.blocks)):
            renamed = dict(zip(kinds, (kind for image in images for kind in image), strict=True))
            yield move, tuple(renamed[kind] for kind in sorted(kinds))

    def armies(self, placement: Placement) -> Iterator[list[Army]]:
        """For each permutation of squares in increasing order, each kind's army after it."""
        armies: list[list[int]] = [[] for _ in self.model.kinds]
        for variable in placement:
            kind, index = self.model.locate(variable)
            armies[kind].append(index)
        for move in sorted(self.moves):
            moved: list[Army] = [() for _ in armies]
            for army, (kind, indices) in zip(armies, self._images_under(move), strict=True):
                moved[kind] = tuple(sorted(map(indices.__getitem__, army)))
            yield moved

    def _images_under(self, move: Permutation) -> list[KindImage]:
        if move not in self._kind_images:
            images = self.model.kind_images(move)
            if images is None:
                raise BadInput("the group moves a tile or a route to where it cannot lie")
            self._kind_images[move] = images
        return self._kind_images[move]

    def orbit(self, placement: Placement) -> tuple[Form, int]:
        """A form that just the members of this placement's orbit share, and their number."""
        self._require_within_limit(len(self.moves) * (len(placement) + 4 * len(self.model.kinds)))
        forms = {
            tuple(tuple(sorted(armies[kind] for kind in block)) for block in self.blocks)
            for armies in self.armies(placement)
        }
        form = min(forms)
        namings = prod(
            factorial(len(block)) // prod(map(factorial, Counter(block).values())) for block in form
        )
        return form, len(forms) * namings

    def require_invariant(self, model: Model) -> None:
        kinds = tuple(range(len(model.kinds)))
        pairs = [(block[0], kind) for block in self.blocks for kind in block[1:]]
        self._require_within_limit((len(self.generators) + len(pairs)) * model.budget.spent // 8)
        swaps = [swapped(len(kinds), *pair) for pair in pairs]
        elements = [(g, kinds) for g in self.generators] + [(self.identity, s) for s in swaps]
        if not all(model.is_symmetry(*element) for element in elements):
            raise BadInput(
                "question.group: the rules or the measure change under this group; name one that "
                f"keeps them, from {listed(WORDS)}, joined by +"
            )


def swapped(size: int, one: int, other: int) -> Permutation:
    return tuple(other if i == one else one if i == other else i for i in range(size))


def read_group(spec: Json, where: str, model: Model) -> tuple[Group, str]:
    """The part of the named group that keeps the board, its givens and its regions."""
    names = [choice(part, where, WORDS, "group") for part in name(spec, where).split("+")]
    board, group = model.board, Group(model)
    givens: list[set[Squares]] = [set() for _ in model.kinds]
    for site in map(model.site, model.givens):
        givens[site.kind].add(site.squares)
    fixed = [board.barred, *(board.regions[title] for title in board.named_regions)]
    fixed += [frozenset(kind.ends) for kind in model.kinds]
    regions = Counter(board.regions.values())
    for move in board_moves([title for title in names if title != "rename"], where, board):
        board.budget.charge(sum(len(area) + 8 for area in [*fixed, *board.regions.values()]) // 8)
        moved = Counter(frozenset(move[s] for s in area) for area in board.regions.values())
        keeps_areas = moved == regions and all(move[s] in area for area in fixed for s in area)
        if keeps_areas and _keeps_kinds(move, model):
            group.add_move(move)
    if "rename" in names:
        alike: dict[object, list[int]] = {}
        for number, kind in enumerate(model.kinds):
            nature = kind.moves, kind.blocks, bool(kind.tile), kind.sites, kind.route, kind.ends
            alike.setdefault((nature, frozenset(givens[number])), []).append(number)
        group.blocks = list(alike.values())
    board.limits.require("bits", group.order.bit_length(), "the order of the group")
    words = WORDS if model.only_pieces else WORDS | {"rename": RENAMING_OF_SITES}
    said = listed(words[title] for title in dict.fromkeys(names))
    return group, f"{said} ({_kept_in_words(names, model)} form a group of order {group.order})"


def _keeps_kinds(move: Permutation, model: Model) -> bool:
    """Whether every site has an image, and the givens are mapped onto themselves."""
    sites = sum(len(kind.sites) for kind in model.kinds)
    model.budget.charge((sites + len(model.givens)) // 8)
    images = model.kind_images(move)
    return images is not None and all(
        model.variable(images[kind][0], images[kind][1][index]) in model.givens
        for kind, index in map(model.locate, model.givens)
    )


def _kept_in_words(names: list[str], model: Model) -> str:
    """Which of the named maps `read_group` keeps."""
    board = model.board
    if set(names) == {"rename"}:
        return "these"
    kept = ["the board"]
    if board.barred:
        kept.append("the squares that allow no piece")
    if model.givens:
        kept.append("each kind's givens")
    if any(kind.ends for kind in model.kinds):
        kept.append("the given ends")
    route_leaps = [kind.moves.leaps for kind in model.kinds if kind.route]
    if any(leaps != turned(leaps, board) for leaps in route_leaps):
        kept.append("each route's possible moves")
    if any(kind.tile and kind.orientations != "free" for kind in model.kinds):
        places = [kind.sites for kind in model.kinds if kind.tile]
        tiles = "tiles" if len(set(places)) == len(places) else "tiles that have no copy"
        kept.append(f"the tiles' orientations, up to exchange of {tiles}")
    kept += [f"region {quoted(title)}" for title in sorted(board.named_regions)]
    if len(board.named_regions) < len(board.regions):
        kept.append("the regions up to exchange")
    if board.walled and not board.wrap:
        centre = "taken about the centre of the squares that are not walls"
        return f"{centre}, those that keep {listed(kept)}"
    return f"those that keep {listed(kept)}"


def board_moves(names: list[str], where: str, board: Board) -> Iterator[Permutation]:
    """The maps generated by the named ones that send the squares onto the squares."""
    if names and board.shape == "graph":
        raise BadInput(f"{where}: a graph has no turns or reflections")
    if "shifts" in names and not board.wrap:
        raise BadInput(f"{where}: only a wrapped board has shifts")
    spans = [range(1)] * len(board.size)
    if "shifts" in names:
        laps = 2 if board.wrap == "mobius" else 1
        torus = [range(side) for side in board.size]
        spans = torus if board.wrap == "torus" else [range(1), range(laps * board.size[1])]
    # A wrapped board's frame must map onto itself; a plain one is only its squares.
    frame = board.cells if board.wrap else board.squares
    cost = prod(map(len, spans)) * len(frame) * len(board.size)
    for matrix in _matrices(names, where, board, cost):
        board.budget.charge(cost // 8)
        if board.wrap in ("cylinder", "mobius") and not matrix[0][0]:
            continue
        images = _applied(matrix, frame)
        shift = tuple(map(sub, _corner(frame), _corner(images)))
        turn = {cell: tuple(map(add, new, shift)) for cell, new in zip(frame, images, strict=True)}
        if turn.keys() != set(turn.values()):
            continue
        for offset in product(*spans):
            cells = [board.step(turn[cell], offset)[0] for cell in board.squares]
            if all(cell in board.index for cell in cells):
                yield tuple(board.index[cell] for cell in cells)


def _corner(cells: list[Cell]) -> Cell:
    return tuple(map(min, zip(*cells, strict=True)))


def _applied(matrix: Matrix, cells: Iterable[Cell]) -> list[Cell]:
    columns = list(zip(*matrix, strict=True))
    return [tuple(sum(map(mul, cell, column)) for column in columns) for cell in cells]


def _matrices(names: list[str], where: str, board: Board, cost: int) -> list[Matrix]:
    """The group of linear maps that the names generate. Using each will take `cost`."""
    axes = range(len(board.size))
    identity: Matrix = tuple(tuple(int(i == j) for j in axes) for i in axes)
    generators: list[Matrix] = []
    for title in names:
        if title == "board":
            generators += zip(*(basic_turns(unit, board) for unit in identity), strict=True)
        elif title in FLAT and board.flat:
            generators.append(FLAT[title])
        elif title == "turns" and board.shape != "size":
            generators.append(tuple(basic_turns(unit, board)[0] for unit in identity))
        elif title in FLAT:
            raise BadInput(f'{where}: "{title}" needs a rectangular board')
    found, new = set[Matrix](), {identity}
    while new:
        found |= new
        board.limits.require("group", len(found) * (cost + len(axes) ** 3), "the group")
        new = {tuple(_applied(g, matrix)) for matrix in new for g in generators} - found
    return sorted(found)
