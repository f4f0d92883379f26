"""Asking Lean about certificates."""

from collections import deque
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from ..kernel.certificate.verdicts import Verdict
from ..kernel.data import table
from ..kernel.errors import BadInput, OverLimit, Rejected
from ..kernel.folder import Folder
from ..kernel.limits import Limits
from ..running.checking import check_folder
from ..runtime.pools import open_pool
from ..runtime.progress import SECONDS_BETWEEN_LINES, Progress
from ..runtime.scratch import scratch_folder
from .hints import lay_out
from .toolchain import Lean

STATUSES = ("verified", "rejected", "unsupported")
TRUST = "Lean's kernel and compiler, and the specification in Spec/"


class _Job(NamedTuple):
    lean: Lean
    paths: Sequence[Path]
    limits: Limits
    scratch: Path


def audit(paths: Sequence[Path], limits: Limits, jobs: int) -> Iterator[Verdict]:
    """A verdict on each certificate's folder, in order. It works on `jobs` of them at a time."""
    job = _Job(Lean(), paths, limits, scratch_folder())
    with open_pool(min(jobs, len(paths))) as pool:
        results, done = pool.run(_judge, job, deque(range(len(paths)))), dict[int, Verdict]()
        for number in range(len(paths)):
            while number not in done:
                done.update([next(results)])
            yield done.pop(number)


def _judge(job: _Job, number: int) -> Verdict:
    verdict = ask(job.lean, Folder(job.paths[number], job.limits), job.scratch)
    if verdict.status == "verified" and not verdict.statement:
        return _worded(verdict, job.limits)
    return verdict


def ask(lean: Lean, folder: Folder, scratch: Path) -> Verdict:
    """Lean's own verdict. The kernel reads and grounds the problem, but checks no evidence."""
    with TemporaryDirectory(dir=scratch) as place:
        try:
            if table(folder.certificate()["question"], "question").get("ask") == "theorem":
                return _theorem(lean, folder)
            lay_out(folder, Path(place))
        except (BadInput, Rejected) as error:
            over = isinstance(error, OverLimit)
            return Verdict(folder.path, "rejected", reason=str(error), over_limit=over)
        progress = Progress(visible=False, stage=f"{folder.path}: in Lean")
        try:
            done = lean.check(Path(place), partial(_tell, progress))
        except OverLimit as error:
            return Verdict(folder.path, "unsupported", reason=str(error))
    if (done.returncode, done.stdout) == (0, "verified\n"):
        return Verdict(folder.path, "verified", trust=TRUST)
    status, _, reason = done.stdout.strip().partition(" ")
    if done.returncode or status not in STATUSES[1:]:
        status = "unsupported"
        reason = f"the Lean checker gave no verdict (exit {done.returncode}) {done.stderr[-200:]}"
    return Verdict(folder.path, status, reason=reason.strip())


def _tell(progress: Progress, words: str, share: float) -> None:
    """As lines even on a terminal, since several certificates may be under way."""
    progress.advance(words, share)
    progress.say_after(SECONDS_BETWEEN_LINES)


def _theorem(lean: Lean, folder: Folder) -> Verdict:
    from ..theorems.lean.audit import audit_theorem

    return audit_theorem(folder, partial(lean.run_file, needs="Boardproof.AllSizes.Tactics"))


def _worded(verdict: Verdict, limits: Limits) -> Verdict:
    """The kernel words a claim as it checks it. A true claim may yet be badly written."""
    checked = check_folder(verdict.path, limits)
    if checked.status != "proved":
        reason = f"Lean verifies the claim, but the kernel does not: {checked.reason}"
        return Verdict(verdict.path, "rejected", reason=reason, over_limit=checked.over_limit)
    return verdict._replace(statement=checked.statement, answer=checked.answer)
