"""A grounded problem: 0-1 variables, and rows that a placement must satisfy.

Variable 1 + kind × squares + square says that a piece of that kind stands on that square. A
*literal* is a variable or its negative. A *row* is a linear constraint on literals, as in `rows`.
A *gate* is a later variable that is true exactly when its own row holds, so a placement fixes every
variable.
"""

from collections.abc import Iterable, Sequence
from copy import copy
from typing import NamedTuple

from ..data import Json, choice, items, quoted, table
from ..errors import BadInput
from .board import Board
from .moves import Kind
from .rows import Row, at_least, holds, renamed
from .words import listed, points

Placement = frozenset[int]  # the placement variables that are true
Kinds = Sequence[int]
Link = tuple[tuple[int, ...], ...]  # (pieces, literals): they are joined if the literals are true


class Site(NamedTuple):
    kind: int
    squares: tuple[int, ...]  # in order: one for a piece, two for a move, any number for a tile


class Connectivity(NamedTuple):
    """A constraint: the nodes that are present form at most one component."""

    nodes: tuple[int, ...]  # for each, the literal that says that it is present
    # Each is two nodes' indices, which are joined if both are present and the literals are true.
    links: tuple[tuple[int, int, tuple[int, ...]], ...]
    circuit: Row | None = None  # a row of the model that says the same by gates, if there is one


class Model:
    def __init__(self, board: Board, kinds: list[Kind], shared: bool) -> None:
        self.board, self.kinds, self.shared = board, kinds, shared
        self.numbers = {kind.name: number for number, kind in enumerate(kinds)}
        self.squares = len(board.squares)
        self.placement_variables = len(kinds) * self.squares  # they come first, from 1
        self.givens: Placement = frozenset()
        self.gates: dict[Row, int] = {}
        self.rows: dict[Row, None] = {}  # a set that keeps its order
        self.connections: list[Connectivity] = []
        self.splits: dict[frozenset[Link], int] = {}  # "these links leave several groups"

    @property
    def variables(self) -> int:
        return self.placement_variables + len(self.gates)

    def variable(self, kind: int, square: int) -> int:
        return 1 + kind * self.squares + square

    def locate(self, variable: int) -> tuple[int, int]:
        """The kind and the square of a placement variable."""
        return divmod(variable - 1, self.squares)

    def site(self, variable: int) -> Site:
        kind, square = self.locate(variable)
        return Site(kind, (square,))

    def variables_of(self, kind: int) -> range:
        return range(self.variable(kind, 0), self.variable(kind + 1, 0))

    def write_placement(self, placement: Placement) -> dict[str, Json]:
        table: dict[str, Json] = {kind.name: [] for kind in self.kinds}
        for kind, squares in map(self.site, sorted(placement)):
            table[self.kinds[kind].name].append(list(self.board.squares[squares[0]]))
        return table

    def pieces(self, kinds: Kinds, squares: Iterable[int]) -> list[int]:
        """The placement variables of these kinds on these squares."""
        found = [self.variable(kind, square) for square in squares for kind in kinds]
        self.board.spend(len(found))
        return found

    def require(self, row: Row) -> None:
        self.board.spend(len(row[0]) // 2 + 2)
        if row[2] > 0:
            self.rows[row] = None

    def with_rows(self, rows: Iterable[Row]) -> "Model":
        """The same problem with more rows. This one is left as it is."""
        other = copy(self)
        other.rows = self.rows | dict.fromkeys(row for row in rows if row[2] > 0)
        return other

    def gate(self, literals: Iterable[int], least: int) -> int:
        """A literal that is true exactly when at least `least` of the literals are."""
        threshold = at_least(literals, least)
        self.board.spend(len(threshold[0]) + 8)
        if len(threshold[0]) == least == 1:
            return threshold[0][0]
        return self.gates.setdefault(threshold, self.variables + 1)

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
        return all(holds(row, value) for row in self.rows)

    def images(self, squares: Sequence[int], kinds: Sequence[int]) -> list[int]:
        """Each literal's image when squares and kinds are permuted; 0 for a gate with none."""
        image = [0, *(self.variable(kind, square) for kind in kinds for square in squares)]
        image += [0] * len(self.gates)
        image += [-variable for variable in reversed(image[1:])]
        for row, variable in self.gates.items():
            twin = self.gates.get(renamed(row, image), 0)
            image[variable], image[-variable] = twin, -twin
        # Such a gate is built in one order of the squares, but its value depends only on its links.
        for links, variable in self.splits.items():
            moved = (tuple(tuple(sorted(image[x] for x in xs)) for xs in link) for link in links)
            twin = self.splits.get(frozenset(moved), 0)
            image[variable], image[-variable] = twin, -twin
        return image

    def is_symmetry(self, squares: Sequence[int], kinds: Sequence[int]) -> bool:
        """Whether these two permutations map the rows onto themselves."""
        image = self.images(squares, kinds)
        return all(renamed(row, image) in self.rows for row in self.rows)

    def read_placement(self, spec: Json, where: str) -> tuple[Placement, str]:
        """A table from each kind's name to its squares."""
        placed, said = [], []
        for title, cells in sorted(table(spec, where).items()):
            kind = self.numbers[choice(title, where, self.numbers, "kind")]
            squares = [self.board.square(*item) for item in items(cells, f"{where}.{title}")]
            if len(set(squares)) < len(squares):
                raise BadInput(f"{where}.{title}: a square is listed twice")
            placed += [self.variable(kind, square) for square in squares]
            said += [f"{quoted(title)} at {points(cells)}"] if cells else []
        return frozenset(placed), "; ".join(said) or "no piece"

    def read_kinds(self, spec: Json, where: str) -> tuple[Kinds, str]:
        """One set of kinds: "all", a name, or a list of names. The words follow "piece"."""
        self.board.spend(len(self.kinds))
        if spec == "all":
            return range(len(self.kinds)), ""
        names = items(spec, where, 1) if type(spec) is list else [(spec, where)]
        kinds = sorted({self.numbers[choice(*item, self.numbers, "kind")] for item in names})
        return kinds, f" of kind {listed((quoted(self.kinds[k].name) for k in kinds), 'or')}"

    def kinds_in_words(self, kinds: Kinds) -> str:
        names = listed(quoted(self.kinds[kind].name) for kind in kinds)
        return f"the kind{'s' * (len(kinds) > 1)} {names}"

    def read_kind_sets(self, spec: Json, where: str) -> tuple[list[Kinds], str]:
        """Sets of kinds that a rule treats separately: one set, "each", or a list of lists."""
        if spec == "each":
            self.board.spend(len(self.kinds))
            return [[kind] for kind in range(len(self.kinds))], " of each kind separately"
        if type(spec) is list and any(type(member) is list for member in spec):
            sets = [self.read_kinds(*item) for item in items(spec, where)]
            words = ", and separately".join(words or " of any kind" for _, words in sets)
            return [kinds for kinds, _ in sets], words
        kinds, words = self.read_kinds(spec, where)
        return [kinds], words
