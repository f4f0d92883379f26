"""A sweep's table: each state that the decided variables can reach, and in how many ways.

This is the transfer-matrix method. The table goes through the variables in *stages* of a few each.
For a stage, a large table is dealt into *shards* by a hash of the bits that the stage leaves alone.
Entries that will merge are then in one shard, so each shard takes the whole stage by itself, in a
core's cache and on any thread. A poor deal would cost merges, but could not change a tally.
"""

from array import array
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from itertools import accumulate, pairwise
from typing import Any, NamedTuple

from ...errors import OverLimit
from ..checker import Checker
from ..loops import Loop
from .fields import BITS
from .instructions import (
    DIGIT,
    DIGIT_BITS,
    ENTRIES,
    RENUMBER,
    TOP_DIGITS,
    VISITS,
    Columns,
    Shape,
    Words,
    advance,
    deal,
)
from .program import Job, Translator

MOST_ENTRIES = 1 << 29  # so that a slot's number, and a back-pointer, fit in a word
POINTER_DECISIONS = 32  # a back-pointer holds so many, below the number of an earlier entry
LONGEST_STAGE = 16  # variables
SHARD = 12_000  # entries, unless that would make too many shards
KEY_SHARE = 0.45  # of the bits of a state, which a stage of a large table should leave alone
MOST_SHARDS = 192
UNCOUNTED_ROOM = 1 << 22  # entries in a thread's columns that do not count towards `width`
WORTH_TELLING = 50_000  # visits
PLAIN_VISIT = 8  # microseconds in plain Python, for one entry and one variable


class Stage(NamedTuple):
    program: Words
    length: int  # in variables
    key: Words  # for each word of a state, the bits that it leaves alone


class Room(NamedTuple):
    """Where a thread works on a shard."""

    entries: Words
    columns: Columns
    size: int  # of an entry


