"""What every pool offers, wherever its cases run."""

from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Callable, Generator
from contextlib import ExitStack, closing
from typing import TypeVar

S = TypeVar("S")
C = TypeVar("C")
R = TypeVar("R")


class Pool(ABC):
    def __init__(self) -> None:
        self.runs = ExitStack()

    @abstractmethod
    def slots(self) -> int:
        """How many cases it can work on now."""

    def run(
        self, function: Callable[[S, C], R], shared: S, cases: deque[C]
    ) -> Generator[tuple[C, R], None, None]:
        """Take cases from the left, and yield each with `function(shared, case)` as it finishes.

        The caller may add cases between results. A lost worker's case is run again. Closing the
        iterator, or the pool, stops the work. `function`, `shared` and the cases must pickle.
        """
        return self.runs.enter_context(closing(self._run(function, shared, cases)))

    @abstractmethod
    def _run(
        self, function: Callable[[S, C], R], shared: S, cases: deque[C]
    ) -> Generator[tuple[C, R], None, None]: ...
