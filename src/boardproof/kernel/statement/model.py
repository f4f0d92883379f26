"""A grounded problem: 0-1 variables, and the rows and connections that a placement must satisfy.

The placement variables come first, from 1, kind by kind and within a kind in order of squares.
The gates follow, each after its inputs, so a placement fixes every variable.
"""

from bisect import bisect_right
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from copy import copy
from itertools import accumulate
from typing import NamedTuple

from ..data import Json, choice, items, quoted, shown, table
from ..errors import BadInput
from .board import Board
from .moves import Kind
from .rows import Row, at_least, holds, renamed
from .tiles import outline
from .words import GRAPH_TERMS, LONGEST_LIST, Terms, counted, listed

Placement = frozenset[int]  # the placement variables that are true
Kinds = Sequence[int]
Squares = tuple[int, ...]  # in increasing order
# Where a map of the squares takes one kind: to which kind, and each site to which of that kind's.
KindImage = tuple[int, Sequence[int]]


class Site(NamedTuple):
    kind: int
    squares: Squares  # one for a piece, two for a move, any number for a tile


class Connectivity(NamedTuple):
    """A constraint: the nodes that are present form at most one component."""

    nodes: tuple[int, ...]  # for each, the literal that says that it is present
    # Each is two nodes' indices, which are joined if both are present and the literals are true.
    links: tuple[tuple[int, int, tuple[int, ...]], ...]
    circuit: Row | None = None  # a row of the model that says the same by gates, if there is one

    def holds(self, values: Sequence[int]) -> bool:
        """Flood fill from one node that is present."""
        neighbours: dict[int, list[int]] = {n: [] for n, x in enumerate(self.nodes) if values[x]}
        for one, other, literals in self.links:
            if one in neighbours and other in neighbours and all(values[x] for x in literals):
                neighbours[one].append(other)
                neighbours[other].append(one)
        reached = list(neighbours)[:1]
        for node in reached:
            reached += neighbours.pop(node, [])
        return not neighbours

    def form(self, image: Sequence[int]) -> frozenset[object]:
        """The graph with its literals renamed, in a form that forgets the order of its nodes.

        No two links have the same literals between nodes with the same literals. So a link is
        known by those, and a node by its own literal and its links.
        """
        nodes = [image[literal] for literal in self.nodes]
        incident: list[list[object]] = [[] for _ in nodes]
        for one, other, literals in self.links:
            link = frozenset([nodes[one], nodes[other]]), frozenset(image[x] for x in literals)
            incident[one].append(link)
            incident[other].append(link)
        return frozenset(Counter(zip(nodes, map(frozenset, incident), strict=True)).items())


