"""Connection, private squares, weights, remainders and clues: their words, symmetry and uses."""

import random

import oracle
import pytest
from formats.exports.test_models import SOLVERS
from oracle.generate import random_placement
from support.comparing import every_assignment, named, numbered, require_same, seeds
from support.planning import PLANS, following
from support.stating import fact, kinds, problem, read, rule, under

from boardproof.api.exporting import model_text
from boardproof.api.proving import prove_data
from boardproof.kernel.errors import BadInput

ROMAN = [{"name": "one", "moves": "stone"}, {"name": "two", "moves": "wazir", "weight": 2}]
CLUES = [{"at": [3, 1], "exactly": 1}, {"at": [2, 2], "exactly": 0}, {"at": [1, 3], "exactly": 1}]
NUMBERS = "[exactly 0 at (2,2); exactly 1 at (3,1) and (1,3)]"
LONG_LINES = {"family": "line", "min-squares": 2}
THREES = {"measure": "lines-holding", "per": "row", "exactly": 3}
WORDS = [
    (
        "connected",
        "the pieces form exactly one group, two being joined if either attacks the other",
    ),
    (
        "irredundant",
        "each piece occupies or attacks a square of the board "
        "that no other piece occupies or attacks",
    ),
    (
        rule("minimal-dominating", of="king", in_="rim"),
        'every square of the rim is occupied or attacked by a piece of kind "king", '
        "which is no longer so if any one such piece is taken away",
    ),
    (
        "minimal-total-dominating",
        "every square of the board, occupied or not, is attacked by a piece, "
        "which is no longer so if any one piece is taken away",
    ),
    (
        rule("clues", clues=CLUES),
        f"each clue counts the pieces on the other squares that share a side with it {NUMBERS}",
    ),
    (
        rule("clues", clues=CLUES, beside="knight"),
        "each clue counts the pieces on the other squares one leap from it, "
        f"moving as knights {NUMBERS}",
    ),
    (
        rule("count", per=LONG_LINES, exactly=0, modulo=2),
        "each row, column or diagonal with at least 2 squares holds an even number of pieces",
    ),
    (
        rule("count", at_most=1, modulo=3),
        "the board holds at most 1 (as a remainder modulo 3) pieces",
    ),
    (
        rule("measure", measure=THREES, exactly=1, modulo=2),
        "the number of cases in which a row holds exactly 3 pieces is odd",
    ),
    (
        rule("every-square", is_={"attacks-square": {"in": "rim"}, "exactly": 2}),
        "for every square of the board, it holds a piece that attacks exactly 2 squares "
        "where [it is in the rim]",
    ),
]


@pytest.mark.parametrize(("stated", "words"), WORDS)
def test_a_new_rule_has_these_words(stated, words):
    spec = problem(stated, pieces=["king"])
    assert read(spec).words == f"On the 3×3 board, place kings so that {words}."


def test_weights_are_stated_with_the_problem():
    spec = problem(pieces=ROMAN, weights=[{"weight": 5, "in": "inner"}])
    assert "with weight 5 on the inner squares," in read(spec).words
    assert '"two" (moving as wazirs, of weight 2)' in read(spec).words
    assert read(spec, fact("weight", {"one": [[1, 1]], "two": [[2, 2]]}))[0] == 11
    asked = read(spec, {"ask": "max", "measure": "weight"})
    assert asked.words(26, 26).startswith("The greatest possible total weight of the pieces (")


def test_forty_clues_are_all_written_out():
    clues = [{"at": [1, column], "exactly": 1} for column in range(1, 41)]
    words = read(problem(rule("clues", clues=clues), size=[2, 40])).words
    assert all(f"(1,{column})" in words for column in range(1, 41))


