"""Laying a certificate out for the Lean checker, with the kernel's grounding as a hint."""

import json
from pathlib import Path

from ..kernel.data import Json, items, table
from ..kernel.folder import CERTIFICATE, EVIDENCE, Folder
from ..kernel.limits import Limits
from ..kernel.statement.measures import read_measure
from ..kernel.statement.problem import ground
from ..store.certificates import evidence_files


def lay_out(folder: Folder, place: Path) -> None:
    """Fill `place` as lean/Main.lean wants it. The claim and the evidence go as they are."""
    claim = folder.certificate()
    question = table(claim["question"], "question")
    parts = items(question.get("parts"), "parts") if question.get("ask") == "all" else [(claim, "")]
    hints = [_hints(claim | table(*part), claim["format"], folder.limits) for part in parts]
    (place / "hints.json").write_text(json.dumps(hints))
    (place / CERTIFICATE).write_bytes(folder.read(CERTIFICATE))
    (place / "evidence.json").write_bytes(folder.read(EVIDENCE))
    (place / "files").mkdir()
    for name in evidence_files(folder):
        folder.open(name).close()  # this refuses a name that would lead out of either folder
        with (place / "files" / name).open("wb") as file:
            file.writelines(folder.chunks(name))


def _hints(part: Json, version: int, limits: Limits) -> Json:
    """The gates and rows, in the order that gives them their ids, and the forms that they took."""
    question = table(part["question"], "question")
    if question.get("ask") == "formula":
        return None  # its checker builds an automaton of its own
    model, conditions, _ = ground(part["problem"], limits, version)
    if question.get("ask") == "evaluate":
        return None  # Lean works from the specification alone
    for key in ("measure", "by"):
        read_measure(question.get(key, "pieces"), f"question.{key}", conditions)
    cliques = [conditions.attacks.cliques(kind.moves) for kind in model.kinds]
    return {
        "gates": list(model.gates),
        "rows": list(model.rows),
        "connections": model.connections,
        "cliques": cliques,
        "reduces": version >= 3,
    }
