"""The kernel as a process: alone, under a memory cap, watched, and with workers."""

import ast
import gzip
import json
import lzma
import os
import resource
import subprocess
import sys
from functools import partial
from pathlib import Path

import pytest
from support.handmade import (
    COUNT,
    ROOKS,
    Certificate,
    File,
    added,
    beating,
    lines,
    problem,
    proves,
    refusal,
    script,
    two_at_most,
)

import boardproof.kernel
from boardproof.kernel.certificate.verdicts import judge
from boardproof.kernel.errors import WorkerLost
from boardproof.kernel.evidence.cases import in_processes
from boardproof.kernel.evidence.checker import Checker
from boardproof.kernel.folder import Folder

pytestmark = pytest.mark.slow

KERNEL = Path(boardproof.kernel.__file__).parent
BARE = {"PYTHONPATH": str(KERNEL.parents[1]), "PYTHONDONTWRITEBYTECODE": "1", "LC_ALL": "C"}


def bare_python(*arguments, cap=2 << 30, **environment):
    def limit():
        if sys.platform == "linux":
            resource.setrlimit(resource.RLIMIT_AS, (cap, cap))

    command = [sys.executable, "-S", *map(str, arguments)]
    return subprocess.run(
        command, env=BARE | environment, preexec_fn=limit, capture_output=True, text=True
    )


def split(size=3):
    steps = script(ROOKS)
    cubes = [steps.cube(x).refuted(listing=True) for x in (1, -1)]
    cubes += [{"cube": [1, -1], "refute": File("clash", added(3, [], [1, 2]))}] * (size - 2)
    proof = steps.spec(cubes=cubes, refute=added(size + 1, [], [1, 2]))
    return Certificate(ROOKS, COUNT, 7, {"list": proof})


def test_the_kernel_imports_only_the_standard_library_and_itself():
    for path in KERNEL.rglob("*.py"):
        depth = len(path.relative_to(KERNEL).parts)
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            modules = [alias.name for alias in node.names] if isinstance(node, ast.Import) else []
            if isinstance(node, ast.ImportFrom):
                assert node.level <= depth, path
                modules = [] if node.level else [node.module]
            roots = {module.split(".")[0] for module in modules}
            if path.name in ("checker.py", "journal.py"):  # they copy their own arguments
                roots -= {"pickle"}
            assert roots <= sys.stdlib_module_names - {"pickle", "marshal", "importlib"}, path
            assert not isinstance(node, ast.Assert), path
            assert getattr(node, "id", "") not in ("eval", "exec", "__import__"), path


def test_it_runs_with_no_package_installed_and_in_any_locale(tmp_path):
    assert "No module named 'pytest'" in bare_python("-c", "import pytest").stderr
    split().write(tmp_path)
    done = bare_python("-O", "-m", "boardproof.kernel", tmp_path, PYTHONIOENCODING="ascii")
    assert (done.returncode, done.stderr) == (0, "")
    assert "On the 2\\xd72 board" in done.stdout


WATCHED = """
import json, sys
from boardproof.kernel.command import main
events = []
sys.addaudithook(lambda event, arguments: events.append([event, *map(str, arguments[:2])]))
code = main()
print(json.dumps([code, events[:], [m for m in sys.modules if m.startswith("boardproof.")]]))
"""


def test_it_reads_only_its_folder_and_writes_and_starts_nothing(tmp_path):
    bound = beating(2).refuted()
    two_at_most({key: File(f"{key}.xz", bound[key]) for key in bound}).write(tmp_path / "a")
    two_at_most({"steps": "../a/steps.xz"}).write(tmp_path / "b")
    done = bare_python("-c", WATCHED, tmp_path / "b", tmp_path / "a", "--jobs=1")
    code, events, modules = json.loads(done.stdout.splitlines()[-1])
    assert code == 1
    assert all(m.startswith(("boardproof.kernel", "boardproof._version")) for m in modules)
    opened = [event[1:] for event in events if event[0] == "open"]
    assert {mode for _, mode in opened} == {"r"}
    assert {os.path.relpath(p, tmp_path) for p, _ in opened if not p.endswith((".py", ".pyc"))} == {
        *(
            f"{folder}/{name}"
            for folder in "ab"
            for name in ("certificate.json", "evidence.json.gz")
        ),
        "a/steps.xz",
        "a/refute.xz",
    }
    acts = {event[0] for event in events if event[0].startswith(("os.", "subprocess", "socket"))}
    assert acts <= {"os.listdir", "os.scandir"}


