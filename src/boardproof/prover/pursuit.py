"""Settling one goal: the plan's methods race, some of them perhaps in a second process."""

import os
from collections.abc import Generator, Iterator, Sequence
from contextlib import ExitStack, closing
from functools import partial

from ..kernel.errors import OverLimit
from ..kernel.evidence.kinds import Emptiness
from ..runtime.progress import Progress
from . import tallies
from .method import Bound, Event, Events, Goal, Optimum, Witness, Work
from .plans import SECOND, Entry
from .scheduler import Entrant, race
from .standing import Standing

ALONE = SECOND // 5  # work, after which a second process is worth starting
BETWEEN_LOOKS = SECOND // 20  # work that it does before it looks for a better placement
POLL_SECONDS = 0.05


def pursue(standing: Standing, plan: Sequence[Entry]) -> Generator[Event, None, None]:
    """Run the plan until the goal is settled or no method is left, and pass on every event."""
    goal = standing.goal
    _recall_best(standing)
    with closing(_events(standing, plan)) as events:
        while not standing.settled and (event := next(events, None)) is not None:
            score = standing.score
            standing.take(event)
            if standing.best is not None and standing.score > score and not standing.settled:
                goal.workspace.record(f"{goal.name}best", sorted(standing.best))
            yield event


def _recall_best(standing: Standing) -> None:
    """Take up the best placement of an earlier run, or of the other process."""
    recalled = standing.goal.workspace.recall(f"{standing.goal.name}best")
    if recalled is not None and frozenset(recalled) != standing.best:
        standing.take(Witness(frozenset(recalled)))


def _events(standing: Standing, plan: Sequence[Entry]) -> Events:
    goal = standing.goal
    entrants = {entry: _entrant(entry, standing) for entry in plan}
    if goal.counting and goal.plan.tallying:
        together = Entry("tallies", sum(entry.share for entry in goal.plan.tallying))
        entrants[together] = Entrant(tallies.count(goal), together.share)
    apart = [entry for entry in plan if entry.apart]
    with closing(_race(list(entrants.values()), standing)) as here, ExitStack() as stack:
        if goal.settings.jobs == 1 or not apart:
            yield from here
            return
        spent = 0
        while spent < ALONE:
            if (event := next(here, None)) is None:
                return
            spent += event.amount if isinstance(event, Work) else 0
            yield event

        from ..runtime.workers import Worker

        for entry in apart:
            entrants[entry].events.close()
        worker = stack.enter_context(Worker(_apart, goal._replace(progress=Progress(False)), apart))
        refusal = None
        try:
            for event in here:
                yield event
                yield from worker.items()
        except OverLimit as error:
            refusal = error
        while not worker.ended:
            yield from worker.items(POLL_SECONDS)
            yield Work(0)
        if refusal:
            raise refusal


def _apart(goal: Goal, plan: Sequence[Entry]) -> Iterator[Event]:
    """In the second process: send back each better placement, and whatever settles the goal."""
    os.nice(2)  # a search or a sweep that is sure of its end wants every core
    standing, spent = Standing(goal), BETWEEN_LOOKS
    events = _race([_entrant(entry, standing) for entry in plan], standing)
    while not standing.settled:
        if spent >= BETWEEN_LOOKS:
            _recall_best(standing)
            spent = 0
        try:
            event, score = next(events), standing.score
        except (StopIteration, OverLimit):
            return
        standing.take(event)
        spent += event.amount if isinstance(event, Work) else 0
        if standing.score > score:
            yield event
    if standing.bound is not None:
        yield Bound(standing.bound.most, partial(_itself, standing.bound.proof()))
    if standing.counted is not None:
        yield standing.counted


def _race(entrants: list[Entrant[None]], standing: Standing) -> Events:
    """Whoever waits on an estimate for an old target gets to make a new one."""
    score = standing.score
    with closing(race(entrants)) as events:
        for event in events:
            yield event
            if standing.score > score:
                score = standing.score
                for entrant in entrants:
                    entrant.retarget()


def _itself(evidence: Emptiness | Optimum) -> Emptiness | Optimum:
    """Unlike a lambda, this can be sent to another process."""
    return evidence


def _entrant(entry: Entry, standing: Standing) -> Entrant[None]:
    def events() -> Events:
        method = tallies.method_of(entry)
        if hasattr(method, "run"):
            yield from method.run(standing.goal, standing)
        else:
            yield from tallies.optimum(method.tallying, standing.goal, standing)

    return Entrant(events(), entry.share, spent=-entry.head_start)
