"""Answering a question: with a checked certificate, or else with what stopped the run."""

import json
from collections.abc import Mapping
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from ..kernel.command import read_limits
from ..kernel.data import Json, choice, integer
from ..kernel.errors import BadInput, OverLimit
from ..prover.settings import Settings
from ..running.proving import CHECKING, PROVING, prove_question, prove_theorem
from ..runtime import supervision
from ..runtime.deadlines import TimeUp
from ..runtime.machine import cores
from ..runtime.progress import Progress
from ..runtime.scratch import scratch_folder
from ..store.outputs import output_path
from .problems import as_data, blaming
from .questions import Question
from .results import Result, from_verdict, keep_display, unknown

if TYPE_CHECKING:
    from ..theorems import Theorem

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
    force: bool = False,
    seed: int | None = None,
) -> Result:
    """Answer a question, or prove a theorem, with a certificate that has been checked.

    The certificate is written to the folder `out`, from which a stopped run carries on. With no
    `out` it goes to a temporary folder that lasts as long as this process. After `timeout`
    seconds, or if the proof outgrows a limit, the result is "unknown". With `evidence="lrat"`,
    each proof ends in a CNF and its refutation. With `force`, whatever is in the way in `out` is
    replaced. A `seed` chooses which placement a `Find`, `Max` or `Min` gives.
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
        force=force,
        seed=None if seed is None else integer(as_data(seed), "seed", 0),
    )
    result = prove_with(question, None if out is None else output_path(out), settings)
    keep_display(result)
    return result


def prove_with(question: object, out: Path | None, settings: Settings) -> Result:
    if isinstance(question, Question):
        with blaming(question.problem.path):
            result = prove_data(question.problem.data, question.data, out, settings)
        return result.about(question.problem)
    return _result(as_theorem(question), out, settings)


def as_theorem(question: object) -> "Theorem":
    """Whatever is not a `Question` must be this."""
    from ..theorems import Theorem

    if not isinstance(question, Theorem):
        raise BadInput(f"expected a question such as Max(problem), found {question!r:.80}")
    return question


def prove_data(problem: Json, question: Json, out: Path | None, settings: Settings) -> Result:
    """The same for a problem and a question in the kernel's language."""
    settings.limits.allow_digits()
    try:
        claim = json.dumps([problem, question]).encode()
    except (TypeError, ValueError, RecursionError) as error:
        raise BadInput(f"the problem is not plain data: {error}") from None
    return _result(claim, out, settings)


def _result(claim: "bytes | Theorem", out: Path | None, settings: Settings) -> Result:
    """Run the proof to its verdict, or else say what stopped it and what was known by then."""
    progress, is_finite = Progress(settings.progress, stage=PROVING), isinstance(claim, bytes)
    try:
        verdict = supervision.supervised(
            prove_question if is_finite else prove_theorem,
            claim,
            out or scratch_folder(),
            settings,
            progress=progress,
            timeout=settings.timeout,
            memory_limit=settings.limits.memory,
        )
        return from_verdict(verdict)
    except OverLimit as error:
        if error.limit in STATEMENT_LIMITS or not (is_finite or error.limit == "memory"):
            raise
        reason = str(error)
    except MemoryError:
        reason = "the memory ran out"
    except TimeUp as error:
        reason = str(error)
        if progress.stage == CHECKING:
            reason += " while the finished proof was being checked"
            if out:
                reason += "; the same command carries on from there"
    if progress.step:
        reason += f" (it got as far as: {progress.step})"
    problem, question = json.loads(claim) if isinstance(claim, bytes) else (None, None)
    return unknown(reason, problem, question, progress.known)
