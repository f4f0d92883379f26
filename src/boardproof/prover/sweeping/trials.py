"""Running a sweep with an account of its work, and an estimate of what is left.

Sweeps in several orders race by these estimates, so those that lose are short trial runs.
"""

from collections.abc import Generator, Iterator, Sequence
from contextlib import closing
from math import inf, log2

from ...kernel.evidence.sweep.evidence import Sweep
from ...kernel.evidence.sweep.program import Job
from ...kernel.evidence.sweep.run import Layer, Swept, sweeping
from ...kernel.limits import Limits
from ...kernel.statement.model import Model
from ..method import Event, Goal, Tallied, Work
from ..plans import SECOND

# Work, in microseconds.
INDEXING = 1.5  # for each literal, before the first stage
VARIABLE = 20  # of writing its instructions, beside what each of their numbers takes
WRITING = 0.3
VISIT = 0.015  # of taking one entry past one variable, beside what its words and instructions take
WORD = 0.003
RUNNING = 0.00008
THREADS = 0.75  # a large table is faster by this power of their number
MOST_THREADS = 6  # that are counted on, since the work between compiled loops is not shared

TRIAL = 25  # an estimate is believed once the sweep has done such a fraction of it
SAMPLE = 10_000  # entries, below which an estimate may be wrong by any factor
MOST_ERROR = 3000  # by which it is too high after that
HOPELESS = 300  # times the limit
TELLING = 100_000  # entries, below which no estimate is taken as final
LARGE = 1_000_000  # entries
STRIDES = 100  # in which the frontiers ahead are summed
RECENT = 8  # variables from which the present frontier is judged
BYTES_FOR_A_WORD = 12  # while a table is dealt and advanced


class Run:
    """The kernel's sweep of one job."""

    def __init__(self, goal: Goal, job: Job) -> None:
        self._goal, self.job = goal, job
        self.layer = Layer(decided=0, entries=1, words=2, visits=0, instructions=0)
        self.spent = 0
        self.variable_work, self.visit_work = float(VARIABLE), VISIT  # as in the last stage
        self._swept = Swept({}, [])

    def stages(self) -> Generator[int, None, None]:
        """Run it, and yield the work of each stage."""
        work = INDEXING * sum(len(row[0]) + 2 for row in self.job.rows)
        with closing(self._running()) as reports:
            for now in reports:
                variables = now.decided - self.layer.decided
                instructions = now.instructions / variables
                self.variable_work = VARIABLE + WRITING * instructions
                self.visit_work = VISIT + WORD * now.words + RUNNING * instructions
                if now.entries > TELLING:
                    self.visit_work /= min(self._goal.checker.jobs, MOST_THREADS) ** THREADS
                work += self.variable_work * variables
                work += self.visit_work * (now.visits - self.layer.visits)
                self.layer, self.spent = now, self.spent + int(work)
                if self.spent < SECOND:  # it may be a trial that is never resumed
                    self._goal.progress.finish()
                yield int(work)
                work = 0

    def _running(self) -> Generator[Layer, None, None]:
        self._swept = yield from sweeping(self._goal.checker, self.job)
        self._goal.progress.finish()

    @property
    def variables_left(self) -> int:
        return len(self.job.order) - self.layer.decided

    @property
    def left_at_this_size(self) -> float:
        return self.variables_left * (self.variable_work + self.visit_work * self.layer.entries)

    @property
    def memory(self) -> int:
        """The bytes that the next stage may add, if it doubles the table. Few count as none."""
        entries, words = self.layer.entries, self.layer.words
        return BYTES_FOR_A_WORD * entries * words if entries > TELLING else 0

    def tallied(self, model: Model, evidence: Sweep) -> Tallied:
        """Once it has run."""
        tally, true = self._swept
        example = frozenset(x for x in true if x <= model.placement_variables)
        return Tallied(tally, evidence, example if self.job.best and tally else None)


