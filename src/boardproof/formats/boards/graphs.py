"""Graphs from files and from NetworkX, which parses every format but DIMACS."""

import re
from collections.abc import Callable, Collection, Iterator, Mapping
from io import StringIO
from numbers import Integral
from pathlib import PurePath
from typing import Any

from ...kernel.data import LONGEST_NAME, Json, shown
from ...kernel.errors import BadInput
from ..text import INVISIBLE, numbered_lines
from . import graph_lists
from .source import NO_LOOP, Drawing, Source

SUFFIXES = {
    **dict.fromkeys([".col", ".clq", ".gr", ".dimacs"], "dimacs"),
    **dict.fromkeys([".edges", ".edgelist", ".el"], "edge-list"),
    ".g6": "graph6",
    ".s6": "sparse6",
    ".adjlist": "adjacency-list",
    ".gml": "gml",
    ".graphml": "graphml",
}
HEADERS = {
    "dimacs": r'^[ \t"]*[pP][ \t,;"]+[a-zA-Z]{2,}[ \t,;"]+\d+[ \t,;"]+\d+',
    "graph6": r"""\A\s*(>>(graph|sparse)6<<|(\w+ *= *)?Graph\(['"])""",
    "gml": r"^graph\s*\[",
    "graphml": r"<graphml\b",
}
PROBLEMS = ("edge", "edges", "col", "clq", "ds", "tw", "td", "tdp", "vc", "cep", "tww")
SEPARATORS = str.maketrans(',;"', "   ")


def graph_format(text: str, where: str) -> str | None:
    """The format that a header or the suffix names, if it is a graph's."""
    headed = (form for form, header in HEADERS.items() if re.search(header, text, re.MULTILINE))
    return next(headed, SUFFIXES.get(PurePath(where).suffix.lower()))


def read_graph(text: str, form: str, source: Source) -> Drawing:
    if form == "dimacs":
        drawing = Drawing(_dimacs(text, source))
    else:
        drawing = from_networkx(_parsed(PARSERS[form], text, source), source.where)
    graph = drawing.board["graph"]
    read_as = {"source": source.where, "format": form, "vertices": graph["vertices"]}
    counts = {"edges": len(graph["edges"]), "skipped": source.skipped}
    return drawing._replace(read_as=read_as | counts)


def graphs_in(lines: Iterator[str], source: Source) -> Iterator[tuple[str, Drawing]]:
    """Each graph6 or sparse6 line of a stream, with its graph."""
    for number, line in enumerate(lines, 1):
        if code := _code(line):
            at = Source(source.place(number), source.reading)
            yield code, from_networkx(_parsed(_coded, code, at), at.where)


def is_networkx(value: object) -> bool:
    return all(hasattr(value, name) for name in ("nodes", "edges", "is_directed"))


def from_networkx(graph: Any, where: str = "board") -> Drawing:
    """Nodes are numbered from 1: by value if all are integers, or else in the graph's order."""
    if graph.is_directed():
        raise BadInput(f"{where}: the graph is directed; make it undirected if that is meant")
    whole = all(isinstance(node, Integral) for node in graph)
    nodes = sorted(graph) if whole else list(graph)
    number = {node: i for i, node in enumerate(nodes, 1)}
    edges = set()
    for one, other in graph.edges():
        if one == other:
            raise BadInput(f"{where}: at {shown(one)}, {NO_LOOP}")
        edges.add((min(number[one], number[other]), max(number[one], number[other])))
    weights = {}
    for node, weight in graph.nodes(data="weight"):
        if isinstance(weight, Integral) or (isinstance(weight, float) and weight.is_integer()):
            weights[number[node]] = int(weight)
        elif weight is not None:
            raise BadInput(f"{where}: the weight of node {shown(node)} is not a whole number")
    board = _board(len(nodes), edges, weights)
    if whole and nodes == list(range(1, len(nodes) + 1)):
        return Drawing(board)
    labels = [int(node) if isinstance(node, Integral) else str(node) for node in nodes]
    fit = all(0 < len(str(label)) <= LONGEST_NAME and str(label).isprintable() for label in labels)
    if not fit or len(set(map(str, labels))) < len(labels):
        labels = [f"{i}: {label!a}"[:LONGEST_NAME] for i, label in enumerate(labels, 1)]
    board["graph"]["labels"] = labels
    return Drawing(board, nodes=nodes)


def _board(
    vertices: int, edges: Collection[tuple[int, int]], weights: Mapping[int, int]
) -> dict[str, Json]:
    board: dict[str, Json] = {"graph": {"vertices": vertices, "edges": [*map(list, sorted(edges))]}}
    squares: dict[int, list[list[int]]] = {}
    for vertex in sorted(weights):
        squares.setdefault(weights[vertex], []).append([vertex])
    if squares:
        board["weights"] = [{"weight": weight, "in": squares[weight]} for weight in sorted(squares)]
    return board


