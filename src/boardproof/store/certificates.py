"""The one writer of certificates, and what a written one says about its own files."""

import gzip
import json
import re
from collections.abc import Mapping
from pathlib import Path

from ..kernel.certificate.claims import read_parts
from ..kernel.data import Json, same
from ..kernel.errors import BoardproofError
from ..kernel.evidence.kinds import files_in
from ..kernel.folder import CERTIFICATE, EVIDENCE, FORMATS, Folder
from ..kernel.limits import DEFAULT_LIMITS, Limits
from .atomic import write_atomically
from .outputs import begins

PROOF = "proof.json"  # a theorem's evidence
LABEL = "label.json"
OBLIGATION = re.compile(r"\d{3}-fact\d+-[a-z0-9-]+\.smt2")
OBLIGATION_START = rb"; [^\n]+: [^\n]+\n\(set-logic "


def write_certificate(
    folder: Path,
    problem: Json,
    question: Json,
    answer: Json,
    evidence: Json,
    files: Mapping[str, bytes] | None = None,
    limits: Limits = DEFAULT_LIMITS,
) -> set[str]:
    """Write a certificate into a workspace's folder, and return the names of all its files.

    The files that the evidence names are there already, or are among `files`.
    """
    claim = {
        "format": FORMATS[-1],
        "problem": problem,
        "question": question,
        "answer": answer,
    }
    contents = dict(files or {})
    if is_theorem(question):
        contents[PROOF] = _one_a_line("[]", list(map(json.dumps, evidence)))
    else:
        contents[EVIDENCE] = gzip.compress(json.dumps(evidence).encode(), mtime=0)
    entries = [f'"{key}": {json.dumps(value)}' for key, value in claim.items()]
    contents[CERTIFICATE] = _one_a_line("{}", entries)
    for name, content in contents.items():
        write_atomically(folder / name, content, durable=False)  # until it is published
    named = [] if is_theorem(question) else evidence_files(Folder(folder, limits))
    return {*contents, *named}


def _one_a_line(brackets: str, entries: list[str]) -> bytes:
    return (brackets[0] + "\n  " + ",\n  ".join(entries) + f"\n{brackets[1]}\n").encode()


def is_theorem(question: Json) -> bool:
    return isinstance(question, dict) and question.get("ask") == "theorem"


def evidence_files(folder: Folder) -> list[str]:
    """The files that the evidence of a finite claim names."""
    parts = read_parts(folder, folder.certificate())
    return [str(file) for part in parts for file in files_in(part.evidence)]


def read_claim(folder: Path, limits: Limits = DEFAULT_LIMITS) -> dict[str, Json] | None:
    """What the folder's certificate states, unchecked. None if it has no such file of ours."""
    try:
        return Folder(folder, limits).certificate()
    except BoardproofError:
        return None


def is_about(claim: Json, problem: Json, question: Json) -> bool:
    try:
        return same([claim["problem"], _asked(claim["question"])], [problem, _asked(question)])
    except (KeyError, TypeError):
        return False


def _asked(question: Json) -> Json:
    """A question without the answers that its parts gain."""
    if "parts" not in question:
        return question
    return question | {"parts": [part | {"answer": None} for part in question["parts"]]}


def files_of(folder: Path, limits: Limits = DEFAULT_LIMITS) -> set[str] | None:
    """The files that the folder's certificate names, or None if it is too damaged to say.

    Evidence may come from anyone, so a name counts only if it is in the folder itself and has the
    form that we give to such files.
    """
    if (claim := read_claim(folder, limits)) is None:
        return None
    present = {path.name for path in folder.iterdir()}
    if is_theorem(claim["question"]):
        scripts = filter(OBLIGATION.fullmatch, present)  # named by a rule, and not in a list
        return {CERTIFICATE, PROOF} | {s for s in scripts if begins(folder / s, OBLIGATION_START)}
    try:
        named = present.intersection(evidence_files(Folder(folder, limits)))
    except BoardproofError:
        return None
    return {CERTIFICATE, EVIDENCE, *filter(is_proof_file, named)}


def is_proof_file(name: str) -> bool:
    return name.endswith((".steps.gz", ".steps.xz", ".lrat.gz", ".lrat.xz"))
