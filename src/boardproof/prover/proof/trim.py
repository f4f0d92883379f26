"""Cutting CaDiCaL's LRAT down to what the empty clause needs, in the kernel's numbering.

CaDiCaL draws the ids of the clauses it is given and of those it derives from one counter. So
an id that the proof does not derive belongs to the next given clause. The functions that loop
over its numbers are written to run plain or compiled.
"""

import tempfile
from array import array
from itertools import compress, count, islice
from operator import not_
from typing import Any

from ...accelerator.engine import fastest
from ...kernel.evidence.lrat import ADD_TAG, CONTINUED, DELETE_TAG, decode, encoded

WORTH_DELETING = 12_000_000  # numbers in a proof, below which deletions cost more than they save


def numbers_in(proof: bytes) -> "array[int]":
    """With spare zeros after them, so that no loop runs off the end of one that was cut short."""
    numbers = array("i", [0]) * (len(proof.translate(None, CONTINUED)) + 4)
    fastest(decode, len(proof) // 8)(proof, numbers)
    return numbers


def trimmed(proof: bytes, given: int, core: bool = False) -> tuple[bytes, list[int]]:
    """A refutation of the `given` clauses, and the indices of those that it is about.

    Those are all of them, or with `core` just the ones it uses. A large refutation deletes each
    clause after its last use.
    """
    numbers = numbers_in(proof)
    size = given + proof.count(b"a") + 2  # more than any id
    starts, last_use, renamed = (array("q", bytes(8 * size)) for _ in range(3))
    final = fastest(mark, len(proof) // 4)(numbers, starts, last_use)
    if final <= 0 or not proof.endswith(b"\0"):
        raise OSError(f"the solver's proof is cut short; is {tempfile.gettempdir()} full?")
    ids = list(islice(compress(count(), map(not_, starts)), 1, given + 1))
    kept = [index for index, old in enumerate(ids) if last_use[old] or not core]
    for new, index in enumerate(kept, 1):
        renamed[ids[index]] = new
    out = bytearray(len(proof) + 16 * size)
    length = fastest(rewrite, len(proof) // 4)(
        numbers, starts, last_use, renamed, final, len(kept), out
    )
    if length < 0:
        raise RuntimeError("CaDiCaL numbered its clauses in an unexpected way")
    return bytes(memoryview(out)[:length]), kept


def by_empty_clause(clauses: list[list[int]]) -> bytes:
    """The refutation of a formula that holds the empty clause."""
    return b"a%b\0%b\0" % (encoded(len(clauses) + 1), encoded(clauses.index([]) + 1))


def _after_zero(numbers: Any, at: int) -> int:
    while numbers[at]:
        at += 1
    return at + 1


def _next_record(numbers: Any, at: int) -> int:
    if numbers[at] == ADD_TAG:
        at = _after_zero(numbers, at)
    return _after_zero(numbers, at)


def count_mentions(numbers: Any, mentions: Any) -> int:
    """Count each variable in the added clauses."""
    at = 0
    while numbers[at]:
        if numbers[at] == ADD_TAG:
            for literal in numbers[at + 2 : _after_zero(numbers, at)]:
                if 0 < literal // 2 < len(mentions):
                    mentions[literal // 2] += 1
        at = _next_record(numbers, at)
    return 0


def mark(numbers: Any, starts: Any, last_use: Any) -> int:
    """Note where each derived clause's literals start, and which needed clause last uses it.

    Return the id of the empty clause, if all is well.
    """
    at = final = 0
    while numbers[at] and not final:
        if numbers[at] == ADD_TAG:
            clause = numbers[at + 1] // 2
            if not 0 < clause < len(starts):
                return -1
            starts[clause] = at + 2
            if not numbers[at + 2]:
                final = clause
        at = _next_record(numbers, at)
    last_use[final] = final
    for clause in range(final, 0, -1):
        if starts[clause] and last_use[clause]:
            at = _after_zero(numbers, starts[clause])
            for hint in numbers[at : _after_zero(numbers, at) - 1]:
                if not 0 < hint // 2 < clause:
                    return -1
                if not last_use[hint // 2]:
                    last_use[hint // 2] = clause
    return final


def rewrite(
    numbers: Any, starts: Any, last_use: Any, renamed: Any, final: int, given: int, out: Any
) -> int:
    """Write the needed clauses to `out` under their new ids, and return the length, or −1."""
    derived, size = given, 0
    for clause in range(1, final + 1):
        if not starts[clause] or not last_use[clause]:
            continue
        derived += 1
        renamed[clause] = derived
        middle = _after_zero(numbers, starts[clause])
        hints = numbers[middle : _after_zero(numbers, middle) - 1]
        size = _write(2 * derived, out, _write(ADD_TAG, out, size))
        for literal in numbers[starts[clause] : middle]:  # and the zero that ends them
            size = _write(literal, out, size)
        spent = False
        for hint in hints:
            if not renamed[hint // 2]:
                return -1
            size = _write(2 * renamed[hint // 2], out, size)
            spent = spent or last_use[hint // 2] == clause
        size = _write(0, out, size)
        if spent and len(numbers) > WORTH_DELETING:
            size = _write(DELETE_TAG, out, size)
            for hint in hints:
                if last_use[hint // 2] == clause:
                    last_use[hint // 2] = final + 1  # a hint may be repeated
                    size = _write(2 * renamed[hint // 2], out, size)
            size = _write(0, out, size)
    return size if size < len(out) else -1


def _write(number: int, out: Any, size: int) -> int:
    """Append a number, if there is room, and return the new size."""
    while size < len(out):
        out[size] = number if number < 128 else number % 128 + 128
        size += 1
        if number < 128:
            break
        number //= 128
    return size
