"""Running the command, and taking certificates apart, for the tests of the whole product."""

import contextlib
import gzip
import io
import json
import time
from pathlib import Path
from typing import NamedTuple

from boardproof.cli.main import main

ROOT = Path(__file__).parents[2]


class Ran(NamedTuple):
    code: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


def run(*words):
    """Run `boardproof` in this process. Strings are split at spaces, and paths are not."""
    argv = [part for word in words for part in (word.split() if type(word) is str else [str(word)])]
    out, err = io.StringIO(), io.StringIO()
    with contextlib.redirect_stdout(out), contextlib.redirect_stderr(err):
        try:
            code = main(argv)
        except SystemExit as stop:
            code = stop.code
    return Ran(code, out.getvalue(), err.getvalue())


@contextlib.contextmanager
def editing(path):
    """The content of a JSON file, gzipped or not, which is written back afterwards."""
    opener = gzip.open if path.suffix == ".gz" else open
    with opener(path, "rt") as file:
        content = json.load(file)
    yield content
    with opener(path, "wt") as file:
        json.dump(content, file)


def wait_for(condition, seconds=120):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.01)
    return result
