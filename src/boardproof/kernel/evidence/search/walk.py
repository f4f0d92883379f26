"""The search of one case. It runs plain or compiled, and `docs/trust.md` justifies each rule."""

from typing import Any, NamedTuple

from ..bits import Sets, lowest, members, ones

BROKEN, UNSETTLED = -2, -1
DIGITS = 7  # binary ones, of a gain
ROW, MEASURE = 0, -1


class Circuit(NamedTuple):
    """Sums of literals: the rows of no special shape and then any measure, each after its gates."""

    least: Any  # for each sum: its threshold,
    block: Any  # ROW, MEASURE, or where in `may` its gate is,
    gate: Sets  # that gate's bit,
    term_at: Any  # and its first term
    side: Any  # for each term: where in `may` its literals are,
    times: Any  # how often each counts,
    literals: Sets  # and which they are
    blocks: int


class Tables(NamedTuple):
    bit: Sets  # for each spot: itself,
    keeps: Sets  # the others that do not clash with it,
    cap_at: Any  # and where its caps above 1 start
    cap: Sets
    most: Any
    options: Sets  # for each need: its spots,
    least: Any  # how many of them it takes,
    need_bit: Sets  # and itself
    meets: Sets  # for each spot: the needs that it is in,
    opens: Sets  # and those that hold only if it is chosen
    several: Sets  # one set: the needs that take more than one piece
    tied: Sets  # one set: the spots whose choice can bar another, or open a need
    fewest: int  # pieces
    room: int  # for so many pieces at most
    base: int  # more than any number of spots, or of the circuit's measure
    start: int  # a solution's value is start + step × that measure, or else × its number of pieces
    step: int
    circuit: Circuit


class Node(NamedTuple):
    """It stands for the solutions that have all the `chosen` spots, and others only from `free`."""

    chosen: int
    free: int
    unmet: int  # needs
    wanted: int  # needs that are in force


class Stack(NamedTuple):
    """The node for each number of pieces, with what is left to do there, and the results."""

    chosen: Sets
    free: Sets
    unmet: Sets
    wanted: Sets
    branches: Sets
    again: Any  # whether the node must be visited once more when its branches are done
    gains: Sets  # a spot's gain is how many open needs it is in. Set i has each gain's i-th bit.
    by_gain: int  # which of three bounds are worth their time
    by_cliques: int
    by_lookahead: int
    early: int  # so many of the circuit's sums are worth it, and the rest wait until none is free
    may: Sets  # for each block of variables, those that may be true, and those that may be false
    orbits: Sets
    depth: int  # the number of orbits
    keys: Any  # a hash table from (value, loose spots, divisor), as digits in the `base`,
    tally: Any  # to the number of such leaves
    example: Any  # 1 if there is a solution, and then for each spot 2 if chosen and 1 if loose


def walk(t: Tables, s: Stack, first: int, budget: int, one_will_do: int) -> int:
    """Tally the solutions of the node at `first`. Return the visits, or stop after `budget`."""
    size, visits = first, 0
    s.again[size] = 1
    while size >= first and visits <= budget and not (one_will_do and s.example[0]):
        if s.branches[size]:
            spot = next_branch(s, size)
            s.branches[size] ^= t.bit[spot]
            s.free[size] ^= t.bit[spot]  # so that no later branch has it
            node = with_piece(t, s.chosen[size], s.free[size], s.unmet[size], s.wanted[size], spot)
            size += 1
            s.chosen[size], s.free[size], s.unmet[size], s.wanted[size] = node
        elif not s.again[size]:
            size -= 1
            continue
        visits += 1
        visit(t, s, size)
    return visits


def next_branch(s: Stack, size: int) -> int:
    branches = s.branches[size]
    return lowest(greatest_gain(s, size, branches)[0] if s.by_gain else branches)


def with_piece(
    t: Tables, chosen: int, free: int, unmet: int, wanted: int, spot: int
) -> tuple[int, int, int, int]:
    chosen, free = chosen | t.bit[spot], free & t.keeps[spot]
    for cap in range(t.cap_at[spot], t.cap_at[spot + 1]):
        if ones(t.cap[cap] & chosen) == t.most[cap]:
            free &= ~t.cap[cap]
    met = unmet & t.meets[spot]
    if met & t.several[0]:
        for need in members(met & t.several[0]):
            if ones(t.options[need] & chosen) < t.least[need]:
                met ^= t.need_bit[need]
    return chosen, free, unmet ^ met, wanted | t.opens[spot]


def visit(t: Tables, s: Stack, size: int) -> None:
    """Narrow the node, and choose its branches or tally it. A node with no solution gets none."""
    chosen, free, needs = s.chosen[size], s.free[size], s.unmet[size] & s.wanted[size]
    nothing, room, short = free ^ free, t.room - size, t.fewest - size
    s.branches[size], s.again[size] = nothing, 0
    leaders = free
    if room == 0:
        free = nothing
    elif room == 1:  # the last piece is in every open need
        for need in members(needs):
            free &= t.options[need]
            if not free:
                return
    elif s.by_gain and needs:
        free, leaders = by_gain(t, s, size, free, needs)
        if not free & leaders:
            return
    if s.by_lookahead:
        for spot in members(free):
            if evaluate(t.circuit, s, chosen | t.bit[spot], free & t.keeps[spot]) == BROKEN:
                free ^= t.bit[spot]
    if min(ones(free), room) < short:
        return

    branches = free & leaders  # every solution has a piece on one of the branches
    spare = ones(branches)
    for need in members(needs):
        options, missing = t.options[need] & free, 1
        if t.several[0]:
            missing = t.least[need] - ones(t.options[need] & chosen)
        if ones(options) - missing < spare:
            branches, spare = options, ones(options) - missing
            if spare < 0:
                return
            if spare == 0:
                break
    if s.by_cliques and short > 0:
        rest = outside_cliques(t, free, short - 1)
        if not rest:
            return
        if ones(rest) <= spare:
            branches = rest

    value = evaluate(t.circuit, s, chosen, free) if len(t.circuit.least) else 0
    if value == BROKEN:
        return
    if not needs and not (s.by_cliques and short > 0):  # a solution need have no further piece
        if value != UNSETTLED:
            branches &= t.tied[0] | s.orbits[s.depth]
        if not branches:
            record(t, s, chosen, free, value if measured(t.circuit) else size)
            return
        s.again[size] = 1
    s.free[size], s.branches[size] = free, branches


