"""Running some of a goal's methods in a second process, while the first goes on with the rest."""

from collections.abc import Callable, Iterator
from contextlib import closing
from functools import partial
from math import inf

from ..kernel.errors import OverLimit
from ..kernel.evidence.kinds import Emptiness
from ..runtime.workers import Worker
from .method import Bound, Event, Events, Optimum, Work
from .plans import SECOND
from .scheduler import Entrant
from .standing import Standing

BETWEEN_LOOKS = SECOND // 25  # work, after which it reports, and looks for a better placement
POLL_SECONDS = 0.02
WORTH_TWO_CORES = SECOND // 4  # work left, below which a method would not use another core


def reports(standing: Standing, methods: Callable[[Standing], Events]) -> Iterator[Event]:
    """In the second process: its work, each better placement, and whatever settles the goal."""
    spent = 0
    with closing(methods(standing)) as events:
        while not standing.settled and (event := next(events, None)) is not None:
            score = standing.score
            standing.take(event)
            if standing.score > score:
                yield event
            if isinstance(event, Work) and (spent := spent + event.amount) >= BETWEEN_LOOKS:
                yield Work(spent, event.left)
                standing.recall()
                spent = 0
    if standing.settled and standing.bound is not None:
        yield Bound(standing.bound.most, partial(_itself, standing.bound.proof()))
    if standing.counted is not None:
        yield standing.counted


def _itself(evidence: Emptiness | Optimum) -> Emptiness | Optimum:
    """Unlike a lambda, this can be sent to another process."""
    return evidence


class SecondProcess:
    """It has an entrant in the first process's race, whose turns are spent in waiting.

    So when the second process is sure of its end, the first has its share of that much and then
    leaves it every core. While it cannot tell, both run.
    """

    def __init__(self, worker: Worker[Event], share: float) -> None:
        self.worker = worker
        self.entrant = Entrant[None](self._waiting(), share, left=inf)
        self._left = inf
        self._refusal: OverLimit | None = None

    def news(self, seconds: float = 0) -> Events:
        """The events that have arrived."""
        try:
            for event in self.worker.items(seconds):
                if isinstance(event, Work):
                    self.entrant.spent += event.amount
                    left = event.left or 0
                    self.entrant.left = self._left = left if left > WORTH_TWO_CORES else inf
                else:
                    yield event
        except OverLimit as refusal:
            self._refusal = refusal

    def _waiting(self) -> Events:
        while not self.worker.ended:
            yield from self.news(POLL_SECONDS)
            yield Work(0, self._left)
        if self._refusal:
            raise self._refusal
