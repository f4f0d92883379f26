"""The sweep's table against brute force, plain and compiled."""

from collections import Counter
from itertools import product
from math import comb
from random import Random

import pytest

from boardproof.accelerator.engine import compiled
from boardproof.kernel.errors import OverLimit
from boardproof.kernel.evidence.loops import plain
from boardproof.kernel.evidence.sweep import states, table
from boardproof.kernel.evidence.sweep.table import Table
from boardproof.kernel.limits import DEFAULT_LIMITS
from boardproof.kernel.statement.rows import definition, weights_of

ENGINES = pytest.mark.parametrize(
    "engine", [plain, lambda function, _: compiled(function)], ids=["plain", "compiled"]
)


def finished(rows, order, measure=(), best=False, engine=plain, limits=DEFAULT_LIMITS):
    entries, widest = Table(rows, order, measure, best, limits), 0
    for _ in order:
        entries.decide(engine)
        widest = max(widest, len(entries))
    return entries, widest


def holds(row, true):
    return sum(w for x, w in zip(row[0], weights_of(row), strict=True) if x in true) >= row[2]


def random_rows(random, variables):
    """Clauses that often share their ends, counts, gates' definitions and weighted rows."""
    signs = random.choice([[1, -1], [1], [-1, -1, 1]])

    def literals(most):
        size = random.randint(1, most)
        return [random.randint(1, variables) * random.choice(signs) for _ in range(size)]

    rows, scale = [], random.choice([1, 1, 1, 1 << 20, 1 << 57, 1 << 70])
    for _ in range(random.randint(0, 9)):
        own, kind = literals(6), random.randrange(6)
        if kind < 3:
            rows.append(([*literals(2), *random.choice([*rows, [own]])[0][-2:]], None, 1))
        elif kind == 3:
            rows.append((own, None, random.randint(0, len(own) // 2 + 1)))
        elif kind == 4:
            rows += definition(random.randint(1, variables), (own, None, random.randint(0, 3)))
        else:
            weights = [random.randint(0, 5 * scale) for _ in own]
            rows.append((own, weights, random.randint(-1, sum(weights) * 2 // 3)))
    return rows, literals(12)


@ENGINES
@pytest.mark.parametrize("bits", [61, 4])
def test_tallies_and_examples_are_those_of_brute_force(engine, bits, monkeypatch):
    monkeypatch.setattr(states, "BITS", bits)  # if small, a state takes several words
    monkeypatch.setattr(table, "TRAIL", 3)
    random, sizes = Random(bits), Counter()
    for _ in range(400):
        variables = random.randint(1, 8)
        rows, measure = random_rows(random, variables)
        order = random.sample(range(1, variables + 1), variables)
        every = map(set, product(*[(x, -x) for x in order]))
        solutions = [true for true in every if all(holds(row, true) for row in rows)]
        expected = Counter(sum(x in true for x in measure) for true in solutions)
        assert finished(rows, order, measure, False, engine)[0].tally() == expected, (rows, order)
        best, _ = finished(rows, order, measure, True, engine)
        assert best.tally() == dict(sorted(expected.items())[-1:]), (rows, order, measure)
        if solutions:
            example = {x if x in best.example() else -x for x in order}
            assert example in solutions and sum(x in example for x in measure) == max(expected)
        sizes[len(solutions)] += 1
    assert len(sizes) > 40 and 20 < sizes[0] < 200


@ENGINES
def test_counts_are_exact_far_past_a_word(engine):
    order = range(1, 141)
    by_size, _ = finished([], order, order, False, engine)
    assert by_size.tally() == {size: comb(140, size) for size in range(141)}
    best, _ = finished([([-x for x in order], None, 70)], order, order, True, engine)
    assert best.tally() == {70: comb(140, 70)} and len(best.example()) == 70


@ENGINES
def test_many_ways_that_merge_at_once_do_not_overflow(engine):
    """Each of 64 states has 2⁶⁰ ways, and they all merge in one step."""
    rows = [([x, 67, 68 + x], None, 1) for x in range(1, 7)]
    assert finished(rows, range(1, 75), engine=engine)[0].tally() == {0: (4**6 + 3**6) << 61}


def test_clauses_that_end_alike_share_a_bit():
    star = [([-x, -21], None, 1) for x in range(1, 21)]
    entries, widest = finished(star, range(1, 22))
    assert (entries.tally(), widest) == ({0: 2**20 + 1}, 2)


def test_a_gate_counts_no_further_than_it_must():
    entries, widest = finished(definition(21, (range(1, 21), None, 2)), range(1, 22))
    assert (entries.tally(), widest) == ({0: 2**20}, 3)


def test_a_table_too_large_to_number_is_refused(monkeypatch):
    monkeypatch.setattr(table, "MOST_ENTRIES", 3)
    with pytest.raises(OverLimit, match="more than 3 entries"):
        finished([], range(1, 9), range(1, 9))


def test_the_trails_count_toward_the_limit():
    order, limits = range(1, 2001), DEFAULT_LIMITS._replace(width=3)
    assert finished([(order, None, 2000)], order, limits=limits)[0].tally() == {0: 1}
    with pytest.raises(OverLimit, match="width=3"):
        finished([(order, None, 2000)], order, best=True, limits=limits)
