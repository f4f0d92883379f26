"""Arguments by counting that a picture can show: a cover by cliques, and a colouring."""

from math import gcd

from ...kernel.statement.model import Model
from ...kernel.statement.rows import at_least, at_most, contradictory
from ..bounding.program import MARGIN, Program
from .analysis import Analysis

SCALES = (*range(1, 13), 1 << 10, 1 << 24)  # of a colouring's weights: the smaller the clearer


def covering_cliques(model: Model, size: int) -> list[list[int]] | None:
    """At most `size` sets, each holding at most one piece, that cover every unbarred square."""
    packing = Analysis(model).packing
    banned = {x for cap in packing.caps if not cap.most for x in cap.members}
    free = [x for x in range(1, model.placement_variables + 1) if x not in banned]
    caps = packing.partitions(free, 2)[0]
    if len(caps) <= size:
        return [sorted(-x for x in cap.row[0]) if cap.row else list(cap.members) for cap in caps]
    from ..backends.highs import Relaxation

    rows = [cap.row for cap in packing.caps if cap.row and cap.most == 1]
    relaxation = Relaxation(Program(rows, {-x: 1 for x in free}))
    sum(relaxation.solving())
    chosen = [rows[index] for index, y in relaxation.duals().items() if y > 0.5]
    cliques = [sorted(-x for x in literals) for literals, _, _ in chosen]
    cliques += [[x] for x in sorted(set(free).difference(*cliques))]
    return cliques if len(cliques) <= size else None


def colouring(model: Model) -> list[int] | None:
    """A weight for each square that shows that there is no tiling, if there is such a weighting.

    The weights are the duals of the linear relaxation. Wherever the tiles lie, they cover more
    weight than the board has: on the mutilated chessboard each domino covers 0, and the board −2.
    Where the numbers of tiles are given, the argument may use those too.
    """
    from ..backends.highs import Relaxation

    rows = Analysis(model).packing.rows
    relaxation = Relaxation(Program(rows, {}))
    if (relaxation.violation() or 0) < MARGIN:
        return None
    duals = {rows[index]: y for index, y in relaxation.duals().items()}
    coverings = (model.covering(range(len(model.kinds)), s) for s in range(model.squares))
    pairs = [(at_most(sites, 1), at_least(sites, 1)) for sites in coverings]
    for cap, need in pairs:  # a square's two rows cancel, so only their difference counts
        if cap in duals and need in duals:
            common = min(duals[cap], duals[need])
            duals[cap] -= common
            duals[need] -= common
    unit = max(duals.values())
    for scale in SCALES:
        times = {row: round(y / unit * scale) for row, y in duals.items()}
        if contradictory(times.items()):
            # Squares with the same sites share their rows, and the first takes their weight.
            weights = [times.pop(cap, 0) - times.pop(need, 0) for cap, need in pairs]
            divisor = gcd(*weights)
            return [weight // divisor for weight in weights] if len(set(weights)) > 1 else None
    return None
