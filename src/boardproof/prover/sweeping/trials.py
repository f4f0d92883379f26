"""Running a sweep with an account of its work, and an estimate of what is left.

Sweeps in several orders race by these estimates, so those that lose are short trial runs.
"""

from collections.abc import Generator, Iterator, Sequence
from contextlib import closing
from math import log2

from ...kernel.evidence.sweep.program import Job
from ...kernel.evidence.sweep.run import Progress, Swept, sweeping
from ..method import Event, Goal, Work

# Work, in microseconds.
INDEXING = 1.5  # for each literal, before the first stage
VARIABLE = 25  # of writing its instructions, beside what each of their numbers takes
WRITING = 0.3
VISIT = 0.006  # of taking one entry past one variable, beside what its words and instructions take
WORD = 0.002
RUNNING = 0.00005

TRIAL = 25  # an estimate is believed once the sweep has done such a fraction of it
MOST_ERROR = 3000  # by which an early estimate is too high
HOPELESS = 300  # times the limit
TELLING = 100_000  # entries, below which no estimate is taken as final
SAMPLES = 100  # of the frontiers ahead
RECENT = 8  # variables from which the present frontier is judged
BYTES_FOR_A_WORD = 12  # while a table is dealt and advanced


def accounts(goal: Goal, job: Job) -> Generator[tuple[Progress, int], None, Swept]:
    """After each stage of the kernel's sweep, how it stands and the work that the stage took."""
    before, work = Progress(0, 1, 0, 0, 0), INDEXING * sum(len(row[0]) + 2 for row in job.rows)
    with closing(sweeping(goal.checker, job)) as stages:
        while True:
            try:
                now = next(stages)
            except StopIteration as end:
                goal.progress.finish()
                swept: Swept = end.value
                return swept
            variables, visits = now.decided - before.decided, now.visits - before.visits
            work += VARIABLE * variables + WRITING * now.instructions
            work += visits * (VISIT + WORD * now.words + RUNNING * now.instructions / variables)
            yield now, int(work)
            before, work = now, 0


def memory_for(progress: Progress) -> int:
    """The bytes that the next stage may add, if it doubles the table."""
    return BYTES_FOR_A_WORD * progress.entries * progress.words


def trial(goal: Goal, job: Job, frontiers: Sequence[float]) -> Generator[Event, None, Swept]:
    """A sweep that refuses early if it is far past the limit."""
    limits, forecast = goal.settings.limits, Forecast(job, frontiers)
    with closing(accounts(goal, job)) as stages:
        while True:
            try:
                progress, work = next(stages)
            except StopIteration as end:
                swept: Swept = end.value
                return swept
            forecast.learn(progress, work)
            is_telling = progress.entries > max(limits.width / 100, TELLING)
            if is_telling and forecast.width > HOPELESS * limits.width:
                raise limits.refusal("width", "the sweep's table")
            yield Work(work, forecast.left, memory_for(progress))


class Forecast:
    """The logarithm of a table's size is taken to grow in proportion to the frontier."""

    def __init__(self, job: Job, frontiers: Sequence[float]) -> None:
        values = 0 if job.best else log2(1 + len(job.measure[0])) / 2
        self._frontiers = [bits + values + 1 for bits in frontiers]
        self._sizes = [(0, 1.0)]  # after each stage: the variables decided, and the mean size
        self._visits = self._spent = self._spent_then = 0
        self._expected = self._least = 0.0  # in all; the second is if the table grows no more
        self.width = 1.0

    @property
    def left(self) -> float:
        """The first steps merge little, so an early estimate is often too high, and discounted."""
        believed = min(self._expected, max(TRIAL * self._spent, self._expected / MOST_ERROR))
        return max(0, max(believed, self._least) - self._spent)

    def learn(self, progress: Progress, work: int) -> None:
        done, visits = progress.decided, progress.visits - self._visits
        variables = done - self._sizes[-1][0]
        size = max(1, (visits + progress.entries) / (variables + 1))
        self._sizes.append((done, size))
        self._visits, self._spent = progress.visits, self._spent + work
        if self._spent < 1.05 * self._spent_then:
            return  # so that a long strip does not pay for an estimate at every stage
        self._spent_then = self._spent
        instructions = progress.instructions / variables
        visit = VISIT + WORD * progress.words + RUNNING * instructions
        steady = self._spent + (VARIABLE + WRITING * instructions) * (len(self._frontiers) - done)
        self._expected = self._least = steady
        for steps, log in self._logs_ahead(done, log2(size)):
            self._expected += visit * steps * 2**log
            self._least += visit * steps * min(2**log, size) / 2
            self.width = max(self.width, 2**log)

    def _logs_ahead(self, done: int, now: float) -> Iterator[tuple[int, float]]:
        """For each of some runs of variables, how many it has and the logarithm of the table."""
        self.width = 2**now
        bits = max(self._frontiers[max(0, done - RECENT) : done])
        then = log2(next(size for at, size in reversed(self._sizes) if at <= done * 3 // 4))
        soon = now + max(0, now - then) / 2  # a table that is growing seldom stops at once
        stride = 1 + (len(self._frontiers) - done) // SAMPLES
        for at in range(done, len(self._frontiers), stride):
            ratio = self._frontiers[at] / bits
            log = min(max(now * ratio, soon * min(1, ratio)), now + at - done + RECENT, 200)
            yield min(stride, len(self._frontiers) - at), log
