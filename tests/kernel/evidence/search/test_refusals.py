"""Forged and malformed evidence of a search."""

from itertools import combinations

import pytest
from support.search_trials import brute_force, stones, tally_of

from boardproof.kernel.errors import BadInput, OverLimit, Rejected
from boardproof.kernel.evidence.search import cases, run, tree, walk
from boardproof.kernel.limits import Limits
from boardproof.kernel.statement.connectivity import with_circuits
from boardproof.kernel.statement.model import Connectivity
from boardproof.kernel.statement.rows import Sum, at_least, at_most, weighted_at_least

# Rows 1 and 2: no two neighbours on a path of three. The solutions are {}, 1, 2, 3 and {1, 3}.
PATH = stones(3, [at_most([1, 2], 1), at_most([2, 3], 1)])
MIRROR, SWAP = [[2, 1, 0], [0]], [[1, 0, 2], [0]]
SOUND = {"steps": [], "rows": [], "order": [1, 2, 3], "bounds": [], "early": 0}
SOUND |= {"symmetries": [MIRROR], "tree": [1, 0, 0], "visits": [3, 3]}
ONE_CASE = SOUND | {"symmetries": [], "tree": [0], "visits": [1]}
LEX_LEADER = [["order", [1, 2, 3]], ["symmetry", *MIRROR, 3]]
FORGED = {
    "an underived row": ({"rows": [3]}, "only rows 1 to 2"),
    "a false derivation": (
        {"steps": [["derive", [-1, -3], None, 1, 1, [1, 2], None]], "rows": [3]},
        "does not follow",
    ),
    "a row with weights": (
        {"steps": [["derive", [-1, -2], [2, 2], 2, 1, [1], [2]]], "rows": [3]},
        "cannot follow",
    ),
    "a definition": ({"steps": [["define", 4, [1, 3], None, 1]]}, "cannot follow"),
    "orbits after lex-leader rows": ({"steps": LEX_LEADER}, "cannot follow"),
    "a listed solution": ({"steps": [["solution", [2]]], "rows": [3]}, "only in a count"),
    "a false symmetry": ({"symmetries": [SWAP]}, "does not keep the statement's rows"),
    "no permutation": ({"symmetries": [[[2, 1, 2], [0]]]}, "is a permutation"),
    "half a symmetry": ({"symmetries": [MIRROR[:1]]}, "is a permutation"),
    "a missing case": ({"tree": [1, 0], "visits": [3]}, "lacks a case"),
    "no case": ({"tree": [], "visits": []}, "lacks a case"),
    "a case too many": ({"tree": [1, 0, 0, 0], "visits": [3, 3, 3]}, "goes on after"),
    "a repeated case": ({"tree": [1, 0, 1, 0, 0], "visits": [3, 3, 3]}, "already decided"),
    "its mirror image": ({"tree": [1, 0, 3, 0, 0], "visits": [3, 3, 3]}, "already decided"),
    "a piece placed twice": ({"tree": [1, 1, 0, 0, 0], "visits": [3, 3, 3]}, "already decided"),
    "a literal in the tree": ({"tree": [-1, 0, 0]}, "no placement variable"),
    "no visit": ({"visits": [3, 0]}, "at least 1"),
    "a weight of its own": ({"weights": [1, 1]}, "unknown key"),
    "a negative number of sums": ({"early": -1}, "at least 0"),
}
BAD_ADVICE = {
    "no order": {"order": []},
    "a variable left out": {"order": [3, 1]},
    "a variable twice": {"order": [1, 2, 2, 3]},
    "no such variables": {"order": [4, -1, 0, 2]},
    "visits left out": {"visits": [3]},
    "visits of no case": {"visits": [3, 3, 3]},
    "too few visits": {"visits": [1, 1]},
    "visits that would wrap around": {"visits": [3, 3 + 2**64]},
    "an unknown bound": {"bounds": ["guess"]},
    "more sums than there are": {"early": 2**70},
    "a branch on a piece that clashes": {"tree": [1, 2, 0, 0, 0]},
}


def test_the_evidence_that_is_forged_below_is_sound():
    assert tally_of(PATH, SOUND) == {0: 5}
    assert tally_of(PATH, SOUND, Sum([1, 2, 3])) == {0: 1, 1: 3, 2: 1}


@pytest.mark.parametrize("name", FORGED)
def test_a_forgery_is_refused(name):
    change, reason = FORGED[name]
    with pytest.raises((Rejected, BadInput), match=reason):
        tally_of(PATH, SOUND | change)


@pytest.mark.parametrize("name", BAD_ADVICE)
def test_advice_cannot_change_the_tally(name):
    assert tally_of(PATH, SOUND | BAD_ADVICE[name], Sum([1, 2, 3])) == {0: 1, 1: 3, 2: 1}


@pytest.mark.parametrize("key", sorted(SOUND.keys() - {"steps"}))
@pytest.mark.parametrize("odd", [None, True, "1", {}, [None], [True], [[]], [{}], [[[], None]]])
def test_a_value_of_the_wrong_type_is_refused(key, odd):
    with pytest.raises((Rejected, BadInput)):
        tally_of(PATH, SOUND | {key: odd})


@pytest.mark.parametrize("measure", [Sum([1, 1, 3]), Sum([1, 3], [2, 1])])
def test_a_symmetry_must_keep_the_measure(measure):
    with pytest.raises(Rejected, match="and the measure"):
        tally_of(PATH, SOUND, measure)


def test_a_symmetry_must_keep_a_connection():
    model = stones(3)
    model.connections = [Connectivity((1, 2, 3), ((0, 1, ()),))]
    assert tally_of(model, ONE_CASE) == {0: 5}
    with pytest.raises(Rejected, match="does not keep"):
        tally_of(model, SOUND)


