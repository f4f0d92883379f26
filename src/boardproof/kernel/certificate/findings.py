"""One question of a certificate, before it is checked and after."""

from typing import Any, NamedTuple

from ..data import Json
from ..evidence.kinds import Evidence
from ..evidence.refutation import Refutation
from ..folder import FORMATS
from ..statement.model import Model, Placement


class Part(NamedTuple):
    """A question about a problem, with the answer that is claimed."""

    problem: Json
    question: Json
    answer: Json
    evidence: Any  # of the type that this kind of question takes
    version: int = FORMATS[-1]  # the format of its certificate


class Finding(NamedTuple):
    """One confirmed answer to one question about one problem."""

    problem: Json  # of a formula, the one board that illustrates it
    question: Json
    answer: Json
    setting: str  # the problem in English
    claim: str  # the question and its answer in English
    evidence: Any
    model: Model
    value: int | None  # the measure's value, if the question fixes it or asks for its best
    placements: list[Placement]  # a witness, the stated placement, or a solution from each orbit

    @property
    def lists_solutions(self) -> bool:
        """Whether it is a count whose `placements` stand for all the solutions."""
        return isinstance(self.evidence, Evidence) and isinstance(self.evidence.counted, Refutation)
