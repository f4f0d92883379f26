"""Edge lists, adjacency lists and adjacency matrices, as NetworkX graphs.

NetworkX's own parsers pass over a line that they cannot use, so each line is checked here first.
"""

import re
from typing import Any
from unicodedata import normalize

from ...kernel.data import shown
from ..text import numbered_lines
from . import tables
from .source import NO_LOOP, Row, Source, filled

NUMBER = re.compile(r"-?[0-9]{1,18}")
ENTRY = re.compile(r"[01](\.0*)?([eE]\+00)?|")
UNREAD = re.compile(r"(^|\s)(#|%|//|```).*|\{'.*\}|\{\}|^sep=.$")  # comments, and an edge's data
HEADINGS = (["source", "target"], ["from", "to"], ["src", "dst"], ["node1", "node2"])


def adjacency_list(text: str, source: Source) -> Any:
    return _joined([row.marks for row in _rows(text, source)], source)


def edge_list(text: str, source: Source) -> Any:
    """A line may give an edge's weight, and the first may be the number of vertices."""
    rows = _rows(text, source)
    header = rows.pop(0) if rows and len(rows[0].marks) == 1 else None
    if not rows:
        raise source.error(0, "no edge is listed")
    if header is None:
        _require_first_is_edge(rows, source)
    for line, words, *_ in rows:
        if len(words) != 2 and not (len(words) == 3 and re.fullmatch(r"[-+.,\de]+", words[2])):
            raise source.error(line, f"expected two vertices, found {shown(' '.join(words))}")
        if words[0] == words[1]:
            raise source.error(line, NO_LOOP)
    graph = _joined([row.marks[:2] for row in rows], source)
    if header and not NUMBER.fullmatch(header.marks[0]):
        source.skipped.append(header.line)
    elif header and (vertices := int(header.marks[0])) != len(graph):
        source.require_room(vertices, 0, header.line)
        every = range(vertices) if 0 in graph else range(1, vertices + 1)
        if vertices == len(rows) or not all(type(node) is int and node in every for node in graph):
            cause = f"{vertices} may not be the number of vertices, as the edges join {len(graph)}"
            raise source.error(header.line, f"{cause}; delete it, or write an adjacency list")
        graph.add_nodes_from(every)
    return graph


def adjacency_matrix(text: str, source: Source) -> Any:
    """Its rows and columns may be labelled. If not, they count from 1."""
    import networkx
    import numpy

    nodes, rows = _matrix(text, source)
    for row in rows:
        if len(row.marks) != len(rows):
            cause = f"{len(row.marks)} entries, in a matrix of {len(rows)} rows"
            raise source.error(row.line, cause)
        if not _are_entries(row.marks):
            raise source.error(row.line, "each entry must be 0 or 1")
    ones = numpy.array([[mark.startswith("1") for mark in row.marks] for row in rows])
    for row, column in numpy.argwhere(ones > ones.T):
        cause = f"the matrix is not symmetric at {nodes[row]}, {nodes[column]}"
        raise source.error(rows[row].line, cause)
    labels = map(int, nodes) if all(map(NUMBER.fullmatch, nodes)) else nodes
    return networkx.relabel_nodes(networkx.from_numpy_array(ones), dict(enumerate(labels)))


def _matrix(text: str, source: Source) -> tuple[list[str], list[Row]]:
    """The vertices' names, and the rows without them."""
    from .notations import read_rows

    entries = Source(source.where, source.reading._replace(format=None), {"0", "1"})
    _, lines = read_rows(text, entries)
    numeric = [n for n, row in enumerate(lines) if filled(row)[1:] and _are_entries(row.marks[1:])]
    if not numeric:
        raise source.error(0, "no row of 0s and 1s is here")
    above, rows = lines[: numeric[0]], lines[numeric[0] : numeric[-1] + 1]
    source.skipped += [row.line for row in above + lines[numeric[-1] + 1 :] if filled(row)]
    if not any(row.marks[-1] for row in rows if row.marks):  # a separator ends each line
        rows = [row.cut(0, 1) for row in rows]
    nodes = [str(number) for number in range(1, len(rows) + 1)]
    firsts = [row.marks[0] for row in rows if len(row.marks) == len(rows) + 1]
    if len({*firsts}) == len(rows) > 2:
        nodes, rows = firsts, [row.cut(1, 0) for row in rows]
    heading = filled(above[-1]) if above else []
    if len({*heading}) == len(heading) == len(rows) and not _is_prose(heading):
        if nodes != heading and {*nodes} == {*heading}:
            raise source.error(rows[0].line, "the rows and the columns are in different orders")
        nodes = heading
    return nodes, rows


