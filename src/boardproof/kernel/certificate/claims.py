"""Checking one certificate. `Proved` is made here and nowhere else."""

from typing import NamedTuple

from ..data import Json, choice, fields, integer, items, require_small, same, shown, table
from ..errors import Rejected
from ..evidence.refutation import Checker
from ..folder import EVIDENCE
from ..formats import require_format
from ..statement.facts import evaluate
from ..statement.model import Model, Placement
from ..statement.problem import ground
from ..statement.questions import OPTIONS, GroundedQuestion
from .answers import establish
from .uniqueness import establish_uniqueness

ASKS = (*OPTIONS, "evaluate", "all")


class Finding(NamedTuple):
    """One confirmed answer to one question about one problem."""

    problem: Json
    question: Json
    answer: Json
    setting: str  # the problem in English
    claim: str  # the question and its answer in English
    evidence: Json
    model: Model
    value: int | None  # the measure's value, if the question fixes it or asks for its best
    placements: list[Placement]  # a witness, the stated placement, or a solution from each orbit


class Proved(NamedTuple):
    answer: Json
    statement: str
    findings: list[Finding]


def check_certificate(checker: Checker) -> Proved:
    """Confirm the claim in the checker's folder, or raise `Rejected` or `BadInput`."""
    claim, evidence = checker.folder.certificate(), checker.folder.json(EVIDENCE)
    problem, question, answer = claim["problem"], claim["question"], claim["answer"]
    require_format(claim, evidence)
    if ask_of(question) != "all":
        finding = _confirm(problem, question, answer, evidence, checker)
        return Proved(answer, f"{finding.setting} {finding.claim}", [finding])

    parts = items(fields(question, "question", "ask parts", "report")["parts"], "parts", 1)
    proofs = items(fields(evidence, "evidence", "parts")["parts"], "evidence.parts")
    if len(proofs) != len(parts):
        raise Rejected(f"{len(parts)} parts have {len(proofs)} pieces of evidence")
    findings, spent = [], 0
    for number, ((part, where), (proof, _)) in enumerate(zip(parts, proofs, strict=True), 1):
        fields(part, where, "question answer", "problem")
        own = part.get("problem", problem)
        try:
            findings.append(_confirm(own, part["question"], part["answer"], proof, checker))
        except Rejected as error:
            raise Rejected(f"part {number}: {error}") from None
        spent += _held(findings[-1])
        checker.folder.limits.require("grounded", spent, "all the parts together")
    if not any(same(finding.problem, problem) for finding in findings):
        raise Rejected("no part is about the certificate's problem")
    _compare(answer, reported(question, [finding.answer for finding in findings]))
    return Proved(answer, _in_words(problem, question.get("report"), findings), findings)


def _in_words(problem: Json, report: Json, findings: list[Finding]) -> str:
    """The statement of all the parts. The part that gives the answer gains a sentence to say so."""
    if type(report) is int:
        part = findings[report - 1]
        words = f"{part.claim} The certificate's answer is that of part {report}"
        words += ", which is not about its main problem" * (not same(part.problem, problem))
        findings[report - 1] = part._replace(claim=f"{words}.")
    said = []
    for number, finding in enumerate(findings, 1):
        if number == 1 or not same(finding.problem, findings[number - 2].problem):
            said.append(finding.setting)
        said.append(f"({number}) {finding.claim}")
    if report == "all":
        said.append("The certificate's answer lists those of the parts.")
    if report is None:
        said.append("The certificate's answer, true, says only that each numbered part holds.")
    return " ".join(said)


def ask_of(question: Json) -> str:
    return choice(table(question, "question").get("ask"), "question.ask", ASKS, "question")


def reported(question: Json, answers: list[Json]) -> Json:
    """The answer to "all": true, or what `report` picks, which is one part's or all the parts'."""
    if "report" not in question:
        return True
    if question["report"] == "all":
        return answers
    if integer(question["report"], "question.report", 1) > len(answers):
        raise Rejected("question.report: there is no such part")
    return answers[question["report"] - 1]


def _confirm(problem: Json, spec: Json, answer: Json, evidence: Json, checker: Checker) -> Finding:
    grounded = ground(problem, checker.folder.limits)
    model, ask = grounded.model, ask_of(spec)
    if ask == "all":
        raise Rejected("a part cannot have parts of its own")
    if ask == "evaluate":
        fields(evidence, "evidence")
        value, claim = evaluate(fields(spec, "question", "ask measure", "placement"), grounded)
        _compare(answer, value)
        stated = [model.read_placement(spec["placement"], "")[0]] if "placement" in spec else []
        return Finding(problem, spec, answer, grounded.words, claim, evidence, model, None, stated)
    question = GroundedQuestion(spec, grounded)
    if ask == "unique":
        established, claim = establish_uniqueness(question, evidence, checker)
    else:
        established = establish(question, evidence, checker)
        require_small(established.answer, "the answer", checker.folder.limits)
        claim = question.words(established.answer, established.value)
    _compare(answer, established.answer)
    return Finding(problem, spec, answer, grounded.words, claim, evidence, model, *established[1:])


def _held(finding: Finding) -> int:
    """Roughly the memory that a finding keeps, in the units of the limit `grounded`."""
    words = len(finding.setting + finding.claim) // 16
    return 100 + words + finding.model.board.spent + sum(map(len, finding.placements))


def _compare(claimed: Json, established: Json) -> None:
    if not same(claimed, established):
        raise Rejected(f"the evidence gives the answer {shown(established)}, not {shown(claimed)}")
