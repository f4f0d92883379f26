"""What stands round the rows: titles, comments, rules and a size.

A line is skipped only if it cannot be a row. Anything else stays, to be read or refused.
"""

import re
from collections import Counter
from statistics import mode

from ...kernel.data import shown
from .labels import counts
from .source import Lines, Row, Source, filled

WORD = re.compile(r"[^\W\d_][a-z]{2}|No\.|[A-Z]{3} +[A-Z]{2}")
KEY = re.compile(r'\s*\S+ = ([^\W\d_]{3}|""")')  # as in Q = queen
HEADLINE = re.compile(r"\b[A-ZÀ-Þ][a-zß-ÿ]|^\s*#+ [a-z]{2}")
RULE = re.compile(r"[-=_~*+#`'\"—–‾¯\s\u2500-\u257f]{3,}|\s*\+(-+\w+)+-+\+\s*")
SIZE = re.compile(r"\s*((n|N|[sS]ize)\s*[=:]?\s*)?\d{1,3}((\s+|\s*[xX×,]\s*)\d{1,3})?\s*")
FLOURISH = re.compile(r"^\s*([-=*#_])\1+ (.*) \1+\s*$")  # as in --- A title ---


def likely_rows(lines: Lines) -> Lines:
    """The lines that show how a drawing is laid out: those without words, if there are any."""
    drawn = {n: text for n, text in lines.items() if not RULE.fullmatch(text)}
    wordless = {n: text for n, text in drawn.items() if not WORD.search(text)}
    return wordless if len(wordless) > 1 else drawn or lines


def without_captions(rows: list[Row], source: Source, form: str) -> tuple[list[Row], list[Row]]:
    """The rows with any labels, and the lines above them that state a size."""
    layout = _Layout(rows, source, form)
    kept = []
    for row in rows:
        if layout.is_comment(row):
            source.skipped.append(row.line)
        elif not layout.is_rule(row):
            kept.append(row)
    written = [n for n, row in enumerate(kept) if row.marks or not source.spaces]
    inner = [n for n in written if not layout.is_title(kept[n])]
    while len(inner) > 1 and layout.is_size(kept[inner[0]]):
        del inner[0]
    if not inner:
        return kept, []
    above, block, below = kept[: inner[0]], kept[inner[0] : inner[-1] + 1], kept[inner[-1] + 1 :]
    for row in block:
        if layout.is_title(row) and not (source.names and layout.is_as_wide(row)):
            cause = f"{shown(row.text.strip())} stands between rows"
            raise source.error(row.line, f"{cause}; keep one board in a file, with words outside")
    sizes = [row for row in above if layout.is_size(row)]
    source.skipped += [row.line for row in above + below if filled(row) and row not in sizes]
    return block, sizes


class _Layout:
    """The usual width of a drawing's rows, and tests of one line against it."""

    def __init__(self, rows: list[Row], source: Source, form: str) -> None:
        self.source, self.height = source, len(rows)
        self.padded = form == "csv" and source.is_padded(rows)
        likely = likely_rows({row.line: row.text for row in rows if self.cells(row)})
        usual = [self.cells(row) for row in reversed(rows) if row.line in likely] or [[]]
        self.width = mode(map(len, usual))
        drawn = [row for row in rows if self.is_as_wide(row) or not row.packed]
        counted = Counter(mark for row in drawn for mark in row.marks)
        self.repeated = {mark for mark in counted if counted[mark] > 1}

    def cells(self, row: Row) -> list[str]:
        return filled(row) if self.padded else row.marks

    def is_as_wide(self, row: Row) -> bool:
        shaped_regions = self.source.names and self.source.reading.shape is not None
        return shaped_regions or len(self.cells(row)) == self.width

    def is_mark(self, text: str) -> bool:
        return self.source.knows(text) or (self.source.names and text in self.repeated)

    def is_word(self, text: str, packed: bool) -> bool:
        """Two different letters or digits that are not marks, nor among a packed row's dots."""
        letters = {*filter(str.isalnum, text)}
        if not packed:
            return len(letters) > 1 and not self.is_mark(text)
        among_dots = re.search(r"^\.|\.\.|[\w.]#|#\.", text.removesuffix("..."))
        return len(letters) > 1 and not all(map(self.is_mark, letters)) and not among_dots

    def is_title(self, row: Row) -> bool:
        """Whether a line has a word, and is not labels, a row, or a row with a note."""
        if KEY.match(row.text):
            return True
        parts = FLOURISH.sub(r"\2", row.text).split() if row.packed else list(self.cells(row))
        while parts and not parts[-1]:  # a sheet pads its title with empty fields
            parts.pop()
        is_word = [self.is_word(part, row.packed) for part in parts]
        if not any(is_word) or counts(parts) or (counts(parts[1:]) and len(parts) > 3):
            return False
        if self.is_written_as_row(row, parts):
            return False
        between_words = 0
        for part, word in zip(parts, is_word, strict=True):
            between_words = 0 if word else between_words + (len(part) if row.packed else 1)
            if between_words >= self.width:
                return False
        return True

    def is_written_as_row(self, row: Row, parts: list[str]) -> bool:
        """Whether the words of a line may be marks that are not explained yet, or names."""
        has_square = any(mark in self.source.free for mark in (row.marks if row.packed else parts))
        if row.packed and self.source.names and len(parts[0]) == self.width:
            return not HEADLINE.search(row.text)
        if not self.is_as_wide(row):
            return False
        if row.packed:
            return has_square or not HEADLINE.search(row.text)
        if self.height == self.width and (self.source.names or " " not in row.text):
            return True  # the board is square with it
        repeats = len({*parts}) < len(parts)
        return has_square or repeats or 2 * sum(map(self.is_mark, parts)) > len(parts)

    def is_comment(self, row: Row) -> bool:
        text = row.text.strip()
        if text.startswith(("//", "%")) and not text.startswith("///"):
            return not self.source.knows(text[0])
        return bool(re.match("#+ ", text)) and self.is_title(row)

    def is_rule(self, row: Row) -> bool:
        """A line of dashes or the like, unless it may be a row, even one with a mark too few."""
        if not filled(row) or not RULE.fullmatch(row.text):
            return False
        if not all(map(self.source.knows, row.marks)):
            return True
        if self.source.reading.shape or self.source.spaces:
            return False
        slack = 1 if row.marks[0] in ("#", *self.repeated) else 0
        return abs(len(self.cells(row)) - self.width) > slack

    def is_size(self, row: Row) -> bool:
        """Whether a line states a size, and is neither a narrow row nor labels."""
        marks = filled(row)
        are_squares = self.source.names or all(map(self.source.knows, marks))
        fits = self.is_as_wide(row) and len(marks) >= self.width - 1
        is_row = are_squares and (fits or self.source.reading.shape is not None)
        return bool(SIZE.fullmatch(row.text)) and ("x" in row.text or not (is_row or counts(marks)))
