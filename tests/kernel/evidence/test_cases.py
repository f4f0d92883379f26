"""However the cases are spread, the kernel sees that each is answered once."""

import pytest
from support.running import ROOT

from boardproof.kernel.certificate.verdicts import judge
from boardproof.kernel.evidence.cases import one_by_one
from boardproof.kernel.evidence.checker import Checker
from boardproof.kernel.folder import Folder

SPLIT = ROOT / "tests" / "compatibility" / "certificates" / "split"


@pytest.mark.parametrize(
    "picked, reason",
    [
        ([0, 1, 2], None),
        ([], "case 0 was not answered"),
        ([0, 1], "case 2 was not answered"),
        ([0, 2], "case 2 was answered out of turn"),
        ([0, 1, 1], "case 1 was answered out of turn"),
        ([0, 1, 2, 2], "case 2 was answered out of turn"),
        ([0, 1, 2, 3], "case 3 was answered out of turn"),
    ],
)
def test_a_case_that_is_skipped_repeated_or_invented_proves_nothing(picked, reason):
    def spread(function, shared, cases):
        offered = [*cases, cases[0]._replace(number=len(cases))]
        return one_by_one(function, shared, [offered[number] for number in picked])

    verdict = judge(Checker(Folder(SPLIT), spread=spread))
    assert (verdict.status, verdict.reason) == ("rejected" if reason else "proved", reason)
