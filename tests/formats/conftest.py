import argparse
import importlib
import shlex

import pytest


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """An empty working directory."""
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.fixture
def command(folder, capsys):
    """Run a command line, and return its exit code and both its outputs. Bad input is raised."""

    def run(line):
        name, *arguments = shlex.split(line)
        module = importlib.import_module(f"boardproof.cli.{name}")
        parser = argparse.ArgumentParser()
        module.add_arguments(parser)
        code = module.run(parser.parse_args(arguments))
        return code, *capsys.readouterr()

    return run
