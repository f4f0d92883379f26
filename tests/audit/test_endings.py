"""Lean's own search and sweep give the counts of brute force, and say no to false claims."""

import random
from collections import Counter
from itertools import combinations
from math import comb
from pathlib import Path

import oracle
import pytest
from kernel.evidence.sweep.test_forged_tallies import FORGED, TRUE
from oracle.generate import Writer
from support.comparing import seeds
from support.handmade import ROOKS, Certificate, problem
from support.planning import following
from support.running import editing

from boardproof import Count, Min, Problem
from boardproof.api.proving import prove_with
from boardproof.audit.hints import lay_out
from boardproof.audit.toolchain import PROGRESS
from boardproof.kernel.folder import Folder
from boardproof.kernel.limits import Limits
from boardproof.kernel.statement.problem import ground

TALLIES = sorted((Path(__file__).parents[1] / "compatibility" / "tallies").glob("*/"))
IMPOSSIBLE = {"ask": "find", "exactly": 2}
MIRROR = [[1, 0, 3, 2], [0]]


def connected_problem(rng):
    spec = oracle.random_problem(rng, 1024, Writer)
    return spec | {"rules": [*spec["rules"][:1], "connected"]}


PROBLEMS = [
    lambda rng: oracle.random_problem(rng, 4096, Writer),
    lambda rng: oracle.random_problem(rng, 1024, oracle.Format3),
    connected_problem,
    lambda rng: oracle.random_tile_problem(rng, 12),
    lambda rng: oracle.random_route_problem(rng, 12),
]


def search(order=(), bounds=(), symmetries=(), rows=(), tree=(0,), early=1):
    """Only what Lean reads of a search. All of it is advice."""
    lists = {"order": order, "bounds": bounds, "symmetries": symmetries, "rows": rows, "tree": tree}
    keys = {key: list(value) for key, value in lists.items()}
    return {"search": keys | {"steps": b"", "early": early, "visits": [1]}}


def random_tree(rng, variables, depth=4):
    """It may branch on a variable twice, or on one that no solution has."""
    if not variables or not depth or rng.random() < 0.2:
        return [0]
    inside, outside = (random_tree(rng, variables, depth - 1) for _ in range(2))
    return [rng.choice(variables), *inside, *outside]


def symmetries_of(model):
    """Those of the reflections in each axis, and of the transposition, that keep the model."""
    squares, kinds = model.board.squares, list(range(len(model.kinds)))
    ends = [side + 1 for side in model.board.size]
    maps = [[cell[::-1] for cell in squares]]
    for axis, end in enumerate(ends):
        maps.append([(*cell[:axis], end - cell[axis], *cell[axis + 1 :]) for cell in squares])
    numbered = [[*map(squares.index, cells)] for cells in maps if set(cells) == set(squares)]
    return [[images, kinds] for images in numbered if model.is_symmetry(images, kinds)]


@pytest.fixture
def said(asked, tmp_path):
    def verdict(*parts):
        found = asked(Certificate(*parts).write(tmp_path / "claim"))
        return f"{found.status} {found.reason or ''}".strip()

    return verdict


@pytest.mark.parametrize("seed", seeds(80))
def test_any_advice_gives_the_count_of_brute_force(seed, said):
    rng = random.Random(seed)
    spec = PROBLEMS[seed % len(PROBLEMS)](rng)
    model = ground(spec, Limits()).model
    order = list(range(1, model.placement_variables + 1))
    rng.shuffle(order)
    bounds = [bound for bound in ("gain", "cliques", "lookahead") if rng.random() < 0.6]
    tree, early = random_tree(rng, order), rng.randrange(2)
    sizes = Counter(map(len, oracle.solutions(spec)))
    edge = rng.choice([min, max])(sizes, default=1)  # where the bounds have no slack
    for ending in (
        search(order, bounds, symmetries_of(model), (), tree, early),
        {"sweep": {"along": order}},
    ):
        by_size = sorted(map(list, sizes.items()))
        assert said(spec, {"ask": "count", "by": "pieces"}, by_size, ending) == "verified"
        assert said(spec, {"ask": "count", "exactly": edge}, sizes[edge], ending) == "verified"
        none = said(spec, {"ask": "find", "exactly": edge}, False, {"impossible": ending})
        assert none.startswith("rejected" if sizes else "verified")


def test_queen_domination_on_13_by_13(asked, tmp_path):
    queens, out = Problem("13x13", "queen", "dominating"), tmp_path / "out"
    assert prove_with(Min(queens), out, following("search")).answer == 7
    assert asked(out).status == "verified"

    with editing(out / "evidence.json.gz") as evidence:
        placed = evidence["witness"]["queen"]
        placed.append(next([1, c] for c in range(1, 14) if [1, c] not in placed))
    with editing(out / "certificate.json") as stated:
        stated["answer"] = 8
    verdict = asked(out)
    assert verdict.status == "rejected" and "are a solution" in verdict.reason


