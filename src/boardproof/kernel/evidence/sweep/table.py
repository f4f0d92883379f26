"""A sweep's table: each state that the decided variables can reach, and in how many ways.

An entry is a run of words: the state, two words more if only the best counts, and the number of
ways in base 2⁶², low digits first. The measure's value is the low bits of the state's first word.
If only the best counts it follows the state instead, so that each state keeps only its best value,
and then comes a *trail* to one assignment that has that value.

`advance` and `gather` also run compiled, on 64-bit words. Only the hash may wrap.
"""

from array import array
from collections.abc import MutableSequence, Sequence
from typing import NamedTuple

from ...errors import OverLimit
from ...limits import Limits
from ...statement.rows import Row, Sum
from ..loops import Engine, Loop
from .states import BITS, Change, States

DIGIT = (1 << 62) - 1
PRESENT = 1 << BITS  # in the first word of every entry, so that it is never 0
SCATTER = 0x278DDE6E5FD29F05
MOST_ENTRIES = 1 << 29  # so that a slot's number, and a trail, fit in a word
TRAIL = 32  # decisions that a trail holds, below the number of an earlier entry
Words = MutableSequence[int]


class Shape(NamedTuple):
    state: int  # words
    best: int  # 1 if only the best counts, else 0
    entry: int  # words in all


class Step(NamedTuple):
    """A `Change` in words, the value that makes it, and what that adds to the measure."""

    masks: Words
    copies: Words
    slacks: Words
    value: int
    gain: int


def advance(entries: Words, slots: Words, room: int, shape: Shape, step: Step, new: Words) -> int:
    """Add what each entry becomes to a hash table of `room` slots. Return how many that fills.

    The branches all do the same, but a compiler unrolls the loops over a constant number of words.
    """
    words, best, size = shape
    if words == 1 and best and size == 4:
        return _advance(entries, slots, room, 1, 1, 4, step, new)
    if words == 1:
        return _advance(entries, slots, room, 1, best, size, step, new)
    return _advance(entries, slots, room, words, best, size, step, new)


def _advance(
    entries: Words,
    slots: Words,
    room: int,
    words: int,
    best: int,
    size: int,
    step: Step,
    new: Words,
) -> int:
    masks, copies, slacks, value, gain = step
    digits, filled = words + 2 * best, 0
    for old in range(0, len(entries), size):
        broken = 0
        for w in range(words):
            broken |= entries[old + w] & masks[3 * w]
            new[w] = entries[old + w] & masks[3 * w + 1] | masks[3 * w + 2]
        if broken:
            continue
        for i in range(0, len(copies), 4):
            new[copies[i + 2]] |= copies[i + 3] if entries[old + copies[i]] & copies[i + 1] else 0
        for i in range(0, len(slacks), 8):
            w, shift, mask = slacks[i], slacks[i + 1], slacks[i + 2]
            slack = slacks[i + 3] - ((new[w] & mask) >> shift) - slacks[i + 4]
            if slack < 0:
                broken = 1
                break
            slack = min(slack, slacks[i + 7] if slack < slacks[i + 6] else slacks[i + 5])
            new[w] = new[w] & ~mask | (slacks[i + 5] - slack) << shift
        if broken:
            continue
        new[0] += 0 if best else gain

        # The hash is linear, so entries that come in its order go to a few runs of slots.
        hashed = 0
        for w in range(words):
            hashed = (((hashed + (new[w] >> 31)) * SCATTER & DIGIT) + new[w]) * SCATTER & DIGIT
        at = ((hashed >> 31) * room >> 31) * size
        while True:
            differs = 0
            for w in range(words):
                differs |= slots[at + w] ^ new[w]
            if not min(differs, slots[at]):  # the slot has this state, or is all zeros
                break
            at = at + size if at + size < room * size else 0

        filled += not slots[at]
        for w in range(words):
            slots[at + w] = new[w]
        added = kept = 1  # whether the entry's ways count, and whether the slot's do
        if best:
            score, trail = entries[old + words] + gain, 2 * entries[old + words + 1] + value
            added, kept = int(score >= slots[at + words]), int(score <= slots[at + words])
            slots[at + words] = max(score, slots[at + words])
            slots[at + words + 1] += added * (trail - slots[at + words + 1])
        carry = 0
        for w in range(digits, size):
            carry += added * entries[old + w] + kept * slots[at + w]
            slots[at + w] = carry & DIGIT
            carry >>= 62
    return filled


def gather(slots: Words, size: int, entries: Words) -> int:
    """Move the slots that are filled to the entries. Return the sum of their top digits."""
    return _gather(slots, 4, entries) if size == 4 else _gather(slots, size, entries)


