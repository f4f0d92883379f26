"""Lean alone rejects false claims about tiles, routes and the rules that format 3 added."""

import pytest
from support.handmade import Certificate, problem
from support.planning import following
from support.running import editing

from boardproof.api.proving import prove_data
from boardproof.audit.hints import lay_out
from boardproof.kernel.folder import Folder

DOMINO = {"name": "X", "tile": [[1, 1], [1, 2]]}
BENT = {"name": "X", "tile": [[1, 1], [1, 2], [2, 2], [2, 3]]}
STONE = {"name": "X", "moves": "stone"}
WAZIR = {"name": "X", "moves": "wazir"}
FIND, COUNT = {"ask": "find"}, {"ask": "count"}


def of(kind, size, *rules, **board):
    return problem(size, *rules, pieces=[kind], **board)


def route(sort, size, *rules, **more):
    return of(WAZIR | {"route": sort} | more, size, *rules)


def cells(text):
    """Such as "11 12" for the first two squares of the top row."""
    return [list(map(int, word)) for word in text.split()]


def tiles(*texts):
    return list(map(cells, texts))


def moves(*walks):
    return [walk[i : i + 2] for walk in tiles(*walks) for i in range(len(walk) - 1)]


def every(condition):
    return {"rule": "every-square", "is": condition}


IN_ROW = {"rule": "count", "in": {"row": 1}, "at-most": 0}
NEAR = {"neighbours": {"holds": "X"}}
RING = moves("11 12 22 21 11")
# A problem, a solution, and a placement that only the word in question rules out.
WITNESSES = {
    "overlap": (of(DOMINO, (1, 3)), tiles("11 12"), tiles("11 12", "12 13")),
    "shape": (of(DOMINO, (1, 3)), tiles("11 12"), tiles("11 13")),
    "barred": (of(DOMINO, (1, 3), barred=[[1, 3]]), tiles("11 12"), tiles("12 13")),
    "given": (of(DOMINO, (1, 3), givens={"X": tiles("11 12")}), tiles("11 12"), tiles("12 13")),
    "fixed": (of(DOMINO | {"orientations": "fixed"}, (2, 2)), tiles("11 12"), tiles("11 21")),
    "one-sided": (
        of(BENT | {"orientations": "one-sided"}, (3, 3)),
        tiles("12 21 22 31"),
        tiles("12 13 21 22"),
    ),
    "tiling": (of(DOMINO, (2, 2), "tiling"), tiles("11 12", "21 22"), tiles("11 12")),
    "maximal": (of(DOMINO, (1, 4), "maximal"), tiles("12 13"), tiles("11 12")),
    "apart": (of(DOMINO, (1, 5), "apart"), tiles("11 12", "14 15"), tiles("11 12", "13 14")),
    "wholly": (of(DOMINO, (2, 2), IN_ROW | {"lying": "wholly"}), tiles("11 21"), tiles("11 12")),
    "partly": (of(DOMINO, (2, 2), IN_ROW | {"lying": "partly"}), tiles("21 22"), tiles("11 21")),
    "two loops": (
        route("closed-tour", (2, 4)),
        moves("11 12 13 14 24 23 22 21 11"),
        RING + moves("13 14 24 23 13"),
    ),
    "a square missed": (route("closed-tour", (2, 3)), moves("11 12 13 23 22 21 11"), RING),
    "no move": (route("loop", (2, 2)), RING, []),
    "a branch": (route("path", (2, 3)), moves("11 12 13"), moves("11 12 13", "12 22")),
    "a path and a loop": (route("path", (2, 3)), moves("13 23"), RING + moves("13 23")),
    "ends": (route("path", (1, 3), ends=[[1, 1]]), moves("11 12"), moves("12 13")),
    "loop-clues": (
        route("loop", (2, 3), {"rule": "loop-clues", "clues": [{"at": [1, 2], "exactly": 1}]}),
        RING,
        moves("12 13 23 22 12"),
    ),
    "connected": (of(WAZIR, (1, 5), "connected"), cells("11 12"), cells("11 12 14 15")),
    "neighbourhood": (
        of(WAZIR | {"weight": 2}, (1, 3), every({"neighbourhood": "closed", "exactly": 2})),
        cells("12"),
        cells("11 13"),
    ),
    "minus": (
        of(STONE, (1, 3), every({"count": NEAR, "minus": {"attacked-by": "X"}, "at-most": 1})),
        cells("11 12"),
        cells("11 13"),
    ),
    "linear": (
        of(STONE, (1, 3), {"rule": "linear", "terms": [{"times": -2}], "at-least": -3}),
        cells("11"),
        cells("11 12"),
    ),
    "attackers": (of(WAZIR, (1, 3), "distinct-attackers"), cells("11"), cells("12")),
    "vectors": (of(STONE, (1, 4), "distinct-vectors"), cells("11 12 14"), cells("11 12 13")),
    "distances": (of(STONE, (2, 3), "distinct-distances"), cells("11 13 21"), cells("11 12 21")),
}