class Forecast:
    """The logarithm of a table's size is taken to grow in proportion to the frontier."""

    def __init__(self, run: Run, frontiers: Sequence[float], rank: int) -> None:
        """An order of a later `rank` looked worse, and gets a shorter trial."""
        self._run, self._trial = run, TRIAL * (1 + 2 * rank)
        values = 0 if run.job.best else log2(1 + len(run.job.measure[0])) / 2
        self._frontiers = [bits + values + 1 for bits in frontiers]
        self._sizes = [(0, 1.0)]  # after each stage: the variables decided, and the mean size
        self._visits = self._spent = 0  # at the last stage, and at the last estimate
        self._expected = self._least = 0.0  # in all; the second is if the table grows no more
        self._peak = 0.0, 0.0  # the logarithm of the largest table so far, and its frontier
        self.width = 1.0

    @property
    def left(self) -> float:
        """The first steps merge little, so an early estimate is often too high, and discounted."""
        spent = self._run.spent
        believed = min(self._expected, self._trial * spent)
        if self._run.layer.entries > SAMPLE:
            believed = max(believed, self._expected / MOST_ERROR)
        return max(0, max(believed, self._least) - spent)

    def beats(self, other: "Forecast") -> bool:
        """Whether it has come as far with half the table, and does not look much worse ahead."""
        decided, size = other._sizes[-1]
        size_there = next((own for at, own in self._sizes if at >= decided), inf)
        return 2 * size_there < size and self._expected < 3 * other._expected

    def update(self) -> None:
        run = self._run
        done, entries, _, visits, _ = run.layer
        size = max(1, (visits - self._visits + entries) / (done - self._sizes[-1][0] + 1))
        self._sizes.append((done, size))
        self._visits = visits
        bits = max(self._frontiers[max(0, done - RECENT) : done])
        self._peak = max(self._peak, (log2(size), bits))
        if run.spent < 1.05 * self._spent:
            return  # so that a long strip does not pay for an estimate at every stage
        self._spent, self.width = run.spent, size
        self._expected = self._least = run.spent + run.variable_work * run.variables_left
        for variables, log in self._logs_ahead(done, log2(size), bits):
            self._expected += run.visit_work * variables * 2**log
            self._least += run.visit_work * variables * min(2**log, size) / 2
            self.width = max(self.width, 2**log)

    def _logs_ahead(self, done: int, now: float, bits: float) -> Iterator[tuple[int, float]]:
        """For each of some runs of variables, how many it has and the logarithm of the table."""
        then = log2(next(size for at, size in reversed(self._sizes) if at <= done * 3 // 4))
        known, soon = now, now + max(0, now - then) / 2  # a growing table seldom stops at once
        if bits < 0.9 * self._peak[1]:  # as between two components, where the present says little
            known, bits = self._peak
            soon = known
        stride = 1 + (len(self._frontiers) - done) // STRIDES
        for at in range(done, len(self._frontiers), stride):
            ratio = self._frontiers[at] / bits
            log = min(max(known * ratio, soon * min(1, ratio)), now + at - done + RECENT, 200)
            yield min(stride, len(self._frontiers) - at), log


def trial(
    run: Run, forecast: Forecast, rivals: list[Forecast], limits: Limits
) -> Generator[Event, None, bool]:
    """Run a sweep with a forecast, and return whether it ended.

    It refuses early if it will be far past the limit. Once it is large it gives way to any rival
    that beats it, so that they do not share the memory.
    """
    rivals.append(forecast)
    try:
        with closing(run.stages()) as stages:
            for work in stages:
                forecast.update()
                entries = run.layer.entries
                if (
                    entries > max(limits.width / 100, TELLING)
                    and forecast.width > HOPELESS * limits.width
                ):
                    raise limits.refusal("width", "the sweep's table")
                if entries > LARGE and any(rival.beats(forecast) for rival in rivals):
                    return False
                yield Work(work, forecast.left, run.memory)
    finally:
        rivals.remove(forecast)
    return True
