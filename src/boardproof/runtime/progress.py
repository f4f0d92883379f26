"""What a run has established so far and how far it has got, shown on standard error."""

import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from time import monotonic
from typing import Any, NamedTuple

from ..kernel.data import Json, printable

SECONDS_BETWEEN_LINES = 4
SECONDS_BETWEEN_STEPS = 0.1  # that are passed on or drawn
QUIET_SECONDS = 2  # a run that ends sooner shows nothing


class Known(NamedTuple):
    """Bounds on the answer that the kernel's rules have confirmed, and the best placement."""

    lower: int | None = None
    upper: int | None = None
    placement: Json = None

    def __str__(self) -> str:
        ends = (("at least", self.lower), ("at most", self.upper))
        return ", ".join(f"{words} {bound}" for words, bound in ends if bound)


class Step(NamedTuple):
    """How far a search, a sweep or a check has got."""

    words: str
    share: float  # of it that seems to be done

    def __str__(self) -> str:
        return f"{self.words}, {self.share:.0%}"


Report = Known | Step | str | None  # a string names a stage, and None ends the steps


class Progress:
    """In a worker, reports go to `tell`. Otherwise they are shown, if it is `visible`."""

    last_shown = monotonic()  # by any of them, since they share standard error

    def __init__(
        self, visible: bool, tell: Callable[[Report], None] | None = None, stage: str = "working"
    ) -> None:
        self.visible, self.tell = visible, tell
        self.known, self.stage = Known(), stage
        self.step: Step | None = None
        self._begun, self._stepped = monotonic(), 0.0
        self._first_step = 0.0, 0.0  # its time and its share, from which the rest is estimated
        self._bar: Any = None

    def enter(self, stage: str) -> None:
        """Name what the run is doing, such as "checking"."""
        self.take(stage)

    def stand(self, known: Known) -> None:
        self.take(known)

    def advance(self, words: str, share: float) -> None:
        """It may be called as often as is convenient."""
        if self.step is None or share >= 1 or monotonic() > self._stepped + SECONDS_BETWEEN_STEPS:
            self._stepped = monotonic()
            self.take(Step(words, min(share, 1)))

    def cases(self, done: int, known: int, share: float) -> None:
        self.advance(f"{done} of {known} cases done", share)

    def finish(self) -> None:
        """The work that was advancing has ended."""
        if self.step is not None:
            self.take(None)

    def take(self, report: Report) -> None:
        if isinstance(report, Known):
            self.known = report
        elif isinstance(report, str):
            self.stage, self.step = report, None
        else:
            if report and (self.step is None or report.share < self.step.share):
                self._first_step = monotonic(), report.share
            self.step = report
        if self.tell:
            self.tell(report)
        else:
            self.tick()

    def tick(self) -> None:
        """Show the state, if that is due: on a terminal as a bar, and otherwise as a line."""
        if not self.visible or monotonic() < self._begun + QUIET_SECONDS:
            return
        if not sys.stderr.isatty():
            self.say_after(SECONDS_BETWEEN_LINES)
        elif monotonic() >= Progress.last_shown + SECONDS_BETWEEN_STEPS:
            Progress.last_shown = monotonic()
            self._draw()

    def say_after(self, seconds: float) -> None:
        """Print a line, if nothing has been shown for so long."""
        if monotonic() >= Progress.last_shown + seconds:
            Progress.last_shown = monotonic()
            with suppress(OSError):  # a full log is no reason to stop a proof
                print(self._words(), file=sys.stderr, flush=True)

    def close(self) -> None:
        if self._bar is not None:
            self._bar.close()
            self._bar = None

    def _draw(self) -> None:
        if self._bar is None:
            from tqdm import tqdm

            tqdm.monitor_interval = 0  # no thread, so that this process may still fork
            tqdm.set_lock(threading.RLock())  # its own is a semaphore, which a kill would leak
            self._bar = tqdm(total=1.0, bar_format="{desc}", leave=False)
        self._bar.bar_format = "|{bar:20}| {desc}" if self.step else "{desc}"
        self._bar.n = self.step.share if self.step else 0
        self._bar.set_description_str(self._words())

    def _words(self) -> str:
        now = monotonic()
        parts = [f"{self.stage}, {duration(now - self._begun)}"]
        if self.step:
            parts.append(str(self.step))
        if str(self.known):
            parts.append(f"answer {self.known}")
        since, first = self._first_step
        if self.step and self.step.share > first:
            left = (now - since) * (1 - self.step.share) / (self.step.share - first)
            parts.append(f"about {duration(left)} left")
        return printable("; ".join(parts))


def duration(seconds: float) -> str:
    for unit, length in (("days", 86400), ("h", 3600), ("min", 60)):
        if seconds >= 2 * length:
            return f"{seconds / length:.0f} {unit}"
    return f"{seconds:.0f} s"
