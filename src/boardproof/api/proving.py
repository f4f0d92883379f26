"""Answering a question: the prover writes a certificate, and the kernel has the last word."""

import json
from collections.abc import Callable, Iterator, Mapping
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from ..kernel.certificate.verdicts import Verdict
from ..kernel.command import cores, read_limits
from ..kernel.data import Json, choice, integer, parse_json
from ..kernel.errors import BadInput, OverLimit, Rejected
from ..kernel.evidence.journal import Journal
from ..kernel.folder import CERTIFICATE, UNFINISHED, Folder
from ..prover.settings import Settings
from ..runtime.progress import Known, Progress
from ..store.certificates import files_of, write_certificate
from ..store.outputs import output_path
from ..store.workspace import is_finished, opened
from .checking import check_folder, checker_for, reach, theorem_verdict
from .problems import blaming
from .questions import Question
from .results import Result, from_verdict, unknown

if TYPE_CHECKING:
    from ..theorems import Theorem

News = Literal["proving", "checking"] | Verdict  # the stages of a run, and its end
STATEMENT_LIMITS = ("squares", "grounded", "depth")  # past these, the problem itself is refused


def prove(
    question: "Question | Theorem",
    *,
    out: str | PathLike[str] | None = None,
    timeout: float | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
    limits: Mapping[str, int] | None = None,
    progress: bool = False,
    evidence: Literal["any", "lrat"] = "any",
) -> Result:
    """Answer a question, or prove a theorem, with a certificate that has been checked.

    The certificate is written to the folder `out`, from which a stopped run carries on. With no
    `out` it goes to a temporary folder that lasts as long as this process. After `timeout`
    seconds, or if the proof outgrows a limit, the result is "unknown". With `evidence="lrat"`,
    each proof ends in a CNF and its refutation.
    """
    if timeout is not None and not (isinstance(timeout, int | float) and timeout > 0):
        raise BadInput(f"timeout: expected a positive number of seconds, found {timeout!r}")
    settings = Settings(
        timeout,
        cores() if jobs is None else integer(jobs, "jobs", 1),
        scheduler,
        read_limits([f"{name}={value}" for name, value in (limits or {}).items()]),
        progress,
        choice(evidence, "evidence", ("any", "lrat"), "kind of evidence"),
        question.listed if isinstance(question, Question) else frozenset(),
    )
    return prove_with(question, None if out is None else output_path(out), settings)


def prove_with(question: "Question | Theorem", out: Path | None, settings: Settings) -> Result:
    if isinstance(question, Question):
        with blaming(question.problem.path):
            return prove_data(question.problem.data, question.data, out, settings)
    from ..theorems import Theorem

    if not isinstance(question, Theorem):
        raise BadInput(f"expected a question such as Max(problem), found {question!r:.80}")
    return _result(lambda folder, _: _prove_theorem(question, folder), None, None, out, settings)


def prove_data(problem: Json, question: Json, out: Path | None, settings: Settings) -> Result:
    """The same for a problem and a question in the kernel's language."""
    settings.limits.allow_digits()
    try:
        text = json.dumps([problem, question]).encode()
    except (TypeError, ValueError, RecursionError) as error:
        raise BadInput(f"the problem is not plain data: {error}") from None
    problem, question = parse_json(text, "the problem", settings.limits)

    def work(folder: Path, progress: Progress) -> Iterator[News]:
        return _prove(problem, question, folder, settings, progress)

    return _result(work, problem, question, out, settings)


def _result(
    work: Callable[[Path, Progress], Iterator[News]],
    problem: Json,
    question: Json,
    out: Path | None,
    settings: Settings,
) -> Result:
    """Run the work to its verdict, or else say what stopped it and what was known by then."""
    folder, progress = out or _scratch_folder(), Progress(settings.progress)
    try:
        last = _last_news(lambda: work(folder, progress), progress, settings.timeout)
    except OverLimit as error:
        if error.limit in STATEMENT_LIMITS or problem is None:
            raise
        reason = str(error)
    except MemoryError:
        reason = "the memory ran out"
    else:
        if isinstance(last, Verdict):
            return from_verdict(last)
        reason = "the time ran out"
        if last == "checking":
            reason += " while the finished proof was being checked"
            reason += "; the same command carries on from there" * bool(out)
    known = progress.known if progress.tell else Known()  # only bounds that are told are replayed
    return unknown(reason, problem, question, known)


def _last_news(
    work: Callable[[], Iterator[News]], progress: Progress, timeout: float | None
) -> News:
    """Under a timeout the work runs in a child process, since a solver may not stop when asked."""
    if timeout is None:
        return [*work()][-1]
    from ..runtime.processes import Child, merged, tell_parent

    last: News = "proving"
    progress.tell = tell_parent
    with Child[News | Known](work) as child:
        for _, news in merged([child], timeout):
            if isinstance(news, Known):
                progress.known = news
            else:
                last = news
    return last


def _prove(
    problem: Json, question: Json, out: Path, settings: Settings, progress: Progress
) -> Iterator[News]:
    limits = settings.limits
    any_will_do = not settings.listed and settings.evidence == "any" and settings.plan is None

    means = (settings.jobs, settings.scheduler, settings.progress)
    journal = Journal(out / UNFINISHED)

    def check(folder: Path) -> Verdict:
        return check_folder(folder, limits, *means, journal=journal)._replace(path=out)

    if any_will_do and is_finished(out, problem, question, limits):
        yield "checking"
        if (verdict := check_folder(out, limits, *means)).status == "proved":
            yield verdict
            return
    yield "proving"
    reach(settings.scheduler)
    with opened(out, problem, question, limits) as workspace:
        names = files_of(workspace.path, limits) if any_will_do else None
        if names:  # an earlier run was stopped during its check
            yield "checking"
        if not names or (verdict := check(workspace.path)).status != "proved":
            from ..prover.questions import solve

            workspace.forget(CERTIFICATE)
            yield "proving"
            checker = checker_for(Folder(workspace.path, limits), *means, journal)
            asked, answer, evidence = solve(
                problem, question, workspace, settings, progress, checker
            )
            if type(answer) is int:
                limits.require("bits", answer.bit_length(), "the answer")
            names = write_certificate(
                workspace.path, problem, asked, answer, evidence, limits=limits
            )
            yield "checking"
            verdict = check(workspace.path)
        if verdict.over_limit:
            raise OverLimit(str(verdict.reason))
        if verdict.status != "proved":
            workspace.forget(CERTIFICATE)
            raise Rejected(f"the kernel rejected the prover's work: {verdict.reason}")
        workspace.publish(names)
    yield verdict


def _prove_theorem(theorem: "Theorem", out: Path) -> Iterator[News]:
    from ..theorems.checker.certificate import certify, statement

    with opened(out, *statement(theorem)) as workspace:
        names = certify(theorem, workspace.path)
        verdict = theorem_verdict(Folder(workspace.path))
        workspace.publish(names)
    yield verdict._replace(path=out)


def _scratch_folder() -> Path:
    from ..runtime.scratch import scratch_folder

    return scratch_folder()
