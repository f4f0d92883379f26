"""`label.json`: what an author says about a certificate. No checker reads it."""

import json
from collections.abc import Mapping
from os.path import lexists
from pathlib import Path
from typing import NamedTuple

from ...kernel.data import Json, quoted, table
from ...kernel.errors import BoardproofError
from ...kernel.folder import Folder
from ...kernel.limits import DEFAULT_LIMITS
from ...store.certificates import LABEL
from ...store.outputs import is_sealed, write_file
from ..display import read_display

LIMITS = DEFAULT_LIMITS._replace(record=100_000)
LONGEST = 1000  # characters in one field


class Label(NamedTuple):
    source: str = ""
    note: str = ""
    refutes: str = ""  # what the source states, if the certificate is said to be an erratum
    order: int | None = None  # its place in its script
    script: str = ""
    display: Mapping[str, Json] = {}  # as in a problem file
    fault: str = ""  # why the label is ignored


def read_label(folder: Path) -> Label:
    """The folder's label. A missing or malformed one says nothing, and is no error."""
    if not lexists(folder / LABEL):
        return Label()
    try:
        data = table(Folder(folder, LIMITS).json(LABEL), LABEL)
        display = data.get("display", {})
        read_display(display)
    except BoardproofError as error:
        return Label(fault=str(error))
    order = data.get("order")
    refutes = _text(data["refutes"]) if "refutes" in data else ""
    source, note, script = (
        _text(data[key]) if data.get(key) else "" for key in ("source", "note", "script")
    )
    return Label(source, note, refutes, order if type(order) is int else None, script, display)


def record_display(folder: Path, display: Mapping[str, Json]) -> None:
    """Keep how a problem looks beside its certificate. A label of the author's own is left be."""
    label: dict[str, Json] = {}
    if lexists(folder / LABEL):
        if not is_sealed(folder / LABEL):
            return
        label = Folder(folder, LIMITS).json(LABEL)
        del label["seal"]
    if label.get("display", {}) != display:
        members = json.dumps(label | {"display": display}, ensure_ascii=False).removesuffix("}")
        write_file(folder / LABEL, f"{members},\n", "label")


def _text(value: Json) -> str:
    text = " ".join(value.split()) if type(value) is str else quoted(value)
    return text if len(text) <= LONGEST else text[:LONGEST] + "…"
