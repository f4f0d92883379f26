"""The questions that can be asked about a problem."""

from collections.abc import Mapping, Sequence
from copy import copy
from typing import Any, Literal

from ..formats.numbering import Numbering
from ..formats.problem_file import with_defaults
from ..formats.sense import require_weights_used
from ..kernel.data import Json
from ..kernel.errors import BadInput
from .problems import Entry, Problem, as_data, placement_data

Exactly = int | Literal["max", "min"]


class Question:
    """`measure` is "pieces" unless the problem's file names another."""

    listed: frozenset[int] = frozenset()  # the parts, from 1, whose solutions must be listed

    def __init__(self, problem: Problem, ask: str, **options: Any) -> None:
        if not isinstance(problem, Problem):
            raise BadInput(f"expected a Problem, found {problem!r:.80}")
        self.problem = problem
        given = as_data(options)
        if ask != "all":  # whose parts are numbered already
            given = Numbering(problem.nodes).numbered(given)
        self.data: Json = with_defaults(ask, given, problem.defaults)
        require_weights_used(problem.data, self.data, 'measure="{}"')

    def __repr__(self) -> str:
        return f"<{self.data} of {self.problem!r}>"


class Find(Question):
    """Is there a placement, perhaps with exactly this value of the measure?"""

    def __init__(
        self, problem: Problem, *, exactly: Exactly | None = None, measure: Entry | None = None
    ) -> None:
        super().__init__(problem, "find", exactly=exactly, measure=measure)


class Max(Question):
    """The greatest value of the measure, or None if there is no placement."""

    def __init__(self, problem: Problem, *, measure: Entry | None = None) -> None:
        super().__init__(problem, "max", measure=measure)


class Min(Question):
    """The least value of the measure, or None if there is no placement."""

    def __init__(self, problem: Problem, *, measure: Entry | None = None) -> None:
        super().__init__(problem, "min", measure=measure)


class Count(Question):
    """The number of placements, or of their classes under a `group` such as "board+rename".

    With `sizes` the answer is a list of [class size, number of classes]. With `by`, a measure, it
    is a list of [value, number]. With `listing` the certificate lists the solutions even where
    they could be counted sooner.
    """

    def __init__(
        self,
        problem: Problem,
        *,
        exactly: Exactly | None = None,
        measure: Entry | None = None,
        group: str | None = None,
        sizes: bool = False,
        listing: bool = False,
        by: Entry | None = None,
    ) -> None:
        options = {"exactly": exactly, "measure": measure, "group": group, "sizes": sizes or None}
        super().__init__(problem, "count", **options, by=by)
        self.listing = listing
        self.listed = frozenset([1] if listing else [])


class Unique(Question):
    """Whether there is one placement, or one class under a `group`: "none", "unique" or "several".

    `Result.solutions` then has no placement, that one, or two that differ.
    """

    def __init__(
        self,
        problem: Problem,
        *,
        exactly: Exactly | None = None,
        measure: Entry | None = None,
        group: str | None = None,
    ) -> None:
        super().__init__(problem, "unique", exactly=exactly, measure=measure, group=group)


class Evaluate(Question):
    """A fact about the board, or about a placement: a diagram, a table of kinds, or squares."""

    def __init__(
        self,
        problem: Problem,
        measure: Entry,
        placement: str | Mapping[str, Any] | Sequence[Sequence[int]] | None = None,
    ) -> None:
        stated = None if placement is None else placement_data(placement, problem)
        super().__init__(problem, "evaluate", measure=measure, placement=stated)


class All(Question):
    """Several questions in one certificate. `Result.answers` has the answer to each.

    The answer to the whole is True, or that of the part numbered `report`, counted from 1, or
    with report="all" the list of them.
    """

    def __init__(self, *parts: Question, report: int | Literal["all"] | None = None) -> None:
        if not parts or not all(isinstance(part, Question) for part in parts):
            raise BadInput("All takes one or more questions")
        first = copy(parts[0].problem)
        if any(part.problem.path != first.path for part in parts):
            first.path = None  # an error may be another part's, so no one file is blamed
        stated = [
            {"question": part.data}
            | ({} if part.problem.data == first.data else {"problem": part.problem.data})
            for part in parts
        ]
        super().__init__(first, "all", parts=stated, report=report)
        self.listed = frozenset(number for number, part in enumerate(parts, 1) if part.listed)
