"""Settling many claims at once, a process for each core."""

import tempfile
from collections import deque
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple, NoReturn

from ..prover.settings import Settings
from ..runtime import lifetime, memory
from ..runtime.executors import Lost, Processes
from ..runtime.progress import Progress
from ..runtime.scratch import scratch_folder
from ..runtime.workers import Worker, portable
from .claim import Claim, Outcome, Place, settle, stated


class _Batch(NamedTuple):
    claims: list[tuple[Claim, Place]]
    settings: Settings  # for each claim
    out: Path
    frozen: bool
    scratch: Path


def settle_all(
    claims: list[tuple[Claim, Place]], settings: Settings, out: Path, frozen: bool
) -> Iterator[Outcome]:
    """The outcome of each claim, as it comes. A claim that kills its process stops no other."""
    if not claims:
        return
    if not lifetime.may_fork():
        claims = [(_sendable(claim), place) for claim, place in claims]
    jobs = min(settings.jobs, len(claims))
    each = replace(settings, jobs=settings.jobs // jobs, progress=False)
    progress, waiting = Progress(settings.progress, stage="verifying"), len(claims)
    with Worker(_outcomes, _Batch(claims, each, out, frozen, scratch_folder()), jobs) as worker:
        while not worker.ended:
            for outcome in worker.items(1):
                waiting -= 1
                progress.enter(f"verifying, with {waiting} of {len(claims)} claims to go")
                progress.close()
                yield outcome
            progress.tick()
    progress.close()


def _sendable(claim: Claim) -> Claim:
    """A script's own functions cannot go to a fresh process."""
    try:
        return stated(claim)
    except Exception as error:  # it fails this claim alone, when its turn comes
        return Claim(claim.id, partial(_raise, portable(error)), None)


def _raise(error: BaseException) -> NoReturn:
    raise error


class _Pool(Processes):
    def give_up(self, case: int, loss: Lost) -> None:
        return None


def _outcomes(batch: _Batch, jobs: int) -> Iterator[Outcome]:
    def effort(index: int) -> int:
        return sum(file.lstat().st_size for file in (batch.out / ids[index]).glob("*"))

    memory.adopt(memory.budget_for(batch.settings.limits.memory))
    ids = [claim.id for claim, _ in batch.claims]
    order = deque(sorted(range(len(ids)), key=effort, reverse=True))  # no long one starts last
    for index, outcome in _Pool(jobs).run(_settle, batch, order):
        message = "its process died; it may have run out of memory"
        yield outcome or Outcome(ids[index], "failed", message=message, fault="run")


def _settle(batch: _Batch, index: int) -> Outcome:
    tempfile.tempdir = str(batch.scratch)  # a process that is killed cannot tidy up after itself
    claim, place = batch.claims[index]
    return settle(claim, batch.settings, batch.out, place, batch.frozen)
