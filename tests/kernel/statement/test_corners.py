"""Cases that random statements seldom reach, against brute force."""

import oracle
import pytest
from oracle.symmetry import group
from support.comparing import every_assignment, named, require_same
from support.stating import fact, kinds, problem, read, rule, under

from boardproof.kernel.errors import BadInput, OverLimit
from boardproof.kernel.limits import Limits
from boardproof.kernel.statement.connectivity import with_circuits
from boardproof.kernel.statement.problem import ground

BETWEEN = rule("non-attacking", among="between")
SLANT = {"leaps": [[1, 1]], "directions": "two-way"}
MOBIUS = {"size": [3, 2], "wrap": "mobius"}
PROBLEMS = {
    "a leap onto its own square": problem(
        "total-dominating", pieces=["king"], size=[1], wrap="torus"
    ),
    "no vertices": problem("dominating", pieces=["king"], graph={"vertices": 0, "edges": []}),
    "the king of hexagonal chess": problem("dominating", pieces=["hex-king"], triangle=4),
    "maximal independent sets": problem("maximal", "non-attacking", pieces=["knight"]),
    "a tour of one square": problem(pieces=[{"name": "wazir", "route": "open-tour"}], size=[1]),
    "two loops": problem(pieces=[{"name": "wazir", "route": "closed-tour"}], size=[2, 4]),
    "a remainder of heavy weights": problem(
        rule("measure", measure="weight", at_least=2, at_most=4, modulo=7),
        pieces=["stone"],
        weights=[{"weight": 10**9 + 11 * n, "in": [[n]]} for n in range(1, 7)],
        size=[6],
    ),
    "a blocker between rooks": problem(
        rule("non-attacking", of="rook"), pieces=["rook", *kinds("P", blocks=True)], size=[3]
    ),
    "no way back on a Möbius strip": problem("dominating", pieces=kinds("A", SLANT), **MOBIUS),
    "one way back of two": problem("dominating", pieces=kinds("A", [SLANT, "wazir"]), **MOBIUS),
    "long diagonals": problem(rule("count", per="long-diagonal", exactly=1), pieces=["stone"]),
    "the first kind attacks": problem(BETWEEN, pieces=["rook", "stone"], size=[2]),
    "the last kind attacks": problem(BETWEEN, pieces=["stone", "rook"], size=[2]),
    "all kinds and their own": problem("non-attacking", pieces=["rook", "stone"], size=[3]),
    "riders share a square": problem(BETWEEN, pieces=kinds("AB", "rook"), size=[2], shared=True),
    "leapers share a square": problem(BETWEEN, pieces=kinds("AB", "king"), size=[2], shared=True),
    "a name beside a list": problem(
        rule("count", of=["A", ["B"]], exactly=1), pieces=kinds("AB"), size=[2]
    ),
}


@pytest.mark.parametrize("case", PROBLEMS)
def test_whole_solution_sets(case):
    model = read(PROBLEMS[case]).model
    found = {named(model, p) for p in every_assignment(model) if model.allows(p)}
    require_same(found, oracle.solutions(PROBLEMS[case]), case)


@pytest.mark.parametrize(
    ("spec", "question"),
    [
        (problem(pieces=kinds("AB"), shared=True), fact("pieces", {"A": [[1, 1]], "B": [[1, 1]]})),
        (problem("equal-armies", pieces=kinds("AB")), fact("army", {"A": [[1, 1]], "B": [[1, 2]]})),
        (problem("filled"), fact("pieces", {"queen": [[1, 1]]})),
    ],
)
def test_measures_of_stated_placements(spec, question):
    assert read(spec, question)[0] == oracle.answer(spec, question)


@pytest.mark.parametrize("wrap", ["cylinder", "torus", "mobius"])
@pytest.mark.parametrize("name", ["board", "shifts", "board+shifts"])
def test_a_wrapped_board_turns_with_its_walls(wrap, name):
    spec = problem(pieces=["stone"], wrap=wrap, walls=[[1, 1], [1, 2], [1, 3]])
    assert read(spec, under(name)).group.order == len(group(oracle.Puzzle(spec), name))


@pytest.mark.parametrize(("rules", "order"), [([], 4), ([rule("filled", in_="left")], 2)])
def test_regions_may_change_places_unless_a_rule_names_one(rules, order):
    spec = problem(*rules, regions={"left": {"column": 1}, "right": {"column": 3}})
    assert read(spec, under("board")).group.order == order


def test_a_gate_maps_to_its_twin_or_to_nothing():
    model = read(problem(pieces=["stone"], size=[3])).model
    left, right = model.any_of([1, 2]), model.any_of([2, 3])
    lone = model.gate([1, 2], 2)
    above = model.any_of([-lone, 2])
    image = model.images([2, 1, 0], [0])
    gates = [left, -left, right, lone, -lone, above]
    assert [image[gate] for gate in gates] == [right, -right, left, 0, 0, 0]


LONG = [[1, 1]] * 1000


@pytest.mark.parametrize(
    ("spec", "question", "message"),
    [
        (problem(size=[9, 9]), None, "board.size: the board is past the limit squares=80"),
        (problem(barred=LONG), None, "problem: its length is past the limit grounded"),
        (problem(), fact("reach", **{"in": LONG}), "question: its length"),
        (problem(), {"ask": "max", "measure": {"measure": "pieces", "in": LONG}}, "its length"),
        (problem(rule("count", at_most=256)), None, "problem: an integer is past the limit bits"),
        (problem(conditions={"a": {"not": "a"}}), None, "is a condition circular"),
        (problem(conditions={"a": {"any": ["a"]}}), None, "is a condition circular"),
    ],
)
def test_low_limits(spec, question, message):
    with pytest.raises(OverLimit, match=message):
        read(spec, question, Limits(squares=80, grounded=9000, bits=8))


def test_only_an_older_format_may_have_a_loop_in_a_graph():
    spec = problem("total-dominating", pieces=["king"], graph={"vertices": 1, "edges": [[1, 1]]})
    model = ground(spec, version=2).model
    assert not any(map(model.allows, every_assignment(model)))
    with pytest.raises(BadInput, match="the vertex 1 has a loop"):
        ground(spec)


def test_only_an_older_format_has_a_large_circuit_unasked():
    spec = problem("connected", pieces=["wazir"], size=[2, 80])
    old, new = ground(spec, version=2).model, ground(spec).model
    assert len(new.gates) == 1 and new.connections[0].circuit is None
    asked = with_circuits(new)
    assert (asked.gates, asked.rows) == (old.gates, old.rows)
    assert len(new.gates) == 1


def test_the_size_of_weights_costs_nothing():
    def spent(weight):
        heavy = rule("measure", measure="weight", exactly=1, modulo=3)
        return read(problem(heavy, pieces=kinds("A", weight=weight))).model.budget.spent

    assert spent(1000) == spent(10**30)
