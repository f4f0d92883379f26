"""Refutations: steps, then perhaps a split into cubes, and LRAT for what is left."""

from collections.abc import Sequence
from typing import NamedTuple

from ..data import Json, fields, integers, items, shown
from ..errors import Rejected
from ..folder import File, Folder, file_name
from ..statement.model import Model, Placement
from .cases import Case, results
from .checker import Checker, LratCheck
from .loops import Loop
from .lrat import scan
from .steps import Proof


class Cube(NamedTuple):
    """One case of a split, refuted by itself."""

    cube: Sequence[int]  # the literals that it assumes
    refute: File
    steps: File | None = None

    def files(self) -> list[File]:
        return [file for file in (self.steps, self.refute) if file is not None]


class Refutation(NamedTuple):
    """A proof that a model has no solution, but for the orbits of those that its steps list."""

    steps: File
    refute: File | None = None  # LRAT, unless a step derives the empty clause
    cubes: Sequence[Cube] = ()

    def files(self) -> list[File]:
        own = [file for file in (self.steps, self.refute) if file is not None]
        return own + [file for cube in self.cubes for file in cube.files()]


def read_refutation(spec: Json) -> Refutation:
    fields(spec, "proof", "steps", "cubes refute")
    cubes = [_read_cube(*item) for item in items(spec.get("cubes", []), "cubes")]
    lrat = file_name(spec["refute"]) if "refute" in spec else None
    return Refutation(file_name(spec["steps"]), lrat, cubes)


def _read_cube(spec: Json, where: str) -> Cube:
    fields(spec, where, "cube refute", "steps")
    steps = file_name(spec["steps"]) if "steps" in spec else None
    return Cube(integers(spec["cube"], f"{where}.cube"), file_name(spec["refute"]), steps)


def refute(checker: Checker, model: Model, evidence: Refutation, counting: bool = False) -> Proof:
    """Confirm the refutation. Only if it is `counting` may its steps list solutions."""
    folder, proof = checker.folder, Proof(model, counting)
    proof.replay(folder, evidence.steps)
    size = sum(map(folder.size, [evidence.refute, *(cube.refute for cube in evidence.cubes)]))
    lrat = _Lrat(checker.check_lrat, checker.loop(scan, size))
    cases = [Case(cube, folder, cube.files()) for cube in evidence.cubes]
    for solutions in results(checker.spread, _refute_cube, (lrat, proof), cases):
        for placement in solutions:
            proof.keep(placement)
    proof.clauses += [[-literal for literal in cube.cube] for cube in evidence.cubes]
    if evidence.refute is not None:
        lrat.confirm(proof, folder, evidence.refute)
    elif [] not in proof.clauses:
        raise Rejected(f"{evidence.steps!s:.200}: the proof reaches no contradiction")
    return proof


class _Lrat(NamedTuple):
    check: LratCheck
    scan: Loop  # its inner loop, plain or compiled

    def confirm(self, proof: Proof, folder: Folder, file: File) -> None:
        try:
            self.check(proof, folder.chunks(file), self.scan)
        except Rejected as error:
            raise Rejected(f"refute {shown(file)}: {error}") from None


def _refute_cube(shared: tuple[_Lrat, Proof], case: Case) -> list[Placement]:
    """Confirm that the cube holds no solution but those returned."""
    (lrat, preamble), cube = shared, case.data
    try:
        proof = preamble.assuming(list(cube.cube))
        if cube.steps is not None:
            proof.replay(case.folder, cube.steps)
        lrat.confirm(proof, case.folder, cube.refute)
    except Rejected as error:
        raise Rejected(f"cube {shown(cube.cube)}: {error}") from None
    return list(proof.solutions)