@pytest.mark.parametrize(
    "connection",
    [
        lambda model: Connectivity((1, 3), ((0, 1, (-2,)),)),  # a link that a piece blocks
        lambda model: Connectivity((1, 3), ((0, 1, (2,)),)),  # one that a third piece makes
        lambda model: Connectivity((1, -3), ((0, 1, ()),)),  # a node that is an empty square
        lambda model: Connectivity((1, model.any_of([1, 2])), ()),  # a piece that holds two apart
        lambda model: Connectivity((model.all_of([]),) * 2, ((0, 1, (1,)),)),  # a link not needed
    ],
)
def test_a_connection_that_is_no_graph_on_the_sites_needs_its_circuit(connection):
    model = stones(3)
    model.connections = [connection(model)]
    with pytest.raises(Rejected, match="connectivity"):
        tally_of(model, ONE_CASE)
    assert tally_of(with_circuits(model), ONE_CASE) == brute_force(model, Sum(), 3)


def test_a_case_far_larger_than_stated_is_refused(monkeypatch):
    monkeypatch.setattr(run, "SPARE_VISITS", 0)
    with pytest.raises(OverLimit, match="larger than stated"):
        tally_of(stones(12, [at_most([x, x + 1], 1) for x in range(1, 12)]), ONE_CASE)


def test_the_size_of_a_weight_costs_nothing_until_it_could_overflow():
    heavy = 2**55
    model = stones(3, [weighted_at_least([1, 2, 3], [heavy, heavy + 1, 1], heavy + 2)])
    tally = tally_of(model, ONE_CASE, Sum([1, 3], [heavy, 1]))
    assert tally == {1: 1, heavy: 1, heavy + 1: 1}
    with pytest.raises(OverLimit, match="weights"):
        tally_of(model, ONE_CASE, Sum([1, 3], [2**57, 1]))


def test_a_solution_refutes_emptiness():
    with pytest.raises(Rejected, match="case 1 has a solution"):
        tally_of(PATH, SOUND, one_will_do=True)


def test_a_branch_with_no_room_or_on_a_barred_variable_is_empty():
    spec = ONE_CASE | {"tree": [1, 2, 0, 0, 3, 0, 0]}
    assert tally_of(stones(3, [at_most([1, 2, 3], 1)]), spec) == {0: 4}
    assert tally_of(stones(3, [at_most([3], 0)]), spec) == {0: 4}


def test_a_wrong_weight_that_leaves_a_fraction_is_refused(monkeypatch):
    """The evidence states no weight, so it takes a fault in the checker to get one wrong."""
    monkeypatch.setattr(tree.Branch, "weight", 1)
    with pytest.raises(Rejected, match="whole number"):
        tally_of(PATH, SOUND)


def test_a_weight_that_could_overflow_is_refused():
    size = 20
    swaps = [[*range(i), i + 1, i, *range(i + 2, size)] for i in range(size - 1)]
    order = list(range(1, size + 1))
    spec = {"order": order, "symmetries": [[swap, [0]] for swap in swaps]}
    spec |= {"tree": order + [0] * (size + 1), "visits": [1] * (size + 1)}
    with pytest.raises(OverLimit, match="too many orbits"):
        tally_of(stones(size), SOUND | spec)


def test_a_count_may_pass_64_bits():
    spec = {"order": list(range(1, 201)), "symmetries": [], "tree": [0], "visits": [1]}
    assert tally_of(stones(200), SOUND | spec) == {0: 2**200}


def test_a_case_that_fills_its_table_is_refused(monkeypatch):
    spec, measure = ONE_CASE, Sum([1, 2, 3], [1, 2, 4])
    assert tally_of(stones(3), spec, measure) == dict.fromkeys(range(8), 1)
    monkeypatch.setattr(cases, "SLOTS", 7)
    monkeypatch.setattr(walk, "SLOTS", 7)
    with pytest.raises(OverLimit, match="larger than stated"):
        tally_of(stones(3), spec, measure)


def gates(model, number, inputs):
    """A row over so many gates, each with those of the one before it among its inputs."""
    found = []
    for x in range(1, number + 1):
        found.append(model.gate([*inputs(found), -x], 1))
    return model.with_rows([at_least(found, 2)])


SMALL = Limits(stored=3000)
NEEDS = [at_least(sites, 1) for sites in combinations(range(1, 13), 5)]
CAPS = [at_most([*range(1, 100), x], 2) for x in range(100, 128)]
TOO_LARGE = {
    "sites": (lambda: stones(500, [], SMALL), {}, "tables"),
    "needs": (lambda: stones(12, NEEDS, SMALL), {}, "tables"),
    "caps": (lambda: stones(128, CAPS, SMALL), {}, "tables"),
    "flattened gates": (lambda: gates(stones(99, [], SMALL), 99, lambda f: f[-1:]), {}, "tables"),
    "symmetries": (lambda: stones(3, [], SMALL), {"symmetries": [MIRROR] * 1001}, "symmetries"),
    "cases": (lambda: stones(3, [], SMALL), {"tree": [0] * 800}, "tree"),
}


@pytest.mark.parametrize("name", TOO_LARGE)
def test_what_would_take_too_much_memory_is_refused(name):
    make, change, what = TOO_LARGE[name]
    model = make()
    spec = SOUND | {"order": list(range(1, model.squares + 1)), "symmetries": []} | change
    with pytest.raises(OverLimit, match=f"the search's {what}"):
        tally_of(model, spec)
