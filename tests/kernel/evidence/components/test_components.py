"""Counting by components, against brute force."""

from itertools import product
from random import Random

import pytest
from support.handmade import COUNT, ROOKS, Certificate, problem, proves, refusal

from boardproof.accelerator.engine import compiled
from boardproof.kernel.evidence.checker import Checker, finish
from boardproof.kernel.evidence.components import run
from boardproof.kernel.evidence.components.run import Job, counting
from boardproof.kernel.evidence.loops import plain
from boardproof.kernel.folder import Folder
from boardproof.kernel.limits import Limits
from boardproof.kernel.statement.rows import at_least


def random_rows(rng, variables):
    rows = []
    for _ in range(rng.randint(0, variables + 2)):
        size = min(variables, rng.choice([1, 2, 2, 2, 2, 3, 3, 4, 5]))
        literals = [rng.choice([x, -x]) for x in rng.sample(range(1, variables + 1), size)]
        least = rng.choices([1, size - 1, size, size + 1], [60, 15, 3, 1])[0]
        rows += [at_least(literals, least)] if least else []
    return rows


def brute_force(rows, variables):
    return sum(
        all(sum(values[abs(x) - 1] == (x > 0) for x in row[0]) >= row[2] for row in rows)
        for values in product([False, True], repeat=variables)
    )


def count(rows, priorities, engine=plain, **limits):
    return finish(counting(Checker(Folder(None, Limits(**limits)), engine), Job(rows, priorities)))


@pytest.mark.parametrize("engine", [plain, lambda loop, _: compiled(loop)], ids=["plain", "fast"])
@pytest.mark.parametrize(("budget", "width"), [(3, 2), (2000, 1000)])
def test_no_priority_pause_or_size_of_cache_changes_the_count(engine, budget, width, monkeypatch):
    monkeypatch.setattr(run, "FIRST_BUDGET", budget)
    monkeypatch.setattr(run, "LAST_BUDGET", budget)
    for seed in range(150):
        rng = Random(seed)
        variables = rng.randint(1, 9)
        rows = random_rows(rng, variables)
        priorities = [rng.choice([0, 0, 3, -5, 1 << 70]) for _ in range(variables)]
        assert count(rows, priorities, engine, width=width) == brute_force(rows, variables), seed


@pytest.mark.parametrize("engine", [plain, lambda loop, _: compiled(loop)], ids=["plain", "fast"])
def test_a_count_of_many_words_on_a_graph_of_many_words(engine):
    """The dominating sets of a path, each of whose counts is the sum of the three before."""
    size, ways = 120, [1, 3, 5]
    rows = [at_least(range(max(1, x - 1), min(size, x + 1) + 1), 1) for x in range(1, size + 1)]
    while len(ways) < size:
        ways.append(sum(ways[-3:]))
    assert count(rows, [0] * size, engine) == ways[-1]


def by_components(spec, answer, question=COUNT, variables=4):
    return Certificate(spec, question, answer, {"components": {"priorities": [0] * variables}})


def test_a_certificate_says_what_it_rests_on(tmp_path):
    assert proves(tmp_path, by_components(ROOKS, 7)).trust == "the kernel, with cached components"


@pytest.mark.parametrize(
    ("forged", "reason"),
    [
        (by_components(ROOKS, 8), "gives the answer 7"),
        (by_components(ROOKS, 14, variables=5), "each placement variable needs a priority"),
        (by_components(ROOKS, [[0, 7]], {"ask": "count", "by": "pieces"}), "by a measure"),
        (by_components(ROOKS, 6, {"ask": "count", "exactly": 2}), "not made of clauses"),
        (by_components(problem((2, 2), "irredundant"), 16), "not made of clauses"),
        (by_components(problem((1, 5000)), 1, variables=5000), "at most 4096"),
    ],
)
def test_a_forgery_is_rejected(forged, reason, tmp_path):
    assert reason in refusal(tmp_path, forged)
