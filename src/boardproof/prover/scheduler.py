"""The one scheduler. It shares the time among methods, and among the ways that one method has."""

from collections.abc import Generator, Iterable
from dataclasses import dataclass
from math import inf
from typing import Generic, TypeVar

from ..kernel.errors import OverLimit
from ..runtime.memory import require
from .method import Event, Work

Result = TypeVar("Result")
START = 2000  # the work of starting anything, so that a larger share starts sooner


@dataclass(eq=False)
class Entrant(Generic[Result]):
    events: Generator[Event, None, Result | None]
    share: float = 1
    spent: float = 0
    left: float = 0  # its own estimate, or 0 if it cannot tell
    memory: int = 0  # the bytes that it will take when it next runs
    for_target: bool = False  # whether a better placement makes those two void

    def retarget(self) -> None:
        if self.for_target:
            self.left = self.memory = 0

    @property
    def priority(self) -> float:
        return (START + self.spent + self.left) / self.share


def race(
    entrants: Iterable[Entrant[Result]], late: list[Entrant[Result]] | None = None
) -> Generator[Event, None, Result | None]:
    """Pass on the entrants' events, and return the first result that one of them gives.

    The next to run is always the one with the least (spent + left) / share. So those that cannot
    tell what is left take turns, and one that can waits until the others have had their shares of
    that much, and then runs to its end. One that meets a limit gives way to the others. If none
    gives a result, the first such refusal is raised. Any that the caller puts in `late` join in.
    """
    waiting, refusals = list(entrants), []
    try:
        while waiting or late:
            if late:
                waiting.append(late.pop())
            entrant = min(waiting, key=lambda each: each.priority)
            try:
                if entrant.memory:
                    require(entrant.memory, "the proof")
                entrant.memory = 0
                event = next(entrant.events)
            except StopIteration as end:
                result: Result | None = end.value
                if result is not None:
                    return result
                waiting.remove(entrant)
                continue
            except OverLimit as refusal:
                refusals.append(refusal.with_traceback(None))  # which would keep its tables
                entrant.events.close()
                waiting.remove(entrant)
                continue
            if isinstance(event, Work):
                entrant.spent += event.amount
                entrant.left, entrant.memory = event.left or 0, event.memory
                entrant.for_target = event.for_target
                left = min(waiting, key=lambda each: each.priority).left
                event = Work(event.amount, left if left < inf else None)
            yield event
    finally:
        for entrant in waiting:
            entrant.events.close()
    if refusals:
        raise refusals[0]
    return None
