"""Choosing a drawing's format, and cutting its lines into marks."""

import re
from collections.abc import Callable
from itertools import pairwise
from pathlib import PurePath

from ...kernel.data import Json, choice, shown
from ..text import INVISIBLE
from . import arrays, tables
from .labels import counts
from .source import BLANK, LONGEST, SHADED, Row, Source

Lines = dict[int, str]  # by number

PLAIN = str.maketrans(dict.fromkeys("│┃║┆┊¦", "|") | {"…": "..."})
BRACKETED = re.compile(r"^ *(\[[^\[\],\n]{1,3}\] ?){2,} *$", re.MULTILINE)  # boxes such as [ ][Q]
WORD = re.compile(r"[^\W\d_][a-z]{2}|No\.|\b[A-Z]{3,} +[A-Z]{2}")
BORDER = re.compile(r"[-+=_:|.',‾¯—\s\u2500-\u257f]+")
RULED = re.compile(
    r"[+=‾¯—\u2500-\u257f]|--:?\s*\|\s*:?--|^[^|]*[-_]{3}[^|]*$|^[-_\s]+$|^\s*\|-{4}"
)
MARKDOWN_RULE = re.compile(r"\s*\|?(\s*:?-+:?\s*\|)+(\s*:?-+:?)?\s*")
RANKS = r'(?P<ranks>[^\s/|"\[\],;]+(?:/[^\s/|"\[\],;]+)+)/?(?:\[[^\]]*\])?'
FEN = re.compile(
    rf'\s*(?i:\[FEN\s+"|(?:position\s+)?fen:?\s+|"?){RANKS}(?:\s+[wb]\b.*|\s*;|"\]?)?\s*'
)
ROW_LIKE = re.compile(r"""(?<![a-z.])[.·]\W{0,4}[.·]|\|.*\|.*\||^\s*\[\s*['"\d]|^\W*[.·]""")
PGN_TAG = re.compile(r'\s*\[\w+\s+".*"\]\s*')
RANK_LABEL = re.compile(r"\s*(\d{1,4})(?:[:)]|\.(?= \S\S))?(?=\s*[^\s\d]|\s+\d)")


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
    texts = list(lines.values())
    barred = [text for text in texts if "|" in text]
    others = [text for text in _drawn(lines) if not FEN.fullmatch(text)]
    if any(map(tables.LATEX_EDGE.search, texts)):
        return "latex"
    if PGN_TAG.fullmatch(texts[0]) or (_fens(lines) and len(others) < 2):
        return "fen"
    if any(map(arrays.START.match, texts)) and _is_array(lines):
        return "array"
    if _is_markdown(barred, source):
        return "markdown"
    if _separator(lines, source):
        return "csv"
    return "boxes" if len(barred) > 1 or any(text.count("|") > 1 for text in barred) else "grid"


def _drawn(lines: Lines) -> list[str]:
    """The lines that are plainly no caption and no rule."""
    texts = (text for text in lines.values() if not WORD.search(text))
    return [
        text
        for text in texts
        if not re.fullmatch(r"\s*[-_=~*`]{3,}\s*|\s*\d{1,3}([ x,]\d+)?", text)
    ]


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


def _is_array(lines: Lines) -> bool:
    """A title may be in quotes or brackets too, but then the rows below it are not."""
    drawn = _drawn(lines) or list(lines.values())
    return 2 * sum(bool(re.search(r"""[\[\](){}"']""", text)) for text in drawn) >= len(drawn)


def _array(lines: Lines, source: Source) -> list[Row]:
    starts = [number for number, text in lines.items() if arrays.START.match(text)]
    ends = [number for number, text in lines.items() if arrays.END.search(text)]
    first = min(starts or lines)
    last = max([number for number in ends if number >= first] or lines)
    while last > first and not re.match(r"""\s*[\[\](){}"']|.*,""", lines.get(last, "")):
        last -= 1  # a caption that ends in a bracket
    return arrays.parse(_only(lines, first, last, source), source)


def _latex(lines: Lines, source: Source) -> list[Row]:
    edges = [number for number, text in lines.items() if tables.LATEX_EDGE.search(text)] or [*lines]
    return tables.latex(_only(lines, edges[0], edges[-1], source), source)


