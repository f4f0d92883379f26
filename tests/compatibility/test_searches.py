"""Frozen searches. They are never regenerated: if a test fails, mend the code."""

from pathlib import Path

import pytest

from boardproof.kernel.certificate.verdicts import judge
from boardproof.kernel.evidence.checker import Checker
from boardproof.kernel.folder import Folder

SEARCHES = Path(__file__).parent / "searches"
BY_SIZE = [25, 380, 2094, 5500, 8761, 9488, 7394, 4252, 1810, 560, 120, 16, 1]
BY_UNATTACKED = {0: 79, 1: 32, 2: 72, 3: 12, 4: 52, 5: 12, 6: 24, 7: 4, 8: 14, 10: 8, 12: 4, 16: 1}
ANSWERS = {
    "bound": 4,
    "derived": 4,
    "symmetries": 40,
    "cliques": 79,
    "classes": 1,
    "by": [list(pair) for pair in BY_UNATTACKED.items()],
    "product": [list(pair) for pair in enumerate(BY_SIZE, 4)],
}


@pytest.mark.parametrize("name", sorted({*ANSWERS, *(path.name for path in SEARCHES.iterdir())}))
def test_a_frozen_search_still_checks(name):
    folder = Folder(SEARCHES / name)
    verdict = judge(Checker(folder))
    assert (verdict.status, verdict.reason, verdict.answer) == ("proved", None, ANSWERS[name])
    assert folder.certificate()["format"] == 2 and "search" in verdict.trust
