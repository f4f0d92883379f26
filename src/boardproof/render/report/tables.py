"""Certificates that `sequence` left side by side, gathered into tables."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from ...kernel.certificate.verdicts import Verdict
from ...store.terms import Grid, grid_of_polynomials, grid_of_terms, point_of, term_text


class Table(NamedTuple):
    folder: Path
    grid: Grid
    sources: dict[tuple[int, ...], int]  # by row, or row and column: a place among the verdicts

    def source(self, row: int, column: int) -> int | None:
        return self.sources.get((row, column), self.sources.get((row,)))


def tables(verdicts: Sequence[tuple[Verdict, str | None]]) -> list[Table]:
    """Each verdict comes with the measure that it counts by. Only a proved answer is shown."""
    groups: dict[tuple[Path, tuple[str, ...], str | None], dict[tuple[int, ...], int]] = {}
    for place, (verdict, by) in enumerate(verdicts):
        if point := point_of(verdict.path.name):
            key = verdict.path.parent, tuple(point), by
            groups.setdefault(key, {})[tuple(point.values())] = place
    found = []
    for (folder, names, by), sources in groups.items():
        members = {index: verdicts[place][0] for index, place in sources.items()}
        if by is not None and len(names) == 1:
            answers = {index[0]: verdict.answer for index, verdict in members.items()}
            grid = grid_of_polynomials(names[0], by, answers)
        else:
            grid = grid_of_terms(list(names), {i: _cell(each) for i, each in members.items()})
        if len(members) > 1:
            found.append(Table(folder, grid, sources))
    return found


def _cell(verdict: Verdict) -> str:
    if verdict.status != "proved":
        return verdict.status
    return term_text(verdict.answer) if type(verdict.answer) in (int, type(None)) else "proved"
