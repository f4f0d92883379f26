"""Settling one goal: the plan's methods race, some of them perhaps in a second process."""

from collections.abc import Sequence
from contextlib import closing
from functools import partial

from . import tallies
from .method import Events, Work
from .plans import SECOND, Entry
from .scheduler import Entrant, race
from .standing import Standing

ALONE = SECOND // 25  # work, after which a second process is worth starting


def pursue(standing: Standing, plan: Sequence[Entry]) -> Events:
    """Run the plan until the goal is settled or no method is left, and pass on every event."""
    standing.recall()
    with closing(_on_all_cores(standing, plan)) as events:
        while not standing.settled and (event := next(events, None)) is not None:
            score = standing.score
            standing.take(event)
            if standing.score > score and not standing.settled:
                standing.record()
            yield event


def _on_all_cores(standing: Standing, plan: Sequence[Entry]) -> Events:
    goal = standing.goal
    entrants = [_entrant(entry, standing) for entry in plan]
    moving = [each for each, entry in zip(entrants, plan, strict=True) if entry.apart]
    if goal.counting and goal.plan.tallying:
        share = sum(entry.share for entry in goal.plan.tallying)
        entrants.append(Entrant(tallies.count(goal), share))
    late: list[Entrant[None]] = []
    with closing(_race(entrants, standing, late)) as events:
        spent = 0
        for event in events:
            yield event
            spent += event.amount if isinstance(event, Work) else 0
            if spent >= ALONE and moving and goal.settings.jobs > 1:
                break
        else:
            return

        from ..runtime.workers import Worker
        from .second_process import SecondProcess, reports

        for entrant in moving:
            entrant.events.close()
        apart = [entry for entry in plan if entry.apart]
        with Worker(reports, standing.afresh(), partial(_on_one_core, apart)) as worker:
            second = SecondProcess(worker, max(entry.share for entry in apart))
            late.append(second.entrant)
            for event in events:
                yield event
                yield from second.news()


def _on_one_core(plan: Sequence[Entry], standing: Standing) -> Events:
    return _race([_entrant(entry, standing) for entry in plan], standing)


def _race(
    entrants: list[Entrant[None]], standing: Standing, late: list[Entrant[None]] | None = None
) -> Events:
    """Whoever waits on an estimate for an old target gets to make a new one."""
    score = standing.score
    with closing(race(entrants, late)) as events:
        for event in events:
            yield event
            if standing.score > score:
                score = standing.score
                for entrant in entrants:
                    entrant.retarget()


def _entrant(entry: Entry, standing: Standing) -> Entrant[None]:
    goal = standing.goal

    def events() -> Events:
        method = tallies.method_of(entry)
        if hasattr(method, "run"):
            yield from method.run(goal, standing)
        else:
            yield from tallies.optimum(method.tallying, goal, standing)

    share = entry.share if goal.objective or goal.counting else entry.to_find or entry.share
    return Entrant(events(), share, spent=entry.start)
