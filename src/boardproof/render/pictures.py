"""Which boards illustrate a checked finding, and what can truthfully be said of them."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple, TypeVar

from ..kernel.errors import OverLimit
from ..kernel.statement.groups import read_group
from ..kernel.statement.model import Model, Placement
from ..kernel.statement.words import counted
from .formulas import with_pattern
from .marks import NO_MARKS, Marks, asked_about, clues_of

if TYPE_CHECKING:
    from ..kernel.certificate.findings import Finding

MOST_BOARDS, MOST_CELLS = 24, 20_000  # in one gallery
Drawable = TypeVar("Drawable")


class Picture(NamedTuple):
    model: Model
    placement: Placement | None
    caption: str = ""
    marks: Marks = NO_MARKS


def first_few(model: Model, placements: Sequence[Drawable]) -> Sequence[Drawable]:
    """As many of the placements as a gallery has room for."""
    return placements[: max(1, min(MOST_BOARDS, MOST_CELLS // len(model.board.cells)))]


def pictures(finding: Finding, placements: Sequence[Placement]) -> list[Picture]:
    """These placements of the finding's, or its bare board if there are none."""
    if not placements:
        return [Picture(finding.model, None, marks=clues_of(finding.problem))]
    captions = [""] * len(placements)
    if "group" in finding.question:
        try:
            group, _ = read_group(finding.question["group"], "group", finding.model)
            captions = [f"class of {group.orbit(placement)[1]}" for placement in placements]
        except OverLimit:  # the check spent the allowance, and the sizes are only a nicety
            pass
    marks = asked_about(finding.problem, finding.question, finding.model, placements)
    marks = [with_pattern(finding, each) for each in marks]
    return [Picture(finding.model, *e) for e in zip(placements, captions, marks, strict=True)]


def about(finding: Finding) -> str:
    """What the finding's placements are."""
    ask, listed = finding.question["ask"], len(finding.placements)
    classes = "group" in finding.question
    if not listed:
        return "The board, with its given pieces." if finding.model.givens else "The board."
    if ask == "formula":
        return "Such a placement on one of the boards."
    if ask == "evaluate":
        return "The stated placement."
    if ask == "unique" and listed == 2:
        return "Two of the placements" + ", from different classes" * classes + "."
    if ask == "unique":
        return "A member of the class." if classes else "The only placement."
    if ask != "count":
        return "Such a placement." if ask == "find" else "A placement that reaches it."
    if not finding.lists_solutions:
        return f"{'One' if listed == 1 else 'Two'} of the placements."
    if classes:
        return "A member of the class." if listed == 1 else "One placement from each class."
    if listed == finding.answer:
        return "The only placement." if listed == 1 else "The placements."
    these = counted(listed, "placement")
    return f"The certificate lists {these}; symmetries of the problem give the rest."