class Model:
    def __init__(self, board: Board, kinds: list[Kind], shared: bool, version: int) -> None:
        self.board, self.budget, self.kinds, self.shared = board, board.budget, kinds, shared
        self.version = version  # the format of the certificate that states the problem
        self.numbers = {kind.name: number for number, kind in enumerate(kinds)}
        self.squares = len(board.squares)
        self.only_pieces = all(kind.is_piece for kind in kinds)
        self.terms = _terms(board, kinds)
        self.solution_noun = "placement"

        sizes = [self.squares if kind.is_piece else len(kind.sites) for kind in kinds]
        self._first = list(accumulate(sizes, initial=1))  # each kind's first variable
        self.placement_variables = sum(sizes)
        # For each tile and route: the index of each site, and the variables on each square.
        self._index: dict[int, dict[Squares, int]] = {}
        self._covering: dict[int, list[list[int]]] = {}
        for number, kind in enumerate(kinds):
            if not kind.is_piece:
                self._index_sites(number, kind.sites)

        self.givens: Placement = frozenset()
        self.gates: dict[Row, int] = {}
        self.rows: dict[Row, None] = {}  # a set that keeps its order
        self.connections: list[Connectivity] = []

    def _index_sites(self, kind: int, sites: Sequence[Squares]) -> None:
        self._index[kind] = {squares: index for index, squares in enumerate(sites)}
        self._covering[kind] = [[] for _ in range(self.squares)]
        for variable, squares in enumerate(sites, self._first[kind]):
            for square in squares:
                self._covering[kind][square].append(variable)

    # Variables and sites

    @property
    def variables(self) -> int:
        return self.placement_variables + len(self.gates)

    def variables_of(self, kind: int) -> range:
        return range(self._first[kind], self._first[kind + 1])

    def variable(self, kind: int, index: int) -> int:
        """The variable of a kind's site. A piece's site has the index of its square."""
        return self._first[kind] + index

    def locate(self, variable: int) -> tuple[int, int]:
        """The inverse of `variable`."""
        kind = bisect_right(self._first, variable) - 1
        return kind, variable - self._first[kind]

    def site(self, variable: int) -> Site:
        kind, index = self.locate(variable)
        return Site(kind, self.kinds[kind].sites[index] if kind in self._index else (index,))

    def variable_at(self, kind: int, squares: Iterable[int]) -> int | None:
        """The variable of a tile or a move on just these squares, if it can lie there."""
        index = self._index[kind].get(tuple(sorted(squares)))
        return None if index is None else self.variable(kind, index)

    def pieces(self, kinds: Kinds, squares: Iterable[int]) -> list[int]:
        """The variables of the sites of these kinds that cover any of these squares."""
        if self.only_pieces:
            first = self._first
            found = [first[kind] + square for square in squares for kind in kinds]
        else:
            covering = (self.covering(kinds, square) for square in squares)
            found = list(dict.fromkeys(variable for each in covering for variable in each))
        self.budget.charge(len(found) or 1)
        return found

    def covering(self, kinds: Kinds, square: int) -> list[int]:
        found: list[int] = []
        for kind in kinds:
            is_piece = kind not in self._covering
            found += [self.variable(kind, square)] if is_piece else self._covering[kind][square]
        self.budget.charge(len(kinds) + len(found) // 8)
        return found

    def within(self, kinds: Kinds, squares: Collection[int]) -> list[int]:
        """The variables of the sites of these kinds that lie wholly on these squares."""
        found = self.pieces(kinds, squares)
        if self.only_pieces or len(squares) == self.squares:
            return found
        area = set(squares)
        return [variable for variable in found if area.issuperset(self.site(variable).squares)]

    # Rows and gates

    def require(self, row: Row) -> None:
        self.budget.charge(len(row[0]) // 2 + 2)
        if row[2] > 0:
            self.rows[row] = None

    def with_rows(self, rows: Iterable[Row]) -> "Model":
        """The same problem with more rows. This one is left as it is."""
        other = copy(self)
        other.rows = self.rows | dict.fromkeys(row for row in rows if row[2] > 0)
        return other

    def gate_for(self, row: Row) -> int:
        """A literal that is true exactly when the row holds."""
        literals, weights, least = row
        self.budget.charge(len(literals) + 8)
        if len(literals) == least == 1 and weights is None:
            return literals[0]
        return self.gates.setdefault(row, self.variables + 1)

    def gate(self, literals: Iterable[int], least: int) -> int:
        return self.gate_for(at_least(literals, least))

    def any_of(self, literals: Iterable[int]) -> int:
        return self.gate(set(literals), 1)

    def all_of(self, literals: Iterable[int]) -> int:
        return -self.any_of(-literal for literal in literals)

    def values(self, placement: Placement) -> list[int]:
        """The value, 0 or 1, of each literal, which is its own index in the list."""
        value = [0] * (self.variables + 1) + [1] * self.variables
        for variable in placement:
            value[variable], value[-variable] = 1, 0
        for row, variable in self.gates.items():
            if holds(row, value):
                value[variable], value[-variable] = 1, 0
        return value

    def allows(self, placement: Placement) -> bool:
        value = self.values(placement)
        connected = all(connection.holds(value) for connection in self.connections)
        return connected and all(holds(row, value) for row in self.rows)

    # Symmetries

    def kind_images(self, squares: Sequence[int]) -> list[KindImage] | None:
        """What a permutation of the squares does to each kind, or None if one has no image.

        A tile may become another, as under a mirror, if each is the only one with its sites.
        """
        images: list[KindImage] = []
        for number, kind in enumerate(self.kinds):
            if kind.is_piece:
                images.append((number, squares))
                continue
            moved = [tuple(sorted(map(squares.__getitem__, site))) for site in kind.sites]
            sites, image = tuple(sorted(moved)), number
            if sites != kind.sites:
                before, after = self._tiles_with(kind.sites), self._tiles_with(sites)
                if before != [number] or len(after) != 1:
                    return None
                image = after[0]
            images.append((image, [self._index[image][site] for site in moved]))
        return images

    def _tiles_with(self, sites: tuple[Squares, ...]) -> list[int]:
        return [n for n, kind in enumerate(self.kinds) if kind.tile and kind.sites == sites]

    def site_images(self, squares: Sequence[int], kinds: Sequence[int]) -> list[int] | None:
        """Each placement variable's image when squares are moved and then kinds are renamed."""
        moved = self.kind_images(squares)
        if moved is None:
            return None
        image: list[int] = []
        for kind, indices in moved:
            old, new = self.kinds[kind], self.kinds[kinds[kind]]
            if (old.is_piece, old.sites) != (new.is_piece, new.sites):
                return None
            first = self._first[kinds[kind]]
            image += [first + index for index in indices]
        return image

    def images(self, squares: Sequence[int], kinds: Sequence[int]) -> list[int]:
        """Each literal's image, or 0 for one that has none."""
        image = [0, *(self.site_images(squares, kinds) or [0] * self.placement_variables)]
        image += [0] * len(self.gates)
        image += [-variable for variable in reversed(image[1:])]
        for row, variable in self.gates.items():
            twin = self.gates.get(renamed(row, image), 0)
            image[variable], image[-variable] = twin, -twin
        return image

    def is_symmetry(self, squares: Sequence[int], kinds: Sequence[int]) -> bool:
        """Whether these two permutations map the sites, rows and connections onto themselves."""
        image = self.images(squares, kinds)
        if 0 in image[1 : self.placement_variables + 1]:
            return False
        # A circuit is built in one order of the squares, but says just what its connection says.
        circuits = {connection.circuit for connection in self.connections}
        if not all(renamed(row, image) in self.rows or row in circuits for row in self.rows):
            return False
        if not self.connections:
            return True
        identity = [*range(self.variables + 1), *range(-self.variables, 0)]
        forms = {connection.form(identity) for connection in self.connections}
        return all(connection.form(image) in forms for connection in self.connections)

    # Reading and writing

    def read_placement(self, spec: Json, where: str) -> tuple[Placement, str]:
        """A table from each kind's name to its sites: a cell for a piece, or a list of cells."""
        placed, said = [], []
        for title, sites in sorted(table(spec, where).items()):
            kind = self.numbers[choice(title, where, self.numbers, "kind")]
            variables = [self._read_site(kind, *item) for item in items(sites, f"{where}.{title}")]
            if len(set(variables)) < len(variables):
                what = self.board.noun if self.kinds[kind].is_piece else self.noun([kind])
                raise BadInput(f"{where}.{title}: a {what} is listed twice")
            if variables:
                placed += variables
                said.append(f"{quoted(title)} {self._sites_in_words(kind, variables)}")
        return frozenset(placed), "; ".join(said) or f"no {self.noun(range(len(self.kinds)))}"

    def _read_site(self, kind: int, spec: Json, where: str) -> int:
        if self.kinds[kind].is_piece:
            return self.variable(kind, self.board.square(spec, where))
        variable = self.variable_at(kind, (self.board.square(*item) for item in items(spec, where)))
        if variable is None:
            what = "a move of this route" if self.kinds[kind].route else "a place for this tile"
            raise BadInput(f"{where}: {shown(spec)} is not {what}")
        return variable

    def _sites_in_words(self, kind: int, variables: list[int]) -> str:
        board = self.board
        sites = [[board.squares[square] for square in self.site(x).squares] for x in variables]
        if self.kinds[kind].is_piece:
            return f"at {board.named([cell for (cell,) in sites])}"
        if len(sites) > LONGEST_LIST:
            return f"with {counted(len(sites), f'listed {self.noun([kind])}')}"
        where = "moving between" if self.kinds[kind].route else "on"
        return f"{where} {listed(f'{{{board.named(cells)}}}' for cells in sites)}"

    def write_placement(self, placement: Placement) -> dict[str, Json]:
        """The inverse of `read_placement`."""
        written: dict[str, Json] = {kind.name: [] for kind in self.kinds}
        for number, squares in map(self.site, sorted(placement)):
            kind, cells = self.kinds[number], [list(self.board.squares[s]) for s in squares]
            written[kind.name].append(cells[0] if kind.is_piece else cells)
        return written

    def read_kinds(self, spec: Json, where: str) -> tuple[Kinds, str]:
        """One set of kinds: "all", a name, or a list of names. The words follow "piece"."""
        self.budget.charge(len(self.kinds))
        if spec == "all":
            return range(len(self.kinds)), ""
        names = items(spec, where, 1) if type(spec) is list else [(spec, where)]
        kinds = sorted({self.numbers[choice(*item, self.numbers, "kind")] for item in names})
        return kinds, f" of kind {listed(map(self._name, kinds), 'or')}"

    def read_kind_sets(self, spec: Json, where: str) -> tuple[list[Kinds], str]:
        """Sets of kinds that a rule treats separately: one set, "each", or a list of lists."""
        if spec == "each":
            self.budget.charge(len(self.kinds))
            return [[kind] for kind in range(len(self.kinds))], " of each kind separately"
        if type(spec) is list and any(type(member) is list for member in spec):
            sets = [self.read_kinds(*item) for item in items(spec, where)]
            words = ", and separately".join(words or " of any kind" for _, words in sets)
            return [kinds for kinds, _ in sets], words
        kinds, words = self.read_kinds(spec, where)
        return [kinds], words

    def kinds_in_words(self, kinds: Kinds) -> str:
        return f"the {'kinds' if len(kinds) > 1 else 'kind'} {listed(map(self._name, kinds))}"

    def _name(self, number: int) -> str:
        """A tile's name comes with its shape, as the name alone could mislead."""
        kind = self.kinds[number]
        if kind.tile:
            return f"{quoted(kind.name)} ({outline(kind.tile, self.board)})"
        return quoted(kind.name)

    def noun(self, *sets: Kinds) -> str:
        """What one site of these kinds is called."""
        kinds = [self.kinds[kind] for each in sets for kind in each]
        nouns = {"tile" if k.tile else "move" if k.route else self.terms.piece for k in kinds}
        return " or ".join(sorted(nouns))

    def holding(self, kinds: Kinds) -> str:
        """What is said of a square that one of these kinds is on."""
        if all(self.kinds[kind].is_piece for kind in kinds):
            return f"{self.terms.holds} a {self.terms.piece}"
        if all(self.kinds[kind].route for kind in kinds):
            return "is visited by a route"
        return f"is covered by a {self.noun(kinds)}"


def _terms(board: Board, kinds: list[Kind]) -> Terms:
    if board.shape != "graph":
        return Terms()
    if all(kind.moves.leaps for kind in kinds):
        return GRAPH_TERMS
    return GRAPH_TERMS._replace(attacks="attacks", attacked_by="attacked by")
