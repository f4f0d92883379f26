"""Cutting CaDiCaL's LRAT down to what the empty clause needs, in the kernel's numbering.

CaDiCaL draws the ids of the clauses it is given and of those it derives from one counter. So
an id that the proof does not derive belongs to the next given clause. The functions that loop
over bytes are written to run plain or compiled.
"""

import tempfile
from array import array
from itertools import compress, count, islice
from operator import not_
from typing import Any

from ...accelerator.engine import fastest
from ...kernel.evidence.lrat import ADD_TAG, DELETE_TAG, encoded

WORTH_DELETING = 30_000_000  # bytes of proof, below which deletions cost more than they save


def trimmed(proof: bytes, given: int, core: bool = False) -> tuple[bytes, list[int]]:
    """A refutation of the `given` clauses, and the indices of those that it is about.

    Those are all of them, or with `core` just the ones it uses. A large refutation deletes each
    clause after its last use.
    """
    whole = proof.endswith(b"\0")
    proof += bytes(4)  # so that no loop runs off the end of a proof that was cut short
    size = given + proof.count(b"a") + 2  # more than any id
    starts, last_use, renamed = (array("q", bytes(8 * size)) for _ in range(3))
    final = fastest(mark, len(proof) // 4)(proof, starts, last_use)
    if final <= 0 or not whole:
        raise OSError(f"the solver's proof is cut short; is {tempfile.gettempdir()} full?")
    ids = list(islice(compress(count(), map(not_, starts)), 1, given + 1))
    kept = [index for index, old in enumerate(ids) if last_use[old] or not core]
    for new, index in enumerate(kept, 1):
        renamed[ids[index]] = new
    out = bytearray(len(proof) + 16 * size)
    length = fastest(rewrite, len(proof) // 4)(
        proof, starts, last_use, renamed, final, len(kept), out
    )
    if length < 0:
        raise RuntimeError("CaDiCaL numbered its clauses in an unexpected way")
    return bytes(memoryview(out)[:length]), kept


def by_empty_clause(clauses: list[list[int]]) -> bytes:
    """The refutation of a formula that holds the empty clause."""
    return b"a%b\0%b\0" % (encoded(len(clauses) + 1), encoded(clauses.index([]) + 1))


def mark(proof: Any, starts: Any, last_use: Any) -> int:
    """Note where each derived clause starts and which needed clause last uses it."""
    at = final = 0
    while at < len(proof) and not final:
        adds = proof[at] == ADD_TAG
        at += 1
        if adds:
            number = shift = 0
            while proof[at] > 127:
                number += (proof[at] & 127) << shift
                shift += 7
                at += 1
            number = (number + ((proof[at] & 127) << shift)) >> 1
            at += 1
            if number >= len(starts):
                return -1
            starts[number] = at
            if not proof[at]:
                final = number
            while proof[at]:
                at += 1
            at += 1
        while proof[at]:
            at += 1
        at += 1
    last_use[final] = final
    for clause in range(final, 0, -1):
        at = starts[clause]
        if at and last_use[clause]:
            while proof[at]:
                at += 1
            at += 1
            number = shift = 0
            while proof[at]:
                number += (proof[at] & 127) << shift
                shift += 7
                if proof[at] < 128:
                    if number >> 1 >= clause:
                        return -1
                    if not last_use[number >> 1]:
                        last_use[number >> 1] = clause
                    number = shift = 0
                at += 1
    return final


def rewrite(
    proof: Any, starts: Any, last_use: Any, renamed: Any, final: int, given: int, out: Any
) -> int:
    """Write the needed clauses to `out` under their new ids, and return the length."""
    derived, size = given, 0
    for clause in range(1, final + 1):
        at = starts[clause]
        if not at or not last_use[clause]:
            continue
        derived += 1
        renamed[clause] = derived
        out[size] = ADD_TAG
        size += 1
        code = 2 * derived
        while code > 127:
            out[size] = code & 127 | 128
            code >>= 7
            size += 1
        out[size] = code
        size += 1
        while proof[at]:
            out[size] = proof[at]
            size += 1
            at += 1
        out[size] = 0
        size += 1
        hints, spent = at + 1, 0
        for deleting in range(2):  # the hints, and then those of them never used again
            if deleting:
                if not spent or len(proof) < WORTH_DELETING:
                    break
                out[size] = DELETE_TAG
                size += 1
            at = hints
            number = shift = 0
            while proof[at]:
                number += (proof[at] & 127) << shift
                shift += 7
                if proof[at] < 128:
                    hint = number >> 1
                    number = shift = 0
                    if not renamed[hint] or size + 24 > len(out):
                        return -1
                    if last_use[hint] == clause:
                        spent = 1
                    if not deleting or last_use[hint] == clause:
                        if deleting:
                            last_use[hint] = final + 1  # a hint may be repeated
                        code = 2 * renamed[hint]
                        while code > 127:
                            out[size] = code & 127 | 128
                            code >>= 7
                            size += 1
                        out[size] = code
                        size += 1
                at += 1
            out[size] = 0
            size += 1
    return size
