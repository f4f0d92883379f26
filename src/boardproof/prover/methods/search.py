"""The kernel's search, which is run here once: the check that follows finds its cases done."""

from contextlib import closing

from ...accelerator.engine import fastest
from ...kernel.errors import Rejected
from ...kernel.evidence.cases import Case
from ...kernel.evidence.combine import Need
from ...kernel.evidence.search.cases import Totals, search_case
from ...kernel.evidence.search.tables import Constraints
from ...kernel.evidence.search.tree import Branch
from ...kernel.statement.rows import Sum
from ..method import (
    Bound,
    Events,
    Goal,
    Request,
    Standing,
    Tallied,
    Tallying,
    Witness,
    Work,
    for_each_target,
)
from ..plans import SECOND
from ..scheduler import Entrant, race
from ..searching.estimate import estimating, hunting
from ..searching.running import outcomes
from ..searching.setup import Pruning, Setup, setup_memory, setup_work
from ..searching.tree import Tree, first_cases

OVERRUN, LEAST_BUDGET = 30, 2 * SECOND  # a case is split again after so many times its share
FAIR_SAMPLE = 30  # cases, which weigh as much as the first estimate
QUICK = 1000  # work
PATIENCE = 10  # times its work so far, which a search for any solution is taken to need yet


def run(goal: Goal, standing: Standing) -> Events:
    def refuting(score: int) -> Events:
        found = yield from tallying(goal, Request(standing.target, Sum(), Need.EMPTINESS))
        if found is not None and found.example is not None:
            yield Witness(found.example)
        elif found is not None:
            yield Bound(score, lambda: found.evidence)

    return for_each_target(refuting, standing)


def tallying(goal: Goal, request: Request) -> Tallying:
    if request.need == Need.GREATEST:
        return None  # a search prunes by rows, so it needs the value to be fixed by one
    model = request.analysis.model
    yield Work(0, left=setup_work(model), memory=setup_memory(model))
    try:
        constraints = Constraints(model)
    except Rejected:  # a kind of connectivity that it cannot follow
        return None
    setup = Setup(request.analysis, constraints, request.measure, request.need == Need.EMPTINESS)
    yield Work(setup.work)
    events = _search(goal, setup)
    return (yield from _hopeful(events, setup.work) if _is_a_find(goal, setup) else events)


def _is_a_find(goal: Goal, setup: Setup) -> bool:
    """Then there is likely to be a solution, unlike when one must beat the best so far."""
    return setup.one_will_do and not goal.objective


def _hopeful(events: Tallying, spent: int) -> Tallying:
    """A search may meet a solution at any time, so its size is only a bound on what is left."""
    with closing(events):
        while True:
            try:
                event = next(events)
            except StopIteration as end:
                found: Tallied | None = end.value
                return found
            if isinstance(event, Work):
                spent += event.amount
                event = event._replace(left=min(event.left or 0, PATIENCE * spent))
            yield event


def _search(goal: Goal, setup: Setup) -> Tallying:
    """The ways of pruning race, each probed only while it seems the cheapest."""
    folder = goal.checker.folder
    estimate = yield from race(
        Entrant(estimating(setup, each, folder)) for each in setup.prunings()
    )
    if estimate is None:
        return None
    pruning, visit_work = estimate.pruning, setup.visit_work(estimate.pruning)
    if estimate.example is not None:
        return _solved(setup, pruning, estimate.example)
    work, probe = estimate.visits * visit_work, setup.walker(pruning, fastest, estimate.visits)

    if _is_a_find(goal, setup):
        example = yield from hunting(setup, pruning, folder, work)
        if example is not None:
            return _solved(setup, pruning, example)

    def is_quick(branch: Branch) -> bool:
        visits = int(QUICK / visit_work) + 1
        return search_case(probe, Case(branch, folder, budget=visits)) is not None

    root = Tree(estimate.root)
    cases = first_cases(root, probe, work, is_quick)
    share = work / len(cases)
    yield Work(len(cases) * setup.case_work, left=work)

    walker = setup.walker(pruning, goal.checker.loop, estimate.visits)
    budget = int(max(LEAST_BUDGET, OVERRUN * share) / visit_work) + 2
    totals, done, total_work = Totals(setup.tables, setup.scale), 0, 0.0
    for tree, outcome, waiting in outcomes(goal, walker, cases, int(share), budget):
        if outcome is not None:
            if setup.one_will_do and outcome["example"] is not None:
                return _solved(setup, pruning, outcome["example"])
            totals.add(tree.branch, outcome["leaves"])
            tree.visits = outcome["visits"]
        spent = setup.case_work + visit_work * (budget if outcome is None else tree.visits)
        done, total_work = done + 1, total_work + spent
        average = (total_work + FAIR_SAMPLE * share) / (done + FAIR_SAMPLE)
        yield Work(int(spent), left=waiting * average)
    return Tallied(totals.tally(), setup.evidence(pruning, root))


def _solved(setup: Setup, pruning: Pruning, sites: list[int]) -> Tallied:
    """All that is wanted of the tally is that it has an entry."""
    example = setup.placement(sites)
    value = setup.measure.value(setup.model.values(example))
    return Tallied({value: 1}, setup.evidence(pruning, Tree(Branch())), example)
