"""Tables that a library parses: CSV, Markdown and LaTeX. Each function takes numbered lines."""

import csv
import re
from typing import Any

from .source import Lines, Row, Source

LATEX_EDGE = re.compile(r"\\(begin|end)\{(array|tabularx?|(?:small|[pbBvV])?matrix)\}")
UNSEEN = re.compile(r"\\(hline|(top|mid|bottom)rule)\b|\\(cline|[hv]?phantom)\{[^{}\n]*\}")
STYLE = re.compile(r"emph|text|(text|math)(bf|it|rm|sf|tt)")
MACROS = {"cdot": "·", "ast": "*", "#": "#", "_": "_"} | dict.fromkeys([*",; ", "quad"], " ")


def separated(lines: Lines, separator: str, source: Source) -> list[Row]:
    rows = []
    for number, text in lines.items():
        try:
            [fields] = csv.reader([text], delimiter=separator, skipinitialspace=True)
        except csv.Error as error:
            raise source.error(number, f"not valid CSV: {error}") from None
        marks = [field.strip() for field in fields]
        rows.append(Row(number, marks, " ".join(marks).strip()))
    return rows


def markdown(lines: Lines, source: Source) -> list[Row]:
    """The heading is a row too."""
    from markdown_it import MarkdownIt

    numbers = list(lines)
    tokens = MarkdownIt().enable("table").parse("\n".join(map(str.strip, lines.values())))
    rows: list[Row] = []
    for token in tokens:
        if token.type == "tr_open" and token.map:
            rows.append(Row(numbers[token.map[0]], []))
        elif token.type == "inline" and rows:
            rows[-1].marks.append("".join(each.content for each in token.children or []))
    if not rows or len(rows) != len(lines) - 1:
        raise source.error(numbers[0], "not a Markdown table, with a rule as wide as its heading")
    for row in rows:  # Markdown would fill a short row, and cut a long one
        cells = re.split(r"(?<!\\)\|", lines[row.line].strip().removeprefix("|").removesuffix("|"))
        if len(cells) != len(row.marks):
            raise source.error(row.line, f"{len(cells)} cells under a heading of {len(row.marks)}")
    return rows


def latex(lines: Lines, source: Source) -> list[Row]:
    from pylatexenc import latexwalker

    text = UNSEEN.sub(" ", "\n".join(lines.get(n, "") for n in range(1, max(lines) + 1)))
    edges = list(LATEX_EDGE.finditer(text))
    if [edge[1] for edge in edges] != ["begin", "end"]:
        raise source.error(min(lines), "expected one LaTeX table, with its \\begin and its \\end")
    walker = latexwalker.LatexWalker(text[: edges[1].end()], tolerant_parsing=False)
    try:
        table = walker.get_latex_nodes(edges[0].start())[0][0]
    except (latexwalker.LatexWalkerError, RecursionError) as error:
        line = getattr(error, "lineno", None) or min(lines)
        raise source.error(line, f"not valid LaTeX: {getattr(error, 'msg', 'too deep')}") from None
    rows, cells = [], [""]
    for node in table.nodelist:
        if getattr(node, "macroname", "") == "\\":
            rows.append(Row(walker.pos_to_lineno_colno(node.pos)[0], list(map(str.strip, cells))))
            cells = [""]
        elif getattr(node, "specials_chars", "") == "&":
            cells.append("")
        elif not hasattr(node, "comment"):
            cells[-1] += _printed(node)
    if len(cells) > 1 or cells[0].strip():
        rows.append(Row(max(lines), list(map(str.strip, cells))))
    return rows


def _printed(node: Any) -> str:
    """What a node prints. A macro that is not known stays as it is, for a legend to explain."""
    if hasattr(node, "nodelist"):
        return "".join(map(_printed, node.nodelist))
    if not hasattr(node, "macroname"):
        return str(node.latex_verbatim()).replace("~", " ")
    if STYLE.fullmatch(node.macroname):
        return "".join(_printed(each) for each in getattr(node.nodeargd, "argnlist", []) if each)
    return MACROS.get(node.macroname) or str(node.latex_verbatim()).strip()
