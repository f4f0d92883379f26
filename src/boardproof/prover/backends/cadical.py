"""CaDiCaL, writing LRAT. Every use of PySAT's private interface is in this module."""

import os
import tempfile
from collections.abc import Iterable, Sequence
from typing import Self

import pysolvers

# `factor` would add variables and RAT steps, and `lucky` would run again for each solution. Most
# squares are empty, so `phase` tries false first. The rest make proofs shorter and quicker.
ALWAYS = {"factor": 0, "lucky": 0, "phase": 0, "chrono": 0}
RESTLESS = {"stabilize": 0}  # restarts often, which suits bounds
STEADY = {"stabilizeonly": 1, "ilb": 2}  # suits lists, and boards with "exactly one" on each line


class Solver:
    def __init__(
        self, clauses: Iterable[Sequence[int]], proof: bool = True, steady: bool = False
    ) -> None:
        # CaDiCaL takes options and trace files from the environment as it starts.
        hidden = {name: os.environ.pop(name) for name in [*os.environ] if "CADICAL" in name}
        self._core = pysolvers.cadical300_new()
        os.environ.update(hidden)
        options = ALWAYS | (STEADY if steady else RESTLESS) | {"lrat": int(proof)}
        for option, value in options.items():
            pysolvers.cadical300_set(self._core, option, value)
        self._file = tempfile.TemporaryFile() if proof else None  # noqa: SIM115 (closed on exit)
        self._stream = pysolvers.cadical300_tracepr(self._core, self._file) if proof else None
        for clause in clauses:
            self.add(clause)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        pysolvers.cadical300_del(self._core, self._file)
        if self._file:
            # PySAT never closes its stream, so at exit libc would write what is left in it to
            # whichever file then has this descriptor.
            pysolvers.flushpr(self._stream)
            self._file.close()

    def add(self, clause: Sequence[int]) -> None:
        pysolvers.cadical300_add_cl(self._core, clause)

    def solve(self, conflicts: int, assuming: Sequence[int] = ()) -> bool | None:
        """Whether the clauses have a model, or None if that takes more conflicts."""
        pysolvers.cadical300_cbudget(self._core, conflicts)
        # The last argument leaves Ctrl-C to Python, which sees it when this call returns.
        status = pysolvers.cadical300_solve_lim(self._core, assuming, 0)
        return None if status == 0 else bool(status == 1)

    def work(self) -> int:
        """The work of all calls so far."""
        done = pysolvers.cadical300_acc_stats(self._core)
        return int(25 * done["conflicts"] + done["propagations"] // 7)

    def conflicts(self) -> int:
        return int(pysolvers.cadical300_acc_stats(self._core)["conflicts"])

    def placement(self, variables: int) -> frozenset[int]:
        """Those of the first variables that the model makes true."""
        model = pysolvers.cadical300_model(self._core) or []
        return frozenset(x for x in model[:variables] if x > 0)

    def implied(self, assuming: Sequence[int]) -> list[int] | None:
        """What unit propagation gives from these literals, or None if it gives a conflict."""
        consistent, literals = pysolvers.cadical300_propagate(self._core, assuming, 0, 0)
        return list(literals) if consistent else None

    def proof(self) -> bytes:
        """The binary LRAT so far. Its ids count added and derived clauses as they came."""
        if not self._file:
            raise RuntimeError("this solver writes no proof")
        pysolvers.flushpr(self._stream)
        self._file.seek(0)
        return self._file.read()
