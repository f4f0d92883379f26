"""Choosing a drawing's format, and the lines that its parser is given."""

import re
from collections.abc import Callable

from ...kernel.data import Json, choice, shown
from ..text import INVISIBLE
from . import arrays, sketches, tables
from .captions import likely_rows
from .labels import counts
from .source import LONGEST, Lines, Row, Source

PLAIN = str.maketrans(dict.fromkeys("│┃║┆┊¦", "|") | {"…": "..."})
BRACKETED = re.compile(r"^ *(\[[^\[\],\n]{1,3}\] ?){2,} *$", re.MULTILINE)  # boxes such as [ ][Q]
SEPARATORS = {";": ";", "\t": r"\S\t+\S|^\t*(\S\t|\t\S?\t|\t\t\S$)", ",": ",", ":": ":.*:"}
MARKDOWN_RULE = re.compile(r"\s*\|?(\s*:?-+:?\s*\|)+(\s*:?-+:?)?\s*")
RANKS = r'(?P<ranks>[^\s/|"\[\],;]+(?:/[^\s/|"\[\],;]+)+)/?(?:\[[^\]]*\])?'
FEN = re.compile(
    rf'\s*(?i:\[FEN\s+"|(?:position\s+)?fen:?\s+|"?){RANKS}(?:\s+[wb]\b.*|\s*;|"\]?)?\s*'
)
PGN_TAG = re.compile(r'\s*\[\w+\s+".*"\]\s*')
DATE = re.compile(r"\s*\d\d?/\d\d?/(19|20)\d\d\s*")
ROW_LIKE = re.compile(r"""(?<![a-z.])[.·]\W{0,4}[.·]|\|.*\|.*\||^\s*\[\s*['"\d]|^\W*[.·]""")


def read_rows(drawing: Json, source: Source) -> tuple[str, list[Row]]:
    """The format's name, and the rows. Those of a grid, boxes or CSV include the captions."""
    if type(drawing) is list:
        return "array", [arrays.row_of(row, 0, source) for row in drawing]
    if type(drawing) is not str:
        raise source.error(0, "expected text, or an array of rows")
    if len(drawing) > LONGEST:
        raise source.error(0, f"a diagram has at most {LONGEST:,} characters")
    drawing = INVISIBLE.sub("", drawing).translate(PLAIN)
    drawing = BRACKETED.sub(lambda row: re.sub(r"\] ?\[|\[|\]", "|", row[0]), drawing)
    every = dict(enumerate(drawing.splitlines(), 1))
    lines = {number: text for number, text in every.items() if text.strip()}
    if not lines:
        raise source.error(0, "the diagram is empty")
    form = source.reading.format or _format(lines, source)
    choice(form, f"{source.where}: the format", FORMATS, "format")
    keeps_blanks = form == "csv" or (form == "grid" and source.spaces)
    return form, FORMATS[form](every if keeps_blanks else lines, source)


def _format(lines: Lines, source: Source) -> str:
    """The first format that fits. Captions have no say."""
    texts, usual = list(lines.values()), list(likely_rows(lines).values())
    if any(map(tables.LATEX_EDGE.search, texts)):
        return "latex"
    others = [text for text in usual if not (FEN.fullmatch(text) or " " in text.strip())]
    if PGN_TAG.fullmatch(texts[0]) or (_fens(lines) and len(others) < 2):
        return "fen"
    bracketed = [text for text in usual if re.search(r"""[\[\](){}"']""", text)]
    if 2 * len(bracketed) >= len(usual) and any(map(arrays.START.match, texts)):
        return "array"
    if _is_markdown(texts, source):
        return "markdown"
    if _separator(lines, source):
        return "csv"
    barred = [text for text in texts if "|" in text]
    return "boxes" if len(barred) > 1 or any(text.count("|") > 1 for text in barred) else "grid"


def _only(lines: Lines, first: int, last: int, source: Source) -> Lines:
    """The lines from `first` to `last`. No other may look like a row."""
    for number, text in lines.items():
        if first <= number <= last:
            continue
        if ROW_LIKE.search(text) and not text.lstrip().startswith(("%", "//")):
            raise source.error(number, f"{shown(text)} may be a row; keep one board in a file")
        if re.search(r"\w", text):
            source.skipped.append(number)
    return {number: text for number, text in lines.items() if first <= number <= last}


