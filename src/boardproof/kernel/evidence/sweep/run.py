"""The ending "sweep": which rows are swept, and in what order."""

from collections.abc import Sequence
from typing import NamedTuple

from ...data import Json, fields, integers, table
from ...errors import Rejected
from ...statement.model import Model, Threshold
from ...statement.rows import Row, definition
from ..cases import Case, results
from ..loops import Engine
from ..refutation import Checker, Watched
from ..steps import Proof
from ..unfolding import gates_under, unfolded
from .table import Table


class Job(NamedTuple):
    """To tally the assignments that satisfy the rows, or if `best`, for the greatest entry."""

    rows: Sequence[Row]
    order: list[int]
    measure: list[int]
    best: bool


def swept(
    checker: Checker, model: Model, spec: Json, measure: Sequence[int], best: bool
) -> dict[int, int]:
    if "along" in table(spec, "sweep"):
        along = _each_once(fields(spec, "sweep", "along")["along"], model.placement_variables)
        rows, gates = unfolded_rows(model, measure)
        return _tally(checker, Job(rows, with_gates(along, gates), list(measure), best))
    fields(spec, "proof", "steps order rows")
    proof = Proof(model, counting=False)
    proof.replay(checker.folder, spec["steps"])
    if proof.symmetric:
        raise Rejected("sweep: it cannot follow a symmetry step")
    order, extra = _each_once(spec["order"], proof.variables), proof.earlier(spec["rows"])
    if len(set(spec["rows"])) < len(extra):
        raise Rejected("sweep: a row is listed twice")
    rows = [proof.rows[i] for i in proof.essential] + extra
    return _tally(checker, Job(rows, order, list(measure), best))


def _each_once(order: Json, variables: int) -> list[int]:
    if sorted(integers(order, "order")) != list(range(1, variables + 1)):
        raise Rejected("sweep: the order must take every variable once")
    return list(order)


def unfolded_rows(model: Model, measure: Sequence[int]) -> tuple[list[Row], dict[Threshold, int]]:
    """The unfolded rows after the definitions of the gates that still matter, and those gates."""
    kept = unfolded(model)
    gates = gates_under({*measure, *(x for literals, _ in kept for x in literals)}, model)
    rows = [
        row for (inputs, k), gate in gates.items() for row in definition(gate, (inputs, None, k))
    ]
    return rows + [(literals, None, least) for literals, least in kept], gates


def with_gates(along: Sequence[int], gates: dict[Threshold, int]) -> list[int]:
    """The placement variables in this order, and each gate as soon as its inputs have come."""
    place = {x: at for at, x in enumerate(along)}
    for (inputs, _), gate in gates.items():
        place[gate] = max((place[abs(x)] for x in inputs), default=-1)
    return sorted(place, key=lambda x: (place[x], x))


def _tally(checker: Checker, job: Job) -> dict[int, int]:
    watched = checker.engine if isinstance(checker.engine, Watched) else Watched(checker.engine)
    shared = shared_by(job, watched.engine)
    [(pairs, compiled)] = results(checker.spread, sweep_case, shared, checker.folder, [None])
    watched.compiled |= compiled  # wherever the case ran
    return {value: int(number, 16) for value, number in pairs}


def shared_by(job: Job, engine: Engine) -> tuple[Job, Engine]:
    """What a sweep's one case depends on, written alike however the rows were built."""
    rows = [(tuple(literals), weights and tuple(weights), k) for literals, weights, k in job.rows]
    return job._replace(rows=rows), engine


def sweep_case(shared: tuple[Job, Engine], case: Case) -> Json:
    job, engine = shared
    entries = Table(*job, case.folder.limits)
    while not finished(entries):
        entries.decide(engine)
    return outcome(entries)


def finished(entries: Table) -> bool:
    return not entries or entries.decided == len(entries.order)


def outcome(entries: Table) -> Json:
    if not finished(entries):
        raise Rejected("sweep: it has not finished")
    return [(value, hex(number)) for value, number in entries.tally().items()], entries.compiled
