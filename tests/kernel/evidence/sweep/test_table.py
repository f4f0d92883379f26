"""The sweep's table against brute force, plain and compiled."""

from collections import Counter
from itertools import combinations, product
from math import comb
from pathlib import Path
from random import Random

import networkx
import pytest

from boardproof.accelerator.engine import compiled
from boardproof.kernel.errors import OverLimit
from boardproof.kernel.evidence.checker import Checker
from boardproof.kernel.evidence.loops import plain
from boardproof.kernel.evidence.sweep import fields, table
from boardproof.kernel.evidence.sweep.frontiers import Graph
from boardproof.kernel.evidence.sweep.program import Job, Pruning
from boardproof.kernel.evidence.sweep.table import Table
from boardproof.kernel.folder import Folder
from boardproof.kernel.limits import DEFAULT_LIMITS
from boardproof.kernel.statement.rows import at_most, definition, weight_of_true

ENGINES = pytest.mark.parametrize(
    "engine", [plain, lambda function, _: compiled(function)], ids=["plain", "compiled"]
)


@pytest.fixture(params=["roomy", "cramped"])
def layout(request, monkeypatch):
    """If cramped, a small table has several words to a state, shards, and back-pointers put by."""
    if request.param == "cramped":
        monkeypatch.setattr(fields, "BITS", 4)
        monkeypatch.setattr(table, "POINTER_DECISIONS", 3)
        monkeypatch.setattr(table, "LONGEST_STAGE", 2)
        monkeypatch.setattr(table, "SHARD", 2)


def finished(job, engine=plain, limits=DEFAULT_LIMITS, **options):
    entries = Table(job, Checker(Folder(Path(), limits), engine, **options))
    while not entries.finished:
        entries.advance()
    return entries


def counting(rows, order, literals=(), best=False):
    return Job(rows, order, (literals, None, 0), best)


def widest(job):
    """The most entries after any variable."""
    entries, sizes = Table(job, Checker(Folder(Path()))), []
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(table, "LONGEST_STAGE", 1)
        while not entries.finished:
            entries.advance()
            sizes.append(len(entries))
    return max(sizes)


def assignments(order):
    return map(set, product(*[(x, -x) for x in order]))


def value(measure, true):
    return weight_of_true(measure, Counter(true))


def holds(row, true):
    return value(row, true) >= row[2]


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
    measured = literals(12)
    weights = random.choice([None, [random.randint(0, 3 * scale) for _ in measured]])
    return rows, (measured, weights, 0)


def random_jobs(seed, many):
    """Each with its solutions."""
    random = Random(seed)
    for _ in range(many):
        variables = random.randint(1, 8)
        rows, measure = random_rows(random, variables)
        order = random.sample(range(1, variables + 1), variables)
        solutions = [true for true in assignments(order) if all(holds(row, true) for row in rows)]
        yield Job(rows, order, measure, best=False), solutions


@ENGINES
def test_tallies_and_examples_are_those_of_brute_force(engine, layout):
    sizes = Counter()
    for job, solutions in random_jobs(1, 300):
        expected = Counter(value(job.measure, true) for true in solutions)
        assert finished(job, engine).tally() == expected, job
        best = finished(job._replace(best=True), engine)
        assert best.tally() == dict(sorted(expected.items())[-1:]), job
        if solutions:
            example = {x if x in best.example() else -x for x in job.order}
            assert example in solutions and value(job.measure, example) == max(expected)
        sizes[len(solutions)] += 1
    assert len(sizes) > 40 and 20 < sizes[0] < 200


@ENGINES
def test_no_prices_prune_a_solution_that_reaches_the_floor(engine, layout):
    random, fewer = Random(2), 0
    for job, solutions in random_jobs(2, 300):
        expected = Counter(value(job.measure, true) for true in solutions)
        greatest, job = max(expected, default=0), job._replace(best=True)
        scale, prices = random.randint(1, 4), [random.randint(0, 3) for _ in job.rows]
        reached = finished(job._replace(pruning=Pruning(greatest, scale, prices)), engine)
        assert reached.tally() == dict(sorted(expected.items())[-1:]), (job, scale, prices)
        assert not finished(job._replace(pruning=Pruning(greatest + 1, scale, prices))).tally()
        fewer += reached.visits < finished(job).visits
    assert fewer > 50


def test_prices_see_at_once_that_a_cover_is_too_dear():
    """Each of 20 clauses needs a variable of its own, and stays open until the second half."""
    rows = [([x, x + 20], None, 1) for x in range(1, 21)]
    job = counting(rows, range(1, 41), range(-40, 0), best=True)
    assert finished(job._replace(pruning=Pruning(21, 1, [1] * 20))).visits == 1


def is_connected(nodes, edges):
    graph = networkx.Graph(edges)
    graph.add_nodes_from(nodes)
    return networkx.number_connected_components(graph) <= 1


