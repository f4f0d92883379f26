"""Cube and conquer. A cube that runs too long is split again, and every result is recorded."""

from collections import deque
from collections.abc import Generator, Sequence
from hashlib import sha256
from typing import NamedTuple

from ...accelerator.engine import fastest
from ...kernel.data import Json
from ...kernel.evidence import refutation
from ...kernel.evidence.lrat import PIECE, check_refutation, scan
from ...kernel.statement.model import Placement
from ...runtime.pools import open_pool
from ...store.atomic import compressed
from ..backends.attempt import Attempt
from ..encoding.formula import Cnf
from ..encoding.splitting import split
from ..method import Event, Events, Goal, Listed, Standing, Witness, Work, exhausted
from ..plans import SECOND
from ..proof.prune import pruned
from ..proof.steps import Step, steps_text
from ..proof.trees import Cube, cover_refutation
from .cdcl import encoding

FIRST_WORK = 6 * SECOND  # for the whole formula: splitting costs half as much work again
TRIAL_WORK = 3 * SECOND  # for a cube no deeper than one that has already run too long
CUBE_WORK = 20 * SECOND
CUBE_BYTES = 300_000_000  # that a worker may need
MOST_SOLUTIONS = 20_000  # in one cube, as the kernel holds a row for each


class Case(NamedTuple):
    cube: Cube
    work: int  # after which it is split
    depth: int  # into so many levels


class Outcome(NamedTuple):
    """A model that ends the run, or smaller cubes that cover this one, or else its proof."""

    work: int
    model: Placement | None = None
    cubes: Sequence[Cube] = ()
    solutions: Sequence[Placement] = ()
    files: dict[str, tuple[str, bytes]] | None = None  # of a cube's proof
    # With no split: the steps, the LRAT, and the clauses that it is about.
    whole: tuple[list[Step], bytes, list[int]] | None = None


def run(goal: Goal, standing: Standing) -> Events:
    while True:
        yield Work(0, left=FIRST_WORK)  # a cube cannot be suspended
        yield from encoding(goal, standing, with_symmetries=True)
        score = standing.score
        try:
            placement = yield from _Split(goal).conquer(score)
        finally:
            goal.progress.finish()
        if placement is None:
            return
        if (solution := goal.formula.solution_from(placement)) is not None:
            yield Witness(solution)


def conquer(shared: tuple[Cnf, str], case: Case) -> Outcome:
    """What a worker does with a cube."""
    (cnf, name), (cube, work, depth) = shared, case
    with Attempt(cnf, cube) as attempt:
        while not attempt.refuted:
            if (placement := attempt.advance()) is not None:
                return Outcome(attempt.work(), model=placement)
            too_long = attempt.work() > work or len(attempt.solutions) > MOST_SOLUTIONS
            if too_long and depth and not attempt.refuted:
                cubes, depth = split(cnf, cube, attempt.proof(), depth), 0
                if len(cubes) > 1:
                    return Outcome(attempt.work(), cubes=cubes)
        lrat, kept = attempt.refutation(core=not cube)
        result = Outcome(attempt.work(), solutions=attempt.solutions)
    if not cube:
        return result._replace(whole=(attempt.steps, lrat, kept))
    # A long run should hear of a fault now, not when its last cube is in.
    pieces = (lrat[at : at + PIECE] for at in range(0, len(lrat), PIECE))
    limits, scanner = cnf.model.board.limits, fastest(scan, len(lrat) // 4)
    check_refutation(attempt.clauses, cnf.variables, pieces, limits, scanner)
    stem = _stem(name, cube)
    files = {"refute": (f"{stem}.lrat.gz", compressed(lrat))}
    if attempt.steps:
        files["steps"] = f"{stem}.steps.gz", compressed(steps_text(attempt.steps))
    return result._replace(files=files)


class _Split:
    """The tree of cubes for one CNF, taken up from where an earlier run left it."""

    def __init__(self, goal: Goal) -> None:
        self.goal, self.log = goal, goal.formula.log
        self.name = goal.name + ("list" if goal.counting else "bound")
        self.pending: deque[Case] = deque()
        self.closed: dict[Cube, refutation.Cube] = {}
        self.solutions: list[Placement] = []
        self.known = self.too_shallow = 0
        rows = repr(list(self.log.model.rows)).encode()
        key = sha256(steps_text(self.log.steps) + rows).hexdigest()
        if goal.workspace.recall(f"{self.name}-key") != key:
            goal.workspace.forget(f"{self.name}-")
            goal.workspace.record(f"{self.name}-key", key)

    def conquer(self, score: int) -> Generator[Event, None, Placement | None]:
        """Close every cube, unless one has a model that cannot be listed."""
        goal, log, settings = self.goal, self.log, self.goal.settings
        with open_pool(settings.jobs, settings.scheduler, settings.progress, CUBE_BYTES) as pool:
            self._take_up((), 2 + max(2, pool.slots()).bit_length())
            for case, result in pool.run(conquer, (goal.formula.cnf(), self.name), self.pending):
                if result.model is not None:
                    return result.model
                if result.whole:
                    steps, lrat, kept = result.whole
                    steps = pruned([*log.steps, *steps], log.given, kept)
                    yield exhausted(goal, score, steps, lrat, result.solutions)
                    return None
                self._record(case.cube, result)
                yield Listed(len(self.solutions))
                slots = max(1, pool.slots())
                yield Work(result.work // slots, left=TRIAL_WORK * len(self.pending) / slots)
        cubes = sorted(self.closed)
        cover = cover_refutation(cubes, len(log.clauses))
        closed = [self.closed[cube] for cube in cubes]
        yield exhausted(goal, score, log.steps, cover, self.solutions, closed)
        return None

    def _take_up(self, cube: Cube, depth: int = 2) -> None:
        """Queue a cube, unless it is on record as closed or split."""
        note = self.goal.workspace.recall(_stem(self.name, cube))
        self.known += note is None or "cubes" not in note
        if note is None:
            work = TRIAL_WORK if len(cube) <= self.too_shallow else CUBE_WORK
            self.pending.append(Case(cube, work if cube else FIRST_WORK, depth))
        elif "cubes" in note:
            self.too_shallow = max(self.too_shallow, len(cube))
            for smaller in note["cubes"]:
                self._take_up(tuple(smaller))
        else:
            self.closed[cube] = refutation.Cube(cube, **note["files"])
            self.solutions += map(frozenset, note["solutions"])
            stored = len(self.solutions) * (3 * max(map(len, note["solutions"]), default=0) + 8)
            self.goal.settings.limits.require("stored", stored, "the list of solutions")

    def _record(self, cube: Cube, result: Outcome) -> None:
        files = result.files or {}
        note: Json = {"cubes": result.cubes}
        if files:
            names = {key: name for key, (name, _) in files.items()}
            note = {"files": names, "solutions": list(map(sorted, result.solutions))}
        self.goal.workspace.record(_stem(self.name, cube), note, dict(files.values()))
        self.known -= 1
        self._take_up(cube)
        share = min(sum(0.5 ** len(cube) for cube in self.closed), len(self.closed) / self.known)
        self.goal.progress.cases(len(self.closed), self.known, share)


def _stem(name: str, cube: Cube) -> str:
    return f"{name}-{len(cube)}-{sha256(repr(cube).encode()).hexdigest()[:12]}"
