"""Checking a certificate with everything that is installed: numba for speed, Z3 for theorems."""

from pathlib import Path

from ..accelerator.engine import fastest
from ..kernel.certificate.verdicts import Verdict, judge
from ..kernel.errors import OverLimit
from ..kernel.evidence.checker import Checker
from ..kernel.evidence.journal import Journal
from ..kernel.folder import Folder
from ..kernel.limits import DEFAULT_LIMITS, Limits
from ..runtime import supervision
from ..runtime.progress import Progress
from .spreading import Spreader


def check_folder(
    path: Path,
    limits: Limits = DEFAULT_LIMITS,
    jobs: int = 1,
    scheduler: str | None = None,
    progress: bool = False,
) -> Verdict:
    """The verdict, from a supervised worker. Passing the limit on memory is no verdict."""
    try:
        return supervision.supervised(
            check_here,
            Folder(path, limits),
            jobs,
            scheduler,
            progress=Progress(progress, stage=f"checking {path}"),
            memory_limit=limits.memory,
        )
    except OverLimit as error:
        raise OverLimit(f"{path} could not be checked: {error}", error.limit) from None


def check_here(
    folder: Folder,
    jobs: int,
    scheduler: str | None,
    progress: Progress,
    journal: Journal | None = None,
) -> Verdict:
    return judge(checker_for(folder, jobs, scheduler, progress, journal), theorem_verdict)


def checker_for(
    folder: Folder, jobs: int, scheduler: str | None, progress: Progress, journal: Journal | None
) -> Checker:
    """With a journal it serves a proof that is being made, and the check that ends it."""
    rests_on: set[str] = set()
    spread = Spreader(jobs, scheduler, progress, rests_on, proving=journal is not None)
    return Checker(folder, fastest, spread, journal, jobs, progress.advance, rests_on)


def theorem_verdict(folder: Folder) -> Verdict:
    from ..theorems.checker.certificate import Undecided, check_theorem, describe

    try:
        checked = check_theorem(folder)
    except Undecided as error:
        return Verdict(folder.path, "unchecked", describe(folder.certificate()), reason=str(error))
    return Verdict(folder.path, "proved", checked.statement, True, checked.trust)


def reach(scheduler: str | None) -> None:
    """Report a wrong address now, and not when there first are cases to run."""
    if scheduler is not None:
        from ..runtime.cluster import connected

        with connected(scheduler):
            pass
