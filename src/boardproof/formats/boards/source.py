"""The options for reading a drawing, and what reading gives. A *mark* is the text in one cell."""

import json
import shlex
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from ...kernel.data import Json
from ...kernel.errors import BadInput
from ...kernel.limits import Limits

LONGEST = 3_000_000  # characters in a drawing, and cells in the grid that it stands for
BLANK = ""  # the mark of an empty field or box
GAP = " "  # the mark of a cell that a ragged drawing leaves out
SHADED = "///"
WORK_PER_EDGE = 24  # what the kernel charges for reading one, against the limit `grounded`
NO_LOOP = "a loop has no meaning, as no piece attacks itself"

Lines = dict[int, str]  # by number
Cell = tuple[int, int]
Squares = list[list[int]]


class Reading(NamedTuple):
    """How the user said to read a drawing."""

    legend: Mapping[str, str] = {}
    shape: str | None = None
    size: Sequence[int] | None = None
    format: str | None = None
    stored: bool = False  # it belongs to a problem file, where the whole table of marks holds
    flags: bool = False  # advice names flags, and not a board's keys
    inherited: Mapping[str, str] = {}  # the legend of the problem whose board this replaces
    wrapped: bool = False
    route: bool = False  # the problem is about a route, so moves may be drawn
    limits: Limits | None = None

    def option(self, key: str, value: Json) -> str:
        """How to give `shape`, `size` or `format` this value."""
        if not self.flags:
            return f"{key} = {json.dumps(value)}"
        if key == "size":
            return f"--size {value[0]}x{value[1]}"
        return f"--{'board-format' if key == 'format' else key} {value}"

    def entry(self, mark: str, meaning: str) -> str:
        """How to give a mark this meaning."""
        if not self.flags:
            return f'legend = {{ {json.dumps(mark, ensure_ascii=False)} = "{meaning}" }}'
        separator = "=" if mark.startswith("-") else " "
        return f"--legend{separator}{shlex.quote(f'{mark}={meaning}')}"


class Row(NamedTuple):
    """A line that has been cut into marks. It may turn out to be a caption."""

    line: int  # 0 if it was never text
    marks: list[str]
    text: str = ""
    at: Sequence[int] = ()  # how far from the left each mark starts, where that can matter
    packed: bool = False  # each character is a mark

    def cut(self, left: int, right: int) -> "Row":
        """Without so many marks at each end."""
        end = len(self.marks) - right
        return self._replace(marks=self.marks[left:end], at=self.at[left:end])


def filled(row: Row) -> list[str]:
    return [mark for mark in row.marks if mark]


@dataclass
class Source:
    """One drawing while it is read."""

    where: str
    reading: Reading
    symbols: Collection[str] = ()  # the marks that may mean something
    free: Collection[str] = ()  # those that mean a free square
    names: bool = False  # any other mark is a region's name
    spaces: bool = False  # the legend makes each space a cell
    skipped: list[int] = field(default_factory=list)  # the lines that held words, and no row

    def place(self, line: int) -> str:
        return f"{self.where}, line {line}" if line else self.where

    def error(self, line: int, cause: str) -> BadInput:
        return BadInput(f"{self.place(line)}: {cause}")

    def require_room(self, vertices: int, edges: int, line: int = 0) -> None:
        """Refuse a graph that the kernel would, before it is built."""
        if limits := self.reading.limits:
            graph = f"{self.place(line)}: a graph of"
            limits.require("squares", vertices, f"{graph} {vertices:,} vertices")
            limits.require("grounded", WORK_PER_EDGE * edges, f"{graph} {edges:,} edges")

    def is_padded(self, rows: list[Row]) -> bool:
        """Whether a sheet's free squares are written out, so that empty lines are padding."""
        written = {mark for row in rows for mark in filled(row)}
        return not self.spaces and (self.names or not written.isdisjoint(self.free))

    def knows(self, mark: str) -> bool:
        return mark in self.symbols or (len(mark) > 1 and mark.casefold() in self.symbols)


class Drawing(NamedTuple):
    """All that a board's file or diagram states."""

    board: dict[str, Json]  # the kernel's board table
    read_as: dict[str, Json] | None = None
    pieces: Sequence[Json] = ()  # the kinds that are drawn, beyond those asked for
    rules: Sequence[Json] = ()  # the clues
    targets: Sequence[list[int]] = ()  # the squares that must be dominated
    ends: Sequence[list[int]] = ()  # of a route
    moves: Sequence[Squares] = ()  # its given moves
    start: list[int] | None = None  # its square that is numbered 1
    nodes: Sequence[Any] = ()  # the user's name for each vertex, unless they count from 1
