"""Bounds by one sum of rows, whether stated, unfolded, rounded or found by probing."""

import subprocess
import sys

import pytest
from support.alone import Trial, problem, random_case
from support.comparing import seeds

from boardproof.prover.methods import dual_bound, probing, rounded_bound


@pytest.mark.parametrize("method", [dual_bound, rounded_bound, probing])
@pytest.mark.parametrize("seed", seeds(60))
def test_every_bound_is_true_and_proved(seed, method):
    trial = Trial(*random_case(seed)).with_a_best_placement().run(method)
    trial.require_true_bounds().require_proved_bounds()


def test_disjoint_needs_bound_a_cover_before_any_relaxation():
    trial = Trial(problem([10, 14], "king", "dominating"), "min").run(dual_bound, work=0)
    assert trial.require_proved_bounds().bound == 4 * 5


@pytest.mark.parametrize(
    ("data", "sense", "stated", "rounded"),
    [
        (problem([8, 8], "bishop", "dominating"), "min", 0, 8),
        (problem([9, 9], "king", "non-attacking", wrap="torus"), "max", 20, 18),
        (problem([7, 7], "king", "dominating", wrap="torus"), "min", 6, 7),
        (problem([5, 7], "wazir", "non-attacking", wrap="torus"), "max", 17, 14),
        (problem([5, 5, 5], "king", "non-attacking", wrap="torus"), "max", 15, 12),
    ],
)
def test_rounding_beats_the_relaxation(data, sense, stated, rounded):
    assert Trial(data, sense).run(dual_bound).bound == stated
    assert Trial(data, sense).run(rounded_bound).require_proved_bounds().bound == rounded


def test_odd_cycles_in_a_graph():
    """Two pentagons that an edge joins."""
    edges = [[base + i, base + i % 5 + 1] for base in (0, 5) for i in range(1, 6)] + [[1, 6]]
    board = {"graph": {"vertices": 10, "edges": edges}}
    data = {"board": board, "pieces": ["king"], "rules": ["non-attacking"]}
    assert Trial(data, "max").run(dual_bound).bound == 5
    trial = Trial(data, "max").run(rounded_bound).require_proved_bounds()
    assert trial.bound == trial.truth == 4


@pytest.mark.parametrize(("size", "best"), [([13, 13], 39), ([11, 15], 37), ([15, 11], 37)])
def test_a_lattice_meets_the_bound_by_strips(size, best):
    trial = Trial(problem(size, "king", "non-attacking", wrap="torus"), "max").run(rounded_bound)
    assert trial.found == trial.bound == best


def test_a_measure_over_gates():
    """A rook covers 7 of 16 squares."""
    data = problem([4, 4], "rook", {"rule": "count", "exactly": 1})
    assert Trial(data, "min", "unattacked").run(rounded_bound).require_proved_bounds().bound == 9


@pytest.mark.parametrize(("piece", "side"), [("rook", 6), ("bishop", 7)])
def test_probing_finds_the_lines_that_need_a_piece(piece, side):
    trial = Trial(problem([side, side], piece, "dominating"), "min")
    assert trial.run(rounded_bound).bound < side
    squares = trial.model.board.squares
    trial.offer(frozenset(x for x, (row, _) in enumerate(squares, 1) if row == (side + 1) // 2))
    assert trial.run(probing).require_proved_bounds().bound == trial.found == side


@pytest.mark.slow
def test_the_lp_works_in_a_process_that_has_used_highs_with_more_threads():
    code = (
        "import highspy; h = highspy.Highs(); h.silent(); h.setOptionValue('threads', 2);"
        "h.addVariable(0, 1); h.run(); from boardproof.prover.backends.highs import Relaxation;"
        "lp = Relaxation([((-2, -1), 1)], 2); lp.want([1, 2]); print(lp.solve())"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "1.0\n"
