"""The question "unique": its answers are those of brute force, and false evidence is refused."""

import random
import shutil
from pathlib import Path

import oracle
import pytest
from oracle.rules import placement_of
from support.comparing import every_assignment, seeds
from support.running import editing, run

from boardproof import Claim, Count, Problem, Unique, check, export, load, prove
from boardproof.api.proving import prove_data
from boardproof.claims.claim import Place, settle
from boardproof.kernel.certificate.uniqueness import outside_class
from boardproof.kernel.errors import BadInput
from boardproof.kernel.statement.groups import read_group
from boardproof.kernel.statement.problem import ground
from boardproof.prover.settings import Settings

FROZEN = Path(__file__).parents[2] / "compatibility" / "uniqueness"
FOUR = load("queens", n=4)
LEFT, RIGHT = [[1, 2], [2, 4], [3, 1], [4, 3]], [[1, 3], [2, 1], [3, 4], [4, 2]]


@pytest.mark.slow
@pytest.mark.parametrize("seed", seeds(40))
def test_the_answer_is_that_of_brute_force(seed, tmp_path):
    rng = random.Random(seed)
    problem = oracle.random_problem(rng, 256)
    asked = oracle.random_question(rng, problem)
    question = {"ask": "unique", "exactly": rng.choice(["max", "min"])}
    question |= {key: asked[key] for key in ("measure", "exactly", "group") if key in asked}
    try:
        result = prove_data(problem, question, tmp_path / "out", Settings(jobs=1))
    except BadInput as error:
        assert "change under this group" in str(error)
        return
    classes = [{solution} for solution in oracle.solutions(problem, question)]
    classes = oracle.classes(problem, question) if "group" in question else classes
    assert result.answer == ("none", "unique", "several")[min(2, len(classes))]
    shown = set(map(placement_of, result.solutions))
    assert sum(bool(shown & members) for members in classes) == len(shown) == min(2, len(classes))


@pytest.mark.parametrize("name", ["mirror", "rename", "board+rename"])
def test_exactly_the_class_is_excluded(name):
    pieces = [{"name": kind, "moves": "stone"} for kind in "abc"] + ["rook"]
    problem = {"board": {"size": [1, 2]}, "pieces": pieces, "rules": [], "share-squares": True}
    model = ground(problem).model
    group, everything = read_group(name, "group", model)[0], list(every_assignment(model))
    forms = {placement: group.orbit(placement)[0] for placement in everything}
    for first in random.Random(1).sample(everything, 12):
        other = outside_class(model, group, first)
        assert {p for p in everything if not other.allows(p)} == {
            p for p in everything if forms[p] == forms[first]
        }
    assert not model.gates and not model.rows


@pytest.mark.parametrize(
    ("name", "answer", "words"),
    [
        ("none", "none", "There is no such placement."),
        ("several", "several", "There is more than one such placement."),
        ("unique", "unique", "there is exactly one such placement that reaches it."),
    ],
)
def test_a_frozen_certificate_still_checks(name, answer, words):
    (verdict,) = check(FROZEN / name)
    assert (verdict.status, verdict.answer) == ("proved", answer)
    assert verdict.statement.endswith(words)


def test_both_refutations_can_be_exported(tmp_path):
    assert len(export(FROZEN / "unique", tmp_path)) == 2


def reason(name, tmp_path, claim=lambda _: None, evidence=lambda _: None):
    folder = shutil.copytree(FROZEN / name, tmp_path / name)
    for file, change in (("certificate.json", claim), ("evidence.json.gz", evidence)):
        with editing(folder / file) as content:
            change(content)
    (verdict,) = check(folder)
    assert verdict.status == "rejected"
    return verdict.reason


def test_one_solution_given_twice_is_not_several(tmp_path):
    def twice(evidence):
        evidence["second"] = evidence["first"]

    assert "the witness breaks the statement" in reason("several", tmp_path, evidence=twice)


def test_two_solutions_of_one_class_are_not_several(tmp_path):
    def up_to_symmetry(claim):
        claim["question"]["group"] = "mirror"

    assert "the witness breaks the statement" in reason("several", tmp_path, up_to_symmetry)


def test_a_second_solution_must_have_the_best_value_too(tmp_path):
    def lesser(evidence):
        evidence["second"] = {"witness": {"a": [[1, 1]]}}

    assert "the witness breaks the statement" in reason("unique", tmp_path, evidence=lesser)


def test_a_witness_alone_does_not_show_uniqueness(tmp_path):
    why = reason(
        "several", tmp_path, lambda c: c.update(answer="unique"), lambda e: e.pop("second")
    )
    assert "second" in why


def test_uniqueness_up_to_symmetry_is_not_uniqueness(tmp_path):
    assert "second" in reason("unique", tmp_path, lambda claim: claim["question"].pop("group"))


@pytest.mark.parametrize("name", ["none", "several", "unique"])
def test_another_answer_is_refused(name, tmp_path):
    other = "several" if name == "unique" else "unique"
    assert "the evidence gives" in reason(name, tmp_path, lambda claim: claim.update(answer=other))


def test_the_command_marks_where_two_solutions_differ(tmp_path):
    ran = run("unique --board 2x3 --piece rook --per-row 1 --rule non-attacking --out", tmp_path)
    boards = [line for line in ran.out.splitlines() if line[:2] in ("1 ", "2 ")]
    first, second = ([c for line in boards for c in line.split()[i : i + 3]] for i in (1, 5))
    differ = [("R" in a) != ("R" in b) for a, b in zip(first, second, strict=True)]
    assert any(differ) and ["!" in c for c in first] == ["!" in c for c in second] == differ
    assert 'answer: "several"' in ran.out and "! the two differ here" in ran.out
    assert run("show --solution 2", tmp_path).out.count("!") == sum(differ) + 1


@pytest.mark.parametrize(
    ("flags", "answer", "solutions"),
    [("n=3", "none", 0), ("n=4", "several", 2), ("n=4 --up-to-symmetry", "unique", 1)],
)
def test_json_has_the_solutions(flags, answer, solutions, tmp_path):
    record = run("unique queens --json --set", flags, "--out", tmp_path).json
    assert (record["answer"], len(record["solutions"])) == (answer, solutions)
    assert all(each["queen"] in (LEFT, RIGHT) for each in record["solutions"])


@pytest.mark.slow
@pytest.mark.parametrize("name", ["sudoku", "star-battle", "akari"])
def test_the_bundled_puzzles_have_one_solution(name):
    assert prove(Unique(load(name))).answer == "unique"


@pytest.mark.slow
def test_an_empty_sudoku_stops_at_its_second_solution():
    assert prove(Unique(load("sudoku").with_board(givens=None))).answer == "several"


def test_claims_may_expect_the_new_answers(tmp_path):
    by_size = Count(Problem("2x2", "rook", "non-attacking"), by="pieces")
    for claim in (
        Claim("a", Unique(FOUR, group="board"), "unique"),
        Claim("b", by_size, [(0, 1), (1, 4), (2, 2)]),
    ):
        for evidence in ("any", "lrat"):
            outcome = settle(claim, Settings(jobs=1, evidence=evidence), tmp_path, Place())
            assert (outcome.status, outcome.message) == ("proved", "")
    wrong = Claim("c", Unique(FOUR), "unique")
    assert settle(wrong, Settings(jobs=1), None, Place()).status == "failed"
