"""The evidence of a sweep."""

from collections.abc import Sequence
from typing import NamedTuple

from ...data import Json, fields, integers, table
from ...folder import File, file_name


class Sweep(NamedTuple):
    """The names of the fields are the keys in a certificate, but for `as_stated`."""

    along: Sequence[int]  # the order of the placement variables
    steps: File | None = None
    rows: Sequence[int] = ()  # the ids of derived rows, which narrow the table
    as_stated: bool = False  # format 1: no gate is unfolded, and the order has every variable

    def files(self) -> list[File]:
        return [] if self.steps is None else [self.steps]


def read_sweep(spec: Json) -> Sweep:
    as_stated = "along" not in table(spec, "sweep")
    if as_stated:
        order = fields(spec, "sweep", "steps order rows")["order"]
    else:
        order = fields(spec, "sweep", "along", "steps rows")["along"]
    steps = file_name(spec["steps"]) if "steps" in spec else None
    return Sweep(integers(order, "order"), steps, integers(spec.get("rows", []), "rows"), as_stated)
