"""Saying how a problem's drawings were read."""

from ...kernel.data import Json, printable, shown
from ...kernel.statement.words import counted
from .grids import size_in_words

MOST_LISTED = 12  # skipped lines
GLOSSES = {
    "wall": "wall (no square; stops riders)",
    "barred": "barred (takes no piece)",
}


def in_words(read_as: Json) -> list[str]:
    """A line for each drawing: its size, each mark's meaning and count, and what was skipped."""
    if read_as is None:
        return []
    if "vertices" in read_as:
        vertices = counted(read_as["vertices"], "vertex", "vertices")
        said = [f"a graph of {vertices} and {counted(read_as['edges'], 'edge')}"]
    else:
        regions = [mark for mark in read_as["marks"] if mark["meaning"] == "region"]
        others = [_explained(mark) for mark in read_as["marks"] if mark["meaning"] != "region"]
        sizes = ", ".join(f"{mark['count']} {shown(mark['mark'])}" for mark in regions)
        said = [size_in_words(read_as) + ("" if "size" in read_as else ", of hexagonal cells")]
        if "top_label" in read_as:
            said.append(f"row 1 is the top row, labelled {shown(read_as['top_label'])}")
        if regions:
            said.append(f"{counted(len(regions), 'region')}: {sizes}")
        if others:
            said.append(", ".join(others))
    if skipped := read_as["skipped"]:
        lines = ", ".join(map(str, skipped[:MOST_LISTED])) + ("…" if skipped[MOST_LISTED:] else "")
        said.append(f"skipped {'lines' if skipped[1:] else 'line'} {lines}")
    line = f"read {read_as['source']} ({read_as['format']}) as {'; '.join(said)}"
    return [printable(line), *in_words(read_as.get("regions"))]


def _explained(mark: Json) -> str:
    spelt = shown(mark["mark"]) if mark["mark"].strip() else "empty"
    return f"{mark['count']} {spelt} as {GLOSSES.get(mark['meaning'], mark['meaning'])}"
