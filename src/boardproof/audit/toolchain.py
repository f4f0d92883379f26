"""Finding Lean, and building the Lean project once, in the user's cache."""

import os
import re
import resource
import shutil
import subprocess
import sys
from collections.abc import Callable
from functools import partial
from hashlib import sha256
from pathlib import Path
from typing import IO

from ..formats.bundled import bundled
from ..kernel.errors import BadInput, BoardproofError
from ..runtime import memory
from ..runtime.lifetime import become_child, kill_tree
from ..runtime.machine import cores
from ..store.lock import holding

INSTALL = (
    "install it with `micromamba create -p ~/lean -c conda-forge lean4={version}` and set "
    "LEAN=~/lean/bin/lean, or with elan from https://lean-lang.org/install"
)
STACK_BYTES = 1 << 27  # of each thread. Lean's own gigabyte soon fills a limited address space.
WATCH_SECONDS = 0.5
PROGRESS = re.compile(r"progress (\d+) (\d+) (.*)\n")


class Lean:
    """A Lean toolchain, and a copy of the project that is named by its content and by that."""

    def __init__(self) -> None:
        sources = bundled("lean")
        version = (sources / "lean-toolchain").read_text().strip().rpartition(":v")[2]
        self.tools = tools = _find_tools(sources, version)
        found = self._lake(["--version"], sources).stdout.strip()
        if f"Lean version {version}" not in found:
            advice = INSTALL.format(version=version)
            raise BadInput(f"audit needs Lean {version}, but {tools} has {found!r}; {advice}")
        self.sources = {
            name: file.read_bytes()
            for file in sorted(sources.rglob("*"))
            if file.is_file() and (name := file.relative_to(sources)).parts[0] != ".lake"
        }
        digest = sha256(repr([str(tools), found, self.sources]).encode()).hexdigest()
        cache = Path(os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache"))
        self.project = cache.absolute() / "boardproof" / f"lean-{digest[:16]}"

    def build(self, target: str) -> None:
        """Build a target unless that was done. Other processes wait their turn."""
        done = self.project / f"{target}.built"
        if done.exists():
            return
        self.project.mkdir(0o700, parents=True, exist_ok=True)
        with holding(self.project / "lock"):
            if done.exists():
                return
            print(f"building Lean's {target}, once, in {self.project}", file=sys.stderr, flush=True)
            for name, content in self.sources.items():
                if not (path := self.project / name).exists() or path.read_bytes() != content:
                    path.parent.mkdir(parents=True, exist_ok=True)
                    path.write_bytes(content)
            built = self._lake(["build", "--quiet", "--wfail", target], self.project)
            if built.returncode:
                output = " ".join((built.stdout + built.stderr).split())[-1000:]
                raise BoardproofError(f"Lean could not build its {target}: {output}")
            done.touch()

    def checker(self) -> Path:
        self.build("checker")
        return self.project / ".lake/build/bin/checker"

    def check(
        self, place: Path, tell: Callable[[str, float], None] | None = None
    ) -> subprocess.CompletedProcess[str]:
        """Run the checker on a folder that has been laid out for it, within `--limit memory`."""
        checker, log = self.checker(), place / "log"

        def watch() -> None:
            memory.require(1, "the Lean checker")
            steps = PROGRESS.findall(log.read_text(errors="replace"))
            if tell and steps:
                done, total, unit = steps[-1]
                tell(f"{done} of {total} {unit}", int(done) / int(total))

        with log.open("w") as errors:
            finished = self._run([checker, "."], place, errors, watch)
        finished.stderr = PROGRESS.sub("", log.read_text(errors="replace"))
        return finished

    def run_file(self, path: Path, needs: str) -> subprocess.CompletedProcess[str]:
        """Run Lean on a file that imports the module `needs`."""
        self.build(needs)
        return self._lake(
            ["env", "lean", "-DautoImplicit=false", str(path.absolute())], self.project
        )

    def _lake(self, arguments: list[str], folder: Path) -> subprocess.CompletedProcess[str]:
        return self._run([self.tools / "lake", *arguments], folder)

    def _run(
        self,
        command: list[str | Path],
        folder: Path,
        errors: IO[str] | int = subprocess.PIPE,
        watch: Callable[[], None] = lambda: None,
    ) -> subprocess.CompletedProcess[str]:
        with subprocess.Popen(
            command,
            cwd=folder,
            env=self._environment(),
            preexec_fn=partial(become_child, os.getpid()),
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=errors,
            encoding="utf-8",
            errors="replace",
        ) as process:
            try:
                while True:
                    try:
                        output = process.communicate(timeout=WATCH_SECONDS)
                    except subprocess.TimeoutExpired:
                        watch()
                    else:
                        return subprocess.CompletedProcess(command, process.returncode, *output)
            finally:
                if process.poll() is None:
                    kill_tree(process.pid)  # Lake's compilers would outlive it

    def _environment(self) -> dict[str, str]:
        # Lake calls the C compiler by name, and would take $LEAN for its own.
        inherited = {name: value for name, value in os.environ.items() if name != "LEAN"}
        path = os.pathsep.join([str(self.tools), os.environ.get("PATH", os.defpath)])
        defaults = {
            "LEAN_NUM_THREADS": str(_threads()),
            "LEAN_STACK_SIZE_KB": str(STACK_BYTES >> 10),
            # Some builds of Lean take each small object from glibc, which by default caches few.
            "GLIBC_TUNABLES": "glibc.malloc.tcache_count=4096",
        }
        return defaults | inherited | {"PATH": path}


def _threads() -> int:
    """One for each core, but their stacks may take only a small part of the address space."""
    space = resource.getrlimit(resource.RLIMIT_AS)[0]
    if space == resource.RLIM_INFINITY:
        return cores()
    return max(1, min(cores(), space // (8 * STACK_BYTES)))


def _find_tools(sources: Path, version: str) -> Path:
    """The folder that holds `lean` and `lake`."""
    if named := os.environ.get("LEAN"):
        places, where = [named], f"at $LEAN, {named}"
    else:
        places = [str(sources.parent / ".lean/bin/lean"), "lean"]
        where = "in $LEAN or on PATH"
    for place in places:
        if (found := shutil.which(place)) and (Path(found).resolve().parent / "lake").is_file():
            return Path(found).resolve().parent
    raise BadInput(
        f"audit needs Lean 4, and there is none {where}; {INSTALL.format(version=version)}"
    )
