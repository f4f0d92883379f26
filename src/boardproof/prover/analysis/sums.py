"""Bounds by counting: a sum of rows that leaves no room for one more piece."""

from collections.abc import Mapping, Sequence
from math import floor
from typing import NamedTuple

from ...kernel.statement.model import Model
from ...kernel.statement.rows import Row, at_least, at_most, contradictory
from ..proof.log import Log
from .analysis import Analysis
from .packing import Packing, total

SCALES = (1, 2, 12, 1 << 20, 1 << 40)  # small multipliers first: they make short certificates
TOLERANCE = 1e-6


class RowSum(NamedTuple):
    """At most `most` of the literals are true, by these multiples of rows."""

    literals: Sequence[int]
    most: int
    rows: dict[Row, int]
    scale: int = 1  # the multiple of the row that asks for more

    @property
    def row(self) -> Row:
        return at_most(self.literals, self.most)

    @property
    def more(self) -> Row:
        return at_least(self.literals, self.most + 1)

    def holds(self, cube: Sequence[int] = ()) -> bool:
        """Whether the kernel will agree, given that the cube's literals are true."""
        terms = [(self.more, self.scale), *self.rows.items()]
        return contradictory(terms, [-x for x in cube])

    def premises(self, analysis: Analysis, log: Log, earlier: "Sums") -> list[int]:
        """The ids of the rows, each of which is the analysis's or is shown by an earlier sum."""
        for row in self.rows:
            if row in earlier and row not in log.ids:
                found = earlier[row]
                ids = found.premises(analysis, log, earlier)
                log.derive(row, ids, [*found.rows.values()], found.scale)
        return [analysis.derive(row, log) for row in self.rows]

    def refute(
        self, analysis: Analysis, log: Log, earlier: "Sums", cube: Sequence[int] = ()
    ) -> None:
        """In a log whose model asks for more, derive the clause that rules out the cube."""
        ids = [log.ids[self.more], *self.premises(analysis, log, earlier)]
        log.clause([-x for x in cube], ids, [self.scale, *self.rows.values()])


Sums = Mapping[Row, RowSum]  # by the row that each shows


def greedy_sum(packing: Packing, rows: list[Row], wanted: Sequence[int]) -> RowSum:
    """Cover the wanted pieces with caps, or else pack disjoint rows that need unwanted ones."""
    free = {-x for x in wanted}
    if min(wanted, default=0) > 0 and len(free) == len(wanted):
        caps = packing.cover(wanted)
        return RowSum(wanted, total(caps), {cap.row: 1 for cap in caps if cap.row})
    packed: dict[Row, int] = {}
    for literals, _, least in rows:
        if free.issuperset(literals) and least <= len(set(literals)) == len(literals):
            free.difference_update(literals)
            packed[literals, None, least] = 1
    return RowSum(wanted, len(wanted) - sum(least for _, _, least in packed), packed)


def dual_sum(
    wanted: Sequence[int], most: int, duals: dict[Row, float], cube: Sequence[int] = ()
) -> RowSum | None:
    """A relaxation's multipliers made whole, if they then show the bound inside the cube."""
    for scale in SCALES[-2:] if cube else SCALES:
        times = {row: n for row, y in duals.items() if (n := round(y * scale))}
        if (found := RowSum(wanted, most, times, scale)).holds(cube):
            return found
    return None


def covering_cliques(model: Model, size: int) -> list[list[int]] | None:
    """At most `size` sets, each holding at most one piece, that cover every unbarred square."""
    packing = Analysis(model).packing
    banned = {x for cap in packing.caps if not cap.most for x in cap.members}
    free = [x for x in range(1, model.placement_variables + 1) if x not in banned]
    caps = packing.partitions(free, 2)[0]
    if len(caps) <= size:
        return [sorted(-x for x in cap.row[0]) if cap.row else list(cap.members) for cap in caps]
    from ..backends.highs import Relaxation

    relaxation = Relaxation(packing.rows, model.placement_variables)
    relaxation.want(free)
    optimum = relaxation.solve()
    found = (
        None if optimum is None else dual_sum(free, floor(optimum + TOLERANCE), relaxation.duals())
    )
    if found is None or found.scale != 1 or found.most > size:
        return None
    cliques = [sorted(-x for x in row[0]) for row in found.rows if row[2] == len(row[0]) - 1]
    cliques += [[x] for x in sorted(set(free).difference(*cliques))]
    return cliques if len(cliques) <= size else None
