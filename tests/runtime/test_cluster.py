"""The kernel's cases on local pools and on a real Dask cluster, and a cluster that fails."""

import operator
import os
import re
import shutil
import subprocess
import sys
from collections import deque
from pathlib import Path
from time import sleep

import pytest
from support.running import ROOT, run
from support.watching import dask_cluster

from boardproof import check
from boardproof.kernel.errors import WorkerLost
from boardproof.kernel.evidence.cases import results
from boardproof.kernel.folder import Folder
from boardproof.runtime import spreading
from boardproof.runtime.pools import open_pool
from boardproof.runtime.processes import Child, merged
from boardproof.runtime.progress import Progress

pytestmark = pytest.mark.slow

SPLIT = ROOT / "tests" / "compatibility" / "certificates" / "split"


@pytest.fixture(scope="module")
def address(tmp_path_factory):
    with dask_cluster(tmp_path_factory.mktemp("cluster")) as (address, _):
        yield address


def test_results_come_in_order_though_the_first_case_is_the_slowest(monkeypatch, capsys):
    monkeypatch.setattr(spreading, "AHEAD", 4)
    monkeypatch.setattr(spreading, "QUIET_SECONDS", 0)
    spread = spreading.Spreader(2, None, Progress(True), journal=None)

    def slow_at_first(_, case):
        sleep(0.1 * (case.number == 0))
        return -case.data

    answers = results(spread, slow_at_first, None, Folder(Path()), range(50))
    assert list(answers) == [-n for n in range(50)]
    assert "50 of 50 cases checked" in capsys.readouterr().err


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


def test_a_child_can_use_a_cluster_that_its_parent_has_used(address):
    def large():
        with open_pool(1, address.replace("127.0.0.1", "localhost")) as pool:
            return [len(result) for _, result in pool.run(operator.mul, b"x", deque([1 << 24]))]

    assert large() == [1 << 24]
    with Child(large) as child:
        assert [size for _, size in merged([child], 30)] == [1 << 24]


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
    script = re.search(r"#!/bin/bash.*?(?=```)", (ROOT / "docs/clusters.md").read_text(), re.S)[0]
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
