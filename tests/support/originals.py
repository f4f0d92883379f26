"""Real certificates of every kind, small enough for brute force, to be mutated."""

import json
import random
from unittest.mock import patch

import oracle
from support.handmade import added, beating, two_at_most
from support.mutators import places
from support.planning import following, split_at_once
from support.stating import fact, kinds, problem, rule, under

from boardproof.api.proving import prove_data
from boardproof.kernel.errors import BadInput
from boardproof.kernel.folder import CERTIFICATE, EVIDENCE, Folder
from boardproof.prover.methods import search

KINGS = problem("non-attacking", pieces=["king"])
ROOKS = problem("non-attacking", pieces=["rook"])
KNIGHTS = problem("dominating", pieces=["knight"])
ARMIES = problem(
    rule("non-attacking", among="between"), "equal-armies", pieces=kinds("AB", "king"), size=[2, 3]
)
THREE = {"ask": "find", "exactly": 3}
STATEMENTS = [
    (KINGS, THREE, "cnf"),
    (problem("non-attacking"), THREE, "cnf"),
    (ROOKS, {"ask": "max"}, "cnf"),
    (KINGS, {"ask": "max"}, "auto"),
    (KNIGHTS, {"ask": "min"}, "cnf"),
    (ARMIES, {"ask": "max", "measure": "army"}, "cnf"),
    (ROOKS, {"ask": "count", "exactly": "max"}, "list"),
    (ARMIES, under("board+rename", sizes=True), "list"),
    (problem("non-attacking", pieces=["pawn"], size=[2, 3]), {"ask": "count"}, "cubes"),
    (KINGS, {"ask": "count"}, "sweep"),
    (ROOKS, under("board", exactly=2), "sweep"),
    (ARMIES, under("mirror+rename"), "sweep"),
    (KINGS, {"ask": "count", "by": "pieces"}, "search"),
    (KNIGHTS, {"ask": "min"}, "search"),
    (ROOKS, under("board", exactly=2), "search"),
    (ARMIES, {"ask": "count"}, "search"),
    (KINGS, fact("unattacked", {"king": [[1, 1], [3, 1]]}), "auto"),
    (
        ROOKS,
        {
            "ask": "all",
            "report": 2,
            "parts": [
                {"question": {"ask": "max"}, "answer": 3},
                {"question": {"ask": "count", "exactly": 4}, "answer": 1, "problem": KINGS},
                {"question": fact("reach"), "answer": [4]},
            ],
        },
        "auto",
    ),
]


def split_bound():
    """The prover splits no bound that is small enough for brute force, so this one is handmade."""
    steps = beating(2)
    cubes = [steps.cube(literal).refuted() for literal in (1, -1)]
    return two_at_most(steps.spec(cubes=cubes, refute=added(3, [], [1, 2])))


def decompressed(path):
    """A certificate's files, with plain steps and refutations named *.steps and *.refute."""
    folder = Folder(path)
    files = {name: folder.json(name) for name in (CERTIFICATE, EVIDENCE)}
    for container, key in places(files[EVIDENCE]):
        if key in ("steps", "refute"):
            name = container[key]
            container[key] = f"{name.partition('.')[0]}.{key}"
            files[container[key]] = folder.read(name)
    return files


def originals(path, at_random=0):
    """The certificates of `STATEMENTS`, and of some random ones."""
    statements, pool = list(STATEMENTS), [decompressed(split_bound().write(path / "split"))]
    for seed in range(at_random):
        rng = random.Random(seed)
        spec = oracle.random_problem(rng, 128)
        method = rng.choice(["cnf", "list", "sweep", "branch", "cubes", "search", "search"])
        statements.append((spec, oracle.random_question(rng, spec), method))
    for number, (spec, question, method) in enumerate(json.loads(json.dumps(statements))):
        try:
            with split_at_once(8), patch.object(search, "QUICK", 0):
                prove_data(spec, question, path / str(number), following(method))
        except BadInput as error:
            if "change under this group" not in str(error):
                raise
        else:
            pool.append(decompressed(path / str(number)))
    return pool
