"""Rows sorted by their shape, as tables of sets. A *spot* is a placement variable's bit."""

from array import array
from collections import Counter
from collections.abc import Sequence
from itertools import accumulate

from ...statement.model import Model
from ...statement.rows import Row, repeated
from ..bits import Sets, members, ones
from .walk import MEASURE, ROW, Circuit, Node, Tables

Threshold = tuple[tuple[int, ...], int]  # at least so many of the literals, repeats counted


def unbarred(model: Model, rows: list[Row]) -> list[int]:
    """The placement variables but those negated in a row that needs all of its literals."""
    barred = {
        -x for literals, least in map(repeated, rows) if least == len(literals) for x in literals
    }
    return [x for x in range(1, model.placement_variables + 1) if x not in barred]


def _without(barred: set[int], threshold: Threshold) -> Threshold:
    literals, least = threshold
    if barred.isdisjoint(map(abs, literals)):
        return threshold
    true = sum(-x in barred for x in literals)
    return tuple(x for x in literals if abs(x) not in barred), least - true


def _afford(model: Model, sets: int, width: int) -> None:
    model.board.limits.require("stored", sets * width // 64, "the search's tables")


def tables_of(
    model: Model, stated: list[Row], order: list[int], measure: Sequence[int]
) -> tuple[Tables, Node]:
    """The tables, and the node with no piece. Placement variables not in the order are false."""
    size, barred = len(order), set(range(1, model.placement_variables + 1)).difference(order)
    rows = [_without(barred, repeated(row)) for row in stated]
    rows = [row for row in dict.fromkeys(rows) if row[1] > 0]
    counted, offset = _without(barred, (tuple(measure), 0))
    by_size = not counted or sorted(counted) in (sorted(order), sorted(-x for x in order))
    _afford(model, len(rows) + size + len(model.gates), size)
    bit = {variable: 1 << spot for spot, variable in enumerate(order)}
    everything = (1 << size) - 1
    caps: list[tuple[int, int]] = []  # at most so many of a set
    needs: list[tuple[int, int, int]] = []  # at least so many of a set, perhaps only if one is true
    others: list[Threshold] = []
    for literals, least in rows:
        true, false = (sum(bit.get(s * x, 0) for x in set(literals)) for s in (1, -1))
        if ones(true | false) < len(literals) or least > len(literals):
            others.append((literals, least))  # it has a gate or a repeat, or it cannot hold
        elif not true:
            caps.append((false, len(literals) - least))
        elif not false or ones(false) == least == 1:
            needs.append((true, least, false))
        else:
            others.append((literals, least))

    free = everything
    for spots, most in caps:
        free &= ~spots if most == 0 else everything
    room = min([size, *(most for spots, most in caps if not free & ~spots)])
    counts = [need for need in needs if not free & ~need[0] and not need[2]]
    needs = sorted(set(needs) - set(counts), key=lambda need: (ones(need[0]), need))
    width = max(size, len(needs))  # one for all sets, as each mix of widths is compiled anew
    _afford(model, 2 * width + sum(ones(spots) for spots, most in caps if 1 < most < room), width)
    keeps, meets, opens = [everything ^ (1 << spot) for spot in range(size)], [0] * size, [0] * size
    limits: list[list[tuple[int, int]]] = [[] for _ in order]
    tied = 0 if by_size else everything
    for spots, most in caps:
        for spot in members(spots) if 0 < most < room else ():
            tied |= spots
            keeps[spot] &= ~spots if most == 1 else everything
            limits[spot] += [(spots, most)] if most > 1 else []
    for number, (spots, _, trigger) in enumerate(needs):
        tied |= trigger
        for spot in members(spots):
            meets[spot] |= 1 << number
        for spot in members(trigger):
            opens[spot] |= 1 << number
    several = sum(1 << number for number, need in enumerate(needs) if need[1] > 1)
    wanted = sum(1 << number for number, need in enumerate(needs) if not need[2])
    tables = Tables(
        bit=Sets(width, bit.values()),
        keeps=Sets(width, keeps),
        cap_at=array("q", accumulate(map(len, limits), initial=0)),
        cap=Sets(width, [spots for own in limits for spots, _ in own]),
        most=array("q", [most for own in limits for _, most in own]),
        options=Sets(width, [spots for spots, _, _ in needs]),
        least=array("q", [least for _, least, _ in needs]),
        need_bit=Sets(width, [1 << number for number in range(len(needs))]),
        meets=Sets(width, meets),
        opens=Sets(width, opens),
        several=Sets(width, [several]),
        tied=Sets(width, [tied]),
        fewest=max([0, *(least for _, least, _ in counts)]),
        room=room,
        base=1 + max(size, len(counted)),
        start=-offset + size * (by_size and min(counted, default=0) < 0),
        step=1 if not by_size else 0 if not counted else 1 if counted[0] > 0 else -1,
        circuit=_circuit(model, barred, others, order, () if by_size else counted, width),
    )
    return tables, Node(0, free, (1 << len(needs)) - 1, wanted)


def _circuit(
    model: Model,
    barred: set[int],
    rows: list[Threshold],
    order: list[int],
    measure: Sequence[int],
    width: int,
) -> Circuit:
    """Gates are numbered on from the spots, in further blocks of as many as there are spots."""
    size, flattened, held = max(1, len(order)), 0, 0
    inputs = {gate: _without(barred, repeated(row)) for row, gate in model.gates.items()}
    cost: Counter[int] = Counter()  # how many gates lie under a variable, counted along each path
    plain: dict[int, tuple[int, ...]] = {}  # the gates that are "any of these spots", flattened
    for gate, (literals, least) in inputs.items():
        if least == 1 and all(x in plain or abs(x) not in inputs for x in literals):
            literals = plain[gate] = tuple({y for x in literals for y in plain.get(x, [x])})
            _afford(model, flattened := flattened + len(literals), 64)
            inputs[gate] = literals, 1
        cost[gate] = min(1 + sum(cost[abs(x)] for x in literals), len(inputs))
    tops = [(row, ROW) for row in sorted(rows, key=lambda row: sum(cost[abs(x)] for x in row[0]))]
    tops += [((tuple(measure), 0), MEASURE)] if measure else []

    place = {variable: (0, 1 << spot) for spot, variable in enumerate(order)}
    sums: list[tuple[Threshold, int, int]] = []
    for top, role in tops:
        new, pending = set[int](), [*top[0]]
        while pending:
            if (gate := abs(pending.pop())) not in place and gate not in new:
                new.add(gate)
                pending += inputs[gate][0]
        for gate in sorted(new):
            block, spot = divmod(len(place) - len(order), size)
            place[gate] = (2 + 2 * block, 1 << spot)
            sums.append((inputs[gate], *place[gate]))
        sums.append((top, role, 0))

    terms: list[Counter[tuple[int, int]]] = [Counter() for _ in sums]
    for own, ((literals, _), _, _) in zip(terms, sums, strict=True):
        for x, times in Counter(literals).items():
            own[place[abs(x)][0] + (x < 0), times] += place[abs(x)][1]
        _afford(model, held := held + 1 + len(own), width)
    return Circuit(
        least=array("q", [max(0, min(k, len(literals) + 1)) for (literals, k), _, _ in sums]),
        block=array("q", [block for _, block, _ in sums]),
        gate=Sets(width, [gate for _, _, gate in sums]),
        term_at=array("q", accumulate(map(len, terms), initial=0)),
        side=array("q", [side for own in terms for side, _ in own]),
        times=array("q", [times for own in terms for _, times in own]),
        literals=Sets(width, [literals for own in terms for literals in own.values()]),
        blocks=2 + len(place) // size,
    )
