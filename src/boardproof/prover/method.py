"""What a method is: a generator that is given a goal, and yields events.

A method sees no budget and no clock. It reports the work that it does, and the driver suspends
it when its turn is spent, so the standing may be better each time that it resumes. A method that
does not apply to the goal, or has nothing more to offer, returns.

A placement's *score* is the least number of true literals in one of the goal's parts, repeats
counted, and more is better. So for a minimum the parts are the measure's literals negated. A goal
with no parts is met by any placement, which scores 0.
"""

from collections.abc import Callable, Generator, Iterable
from contextlib import closing
from typing import NamedTuple, Protocol

from ..kernel.certificate.answers import count_listed
from ..kernel.data import Json
from ..kernel.statement.groups import Group
from ..kernel.statement.model import Placement
from ..kernel.statement.questions import GroundedQuestion
from ..runtime.progress import Progress
from ..store.workspace import Workspace
from .analysis.analysis import Analysis
from .analysis.symmetries import add_element
from .encoding.formula import Formula
from .proof.evidence import Evidence, Exhaustion
from .proof.steps import Symmetry
from .settings import Settings

MOST_ELEMENTS = 2000  # of a group, for Burnside's lemma


class Goal(NamedTuple):
    """To find the best solution of a model, or to count its solutions."""

    name: str  # what its files are called
    question: GroundedQuestion  # which it helps to answer
    analysis: Analysis  # of the model
    parts: list[list[int]]
    counting: bool
    formula: Formula
    settings: Settings
    workspace: Workspace
    progress: Progress


class Standing(Protocol):
    """What the driver knows so far. Only the driver changes it."""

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

    Work that cannot be suspended is announced beforehand, so it waits for a turn long enough.
    A better placement wipes the account, so it must then be announced again.
    """

    amount: int


class Witness(NamedTuple):
    """A placement. The driver keeps it if it is a solution and beats the best."""

    placement: Placement


class Bound(NamedTuple):
    """No solution scores more than `most`.

    The proof is about the model that asks for `most` + 1. Most bounds are soon bettered, so it is
    built only when it is wanted.
    """

    most: int
    proof: Callable[[], Evidence]


class Listed(NamedTuple):
    """A count has met so many different solutions."""

    solutions: int


class Counted(NamedTuple):
    answer: Json
    key: str  # under which the evidence stands in a certificate
    evidence: Evidence


Event = Work | Witness | Bound | Listed | Counted
Events = Generator[Event, None, None]


def for_each_target(attempt: Callable[[int], Events], standing: Standing) -> Events:
    """The events of an attempt to beat a score, which is begun again when the score rises."""
    while True:
        with closing(attempt(score := standing.score)) as events:
            for event in events:
                yield event
                if standing.score > score:
                    break
            else:
                return


def exhausted(goal: Goal, score: int, proof: Exhaustion, listed: Iterable[Placement]) -> Event:
    """What follows from a proof that the target has no solution but the listed ones."""
    if not goal.counting:
        return Bound(score, lambda: proof)
    used = Group(goal.analysis.model)
    for step in proof.steps:
        if isinstance(step, Symmetry):
            add_element(used, step.squares, step.kinds)
    return Counted(count_listed(goal.question, listed, used)[0], "list", proof)
