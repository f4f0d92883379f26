"""Programs written against release 1 keep working. If a test here fails, mend the code.

`release-1/` holds that release's claim scripts and the Python examples of its manual, unedited.
"""

import subprocess
import sys
from collections import Counter
from pathlib import Path

import pytest
from support.running import run

FROZEN = Path(__file__).parent / "release-1"
EXAMPLES = sorted(FROZEN.glob("examples/*.py"))


@pytest.mark.parametrize("example", EXAMPLES, ids=lambda path: path.stem)
def test_a_documented_example_still_runs(example, tmp_path):
    ran = subprocess.run([sys.executable, example], cwd=tmp_path, capture_output=True, text=True)
    assert ran.returncode == 0, ran.stderr


def test_a_claim_script_still_runs_by_itself(tmp_path):
    command = [sys.executable, FROZEN / "claims/my_claims.py", "--only", "kings.*", "--jobs", "1"]
    ran = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert "1 proved, 1 refuted, 0 failed, 0 unknown" in ran.stdout, ran.stderr


@pytest.mark.slow
def test_the_claim_scripts_still_settle(tmp_path):
    ran = run("verify", FROZEN / "claims", "--json --out", tmp_path)
    assert Counter(claim["status"] for claim in ran.json) == {"proved": 60, "refuted": 5}
