"""A pool of a Dask cluster's workers. They share no disk with us, and may come and go."""

import logging
import pickle
import pkgutil
import sys
import warnings
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, Future
from contextlib import contextmanager, suppress
from functools import lru_cache
from time import monotonic, sleep
from typing import Any

from .._version import __version__
from ..kernel.data import printable
from ..kernel.errors import BadOption, BoardproofError, WorkerLost
from .executors import LOOK_SECONDS, ExecutorPool, Job, Lost
from .pool_interface import C, R, S

CONNECT_SECONDS = 10  # and as long for a worker that we can use to join those that we cannot
KEPT = "the finished work is kept, and the same command carries on from it"


@contextmanager
def connected(address: str) -> Iterator[Any]:
    try:
        from distributed import Client
    except ImportError:
        raise BadOption("--scheduler needs Dask: install boardproof's extra [cluster]") from None
    try:
        client = Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError, TypeError, RuntimeError) as error:
        if address.startswith(("tls:", "wss:")) and not isinstance(error, OSError):
            raise BadOption(
                f"--scheduler: {address} needs Dask's TLS settings: set ca-file, client.cert and"
                " client.key under distributed.comm.tls in its configuration"
            ) from None
        raise BadOption(f"--scheduler: no Dask scheduler at {address}: {error}") from None
    log = logging.getLogger("distributed.client")
    log.addFilter(quiet := lambda _: False)  # it logs tracebacks for what we report in a line
    try:
        yield client
    finally:
        with suppress(OSError):
            client.close(timeout=CONNECT_SECONDS)
        log.removeFilter(quiet)


class Cluster(ExecutorPool):
    """Only a worker with our version of boardproof is given cases. Any other is named, once."""

    def __init__(self, client: Any, progress: bool) -> None:
        super().__init__()
        self.client, self.progress, self.address = client, progress, client.scheduler.address
        self.usable: dict[str, int] = {}  # the threads of each worker, by its address
        self._faults: dict[str, str | None] = {}  # of each worker that has been asked
        self._looked, self._last_usable = float("-inf"), monotonic()
        self._waiting = False
        self._sent: dict[Future[Any], list[str]] = {}  # with the workers that may run it

    def slots(self) -> int:
        if monotonic() > self._looked + LOOK_SECONDS:
            self._look()
        return sum(self.usable.values()) or 1

    def _look(self) -> None:
        with self.reaching_scheduler():
            threads = self.client.nthreads()
            if new := [worker for worker in threads if worker not in self._faults]:
                self._ask_versions(new)
        self._looked = monotonic()
        faults = {worker: self._faults[worker] for worker in threads if worker in self._faults}
        self.usable = {worker: threads[worker] for worker, fault in faults.items() if not fault}
        if self.usable or not faults:
            self._last_usable = monotonic()
        elif monotonic() > self._last_usable + CONNECT_SECONDS:
            found = "; ".join(f"{worker} {fault}" for worker, fault in [*faults.items()][:3])
            raise BadOption(f"--scheduler: no worker has boardproof {__version__}: {found}")
        if not self.usable and not self._waiting and self.progress:
            print("waiting for a worker to join the cluster", file=sys.stderr)
        self._waiting = not self.usable
        self._sent = {future: to for future, to in self._sent.items() if not future.done()}
        for future, workers in self._sent.items():
            if self.usable.keys().isdisjoint(workers):
                future.cancel()  # so it is sent again, to those that have joined since

    def submit(self, *call: Any) -> Future[Any]:
        while not self.usable:
            sleep(0.1)
            self.slots()
        workers = list(self.usable)
        with self.reaching_scheduler():
            executor = self.client.get_executor(pure=False, workers=workers)
            future: Future[Any] = executor.submit(*call)
        self._sent[future] = workers
        return future

    def _ask_versions(self, workers: list[str]) -> None:
        """By a function of Python's own, since Dask shuts down a worker that cannot load a task."""
        question = "boardproof:__version__"
        answers = self.client.run(
            pkgutil.resolve_name, question, workers=workers, on_error="return"
        )
        for worker, version in answers.items():
            if isinstance(version, OSError):  # it is out of reach, and is asked again later
                continue
            if version == __version__:
                self._faults[worker] = None
                continue
            fault = f"has boardproof {version}" if type(version) is str else "has no boardproof"
            self._faults[worker] = fault
            print(printable(f"the worker {worker} {fault}, and is left out"), file=sys.stderr)

    @contextmanager
    def reaching_scheduler(self) -> Iterator[None]:
        lost = WorkerLost(f"the Dask scheduler at {self.address} has gone; {KEPT}")
        if self.client.status != "running":
            raise lost
        try:
            with warnings.catch_warnings():
                warnings.filterwarnings("ignore", "Sending large graph")
                yield
        except Exception as error:
            if isinstance(error, OSError) or self.client.status != "running":
                raise lost from None
            raise

    def _job(self, function: Callable[[S, C], R], shared: S) -> Job:
        return _ClusterJob(self, pickle.dumps((function, shared)))

    def give_up(self, case: Any, loss: Lost) -> Any:
        raise WorkerLost(f"workers keep failing: {loss}; {KEPT}") from None


class _ClusterJob:
    """All goes as bytes, since Dask looks for tasks and keys inside tuples and strings."""

    def __init__(self, cluster: Cluster, content: bytes) -> None:
        self.cluster, self.content = cluster, content
        self.stored = self._store()

    def _store(self) -> Any:
        """As a task's result, unlike scattered data, it outlives the workers that hold it."""
        with self.cluster.reaching_scheduler():
            return self.cluster.client.submit(bytes, self.content, pure=False)

    def submit(self, case: Any) -> Future[Any]:
        if self.stored.status in ("error", "cancelled"):
            self.stored = self._store()
        return self.cluster.submit(_answer, self.stored, pickle.dumps(case))

    def result(self, future: Future[Any]) -> Any:
        try:
            with self.cluster.reaching_scheduler():
                return pickle.loads(future.result())
        except BoardproofError:
            raise
        except CancelledError:
            raise Lost("they leave the cluster before they finish") from None
        except Exception as error:
            raise Lost(repr(error)) from None

    def close(self) -> None:
        with suppress(WorkerLost), self.cluster.reaching_scheduler():
            self.cluster.client.cancel([self.stored])  # and with it every case


# All that follows runs on the cluster's workers.

_unpickled = lru_cache(maxsize=1)(pickle.loads)


def _answer(job: bytes, case: bytes) -> bytes:
    function, shared = _unpickled(job)
    try:
        return pickle.dumps(function(shared, pickle.loads(case)))
    except OSError as error:  # the worker's own, which must not pass for a lost connection
        raise RuntimeError(str(error)) from None
