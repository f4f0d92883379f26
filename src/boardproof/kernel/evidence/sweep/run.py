"""Running a sweep: which constraints are swept, and in what order."""

from collections.abc import Generator, Iterable, Sequence
from copy import copy
from typing import NamedTuple

from ...data import Json
from ...errors import Rejected
from ...statement.model import Model
from ...statement.rows import Row, Sum, definition
from ..checker import Checker, finish
from ..steps import Proof
from ..unfolding import gates_under, unfolded
from .evidence import Sweep
from .frontiers import Graph, graph_of
from .program import Job, Pruning
from .table import Table


class Constraints(NamedTuple):
    """They say just what a model says."""

    rows: list[Row]  # the definitions of the gates, and then the unfolded rows
    gates: dict[Row, int]  # those that still matter
    graphs: list[Graph]


class Layer(NamedTuple):
    """How a table stands after a stage."""

    decided: int  # variables
    entries: int
    words: int  # in each entry
    visits: int  # the entries that have met a variable, in all
    instructions: int  # the length of the stage's program


class Swept(NamedTuple):
    tally: dict[int, int]
    example: list[int]  # if only the best counts, the true variables of one best solution


def swept(
    checker: Checker, model: Model, evidence: Sweep, measure: Sum, best: bool
) -> dict[int, int]:
    if evidence.objective:
        _require_unreachable(checker, model, evidence)
        return {}
    if evidence.floor and not best:
        raise Rejected("sweep: with a floor it gives only the greatest entry of a tally")
    found: Swept = finish(sweeping(checker, _job(checker, model, evidence, measure, best)))
    if evidence.floor and not found.tally:
        raise Rejected("sweep: no solution reaches its floor")
    return found.tally


def _require_unreachable(checker: Checker, model: Model, evidence: Sweep) -> None:
    """Sweep the other rows, with this one's left side as the measure and its right as the floor."""
    if evidence.objective > len(model.rows):
        raise Rejected(f"sweep: there is no row {evidence.objective}")
    literals, weights, least = row = list(model.rows)[evidence.objective - 1]
    evidence = evidence._replace(floor=least)
    job = _job(checker, _without(model, [row]), evidence, Sum(literals, weights), best=True)
    if finish(sweeping(checker, job)).tally:
        raise Rejected("sweep: a solution reaches its objective")


def _without(model: Model, rows: Iterable[Row | None]) -> Model:
    other, dropped = copy(model), set(rows)
    other.rows = {row: None for row in model.rows if row not in dropped}
    return other


def _job(checker: Checker, model: Model, evidence: Sweep, measure: Sum, best: bool) -> Job:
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
        _require_each_once(evidence.along, proof.variables)
        rows = [proof.rows[i] for i in proof.essential] + derived
        graphs = [Graph(c.nodes, c.links) for c in model.connections if c.circuit is None]
        return Job(rows, evidence.along, measure.at_least(0), best, graphs)
    if any(abs(x) > model.variables for literals, _, _ in derived for x in literals):
        raise Rejected("sweep: it cannot follow a row with a defined variable")
    _require_each_once(evidence.along, model.placement_variables)
    return job_of(constraints_of(model, measure, derived), evidence, measure, best)


def _require_each_once(order: Sequence[int], variables: int) -> None:
    if sorted(order) != list(range(1, variables + 1)):
        raise Rejected("sweep: the order must take every variable once")


def constraints_of(model: Model, measure: Sum, derived: Sequence[Row] = ()) -> Constraints:
    """A connection is followed in place of its circuit.

    A part of a product has every connection, but a circuit only as unfolded rows, if at all. So
    there the rows decide.
    """
    followed = [c for c in model.connections if c.circuit is None or c.circuit in model.rows]
    model = _without(model, [connection.circuit for connection in followed])
    graphs = [graph_of(connection, model) for connection in followed]
    kept = [*unfolded(model), *derived]
    read = {*measure.literals, *(x for row in kept for x in row[0])}
    gates = gates_under(read.union(*(graph.literals() for graph in graphs)), model)
    definitions = [half for row, gate in gates.items() for half in definition(gate, row)]
    return Constraints(definitions + kept, gates, graphs)


def job_of(constraints: Constraints, evidence: Sweep, measure: Sum, best: bool) -> Job:
    rows, gates, graphs = constraints
    pruning = None
    if evidence.floor:
        prices = tuple(evidence.prices) or (0,) * len(rows)
        if len(prices) != len(rows) or any(price < 0 for price in prices):
            raise Rejected(f"sweep: it needs {len(rows)} prices, none of them negative")
        pruning = Pruning(evidence.floor, evidence.scale, prices)
    return Job(rows, with_gates(evidence.along, gates), measure.at_least(0), best, graphs, pruning)


def with_gates(along: Sequence[int], gates: dict[Row, int]) -> list[int]:
    """The placement variables in this order, and each gate as soon as its inputs have come."""
    place = {x: at for at, x in enumerate(along)}
    for (inputs, _, _), gate in gates.items():
        place[gate] = max((place[abs(x)] for x in inputs), default=-1)
    return sorted(place, key=lambda x: (place[x], x))


def sweeping(checker: Checker, job: Job) -> Generator[Layer, None, Swept]:
    """A handle on a sweep, which its holder can advance by one stage at a time, or drop."""
    rows = [(tuple(literals), weights and tuple(weights), k) for literals, weights, k in job.rows]
    job = job._replace(rows=rows, order=tuple(job.order))  # alike, however they were built
    pairs, example = yield from checker.stepwise(_sweep, job)
    return Swept({int(value, 16): int(number, 16) for value, number in pairs}, example)


def _sweep(job: Job, checker: Checker) -> Generator[Layer, None, Json]:
    table = Table(job, checker)
    while not table.finished:
        table.advance()
        yield Layer(table.decided, len(table), table.shape.size, table.visits, table.instructions)
    floor = job.pruning.floor if job.pruning else 0
    tally = [(hex(value), hex(number)) for value, number in table.tally().items() if value >= floor]
    return tally, table.example()
