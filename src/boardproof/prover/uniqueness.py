"""Whether a solution is the only one. Every method that can find a placement serves."""

from collections.abc import Callable

from ..kernel.certificate.uniqueness import first_solution, second_solution
from ..kernel.data import Json
from ..kernel.evidence.kinds import Evidence, Uniqueness
from ..kernel.statement.questions import GroundedQuestion

Find = Callable[
    [str, GroundedQuestion], tuple[Json, Evidence]
]  # from a prefix for its files' names


def decide_uniqueness(question: GroundedQuestion, find: Find) -> tuple[Json, Uniqueness]:
    """The answer and its evidence. `find` gives those of a question that asks for a placement."""
    found, first = find("first-", first_solution(question))
    if not found:
        return "none", Uniqueness(first)
    placement, _ = question.model.read_placement(first.witness, "witness")
    found, second = find("second-", second_solution(question, placement))
    return "several" if found else "unique", Uniqueness(first, second)
