"""The figures in docs/reference/trust.md are true."""

import json
import re
import subprocess
import sys
from pathlib import Path

import pytest
from support.running import ROOT

from boardproof.kernel.limits import DEFAULT_LIMITS

pytestmark = pytest.mark.slow

SOURCE = ROOT / "src" / "boardproof"


def page():
    return (ROOT / "docs/reference/trust.md").read_text("utf-8")


def figures(key):
    rows = re.findall(rf"(?m)^\| `({key})` \| ([\d,]+) \|", page())
    return {name: int(figure.replace(",", "")) for name, figure in rows}


def test_the_line_counts_cover_the_kernel_and_are_within_five_percent():
    counted = set()
    for pattern, stated in figures(r"kernel/\S+").items():
        paths = set(SOURCE.glob(pattern))
        lines = sum(path.read_bytes().count(b"\n") for path in paths)
        assert abs(lines - stated) <= lines / 20, (
            f"docs/reference/trust.md: {pattern} has {lines} lines"
        )
        counted |= paths
    assert counted == set(SOURCE.glob("kernel/**/*.py"))


def test_the_table_of_limits_gives_the_defaults():
    assert figures("[a-z]+") | {"memory": 0} == DEFAULT_LIMITS._asdict()


LOADS = """
import json, sys
from boardproof.cli.main import main
from boardproof.runtime import supervision
supervision.supervised = lambda work, *arguments, progress, **_: work(*arguments, progress)
main(["check", *sys.argv[1:], "--jobs", "2"])
files = [getattr(module, "__file__", None) for module in list(sys.modules.values())]
print(json.dumps(files))
"""


def test_the_page_lists_every_file_that_a_check_loads():
    folders = [ROOT / "tests/compatibility", ROOT / "proofs/tiles.pentominoes"]
    ran = subprocess.run([sys.executable, "-c", LOADS, *folders], capture_output=True, text=True)
    files = [Path(name) for name in json.loads(ran.stdout.splitlines()[-1]) if name]
    loaded = {path.relative_to(SOURCE).as_posix() for path in files if SOURCE in path.parents}
    table = page().partition("| Files | Part in a verdict |")[2].partition("\n\n")[0]
    listed = ("kernel/", *re.findall(r"`([\w/.]+)`", table))
    assert "accelerator/engine.py" in loaded and "theorems/checker/judge.py" in loaded
    assert [n for n in loaded if not n.startswith(listed) and not n.endswith("__init__.py")] == []
