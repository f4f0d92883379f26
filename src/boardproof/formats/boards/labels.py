"""The labels of rows and columns, such as the ranks and files of a chessboard."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from .source import Row, Source, filled

LABEL = re.compile(r"(?:[A-Za-z]{0,6} ?(\d{1,4})|([A-Za-z]))[.:)]?")


class Labels(NamedTuple):
    ranks: Sequence[str] = ()  # those of the rows
    files: bool = False  # whether the columns have any


def counts(marks: list[str]) -> bool:
    """Whether these could be labels, which count up or down from 0, 1 or a."""
    numbers = []
    for mark in marks:
        if not (label := LABEL.fullmatch(mark)):
            return False
        numbers.append(int(label[1]) if label[1] else ord(label[2].lower()) - ord("a") + 1)
    if len(marks) < 2 or len({mark.rstrip(".:)")[-1].isdigit() for mark in marks}) > 1:
        return False
    return any(
        order[0] in (0, 1) and all(b in (a + 1, (a + 1) % 10) for a, b in pairwise(order))
        for order in (numbers, numbers[::-1])
    )


def without_labels(rows: list[Row], source: Source) -> tuple[list[Row], Labels]:
    """The rows without the labels that cannot be squares."""
    body, headers = list(rows), []
    for end in (-1, 0):
        if len(body) > 1 and (files := _files(body, end, source)):
            headers.append((body.pop(end).line, files))
    cornered = any(files < len(body[0].marks) for _, files in headers)
    ranks = _column(body, 0)
    if _are_labels(ranks, source) or (counts(ranks) and (cornered or not ranks[0].isalnum())):
        on_both_sides = _column(body, -1) == ranks and len(body[0].marks) > 2
        body = [row.cut(1, 1 if on_both_sides else 0) for row in body]
    elif _are_labels(ranks := _column(body, -1), source):
        body = [row.cut(0, 1) for row in body]
    else:
        ranks = []
    widths = {len(row.marks) for row in body}
    for line, files in headers:
        if len(widths) == 1 and files not in widths:
            raise source.error(line, f"{files} column labels for {min(widths)} columns")
    return body, Labels(ranks, bool(headers))


def _files(rows: list[Row], end: int, source: Source) -> int:
    """How many column labels the first or last row has, or 0 if it may be squares.

    Marks that mean something are labels only beside numbered rows, with a corner that is empty
    or holds a word.
    """
    marks, others = filled(rows[end]), rows[1:] if end == 0 else rows[:-1]
    width = len(others[len(others) // 2].marks)
    numbered = counts(_column(others, 0)) or counts(_column(others[1:], 0))
    if counts(marks):
        return len(marks) if _are_labels(marks, source) or (numbered and len(marks) < width) else 0
    files = marks[1:]
    if end != 0 or not counts(files) or len(files) >= width or source.knows(marks[0]):
        return 0
    if source.names and (counts(_column(rows, 0)) or any(marks[0] in row.marks for row in others)):
        return 0  # the corner is a rank, or a region
    return len(files) if numbered or _are_labels(files, source) else 0


def _are_labels(marks: list[str], source: Source) -> bool:
    return counts(marks) and not source.names and not all(map(source.knows, marks))


def _column(rows: list[Row], index: int) -> list[str]:
    return [row.marks[index] if row.marks else "" for row in rows]
