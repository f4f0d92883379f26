"""The scheduler, with methods made up for the purpose."""

import sys
from types import SimpleNamespace

import pytest

from boardproof import All, Count, Find, Max, Min, Problem, Rejected, load
from boardproof.api.proving import prove_with
from boardproof.kernel.evidence.checker import Checker, finish
from boardproof.kernel.folder import Folder
from boardproof.kernel.limits import DEFAULT_LIMITS
from boardproof.prover.method import Bound, Witness, Work
from boardproof.prover.plans import SECOND, Entry, Plan
from boardproof.prover.proof.evidence import refutation
from boardproof.prover.proof.steps import Clause
from boardproof.prover.questions import solve
from boardproof.prover.scheduler import Entrant, race
from boardproof.prover.settings import Settings
from boardproof.runtime.progress import Progress
from boardproof.store.workspace import Workspace

ROOKS = Max(Problem("3x3", "rook", "non-attacking"))
LAST = Entry("cdcl", 1e-9)


def working(name, log, steps, estimates=False):
    for step in range(steps):
        yield Work(SECOND if step else 0, (steps - step) * SECOND if estimates else None)
        log.append(name)
    return name


def test_those_that_cannot_tell_take_turns_by_their_shares():
    log = []
    entrants = [Entrant(working("a", log, 30), 3), Entrant(working("b", log, 30), 1)]
    assert finish(race(entrants)) == "a"
    assert log.count("b") == 10


def test_one_that_can_tell_waits_for_the_others_shares_and_then_runs_to_its_end():
    log = []
    entrants = [Entrant(working("a", log, 20, True), 4), Entrant(working("b", log, 99), 1)]
    assert finish(race(entrants)) == "a"
    assert "".join(log) == "b" * 5 + "a" * 20


def test_a_race_reports_just_the_work_that_was_done_and_closes_the_losers():
    loser = working("b", [], 99)
    events = list(race([Entrant(working("a", [], 4, True)), Entrant(loser)]))
    assert sum(event.amount for event in events) == 7 * SECOND
    assert next(loser, "closed") == "closed"


@pytest.fixture
def method(monkeypatch):
    def add(run):
        name = f"boardproof.prover.methods.{run.__name__}"
        monkeypatch.setitem(sys.modules, name, SimpleNamespace(run=run))

    return add


def answer(*entries, question=ROOKS, jobs=1):
    return prove_with(question, None, Settings(jobs=jobs, plan=Plan(entries, entries)))


def test_only_a_better_solution_changes_the_standing(method):
    scores = []

    @method
    def offering(goal, standing):
        for placement in ({1, 5}, {1, 2, 3}, {9}, {1, 5, 9}):
            yield Witness(frozenset(placement))
            scores.append(standing.score)

    result = answer(Entry("offering"), LAST)
    assert (scores, result.solutions) == ([2, 2, 2, 3], [{"rook": [(1, 1), (2, 2), (3, 3)]}])


@pytest.mark.parametrize("question", [ROOKS, Count(load("queens", n=6))])
def test_a_method_that_runs_apart_can_settle_the_goal(method, question):
    @method
    def endless(goal, standing):
        while True:
            yield Work(SECOND)

    result = answer(Entry("endless"), LAST._replace(apart=True), question=question, jobs=2)
    assert result.answer == (3 if question is ROOKS else 4)


def test_a_limit_stops_one_method_and_is_named_if_none_is_left(method):
    @method
    def wide(goal, standing):
        yield Work(1)
        raise DEFAULT_LIMITS.refusal("width", "the table")

    assert answer(Entry("wide"), LAST).answer == 3
    result = answer(Entry("wide"))
    assert result.status == "unknown" and "width=" in result.reason


def test_a_method_that_would_pass_the_memory_limit_gives_way(method):
    @method
    def hungry(goal, standing):
        yield Work(1, memory=1 << 50)
        raise NotImplementedError

    assert answer(Entry("hungry"), LAST).answer == 3
    result = answer(Entry("hungry"))
    assert result.status == "unknown" and "memory=" in result.reason


def reports(question, tmp_path, plan=None):
    told, settings = [], Settings(timeout=600, jobs=1, plan=plan)
    means = Workspace(tmp_path), settings, Progress(False, told.append), Checker(Folder(tmp_path))
    solve(question.problem.data, question.data, *means)
    return told


def test_a_false_bound_is_never_reported(method, tmp_path):
    @method
    def lying(goal, standing):
        yield Bound(1, lambda: refutation([Clause([], [1], None)]))

    with pytest.raises(Rejected):
        reports(ROOKS, tmp_path, Plan([Entry("lying"), LAST], []))


GUARDS = Problem("7x7", "queen", "dominating")


@pytest.mark.parametrize(
    ("question", "true"),
    [
        (Min(GUARDS), 4),
        (All(Count(load("queens", n=6)), Min(GUARDS), report=2), 4),
        (All(Count(load("queens")), Min(GUARDS), report=1), None),
        (All(Min(GUARDS)), None),
        (Find(GUARDS, exactly="min"), None),
        (Count(GUARDS, exactly="min"), None),
    ],
)
def test_bounds_are_reported_only_on_the_answer(question, true, tmp_path):
    told = reports(question, tmp_path)
    assert bool(told) == bool(true)
    assert all(known.lower <= true <= (known.upper or true) for known in told)
