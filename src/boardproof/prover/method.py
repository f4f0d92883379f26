"""What a method is: a generator that is given a goal, and yields events.

A method sees no budget and no clock. It reports the work that it has done, and the scheduler
suspends it at any event, so the standing may be better each time that it resumes. A method that
does not apply to the goal, or has nothing more to offer, returns.

A module of `methods` has `run(goal, standing)`, or `tallying(goal, request)` if it counts, or both.

A placement's *score* is the least of the goal's sums, and more is better. So for a minimum they are
the measure's sums negated. A goal with no sum is met by any placement, which scores 0.
"""

from collections.abc import Callable, Generator, Iterable, Sequence
from contextlib import closing
from typing import NamedTuple, Protocol

from ..kernel.certificate.answers import count_listed
from ..kernel.data import Json
from ..kernel.evidence.checker import Checker
from ..kernel.evidence.combine import Need, Tally
from ..kernel.evidence.kinds import Burnside, Counting, Emptiness
from ..kernel.evidence.refutation import Cube, Refutation
from ..kernel.statement.groups import Group
from ..kernel.statement.model import Placement
from ..kernel.statement.questions import GroundedQuestion
from ..kernel.statement.rows import Sum
from ..runtime.progress import Progress
from ..store.workspace import Workspace
from .analysis.analysis import Analysis
from .analysis.symmetries import add_element
from .encoding.formula import Formula
from .plans import Plan
from .proof.evidence import refutation
from .proof.steps import Step, Symmetry
from .settings import Settings

MOST_ELEMENTS = 2000  # of a group, for Burnside's lemma


class Goal(NamedTuple):
    """To find the best solution of a model, or to count its solutions."""

    name: str  # what its files are called
    question: GroundedQuestion  # which it helps to answer
    analysis: Analysis  # of the model
    objective: list[Sum]
    counting: bool
    formula: Formula
    settings: Settings
    workspace: Workspace
    progress: Progress
    checker: Checker  # through which the kernel runs searches and sweeps

    plan: Plan
    best_score: int | None = None  # if it is the best placements that are counted


class Standing(Protocol):
    """What is known so far, as a method sees it."""

    @property
    def best(self) -> Placement | None: ...

    @property
    def score(self) -> int:
        """The best placement's score, or −1."""

    @property
    def target(self) -> Analysis:
        """The goal's model, with a row for each part that asks for more than that score."""


class Work(NamedTuple):
    """So much was done since the last such event. A unit is about a microsecond.

    Work is counted and not clocked, so a short run repeats exactly on any machine.
    """

    amount: int
    left: float | None = None  # an estimate of the work to come, if it can tell
    memory: int = 0  # the bytes that it is about to take, beyond those that it holds
    for_target: bool = False  # whether a better placement makes the estimate void


class Witness(NamedTuple):
    """A placement. It is kept if it is a solution and beats the best."""

    placement: Placement


class Optimum(NamedTuple):
    """A tally by the question's measure, which both bounds it and counts the best solutions."""

    tally: Counting | Burnside
    number: int


class Bound(NamedTuple):
    """No solution scores more than `most`.

    The proof is about the model that asks for `most` + 1. Most bounds are soon bettered, so it is
    built only when it is wanted.
    """

    most: int
    proof: Callable[[], Emptiness | Optimum]


class Listed(NamedTuple):
    """A count has met so many different solutions."""

    solutions: int


class Counted(NamedTuple):
    answer: Json
    evidence: Refutation | Counting | Burnside | Optimum


Event = Work | Witness | Bound | Listed | Counted
Events = Generator[Event, None, None]


class Request(NamedTuple):
    """For a tally of a model's solutions by a measure."""

    analysis: Analysis  # of the model
    measure: Sum
    need: Need
    reached: Callable[[], int] = lambda: -1  # the greatest value that a known solution has


class Tallied(NamedTuple):
    tally: Tally
    evidence: Counting
    example: Placement | None = None  # unless the whole tally is needed, a solution of most value
    request: Request | None = None  # which it answers, where several were made at once


Tallying = Generator[Event, None, Tallied | None]  # None if the method does not apply


def for_each_target(attempt: Callable[[int], Events], standing: Standing) -> Events:
    """The events of an attempt to beat a score, which is begun again when the score rises."""
    while True:
        with closing(attempt(score := standing.score)) as events:
            for event in events:
                yield event._replace(for_target=True) if isinstance(event, Work) else event
                if standing.score > score:
                    break
            else:
                return


def exhausted(
    goal: Goal,
    score: int,
    steps: Sequence[Step],
    lrat: bytes,
    listed: Iterable[Placement],
    cubes: Sequence[Cube] = (),
) -> Event:
    """What follows from a proof that the target has no solution but the listed ones."""
    proof = refutation(steps, lrat, cubes)
    if not goal.counting:
        return Bound(score, lambda: proof)
    used = Group(goal.analysis.model)
    for step in steps:
        if isinstance(step, Symmetry):
            add_element(used, step.squares, step.kinds)
    return Counted(count_listed(goal.question, listed, used)[0], proof)
