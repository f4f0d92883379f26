"""Placements built in one pass."""

import oracle
import pytest
from support.alone import Trial, problem, random_case
from support.comparing import seeds

from boardproof.prover.methods import greedy


@pytest.mark.parametrize("seed", seeds(60))
def test_every_placement_is_a_solution(seed):
    trial = Trial(*random_case(seed)).run(greedy)
    assert set(trial.witnesses) <= oracle.solutions(trial.data)
    assert trial.witnesses or seed % 2


@pytest.mark.parametrize(
    ("data", "sense", "best"),
    [
        (problem([9, 14], "king", "non-attacking"), "max", 5 * 7),
        (problem([9, 9], "knight", "non-attacking"), "max", 41),
        (problem([11, 11], "wazir", "non-attacking", wrap="torus"), "max", 11 * 5),
        (problem([10, 14], "king", "dominating"), "min", 4 * 5),
        (problem([7, 7], "rook", "dominating"), "min", 7),
    ],
)
def test_regular_boards_are_filled_at_best(data, sense, best):
    assert Trial(data, sense).run(greedy).found == best
