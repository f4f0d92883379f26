"""The search agrees with brute force, plain and compiled.

PYTHONPATH=tests python tests/kernel/evidence/search/test_brute_force.py 5000    # at length
"""

import sys
from collections import Counter
from random import Random

import oracle
import pytest
from support.planning import following
from support.search_trials import Trial, connected, is_right, narrow, paired, private, wide

from boardproof.accelerator.engine import compiled
from boardproof.api.proving import prove_data
from boardproof.kernel.errors import BadInput
from boardproof.kernel.evidence.loops import plain
from boardproof.kernel.evidence.search.run import keeps_measure
from boardproof.kernel.statement.problem import ground
from boardproof.kernel.statement.questions import GroundedQuestion
from boardproof.prover.analysis.symmetries import find_symmetries

BOTH = plain, lambda function, cost: compiled(function)


def random_problem(rng):
    """With the language in which to ask about it."""
    if rng.random() < 0.4:
        make = rng.choice([oracle.random_tile_problem, oracle.random_route_problem])
        return make(rng, 10), oracle.Sites
    language = rng.choice([oracle.generate.Writer, oracle.Format2, oracle.Format3])
    return oracle.random_problem(rng, 256, language), oracle.generate.Writer


def stated(seed):
    """A problem of the statement language, with the oracle's tally by a random measure."""
    rng = Random(seed)
    problem, language = random_problem(rng)
    question = {"ask": "count", "by": oracle.random_measure(rng, problem, language)}
    try:
        asked = GroundedQuestion(question, ground(problem))
    except BadInput:  # not every measure is a sum
        question["by"] = "pieces"
        asked = GroundedQuestion(question, ground(problem))
    model, measure = asked.model, asked.by.parts[0]
    symmetries = [
        [list(part) for part in element]
        for element in find_symmetries(model, True, None)
        if keeps_measure(model.images(*element), measure)
    ]
    return Trial(model, measure, symmetries, dict(oracle.answer(problem, question)))


def is_proved(seed):
    """The prover's own search, for a random question."""
    rng = Random(seed)
    problem, language = random_problem(rng)
    question = oracle.random_question(rng, problem, language)
    try:
        answer = prove_data(problem, question, None, following("search")).answer
    except BadInput as error:
        return "change under this group" in str(error)
    return oracle.is_true(problem, question, answer)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("make", "number"),
    [(narrow, 400), (private, 150), (paired, 100), (connected, 150), (stated, 100), (wide, 8)],
)
def test_random_evidence_gives_the_true_tally(make, number):
    assert [seed for seed in range(number) if not is_right(make(seed), seed, BOTH)] == []
    assert sum(bool(make(seed).tally) for seed in range(8)) > 2


@pytest.mark.slow
def test_the_prover_s_searches_give_true_answers():
    assert [seed for seed in range(40) if not is_proved(seed)] == []


if __name__ == "__main__":
    number = int(sys.argv[1])
    for make, share in (
        (narrow, 1),
        (private, 2),
        (paired, 2),
        (connected, 2),
        (stated, 3),
        (wide, 40),
    ):
        seeds = range(1000, 1000 + number // share)
        print(
            make.__name__, Counter(is_right(make(seed), seed, BOTH) for seed in seeds), flush=True
        )
    print("proved", Counter(map(is_proved, range(1000, 1000 + number // 10))))