def _dimacs(text: str, source: Source) -> dict[str, Json]:
    """`p edge`, `e 1 2` and weights `n 1 5`; or as PACE writes it, `p ds` and `1 2`."""
    plain = (INVISIBLE.sub("", line).lower().translate(SEPARATORS) for line in StringIO(text))
    lines = enumerate(plain, 1)
    header, vertices, promised = _dimacs_header(lines, source)
    source.require_room(vertices, promised, header)
    listed: list[tuple[int, int]] = []
    weights: dict[int, int] = {}
    for number, line in lines:
        words = line.split()
        if not words or words[0][0] in "c#%/" or words[0] in ("d", "x"):
            continue  # a comment, or how the graph was generated
        key = words.pop(0) if words[0] in ("e", "n", "v") else "e"
        whole = len(words) > 1 and all(w.isdecimal() and len(w) < 19 for w in words[:2])
        if key == "v" and not (whole and len(words) == 2):
            continue  # a vertex's coordinates
        if not whole or len(words) > (3 if key == "e" else 2):
            expected = '"e VERTEX VERTEX" or "n VERTEX WEIGHT", in whole numbers'
            raise source.error(number, f"expected {expected}, found {shown(line.strip())}")
        first, second = int(words[0]), int(words[1])
        if not 0 < first <= vertices or (key == "e" and not 0 < second <= vertices):
            raise source.error(number, f"the vertices are numbered from 1 to {vertices}")
        if key == "e" and first == second:
            raise source.error(number, NO_LOOP)
        if key == "e":
            listed.append((min(first, second), max(first, second)))
        elif weights.setdefault(first, second) != second:
            raise source.error(number, f"vertex {first} already has another weight")
    edges = set(listed)
    if promised not in (len(listed), len(edges)):  # many files list each edge in both directions
        cause = f"the header promises {promised} edges, but {len(listed)} are listed"
        if promised != 2 * len(edges) or not source.reading.stored:
            raise source.error(header, f"{cause}; if none is missing, mend the header")
    return _board(vertices, edges, weights)


def _dimacs_header(lines: Iterator[tuple[int, str]], source: Source) -> tuple[int, int, int]:
    """Its line, and the numbers of vertices and edges. Titles may come before it."""
    for number, line in lines:
        line = " ".join(line.split())
        if header := re.fullmatch(r"p ([a-z]{2,}) ([0-9]{1,18}) ([0-9]{1,18})", line):
            if header[1] not in PROBLEMS:
                cause = f'"p {header[1]}" is not an undirected graph, as "p edge" is'
                raise source.error(number, cause)
            return number, int(header[2]), int(header[3])
        if re.match(r"[penv] \S|[0-9]+ [0-9]+$", line):
            raise source.error(number, f'expected "p edge VERTICES EDGES", found {shown(line)}')
    raise source.error(0, 'the line "p edge VERTICES EDGES" is missing')


def _parsed(parser: Callable[[str, Source], Any], text: str, source: Source) -> Any:
    from xml.etree.ElementTree import ParseError

    from networkx import NetworkXException

    try:
        return parser(text, source)
    except (NetworkXException, ParseError, ValueError, IndexError, KeyError) as error:
        raise source.error(0, f"not a valid graph: {error}") from None


def _code(line: str) -> str:
    """A line of graph6 or sparse6, without its header or Sage's call."""
    line = re.sub(r">>(graph|sparse)6<<", "", INVISIBLE.sub("", line)).strip()
    call = re.fullmatch(r"""(?:\w+ *= *)?Graph\(r?['"](.*)['"]\)""", line)
    return call[1] if call else "" if line.startswith("#") else line


def _coded(text: str, source: Source) -> Any:
    import networkx

    codes = [(number, code) for number, line in numbered_lines(text) if (code := _code(line))]
    if len(codes) > 1:
        source.skipped += [number for number, code in codes if " " in code]
        codes = [(number, code) for number, code in codes if " " not in code]
    if len(codes) != 1:
        raise source.error(0, f"{len(codes)} graphs are here; for a stream of them, use --graphs")
    code = codes[0][1]
    if not re.fullmatch(":?[?-~]+", code):
        raise source.error(0, f"{shown(code)} is not a line of graph6 or sparse6")
    if code.startswith(":~~"):  # a few bytes would make NetworkX add millions of vertices
        raise source.error(0, "the graph has more than 258,047 vertices")
    read: Any = networkx.from_sparse6_bytes if code.startswith(":") else networkx.from_graph6_bytes
    return read(code.encode())


def _gml(text: str, source: Source) -> Any:
    import networkx

    return networkx.parse_gml(text, label="label" if re.search(r"\blabel\b", text) else "id")


def _graphml(text: str, source: Source) -> Any:
    import networkx

    return networkx.parse_graphml(text)


PARSERS: dict[str, Callable[[str, Source], Any]] = {
    "graph6": _coded,
    "sparse6": _coded,
    "edge-list": graph_lists.edge_list,
    "adjacency-list": graph_lists.adjacency_list,
    "adjacency-matrix": graph_lists.adjacency_matrix,
    "gml": _gml,
    "graphml": _graphml,
}
FORMATS = ("dimacs", *PARSERS)
