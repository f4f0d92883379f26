"""The evidence of a sweep."""

from collections.abc import Sequence
from typing import NamedTuple

from ...data import Json, fields, integer, integers, table
from ...folder import File, file_name


class Sweep(NamedTuple):
    """The names of the fields are the keys in a certificate, but for `as_stated`."""

    along: Sequence[int]  # the order of the placement variables
    steps: File | None = None
    rows: Sequence[int] = ()  # the ids of derived rows, which narrow the table
    as_stated: bool = False  # format 1: no gate is unfolded, and the order has every variable
    floor: int = 0  # the greatest value is at least this
    objective: int = 0  # or else: no solution of the other rows reaches the row of this number
    prices: Sequence[int] = ()  # of the swept rows, by which a state is seen to fall short
    scale: int = 1  # the price of a unit of the measure

    def files(self) -> list[File]:
        return [] if self.steps is None else [self.steps]


def read_sweep(spec: Json) -> Sweep:
    as_stated = "along" not in table(spec, "sweep")
    if as_stated:
        order = fields(spec, "sweep", "steps order rows")["order"]
    else:
        order = fields(spec, "sweep", "along", "steps rows floor objective prices scale")["along"]
    return Sweep(
        along=integers(order, "order"),
        steps=file_name(spec["steps"]) if "steps" in spec else None,
        rows=integers(spec.get("rows", []), "rows"),
        as_stated=as_stated,
        floor=integer(spec.get("floor", 0), "sweep.floor", 0),
        objective=integer(spec.get("objective", 0), "sweep.objective", 0),
        prices=integers(spec.get("prices", []), "sweep.prices"),
        scale=integer(spec.get("scale", 1), "sweep.scale", 1),
    )
