"""Caps on pairs: "at most one of these pairs of sites is chosen whole".

As a row, that is all but one of some gates for "not both of two". A rule that vectors or distances
differ has such a row for each vector or distance.
"""

from array import array
from collections.abc import Iterable
from typing import Any, NamedTuple

from ...statement.rows import Row
from ..bits import FrozenSets, members, ones
from .shapes import Numbering

Pair = tuple[int, ...]  # two sites, the lesser first


class PairCaps(NamedTuple):
    """The caps are numbered from 1. Cap 0 has no pair, and stands for "no cap"."""

    cap_count: int
    size: int  # the number of sites
    cap_of: Any  # at one site × size + another: the cap that has this pair
    partners: FrozenSets  # at cap × size + site: the sites with which it makes a pair of that cap


def find_pair_caps(rows: Iterable[Row], numbering: Numbering) -> tuple[list[list[Pair]], list[Row]]:
    """The pairs of each such row, and the other rows. No pair is in two of the former."""
    found, taken, others = list[list[Pair]](), set[Pair](), []
    allowed = numbering.model.board.limits.stored // 4  # words, past which the circuit takes over
    for row in rows:
        words = numbering.size * (numbering.size + len(found) * (1 + numbering.size // 64))
        pairs = _pairs_of(row, numbering) if words <= allowed else None
        if pairs and taken.isdisjoint(pairs):
            found.append(pairs)
            taken.update(pairs)
        else:
            others.append(row)
    return found, others


def _pairs_of(row: Row, numbering: Numbering) -> list[Pair] | None:
    """If the row has this shape, its pairs that have no barred variable."""
    gates, weights, least = row
    if weights is not None or least != len(gates) - 1:
        return None
    pairs = []
    for gate in gates:
        both = [-x for x in numbering.inputs(gate, 1) or ()]
        if len(both) != 2 or not numbering.are_placements(both):
            return None
        if numbering.barred.isdisjoint(both):
            pairs.append(tuple(sorted(numbering.site[x] for x in both)))
    return pairs


def pair_tables(found: list[list[Pair]], size: int, width: int) -> PairCaps:
    if not found:
        return PairCaps(0, size, array("q"), FrozenSets(width, []))
    cap_of, partners = array("q", [0]) * size**2, [0] * ((len(found) + 1) * size)
    for cap, pairs in enumerate(found, 1):
        for one, other in pairs:
            cap_of[one * size + other] = cap_of[other * size + one] = cap
            partners[cap * size + one] |= 1 << other
            partners[cap * size + other] |= 1 << one
    return PairCaps(len(found), size, cap_of, FrozenSets(width, partners))


def keep_pair_caps(caps: PairCaps, earlier: int, free: int, site: int) -> tuple[bool, int]:
    """`site` has just joined the `earlier` ones. Whether the caps hold, and what stays free."""
    size = caps.size
    for one in members(earlier):
        filled = caps.cap_of[one * size + site]
        of_site = caps.partners[filled * size + site]
        if ones(of_site & earlier) > 1:
            return False, free
        free &= ~of_site
        for other in members(earlier):
            free &= ~caps.partners[filled * size + other]
            if other < one:
                free &= ~caps.partners[caps.cap_of[one * size + other] * size + site]
    return True, free
