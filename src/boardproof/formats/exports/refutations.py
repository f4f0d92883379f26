"""A certificate's refutations as DIMACS and text LRAT, for a checker other than ours."""

from collections.abc import Iterable
from pathlib import Path
from tempfile import TemporaryDirectory

from ...accelerator.engine import fastest
from ...kernel.certificate.claims import confirm, read_parts
from ...kernel.errors import BadInput, Rejected
from ...kernel.evidence.checker import Checker
from ...kernel.evidence.loops import Loop
from ...kernel.evidence.steps import Proof
from ...kernel.folder import Folder
from ...kernel.limits import DEFAULT_LIMITS, Limits
from ...runtime.scratch import scratch_folder
from ...store.certificates import is_theorem
from ...store.outputs import make_folder, require_replaceable, write_file
from .lrat_text import text_lines
from .models import dimacs, variable_map

SUFFIXES = ("map", "cnf", "lrat")


def export_refutations(
    folder: Path, out: Path, limits: Limits = DEFAULT_LIMITS, force: bool = False
) -> list[tuple[Path, Path]]:
    """Write NAME.cnf, NAME.lrat and NAME.map for each refutation; return each (cnf, lrat).

    The kernel rebuilds every formula from the statement and the steps, and raises `Rejected` if
    a step fails. The LRAT is copied unchecked, so that the other checker's verdict is its own,
    and no verdict is reached here. A certificate that refutes nothing, such as a sweep or an
    all-size theorem, gives no files.
    """
    source = Folder(folder, limits)
    if is_theorem(source.certificate()["question"]):
        return []
    make_folder(out)
    # Nothing appears in `out` unless every formula could be rebuilt.
    with TemporaryDirectory(dir=scratch_folder()) as staging:
        exporter = _Exporter(Path(staging))
        checker = Checker(source, fastest, check_lrat=exporter.write)
        for part in read_parts(source, source.certificate()):
            confirm(part, checker)
        names = [f"{stem}.{suffix}" for stem in exporter.names for suffix in SUFFIXES]
        for name in names:
            require_replaceable(out / name, force=force, content=exporter.out / name)
        for name in names:  # with no comment, which not every checker reads
            write_file(out / name, exporter.out / name, "plain", force=True)
    return [(out / f"{name}.cnf", out / f"{name}.lrat") for name in exporter.names]


class _Exporter:
    def __init__(self, out: Path) -> None:
        self.out, self.names = out, list[str]()

    def write(self, proof: Proof, lrat: Iterable[bytes], scan: Loop) -> None:
        # Two proofs may share one LRAT file, so it is their position that names them.
        stem = f"refutation-{len(self.names) + 1}"
        try:
            self._write(f"{stem}.lrat", text_lines(lrat, len(proof.clauses)))
        except BadInput as error:
            raise Rejected(str(error)) from None
        self._write(f"{stem}.cnf", dimacs(proof.clauses, proof.variables))
        self._write(f"{stem}.map", [variable_map(proof.model)])
        self.names.append(stem)

    def _write(self, name: str, lines: Iterable[str]) -> None:
        with (self.out / name).open("w", encoding="utf-8") as file:
            file.writelines(lines)
