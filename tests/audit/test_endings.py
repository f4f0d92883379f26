"""Lean's own search and sweep give the counts of brute force, and say no to false claims."""

import random
from collections import Counter
from pathlib import Path

import oracle
import pytest
from kernel.evidence.sweep.test_forged_tallies import FORGED, TRUE, claim
from oracle.generate import Writer
from support.comparing import seeds
from support.handmade import ROOKS, Certificate, problem
from support.planning import following
from support.running import editing

from boardproof import Count, Min, Problem
from boardproof.api.proving import prove_with
from boardproof.kernel.limits import Limits
from boardproof.kernel.statement.problem import ground

TALLIES = sorted((Path(__file__).parents[1] / "compatibility" / "tallies").glob("*/"))
IMPOSSIBLE = {"ask": "find", "exactly": 2}
MIRROR = [[1, 0, 3, 2], [0]]


def search(order=(), bounds=(), symmetries=(), rows=()):
    """Only what Lean reads of a search. All of it is advice."""
    keys = {"order": order, "bounds": bounds, "symmetries": symmetries, "rows": rows}
    return {"search": {key: list(value) for key, value in keys.items()} | {"visits": [1]}}


@pytest.fixture
def said(asked, tmp_path):
    def verdict(*parts):
        found = asked(claim(*parts).write(tmp_path / "claim"))
        return f"{found.status} {found.reason or ''}".strip()

    return verdict


@pytest.mark.parametrize("seed", seeds(60))
def test_any_advice_gives_the_count_of_brute_force(seed, said):
    rng = random.Random(seed)
    spec = oracle.random_problem(rng, 4096, Writer)
    order = list(range(1, ground(spec, Limits())[0].placement_variables + 1))
    rng.shuffle(order)
    bounds = [bound for bound in ("gain", "cliques", "lookahead") if rng.random() < 0.6]
    sizes = Counter(map(len, oracle.solutions(spec)))
    edge = rng.choice([min, max])(sizes, default=1)  # where the bounds have no slack
    for ending in search(order, bounds), {"sweep": {"along": order}}:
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
        ("8x8", "rook", {"exactly": 8, "group": "board"}, "sweep", 5282),  # A000903
    ],
)
def test_published_counts(board, piece, keys, method, answer, asked, tmp_path):
    question = Count(Problem(board, piece, "non-attacking"), **keys)
    assert prove_with(question, tmp_path / "out", following(method)).answer == answer
    assert asked(tmp_path / "out").status == "verified"


def test_a_symmetry_loses_no_solution(said):
    assert said(ROOKS, {"ask": "count"}, 7, search(symmetries=[MIRROR])) == "verified"
    assert "are a solution" in said(
        ROOKS, IMPOSSIBLE, False, {"impossible": search([], [], [MIRROR])}
    )


@pytest.mark.parametrize(
    "ending, reason",
    [
        (search(symmetries=[[[1, 0, 2, 3], [0]]]), "does not keep the rows"),
        (search(symmetries=[[[0, 0, 0, 0], [0]]]), "does not keep the rows"),
        (search(rows=[9]), "has not been derived"),
    ],
)
def test_a_forged_search_is_rejected(ending, reason, said):
    verdict = said(ROOKS, IMPOSSIBLE, False, {"impossible": ending})
    assert verdict.startswith("rejected") and reason in verdict


def test_a_search_too_big_to_list_is_unsupported(asked, tmp_path):
    stones = problem((3, 7), pieces=["stone"])
    verdict = asked(Certificate(stones, {"ask": "count"}, 2**21, search()).write(tmp_path / "big"))
    assert verdict.status == "unsupported" and "solutions" in verdict.reason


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
