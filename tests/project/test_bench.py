"""The benchmark's runner and the citation file. Nothing here is timed."""

import runpy

import pytest
from support.running import ROOT

from boardproof import __version__
from boardproof.cli.main import build_parser


@pytest.fixture
def bench(monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "bench")
    return runpy.run_path(str(ROOT / "bench/run.py"))


def test_every_workload_is_a_command(bench):
    parser = build_parser()
    for workloads in (*bench["TABLES"].values(), bench["WARM_UP"]):
        for workload in workloads:
            assert parser.parse_args(workload.arguments).command == workload.arguments[0]


@pytest.mark.slow
@pytest.mark.parametrize(("answer", "code"), [(6, 0), (7, 1)])
def test_a_wrong_answer_fails_and_gives_no_speed_up(bench, monkeypatch, capsys, answer, code):
    from suite import shared

    monkeypatch.setitem(bench["TABLES"], "suite", [shared("bishops-max", 4, answer, "pysat highs")])
    assert bench["main"](["--cold", "--only", "suite", "--peers", "fastest"]) == code
    printed = capsys.readouterr().out
    assert "pysat" in printed and "highs" not in printed
    assert ("WRONG: 6" in printed, "median" in printed) == (bool(code), not code)


def test_the_citation_file_names_this_version():
    assert f'\nversion: "{__version__}"\n' in (ROOT / "CITATION.cff").read_text("utf-8")
