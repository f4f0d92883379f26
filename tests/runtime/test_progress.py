"""Long runs say that they are alive, in a pipe too, and keep their deadlines."""

import json
import re
import time

import pytest
from support.running import ROOT
from support.watching import started

from boardproof import Count, load, prove
from boardproof.kernel import command
from boardproof.prover import questions
from boardproof.runtime import progress as lines
from boardproof.runtime.progress import Known

pytestmark = pytest.mark.slow

# The command, with a reader that never ends, and lines that come sooner than usual.
SLOW_TO_READ = """
import sys
from boardproof.cli import main, problem_options, watching
def read(*_):
    held = []
    while True:
        if "--limit" in sys.argv:
            held.append(bytearray(b"x" * 500))
problem_options.read, watching.SECONDS_BETWEEN_LINES = read, -0.8
sys.exit(main.main())
"""


def test_lines_keep_coming_while_the_work_is_silent(monkeypatch, capsys):
    def solve(problem, question, workspace, settings, progress, checker):
        progress.stand(Known(3, 9))
        progress.cases(1, 4, 0.25)
        time.sleep(0.15)
        progress.cases(2, 4, 0.5)
        time.sleep(600)

    monkeypatch.setattr(questions, "solve", solve)
    monkeypatch.setattr(lines, "QUIET_SECONDS", 0)
    monkeypatch.setattr(lines, "SECONDS_BETWEEN_LINES", 0.1)
    result = prove(Count(load("queens")), timeout=1.5, progress=True)
    line = (
        r"proving, \d s; 2 of 4 cases done, 50%; answer at least 3, at most 9; about \d+ s left\n"
    )
    assert len(re.findall(line, capsys.readouterr().err)) >= 2
    assert "2 of 4 cases done" in result.reason


def test_a_commands_own_work_shows_lines_and_keeps_the_deadline(tmp_path):
    words = ["explain", "queens", "--timeout", "0.8", "--json"]
    with started(tmp_path, "-c", SLOW_TO_READ, *words) as process:
        out, err = process.communicate(timeout=60)
    assert (process.returncode, json.loads(out)["reason"]) == (3, "the time ran out")
    assert "explain: working" in err


def test_a_commands_own_work_keeps_to_the_limit_on_memory(tmp_path):
    words = ["encode", "queens", "--limit", "memory=60000000"]
    with started(tmp_path, "-c", SLOW_TO_READ, *words) as process:
        out, _ = process.communicate(timeout=60)
    assert (process.returncode, "past the limit memory=60000000" in out) == (3, True)


def test_the_kernels_own_command_says_how_long_it_will_take(monkeypatch, capsys):
    split = ROOT / "tests/compatibility/certificates/split"
    monkeypatch.setattr(command, "SECONDS_BETWEEN_LINES", 0)
    monkeypatch.setattr("sys.argv", ["kernel", "--jobs", "1", str(split)])
    assert command.main() == 0
    assert re.search(r"1 of \d+ cases done; about [\d.]+ minutes left", capsys.readouterr().err)
