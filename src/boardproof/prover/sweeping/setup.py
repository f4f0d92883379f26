"""What comes before any sweep of a model: its constraints, and a few orders to try."""

from collections.abc import Generator, Sequence

from ...kernel.evidence.sweep.run import Constraints, constraints_of
from ...kernel.statement.model import Model
from ...kernel.statement.rows import Row, Sum
from ..analysis.linear import gained_by_unfolding
from ..method import Event, Work
from ..plans import SECOND
from .orders import Order, Orders
from .trials import VARIABLE, VISIT

ORDERS = 4  # that are tried, beside the best one backwards
READING = 1  # the work for each literal of finding the constraints, and scoring the board's order
WHOLE_SETUP = 3  # the same, up to the first stage
BYTES_FOR_A_LITERAL = 300
DOUBT = SECOND  # the most work that is expected from the frontier of the board's order alone


def literals_in(model: Model) -> int:
    """About as many as a sweep will have to index."""
    stated = sum(len(literals) + 4 for literals, _, _ in (*model.rows, *model.gates))
    return stated + gained_by_unfolding(model)


def prepared(
    model: Model, measure: Sum, growth: float, derived: Sequence[Row] = ()
) -> Generator[Event, None, tuple[Constraints, list[Order]]]:
    """Until a trial says more, the table's logarithm is taken as `growth` times the frontier."""
    literals = literals_in(model)
    least = WHOLE_SETUP * literals + VARIABLE * model.placement_variables
    yield Work(len(model.rows) // 10, least, memory=BYTES_FOR_A_LITERAL * literals)
    constraints = constraints_of(model, measure, derived)
    orders = Orders(model, constraints)
    visits = sum(2 ** min(growth * bits, 99) for bits in orders.plain.frontiers)
    left = least + min(VISIT * visits, DOUBT + 10 * least)
    yield Work(READING * literals, left)
    return constraints, (yield from orders.best(ORDERS, left))