def bomb(folder, name, block):
    """Evidence of 4 GB: gzip reads on through any number of members."""
    two_at_most({"steps": File("steps.gz", b""), "refute": File("lrat.gz", b"")}).write(folder)
    (folder / name).write_bytes(gzip.compress(block * (2**22 // len(block))) * 1000)


def xz_line(folder):
    two_at_most({"steps": "steps.xz"}).write(folder)
    (folder / "steps.xz").write_bytes(lzma.compress(b" " * 40_000_000, preset=0))


def large_products(folder):
    spec = problem((400, 400), pieces=[{"name": name, "moves": "stone"} for name in "ab"])
    step = ["derive", list(range(1, 320_001)), None, 0, 2**8191, [], None]
    evidence = {"impossible": {"steps": lines(step)}}
    Certificate(spec | {"share-squares": True}, {"ask": "find"}, False, evidence).write(folder)


def wide_sweep(folder):
    # The rows of weights 2^4000 stay open, so each entry of the table is large.
    spec = problem((100,), pieces=["stone"])
    steps = script(spec)
    for x in range(1, 100):
        steps.define(100 + x, [x, 100], [2**4000] * 2, 2**4000)
    Certificate(spec, COUNT, 0, {"sweep": steps.sweep()}).write(folder)


@pytest.mark.parametrize(
    "write, limit",
    [
        (lambda folder: bomb(folder, "evidence.json.gz", b" "), "record"),
        (lambda folder: bomb(folder, "steps.gz", b"1"), "record"),
        (xz_line, "record"),
        (large_products, "stored"),
        (wide_sweep, "width"),
    ],
)
def test_past_a_default_limit_there_is_a_refusal_under_two_gigabytes(write, limit, tmp_path):
    write(tmp_path)
    done = bare_python("-m", "boardproof.kernel", tmp_path)
    progress = [line for line in done.stderr.splitlines() if line.endswith("in plain Python")]
    assert (done.returncode, done.stderr.splitlines()) == (1, progress)
    assert f"raise it with --limit {limit}=N" in done.stdout


@pytest.mark.skipif(sys.platform != "linux", reason="other systems do not enforce the cap")
def test_with_too_little_memory_the_next_certificate_is_still_checked(tmp_path):
    two_at_most({"steps": b"[" + b"[]," * 5_000_000 + b"[]]"}).write(tmp_path / "a")
    two_at_most().write(tmp_path / "b")
    done = bare_python("-m", "boardproof.kernel", tmp_path, cap=200 << 20)
    assert (done.returncode, done.stderr) == (1, "")
    assert "needs more memory" in done.stdout and "1 proved, 1 rejected" in done.stdout


def test_workers_give_the_verdicts_of_one_process(tmp_path):
    alone = proves(tmp_path, split()).findings[0].placements
    assert proves(tmp_path, split(600), jobs=2).findings[0].placements == alone
    for at in (511, 512, 599):  # the cubes go out in batches
        bad = split(600)
        bad.evidence["list"]["cubes"][at] = {"cube": [4], "refute": b""}
        assert refusal(tmp_path, bad, jobs=2).startswith("cube [4]: refute")


def test_a_worker_that_dies_proves_nothing(tmp_path):
    parent = os.getpid()

    def fatal(loop, _):
        return lambda *arguments: loop(*arguments) if os.getpid() == parent else os._exit(0)

    with pytest.raises(WorkerLost, match="a process that checks cases died"):
        judge(Checker(Folder(split().write(tmp_path)), fatal, partial(in_processes, 2)))
