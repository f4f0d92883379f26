"""Compiled code agrees with plain Python, and the LRAT checker stays inside its arrays."""

from array import array
from collections import namedtuple
from itertools import product
from random import Random

import numba
import numpy
import pytest
from numba.extending import register_jitable
from support.handmade import added
from support.refutations import (
    FAULTY,
    FULL,
    GOOD,
    VARIABLES,
    binary,
    damaged,
    outcome,
    random_refutation,
    with_compaction,
)
from support.running import ROOT
from support.watching import started

from boardproof.accelerator import engine, lowering
from boardproof.accelerator.engine import compiled
from boardproof.kernel.evidence.bits import Sets, lowest, members, ones
from boardproof.kernel.evidence.lrat import _compact, decode, scan

pytestmark = pytest.mark.slow


def with_bounds_checked():
    for callee in (decode, _compact):
        register_jitable(boundscheck=True)(callee)
    jitted = numba.njit(boundscheck=True)(scan)

    def scanner(data, *rest):
        arrays = (numpy.frombuffer(values, "q") for values in rest[:-1])
        return jitted(numpy.frombuffer(data, "B"), *arrays, rest[-1])

    return scanner


def cases():
    random = Random(5)
    for proof in [GOOD, *(proof for proof, _ in FAULTY)]:
        yield FULL, 2, [proof]
        yield FULL, 2, [bytes([byte]) for byte in proof]
    proof, kept = with_compaction()
    for hints in (kept, [10]):
        yield FULL, 2, [proof, added(2**30, [], hints)]
    for _ in range(40):
        good = random_refutation(random)
        for clauses, records in [good, *(damaged(random, *good) for _ in range(5))]:
            proof = binary(records)
            at = random.randint(0, len(proof))
            yield clauses, VARIABLES, [proof[:at], proof[at:]]
            yield clauses, VARIABLES, [proof[:at], random.randbytes(1), proof[at + 1 :]]


@pytest.mark.parametrize("make", [lambda: compiled(scan), with_bounds_checked])
def test_compiled_and_plain_agree(make):
    scanner, verdicts = make(), set()
    for case in cases():
        verdict = outcome(*case)
        assert outcome(*case, scanner) == verdict, case
        verdicts.add(verdict and verdict.split(": ", 1)[-1])
    assert len(verdicts) == 11  # acceptance, the eight faults, and the two bad endings


def doubled(x):
    return 2 * x


@pytest.mark.parametrize("fault", ["torn", "altered", "unwritable"])
def test_a_faulty_cache_is_compiled_afresh(fault, tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    monkeypatch.setattr(engine, "_loaded_if_possible", engine._loaded)
    assert compiled(doubled)(4) == 8
    (file,) = tmp_path.glob("boardproof/*")
    whole = file.read_bytes()
    file.write_bytes(whole[: len(whole) // 2] if fault == "torn" else whole[:-1] + b"\xff")
    if fault == "unwritable":
        file.unlink()
        file.mkdir()
    assert compiled(doubled)(5) == 10
    assert fault == "unwritable" or len(file.read_bytes()) > len(whole) // 2  # it is mended


FACTOR = 2


def scaled(pair):
    return FACTOR * pair.wanted


def test_code_is_not_reused_once_another_file_changes_a_constant_or_a_tuple(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    monkeypatch.setattr(engine, "_loaded_if_possible", engine._loaded)
    pair, swapped = namedtuple("Pair", "wanted other"), namedtuple("Pair", "other wanted")
    assert compiled(scaled)(pair(wanted=5, other=7)) == 10
    assert compiled(scaled)(swapped(wanted=5, other=7)) == 10
    monkeypatch.setitem(globals(), "FACTOR", 3)
    assert compiled(scaled)(pair(wanted=5, other=7)) == 15


@pytest.mark.parametrize("doubt", ["a source has changed", "a relative folder", "another's file"])
def test_a_cache_that_is_in_doubt_is_not_read(doubt, tmp_path, monkeypatch):
    made, make = [], lowering.machine_code
    monkeypatch.setattr(lowering, "machine_code", lambda *job: made.append(job) or make(*job))
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    monkeypatch.setattr(engine, "_loaded_if_possible", engine._loaded)
    assert (compiled(doubled)(4), compiled(doubled)(5), len(made)) == (8, 10, 1)
    if doubt == "a source has changed":
        monkeypatch.setattr(engine, "IMPORTED", 0)
    elif doubt == "a relative folder":
        monkeypatch.chdir(tmp_path)
        monkeypatch.setenv("XDG_CACHE_HOME", ".")
    else:
        monkeypatch.setattr(engine.os, "getuid", lambda: -1)
    assert (compiled(doubled)(6), len(made)) == (12, 2)


@pytest.mark.parametrize("fault", ["disabled", "broken"])
def test_without_a_working_numba_a_good_certificate_is_still_proved(fault, tmp_path):
    environment = {"XDG_CACHE_HOME": str(tmp_path), "PYTHONPATH": str(tmp_path)}
    if fault == "disabled":
        environment["NUMBA_DISABLE_JIT"] = "1"
    else:
        (tmp_path / "numba.py").write_text("raise ImportError('Numba needs an older NumPy')")
    program = "from boardproof.accelerator import engine; engine.WORTH_LOADING = 0;"
    program += "from boardproof.cli.main import main; raise SystemExit(main())"
    certificate = ROOT / "tests/compatibility/certificates/split"
    with started(tmp_path, "-c", program, "check", certificate, **environment) as process:
        out, err = process.communicate(timeout=120)
    assert (process.returncode, "1 proved" in out) == (0, True)
    assert ("needs an older NumPy" in err) == (fault == "broken")


def exercise(sets, out):
    a, b = sets[0], sets[1]
    sets[2] = (a & ~b) | (a ^ b) & b
    sets[2] &= a
    out[0], out[1], out[2] = ones(sets[2]), lowest(a) if a else -1, not b
    total = 0
    for member in members(a | b):
        total = (31 * total + member + 1) % 1000003
    return total


@pytest.mark.parametrize("size", [64, 192, 300])
def test_compiled_sets_agree_with_plain_ones(size):
    random = Random(size)
    edges = [0, 1, 1 << 63, 1 << size - 1, (1 << size) - 1]
    values = edges + [random.getrandbits(size) & random.getrandbits(size) for _ in range(10)]
    for a, b in product(values, repeat=2):
        outs = array("q", [0] * 3), array("q", [0] * 3)
        totals = [
            copy(Sets(size, [a, b, 0]), out)
            for copy, out in zip((exercise, compiled(exercise)), outs, strict=True)
        ]
        assert (totals[0], outs[0]) == (totals[1], outs[1])
