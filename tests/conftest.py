import math
import pickle
import shlex
import signal

import pytest

from boardproof.cli.main import build_parser
from boardproof.runtime import deadlines, lifetime, supervision
from boardproof.runtime.progress import Progress

# A shell's background job ignores Ctrl-C, and so would every program that a test starts.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(scope="session", autouse=True)
def in_this_process():
    """Have proofs and checks see what a test has patched, which a fresh worker would not.

    They run here unless they have a timeout, and any worker is a new fork. Results still go
    through pickle. The tests of `runtime/`, and all that start a program, use the real thing.
    """
    in_a_worker = supervision.supervised

    def supervised(work, *arguments, progress, timeout=None, memory_limit=0):
        if timeout or memory_limit or deadlines.seconds_left() < math.inf:
            limits = {"timeout": timeout, "memory_limit": memory_limit}
            return in_a_worker(work, *arguments, progress=progress, **limits)
        try:
            result = work(*arguments, Progress(progress.visible, progress.take))
        finally:
            progress.close()
        return pickle.loads(pickle.dumps(result))

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(supervision, "supervised", supervised)
        patch.setattr(supervision, "KEPT_SECONDS", 0)
        patch.setattr(lifetime, "_ours", True)
        patch.setattr(lifetime, "has_one_thread", lambda: True)
        yield


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """An empty working directory."""
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.fixture
def command(folder, capsys):
    """Run a command line, and return its exit code and both its outputs. Bad input is raised."""

    def run(line):
        words = shlex.split(line)
        args = build_parser(words[:1]).parse_args(words)
        return args.run(args), *capsys.readouterr()

    return run
