"""Sweeps of tiles, routes and connected pieces, against brute force and published counts."""

import random

import oracle
import pytest
from support.comparing import seeds
from support.planning import LAST_RESORT

from boardproof.api.proving import prove_data
from boardproof.kernel.errors import BadInput
from boardproof.kernel.evidence.sweep.frontiers import graph_of
from boardproof.kernel.limits import DEFAULT_LIMITS
from boardproof.kernel.statement.problem import ground
from boardproof.prover.plans import Entry, Plan
from boardproof.prover.settings import Settings

SWEEP = Plan([Entry("sweep"), LAST_RESORT], [LAST_RESORT], [Entry("sweep")])


def answer(spec, question, folder):
    return prove_data(spec, question, folder / "out", Settings(jobs=1, plan=SWEEP)).answer


def route(size, piece, kind, **keys):
    return {
        "board": {"size": size},
        "pieces": [{"name": piece, "route": kind, **keys}],
        "rules": [],
    }


def tiling(size, *cells):
    tile = {"name": "tile", "tile": [list(cell) for cell in cells]}
    return {"board": {"size": size}, "pieces": [tile], "rules": ["tiling"]}


@pytest.mark.parametrize("seed", seeds(30))
def test_a_random_question_on_tiles_or_a_route(seed, tmp_path):
    rng = random.Random(seed)
    spec = (oracle.random_route_problem if seed % 3 else oracle.random_tile_problem)(rng, sites=10)
    question = oracle.random_question(rng, spec, oracle.Sites)
    try:
        found = answer(spec, question, tmp_path)
    except BadInput as error:
        assert "change under this group" in str(error), (spec, question)
        return
    assert oracle.is_true(spec, question, found), (spec, question)


@pytest.mark.parametrize("piece", ["king", "knight", "rook", "queen"])
def test_connected_pieces_by_their_number(piece, tmp_path):
    spec = {"board": {"size": [2, 4]}, "pieces": [piece], "rules": ["connected"]}
    question = {"ask": "count", "by": "pieces"}
    assert answer(spec, question, tmp_path) == oracle.answer(spec, question)


@pytest.mark.parametrize(
    ("spec", "count"),
    [
        (route([3, 8], "knight", "closed-tour"), 0),  # A070030
        (route([3, 10], "knight", "open-tour"), 3048),  # A169696
        (route([6, 6], "knight", "closed-tour"), 9862),  # A001230
        (route([8, 8], "wazir", "closed-tour"), 4638576),  # A003763
        (route([9, 9], "wazir", "path", ends=[[1, 1], [9, 9]]), 3266598486981642),  # A007764
        (tiling([8, 8], (1, 1), (1, 2)), 12988816),  # A004003
        (tiling([6, 6], (1, 1), (1, 2), (2, 1)), 162),  # A233807
    ],
)
def test_a_published_count(spec, count, tmp_path):
    assert answer(spec, {"ask": "count"}, tmp_path) == count


@pytest.mark.parametrize("kind", ["closed-tour", "open-tour", "loop", "path"])
def test_mates_are_used_only_if_the_rows_keep_to_paths(kind):
    model = ground(route([3, 3], "wazir", kind), DEFAULT_LIMITS)[0]
    [connection] = model.connections
    assert graph_of(connection, model).nodes is None
    model.rows = {row: None for row in model.rows if row[0][-1] > 0}  # none says "at most"
    assert graph_of(connection, model).nodes == connection.nodes


def test_mates_are_not_used_if_a_node_may_be_present_with_no_link():
    model = ground(route([3, 3], "wazir", "closed-tour"), DEFAULT_LIMITS)[0]
    model.rows = {row: None for row in model.rows if row[0][-1] < 0}  # each says "at most"
    assert graph_of(model.connections[0], model).nodes is not None
