"""Checking the claims of one certificate. `Proved` is made here and nowhere else."""

from collections.abc import Callable
from typing import Any, NamedTuple

from ..data import Json, choice, fields, integer, items, require_small, same, shown, table
from ..errors import Rejected
from ..evidence.checker import Checker
from ..evidence.reading import read_evidence, read_uniqueness
from ..evidence.strip.laws import read_repetition
from ..folder import EVIDENCE, Folder
from ..statement.facts import evaluate
from ..statement.problem import ground
from ..statement.questions import GroundedQuestion
from .answers import establish
from .findings import Finding, Part
from .formulas import establish_formula
from .uniqueness import establish_uniqueness


class Proved(NamedTuple):
    answer: Json
    statement: str
    findings: list[Finding]


def check_certificate(checker: Checker) -> Proved:
    """Confirm the claim in the checker's folder, or raise `Rejected` or `BadInput`."""
    claim = checker.folder.certificate()
    problem, question, answer = claim["problem"], claim["question"], claim["answer"]
    parts = read_parts(checker.folder, claim)
    if ask_of(question) != "all":
        finding = confirm(parts[0], checker)
        return Proved(answer, f"{finding.setting} {finding.claim}", [finding])

    findings, held = [], 0
    for number, part in enumerate(parts, 1):
        try:
            findings.append(confirm(part, checker))
        except Rejected as error:
            raise Rejected(f"part {number}: {error}") from None
        held += _memory_of(findings[-1])
        checker.folder.limits.require("grounded", held, "all the parts together")
    if not any(same(part.problem, problem) for part in parts):
        raise Rejected("no part is about the certificate's problem")
    _compare(answer, reported(question, [finding.answer for finding in findings]))
    return Proved(answer, _in_words(problem, question.get("report"), parts, findings), findings)


def read_parts(folder: Folder, claim: dict[str, Json]) -> list[Part]:
    """What a certificate states, unchecked. A plain question is a list of one part."""
    problem, question, evidence = claim["problem"], claim["question"], folder.json(EVIDENCE)
    if ask_of(question) != "all":
        return [_read_part(problem, question, claim["answer"], evidence, claim["format"])]
    stated = items(fields(question, "question", "ask parts", "report")["parts"], "parts", 1)
    proofs = items(fields(evidence, "evidence", "parts")["parts"], "evidence.parts")
    if len(proofs) != len(stated):
        raise Rejected(f"{len(stated)} parts have {len(proofs)} pieces of evidence")
    parts = []
    for (part, where), (proof, _) in zip(stated, proofs, strict=True):
        own = fields(part, where, "question answer", "problem").get("problem", problem)
        parts.append(_read_part(own, part["question"], part["answer"], proof, claim["format"]))
    return parts


def _read_part(problem: Json, question: Json, answer: Json, evidence: Json, version: int) -> Part:
    if ask_of(question) == "all":
        raise Rejected("a part cannot have parts of its own")
    return Part(problem, question, answer, CLAIMS[ask_of(question)].read(evidence), version)


def ask_of(question: Json) -> str:
    ask = table(question, "question").get("ask")
    return choice(ask, "question.ask", [*CLAIMS, "all"], "question")


def confirm(part: Part, checker: Checker) -> Finding:
    """Work the answer out from the evidence, and only then compare it with the claimed one."""
    finding = CLAIMS[ask_of(part.question)].establish(part, checker)
    _compare(part.answer, finding.answer)
    return finding


def _evaluated(part: Part, checker: Checker) -> Finding:
    grounded = ground(part.problem, checker.folder.limits, part.version)
    spec, model = fields(part.question, "question", "ask measure", "placement"), grounded.model
    answer, claim = evaluate(spec, grounded)
    stated = [model.read_placement(spec["placement"], "")[0]] if "placement" in spec else []
    return Finding(part.problem, spec, answer, grounded.words, claim, None, model, None, stated)


def _answered(part: Part, checker: Checker) -> Finding:
    grounded = ground(part.problem, checker.folder.limits, part.version)
    question = GroundedQuestion(part.question, grounded)
    if question.ask == "unique":
        (answer, value, placements), claim = establish_uniqueness(question, part.evidence, checker)
    else:
        answer, value, placements = establish(question, part.evidence, checker)
        require_small(answer, "the answer", checker.folder.limits)
        claim = question.words(answer, value)
    return Finding(
        problem=part.problem,
        question=part.question,
        answer=answer,
        setting=grounded.words,
        claim=claim,
        evidence=part.evidence,
        model=grounded.model,
        value=value,
        placements=placements,
    )


def _read_no_evidence(spec: Json) -> None:
    fields(spec, "evidence")


class Claim(NamedTuple):
    read: Callable[[Json], Any]  # its evidence
    establish: Callable[[Part, Checker], Finding]


CLAIMS = {
    "find": Claim(read_evidence, _answered),
    "max": Claim(read_evidence, _answered),
    "min": Claim(read_evidence, _answered),
    "count": Claim(read_evidence, _answered),
    "unique": Claim(read_uniqueness, _answered),
    "evaluate": Claim(_read_no_evidence, _evaluated),
    "formula": Claim(read_repetition, establish_formula),
}


def reported(question: Json, answers: list[Json]) -> Json:
    """The answer to "all": true, or what `report` picks, which is one part's or all the parts'."""
    if "report" not in question:
        return True
    if question["report"] == "all":
        return answers
    if integer(question["report"], "question.report", 1) > len(answers):
        raise Rejected("question.report: there is no such part")
    return answers[question["report"] - 1]


def _in_words(problem: Json, report: Json, parts: list[Part], findings: list[Finding]) -> str:
    """The statement of all the parts. The part that gives the answer gains a sentence to say so."""
    if type(report) is int:
        finding = findings[report - 1]
        words = f"{finding.claim} The certificate's answer is that of part {report}"
        if not same(parts[report - 1].problem, problem):
            words += ", which is not about its main problem"
        findings[report - 1] = finding._replace(claim=f"{words}.")
    said = []
    for number, finding in enumerate(findings, 1):
        if number == 1 or not same(parts[number - 1].problem, parts[number - 2].problem):
            said.append(finding.setting)
        said.append(f"({number}) {finding.claim}")
    if report == "all":
        said.append("The certificate's answer lists those of the parts.")
    if report is None:
        said.append("The certificate's answer, true, says only that each numbered part holds.")
    return " ".join(said)


def _memory_of(finding: Finding) -> int:
    """Roughly the memory that a finding keeps, in the units of the limit `grounded`."""
    words = len(finding.setting + finding.claim) // 16
    return 100 + words + finding.model.budget.spent + sum(map(len, finding.placements))


def _compare(claimed: Json, established: Json) -> None:
    if not same(claimed, established):
        raise Rejected(f"the evidence gives the answer {shown(established)}, not {shown(claimed)}")
