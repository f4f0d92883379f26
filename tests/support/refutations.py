"""Random LRAT refutations, good and damaged, and a reference checker to judge them by."""

from itertools import product

from support.handmade import added, deleted

from boardproof.kernel.errors import Rejected
from boardproof.kernel.evidence.lrat import BUCKETS, check_refutation, scan
from boardproof.kernel.limits import DEFAULT_LIMITS

VARIABLES = 5
FULL = [[1, 2], [-1, 2], [1, -2], [-1, -2]]
GOOD = added(5, [2], [1, 2]) + deleted(1, 2) + added(6, [], [5, 3, 4])


def outcome(clauses, variables, chunks, scanner=scan, limits=DEFAULT_LIMITS):
    """None for a good refutation, and otherwise why it is rejected."""
    try:
        check_refutation(clauses, variables, chunks, limits, scanner)
    except Rejected as error:
        return str(error)
    return None


def satisfiable(clauses):
    every = product(*((x, -x) for x in range(1, VARIABLES + 1)))
    return any(all(set(true) & set(clause) for clause in clauses) for true in every)


def random_refutation(random):
    """Clauses, and records (id, literals, hints) or (None, ids, None) that refute them."""
    clauses = []
    while satisfiable(clauses):
        clauses.append([random.choice((1, -1)) * random.randint(1, VARIABLES) for _ in range(3)])
    records, last = [], len(clauses)

    def close(false):
        nonlocal last
        for identifier, clause in enumerate(clauses, 1):
            if set(clause) <= set(false):
                return identifier
        hints = [close([*false, sign * (len(false) + 1)]) for sign in (1, -1)]
        last += random.choice((1, 1, 200, BUCKETS, 2**40))  # some ids share a bucket
        records.append((last, false, hints))
        if random.random() < 0.5:
            records.append((None, [hint for hint in hints if hint > len(clauses)], None))
        return last

    close([])
    return clauses, records


def damaged(random, clauses, records):
    clauses, records = list(clauses), [[i, list(x), h and list(h)] for i, x, h in records]
    record = random.choice(records)
    numbers = random.choice([part for part in record[1:] if part is not None])
    way = random.randrange(6)
    if way == 0:
        records.remove(record)
    elif way == 1:
        clauses[random.randrange(len(clauses))] = [1, -1]
    elif way == 2:
        records.insert(random.randrange(len(records)), record)
    elif way == 3 and numbers:
        numbers.pop(random.randrange(len(numbers)))
    elif way == 4:
        numbers.reverse()
    else:
        numbers.insert(random.randint(0, len(numbers)), random.choice((1, -1, 2, 5, -5, 6, 99)))
    return clauses, records


def binary(records):
    return b"".join(deleted(*x) if i is None else added(i, x, hints) for i, x, hints in records)


def reference(clauses, records):
    """Whether the records are a refutation, by the rules of docs/specification/certificates.md."""
    live, last, refuted = dict(enumerate(clauses, 1)), len(clauses), False
    for identifier, numbers, hints in records:
        if identifier is None:
            if any(live.pop(number, None) is None for number in numbers):
                return False
            continue
        if identifier <= last or any(abs(x) > VARIABLES for x in numbers) or {*hints} - {*live}:
            return False
        false = set(numbers)
        conflict = any(-x in false for x in false)
        for hint in hints:
            rest = set(live[hint]) - false
            conflict = conflict or not rest
            if not conflict and len(rest) > 1:
                return False
            false |= {-x for x in rest}
        if not conflict:
            return False
        live[identifier], last, refuted = numbers, identifier, refuted or not numbers
    return refuted


def with_compaction():
    """Records for FULL that leave enough dead clauses, among live ones, to be compacted twice."""
    wide, proof = [1, 2] * 2000, added(5, [2], [1, 2])
    filler = added(0, wide, [1])[2:]
    kept = []
    for round_ in range(2):
        first = 10 + round_ * BUCKETS  # the same buckets again
        for identifier in range(first, first + 36):
            proof += added(identifier, [], [])[:-2] + filler
        kept.append(first + 36)
        proof += added(first + 36, [(1, -1)[round_]], [5, (3, 4)[round_]])
        proof += deleted(*range(first, first + 36))
    return proof, kept


FAULTY = [
    (b"", "the refutation has no empty clause"),
    (b"x", "at or after clause 4: a record starts with neither a nor d"),
    (b"5 2 0 1 2 0\n", "a record starts with neither a nor d"),
    (GOOD + b"\0", "a record starts with neither a nor d"),
    (GOOD[:-1], "stops in the middle of a record"),
    (GOOD + b"d", "stops in the middle of a record"),
    (GOOD + b"a\x80", "stops in the middle of a record"),
    (GOOD + added(7, [], [1]), "names no live clause"),
    (added(0, [], []), "id is not above the one before"),
    (added(4, [], []), "id is not above the one before"),
    (added(6, [2], [1, 2]) + added(6, [], [6, 3, 4]), "id is not above the one before"),
    (added(-5, [2], [1, 2]), "a negative id"),
    (added(5, [2], [-1, 2]), "a negative id"),
    (deleted(-1), "a negative id"),
    (deleted(5), "names no live clause"),
    (deleted(1, 1), "names no live clause"),
    (added(5, [2], [1 + BUCKETS, 2]), "names no live clause"),
    (added(5, [2], [1, 2, 9]), "names no live clause"),
    (added(5, [3], [1, 2]), "a literal names no existing variable"),
    (added(5, [-3], [1, 2]), "a literal names no existing variable"),
    (b"a\x0a\x01\0\0", "a literal names no existing variable"),  # −0
    (added(5, [], [1]), "at or after clause 5: a hint is neither unit nor false"),
    (added(5, [2], []), "the hints reach no conflict"),
    (added(5, [2], [1]), "the hints reach no conflict"),
    (added(5, [2], [1, 1]), "the hints reach no conflict"),
    (added(5, [2, 2], []), "the hints reach no conflict"),
    (added(5, [2], [1, 2]) + added(6, [-2], []), "the hints reach no conflict"),
    (added(5, [2], [1, 2]) + added(6, [], [1]), "a hint is neither unit nor false"),
    (added(5, [1, -1], []), "the refutation has no empty clause"),
    (added(2**55, [2], [1, 2]), "a number is too large"),
    (added(5, [2], [2**32 + 1, 2]), "names no live clause"),
    (added(5, [2], [2**63 + 1, 2]), "a number is too large"),
    (added(5, [2**31 + 2], [1, 2]), "a literal names no existing variable"),
    (added(5, [2**55 - 1], [1, 2]), "a literal names no existing variable"),
    (added(5, [2**63 + 2], [1, 2]), "a number is too large"),
    (b"a" + b"\x80" * 100, "a number is too large"),
]