def _is_markdown(barred: list[str], source: Source) -> bool:
    """Whether the second line, and no other, is a rule. One such as |-|-| could be a row."""
    barred = [text for text in barred if text.count("|") > 1] or barred
    if len(barred) < 3 or not MARKDOWN_RULE.fullmatch(barred[1]) or " . ." in barred[2]:
        return False
    if any(re.search("--", text) and MARKDOWN_RULE.fullmatch(text) for text in barred[2:]):
        return False
    heading = re.findall(r"[^|*\s]+(?=[^|]*\|)", barred[0])
    labelled = counts(heading) or counts(heading[1:])
    plain = re.search("--|:", barred[1]) or source.where.endswith(".md")
    return bool(plain) or labelled or not (heading or "-" in source.reading.legend)


def _markdown(lines: Lines, source: Source) -> list[Row]:
    rule = next((n for n, text in lines.items() if MARKDOWN_RULE.fullmatch(text)), min(lines))
    first = max((number for number in lines if number < rule), default=rule)
    last = max((n for n, text in lines.items() if text.count("|") > 1 or n == rule), default=rule)
    if last + 1 in lines and "|" in lines[last + 1]:  # two columns need only one bar
        last = max(number for number, text in lines.items() if "|" in text)
    return tables.markdown(_only(lines, first, last, source), source)


def _fens(lines: Lines) -> list[int]:
    return [
        number
        for number, text in lines.items()
        if FEN.fullmatch(text) and not re.fullmatch(r"\d\d?/\d\d?/(19|20)\d\d", text.strip())
    ]


def _fen(lines: Lines, source: Source) -> list[Row]:
    """Boards may have any size, which chess libraries refuse."""
    found = _fens(lines)
    if len(found) > 1:
        raise source.error(found[1], "a second FEN; keep one board in a file")
    fen = FEN.fullmatch(lines[found[0]]) if found else None
    if fen is None:
        raise source.error(0, "there is no FEN, nor a FEN tag; a game's moves are not played")
    if not PGN_TAG.fullmatch(lines[found[0]]):
        _only(lines, found[0], found[0], source)
    ranks = fen["ranks"].replace("~", "")  # which marks a promoted piece
    digits_are_marks = source.names or "." in ranks or any(map(source.knows, "123456789"))
    if source.reading.format == "fen" or not digits_are_marks or " w " in lines[found[0]]:
        if sum(map(int, re.findall(r"[1-9][0-9]{0,8}", ranks))) > LONGEST:
            raise source.error(found[0], f"a FEN has at most {LONGEST:,} squares")
        ranks = re.sub(r"[1-9][0-9]{0,8}", lambda run: " " * int(run[0]), ranks)
    return [Row(found[0], [mark.strip() for mark in rank]) for rank in ranks.split("/")]


def _separator(lines: Lines, source: Source) -> str | None:
    """The one that most rows have. Two bars together are an empty field, and not a box."""
    drawn = _drawn(lines)
    texts = drawn if len(drawn) > 1 else list(lines.values())
    tabbed = source.spaces or PurePath(source.where).suffix.lower() == ".tsv"
    patterns = {";": ";", "\t": "\t" if tabbed else r"\S\t+\S|\t.*\t", ",": ",", ":": r":.*:"}
    if any("||" in text for text in texts) and not any(map(RULED.search, texts)):
        patterns = {"|": r"\|"} | patterns
    for separator, pattern in patterns.items():
        having = [text for text in texts if re.search(pattern, text)]
        spaced = separator == "\t" and any(re.search(r"[.#] [.#]", text) for text in having)
        if 2 * len(having) > len(texts) and not spaced and not source.knows(separator):
            return separator
    return None


def _csv(lines: Lines, source: Source) -> list[Row]:
    written = {number: text for number, text in lines.items() if text.strip()}
    separator = _separator(written, source) or max(",;\t", key="".join(lines.values()).count)
    lines = {number: text for number, text in lines.items() if text.strip() or separator in text}
    rows = tables.separated(lines, separator, source)
    if len(rows) == 1 < len(rows[0].marks) and {*map(len, rows[0].marks)} == {len(rows[0].marks)}:
        return [Row(rows[0].line, list(field)) for field in rows[0].marks]  # a row to a field
    filled = [[mark for mark in row.marks if mark] for row in rows if not WORD.search(row.text)]
    cells = [marks[0] for marks in filled if len(marks) == 1 and len(marks[0]) > 2]
    if 2 * len(cells) > len(filled) and all(len(marks) < 2 for marks in filled):
        return _grid({row.line: row.text for row in rows if row.text}, source)  # a row to a cell
    return rows


