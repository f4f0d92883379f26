"""What stands round the rows: titles, comments, rules and a size.

A line is skipped only if it cannot be a row. Anything else stays, to be read or refused.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterable
from itertools import groupby
from typing import NamedTuple

from ...kernel.data import shown
from .labels import counts
from .source import Row, Source, filled

RULE = re.compile(r"[-=_~*+#`'\"—–‾¯\s\u2500-\u257f]+|\s*\+(-+\w+)+-+\+\s*")
SIZE = re.compile(
    r"\s*(?:(?:n|N|[sS]ize)\s*[=:]?\s*)?(\d{1,3})(?:(?:\s+|\s*[xX×,]\s*)(\d{1,3}))?\s*"
)
DECORATED = re.compile(r"^\s*([-=*#_])\1+ (.*\w.*?)( \1+)?\s*$")  # such as -- A title --


class Block(NamedTuple):
    rows: list[Row]
    sizes: list[Row]  # the lines above that state a size


def find_block(rows: list[Row], source: Source, form: str) -> Block:
    """The rows, and any labels among them."""
    lines = _Lines(rows, source, form)
    kept = []
    for row in rows:
        if lines.is_comment(row):
            source.skipped.append(row.line)
        elif not lines.is_rule(row):
            kept.append(row)
    inner = [
        n
        for n, row in enumerate(kept)
        if not lines.is_caption(row) and (row.marks or not source.spaces)
    ]
    while len(inner) > 1 and lines.is_size(kept[inner[0]]):
        del inner[0]
    if not inner:
        return Block(kept, [])
    first, last = inner[0], inner[-1]
    height = source.reading.size[0] if source.reading.size else lines.width
    headers = [row for row in (kept[first], kept[last]) if len(filled(row)) < lines.width]
    height += sum(counts(filled(row)) for row in headers)
    if last - first + 2 == height:  # one row is missing, and the line beside them would do
        if first > 0 and lines.may_be_row(kept[first - 1]):
            first -= 1
        elif last + 1 < len(kept) and lines.may_be_row(kept[last + 1]):
            last += 1
    for row in kept[first + 1 : last]:
        if lines.is_caption(row) and not lines.may_be_row(row) and not source.reading.shape:
            cause = f"{shown(row.text.strip())} stands between rows"
            raise source.error(
                row.line, f"{cause}; keep one board in a file, with words outside it"
            )
    outside = kept[:first] + kept[last + 1 :]
    sizes = [row for row in kept[:first] if lines.is_size(row)]
    source.skipped += [row.line for row in outside if filled(row) and row not in sizes]
    return Block(kept[first : last + 1], sizes)


class _Lines:
    """Tests of one line against the others."""

    def __init__(self, rows: list[Row], source: Source, form: str) -> None:
        self.source, self.form = source, form
        self.padded = form == "csv" and is_padded(rows, source)
        votes = Counter[int]()  # for the width; a line of known marks outweighs several others
        for row in reversed(rows):
            if marks := self.marks(row):
                known = sum(map(source.knows, marks)) / len(marks)
                votes[len(marks)] += 1 if RULE.fullmatch(row.text) else 2 + round(8 * known)
        self.width = max(votes, key=votes.__getitem__, default=0)
        self.usual = {
            row.line
            for row in rows
            if (source.reading.shape or len(self.marks(row)) == self.width)
            and not (RULE.fullmatch(row.text) and not all(map(source.knows, row.marks)))
        }
        self.rows_with = Counter(
            mark for row in rows if row.line in self.usual for mark in {*row.marks}
        )

    def marks(self, row: Row) -> list[str]:
        return filled(row) if self.padded else row.marks

    def is_elsewhere(self, mark: str, row: Row) -> bool:
        own = 1 if row.line in self.usual and mark in row.marks else 0
        return self.rows_with[mark] > own

    def is_comment(self, row: Row) -> bool:
        text = row.text.strip()
        if text.startswith(("//", "%")) and not text.startswith("///"):
            return not self.source.knows(text[0])
        return bool(re.match(r"#+ +.*\w\w", text)) and self.is_caption(row, least=1)

    def is_rule(self, row: Row) -> bool:
        """A line of dashes or the like, unless it may be a row, even a damaged one."""
        if not filled(row) or not RULE.fullmatch(row.text):
            return False
        if not all(map(self.source.knows, row.marks)):
            return len(row.text.strip()) > 2 and not self.is_elsewhere(row.marks[0], row)
        if self.source.reading.shape or self.source.spaces:
            return False
        off = abs(len(self.marks(row)) - self.width)
        drawn = row.marks[0] == "#" or self.is_elsewhere(row.marks[0], row)
        return off > 1 or (off == 1 and not drawn)

    def is_size(self, row: Row) -> bool:
        if not SIZE.fullmatch(row.text):
            return False
        marks = filled(row)
        squares = all(self.source.names or self.source.knows(mark) for mark in marks)
        wide = len(self.marks(row)) == self.width or self.source.reading.shape
        labels = counts(marks) and len(marks) + 1 >= self.width
        labels = labels or (len(marks) == 1 < self.width and bool(wide))
        return "x" in row.text or not (labels or (wide and squares))

    def is_caption(self, row: Row, least: int = 2) -> bool:
        """Whether it has words that no row has, and too few marks to be a row with a note."""
        marks, knows = self.marks(row), self.source.knows
        strange = {m for m in marks if m and not knows(m) and not self.is_elsewhere(m, row)}
        if not strange or counts(filled(row)) or (counts(filled(row)[1:]) and len(marks) > 3):
            return False
        with_blanks = len(marks) == self.width and "" in marks and not self.source.spaces
        in_first_field = self.form == "csv" and marks[0] in strange and strange >= {*filled(row)}
        if with_blanks and not in_first_field:
            return False
        words = [mark for mark in marks if len(mark) > 1]
        if len(marks) == self.width and len({*words}) < len(words):
            return False  # a row repeats its marks, and a title seldom its words
        if all(len(mark) < 2 for mark in marks):  # each character is a mark
            needed = 3 if abs(len(marks) - self.width) < 2 else least
            wordy = re.search(r"\w\w", row.text) and sum(map(str.isalnum, strange)) >= needed
        else:
            wordy = any(re.search(r"\w.*\w", mark) for mark in strange)
        return bool(wordy) and not self._holds_row(row, strange)

    def _holds_row(self, row: Row, strange: set[str]) -> bool:
        """Whether most of a row's marks stand together in it, as words or as characters."""

        def is_mark(word: str) -> bool:
            return self.source.knows(word) or self.is_elsewhere(word, row)

        def is_drawn(character: str) -> bool:
            symbol = not (character.isalpha() or self.source.names) and self.source.knows(character)
            return symbol or self.is_elsewhere(character, row)

        text = DECORATED.sub(r"\2", row.text)
        words = {"grid": text.split(), "csv": filled(row)}.get(self.form, row.marks)
        if self.form == "csv" and any(word in self.source.free for word in words):
            return True
        if len(strange) < len(row.marks) == self.width <= 2 * sum(map(is_mark, words)):
            return True
        dotted = [word for word in words if re.search(r"[.#].*[.#]", word)]
        longest = max(
            _longest_run(words, is_mark),
            _longest_run("".join(words), is_drawn),
            *(_longest_run(word, is_mark) for word in dotted),
        )
        return longest >= max(self.width - 1, min(self.width, 3))

    def may_be_row(self, row: Row) -> bool:
        """Whether a line that reads as a caption is also laid out as the rows are."""
        if len(self.marks(row)) != self.width or self.is_size(row):
            return False
        text = row.text.strip()
        if self.source.names or self.source.reading.size:
            return True
        return " " not in text and (self.form == "csv" or text.isupper() or text.islower())


def _longest_run(parts: Iterable[str], test: Callable[[str], bool]) -> int:
    return max((len(list(run)) for passes, run in groupby(parts, test) if passes), default=0)


def is_padded(rows: list[Row], source: Source) -> bool:
    """Whether free squares are written out, so that empty rows and columns are only padding."""
    written = {mark for row in rows for mark in filled(row)}
    return not source.spaces and (source.names or not written.isdisjoint(source.free))
