"""The means to check evidence with. Every computation whose result is believed goes through here.

The prover runs searches and sweeps through a checker too, so that the work is done once. It can
ask for a computation, follow it and drop it, but it has no way to say what the result was.
"""

import pickle
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass, field
from typing import Any, TypeVar

from ..data import Json
from ..folder import Folder
from .cases import Case, Function, Spread, one_by_one, results
from .journal import Entry, Journal, key_of, pickled
from .loops import Engine, Loop, plain
from .lrat import check_refutation
from .steps import Proof

COMPILED = "its inner loops compiled"
Job = TypeVar("Job")
Report = TypeVar("Report")
LratCheck = Callable[[Proof, Iterable[bytes], Loop], None]


def _check_lrat(proof: Proof, lrat: Iterable[bytes], scan: Loop) -> None:
    check_refutation(proof.clauses, proof.variables, lrat, proof.limits, scan)


@dataclass
class Checker:
    folder: Folder
    engine: Engine = plain  # gives an inner loop as it is, or compiled
    spread: Spread = one_by_one  # where independent cases run
    journal: Journal | None = None  # only while a proof is being made
    jobs: int = 1  # the threads that one computation may use
    tell: Callable[[str, float], None] | None = None  # of a long one: what is done, and its share
    rests_on: set[str] = field(default_factory=set)  # what it has used beside the kernel
    check_lrat: LratCheck = _check_lrat  # an export writes it down instead

    def loop(self, loop: Loop, cost: int) -> Loop:
        """The copy of an inner loop to run, for a job of `cost` microseconds in plain Python."""
        chosen = self.engine(loop, cost)
        if chosen is not loop:
            self.rests_on.add(COMPILED)
        return chosen

    def results(self, function: Function, shared: Any, cases: Iterable[Case]) -> Iterator[Json]:
        """`function(shared, case)` for each case, in order. A result of None is not filed."""
        cases = list(cases)
        if self.journal is None:
            yield from results(self.spread, function, shared, cases)
            return
        inputs = pickled((function, shared))
        function, shared = pickle.loads(inputs)  # a copy that the caller cannot change
        job = key_of(inputs).encode()
        keys = [key_of(job + pickled(case.data)) for case in cases]
        entries = [self.journal.find(key) for key in keys]
        missing = [case for case, entry in zip(cases, entries, strict=True) if entry is None]
        with closing(results(self.spread, function, shared, missing)) as computed:
            for key, entry in zip(keys, entries, strict=True):
                yield self._recall(entry) if entry else self._file(key, next(computed))

    def stepwise(
        self, function: Callable[[Job, "Checker"], Generator[Report, None, Json]], job: Job
    ) -> Generator[Report, None, Json]:
        """Run a generator in this process: pass on what it yields, and return its result."""
        if self.journal is None:
            return (yield from function(job, self))
        inputs = pickled((function, job))
        function, job = pickle.loads(inputs)  # a copy that the caller cannot change
        key = key_of(inputs)
        if entry := self.journal.find(key):
            return self._recall(entry)
        return self._file(key, (yield from function(job, self)))

    def _recall(self, entry: Entry) -> Json:
        self.rests_on.update(entry.rests_on)
        return entry.result

    def _file(self, key: str, result: Json) -> Json:
        if self.journal and result is not None:
            self.journal.add(key, Entry(result, sorted(self.rests_on)))
        return result


def finish(steps: Generator[Any, None, Json]) -> Json:
    """Run a generator to its end, and return its result."""
    while True:
        try:
            next(steps)
        except StopIteration as end:
            return end.value
