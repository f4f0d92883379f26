"""The kernel's cases on local pools and on a real Dask cluster, and a cluster that fails."""

import operator
import os
import re
import shutil
import subprocess
import sys
from collections import deque
from contextlib import ExitStack
from pathlib import Path
from time import sleep

import pytest
from support.running import ROOT, run
from support.watching import dask_cluster, dask_worker

from boardproof import BadInput, check
from boardproof.kernel.errors import WorkerLost
from boardproof.kernel.evidence.cases import Case, results
from boardproof.kernel.folder import Folder
from boardproof.running import spreading
from boardproof.runtime.pools import open_pool
from boardproof.runtime.progress import Progress

pytestmark = pytest.mark.slow

SPLIT = ROOT / "tests" / "compatibility" / "certificates" / "split"


@pytest.fixture(scope="module")
def address(tmp_path_factory):
    with dask_cluster(tmp_path_factory.mktemp("cluster")) as (address, _):
        yield address


def test_results_come_in_order_though_the_first_case_is_the_slowest(monkeypatch):
    monkeypatch.setattr(spreading, "AHEAD", 4)
    monkeypatch.setattr(spreading, "QUIET_SECONDS", 0)
    reports = []
    spread = spreading.Spreader(2, None, Progress(False, reports.append), set(), proving=False)

    def slow_at_first(_, case):
        sleep(0.1 * (case.number == 0))
        return -case.data

    answers = results(spread, slow_at_first, None, [Case(n, Folder(Path())) for n in range(50)])
    assert list(answers) == [-n for n in range(50)]
    assert reports[-2:] == [("50 of 50 cases done", 1), None]


def test_check_sends_a_cases_files_and_says_whom_it_trusts(address, tmp_path, monkeypatch):
    shutil.copytree(SPLIT, tmp_path / "split")
    monkeypatch.chdir(tmp_path)  # the worker is elsewhere, and has nothing at this relative path
    (alone,), (spread,) = check("split"), check("split", scheduler=address)
    assert (spread.status, spread.answer) == ("proved", alone.answer)
    assert "cluster" in spread.trust and "cluster" not in alone.trust
    shutil.copy("split/list.lrat.gz", "split/list-2.lrat.gz")
    ran = run(f"check split --json --scheduler {address}")
    assert (ran.code, ran.json[0]["reason"]) == (1, check("split")[0].reason)
    Path("split/list-2.lrat.gz").unlink()
    assert "list-2.lrat.gz is missing" in check("split", scheduler=address)[0].reason


def test_a_worker_with_another_version_or_none_is_named_and_left_out(tmp_path, monkeypatch, capsys):
    from distributed import Client

    monkeypatch.setattr("boardproof.runtime.cluster.LOOK_SECONDS", 0.1)
    stand_ins = {
        "has boardproof 0.0": "__version__ = '0.0'",
        "has no boardproof": "raise ImportError",
    }
    with dask_cluster(tmp_path, workers=0) as (address, _), ExitStack() as workers:
        for number, source in enumerate(stand_ins.values()):
            (folder := tmp_path / str(number)).mkdir()
            (folder / "boardproof.py").write_text(source)
            workers.enter_context(dask_worker(folder, address, PYTHONPATH=str(folder)))
        client = workers.enter_context(Client(address, set_as_default=False))
        client.wait_for_workers(2, timeout=120)
        with open_pool(1, address) as pool, monkeypatch.context() as patch:
            patch.setattr("boardproof.runtime.cluster.CONNECT_SECONDS", 0)
            with pytest.raises(BadInput, match="no worker has boardproof"):
                list(pool.run(operator.add, 1, deque([1])))
        workers.enter_context(dask_worker(tmp_path, address))
        client.wait_for_workers(3, timeout=120)
        with open_pool(1, address) as pool:
            assert dict(pool.run(operator.add, 1, deque(range(20)))) == {
                n: n + 1 for n in range(20)
            }
        assert len(client.nthreads()) == 3  # none was shut down
    said = capsys.readouterr().err
    assert all(f"{fault}, and is left out" in said for fault in stand_ins)


def test_a_scheduler_that_dies_is_named_and_is_no_rejection(tmp_path, monkeypatch, capfd):
    monkeypatch.setattr("boardproof.runtime.cluster.CONNECT_SECONDS", 2)
    with dask_cluster(tmp_path) as (address, scheduler):
        lost = pytest.raises(WorkerLost, match=f"at {address} has gone; the finished work is kept")
        with lost, open_pool(1, address) as pool:
            for _ in pool.run(operator.add, 1, deque(range(10**5))):
                if scheduler.poll() is None:
                    scheduler.kill()
                    scheduler.wait()
    assert "Traceback" not in capfd.readouterr().err

    def gone(*_):
        raise WorkerLost("the scheduler has gone")

    monkeypatch.setattr(spreading.Spreader, "__call__", gone)
    assert run("check", SPLIT) == (3, "", "error: the scheduler has gone\n")


def test_tls_without_its_settings_is_explained(address):
    ran = run("check", SPLIT, "--scheduler", address.replace("tcp", "tls"))
    assert ran.code == 2 and "needs Dask's TLS settings" in ran.err


def test_the_manuals_slurm_script_finds_its_scheduler(tmp_path):
    """`srun` is a stand-in that records its arguments, and Dask is kept to the loopback."""
    script = re.search(
        r"#!/bin/bash.*?(?=```)", (ROOT / "docs/guide/long-runs.md").read_text(), re.S
    )[0]
    stand_ins = f"""
        trap 'kill $(jobs -p); wait' EXIT
        PATH="{Path(sys.executable).parent}:$PATH"
        dask() {{ exec dask "${{@/#:0/127.0.0.1:0}}" --host 127.0.0.1; }}
        srun() {{ echo "$@" > srun; }}
        boardproof() {{ command boardproof check "{SPLIT.with_name("witness")}" "${{@: -2}}"; }}
    """
    environment = os.environ | {"HOME": str(tmp_path), "SLURM_JOB_ID": "1"}
    done = subprocess.run(
        ["bash", "-c", stand_ins + script],
        cwd=tmp_path,
        env=environment,
        capture_output=True,
        text=True,
        timeout=120,
    )
    assert "1 proved" in done.stdout, done.stderr
    assert re.match(
        r"--no-kill .* dask worker tcp://127.0.0.1:\d+ ", (tmp_path / "srun").read_text()
    )
    assert re.search("^#SBATCH .*--no-kill", script, re.M)
