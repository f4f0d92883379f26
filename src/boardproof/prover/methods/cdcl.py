"""The SAT solver on the whole target. It keeps what it has learnt when the target tightens."""

from collections.abc import Generator

from ..backends.attempt import Attempt
from ..encoding.formula import WORK_PER_CLAUSE
from ..method import Event, Events, Goal, Standing, Witness, Work, exhausted
from ..proof.prune import pruned
from ..proof.steps import Cut

FIRST_CONFLICTS = 300  # before symmetries are broken, as many formulas fall at once
LONGEST_LIST = 5000  # solutions; more are better searched, swept or listed cube by cube


def run(goal: Goal, standing: Standing) -> Events:
    with_symmetries = goal.counting
    while True:
        yield from encoding(goal, standing, with_symmetries)
        with Attempt(goal.formula.cnf()) as attempt:
            budget = None if with_symmetries else FIRST_CONFLICTS
            if (yield from _solving(goal, standing, attempt, budget)):
                return
            with_symmetries |= attempt.conflicts() >= FIRST_CONFLICTS


def encoding(goal: Goal, standing: Standing, with_symmetries: bool) -> Events:
    """Make the goal's formula that of the present target, after saying what that will take."""
    formula, target = goal.formula, None
    while target is not standing.target:
        target = standing.target
        estimating = target.size // 2 + 4 * len(target.model.rows)
        yield Work(0, left=estimating)
        work, memory = formula.cost(target)
        yield Work(estimating, left=work, memory=memory)
    formula.encode(standing.target)
    if with_symmetries:
        formula.break_symmetries()


def _solving(
    goal: Goal, standing: Standing, attempt: Attempt, conflicts: int | None
) -> Generator[Event, None, bool]:
    """Return whether the method is done. If not, it needs a new formula."""
    formula, log, score = goal.formula, goal.formula.log, standing.score
    reported = -WORK_PER_CLAUSE * len(log.clauses)
    while True:
        placement = attempt.advance(conflicts or 0)
        if attempt.refuted:
            break
        if placement is not None:
            if (solution := formula.solution_from(placement)) is None:
                return False
            yield Witness(solution)
        yield Work(attempt.work() - reported)
        reported = attempt.work()
        if len(attempt.solutions) > LONGEST_LIST:
            return True
        if conflicts and attempt.conflicts() >= conflicts:
            return False
        if standing.score > score:
            cuts = [step for step in attempt.steps if isinstance(step, Cut)]
            stricter = formula.tighten(standing.target.model, cuts) if formula.log is log else None
            if stricter is None:
                return False
            score, attempt.steps = standing.score, []
            attempt.extend(stricter)
    steps, lrat = log.steps, b""
    if [] not in log.clauses or not formula.may_count:
        lrat, kept = attempt.refutation(core=True)
        steps = pruned([*log.steps, *attempt.steps], log.given, kept)
    yield exhausted(goal, score, steps, lrat, attempt.solutions)
    return True
