"""Lean's verdict on a theorem for every board size."""

import re
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from subprocess import CompletedProcess, TimeoutExpired
from tempfile import TemporaryDirectory

from ...kernel.certificate.verdicts import Verdict
from ...kernel.errors import BoardproofError, OverLimit
from ...kernel.folder import Folder
from ..checker.certificate import Undecided, read, stored_obligations
from ..checker.judge import reject_flaws
from ..language.facts import Theorem
from .source import NAMESPACE, source

# Runs Lean on a file, where `source.LIBRARY` has been built.
Lean = Callable[[Path], CompletedProcess[str]]
AXIOMS = {"propext", "Classical.choice", "Quot.sound"}
NAME = "claim"
TRUST = (
    "Lean's kernel, AllSizes/Spec.lean, and the Python that reads the statement and writes it in"
    " Lean; no solver"
)


def audit_theorem(folder: Folder, lean: Lean) -> Verdict:
    """Only Lean can verify. It cannot tell a false claim from a hard one, so Z3 rejects."""
    try:
        theorem = read(folder)
        with suppress(Undecided):
            reject_flaws(stored_obligations(theorem, folder))
    except BoardproofError as error:
        over_limit = isinstance(error, OverLimit)
        return Verdict(folder.path, "rejected", reason=str(error), over_limit=over_limit)
    if reason := why_unproved(theorem, lean):
        return Verdict(folder.path, "unsupported", str(theorem), reason=reason)
    return Verdict(folder.path, "verified", str(theorem), True, TRUST)


def why_unproved(theorem: Theorem, lean: Lean) -> str | None:
    """None if Lean proves every fact from the standard axioms alone."""
    facts = [f"{NAMESPACE}.{NAME}.fact{number + 1}" for number in range(len(theorem.facts))]
    text = source({NAME: theorem}) + "".join(f"#print axioms {fact}\n" for fact in facts)
    with TemporaryDirectory(prefix="boardproof-") as scratch:
        path = Path(scratch) / "Claim.lean"
        path.write_text(text, encoding="utf-8")
        try:
            ran = lean(path)
        except TimeoutExpired:
            return "Lean ran out of time"
    if error := re.search(r"Claim\.lean:(\d+):\d+: error\S*: (.*)", ran.stdout):
        before = "\n".join(text.splitlines()[: int(error[1])])
        place = re.findall(rf"^theorem {NAME}\.(\S+)", before, re.MULTILINE) or ["the theorem"]
        return f"Lean does not close an obligation of {place[-1]}: {error[2]}"
    if ran.returncode:
        return f"Lean stopped with exit status {ran.returncode}"
    # A proof that failed, or was skipped, still gives a theorem: one that rests on `sorryAx`.
    listed = dict(re.findall(r"^'(\S+)' depends on axioms: \[([^]]*)]", ran.stdout, re.MULTILINE))
    for fact in facts:
        if f"'{fact}' does not depend on any axioms" in ran.stdout:
            continue
        if fact not in listed:
            return f"Lean does not list the axioms of {fact}"
        if others := set(listed[fact].replace(",", " ").split()) - AXIOMS:
            return f"Lean's proof of {fact} rests on {', '.join(sorted(others))}"
    return None