def _gather(slots: Words, size: int, entries: Words) -> int:
    at = new = top = 0
    while new < len(entries):
        for w in range(size):
            entries[new + w], slots[at + w] = slots[at + w], 0
        top += entries[new + size - 1]
        at, new = at + size, new + size * (entries[new] > 0)
    return top


class Table:
    def __init__(
        self,
        rows: Sequence[Row],
        order: Sequence[int],
        measure: Sum,
        best: bool,
        limits: Limits,
    ) -> None:
        limits.require("stored", sum(4 * len(row[0]) for row in rows), "the sweep's index of rows")
        self.order, self.gains, self.limits = order, measure.coefficients(), limits
        self.reserved = 0 if best else measure.greatest.bit_length()
        self.states = States(rows, order, self.reserved)
        self.changes, self.decided = self.states.changes(), 0
        self.states.largest = max(self.states.largest, measure.greatest.bit_length())
        self.shape = Shape(1, int(best), 2 + 2 * best)
        self.entries = self._words([PRESENT, *[0, 0] * best, 1] * self.states.possible)
        self.slots, self.top = self._words([]), 1
        self.trails: list[Words] = []

    def __len__(self) -> int:
        return len(self.entries) // self.shape.entry

    def _words(self, numbers: Sequence[int]) -> Words:
        return array("q", numbers) if self.states.largest <= BITS else list(numbers)

    def decide(self, engine: Engine) -> None:
        """Decide the next variable in both ways."""
        variable, changes = self.order[self.decided], next(self.changes)
        self._make_room()
        count, size = len(self), self.shape.entry
        room = count * len(changes) * 5 // 4 + 1  # so a slot always stays empty
        if len(self.slots) < room * size:
            self.slots = self._words([])  # let go of the old ones first
            self.slots = self._zeros(room * size * 9 // 8)
        cost = count * (16 + size) * (len(self.order) - self.decided)
        texts: list[Loop] = [advance, gather]
        loops = [engine(text, cost) for text in texts] if type(self.slots) is array else texts
        filled = sum(self._advance(loops[0], room, variable, *item) for item in changes.items())
        del self.entries[filled * size :]
        while (short := filled * size - len(self.entries)) > 0:
            self.entries.extend(self._zeros(min(short, 1 << 15)))
        self.top = loops[1](self.slots, size, self.entries)
        self.decided += 1

    def _advance(self, loop: Loop, room: int, variable: int, value: int, change: Change) -> int:
        gain, new = self.gains[variable if value else -variable], self._zeros(self.shape.state)
        masks, copies, slacks = map(self._words, change)
        return loop(
            self.entries,
            self.slots,
            room,
            self.shape,
            Step(masks, copies, slacks, value, gain),
            new,
        )

    def _zeros(self, count: int) -> Words:
        return array("q", [0]) * count if self.states.largest <= BITS else [0] * count

    def _make_room(self) -> None:
        """All the ways together at most double, so no top digit will overflow."""
        (words, best, size), count = self.shape, len(self)
        more, digit = len(self.states.used) - words, 2 * (self.top + count) > DIGIT
        wider = size + more + digit
        boxed = 0 if type(self.slots) is array else 2 * wider + sum(self.states.used) // BITS
        held = count * -(-(wider + boxed) // 4) + sum(map(len, self.trails)) // 16
        self.limits.require("width", held, "the sweep's table")
        if count > MOST_ENTRIES:
            raise OverLimit(f"the sweep's table has more than {MOST_ENTRIES} entries", "width")
        if wider > size:
            old, self.entries = self.entries, self._zeros(count * wider)
            for w in range(size):
                self.entries[w + more * (w >= words) :: wider] = old[w::size]
            self.shape = Shape(words + more, best, wider)
        if best and self.decided and self.decided % TRAIL == 0:
            self.trails.append(self.entries[words + more + 1 :: wider])
            self.entries[words + more + 1 :: wider] = self._words(range(count))

    def tally(self) -> dict[int, int]:
        """Once every variable is decided, entries differ only in the measure's value."""
        words, best, size = self.shape
        entries = (self.entries[at : at + size] for at in range(0, len(self.entries), size))
        return {
            entry[words] if best else entry[0] - PRESENT: sum(
                digit << 62 * place for place, digit in enumerate(entry[words + 2 * best :])
            )
            for entry in entries
        }

    def example(self) -> list[int]:
        """Then, if only the best counts, the true variables of one best solution."""
        if not (self.shape.best and self.entries):
            return []
        true, trail, trails = [], self.entries[self.shape.state + 1], list(self.trails)
        for at in reversed(range(len(self.order))):
            true += [self.order[at]] * (trail & 1)
            trail >>= 1
            if at and at % TRAIL == 0:
                trail = trails.pop()[trail]
        return true
