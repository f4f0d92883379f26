"""The English names each convention that can change the answer, and is never cut."""

import random

import oracle
import pytest
from support.stating import fact, kinds, problem, read, rule, under

from boardproof.kernel.errors import BadInput

ROW_OF_WALLS = [[2, 1], [2, 2], [2, 3]]
ONE_A_ROW = rule("count", per="row", exactly=1)
BLOCKER = kinds(["pawn"], "stone", blocks=True)


@pytest.mark.parametrize(
    ("spec", "words"),
    [
        (problem(ONE_A_ROW, walls=ROW_OF_WALLS), "left out if it is all walls) holds exactly 1"),
        (
            problem(rule("count", per="long-diagonal", exactly=1), walls=[[1, 1]]),
            "even if it is all walls) holds exactly 1",
        ),
        (problem("no-three-in-line", walls=[[1, 1]]), "any slope (continued past walls)"),
        (problem(rule("filled", in_="rim"), walls=[[1, 1]]), "the rim (a wall counts as an edge)"),
        (problem(walls=[[1, 1]]), "Walls stop riders."),
        (problem(pieces=["knight"], walls=[[1, 1]]), "Leaps pass over walls."),
        (problem(pieces=["queen", "knight"]), "Attacks pass through pieces, as none blocks."),
        (problem(pieces=["queen", *BLOCKER]), "Attacks pass through pieces that are not blocking."),
        (problem(rule("attacks", exactly=2)), "exactly 2 pieces (attacks pass through pieces"),
        (problem(rule("every-square", is_={"attacked-by": "all"})), "(attacks pass through"),
        (problem(rule("every-square", is_={"attacks": "all"})), "(attacks pass through"),
        (problem(givens={"queen": [[1, 1]]}), "Given pieces count among those placed."),
        (problem(wrap="cylinder"), "The first and last columns are joined."),
        (
            problem(wrap="torus"),
            "No piece attacks its own square. A rider stops on coming back to its own square. "
            "A square that a piece reaches twice is attacked once.",
        ),
        (problem(size=[2, 2, 2]), "moving as queens, in 26 directions"),
        (problem(pieces=["bishop"], size=[2, 2, 2]), "moving as bishops, in 12 directions"),
        (problem(pieces=["rook"], hex=2), "moving as rooks, in 6 directions"),
        (problem(pieces=["pawn"]), "moving as pawns, toward row 1"),
    ],
)
def test_a_convention_is_named(spec, words):
    assert words in read(spec).words


def test_a_plain_problem_has_one_sentence():
    words = "On the 3×3 board, place queens so that no piece attacks another."
    assert read(problem("non-attacking")).words == words


def solutions(spec):
    model = read(spec).model
    variables = range(1, model.placement_variables + 1)
    subsets = (
        frozenset(x for x in variables if i >> x - 1 & 1) for i in range(2 ** len(variables))
    )
    return set(filter(model.allows, subsets))


def test_blocking_changes_no_solution_where_the_english_is_silent_on_it():
    compared = 0
    for seed in range(400):
        spec = oracle.random_problem(random.Random(seed), 256)
        pieces = [{"name": p} if type(p) is str else p for p in spec["pieces"]]
        try:
            grounded = read(spec)
        except BadInput:
            continue
        if "pass through" in grounded.words or grounded.model.placement_variables > 9:
            continue
        blocking = spec | {"pieces": [piece | {"blocks": True} for piece in pieces]}
        assert solutions(spec) == solutions(blocking), spec
        compared += any(kind.moves.rides and not kind.blocks for kind in grounded.model.kinds)
    assert compared > 10


@pytest.mark.parametrize(
    ("spec", "group", "words"),
    [
        (
            problem(size=[1, 3], walls=[[1, 1]]),
            "mirror",
            "the left-right mirror (taken about the centre of the squares that are not walls, "
            "those that keep the board form a group of order 2)",
        ),
        (
            problem(barred=[[2, 2]], givens={"queen": [[1, 1]]}),
            "board",
            "keep the board, the squares that allow no piece and each kind's givens form a group "
            "of order 2",
        ),
        (
            problem(rule("filled", in_="a"), regions={"a": {"row": 2}, "b": "rim"}),
            "board",
            'keep the board, region "a" and the regions up to exchange form a group of order 4',
        ),
        (
            problem(pieces=kinds("AB"), shared=True, givens={"A": [[1, 1]], "B": [[1, 1]]}),
            "rename",
            "the same moves, blocking and givens (these form a group of order 2)",
        ),
    ],
)
def test_a_group_says_what_it_keeps(spec, group, words):
    assert words in read(spec, under(group)).words(1, None)


def test_a_stated_placement_says_that_it_lacks_the_givens():
    spec = problem(givens={"queen": [[1, 1]]})
    assert "(2,2) (givens not added)," in read(spec, fact("pieces", {"queen": [[2, 2]]}))[1]
    assert "not added" not in read(spec, fact("pieces", {"queen": [[1, 1]]}))[1]


def test_long_words_and_names_are_given_in_full():
    def words(last):
        readings = fact("readings", {}, words=[["A"] * 50 + [last]])
        return read(problem(pieces=kinds("AB")), readings)[1]

    assert '"A", "B"]' in words("B")
    assert words("A") != words("B")
    assert '\\"' * 79 + 'z"' in read(problem(pieces=kinds(['"' * 79 + "z"]))).words
