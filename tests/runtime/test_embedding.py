"""`prove` inside other people's programs."""

import json
import os
import signal
import sys

import pytest
from support.running import wait_for
from support.watching import printed, started

pytestmark = pytest.mark.slow

# A search that is long enough to be shared among processes, in the worker.
SPLITTING = """
from boardproof import *
def split(timeout):
    return prove(Count(load("queens", n=12)), jobs=2, timeout=timeout).answer
"""


def test_a_script_needs_no_guard_and_one_worker_answers_its_questions(tmp_path):
    (tmp_path / "script.py").write_text(f"""{SPLITTING}
import os, psutil, threading
threading.Thread(target=threading.Event().wait, daemon=True).start()
del os.fork
workers = set()
for timeout in (None, 100):
    assert prove(Max(load("bishops", m=2, n=2)), timeout=timeout).answer == 2
    workers.update(psutil.Process().children())
print(len(workers), split(None))
""")
    with started(tmp_path, "-W", "error", "script.py") as process:
        assert process.communicate(timeout=120) == ("1 14200\n", "")


def test_a_programs_own_alarm_ends_a_proof_and_its_processes(tmp_path):
    script = """
from boardproof import *
import psutil, signal
signal.signal(signal.SIGALRM, signal.default_int_handler)
question = Min(load("queen-domination", n=18))
try:
    signal.setitimer(signal.ITIMER_REAL, 0.5)
    prove(question, out="out")
except KeyboardInterrupt:
    print(psutil.Process().children(recursive=True))
"""
    assert printed(tmp_path, script) == "[]\n"


def test_in_the_workers_of_a_multiprocessing_pool(tmp_path):
    script = f"""{SPLITTING}
import multiprocessing
with multiprocessing.get_context("fork").Pool(1) as pool:
    print(pool.map(split, [100]))
"""
    assert printed(tmp_path, script) == "[14200]\n"


def test_from_threads(tmp_path):
    script = """
from concurrent.futures import ThreadPoolExecutor
import boardproof
def count(n):
    question = boardproof.Count(boardproof.load("queens", n=n))
    return boardproof.prove(question, timeout=100 if n % 2 else None, evidence="lrat").answer
print(list(ThreadPoolExecutor(2).map(count, range(1, 7))))
"""
    assert printed(tmp_path, script) == "[1, 0, 0, 2, 10, 4]\n"


@pytest.mark.parametrize("how", [signal.SIGTERM, signal.SIGKILL])
def test_a_program_that_is_killed_leaves_no_temporary_folder(tmp_path, how):
    script = """
from boardproof import *
import time
print(prove(Find(load("queens", n=4))).certificate, flush=True)
time.sleep(600)
"""
    with started(tmp_path, "-c", script) as process:
        assert os.path.isfile(process.stdout.readline().strip() + "/certificate.json")
        process.send_signal(how)
        wait_for(lambda: not any((tmp_path / "tmp").iterdir()), 10)


def test_a_fork_that_exits_leaves_its_parents_certificates(tmp_path):
    script = """
from boardproof import *
import os, sys
result = prove(Find(load("queens", n=4)))
os.wait() if os.fork() else sys.exit()
print(check(result.certificate)[0].status)
"""
    assert printed(tmp_path, script) == "proved\n"


def test_in_a_jupyter_kernel(tmp_path, monkeypatch):
    from jupyter_client.manager import start_new_kernel

    spec = tmp_path / "kernels" / "ours"
    spec.mkdir(parents=True)
    argv = [sys.executable, "-m", "ipykernel_launcher", "-f", "{connection_file}"]
    (spec / "kernel.json").write_text(json.dumps({"argv": argv, "display_name": "ours"}))
    for name in ("JUPYTER_PATH", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR"):
        monkeypatch.setenv(name, str(tmp_path))
    manager, client = start_new_kernel(kernel_name="ours", cwd=tmp_path)

    def cell(code, on_output=lambda: None):
        shown = {}

        def take(message):
            shown.update(message["content"].get("data", {}))
            if message["msg_type"] == "stream" and "begun" in message["content"]["text"]:
                on_output()

        reply = client.execute_interactive(code, output_hook=take, timeout=120)["content"]
        return shown if reply["status"] == "ok" else reply["ename"]

    try:
        assert cell(SPLITTING + "split(None)") == {"text/plain": "14200"}
        assert "<svg" in cell("prove(Find(load('queens', n=5)), timeout=100)")["text/html"]
        endless = """
import psutil, threading
threading.Timer(0.3, print, ["begun"], {"flush": True}).start()
prove(Min(load("queen-domination", n=18)))
"""
        assert cell(endless, manager.interrupt_kernel) == "KeyboardInterrupt"
        assert cell("psutil.Process().children(recursive=True)") == {"text/plain": "[]"}
    finally:
        client.stop_channels()
        manager.shutdown_kernel(now=True)
