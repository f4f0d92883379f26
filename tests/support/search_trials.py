"""Random rows with a known symmetry, random evidence for a search of them, and brute force."""

import json
from collections import Counter
from contextlib import suppress
from functools import cache
from itertools import combinations
from pathlib import Path
from random import Random
from typing import NamedTuple

from boardproof.kernel.errors import Rejected
from boardproof.kernel.evidence.checker import Checker
from boardproof.kernel.evidence.loops import plain
from boardproof.kernel.evidence.search.bounds import BOUNDS
from boardproof.kernel.evidence.search.evidence import read_search
from boardproof.kernel.evidence.search.run import searched
from boardproof.kernel.evidence.search.tree import Branch
from boardproof.kernel.folder import Folder
from boardproof.kernel.limits import DEFAULT_LIMITS
from boardproof.kernel.statement.model import Connectivity, Model
from boardproof.kernel.statement.problem import ground
from boardproof.kernel.statement.rows import Sum, at_least, at_most, weighted_at_least


class InMemory(Folder):
    """A file's name is its content: here, a list of steps."""

    def lines(self, name):
        return [json.dumps(step).encode() for step in name]


class Trial(NamedTuple):
    model: Model
    measure: Sum
    symmetries: list
    tally: dict  # by brute force


def stones(size, rows=(), limits=DEFAULT_LIMITS):
    """A model with so many variables, and only these rows."""
    spec = {"board": {"size": [1, size]}, "pieces": ["stone"], "rules": []}
    return ground(spec, limits).model.with_rows(rows)


def brute_force(model, measure, most):
    """The tally of the solutions with at most so many pieces, from the model's own evaluation."""
    tally = Counter()
    for size in range(most + 1):
        for true in map(frozenset, combinations(range(1, model.placement_variables + 1), size)):
            if model.allows(true):
                tally[measure.value(model.values(true))] += 1
    return dict(tally)


