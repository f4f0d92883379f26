"""A diagram of a board: its walls, barred squares, given pieces and clues."""

import re
from collections.abc import Mapping, Sequence
from itertools import pairwise

from ...kernel.data import Json, shown
from .grids import Grid, read_grid
from .legends import BARRED, DASHES, DIGITS, FREE, GIVEN, GROUND, WALL, Legend, Meaning, read_as
from .source import SHADED, Cell, Drawing, Reading, Squares

BLACK_PAWN = {"name": "black pawn", "moves": {"leaps": [[1, -1], [1, 1]], "directions": "one-way"}}
NEIGHBOURS = {"beside": "wazir", "around": "king"}


def read_diagram(drawing: Json, where: str, kinds: Sequence[str], reading: Reading) -> Drawing:
    """From text or a list of rows. Unless it is stored, it may hold chess pieces beyond `kinds`."""
    legend = Legend(reading, kinds)
    grid = read_grid(drawing, legend.source(where))
    meanings = legend.meanings(grid)
    cells = {cell: meanings[mark] for cell, mark in grid.marks.items()}
    _require_likely_marks(grid, meanings, legend)
    _require_possible_clues(grid, cells)

    holding: dict[str, Squares] = {}
    roles: dict[str, dict[Cell, int | None]] = {}
    for cell, meaning in cells.items():
        holding.setdefault(meaning.holds, []).append(list(cell))
        roles.setdefault(meaning.role, {})[cell] = meaning.number
    board = dict(grid.frame)
    for key, ground in (("walls", WALL), ("barred", BARRED)):
        if ground in holding:
            board[key] = holding[ground]
    givens = {kind: holding[kind] for kind in sorted(holding) if kind not in GROUND}
    if givens:
        board["givens"] = givens
    rules = [
        {"rule": "clues", "beside": NEIGHBOURS[role], "clues": _clues(roles[role])}
        for role in roles
        if role in NEIGHBOURS
    ]
    if "sides" in roles:  # the cells that are drawn lie between the route's points
        if holding.keys() != {FREE} or "size" not in board:
            raise grid.source.error(0, "clues about sides need a rectangle of free cells")
        board["size"] = [side + 1 for side in board["size"]]
        rules.append({"rule": "loop-clues", "clues": _clues(roles["sides"])})
    return Drawing(
        board,
        read_as(grid, meanings),
        [BLACK_PAWN if kind == "black pawn" else kind for kind in givens if kind not in kinds],
        rules,
        targets=[list(cell) for cell in roles.get("dominated", {})],
        ends=[list(cell) for cell in roles.get("end", {})],
        moves=_moves_in_order(roles.get("order", {}), grid),
        start=next((list(cell) for cell, n in roles.get("order", {}).items() if n == 1), None),
    )


def read_placement(drawing: Json, kinds: list[str]) -> dict[str, Squares]:
    """The pieces of a diagram whose letters stand for these kinds, as the kernel lists them."""
    board = read_diagram(drawing, "diagram", kinds, Reading(stored=True)).board
    return dict(board.get("givens", {}))


def _clues(numbers: Mapping[Cell, int | None]) -> list[Json]:
    return [{"at": list(cell), "exactly": number} for cell, number in numbers.items()]


def _moves_in_order(numbers: Mapping[Cell, int | None], grid: Grid) -> list[Squares]:
    order = sorted((number or 0, cell) for cell, number in numbers.items())
    for (before, _), (number, cell) in pairwise(order):
        if number != before + 1:
            cause = f"{number} comes after {before}; a route's given squares must count up by one"
            raise grid.error(grid.marks[cell], cause)
    return [[list(one), list(other)] for (_, one), (_, other) in pairwise(order)]


def _require_likely_marks(grid: Grid, meanings: Mapping[str, Meaning], legend: Legend) -> None:
    """Refuse marks that people use in another way in just such a drawing, unless explained."""
    reading, entry = legend.reading, legend.reading.entry
    unexplained = [mark for mark in meanings if mark not in legend.entries]
    holdings = {meaning.holds for meaning in meanings.values()}
    for mark in unexplained if FREE not in holdings else []:
        twin = mark == GIVEN and list(meanings.values()).count(meanings[mark]) > 1
        if twin or (mark in (*DASHES, "#") and holdings <= {WALL, BARRED}):
            cause = f"no square is free, as {shown(mark)} means {meanings[mark]}"
            raise grid.error(
                mark, f"{cause}; say {entry(mark, FREE)} or {entry(mark, str(meanings[mark]))}"
            )
    if reading.stored:
        return
    if "#" in unexplained and any(meaning.role == "around" for meaning in meanings.values()):
        covered = f"{entry('#', FREE)}, with {entry('.', BARRED)} for any opened cells"
        raise grid.error("#", f'if "#" is a covered cell, say {covered}; or say {entry("#", WALL)}')
    for mark in {"#", SHADED} & {*unexplained} if len(grid.marks) > 15 else ():
        colours = {
            (sum(cell) % 2, text == mark)
            for cell, text in grid.marks.items()
            if meanings[text].holds in GROUND
        }
        if colours in ({(0, True), (1, False)}, {(0, False), (1, True)}):
            advice = f"say {entry(mark, FREE)} or {entry(mark, str(meanings[mark]))}"
            raise grid.error(mark, f"{shown(mark)} may only shade one colour; {advice}")
    for mark, meaning in meanings.items():
        numbered = re.fullmatch(r"(\D*)([0-9])", mark)
        if not numbered or meaning not in (Meaning(WALL), Meaning(BARRED)):
            continue
        near = "beside" if meaning.holds == WALL else "around"
        cause = f"the number in {shown(mark)} would be lost; if it is a clue, say"
        if mark in unexplained:
            plain = f"name each number, as in {entry(mark, meaning.holds)}"
            raise grid.error(mark, f"{cause} {entry(DIGITS, f'{meaning}+{near}')}; if not, {plain}")
        if numbered[1] and legend.entries.get(numbered[1]) == meaning:
            clue = entry(mark, f"{numbered[2]}+{near}")
            raise grid.error(mark, f"{cause} {clue}; if not, draw it as {shown(numbered[1])}")


def _require_possible_clues(grid: Grid, cells: Mapping[Cell, Meaning]) -> None:
    """A number above its cell's neighbours is a code, such as 5 for a wall with no clue."""
    reading = grid.source.reading
    steps = {"beside": [(0, 1), (1, 0), (0, -1), (-1, 0)]}
    steps["around"] = [*steps["beside"], (1, 1), (1, -1), (-1, 1), (-1, -1)]
    for (row, column), meaning in cells.items():
        if meaning.number is None or meaning.role == "order":
            continue
        near = steps.get(meaning.role, steps["beside"])
        most = len(near) if "size" in grid.frame else 6
        if meaning.role in steps and not (reading.stored or reading.wrapped or reading.shape):
            most = sum((row + down, column + right) in cells for down, right in near)
        if meaning.number > most:
            mark = grid.marks[row, column]
            cause = f"the clue {meaning.number} at ({row},{column}) has only {most} neighbours"
            options = " or ".join(reading.entry(mark, ground) for ground in (WALL, FREE))
            raise grid.source.error(
                grid.lines[row, column], f"{cause}; if it is no clue, say {options}"
            )
