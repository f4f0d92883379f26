"""The words that the checker prints for a statement."""

import json
import random

import oracle
import pytest
from oracle.generate import Writer
from support.stating import fact, kinds, problem, read, rule, under

from boardproof.kernel.errors import BadInput
from boardproof.kernel.statement.groups import read_group

ABC = kinds("ABC", "king")
HOLDS = {"holds": "all"}
PLACED = {"queen": [[1, 1], [2, 2], [3, 3]]}


@pytest.mark.parametrize(
    ("board", "words"),
    [
        ({"size": [2, 3]}, "the 2×3 board"),
        ({"size": [5]}, "the 5-square board"),
        ({"size": [2, 2, 2], "wrap": "torus"}, "the 2×2×2 torus"),
        ({"wrap": "cylinder"}, "the 3×3 cylinder"),
        ({"wrap": "mobius"}, "the 3×3 Möbius strip"),
        ({"hex": 3}, "the hexagon of side 3"),
        ({"triangle": 4}, "the triangle of side 4"),
        ({"walls": [[2, 2], [1, 1]]}, "the 3×3 board with walls at (1,1) and (2,2)"),
        ({"givens": {"king": [[1, 2]]}}, 'the 3×3 board, given "king" at (1,2)'),
        ({"givens": {"king": []}}, "the 3×3 board"),
        ({"barred": [[1, 1], [1, 1]]}, "the 3×3 board, with no piece allowed on {(1,1)}"),
        (
            {"size": [20], "barred": [[i] for i in range(1, 18)]},
            "the 20-square board, with no piece allowed on {17 listed squares}",
        ),
        (
            {"barred": {"row-column": [1, 0], "not": "rim", "any": ["light", []]}},
            "the 3×3 board, with no piece allowed on the squares (in the light squares (even "
            "coordinate sum) or the empty set, and not in the rim, and with row−column equal to 0 "
            "or 1)",
        ),
        (
            {"regions": {"b": "dark", "a": "diagonals"}},
            'the 3×3 board, with regions "a" = the two long diagonals; "b" = the dark squares '
            "(odd coordinate sum)",
        ),
        ({"regions": dict.fromkeys("abcde", "all")}, "the 3×3 board, with 5 listed regions"),
    ],
)
def test_boards(board, words):
    assert read(problem(pieces=["king"], **board)).words.startswith(f"On {words}, place ")


@pytest.mark.parametrize(
    ("pieces", "words"),
    [
        (["rook", "ferz", "knight"], "rooks, ferzes and knights"),
        (["stone"], 'pieces "stone" (attacking nothing)'),
        (kinds("AB", "rook"), 'pieces "A" and "B" (moving as rooks)'),
        (kinds(["rook", "B"], "rook"), 'pieces "rook" and "B" (moving as rooks)'),
        (kinds("A", {}), 'pieces "A" (attacking nothing)'),
        (kinds(["queen"], "rook"), 'pieces "queen" (moving as rooks)'),
        (kinds(["ferze"], "ferz"), 'pieces "ferze" (moving as ferzes)'),
        (kinds(["rook"], "rook", blocks=True), 'pieces "rook" (moving as rooks, blocking attacks)'),
        (kinds(['a" (x'], "rook"), r'pieces "a\" (x" (moving as rooks)'),
        (kinds("A", ["rook", "king"]), 'pieces "A" (moving as rooks, and also moving as kings)'),
        (kinds("A", {"leaps": [[1, 2]]}), 'pieces "A" (leaping by (1,2) in all directions)'),
        (
            kinds("A", {"leaps": [[1, 2], [0, 1]], "rides": [[1, 1]], "directions": "two-way"}),
            'pieces "A" (leaping by (1,2) or (0,1) and back, and also riding by (1,1) and back)',
        ),
        (
            kinds("A", {"rides": [[-1, 0]], "directions": "one-way"}),
            'pieces "A" (riding by (-1,0) one way only)',
        ),
    ],
)
def test_pieces(pieces, words):
    assert read(problem(pieces=pieces)).words.startswith(f"On the 3×3 board, place {words} freely.")