def test_connection_on_larger_boards():
    verdicts = []
    for seed in seeds(100):
        rng = random.Random(seed)
        spec = oracle.random_problem(rng, 2**30) | {"rules": ["connected"]}
        puzzle, model = oracle.Puzzle(spec), read(spec).model
        for _ in range(8):
            placement = random_placement(rng, puzzle)
            verdicts.append(puzzle.obeys(placement))
            assert model.allows(numbered(model, placement)) == verdicts[-1], (spec, placement)
    assert 0.2 < sum(verdicts) / len(verdicts) < 0.8


@pytest.mark.parametrize("name", ["connected", "irredundant", "minimal-total-dominating"])
@pytest.mark.parametrize("piece", ["king", "knight", "queen", "amazon"])
def test_a_new_rule_keeps_every_symmetry(name, piece):
    spec = problem(rule(name, of="each"), pieces=kinds("AB", piece), size=[4, 4], wrap="torus")
    assert read(spec, under("board+shifts+rename")).group.order == 8 * 16 * 2


def test_connection_keeps_the_symmetry_of_pieces_that_block():
    spec = problem("connected", pieces=[*kinds("A", "rook", blocks=True), "bishop"])
    assert read(spec, under("board")).group.order == 8


def test_connection_is_not_taken_for_symmetric_on_the_strength_of_its_other_rows():
    """Without its rows on partners, only the links can show that a mirror changes the rule."""
    model = read(problem("connected", pieces=["semi-queen"])).model
    model.rows = {model.connections[0].circuit: None}
    assert model.is_symmetry([0, 3, 6, 1, 4, 7, 2, 5, 8], [0])
    assert not model.is_symmetry([2, 1, 0, 5, 4, 3, 8, 7, 6], [0])


@pytest.mark.parametrize(
    ("name", "piece", "number"),
    [
        ("minimal-dominating", "wazir", 16),  # OEIS A290382
        ("minimal-dominating", "king", 12),  # A286881
        ("minimal-total-dominating", "king", 20),  # A332391
        ("irredundant", "wazir", 113),  # A286869
        ("irredundant", "knight", 150),  # A290785
    ],
)
def test_published_counts_on_three_by_three(name, piece, number):
    model = read(problem(name, pieces=[piece])).model
    assert sum(map(model.allows, every_assignment(model))) == number


@pytest.mark.slow
@pytest.mark.parametrize("seed", seeds(20))
def test_the_certified_answer_is_the_true_one(seed, tmp_path):
    rng = random.Random(seed)
    spec = oracle.random_problem(rng, 512, oracle.Format2)
    question = oracle.random_question(rng, spec, oracle.Format2)
    settings = following(list(PLANS)[seed % len(PLANS)])
    try:
        answer = prove_data(spec, question, tmp_path / "out", settings).answer
    except BadInput as error:
        assert "change under this group" in str(error), (spec, question)
    else:
        assert oracle.is_true(spec, question, answer), (spec, question)


@pytest.mark.slow
@pytest.mark.parametrize(
    "spec",
    [
        problem("connected", "minimal-total-dominating", pieces=["wazir"], size=[2, 4]),
        problem("connected", rule("count", per="row", exactly=1, modulo=3), pieces=["rook"]),
        problem("dominating", rule("measure", measure="weight", at_most=3), pieces=ROMAN, size=[4]),
        problem(pieces=[{"name": "wazir", "route": "loop"}], size=[2, 4]),
        problem("maximal", pieces=[{"name": "domino", "tile": [[1, 1], [1, 2]]}], size=[2, 4]),
    ],
)
def test_exports_have_exactly_the_solutions(spec, tmp_path):
    model = read(spec).model
    for suffix, models in SOLVERS.items():
        path, form = tmp_path / suffix, {"cnf": "dimacs", "smt2": "smtlib"}.get(suffix, suffix)
        path.write_text(model_text(model, "a test", form))
        found = {named(model, p) for p in models(path, range(1, model.placement_variables + 1))}
        assert found
        require_same(found, oracle.solutions(spec), suffix)
