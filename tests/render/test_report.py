import json
import re
import shutil
from html import unescape
from pathlib import Path

import pytest
from support.drawn_boards import MARKUP

from boardproof.kernel.certificate.verdicts import Verdict
from boardproof.running import checking


@pytest.fixture
def report(run):
    """The exit code, the page, and each claim's part of it by name."""

    def report(*arguments):
        status = run("report", *arguments)[0]
        page = Path("report.html").read_text("utf-8").rpartition("<!-- written by boardproof")[0]
        articles = re.findall("<article.*?</article>", page, re.DOTALL)
        return status, page, {unescape(re.search("<code>(.*?)<", a)[1]): a for a in articles}

    return report


def without_labels(html):
    return re.sub(r'<aside class="label">.*?</aside>|\s', "", html, flags=re.DOTALL)


def test_each_claim_has_the_kernels_words_a_verdict_its_trust_and_a_diagram(report, proofs):
    status, page, cards = report(proofs)
    assert status == 0
    assert len(cards) == 7
    assert "7 proved" in page
    for name, card in cards.items():
        assert 'class="badge proved"' in card
        assert "Rests on the kernel" in card
        assert "<svg" in card
        for finding in checking.check_folder(proofs / name).findings:
            assert finding.setting in unescape(re.sub("<.*?>", "", card))
            assert finding.claim in unescape(card)
    assert "Dudeney 300" in cards["queens.classes"]
    assert list(cards)[:5] == [
        *("queens.diagram", "queens.classes", "queens.none", "bishops.max", "bishops.tiny")
    ]


def test_galleries_covers_errata_and_long_claims(report, proofs):
    _, page, cards = report(proofs)
    assert cards["queens.classes"].count("<svg") == 12
    assert cards["queens.classes"].count("class of 4") == 1
    assert "14 sets marked" in cards["bishops.max"]
    assert "Why no more" not in cards["queens.classes"]
    (errata,) = re.findall('<section id="errata">.*?</section>', page, re.DOTALL)
    assert re.findall("<code>(.*?)<", errata) == ["bishops.tiny"]
    assert "<dd>0</dd>" in errata
    assert "number of pieces is 1." in errata
    assert cards["queens.diagram"].count("<svg") == 1  # its two parts share a board
    shown, folded = cards["rooks"].split("<details>")
    assert (shown.count("<svg"), folded.count("<svg")) == (3, 6)


def test_the_page_is_the_same_each_time_and_needs_no_other_file(report, proofs):
    page = report(proofs)[1]
    assert page == report(proofs, proofs / "rooks")[1]
    assert not re.search(r"<script|<img|\bsrc=|url\(|@import", page)
    targets = {f"#{name}" for name in re.findall(r' id="(.*?)"', page)}
    assert set(re.findall('href="(.*?)"', page)) <= {"data:,", *targets}


def test_names_titles_and_labels_stay_text(report, proofs):
    page = report(proofs, "--title", f"</title>{MARKUP[0]}\x1b\udcff")[1]
    assert not re.search(r"<[bi] id|<!--|\x1b", page)
    assert page.count("</title>") == 1
    assert all(name in unescape(page) for name in MARKUP)


def test_a_rejected_certificate_has_no_answer_picture_or_erratum(report, forged):
    (forged / "label.json").write_text(json.dumps({"refutes": 14, "status": "proved"}))
    status, page, cards = report(forged)
    assert status == 1
    assert "1 rejected" in page
    assert "14, not 15" in cards["bishops.max"]
    assert not re.search('<svg|badge proved|class="checked"|id="errata"|Rests on', page)


def test_a_theorem_says_what_it_rests_on_and_has_an_example(report, theorem):
    status, _, cards = report(theorem)
    assert status == 0
    assert "Rests on the kernel" not in cards["theorem"]
    assert re.search("Rests on .*(Z3|z3|cvc5)", cards["theorem"])
    assert "8 pieces on the 8×8 board" in cards["theorem"]


def test_an_unchecked_theorem_is_not_shown_as_proved(report, run, theorem, monkeypatch):
    verdict = Verdict(theorem, "unchecked", "A theorem.", True, reason="no solver")
    monkeypatch.setattr(checking, "check_folder", lambda *_, **__: verdict)
    for options, expected in (([], 3), (["--allow-unchecked"], 0)):
        status, page, _ = report(theorem, *options)
        assert status == expected
        assert "1 unchecked" in page
        assert not re.search('<svg|badge proved|class="checked"', page)
    assert run("show", theorem)[:2] == (3, "")


@pytest.mark.parametrize(
    "label",
    [
        b"",
        b"[1]",
        b"\xff\xfe",
        b'{"order": 1.5}',
        b"[" * 5000,
        b" " * 200_000,
        b'{"order": "first", "source": [1, {"a": null}], "note": 7, "id": null}',
        b'{"source": "\\ud800\\u0000\\u202e"}',
        b'{"id": "99 fit", "statement": "99 fit", "answer": 99, "trust": "99", "note": "99 fit"}',
        b'{"source": "</dd></dl></aside><p class=claim>99 fit"}',
    ],
    ids=range(10),
)
def test_no_label_changes_anything_outside_its_own_box(report, copy, label):
    folder = copy("queens.none")
    plain = report(folder)[1]
    (folder / "label.json").write_bytes(label)
    status, page, _ = report(folder)
    assert status == 0
    assert without_labels(page) == without_labels(plain)
    assert re.search("not checked|Label ignored", page)


def test_the_default_folders(report, proofs, tmp_path):
    shutil.copytree(proofs / "queens.none", tmp_path / "certificates" / "mine")
    assert list(report()[2]) == ["mine"]
    shutil.copytree(proofs / "queens.none", tmp_path / "proofs" / "mine")
    assert report()[1].count("<article") == 2


@pytest.mark.parametrize(
    ("arguments", "expected", "message"),
    [
        ([], 3, "no certificate in proofs or certificates"),
        (["."], 3, "no certificate in ."),
        (["absent"], 2, "absent"),
        (["--out", "absent/report.html"], 2, "no folder absent"),
    ],
)
def test_an_old_page_is_kept_if_there_is_nothing_to_report(run, arguments, expected, message):
    Path("report.html").write_text("kept")
    status, _, err = run("report", "--force", "--out", "report.html", *arguments)
    assert status == expected
    assert message in err
    assert Path("report.html").read_text() == "kept"
