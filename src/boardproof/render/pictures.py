"""Which boards illustrate a checked finding, and what can truthfully be said of them."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, NamedTuple, TypeVar

from ..kernel.data import Json
from ..kernel.errors import OverLimit
from ..kernel.limits import Limits
from ..kernel.statement.groups import read_group
from ..kernel.statement.model import Model, Placement
from ..kernel.statement.problem import ground
from ..kernel.statement.words import counted, plural, with_article
from . import colouring
from .clues import Line, clues_of, clues_with_notes, edge_counts
from .contents import Contents
from .display import USUAL, Display
from .formulas import with_pattern
from .marks import NO_MARKS, Marks, asked_about

if TYPE_CHECKING:
    from ..kernel.certificate.findings import Finding

MOST_BOARDS, MOST_CELLS = 24, 20_000  # in one gallery
Drawable = TypeVar("Drawable")


class Picture(NamedTuple):
    model: Model
    placement: Placement | None
    caption: str = ""
    marks: Marks = NO_MARKS
    display: Display = USUAL

    def contents(self) -> Contents:
        return Contents(self.model, self.placement, self.display.hidden)

    def edge_counts(self, contents: Contents) -> Mapping[Line, str]:
        if self.display.counts:
            return edge_counts(self.marks.clues, contents, solved=self.placement is not None)
        return self.marks.clues.lines

    @property
    def notes(self) -> Sequence[str]:
        """The sentences that go under the board."""
        argument = [self.marks.colouring.words] if self.marks.colouring else []
        return [*argument, *self.marks.clues.notes]


def puzzle(problem: Json, limits: Limits, display: Display) -> Picture:
    """A problem with no solution drawn: its board, its givens and all its clues."""
    bare = ground(problem | {"rules": []}, limits)
    return Picture(bare.model, None, marks=Marks(clues_with_notes(problem, bare)), display=display)


def first_few(model: Model, placements: Sequence[Drawable]) -> Sequence[Drawable]:
    """As many of the placements as a gallery has room for."""
    return placements[: max(1, min(MOST_BOARDS, MOST_CELLS // max(1, len(model.board.cells))))]


def bare(finding: Finding, display: Display, search: colouring.Search) -> Picture:
    """The finding's board, with a colouring if one shows that it has no tiling."""
    marks = Marks(clues_of(finding.problem), colouring=colouring.impossibility(finding, search))
    return Picture(finding.model, None, marks=marks, display=display)


def pictures(finding: Finding, placements: Sequence[Placement], display: Display) -> list[Picture]:
    """These placements of the finding's."""
    captions = [""] * len(placements)
    if "group" in finding.question:
        try:
            group, _ = read_group(finding.question["group"], "group", finding.model)
            captions = [f"class of {group.orbit(placement)[1]}" for placement in placements]
        except OverLimit:  # the check spent the allowance, and the sizes are only a nicety
            pass
    marks = asked_about(finding.problem, finding.question, finding.model, placements)
    marks = [with_pattern(finding, each) for each in marks]
    return [
        Picture(finding.model, *e, display) for e in zip(placements, captions, marks, strict=True)
    ]


def about(finding: Finding) -> str:
    """What the finding's placements are."""
    model, ask, listed = finding.model, finding.question["ask"], len(finding.placements)
    noun, nouns = model.solution_noun, plural(model.solution_noun)
    classes = "group" in finding.question
    if not listed:
        board = "The graph" if model.board.shape == "graph" else "The board"
        given = plural(model.noun([model.site(x).kind for x in model.givens]))
        return f"{board}, with its given {given}." if model.givens else f"{board}."
    if ask == "formula":
        return f"Such {with_article(noun)} on one of the boards."
    if ask == "evaluate":
        return "The stated placement."  # which need not obey the rules
    if ask == "unique" and listed == 2:
        return f"Two of the {nouns}, from different classes." if classes else f"Two of the {nouns}."
    if ask == "unique":
        return "A member of the class." if classes else f"The only {noun}."
    if ask == "find":
        return f"Such {with_article(noun)}."
    if ask != "count":
        return f"{with_article(noun)[0].upper()}{with_article(noun)[1:]} that reaches it."
    if not finding.lists_solutions:
        return f"{'One' if listed == 1 else 'Two'} of the {nouns}."
    if classes:
        return "A member of the class." if listed == 1 else f"One {noun} from each class."
    if listed == finding.answer:
        return f"The only {noun}." if listed == 1 else f"The {nouns}."
    these = counted(listed, noun)
    return f"The certificate lists {these}; symmetries of the problem give the rest."
