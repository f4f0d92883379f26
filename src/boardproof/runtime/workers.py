"""A process that runs a generator, streams its items back, and can be killed at any moment.

A worker is a fresh interpreter, which needs nothing of the program that starts it: no guard on
`__main__`, and no care over threads. Where it is safe, our own processes fork instead, as that
is quicker. Either way, the generator function and its arguments must pickle.
"""

import gc
import os
import pickle
import signal
import subprocess
import sys
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import partial
from multiprocessing.connection import Connection, Pipe
from time import monotonic
from typing import Any, Generic, NamedTuple, Self, TypeVar

from ..kernel.errors import BoardproofError, WorkerLost
from . import lifetime, memory

T = TypeVar("T")
BACKLOG_SECONDS = 0.05  # for taking items that have come already, as they may never stop
START = f"""import sys
connection, parent, *sys.path[:] = sys.argv[1:]
from {__name__} import Connection, serve
serve(Connection(int(connection)), int(parent))"""


class _Job(NamedTuple):
    """A call, with what a process that is used again would otherwise have out of date."""

    call: Callable[[], Iterable[Any]]
    folder: str | None
    environment: dict[str, str]
    digits: int  # the most in an integer that Python will print or read
    budget: memory.Budget | None


class Worker(Generic[T]):
    """Starts on `function(*arguments)` at once. Leaving the block kills it, with its children.

    It must be used by the thread that made it, as it dies with that thread.
    """

    def __init__(self, function: Callable[..., Iterable[T]], *arguments: Any) -> None:
        self.ended = self.closed = False
        self.on_note: Callable[[Any], None] = send_note
        self._owner, self.pid = os.getpid(), 0
        self._popen: subprocess.Popen[bytes] | None = None
        self._connection, theirs = Pipe()
        try:
            with lifetime.held(signal.SIGINT), theirs:
                if lifetime.may_fork():
                    self._fork(theirs, partial(function, *arguments))
                else:
                    self._spawn(theirs)
            if self._popen:
                self.start(function, *arguments)
        except BaseException:  # such as Ctrl-C, before any caller has this worker to close
            self.close()
            raise

    def _fork(self, theirs: Connection, call: Callable[[], Iterable[T]]) -> None:
        lifetime.flush_streams()
        self.pid = os.fork()
        if self.pid == 0:
            try:
                gc.freeze()  # the parent's garbage is not ours to finalise
                self._connection.close()
                serve(theirs, self._owner, call)
            finally:
                os._exit(1)

    def _spawn(self, theirs: Connection) -> None:
        arguments = [theirs.fileno(), self._owner, *sys.path]
        self._popen = subprocess.Popen(
            [sys.executable, "-c", START, *map(str, arguments)],
            stdin=subprocess.DEVNULL,
            pass_fds=[theirs.fileno()],
        )
        self.pid = self._popen.pid

    def start(self, function: Callable[..., Iterable[T]], *arguments: Any) -> None:
        """Give another job to a worker that is `idle`, and so has its libraries loaded."""
        folder = None
        with suppress(FileNotFoundError):
            folder = os.getcwd()
        call, digits = partial(function, *arguments), sys.get_int_max_str_digits()
        job = _Job(call, folder, dict(os.environ), digits, memory.budget())
        self.ended = False
        with suppress(ConnectionError):  # it has died, as waiting for its items will show
            self._connection.send(job)

    def idle(self) -> bool:
        """Whether it is alive, is ours, and has finished its job."""
        ours = self._owner == os.getpid()
        return ours and self.ended and not self.closed and not self._connection.poll()

    def items(self, seconds: float = 0) -> Iterator[T]:
        """The items that have come, and those that come within so many seconds.

        The job's exception is raised here.
        """
        deadline = monotonic() + seconds
        while not self.ended and monotonic() < deadline + BACKLOG_SECONDS:
            if not self._connection.poll(max(0, deadline - monotonic())):
                return
            kind, content = self._receive()
            if kind == "item":
                yield content
            elif kind == "note":
                self.on_note(content)
            else:
                self.ended = True
                if content is not None:
                    raise content

    def _receive(self) -> tuple[str, Any]:
        try:
            message = self._connection.recv_bytes()
        except (EOFError, OSError):
            self.close()
            raise WorkerLost("a process died; it may have run out of memory") from None
        kind, content = pickle.loads(message)
        return kind, content

    def close(self) -> None:
        if self.closed or self._owner != os.getpid():
            return
        if self.pid:
            with suppress(ProcessLookupError, ChildProcessError):  # the program ignores SIGCHLD
                self._kill()
        self.ended = self.closed = True
        self._connection.close()

    def _kill(self) -> None:
        if self.ended:  # and so it has no children left to look for
            os.kill(self.pid, signal.SIGKILL)
        else:
            lifetime.kill_tree(self.pid)
        if self._popen:
            self._popen.wait()
        else:
            os.waitpid(self.pid, 0)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


# All that follows runs in the worker.

_parent: tuple[int, Connection] | None = None  # with our pid, since a fork inherits it
_sending = threading.Lock()


def serve(
    connection: Connection, parent: int, first: Callable[[], Iterable[Any]] | None = None
) -> None:
    """Do each job that comes, until the parent hangs up."""
    global _parent
    lifetime.become_child(parent)
    _parent = os.getpid(), connection
    with suppress(EOFError, ConnectionError):
        if first is not None:
            _do(connection, first)
        while True:
            _do(connection, partial(_take_up, connection.recv_bytes()))
    os._exit(0)


def send_note(note: object) -> None:
    """Tell the parent's `Worker.on_note`, from anywhere in the job. By default it passes it up."""
    if _parent and _parent[0] == os.getpid():
        _send(_parent[1], "note", note)


def _take_up(message: bytes) -> Iterable[Any]:
    job: _Job = pickle.loads(message)
    if job.folder:
        os.chdir(job.folder)
    for name in os.environ.keys() - job.environment.keys():
        del os.environ[name]
    os.environ.update(job.environment)
    lifetime.tune_interpreter()
    sys.set_int_max_str_digits(job.digits)
    memory.adopt(job.budget)
    return job.call()


def _do(connection: Connection, call: Callable[[], Iterable[Any]]) -> None:
    failure = None
    try:
        for item in call():
            _send(connection, "item", item)
    except BaseException as error:
        failure = portable(error)
    lifetime.flush_streams()
    _send(connection, "end", failure)


def _send(connection: Connection, kind: str, content: object) -> None:
    with _sending:
        connection.send((kind, content))


def portable(error: BaseException) -> BaseException:
    """The error in a form that survives pickling, with the traceback if it is a fault of ours."""
    if isinstance(error, BoardproofError | MemoryError | OSError | SystemExit):
        trace = repr(error)
    else:
        import traceback

        trace = "".join(traceback.format_exception(error))
        error.add_note(f"In a worker:\n{trace}")
    try:
        pickle.loads(pickle.dumps(error))
    except Exception:
        return RuntimeError(trace)
    return error
