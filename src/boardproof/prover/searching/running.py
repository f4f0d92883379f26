"""Running a search's cases through the kernel, and splitting those that turn out too large."""

from collections.abc import Generator
from random import Random

from ...kernel.data import Json
from ...kernel.evidence.cases import Case
from ...kernel.evidence.journal import key_of, pickled
from ...kernel.evidence.search.cases import Walker, search_case
from ..method import Goal
from .tree import Tree


def outcomes(
    goal: Goal, walker: Walker, trees: list[Tree], cost: int, budget: int
) -> Generator[tuple[Tree, Json, int], None, None]:
    """Each case with its outcome, and the number of cases that are still to come.

    A case that overruns its budget of visits has the outcome None, and is split. The kernel files
    no such result, so a note of it is kept for a later run, which then splits it at once.
    """
    Random(0).shuffle(trees)  # so that the share of cases done is a fair share of the time
    note = f"{goal.name}overran-{key_of(pickled(walker))[:16]}"
    overran, waiting = set[str](goal.workspace.recall(note) or ()), len(trees)
    while trees:
        skipped = [_name(tree) in overran for tree in trees]
        cases = [
            Case(tree.branch.as_case(), goal.checker.folder, cost=cost, budget=budget)
            for tree, is_skipped in zip(trees, skipped, strict=True)
            if not is_skipped
        ]
        smaller = []
        results = goal.checker.results(search_case, walker, cases)
        for tree, is_skipped in zip(trees, skipped, strict=True):
            outcome, waiting = None if is_skipped else next(results), waiting - 1
            if outcome is None:
                overran.add(_name(tree))
                goal.workspace.record(note, sorted(overran))
                parts = tree.grow(walker)
                smaller += parts
                waiting += len(parts)
            yield tree, outcome, waiting
        trees = smaller


def _name(tree: Tree) -> str:
    return f"{tree.branch.chosen:x}-{tree.branch.excluded:x}"
