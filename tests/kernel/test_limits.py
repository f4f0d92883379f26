"""Each limit outside the statement language, set low so that a small certificate passes it."""

import sys

import pytest
from support.handmade import (
    COUNT,
    ROOKS,
    Certificate,
    File,
    added,
    beating,
    counting_bound,
    lines,
    problem,
    proves,
    refusal,
    script,
    two_at_most,
)

from boardproof.kernel.folder import CHUNK

BIG = 2**8000


def bound_with(*steps):
    return two_at_most({"steps": counting_bound()["steps"] + lines(*steps)})


def stones(squares):
    spec = problem((squares,), pieces=["stone"])
    return Certificate(spec, COUNT, 2**squares, {"sweep": script(spec).sweep()})


def padded(name):
    return two_at_most({"steps": File(name, b" " * 2 * CHUNK + counting_bound()["steps"])})


def many_parts():
    parts = [{"question": {"ask": "find"}, "answer": True}] * 200
    return Certificate(
        ROOKS, {"ask": "all", "parts": parts}, True, {"parts": [{"witness": {}}] * 200}
    )


def listed_in_cubes():
    spec = problem((6,), pieces=["stone"])
    steps = script(spec)
    cubes = [steps.cube(x, y).refuted(listing=True) for x in (1, -1) for y in (2, -2)]
    proof = steps.spec(cubes=cubes, refute=added(5, [-1], [1, 2]) + added(6, [], [5, 3, 4]))
    return Certificate(spec, COUNT, 64, {"list": proof})


def a_wide_sweep():
    spec = problem((4, 4), "non-attacking")
    return Certificate(spec, COUNT, 209, {"sweep": script(spec).sweep()})


def a_long_prefix():
    spec = problem((10, 10), {"rule": "count", "at-most": 0})
    steps = beating(0, spec).order(*range(1, 101)).symmetry(range(100), length=100)
    bound = steps.clause([], [1, 2]).spec()
    return Certificate(spec, {"ask": "max"}, 0, {"witness": {}, "bound": bound})


CASES = {
    "gz": (lambda: padded("a.gz"), "decompressed", CHUNK, "a.gz"),
    "xz": (lambda: padded("a.xz"), "decompressed", CHUNK, "a.xz"),
    "line": (lambda: padded("a"), "record", CHUNK, "a line of a"),
    "file": (two_at_most, "record", 100, "certificate.json"),
    "rows": (lambda: bound_with(*[["clause", [], [6], None]] * 50), "stored", 200, "the proof"),
    "literals": (lambda: bound_with(["clause", [1] * 300, [6], None]), "stored", 200, "the proof"),
    "weights": (lambda: bound_with(["define", 5, [1] * 5, [BIG] * 5, 1]), "stored", 200, "proof"),
    "right sides": (
        lambda: bound_with(*[["derive", [], None, -BIG, 1, [], None]] * 10), "stored", 200, "proof"
    ),
    "products": (lambda: bound_with(["clause", [], [6], [BIG]]), "stored", 200, "sum of the rows"),
    "solutions": (listed_in_cubes, "stored", 1000, "the list of solutions"),
    "prefix": (a_long_prefix, "bits", 99, "the prefix"),
    "table": (a_wide_sweep, "width", 10, "the sweep's table"),
    "large counts": (lambda: stones(1100), "width", 2, "the sweep's table"),
    "index": (a_wide_sweep, "stored", 100, "the sweep's index of rows"),
    "parts": (many_parts, "grounded", 30_000, "all the parts together"),
}  # fmt: skip


@pytest.mark.parametrize("case", CASES)
def test_a_limit_refuses_what_a_higher_one_accepts(case, tmp_path):
    build, name, value, what = CASES[case]
    proves(tmp_path, build())
    assert refusal(tmp_path, **{name: value}).endswith(
        f"{what} is past the limit {name}={value}; raise it with --limit {name}=N"
    )


def test_a_count_too_long_for_python_to_print(tmp_path):
    before = sys.get_int_max_str_digits()
    huge = stones(2200)  # 663 digits
    try:
        sys.set_int_max_str_digits(640)
        reason = refusal(tmp_path, huge._replace(answer=1), bits=1900)
        assert reason.startswith("the answer: an integer is past the limit bits=1900")
        assert "gives the answer 1844" in refusal(tmp_path, bits=2201)
        proves(tmp_path, huge, bits=2201)
    finally:
        sys.set_int_max_str_digits(before)
