"""The step `cut`, against trying every placement."""

from itertools import combinations
from random import Random

import pytest
from support.comparing import every_assignment

from boardproof.kernel.errors import BoardproofError, Rejected
from boardproof.kernel.evidence.steps import Proof
from boardproof.kernel.statement.problem import ground

# Its nodes are the variables 1 to 4, in order, and its links join neighbours.
PATH = {"board": {"size": [1, 4]}, "pieces": ["wazir"], "rules": ["connected"]}
LOOPS = {"board": {"size": [2, 5]}, "pieces": [{"name": "wazir", "route": "loop"}], "rules": []}


def cut(*arguments):
    proof = Proof(ground(PATH).model, counting=False)
    proof.step(["cut", *arguments])
    return proof


def test_a_cut_adds_its_clause_and_its_row():
    proof = cut([-1, -4, 2], 0, [0])
    assert proof.clauses == [[-1, -4, 2]] and proof.rows[-1] == ([-1, -4, 2], None, 1)


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        (([-1, -4], 0, [0]), "leaves a link between the sides open"),
        (([-1, -4, 2], 0, [0, 2]), "leaves a link between the sides open"),
        (([-1, -4, -2], 0, [0]), "leaves a link between the sides open"),
        (([-1, 2], 0, [0]), "must negate a node on each side"),
        (([-4, 2], 0, [0]), "must negate a node on each side"),
        (([-1, -4], 0, []), "must negate a node on each side"),
        (([-1, -4], 0, [0, 1, 2, 3]), "must negate a node on each side"),
        (([-1, -4], 0, [-4, 9]), "must negate a node on each side"),
        (([-1, -4, 2], 1, [0]), "no such connection"),
        (([-1, -4, 2], -1, [0]), "at least 0"),
        (([-1, -4, 2, 999], 0, [0]), "no existing variable"),
    ],
)
def test_a_wrong_cut_is_refused(arguments, reason):
    with pytest.raises(BoardproofError, match=reason):
        cut(*arguments)


def test_no_cut_that_is_accepted_loses_a_loop():
    model, random, accepted = ground(LOOPS).model, Random(0), 0
    loops = [model.values(each) for each in every_assignment(model) if model.allows(each)]
    nodes = model.connections[0].nodes
    for one, other in combinations(nodes, 2):
        for _ in range(20):
            clause = [-one, -other, *random.sample(range(1, 14), 7)]
            try:
                proof = Proof(model, counting=False)
                proof.step(["cut", clause, 0, list(range(random.randrange(10)))])
            except Rejected:
                continue
            accepted += 1
            assert all(any(values[x] for x in clause) for values in loops)
    assert len(loops) == 10 and accepted > 20
