"""The one rule for writing files, through each command that writes one."""

import os
import stat
from pathlib import Path
from xml.etree import ElementTree

import pytest
from support.running import ROOT, run

STORED = ROOT / "proofs/bachet.count"
SMALL = ROOT / "tests/compatibility/certificates/witness"
CLAIMS = """
from boardproof import Claim, Max, Problem
CLAIMS = [Claim("rooks", Max(Problem("2x2", "rook", "non-attacking")), 2)]
"""
# The file, and a command that writes it differently for each {n}.
WRITERS = [
    *(
        (f"a.{suffix}", f"show queens --set n={{n}} --out a.{suffix}")
        for suffix in ("txt", "svg", "tex")
    ),
    *(
        (f"queens.{end}", "encode queens --at-least {n} --out .")
        for end in ("map", "cnf", "opb", "smt2")
    ),
    ("report.html", f"report {SMALL} --title {{n}}"),
    ("a.xml", "verify claims.py --junit a.xml"),
]


@pytest.fixture(autouse=True)
def script(folder):
    Path("claims.py").write_text(CLAIMS)


@pytest.mark.parametrize(("name", "command"), WRITERS)
def test_only_what_we_wrote_and_is_unchanged_is_replaced(name, command):
    path, first, second = Path(name), command.format(n=4), command.format(n=5)
    assert run(first).code == run(first).code == run(second).code == 0
    ours = path.read_text()
    for theirs in ("mine", ours + "a note\n", " " + ours):
        path.write_text(theirs)
        ran = run(first)
        assert (ran.code, path.read_text()) == (2, theirs)
        assert f"{name} is in the way" in ran.err and "--force" in ran.err
    assert run(f"{second} --force").code == run(first).code == 0
    assert path.read_text() != theirs


def test_no_export_is_written_unless_all_can_be():
    assert run("count queens --set n=4 --evidence lrat --out stored").code == 0
    for command, name in [("encode queens", "queens.opb"), ("encode stored", "refutation-1.lrat")]:
        Path(name).write_text("mine")
        before = set(os.listdir())
        assert (run(f"{command} --out .").code, set(os.listdir())) == (2, before)
        assert run(f"{command} --out . --force").code == run(f"{command} --out .").code == 0


def test_a_file_that_would_lose_nothing_needs_no_seal():
    assert run("encode queens --out .").code == 0
    Path(".boardproof-seals").unlink()
    Path("queens.cnf").write_text("")
    assert run("encode queens --out .").code == 0


def test_a_link_is_followed_and_permissions_are_kept():
    Path("real.xml").touch(0o600)
    Path("link.xml").symlink_to("real.xml")
    assert run("verify claims.py --junit link.xml").code == 0
    assert Path("link.xml").is_symlink()
    assert stat.S_IMODE(Path("real.xml").stat().st_mode) == 0o600
    assert "Rests on the kernel" in ElementTree.parse("real.xml").find(".//system-out").text


@pytest.mark.parametrize("name", ["-", "/dev/stdout"])
@pytest.mark.parametrize(
    ("command", "start", "end"),
    [
        ("show queens --format svg --out", "<svg", "</svg>"),
        ("encode queens --format opb --out", "* #variable=", ";"),
        (f"report {SMALL} --out", "<!doctype", "</html>"),
        ("verify claims.py --junit", "<?xml", "</testsuites>"),
    ],
)
def test_standard_output_gets_the_file_and_nothing_else(command, name, start, end):
    ran = run(command, name)
    assert ran.code == 0 and ran.out.strip().startswith(start) and ran.out.strip().endswith(end)
    assert not Path("-").exists()


def test_a_pipe_is_written_to():
    os.mkfifo("pipe")
    reader = os.open("pipe", os.O_RDONLY | os.O_NONBLOCK)
    assert run("show queens --out pipe").code == 0
    assert os.read(reader, 1 << 16).decode() == run("show queens").out
    os.close(reader)


@pytest.mark.parametrize("command", ["max bishops", "encode queens", f"encode {STORED}"])
def test_what_is_not_one_file_cannot_go_to_standard_output(command):
    ran = run(command, "--out -")
    assert (ran.code, ran.out, os.listdir()) == (2, "", ["claims.py"])
