"""The instructions that take a shard of a sweep's table past some variables, and their meaning.

An *entry* is a run of words: the state, then (if only the best counts) its value and a
back-pointer, then the number of ways in base 2⁶², low digits first. While instructions run, the
entries lie in columns, one for each word, and an instruction is a pass down a column or two.

A program is a list of numbers. Each instruction is its code, how many operands it has, and those.
One variable takes SPLIT, what its being false does, OTHERWISE, what its being true does, and MERGE.

`advance` and `deal` also run compiled, on 64-bit words. Only hashes, and dead entries, may wrap.
"""

from collections.abc import MutableSequence
from typing import NamedTuple

Words = MutableSequence[int]
INDEXES_FROM_THE_END = False  # no index here is negative, so a compiler need not test for that

DIGIT_BITS = 62
DIGIT = (1 << DIGIT_BITS) - 1
SLOT_HASH, SHARD_HASH = 0x278DDE6E5FD29F05, 0x2F58476D1CE4E5B9  # odd multipliers
EMPTY = -1  # a slot of the hash table

# On the whole shard.
SPLIT = 0  # copy the entries; what follows applies to the originals
OTHERWISE = 1  # what follows applies to the copies
MERGE = 2  # drop the dead entries, and add up those with one state
PRUNE = 3  # drop those that cannot reach the floor
RENUMBER = 4  # give the entries consecutive back-pointers
# On the originals, or on the copies.
KILL = 5
GAIN = 6  # add to the measure's value
MASK = 7  # test, clear and raise bits of one word
COPY = 8  # if any of some bits is raised, raise some others
LOSE = 9  # take weight from a row's slack
ENTER, JOIN, LEAVE = 10, 11, 12  # on a frontier with labels
JOIN_PATHS, LEAVE_PATH = 13, 14  # on a frontier with mates

FINISHED = 0  # a frontier's field for whether a component is finished; its nodes have 1, 2, ...

# What `advance` reports, beside where it stopped.
ENTRIES, VISITS, TOP_DIGITS = range(3)


class Shape(NamedTuple):
    """Of an entry, in words."""

    state: int
    digits_from: int  # `state`, or two more if a value and a back-pointer come between
    size: int


class Columns(NamedTuple):
    """Room for `capacity` entries. Every list but the first has a place for each of them."""

    cells: Words  # the columns, one after another
    dead: Words  # not 0 if the entry has broken a constraint
    scratch: Words
    kept: Words  # the entries that are to stay
    twins: Words  # the entries whose state an earlier one has
    slots: Words  # a hash table, with two places for each
    capacity: int


class Layout(NamedTuple):
    """Of a frontier."""

    mask: int  # of one field, before it is shifted
    fields: Words  # the word and the shift of each


def advance(
    entries: Words, shape: Shape, columns: Columns, program: Words, at: int, report: Words
) -> int:
    """Run the program from `at` on the first `report[ENTRIES]` entries, and put the new ones there.

    Return where it stopped: at its end, or at a variable for which the columns have no room.
    """
    count = report[ENTRIES]
    for word in range(shape.size):
        column = _column(columns, word)
        for i in range(count):
            columns.cells[column + i] = entries[i * shape.size + word]
    first = last = 0  # the entries that the instructions apply to
    while at < len(program):
        code, following = program[at], at + 2 + program[at + 1]
        operands = program[at + 2 : following]
        if code == SPLIT:
            if 2 * count > columns.capacity:
                break
            _split(columns, shape, count)
            report[VISITS] += count
            first, last = 0, count
        elif code == OTHERWISE:
            first, last = count, 2 * count
        elif code == MERGE:
            count = _keep(columns, shape, _merge(columns, shape, 2 * count))
        elif code == PRUNE:
            count = _keep(columns, shape, _prune(columns, shape, count, operands))
        elif code == GAIN:
            values = _column(columns, shape.state if shape.digits_from > shape.state else 0)
            gain = operands[0]
            for i in range(first, last):
                columns.cells[values + i] += gain
        elif code == RENUMBER:
            pointers = _column(columns, shape.state + 1)
            for i in range(count):
                columns.cells[pointers + i] = operands[0] + i
        else:
            _change(columns, first, last, code, operands)
        at = following
    for word in range(shape.size):
        column = _column(columns, word)
        for i in range(count):
            entries[i * shape.size + word] = columns.cells[column + i]
    report[ENTRIES], report[TOP_DIGITS] = count, 0
    for i in range(count):
        report[TOP_DIGITS] += entries[(i + 1) * shape.size - 1]
    return at


def _column(columns: Columns, word: int) -> int:
    """Where it starts."""
    return word * columns.capacity


