"""Keeping certificates under version control: small, and replaced only when they must be."""

import gzip
import json
from collections.abc import Callable, Iterator
from contextlib import suppress
from os.path import lexists
from pathlib import Path

from ..kernel.certificate.claims import read_parts
from ..kernel.certificate.verdicts import Verdict
from ..kernel.data import Json, same, table
from ..kernel.errors import BoardproofError, Rejected
from ..kernel.evidence.kinds import Uniqueness
from ..kernel.evidence.refutation import Refutation
from ..kernel.folder import CERTIFICATE, EVIDENCE, Folder
from ..kernel.limits import Limits
from .certificates import (
    LABEL,
    PROOF,
    evidence_files,
    files_of,
    is_theorem,
    write_certificate,
)
from .outputs import is_sealed, not_ours, write_file
from .workspace import opened

WORTH_XZ = 4000  # bytes of gzip
STATEMENT = ("problem", "question", "answer")

Check = Callable[[Path, Limits], Verdict]


def archive(
    fresh: Path,
    stored: Path,
    label: Json,
    limits: Limits,
    check: Check,
    lrat: bool = False,
    force: bool = False,
) -> None:
    """Copy a checked certificate to `stored`, unless that holds a valid one for the same claim.

    With `lrat`, the stored one must also have a refutation wherever the fresh one has. Our label
    marks the folder as the claim's, and without it no other certificate is replaced but by force.
    """
    source, target = Folder(fresh, limits), Folder(stored, limits)
    old_label = _stored_label(target)
    if not (force or _may_relabel(stored / LABEL, old_label, label)):
        raise not_ours(stored / LABEL)
    if not _serves(target, source, check, lrat):
        problem, question, answer = map(source.certificate().get, STATEMENT)
        with opened(stored, problem, question, limits, force or "id" in old_label) as workspace:
            names = write_certificate(
                workspace.path, problem, question, answer, *_compact(source), limits
            )
            if not _alike(Folder(workspace.path, limits), source):
                raise Rejected(f"{stored}: the copy differs from the checked certificate")
            workspace.publish(names)
    if old_label != label:
        members = json.dumps(label, ensure_ascii=False).removesuffix("}")
        write_file(stored / LABEL, f"{members},\n", "label", force=True)


def evidence_of(folder: Path) -> str:
    """The kinds of evidence that a checked certificate gives, in a word each."""
    if not (folder / EVIDENCE).exists():
        return "smt"
    source = Folder(folder)
    asks = {part.question["ask"] for part in read_parts(source, source.certificate())}
    if "formula" in asks:
        return "formula"
    keys = {key for _, key, _ in _proofs(source)}
    if keys - {"impossible"}:
        return "count" if "count" in asks else "bound"
    return "unsat" if keys else "direct"


def _proofs(folder: Folder) -> Iterator[tuple[int, str, object]]:
    """Each proof in valid evidence, after its place and its field. Uniqueness takes two places."""
    questions: list[Json] = []
    for part in read_parts(folder, folder.certificate()):
        questions += part.evidence if isinstance(part.evidence, Uniqueness) else [part.evidence]
    for place, evidence in enumerate(questions):
        for key, proof in evidence._asdict().items() if evidence else ():
            if key != "witness" and proof is not None:
                yield place, key, proof


def _stored_label(folder: Folder) -> dict[str, Json]:
    with suppress(BoardproofError):
        return {k: value for k, value in table(folder.json(LABEL), LABEL).items() if k != "seal"}
    return {}


def _may_relabel(path: Path, old: dict[str, Json], new: dict[str, Json]) -> bool:
    """A label that has no seal, or was edited, may only have its place in its script changed."""
    if not lexists(path) or (old and is_sealed(path)):
        return True
    return old | {"script": new["script"], "order": new["order"]} == new


def _serves(stored: Folder, fresh: Folder, check: Check, lrat: bool) -> bool:
    try:
        old, new = stored.certificate(), fresh.certificate()
        if not all(same(old[key], new[key]) for key in STATEMENT):
            return False
        if _alike(stored, fresh):  # then checking it again would show nothing new
            return True
    except BoardproofError:
        return False
    valid = check(stored.path, stored.limits).status == "proved"
    return valid and (not lrat or _refuted(fresh) <= _refuted(stored))


def _refuted(folder: Folder) -> set[tuple[int, str]]:
    """Where a valid certificate has one CNF and its refutation: the part, and the kind of proof."""
    if is_theorem(folder.certificate()["question"]):
        return set()
    return {
        (place, key)
        for place, key, proof in _proofs(folder)
        if isinstance(proof, Refutation) and proof.refute and not proof.cubes
    }


def _alike(stored: Folder, fresh: Folder) -> bool:
    """Whether two certificates differ only in how their files are compressed."""
    if not all(same(stored.certificate()[key], fresh.certificate()[key]) for key in STATEMENT):
        return False
    if is_theorem(fresh.certificate()["question"]):
        return all(stored.read(name) == fresh.read(name) for name in _names(fresh))
    evidence, other = fresh.json(EVIDENCE), stored.json(EVIDENCE)
    if json.dumps(other).replace('.xz"', '.gz"') != json.dumps(evidence):
        return False
    names = zip(evidence_files(stored), evidence_files(fresh), strict=True)
    return all(b"".join(stored.chunks(a)) == b"".join(fresh.chunks(b)) for a, b in names)


def _names(folder: Folder) -> set[str]:
    return (files_of(folder.path, folder.limits) or set()) - {CERTIFICATE, EVIDENCE}


def _compact(folder: Folder) -> tuple[Json, dict[str, bytes]]:
    """The evidence and the files that go with it, the larger ones recompressed with xz."""
    files = {name: (folder.path / name).read_bytes() for name in _names(folder)}
    if PROOF in files:
        return json.loads(files.pop(PROOF)), files
    try:
        import lzma
    except ImportError:
        return folder.json(EVIDENCE), files
    evidence = folder.read(EVIDENCE)
    for name in list(files):
        if len(files[name]) > WORTH_XZ:
            renamed = name.removesuffix(".gz") + ".xz"
            files[renamed] = lzma.compress(gzip.decompress(files.pop(name)))
            evidence = evidence.replace(f'"{name}"'.encode(), f'"{renamed}"'.encode())
    return json.loads(evidence), files
