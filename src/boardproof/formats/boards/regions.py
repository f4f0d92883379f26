"""A diagram of regions, in which each mark is the name of its square's region."""

import re
from unicodedata import normalize

from ...kernel.data import Json, integers, items, name, shown, table
from ...kernel.errors import BadInput
from ...kernel.statement.board import SHAPES
from .foreign import refuse_other_formats
from .grids import Grid, read_grid, size_in_words
from .legends import BARRED, DASHES, FREE, WALL, Legend, read_as
from .source import BLANK, Drawing, Reading, Squares

NAME = re.compile(r"#[0-9a-fA-F]{6}|[^\W_](.*[^\W_])?")  # a colour may be written #ff0000
LETTERS = 26  # with more regions than this, a and A may well be two


def with_regions(board: dict[str, Json], drawing: Json, where: str, reading: Reading) -> Drawing:
    """The board with the regions that are drawn, and any walls and bars drawn among them.

    A board with no size yet takes that of a square diagram, or the one written above it.
    """
    frame = {key: value for key, value in board.items() if key in SHAPES}
    size = integers(frame["size"], "board.size") if "size" in frame else reading.size
    if "graph" in frame or (size is not None and len(size) != 2):
        raise BadInput(f"{where}: regions can be drawn only for a board of two dimensions")
    shape = reading.shape or next((key for key in ("hex", "triangle") if key in frame), None)
    legend = Legend(reading._replace(size=size, shape=shape), [], names=True)
    if type(drawing) is str and reading.format is None:
        refuse_other_formats(drawing, legend.source(where))
    grid = read_grid(drawing, legend.source(where))
    if frame and grid.frame != frame:
        sizes = f"{size_in_words(grid.frame)}, the board {size_in_words(frame)}"
        raise BadInput(f"{where}: the regions are {sizes}")
    marks = list(dict.fromkeys(grid.marks.values()))
    legend.require_drawn(marks, grid)
    stated = {mark: meaning.holds for mark in marks if (meaning := legend.stated(mark))}
    walls = {tuple(integers(*wall)) for wall in items(board.get("walls", []), "board.walls")}
    ground: dict[str, Squares] = {}
    regions: dict[str, Squares] = {}
    for cell, mark in grid.marks.items():
        if cell not in walls:
            squares = (
                ground.setdefault(stated[mark], [])
                if mark in stated
                else regions.setdefault(mark, [])
            )
            squares.append(list(cell))
    _require_names(regions, grid)
    if FREE in ground and BLANK in stated and BLANK not in legend.entries and not reading.stored:
        advice = f"name it, or say {reading.entry('space', FREE)}"
        raise grid.error(BLANK, f"this square is in no region; {advice}")
    listed = table(board.get("regions", {}), "board.regions")
    if repeated := regions.keys() & listed:
        raise BadInput(f"{where}: the board already has a region {shown(min(repeated))}")
    marked = grid.frame | board | {"regions": listed | dict(sorted(regions.items()))}
    if WALL in ground:
        marked["walls"] = sorted([*board.get("walls", []), *ground[WALL]])
    if BARRED in ground:
        barred = ground[BARRED]
        marked["barred"] = {"any": [board["barred"], barred]} if "barred" in board else barred
    return Drawing(marked, read_as(grid, dict.fromkeys(marks, "region") | stated))


def _require_names(regions: dict[str, Squares], grid: Grid) -> None:
    reading = grid.source.reading
    if not regions:
        raise grid.source.error(0, "no region is drawn; give each square its region's letter")
    words = [title for title in regions if not title.isdigit()]
    if len(words) == 1 < len(words[0]) and len(regions) > 2 and not reading.stored:
        raise grid.error(words[0], f"{shown(words[0])} stands among numbered regions; number it")
    spellings: dict[str, str] = {}
    for title in regions:
        if title in DASHES or (title.isascii() and not NAME.fullmatch(title)):
            options = " or ".join(reading.entry(title, ground) for ground in (WALL, BARRED, FREE))
            advice = f"say {options}" if len(title) == 1 else "delete it if it is a note"
            raise grid.error(title, f"{shown(title)} cannot be a region's name; {advice}")
        row, column = regions[title][0]
        name(title, grid.source.place(grid.lines[row, column]))
        spelling = "".join(normalize("NFKC", title).casefold().split()).lstrip("0")
        other = spellings.setdefault(spelling, title)
        if len(regions[title]) == 1 and (start := re.split(r"[\s(]", title)[0]) in regions:
            other = other if start == title else start  # with a note after it
        if other != title and len(regions) <= LETTERS and not reading.stored:
            cause = f"{shown(other)} and {shown(title)} may be one region"
            raise grid.error(title, f"{cause}; spell them alike, or give one another name")