def by_gain(t: Tables, s: Stack, size: int, free: int, needs: int) -> tuple[int, int]:
    """The spots that, with the best of the others, could meet all the needs. And the *leaders*,
    which meet at least an even share of them, as one of the pieces to come must."""
    a = b = c = d = e = f = g = overflow = free ^ free
    for need in members(needs):  # add 1 to the gain of all its spots at once
        carry = t.options[need]
        a, carry = a ^ carry, a & carry
        b, carry = b ^ carry, b & carry
        c, carry = c ^ carry, c & carry
        d, carry = d ^ carry, d & carry
        e, carry = e ^ carry, e & carry
        f, carry = f ^ carry, f & carry
        g, overflow = g ^ carry, overflow | g & carry
    if overflow & free:
        return free, free
    at, room, left = size * DIGITS, t.room - size, ones(needs)
    s.gains[at], s.gains[at + 1], s.gains[at + 2], s.gains[at + 3] = a, b, c, d
    s.gains[at + 4], s.gains[at + 5], s.gains[at + 6] = e, f, g
    leaders = gaining(s, size, free, (left + room - 1) // room)
    others, rest = room - 1, free
    while leaders and others and rest and left > 0:
        best, gain = greatest_gain(s, size, rest)
        taken = min(ones(best), others)
        left, others, rest = left - taken * gain, others - taken, rest ^ best
    return gaining(s, size, free, max(left, 0)), leaders


def gaining(s: Stack, size: int, spots: int, least: int) -> int:
    """Those of the spots whose gain is at least so much."""
    found = spots
    for place in range(DIGITS):
        digit = s.gains[size * DIGITS + place]
        found = found & digit if least >> place & 1 else found | digit
    return spots ^ spots if least >> DIGITS else found & spots


def greatest_gain(s: Stack, size: int, spots: int) -> tuple[int, int]:
    """The spots that have it, and what it is."""
    gain = 0
    for place in range(DIGITS - 1, -1, -1):
        higher = spots & s.gains[size * DIGITS + place]
        spots, gain = (higher, 2 * gain + 1) if higher else (spots, 2 * gain)
    return spots, gain


def outside_cliques(t: Tables, free: int, cliques: int) -> int:
    """What is left of `free` without so many sets of spots that all clash with each other."""
    for _ in range(cliques):
        clashing = free
        while clashing:
            spot = lowest(clashing)
            free ^= t.bit[spot]
            clashing = (clashing ^ t.bit[spot]) & ~t.keeps[spot]
    return free


def evaluate(c: Circuit, s: Stack, chosen: int, free: int) -> int:
    """BROKEN if a row fails whatever becomes of `free`. If all hold whatever becomes of it, and
    the measure is fixed, its value. Otherwise UNSETTLED, which cannot be if nothing is free."""
    may = s.may
    may[0], may[1] = chosen | free, ~chosen
    sums = min(s.early, len(c.least)) if free else len(c.least)
    settled, low = sums == len(c.least), 0
    for number in range(sums):
        block, least, low, high = c.block[number], c.least[number], 0, 0
        for term in range(c.term_at[number], c.term_at[number + 1]):
            high += c.times[term] * ones(c.literals[term] & may[c.side[term]])
            low += c.times[term] * ones(c.literals[term] & ~may[c.side[term] ^ 1])
        if block > 0:
            gate, true, false = c.gate[number], may[block], may[block + 1]
            may[block] = true | gate if high >= least else true & ~gate
            may[block + 1] = false | gate if low < least else false & ~gate
        elif high < least:
            return BROKEN
        elif low < (high if block == MEASURE else least):
            settled = False
    return low if settled else UNSETTLED


def measured(c: Circuit) -> bool:
    return len(c.block) > 0 and c.block[len(c.block) - 1] == MEASURE


def record(t: Tables, s: Stack, chosen: int, loose: int, value: int) -> None:
    """Any subset of `loose` completes `chosen`, if the number of pieces allows it."""
    divisor = 1
    for orbit in range(s.depth):
        divisor *= ones(s.orbits[orbit] & chosen)
    key = (divisor * t.base + ones(loose)) * t.base + value
    for step in range(len(s.keys)):
        slot = (key * 31 + step) % len(s.keys)
        if s.keys[slot] == key or not s.keys[slot]:
            s.keys[slot] = key
            s.tally[slot] += 1
            break
    if not s.example[0]:
        s.example[0] = 1
        for spot in members(chosen | loose):
            s.example[1 + spot] = 2 if chosen & t.bit[spot] else 1