def _split(columns: Columns, shape: Shape, count: int) -> None:
    """Copy the entries. The variable is false in the originals, and true in the copies."""
    cells = columns.cells
    for word in range(shape.size):
        column = _column(columns, word)
        for i in range(count):
            cells[column + count + i] = cells[column + i]
    for i in range(2 * count):
        columns.dead[i] = 0
    if shape.digits_from > shape.state:
        pointers = _column(columns, shape.state + 1)
        for i in range(2 * count):
            cells[pointers + i] = 2 * cells[pointers + i] + (i >= count)


def _change(columns: Columns, first: int, last: int, code: int, operands: Words) -> None:
    cells, dead = columns.cells, columns.dead
    if code == KILL:
        for i in range(first, last):
            dead[i] = 1
    elif code == MASK:
        word, fatal, cleared, raised = operands
        column = _column(columns, word)
        for i in range(first, last):
            dead[i] |= cells[column + i] & fatal
            cells[column + i] = cells[column + i] & ~cleared | raised
    elif code == COPY:
        word, tested, other_word, raised = operands
        column, other = _column(columns, word), _column(columns, other_word)
        for i in range(first, last):
            columns.scratch[i] = raised if cells[column + i] & tested else 0
        for i in range(first, last):
            cells[other + i] |= columns.scratch[i]
    elif code == LOSE:  # `demands.Slacks` explains the operands
        word, shift, mask, most_before, loss, most_after, last_loss, beside_last = operands
        column = _column(columns, word)
        for i in range(first, last):
            slack = most_before - ((cells[column + i] & mask) >> shift) - loss
            dead[i] |= slack < 0
            slack = min(slack, beside_last if slack < last_loss else most_after)
            cells[column + i] = cells[column + i] & ~mask | (most_after - slack) << shift
    else:  # on two nodes of a frontier, unless a bit says that their link is broken
        node, other_node, word, broken, mask = operands[:5]
        column, frontier = _column(columns, word), Layout(mask, operands[5:])
        for i in range(_list_living(columns, first, last)):
            entry = columns.kept[i]
            if not cells[column + entry] & broken:
                dead[entry] = not _connect(columns, frontier, entry, code, node, other_node)


def _list_living(columns: Columns, first: int, last: int) -> int:
    living = 0
    for i in range(first, last):
        columns.kept[living] = i
        living += columns.dead[i] == 0
    return living


def _merge(columns: Columns, shape: Shape, count: int) -> int:
    """Add each living entry to the first that has its state. List those, and return how many."""
    cells, _, scratch, kept, twins, slots, _ = columns
    for i in range(count):
        scratch[i] = 0
    for word in range(shape.state):
        column = _column(columns, word)
        for i in range(count):
            scratch[i] = _mixed(scratch[i], cells[column + i], SLOT_HASH)
    room = 2 * count
    for slot in range(room):
        slots[slot] = EMPTY
    firsts = repeats = 0
    for i in range(_list_living(columns, 0, count)):
        entry = kept[i]
        slot = _scaled(scratch[entry], room)
        while True:
            holder = entry if slots[slot] == EMPTY else slots[slot]
            if _same_state(columns, shape, entry, holder):
                break
            slot = slot + 1 if slot + 1 < room else 0
        slots[slot] = scratch[entry] = holder
        kept[firsts] = twins[repeats] = entry  # it stays in one of the two lists
        firsts += holder == entry
        repeats += holder != entry
    for i in range(repeats):
        _add(columns, shape, twins[i], scratch[twins[i]])
    return firsts


def _mixed(hashed: int, word: int, multiplier: int) -> int:
    return (hashed ^ hashed >> 31 ^ word ^ word >> 29) * multiplier & DIGIT


def _scaled(hashed: int, room: int) -> int:
    """A number below `room`, from the high bits of a hash."""
    return (hashed >> 31) * room >> 31


def _same_state(columns: Columns, shape: Shape, one: int, other: int) -> bool:
    for word in range(shape.state):
        column = _column(columns, word)
        if columns.cells[column + one] != columns.cells[column + other]:
            return False
    return True


def _add(columns: Columns, shape: Shape, entry: int, holder: int) -> None:
    """Add an entry's ways to the holder's. If only the best counts, a worse value has none."""
    cells = columns.cells
    entry_counts = holder_counts = True
    if shape.digits_from > shape.state:
        values, pointers = _column(columns, shape.state), _column(columns, shape.state + 1)
        entry_counts = cells[values + entry] >= cells[values + holder]
        holder_counts = cells[values + holder] >= cells[values + entry]
        better = holder if holder_counts else entry
        cells[values + holder] = cells[values + better]
        cells[pointers + holder] = cells[pointers + better]
    carry = 0
    for word in range(shape.digits_from, shape.size):
        column = _column(columns, word)
        carry += entry_counts * cells[column + entry] + holder_counts * cells[column + holder]
        cells[column + holder] = carry & DIGIT
        carry >>= DIGIT_BITS


