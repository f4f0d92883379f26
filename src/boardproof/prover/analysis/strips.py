"""Sums of rows over the strips of a wrapped board, rounded since pieces come in whole numbers."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import chain, combinations

from ...kernel.statement.model import Model
from ...kernel.statement.rows import Row, at_least
from ..proof.log import Derivation
from .geometry import cells_of


def strip_sums(model: Model, rows: Iterable[Row]) -> dict[Row, Derivation]:
    """Even sums of the rows that differ only along one axis, then of those sums along the next.

    Two neighbouring ranks of a 21×21 torus hold 10 kings at most, and so the board holds 105.
    """
    cells, last = [(), *cells_of(model)], model.placement_variables
    axes = range(len(model.board.size))
    plain = [row for row in rows if row[0] and not row[1] and max(map(abs, row[0])) <= last]
    summed = {tuple(axes): plain}  # for some axes, rows that have been summed along the others
    derivations: dict[Row, Derivation] = {}
    for kept in (kept for size in reversed(axes) for kept in combinations(axes, size)):
        place = [tuple(cell[axis] for axis in kept) if cell else () for cell in cells]
        strips = defaultdict[object, list[Row]](list)
        for wider in summed:
            for row in summed[wider] if len(wider) == len(kept) + 1 and {*kept} < {*wider} else ():
                literals, _, least = row
                shadow = frozenset(place[abs(x)] for x in literals)
                strips[wider, shadow, len(literals), least, literals[0] > 0].append(row)
        sums = dict(found for strip in strips.values() if (found := _even_sum(strip)))
        summed[kept] = list(sums)
        derivations = sums | derivations
    return derivations


def _even_sum(rows: Sequence[Row]) -> tuple[Row, Derivation] | None:
    """The sum of rows that hold every one of their literals equally often, divided by that."""
    counts = Counter(chain.from_iterable(literals for literals, _, _ in rows))
    times = max(counts.values())
    if times != min(counts.values()):
        return None
    least = -(-sum(least for _, _, least in rows) // times)
    return at_least(counts, least), Derivation(Counter[Row | int](rows), times)