@cache
def narrow(seed):
    """Up to 10 variables, and rows of every shape, each with its images under a small group."""
    rng = Random(seed)
    height, width = rng.choice([(1, 1), (1, 4), (1, 7), (2, 3), (2, 4), (3, 3), (2, 5), (1, 8)])
    size, cells = height * width, [(r, c) for r in range(height) for c in range(width)]
    downs, alongs = (range(rng.choice([1, length])) for length in (height, width))
    signs = rng.choice([[1], [1, -1]])
    group = [
        [(r + down) % height * width + (sign * c + along) % width for r, c in cells]
        for down in downs
        for along in alongs
        for sign in signs
    ]
    model, everything = stones(size), list(range(1, size + 1))

    def some(least, most):
        return rng.sample(everything, min(size, rng.randint(least, most)))

    def formula(depth):
        """A literal, or (formulas, threshold)."""
        if not depth or rng.random() < 0.4:
            return rng.choice([1, 1, -1]) * rng.choice(everything)
        inputs = [formula(depth - 1) for _ in range(rng.randint(1, 4))]
        return inputs, rng.choice([1, 1, 2, len(inputs)]), rng.choice([1, -1])

    def literal(part, image):
        if type(part) is int:
            return (image[abs(part) - 1] + 1) * (1 if part > 0 else -1)
        return part[2] * model.gate([literal(each, image) for each in part[0]], part[1])

    def cap(variables, most):
        return [-x for x in variables], len(variables) - most

    shapes = [
        lambda: cap(some(2, 3), 1),
        lambda: cap(some(2, 3), 1),
        lambda: cap(some(3, 6), rng.randint(2, 3)),
        lambda: (some(2, 5), 1),
        lambda: (some(2, 5), 1),
        lambda: (some(3, 6), rng.randint(2, 3)),
        lambda: ([*some(1, 4), -rng.choice(everything)], 1),
        lambda: cap(everything, rng.randint(1, 5)),
        lambda: cap(everything, rng.randint(2, 4)),
        lambda: (everything, rng.randint(1, 4)),
        lambda: (everything, rng.randint(2, 3)),
        lambda: ([formula(0)], 1),
        lambda: ([formula(0) for _ in range(4)], rng.randint(1, 3)),
        lambda: ([formula(2) for _ in range(rng.randint(1, 3))], 1),
    ]
    for shape in rng.choices(shapes, k=rng.randint(0, 4) + 8 // len(group) // 2):
        parts, least = shape()
        weights = None
        if rng.random() < 0.2:
            weights = [rng.choice([2, 2, 2, 3, 4, 7]) for _ in parts]
            least = 2 * least + rng.randint(-1, 1)
        for image in group:
            literals = [literal(part, image) for part in parts]
            model.require(weighted_at_least(literals, weights, least))
    parts = [formula(1) for _ in range(rng.randint(1, 3))]
    general = [literal(part, image) for part in parts for image in group]
    literals = rng.choice([[], everything, [-x for x in everything], general, general])
    weights = rng.choice([None, [3] * len(literals)])
    if literals is general and weights:
        weights = [weight for _ in parts for weight in [rng.randint(1, 9)] * len(group)]
    measure = Sum(literals, weights)
    return Trial(
        model, measure, [[image, [0]] for image in group], brute_force(model, measure, size)
    )


@cache
def wide(seed):
    """More sites or needs than a word has bits, or gains of more than seven digits."""
    rng = Random(seed)
    size, room, needs = rng.choice([(66, 2, 6), (130, 2, 3), (11, 4, 50), (12, 3, 110)])
    everything, mirror = list(range(1, size + 1)), list(reversed(range(size)))
    rows = [at_most(everything, room), at_least(everything, rng.randint(0, 2))]
    hub = [size] * (rng.random() < 0.5)
    rows += [at_least({*rng.sample(everything, size * 2 // 3), *hub}, 1) for _ in range(needs)]
    rows += [at_most(rng.sample(everything, 2 + size // 8), 1) for _ in range(3)]
    rows += [at_least([*rng.sample(everything[1:], size // 2), -1], 1)]
    rows += [at_least([size, size, -2, -3], 2)] * (rng.random() < 0.5)
    rows += [at_least([(size + 1) * x // abs(x) - x for x in xs], k) for xs, _, k in rows]
    model, measure = stones(size, rows), Sum(rng.choice([everything, [1, 1, size, size]]))
    return Trial(model, measure, [[mirror, [0]]], brute_force(model, measure, room))


def _with_some_rows(model, rng):
    """A trial with no symmetry, once a few caps and needs are added."""
    everything = list(range(1, model.placement_variables + 1))
    rows = [
        at_most(rng.sample(everything, 1), 0),
        at_most(rng.sample(everything, 2), 1),
        at_most(everything, rng.randint(2, 5)),
        at_least(rng.sample(everything, 3), 1),
        at_least(everything, rng.randint(1, 4)),
    ]
    model, measure = model.with_rows(row for row in rows if rng.random() < 0.3), Sum(everything)
    return Trial(model, measure, [], brute_force(model, measure, len(everything)))


@cache
def private(seed):
    """Rows that ask for private sets, and some that only nearly have that shape."""
    rng, model, everything = Random(seed), stones(7), range(1, 8)
    sets = [rng.sample(everything, rng.randint(1, 4)) for _ in range(rng.randint(2, 6))]
    for owner in rng.choices(everything, k=rng.randint(1, 8)):
        own = [each for each in sets if rng.random() < (0.8 if owner in each else 0.05)]
        crowded = [model.gate(each, rng.choice([2] * 12 + [3])) for each in own]
        more = rng.choices([[], [rng.choice(everything)], [-rng.choice(everything)]], [12, 1, 1])[0]
        literals = {-owner, *more, *(-gate for gate in crowded)}
        model.require(at_least(literals, rng.choice([1] * 12 + [2])))
    return _with_some_rows(model, rng)


@cache
def paired(seed):
    """Caps on pairs, and some rows that only nearly have that shape."""
    rng, model = Random(seed), stones(7)
    pairs = rng.sample(list(combinations(range(1, 8), 2)), 21)
    for start in range(0, rng.randint(1, 18), 4):
        own = pairs[start : start + rng.choice([3, 4, 4, 4, 5])]  # five share one with the next
        own += rng.choices([[], own[:1], [(1, 2, 3)], [(1, -2)]], [12, 1, 1, 1])[0]
        model.require(at_most([model.all_of(pair) for pair in own], rng.choice([1] * 6 + [2])))
    return _with_some_rows(model, rng)


@cache
def connected(seed):
    """One or two connections: among pieces, with lines, or along moves."""
    rng, model = Random(seed), stones(7)
    for _ in range(rng.choice([1, 1, 2])):
        variables = rng.sample(range(1, 8), rng.choice([4, 6, 7, 7]))
        if rng.random() < 0.5:
            pairs = combinations(range(len(variables)), 2)
            links = [(one, other, ()) for one, other in pairs if rng.random() < 0.3]
            line = rng.sample(range(len(variables)), rng.choice([0, 3]))
            links += [(member, len(variables), ()) for member in line]
            nodes = [*variables, model.any_of(variables[member] for member in line)]
        else:
            ends = rng.sample(list(combinations(range(6), 2)), len(variables))
            links = [(*pair, (move,)) for pair, move in zip(ends, variables, strict=True)]
            at = [[move for *pair, (move,) in links if node in pair] for node in range(6)]
            nodes = [model.any_of(moves) for moves in at]
            if rng.random() < 0.3:  # one node is always present
                model.require(at_least(at[0], 1))
                nodes[0] = model.all_of([])
        model.connections.append(Connectivity(tuple(nodes), tuple(links)))
    return _with_some_rows(model, rng)


def evidence_for(trial, rng):
    """Random advice, some of the symmetries, and a random tree."""
    variables = range(1, trial.model.placement_variables + 1)
    spec = {"steps": [], "rows": [], "order": rng.sample(variables, len(variables)), "tree": []}
    spec["bounds"] = [bound for bound in BOUNDS if rng.random() < 0.5]
    spec["early"], spec["visits"] = rng.choice([0, 1, 2, 5, 10**30]), []
    spec["symmetries"] = [each for each in trial.symmetries if rng.random() < 0.8]
    pending = [Branch([trial.model.images(*element) for element in spec["symmetries"]])]
    splits = rng.choice([0, 1, 3, 8])
    while pending:
        branch = pending.pop()
        undecided = [x for x in variables if not (branch.chosen | branch.excluded) >> x & 1]
        if splits and undecided and rng.random() < 0.8:
            variable, splits = rng.choice(undecided), splits - 1
            spec["tree"].append(variable)
            pending += reversed(branch.split(variable))
        else:
            spec["tree"].append(0)
    return spec


def tally_of(model, spec, measure=None, engine=plain, one_will_do=False):
    evidence = read_search(spec | {"steps": "steps"})._replace(steps=spec["steps"])
    checker = Checker(InMemory(Path()), engine)
    return searched(checker, model, evidence, measure or Sum(), one_will_do)


def is_right(trial, seed, engines=(plain,)):
    """Whether each engine gives the tally, and sees if it is empty."""
    spec = evidence_for(trial, Random(seed))
    for engine in engines:
        if tally_of(trial.model, spec, trial.measure, engine) != trial.tally:
            return False
        empty = False
        with suppress(Rejected):
            empty = tally_of(trial.model, spec, trial.measure, engine, one_will_do=True) == {}
        if empty != (not trial.tally):
            return False
    return True
