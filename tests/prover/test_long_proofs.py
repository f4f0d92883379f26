"""Cubes, interruption and deadlines, with real processes."""

import errno
import json
import os
import pty
import shutil
import signal
import subprocess
import sys
import termios
import time
from unittest.mock import patch

import psutil
import pytest
from support.long_runs import RUNS, finish, start
from support.planning import following
from support.running import editing, run, wait_for

from boardproof import BadInput, Count, Min, Problem, check, load, prove
from boardproof.api.proving import prove_with
from boardproof.prover.methods import cubes
from boardproof.store.workspace import Workspace

SPLIT = following("cubes", jobs=2)
pytestmark = pytest.mark.slow


@pytest.fixture(autouse=True, scope="module")
def no_first_try():
    with patch.object(cubes, "FIRST_WORK", 0):
        yield


def finished_cubes(folder):
    """When each finished cube's proof was written. A note is written last."""
    notes = [note for note in folder.glob("unfinished/*.note") if "lrat" in note.read_text()]
    proofs = [note.with_suffix(".lrat.gz") for note in notes]
    return {proof.name: proof.stat().st_mtime_ns for proof in proofs}


def gone(processes):
    def alive(process):
        try:
            return process.status() != psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return False

    return wait_for(lambda: not any(map(alive, processes)), 10)


@pytest.fixture(scope="module")
def split_count(tmp_path_factory):
    out = tmp_path_factory.mktemp("split")
    assert prove_with(Count(load("queens", n=9)), out, SPLIT).answer == 352
    return out


@pytest.mark.parametrize("jobs", [1, 2])
@pytest.mark.parametrize("damage", ["remove", "swap"])
def test_a_damaged_split_is_rejected(split_count, tmp_path, damage, jobs):
    folder = shutil.copytree(split_count, tmp_path / "copy")
    with editing(folder / "evidence.json.gz") as evidence:
        cases = evidence["list"]["cubes"]
        one, other = [cube for cube in cases if "steps" in cube][:2]
        if damage == "remove":
            cases.remove(one)
        else:
            one["cube"], other["cube"] = other["cube"], one["cube"]
    (verdict,) = check(folder, jobs=jobs)
    assert verdict.status == "rejected"
    assert verdict.reason.startswith("refute" if damage == "remove" else "cube")


@pytest.mark.parametrize(("kind", "how"), [("bound", signal.SIGKILL), ("count", signal.SIGINT)])
def test_a_stopped_run_carries_on_without_redoing_cubes(tmp_path, kind, how):
    first = start(kind, tmp_path)
    workers = first.children(recursive=True)
    with pytest.raises(BadInput, match="another run is using"):
        prove_with(RUNS[kind][0], tmp_path, SPLIT)
    first.send_signal(how)
    first.wait()
    first.communicate()
    assert workers and gone(workers)
    assert (check(tmp_path)[0].status, check(tmp_path)[0].reason) == (
        "rejected",
        "the proof is unfinished",
    )
    with pytest.raises(BadInput, match="another problem"):
        prove(Count(load("queens", n=5)), out=tmp_path)

    kept = finished_cubes(tmp_path)
    torn = tmp_path / "unfinished" / kept.popitem()[0]
    torn.write_bytes(torn.read_bytes()[:-1])  # as a machine that lost power might leave it
    _, err = finish(start(kind, tmp_path, hold=False), kind)
    assert "cases done" in err and "\r" not in err
    assert {name: (tmp_path / name).stat().st_mtime_ns for name in kept} == kept
    assert not (tmp_path / "unfinished").exists()


def test_a_full_disk_loses_only_the_cubes_in_flight(tmp_path, monkeypatch):
    write, question = Workspace.write, Count(load("queens", n=9))

    def until_full(self, name, content):
        if len(finished_cubes(tmp_path)) >= 3:
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC), name)
        return write(self, name, content)

    with monkeypatch.context() as patch, pytest.raises(OSError, match="No space"):
        patch.setattr(Workspace, "write", until_full)
        prove_with(question, tmp_path, SPLIT)
    kept = finished_cubes(tmp_path)
    assert prove_with(question, tmp_path, SPLIT).answer == 352
    assert {name: (tmp_path / name).stat().st_mtime_ns for name in kept} == kept


def test_a_cube_that_runs_too_long_is_split_again(tmp_path, monkeypatch):
    monkeypatch.setattr(cubes, "TRIAL_WORK", 0)
    monkeypatch.setattr(cubes, "CUBE_WORK", 0)
    assert prove_with(RUNS["bound"][0], tmp_path, SPLIT).answer == 5
    with editing(tmp_path / "evidence.json.gz") as evidence:
        assert max(len(cube["cube"]) for cube in evidence["bound"]["cubes"]) > 4


def test_two_runs_split_alike(split_count, tmp_path):
    prove_with(Count(load("queens", n=9)), tmp_path, following("cubes"))
    assert len({(out / "evidence.json.gz").read_bytes() for out in (split_count, tmp_path)}) == 1


def test_a_local_worker_may_die(tmp_path):
    running = start("count", tmp_path)
    running.children()[0].kill()
    finish(running, "count")


def test_a_terminal_gets_a_bar(tmp_path):
    ours, theirs = pty.openpty()
    termios.tcsetwinsize(theirs, (24, 100))
    running = start("count", tmp_path, hold=False, stderr=theirs)
    os.close(theirs)
    shown = b""
    try:
        while chunk := os.read(ours, 4096):
            shown += chunk
    except OSError:  # the other end has closed
        os.close(ours)
    finish(running, "count")
    assert b"cases done" in shown and b"\r|" in shown


def test_a_deadline_gives_bounds_and_leaves_no_process(tmp_path):
    command = [sys.executable, "-m", "boardproof", "min", "--board", "24x24", "--piece", "queen"]
    command += ["--rule", "dominating", "--timeout", "4", "--json", "--out", tmp_path]
    running, seen = psutil.Popen(command, stdout=subprocess.PIPE), set()
    while running.poll() is None:
        seen.update(running.children(recursive=True))
        time.sleep(0.05)
    record = json.loads(running.stdout.read())
    assert (running.returncode, record["status"], record["answer"]) == (3, "unknown", None)
    assert (
        record["bounds"]["lower"] <= 12 <= record["bounds"]["upper"] == len(record["best"]["queen"])
    )
    assert seen and gone(seen)
    assert run("check", tmp_path).code == 1


def test_a_deadline_that_is_met_changes_nothing():
    result = prove(Min(Problem("5x5", "queen", "dominating")), timeout=600)
    assert (result.answer, len(result.solutions[0]["queen"])) == (3, 3)
