"""Formulas for random strips, against brute force at small n and finite proofs at large n."""

from itertools import islice
from random import Random

import oracle
import pytest
from oracle.format_3 import random_kinds, random_route, random_tile
from oracle.generate import Writer, telling_rule
from oracle.geometry import Geometry
from support.comparing import seeds

from boardproof.api.formulas import formula_terms
from boardproof.api.proving import prove_data
from boardproof.kernel.errors import BadInput
from boardproof.kernel.evidence.strip.family import instance, read_strip
from boardproof.kernel.evidence.strip.unrolling import survey
from boardproof.kernel.limits import DEFAULT_LIMITS
from boardproof.kernel.statement.problem import ground
from boardproof.prover.settings import Settings

DRAWN_LENGTH = 3  # the statement is drawn for this length, and its last column is then the end
MOST_BRUTE_FORCE = 9  # placement variables
WIDEST_BORDER = 16
SETTINGS = Settings(jobs=1, limits=DEFAULT_LIMITS._replace(width=20_000))


def random_finite(rng):
    """A problem and a question on a short board, and the axis that is to grow."""
    size = rng.choice([[], [1], [2], [2], [2], [2], [3], [1, 2]])[:]
    axis = rng.randint(0, len(size))
    size.insert(axis, DRAWN_LENGTH)
    board = {"size": size}
    if len(size) == 2 and rng.random() < 0.3:
        board["wrap"] = rng.choice(["cylinder", "cylinder", "torus", "mobius"])
    problem = {"board": board, "pieces": [], "rules": []}
    writer = Writer(rng, problem)
    board |= writer.sometimes(0.15, walls=lambda: writer.squares(1))
    writer = Writer(rng, problem)
    board |= writer.sometimes(0.2, regions=lambda: {"a": writer.selector(), "b": writer.selector()})
    language = rng.choice([Writer, oracle.Format2, oracle.Format3, oracle.Sites])
    if language is oracle.Sites:
        make = rng.choice([random_tile, random_route])
        problem["pieces"] = random_kinds(rng, Geometry(board), make)[:2]
        writer = language(rng, problem)
        last = rng.choice([[], ["tiling"], ["maximal"]]) if make is random_tile else []
        rule = writer.plain_rule if last == ["maximal"] else writer.rule
        problem["rules"] = writer.several(rule, 0, 1) + last
    else:
        for name in "XY"[: rng.choice([1, 1, 2])]:
            blocks = writer.sometimes(0.15, blocks=lambda: True)
            problem["pieces"].append({"name": name, "moves": writer.moves()} | blocks)
        board |= writer.sometimes(0.15, barred=writer.selector)
        board |= writer.sometimes(0.2, givens=lambda: {"X": writer.squares(2)})
        language(rng, problem).weigh(problem)
        for _ in range(rng.choice([1, 1, 2])):
            problem["rules"].append(telling_rule(rng, problem, language))
    question = oracle.random_question(rng, problem, language)
    question = {
        key: value for key, value in question.items() if key in ("ask", "measure", "exactly")
    }
    return problem, question, axis


def stretched(value, axis, dimensions, length, key=""):
    """The statement with each place in the last column kept at the far end."""
    if type(value) is dict:
        return {k: stretched(member, axis, dimensions, length, k) for k, member in value.items()}
    if dimensions == 2 and key == ("row", "column")[axis]:
        places = value if type(value) is list else [value]
        return [length if place == DRAWN_LENGTH else place for place in places]
    if type(value) is not list or key in ("leaps", "rides", "lines", "tile") or "row" in key:
        return value
    if key != "column" and len(value) == dimensions and value[axis] == DRAWN_LENGTH:
        return [*value[:axis], length, *value[axis + 1 :]]
    return [stretched(member, axis, dimensions, length, key) for member in value]


def random_formula(rng):
    """Draw until a strip is neither refused nor large. Also give its locality."""
    while True:
        problem, question, axis = random_finite(rng)
        length = rng.choice([{"times": 1, "plus": 0}] * 4 + [{"times": 2, "plus": -1}])
        dimensions = len(problem["board"]["size"])
        problem = stretched(problem, axis, dimensions, length)
        question = stretched(question, axis, dimensions, length)
        try:
            locality = survey(read_strip(problem, question), DEFAULT_LIMITS)
            if locality.border + locality.period > WIDEST_BORDER:
                continue
            result = prove_data(problem, {"ask": "formula", "of": question}, None, SETTINGS)
        except BadInput:
            continue
        if result.status == "proved":
            return problem, question, locality, result.answer


@pytest.mark.parametrize("seed", seeds(8))
def test_a_formula_agrees_with_brute_force_and_with_finite_proofs(seed):
    problem, question, locality, answer = random_formula(Random(seed))
    # Past every length that the kernel grounded, and past the terms that the formula starts with.
    grounded = read_strip(problem, question).slices * (2 * locality.border + 5 * locality.period)
    far = max(grounded, answer["first"] + len(answer["terms"])) + 3
    terms = dict(islice(formula_terms(answer), far + 2))
    for n in islice(terms, 4):
        finite = instance([problem, question], n)
        if ground(finite[0]).model.placement_variables <= MOST_BRUTE_FORCE:
            assert terms[n] == oracle.answer(*finite), (problem, question, n)
    for n in (far, far + 1):
        result = prove_data(*instance([problem, question], n), None, Settings(jobs=1))
        assert (result.status, result.answer) == ("proved", terms[n]), (problem, question, n)
