"""Frozen certificates of format 2. They are never regenerated: if a test fails, mend the code."""

from pathlib import Path

import pytest

from boardproof.kernel.certificate.verdicts import judge
from boardproof.kernel.evidence.checker import Checker
from boardproof.kernel.folder import Folder

TALLIES = Path(__file__).parent / "tallies"
ANSWERS = {
    "along": 495,
    "by": [[0, 1], [1, 9], [2, 28], [3, 36], [4, 18], [5, 2]],
    "listed-by": [[0, 1], [1, 9], [2, 18], [3, 6]],
    "classes-by": [[0, 1], [1, 3], [2, 5], [3, 2], [4, 1]],
    "minimum": 4,
    "best-classes": 11,
    "impossible": False,
    "product": [
        [4, 36],
        [5, 204],
        [6, 469],
        [7, 582],
        [8, 441],
        [9, 214],
        [10, 66],
        [11, 12],
        [12, 1],
    ],
    "best-parts": 36,
    "unique": "unique",
}


@pytest.mark.parametrize("name", sorted({*ANSWERS, *(path.name for path in TALLIES.iterdir())}))
def test_a_frozen_tally_still_checks(name):
    folder = Folder(TALLIES / name)
    verdict = judge(Checker(folder))
    assert (verdict.status, verdict.reason, verdict.answer) == ("proved", None, ANSWERS[name])
    assert folder.certificate()["format"] == 2
