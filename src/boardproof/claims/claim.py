"""Claims: a question with the answer that it is expected to have, and how they are settled."""

import json
import os
import re
import shutil
from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass, replace
from pathlib import Path
from time import perf_counter
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from ..api.problems import as_data
from ..api.proving import as_theorem, prove_with
from ..api.questions import All, Question
from ..api.results import Result, from_verdict
from ..kernel.data import Json, choice, quoted, same, shown
from ..kernel.errors import BadInput, BoardproofError, OverLimit, Rejected
from ..kernel.folder import CERTIFICATE
from ..prover.settings import Settings
from ..running.checking import check_folder
from ..running.proving import will_do
from ..runtime.deadlines import TimeUp, time_limit
from ..store.archive import archive, evidence_of
from ..store.certificates import is_about, read_claim

if TYPE_CHECKING:
    from ..theorems import Theorem


@dataclass(frozen=True)
class Claim:
    """`expected` is compared with the certified answer, and is never shown to the prover.

    For an `All` it is the list of its parts' answers. A question that takes work to state may be
    given as a function that returns it. An erratum is a claim that `refutes` what its source
    states, and `note` says more about it. With `evidence="lrat"` every bound, count and
    impossibility ends in one CNF and its refutation.
    """

    id: str
    question: "Question | Theorem | Callable[[], Question]"
    expected: Any
    _: KW_ONLY
    source: str = ""
    refutes: Any = None
    note: str = ""
    evidence: Literal["any", "lrat"] = "any"

    def __post_init__(self) -> None:
        if type(self.id) is not str or not re.fullmatch(r"[A-Za-z0-9][\w.+-]{0,99}", self.id, re.A):
            raise BadInput(
                f"{shown(self.id)}: a claim's id names a folder: use letters, digits, . + - _"
            )
        choice(self.evidence, f"{self.id}: evidence", ("any", "lrat"), "value")


class Outcome(NamedTuple):
    claim_id: str
    status: str  # proved, refuted, failed or unknown
    answer: Json = None
    certificate: Path | None = None
    evidence: str = ""
    message: str = ""  # what went wrong, or what an erratum corrects
    seconds: float = 0.0
    fault: str = ""  # "input" or "run", if the claim failed before it had an answer
    trust: str = ""  # what the answer rests on, if there is one


class Place(NamedTuple):
    """Where a claim is stated, so that a report can keep the order."""

    script: str = ""
    order: int = 0


def settle(
    claim: Claim, settings: Settings, out: Path | None, place: Place, frozen: bool = False
) -> Outcome:
    """Prove the claim afresh. If `out` is given, make sure that it holds a certificate for it.

    If it is `frozen`, nothing is proved or written, and the claim stands or falls by `out` alone.
    """
    begun = perf_counter()
    try:
        claim, settings = _prepared(claim, settings)
        if frozen and out:
            outcome = _check_stored(claim, settings, out / claim.id)
        else:
            outcome = _prove_and_store(claim, settings, out and out / claim.id, place)
    except TimeUp as error:
        outcome = Outcome(claim.id, "unknown", message=str(error))
    except Exception as error:  # one claim's failure must not stop the others
        known = isinstance(error, BoardproofError | OSError)
        message = str(error) if known else f"{type(error).__name__}: {error}"
        if isinstance(error, OverLimit) and error.limit == "memory":
            outcome = Outcome(claim.id, "unknown", message=message)
        else:
            outcome = Outcome(claim.id, "failed", message=message, fault=_fault(error))
    return outcome._replace(seconds=perf_counter() - begun)


def _fault(error: Exception) -> str:
    if isinstance(error, Rejected):  # as for a false theorem
        return ""
    return "input" if isinstance(error, BadInput) else "run"


def stated(claim: Claim) -> Claim:
    """The claim as plain data, with its question worked out."""
    question = claim.question() if callable(claim.question) else claim.question
    expected, refutes = as_data(claim.expected), as_data(claim.refutes)
    return replace(claim, question=question, expected=expected, refutes=refutes)


