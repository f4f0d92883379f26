"""Placements as people read them, those that a count stands for, and quick ones to show."""

from collections.abc import Iterable, Iterator
from itertools import islice

from ..kernel.certificate.findings import Finding
from ..kernel.statement.groups import Group
from ..kernel.statement.model import Model, Placement
from ..kernel.statement.problem import ground
from ..kernel.statement.questions import GroundedQuestion
from .analysis.symmetries import find_symmetries
from .backends.cadical import Solver
from .encoding.cnf import problem_cnf

MOST_FOR_EXAMPLES = 1000  # placement variables
CONFLICTS = 10_000  # before the solver gives up


class Undecided(Exception):
    """The solver did not settle it at once."""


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
    model, group = _asked(finding)
    variables = range(1, model.placement_variables + 1)
    found = {group.orbit(known)[0] if group else known: known for known in finding.placements}
    with Solver(problem_cnf(model)[0], proof=False) as solver:
        for _ in range(100):
            if len(found) == 2:
                break
            # The solver would leave the board as empty as it may, which shows nothing.
            wanted = _packed(solver, variables) if model.allows(model.givens) else []
            if not solver.solve(CONFLICTS, wanted):
                break
            placement = solver.placement(model.placement_variables)
            if model.allows(placement):
                found.setdefault(group.orbit(placement)[0] if group else placement, placement)
            solver.add([-x if x in placement else x for x in variables])
    return list(found.values())


def quick_solution(model: Model, wanted: Iterable[int] = ()) -> Placement | None:
    """A solution with many of the `wanted` literals, or None. No proof is kept."""
    with Solver(problem_cnf(model)[0], proof=False) as solver:
        if (satisfiable := solver.solve(CONFLICTS)) is None:
            raise Undecided
        if not satisfiable:
            return None
        placement = solver.placement(model.placement_variables)
        if (chosen := _packed(solver, wanted)) and solver.solve(CONFLICTS, chosen):
            placement = solver.placement(model.placement_variables)
    return placement


def _packed(solver: Solver, literals: Iterable[int]) -> list[int]:
    """Literals that are true together in some solution, each taken if it plainly can be."""
    chosen: list[int] = []
    for literal in islice(literals, MOST_FOR_EXAMPLES):
        if solver.solve(20, [*chosen, literal]):
            chosen.append(literal)
    return chosen


def _asked(finding: Finding) -> tuple[Model, Group | None]:
    """The model whose solutions the finding counts, and the group that makes its classes."""
    grounded = ground(finding.problem, finding.model.board.limits)
    question = GroundedQuestion(finding.question, grounded)
    return question.with_value(finding.value), question.group
