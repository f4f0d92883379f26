"""The independent cases of a proof, and the ways in which the kernel alone can run them."""

import os
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from ..errors import Rejected, WorkerLost
from ..folder import File, Folder

AHEAD = 256  # cases handed out for each process, since a result that waits its turn takes memory
SECOND = 1_000_000


class Case(NamedTuple):
    data: Any  # all that its result depends on, beside what the cases share
    folder: Folder  # in which to find its files
    files: Sequence[File] = ()
    cost: int = SECOND  # roughly, in microseconds; it bears only on scheduling and progress
    budget: int = 0  # the work after which a case that heeds it gives up, with the result None
    number: int = 0  # its place among the cases, which `results` fills in


Function = Callable[[Any, Case], Any]
# Given a function, what all cases share, and the cases, it yields their results in order.
Spread = Callable[[Function, Any, list[Case]], Iterable[Any]]


def results(
    spread: Spread, function: Function, shared: Any, cases: list[Case]
) -> Generator[Any, None, None]:
    """`function(shared, case)` for each case. However they are spread, each is answered once."""
    numbered = [case._replace(number=number) for number, case in enumerate(cases)]
    answered = 0
    for number, result in spread(_numbered, (function, shared), numbered) if cases else ():
        if number != answered or answered == len(cases):
            raise Rejected(f"case {number} was answered out of turn")
        answered += 1
        yield result
    if answered < len(cases):
        raise Rejected(f"case {answered} was not answered")


def _numbered(job: tuple[Function, Any], case: Case) -> tuple[int, Any]:
    function, shared = job
    return case.number, function(shared, case)


def one_by_one(function: Function, shared: Any, cases: list[Case]) -> Iterator[Any]:
    return (function(shared, case) for case in cases)


def in_processes(jobs: int, function: Function, shared: Any, cases: list[Case]) -> Iterator[Any]:
    jobs = min(jobs, len(cases))
    if jobs < 2 or sum(case.cost for case in cases) < SECOND // 20:
        yield from one_by_one(function, shared, cases)
        return
    from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
    from multiprocessing import get_context

    pool = ProcessPoolExecutor(jobs, get_context("fork"), _adopt, (function, shared))
    try:
        for at in range(0, len(cases), AHEAD * jobs):
            yield from pool.map(_in_worker, cases[at : at + AHEAD * jobs])
    except (BrokenExecutor, OSError):
        raise WorkerLost("a process that checks cases died; try --jobs 1") from None
    finally:
        pool.shutdown(cancel_futures=True)


_adopted: list[tuple[Function, Any]] = []  # in a worker, what it inherited


def _adopt(function: Function, shared: Any) -> None:
    from multiprocessing import parent_process
    from threading import Thread

    def leave_with_parent() -> None:
        if parent := parent_process():
            parent.join()
            os._exit(1)

    Thread(target=leave_with_parent, daemon=True).start()
    _adopted.append((function, shared))


def _in_worker(case: Case) -> Any:
    function, shared = _adopted[-1]
    return function(shared, case)
