"""OEIS b-files: a line `n a(n)` for each term, and `#` comments."""

import re
from collections.abc import Mapping
from pathlib import Path

from ..kernel.data import shown
from ..kernel.errors import BadInput
from .text import numbered_lines, read_text

TERM = re.compile(r"\s*(-?[0-9]{1,18})\s+(-?[0-9]{1,4000})\s*(#.*)?")


def read_bfile(path: Path) -> dict[int, int]:
    terms: dict[int, int] = {}
    for number, line in numbered_lines(read_text(path)):
        if line.lstrip().startswith("#"):
            continue
        if not (term := TERM.fullmatch(line)):
            raise BadInput(f'{path}, line {number}: expected "n a(n)", found {shown(line)}')
        if int(term[1]) in terms:
            raise BadInput(f"{path}, line {number}: term {term[1]} is listed twice")
        terms[int(term[1])] = int(term[2])
    return terms


def bfile(terms: Mapping[int, int | None]) -> str:
    """The first run of terms that have a value: a b-file has no gaps."""
    lines: list[str] = []
    for index, value in terms.items():
        if value is not None:
            lines.append(f"{index} {value}\n")
        elif lines:
            break
    return "".join(lines)
