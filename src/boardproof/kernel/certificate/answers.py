"""From evidence to the answer that it establishes."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ..data import Json, fields, items, table
from ..errors import Rejected
from ..evidence.combine import ENDINGS, Tally, Wanted, require_empty, tally
from ..evidence.refutation import Checker
from ..statement.groups import Form, Group, Permutation
from ..statement.model import Model, Placement, at_least
from ..statement.questions import GroundedQuestion
from ..statement.words import listed


class Established(NamedTuple):
    answer: Json
    value: int | None  # the measure's value, if the question fixes it or asks for its best
    placements: list[Placement]  # a witness, or one listed solution from each orbit


def establish(question: GroundedQuestion, evidence: Json, checker: Checker) -> Established:
    """Check the evidence. The claimed answer plays no part."""
    model, ask, value = question.model, question.ask, question.exactly
    if "impossible" in table(evidence, "evidence") and (ask != "count" or question.sense):
        fields(evidence, "evidence", "impossible")
        require_empty(checker, question.with_value(value), evidence["impossible"])
        return Established(question.nothing, value, [])

    counts = ["list", "burnside", "sweep", "product", "search"] if ask == "count" else []
    tallied = "tally" in evidence and not (question.by or question.sizes)
    required = ["witness"] * bool(question.sense or ask == "find")
    required += ["bound"] * bool(question.sense and ("bound" in evidence or not tallied))
    counts += ["tally"] * bool(tallied and (question.sense or (counts and value is not None)))
    fields(evidence, "evidence", " ".join(required), " ".join(counts))
    witnesses = []
    if "witness" in evidence:
        witnesses = [model.read_placement(evidence["witness"], "witness")[0]]
        if not question.with_value(value).allows(witnesses[0]):
            raise Rejected("the witness breaks the statement")
    if question.sense:
        value = question.measure.of(witnesses[0], model)
        if "bound" in evidence:
            require_empty(checker, question.better_than(value), evidence["bound"])
    keys = [key for key in counts if key in evidence]
    if ask == "count" and len(keys) != 1:
        raise Rejected(f"a count needs exactly one of {listed(counts)}")

    model, answer = question.with_value(value), True if ask == "find" else value
    if keys == ["list"]:
        proof = checker.exhaust(model, evidence["list"], counting=True)
        answer, witnesses = count_listed(question, proof.solutions, proof.group)
    elif keys == ["tally"] and value is not None:
        wanted = Wanted(question.scored, "greatest" if question.sense else "whole")
        found = _counted(question, question.model, evidence["tally"], wanted, checker)
        if question.sense and max(found, default=None) != question.score(value):
            raise Rejected("tally: the witness does not have the best value")
        answer = found.get(question.score(value), 0) if ask == "count" else answer
    elif keys:
        wanted = Wanted(question.by.parts[0] if question.by else ())
        found = _counted(question, model, {keys[0]: evidence[keys[0]]}, wanted, checker)
        answer = as_answer(question, found)
    return Established(answer, value, witnesses)


def _counted(
    question: GroundedQuestion, model: Model, ending: Json, wanted: Wanted, checker: Checker
) -> Tally:
    """The tally of the solutions, or of their classes if the question has a group."""
    if question.sizes or (list(table(ending, "tally")) == ["burnside"]) != bool(question.group):
        raise Rejected(f"a {next(iter(ending), 'tally'):.20} does not answer this question")
    if question.group:
        return classes(checker, model, question.group, ending["burnside"], wanted)
    return tally(checker, model, ending, wanted)


def classes(checker: Checker, model: Model, group: Group, spec: Json, wanted: Wanted) -> Tally:
    """Burnside's lemma. An entry is right if the group keeps the solutions that it counts."""
    endings, total = items(spec, "burnside"), Counter[int]()
    if len(endings) != group.order:
        raise Rejected(f"burnside: the group has {group.order} elements")
    for element, (ending, where) in zip(group.elements(), endings, strict=True):
        bare = table(ending, where).keys().isdisjoint(ENDINGS)
        fixed = fixed_by(model, *element)
        total.update(tally(checker, fixed, {"sweep": ending} if bare else ending, wanted))
    return {value: number // group.order for value, number in total.items()}


def fixed_by(model: Model, squares: Permutation, kinds: Permutation) -> Model:
    """The problem restricted to the placements that this symmetry leaves as they are."""
    image = model.images(squares, kinds)
    moved = [x for x in range(1, model.placement_variables + 1) if image[x] != x]
    return model.with_rows(at_least([s * x, -s * image[x]], 1) for x in moved for s in (1, -1))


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
