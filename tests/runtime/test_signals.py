"""The command under Ctrl-C, SIGTERM and Ctrl-Z, and with its output closed."""

import os
import signal
import subprocess
import sys

import psutil
import pytest
from support.running import ROOT, run, wait_for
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
ONE_CLAIM = """
import atexit
from boardproof import *
atexit.register(lambda: print(end="x", file=open("exits", "a"), flush=True))
CLAIMS = [Claim("rooks", Max(Problem("2x2", "rook", "non-attacking")), 2)]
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


def test_killing_the_command_outright_kills_its_workers(tmp_path):
    with started(tmp_path, "-m", "boardproof", *HARD) as process:
        wait_for(lambda: any((tmp_path / "out").glob("unfinished/*")))
        descendants = process.children(recursive=True)
        process.kill()
        wait_for(lambda: descendants and not any(map(alive, descendants)), 10)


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


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="it needs a device that is always full")
def test_a_full_disk_is_never_taken_for_a_rejection(tmp_path):
    (tmp_path / "mine.py").write_text(ONE_CLAIM)
    command = [sys.executable, "-m", "boardproof", "verify", "mine.py"]
    with open("/dev/full", "w") as full:
        done = subprocess.run(command, cwd=tmp_path, stdout=subprocess.PIPE, stderr=full)
        assert (done.returncode, b"1 proved" in done.stdout) == (0, True)
        assert subprocess.run(command, cwd=tmp_path, stdout=full, stderr=full).returncode == 2
    assert (tmp_path / "exits").read_text() == "xx"  # its own handler ran, once each time


def test_a_fault_of_ours_is_never_taken_for_a_rejection(monkeypatch):
    monkeypatch.setattr("boardproof.running.checking.judge", lambda *_: 1 / 0)
    ran = run("check", ROOT / "proofs/bachet.count")
    assert (ran.code, "ZeroDivisionError" in ran.err) == (3, True)
