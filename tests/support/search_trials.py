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
from boardproof.kernel.evidence.bits import members, ones
from boardproof.kernel.evidence.cases import Case
from boardproof.kernel.evidence.checker import Checker
from boardproof.kernel.evidence.loops import plain
from boardproof.kernel.evidence.search.cases import BOUNDS, Branch, Search, search_case
from boardproof.kernel.evidence.search.run import searched
from boardproof.kernel.evidence.search.tables import tables_of, unbarred
from boardproof.kernel.evidence.search.walk import walk
from boardproof.kernel.evidence.unfolding import unfolded
from boardproof.kernel.folder import Folder
from boardproof.kernel.limits import DEFAULT_LIMITS
from boardproof.kernel.statement.model import Model
from boardproof.kernel.statement.problem import ground
from boardproof.kernel.statement.rows import at_least, at_most


class InMemory(Folder):
    """A file's name is its content: here, a list of steps."""

    def lines(self, name):
        return [json.dumps(step).encode() for step in name]


class Trial(NamedTuple):
    model: Model
    measure: list
    symmetries: list
    tally: dict  # by brute force


def stones(size, rows=(), limits=DEFAULT_LIMITS):
    """A model with so many variables, and only these rows."""
    spec = {"board": {"size": [1, size]}, "pieces": ["stone"], "rules": []}
    return ground(spec, limits).model.with_rows(rows)


def brute_force(model, measure, most):
    """The tally of the solutions with at most so many pieces. It reads only rows and gates."""
    tally, rows = Counter(), list(model.rows)

    def count(literals):
        return sum([(abs(x) in true) == (x > 0) for x in literals])

    for size in range(most + 1):
        for true in map(set, combinations(range(1, model.placement_variables + 1), size)):
            for (literals, least), gate in model.gates.items():
                true |= {gate} if count(literals) >= least else set()
            if all(count(literals) >= least for literals, least in rows):
                tally[count(measure)] += 1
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

    shapes = [
        lambda: at_most(some(2, 3), 1),
        lambda: at_most(some(2, 3), 1),
        lambda: at_most(some(3, 6), rng.randint(2, 3)),
        lambda: (some(2, 5), 1),
        lambda: (some(2, 5), 1),
        lambda: (some(3, 6), rng.randint(2, 3)),
        lambda: ([*some(1, 4), -rng.choice(everything)], 1),
        lambda: at_most(everything, rng.randint(1, 5)),
        lambda: at_most(everything, rng.randint(2, 4)),
        lambda: (everything, rng.randint(1, 4)),
        lambda: (everything, rng.randint(2, 3)),
        lambda: ([formula(0)], 1),
        lambda: ([formula(0) for _ in range(4)], rng.randint(1, 3)),
        lambda: ([formula(2) for _ in range(rng.randint(1, 3))], 1),
    ]
    for shape in rng.choices(shapes, k=rng.randint(0, 4) + 8 // len(group) // 2):
        parts, least = shape()
        for image in group:
            model.require(at_least([literal(part, image) for part in parts], least))
    parts = [formula(1) for _ in range(rng.randint(1, 3))]
    general = [literal(part, image) for part in parts for image in group]
    measure = rng.choice([[], everything, [-x for x in everything], general])
    return Trial(
        model, measure, [[image, [0]] for image in group], brute_force(model, measure, size)
    )


@cache
def wide(seed):
    """More spots or needs than a word has bits, or gains of more than seven digits."""
    rng = Random(seed)
    size, room, needs = rng.choice([(66, 2, 6), (130, 2, 3), (11, 4, 50), (12, 3, 110)])
    everything, mirror = list(range(1, size + 1)), list(reversed(range(size)))
    rows = [at_most(everything, room), at_least(everything, rng.randint(0, 2))]
    hub = [size] * (rng.random() < 0.5)
    rows += [at_least({*rng.sample(everything, size * 2 // 3), *hub}, 1) for _ in range(needs)]
    rows += [at_most(rng.sample(everything, 2 + size // 8), 1) for _ in range(3)]
    rows += [at_least([*rng.sample(everything[1:], size // 2), -1], 1)]
    rows += [at_least([size, size, -2, -3], 2)] * (rng.random() < 0.5)
    rows += [at_least([(size + 1) * x // abs(x) - x for x in xs], k) for xs, k in rows]
    model, measure = stones(size, rows), rng.choice([everything, [1, 1, size, size]])
    return Trial(model, measure, [[mirror, [0]]], brute_force(model, measure, room))


def evidence_for(trial, rng, engine=plain, **given):
    """Random choices, but for those `given`, with the visits that they lead to."""
    model, rows = trial.model, unfolded(trial.model)
    order = unbarred(model, rows)
    rng.shuffle(order)
    spec = {"steps": [], "rows": [], "order": order, "tree": [], "visits": []}
    spec["bounds"] = [bound for bound in BOUNDS if rng.random() < 0.5]
    spec["early"] = rng.choice([0, 1, 2, 5, 10**30])
    spec["symmetries"] = [each for each in trial.symmetries if rng.random() < 0.8]
    spec |= given
    spots = {x: spot for spot, x in enumerate(spec["order"])}
    images = [model.images(*element) for element in spec["symmetries"]]
    tables, root = tables_of(model, rows, spec["order"], trial.measure)
    search = Search(tables, spec["bounds"], spec["early"], False, engine(walk, 0))
    pending = [Branch(root, [[spots[image[x]] for x in spots] for image in images])]
    splits = rng.choice([0, 1, 3, 8])
    while pending:
        branch = pending.pop()
        free = list(members(branch.node.free)) * (ones(branch.node.chosen) < tables.room)
        if splits and free and rng.random() < 0.8:
            spot, splits = rng.choice(free), splits - 1
            spec["tree"].append(spec["order"][spot])
            pending += reversed(branch.split(tables, spot))
        else:
            spec["tree"].append(0)
            spec["visits"].append(search_case(search, Case(0, (branch, 10**6), None))["visits"])
    return spec


def tally_of(model, spec, measure=(), engine=plain, one_will_do=False):
    return searched(Checker(InMemory(Path()), engine), model, spec, measure, one_will_do)


def is_right(trial, seed, engines=(plain,)):
    """Whether each engine, on evidence from the first, gives the tally and sees if it is empty."""
    spec = evidence_for(trial, Random(seed), engines[0])
    for engine in engines:
        if tally_of(trial.model, spec, trial.measure, engine) != trial.tally:
            return False
        empty = False
        with suppress(Rejected):
            empty = tally_of(trial.model, spec, trial.measure, engine, one_will_do=True) == {}
        if empty != (not trial.tally):
            return False
    return True
