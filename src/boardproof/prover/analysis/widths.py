"""Sweeps in several orders, each run as far as its estimated work makes worth while."""

from collections.abc import Generator, Iterator
from math import inf, log2

from ...kernel.errors import OverLimit
from ...kernel.evidence.checker import Checker
from ...kernel.evidence.sweep.run import Job, Size, Swept, sweeping
from ...kernel.limits import Limits

WORD = 0.02  # the work of taking one word of an entry, or one row's slack, through one step
STEP = 150  # and of a step, whatever its table
FIRST_BUDGET = 2000.0
SHARE = 1 / 25  # of a sweep's work, which each trial may take
SLICE = 500_000  # the most work in a round
HOPELESS = 300  # times the best estimate, or times the limit
MOST_ERROR = 3000  # by which an early estimate is too high
TELLING = 100_000  # entries, below which no estimate is taken as final
RECENT = 8  # steps from which the growth is judged


class Trial:
    def __init__(self, job: Job, frontiers: list[float], checker: Checker) -> None:
        self.job, self.limits = job, checker.folder.limits
        values = 0 if job.best else log2(1 + len(job.measure[0])) / 2
        self.frontiers = [bits + values + 1 for bits in frontiers]
        counting = (len(literals) for literals, _, least in job.rows if least > 1)
        self.slacks = sum(counting) / max(1, len(job.order)) / 2  # each is about half a word
        self.sweep: Generator[Size, None, Swept] = sweeping(checker, job)
        self.result: Swept | None = None
        self.size = Size(1, 2)
        self.sizes: list[int] = []
        self.spent = 0.0
        self.work = self.least = self.width = 0.0  # estimates; `least` assumes no more growth

    @property
    def finished(self) -> bool:
        return self.result is not None

    @property
    def outlook(self) -> float:
        """The work left, and more if the table may come near the limit."""
        return (self.work - self.spent) * (1 + 4 * self.width / max(1, self.limits.width))

    def give_up(self) -> None:
        self.sweep.close()  # which frees its table
        self.work, self.least, self.width = inf, inf, inf

    def run(self, budget: float) -> None:
        """Go on until the entries have taken so much work, and estimate anew."""
        try:
            while self.spent < budget and not self.finished:
                self.spent += WORD * self.size.entries * (self.size.words + self.slacks)
                self.size = next(self.sweep)
                self.sizes.append(self.size.entries)
        except StopIteration as end:
            self.result = end.value
        except OverLimit:
            self.give_up()
            return
        done, entry = len(self.sizes), WORD * (self.size.words + self.slacks)
        ahead = [] if self.finished else self.frontiers[done:]
        bits = max(self.frontiers[max(0, done - RECENT) : done], default=1)
        now = log2(max([1, *self.sizes[-RECENT:]]))
        then = log2(max([1, *self.sizes[: done * 3 // 4][-RECENT:]]))
        soon = now + (now - then) / 2  # a table that is growing seldom stops at once
        logs = [
            min(max(now * later / bits, soon * min(1, later / bits)), now + steps, 200)
            for steps, later in enumerate(ahead)
        ]
        past = self.spent + STEP * len(self.frontiers)
        self.work = past + entry * sum(2**log for log in logs)
        self.least = past + entry * sum(2 ** min(log, now) for log in logs) / 2
        self.width = max(self.sizes + [2**log for log in logs], default=0)


def race(trials: list[Trial], limits: Limits) -> Iterator[tuple[Trial, float]]:
    """After each round, the trial that looks best and the work to expect of it, until it finishes.

    The first steps of a sweep merge little, so an early estimate is often too high. The others
    therefore each get a share of the best one's work, in which to look better.
    """
    best, budget = trials[0], FIRST_BUDGET
    while True:
        best.run(budget)
        share = SHARE * (best.work - STEP * len(best.frontiers))
        margin = HOPELESS if budget > 10 * FIRST_BUDGET else HOPELESS**2
        rivals = [t for t in trials if t.least < best.work and t.work < margin * best.work]
        for trial in rivals if share > FIRST_BUDGET and not best.finished else ():
            trial.run(min(budget, share))
        if best.finished:
            yield best, best.work
            return
        best = min((t for t in trials if t.work), key=lambda trial: trial.outlook)
        large = max(best.sizes, default=0) > max(limits.width / 40, TELLING)
        for trial in trials:
            if large and trial is not best and trial.width > limits.width:
                trial.give_up()
        trials = [trial for trial in trials if trial.work < inf]
        if not trials or (large and best.width > HOPELESS * limits.width):
            raise limits.refusal("width", "the sweep's table")
        others = sum(trial.spent for trial in trials if trial is not best)
        doubtful = max(best.least, best.work / MOST_ERROR)
        yield best, others + (best.work if best.spent > SHARE * best.work else doubtful)
        budget = min(3 * budget, max(budget, best.spent) + SLICE)
