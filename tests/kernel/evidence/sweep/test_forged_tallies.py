"""False claims, and true ones with wrong evidence, that rest on tallies."""

import pytest
from support.handmade import ROOKS, TWO_ROOKS, Certificate, problem, proves, refusal

ALONG = {"sweep": {"along": [1, 2, 3, 4]}}
ONE_ROOK = {"rook": [[1, 1]]}
BISHOPS = problem((2, 2), "non-attacking", pieces=["bishop"])  # 1 attacks 4, and 2 attacks 3
COLOURS = [{"variables": [1, 4]} | ALONG, {"variables": [2, 3]} | ALONG]
COUNT, MAX, MIN, FIND = ({"ask": ask} for ask in ("count", "max", "min", "find"))
BY, MOST = COUNT | {"by": "pieces"}, COUNT | {"exactly": "max"}
CORNER = {"measure": "pieces", "in": [[1, 1]]}
UNATTACKED = COUNT | {"by": "unattacked"}
STONES = problem((2, 2), pieces=["stone"])


def pruned(**keys):
    return {"sweep": ALONG["sweep"] | keys}


def best(value):
    return {"best": {"value": value, "bound": ALONG, "count": ALONG}}


def shared(*shares):
    return {"product": [{"variables": share} | ALONG for share in shares]}


TRUE = {
    "count": (ROOKS, COUNT, 7, ALONG),
    "by": (ROOKS, BY, [[0, 1], [1, 4], [2, 2]], ALONG),
    "by a gate": (ROOKS, UNATTACKED, [[0, 2], [1, 4], [4, 1]], ALONG),
    "by, with a value": (ROOKS, COUNT | {"exactly": 1, "by": CORNER}, [[0, 3], [1, 1]], ALONG),
    "max": (ROOKS, MAX, 2, {"witness": TWO_ROOKS, "tally": ALONG}),
    "min": (ROOKS, MIN, 0, {"witness": {}, "tally": ALONG}),
    "the best": (ROOKS, MOST, 2, {"witness": TWO_ROOKS, "tally": ALONG}),
    "one value": (ROOKS, COUNT | {"exactly": 1}, 4, {"tally": ALONG}),
    "bound": (ROOKS, MAX, 2, {"witness": TWO_ROOKS, "bound": ALONG}),
    "impossible": (ROOKS, FIND | {"exactly": 3}, False, {"impossible": ALONG}),
    "classes by": (
        ROOKS, BY | {"group": "mirror"}, [[0, 1], [1, 2], [2, 1]], {"burnside": [ALONG] * 2}
    ),
    "best classes": (
        ROOKS, MOST | {"group": "mirror"}, 1,
        {"witness": TWO_ROOKS, "tally": {"burnside": [ALONG] * 2}},
    ),
    "product": (BISHOPS, BY, [[0, 1], [1, 4], [2, 4]], {"product": COLOURS}),
    "a floor": (ROOKS, MOST, 2, {"witness": TWO_ROOKS, "tally": pruned(floor=2, prices=[1] * 4)}),
    "a floor with no prices": (ROOKS, MOST, 2, {"witness": TWO_ROOKS, "tally": pruned(floor=1)}),
    "an objective": (
        ROOKS, MAX, 2, {"witness": TWO_ROOKS, "bound": pruned(objective=5, prices=[1] * 4, scale=2)}
    ),
    "bound and count": (ROOKS, MOST, 2, {"witness": TWO_ROOKS, "tally": best(2)}),
}  # fmt: skip

