"""Rows and sums of rows, against trying every assignment."""

from itertools import product
from random import Random

from boardproof.kernel.statement.rows import contradictory, definition, negation


def random_row(random, variables):
    """Repeats, opposite literals, zero weights and hopeless right sides all occur."""
    size = random.randint(0, 5)
    literals = [random.choice((1, -1)) * random.randint(1, variables) for _ in range(size)]
    weights = random.choice([None, [random.choice((0, 1, 2, 3, 7)) for _ in literals]])
    total = sum(weights) if weights else size
    return literals, weights, random.randint(-1, random.choice((total // 2, total + 1)))


def assignments(variables):
    return [set(true) for true in product(*((x, -x) for x in range(1, variables + 1)))]


def surplus(row, true):
    literals, weights, least = row
    terms = zip(literals, weights or [1] * len(literals), strict=True)
    return sum(weight for literal, weight in terms if literal in true) - least


def test_a_sum_is_contradictory_just_when_no_assignment_meets_it():
    random, every, said = Random(1), assignments(4), []
    for _ in range(1500):
        terms = [(random_row(random, 4), random.randint(0, 3)) for _ in range(random.randint(0, 3))]
        false = [
            x * random.choice((1, -1)) for x in random.sample(range(1, 5), random.randrange(4))
        ]
        met = any(
            sum(times * surplus(row, true) for row, times in terms) >= 0
            for true in every
            if true.isdisjoint(false)
        )
        said.append(contradictory(terms, false))
        assert said[-1] != met, (terms, false)
    assert 100 < sum(said) < 1400


def test_sums_are_exact_however_large():
    huge = 2**200
    assert contradictory([(([1], [huge], huge + 1), huge)])
    assert not contradictory([(([1], [huge + 1], huge + 1), huge)])


def test_negations_and_definitions_mean_what_they_say():
    random, every = Random(2), assignments(4)
    for _ in range(200):
        row = random_row(random, 3)
        halves = definition(4, row)
        assert all(weight >= 0 for half in halves for weight in half[1])
        for true in every:
            holds = surplus(row, true) >= 0
            assert (surplus(negation(row), true) >= 0) != holds
            assert all(surplus(half, true) >= 0 for half in halves) == ((4 in true) == holds)
