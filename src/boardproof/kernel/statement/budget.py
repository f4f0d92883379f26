"""The limit on the work of grounding, so that a short file cannot ask for a huge model."""

from ..data import Json, require_small
from ..limits import Limits

NAME_COST = 1000  # of each kind, region and condition, which keeps them to some thousands


class Budget:
    """Counts literals made and squares visited. The geometry and the model charge it."""

    def __init__(self, limits: Limits) -> None:
        self.limits, self.spent = limits, 0

    def charge(self, work: int) -> None:
        self.spent += work
        if self.spent > self.limits.grounded:
            raise self.limits.refusal("grounded", "the grounded problem")

    def foresee(self, work: int) -> None:
        """Refuse now what would be refused later, when it is charged bit by bit."""
        self.limits.require("grounded", self.spent + work, "the grounded problem")


def require_readable(spec: Json, where: str, limits: Limits) -> None:
    """Refuse a problem or a question that is too deep or too long even to read through."""
    values = [spec]
    for value in values:
        if type(value) in (list, dict):
            limits.require("grounded", 8 * (len(values) + len(value)), f"{where}: its length")
            values += value.values() if type(value) is dict else value
    require_small(spec, where, limits)
