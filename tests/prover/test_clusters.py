"""Proving and checking on a real Dask cluster, on loopback."""

import socket

import pytest
from support.long_runs import RUNS, finish, start
from support.planning import following
from support.running import editing
from support.watching import dask_cluster, dask_worker

from boardproof import BadInput, Count, check, load
from boardproof.api.proving import prove_with

pytestmark = pytest.mark.slow
WORKERS = "the cluster's workers"


@pytest.fixture(scope="module")
def address(tmp_path_factory):
    with dask_cluster(tmp_path_factory.mktemp("cluster")) as (address, _):
        yield address


@pytest.fixture
def second_worker(address, tmp_path_factory):
    from distributed import Client

    with dask_worker(tmp_path_factory.mktemp("machine"), address) as worker:
        with Client(address, set_as_default=False) as client:
            client.wait_for_workers(2, timeout=120)
        yield worker


@pytest.mark.parametrize("kind", ["count", "search"])
def test_a_dask_cluster_finishes_though_a_worker_is_killed(address, second_worker, tmp_path, kind):
    running = start(kind, tmp_path, address)
    assert not running.children()
    second_worker.kill()
    trust, _ = finish(running, kind)
    assert (WORKERS in trust) == (kind == "search")  # cubes come back with proofs to check
    (verdict,) = check(tmp_path)
    assert (verdict.answer, WORKERS in verdict.trust) == (RUNS[kind][2], False)
    if kind == "search":
        (verdict,) = check(tmp_path, scheduler=address)
        assert (verdict.answer, WORKERS in verdict.trust) == (RUNS[kind][2], True)
        with editing(tmp_path / "certificate.json") as claim:
            claim["answer"] += 1
        assert "gives the answer 724" in check(tmp_path, scheduler=address)[0].reason


def test_a_missing_cluster_is_bad_input(tmp_path, monkeypatch):
    monkeypatch.setattr("boardproof.runtime.cluster.CONNECT_SECONDS", 0.2)
    with socket.socket() as closed:  # a loopback port that is ours, and does not listen
        closed.bind(("127.0.0.1", 0))
        settings = following("cubes", scheduler=f"127.0.0.1:{closed.getsockname()[1]}")
        with pytest.raises(BadInput, match="no Dask scheduler at"):
            prove_with(Count(load("queens")), tmp_path, settings)
