"""What was written against a release keeps working. If a test here fails, mend the code.

Each `release-N/` holds claim scripts, problem files and the manual's Python examples, unedited.
"""

import json
import runpy
import subprocess
import sys
from collections import Counter
from pathlib import Path

import pytest
from support.running import run

from boardproof import Claim
from boardproof.formats.problem_file import read_problem_file
from boardproof.kernel.statement.problem import ground

HERE = Path(__file__).parent
EXAMPLES = sorted(HERE.glob("release-*/examples/*.py"))
PROBLEMS = json.loads((HERE / "release-2/problems.json").read_bytes())


@pytest.mark.parametrize("example", EXAMPLES, ids=lambda path: f"{path.parts[-3]}-{path.stem}")
def test_a_documented_example_still_runs(example, tmp_path):
    ran = subprocess.run([sys.executable, example], cwd=tmp_path, capture_output=True, text=True)
    assert ran.returncode == 0, ran.stderr


@pytest.mark.parametrize("name", PROBLEMS)
def test_a_problem_file_still_means_the_same(name):
    read, frozen = read_problem_file(HERE / "release-2/problems" / name), PROBLEMS[name]
    assert read.question == frozen["question"]
    now, then = ground(read.problem).model, ground(frozen["problem"]).model
    assert (now.board.squares, now.kinds) == (then.board.squares, then.kinds)
    assert (now.gates, now.rows) == (then.gates, then.rows)


def test_a_claim_script_still_runs_by_itself(tmp_path):
    script = HERE / "release-1/claims/my_claims.py"
    command = [sys.executable, script, "--only", "kings.*", "--jobs", "1"]
    ran = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert "1 proved, 1 refuted, 0 failed, 0 unknown" in ran.stdout, ran.stderr


@pytest.mark.parametrize("script", sorted(HERE.glob("release-*/claims/*.py")), ids=lambda p: p.stem)
def test_a_claim_script_still_states_its_claims(script):
    claims = runpy.run_path(str(script))["CLAIMS"]
    assert claims and all(isinstance(claim, Claim) for claim in claims)


@pytest.mark.slow
def test_claim_scripts_still_settle(tmp_path):
    scripts = [HERE / "release-1/claims" / name for name in ("bishops.py", "squares.py")]
    ran = run("verify", *scripts, "--json --out", tmp_path)
    assert Counter(claim["status"] for claim in ran.json).keys() == {"proved", "refuted"}
