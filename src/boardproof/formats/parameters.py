"""A problem file's parameters, and putting their values wherever the kernel wants an integer.

A string is an expression only in a place that takes a number, so a kind or a region may share
a parameter's name. Anything malformed is left as it is, for the kernel to describe.
"""

import keyword
from collections.abc import Callable, Mapping

from ..kernel.data import Json, choice, integer, shown, table
from ..kernel.errors import BadInput
from ..kernel.statement.squares import COORDINATES
from .expressions import FUNCTIONS, evaluate

Reader = Callable[[Json, str], Json]
RANGES = ("exactly", "at-least", "at-most", "modulo")
NUMBERS = (
    *RANGES,
    "coordinate",
    "lines",
    "min-squares",
    "leaps",
    "rides",
    "copies",
    "weight",
    "at",
    "ends",
    "times",
)


def parameter_values(defaults: Json, given: Mapping[str, int]) -> dict[str, int]:
    """Each parameter's value: the one given, or its default in terms of earlier ones."""
    table(defaults, "parameters")
    for title in given:
        if not defaults:
            raise BadInput(f"unknown parameter {shown(title)}; this problem has none")
        choice(title, "parameters", defaults, "parameter")
    values: dict[str, int] = {}
    for title, default in defaults.items():
        where = f"parameters.{require_parameter_name(title)}"
        if title not in given and type(default) is str:
            default = evaluate(default, values, where)
        values[title] = integer(given.get(title, default), where)
    return values


def require_parameter_name(title: str) -> str:
    if not (title.isascii() and title.isidentifier()):
        raise BadInput(f"parameter {shown(title)}: a name has only letters, digits and _")
    if keyword.iskeyword(title) or title in FUNCTIONS:
        raise BadInput(f"parameter {shown(title)}: that name is taken")
    return title


class Substitution:
    """Each method takes one sort of value and its path, and returns it with no expression left."""

    def __init__(self, values: Mapping[str, int]) -> None:
        self.values = values

    def numbers(self, value: Json, where: str) -> Json:
        if type(value) is str:
            return evaluate(value, self.values, where)
        return members(value, where, self.numbers)

    def selector(self, value: Json, where: str) -> Json:
        if type(value) is list:
            return self.numbers(value, where)
        readers = {"not": self.selector, "any": self._selectors}
        return _keys(value, where, readers | dict.fromkeys(COORDINATES, self.numbers), _unchanged)

    def board(self, value: Json, where: str) -> Json:
        numbers = ("size", "hex", "triangle", "walls", "givens")
        readers = {
            "graph": self._graph,
            "barred": self.selector,
            "regions": self._selectors,
            "weights": self.statement,
        }
        return _keys(value, where, readers | dict.fromkeys(numbers, self.numbers), _unchanged)

    def statement(self, value: Json, where: str) -> Json:
        """Pieces, rules, a condition or a measure."""
        if type(value) is list:
            return members(value, where, self.statement)
        readers = {"in": self.selector, "tile": self.tile} | dict.fromkeys(NUMBERS, self.numbers)
        return _keys(value, where, readers, self.statement)

    def tile(self, value: Json, where: str) -> Json:
        """Its cells, or the sides in a name such as "rectangle:1xk"."""
        if type(value) is not str:
            return self.numbers(value, where)
        family, _, sides = value.partition(":")
        if family not in ("rectangle", "square") or not sides:
            return value
        return f"{family}:" + "x".join(str(self.numbers(side, where)) for side in sides.split("x"))

    def _graph(self, value: Json, where: str) -> Json:
        return _keys(value, where, {"labels": _unchanged}, self.numbers)

    def _selectors(self, value: Json, where: str) -> Json:
        return members(value, where, self.selector)


def members(value: Json, where: str, read: Reader) -> Json:
    """A list or table with each of its members read."""
    if type(value) is list:
        return [read(item, f"{where}[{number}]") for number, item in enumerate(value, 1)]
    return _keys(value, where, {}, read)


def _keys(value: Json, where: str, readers: Mapping[str, Reader], other: Reader) -> Json:
    if type(value) is not dict:
        return value
    return {key: readers.get(key, other)(item, f"{where}.{key}") for key, item in value.items()}


def _unchanged(value: Json, where: str) -> Json:
    return value
