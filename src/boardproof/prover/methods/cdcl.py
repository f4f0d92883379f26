"""The SAT solver on the whole target. It keeps what it has learnt when the target tightens."""

from ..backends.attempt import Attempt
from ..method import Events, Goal, Standing, Witness, Work, exhausted
from ..proof.prune import pruned

GLANCE = 300  # conflicts spent before symmetries are broken, as many formulas fall at once
LONGEST_LIST = 5000  # solutions; more are better searched, swept or listed cube by cube
FEW_REPEATS = 300


def run(goal: Goal, standing: Standing) -> Events:
    formula, glance = goal.formula, not goal.counting
    # Weights are repeated literals, and counting those takes clauses by the square of their number.
    sums = [(), *goal.parts, *(literals for literals, _, _ in goal.analysis.model.rows)]
    repeats = max(len(literals) - len(set(literals)) for literals in sums)
    while True:
        waited = None
        while repeats > FEW_REPEATS and waited != standing.score:
            waited = standing.score
            yield Work(20 * repeats**2)
        formula.encode(standing.target)
        if not glance:
            formula.break_symmetries()
        score, log, done = standing.score, formula.log, 0
        with Attempt(formula.cnf()) as attempt:
            while not attempt.refuted:
                placement = attempt.advance(GLANCE if glance else 0)
                if placement is not None:
                    if (solution := formula.solution_from(placement)) is None:
                        break
                    yield Witness(solution)
                elif glance and not attempt.refuted:
                    glance = False
                    break
                elif len(attempt.solutions) > LONGEST_LIST:
                    return
                elif not attempt.refuted:
                    before, done = done, attempt.work()
                    yield Work(done - before)
                if standing.score > score:
                    same = formula.log is log
                    if not same or (stricter := formula.tighten(standing.target.model)) is None:
                        break
                    score = standing.score
                    attempt.extend(stricter)
            else:
                steps, lrat = log.steps, b""
                if [] not in log.clauses or not formula.may_count:
                    lrat, kept = attempt.refutation(core=True)
                    steps = pruned([*log.steps, *attempt.steps], log.given, kept)
                yield exhausted(goal, score, steps, lrat, attempt.solutions)
                return
