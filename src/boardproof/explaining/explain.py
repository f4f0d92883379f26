"""What a setter wants to know of a puzzle, each point backed by parts of one certificate."""

from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from pathlib import Path
from random import Random
from typing import NamedTuple

from ..api.results import Result, unknown
from ..kernel.data import Json
from ..kernel.errors import BadInput
from ..kernel.statement.board import Cell
from ..kernel.statement.model import Placement
from ..prover.sampling import seeded_solution
from ..prover.settings import Settings
from ..runtime import deadlines
from .clues import Case, Item, Puzzle, has_maximal
from .composing import blank, with_all_clues
from .study import Stopped, Study

ATTEMPTS = 40  # at a solution that its own clues single out


class Editing(NamedTuple):
    """What to do to a puzzle before it is explained."""

    clues: Collection[str] = ()  # the sorts of clue to write afresh, for a new solution
    minimise: bool = False
    seed: int | None = None  # chooses that solution, and the order in which clues are dropped
    hidden: Collection[str] = ()  # the kinds that new clues say nothing of


UNEDITED = Editing()


@dataclass
class Explanation:
    """Either a solution, with what follows it, or else a conflict."""

    puzzle: Puzzle
    solution: Placement | None = None
    forced: list[Cell] = field(default_factory=list)  # alike in every solution, and not by a given
    open: list[Cell] = field(default_factory=list)  # those on which solutions differ
    redundant: list[Item] = field(default_factory=list)  # without any one, no solution is gained
    needed: list[Item] = field(default_factory=list)
    conflict: list[Item] = field(default_factory=list)  # impossible, but not without any one
    dropped: list[Item] = field(default_factory=list)  # to make this puzzle from a fuller one

    @property
    def shared(self) -> Placement:
        """What is on the squares that are not open, which every solution has."""
        model = self.puzzle.model
        unsure = {model.board.index[cell] for cell in self.open}
        sure = (x for x in self.solution or () if not unsure.issuperset(model.site(x).squares))
        return model.givens.union(sure)


def explain(
    problem: Json,
    question: Json,
    folder: Callable[[Json], Path],
    settings: Settings,
    editing: Editing = UNEDITED,
) -> tuple[Result, Explanation | None]:
    """Explain the placements that a "find" asks for. `folder` is given the certificate's claim."""
    study = Study(settings)
    try:
        if editing.clues:
            problem = blank(Puzzle(problem, settings.limits), editing.clues)
        puzzle = Puzzle(_restricted(problem, question, study), settings.limits)
        if editing.clues:
            puzzle = _composed(puzzle, editing, study)
        if editing.minimise:
            explanation = _minimised(puzzle, editing.seed, study)
        else:
            explanation = _explained(puzzle, study)
        return study.certify(explanation.puzzle.problem, folder), explanation
    except (Stopped, deadlines.TimeUp) as stop:
        return unknown(str(stop)), None


def _restricted(problem: Json, question: Json, study: Study) -> Json:
    """The problem, with the value that the question asks for as one more rule."""
    measure, value = question.get("measure", "pieces"), question.get("exactly")
    if value is not None and has_maximal(problem):
        raise BadInput(
            'explain makes "exactly" one more rule, which would change what "maximal" means;'
            " leave it out, or ask with `unique`"
        )
    if type(value) is str:
        value = study.settle_best(problem, {"ask": value, "measure": measure})
    if value is None:
        return problem
    rule = {"rule": "measure", "measure": measure, "exactly": value}
    return problem | {"rules": [*problem["rules"], rule]}


def _composed(bare: Puzzle, editing: Editing, study: Study) -> Puzzle:
    """A puzzle with all the clues of a seeded solution, which is its only one if that can be."""
    known = study.seek(Case(bare.problem))
    if known is None:
        return bare
    for attempt in range(ATTEMPTS):
        solution = seeded_solution(bare.model, known, f"{editing.seed or 0}/{attempt}")
        problem = with_all_clues(bare, solution, editing.clues, editing.hidden)
        puzzle = Puzzle(problem, study.settings.limits)
        if study.seek_any(puzzle.differing(solution, range(bare.model.squares))) is None:
            break
    return puzzle


def _minimised(full: Puzzle, seed: int | None, study: Study) -> Explanation:
    """Drop each clue in turn if that gains no solution, and explain what is left.

    One pass is enough: a clue that is needed stays so as others go.
    """
    if study.seek(Case(full.problem)) is None:
        return _explained(full, study)
    clues, dropped = list(full.clues), list[Item]()
    if seed is not None:
        Random(seed).shuffle(clues)
    for clue in clues:
        if study.seek_any(full.breaking(clue, dropped)) is None:
            dropped.append(clue)
    explanation = _explained(Puzzle(full.without(dropped), study.settings.limits), study)
    explanation.dropped = [clue for clue in full.clues if clue in dropped]
    # The certificate also shows that each solution that is left is one of the full puzzle.
    if explanation.open:
        for clue in dropped:
            for case in full.breaking(clue, dropped):
                study.record_none(case)
    elif dropped and explanation.solution is not None:
        study.record_solution(full.problem, explanation.solution, full.model)
    return explanation


def _explained(puzzle: Puzzle, study: Study) -> Explanation:
    model = puzzle.model
    solution = study.settle(Case(puzzle.problem), model)
    if solution is None:
        return Explanation(puzzle, conflict=_conflict(puzzle, study))
    alike, known = _alike_squares(puzzle, solution, study), set(model.board.barred)
    for kind, squares in map(model.site, model.givens):
        if not model.shared and not model.kinds[kind].route:  # then nothing else can be there
            known.update(squares)
    explanation = Explanation(puzzle, solution)
    for square, cell in enumerate(model.board.squares):
        if square not in known:
            (explanation.forced if square in alike else explanation.open).append(cell)
    for clue in puzzle.clues:
        gains = any(study.settle(case, model) is not None for case in puzzle.breaking(clue))
        (explanation.needed if gains else explanation.redundant).append(clue)
    return explanation


def _alike_squares(puzzle: Puzzle, solution: Placement, study: Study) -> set[int]:
    """The squares that every solution covers with just the pieces, tiles or moves of this one."""
    model, alike = puzzle.model, set(range(puzzle.model.squares))
    while alike:
        variables = model.pieces(range(len(model.kinds)), sorted(alike))
        cases = list(puzzle.differing(solution, alike))
        other = study.seek_any(cases, [-x if x in solution else x for x in variables])
        if other is None:
            for case in cases:
                study.record_none(case)
            break
        study.record_solution(puzzle.problem, other, model)
        alike -= {square for x in solution ^ other for square in model.site(x).squares}
    return alike


def _conflict(puzzle: Puzzle, study: Study) -> list[Item]:
    """Rules are dropped first, as the fewer of them a conflict needs, the plainer it is."""
    dropped: list[Item] = []
    kept: list[Item] = []
    pending = [puzzle.clues, *([item] for item in puzzle.items if not item.sort)]
    while pending:
        trial = pending.pop()
        if study.seek(Case(puzzle.without(dropped + trial))) is None:
            dropped += trial
        elif len(trial) == 1:
            kept += trial
        else:
            pending += [trial[: len(trial) // 2], trial[len(trial) // 2 :]]
    if dropped:
        study.record_none(Case(puzzle.without(dropped)))
    for item in kept:
        if study.settle(Case(puzzle.without([*dropped, item])), puzzle.model) is None:
            raise RuntimeError("dropping an item lost a solution")
    return [item for item in puzzle.items if item in kept]