def _prune(columns: Columns, shape: Shape, count: int, operands: Words) -> int:
    """List the entries whose scaled value, less the price of their fields, is at least `needed`."""
    cells, worth, values = columns.cells, columns.scratch, _column(columns, shape.state)
    scale, needed = operands[:2]
    for i in range(count):
        worth[i] = scale * cells[values + i]
    for at in range(2, len(operands), 4):
        word, shift, mask, price = operands[at : at + 4]
        column = _column(columns, word)
        for i in range(count):
            worth[i] -= price * ((cells[column + i] & mask) >> shift)
    for i in range(count):
        columns.dead[i] = worth[i] < needed
    return _list_living(columns, 0, count)


def _keep(columns: Columns, shape: Shape, count: int) -> int:
    """Move the first `count` entries of `kept`, which ascend, to the front."""
    for word in range(shape.size):
        column = _column(columns, word)
        for i in range(count):
            columns.cells[column + i] = columns.cells[column + columns.kept[i]]
    return count


def _connect(
    columns: Columns, frontier: Layout, entry: int, code: int, node: int, other: int
) -> bool:
    """Change an entry's frontier, as `frontiers` explains. Return whether the entry lives."""
    if code == JOIN_PATHS:
        return _join_paths(columns, frontier, entry, node, other)
    if code == ENTER:
        _put(columns, frontier, entry, node, node)
        return not _get(columns, frontier, entry, FINISHED)
    held = _get(columns, frontier, entry, node)
    if not held:
        return True
    if code == JOIN:
        other_label = _get(columns, frontier, entry, other)
        if other_label:
            _relabel(columns, frontier, entry, held, other_label)
        return True
    _put(columns, frontier, entry, node, 0)
    if code == LEAVE:
        goes_on = _relabel(columns, frontier, entry, held, held)
    else:  # LEAVE_PATH, and the node is an end of a path
        goes_on = held != frontier.mask
        if goes_on:
            _put(columns, frontier, entry, held, frontier.mask)
    return goes_on or _finish(columns, frontier, entry)


def _relabel(columns: Columns, frontier: Layout, entry: int, one: int, other: int) -> bool:
    """Label the nodes that have either label by the first of them. Return whether there is one."""
    first = 0
    for node in range(1, len(frontier.fields) // 2):
        label = _get(columns, frontier, entry, node)
        if label == one or label == other:  # noqa: SIM109
            first = first or node
            _put(columns, frontier, entry, node, first)
    return first > 0


def _join_paths(columns: Columns, frontier: Layout, entry: int, one: int, other: int) -> bool:
    if _get(columns, frontier, entry, FINISHED):
        return False
    gone = frontier.mask
    end = _get(columns, frontier, entry, one) or one
    other_end = _get(columns, frontier, entry, other) or other
    _put(columns, frontier, entry, one, 0)
    _put(columns, frontier, entry, other, 0)
    if end == other or (end == gone and other_end == gone):
        return _finish(columns, frontier, entry)
    if end != gone:
        _put(columns, frontier, entry, end, other_end)
    if other_end != gone:
        _put(columns, frontier, entry, other_end, end)
    return True


def _finish(columns: Columns, frontier: Layout, entry: int) -> bool:
    """A component can grow no more. Return whether it is the only one."""
    others = 0
    for node in range(1, len(frontier.fields) // 2):
        others |= _get(columns, frontier, entry, node)
    _put(columns, frontier, entry, FINISHED, 1)
    return not others


def _get(columns: Columns, frontier: Layout, entry: int, field: int) -> int:
    word, shift = frontier.fields[2 * field], frontier.fields[2 * field + 1]
    return columns.cells[_column(columns, word) + entry] >> shift & frontier.mask


def _put(columns: Columns, frontier: Layout, entry: int, field: int, value: int) -> None:
    word, shift = frontier.fields[2 * field], frontier.fields[2 * field + 1]
    cell = _column(columns, word) + entry
    columns.cells[cell] = columns.cells[cell] & ~(frontier.mask << shift) | value << shift


def deal(entries: Words, size: int, key: Words, dealt: Words, ends: Words) -> int:
    """Sort the entries into `dealt` by a hash of the bits that `key` has, a bucket for each end.

    This is a counting sort. `ends` must be all 0, and is left with where each bucket ends.
    """
    for at in range(0, len(entries), size):
        ends[_bucket(entries, at, key, len(ends))] += size
    total = 0
    for bucket in range(len(ends)):
        ends[bucket], total = total, total + ends[bucket]
    for at in range(0, len(entries), size):
        bucket = _bucket(entries, at, key, len(ends))
        for word in range(size):
            dealt[ends[bucket] + word] = entries[at + word]
        ends[bucket] += size
    return total


def _bucket(entries: Words, at: int, key: Words, buckets: int) -> int:
    hashed = 0
    for word in range(len(key)):
        hashed = _mixed(hashed, entries[at + word] & key[word], SHARD_HASH)
    return _scaled(hashed, buckets)
