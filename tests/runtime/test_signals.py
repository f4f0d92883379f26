"""The command under Ctrl-C, SIGTERM and Ctrl-Z, and with its output closed."""

import os
import signal
import subprocess
import sys

import psutil
import pytest
from support.running import wait_for
from support.watching import alive, started

pytestmark = pytest.mark.slow

# The claim stands in a C loop, where Python acts on no signal, as it would in a solver.
STUCK = """
import itertools, pathlib, tempfile
from boardproof import *
def question():
    tempfile.mkdtemp()
    pathlib.Path("begun").touch()
    sum(itertools.repeat(0))
CLAIMS = [Claim("stuck", question, 1)]
"""
HARD = ["min", "queen-domination", "--set", "n=18", "--jobs", "2", "--out", "out"]


@pytest.mark.parametrize(
    "how, to_group, code",
    [(signal.SIGINT, True, 130), (signal.SIGTERM, False, 143), (signal.SIGTERM, True, 143)],
)
def test_a_signal_ends_verify_and_leaves_nothing(tmp_path, how, to_group, code):
    (tmp_path / "stuck.py").write_text(STUCK)
    with started(tmp_path, "-m", "boardproof", "verify", "stuck.py") as process:
        wait_for((tmp_path / "begun").exists)
        descendants = process.children(recursive=True)
        assert descendants and any((tmp_path / "tmp").iterdir())
        (os.killpg if to_group else os.kill)(process.pid, how)
        assert process.wait(20) == code
        assert not any((tmp_path / "tmp").iterdir())
        assert not any(map(alive, descendants))
        assert "Traceback" not in process.stderr.read()


def test_ctrl_c_in_an_import_gives_no_traceback(tmp_path):
    (tmp_path / "argparse.py").write_text(
        "import itertools\nopen('begun', 'w')\nsum(itertools.repeat(0))"
    )
    with started(tmp_path, "-m", "boardproof", *HARD) as process:
        wait_for((tmp_path / "begun").exists)
        os.killpg(process.pid, signal.SIGINT)
        _, err = process.communicate(timeout=20)
    assert (process.returncode, err.split(";")[0]) == (130, "\ninterrupted")


def test_ctrl_z_stops_the_workers_too_and_they_go_on_afterwards(tmp_path):
    with started(tmp_path, "-m", "boardproof", *HARD, "--timeout", "600") as process:
        wait_for(lambda: any((tmp_path / "out").glob("unfinished/*")))
        os.killpg(process.pid, signal.SIGTSTP)

        def stopped():
            everyone = [process, *process.children(recursive=True)]
            return [each.status() == psutil.STATUS_STOPPED for each in everyone]

        wait_for(lambda: all(stopped()), 10)
        assert len(stopped()) >= 3
        os.killpg(process.pid, signal.SIGCONT)
        wait_for(lambda: not any(stopped()), 10)


def test_ctrl_c_ends_the_kernels_own_command(tmp_path):
    (tmp_path / "argparse.py").write_text("import time\nopen('begun', 'w')\ntime.sleep(600)")
    with started(tmp_path, "-m", "boardproof.kernel", ".") as process:
        wait_for((tmp_path / "begun").exists)
        os.killpg(process.pid, signal.SIGINT)
        assert (process.communicate(timeout=20), process.returncode) == (("", ""), 130)


def test_closed_output_is_a_quiet_exit(tmp_path):
    command = [sys.executable, "-m", "boardproof", "find", "queens", "--set", "n=4"]
    options = {"cwd": tmp_path, "stderr": subprocess.PIPE}
    done = subprocess.run(["sh", "-c", '"$@" >&-', "sh", *command], **options)
    assert (done.returncode, done.stderr) == (0, b"")
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run(command, stdout=writer, **options)
    os.close(writer)
    assert (done.returncode, done.stderr) == (141, b"")
