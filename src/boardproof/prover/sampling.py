"""Solutions straight from the solver, with no proof: quick ones, or one that a seed chooses."""

from collections.abc import Generator, Iterable, Sequence
from contextlib import suppress
from random import Random
from typing import Self

from ..kernel.errors import BadOption
from ..kernel.statement.model import Model, Placement
from .analysis.analysis import Analysis
from .backends.cadical import Solver
from .encoding.cnf import Encoder, cnf_size
from .encoding.connections import cuts_against
from .proof.log import Log

CONFLICTS = 10_000  # before the solver gives up
FRESH_CONFLICTS = 300_000  # for a seed's first solution
STEP_CONFLICTS = 200  # for a change to a solution
CUT_CONFLICTS = 5  # what a round of cuts counts as
MOST_STEPS = 500
MOST_CLAUSES = 3_000_000


class Undecided(Exception):
    """The solver did not settle it at once."""


def quick_solution(model: Model, wanted: Iterable[int] = ()) -> Placement | None:
    """A solution with many of the `wanted` literals, or None."""
    with _Sampler(model) as sampler:
        solution = sampler.solve(CONFLICTS)
        return None if solution is None else sampler.nudged(solution, wanted)


def some_solutions(model: Model) -> Generator[Placement, None, None]:
    """One solution after another, for as long as the solver finds them at once."""
    sites = range(1, model.placement_variables + 1)
    # The solver would leave the board as empty as it may, which shows nothing.
    wanted = sites if model.allows(model.givens) else ()
    with _Sampler(model) as sampler, suppress(Undecided):
        while (solution := sampler.solve(CONFLICTS)) is not None:
            solution = sampler.nudged(solution, wanted)
            yield solution
            sampler.add([-site if site in solution else site for site in sites])


def seeded_solution(model: Model, known: Placement, seed: int | str) -> Placement:
    """A solution that depends on the seed. They are not all equally likely.

    The solver starts afresh with its variables shuffled, or from the `known` solution if that is
    too hard. Then a coin is tossed for each site, and obeyed where it easily can be.
    """
    if cnf_size(Analysis(model)) > MOST_CLAUSES:
        raise BadOption("--seed: this problem is too large for a solution to be chosen at random")
    rng = Random(seed)
    sites = list(range(1, model.placement_variables + 1))
    rng.shuffle(sites)
    with _Sampler(model, rng) as sampler:
        with suppress(Undecided):
            known = sampler.solve(FRESH_CONFLICTS) or known
        return sampler.nudged(known, [rng.choice([site, -site]) for site in sites])


class _Sampler:
    """A solver that enforces connections by cuts. With `rng`, it has the variables shuffled."""

    def __init__(self, model: Model, rng: Random | None = None) -> None:
        log = Log(model)
        Encoder(log, Analysis(model)).encode(eager=True)
        numbers = list(range(1, log.variables + 1))
        if rng:
            rng.shuffle(numbers)
        self.model, self.variables = model, log.variables
        self.image = [0, *numbers, *(-number for number in reversed(numbers))]  # of each literal
        self.solver = Solver(map(self._renamed, log.clauses), proof=False)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.solver.__exit__(*error)

    def _renamed(self, literals: Sequence[int]) -> list[int]:
        return [self.image[literal] for literal in literals]

    def add(self, clause: Sequence[int]) -> None:
        self.solver.add(self._renamed(clause))

    def solve(self, conflicts: int, assuming: Sequence[int] = ()) -> Placement | None:
        limit = self.solver.conflicts() + conflicts
        while (left := limit - self.solver.conflicts()) > 0:
            satisfiable = self.solver.solve(left, self._renamed(assuming))
            if satisfiable is None:
                break
            if not satisfiable:
                return None
            true = self.solver.placement(self.variables)
            sites = range(1, self.model.placement_variables + 1)
            placement = frozenset(site for site in sites if self.image[site] in true)
            cuts = cuts_against(placement, self.model)
            if not cuts:
                return placement
            for cut in cuts:
                self.add(cut.literals)
            limit -= CUT_CONFLICTS
        raise Undecided

    def nudged(self, solution: Placement, wanted: Iterable[int]) -> Placement:
        """Take each literal in turn, if some solution plainly has it and those taken before."""
        steps, settled = 0, list[int]()
        for literal in wanted:
            site = abs(literal)
            if (site in solution) != (literal > 0):
                steps += 1
                if steps > MOST_STEPS:
                    break
                with suppress(Undecided):
                    other = self.solve(STEP_CONFLICTS, [*settled, literal])
                    solution = solution if other is None else other
            settled.append(site if site in solution else -site)
        return solution
