"""The formats that no library reads: a plain grid, boxes and a FEN of any size."""

import re
from itertools import pairwise
from statistics import mode

from .captions import likely_rows
from .labels import counts
from .source import LONGEST, SHADED, Lines, Row, Source

RANK_LABEL = re.compile(r"\s*(\d{1,4})(?:[:)]|\.(?= \S\S))?(?=\s*[^\s\d]|\s+\d)")
# Single marks that look like runs of them: -1, 4.0, #ff0000 and sky-blue.
VALUE = re.compile(r"-\d+|\d+\.\d*(e[-+]\d+)?|#[0-9a-fA-F]{6}|\w{3,}[-_]\w{3,}")
BORDER = re.compile(r"[-+=_:|.',‾¯—\s\u2500-\u257f]+")
RULED = re.compile(
    r"[+=‾¯—\u2500-\u257f]|--:?\s*\|\s*:?--|^[^|]*[-_]{3}[^|]*$|^[-_\s]+$|^\s*\|-{4}"
)
RUN = re.compile("[1-9][0-9]{0,8}")  # of free squares in a FEN


def grid(lines: Lines, source: Source) -> list[Row]:
    """A mark is a word or, if most rows are packed without spaces, a character."""
    if source.spaces:
        return [Row(n, [c.strip() for c in text], text, packed=True) for n, text in lines.items()]
    usual = [text for text in likely_rows(lines).values() if len(text.strip()) > 1]
    packed = bool(usual) and mode(_is_packed(text, source) for text in reversed(usual))
    numbered = counts([label[1] for text in lines.values() if (label := RANK_LABEL.match(text))])
    rows = []
    for number, text in lines.items():
        pattern = r"\S" if packed else r"\S+"
        if packed and numbered and (label := RANK_LABEL.match(text)):  # it may be at both ends
            pattern = rf"(?<!\S){re.escape(label[0].strip())}(?!\d)|(?<=\D){label[1]}$|\S"
        found = list(re.finditer(pattern, text.expandtabs()))
        marks, places = [each[0] for each in found], [each.start() for each in found]
        rows.append(Row(number, marks, text, places, packed))
    return rows


def _is_packed(text: str, source: Source) -> bool:
    """Whether the line is one run of marks beside any labels, or has dots in its runs."""
    labelled = re.fullmatch(r"\s*(\d+|[a-zA-Z])[.:)]?\s+(\S{3,})(\s+\1)?\s*", text)
    words = [labelled[2]] if labelled else text.split()
    runs = [word for word in words if len(word) > 1 and not source.knows(word)]
    dotted = [run for run in runs if re.search("[.·_#*-]", run) and not VALUE.fullmatch(run)]
    return len(runs) == len(words) == 1 or bool(dotted)


def boxes(lines: Lines, source: Source) -> list[Row]:
    """A box round each square, or a frame round several."""
    has_floors = any(re.search(r"\| +\|", text) for text in lines.values())
    borders = {
        number: text
        for number, text in lines.items()
        if (BORDER.fullmatch(text) and RULED.search(text))
        or (has_floors and re.fullmatch(r"\s*\|(__+\|)+\s*", text))
    }
    body = {number: text for number, text in lines.items() if number not in borders}
    insides = [box.strip() for text in body.values() for box in text.split("|")[1:-1]]
    width = max((text.count("|") - 1 for text in body.values()), default=0)
    if width == 1 and source.spaces:
        return grid({n: text.split("|")[1] for n, text in body.items() if "|" in text}, source)
    if width < 2 or any(" " in box or (len(box) > 1 and "." in box) for box in insides):
        return grid({number: text.replace("|", " ") for number, text in body.items()}, source)
    bands = [[n for n in range(a, b) if "|" in body.get(n, "")] for a, b in pairwise(borders)]
    if len(tall := [band for band in bands if len(band) > 1]) > 1:
        cause = "the boxes may be several lines tall, or there may be two boards"
        raise source.error(tall[0][0], f"{cause}; draw one board, with each row on one line")
    rows = [_boxed_row(number, text) for number, text in body.items()]
    widest = max(len(row.marks) for row in rows)
    for number, text in borders.items():
        if len(re.findall(r"[-=─━═]+", text)) > widest:
            raise source.error(number, "the rows have fewer boxes than this border")
    parted = [text for text in borders.values() if re.search(r"[+┐┤┘] +[+┌├└]", text)]
    if len(parted) == len(borders) > 0 and not source.reading.shape:
        raise source.error(min(borders), "a gap may part two boards; keep one in a file")
    return rows


def _boxed_row(number: int, text: str) -> Row:
    marks, places = [], []
    for box in re.finditer(r"(?<=\|)([^|]*)(?=\|)|[^|\s]+", text.expandtabs()):
        mark = re.sub("#+", "#", box[0].strip())
        shaded = re.fullmatch(r"/{2,}|\\{2,}|[░▒▓]+", mark)
        marks.append(SHADED if shaded else mark.strip("_") or mark[:1])
        places.append(box.start())
    return Row(number, marks, text, places)


def fen(line: int, ranks: str, has_runs: bool, source: Source) -> list[Row]:
    ranks = ranks.replace("~", "")  # which marks a promoted piece
    if has_runs:
        if sum(map(int, RUN.findall(ranks))) > LONGEST:
            raise source.error(line, f"a FEN has at most {LONGEST:,} squares")
        ranks = RUN.sub(lambda run: " " * int(run[0]), ranks)
    return [Row(line, [mark.strip() for mark in rank]) for rank in ranks.split("/")]
