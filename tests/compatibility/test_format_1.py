"""Format 1 is for ever. These files are never regenerated: if a test here fails, mend the code."""

import json
import re
from pathlib import Path

import pytest
from support.grounding_digest import grounding_digest

from boardproof.formats.problem_file import read_problem_file
from boardproof.kernel.certificate.verdicts import judge
from boardproof.kernel.evidence.checker import Checker
from boardproof.kernel.evidence.steps import STEPS
from boardproof.kernel.folder import Folder
from boardproof.kernel.statement import board, conditions, groups, measures, moves, rules, squares
from boardproof.kernel.statement.problem import ground
from boardproof.theorems.checker.certificate import check_theorem

HERE = Path(__file__).parent
CERTIFICATES = HERE / "certificates"
GROUNDINGS = json.loads((HERE / "groundings.json").read_bytes())
GROUNDINGS |= json.loads((HERE / "groundings-2.json").read_bytes())
GROUNDINGS |= json.loads((HERE / "groundings-3.json").read_bytes())
PROBLEMS = json.loads((HERE / "problems.json").read_bytes())
ANSWERS = {
    "all": [2, 9],
    "bound-by-counting": 2,
    "bound-by-lrat": 3,
    "burnside": 4,
    "classes": [[1, 1], [2, 2], [4, 1]],
    "evaluate": 6,
    "from-the-prover": 2,
    "impossible": False,
    "list-with-symmetries": 2,
    "split": 7,
    "sweep": 421,
    "witness": True,
}


@pytest.mark.parametrize("name", ANSWERS)
def test_a_frozen_certificate_still_checks(name):
    verdict = judge(Checker(Folder(CERTIFICATES / name)))
    assert (verdict.status, verdict.reason, verdict.answer) == ("proved", None, ANSWERS[name])


def test_a_frozen_theorem_still_checks():
    folder = Folder(CERTIFICATES / "theorem")
    assert judge(Checker(folder)).status == "unchecked"
    assert "min(m, n)" in check_theorem(folder).statement


def test_the_frozen_certificates_use_every_step_and_compression():
    assert {folder.name for folder in CERTIFICATES.iterdir()} == {*ANSWERS, "theorem"}
    files = list(CERTIFICATES.glob("*/*.steps*"))
    used = {json.loads(line)[0] for path in files for line in Folder(path.parent).lines(path.name)}
    assert used == set(STEPS) - {"cut"}  # which format 3 added
    assert {path.suffix for path in files} == {".steps", ".gz", ".xz"}


@pytest.mark.parametrize("name", PROBLEMS)
def test_a_frozen_problem_file_still_means_the_same(name):
    read, frozen = read_problem_file(HERE / "problems" / name), PROBLEMS[name]
    assert read.question == frozen["question"]
    now, then = ground(read.problem).model, ground(frozen["problem"]).model
    assert (now.board.squares, now.kinds) == (then.board.squares, then.kinds)
    assert (now.gates, now.rows) == (then.gates, then.rows)


@pytest.mark.parametrize("name", GROUNDINGS)
def test_grounding_numbers_variables_and_rows_as_it_always_has(name):
    case = GROUNDINGS[name]
    assert grounding_digest(case["problem"], case["question"]) == case["digest"]


def test_the_frozen_groundings_use_the_whole_language():
    """A new word of the language needs a line in a file of groundings."""
    text = json.dumps([[case["problem"], case["question"]] for case in GROUNDINGS.values()])
    used = set(re.findall(r"[a-z-]+", text)) | set(re.findall(r"[a-z+-]+", text))
    language = [board.SHAPES, board.WRAPS, moves.NAMES, moves.DIRECTIONS, rules.RULES]
    language += [conditions.OPTIONS, measures.MEASURES, groups.WORDS]
    language += [squares.AREAS, squares.COORDINATES, squares.FAMILIES]
    assert {word for words in language for word in words} - used == set()
