"""Text that is no diagram, and what to do with it."""

import re
from pathlib import PurePath

from ..text import numbered_lines
from .source import Source

DRAW = "draw the grid instead, a row to a line"
EDGES = "save it as a list of edges, in a file that ends in .edges"
LIST = "list its squares in a problem file, under [board] as barred, walls or givens"
# The name of a format, what one of its lines starts with, its suffixes, and the advice.
FORMATS = [
    ("a puzz.link address", r"(https?://)?(puzz\.link|pzv\.jp|pzprxs\S*)/\S*\?", "", DRAW),
    ("a web address", r"https?://\S+$", "", DRAW),
    ("an HTML table", r"<table\b", ".html", "save it as CSV"),
    ("a pzprv3 file", r"pzprv3", "", "draw its grid in a file of its own, with # for a wall"),
    ("a game id of Tatham's puzzles", r"[0-9]+x[0-9]+\w*[:#][\w,]+$", "", DRAW),
    ("MiniZinc data", r"\w+\s*=\s*(\[\||array2d\b)", ".dzn", "keep only the rows, with no bars"),
    ("Essence data", r"letting\s+\w+\s*(=|be\b)|language\s+E(SSENCE|ssence)", ".param", LIST),
    ("a Graphviz graph", r"(strict\s+)?(di)?graph\s*\w*\s*\{", ".dot .gv", EDGES),
    ("a Matrix Market file", r"%%MatrixMarket", ".mtx", EDGES),
    ("a problem file", r"\[board\]|(pieces|rules)\s*=\s*\[", ".toml", "give it as the PROBLEM"),
]


def refuse_other_formats(text: str, source: Source) -> None:
    """An address may also be a caption that credits a drawing's source."""
    lines, suffix = numbered_lines(text), PurePath(source.where).suffix.lower()
    for name, start, suffixes, advice in FORMATS:
        pattern = re.compile(rf"\s*(?:{start})")
        line = next((number for number, line in lines if pattern.match(line)), 0)
        credit = advice is DRAW and len(lines) > 2
        if (line and not credit) or suffix in suffixes.split():
            raise source.error(line, f"this is {name}, which is not read; {advice}")


def likely_graph_format(text: str) -> str | None:
    """The format of a graph that this text looks like. It only words an error."""
    lines = [line.strip() for _, line in numbered_lines(text[:100_000])]
    lines = [line for line in lines if not line.startswith(("#", "%"))]
    words = [re.findall(r"\w+", re.sub(r"\{'.*\}|\.\d+", "", line)) for line in lines]
    if not lines or any(re.search(r"(?<!\d)\.|#", line) for line in lines[1:]):
        return None
    if all(map(_is_graph6, lines)):
        return "graph6"
    if is_adjacency_matrix([list("".join(row)) for row in words if {*"".join(row)} <= {"0", "1"}]):
        return "adjacency-matrix"
    if sum(":" in line for line in lines) > len(lines) // 2:
        return "adjacency-list"
    pairs = re.findall(r"[\[(]\s*['\"]?\w+['\"]?\s*,\s*['\"]?\w+['\"]?\s*[\])]", text[:100_000])
    if len(pairs) > 2 or (len(words) > 2 and {len(row) for row in words[1:-1]} == {2}):
        return "edge-list"
    firsts = [row[0] for row in words if row]
    numbers = all(word.isdigit() for row in words for word in row)
    uneven = len({len(row) for row in words}) > 1
    return "adjacency-list" if numbers and uneven and len({*firsts}) == len(firsts) > 2 else None


def is_adjacency_matrix(rows: list[list[str]]) -> bool:
    square = len(rows) > 2 and all(len(row) == len(rows) for row in rows)
    return (
        square
        and {mark for row in rows for mark in row} == {"0", "1"}
        and all(row[n] == "0" for n, row in enumerate(rows))
        and rows == [list(column) for column in zip(*rows, strict=True)]
    )


def _is_graph6(text: str) -> bool:
    """The first character gives the number of vertices, and so the length."""
    vertices = ord(text[0]) - 63
    length = 1 + (vertices * (vertices - 1) // 2 + 5) // 6
    return bool(re.fullmatch(":?[?-~]+", text)) and (text[0] in ":~" or len(text) == length)
