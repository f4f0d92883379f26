"""The b-files, against the problem files and against a program that shares no code."""

import json
import shutil

import pytest
from recount import recount
from support.running import ROOT

from boardproof.formats.bundled import bundled_problems
from boardproof.formats.problem_file import read_problem_file

RESULTS = json.loads((ROOT / "results/terms.json").read_text("utf-8"))


@pytest.mark.parametrize("name", recount.names())
def test_a_b_file_is_the_published_terms_and_then_ours(name):
    published = read_problem_file(bundled_problems()[name]).published.terms
    terms = recount.stored(name)
    assert {n: terms[n] for n in published} == published
    assert list(terms) == [*published, *recount.proof_seconds(name)]
    assert list(terms) == list(range(min(terms), max(terms) + 1))
    assert name in recount.SEQUENCES


@pytest.mark.slow
@pytest.mark.parametrize("name", ["A289902", "A304563", "A347640", "A391976"])
def test_the_first_new_term_is_counted_again(name):
    if recount.SEQUENCES[name][-1] is recount.backtrack and not shutil.which("cc"):
        pytest.skip("needs a C compiler")
    n = min(recount.proof_seconds(name))
    assert recount.term(name, n) == recount.stored(name)[n]


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("cc"), reason="needs a C compiler")
@pytest.mark.parametrize("name", ["A002565", "A002566", "A304565"])
def test_listing_the_smallest_sets_gives_the_published_terms(name):
    published = read_problem_file(bundled_problems()[name]).published.terms
    assert all(recount.term(name, n) == published[n] for n in range(1, 11))


def test_a_wrong_term_is_reported(monkeypatch, capsys):
    monkeypatch.setattr(recount, "stored", lambda name: {3: 27, 4: 440})
    assert recount.main(["--only", "A289902"]) == 1
    assert "n = 4: DIFFERS: 441, not 440" in capsys.readouterr().out


def test_the_table_of_results_says_what_the_b_files_do():
    assert [entry["sequence"] for entry in RESULTS["new"]] == recount.names()
    for entry in RESULTS["new"]:
        name = entry["sequence"]
        assert entry["as_of"] == read_problem_file(bundled_problems()[name]).published.as_of
        assert [*range(entry["first_new"], entry["last_new"] + 1)] == [*recount.proof_seconds(name)]


@pytest.mark.parametrize(
    "folder",
    sorted(ROOT.glob("results/queens/*/n=*")),
    ids=lambda path: f"{path.parent.name} {path.name}",
)
def test_a_stored_certificate_claims_the_term_of_its_problem_file(folder):
    name, n = folder.parent.name, int(folder.name.removeprefix("n="))
    stated = read_problem_file(bundled_problems()[name], {"n": n})
    terms = recount.stored(name) if name in recount.names() else stated.published.terms
    claim = json.loads((folder / "certificate.json").read_text("utf-8"))
    assert (claim["problem"], claim["question"]) == (stated.problem, stated.question)
    assert claim["answer"] == terms[n]
