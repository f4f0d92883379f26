"""Starting programs as a shell would, and seeing what they leave behind."""

import contextlib
import json
import os
import subprocess
import sys
from pathlib import Path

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
def dask_cluster(folder):
    """A scheduler and one worker, on loopback only. Gives the address and the scheduler."""
    dask, file, processes = Path(sys.executable).with_name("dask"), folder / "dask.json", []

    def launch(*words):
        local = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
        processes.append(
            psutil.Popen([dask, *words, *local], cwd=folder, stderr=subprocess.DEVNULL)
        )

    try:
        launch("scheduler", "--port", "0", "--scheduler-file", file)
        wait_for(lambda: file.exists() and file.read_text().endswith("}"))
        launch("worker", "--scheduler-file", file, "--nthreads", "1", "--no-nanny")
        yield json.loads(file.read_text())["address"], processes[0]
    finally:
        for process in processes:
            if process.poll() is None:
                process.kill()
            process.wait()
