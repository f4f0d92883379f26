import random

import oracle
import pytest
from support.comparing import seeds
from support.drawn_boards import named_with_markup

from boardproof import load
from boardproof.formats.writing import problem_text

WRITERS = [oracle.random_problem, oracle.random_tile_problem, oracle.random_route_problem]
LABELLED = {
    "board": {"graph": {"vertices": 2, "edges": [[1, 2]], "labels": [2, "a"]}, "barred": [[2]]},
    "pieces": ["king"],
    "rules": [],
}


def read_back(problem, folder):
    (folder / "p.toml").write_text(problem_text(problem, {}, ["a comment", ""]), "utf-8")
    return load(folder / "p.toml").data


@pytest.mark.parametrize("seed", seeds(30))
def test_a_random_problem_reads_back(seed, tmp_path):
    problem = WRITERS[seed % 3](random.Random(seed))
    assert read_back(problem, tmp_path) == problem


@pytest.mark.parametrize(
    "name", ["sudoku", "soma", "pentominoes", "snake", "slitherlink", "bachet"]
)
def test_a_bundled_problem_reads_back(name, tmp_path):
    assert read_back(load(name).data, tmp_path) == load(name).data


@pytest.mark.parametrize("problem", [named_with_markup()[0], LABELLED])
def test_names_and_labels_read_back(problem, tmp_path):
    assert read_back(problem, tmp_path) == problem
