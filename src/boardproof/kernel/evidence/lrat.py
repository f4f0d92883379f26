"""Checking a binary LRAT refutation that uses unit propagation only.

`scan` is written so that a caller may compile it with numba and hand the copy back. Compiled
code checks no bounds and wraps integers, so `scan` guards both itself.

A number is written in base 128, low digits first, with the top bit set on all bytes but the
last. A literal or id n is the number 2n, and −n is 2n+1. A record is "a", id, literals, 0,
hints, 0, which adds a clause, or "d", ids, 0, which deletes some.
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
FAULTS = (
    "",
    "a record starts with neither a nor d",
    "a number is too large",
    "a clause's id is not above the one before",
    "a literal names no existing variable",
    "a hint or deletion names no live clause",
    "a hint is neither unit nor false",
    "the hints reach no conflict",
    "a negative id: RAT steps are not accepted",
)


def scan(data: Any, state: Any, false: Any, buckets: Any, store: Any, given: int) -> int:
    """Check the next bytes of a proof. Return 0, or the number of a fault.

    Clauses with ids up to `given` are the formula. `false[literal] == current` says that the
    literal is false while clause `current` is checked. Live clauses are in `store[1:start]`,
    chained from `buckets`; the clause being read is in `store[start:top]`.
    """
    mode, number, shift, current = state[0], state[1], state[2], state[3]
    start, top, dead, conflict, refuted = state[4], state[5], state[6], state[7], state[8]
    fault = 0
    if top + len(data) + HEADER > len(store) or len(buckets) != BUCKETS:
        return 2  # no byte adds more than one entry, but for the first header
    for byte in data:
        if mode == TAG:
            if byte != ADD_TAG and byte != DELETE_TAG:
                fault = 1
                break
            mode = ID if byte == ADD_TAG else DELETE
            continue
        if byte > 127:
            if shift > 42:
                fault = 2
                break
            number += (byte & 127) << shift
            shift += 7
            continue
        value = number + ((byte & 127) << shift)
        number = shift = 0

        if mode == LITERALS:
            if value == 0:
                mode = HINTS
            elif value < 2 or value >= len(false) - len(false) % 2:
                fault = 4
                break
            else:
                if false[value ^ 1] == current:  # a tautology
                    conflict = 1
                false[value] = current
                store[top] = value
                top += 1
        elif value & 1:
            fault = 8
            break
        elif mode == ID:
            if value >> 1 <= current:
                fault = 3
                break
            current, top, mode = value >> 1, start + HEADER, LITERALS
            conflict = 1 if current <= given else 0
        elif value:
            wanted = value >> 1
            before, at = 0, buckets[wanted % BUCKETS]
            while at and store[at] != wanted:
                before, at = at, store[at + 1]
            if not at:
                fault = 5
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
                            fault = 6
                        unit = literal
                if fault:
                    break
                if unit:
                    false[unit ^ 1] = current
                else:
                    conflict = 1
        elif mode == HINTS:
            if not conflict:
                fault = 7
                break
            if top == start + HEADER and current > given:
                refuted = 1
            store[start], store[start + 2] = current, top
            store[start + 1] = buckets[current % BUCKETS]
            buckets[current % BUCKETS] = start
            start, mode = top, TAG
        else:
            mode = TAG
            if 2 * dead > start + BUCKETS:  # close the gaps that deleted clauses left
                for bucket in range(BUCKETS):
                    buckets[bucket] = 0
                at, top = 1, 1
                while at < start:
                    kept, end = store[at], store[at + 2]
                    if kept:
                        for offset in range(end - at):
                            store[top + offset] = store[at + offset]
                        store[top + 1], store[top + 2] = buckets[kept % BUCKETS], top + end - at
                        buckets[kept % BUCKETS] = top
                        top += end - at
                    at = end
                start, dead = top, 0
    state[0], state[1], state[2], state[3] = mode, number, shift, current
    state[4], state[5], state[6], state[7], state[8] = start, top, dead, conflict, refuted
    return fault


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
    state = array("q", [TAG, 0, 0, 0, 1, 1, 0, 0, 0])
    false, buckets, store = (array("q", bytes(8 * n)) for n in (2 * variables + 2, BUCKETS, 0))
    for data in chain(_records(clauses), proof):
        limits.require("stored", state[5] - state[6], "the refutation's live clauses")
        store.frombytes(bytes(8 * max(0, state[5] + len(data) + HEADER - len(store))))
        if fault := scanner(data, state, false, buckets, store, len(clauses)):
            raise Rejected(f"at or after clause {state[3]}: {FAULTS[fault]}")
    if state[0] != TAG:
        raise Rejected("the refutation stops in the middle of a record")
    if not state[8]:
        raise Rejected("the refutation has no empty clause")