@pytest.mark.parametrize(
    ("stated", "words"),
    [
        ("non-attacking", "no piece attacks another"),
        (rule("non-attacking", among="between"), "no piece attacks one of another kind"),
        (
            rule("non-attacking", of=["A", "B"]),
            'no piece of kind "A" or "B" attacks another among those pieces',
        ),
        (
            rule("non-attacking", of="A", among="within"),
            'no piece of kind "A" attacks one of its own kind',
        ),
        (
            rule("dominating", of="each", in_="rim"),
            "every square of the rim is occupied or attacked by a piece of each kind separately",
        ),
        ("total-dominating", "every square of the board, occupied or not, is attacked by a piece"),
        (rule("count", exactly=1), "the board holds exactly 1 piece"),
        (rule("count", exactly=1, in_="rim"), "there is, on the rim, exactly 1 piece"),
        (rule("count", at_most=11, in_="rim"), "there are, on the rim, at most 11 pieces"),
        (
            rule("count", per="row", in_="dark", at_least=1, at_most=2, givens=False),
            "each row holds, within the dark squares (odd coordinate sum), at least 1 and at most "
            "2 pieces, givens not counted",
        ),
        (
            rule("count", per="line", of=[["A"], ["B", "C"]], at_most=1),
            'each row, column or diagonal of any length holds at most 1 piece of kind "A", and '
            'separately of kind "B" or "C"',
        ),
        (
            rule("count", of=["all", ["A"]], exactly=2),
            'the board holds exactly 2 pieces of any kind, and separately of kind "A"',
        ),
        ("equal-armies", "there are equally many pieces of each kind"),
        (
            rule("equal-armies", of=["C", "A"]),
            'there are equally many pieces of each of the kinds "A" and "C"',
        ),
        (rule("filled", of="A"), 'every square of the board holds a piece of kind "A"'),
        ("no-three-in-line", "no three pieces are on a line of any slope"),
        (
            rule("attacks", of="A", targets="B", exactly=2),
            'each piece of kind "A" attacks exactly 2 pieces of kind "B"',
        ),
        (
            rule("every-square", is_={"any": [{"not": HOLDS}, {"all": [HOLDS, {"in": "rim"}]}]}),
            "for every square of the board, (not (it holds a piece) or (it holds a piece and it is "
            "in the rim))",
        ),
        (
            rule("every-square", is_={"attacked-by": "A"}, in_="inner"),
            'for every square of the inner squares, it is attacked by at least 1 piece of kind "A"',
        ),
        (
            rule("every-square", is_={"attacks": "all", "exactly": 0}),
            "for every square of the board, it holds a piece that attacks exactly 0 pieces",
        ),
        (
            rule("measure", measure={"measure": "colours", "of": ["A", "B"]}, at_most=1),
            'the number of kinds used out of the kinds "A" and "B" is at most 1',
        ),
        (
            rule("measure", measure={"measure": "squares", "where": HOLDS}, exactly=2),
            "the number of squares that pass the test [it holds a piece] is exactly 2",
        ),
        (
            rule("measure", measure={"measure": "readings", "words": ["AB", "C"]}, exactly=2),
            'the number of readings of "AB" or "C" as a whole row, column or diagonal of any '
            "length (each way counted, empty squares skipped) is exactly 2",
        ),
    ],
)
def test_rules(stated, words):
    assert read(problem(stated, pieces=ABC)).words.endswith(f"(moving as kings) so that {words}.")


@pytest.mark.parametrize(
    ("family", "board", "noun"),
    [
        ("line", {"hex": 2}, "rook's line"),
        ("line", {"size": [2, 2, 2]}, "queen's line"),
        ("square", {"walls": [[1, 1]]}, "square"),
        ({"lines": [[0, -2], [1, 1]]}, {}, "line in steps of (0,2) or (1,1)"),
    ],
)
def test_families(family, board, noun):
    spec = problem(rule("count", per=family, at_most=2), pieces=["king"], **board)
    assert f"each {noun} holds at most 2 pieces." in read(spec).words


def test_what_changes_the_meaning_of_a_rule_is_said():
    spec = problem(
        "filled",
        rule("every-square", is_="busy"),
        conditions={"busy": {"on-line": "row", "at-least": 2}},
        shared=True,
        walls=[[2, 2]],
        barred=[[1, 1]],
    )
    assert read(spec).words == (
        "On the 3×3 board with walls at (2,2), with no piece allowed on {(1,1)}, place queens, "
        "where different kinds may share a square, so that every unbarred square of the board "
        'holds a piece; and for every square of the board, it is "busy". A square is "busy" if it '
        "is in a row (continued past walls, left out if it is all walls) that holds at least 2 "
        "pieces. Walls stop riders. No piece attacks its own square."
    )


GROUP = "Under turns and reflections (those that keep the board form a group of order 8),"
BEST = "The greatest possible number of pieces is 2."


