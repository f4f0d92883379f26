"""Starting programs as a shell would, and seeing what they leave behind."""

import contextlib
import json
import os
import subprocess
import sys

import psutil
from support.running import wait_for


def alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def running(pid):
    return psutil.pid_exists(pid) and alive(psutil.Process(pid))


@contextlib.contextmanager
def started(folder, *arguments, **environment):
    """Python in a process group of its own, with `folder/tmp` for its temporary files."""
    (folder / "tmp").mkdir(exist_ok=True)
    process = psutil.Popen(
        [sys.executable, *map(str, arguments)],
        cwd=folder,
        env=os.environ | {"TMPDIR": str(folder / "tmp")} | environment,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        process_group=0,
    )
    try:
        yield process
    finally:
        if process.poll() is None:
            process.kill()
        process.communicate()


def printed(folder, script, **environment):
    """What a script prints. It must succeed, and leave no temporary file."""
    with started(folder, "-c", script, **environment) as process:
        out, err = process.communicate(timeout=120)
    assert (process.returncode, err) == (0, "")
    assert not any((folder / "tmp").iterdir())
    return out


@contextlib.contextmanager
def dask_cluster(folder, workers=1):
    """A scheduler and its workers, on loopback only. Gives the address and the scheduler."""
    file = folder / "dask.json"
    with contextlib.ExitStack() as stack:
        scheduler = stack.enter_context(
            _dask(folder, "scheduler", "--port", "0", "--scheduler-file", file)
        )
        wait_for(lambda: file.exists() and file.read_text().endswith("}"))
        address = json.loads(file.read_text())["address"]
        for _ in range(workers):
            stack.enter_context(dask_worker(folder, address))
        yield address, scheduler


def dask_worker(folder, address, **environment):
    return _dask(folder, "worker", address, "--nthreads", "1", "--no-nanny", **environment)


@contextlib.contextmanager
def _dask(folder, *words, **environment):
    local = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
    command = [sys.executable, "-m", "dask", *words, *local]
    process = psutil.Popen(
        command, cwd=folder, env=os.environ | environment, stderr=subprocess.DEVNULL
    )
    try:
        yield process
    finally:
        if process.poll() is None:
            process.kill()
        process.wait()
