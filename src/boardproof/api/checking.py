"""Checking certificates."""

from collections.abc import Mapping
from os import PathLike
from pathlib import Path

from ..kernel.certificate.verdicts import Verdict, find_certificates
from ..kernel.command import read_limits
from ..running.checking import check_folder, reach


def check(
    *paths: str | PathLike[str],
    jobs: int = 1,
    scheduler: str | None = None,
    limits: Mapping[str, int] | None = None,
) -> list[Verdict]:
    """A verdict for each certificate at or below these paths.

    A verdict has a `path` and a `status`: "proved", "rejected" or "unchecked". A proved one has
    a `statement`, an `answer` and the `trust` it rests on; any other has a `reason`. The cases of
    a long proof run on `jobs` processes, or on the Dask cluster at `scheduler`.
    """
    changed = read_limits([f"{name}={value}" for name, value in (limits or {}).items()])
    folders = list(find_certificates(map(Path, paths)))
    reach(scheduler)
    return [check_folder(path, changed, jobs, scheduler) for path in folders]
