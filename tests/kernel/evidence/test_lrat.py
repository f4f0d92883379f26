from array import array
from random import Random

import pytest
from support.handmade import added, deleted, number
from support.refutations import (
    FAULTY,
    FULL,
    GOOD,
    VARIABLES,
    binary,
    damaged,
    outcome,
    random_refutation,
    reference,
    satisfiable,
    with_compaction,
)

from boardproof.kernel.errors import OverLimit
from boardproof.kernel.evidence.lrat import BUCKETS, START, encoded, scan
from boardproof.kernel.limits import Limits


@pytest.mark.parametrize(
    "clauses, proof",
    [
        (FULL, GOOD),
        (FULL, deleted() + GOOD + deleted(6)),
        (FULL, added(2**55 - 2, [2], [1, 2]) + added(2**55 - 1, [], [2**55 - 2, 3, 4])),
        (FULL, added(5, [2, 2], [1, 1, 2, 3]) + added(6, [], [5, 3, 4])),
        (FULL, added(5, [1, -1], []) + added(6, [2], [1, 2]) + added(7, [], [6, 3, 4])),
        ([[]], added(2, [], [1])),
    ],
)
def test_a_good_refutation_passes(clauses, proof):
    assert outcome(clauses, 2, [proof]) is None


@pytest.mark.parametrize("proof, reason", FAULTY)
def test_a_fault_is_named_whole_or_byte_by_byte(proof, reason):
    assert reason in outcome(FULL, 2, [proof])
    assert reason in outcome(FULL, 2, [bytes([byte]) for byte in proof])


def test_the_empty_clause_must_be_derived_even_if_it_is_given():
    assert outcome([[]], 0, [b""]) == "the refutation has no empty clause"


def test_nothing_follows_from_no_clauses():
    assert "the hints reach no conflict" in outcome([], 0, [added(1, [], [])])


def test_a_proof_may_be_cut_into_chunks_anywhere():
    proof = added(300, [200], [1, 2]) + deleted(1, 2) + added(2**20, [], [300, 3, 4])
    clauses = [[100 * x for x in clause] for clause in FULL]
    for at in range(len(proof) + 1):
        assert outcome(clauses, 200, [proof[:at], proof[at:]]) is None
        assert at == len(proof) or outcome(clauses, 200, [proof[:at]])


def test_random_proofs_get_the_verdicts_of_the_reference_checker():
    random, passed = Random(4), []
    for _ in range(25):
        good = random_refutation(random)
        assert outcome(good[0], VARIABLES, [binary(good[1])]) is None
        for _ in range(10):
            clauses, records = damaged(random, *good)
            passed.append(outcome(clauses, VARIABLES, [binary(records)]) is None)
            assert passed[-1] == reference(clauses, records), (clauses, records)
            assert not (passed[-1] and satisfiable(clauses))
    assert 10 < sum(passed) < 150


@pytest.mark.parametrize("gone", range(3))
def test_deleting_a_clause_keeps_the_others_in_its_bucket(gone):
    ids = [5, 5 + BUCKETS, 5 + 2 * BUCKETS]
    proof = b"".join(added(i, [2], [1, 2]) for i in ids) + deleted(ids[gone])
    for hint in ids:
        said = outcome(FULL, 2, [proof, added(2**30, [], [hint, 3, 4])])
        assert said is None if hint != ids[gone] else "no live clause" in said


def test_compaction_keeps_the_live_clauses_and_only_those():
    proof, kept = with_compaction()
    sizes = []

    def watched(data, numbers, state, *rest):
        fault = scan(data, numbers, state, *rest)
        sizes.append(state[START])
        return fault

    end = added(2**30, [], kept) + added(2**31, [], [5, 3, 4]) + added(2**32, [], [*kept, 10])
    assert outcome(FULL, 2, [proof, end], watched) == (
        f"at or after clause {2**32}: a hint or deletion names no live clause"
    )
    assert sizes[1] < 50


def test_the_scanner_refuses_arrays_that_are_too_small():
    def scanned(buckets, store, numbers=6):
        state = array("q", [0, 0, 1, 1, 0, 0, 0])
        arrays = (array("q", bytes(8 * size)) for size in (6, buckets, store))
        return scan(added(1, [1, 2], []), array("q", [0]) * numbers, state, *arrays, 1)

    assert scanned(BUCKETS, 10) == 0
    assert scanned(BUCKETS, 9) != 0
    assert scanned(BUCKETS, 10, numbers=5) != 0
    assert scanned(BUCKETS - 1, 10) != 0


def test_live_clauses_are_limited_and_deleted_ones_are_not():
    wide = [added(i, [1, 2] * 20, [1]) for i in range(10, 20)]
    end = added(20, [2], [1, 2]) + added(21, [], [20, 3, 4])
    tidy = [record + deleted(i) for i, record in enumerate(wide, 10)]
    assert outcome(FULL, 2, [*tidy, end], limits=Limits(stored=100)) is None
    with pytest.raises(OverLimit, match="live clauses is past the limit stored=100"):
        outcome(FULL, 2, [*wide, end], limits=Limits(stored=100))


def test_numbers_are_written_in_base_128():
    assert [encoded(n) for n in (1, -63, 64, -8193)] == [b"\2", b"\x7f", b"\x80\1", b"\x83\x80\1"]
    assert all(encoded(n) == number(n) for n in range(-9000, 9000, 7))
