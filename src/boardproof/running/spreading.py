"""Running the kernel's cases on local processes or on a cluster, and showing their progress."""

import io
from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from time import monotonic
from typing import Any, BinaryIO

from ..kernel.data import Json
from ..kernel.errors import Rejected
from ..kernel.evidence.cases import AHEAD, Case, Function
from ..kernel.folder import Folder
from ..runtime.pools import open_pool
from ..runtime.progress import Progress

QUIET_SECONDS = 2  # a batch of cases that ends sooner shows no progress
WORTH_A_POOL = 50_000  # microseconds
CLUSTER = "the cluster's workers that ran it"


class Spreader:
    """A `Spread` for the kernel. It starts nothing until there are cases.

    In the check that ends a proof, cases that have proof files stay here. Checking them costs
    little beside finding them, and the workers that found them then need not be trusted.
    """

    def __init__(
        self,
        jobs: int,
        scheduler: str | None,
        progress: Progress,
        rests_on: set[str],
        proving: bool,
    ) -> None:
        self.jobs, self.scheduler, self.progress = jobs, scheduler, progress
        self.rests_on, self.proving = rests_on, proving

    def __call__(self, function: Function, shared: Any, cases: list[Case]) -> Iterator[Any]:
        has_files = any(case.files for case in cases)
        total, done_cost = sum(case.cost for case in cases), 0
        is_small = total <= WORTH_A_POOL
        scheduler = None if self.proving and (has_files or is_small) else self.scheduler
        jobs = 1 if is_small else min(self.jobs, len(cases))
        if scheduler is not None:
            self.rests_on.add(CLUSTER)
        unsent = map(_with_files, cases) if scheduler and has_files else iter(cases)
        queue, sent, turn, begun = deque[Case](), 0, 0, monotonic()
        finished: dict[int, Any] = {}  # results that wait for those of earlier cases
        with open_pool(jobs, scheduler, self.progress.visible) as pool:

            def refill() -> int:
                room = min(pool.slots() + 1 - len(queue), turn + AHEAD * pool.slots() - sent)
                queue.extend(more := list(islice(unsent, max(0, room))))
                return len(more)

            try:
                sent += refill()
                for done, (case, result) in enumerate(pool.run(function, shared, queue), 1):
                    finished[case.number], done_cost = result, done_cost + case.cost
                    if monotonic() > begun + QUIET_SECONDS:
                        self.progress.cases(done, len(cases), done_cost / max(1, total))
                    while turn < len(cases) and cases[turn].number in finished:
                        yield finished.pop(cases[turn].number)
                        turn += 1
                    sent += refill()
            finally:
                self.progress.finish()


class _Copied(Folder):
    """A few files of a folder, for a worker that does not share our disk."""

    contents: dict[str, bytes]

    def open(self, name: Json) -> BinaryIO:
        if type(name) is not str or name not in self.contents:
            raise Rejected(f"{name!r:.200} is missing, or is not a regular file")
        return io.BytesIO(self.contents[name])


def _with_files(case: Case) -> Case:
    copy, limits = _Copied(*case.folder), case.folder.limits
    copy.contents = {}
    for name in map(str, case.files):
        with suppress(OSError), case.folder.open(name) as file:
            limits.require("decompressed", file.seek(0, io.SEEK_END), name)
            file.seek(0)
            copy.contents[name] = file.read()
    return case._replace(folder=copy)
