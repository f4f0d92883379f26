"""From evidence to the answer that it establishes."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ..data import Json, fields
from ..errors import Rejected
from ..evidence.checker import Checker
from ..evidence.combine import Need, Tally, classes, require_empty, tally
from ..evidence.kinds import Burnside, Counting, Evidence
from ..evidence.reading import COUNTS
from ..evidence.refutation import Refutation, refute
from ..statement.groups import Form, Group
from ..statement.model import Model, Placement
from ..statement.questions import GroundedQuestion
from ..statement.rows import Sum
from ..statement.words import listed


class Established(NamedTuple):
    answer: Json
    value: int | None  # the measure's value, if the question fixes it or asks for its best
    placements: list[Placement]  # a witness, or one listed solution from each orbit


def establish(question: GroundedQuestion, evidence: Evidence, checker: Checker) -> Established:
    """Check the evidence. The claimed answer plays no part."""
    _require_fit(question, evidence)
    value = question.exactly
    if evidence.impossible is not None:
        require_empty(checker, question.with_value(value), evidence.impossible)
        return Established(question.nothing, value, [])

    witnesses = []
    if evidence.witness is not None:
        witnesses = [question.model.read_placement(evidence.witness, "witness")[0]]
        if not question.with_value(value).allows(witnesses[0]):
            raise Rejected("the witness breaks the statement")
    if question.sense:
        value = question.measure.of(witnesses[0], question.model)
        if evidence.bound is not None:
            require_empty(checker, question.better_than(value), evidence.bound)

    model = question.with_value(value)  # this refuses a group that changes the measure
    answer: Json = True if question.ask == "find" else value
    if isinstance(evidence.counted, Refutation):
        proof = refute(checker, model, evidence.counted, counting=True)
        answer, witnesses = count_listed(question, proof.solutions, proof.group)
    elif evidence.counted is not None:
        by = question.by.parts[0] if question.by else Sum()
        found = _tallied(question, model, evidence.counted, by, Need.WHOLE, checker)
        answer = as_answer(question, found)
    elif evidence.tally is not None and value is not None:
        need = Need.GREATEST if question.sense else Need.WHOLE
        found = _tallied(question, question.model, evidence.tally, question.scored, need, checker)
        if question.sense and max(found, default=None) != question.score(value):
            raise Rejected("tally: the witness does not have the best value")
        if question.ask == "count":
            answer = found.get(question.score(value), 0)
    return Established(answer, value, witnesses)


def _require_fit(question: GroundedQuestion, evidence: Evidence) -> None:
    """The evidence must have just the fields that can answer this question."""
    given = {key: value for key, value in evidence._asdict().items() if value is not None}
    counts, best = question.ask == "count", bool(question.sense)
    if "impossible" in given and (best or not counts):
        fields(given, "evidence", "impossible")
        return
    of_one_value = best or (counts and question.exactly is not None)
    tallied = "tally" in given and of_one_value and not question.by and not question.sizes
    required, optional = [], []
    if best or not counts:
        required.append("witness")
    if tallied:
        required.append("tally")
    if best and tallied:
        optional.append("bound")
    elif best:
        required.append("bound")
    if counts:
        optional.append("counted")
    fields(given, "evidence", " ".join(required), " ".join(optional))
    if counts and tallied == ("counted" in given):
        raise Rejected(f"a count needs exactly one of {listed(COUNTS)}, or else a tally")


def _tallied(
    question: GroundedQuestion,
    model: Model,
    evidence: Counting | Burnside,
    measure: Sum,
    need: Need,
    checker: Checker,
) -> Tally:
    """The tally of the solutions, or of their classes if the question has a group."""
    if isinstance(evidence, Burnside):
        if question.group and not question.sizes:
            return classes(checker, model, question.group, evidence, measure, need)
    elif not question.group:
        return tally(checker, model, evidence, measure, need)
    raise Rejected(f"a {type(evidence).__name__.lower()} does not answer this question")


def as_answer(question: GroundedQuestion, found: Tally) -> Json:
    return sorted(map(list, found.items())) if question.by else sum(found.values())


def count_listed(
    question: GroundedQuestion, solutions: Iterable[Placement], used: Group
) -> tuple[Json, list[Placement]]:
    """The answer to a count, and one listed solution from each orbit.

    Every solution must be in the orbit of a listed one, under the group that the proof `used`.
    """
    group = question.group or used
    if not group.contains(used):
        raise Rejected("list: the proof uses a symmetry outside the question's group")
    orbits: dict[Form, tuple[int, Placement]] = {}
    for placement in solutions:
        form, size = group.orbit(placement)
        orbits.setdefault(form, (size, placement))
    sizes = [size for size, _ in orbits.values()]
    placements = [placement for _, placement in orbits.values()]
    if question.by:
        members = placements if question.group else _members(placements, group)
        values = Counter(question.by.of(member, question.model) for member in members)
        return as_answer(question, values), placements
    if question.sizes:
        return sorted(map(list, Counter(sizes).items())), placements
    return len(sizes) if question.group else sum(sizes), placements


def _members(placements: list[Placement], group: Group) -> Iterator[Placement]:
    """The whole orbit of each placement."""
    images = [group.model.images(*element) for element in group.elements()]
    for placement in placements:
        yield from {frozenset(image[x] for x in placement) for image in images}
