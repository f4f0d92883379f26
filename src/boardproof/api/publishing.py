"""The HTML report on checked certificates."""

from os import PathLike
from pathlib import Path

from ..kernel.certificate.verdicts import Verdict, find_certificates
from ..kernel.folder import Folder
from ..kernel.limits import DEFAULT_LIMITS, Limits
from ..kernel.statement.problem import ground
from ..prover.analysis.sums import colouring, covering_cliques
from ..render.pictures import MOST_BOARDS, Picture
from ..render.report.failures import find_failures
from ..render.report.page import Entry, Searches, entry, page
from ..running.checking import check_folder
from .results import examples, is_unlisted

SAMPLE_BOARDS = [(6, 12), (5, 10), (6, 11), (8, 8)] + [
    (rows, columns) for rows in range(1, 13) for columns in range(rows, 13)
]


def report(*paths: str | PathLike[str], title: str = "Certified results") -> str:
    """Check the certificates at or below these paths, and return one HTML page about them."""
    folders = list(find_certificates(map(Path, paths)))
    failures = find_failures(map(Path, paths), folders)
    return page([entry_for(check_folder(f), DEFAULT_LIMITS) for f in folders], title, failures)


def entry_for(verdict: Verdict, limits: Limits) -> Entry:
    searches = Searches(covering_cliques, colouring)
    return entry(illustrated(verdict), searches, theorem_examples(verdict, limits))


def illustrated(verdict: Verdict) -> Verdict:
    """The verdict, with an example or two for each count that lists no solution."""
    findings = [
        finding._replace(placements=examples(finding)) if is_unlisted(finding) else finding
        for finding in verdict.findings
    ]
    return verdict._replace(findings=tuple(findings))


def theorem_examples(verdict: Verdict, limits: Limits) -> list[Picture]:
    """Each placement that a proved theorem describes, on one small board that it applies to."""
    if verdict.status != "proved" or verdict.findings:
        return []
    from ..theorems.checker.certificate import PROOF
    from ..theorems.language.codec import read_theorem
    from ..theorems.language.facts import Dominating, Fact, Maximum, Minimum, Placement

    folder = Folder(verdict.path, limits)
    claim = folder.certificate()
    theorem = read_theorem(claim["problem"], claim["question"], folder.json(PROOF))
    cases: list[tuple[Fact, Placement | Dominating]] = [
        (f, f) for f in theorem.facts if isinstance(f, Placement | Dominating)
    ]
    cases += [(f, case) for f in theorem.facts if isinstance(f, Maximum) for case in f.lower]
    cases += [(f, case) for f in theorem.facts if isinstance(f, Minimum) for case in f.upper]
    piece, found = theorem.piece.name or "stone", {}
    for fact, case in cases:
        for rows, columns in SAMPLE_BOARDS:
            size = {"m": rows, "n": columns}
            if fact.when.value(size) and case.when.value(size):
                problem = {"board": {"size": [rows, columns]}, "pieces": [piece], "rules": []}
                model = ground(problem).model
                squares = [list(at) for block in case.blocks for at in block.squares(size)]
                placement, _ = model.read_placement({piece: squares}, "placement")
                caption = f"{len(placement)} on {rows}×{columns}"
                found[rows, columns, placement] = Picture(model, placement, caption)
                break
    return list(found.values())[:MOST_BOARDS]
