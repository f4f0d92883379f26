"""The kernel's search, which is run here once: the check that follows finds its cases done."""

from collections.abc import Generator, Sequence
from fractions import Fraction
from itertools import islice
from random import Random

from ...kernel.certificate.answers import as_answer
from ...kernel.data import Json
from ...kernel.evidence.cases import Case
from ...kernel.evidence.combine import Need, burnside, fixed_by
from ...kernel.evidence.kinds import Burnside
from ...kernel.evidence.search.cases import Branch, Walker, add_ways, search_case
from ...kernel.evidence.search.evidence import Search
from ...kernel.evidence.search.run import whole_numbers
from ...kernel.folder import Folder
from ...kernel.statement.model import Placement
from ...kernel.statement.rows import repeated
from ..analysis.analysis import Analysis
from ..method import (
    MOST_ELEMENTS,
    Bound,
    Counted,
    Event,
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
from ..proof.steps import steps_text
from ..searching.estimate import estimates
from ..searching.setup import Setup
from ..searching.tree import Tree, first_cases, symmetries_needed

MOST_VARIABLES = 1500
OVERRUN, LEAST_BUDGET = 30, 2 * SECOND  # a case is split again after so many times its share
FAIR_SAMPLE = 30  # cases, from which the work of all is judged
PROBES = 40_000  # work, to estimate a small search
PROBING = 4  # times its work, so that it takes only a share of a turn
QUICK = 1000  # work


def run(goal: Goal, standing: Standing) -> Events:
    if goal.analysis.model.placement_variables <= MOST_VARIABLES:
        yield from _count(goal) if goal.counting else _best(goal, standing)


def tallying(goal: Goal, request: Request) -> Tallying:
    if request.analysis.model.placement_variables > MOST_VARIABLES:
        return None
    emptiness = request.need == Need.EMPTINESS
    measure = () if emptiness else repeated(request.measure.at_least(0))[0]
    events = searching(goal, request.analysis, measure, emptiness)
    while True:
        try:
            event = next(events)
        except StopIteration as end:
            return Tallied(*end.value)
        if isinstance(event, Witness):
            nothing = Search(b"", [], [], [], [], [], 0, [])
            return Tallied({0: 1}, nothing, event.placement)
        yield event


def _best(goal: Goal, standing: Standing) -> Events:
    def refuting(score: int) -> Events:
        _, evidence = yield from searching(goal, standing.target, (), one_will_do=True)
        yield Bound(score, lambda: evidence)

    return for_each_target(refuting, standing)


def _count(goal: Goal) -> Events:
    question, analysis = goal.question, goal.analysis
    group, measure = (
        question.group,
        repeated(question.by.parts[0].at_least(0))[0] if question.by else (),
    )
    if question.sizes or (group and group.order > MOST_ELEMENTS):
        return
    # Each further element of the group is set up too, and that is announced before any search.
    yield Work((group.order - 1 if group else 0) * (PROBES + _setting_up(analysis)))
    ways, evidence = yield from searching(goal, analysis, measure)
    if not group:
        yield Counted(as_answer(question, ways), evidence)
        return
    tallies, searches = [ways], [evidence]
    for element in islice(group.elements(), 1, None):  # the first leaves everything as it is
        fixed = analysis.restricted(fixed_by(analysis.model, *element))
        ways, evidence = yield from searching(goal, fixed, measure)
        tallies.append(ways)
        searches.append(evidence)
    yield Counted(as_answer(question, burnside(tallies)), Burnside(searches))


def searching(
    goal: Goal,
    analysis: Analysis,
    measure: Sequence[int],
    one_will_do: bool = False,
) -> Generator[Event, None, tuple[dict[int, int], Search]]:
    """If `one_will_do`, a solution is yielded as a witness, and the search must then be dropped."""
    yield Work(_setting_up(analysis))
    setup, announced = Setup(analysis, measure, one_will_do), 0.0
    folder = Folder(goal.workspace.path, goal.settings.limits)
    for estimate in estimates(setup, folder):
        if one_will_do and estimate.example is not None:
            yield Witness(_placement(setup, estimate.example))
        yield Work(PROBING * estimate.spent + int(min(estimate.work - announced, 1e30)))
        announced = estimate.work

    nanoseconds = setup.nanoseconds(estimate.pruning)
    search = setup.search(estimate.pruning, int(estimate.work * 1000 / nanoseconds))
    root, ways = Tree(setup.root), dict[int, Fraction]()

    def quick(branch: Branch) -> bool:
        visits = QUICK * 1000 // nanoseconds + 1
        return search_case(search, Case(branch, folder, budget=visits)) is not None

    cases = first_cases(root, search, estimate.work, quick)
    budget = int(max(LEAST_BUDGET, OVERRUN * estimate.work / len(cases)) * 1000 / nanoseconds) + 2
    done = 0
    work = 0.0
    for tree, outcome, known in _outcomes(goal, search, cases, budget, estimate.work):
        if one_will_do and outcome and outcome["example"] is not None:
            yield Witness(_placement(setup, outcome["example"]))
            raise RuntimeError("the search met a solution that is no better than the best")
        if outcome:
            add_ways(ways, setup.tables, tree.branch.weight, outcome["leaves"])
            tree.visits, done = outcome["visits"], done + 1
        work += (outcome["visits"] if outcome else budget) * nanoseconds / 1000
        if (whole := work * known / max(done, min(known, FAIR_SAMPLE))) > announced:
            yield Work(int(whole - announced))  # the estimate was too low
            announced = whole
    order = [*root.prefix_order()]
    return whole_numbers(ways), Search(
        steps=steps_text(setup.log.steps),
        rows=setup.rows,
        symmetries=[setup.elements[symmetry] for symmetry in symmetries_needed(root)],
        tree=[0 if spot is None else setup.order[spot] for spot, _ in order],
        order=setup.order,
        bounds=estimate.pruning.bounds,
        early=estimate.pruning.early,
        visits=[tree.visits for spot, tree in order if spot is None],
    )


def _outcomes(
    goal: Goal, search: Walker, trees: list[Tree], budget: int, work: float
) -> Generator[tuple[Tree, Json, int], None, None]:
    """Each case with its outcome, and the number of cases so far. One that overruns is split."""
    Random(0).shuffle(trees)  # so that the share of cases done is a fair share of the time
    checker, known, cost = goal.checker, len(trees), int(work / len(trees))
    while trees:
        branches = [tree.branch._replace(symmetries=()) for tree in trees]
        cases = [Case(branch, checker.folder, cost=cost, budget=budget) for branch in branches]
        smaller = []
        for tree, outcome in zip(trees, checker.results(search_case, search, cases), strict=True):
            yield tree, outcome, known
            if outcome is None:
                new = tree.grow(search)
                smaller += new
                known += len(new) - 1
        trees, cost = smaller, LEAST_BUDGET


def _setting_up(analysis: Analysis) -> int:
    model = analysis.model
    literals = sum(len(literals) + 3 for literals, _, _ in [*model.rows, *model.gates])
    return 10 * literals + 200 * len(model.gates)


def _placement(setup: Setup, spots: list[int]) -> Placement:
    return frozenset(setup.order[spot] for spot in spots)
