"""A board as the command line names it: 8x8, 4x4x4, hex:4, triangle:8, a FEN or a file."""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path

from ...kernel.data import choice, shown
from ...kernel.errors import BadInput
from ..expressions import evaluate
from ..text import is_file, read_text
from .source import Drawing, Reading, Source

SIDE = r"(?:[-+*/%()\s0-9]|[a-wyz](?![a-wyz]))+"  # an expression in one-letter parameters
SIDES = re.compile(rf"{SIDE}(?:[xX×]{SIDE})+")
THREE_WAY = re.compile(r"(hex|triangle):(.+)")


def read_board(
    text: str, kinds: Sequence[str], reading: Reading, parameters: Mapping[str, int] | None = None
) -> Drawing:
    if (sides := side_expressions(text)) is not None:
        size = [evaluate(side, parameters or {}, "board") for side in sides]
        three_way = THREE_WAY.fullmatch(text)
        return Drawing({three_way[1]: size[0]} if three_way else {"size": size})
    if is_file(Path(text)):
        return read_board_text(read_text(Path(text)), text, kinds, reading)
    if reading.format or _is_fen(text, reading.legend):
        return read_board_text(text, "board", kinds, reading)
    raise BadInput(
        f"board {shown(text)}: no such file, and not a size such as 8x8, 4x4x4, hex:4 or "
        "triangle:8, nor a FEN; an address or a game id is not read, so draw its grid in a file"
    )


def side_expressions(text: str) -> list[str] | None:
    """The sides of a board named by its size, or None if the text can only be a file's name."""
    if re.search("[a-wyz]", text) and is_file(Path(text)):
        return None
    if three_way := THREE_WAY.fullmatch(text):
        sides = [three_way[2]]
    elif SIDES.fullmatch(text):
        sides = re.split("[xX×]", text)
    else:
        return None
    return [re.sub(r"\b([0-9]+)([a-z(])", r"\1*\2", side) for side in sides]


def read_board_text(text: str, where: str, kinds: Sequence[str], reading: Reading) -> Drawing:
    """A diagram or a graph. Their readers are loaded only now, so a plain size starts quickly."""
    from . import foreign, graphs, lattices, notations
    from .diagrams import read_diagram

    source = Source(where, reading)
    if reading.format is not None:
        known = [*notations.FORMATS, "points", *graphs.FORMATS]
        choice(
            reading.format, "--board-format" if reading.flags else "board.format", known, "format"
        )
    form = reading.format or graphs.graph_format(text, where)
    if form is not None and form in graphs.FORMATS:
        if reading.legend or reading.shape or reading.size:
            raise BadInput(f"{where}: a graph has no legend, shape or size")
        return graphs.read_graph(text, form, source)
    drawn_moves = reading.route and "-" not in reading.legend and lattices.is_lattice(text)
    if form == "points" or (form is None and drawn_moves):
        return lattices.read_lattice(text, source)
    if form is not None:
        return read_diagram(text, where, kinds, reading)
    foreign.refuse_other_formats(text, source)
    likely = foreign.likely_graph_format(text)
    if likely is None:
        return read_diagram(text, where, kinds, reading)
    advice = f"this looks like a graph; if it is, say {reading.option('format', likely)}"
    if likely == "adjacency-matrix" and reading.legend.get("0") == "wall" and not reading.stored:
        grid = reading.option("format", notations.read_rows(text, source)[0])
        raise source.error(0, f"{advice} and give no legend; if it is a board, say {grid}")
    try:
        return read_diagram(text, where, kinds, reading)
    except BadInput as error:
        as_board = str(error).removeprefix(where).lstrip(",: ")
        raise source.error(0, f"{advice}. As a board it cannot be read: {as_board}") from None


def _is_fen(text: str, legend: Mapping[str, str]) -> bool:
    """Whether this is a FEN and not a mistyped path, whose letters are not all pieces."""
    from .notations import FEN

    fen = FEN.fullmatch(text)
    ranks = fen["ranks"] if fen else ""
    letters = all(c in "kqrbnp/*#-~" or c.isdigit() or c.isupper() or c in legend for c in ranks)
    return letters and (ranks.count("/") > 1 or any(map(str.isdigit, ranks)))
