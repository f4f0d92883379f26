"""Arguments by counting: greedy sums, strips, matchings and colourings."""

import random

import pytest
from support.alone import Trial, on_graph, problem, random_case
from support.comparing import seeds

from boardproof.kernel.statement.problem import ground
from boardproof.prover.analysis.sums import colouring
from boardproof.prover.methods import counting_bound, matching


@pytest.mark.parametrize("method", [counting_bound, matching])
@pytest.mark.parametrize("seed", seeds(40))
def test_every_bound_is_true_and_proved(seed, method):
    Trial(*random_case(seed)).run(method).require_true_bounds().require_proved_bounds()


@pytest.mark.parametrize(
    ("data", "sense", "bound"),
    [
        (problem([10, 14], "king", "dominating"), "min", 4 * 5),
        (problem([9, 9], "king", "non-attacking", wrap="torus"), "max", 18),
        (problem([7, 9], "king", "non-attacking", wrap="cylinder"), "max", 16),
        (problem([7, 7], "king", "dominating", wrap="torus"), "min", 7),
        (problem([5, 7], "wazir", "non-attacking", wrap="torus"), "max", 14),
        (problem([5, 5, 5], "king", "non-attacking", wrap="torus"), "max", 12),
    ],
)
def test_disjoint_rows_and_strips(data, sense, bound):
    assert Trial(data, sense).run(counting_bound).require_proved_bounds().bound == bound


@pytest.mark.parametrize(("size", "best"), [([13, 13], 39), ([11, 15], 37), ([15, 11], 37)])
def test_a_lattice_meets_the_bound_by_strips(size, best):
    trial = Trial(problem(size, "king", "non-attacking", wrap="torus"), "max").run(counting_bound)
    assert trial.found == trial.bound == best


@pytest.mark.parametrize("seed", seeds(20))
def test_a_matching_settles_a_bipartite_graph(seed):
    rng = random.Random(seed)
    edges = {(rng.randint(1, 25), rng.randint(26, 60)) for _ in range(80)}
    trial = Trial(on_graph(60, edges, "non-attacking"), "max").run(matching)
    assert trial.require_proved_bounds().bound == trial.found


def test_a_matching_leaves_an_odd_cycle_alone():
    trial = Trial(problem([1, 5], "wazir", "non-attacking", wrap="cylinder"), "max").run(matching)
    assert not trial.bounds and not trial.witnesses


def tiling(size, tile, **board):
    return {"board": {"size": size, **board}, "pieces": [{"name": "t", "tile": tile}], "rules": []}


@pytest.mark.parametrize("seed", seeds(20))
def test_a_matching_packs_dominoes_and_decides_their_tilings(seed):
    rng = random.Random(seed)
    walls = rng.sample([[row, column] for row in range(1, 4) for column in range(1, 5)], 2)
    data = tiling([3, 4], [[1, 1], [1, 2]], walls=walls)
    for rules in ([], ["tiling"]):
        trial = Trial(data | {"rules": rules}, "max").run(matching).require_proved_bounds()
        assert trial.most == trial.score and trial.found == trial.truth


@pytest.mark.parametrize(
    ("size", "length", "walls"), [(8, 2, [[1, 1], [8, 8]]), (5, 3, [[1, 1]]), (6, 4, [])]
)
def test_a_colouring_shows_that_bars_cannot_tile(size, length, walls):
    data = tiling([size, size], [[1, x] for x in range(length)], walls=walls)
    model = ground(data | {"rules": ["tiling"]}).model
    weights = colouring(model)
    sites = [model.site(x).squares for x in model.variables_of(0)]
    assert sum(weights) < 0 <= min(sum(weights[square] for square in site) for site in sites)
    assert len(set(weights)) <= length


def test_a_board_that_can_be_tiled_has_no_colouring():
    assert colouring(ground(tiling([4, 4], [[1, 1], [1, 2]]) | {"rules": ["tiling"]}).model) is None
