"""The depth-first search of one case. It runs plain or compiled."""

from typing import Any, NamedTuple

from ..bits import Sets, lowest, members, ones
from .bounds import by_gain, by_lookahead, greatest_gain, outside_cliques
from .circuit import BROKEN, UNSETTLED, Values, evaluate
from .connections import borders, within_reach
from .pairs import keep_pair_caps
from .private import Occupancy, keep_private, with_empty_set
from .tables import Needs, Tables

INDEXES_FROM_THE_END = False
SLOTS = 4093  # for the kinds of leaf in one case
CHOSEN, UNCONSTRAINED = 2, 1


class Stack(NamedTuple):
    """The node at each depth, with what is left to do there."""

    chosen: Sets
    free: Sets
    unmet: Sets  # needs
    in_force: Sets  # needs
    branches: Sets  # the sites that are still to be tried
    revisit: Any  # whether the node may also have solutions with none of its branches
    occupancy: Occupancy
    gains: Sets
    values: Values
    uses_gain: bool
    uses_cliques: bool
    uses_lookahead: bool


class Leaves(NamedTuple):
    """A hash table: how many leaves have each value, divisor and number of unconstrained sites."""

    orbit_count: int
    orbits: Sets  # those of the case, and then their union
    value: Any
    unconstrained: Any
    divisor: Any
    number: Any
    found: Any  # one number: 1 once there is a leaf
    example: Any  # for each site, CHOSEN or UNCONSTRAINED if it is so in the first leaf


def walk(
    tables: Tables, stack: Stack, leaves: Leaves, top: int, budget: int, one_will_do: bool
) -> int:
    """Tally the node at the depth `top`. Return the number of visits, or stop past `budget`."""
    depth, visits = top, 0
    stack.revisit[depth] = 1
    while depth >= top and visits <= budget and not (one_will_do and leaves.found[0]):
        if stack.branches[depth]:
            site = next_branch(stack, depth)
            stack.branches[depth] ^= tables.bit[site]
            stack.free[depth] ^= tables.bit[site]  # so that no later branch has it
            if not choose(tables, stack, depth, site):
                continue
            depth += 1
        elif not stack.revisit[depth]:
            depth -= 1
            continue
        visits += 1
        visit(tables, stack, leaves, depth)
    return visits


def next_branch(stack: Stack, depth: int) -> int:
    branches = stack.branches[depth]
    return lowest(greatest_gain(stack.gains, depth, branches)[0] if stack.uses_gain else branches)


def choose(tables: Tables, stack: Stack, depth: int, site: int) -> bool:
    """Make the next node by choosing a site that was free. False if that breaks a row."""
    caps, needs, holds = tables.caps, tables.needs, True
    chosen = stack.chosen[depth] | tables.bit[site]
    free = stack.free[depth] & caps.compatible[site]
    for cap in range(caps.first[site], caps.first[site + 1]):
        if ones(caps.sites[cap] & chosen) == caps.most[cap]:
            free &= ~caps.sites[cap]
    if tables.private.set_count:
        holds, free = keep_private(tables.private, stack.occupancy, depth, chosen, free, site)
    if tables.pairs.cap_count and holds:
        holds, free = keep_pair_caps(tables.pairs, stack.chosen[depth], free, site)
    met = stack.unmet[depth] & needs.met_by[site]
    if met & needs.multiple[0]:
        for need in members(met & needs.multiple[0]):
            if ones(needs.sites[need] & chosen) < needs.least[need]:
                met ^= tables.bit[need]
    stack.chosen[depth + 1], stack.free[depth + 1] = chosen, free
    stack.unmet[depth + 1] = stack.unmet[depth] ^ met
    stack.in_force[depth + 1] = stack.in_force[depth] | needs.opened_by[site]
    return holds