def _array(lines: Lines, source: Source) -> list[Row]:
    first = min([number for number, text in lines.items() if arrays.START.match(text)] or lines)
    ends = [number for number, text in lines.items() if number > first and arrays.END.match(text)]
    return arrays.parse(_only(lines, first, max(ends, default=first), source), source)


def _latex(lines: Lines, source: Source) -> list[Row]:
    edges = [number for number, text in lines.items() if tables.LATEX_EDGE.search(text)] or [*lines]
    return tables.latex(_only(lines, edges[0], edges[-1], source), source)


def _is_markdown(texts: list[str], source: Source) -> bool:
    """Whether the second line, and no other, is a rule. One such as |-|-| could be a row."""
    barred = [text for text in texts if text.count("|") > 1]
    if len(barred) < 3 or not MARKDOWN_RULE.fullmatch(barred[1]) or " . ." in barred[2]:
        return False
    if any("--" in text and MARKDOWN_RULE.fullmatch(text) for text in barred[2:]):
        return False
    heading = re.findall(r"[^|*\s]+(?=[^|]*\|)", barred[0])
    if re.search("--|:", barred[1]) or source.where.endswith(".md"):
        return True
    return counts(heading) or counts(heading[1:]) or not (heading or "-" in source.reading.legend)


def _markdown(lines: Lines, source: Source) -> list[Row]:
    table = [number for number, text in lines.items() if text.count("|") > 1] or [*lines]
    return tables.markdown(_only(lines, table[0], table[-1], source), source)


def _fens(lines: Lines) -> list[tuple[int, str]]:
    found = {n: FEN.fullmatch(text) for n, text in lines.items() if not DATE.fullmatch(text)}
    return [(number, fen["ranks"]) for number, fen in found.items() if fen]


def _fen(lines: Lines, source: Source) -> list[Row]:
    found = _fens(lines)
    if not found:
        raise source.error(0, "there is no FEN, nor a FEN tag; a game's moves are not played")
    if len(found) > 1:
        raise source.error(found[1][0], "a second FEN; keep one board in a file")
    [(line, ranks)] = found
    if not PGN_TAG.fullmatch(lines[line]):
        _only(lines, line, line, source)
    digits_are_marks = source.names or "." in ranks or any(map(source.knows, "123456789"))
    has_runs = source.reading.format == "fen" or " w " in lines[line] or not digits_are_marks
    return sketches.fen(line, ranks, has_runs, source)


def _separator(lines: Lines, source: Source) -> str | None:
    """The first that most rows have. Two bars together are an empty field, and not a box."""
    usual = list(likely_rows(lines).values())
    patterns = dict(SEPARATORS)
    if source.spaces or source.where.lower().endswith(".tsv"):
        patterns["\t"] = "\t"
    if any("||" in text for text in usual) and not any(map(sketches.RULED.search, lines.values())):
        return "|"
    for separator, pattern in patterns.items():
        having = [text for text in usual if re.search(pattern, text)]
        spaced = separator == "\t" and any(re.search(r"[.#] [.#]", text) for text in having)
        if 2 * len(having) > len(usual) and not spaced and not source.knows(separator):
            return separator
    return None


def _csv(lines: Lines, source: Source) -> list[Row]:
    written = {number: text for number, text in lines.items() if text.strip()}
    separator = _separator(written, source) or max(",;\t", key="".join(lines.values()).count)
    lines = {number: text for number, text in lines.items() if text.strip() or separator in text}
    rows = tables.separated(lines, separator, source)
    texts = {row.line: row.text for row in rows if row.text}
    columns = {column for row in rows for column, mark in enumerate(row.marks) if mark}
    if len(columns) == 1 and (source.names or any(".." in text for text in texts.values())):
        return sketches.grid(texts, source)  # it was pasted into one column of a sheet
    return rows


FORMATS: dict[str, Callable[[Lines, Source], list[Row]]] = {
    "grid": sketches.grid,
    "boxes": sketches.boxes,
    "csv": _csv,
    "markdown": _markdown,
    "latex": _latex,
    "array": _array,
    "fen": _fen,
}
