"""Random questions, through the prover and the kernel, get the answers of brute force.

BOARDPROOF_SEEDS=START:STOP runs other seeds than the usual ones.
"""

import random
import shutil

import oracle
import pytest
from oracle.rules import placement_of
from support.comparing import require_same, seeds
from support.planning import PLANS, following, split_at_once

from boardproof.api.proving import prove_data
from boardproof.kernel.errors import BadInput
from boardproof.kernel.folder import EVIDENCE, Folder
from boardproof.prover.settings import Settings

pytestmark = pytest.mark.slow

METHODS = list(PLANS)


@pytest.mark.parametrize("seed", seeds(70))
def test_the_certified_answer_is_the_true_one(seed, tmp_path):
    rng = random.Random(seed)
    problem = oracle.random_problem(rng, rng.choice([256, 1024, 4096]))
    question, method = oracle.random_question(rng, problem), METHODS[seed % len(METHODS)]
    case, out = f"{method}: {problem}, {question}", tmp_path / "out"
    print(case)
    try:
        with split_at_once(16):
            result = prove_data(problem, question, out, following(method))
    except BadInput as error:
        assert "change under this group" in str(error), case
        return
    assert oracle.is_true(problem, question, result.answer), case

    expected = oracle.solutions(problem, question)
    shown = set(map(placement_of, result.solutions))
    assert len(shown) == len(result.solutions) and shown <= expected, case
    listed = "list" in Folder(out).json(EVIDENCE)
    if listed and "group" in question:
        assert all(len(shown & members) == 1 for members in oracle.classes(problem, question)), case
    elif listed:
        require_same(shown, expected, case)
    elif question["ask"] != "count":
        assert bool(shown) == bool(expected), case
    shutil.rmtree(out)


DRAWS = [
    (oracle.random_tile_problem, oracle.Sites),
    (oracle.random_route_problem, oracle.Sites),
    (lambda rng: oracle.random_problem(rng, 512, oracle.Format3), oracle.Format3),
]


@pytest.mark.parametrize("seed", seeds(30))
def test_the_certified_answer_about_sites_or_sums_is_the_true_one(seed, tmp_path):
    rng, (draw, language) = random.Random(seed), DRAWS[seed % len(DRAWS)]
    problem = draw(rng)
    question = oracle.random_question(rng, problem, language)
    try:
        result = prove_data(problem, question, tmp_path / "out", Settings())
    except BadInput as error:
        assert "change under this group" in str(error), (problem, question)
        return
    assert oracle.is_true(problem, question, result.answer), (problem, question)
    assert set(map(placement_of, result.solutions)) <= oracle.solutions(problem, question)
