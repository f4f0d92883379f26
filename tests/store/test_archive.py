"""Which stored certificates are good enough to keep."""

import pytest
from support.planning import following

from boardproof import Count, Problem
from boardproof.api.proving import prove_with
from boardproof.kernel.folder import EVIDENCE, Folder
from boardproof.kernel.limits import DEFAULT_LIMITS
from boardproof.running.checking import check_folder
from boardproof.store.archive import archive

KINGS = Count(Problem("3x3", "king", "non-attacking"))
LABEL = {"id": "kings", "script": "", "order": 1}


@pytest.mark.parametrize(("lrat", "kept"), [(False, "sweep"), (True, "list")])
def test_a_valid_certificate_stays_unless_it_lacks_the_lrat_asked_for(tmp_path, lrat, kept):
    stored = tmp_path / "stored"
    for plan in ("sweep", "cnf"):
        prove_with(KINGS, tmp_path / plan, following(plan))
        archive(tmp_path / plan, stored, LABEL, DEFAULT_LIMITS, check_folder, lrat)
    assert list(Folder(stored).json(EVIDENCE)) == [kept]
    assert not list(stored.glob("*sweep*" if lrat else "*list*"))
    assert check_folder(stored).answer == 35
