"""Whole proofs: steps, and then a refutation or a split into cubes."""

from collections.abc import Iterable
from typing import NamedTuple

from ..data import Json, fields, items, shown
from ..errors import Rejected
from ..folder import Folder
from ..statement.model import Model, Placement
from .cases import Case, Spread, one_by_one, results
from .loops import Engine, Loop, plain
from .lrat import Scanner, check_refutation, scan
from .steps import Proof


class Watched:
    """An engine that notes whether it gave anything but the kernel's plain text."""

    def __init__(self, engine: Engine) -> None:
        self.engine, self.compiled = engine, False

    def __call__(self, function: Loop, cost: int) -> Loop:
        chosen = self.engine(function, cost)
        self.compiled |= chosen is not function
        return chosen


class Checker(NamedTuple):
    """Where the evidence is, and the means to check it with."""

    folder: Folder
    engine: Engine = plain  # gives an inner loop as it is, or compiled
    spread: Spread = one_by_one  # where the cases of a split run

    def exhaust(self, model: Model, spec: Json, counting: bool = False) -> Proof:
        """Confirm that the model has no solution, but for the orbits of those listed in a count."""
        fields(spec, "proof", "steps", "cubes refute")
        proof = Proof(model, counting)
        proof.replay(self.folder, spec["steps"])
        cubes = [
            fields(*item, "cube refute", "steps") for item in items(spec.get("cubes", []), "cubes")
        ]
        for solutions in self.check_cubes(proof, cubes):
            for placement in solutions:
                proof.keep(placement)
        proof.clauses += [[-literal for literal in cube["cube"]] for cube in cubes]
        if "refute" in spec:
            self.refute(proof, spec["refute"])
        elif [] not in proof.clauses:
            raise Rejected(f"{spec['steps']}: the proof reaches no contradiction")
        return proof

    def refute(self, proof: Proof, name: Json) -> None:
        """Confirm that the LRAT file of this name refutes the proof's clauses."""
        chunks, scanner = self.folder.chunks(name), self.scanner([name])
        try:
            check_refutation(proof.clauses, proof.variables, chunks, proof.limits, scanner)
        except Rejected as error:
            raise Rejected(f"refute {shown(name)}: {error}") from None

    def scanner(self, names: list[Json]) -> Scanner:
        """The LRAT checker's loop, as the engine gives it for files of this size."""
        return self.engine(scan, sum(map(self.folder.size, names)))

    def check_cubes(self, preamble: Proof, cubes: list[Json]) -> Iterable[list[Placement]]:
        self.scanner([cube["refute"] for cube in cubes])  # so that the verdict knows of its use
        return results(self.spread, _check_cube, (self.engine, preamble), self.folder, cubes)

    def check_cube(self, preamble: Proof, cube: Json) -> list[Placement]:
        """Confirm that the cube holds no solution but those returned."""
        try:
            proof = preamble.assuming(cube["cube"])
            if "steps" in cube:
                proof.replay(self.folder, cube["steps"])
            self.refute(proof, cube["refute"])
        except Rejected as error:
            raise Rejected(f"cube {shown(cube['cube'])}: {error}") from None
        return list(proof.solutions)


def _check_cube(shared: tuple[Engine, Proof], case: Case) -> list[Placement]:
    engine, preamble = shared
    return Checker(case.folder, engine).check_cube(preamble, case.data)