def visit(tables: Tables, stack: Stack, leaves: Leaves, depth: int) -> None:
    """Narrow the node, and choose its branches or tally it. A node with no solution gets none."""
    chosen, open_needs = stack.chosen[depth], stack.unmet[depth] & stack.in_force[depth]
    stack.branches[depth], stack.revisit[depth] = chosen ^ chosen, 0
    possible, free, branches = narrowed(tables, stack, depth, chosen, open_needs)
    if not possible:
        return

    # While `must_branch`, every solution has a piece on one of the branches.
    must_branch, spare = bool(open_needs), ones(branches)
    if must_branch:
        branches, spare = tightest_need(tables.needs, open_needs, chosen, free, branches)
        if spare < 0:
            return
    short = tables.fewest - depth
    if stack.uses_cliques and short > 0:
        rest = outside_cliques(tables, free, short - 1)
        if not rest:
            return
        if ones(rest) <= spare:
            branches, spare = rest, ones(rest)
        must_branch = True
    near = apart = free ^ free
    if tables.graphs.graph_count:
        is_split, near, apart = borders(tables.graphs, chosen, free)
        if is_split and ones(near) <= spare:
            branches = near
        must_branch = must_branch or is_split

    value = 0
    if len(tables.circuit.least):
        value = evaluate(tables.circuit, stack.values, depth, chosen, free)
        if value == BROKEN:
            return
    if not must_branch:
        if value != UNSETTLED:
            branches &= tables.constrained[0] | leaves.orbits[leaves.orbit_count] | apart
        if not branches:
            record(tables, leaves, chosen, free, value if tables.measured else depth)
            return
        if branches & near:  # it is best to grow what must be connected
            branches &= near
        stack.revisit[depth] = 1
    stack.free[depth], stack.branches[depth] = free, branches


def narrowed(
    tables: Tables, stack: Stack, depth: int, chosen: int, open_needs: int
) -> tuple[bool, int, int]:
    """Whether the node may have a solution, the sites that stay free, and those of them of which
    a solution with any further piece has one."""
    free, room = stack.free[depth], tables.most - depth
    if room == 0:
        free ^= free
    if tables.graphs.graph_count:
        joinable, free = within_reach(tables.graphs, chosen, free, room)
        if not joinable:
            return False, free, free
    leaders = free
    if not open_needs:
        if tables.private.set_count and free:
            free = with_empty_set(tables.private, stack.occupancy.empty[depth], free)
    elif room <= 1:  # the last piece is in every open need
        for need in members(open_needs):
            free &= tables.needs.sites[need]
            if not free:
                return False, free, free
    elif stack.uses_gain:
        free, leaders = by_gain(tables, stack.gains, depth, free, open_needs)
        if not free & leaders:
            return False, free, free
    if stack.uses_lookahead:
        waiting = stack.unmet[depth] & ~stack.in_force[depth]
        free = by_lookahead(tables, stack.values, depth, chosen, free, waiting)
    return depth + min(ones(free), room) >= tables.fewest, free, free & leaders


def tightest_need(
    needs: Needs, open_needs: int, chosen: int, free: int, branches: int
) -> tuple[int, int]:
    """The free sites of the need with the fewest to spare, unless `branches` are fewer still, and
    how many it has to spare. That is negative if some need cannot be met."""
    spare = ones(branches)
    for need in members(open_needs):
        options, missing = needs.sites[need] & free, 1
        if needs.multiple[0]:
            missing = needs.least[need] - ones(needs.sites[need] & chosen)
        if ones(options) - missing < spare:
            branches, spare = options, ones(options) - missing
            if spare <= 0:
                break
    return branches, spare


def record(tables: Tables, leaves: Leaves, chosen: int, free: int, value: int) -> None:
    """The free sites are *unconstrained*: any of them complete a solution, if their number fits."""
    divisor, unconstrained = 1, ones(free)
    for orbit in range(leaves.orbit_count):
        divisor *= ones(leaves.orbits[orbit] & chosen)
    for step in range(SLOTS):  # a full table loses the leaf, and its case is then refused
        slot = (value + 31 * divisor + 997 * unconstrained + step) % SLOTS
        if not leaves.number[slot]:
            leaves.value[slot], leaves.divisor[slot] = value, divisor
            leaves.unconstrained[slot] = unconstrained
        is_alike = leaves.value[slot] == value and leaves.divisor[slot] == divisor
        if is_alike and leaves.unconstrained[slot] == unconstrained:
            leaves.number[slot] += 1
            break
    if not leaves.found[0]:
        leaves.found[0] = 1
        for site in members(chosen | free):
            leaves.example[site] = CHOSEN if chosen & tables.bit[site] else UNCONSTRAINED
