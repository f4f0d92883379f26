"""Which methods are tried, and what share of the time each gets.

A method that can estimate its work has a large share, since it runs only once it is the cheapest.
"""

from collections.abc import Sequence
from typing import NamedTuple

SECOND = 1_000_000  # units of work


class Entry(NamedTuple):
    method: str  # a module of `methods`
    share: float = 1
    apart: bool = False  # with two cores, a goal that is not settled at once runs it on the second
    start: int = 0  # the work that it counts as having spent before it begins
    to_find: float = 0  # another share, where any solution will do


class Plan(NamedTuple):
    best: Sequence[Entry]  # to find a solution, or the best one
    listing: Sequence[Entry]  # to count the solutions one by one
    tallying: Sequence[Entry] = ()  # to count them otherwise
    listing_work: int = 0  # the most to spend on listing a few solutions after tallying them


LOADING = SECOND // 8  # a compiled loop, with the modules that prepare for it
WITNESSES = [
    Entry("greedy", 16),
    Entry("local_search", 0.7, apart=True, start=SECOND // 64, to_find=4),
]
BY_SOLVER = [Entry("cdcl", 1), Entry("cubes", 0.3)]
BEST = [
    *WITNESSES,
    Entry("matching", 32),
    Entry("counting_bound", 16),
    Entry("branch_and_cut", 3, start=SECOND // 100, to_find=1),
    Entry("cdcl", 0.5, start=SECOND // 80, to_find=4),
    Entry("cubes", 0.1),
    Entry("search", 6, apart=True, start=LOADING),
    Entry("sweep", 6, apart=True, start=LOADING),
    Entry("pruned_sweep", 6, apart=True, start=LOADING),
    Entry("product", 6, apart=True, start=LOADING),
    Entry("regular", 0.7, apart=True, start=LOADING // 2),
]
TALLYING = [
    Entry("sweep", 8),
    Entry("search", 8),
    Entry("pruned_sweep", 4),
    Entry("product", 8),
    Entry("components", 5),
]
# The solver goes first, as it settles most puzzles before a tally is set up.
LISTING = [Entry("cdcl", 1, start=-SECOND // 50), Entry("cubes", 0.1)]
PLANS = {
    "any": Plan(BEST, LISTING, TALLYING, listing_work=SECOND // 5),
    "list": Plan(BEST, BY_SOLVER),
    "lrat": Plan([*WITNESSES, *BY_SOLVER], BY_SOLVER),
}
