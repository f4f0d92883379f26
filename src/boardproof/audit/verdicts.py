"""Asking Lean about certificates."""

from collections import deque
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from ..api.checking import check_folder
from ..kernel.certificate.verdicts import Verdict
from ..kernel.data import table
from ..kernel.errors import BadInput, OverLimit, Rejected
from ..kernel.folder import Folder
from ..kernel.limits import Limits
from ..runtime.pools import open_pool
from ..runtime.scratch import scratch_folder
from .hints import lay_out
from .toolchain import Lean

STATUSES = ("verified", "rejected", "unsupported")
TRUST = "Lean's kernel and compiler, and the specification in Spec/"


def audit(paths: Sequence[Path], limits: Limits, jobs: int) -> Iterator[Verdict]:
    """A verdict on each certificate's folder, in order. It works on `jobs` of them at a time."""
    lean, scratch = Lean(), scratch_folder()

    def judge(_: None, number: int) -> Verdict:
        verdict = ask(lean, Folder(paths[number], limits), scratch)
        needs_words = verdict.status == "verified" and not verdict.statement
        return _worded(verdict, limits) if needs_words else verdict

    with open_pool(min(jobs, len(paths))) as pool:
        results, done = pool.run(judge, None, deque(range(len(paths)))), dict[int, Verdict]()
        for number in range(len(paths)):
            while number not in done:
                done.update([next(results)])
            yield done.pop(number)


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
        done = lean.check(Path(place))
    if (done.returncode, done.stdout) == (0, "verified\n"):
        return Verdict(folder.path, "verified", trust=TRUST)
    status, _, reason = done.stdout.strip().partition(" ")
    if done.returncode or status not in STATUSES[1:]:
        status = "unsupported"
        reason = f"the Lean checker gave no verdict (exit {done.returncode}) {done.stderr[-200:]}"
    return Verdict(folder.path, status, reason=reason.strip())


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
