"""The outcomes of claims as JUnit XML, which CI systems read."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple
from xml.etree import ElementTree

from ...kernel.data import printable

PASSES = ("proved", "refuted")


class Case(NamedTuple):
    id: str
    status: str  # proved, refuted, failed, error or unknown
    seconds: float
    message: str
    trust: str = ""  # what its answer rests on


def junit(cases: Iterable[Case]) -> str:
    """One test suite. A claim that is neither settled nor failed is an error, never a pass."""
    root = ElementTree.Element("testsuites")
    suite = ElementTree.SubElement(root, "testsuite", name="boardproof")
    outcomes: Counter[str] = Counter()
    seconds = 0.0
    for case in cases:
        test = ElementTree.SubElement(
            suite,
            "testcase",
            classname="boardproof",
            name=printable(case.id),
            time=f"{case.seconds:.3f}",
        )
        # XML cannot hold most control characters, even as entities, so they are spelt out.
        lines = [printable(line) for line in case.message.split("\n")]
        outcome = _outcome(case.status)
        detail = ElementTree.SubElement(test, outcome)
        if case.status in PASSES:
            lines[0] = f"{case.status}: {lines[0]}" if lines[0] else case.status
        else:
            status = printable(case.status)
            detail.attrib.update(type=status, message=lines[0] or status)
        if case.trust:
            lines.append(printable(f"Rests on {case.trust}."))
        detail.text = "\n".join(lines)
        outcomes[outcome] += 1
        seconds += case.seconds
    for element in (root, suite):
        element.attrib.update(
            tests=str(outcomes.total()),
            failures=str(outcomes["failure"]),
            errors=str(outcomes["error"]),
            time=f"{seconds:.3f}",
        )
    ElementTree.indent(root)
    xml = ElementTree.tostring(root, encoding="us-ascii").decode()
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{xml}\n'


def _outcome(status: str) -> str:
    return "system-out" if status in PASSES else "failure" if status == "failed" else "error"
