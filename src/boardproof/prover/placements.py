"""Placements as people read them, those that a count stands for, and quick ones to show."""

from collections.abc import Iterator
from contextlib import closing
from itertools import chain, islice

from ..kernel.certificate.findings import Finding
from ..kernel.statement.groups import Group
from ..kernel.statement.model import Model, Placement
from ..kernel.statement.problem import ground
from ..kernel.statement.questions import GroundedQuestion
from .analysis.symmetries import find_symmetries

MOST_FOR_EXAMPLES = 1000  # placement variables
MOST_TRIED = 100  # solutions, in search of one from another class


def solutions_of(finding: Finding) -> Iterator[Placement]:
    """Every solution of a listed count, or one from each class; otherwise the witnesses.

    A list holds one solution from each orbit under the symmetries that its proof used. The
    fullest come first, as they show the most.
    """
    if not finding.lists_solutions:
        yield from finding.placements
        return
    found = sorted(finding.placements, key=len, reverse=True)
    if "group" in finding.question:
        yield from found
        return
    model, _ = _asked(finding)
    images = [model.images(*symmetry) for symmetry in find_symmetries(model, True, None)]
    seen = set(found)
    for placement in found:
        yield placement
        for image in images:
            twin = frozenset(map(image.__getitem__, placement))
            if twin not in seen:
                seen.add(twin)
                found.append(twin)


def quick_examples(finding: Finding) -> list[Placement]:
    """Two of a count's solutions from different classes, or as many as the solver finds at once."""
    if finding.model.placement_variables > MOST_FOR_EXAMPLES:
        return []
    from .sampling import some_solutions

    model, group = _asked(finding)
    found: dict[object, Placement] = {}
    with closing(some_solutions(model)) as others:
        for placement in chain(finding.placements, islice(others, MOST_TRIED)):
            found.setdefault(group.orbit(placement)[0] if group else placement, placement)
            if len(found) == 2:
                break
    return list(found.values())


def _asked(finding: Finding) -> tuple[Model, Group | None]:
    """The model whose solutions the finding counts, and the group that makes its classes."""
    grounded = ground(finding.problem, finding.model.board.limits)
    question = GroundedQuestion(finding.question, grounded)
    return question.with_value(finding.value), question.group
