"""The top of a search: a tree that the evidence gives, which branches on orbits of sites."""

from collections.abc import Iterable, Iterator, Sequence
from math import prod
from typing import NamedTuple

from ...errors import OverLimit, Rejected
from ..bits import ones, set_of
from .shapes import LARGEST


class Branch(NamedTuple):
    """The solutions that have every chosen site and no excluded one.

    Each counts for `weight`, divided by its number of pieces in each of the orbits. The symmetries
    keep the set of those solutions, and what each counts for.
    """

    symmetries: Sequence[Sequence[int]] = ()  # permutations of the sites
    chosen: int = 0
    excluded: int = 0
    orbits: tuple[int, ...] = ()

    @property
    def weight(self) -> int:
        return prod(map(ones, self.orbits))

    def orbit(self, site: int) -> int:
        found = [site]
        for member in found:
            found += {symmetry[member] for symmetry in self.symmetries}.difference(found)
        return set_of(found)

    def split(self, site: int) -> tuple["Branch", "Branch"]:
        """The solutions that meet this site's orbit, moved so as to hold it, and the others."""
        if (self.chosen | self.excluded) >> site & 1:
            raise Rejected("search: the tree branches on a variable that it has already decided")
        orbit = self.orbit(site)
        if self.weight * ones(orbit) >= LARGEST:
            raise OverLimit("search: a case has too many orbits above it")
        inside = Branch(
            [symmetry for symmetry in self.symmetries if symmetry[site] == site],
            self.chosen | 1 << site,
            self.excluded,
            (*self.orbits, orbit) if ones(orbit) > 1 else self.orbits,
        )
        return inside, self._replace(excluded=self.excluded | orbit)

    def as_case(self) -> "Branch":
        return self._replace(symmetries=())


def leaves(root: Branch, tree: Iterable[int | None]) -> Iterator[Branch]:
    """The tree is in prefix order: a site is followed by its two subtrees, and None is a leaf."""
    pending = [root]
    for site in tree:
        if not pending:
            raise Rejected("search: the tree goes on after its last case")
        if site is None:
            yield pending.pop().as_case()
        else:
            pending += reversed(pending.pop().split(site))
    if pending:
        raise Rejected("search: the tree lacks a case")