def _grid(lines: Lines, source: Source) -> list[Row]:
    """A mark is a word, or a character if the rows are written without spaces."""
    if source.spaces:
        return [Row(n, [c.strip() for c in text], text) for n, text in lines.items()]
    labels = [label[1] for text in lines.values() if (label := RANK_LABEL.match(text))]
    numbered = counts(labels)
    drawn = [text for text in _drawn(lines) if len(text.strip()) > 1] or list(lines.values())
    packed = 2 * sum(_is_packed(text, source) for text in drawn) >= len(drawn)
    rows = []
    for number, text in lines.items():
        pattern = r"\S+"
        if packed:
            label = RANK_LABEL.match(text) if numbered else None
            pattern = (
                rf"(?<!\S){re.escape(label[0].strip())}(?!\d)|(?<=\D){label[1]}$|\S"
                if label
                else r"\S"
            )
        found = list(re.finditer(pattern, text.expandtabs()))
        rows.append(Row(number, [each[0] for each in found], text, [m.start() for m in found]))
    return rows


def _is_packed(text: str, source: Source) -> bool:
    words = text.split()
    if len(words) in (2, 3) and re.fullmatch(r"(\d+|[a-zA-Z])[.:)]?", words[0]):
        words = words[1:2] if len(words[1]) > 2 and words[2:] in ([], words[:1]) else words
    runs = [word for word in words if len(word) > 1 and not source.knows(word)]
    dotted = [word for word in runs if re.search(r"[.·_#*-]", word) and not _is_value(word)]
    return len(runs) == len(words) == 1 or 2 * len(dotted) >= len(words) > 0


def _is_value(word: str) -> bool:
    """Such as -1, 4.0 or the colour #ff0000."""
    return bool(re.fullmatch(r"-\d+|\d+\.\d+(e[-+]\d+)?|#[0-9a-fA-F]{6}", word))


def _boxes(lines: Lines, source: Source) -> list[Row]:
    """A box round each square, or a frame round several."""
    floors = any(re.search(r"\| +\|", text) for text in lines.values())
    borders = {
        number: text
        for number, text in lines.items()
        if (BORDER.fullmatch(text) and RULED.search(text))
        or (floors and re.fullmatch(r"\s*\|(__+\|)+\s*", text))
    }
    body = {number: text for number, text in lines.items() if number not in borders}
    boxes = [box.strip() for text in body.values() for box in text.split("|")[1:-1]]
    width = max((text.count("|") - 1 for text in body.values()), default=0)
    if width == 1 and source.spaces:
        return _grid({n: text.split("|")[1] for n, text in body.items() if "|" in text}, source)
    outside = [text for text in body.values() if text.count("|") == 2 and text.strip()[0] != "|"]
    several = any(" " in box or (len(box) > 1 and "." in box) for box in boxes)
    if several or (width < 2 and not (outside and all(len(box) < 2 for box in boxes))):
        return _grid({number: text.replace("|", " ") for number, text in body.items()}, source)
    bands = [[n for n in body if a < n < b and "|" in body[n]] for a, b in pairwise(borders)]
    if len(tall := [band for band in bands if len(band) > 1]) > 1:
        cause = "the boxes may be several lines tall, or there may be two boards"
        raise source.error(tall[0][0], f"{cause}; draw one board, with each row on one line")
    rows = [_boxed_row(number, text) for number, text in body.items()]
    for number, text in borders.items():
        if len(re.findall(r"[-=─━═]+", text)) > max(len(row.marks) for row in rows):
            raise source.error(number, "the rows have fewer boxes than this border")
    return rows


def _boxed_row(number: int, text: str) -> Row:
    cells = []
    for part in re.finditer(r"(?<=\|)([^|]*)(?=\|)|[^|\s]+", text.expandtabs()):
        mark = re.sub("#+", "#", part[0].strip())
        if re.fullmatch(r"/{2,}|\\{2,}|[░▒▓]+", mark):
            mark = SHADED
        cells.append((mark.strip("_") or (BLANK if "_" not in mark else "_"), part.start()))
    return Row(number, [mark for mark, _ in cells], text, [at for _, at in cells])


FORMATS: dict[str, Callable[[Lines, Source], list[Row]]] = {
    "grid": _grid,
    "boxes": _boxes,
    "csv": _csv,
    "markdown": _markdown,
    "latex": _latex,
    "array": _array,
    "fen": _fen,
}
