"""Imports point toward the kernel."""

import ast
import re
from importlib import import_module
from importlib.util import resolve_name

from support.running import ROOT

SOURCE = ROOT / "src"
LIBRARIES = ("formats", "prover", "render", "theorems")


def layer(module):
    """Lower layers know nothing of higher ones, and the four libraries nothing of each other."""
    parts = module.split(".")[1:] or ["__init__"]
    if parts[0] == "kernel":
        return {"statement": 1, "proof": 2}.get(parts[-2] if len(parts) > 2 else "", 0), "kernel"
    if parts[0] in ("store", "runtime", "_version"):
        return 4, parts[0]
    if parts[0] in LIBRARIES:
        return 5, parts[0]
    return {"api": 6, "claims": 7}.get(parts[0], 8), ""


def imports():
    for path in SOURCE.rglob("*.py"):
        module = ".".join(path.relative_to(SOURCE).with_suffix("").parts)
        for node in ast.walk(ast.parse(path.read_text())):
            if isinstance(node, ast.ImportFrom):
                name = resolve_name(
                    "." * node.level + (node.module or ""), module.rpartition(".")[0]
                )
                yield from (
                    (module, f"{name}.{a.name}" if not node.module else name) for a in node.names
                )
            elif isinstance(node, ast.Import):
                yield from ((module, alias.name) for alias in node.names)


def allowed(module, target):
    (rank, part), (other_rank, other_part) = layer(module), layer(target)
    if part == other_part == "kernel":
        return not (rank == 1 and other_rank == 2)
    return (
        other_rank < rank
        or target == "boardproof._version"
        or (rank, part) == (other_rank, other_part)
    )


def test_imports_point_toward_the_kernel():
    ours = [pair for pair in imports() if pair[1].startswith("boardproof")]
    assert len(ours) > 300
    assert [pair for pair in ours if not allowed(*pair)] == []


def test_the_store_imports_only_the_kernel():
    targets = {target for module, target in imports() if module.startswith("boardproof.store")}
    assert {name.split(".")[1] for name in targets if "boardproof" in name} == {"kernel", "store"}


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
    assert [pair for pair in wanted if not hasattr(import_module(pair[0]), pair[1])] == []


def test_the_page_on_theorems_names_files_that_exist():
    names = re.findall(r"`(theorems/[\w/.]*)`", (ROOT / "docs/theorems.md").read_text())
    assert names
    assert [name for name in names if not (SOURCE / "boardproof" / name).exists()] == []


def test_the_rule_can_fail():
    assert not allowed("boardproof.kernel.data", "boardproof.prover.proof.log")
    assert not allowed("boardproof.kernel.statement.model", "boardproof.kernel.proof.rows")
    assert not allowed("boardproof.render.svg", "boardproof.prover.proof.log")
    assert not allowed("boardproof.api.proving", "boardproof.cli.main")
