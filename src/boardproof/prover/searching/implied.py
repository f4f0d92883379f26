"""Rows that a search can prune by, where the statement has them only by implication."""

from itertools import chain

from ...kernel.statement.rows import Row, at_least, at_most
from ..proof.log import Log


def derive_needs(log: Log, rows: list[Row]) -> list[int]:
    """Weaken clauses to "one of these pieces is placed", and return the new rows' ids.

    Each "all of" gate gives way to a piece among its inputs. So where pieces block, "some piece
    attacks this square along a clear line" becomes "some piece is in line with it".
    """
    model, ids = log.model, []
    last, thresholds = model.placement_variables, list(model.gates)

    def piece_for(literal: int) -> int | None:
        """A placement variable that is true whenever the literal is."""
        if literal >= -last:
            return literal if 0 < literal <= last else None
        inputs, _, least = thresholds[-literal - last - 1]
        return next((-x for x in inputs if least == 1 and -last <= x < 0), None)

    for row in rows:
        literals, _, least = row
        pieces = {x: piece for x in literals if least == 1 and (piece := piece_for(x))}
        gates = [x for x in pieces if x < 0]
        if gates and len(pieces) == len(literals) and row in log.ids:
            premises = [log.ids[row]]
            for gate in gates:
                size = len(thresholds[-gate - last - 1][0])
                implied = at_least([-gate, pieces[gate]], 1)
                premises.append(log.derive(implied, [log.if_false(-gate)], None, size))
            need = at_least(set(pieces.values()), 1)
            if need not in log.ids:
                ids.append(log.derive(need, premises, None, len(literals)))
    return ids


def derive_total(log: Log) -> list[int]:
    """Add up the caps on each kind's number, since a search's bounds use the room that is left."""
    model, caps = log.model, {}
    kinds = range(len(model.kinds))
    armies = {at_most(model.pieces([kind], range(model.squares)), 0)[0] for kind in kinds}
    for row in sorted((row for row in model.rows if row[0] in armies), key=lambda row: row[2]):
        caps[row[0]] = row  # the tightest comes last
    total = at_least(chain(*caps), sum(least for _, _, least in caps.values()))
    if len(caps) < len(kinds) or total in log.ids:
        return []
    return [log.derive(total, [log.ids[row] for row in caps.values()])]
