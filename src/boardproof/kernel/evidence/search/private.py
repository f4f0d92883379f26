"""Private sets: "if this site is chosen, then in one of these sets it is the only one chosen".

As a row, that is a clause of the site's negation and negated gates for "two of a set". Minimal
and irredundant sets are made of such rows.
"""

from collections.abc import Iterable
from typing import NamedTuple

from ...statement.rows import Row
from ..bits import FrozenSets, Sets, members, set_of
from .shapes import Numbering


class Private(NamedTuple):
    set_count: int
    sites: FrozenSets  # for each set
    sets_with: FrozenSets  # for each site: the sets that it is in,
    options: FrozenSets  # and those of which it needs one to itself, if it has such a row
    owners: FrozenSets  # one set: the sites that have such a row


class Occupancy(NamedTuple):
    """For each depth, the sets with no chosen site, and those with just one."""

    empty: Sets
    single: Sets


def find_private(
    rows: Iterable[Row], numbering: Numbering
) -> tuple[dict[int, list[int]], list[Row]]:
    """The sets of each site that has such a row, and the other rows. A site gets one row only."""
    sets_of_gates: dict[int, int] = {}
    for gate in numbering.definitions:
        if (inputs := numbering.inputs(gate, 2)) and numbering.are_placements(inputs):
            numbering.afford(len(sets_of_gates), numbering.size)
            sets_of_gates[gate] = numbering.sites(inputs)
    found, others = dict[int, list[int]](), []
    for row in rows:
        literals, _, least = row
        sets = [sets_of_gates[-x] for x in literals if -x in sets_of_gates]
        owners = [numbering.site[-x] for x in literals if -x in numbering.site]
        has_shape = least == 1 and len(owners) == 1 and len(sets) == len(literals) - 1 > 0
        if has_shape and owners[0] not in found and all(each >> owners[0] & 1 for each in sets):
            found[owners[0]] = sets
        else:
            others.append(row)
    return found, others


def private_tables(found: dict[int, list[int]], size: int, width: int) -> Private:
    sets = sorted({each for own in found.values() for each in own})
    numbers = {each: number for number, each in enumerate(sets)}
    sets_with = [0] * size
    for number, each in enumerate(sets):
        for site in members(each):
            sets_with[site] |= 1 << number
    options = [set_of(numbers[each] for each in found.get(site, ())) for site in range(size)]
    return Private(
        set_count=len(sets),
        sites=FrozenSets(width, sets),
        sets_with=FrozenSets(width, sets_with),
        options=FrozenSets(width, options),
        owners=FrozenSets(width, [set_of(found)]),
    )


def keep_private(
    private: Private, occupancy: Occupancy, depth: int, chosen: int, free: int, site: int
) -> tuple[bool, int]:
    """`site` has just been chosen, at this depth. Whether its own row holds, and what stays free.

    A site stays free only if each chosen owner has a private set without it. So choosing a free
    site never breaks an earlier owner's row.
    """
    empty, single, entered = (
        occupancy.empty[depth],
        occupancy.single[depth],
        private.sets_with[site],
    )
    if private.options[site] and not private.options[site] & empty:
        return False, free
    changed = (empty | single) & entered
    empty, single = empty & ~entered, single & ~entered | empty & entered
    occupancy.empty[depth + 1], occupancy.single[depth + 1] = empty, single
    if not empty and not free & ~private.owners[0]:  # no free site could have a private set
        return True, free ^ free
    affected = chosen ^ chosen
    for number in members(changed):
        affected |= private.sites[number]
    for owner in members(affected & chosen & private.owners[0]):
        in_all = free
        for number in members(private.options[owner] & single):
            in_all &= private.sites[number]
        free ^= in_all
    return True, free


def with_empty_set(private: Private, empty: int, free: int) -> int:
    """The free sites, but for owners that are in no empty set."""
    kept = free & ~private.owners[0]
    for number in members(empty):
        kept |= free & private.sites[number]
    return kept
