"""Mutation testing by hand: cut one rule out of a copy of the kernel, and see that it is missed.

    python tools/cut_rules.py [--sample N]

The cuts quote the kernel's text, in cut_rules.toml. All of them must still match it, however few
are tried. A sample depends on the kernel's text, so it changes whenever the kernel does.
"""

import argparse
import json
import os
import shutil
import subprocess
import sys
import tempfile
import tomllib
from contextlib import contextmanager
from pathlib import Path
from random import Random

ROOT = Path(__file__).resolve().parent.parent
sys.path.append(str(ROOT / "tests"))


def edited(sources, cut):
    """The new text of each file that the cut changes."""
    changed = {}
    for old, new in cut["edits"]:
        places = [p for p in sources if old in sources[p] and cut.get("file", "") in p.as_posix()]
        if len(places) != 1:
            raise LookupError(f"{len(places)} files have the text {old!r}")
        changed[places[0]] = changed.get(places[0], sources[places[0]]).replace(old, new)
    return changed


@contextmanager
def applied(changed, sources):
    for path, text in changed.items():
        path.write_text(text, "utf-8")
    yield
    for path in changed:
        path.write_text(sources[path], "utf-8")


def is_missed(cut, scratch):
    from support.forgeries import FORGERIES

    environment = os.environ | {"PYTHONPATH": str(scratch / "src"), "PYTHONDONTWRITEBYTECODE": "1"}
    options = {"env": environment, "capture_output": True, "text": True, "cwd": ROOT}
    if "test" in cut:
        command = [sys.executable, "-m", "pytest", "-xq", "-p", "no:cacheprovider", cut["test"]]
        return subprocess.run(command, **options).returncode == 1
    forged = FORGERIES[cut["forgery"]].build().write(scratch / cut["forgery"])
    command = [sys.executable, "-S", "-m", "boardproof.kernel", forged, "--json", "--jobs=1"]
    said = subprocess.run(command, **options).stdout
    return [verdict["status"] for verdict in json.loads(said or "[]")] == ["proved"]


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--sample", type=int, help="try only so many")
    args = parser.parse_args()
    cuts = tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))["cut"]
    failures = 0
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        shutil.copytree(ROOT / "src", scratch / "src", ignore=shutil.ignore_patterns("__pycache__"))
        paths = sorted(scratch.glob("src/boardproof/kernel/**/*.py"))
        sources = {path: path.read_text("utf-8") for path in paths}
        size = len(cuts) if args.sample is None else min(args.sample, len(cuts))
        tried = Random("".join(sources.values())).sample(cuts, size)
        for cut in cuts:
            title = cut.get("forgery") or f"{cut['test']} without {cut['edits'][0][0]!r}"
            try:
                changed = edited(sources, cut)
            except LookupError as error:
                print(f"{title}: {error}; find the rule again")
                failures += 1
                continue
            if cut in tried:
                with applied(changed, sources):
                    if not is_missed(cut, scratch):
                        print(f"{title}: cutting the rule makes no difference")
                        failures += 1
    print(f"{len(cuts)} cuts, {size} tried, {failures} at fault")
    sys.exit(1 if failures else 0)


if __name__ == "__main__":
    main()
