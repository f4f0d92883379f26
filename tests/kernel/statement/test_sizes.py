"""With the default limits and 2 GB of memory, hostile sizes are refused and real ones are not."""

import json
import subprocess
import sys

import pytest
from support.stating import fact, kinds, problem, rule, under

from boardproof.kernel.limits import DEFAULT_LIMITS

pytestmark = pytest.mark.slow

CAPPED = """
import json, resource, sys
from boardproof.kernel.errors import OverLimit
from boardproof.kernel.limits import DEFAULT_LIMITS
from boardproof.kernel.statement.facts import evaluate
from boardproof.kernel.statement.problem import ground
from boardproof.kernel.statement.questions import GroundedQuestion
DEFAULT_LIMITS.allow_digits()
resource.setrlimit(resource.RLIMIT_AS, (2 << 30, 2 << 30))
problem, question = json.load(sys.stdin)
try:
    (evaluate if question["ask"] == "evaluate" else GroundedQuestion)(question, ground(problem))
    print("grounded")
except OverLimit as error:
    print(error)
"""
MAX, HUGE, FULL = {"ask": "max"}, 10**100, [500, 500]


def outcome(spec, question):
    DEFAULT_LIMITS.allow_digits()
    text = json.dumps([spec, question])
    run = subprocess.run([sys.executable, "-c", CAPPED], input=text, capture_output=True, text=True)
    assert not run.stderr
    return run.stdout.strip()


def peaceful(moves, size, **board):
    return problem("non-attacking", pieces=kinds("A", moves), size=size, **board)


def stones(size, *rules, number=1, **board):
    return problem(*rules, pieces=kinds(map(str, range(number))), size=size, **board)


def nested(depth):
    return {"not": nested(depth - 1)} if depth else "all"


CHAIN = {f"c{i:02}": f"c{i + 1:02}" for i in range(50)} | {"c50": {"holds": "all"}}
CROWD = {str(kind): [[1, column] for column in range(1, 31)] for kind in range(400)}
BLOCK = [[row, column] for row in range(40) for column in range(40)]
HOSTILE = {
    "side": (stones([HUGE, 2]), MAX, "squares"),
    "hexagon": (problem(hex=HUGE), MAX, "squares"),
    "graph": (problem(graph={"vertices": HUGE, "edges": []}), MAX, "squares"),
    "vector": (peaceful({"leaps": [[HUGE, 1]]}, [3, 3]), MAX, "squares"),
    "integer": (problem(rule("count", at_most=2**270_000)), MAX, "bits"),
    "dimensions": (stones([1] * 33), MAX, "depth"),
    "nesting": (problem(barred=nested(400)), MAX, "depth"),
    "nested question": (problem(), fact("reach", **{"in": nested(400)}), "depth"),
    "chain of conditions": (problem(conditions=CHAIN), MAX, "depth"),
    "long list": (problem(barred=[0] * 1_000_001), MAX, "grounded"),
    "king's moves": (peaceful("king", [1] * 32), MAX, "grounded"),
    "turns of a vector": (peaceful({"leaps": [list(range(32))]}, [1] * 32), MAX, "grounded"),
    "leaps": (peaceful({"leaps": [[i, 1] for i in range(99)]}, [99, 99]), MAX, "grounded"),
    "rides": (peaceful({"rides": [[i, 1] for i in range(999)]}, [99, 99]), MAX, "grounded"),
    "rim": (stones([2] * 14 + [1] * 18, barred="rim"), MAX, "grounded"),
    "slopes": (stones([200, 200], "no-three-in-line"), MAX, "grounded"),
    "slopes in space": (
        stones([2] * 15, rule("count", per="any-slope", exactly=1)),
        MAX,
        "grounded",
    ),
    "kinds": (stones([1], number=9000), MAX, "grounded"),
    "tiles": (problem(pieces=[{"name": "A", "tile": BLOCK}], size=FULL), MAX, "grounded"),
    "pairs": (stones([99, 99], "distinct-distances"), MAX, "grounded"),
    "armies": (stones([2, 2], "equal-armies", number=2000), MAX, "grounded"),
    "regions": (problem(regions={str(i): [] for i in range(9000)}), MAX, "grounded"),
    "conditions": (problem(conditions={str(i): "0" for i in range(9000)}), MAX, "grounded"),
    "turns in space": (stones([1] * 32), under("board"), "group"),
    "shifts": (stones([99, 99], wrap="torus"), under("shifts"), "group"),
    "renamings": (stones([1], number=2000), under("rename"), "group"),
    "swaps": (stones([9, 9], number=500), under("rename"), "group"),
    "orbit": (
        stones([30, 30], number=400, wrap="torus"),
        fact("orbit", CROWD, group="shifts"),
        "group",
    ),
}
REAL = {
    "bishops": (peaceful("bishop", FULL), MAX),
    "kings": (peaceful("king", [316, 316]), MAX),
    "connection": (problem("dominating", "connected", pieces=["king"], size=[30, 30]), MAX),
    "tour": (problem(pieces=[{"name": "knight", "route": "closed-tour"}], size=[50, 50]), MAX),
    "domination": (problem("dominating", size=[100, 100]), MAX),
    "no three in line": (stones([16, 16], "no-three-in-line"), under("board")),
    "torus": (peaceful("queen", [13, 13], wrap="torus"), under("board+shifts")),
    "cube": (peaceful("queen", [8, 8, 8]), under("board")),
}


@pytest.mark.parametrize("case", HOSTILE)
def test_a_hostile_size_meets_a_limit(case):
    spec, question, limit = HOSTILE[case]
    assert f"raise it with --limit {limit}=N" in outcome(spec, question)


@pytest.mark.parametrize("case", REAL)
def test_a_real_size_is_within_the_limits(case):
    assert outcome(*REAL[case]) == "grounded"
