"""Checking a binary LRAT refutation that uses unit propagation only.

`scan` is written so that a caller may compile it with numba and hand the copy back. Compiled
code checks no bounds and wraps integers, so `scan` guards both itself.

A number is written in base 128, low digits first, with the top bit set on all bytes but the
last. A literal or id n is the number 2n, and −n is 2n+1. A record is "a", id, literals, 0,
hints, 0, which adds a clause, or "d", ids, 0, which deletes some. A tag is read as a number.
"""

from array import array
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from itertools import chain
from typing import Any

from ..errors import Rejected
from ..limits import Limits

Scanner = Callable[..., int]
TAG, ID, LITERALS, HINTS, DELETE = range(5)  # what the next number is
ADD_TAG, DELETE_TAG = b"ad"
HEADER = 3  # a stored clause is its id, the next clause in its bucket, its end, its literals
BUCKETS = 1 << 17
PIECE = 1 << 18
CONTINUED = bytes(range(128, 256))  # the bytes that cannot end a number
LONGEST_NUMBER = 8  # in bytes
MODE, CURRENT, START, TOP, DEAD, CONFLICT, REFUTED = range(7)  # what is kept between pieces
BAD_TAG, TOO_LARGE, LOW_ID, NO_VARIABLE, NOT_LIVE, NOT_UNIT, NO_CONFLICT, RAT = range(1, 9)
FAULTS = {
    BAD_TAG: "a record starts with neither a nor d",
    TOO_LARGE: "a number is too large",
    LOW_ID: "a clause's id is not above the one before",
    NO_VARIABLE: "a literal names no existing variable",
    NOT_LIVE: "a hint or deletion names no live clause",
    NOT_UNIT: "a hint is neither unit nor false",
    NO_CONFLICT: "the hints reach no conflict",
    RAT: "a negative id: RAT steps are not accepted",
}


def decode(data: Any, numbers: Any) -> int:
    """Write down the numbers in some bytes. Return how many, or −1 if one is too large."""
    count = number = shift = 0
    for byte in data:
        number += (byte & 127) << shift
        shift += 7
        if count == len(numbers) or (byte > 127 and shift == 7 * LONGEST_NUMBER):
            return -1
        if byte <= 127:
            numbers[count] = number
            count += 1
            number = shift = 0
    return count


def in_whole_numbers(chunks: Iterable[bytes]) -> Iterator[bytes]:
    """The same bytes, cut only where a number ends."""
    rest = b""
    for chunk in chunks:
        data = rest + chunk
        whole = data.rstrip(CONTINUED)
        rest = data[len(whole) :]
        yield whole
        if len(rest) >= LONGEST_NUMBER:
            raise Rejected(FAULTS[TOO_LARGE])
    if rest:
        raise Rejected("the refutation stops in the middle of a record")


