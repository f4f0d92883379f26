"""Pruning that is worth its time only for some problems, so the evidence says which to use."""

from ..bits import Sets, lowest, members, ones
from .circuit import BROKEN, Values, evaluate
from .tables import Tables

BOUNDS = ("gain", "cliques", "lookahead")
DIGITS = 7  # binary ones, of a gain


def by_gain(tables: Tables, gains: Sets, depth: int, free: int, open_needs: int) -> tuple[int, int]:
    """The sites that, with the best of the others, could meet all the needs. And the *leaders*,
    which meet at least an even share of them, as one of the pieces to come must.

    A site's *gain* is the number of open needs that it is in. The gains are added up for all sites
    at once, and kept as a set for each binary digit.
    """
    d0 = d1 = d2 = d3 = d4 = d5 = d6 = overflow = free ^ free
    for need in members(open_needs):
        carry = tables.needs.sites[need]
        d0, carry = d0 ^ carry, d0 & carry
        d1, carry = d1 ^ carry, d1 & carry
        d2, carry = d2 ^ carry, d2 & carry
        d3, carry = d3 ^ carry, d3 & carry
        d4, carry = d4 ^ carry, d4 & carry
        d5, carry = d5 ^ carry, d5 & carry
        d6, overflow = d6 ^ carry, overflow | d6 & carry
    if overflow & free:
        return free, free
    at, room, missing = depth * DIGITS, tables.most - depth, ones(open_needs)
    gains[at], gains[at + 1], gains[at + 2], gains[at + 3] = d0, d1, d2, d3
    gains[at + 4], gains[at + 5], gains[at + 6] = d4, d5, d6
    leaders = gaining(gains, depth, free, (missing + room - 1) // room)
    others, rest = room - 1, free
    while leaders and others and rest and missing > 0:
        best, gain = greatest_gain(gains, depth, rest)
        taken = min(ones(best), others)
        missing, others, rest = missing - taken * gain, others - taken, rest ^ best
    return gaining(gains, depth, free, max(missing, 0)), leaders


def gaining(gains: Sets, depth: int, sites: int, least: int) -> int:
    """Those of the sites whose gain is at least so much."""
    found = sites
    for place in range(DIGITS):
        digit = gains[depth * DIGITS + place]
        found = found & digit if least >> place & 1 else found | digit
    return sites ^ sites if least >> DIGITS else found & sites


def greatest_gain(gains: Sets, depth: int, sites: int) -> tuple[int, int]:
    """The sites that have it, and what it is."""
    gain = 0
    for place in range(DIGITS - 1, -1, -1):
        higher = sites & gains[depth * DIGITS + place]
        sites, gain = (higher, 2 * gain + 1) if higher else (sites, 2 * gain)
    return sites, gain


def outside_cliques(tables: Tables, free: int, cliques: int) -> int:
    """The colouring bound: what is left of `free` without so many sets of sites that all clash."""
    for _ in range(cliques):
        clashing = free
        while clashing:
            site = lowest(clashing)
            free ^= tables.bit[site]
            clashing = (clashing ^ tables.bit[site]) & ~tables.caps.compatible[site]
    return free


def by_lookahead(
    tables: Tables, values: Values, depth: int, chosen: int, free: int, waiting: int
) -> int:
    """The free sites, but for those that would break the circuit or open a need with no free site.

    The `waiting` needs are neither met nor in force.
    """
    if values.early:
        for site in members(free):
            with_it, after = chosen | tables.bit[site], free & tables.caps.compatible[site]
            if evaluate(tables.circuit, values, depth, with_it, after) == BROKEN:
                free ^= tables.bit[site]
    narrowing = True
    while narrowing:
        narrowing = False
        for need in members(waiting):
            if tables.needs.trigger[need] & free and not tables.needs.sites[need] & free:
                free &= ~tables.needs.trigger[need]
                narrowing = True
    return free
