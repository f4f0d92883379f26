"""Large regular boards are settled by counting, with no help from the solver."""

import pytest
from support.planning import proved

from boardproof import Max, Min, Problem

pytestmark = pytest.mark.slow


def torus(*size):
    return {"size": list(size), "wrap": "torus"}


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        (Max(Problem("40x57", "bishop", "non-attacking")), 96),
        (Max(Problem("33x35", "knight", "non-attacking")), 578),
        (Max(Problem("9x9x9", "rook", "non-attacking")), 81),
        (Max(Problem("50x50", "queen", "non-attacking")), 50),
        (Max(Problem(torus(21, 21), "king", "non-attacking")), 105),
        (Max(Problem(torus(21, 23), "wazir", "non-attacking")), 230),
        (Min(Problem("40x40", "king", "dominating")), 196),
        (Min(Problem("24x24", "bishop", "dominating")), 24),
    ],
)
def test_the_bound_is_a_sum_of_rows(question, answer):
    found, evidence = proved(question)
    assert (found, list(evidence["bound"])) == (answer, ["steps"])


def test_rooks_dominate_a_board_with_one_to_a_row():
    assert proved(Min(Problem("21x21", "rook", "dominating")))[0] == 21