def scan(
    data: Any, numbers: Any, state: Any, false: Any, buckets: Any, store: Any, given: int
) -> int:
    """Check the next numbers of a proof. Return 0, or a fault.

    Clauses with ids up to `given` are the formula. `false[literal] == current` says that the
    literal is false while clause `current` is checked. Live clauses are in `store[1:start]`,
    chained from `buckets`; the clause being read is in `store[start:top]`.
    """
    mode, current, start, top = state[MODE], state[CURRENT], state[START], state[TOP]
    dead, conflict, fault = state[DEAD], state[CONFLICT], 0
    count = decode(data, numbers)
    # No number adds more than one entry to the store, but for the first header.
    if count < 0 or top + count + HEADER > len(store) or len(buckets) != BUCKETS:
        return TOO_LARGE
    for value in numbers[:count]:
        if mode == TAG:
            if value != ADD_TAG and value != DELETE_TAG:
                fault = BAD_TAG
                break
            mode = ID if value == ADD_TAG else DELETE
        elif mode == LITERALS:
            if value == 0:
                mode = HINTS
            elif value < 2 or value >= len(false) - len(false) % 2:
                fault = NO_VARIABLE
                break
            else:
                if false[value ^ 1] == current:  # a tautology
                    conflict = 1
                false[value] = current
                store[top] = value
                top += 1
        elif value & 1:
            fault = RAT
            break
        elif mode == ID:
            if value >> 1 <= current:
                fault = LOW_ID
                break
            current, top, mode = value >> 1, start + HEADER, LITERALS
            conflict = 1 if current <= given else 0
        elif value:
            wanted = value >> 1
            before, at = 0, buckets[wanted % BUCKETS]
            while at and store[at] != wanted:
                before, at = at, store[at + 1]
            if not at:
                fault = NOT_LIVE
                break
            if mode == DELETE:
                if before:
                    store[before + 1] = store[at + 1]
                else:
                    buckets[wanted % BUCKETS] = store[at + 1]
                store[at] = 0
                dead += store[at + 2] - at
            elif not conflict:
                unit = 0
                for literal in store[at + HEADER : store[at + 2]]:
                    if false[literal] != current:
                        if unit and unit != literal:
                            fault = NOT_UNIT
                        unit = literal
                if fault:
                    break
                if unit:
                    false[unit ^ 1] = current
                else:
                    conflict = 1
        elif mode == HINTS:
            if not conflict:
                fault = NO_CONFLICT
                break
            if top == start + HEADER and current > given:
                state[REFUTED] = 1
            store[start], store[start + 2] = current, top
            store[start + 1] = buckets[current % BUCKETS]
            buckets[current % BUCKETS] = start
            start, mode = top, TAG
        else:
            mode = TAG
            if 2 * dead > start + BUCKETS:
                start = top = _compact(buckets, store, start)
                dead = 0
    state[MODE], state[CURRENT], state[START], state[TOP] = mode, current, start, top
    state[DEAD], state[CONFLICT] = dead, conflict
    return fault


def _compact(buckets: Any, store: Any, end: int) -> int:
    """Close the gaps that deleted clauses left, and return where the live ones now end."""
    for bucket in range(BUCKETS):
        buckets[bucket] = 0
    at, top = 1, 1
    while at < end:
        kept, size = store[at], store[at + 2] - at
        if kept:
            for offset in range(size):
                store[top + offset] = store[at + offset]
            store[top + 1], store[top + 2] = buckets[kept % BUCKETS], top + size
            buckets[kept % BUCKETS] = top
            top += size
        at += size
    return top


def encoded(signed: int) -> bytes:
    """A literal or an id as LRAT writes it."""
    number, digits = 2 * abs(signed) + (signed < 0), bytearray()
    while number > 127:
        digits.append(number % 128 + 128)
        number //= 128
    return bytes([*digits, number])


def _records(clauses: Sequence[Sequence[int]]) -> Iterator[bytes]:
    code = cache(encoded)
    text = b"".join(
        b"a" + encoded(number) + b"".join(map(code, clause)) + b"\0\0"
        for number, clause in enumerate(clauses, 1)
    )
    return (text[at : at + PIECE] for at in range(0, len(text), PIECE))


def check_refutation(
    clauses: Sequence[Sequence[int]],
    variables: int,
    proof: Iterable[bytes],
    limits: Limits,
    scanner: Scanner = scan,
) -> None:
    """Raise `Rejected` unless `proof` derives the empty clause from `clauses`, numbered from 1."""
    state = array("q", [0]) * 7
    state[MODE], state[START], state[TOP] = TAG, 1, 1
    false, buckets, store = (array("q", bytes(8 * n)) for n in (2 * variables + 2, BUCKETS, 0))
    for data in in_whole_numbers(chain(_records(clauses), proof)):
        limits.require("stored", state[TOP] - state[DEAD], "the refutation's live clauses")
        store.frombytes(bytes(8 * max(0, state[TOP] + len(data) + HEADER - len(store))))
        numbers = array("q", [0]) * len(data)
        if fault := scanner(data, numbers, state, false, buckets, store, len(clauses)):
            raise Rejected(f"at or after clause {state[CURRENT]}: {FAULTS[fault]}")
    if state[MODE] != TAG:
        raise Rejected("the refutation stops in the middle of a record")
    if not state[REFUTED]:
        raise Rejected("the refutation has no empty clause")
