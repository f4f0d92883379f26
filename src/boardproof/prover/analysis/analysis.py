"""One model, and what is known about it. Each fact is worked out when it is first wanted."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import islice

from ...kernel.statement.model import Model
from ...kernel.statement.rows import Sum
from .components import component_labels
from .linear import LinearRows, linear_size
from .packing import Packing


class Analysis:
    def __init__(self, model: Model, base: "Analysis | None" = None) -> None:
        self.model, self._base = model, base
        self._linear: dict[tuple[int, ...], LinearRows] = {}

    def restricted(self, model: Model) -> "Analysis":
        """The analysis of a model that has this one's rows, and then more."""
        return self if len(model.rows) == len(self.model.rows) else Analysis(model, self)

    @cached_property
    def size(self) -> int:
        """About how many literals the linear rows have. Work and memory are estimated by it."""
        return linear_size(self.model)

    def linear(self, objective: Iterable[Sum]) -> LinearRows:
        """The model as linear rows, among which the objective's gates stay."""
        last = self.model.placement_variables
        gates = tuple(x for part in objective for x in part.literals if abs(x) > last)
        if gates not in self._linear:
            self._linear[gates] = LinearRows(self.model, gates)
        return self._linear[gates]

    @cached_property
    def packing(self) -> Packing:
        """That of the rows which are stated without gates."""
        rows, last = self.model.rows, self.model.placement_variables
        known = len(self._base.model.rows) if self._base else 0
        added = [r for r in islice(rows, known, None) if r[0] and max(-r[0][0], r[0][-1]) <= last]
        return self._base.packing.with_rows(added) if self._base else Packing(added)

    @cached_property
    def component_of(self) -> list[int]:
        """A label for each variable, shared by those that a gate, clause or clique ties together.

        Counting each component on its own, such as each colour for bishops, lets a solver bound
        it once and for all.
        """
        model = self.model
        ties: list[Sequence[int]] = [
            (*literals, gate) for (literals, _, _), gate in model.gates.items()
        ]
        ties += [literals for literals, _, least in model.rows if least in (1, len(literals) - 1)]
        return component_labels(model.variables, ties)
