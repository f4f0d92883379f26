"""From a question to a checked certificate: the prover writes it, and the kernel has the last word.

All of this runs in a supervised worker, which may be killed at any moment.
"""

from pathlib import Path
from typing import TYPE_CHECKING

from ..kernel.certificate.claims import read_parts
from ..kernel.certificate.verdicts import Verdict
from ..kernel.data import Json, parse_json
from ..kernel.errors import BoardproofError, OverLimit, Rejected
from ..kernel.evidence.journal import Journal
from ..kernel.evidence.kinds import Evidence, proofs_in
from ..kernel.evidence.refutation import Refutation
from ..kernel.folder import CERTIFICATE, UNFINISHED, Folder
from ..prover.settings import Settings
from ..runtime.progress import Progress
from ..store.certificates import files_of, write_certificate
from ..store.workspace import Workspace, is_finished, opened
from .checking import check_here, checker_for, reach, theorem_verdict

if TYPE_CHECKING:
    from ..theorems import Theorem

PROVING, CHECKING = "proving", "checking"  # the stages of a run


def prove_question(claim: bytes, out: Path, settings: Settings, progress: Progress) -> Verdict:
    """`claim` is a problem and a question, as JSON. Work that `out` holds is not done again."""
    limits = settings.limits
    problem, question = parse_json(claim, "the problem", limits)
    if is_finished(out, problem, question, limits) and will_do(out, settings):
        verdict = _check(out, settings, progress)
        if verdict.status == "proved":
            return verdict
    reach(settings.scheduler)
    with opened(out, problem, question, limits, force=settings.force) as workspace:
        journal = Journal(out / UNFINISHED)
        names = files_of(workspace.path, limits) if will_do(workspace.path, settings) else None
        if names:  # an earlier run was stopped during its check
            verdict = _check(workspace.path, settings, progress, journal)
        if not names or verdict.status != "proved":
            workspace.forget(CERTIFICATE)
            names = _solve(problem, question, workspace, settings, progress, journal)
            verdict = _check(workspace.path, settings, progress, journal)
        if verdict.over_limit:
            raise OverLimit(str(verdict.reason))
        if verdict.status != "proved":
            workspace.forget(CERTIFICATE)
            raise Rejected(f"the kernel rejected the prover's work: {verdict.reason}")
        workspace.publish(names)
    return verdict._replace(path=out)


def _solve(
    problem: Json,
    question: Json,
    workspace: Workspace,
    settings: Settings,
    progress: Progress,
    journal: Journal,
) -> set[str]:
    """Have the prover write a certificate, and return the names of its files."""
    from ..prover.questions import solve

    progress.enter(PROVING)
    limits = settings.limits
    folder = Folder(workspace.path, limits)
    checker = checker_for(folder, settings.jobs, settings.scheduler, progress, journal)
    asked, answer, evidence = solve(problem, question, workspace, settings, progress, checker)
    if type(answer) is int:
        limits.require("bits", answer.bit_length(), "the answer")
    return write_certificate(workspace.path, problem, asked, answer, evidence, limits=limits)


def _check(
    path: Path, settings: Settings, progress: Progress, journal: Journal | None = None
) -> Verdict:
    progress.enter(CHECKING)
    folder = Folder(path, settings.limits)
    return check_here(folder, settings.jobs, settings.scheduler, progress, journal)


def will_do(path: Path, settings: Settings) -> bool:
    """Whether the folder has a certificate, not yet checked, with the sort of evidence wanted."""
    if settings.plan is not None or settings.seed is not None:
        return False
    folder = Folder(path, settings.limits)
    try:
        evidence = [part.evidence for part in read_parts(folder, folder.certificate())]
    except BoardproofError:
        return False
    if settings.evidence == "lrat":
        proofs = [proof for each in evidence for proof in proofs_in(each)]
        return all(isinstance(proof, Refutation) and proof.refute for proof in proofs)
    return all(_lists(each) for n, each in enumerate(evidence, 1) if n in settings.listed)


def _lists(evidence: object) -> bool:
    if not isinstance(evidence, Evidence):
        return False
    return isinstance(evidence.counted, Refutation) or evidence.impossible is not None


def prove_theorem(theorem: "Theorem", out: Path, settings: Settings, _: Progress) -> Verdict:
    from ..theorems.checker.certificate import certify, statement

    with opened(out, *statement(theorem), force=settings.force) as workspace:
        names = certify(theorem, workspace.path)
        verdict = theorem_verdict(Folder(workspace.path))
        workspace.publish(names)
    return verdict._replace(path=out)
