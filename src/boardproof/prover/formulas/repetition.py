"""Finding where a strip's vectors start to repeat.

A vector is too large to keep for every round, so it is reduced to a *fingerprint*: its product with
random weights. Whatever linear relation the vectors obey, their fingerprints obey too, and almost
surely no other.
"""

from collections.abc import Iterator, Sequence
from itertools import islice
from operator import mul
from random import Random

from ...kernel.errors import Rejected
from ...kernel.evidence.checker import Checker
from ...kernel.evidence.strip.laws import Repetition, outcomes_of
from ...kernel.evidence.strip.unrolling import Residue, Unrolled
from ...kernel.evidence.strip.vectors import Passes
from .recurrences import recurrence_of


def find_repetition(unrolled: Unrolled, checker: Checker) -> Repetition:
    residues = unrolled.residues
    if not residues[0].passes.counting:
        return _of_costs(residues, checker)
    start, period = 0, 1
    if any(residue.passes.weighted for residue in residues):
        uncounted = [
            r._replace(passes=Passes(r.passes.automaton, False, checker)) for r in residues
        ]
        start, period, _, _ = _of_costs(uncounted, checker)
    ways = islice(_fingerprints(residues, checker), start + period, None, period)
    return Repetition(start, period, recurrence_of(ways) or [0])


def _of_costs(residues: Sequence[Residue], checker: Checker) -> Repetition:
    """Three vectors in a line are a candidate. It may yet bend, when a better path takes over."""
    seen, next_trial = [], 0
    for last, fingerprint in enumerate(_fingerprints(residues, checker)):
        seen.append(fingerprint)
        if last < next_trial:
            continue
        for period in range(1, last // 2 + 1):
            if fingerprint - seen[last - period] == seen[last - period] - seen[last - 2 * period]:
                candidate = Repetition(last - 2 * period, period)
                if _is_confirmed(candidate, residues, checker):
                    return candidate
                next_trial = last + last // 4
    raise RuntimeError("the rounds ended")


def _is_confirmed(candidate: Repetition, residues: Sequence[Residue], checker: Checker) -> bool:
    try:
        for residue in residues:
            outcomes_of(residue, candidate, checker)
    except Rejected:
        return False
    return True


def _fingerprints(residues: Sequence[Residue], checker: Checker) -> Iterator[int]:
    """For each round, one number for all the residues: of the ways if they are counted."""
    random = Random(0)
    sizes = [len(residue.passes.automaton.loop[0].if_true) for residue in residues]
    weights = [[random.getrandbits(30) for _ in range(size)] for size in sizes]
    for number, vectors in enumerate(zip(*(r.vectors() for r in residues), strict=True)):
        if checker.tell:
            checker.tell(f"round {number}, with no repetition yet", 0)
        entries = (vector.ways or vector.costs for vector in vectors)
        fingerprint = sum(sum(map(mul, *pair)) for pair in zip(weights, entries, strict=True))
        checker.folder.limits.require("bits", fingerprint.bit_length() // 8, "a term")
        yield fingerprint
