"""One run at a time in a folder, whether the runs are threads or processes."""

import errno
import fcntl
import multiprocessing
import os
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from boardproof import BadInput, Max, Problem, prove
from boardproof.store import workspace as workspaces
from boardproof.store.atomic import write_atomically
from boardproof.store.workspace import opened

ROOKS = Max(Problem("3x3", "rook", "non-attacking"))
BUSY = "another run is using this folder"


def attempt(out, seconds=0.0):
    """Use the folder for a while, and notice anyone else who is in it."""
    try:
        with opened(out, {}, {}) as workspace:
            workspace.record("user", os.getpid())
            time.sleep(seconds)
            return "used" if workspace.recall("user") == os.getpid() else "shared"
    except BadInput as error:
        return BUSY if BUSY in str(error) else str(error)


def test_a_second_thread_is_refused_and_harms_nothing(tmp_path):
    (tmp_path / "link").symlink_to("out")
    with opened(tmp_path / "out", {}, {}) as workspace, ThreadPoolExecutor() as pool:
        workspace.record("best", 5)
        assert list(pool.map(attempt, [tmp_path / "out", tmp_path / "link"])) == [BUSY] * 2
        assert workspace.recall("best") == 5
    assert attempt(tmp_path / "out") == "used"


@pytest.mark.slow
def test_a_process_forked_meanwhile_waits_its_turn(tmp_path):
    with opened(tmp_path, {}, {}):
        assert attempt(tmp_path) == BUSY  # which must not release the lock
        pool = multiprocessing.get_context("fork").Pool(1)
        during = pool.apply(attempt, [tmp_path])
    with pool:
        assert (during, pool.apply(attempt, [tmp_path])) == (BUSY, "used")


@pytest.mark.slow
def test_processes_that_start_together_take_turns_or_are_told(tmp_path):
    with multiprocessing.get_context("fork").Pool(6) as pool:
        for number, seconds in enumerate([0, 0, 0, 0.002, 0.7]):
            runs = [(tmp_path / f"{number}/out", seconds)] * (6 if seconds > 0.1 else 60)
            results = set(pool.starmap(attempt, runs, 1))
            assert {"used"} <= results <= {"used", BUSY}
    assert BUSY in results
    assert not list(tmp_path.rglob("unfinished"))


def test_threads_may_write_one_file(tmp_path):
    contents = [bytes([number]) * 100_000 for number in range(40)]
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(write_atomically, [tmp_path / "file"] * 40, contents))
    assert [path.read_bytes() in contents for path in tmp_path.iterdir()] == [True]


def test_on_nfs_a_finished_proof_is_reused(tmp_path, monkeypatch):
    """NFS renames a file that is removed while it is open, and removes it once it is closed."""
    unlink, close, hidden = Path.unlink, os.close, tmp_path / "unfinished/.nfs0001"

    def nfs_unlink(path, missing_ok=False):
        return path.rename(hidden) if path.name == "lock" else unlink(path, missing_ok)

    def nfs_close(descriptor):
        if hidden.exists() and os.path.samestat(os.fstat(descriptor), hidden.stat()):
            unlink(hidden)
        close(descriptor)

    monkeypatch.setattr(Path, "unlink", nfs_unlink)
    monkeypatch.setattr(os, "close", nfs_close)
    assert prove(ROOKS, out=tmp_path, jobs=1).answer == 3
    assert not hidden.parent.exists()

    hidden.parent.mkdir()  # as release 1 left it
    monkeypatch.setattr(workspaces, "locked", None)  # so no new work can begin
    assert prove(ROOKS, out=tmp_path, jobs=1).answer == 3


@pytest.mark.parametrize("code", [errno.ENOSYS, errno.ENOLCK, errno.ENOTSUP])
def test_without_locks_a_run_warns_and_goes_on(tmp_path, monkeypatch, code):
    def unsupported(*_):
        raise OSError(code, os.strerror(code))

    monkeypatch.setattr(fcntl, "flock", unsupported)
    with pytest.warns(RuntimeWarning, match="has no locks"):
        assert prove(ROOKS, out=tmp_path, jobs=1).answer == 3