def _are_entries(marks: list[str]) -> bool:
    return all(map(ENTRY.fullmatch, marks))


def _is_prose(words: list[str]) -> bool:
    """A title starts with a capital and goes on without, and labels are all alike."""
    return words[0][:1].isupper() and any(word.islower() for word in words[1:])


def _rows(text: str, source: Source) -> list[Row]:
    """The words of each line below the headings. A list may be written as Python writes one."""
    python = re.match(r"\s*(\w+\s*=\s*)?[\[{(]", text)
    if python:
        text = re.sub(r"([\])])\s*,", "\\1\n", text.rpartition("=")[2])
    source.require_room(0, text.count("\n") // 2)
    rows = []
    for number, line in numbered_lines(normalize("NFC", text)):
        line = UNREAD.sub("", line).strip()
        if "->" in line:
            raise source.error(number, "an arrow is a directed edge, and graphs are undirected")
        if line.count('"') % 2:
            raise source.error(number, "a quotation is not closed; keep each name on one line")
        separator = next((each for each in ";\t," if each in line), None)
        if separator and not python and not re.search(r"^\S+ ?:|^[(\[]", line):
            [row] = tables.separated({number: line}, separator, source)
            words = [word for word in row.marks if word]
        else:
            line = re.sub(r"(?<=\d)-(?=\d)|\s-\s|--", " ", line)
            words = [
                w.strip("'\"") for w in re.findall(r"""'[^']*'|"[^"]*"|[^\s,:\[\](){}]+""", line)
            ]
        if words:
            rows.append(Row(number, words))
    start = _first_data(rows)
    source.skipped += [row.line for row in rows[:start]]
    return rows[start:]


def _first_data(rows: list[Row]) -> int:
    """After a heading such as source,target; or after words that stand above numbered vertices."""
    for number, row in enumerate(rows[:5]):
        if [word.lower() for word in row.marks[:2]] in HEADINGS:
            return number + 1
    numeric = [all(map(NUMBER.fullmatch, row.marks[:2])) for row in rows]
    start = numeric.index(True) if any(numeric) else 0
    vertices = {word for row in rows[start:] for word in row.marks}
    edges_above = any(
        vertices.intersection(row.marks) for row in rows[:start] if len(row.marks) == 2
    )
    return start if all(numeric[start:]) and not edges_above else 0


def _require_first_is_edge(rows: list[Row], source: Source) -> None:
    line, first, *_ = rows[0]
    ends = [word for row in rows[1:] for word in row.marks[:2]]
    if first[1:] == [str(len(rows) - 1)] and ends and all(map(NUMBER.fullmatch, first + ends)):
        is_doubtful = max(map(int, ends)) <= int(first[0])
        doubt = "these may be the numbers of vertices and edges; if so, keep only the first"
    else:
        apart = not {*first} & {*ends} and not any(map(NUMBER.fullmatch, first))
        is_doubtful = apart and len({*ends}) < len(ends)
        doubt = "this may be a heading; if so, start it with #"
    if is_doubtful:
        raise source.error(line, f"{doubt}; if it is an edge, move it to the end")


def _joined(lists: list[list[str]], source: Source) -> Any:
    """The graph in which the first of each list is joined to the others."""
    import networkx

    source.require_room(0, sum(len(words) - 1 for words in lists) // 2)
    whole = all(NUMBER.fullmatch(word) for words in lists for word in words)
    lines = ("\0".join(words) for words in lists)
    return networkx.parse_adjlist(lines, "\n", "\0", nodetype=int if whole else str)