@ENGINES
def test_a_partition_follows_any_nodes_and_links(engine, layout):
    random, counts = Random(3), set()
    for _ in range(80):
        order, size = random.sample(range(1, 8), 7), random.randint(0, 7)
        literals = [*order, *order, *(-x for x in order)]
        nodes = tuple(random.sample(literals, size))
        links = tuple(
            (one, other, tuple(random.sample(literals, random.choice([0, 0, 1, 2]))))
            for one, other in product(range(size), repeat=2)
            if random.random() < 0.3
        )
        expected = Counter()
        for true in assignments(order):
            present = {node for node in range(size) if nodes[node] in true}
            edges = [(a, b) for a, b, on in links if {a, b} <= present and true.issuperset(on)]
            if is_connected(present, edges):
                expected[value((order, None, 0), true)] += 1
        job = counting([], order, order)._replace(graphs=[Graph(nodes, links)])
        assert finished(job, engine).tally() == expected, job
        counts.add(expected.total())
    assert len(counts) > 20


@ENGINES
def test_mates_follow_paths_and_cycles(engine, layout):
    random = Random(4)
    for _ in range(25):
        size = random.randint(5, 7)
        edges = dict(enumerate(random.choices([*combinations(range(size), 2)], k=9), 1))
        rows = [at_most([x for x in edges if node in edges[x]], 2) for node in range(size)]
        order = random.sample(list(edges), len(edges))
        expected = Counter(
            value((order, None, 0), true)
            for true in assignments(order)
            if all(holds(row, true) for row in rows)
            and is_connected([], [edges[x] for x in true if x > 0])
        )
        graph = Graph(None, tuple((*ends, (x,)) for x, ends in edges.items()))
        job = counting(rows, order, order)._replace(graphs=[graph])
        assert finished(job, engine).tally() == expected, job


def test_threads_give_the_same_tally_and_example_and_tell_of_progress(monkeypatch):
    monkeypatch.setattr(table, "SHARD", 20)
    monkeypatch.setattr(table, "WORTH_TELLING", 0)
    rows = [([x, x + 1, x + 9], None, 1) for x in range(1, 61)]
    job, told = counting(rows, range(1, 70), range(-69, 0), best=True), []
    alone = finished(job, lambda function, _: compiled(function))
    together = finished(
        job, lambda function, _: compiled(function), jobs=3, tell=lambda *a: told.append(a)
    )
    assert (together.tally(), together.example()) == (alone.tally(), alone.example())
    assert together.visits == alone.visits
    assert told[-1][0].startswith("sweep: ") and told[0][1] < 0.5 < told[-1][1] <= 1


@ENGINES
def test_counts_are_exact_far_past_a_word(engine):
    order = range(1, 141)
    by_size = finished(counting([], order, order), engine)
    assert by_size.tally() == {size: comb(140, size) for size in range(141)}
    best = finished(counting([([-x for x in order], None, 70)], order, order, True), engine)
    assert best.tally() == {70: comb(140, 70)} and len(best.example()) == 70


@ENGINES
def test_many_ways_that_merge_at_once_do_not_overflow(engine):
    """Each of 64 states has 2⁶⁰ ways, and they all merge in one step."""
    rows = [([x, 67, 68 + x], None, 1) for x in range(1, 7)]
    assert finished(counting(rows, range(1, 75)), engine).tally() == {0: (4**6 + 3**6) << 61}


def test_fields_are_used_again():
    rows = [([-x, -x - 1], None, 1) for x in range(1, 200)]
    fibonacci = [1, 2]
    while len(fibonacci) <= 200:
        fibonacci.append(sum(fibonacci[-2:]))
    entries = finished(counting(rows, range(1, 201)))
    assert (entries.tally(), entries.shape.state) == ({0: fibonacci[200]}, 1)


def test_clauses_that_end_alike_share_a_bit():
    star = counting([([-x, -21], None, 1) for x in range(1, 21)], range(1, 22))
    assert (finished(star).tally(), widest(star)) == ({0: 2**20 + 1}, 2)


def test_only_the_shortest_of_nested_suffixes_matters():
    nested = counting([([x, *range(7, 7 + x)], None, 1) for x in range(1, 7)], range(1, 13))
    assert widest(nested) == 7


def test_a_gate_counts_no_further_than_it_must():
    gate = counting(definition(21, (range(1, 21), None, 2)), range(1, 22))
    assert (finished(gate).tally(), widest(gate)) == ({0: 2**20}, 3)


def test_a_table_too_large_to_number_is_refused(monkeypatch):
    monkeypatch.setattr(table, "MOST_ENTRIES", 3)
    with pytest.raises(OverLimit, match="more than 3 entries"):
        finished(counting([], range(1, 9), range(1, 9)))


def test_a_shard_that_swells_within_a_stage_is_refused(monkeypatch):
    """The table has 2 entries at most between stages, and 4 within the first."""
    monkeypatch.setattr(table, "UNCOUNTED_ROOM", 0)
    job = counting([([1, 3], None, 1), ([2, 4], None, 1)], range(1, 5))
    with pytest.raises(OverLimit, match="width=3"):
        finished(job, limits=DEFAULT_LIMITS._replace(width=3))


def test_the_back_pointers_count_toward_the_limit():
    order, limits = range(1, 3001), DEFAULT_LIMITS._replace(width=3)
    assert finished(counting([(order, None, 3000)], order), limits=limits).tally() == {0: 1}
    with pytest.raises(OverLimit, match="width=3"):
        finished(counting([(order, None, 3000)], order, best=True), limits=limits)
