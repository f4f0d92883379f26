"""Rules of the search that random rows seldom reach, and that each shape of row is recognised."""

from itertools import combinations

import pytest
from support.search_trials import Trial, brute_force, is_right, stones

from boardproof import Problem
from boardproof.kernel.evidence.search.tables import Constraints, tables_of
from boardproof.kernel.statement.problem import ground
from boardproof.kernel.statement.rows import Sum, at_least, at_most

SELDOM = {
    "a need over all sites that has a trigger": (
        4,
        [at_most([4], 0), at_least([4, -3], 1), at_least([1, 2, -3], 1)],
    ),
    "a gain that overflows": (
        10,
        [at_most(range(1, 11), 2)]
        + [at_least([1, *others], 1) for others in [*combinations(range(2, 11), 4), [2], [3]]],
    ),
}


@pytest.mark.parametrize("name", SELDOM)
def test_a_seldom_case_gives_the_true_tally(name):
    model = stones(*SELDOM[name])
    trial = Trial(model, Sum(), [], brute_force(model, Sum(), 4))
    assert trial.tally and all(is_right(trial, seed) for seed in range(12))


@pytest.mark.parametrize(
    ("piece", "rules"),
    [
        ("queen", ["minimal-dominating"]),
        ("knight", ["minimal-total-dominating"]),
        ("king", ["irredundant"]),
        ("rook", ["non-attacking", "distinct-vectors"]),
        ("stone", ["distinct-distances"]),
        ({"name": "knight", "route": "closed-tour"}, []),
        ({"name": "wazir", "route": "loop"}, []),
        ({"name": "L", "tile": [[1, 1], [2, 1], [2, 2]]}, ["tiling"]),
    ],
)
def test_these_rules_leave_nothing_to_the_circuit(piece, rules):
    constraints = Constraints(ground(Problem("5x6", [piece], rules).data).model)
    tables, _ = tables_of(constraints, [], constraints.variables, Sum())
    assert not tables.circuit.least
