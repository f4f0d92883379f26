"""One model, and what is known about it. Each fact is worked out when it is first wanted."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import islice

from ...kernel.statement.model import Model
from ...kernel.statement.rows import Row
from ..proof.log import Log
from .components import component_labels
from .gate_free import GateFree
from .packing import Packing


class Analysis:
    def __init__(self, model: Model, base: "Analysis | None" = None) -> None:
        self.model, self._base = model, base

    def restricted(self, model: Model) -> "Analysis":
        """The analysis of a model that has this one's rows, and then more."""
        return self if len(model.rows) == len(self.model.rows) else Analysis(model, self)

    def measuring(self, literals: Iterable[int]) -> "Analysis":
        """An analysis whose rows also tie the gates among these literals to the placement."""
        gates = [x for x in literals if abs(x) > self.model.placement_variables]
        if not gates:
            return self
        other = Analysis(self.model, self)
        other.gate_free = self.gate_free.with_gates(gates)
        return other

    @cached_property
    def gate_free(self) -> GateFree:
        if self._base is None:
            return GateFree(self.model)
        added = islice(self.model.rows, len(self._base.model.rows), None)
        return self._base.gate_free.with_rows(added)

    @cached_property
    def packing(self) -> Packing:
        """That of the rows which are stated without gates."""
        rows, last = self.model.rows, self.model.placement_variables
        known = len(self._base.model.rows) if self._base else 0
        added = [r for r in islice(rows, known, None) if r[0] and max(-r[0][0], r[0][-1]) <= last]
        return self._base.packing.with_rows(added) if self._base else Packing(added)

    @cached_property
    def linear_rows(self) -> list[Row]:
        """The packing's rows and the unfolded clauses."""
        return list(dict.fromkeys([*self.packing.rows, *self.gate_free.unfolded]))

    def derive(self, row: Row, log: Log) -> int:
        """The id of one of `linear_rows` in a log of this model, or of a restriction of it.

        The steps that derive the row are added, unless the log has it.
        """
        if row in log.ids or row in self.packing.grown:
            return self.packing.justify(row, log)
        return self.gate_free.derive(row, log)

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
