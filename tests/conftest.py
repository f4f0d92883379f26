import shlex

import pytest

from boardproof.cli.main import build_parser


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
