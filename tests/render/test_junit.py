from xml.etree import ElementTree

import pytest
from support.drawn_boards import MARKUP

from boardproof.render.report.junit import Case, junit

OUTCOMES = {
    "proved": "system-out",
    "refuted": "system-out",
    "failed": "failure",
    "error": "error",
    "unknown": "error",
    "misspelt": "error",
}


def test_only_a_settled_claim_passes():
    root = ElementTree.fromstring(junit(Case(status, status, 0.5, "why") for status in OUTCOMES))
    assert {case.get("name"): case[0].tag for case in root.iter("testcase")} == OUTCOMES
    for element in (root, root.find("testsuite")):
        totals = [element.get(key) for key in ("tests", "failures", "errors", "time")]
        assert totals == ["6", "1", "3", "3.000"]


@pytest.mark.parametrize("words", MARKUP)
def test_names_and_messages_stay_text(words):
    root = ElementTree.fromstring(junit([Case(words, "failed", 0, f"{words}\n{words}")]))
    (case,) = root.iter("testcase")
    assert case.get("name") == case[0].get("message") == words
    assert case[0].text == f"{words}\n{words}"


@pytest.mark.parametrize("status", ["proved", "failed", "\x01"])
def test_any_text_gives_well_formed_xml(status):
    words = "".join(map(chr, [*range(0x100), 0xD800, 0xDFFF, 0xFFFE, 0xFFFF, 0x10FFFF]))
    root = ElementTree.fromstring(junit([Case(words, status, 0, words)]).encode())
    assert next(root.iter("testcase")).get("name").startswith(r"\x00\x01")
