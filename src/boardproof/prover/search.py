"""Showing that a model has no further solution, by whichever method gets there first."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from ..kernel.data import Json
from ..kernel.statement.groups import Group
from ..kernel.statement.model import Model, Placement
from .attack import Outcome, attack, compressed, formula_of
from .cnf import Encoder
from .log import Log, steps_text
from .packing import Packing
from .progress import Progress, Standing
from .settings import Settings
from .symmetry import break_symmetries, find_symmetries
from .tight import derive_tight_rows
from .workspace import Workspace

GLANCE = 300  # conflicts
QUICK_SECONDS = 0.1  # spent in this process before any other is started


class Found(NamedTuple):
    placement: Placement


class Done(NamedTuple):
    """Evidence: a proof, or for a count a table with one of list, sweep and burnside."""

    evidence: Json
    answer: int | None = None


# A rival works in this process while others run the solver. It is given a function that it
# must call often, and that returns true when the solver has won.
Rival = Callable[[Callable[[], bool]], Found | Done | None]


class Start(NamedTuple):
    """A model with its lemmas, from which any method may go on."""

    log: Log
    packing: Packing
    lemmas: list[int]


@dataclass
class Search:
    workspace: Workspace
    settings: Settings
    progress: Progress

    def start(self, model: Model) -> Start:
        log, packing = Log(model), Packing(model)
        return Start(log, packing, derive_tight_rows(log, packing, self.settings.shortcuts))

    def stored(self, name: str, log: Log, steps: bytes = b"", refutation: bytes = b"") -> Json:
        """Write a proof that is not split."""
        write = self.workspace.write
        proof = {"steps": write(f"{name}.steps.gz", compressed(steps_text(log.steps) + steps))}
        if refutation:
            proof["refute"] = write(f"{name}.lrat.gz", compressed(refutation))
        return proof

    def exhaust(
        self,
        start: Start,
        name: str,
        rivals: Sequence[Rival] = (),
        counting: bool = False,
        within: Group | None = None,
    ) -> Found | Done:
        """Find a solution or prove there is none; or, when counting, list them all."""
        model = start.log.model
        if [] in start.log.clauses:
            return Done(self._labelled(self.stored(name, start.log), counting))
        for eager in (False, True):
            log = start.log.copy()
            Encoder(log, start.packing).encode(eager)
            result = self._glance(log, name, counting)
            if result is None:
                symmetries = find_symmetries(model, counting, within)
                break_symmetries(log, symmetries, list(range(model.squares)))
                result = self._solve(log, name, rivals, counting, within)
            if isinstance(result, Done):
                return result
            placement = _mended(result.placement, model)
            if placement is not None and not counting:
                return Found(placement)
        raise RuntimeError("the encoding allows a placement that the rules do not")

    def _glance(self, log: Log, name: str, counting: bool) -> Found | Done | None:
        """Many formulas fall at once, and then breaking their symmetries is wasted work."""
        if self.settings.method in ("cubes", "branch"):
            return None
        outcome = attack(formula_of(log, counting), [], 0, GLANCE)
        return self._result(outcome, log, name, counting)

    def _result(self, outcome: Outcome, log: Log, name: str, counting: bool) -> Found | Done | None:
        if outcome.state == "open":
            return None
        if outcome.state == "found":
            return Found(outcome.placements[0])
        proof = self.stored(name, log, outcome.steps, outcome.refutation)
        return Done(self._labelled(proof, counting))

    def _solve(
        self, log: Log, name: str, rivals: Sequence[Rival], counting: bool, within: Group | None
    ) -> Found | Done:
        formula, method = formula_of(log, counting), self.settings.method
        result = None
        if method not in ("cubes", "branch") and (rivals or method != "cnf"):
            result = self._result(attack(formula, [], QUICK_SECONDS), log, name, counting)
        if method in ("cnf", "branch"):
            result = result or _first(rivals, lambda: False)
        if method == "cnf":
            result = result or self._result(attack(formula, [], None), log, name, counting)
        if result:
            return result

        from .cubes import Conquest

        steps = steps_text(log.steps)
        with Conquest(formula, steps, name, self.workspace, self.settings, self.progress) as cubes:
            if result := _first(rivals, lambda: cubes.advance(block=False)):
                return result
            while not cubes.advance(block=True):
                if cubes.listed:  # no class has more members than the group has
                    self.progress.stand(
                        Standing(-(-cubes.listed // (within.order if within else 1)))
                    )
            if cubes.found is not None:
                return Found(cubes.found)
            return Done(self._labelled(cubes.proof(), counting))

    @staticmethod
    def _labelled(proof: Json, counting: bool) -> Json:
        return {"list": proof} if counting else proof


def _first(rivals: Sequence[Rival], stop: Callable[[], bool]) -> Found | Done | None:
    for rival in rivals:
        if not stop() and (result := rival(stop)):
            return result
    return None


def _mended(placement: Placement, model: Model) -> Placement | None:
    """The placement, less any pieces that break rows which were not encoded, if that is enough."""
    for literals, least in model.rows if not model.allows(placement) else ():
        if max(map(abs, literals), default=0) <= model.placements:
            short = least - sum((abs(x) in placement) == (x > 0) for x in literals)
            spare = [-x for x in literals if -x in placement and -x not in model.givens]
            placement -= frozenset(spare[: max(0, short)])
    return placement if model.allows(placement) else None