FORGED = {
    "a wrong entry": (ROOKS, BY, [[0, 1], [1, 4], [2, 3]], ALONG, "gives the answer"),
    "an entry of 0": (ROOKS, BY, [[0, 1], [1, 4], [2, 2], [3, 0]], ALONG, "gives the answer"),
    "a poor witness": (ROOKS, MAX, 1, {"witness": ONE_ROOK, "tally": ALONG}, "the best value"),
    "a poor minimum": (ROOKS, MIN, 1, {"witness": ONE_ROOK, "tally": ALONG}, "the best value"),
    "no witness": (ROOKS, MAX, 2, {"tally": ALONG}, '"witness" is missing'),
    "no bound": (ROOKS, MOST, 4, {"witness": ONE_ROOK} | ALONG, '"bound" is missing'),
    "a false bound": (ROOKS, MAX, 1, {"witness": ONE_ROOK, "bound": ALONG}, "there is a solution"),
    "falsely impossible": (ROOKS, FIND, False, {"impossible": ALONG}, "there is a solution"),
    "a tally for no value": (ROOKS, COUNT, 1, {"tally": ALONG}, 'unknown key "tally"'),
    "a tally by the wrong measure": (
        ROOKS, COUNT | {"exactly": 1, "by": CORNER}, 4, {"tally": ALONG}, 'unknown key "tally"'
    ),
    "two counts": (ROOKS, MOST, 2, {"witness": TWO_ROOKS, "tally": ALONG} | ALONG, "exactly one"),
    "two endings": (
        ROOKS, FIND, False, {"impossible": ALONG | {"product": []}}, "exactly one of the keys"
    ),
    "no ending": (ROOKS, MAX, 2, {"witness": TWO_ROOKS, "tally": {}}, "exactly one of the keys"),
    "a variable left out": (STONES, COUNT, 8, {"sweep": {"along": [1, 2, 3]}}, "variable once"),
    "a variable twice": (STONES, COUNT, 32, {"sweep": {"along": [1, 2, 3, 4, 4]}}, "variable once"),
    "solutions for classes": (
        ROOKS, MOST | {"group": "mirror"}, 2, {"witness": TWO_ROOKS, "tally": ALONG}, "not answer"
    ),
    "classes by a measure that the group changes": (
        ROOKS, COUNT | {"group": "mirror", "by": CORNER}, [[0, 3], [1, 1]],
        {"burnside": [ALONG] * 2}, "change under this group",
    ),
    "by and sizes": (ROOKS, BY | {"group": "mirror", "sizes": True}, [], ALONG, "not both"),
    "parts that a row joins": (ROOKS, COUNT, 9, shared([1, 2], [3, 4]), "two parts"),
    "parts that a gate joins": (
        problem((2, 2)), UNATTACKED, [], shared([1, 2], [3, 4]), "two parts"
    ),
    "parts that the value joins": (
        BISHOPS, COUNT | {"exactly": 1}, 4, {"product": COLOURS}, "two parts"
    ),
    "a part left out": (BISHOPS, COUNT, 3, shared([1, 4]), "variable once"),
    "a part twice": (BISHOPS, COUNT, 27, shared([1, 4], [2, 3], [2, 3]), "variable once"),
    "a best that is too low": (
        ROOKS, MOST, 4, {"witness": ONE_ROOK, "tally": best(1)}, "there is a solution"
    ),
    "a best that is too high": (
        ROOKS, MOST, 0, {"witness": TWO_ROOKS, "tally": best(3)}, "no solution has that value"
    ),
    "a floor for a whole tally": (ROOKS, BY, [[2, 2]], pruned(floor=2), "only the greatest entry"),
    "a floor that hides every solution": (
        ROOKS, FIND, False, {"impossible": pruned(floor=1)}, "no solution reaches its floor"
    ),
    "an objective that is reached": (
        ROOKS, MAX, 1, {"witness": ONE_ROOK, "bound": pruned(objective=5, prices=[9, 0, 0, 9])},
        "a solution reaches its objective",
    ),
    "an objective for a count": (ROOKS, COUNT, 0, pruned(objective=1), "reaches its objective"),
    "an objective that is no row": (ROOKS, COUNT, 0, pruned(objective=5), "there is no row 5"),
    "negative prices": (
        ROOKS, MAX, 1, {"witness": ONE_ROOK, "bound": pruned(objective=5, prices=[-9] * 4)},
        "none of them negative",
    ),
    "too few prices": (
        ROOKS, MAX, 2, {"witness": TWO_ROOKS, "tally": pruned(floor=2, prices=[1])}, "4 prices"
    ),
    "a scale of 0": (
        ROOKS, MAX, 2, {"witness": TWO_ROOKS, "tally": pruned(floor=2, scale=0)}, "sweep.scale"
    ),
    "a best for a whole tally": (
        ROOKS, COUNT | {"exactly": 1}, 0, {"tally": best(2)}, "only the greatest entry"
    ),
}  # fmt: skip


@pytest.mark.parametrize("name", TRUE)
def test_a_true_claim_passes(name, tmp_path):
    proves(tmp_path, Certificate(*TRUE[name]))


@pytest.mark.parametrize("name", FORGED)
def test_a_forgery_is_rejected(name, tmp_path):
    *parts, reason = FORGED[name]
    assert reason in refusal(tmp_path, Certificate(*parts))
