"""A claim passes as an erratum only if its source is wrong, and a failure is never hidden."""

import pytest
from support.running import run

from boardproof import All, BadInput, Claim, Count, Evaluate, Find, Problem, load, report
from boardproof.claims.claim import Place, settle
from boardproof.kernel.folder import EVIDENCE, Folder
from boardproof.prover.settings import Settings

FOUR, FIVE = Count(load("queens", n=4)), Count(load("queens", n=5))
NONE = Find(load("queens", n=3))
LINES = Evaluate(Problem("3x3", "rook"), {"measure": "lines", "per": "row"})


def settled(*arguments, out=None, **options):
    return settle(Claim("claim", *arguments, **options), Settings(jobs=1), out, Place())


@pytest.mark.parametrize(
    ("question", "expected", "stated"),
    [
        (All(FOUR, FIVE), [2, 10], [2, 10]),
        (All(FOUR, FIVE), [2, 10], (2, 10)),
        (All(FOUR, FIVE, report=2), [2, 10], 10),
        (All(FOUR, FIVE, report=2), [2, 10], [2, 10]),
        (All(FOUR), [2], 2),
        (All(NONE), [False], False),
        (FOUR, 2, 2.0),
        (FOUR, 2, "2"),
    ],
)
def test_a_source_that_is_right_is_not_refuted(question, expected, stated):
    outcome = settled(question, expected, refutes=stated)
    assert (outcome.status, "this is no erratum" in outcome.message) == ("failed", True)


@pytest.mark.parametrize(
    ("question", "expected", "stated", "message"),
    [
        (All(FOUR, FIVE), [2, 10], [2, 11], "stated [2, 11], right value [2, 10]."),
        (All(FOUR, FIVE, report=2), [2, 10], 2, "stated 2, right value 10."),
        (All(NONE), [False], True, "stated true, right value false."),
    ],
)
def test_an_erratum_gives_the_value_that_corrects_it(question, expected, stated, message):
    outcome = settled(question, expected, refutes=stated)
    assert (outcome.status, outcome.message) == ("refuted", message)


def test_long_answers_are_compared_and_given_whole():
    outcome = settled(All(*[LINES] * 60, report="all"), [3] * 60, refutes=[3] * 59 + [4])
    assert (outcome.status, "3, 4], right value" in outcome.message) == ("refuted", True)


def test_a_claim_chooses_its_evidence(tmp_path):
    kings = Count(Problem("6x6", "king", "non-attacking"))
    assert settled(kings, 202841, out=tmp_path).status == "proved"
    assert "list" not in Folder(tmp_path / "claim").json(EVIDENCE)
    kings = Count(Problem("3x4", "king", "non-attacking"))
    assert settled(kings, 93, out=tmp_path, evidence="lrat").status == "proved"
    assert "refute" in Folder(tmp_path / "claim").json(EVIDENCE)["list"]
    with pytest.raises(BadInput, match='did you mean "lrat"'):
        Claim("claim", kings, 93, evidence="drat")


@pytest.fixture
def verify(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def verify(*claims, flags=""):
        text = "from boardproof import *\nQ = Count(load('queens', n=4))\n"
        (tmp_path / "mine.py").write_text(f"{text}CLAIMS = [{', '.join(claims)}]")
        return run("verify mine.py --jobs 1", flags)

    return verify


@pytest.mark.slow
def test_a_report_shows_failed_claims_until_they_pass_or_go(verify, tmp_path):
    claims = "Claim('right', Q, 2)", "Claim('wrong', Q, 3)", "Claim('raises', lambda: 1 / 0, 3)"
    ran = verify(*claims)
    assert ["raises", "failed", "-"] in [line.split()[:3] for line in ran.out.splitlines()]
    assert verify(*claims, flags="--only right").code == 0
    page = report("proofs")
    assert "2 failed when last verified" in page
    assert "<code>raises</code> ZeroDivisionError" in page
    assert page.count("This certificate does not settle the claim") == 1
    assert "expected 3, but the answer is 2" in report("proofs/wrong")
    assert "when last verified" not in report("proofs/right")
    assert verify("Claim('wrong', Q, 2)").code == 0
    assert sorted(path.name for path in (tmp_path / "proofs").iterdir()) == ["right", "wrong"]


def test_someone_elses_file_is_not_taken_for_the_record_of_failures(verify, tmp_path):
    theirs = tmp_path / "proofs/failed-claims.json"
    theirs.parent.mkdir()
    theirs.write_text("[]")
    ran = verify("Claim('right', Q, 2)")
    assert (ran.code, "failed-claims.json" in ran.err, theirs.read_text()) == (2, True, "[]")


@pytest.mark.slow
def test_verify_says_what_each_answer_rests_on(verify, monkeypatch):
    from boardproof.claims import claim

    def prove(question, *more, prove=claim.prove_with):
        result = prove(question, *more)
        compiled = "the kernel, compiled" if "group" in question.data else "the kernel"
        return type(result)(**vars(result) | {"trust": compiled})

    monkeypatch.setattr(claim, "prove_with", prove)
    classes = "Claim('c', Count(Q.problem, group='board'), 1)"
    assert verify(classes).out.endswith("every answer rests on the kernel, compiled\n")
    assert verify("Claim('a', Q, 2)", "Claim('b', Q, 2)", classes).out.endswith(
        "resting on the kernel, compiled: c\nevery other answer rests on the kernel\n"
    )


@pytest.mark.parametrize("flag", ["--junit", "--out"])
def test_verify_never_writes_over_its_script(verify, tmp_path, flag):
    ran = verify("Claim('right', Q, 2)", flags=f"{flag} mine.py")
    assert (ran.code, ran.err.count(f"{flag}: mine.py")) == (2, 1)
    assert "CLAIMS" in (tmp_path / "mine.py").read_text()


def test_a_claim_that_asks_for_a_listing_gets_one(tmp_path):
    kings = Count(Problem("6x6", "king", "non-attacking"), exactly=9, listing=True)
    assert settled(kings, 3600, out=tmp_path).status == "proved"
    assert "list" in Folder(tmp_path / "claim").json(EVIDENCE)