def _prepared(claim: Claim, settings: Settings) -> tuple[Claim, Settings]:
    claim = stated(claim)
    if isinstance(claim.question, All):
        parts = len(claim.question.data["parts"])
        if type(claim.expected) is not list or len(claim.expected) != parts:
            raise BadInput(
                f"the expected answer must be a list with one answer for each of {parts} parts"
            )
    if claim.evidence == "lrat":
        settings = replace(settings, evidence="lrat")
    if isinstance(claim.question, Question):
        settings = replace(settings, listed=claim.question.listed)
    return claim, settings


def _prove_and_store(
    claim: Claim, settings: Settings, stored: Path | None, place: Place
) -> Outcome:
    result = prove_with(claim.question, None, settings)
    if (fresh := result.certificate) is None:
        return Outcome(claim.id, "unknown", message=str(result))
    try:
        outcome = _judged(claim, result, fresh)._replace(certificate=stored)
        if stored:
            label = {"id": claim.id, "source": claim.source} | place._asdict()
            if outcome.status == "refuted":
                label |= {"refutes": claim.refutes, "note": claim.note}
            if isinstance(claim.question, Question) and claim.question.problem.display:
                label["display"] = claim.question.problem.display
            lrat = settings.evidence == "lrat"
            archive(fresh, stored, label, settings.limits, check_folder, lrat, settings.force)
    finally:
        shutil.rmtree(fresh, ignore_errors=True)
    return outcome


def _check_stored(claim: Claim, settings: Settings, stored: Path) -> Outcome:
    def failed(why: str) -> Outcome:
        return Outcome(claim.id, "failed", message=f"{stored}: {why}")

    if not os.path.lexists(stored / CERTIFICATE):
        return failed("the certificate is missing; run verify without --frozen, and commit it")
    certificate = read_claim(stored, settings.limits)
    if certificate and not is_about(certificate, *_statement(claim.question)):
        return failed("the certificate is stale: it is about another problem or question")
    with time_limit(settings.timeout):
        verdict = check_folder(stored, settings.limits, settings.jobs)
    if verdict.status == "rejected":
        return failed(f"the certificate is rejected: {verdict.reason}")
    if verdict.status != "proved":
        return Outcome(claim.id, "unknown", message=str(verdict.reason))
    if isinstance(claim.question, Question) and not will_do(stored, settings):
        return failed("the certificate is stale: it lacks the LRAT or the list that is asked for")
    return _judged(claim, from_verdict(verdict), stored)


def _statement(question: object) -> tuple[Json, Json]:
    """The problem and the question as a certificate holds them."""
    if isinstance(question, Question):
        problem, asked = json.loads(json.dumps([question.problem.data, question.data]))
        return problem, asked
    from ..theorems.checker.certificate import statement

    return statement(as_theorem(question))


def _judged(claim: Claim, result: Result, folder: Path) -> Outcome:
    status, message = _compared(claim, result)
    evidence, trust = evidence_of(folder), str(result.trust)
    return Outcome(claim.id, status, result.answer, folder, evidence, message, trust=trust)


def _compared(claim: Claim, result: Result) -> tuple[str, str]:
    expected, in_parts = claim.expected, isinstance(claim.question, All)
    pairs = zip(expected, result.answers, strict=True) if in_parts else [(expected, result.answer)]
    for number, (wanted, answer) in enumerate(pairs, 1):
        if type(wanted) is dict and type(answer) is dict and wanted:  # some keys of a formula
            answer = {key: answer[key] for key in wanted if key in answer}
        if not same(wanted, answer):
            where = f"part {number}: " if in_parts else ""
            return "failed", f"{where}expected {quoted(wanted)}, but the answer is {quoted(answer)}"
    if claim.refutes is None:
        return "proved", ""
    # Of an `All`, a source may state the answer to the whole or its only part, or every answer.
    source, answers = claim.refutes, result.answers
    truths = [answers[0] if len(answers) == 1 else result.answer]
    if in_parts:
        truths.append(answers)
    if any(source in (truth, quoted(truth)) for truth in truths):  # 4.0 and "4" do not refute 4
        return "failed", f"this is no erratum: {quoted(source)} is right"
    right = next((truth for truth in truths if type(truth) is type(source)), truths[0])
    return "refuted", f"stated {quoted(source)}, right value {quoted(right)}. {claim.note}".strip()
