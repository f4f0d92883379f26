"""What can be tested of the audit without Lean. The rest is in tests/audit."""

import re
import subprocess
import sys
import time
from contextlib import suppress

import psutil
import pytest
from support.running import ROOT, run

SOURCES = [ROOT / "lean/Main.lean", *(ROOT / "lean/Boardproof").rglob("*.lean")]
SPECIFICATION = [path for path in SOURCES if "Spec" in path.relative_to(ROOT).parts]
PROOF = ROOT / "proofs/queens.max"
# Each of these would let the compiled checker differ from the one that the theorem is about.
LOOPHOLE = re.compile(
    r"\b(sorry|admit|axiom|unsafe\w*|native_decide|bv_decide|implemented_by|extern|skipKernelTC)\b"
)


def code(path):
    return re.sub(r"(?s)/-.*?-/|--[^\n]*", "", path.read_text())


def test_no_source_has_a_loophole():
    assert len(SOURCES) > 20 and LOOPHOLE.search("@[implemented_by fast] def slow")
    assert [(path.name, word) for path in SOURCES for word in LOOPHOLE.findall(code(path))] == []


def test_the_specification_imports_nothing_of_the_checker():
    imported = {
        name for path in SPECIFICATION for name in re.findall(r"(?m)^import (\S+)", code(path))
    }
    assert SPECIFICATION and {
        name for name in imported if not name.startswith("Boardproof.Spec.")
    } == {"Std.Data.HashMap"}


def test_the_specification_has_nothing_that_the_logic_cannot_unfold():
    opaque = re.compile(r"\b(partial|opaque|while|repeat)\b")
    assert [
        (path.name, word) for path in SPECIFICATION for word in opaque.findall(code(path))
    ] == []


@pytest.fixture
def stand_in(tmp_path, monkeypatch):
    """Installs a `lake` that has this version, and runs this script when it is asked to build."""

    def install(version, script):
        for name in ("lean", "lake"):
            first = f'[ "$1" = --version ] && echo "Lake (Lean version {version})" && exit'
            (tmp_path / name).write_text(f"#!/bin/sh\n{first}\n{script}\n")
            (tmp_path / name).chmod(0o755)

    monkeypatch.setenv("LEAN", str(tmp_path / "lean"))
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    return install


VERSION = (ROOT / "lean/lean-toolchain").read_text().strip().partition(":v")[2]


def test_without_lean_it_says_how_to_get_it(stand_in):
    ran = run("audit", PROOF)
    assert ran.code == 2 and f"lean4={VERSION}" in ran.err and "$LEAN" in ran.err


def test_another_version_is_named(stand_in):
    stand_in("4.1.0", "exit 0")
    ran = run("audit", PROOF)
    assert ran.code == 2 and f"needs Lean {VERSION}" in ran.err and "4.1.0" in ran.err


def test_a_failed_build_is_no_verdict_and_is_tried_again(stand_in):
    stand_in(VERSION, "echo no C compiler; exit 1")
    for _ in range(2):
        ran = run("audit", PROOF)
        assert (ran.code, ran.out) == (3, "") and "no C compiler" in ran.err


def test_a_checker_that_dies_passes_nothing_and_is_built_once(stand_in, tmp_path):
    place = ".lake/build/bin"
    (tmp_path / "checker").write_text("#!/bin/sh\necho verified\nexit 137\n")
    (tmp_path / "checker").chmod(0o755)
    stand_in(VERSION, f"mkdir -p {place} && cp '{tmp_path}/checker' {place}")
    first, second = run("audit --json", PROOF), run("audit --json", PROOF)
    assert "building" in first.err and "building" not in second.err
    assert (second.code, second.json[0]["status"]) == (3, "unsupported")


def test_nothing_that_a_build_starts_outlives_sigterm(stand_in, tmp_path):
    noted = tmp_path / "compiler"
    stand_in(VERSION, f"sleep 60 & echo $! > '{noted}.new'; mv '{noted}.new' '{noted}'; wait")
    with subprocess.Popen([sys.executable, "-m", "boardproof", "audit", PROOF]) as command:
        while not noted.exists() and command.poll() is None:
            time.sleep(0.01)
        compiler = psutil.Process(int(noted.read_text()))
        command.terminate()
    with suppress(psutil.NoSuchProcess):
        assert compiler.status() == psutil.STATUS_ZOMBIE
