"""Local search reaches the best placements of small boards, and offers only solutions."""

from types import SimpleNamespace

import oracle
import pytest
from support.alone import Trial, problem, random_case
from support.comparing import seeds

from boardproof.prover.analysis.analysis import Analysis
from boardproof.prover.method import Witness
from boardproof.prover.methods import local_search

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("seed", seeds(80))
def test_against_brute_force(seed):
    trial = Trial(*random_case(seed))
    trial.run(local_search, 60_000, until=trial.truth)
    assert trial.model.connections or set(trial.witnesses) <= oracle.solutions(trial.data)
    if Analysis(trial.model).linear(trial.objective).complete and not trial.model.connections:
        assert trial.found == trial.truth


def test_five_queens_dominate_nine_by_nine():
    assert (
        Trial(problem([9, 9], "queen", "dominating"), "min").run(local_search, until=5).found == 5
    )


def test_a_measure_over_gates():
    """Five queens can leave three squares of a 5×5 board unattacked (OEIS A001366)."""
    data = problem([5, 5], "queen", {"rule": "count", "exactly": 5})
    assert Trial(data, "max", "unattacked").run(local_search, until=3).found == 3


def test_swaps_keep_an_exact_count():
    model = Trial(
        problem([60, 60], "queen", "non-attacking", {"rule": "count", "exactly": 60}), "max"
    ).model
    goal = SimpleNamespace(analysis=Analysis(model), objective=[], counting=False)
    events = local_search.run(goal, SimpleNamespace(best=None, score=-1))
    (placement,) = next(
        e for e, _ in zip(events, range(40), strict=False) if isinstance(e, Witness)
    )
    assert len(placement) == 60 and model.allows(placement)


@pytest.mark.parametrize(("side", "route"), [(20, "closed-tour"), (11, "open-tour")])
def test_cycles_are_patched_into_one_tour(side, route):
    data = problem([side, side], {"name": "knight", "route": route})
    moves = side * side - (route == "open-tour")
    assert Trial(data, "max", "moves").run(local_search, until=moves).found == moves
