"""Every example in the manual runs, and prints what the page says."""

import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest
from support.running import ROOT

from boardproof.cli.main import COMMANDS

MANUAL = sorted(ROOT.glob("docs/**/*.md"))
PAGES = [*sorted(ROOT.glob("*.md")), *MANUAL]
BLOCK = re.compile(r"^```(\w*)([^\n]*)\n(.*?)^```", re.MULTILINE | re.DOTALL)


def commands(block):
    for entry in re.split(r"^\$ ", block.replace("\\\n", ""), flags=re.MULTILINE)[1:]:
        command, *shown = entry.splitlines()
        yield command, [line for line in shown if line.strip() not in ("", "...")]


@pytest.mark.parametrize(
    "page",
    [p for p in PAGES if re.search("```(console|python)", p.read_text())],
    ids=lambda p: p.name,
)
def test_examples(page, tmp_path):
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    options = {"cwd": tmp_path, "env": os.environ | {"PATH": path}, "text": True}
    options |= {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    program = []
    for language, info, body in BLOCK.findall(page.read_text()):
        if title := re.search(r'title="(.+)"', info):
            (tmp_path / title[1]).write_text(body)
        elif language == "python":
            program.append(body)
        elif language == "console":
            for command, shown in commands(body):
                ran = subprocess.run(command, shell=True, **options)
                failure = any(word in body for word in ("error:", "rejected ", "Failed", "Unknown"))
                assert ran.returncode == 0 or (failure and "Traceback" not in ran.stdout), (
                    ran.stdout
                )
                for line in shown:
                    assert line.strip() in ran.stdout, f"{shlex.quote(command)} gave\n{ran.stdout}"
    ran = subprocess.run([sys.executable, "-c", "\n".join(program)], **options)
    assert ran.returncode == 0, ran.stdout


def anchors(page):
    """As GitHub makes them from the headings."""
    headings = re.findall(r"(?m)^#+ (.*)", BLOCK.sub("", page.read_text()))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda p: p.name)
def test_links_lead_somewhere(page):
    dead = []
    for link in re.findall(r"\]\((?!https?:)([^) ]+)\)", BLOCK.sub("", page.read_text())):
        name, _, anchor = link.partition("#")
        target = page.parent / name if name else page
        if not target.exists() or (anchor and anchor not in anchors(target)):
            dead.append(link)
    assert dead == []


def test_the_readme_lists_every_page():
    readme = (ROOT / "README.md").read_text()
    assert [page for page in MANUAL if f"({page.relative_to(ROOT)})" not in readme] == []


def test_the_reference_has_every_command():
    reference = next(page for page in MANUAL if page.name == "commands.md").read_text()
    table = reference.partition("| Command |")[2].partition("\n\n")[0]
    assert [command for command in COMMANDS if f"`{command}`" not in table] == []
