"""OEIS b-files: a line `n a(n)` for each term, and `#` comments."""

import re
from collections.abc import Mapping
from pathlib import Path

from ..kernel.data import shown
from ..kernel.errors import BadInput
from .text import numbered_lines, read_text

TERM = re.compile(r"\s*(-?[0-9]{1,18})\s+(-?[0-9]{1,80000})\s*(#.*)?")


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


def bfile(terms: Mapping[int, int]) -> str:
    return "".join(f"{index} {value}\n" for index, value in terms.items())


def unbroken_runs(terms: Mapping[int, int | None]) -> list[dict[int, int]]:
    """The runs of consecutive terms that have a value. A b-file has no gaps, so it holds one."""
    runs: list[dict[int, int]] = []
    for index in sorted(terms):
        if (value := terms[index]) is not None:
            if not runs or index - 1 not in runs[-1]:
                runs.append({})
            runs[-1][index] = value
    return runs