@pytest.mark.parametrize("name", WITNESSES)
def test_a_false_witness_is_rejected(name, asked, tmp_path):
    stated, solution, forged = WITNESSES[name]
    for placement, status in ((solution, "verified"), (forged, "rejected")):
        claim = Certificate(stated, FIND, True, {"witness": {"X": placement}})
        assert asked(claim.write(tmp_path / status)).status == status


@pytest.fixture
def counted(lean, tmp_path):
    """A true count, laid out for the checker."""

    def lay(stated, question=COUNT):
        prove_data(stated, question, tmp_path / "out", following("sweep"))
        place = tmp_path / "place"
        place.mkdir()
        lay_out(Folder(tmp_path / "out"), place)
        assert lean.check(place).stdout == "verified\n"
        return place

    return lay


@pytest.mark.parametrize(
    "name", ["tiling", "maximal", "apart", "loop-clues", "connected", "minus", "linear", "vectors"]
)
def test_a_count_that_ignores_a_rule_is_rejected(name, counted, lean):
    stated = WITNESSES[name][0]
    place = counted(stated | {"rules": []})
    with editing(place / "certificate.json") as claim:
        claim["problem"] = stated
    assert lean.check(place).stdout.startswith("rejected the kernel's")


@pytest.mark.parametrize("name", ["two loops", "connected"])
@pytest.mark.parametrize(
    "edit",
    [
        lambda connections: connections.pop(),
        lambda connections: connections[0][1].pop(),
        lambda connections: connections[0][1].append([0, len(connections[0][0]) - 1, []]),
    ],
    ids=["none", "a link less", "a link more"],
)
def test_a_wrong_connection_is_rejected(name, edit, counted, lean):
    place = counted(WITNESSES[name][0])
    with editing(place / "hints.json") as (hints,):
        for connection in hints["connections"]:  # a circuit would give the change away sooner
            hints["rows"] = [row for row in hints["rows"] if row != connection[2]]
            connection[2] = None
        edit(hints["connections"])
    assert "connections are not those of the specification" in lean.check(place).stdout


def test_a_mirror_exchanges_two_tiles(counted, lean):
    """Each lies in 4 ways on 3×3. Turns alone leave two classes, and all the maps only one."""
    other = {"name": "Y", "tile": [[2, 1], [2, 2], [1, 2], [1, 3]]}
    pair = [tile | {"orientations": "one-sided"} for tile in (BENT, other)]
    place = counted(problem((3, 3), pieces=pair), COUNT | {"exactly": 1, "group": "board"})
    with editing(place / "certificate.json") as claim:
        assert claim["answer"] == 1
        claim["answer"] = 2
    assert lean.check(place).stdout.startswith("rejected")


@pytest.mark.parametrize(
    "board, kind, answer",
    [
        ({"hex": 2}, "hex-king", 1 + 7 + 3),  # only opposite corners are out of reach
        ({"graph": {"vertices": 2, "edges": [[1, 2]], "labels": ["b", "a"]}}, "king", 3),
        ({"graph": {"vertices": 0, "edges": []}}, "king", 1),
    ],
)
def test_new_pieces_and_boards(board, kind, answer, asked, tmp_path):
    stated = {"board": board, "pieces": [kind], "rules": ["non-attacking"]}
    assert prove_data(stated, COUNT, tmp_path / "out", following("auto")).answer == answer
    assert asked(tmp_path / "out").status == "verified"
