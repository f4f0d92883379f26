"""A sample of what tools/mutate_certificates.py does at length."""

import runpy
from collections import Counter

import pytest
from support.mutators import places
from support.originals import originals
from support.running import ROOT

from boardproof.kernel.evidence import steps
from boardproof.kernel.folder import EVIDENCE

TOOL = runpy.run_path(str(ROOT / "tools" / "mutate_certificates.py"))


@pytest.fixture(scope="module")
def pool(tmp_path_factory):
    return originals(tmp_path_factory.mktemp("originals"))


def outcomes(pool, seeds, work):
    return Counter(result for _, result in TOOL["run"](pool, seeds, work).elements())


def test_the_originals_are_true_and_of_every_kind(pool, tmp_path):
    assert {TOOL["outcome"](files, tmp_path / "original") for files in pool} == {"true"}
    keys = {key for files in pool for _, key in places(files[EVIDENCE])}
    kinds = {"witness", "bound", "impossible", "list", "sweep", "burnside", "cubes", "parts"}
    assert keys >= kinds | {"refute", "search"}
    assert {} in [files[EVIDENCE] for files in pool]


def test_no_mutant_is_accepted_unless_it_is_true(pool, tmp_path):
    found = outcomes(pool, range(600), tmp_path)
    assert (found["FALSE"], found["CRASHED"]) == (0, 0), f"see {tmp_path}"
    assert found["rejected"] > found["true"] > 0


def test_the_mutants_expose_a_checker_that_trusts_derivations(pool, tmp_path, monkeypatch):
    monkeypatch.setattr(steps, "contradictory", lambda *_: True)
    assert any(outcomes(pool, [seed], tmp_path)["FALSE"] for seed in range(1200))
