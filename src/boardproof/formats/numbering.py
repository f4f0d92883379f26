"""The user's own names for a graph's vertices, in place of the numbers that the kernel takes."""

from collections.abc import Sequence
from typing import Any

from ..kernel.data import Json, shown
from ..kernel.errors import BadInput

LISTS = ("in", "not", "barred", "ends")  # the keys whose value may be a list of squares
TABLES = ("givens", "regions", "placement")  # and those that have one for each name


class Numbering:
    def __init__(self, nodes: Sequence[Any]) -> None:
        self.numbers = {_key(node): number for number, node in enumerate(nodes, 1)}

    def numbered(self, value: Json, key: str = "") -> Json:
        """Part of a problem or a question, with each vertex that it names given by number."""
        if not self.numbers or key == "graph":
            return value
        if key == "at":
            return self.site(value)
        if type(value) is dict:
            return {k: self.numbered(v, "in" if key in TABLES else k) for k, v in value.items()}
        if type(value) is list and key in (*LISTS, "walls"):
            return list(map(self.site, value))
        if type(value) is list:
            return [self.numbered(member, "in" if key == "any" else "") for member in value]
        return value

    def site(self, value: Json) -> Json:
        """A vertex, written as `[label]` or as the label alone; or an edge, as a pair of those."""
        if type(value) is list and len(value) == 1 and _key(value[0]) in self.numbers:
            return [self.numbers[_key(value[0])]]
        if _key(value) in self.numbers:
            return [self.numbers[_key(value)]]
        if type(value) is list and len(value) == 2:
            return list(map(self.site, value))
        raise BadInput(f"{shown(value)} is not a vertex of this graph")


def _key(node: Any) -> Any:
    """A node that is a tuple or a frozen set has become a list in plain data."""
    if isinstance(node, frozenset):
        node = sorted(node)
    if isinstance(node, list | tuple):
        return tuple(map(_key, node))
    return repr(node) if isinstance(node, dict) else node
