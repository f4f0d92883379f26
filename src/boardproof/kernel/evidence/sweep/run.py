"""Running a sweep: which rows are swept, and in what order."""

from collections.abc import Generator, Sequence
from typing import NamedTuple

from ...data import Json
from ...errors import Rejected
from ...statement.model import Model
from ...statement.rows import Row, Sum, definition
from ..checker import Checker, finish
from ..steps import Proof
from ..unfolding import gates_under, unfolded
from .evidence import Sweep
from .table import Table


class Job(NamedTuple):
    """To tally the assignments that satisfy the rows, or if `best`, for the greatest entry."""

    rows: Sequence[Row]
    order: Sequence[int]
    measure: Row  # its terms, with any right side
    best: bool


class Size(NamedTuple):
    """Of the table, after a variable has been decided."""

    entries: int
    words: int  # in each entry


class Swept(NamedTuple):
    tally: dict[int, int]
    example: list[int]  # if only the best counts, the true variables of one best solution


def swept(
    checker: Checker, model: Model, evidence: Sweep, measure: Sum, best: bool
) -> dict[int, int]:
    found: Swept = finish(sweeping(checker, job_of(checker, model, evidence, measure, best)))
    return found.tally


def job_of(checker: Checker, model: Model, evidence: Sweep, measure: Sum, best: bool) -> Job:
    if any(connection.circuit is None for connection in model.connections):
        raise Rejected("sweep: it cannot follow connectivity")
    derived: list[Row] = []
    if evidence.steps is not None or evidence.rows or evidence.as_stated:
        proof = Proof(model, counting=False)
        proof.replay(checker.folder, evidence.steps or b"")
        if proof.symmetric:
            raise Rejected("sweep: it cannot follow a symmetry step")
        derived = proof.earlier(list(evidence.rows))
        if len(set(evidence.rows)) < len(derived):
            raise Rejected("sweep: a row is listed twice")
    if evidence.as_stated:
        rows = [proof.rows[i] for i in proof.essential] + derived
        return Job(rows, _each_once(evidence.along, proof.variables), measure.at_least(0), best)
    if any(abs(x) > model.variables for literals, _, _ in derived for x in literals):
        raise Rejected("sweep: it cannot follow a row with a defined variable")
    rows, gates = unfolded_rows(model, measure, derived)
    along = _each_once(evidence.along, model.placement_variables)
    return Job(rows, with_gates(along, gates), measure.at_least(0), best)


def _each_once(order: Sequence[int], variables: int) -> Sequence[int]:
    if sorted(order) != list(range(1, variables + 1)):
        raise Rejected("sweep: the order must take every variable once")
    return order


def unfolded_rows(
    model: Model, measure: Sum, derived: Sequence[Row] = ()
) -> tuple[list[Row], dict[Row, int]]:
    """The unfolded rows after the definitions of the gates that still matter, and those gates."""
    kept = [*unfolded(model), *derived]
    gates = gates_under({*measure.literals, *(x for row in kept for x in row[0])}, model)
    return [half for row, gate in gates.items() for half in definition(gate, row)] + kept, gates


def with_gates(along: Sequence[int], gates: dict[Row, int]) -> list[int]:
    """The placement variables in this order, and each gate as soon as its inputs have come."""
    place = {x: at for at, x in enumerate(along)}
    for (inputs, _, _), gate in gates.items():
        place[gate] = max((place[abs(x)] for x in inputs), default=-1)
    return sorted(place, key=lambda x: (place[x], x))


def sweeping(checker: Checker, job: Job) -> Generator[Size, None, Swept]:
    """A handle on a sweep, which its holder can advance by one variable at a time, or drop."""
    rows = [(tuple(literals), weights and tuple(weights), k) for literals, weights, k in job.rows]
    job = job._replace(rows=rows, order=tuple(job.order))  # alike, however they were built
    pairs, example = yield from checker.stepwise(_sweep, job)
    return Swept({value: int(number, 16) for value, number in pairs}, example)


def _sweep(job: Job, checker: Checker) -> Generator[Size, None, Json]:
    table = Table(job.rows, job.order, Sum(*job.measure[:2]), job.best, checker.folder.limits)
    while table and table.decided < len(job.order):
        table.decide(checker.loop)
        yield Size(len(table), table.shape.entry)
    return [(value, hex(number)) for value, number in table.tally().items()], table.example()
