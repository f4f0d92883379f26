"""The size of a search, from a few branches at each depth (Rubinstein's stochastic enumeration)."""

from collections.abc import Iterator
from random import Random
from typing import NamedTuple

from ...kernel.data import Json
from ...kernel.evidence.bits import ones
from ...kernel.evidence.cases import Case
from ...kernel.evidence.search.cases import Branch, search_case
from ...kernel.folder import Folder
from .setup import Pruning, Setup, children

SAMPLE = 4  # branches at each depth that outlast their probe
FEW, MOST_TRIES = 12, 24
STEEPEST = 5
PROBE_NANOSECONDS = 500_000
PLAIN_NANOSECONDS = 15_000  # a search that would take so long compiled needs no compiling
OVERHEAD = 600  # work, to set a probe up
Level = list[tuple[Branch, float]]


class Estimate(NamedTuple):
    work: float  # of the whole search; until it is `final`, at least so much
    final: bool
    spent: int  # on the last probes
    pruning: Pruning
    example: Json = None  # the spots of a solution that a probe met


def estimates(setup: Setup, folder: Folder) -> Iterator[Estimate]:
    """Rising estimates. Each way of pruning is probed only while it seems the cheapest."""
    probes = [_probes(setup, pruning, folder) for pruning in setup.choices()]
    latest = [Estimate(0, False, 0, Pruning([], 0))] * len(probes)
    while not latest[cheapest := min(range(len(probes)), key=lambda i: latest[i][:2])].final:
        latest[cheapest] = next(probes[cheapest])
        yield latest[cheapest]._replace(work=min(each.work for each in latest), final=False)
    yield latest[cheapest]._replace(spent=0)


def _probes(setup: Setup, pruning: Pruning, folder: Folder) -> Iterator[Estimate]:
    nanoseconds, random = setup.nanoseconds(pruning), Random(0)
    yield Estimate(nanoseconds / 50, False, 0, pruning)  # so that slow visits are probed last
    budget = PLAIN_NANOSECONDS // nanoseconds
    outcome = budget and search_case(
        setup.search(pruning, 0), Case(setup.root, folder, budget=budget)
    )
    if outcome:
        yield Estimate(outcome["visits"] * nanoseconds / 1000, True, 0, pruning, outcome["example"])
    search, budget = setup.search(pruning, 1 << 40), max(20, PROBE_NANOSECONDS // nanoseconds)
    level, visits, work = [(setup.root, 1.0)], 0.0, 0.0  # each branch stands for so many
    while True:
        deeper, example, finished, unfinished, tries = [], None, 0.0, list[float](), 0
        for tries, (branch, weight) in enumerate(_sample(level, setup.tables.room, random), 1):
            outcome = search_case(search, Case(branch, folder, budget=budget))
            if outcome is not None:
                example = example if outcome["example"] is None else outcome["example"]
                finished += weight * outcome["visits"]
            else:
                found, rest = children(search, branch)
                deeper += [(child, weight) for _, child in [*found, (0, rest)] if found]
                unfinished.append(weight)
            if len(level) > FEW and len(unfinished) >= SAMPLE and tries >= 2 * SAMPLE:
                break
        share = tries if len(level) > FEW else 1
        visits += finished / share
        work = max(work, (visits + sum(unfinished) / share * budget) * nanoseconds / 1000)
        spent = tries * (OVERHEAD + len(setup.tables.circuit.side) // 2)
        spent += len(unfinished) * budget * nanoseconds // 1000
        yield Estimate(work, not deeper, spent, pruning, example)
        level = [(child, weight / share) for child, weight in deeper]


def _sample(level: Level, room: int, random: Random) -> Level:
    """All of a small level. Or else draws that favour branches with many free spots, since those
    are by far the largest, each weighted as if it alone stood for the level."""
    if len(level) <= FEW:
        return level
    sizes = [
        weight * (1 + ones(branch.node.free)) ** min(room - ones(branch.node.chosen), STEEPEST)
        for branch, weight in level
    ]
    drawn, total = random.choices(range(len(level)), sizes, k=MOST_TRIES), sum(sizes)
    return [(level[i][0], level[i][1] * total / sizes[i]) for i in drawn]
