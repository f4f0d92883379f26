"""Short ways to write a statement and to have the kernel read it."""

from boardproof.kernel.limits import DEFAULT_LIMITS
from boardproof.kernel.statement.facts import evaluate
from boardproof.kernel.statement.problem import ground
from boardproof.kernel.statement.questions import GroundedQuestion


def problem(*rules, pieces=("queen",), conditions=None, shared=False, **board):
    """A problem on the 3×3 board, unless the keywords give another."""
    if not {"size", "hex", "triangle", "graph"} & set(board):
        board["size"] = [3, 3]
    spec = {"board": board, "pieces": list(pieces), "rules": list(rules)}
    return spec | {"conditions": conditions or {}, "share-squares": shared}


def kinds(names, moves="stone", **more):
    return [{"name": name, "moves": moves, **more} for name in names]


def rule(name, **options):
    """A rule's table. at_most stands for at-most, and in_ for in."""
    return {"rule": name} | {k.strip("_").replace("_", "-"): v for k, v in options.items()}


def fact(name, placement=None, **options):
    question = {"ask": "evaluate", "measure": {"measure": name, **options}}
    return question if placement is None else question | {"placement": placement}


def under(group, **more):
    return {"ask": "count", "group": group, **more}


def read(spec, question=None, limits=DEFAULT_LIMITS):
    """The grounded problem, the `GroundedQuestion`, or a fact's value and words."""
    grounded = ground(spec, limits)
    if question is None:
        return grounded
    return (evaluate if question["ask"] == "evaluate" else GroundedQuestion)(question, grounded)
