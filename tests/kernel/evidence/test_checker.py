"""A result is recalled only for the very computation that gave it."""

import ast

import pytest
from support.running import ROOT

from boardproof.kernel.evidence import journal
from boardproof.kernel.evidence.cases import Case
from boardproof.kernel.evidence.checker import Checker, finish
from boardproof.kernel.evidence.journal import EARLIER_RUN, Journal
from boardproof.kernel.folder import Folder

RUNS = []


def adding(numbers, checker):
    RUNS.append(list(numbers))
    yield "begun"
    return sum(numbers)


def multiplying(numbers, checker):
    yield "begun"
    return numbers[0] * numbers[1]


def within_budget(shared, case):
    RUNS.append(case.data)
    return shared + case.data if case.data <= case.budget else None


@pytest.fixture
def checker(tmp_path):
    RUNS.clear()
    return Checker(Folder(tmp_path), journal=Journal(tmp_path))


def test_the_work_is_done_once_for_each_function_and_job(checker):
    jobs = [(adding, [2, 3]), (adding, [2, 3]), (adding, [2, 4]), (multiplying, [2, 3])]
    assert [finish(checker.stepwise(*job)) for job in jobs] == [5, 5, 6, 6]
    assert (RUNS, checker.rests_on) == ([[2, 3], [2, 4]], set())


def test_changing_a_job_while_it_runs_changes_nothing(checker):
    numbers = [2, 3]
    handle = checker.stepwise(adding, numbers)
    next(handle)
    numbers.pop()
    assert finish(handle) == finish(checker.stepwise(adding, [2, 3])) == 5


def test_a_case_that_was_cut_short_is_run_again(checker):
    def run(budget):
        cases = [Case(data, checker.folder, budget=budget) for data in (1, 5)]
        return list(checker.results(within_budget, 10, cases))

    assert (run(2), run(9), RUNS) == ([11, None], [11, 15], [1, 5, 5])


def test_a_result_of_an_earlier_run_is_named_and_one_of_another_checker_ignored(
    checker, monkeypatch
):
    finish(checker.stepwise(adding, [2, 3]))
    later = Checker(checker.folder, journal=Journal(checker.folder.path))
    assert (finish(later.stepwise(adding, [2, 3])), later.rests_on) == (5, {EARLIER_RUN})
    monkeypatch.setattr(journal, "checker_version", lambda: b"another")
    finish(later.stepwise(adding, [2, 3]))
    assert len(RUNS) == 2


def test_nothing_outside_the_kernel_can_make_an_entry():
    for path in (ROOT / "src" / "boardproof").rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text())) if "kernel" not in path.parts else ():
            if isinstance(node, ast.ImportFrom) and (node.module or "").endswith("journal"):
                assert "Entry" not in [alias.name for alias in node.names], path
            assert not (isinstance(node, ast.Attribute) and node.attr == "journal"), path
