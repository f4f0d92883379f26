"""The Lean specification gives the answers of brute force, and no others.

BOARDPROOF_SEEDS=START:STOP runs other seeds than the usual ones.
"""

import json
import random

import oracle
import pytest
from oracle.generate import Writer, random_placement
from support.comparing import seeds
from support.handmade import Certificate
from support.planning import PLANS, following, split_at_once
from support.running import editing

from boardproof.api.proving import prove_data
from boardproof.kernel.errors import BadInput

NOT_COVERED = ("an army with no one rule",)
LANGUAGES = {"format 1": Writer, "format 2": oracle.Format2, "format 3": oracle.Format3}
WITH_SITES = {"tiles": oracle.random_tile_problem, "routes": oracle.random_route_problem}
SEEDS = {"format 1": 60, "format 2": 60, "format 3": 20, "tiles": 20, "routes": 20}
CASES = [(sort, seed) for sort, usual in SEEDS.items() for seed in seeds(usual)]


def random_case(sort, seed):
    rng = random.Random(f"{sort} {seed}")
    if sort in WITH_SITES:
        return rng, oracle.Sites, WITH_SITES[sort](rng)
    language = LANGUAGES[sort]
    return rng, language, oracle.random_problem(rng, rng.choice([256, 1024, 4096]), language)


def written(placement):
    kinds = {kind for kind, _ in placement}
    return {kind: [site for k, site in sorted(placement) if k == kind] for kind in kinds}


def evaluation(measure, placement):
    table = json.loads(json.dumps(written(placement)))
    return {"ask": "evaluate", "measure": measure, "placement": table}


def facts_about_pieces(rng, problem):
    puzzle = oracle.Puzzle(problem)
    questions = [evaluation("obeys", random_placement(rng, puzzle)) for _ in range(10)]
    return questions + [oracle.random_fact(rng, problem) for _ in range(6)]


def facts_about_sites(rng, problem, solutions):
    """Placements near to solutions, or with no overlap, are the ones that try the rules."""
    puzzle, writer = oracle.Puzzle(problem), oracle.Sites(rng, problem)
    placements = [frozenset(each) ^ {rng.choice(puzzle.every_site())} for each in solutions]
    placements += rng.choices(list(puzzle.sets_of_sites()), k=20)
    questions = [evaluation("obeys", placement) for placement in placements]
    orbit = {"measure": "orbit", "group": writer.group()}
    return questions + [evaluation(orbit, placement) for placement in placements[:3]]


def true_answer(problem, question):
    if question["ask"] != "unique":
        return oracle.answer(problem, question)
    return ("none", "unique", "several")[
        min(oracle.answer(problem, question | {"ask": "count"}), 2)
    ]


def another(answer):
    """A wrong answer of the same type."""
    if type(answer) is list:
        return [*answer, [99, 1] if not answer or type(answer[0]) is list else 99]
    others = {None: 0, "none": "unique", "unique": "several", "several": "unique"}
    return (
        others[answer] if answer in others else not answer if type(answer) is bool else answer + 1
    )


def require_verified(verdict, case):
    if verdict.status == "unsupported" and any(words in verdict.reason for words in NOT_COVERED):
        pytest.skip(verdict.reason)
    assert (verdict.status, verdict.reason) == ("verified", None), case


@pytest.mark.parametrize("sort, seed", CASES)
def test_facts_about_placements(sort, seed, asked, tmp_path):
    """`evaluate` uses no hint and no evidence, so this tries the specification alone."""
    rng, language, problem = random_case(sort, seed)
    solutions = sorted(map(sorted, oracle.solutions(problem)))
    solutions = rng.sample(solutions, min(len(solutions), 10))
    questions = [evaluation("obeys", each) for each in solutions]
    questions += [evaluation(oracle.random_measure(rng, problem, language), s) for s in solutions]
    if sort in WITH_SITES:
        questions += facts_about_sites(rng, problem, solutions)
    else:
        questions += facts_about_pieces(rng, problem)
    parts = [{"question": q, "answer": oracle.answer(problem, q)} for q in questions]

    def verdict():
        evidence = {"parts": [{}] * len(parts)}
        claim = Certificate(problem, {"ask": "all", "parts": parts}, True, evidence)
        return asked(claim.write(tmp_path / "facts"))

    require_verified(verdict(), json.dumps([problem, parts]))
    wrong = rng.choice(parts)
    wrong["answer"] = another(wrong["answer"])
    assert verdict().status == "rejected", json.dumps([problem, wrong])


@pytest.mark.parametrize("sort, seed", CASES)
def test_answers_to_questions(sort, seed, asked, tmp_path):
    """Each of the prover's methods in turn supplies the evidence."""
    rng, language, problem = random_case(sort, seed)
    question, out = oracle.random_question(rng, problem, language), tmp_path / "out"
    if question["ask"] == "count" and "sizes" not in question and rng.random() < 0.4:
        question |= rng.choice([{"ask": "unique"}, {"by": language(rng, problem).measure()}])
    method = rng.choice(list(PLANS))
    case = f"{method}: {json.dumps([problem, question])}"
    try:
        with split_at_once(16):
            answer = prove_data(problem, question, out, following(method)).answer
    except BadInput as error:
        assert "change under this group" in str(error), case
        return
    assert answer == true_answer(problem, question), case
    require_verified(asked(out), case)
    with editing(out / "certificate.json") as claim:
        claim["answer"] = another(answer)
    assert asked(out).status == "rejected", case
