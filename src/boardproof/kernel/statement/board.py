"""The geometry of a board.

A *cell* is a place in the board's frame, named by coordinates from 1. A *square* is a cell that
is not a wall. Squares are numbered from 0 in the order of their coordinates. The hexagon and the
triangle are parts of a square grid on which only one diagonal direction is a line.
"""

from collections.abc import Collection, Iterator, Sequence
from functools import cached_property
from itertools import product
from operator import add

from ..data import Json, choice, fields, integer, integers, items, name, quoted, shown, unexpected
from ..errors import BadInput
from ..limits import Limits
from .budget import Budget
from .words import LONGEST_LIST, counted, listed, points

Cell = tuple[int, ...]
Vector = tuple[int, ...]
SHAPES = ("size", "hex", "triangle", "graph")
WRAPS = {"cylinder": "cylinder", "torus": "torus", "mobius": "Möbius strip"}


class Board:
    def __init__(self, spec: Json, limits: Limits) -> None:
        fields(spec, "board", "", f"{' '.join(SHAPES)} wrap walls barred regions givens weights")
        shapes = [shape for shape in SHAPES if shape in spec]
        if len(shapes) != 1:
            raise BadInput("board: give exactly one of size, hex, triangle and graph")
        self.limits, self.budget = limits, Budget(limits)
        self.shape: str = shapes[0]
        self.noun = "vertex" if self.shape == "graph" else "square"
        self.size = self._read_size(spec[self.shape], f"board.{self.shape}")
        self.flat = self.shape == "size" and len(self.size) == 2
        self.wrap = choice(spec["wrap"], "board.wrap", WRAPS, "wrap") if "wrap" in spec else ""
        if self.wrap and not (self.flat or (self.shape, self.wrap) == ("size", "torus")):
            raise BadInput(f"board.wrap: this board cannot be a {WRAPS[self.wrap]}")

        self.cells: list[Cell] = list(product(*(range(1, side + 1) for side in self.size)))
        if self.shape == "hex":
            self.cells = [(r, c) for r, c in self.cells if abs(r - c) < spec["hex"]]
        if self.shape == "triangle":
            self.cells = [(r, c) for r, c in self.cells if c <= r]
        self.index = {cell: number for number, cell in enumerate(self.cells)}
        self.frame = frozenset(self.cells)
        walls = {self.square(*item) for item in items(spec.get("walls", []), "board.walls")}
        self.squares = [cell for number, cell in enumerate(self.cells) if number not in walls]
        if walls and not self.squares:
            raise BadInput("board.walls: no square is left")
        self.edges: list[tuple[Cell, Cell]] = []  # of a graph, each in both directions
        self.labels: list[str | int] = []  # of a graph's vertices, if the user gave any
        if self.shape == "graph":
            self._read_graph(spec["graph"])
        self.walled = bool(walls)
        if walls:
            self.index = {cell: number for number, cell in enumerate(self.squares)}

        self.words = self._shape_words()
        if walls:
            self.words += (
                f" with walls at {self.named([self.cells[wall] for wall in sorted(walls)])}"
            )
        # These are filled in once squares can be selected.
        self.barred: frozenset[int] = frozenset()
        self.regions: dict[str, frozenset[int]] = {}
        self.named_regions: set[str] = set()
        self.weights: dict[int, int] = {}  # of squares; any other weighs 1

    def _read_size(self, value: Json, where: str) -> tuple[int, ...]:
        if self.shape == "size":
            size = [integer(*item, least=1) for item in items(value, where, 1)]
            self.limits.require("depth", len(size), f"{where}: the number of dimensions")
        elif self.shape == "graph":
            vertices = fields(value, where, "vertices edges", "labels")["vertices"]
            size = [integer(vertices, f"{where}.vertices", 0)]
        else:
            side = integer(value, where, 1)
            size = [2 * side - 1 if self.shape == "hex" else side] * 2
        cells = 1
        for side in size:
            cells *= side
            self.limits.require("squares", cells, f"{where}: the board")
        self.budget.charge(cells * len(size))
        return tuple(size)

    def _read_graph(self, spec: Json) -> None:
        for edge, where in items(spec["edges"], "board.graph.edges"):
            if len(integers(edge, where)) != 2:
                raise unexpected(edge, where, "two vertices")
            one, other = (self.cells[self.square([end], where)] for end in edge)
            self.edges += [(one, other), (other, one)]
        if "labels" in spec:
            for label, where in items(spec["labels"], "board.graph.labels"):
                self.labels.append(label if type(label) is int else name(label, where))
            if not len(set(self.labels)) == len(self.labels) == len(self.cells):
                raise BadInput("board.graph.labels: give each vertex one label of its own")

    def _shape_words(self) -> str:
        if self.shape == "graph":
            edges = counted(sum(a < b for a, b in set(self.edges)), "listed edge")
            return f"the graph of {counted(self.size[0], 'vertex')} and {edges}"
        if self.shape == "hex":
            return f"the hexagon of side {(self.size[0] + 1) // 2}"
        if self.shape == "triangle":
            return f"the triangle of side {self.size[0]}"
        sides = "×".join(map(str, self.size)) if len(self.size) > 1 else f"{self.size[0]}-square"
        return f"the {sides} {WRAPS.get(self.wrap, 'board')}"

    def named(self, cells: Sequence[Cell], longest: int = LONGEST_LIST) -> str:
        """Cells in words: by their coordinates, or in a graph by their labels or numbers."""
        if self.shape != "graph" or len(cells) > longest:
            return points(cells, self.noun, longest=longest)
        return listed(quoted(self.labels[v - 1]) if self.labels else v for (v,) in cells)

    @property
    def step_cost(self) -> int:
        """The work of one call of `step`, which grows with the dimensions."""
        return 1 + len(self.size) // 4

    def square(self, value: Json, where: str) -> int:
        """The number of the square with these coordinates."""
        cell = tuple(integers(value, where))
        if cell not in self.index:
            numbers = "vertices" if self.shape == "graph" else "rows and columns"
            hint = f"; {numbers} count from 1" if 0 in cell else ""
            whole = "graph" if self.shape == "graph" else "board"
            raise BadInput(f"{where}: {shown(value)} is not a {self.noun} of this {whole}{hint}")
        return self.index[cell]

    def vector(self, value: Json, where: str) -> Vector:
        if self.shape == "graph":
            raise BadInput(f"{where}: a graph has no directions")
        if len(integers(value, where)) != len(self.size) or not any(value):
            raise unexpected(value, where, f"a vector of {len(self.size)} numbers, not all 0")
        self.limits.require("squares", max(map(abs, value)), f"{where}: the vector")
        return tuple(value)

    def step(self, cell: Cell, vector: Vector) -> tuple[Cell, Vector]:
        """Where one step leads, perhaps off the board, and the direction in which it goes on."""
        moved = tuple(map(add, cell, vector))
        if self.wrap == "torus":
            moved = tuple((x - 1) % side + 1 for x, side in zip(moved, self.size, strict=True))
        elif self.wrap:
            laps, column = divmod(moved[1] - 1, self.size[1])
            if self.wrap == "mobius" and laps % 2:
                return (self.size[0] + 1 - moved[0], column + 1), (-vector[0], vector[1])
            moved = (moved[0], column + 1)
        return moved, vector

    def stepped(self, cells: Collection[Cell], vector: Vector) -> Iterator[tuple[Cell, Cell]]:
        """Each cell, with where one step from it leads."""
        if self.wrap:
            return ((cell, self.step(cell, vector)[0]) for cell in cells)
        axes = ([cell[axis] + by for cell in cells] for axis, by in enumerate(vector))
        return zip(cells, zip(*axes, strict=True), strict=True)

    def beside(self, cell: Cell, leaps: Collection[Vector]) -> set[int]:
        """The other squares that lie one of these leaps from a cell, which may be a wall."""
        if self.shape == "graph":
            cells = self._adjacent.get(cell, []) if leaps else []
        else:
            cells = [self.step(cell, vector)[0] for vector in leaps]
        self.budget.charge(len(cells) * self.step_cost)
        return {self.index[other] for other in cells if other in self.index and other != cell}

    @cached_property
    def _adjacent(self) -> dict[Cell, list[Cell]]:
        adjacent: dict[Cell, list[Cell]] = {}
        for one, other in self.edges:
            adjacent.setdefault(one, []).append(other)
        return adjacent

    def ray(self, start: int, vector: Vector) -> Iterator[int]:
        """The squares that a rider passes, until an edge, a wall or its own square."""
        cell, vector = self.step(self.squares[start], vector)
        while self.index.get(cell, start) != start:
            yield self.index[cell]
            cell, vector = self.step(cell, vector)

    def lines(self, vector: Vector, cells: Collection[Cell]) -> list[list[int]]:
        """The squares of each unbroken line through `cells`. Not for a Möbius strip."""
        self.budget.charge(len(cells) * self.step_cost)
        after = dict(self.stepped(cells, vector))
        entered = set(after.values())
        lines = []
        for cell in [*(cell for cell in cells if cell not in entered), *cells]:  # then the loops
            line = []
            while cell in after:
                if cell in self.index:
                    line.append(self.index[cell])
                cell = after.pop(cell)
            if line:
                lines.append(line)
        return lines
