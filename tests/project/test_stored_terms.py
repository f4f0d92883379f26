"""The b-files, against the problem files and against a program that shares no code."""

import shutil

import pytest
from recount import recount

from boardproof.formats.bundled import bundled_problems
from boardproof.formats.problem_file import read_problem_file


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


def test_a_wrong_term_is_reported(monkeypatch, capsys):
    monkeypatch.setattr(recount, "stored", lambda name: {3: 27, 4: 440})
    assert recount.main(["--only", "A289902"]) == 1
    assert "n = 4: DIFFERS: 441, not 440" in capsys.readouterr().out
