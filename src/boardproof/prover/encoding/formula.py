"""A goal's target as a CNF, with the steps that justify it. Each is built once."""

from collections.abc import Iterable
from typing import NamedTuple

from ...kernel.statement.groups import Group
from ...kernel.statement.model import Model, Placement
from ..analysis.analysis import Analysis
from ..analysis.lemmas import derive_lemmas
from ..analysis.packing import cap_of
from ..analysis.symmetries import Element, find_symmetries
from ..proof.log import Log
from ..proof.steps import Cut
from .cnf import Encoder, cnf_size
from .lex_leader import break_symmetries

WORK_PER_CLAUSE = 12
BYTES_PER_CLAUSE = 1200  # with its step, and the solver's copy


class Cnf(NamedTuple):
    """What a run of the solver needs, which may be on another machine."""

    model: Model
    clauses: list[list[int]]
    variables: int
    rows: int  # how many the proof has so far
    counting: bool
    steady: bool  # which of the solver's modes to use
    caps: list[tuple[frozenset[int], int, int]]  # (variables, most, row id), largest first


class Formula:
    def __init__(self, counting: bool, within: Group | None, may_count: bool) -> None:
        """A count may use only the symmetries `within` a group. A sum of rows may refute the
        target with no CNF at all, if `may_count`."""
        self.counting, self.within, self.may_count = counting, within, may_count
        self.eager = False
        self._target: Analysis | None = None

    def cost(self, target: Analysis) -> tuple[int, int]:
        """The work and the bytes that encoding a target would take."""
        clauses = 0 if target is self._target else cnf_size(target)
        return WORK_PER_CLAUSE * clauses, BYTES_PER_CLAUSE * clauses

    def encode(self, target: Analysis) -> None:
        if target is not self._target:
            self._target, self.log = target, Log(target.model)
            self.symmetries: list[Element] | None = None
            self._has_lemmas = bool(derive_lemmas(self.log, target, self.may_count))
            self._encoder = Encoder(self.log, target)
            if [] not in self.log.clauses:
                self._encoder.encode(self.eager)

    def break_symmetries(self) -> None:
        if self.symmetries is None and [] not in self.log.clauses:
            self.symmetries = find_symmetries(self.log.model, self.counting, self.within)
            break_symmetries(self.log, self.symmetries, self.counting)

    def cnf(self) -> Cnf:
        log, model = self.log, self.log.model
        caps = [
            (frozenset(cap.members), cap.most, number)
            for row, number in (log.ids.items() if self.counting else ())
            if (cap := cap_of(row)) and cap.members[-1] <= model.placement_variables
        ]
        caps.sort(key=lambda cap: -len(cap[0]))
        steady = self.counting or self._has_lemmas
        return Cnf(model, log.clauses, log.variables, len(log.rows), self.counting, steady, caps)

    def tighten(self, model: Model, cuts: Iterable[Cut]) -> list[list[int]] | None:
        """The clauses that turn this into the CNF of a stricter target, if there are such.

        The steps so far stay valid, as the new rows take the places of weaker ones. The cuts
        are those that the solver has added by itself.
        """
        log = self.log
        pairs = zip(log.model.rows, model.rows, strict=False)
        changed = [(old, new) for old, new in pairs if old != new]
        if len(model.rows) != len(log.model.rows) or any(a[:2] != b[:2] for a, b in changed):
            return None
        if not all(model.is_symmetry(*element) for element in self.symmetries or ()):
            return None
        # A resumed run could not come to these steps, so whoever asks next gets fresh ones.
        log.model, self._target = model, None
        for cut in cuts:
            log.cut(cut)
        before = len(log.clauses)
        for old, new in changed:
            log.ids[new] = log.ids[old]
            self._encoder.row(new, log.ids[new])
        return log.clauses[before:]

    def solution_from(self, placement: Placement) -> Placement | None:
        """A model of the CNF, less any pieces that break rows which were left out of it.

        If that gives no solution, no row is left out from now on.
        """
        model = self.log.model
        for literals, weights, least in model.rows:
            if not weights and max(map(abs, literals), default=0) <= model.placement_variables:
                short = least - sum((abs(x) in placement) == (x > 0) for x in literals)
                spare = [-x for x in literals if -x in placement and -x not in model.givens]
                placement -= frozenset(spare[: max(0, short)])
        if not self.counting and model.allows(placement):
            return placement
        if self.eager:
            raise RuntimeError("the encoding allows a placement that the rules do not")
        self.eager, self._target = True, None
        return None