class Table:
    def __init__(self, job: Job, checker: Checker) -> None:
        self._job, self._checker, self._limits = job, checker, checker.folder.limits
        literals = sum(len(row[0]) for row in job.rows)
        self._limits.require("stored", 4 * literals, "the sweep's index of rows")
        self._translator = Translator(job)
        self._machine_words = self._translator.largest.bit_length() <= BITS
        self.shape = Shape(1, 3, 4) if job.best else Shape(1, 1, 2)
        start = [0] * self.shape.digits_from + [1]
        self._shards = [self._words(start)] if self._translator.possible else []
        self._top_digits = 1  # their sum over the entries
        self._stage_length = min(4, LONGEST_STAGE)
        self._threads = max(1, min(checker.jobs, MOST_SHARDS))
        self._spare_rooms: list[Room | None] = [None] * self._threads
        # The back-pointers of earlier tables, each with how many variables were decided then.
        self._pointers: list[tuple[int, Words]] = [(0, self._words([0]))]
        self._pointers_held = 0
        self._share = 0.0  # of the work, as last told
        self.decided = self.instructions = 0  # the second is the length of the last stage's program
        self.visits = 0  # the entries that have met a variable

    def __len__(self) -> int:
        return sum(map(len, self._shards)) // self.shape.size

    @property
    def finished(self) -> bool:
        return self.decided == len(self._job.order) or not self._shards

    def _words(self, numbers: Iterable[int]) -> Words:
        return array("q", numbers) if self._machine_words else list(numbers)

    def _zeros(self, count: int) -> Words:
        return array("q", [0]) * count if self._machine_words else [0] * count

    def _loop(self, loop: Loop, count: int) -> Loop:
        cost = PLAIN_VISIT * count * (len(self._job.order) - self.decided)
        return self._checker.loop(loop, cost) if self._machine_words else loop

    def advance(self) -> None:
        """Take the table through one stage."""
        count = len(self)
        stage = self._next_stage(count)
        self._widen(count, stage.length)
        pieces = self._dealt(count, stage.key)
        programs = self._with_renumbering(pieces, stage)
        self._top_digits = held = 0
        for shard, report in self._map(self._advanced, pieces, programs):
            if shard:
                self._shards.append(shard)
            held += report[ENTRIES]
            self._require_width(held)
            self._top_digits += report[TOP_DIGITS]
            self.visits += report[VISITS]
            self._tell(count)
        self.decided, self.instructions = self.decided + stage.length, len(stage.program)
        # A table that grows fast takes short stages, so that its holder can drop it in time.
        if held > 3 * count:
            self._stage_length = max(1, stage.length // 2)
        elif held < 2 * count:
            self._stage_length = min(LONGEST_STAGE, self._stage_length + 2)

    def _next_stage(self, count: int) -> Stage:
        """A stage of a large table ends early, while enough bits are left to deal by."""
        program: list[int] = []
        written, used = self._translator.always_written(), self._translator.fields.used
        free, length = sum(used) - _ones(written.values()), 0
        while length < min(self._stage_length, len(self._job.order) - self.decided):
            self._translator.write_next(program, written)
            length += 1
            if count > 2 * SHARD and sum(used) - _ones(written.values()) < KEY_SHARE * free:
                break
        key = [~written.get(word, 0) for word in range(len(used))]
        return Stage(self._words(program), length, self._words(key))

    def _widen(self, count: int, variables: int) -> None:
        """Add words to the state, and a digit unless all the ways together will fit without."""
        old, more = self.shape, len(self._translator.fields.used) - self.shape.state
        overflowing = (self._top_digits + count) << variables > DIGIT
        size = old.size + more + overflowing
        if size == old.size:
            return
        self.shape = Shape(old.state + more, old.digits_from + more, size)
        self._require_width(count)
        for number, shard in enumerate(self._shards):
            wider = self._shards[number] = self._zeros(len(shard) // old.size * size)
            for word in range(old.size):
                wider[word if word < old.state else word + more :: size] = shard[word :: old.size]

    def _require_width(self, count: int) -> None:
        words = self.shape.size
        if not self._machine_words:  # each number is an object of its own
            words = 3 * words + sum(self._translator.fields.used) // BITS
        held = count * -(-words // 4) + self._pointers_held // 16
        self._limits.require("width", held, "the sweep's table")
        if count > MOST_ENTRIES:
            raise OverLimit(f"the sweep's table has more than {MOST_ENTRIES} entries", "width")

    def _dealt(self, count: int, key: Words) -> list[list[Words]]:
        """Empty the table, and give the pieces of each new shard."""
        shards, self._shards = [[shard] for shard in self._shards], []
        buckets = min(count // SHARD, MOST_SHARDS)
        if buckets < 2:
            return [[shard for [shard] in shards]]
        dealt = self._map(partial(self._deal, self._loop(deal, count), key, buckets), shards)
        return [list(pieces) for pieces in zip(*dealt, strict=True)]

    def _deal(self, loop: Loop, key: Words, buckets: int, pieces: list[Words]) -> list[Words]:
        entries, ends = pieces.pop(), self._zeros(buckets)
        with self._room_for(len(entries) // self.shape.size) as (dealt, _, size):
            loop(entries, size, key, dealt, ends)
            return [dealt[start:end] for start, end in pairwise([0, *ends])]

    def _with_renumbering(self, shards: list[list[Words]], stage: Stage) -> list[Words]:
        """Each shard's program. Back-pointers that are full are put by, and entries point there."""
        decisions = self.decided + stage.length - self._pointers[-1][0]
        if not self._job.best or decisions <= POINTER_DECISIONS:
            return [stage.program] * len(shards)
        put_by, size = self._words([]), self.shape.size
        for pieces in shards:
            for piece in reversed(pieces):  # as `_advanced` takes them
                put_by.extend(piece[self.shape.state + 1 :: size])
        self._pointers.append((self.decided, put_by))
        self._pointers_held += len(put_by)
        firsts = accumulate((sum(map(len, pieces)) // size for pieces in shards[:-1]), initial=0)
        programs = [self._words([RENUMBER, 1, first]) for first in firsts]
        for program in programs:
            program.extend(stage.program)
        return programs

    def _map(self, function: Callable[..., Any], *lists: Sequence[Any]) -> Iterator[Any]:
        """Compiled loops let go of Python's lock, so threads run them at once."""
        threads = min(self._threads, len(lists[0]))
        if threads < 2 or self._loop(deal, SHARD) is deal:
            yield from map(function, *lists)
            return
        from concurrent.futures import ThreadPoolExecutor  # slow to import, and seldom needed

        pool = ThreadPoolExecutor(threads)
        try:
            yield from pool.map(function, *lists)
        finally:
            pool.shutdown(cancel_futures=True)

    def _advanced(self, pieces: list[Words], program: Words) -> tuple[Words, Words]:
        """A shard after the stage, and the report on it. The pieces are let go."""
        size = self.shape.size
        report, at = self._words([sum(map(len, pieces)) // size, 0, 0]), 0
        while at < len(program):
            with self._room_for(report[ENTRIES]) as (entries, columns, _):
                end = 0
                while pieces:
                    piece = pieces.pop()
                    entries[end : end + len(piece)] = piece
                    end += len(piece)
                loop = self._loop(advance, report[ENTRIES])
                at = loop(entries, self.shape, columns, program, at, report)
                pieces.append(entries[: report[ENTRIES] * size])
        return pieces.pop(), report

    @contextmanager
    def _room_for(self, count: int) -> Iterator[Room]:
        """One that no other thread has, large enough for a split and some growth."""
        size, room = self.shape.size, self._spare_rooms.pop()
        try:
            if not room or room.size != size or room.columns.capacity < 2 * count:
                capacity = (3 * count | 63) + 9  # whole cache lines, and no power of two
                self._require_width(max(count, 2 * (capacity - UNCOUNTED_ROOM)))
                room = None  # let go of the old one first
                room = self._new_room(capacity, size)
            yield room
        finally:
            self._spare_rooms.append(room)

    def _new_room(self, capacity: int, size: int) -> Room:
        cells, dead, scratch = (self._zeros(capacity * n) for n in (size, 1, 1))
        kept, twins, slots = (array("i", [0]) * (capacity * n) for n in (1, 1, 2))
        columns = Columns(cells, dead, scratch, kept, twins, slots, capacity)
        return Room(self._zeros(capacity * size), columns, size)

    def _tell(self, count: int) -> None:
        """The share that is done if the table keeps its size, but never less than before."""
        if self._checker.tell and self.visits > WORTH_TELLING:
            left = len(self._job.order) - self.decided
            text = f"sweep: {count:,} states, and {left:,} variables to go"
            self._share = max(self._share, self.visits / (self.visits + count * left))
            self._checker.tell(text, self._share)

    def _entries(self) -> Iterator[Words]:
        size = self.shape.size
        return (s[at : at + size] for s in self._shards for at in range(0, len(s), size))

    def _value(self, entry: Words) -> int:
        return entry[self.shape.state] if self._job.best else entry[0] & self._translator.value_mask

    def tally(self) -> dict[int, int]:
        """Once the table is finished, every entry stands for solutions."""
        tally = Counter[int]()
        for entry in self._entries():
            digits = enumerate(entry[self.shape.digits_from :])
            tally[self._value(entry)] += sum(digit << DIGIT_BITS * at for at, digit in digits)
        return dict([max(tally.items())] if self._job.best and tally else tally)

    def example(self) -> list[int]:
        """Then, if only the best counts, the true variables of one best solution."""
        if not (self._job.best and self._shards):
            return []
        pointer = max(self._entries(), key=self._value)[self.shape.state + 1]
        true, end = [], self.decided
        for start, earlier in reversed(self._pointers):
            for variable in reversed(self._job.order[start:end]):
                pointer, value = divmod(pointer, 2)
                if value:
                    true.append(variable)
            pointer, end = earlier[pointer], start
        return true


def _ones(masks: Iterable[int]) -> int:
    return sum(mask.bit_count() for mask in masks)
