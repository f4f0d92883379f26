"""Rows that a search can prune by, where the statement has them only by implication."""

from itertools import chain

from ...kernel.statement.model import Model
from ...kernel.statement.rows import Row, at_least, at_most
from ..analysis.analysis import Analysis
from ..analysis.lemmas import derive_lemmas
from ..proof.log import Log


def derive_full_caps(log: Log, analysis: Analysis) -> list[int]:
    """Such as one queen in every row. A lemma that would only join the circuit is left out."""

    def has_shape(row: Row) -> bool:
        literals, _, least = row
        return least == len(literals) or min(literals) > 0 or max(literals) < 0

    ids = derive_lemmas(log, analysis, may_refute=False)
    return [number for number in ids if has_shape(log.rows[number - 1])]


def may_have_full_caps(model: Model, with_total: bool) -> bool:
    """Whether the caps may have to be full. Not if some even spread of pieces leaves them room.

    That test is far cheaper than the linear program which would find the full ones. The cap on
    all the pieces is considered only `with_total`.
    """
    thinnest, densest, last = 0.0, 1.0, model.placement_variables
    for literals, weights, least in model.rows:
        if weights is not None or not literals:
            continue
        most = len(literals) - least
        is_need = 1 <= literals[0] <= literals[-1] <= last
        is_cap = -last <= literals[0] <= literals[-1] <= -1 and (with_total or len(literals) < last)
        if is_need:
            thinnest = max(thinnest, least / len(literals))
        elif is_cap and at_least([-x for x in literals], most) not in model.rows:  # known if full
            densest = min(densest, most / len(literals))
    return thinnest >= densest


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
        inputs, weights, least = thresholds[-literal - last - 1]
        if least != 1 or weights is not None:
            return None
        return next((-x for x in inputs if -last <= x < 0), None)

    for row in rows:
        literals, weights, least = row
        if least != 1 or weights is not None:
            continue
        pieces = {x: piece for x in literals if (piece := piece_for(x))}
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
    armies = {at_most(model.variables_of(kind), 0)[0] for kind in kinds}
    stated = [row for row in model.rows if row[1] is None and row[0] in armies]
    for row in sorted(stated, key=lambda row: row[2]):
        caps[row[0]] = row  # the tightest comes last
    total = at_least(chain(*caps), sum(least for _, _, least in caps.values()))
    if len(caps) < len(kinds) or total in log.ids:
        return []
    return [log.derive(total, [log.ids[row] for row in caps.values()])]


def derive_counts(log: Log) -> list[int]:
    """From a bound on the total weight of all the pieces, one on their number."""
    ids, everything = [], range(1, log.model.placement_variables + 1)
    whole = (at_least(everything, 0)[0], at_most(everything, 0)[0])
    for row in log.model.rows:
        literals, weights, least = row
        if weights is not None and literals in whole:
            # Each true literal gives at most `unit`, and the heavier ones their excess besides.
            unit = max(weights) if literals[0] > 0 else min(weights)
            excess = sum(weight - unit for weight in weights if weight > unit)
            count = at_least(literals, (least - excess + unit - 1) // unit)
            if count[2] > 0 and count not in log.ids:
                ids.append(log.derive(count, [log.ids[row]], None, unit))
    return ids