@pytest.mark.parametrize(
    "board, piece, keys, method, answer",
    [
        ("8x8", "queen", {"exactly": 8}, "search", 92),
        ("8x8", "queen", {"exactly": "max", "group": "board"}, "search", 12),
        (
            "8x8",
            "queen",
            {"exactly": 8, "group": "board", "sizes": True},
            "auto",
            [[4, 1], [8, 11]],
        ),
        ("8x8", "king", {}, "sweep", 1355115601),  # A063443
        ("7x7", "king", {}, "components", 12727570),
        ("8x8", "rook", {"exactly": 8, "group": "board"}, "sweep", 5282),  # A000903
    ],
)
def test_published_counts(board, piece, keys, method, answer, asked, tmp_path):
    question = Count(Problem(board, piece, "non-attacking"), **keys)
    assert prove_with(question, tmp_path / "out", following(method)).answer == answer
    assert asked(tmp_path / "out").status == "verified"


def test_a_symmetry_loses_no_solution(said):
    by_orbits = search(symmetries=[MIRROR], tree=[1, 0, 3, 0, 0])
    assert said(ROOKS, {"ask": "count"}, 7, by_orbits) == "verified"
    assert "are a solution" in said(ROOKS, IMPOSSIBLE, False, {"impossible": by_orbits})


def test_a_symmetry_must_keep_the_measure(said):
    question = {"ask": "count", "by": {"measure": "pieces", "in": [[1, 1]]}}
    assert said(ROOKS, question, [[0, 5], [1, 2]], search(tree=[1, 0, 0])) == "verified"
    mirrored = search(symmetries=[MIRROR], tree=[1, 0, 0])
    assert "does not keep" in said(ROOKS, question, [[0, 3], [1, 4]], mirrored)


@pytest.mark.parametrize(
    "ending, reason",
    [
        (search(symmetries=[[[1, 0, 2, 3], [0]]]), "does not keep the rows"),
        # This is no permutation, and Lean takes the identity in its place.
        (search(symmetries=[[[0, 0, 0, 0], [0]]], tree=[1, 0, 0]), "are a solution"),
        (search(rows=[9]), "has not been derived"),
        (search(tree=[1, 0]), "lacks a case"),
        (search(tree=[0, 0]), "goes on after its last case"),
    ],
)
def test_a_forged_search_is_rejected(ending, reason, said):
    verdict = said(ROOKS, IMPOSSIBLE, False, {"impossible": ending})
    assert verdict.startswith("rejected") and reason in verdict


def test_a_search_counts_free_spots_by_binomials(said):
    stones = problem((10, 10), pieces=["stone"])
    assert said(stones, {"ask": "count"}, 2**100, search()) == "verified"
    assert said(stones, {"ask": "count", "exactly": 50}, comb(100, 50), search()) == "verified"


@pytest.mark.parametrize("seed", seeds(20))
def test_components_give_the_count_of_brute_force(seed, said):
    rng = random.Random(seed)
    edges = [list(pair) for pair in combinations(range(1, 12), 2) if rng.random() < 0.2]
    rules = rng.sample(["non-attacking", "total-dominating", "dominating"], rng.randint(1, 2))
    spec = {"board": {"graph": {"vertices": 11, "edges": edges}}, "pieces": ["king"]}
    spec["rules"] = rules
    evidence = {"components": {"priorities": [rng.randrange(4) for _ in range(11)]}}
    count = len(oracle.solutions(spec))
    assert said(spec, {"ask": "count"}, count, evidence) == "verified"
    assert said(spec, {"ask": "count"}, count + 1, evidence).startswith("rejected")


@pytest.mark.parametrize("ending", [search(), {"sweep": {"along": [1, 2, 3]}}])
def test_a_large_weight_costs_nothing(ending, said):
    million = 10**6
    weights = [{"weight": million + column, "in": [[1, column]]} for column in (1, 2, 3)]
    light = {"rule": "measure", "measure": "weight", "at-most": 2 * million + 3}
    spec = problem((1, 3), light, pieces=["stone"], weights=weights)
    values = [0, million + 1, million + 2, million + 3, 2 * million + 3]
    tally = [[value, 1] for value in values]
    assert said(spec, {"ask": "count", "by": "weight"}, tally, ending) == "verified"


def test_a_sweep_in_shards_is_exact_and_shows_its_progress(lean, tmp_path):
    proved = prove_with(
        Count(Problem("11x11", "wazir", "dominating")), tmp_path / "out", following("sweep")
    )
    (place := tmp_path / "place").mkdir()
    lay_out(Folder(proved.certificate), place)
    assert lean.check(place).stdout == "verified\n"
    assert PROGRESS.search((place / "log").read_text())


@pytest.mark.parametrize("name", TRUE)
def test_true_tallies_are_verified(name, said):
    assert said(*TRUE[name]) == "verified"


@pytest.mark.parametrize("name", FORGED)
def test_a_forged_tally_is_rejected_unless_its_claim_is_true(name, said):
    spec, question, answer, evidence, _ = FORGED[name]
    verdict = said(spec, question, answer, evidence)
    assert verdict.startswith("rejected") or oracle.is_true(spec, question, answer), verdict


@pytest.mark.parametrize("folder", TALLIES, ids=lambda folder: folder.name)
def test_the_frozen_tallies_are_verified(folder, asked):
    assert asked(folder).status == "verified"
