"""Checking certificates with everything that is installed: numba for speed, Z3 for theorems."""

from os import PathLike
from pathlib import Path

from ..accelerator.engine import fastest
from ..kernel.certificate.verdicts import Verdict, find_certificates, judge
from ..kernel.evidence.checker import Checker
from ..kernel.evidence.journal import Journal
from ..kernel.folder import Folder
from ..kernel.limits import DEFAULT_LIMITS, Limits
from ..runtime.progress import Progress
from ..runtime.spreading import Spreader


def check(
    *paths: str | PathLike[str], jobs: int = 1, scheduler: str | None = None
) -> list[Verdict]:
    """A verdict for each certificate at or below these paths.

    A verdict has a `path` and a `status`: "proved", "rejected" or "unchecked". A proved one has
    a `statement`, an `answer` and the `trust` it rests on; any other has a `reason`. The cases of
    a long proof run on `jobs` processes, or on the Dask cluster at `scheduler`.
    """
    folders = list(find_certificates(map(Path, paths)))
    reach(scheduler)
    return [check_folder(path, jobs=jobs, scheduler=scheduler) for path in folders]


def reach(scheduler: str | None) -> None:
    """Report a wrong address now, and not when there first are cases to run."""
    if scheduler is not None:
        from ..runtime.cluster import connected

        with connected(scheduler):
            pass


def check_folder(
    path: Path,
    limits: Limits = DEFAULT_LIMITS,
    jobs: int = 1,
    scheduler: str | None = None,
    progress: bool = False,
    journal: Journal | None = None,
) -> Verdict:
    checker = checker_for(Folder(path, limits), jobs, scheduler, progress, journal)
    return judge(checker, theorem_verdict)


def checker_for(
    folder: Folder, jobs: int, scheduler: str | None, progress: bool, journal: Journal | None
) -> Checker:
    """With a journal it serves a proof that is being made, and the check that ends it."""
    rests_on: set[str] = set()
    spread = Spreader(jobs, scheduler, Progress(progress), rests_on, proving=journal is not None)
    return Checker(folder, fastest, spread, journal, jobs, rests_on=rests_on)


def theorem_verdict(folder: Folder) -> Verdict:
    from ..theorems.checker.certificate import Undecided, check_theorem, describe

    try:
        checked = check_theorem(folder)
    except Undecided as error:
        return Verdict(folder.path, "unchecked", describe(folder.certificate()), reason=str(error))
    return Verdict(folder.path, "proved", checked.statement, True, checked.trust)