@pytest.mark.parametrize(
    ("question", "answer", "value", "words"),
    [
        ({"ask": "find"}, True, None, "There is such a placement."),
        ({"ask": "find"}, False, None, "There is no such placement."),
        (
            {"ask": "find", "exactly": 0},
            False,
            0,
            "There is no such placement whose number of pieces is 0.",
        ),
        ({"ask": "find", "exactly": "max"}, True, 2, BEST),
        ({"ask": "max"}, 2, 2, BEST),
        ({"ask": "max"}, None, None, "No such placement exists."),
        (
            {"ask": "min", "measure": "unattacked"},
            0,
            0,
            "The least possible number of empty, unattacked squares is 0.",
        ),
        ({"ask": "count"}, 18, None, "The number of placements, of any size, is 18."),
        (
            {"ask": "count", "exactly": 2},
            8,
            2,
            "The number of placements whose number of pieces is 2 is 8.",
        ),
        (
            {"ask": "count", "exactly": "max"},
            8,
            2,
            f"{BEST} The number of placements that reach it is 8.",
        ),
        (under("board+board"), 1, None, f"{GROUP} the placements, of any size, form 1 class."),
        (
            under("board", sizes=True),
            [],
            None,
            f"{GROUP} the placements, of any size, form 0 classes.",
        ),
        (
            under("board", sizes=True, exactly="max"),
            [[4, 1], [8, 11]],
            2,
            f"{BEST} {GROUP} the placements that reach it form 1 class of size 4 and 11 classes of "
            "size 8.",
        ),
    ],
)
def test_claims(question, answer, value, words):
    assert read(problem(), question).words(answer, value) == words


@pytest.mark.parametrize(
    ("question", "words"),
    [
        (fact("obeys", {}), "The placement with no piece obeys the rules."),
        (fact("obeys", PLACED), '"queen" at (1,1), (2,2) and (3,3) breaks the rules.'),
        (fact("triples", PLACED), "has 1 triple of occupied squares in a straight line."),
        (fact("orbit", PLACED, group="turns"), "has a class of size 2 under turns (those that"),
        (fact("pieces", PLACED, **{"in": "rim"}), "the number of pieces in the rim is 2."),
        (fact("reach"), "a lone piece attacks from a square of the board are: 6 and 8."),
        (
            fact("lines", per="diagonal", **{"in": "dark"}),
            "Counting each diagonal of any length that lies wholly in the dark squares (odd "
            "coordinate sum) gives 4.",
        ),
    ],
)
def test_facts(question, words):
    assert words in read(problem("non-attacking"), question)[1]


def parts_of(value):
    """Every (container, key) below `value`."""
    keys = value if isinstance(value, dict) else range(len(value)) if type(value) is list else ()
    return [found for key in keys for found in [(value, key), *parts_of(value[key])]]


@pytest.mark.parametrize(
    ("language", "seeds"), [(Writer, 60), (oracle.Format2, 30), (oracle.Format3, 30)]
)
def test_leaving_out_any_part_of_a_problem_changes_its_words_or_leaves_its_rows(language, seeds):
    compared = 0
    for seed in range(seeds):
        spec = oracle.random_problem(random.Random(seed), 256, language)
        if "graph" in spec["board"]:  # its edges are only counted
            continue
        before = read(spec)
        for number in range(len(parts_of(spec))):
            changed = json.loads(json.dumps(spec))
            container, key = parts_of(changed)[number]
            del container[key]
            try:
                after = read(changed)
            except BadInput:
                continue
            if after.words == before.words:
                compared += 1
                rows = [(set(g.model.rows), g.model.gates) for g in (before, after)]
                assert rows[0] == rows[1], (spec, changed)
    assert compared


def group_words(*pieces):
    spec = {"board": {"size": [4, 4]}, "pieces": list(pieces), "rules": []}
    return read_group("board", "group", read(spec).model)[1]


def test_a_group_says_that_it_keeps_the_moves_of_a_lopsided_route():
    lopsided = {"leaps": [[0, 1], [2, 0]], "directions": "two-way"}
    words = group_words({"name": "R", "route": "loop", "moves": lopsided})
    assert words.endswith("the board and each route's possible moves form a group of order 4)")
    words = group_words({"name": "wazir", "route": "loop"})
    assert words.endswith("keep the board form a group of order 8)")


def test_a_group_says_that_it_exchanges_no_tile_that_has_a_copy():
    flat, upright = [[1, 1], [1, 2]], [[1, 1], [2, 1]]
    tiles = [
        {"name": name, "tile": cells, "orientations": "fixed"}
        for name, cells in zip("ABCD", [flat, upright] * 2, strict=True)
    ]
    assert group_words(*tiles[:2]).endswith("exchange of tiles form a group of order 8)")
    assert group_words(*tiles).endswith("tiles that have no copy form a group of order 4)")


def test_a_tour_of_one_square_is_said_not_to_visit_it():
    tour = {"pieces": [{"name": "wazir", "route": "open-tour"}], "rules": ["filled"]}
    lone, longer = (read(tour | {"board": {"size": [1, n]}}) for n in (1, 2))
    assert not lone.model.allows(frozenset())
    assert lone.words.endswith("has no move, and no rule counts it as a visit.")
    assert "has no move" not in longer.words
