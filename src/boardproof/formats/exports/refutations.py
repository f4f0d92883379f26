"""A certificate's refutations as DIMACS and text LRAT, for a checker other than ours."""

from collections.abc import Iterable
from pathlib import Path
from tempfile import TemporaryDirectory

from ...accelerator.engine import fastest
from ...kernel.certificate.answers import establish
from ...kernel.certificate.claims import ask_of
from ...kernel.certificate.uniqueness import establish_uniqueness
from ...kernel.data import Json, fields, items, same, shown
from ...kernel.errors import BadInput, Rejected
from ...kernel.evidence.refutation import Checker
from ...kernel.evidence.steps import Proof
from ...kernel.folder import EVIDENCE, Folder
from ...kernel.limits import DEFAULT_LIMITS, Limits
from ...kernel.statement.model import Placement
from ...kernel.statement.problem import ground
from ...kernel.statement.questions import GroundedQuestion
from ...runtime.scratch import scratch_folder
from ...store.atomic import write_atomically
from ...store.certificates import is_theorem
from ...store.outputs import make_folder
from .files import REFUTATION_STARTS, require_replaceable
from .lrat_text import text_lines
from .models import dimacs, variable_map


def export_refutations(
    folder: Path, out: Path, limits: Limits = DEFAULT_LIMITS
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
        exporter = _Exporter(source, fastest)
        exporter.out, exporter.names = Path(staging), []
        for problem, question, answer, evidence in _parts(source):
            if ask_of(question) != "evaluate":
                asked = GroundedQuestion(question, ground(problem, limits))
                if asked.ask == "unique":
                    found = establish_uniqueness(asked, evidence, exporter)[0].answer
                else:
                    found = establish(asked, evidence, exporter).answer
                if not same(found, answer):
                    about = f"the answer {shown(found)}, not {shown(answer)}"
                    raise Rejected(f"the evidence gives {about}")
        names = [name + suffix for name in exporter.names for suffix in REFUTATION_STARTS]
        require_replaceable([out / name for name in names], REFUTATION_STARTS)
        for name in names:
            write_atomically(out / name, exporter.out / name)
    return [(out / f"{name}.cnf", out / f"{name}.lrat") for name in exporter.names]


def _parts(source: Folder) -> list[tuple[Json, Json, Json, Json]]:
    """Each problem, question and answer that the certificate states, with its evidence."""
    claim, evidence = source.certificate(), source.json(EVIDENCE)
    parts, proofs = [claim], [evidence]
    if ask_of(claim["question"]) == "all":
        stated = items(claim["question"].get("parts"), "parts", 1)
        parts = [fields(*part, "question answer", "problem") for part in stated]
        given = items(fields(evidence, "evidence", "parts")["parts"], "evidence.parts")
        proofs = [proof for proof, _ in given]
    if len(proofs) != len(parts):
        raise Rejected(f"{len(parts)} parts have {len(proofs)} pieces of evidence")
    return [
        (part.get("problem", claim["problem"]), part["question"], part["answer"], proof)
        for part, proof in zip(parts, proofs, strict=True)
    ]


class _Exporter(Checker):
    """Writes each refutation instead of checking it, so it must never go to `check_certificate`."""

    out: Path
    names: list[str]

    def check_cubes(self, preamble: Proof, cubes: list[Json]) -> Iterable[list[Placement]]:
        return (self.check_cube(preamble, cube) for cube in cubes)

    def refute(self, proof: Proof, name: Json) -> None:
        # Two proofs may share one LRAT file, so it is their position that names them.
        stem = f"refutation-{len(self.names) + 1}"
        try:
            self._write(f"{stem}.lrat", text_lines(self.folder.chunks(name), len(proof.clauses)))
        except BadInput as error:
            raise Rejected(f"refute {shown(name)}: {error}") from None
        self._write(f"{stem}.cnf", dimacs(proof.clauses, proof.variables))
        self._write(f"{stem}.map", [variable_map(proof.model)])
        self.names.append(stem)

    def _write(self, name: str, lines: Iterable[str]) -> None:
        with (self.out / name).open("w", encoding="utf-8") as file:
            file.writelines(lines)
