"""A route drawn on a grid of points, with the given moves and the clues of Slitherlink.

+--+  +
|3  1
+  +  +
"""

import re

from ...kernel.data import Json, shown
from ..text import numbered_lines
from .source import Drawing, Source, Squares

POINT = "[+.·•o]"
POINTS = re.compile(rf"\s*{POINT}((-+| +){POINT})+\s*")


def is_lattice(text: str) -> bool:
    """Whether points are drawn apart as +, or joined, but not all joined as boxes are."""
    rows = [line.strip() for _, line in numbered_lines(text) if POINTS.fullmatch(line)]
    drawn = " ".join(rows)
    return len(rows) > 1 and any(" " in row for row in rows) and bool(re.search(r"[-+]", drawn))


def read_lattice(text: str, source: Source) -> Drawing:
    lines = dict(numbered_lines(text))
    numbers = [number for number, line in lines.items() if POINTS.fullmatch(line)]
    if not numbers:
        raise source.error(0, "no row of points is drawn, such as + + +")
    columns = [point.start() for point in re.finditer(POINT, lines[numbers[0]])]
    moves: list[Squares] = []
    clues: list[Json] = []
    for number, line in lines.items():
        row, half = divmod(number - numbers[0] + 2, 2)
        if not numbers[0] <= number <= numbers[-1]:
            if not re.search(r"[^\W\d_]{3}", line):
                raise source.error(number, f"{shown(line)} is outside the points")
            source.skipped.append(number)
        elif not half:
            if number not in numbers or [p.start() for p in re.finditer(POINT, line)] != columns:
                raise source.error(number, "expected a row of points, in line with the first")
            joined = [c for c, at in enumerate(columns, 1) if line[at + 1 : at + 2] == "-"]
            moves += [[[row, column], [row, column + 1]] for column in joined]
        else:
            for mark in re.finditer(r"\S", line):
                column = sum(at <= mark.start() for at in columns)
                if mark[0] == "|" and mark.start() in columns:
                    moves.append([[row, column], [row + 1, column]])
                elif (
                    mark[0] in "01234" and mark.start() not in columns and 0 < column < len(columns)
                ):
                    clues.append({"at": [row, column], "exactly": int(mark[0])})
                else:
                    expected = "| under a point, or a clue from 0 to 4 between points"
                    raise source.error(number, f"expected {expected}, found {shown(mark[0])}")
    if 2 * len(numbers) - 1 != numbers[-1] - numbers[0] + 1:
        raise source.error(numbers[0], "leave one line between each two rows of points")
    size = {"size": [len(numbers), len(columns)]}
    marks = [
        {"mark": "- |", "meaning": "given move", "count": len(moves)},
        {"mark": "digits", "meaning": "free+sides", "count": len(clues)},
    ]
    read_as = {"source": source.where, "format": "points", **size, "marks": marks}
    rules = [{"rule": "loop-clues", "clues": clues}] if clues else []
    return Drawing(size, read_as | {"skipped": source.skipped}, rules=rules, moves=moves)
