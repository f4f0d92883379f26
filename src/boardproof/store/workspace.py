"""The folder in which a certificate is put together, and from which a stopped run carries on."""

import filecmp
import json
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from hashlib import sha256
from pathlib import Path

from ..kernel.data import Json, fields
from ..kernel.errors import BadInput, BadOption, BoardproofError, OverLimit, Rejected
from ..kernel.folder import CERTIFICATE, EVIDENCE, UNFINISHED, File, Folder
from ..kernel.limits import DEFAULT_LIMITS, Limits
from .atomic import PARTIAL, compressed, sync, write_atomically
from .certificates import OBLIGATION, PROOF, files_of, is_about, is_proof_file, read_claim
from .lock import LOCK, locked
from .outputs import make_folder, not_ours

CLAIM = "claim.json"  # written first and removed last: it shows that a workspace is ours
PUBLISHED = "published"  # a record of our files in the output folder, while they are exchanged
BEFORE_CLAIM = re.compile(r"\.claim\.json\.[0-9a-f]+\.partial|\.nfs[0-9a-f]+")


class Workspace:
    def __init__(self, path: Path, limits: Limits = DEFAULT_LIMITS, force: bool = False) -> None:
        self.path, self.limits, self.force = path, limits, force

    def write(self, name: str, content: bytes) -> str:
        """It is not synced until it is published. Until then a digest or a check shows damage."""
        write_atomically(self.path / name, content, tidy=False, durable=False)
        return name

    def keep(self, file: File, name: str) -> str:
        """The name of a file of the evidence, which is stored now unless it already is."""
        return file if isinstance(file, str) else self.write(f"{name}.gz", compressed(file))

    def record(self, name: str, value: Json, files: dict[str, bytes] | None = None) -> None:
        """Store a result with its files. The note comes last, so it is there only if they are."""
        digests = {self.write(*file): sha256(file[1]).hexdigest() for file in (files or {}).items()}
        self.write(f"{name}.note", json.dumps({"value": value, "files": digests}).encode())

    def recall(self, name: str) -> Json:
        """What was recorded under this name, or None if it or one of its files is damaged."""
        with suppress(OSError, ValueError, KeyError, TypeError):
            note = json.loads((self.path / f"{name}.note").read_bytes())
            digests = {f: sha256((self.path / f).read_bytes()).hexdigest() for f in note["files"]}
            if digests == note["files"]:
                return note["value"]
        return None

    def forget(self, prefix: str) -> None:
        for path in self.path.glob(f"{prefix}*"):
            path.unlink(missing_ok=True)

    def publish(self, names: set[str]) -> None:
        """Put the finished certificate, which is these files, in place of the output folder's.

        Only the files that the old certificate names are removed. If it is ours but cannot name
        them, or by force, the new files replace their namesakes.
        """
        out = self.path.parent
        old = files_of(out, self.limits)
        if old is None:
            old = names if read_claim(out, self.limits) else set()
        if self.force:
            old = old | names
        ours = old | ({*(self.recall(PUBLISHED) or ())} & {*os.listdir(out)})
        for name in sorted(names - ours):
            if os.path.lexists(out / name) and not _equal(self.path / name, out / name):
                raise not_ours(out / name)
        self.record(PUBLISHED, sorted(ours | names))
        for name in names:
            sync(self.path / name)
        for name in sorted(ours | names, key=lambda name: name != CERTIFICATE):
            (out / name).unlink(missing_ok=True)
        for name in sorted(names, key=lambda name: name == CERTIFICATE):
            try:
                os.link(self.path / name, out / name)  # the work stays whole if this is cut short
            except OSError:
                write_atomically(out / name, self.path / name, tidy=False)
        sync(out)

    def _clear(self) -> None:
        """Remove our work. A file that someone else has put among it stays."""
        for name in os.listdir(self.path):
            if (
                name in (CERTIFICATE, EVIDENCE, PROOF)
                or name.endswith(".note")
                or is_proof_file(name)
                or OBLIGATION.fullmatch(name)
                or PARTIAL.fullmatch(name)
            ):
                (self.path / name).unlink(missing_ok=True)
        (self.path / CLAIM).unlink(missing_ok=True)


def _equal(ours: Path, other: Path) -> bool:
    return not other.is_symlink() and filecmp.cmp(ours, other, shallow=False)


def is_finished(out: Path, problem: Json, question: Json, limits: Limits = DEFAULT_LIMITS) -> bool:
    """Whether `out` has a certificate for this question, still to be checked, and no work."""
    working = os.path.lexists(out / UNFINISHED / CLAIM)
    return not working and is_about(read_claim(out, limits), problem, question)


@contextmanager
def opened(
    out: Path, problem: Json, question: Json, limits: Limits = DEFAULT_LIMITS, force: bool = False
) -> Iterator[Workspace]:
    """Take sole use of `out`. Its unfinished work is removed when the block ends without error.

    A certificate or work that is there must be about this question, or else be replaced by `force`.
    """
    workspace = Workspace(work := out / UNFINISHED, limits, force)
    if os.path.islink(work) or os.path.isfile(work):
        raise BadOption(f"--out: {work} is in the way of our own folder of that name; move it")
    new_folders = make_folder(out)
    try:
        with locked(work):
            if not force:
                _require_same_claim(out, problem, question, limits)
            elif not is_about(_read_work(work, limits), problem, question):
                workspace._clear()
            for name in filter(PARTIAL.fullmatch, os.listdir(work)):
                (work / name).unlink(missing_ok=True)
            claim = json.dumps({"problem": problem, "question": question})
            write_atomically(work / CLAIM, claim, tidy=False)
            try:
                yield workspace
            except (BadInput, Rejected) as error:
                kept = "*.note" if isinstance(error, OverLimit) else "*.lrat.gz"
                if not any(work.glob(kept)):  # there is nothing to carry on from
                    workspace._clear()
                raise
            workspace._clear()
    except (BadInput, Rejected):
        with suppress(OSError):
            for folder in new_folders:
                folder.rmdir()
        raise


def _require_same_claim(out: Path, problem: Json, question: Json, limits: Limits) -> None:
    claims = [_claim_in_work(out / UNFINISHED, limits), _claim_in(out, limits)]
    if any(claim and not is_about(claim, problem, question) for claim in claims):
        raise BadOption(
            f"--out: {out} is about another problem or question; choose another, or replace it"
            " with --force"
        )


def _read_work(work: Path, limits: Limits) -> Json:
    with suppress(BoardproofError):
        return _claim_in_work(work, limits)
    return None


def _claim_in(out: Path, limits: Limits) -> Json:
    if not os.path.lexists(out / CERTIFICATE):
        return None
    with _must_be_ours(out / CERTIFICATE):
        return Folder(out, limits).certificate()


def _claim_in_work(work: Path, limits: Limits) -> Json:
    """What the unfinished work is about, or None if none was begun."""
    names = {name for name in os.listdir(work) if not BEFORE_CLAIM.fullmatch(name)}
    if names <= {LOCK}:
        return None
    if os.path.isfile(work / CLAIM) and not (work / CLAIM).stat().st_size:
        return None  # a crash emptied it. Each stored result is keyed or checked on its own.
    with _must_be_ours(work):
        return fields(Folder(work, limits).json(CLAIM), CLAIM, "problem question")


@contextmanager
def _must_be_ours(path: Path) -> Iterator[None]:
    """What cannot be read is someone else's, unless it only needs a higher limit."""
    try:
        yield
    except OverLimit:
        raise
    except BoardproofError:
        raise not_ours(path) from None
