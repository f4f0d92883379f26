"""The figures in docs/trust.md are true."""

import re

import pytest
from support.running import ROOT

from boardproof.kernel.limits import DEFAULT_LIMITS

pytestmark = pytest.mark.slow

SOURCE = ROOT / "src" / "boardproof"


def page():
    return (ROOT / "docs" / "trust.md").read_text("utf-8")


def figures(key):
    rows = re.findall(rf"(?m)^\| `({key})` \| ([\d,]+) \|", page())
    return {name: int(figure.replace(",", "")) for name, figure in rows}


def test_the_line_counts_cover_the_kernel_and_are_within_five_percent():
    counted = set()
    for pattern, stated in figures(r"kernel/\S+").items():
        paths = set(SOURCE.glob(pattern))
        lines = sum(path.read_bytes().count(b"\n") for path in paths)
        assert abs(lines - stated) <= lines / 20, f"docs/trust.md: {pattern} has {lines} lines"
        counted |= paths
    assert counted == set(SOURCE.glob("kernel/**/*.py"))


def test_the_table_of_limits_gives_the_defaults():
    assert figures("[a-z]+") == DEFAULT_LIMITS._asdict()
