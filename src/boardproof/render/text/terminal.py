"""Lines of text that may have colour: measuring them, and setting them side by side."""

import os
import re
from collections.abc import Callable, Iterable, Sequence
from typing import TextIO

WIDTH = 80  # characters; what is narrower is laid side by side or wrapped to fit
BOLD, FAINT, REVERSED = "1", "2", "7"
HUES = ("1;34", "1;33", "1;32", "1;31", "1;36", "1;35")

Paint = Callable[[str, str], str]  # of text and its style


def wants_colour(stream: TextIO | None) -> bool:
    """Whether `stream` is a terminal whose user has not turned colour off."""
    if os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb":
        return False
    return stream is not None and not stream.closed and stream.isatty()


def coloured(text: str, style: str) -> str:
    return f"\x1b[{style}m{text}\x1b[0m" if text else text


def uncoloured(text: str, style: str) -> str:
    return text


def wrapped(entries: Iterable[str], gap: str) -> list[str]:
    lines: list[str] = []
    for entry in entries:
        if lines and len(lines[-1] + gap + entry) <= WIDTH:
            lines[-1] += gap + entry
        else:
            lines.append(entry)
    return lines


def side_by_side(blocks: Sequence[list[str]]) -> list[str]:
    bands: list[list[list[str]]] = []
    used = WIDTH
    for block in blocks:
        if used + width_of(block) > WIDTH or not bands:
            bands.append([])
            used = 0
        bands[-1].append(block)
        used += width_of(block) + 4
    lines = []
    for band in bands:
        rows = [""] * max(map(len, band))
        for block in band:
            width = width_of(block) + 4
            padded = block + [""] * (len(rows) - len(block))
            rows = [row + flush_left(line, width) for row, line in zip(rows, padded, strict=True)]
        lines += ["", *(row.rstrip() for row in rows)]
    return lines[1:]


def length(text: str) -> int:
    return len(re.sub(r"\x1b\[[0-9;]*m", "", text) if "\x1b" in text else text)


def width_of(lines: Iterable[str]) -> int:
    return max(map(length, lines), default=0)


def flush_left(text: str, width: int) -> str:
    return text + " " * (width - length(text))


def flush_right(text: str, width: int) -> str:
    return " " * (width - length(text)) + text


def centred(text: str, width: int) -> str:
    return flush_left(flush_right(text, (width + length(text)) // 2), width)
