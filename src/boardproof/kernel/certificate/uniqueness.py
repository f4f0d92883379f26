"""The question "unique", which is two of "find": for a solution, and for one outside its class."""

from collections import Counter
from copy import copy

from ..errors import Rejected
from ..evidence.checker import Checker
from ..evidence.kinds import Uniqueness
from ..statement.groups import Group
from ..statement.model import Model, Placement
from ..statement.questions import BEST, GroundedQuestion
from ..statement.rows import at_least
from .answers import Established, establish

HOW_MANY = ("none", "unique", "several")


def establish_uniqueness(
    question: GroundedQuestion, evidence: Uniqueness, checker: Checker
) -> tuple[Established, str]:
    """The answer, with as many solutions as show it, and a sentence that states it."""
    _, value, found = establish(first_solution(question), evidence.first, checker)
    if bool(found) != (evidence.second is not None):
        raise Rejected('"second" must be there just when "first" has a witness')
    if evidence.second is not None:
        other = second_solution(question, found[0])
        found += establish(other, evidence.second, checker).placements
    return Established(HOW_MANY[len(found)], value, found), _words(question, value, len(found))


def first_solution(question: GroundedQuestion) -> GroundedQuestion:
    find = copy(question)
    find.ask, find.group = "find", None
    return find


def second_solution(question: GroundedQuestion, first: Placement) -> GroundedQuestion:
    """Is there a solution outside the class of the first? A best value is the first's."""
    value = question.measure.of(first, question.model) if question.sense else question.exactly
    model, find = question.with_value(value), first_solution(question)
    find.model = outside_class(model, question.group or Group(model), first)
    find.exactly, find.sense = None, ""
    return find


def outside_class(model: Model, group: Group, placement: Placement) -> Model:
    """The model with a clause against each of the placement's moves, however it is renamed.

    A kind's *army* is the set of its sites. One placement is a renaming of another just when,
    within each block of kinds, every army of the other occurs in it at least as often.
    """
    other, clauses = copy(model), []
    other.gates = dict(model.gates)

    def is_army(kind: int, army: frozenset[int]) -> list[int]:
        model.budget.charge(len(model.variables_of(kind)))
        return [x if index in army else -x for index, x in enumerate(model.variables_of(kind))]

    for armies in group.armies(placement):
        alike = []
        for block in group.blocks:
            moved = Counter(frozenset(armies[kind]) for kind in block)
            for army, times in moved.items():
                if len(block) == 1:
                    alike += is_army(block[0], army)
                else:
                    alike.append(other.gate((other.all_of(is_army(k, army)) for k in block), times))
        clauses.append(at_least([-literal for literal in alike], 1))
    return other.with_rows(clauses)


def _words(question: GroundedQuestion, value: int | None, found: int) -> str:
    measure = question.measure.quantity
    which = "" if value is None else f" whose {measure} is {value}"
    best = ""
    if question.sense and found:
        best = f"The {BEST[question.sense]} possible {measure} is {value}. "
        which = " that reaches it"
    claim = f"is {('no', 'exactly one', 'more than one')[found]} such {question.noun}{which}"
    if question.group and found:
        return f"{best}Up to {question.group_words}, there {claim}."
    return f"{best}There {claim}."
