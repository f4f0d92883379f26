"""The top of a search, split into cases that are worth handing to a worker."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

from ...kernel.evidence.search.cases import Branch, Walker
from .setup import children

MOST_CASES = 5000  # at first; one that runs too long is split again
MOST_TRIED = 1000  # cases, past which none is split just for its symmetries
CASES = 64  # are wanted,
SHORTEST, LONGEST = 30_000, 2_000_000  # each of so much work


@dataclass
class Tree:
    branch: Branch
    below: list[tuple[int, "Tree"]] = field(default_factory=list)  # a spot, and its subtree
    rest: "Tree | None" = None
    visits: int = 0  # of a leaf that has been searched

    def grow(self, search: Walker) -> list["Tree"]:
        """Split a leaf, and return the new leaves. There are none if it cannot be split."""
        found, rest = children(search, self.branch)
        if not found:
            return []
        self.below, self.rest = [(spot, Tree(branch)) for spot, branch in found], Tree(rest)
        return [*(tree for _, tree in self.below), self.rest]

    def prefix_order(self) -> Iterator[tuple[int | None, "Tree"]]:
        """Each spot with the tree that it splits, and None with each leaf."""
        pending: list[tuple[int | None, Tree]] = [(None, self)]
        while pending:
            spot, tree = pending.pop()
            if spot is not None or tree.rest is None:
                yield spot, tree
                continue
            pending.append((None, tree.rest))
            for spot, inside in reversed(tree.below):
                pending += [(None, inside), (spot, tree)]


def first_cases(
    root: Tree, search: Walker, work: float, quick: Callable[[Branch], bool]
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
            new = tree.grow(search) if worth else []
            deeper += new
            done += not new
        level = deeper
    return [tree for spot, tree in root.prefix_order() if spot is None]


def symmetries_needed(root: Tree) -> list[tuple[int, ...]]:
    """Few of the symmetries, which still make each orbit of the tree."""
    needed: dict[tuple[int, ...], None] = {}
    for spot, tree in root.prefix_order():
        if spot is None or not tree.branch.symmetries:
            continue
        usable = sorted(map(tuple, tree.branch.symmetries), key=lambda one: one not in needed)
        orbit, generators = {spot}, []
        while more := next((p for p in usable if any(p[x] not in orbit for x in orbit)), None):
            generators.append(more)
            while new := {p[x] for p in generators for x in orbit} - orbit:
                orbit |= new
        needed |= dict.fromkeys(generators)
    return list(needed)
