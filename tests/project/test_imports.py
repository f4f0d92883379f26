"""Imports point toward the kernel, and never go round in a circle."""

import ast
import re
from functools import cache
from graphlib import CycleError, TopologicalSorter
from importlib import import_module
from importlib.util import resolve_name

import pytest
from support.running import ROOT

SOURCE = ROOT / "src"
# A package may import those on earlier lines, but none on its own line.
LAYERS = [
    "_version",
    "kernel.statement",
    "kernel.evidence",
    "kernel.certificate",
    "accelerator runtime store",
    "formats prover render theorems",
    "running",
    "api audit explaining sequences formulas claims cli __init__ __main__",
]
RANK = {name: rank for rank, names in enumerate(LAYERS) for name in names.split()}


def package_of(module):
    parts = module.split(".")[1:] or ["__init__"]
    return ".".join(parts[:2]) if ".".join(parts[:2]) in RANK else parts[0]


@cache
def imports():
    """Each module of ours with each that it imports, even lazily or only for its types."""
    paths = {".".join(p.relative_to(SOURCE).with_suffix("").parts): p for p in SOURCE.rglob("*.py")}
    found = set()
    for module, path in paths.items():
        for node in ast.walk(ast.parse(path.read_text())):
            if isinstance(node, ast.ImportFrom) and node.level:
                base = resolve_name(
                    "." * node.level + (node.module or ""), module.rpartition(".")[0]
                )
                for alias in node.names:
                    targets = [f"{base}.{alias.name}", f"{base}.{alias.name}.__init__", base]
                    found.add(
                        (module, next((t for t in targets if t in paths), f"{base}.__init__"))
                    )
    return sorted(found)


def allowed(module, target):
    own, other = package_of(module), package_of(target)
    if "kernel" in (own, other):  # its own modules read files and run the command
        return other.startswith("kernel") or other == "_version"
    return own == other or RANK[other] < RANK[own] or RANK[other] == RANK[own] == len(LAYERS) - 1


def test_imports_point_toward_the_kernel():
    assert len(imports()) > 300
    assert [pair for pair in imports() if not allowed(*pair)] == []


def test_there_is_no_circle():
    sorter = TopologicalSorter()
    for module, target in imports():
        sorter.add(module, target)
    try:
        sorter.prepare()
    except CycleError as error:
        pytest.fail(" <- ".join(error.args[1]))


def test_the_tools_import_names_that_exist():
    """Some of them need a package that the tests do not, so they are read and not run."""
    wanted = [
        (node.module, alias.name)
        for path in ROOT.glob("tools/*.py")
        for node in ast.walk(ast.parse(path.read_text()))
        if isinstance(node, ast.ImportFrom) and node.module.startswith("boardproof")
        for alias in node.names
    ]
    assert wanted
    for module, name in wanted:
        assert hasattr(import_module(module), name) or import_module(f"{module}.{name}")


def test_the_manual_names_source_files_that_exist():
    packages = "|".join(path.name for path in (SOURCE / "boardproof").glob("[a-z]*/"))
    text = "".join(page.read_text() for page in [*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md")])
    names = re.findall(rf"`((?:{packages})/[a-z_/.]*)`", text)
    assert names
    assert [name for name in names if not (SOURCE / "boardproof" / name).exists()] == []


def test_the_rule_can_fail():
    assert not allowed("boardproof.kernel.data", "boardproof.prover.proof.log")
    assert not allowed("boardproof.kernel.statement.model", "boardproof.kernel.evidence.steps")
    assert not allowed("boardproof.render.svg", "boardproof.prover.proof.log")
    assert not allowed("boardproof.running.proving", "boardproof.cli.main")
