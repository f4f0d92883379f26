"""Each forgery passes a copy of the kernel from which its one rule is cut."""

import json
import subprocess
import sys
from pathlib import Path

import pytest
from support.forgeries import FORGERIES

import boardproof.kernel

pytestmark = pytest.mark.slow

KERNEL = Path(boardproof.kernel.__file__).parent


@pytest.mark.parametrize("name", [name for name in FORGERIES if FORGERIES[name].edits])
def test_a_forgery_passes_without_its_rule(name, tmp_path):
    sources = {path.relative_to(KERNEL): path.read_text("utf-8") for path in KERNEL.rglob("*.py")}
    for old, new in FORGERIES[name].edits:
        places = [p for p in sources if old in sources[p] and p.parts[0] != "statement"]
        assert len(places) == 1, f"the kernel's text has changed; find the rule {old!r} again"
        sources[places[0]] = sources[places[0]].replace(old, new)
    for path, text in sources.items():
        (tmp_path / "weakened" / path).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "weakened" / path).write_text(text, "utf-8")
    FORGERIES[name].build().write(tmp_path / "forged")
    command = [sys.executable, "-SB", "-m", "weakened", "forged", "--json", "--jobs=1"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert [(r["status"], r["reason"]) for r in json.loads(done.stdout)] == [("proved", None)]
