"""Checking certificates with everything that is installed: numba for speed, Z3 for theorems."""

from os import PathLike
from pathlib import Path

from ..accelerator.engine import fastest
from ..kernel.certificate.verdicts import Verdict, find_certificates, judge
from ..kernel.evidence.journal import Journal
from ..kernel.evidence.refutation import Checker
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
    spread = Spreader(jobs, scheduler, Progress(progress), journal)
    checker = Checker(Folder(path, limits), fastest, spread)
    verdict = judge(checker, theorem_verdict)
    more = ", and the cluster's workers that ran it" * spread.used_cluster
    more += ", and the cases that an earlier run stored" * spread.used_earlier
    return verdict._replace(trust=verdict.trust + more) if verdict.trust else verdict


def theorem_verdict(folder: Folder) -> Verdict:
    from ..theorems.checker.certificate import Undecided, check_theorem, describe

    try:
        checked = check_theorem(folder)
    except Undecided as error:
        return Verdict(folder.path, "unchecked", describe(folder.certificate()), reason=str(error))
    return Verdict(folder.path, "proved", checked.statement, True, checked.trust)
