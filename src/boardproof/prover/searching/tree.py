"""The top of a search, split into cases that are worth handing to a worker."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from itertools import count
from math import inf
from typing import NamedTuple

from ...kernel.evidence.bits import members, ones
from ...kernel.evidence.search.cases import Walker
from ...kernel.evidence.search.tree import Branch
from ...kernel.evidence.search.walk import next_branch, visit

MOST_CASES = 5000  # at first; one that runs too long is split again
MOST_TRIED = 1000  # cases, past which none is split just for its symmetries
CASES = 64  # are wanted,
SHORTEST, LONGEST = 30_000, 2_000_000  # each of so much work


class Children(NamedTuple):
    inside: list[tuple[int, Branch]]  # each site that is branched on, with the branch that has it
    rest: Branch  # which has none of them
    free: list[int]  # for each of the former, roughly how many sites are free


def children(walker: Walker, branch: Branch) -> Children:
    """Branch as the kernel would, but orbit by orbit.

    This is plain Python, so it leaves the circuit to the cases.
    """
    tables, depth, found = walker.tables, ones(branch.chosen), Children([], branch, [])
    if (stack := walker._replace(early=0).stack(branch)) is None:
        return found
    visit(tables, stack, walker.no_leaves(branch), depth)
    free = stack.free[depth]
    if branch.symmetries and stack.branches[depth]:  # the need with the fewest orbits is best
        needs = members(stack.unmet[depth] & stack.in_force[depth])
        options = [stack.branches[depth], *(tables.needs.sites[need] & free for need in needs)]
        stack.branches[depth] = _with_fewest_orbits(options, branch)
    while stack.branches[depth]:
        site = next_branch(stack, depth)
        inside, branch = branch.split(site)
        found.inside.append((site, inside))
        found.free.append(ones(free & tables.caps.compatible[site]))
        stack.branches[depth] &= ~branch.excluded
        free &= ~branch.excluded
    return found._replace(rest=branch)


def _with_fewest_orbits(options: list[int], branch: Branch) -> int:
    """The first of the sets of sites that meet fewest orbits."""
    least_image = list(map(min, count(), *branch.symmetries))  # a group gives each orbit one
    best, fewest = 0, inf
    for sites in options:
        orbits = set()
        for site in members(sites):
            orbits.add(least_image[site])
            if len(orbits) >= fewest:
                break
        else:
            best, fewest = sites, len(orbits)
    return best


@dataclass
class Tree:
    branch: Branch
    below: list[tuple[int, "Tree"]] = field(default_factory=list)  # a site, and its subtree
    rest: "Tree | None" = None
    visits: int = 1  # of a leaf, once it has been searched

    def grow(self, walker: Walker) -> list["Tree"]:
        """Split a leaf, and return the new leaves. There are none if it cannot be split."""
        found, rest, _ = children(walker, self.branch)
        if not found:
            return []
        self.below, self.rest = [(site, Tree(branch)) for site, branch in found], Tree(rest)
        return [*(tree for _, tree in self.below), self.rest]

    def prefix_order(self) -> Iterator[tuple[int | None, "Tree"]]:
        """Each site with the tree that it splits, and None with each leaf."""
        pending: list[tuple[int | None, Tree]] = [(None, self)]
        while pending:
            site, tree = pending.pop()
            if site is not None or tree.rest is None:
                yield site, tree
                continue
            pending.append((None, tree.rest))
            for site, inside in reversed(tree.below):
                pending += [(None, inside), (site, tree)]


def first_cases(
    root: Tree, walker: Walker, work: float, quick: Callable[[Branch], bool]
) -> list[Tree]:
    """Grow the tree level by level. The cases do not depend on the number of workers.

    A case makes no use of its symmetries, so one that has any is split unless it is `quick`.
    """
    wanted = min(max(work / CASES, SHORTEST), LONGEST)
    level, done = [root], 0
    while level:
        share, deeper = work / (len(level) + done / 8), list[Tree]()
        for tree in level:
            known = done + len(deeper)
            symmetric = known < MOST_TRIED and tree.branch.symmetries
            worth = known < MOST_CASES if share > wanted else symmetric and not quick(tree.branch)
            new = tree.grow(walker) if worth else []
            deeper += new
            done += not new
        level = deeper
    return [tree for site, tree in root.prefix_order() if site is None]


def symmetries_needed(root: Tree) -> list[tuple[int, ...]]:
    """Few of the symmetries, which still make each orbit of the tree."""
    needed: dict[tuple[int, ...], None] = {}
    for site, tree in root.prefix_order():
        if site is None or not tree.branch.symmetries:
            continue
        usable = sorted(map(tuple, tree.branch.symmetries), key=lambda one: one not in needed)
        orbit, generators = {site}, []
        while more := next((p for p in usable if any(p[x] not in orbit for x in orbit)), None):
            generators.append(more)
            while new := {p[x] for p in generators for x in orbit} - orbit:
                orbit |= new
        needed |= dict.fromkeys(generators)
    return list(needed)
