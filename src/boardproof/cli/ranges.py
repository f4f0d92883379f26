"""`--range`: the values of one parameter, or of two."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from ..formats.expressions import evaluate
from ..kernel.data import shown
from ..kernel.errors import BadInput
from ..store.terms import Point

RANGE = re.compile(r"([A-Za-z_]\w*)=([^.]+)\.\.([^.]*)")
END = 10**9  # of a range that has no LAST
MOST_EMPTY_ROWS = 1000  # in succession; a first range with no LAST ends there
SAMPLED_ROWS = 20  # that show whether the rows of a table grow


class Range(NamedTuple):
    name: str
    first: str
    last: str  # empty if it goes on

    def values(self, earlier: Point) -> range:
        last = self._end(self.last, earlier) if self.last else END
        return range(self._end(self.first, earlier), last + 1)

    def _end(self, text: str, earlier: Point) -> int:
        plain = re.fullmatch(r"-?[0-9]{1,9}", text)  # an expression has no leading zeros
        value = int(text) if plain else evaluate(text, earlier, f"--range {self.name}")
        if abs(value) >= END:
            raise BadInput(f"--range {self.name}: {shown(text)} has more than 9 digits")
        return value


def read_ranges(texts: list[str]) -> list[Range]:
    ranges = []
    for text in texts:
        if not (parts := RANGE.fullmatch(text.replace(" ", ""))):
            form = "NAME=FIRST..LAST, such as n=1..8"
            raise BadInput(f"--range: expected {form}, found {shown(text)}")
        ranges.append(Range(*parts.groups()))
    if len(ranges) > 2:
        raise BadInput("--range: a table has two ranges; fix other parameters with --set")
    if len(ranges) == 2:
        down, across = ranges
        if down.name == across.name:
            raise BadInput(f"--range: {down.name} is given twice")
        if not down.last and not across.last:
            raise BadInput("--range: only one of the two ranges can leave out its LAST")
        if across.name in re.findall(r"\w+", f"{down.first} {down.last}"):
            raise BadInput(f"--range: {down.name} depends on {across.name}, so it must come second")
    if next(rows(ranges), None) is None:
        empty = texts[-1] if ranges[0].values({}) else texts[0]
        raise BadInput(f"--range: {empty} is empty")
    return ranges


def rows(ranges: list[Range]) -> Iterator[Iterator[Point]]:
    """The points of each row that has any. With one range, each row is one point."""
    down, *across = ranges
    empty = 0
    for index in down.values({}):
        row = {down.name: index}
        if not across:
            yield iter([row])
        elif values := across[0].values(row):
            empty = 0
            yield _row(row, across[0].name, values)
        elif (empty := empty + 1) > MOST_EMPTY_ROWS and not down.last:
            return


def _row(row: Point, name: str, values: range) -> Iterator[Point]:
    return (row | {name: value} for value in values)


def is_triangle(ranges: list[Range]) -> bool:
    """Whether a table can be read only by rows: its rows grow, or it is one row or column."""
    down, *across = ranges
    indices = down.values({})[:SAMPLED_ROWS]
    if not across or len(indices) == 1:
        return True
    if not across[0].last:
        return False
    lengths = [len(across[0].values({down.name: index})) for index in indices]
    return lengths[-1] > lengths[0] or max(lengths) == 1
