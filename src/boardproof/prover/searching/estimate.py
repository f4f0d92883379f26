"""The size of a search, from a few branches at each depth (Rubinstein's stochastic enumeration)."""

from collections.abc import Generator
from random import Random
from typing import NamedTuple

from ...accelerator.engine import fastest
from ...kernel.evidence.bits import ones
from ...kernel.evidence.cases import Case
from ...kernel.evidence.loops import plain
from ...kernel.evidence.search.cases import search_case
from ...kernel.evidence.search.tree import Branch
from ...kernel.folder import Folder
from ..method import Work
from .setup import Pruning, Setup
from .tree import children

SAMPLE = 4  # branches at each depth that outlast their probe
FEW, MOST_TRIES = 12, 24  # branches: a level that is probed whole, and the draws from a larger one
STEEPEST = 5  # the highest power of its free sites by which a branch is taken to grow
DEEPEST_START = 4  # of a hunt, in pieces
HOPELESS = 1e18  # visits, or work
UNLIKELY = 1000  # a dive overestimates by this factor at most once in so many
# The rest are amounts of work.
PROBE = 500
PLAIN_PROBE = 2000  # a search that ends so soon in plain Python needs no compiled loop
HUNT = 20_000
LONG_PROBING = 20_000
LOADING = 30_000  # that loop


class Estimate(NamedTuple):
    pruning: Pruning
    root: Branch  # with the symmetries, unless the search is too small to be worth finding them
    visits: float
    example: list[int] | None = None  # the sites of a solution, if one will do and a probe met it


class Sampled(NamedTuple):
    branch: Branch
    stands_for: float  # so many branches
    free: int  # sites, roughly


def estimating(setup: Setup, pruning: Pruning, folder: Folder) -> Generator[Work, None, Estimate]:
    """Until the estimate is final, what is said to be left is the least that it can come to."""
    plain_work = setup.plain_visit_work(pruning)
    yield Work(0, left=100 * plain_work)  # so that slow visits are probed last
    if budget := int(PLAIN_PROBE / plain_work):
        outcome = search_case(
            setup.walker(pruning, plain, 0), Case(Branch(), folder, budget=budget)
        )
        if outcome is not None:
            example = outcome["example"] if setup.one_will_do else None
            return Estimate(pruning, Branch(), outcome["visits"], example)
    yield Work(PLAIN_PROBE if budget else 0, left=setup.branching_work)
    least = 0.0
    if not setup.tables.circuit.least:  # or else a dive, which ignores it, would be too large
        least = yield from _diving(setup, pruning)
    yield Work(0, left=max(least, LOADING + setup.symmetry_work))
    return (yield from _by_levels(setup, pruning, folder))


def _diving(setup: Setup, pruning: Pruning) -> Generator[Work, None, float]:
    """The least that the work is likely to be, by Knuth's estimate from one random path.

    That takes neither the symmetries nor the compiled loop, which a hopeless search never pays for.
    """
    walker, random = setup.walker(pruning, plain, 0), Random(0)
    branch, least = Branch(), setup.visit_work(pruning) / UNLIKELY / setup.most_symmetries
    while least < HOPELESS and (inside := children(walker, branch).inside):
        branch, least = random.choice(inside)[1], least * len(inside)
        yield Work(setup.branching_work, left=least)
    return least


def _by_levels(setup: Setup, pruning: Pruning, folder: Folder) -> Generator[Work, None, Estimate]:
    """Probe some branches of a level. Those that outlast their probes make the next level."""
    walker, random = setup.walker(pruning, fastest, HOPELESS), Random(0)
    visit_work = setup.visit_work(pruning)
    budget = max(20, int(PROBE / visit_work))
    spent, spent_before = float(setup.symmetry_work), 0.0
    level, visits, at_least = [Sampled(setup.root, 1, setup.tables.size)], 0.0, 0.0
    while level:
        is_sampled = len(level) > FEW
        deeper, finished, unfinished, tries = list[Sampled](), 0.0, list[float](), 0
        for branch, stands_for, _ in _drawn(level, setup, random) if is_sampled else level:
            outcome, tries = search_case(walker, Case(branch, folder, budget=budget)), tries + 1
            if outcome is None:
                inside, rest, free = children(walker, branch)
                for (_, child), sites in zip(inside, free, strict=True):
                    deeper.append(Sampled(child, stands_for, sites))
                if inside:
                    deeper.append(Sampled(rest, stands_for, min(free)))
                unfinished.append(stands_for)
                spent += setup.case_work + setup.branching_work + budget * visit_work
            elif setup.one_will_do and outcome["example"] is not None:
                return Estimate(pruning, setup.root, 0, outcome["example"])
            else:
                finished += stands_for * outcome["visits"]
                spent += setup.case_work + outcome["visits"] * visit_work
            if is_sampled and len(unfinished) >= SAMPLE and tries >= 2 * SAMPLE:
                break
        draws = tries if is_sampled else 1
        visits += finished / draws
        at_least = min(max(at_least, visits + sum(unfinished) / draws * budget), HOPELESS)
        yield Work(int(spent), left=at_least * visit_work)
        if at_least == HOPELESS:
            break
        level = [each._replace(stands_for=each.stands_for / draws) for each in deeper]
        spent, spent_before = 0, spent_before + spent
        if spent_before > LONG_PROBING + at_least * visit_work:  # the tree is deep and narrow
            budget *= 2
    return Estimate(pruning, setup.root, at_least)


def hunting(
    setup: Setup, pruning: Pruning, folder: Folder, work: float
) -> Generator[Work, None, list[int] | None]:
    """Short searches from random branches, for a tenth of the whole one's work. If there are many
    solutions, this returns one long before the whole search would be worth starting."""
    walker, random = setup.walker(pruning, fastest, HOPELESS), Random(0)
    budget = int(HUNT / setup.visit_work(pruning)) + 1
    for _ in range(int(work / 10 / HUNT)):
        branch, spent = Branch(), float(setup.case_work)
        for _ in range(random.randint(1, DEEPEST_START)):
            if inside := children(walker, branch).inside:
                branch, spent = random.choice(inside)[1], spent + setup.branching_work
        outcome = search_case(walker, Case(branch, folder, budget=budget))
        if outcome is not None and outcome["example"] is not None:
            return list(outcome["example"])
        spent += HUNT * (1 if outcome is None else outcome["visits"] / budget)
        yield Work(int(spent), left=work)
    return None


def _drawn(level: list[Sampled], setup: Setup, random: Random) -> list[Sampled]:
    """Draws that favour branches with many free sites, since those are by far the largest. Each is
    weighted as if it alone stood for the level."""
    sizes = [
        stands_for * (1 + free) ** min(setup.tables.most - ones(branch.chosen), STEEPEST)
        for branch, stands_for, free in level
    ]
    total = sum(sizes)
    drawn = random.choices(range(len(level)), sizes, k=MOST_TRIES)
    return [level[i]._replace(stands_for=level[i].stands_for * total / sizes[i]) for i in drawn]
