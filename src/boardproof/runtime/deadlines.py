"""A deadline for a stretch of a command, such as reading a problem and then proving it."""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from time import monotonic

from ..kernel.errors import BoardproofError


class TimeUp(BoardproofError):
    def __init__(self, message: str = "the time ran out") -> None:
        super().__init__(message)


@dataclass
class _Deadline:
    time: float


# A limit that ends no sooner than the one around it shares its deadline.
_current = ContextVar[_Deadline | None]("deadline", default=None)


@contextmanager
def time_limit(seconds: float | None) -> Iterator[None]:
    """Supervised work in the block gets no more than is left.

    On the command line, any other work in it is interrupted by TimeUp too.
    """
    own, outer = _Deadline(monotonic() + (seconds or math.inf)), _current.get()
    token = _current.set(outer if outer and outer.time <= own.time else own)
    try:
        yield
    finally:
        _current.reset(token)


def seconds_left() -> float:
    deadline = _current.get()
    return deadline.time - monotonic() if deadline else math.inf


def enforce() -> None:
    """Raise TimeUp if it is due, but only once, so that the block can tidy up and report."""
    deadline = _current.get()
    if deadline and monotonic() >= deadline.time:
        deadline.time = math.inf
        raise TimeUp
