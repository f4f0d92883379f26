"""Tallies by the kernel's sweep, in whichever of a few orders promises to end first."""

from ...kernel.evidence.combine import Need
from ...kernel.evidence.sweep.evidence import Sweep
from ...kernel.evidence.sweep.run import job_of
from ...kernel.statement.rows import Row
from ..analysis.lemmas import derive_lemmas
from ..method import Goal, Request, Tallied, Tallying, Work
from ..proof.log import Log
from ..proof.steps import steps_text
from ..scheduler import Entrant, race
from ..sweeping.orders import Order
from ..sweeping.setup import literals_in, prepared
from ..sweeping.trials import Forecast, Run, trial

GROWTH = 0.5  # of a table's logarithm with each bit of a frontier, at the least
LEMMAS = 60_000  # the work of loading the LP solver to look for them
LEMMAS_FOR_A_LITERAL = 30
NEXT_ORDER = 20_000  # each order is tried only if the better ones have this much more work left


class _Way(Entrant[Tallied]):
    """All ways give the same tally, so it matters only which has the least left to do."""

    @property
    def priority(self) -> float:
        return self.left


def tallying(goal: Goal, request: Request) -> Tallying:
    ways = [_in_any_order(goal, request, Sweep(along=[]), [])]
    if request.need == Need.WHOLE and not request.analysis.model.connections:
        ways.append(_with_lemmas(goal, request))
    return race(_Way(way) for way in ways)


def _with_lemmas(goal: Goal, request: Request) -> Tallying:
    """Rows such as "exactly one here", where the problem says only "at most", narrow the table."""
    model = request.analysis.model
    work = LEMMAS + LEMMAS_FOR_A_LITERAL * literals_in(model)
    yield Work(0, 4 * work)
    log = Log(model)
    lemmas = derive_lemmas(log, request.analysis, may_refute=False)
    if not lemmas:
        return None
    yield Work(work)
    evidence, derived = Sweep([], steps_text(log.steps), lemmas), [log.rows[i - 1] for i in lemmas]
    return (yield from _in_any_order(goal, request, evidence, derived))


def _in_any_order(goal: Goal, request: Request, evidence: Sweep, derived: list[Row]) -> Tallying:
    """The evidence lacks only its order."""
    model = request.analysis.model
    constraints, orders = yield from prepared(model, request.measure, GROWTH, derived)
    rivals: list[Forecast] = []

    def along(order: Order, rank: int) -> Tallying:
        whole = evidence._replace(along=order.along)
        run = Run(goal, job_of(constraints, whole, request.measure, request.need != Need.WHOLE))
        forecast = Forecast(run, order.frontiers, rank)
        ended = yield from trial(run, forecast, rivals, goal.settings.limits)
        return run.tallied(model, whole) if ended else None

    ways = (_Way(along(order, rank), left=rank * NEXT_ORDER) for rank, order in enumerate(orders))
    return (yield from race(ways))
