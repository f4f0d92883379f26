"""Following a plan. The driver alone holds the best placement and the bounds."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing
from functools import partial
from importlib import import_module
from math import inf

from ..kernel.data import Json
from ..kernel.errors import OverLimit
from ..kernel.evidence.refutation import Refutation, refute
from ..kernel.statement.model import Placement
from ..kernel.statement.rows import at_least
from ..runtime.processes import Child, merged
from ..runtime.progress import Known
from .method import Bound, Counted, Event, Events, Goal, Listed, Witness, Work
from .placements import written
from .plans import SMALL, WAIT, Turn

MOST_GROWTH = 30


class Driver:
    def __init__(self, goal: Goal, reports: bool) -> None:
        """If it `reports`, the goal's bounds are bounds on the answer that the user asked for."""
        self.goal, self.reports = goal, reports
        self.best: Placement | None = None
        self.score, self.target = -1, goal.analysis
        self.bound: Bound | None = None
        self.counted: Counted | None = None
        self._methods: dict[str, Events] = {}
        self._spent: Counter[str] = Counter()
        self._refusal: OverLimit | None = None
        self._checked: Bound | None = None

    @property
    def settled(self) -> bool:
        if self.goal.counting:
            return self.counted is not None
        found = self.best is not None and not self.goal.parts
        return found or (self.bound is not None and self.bound.most <= self.score)

    def follow(self, plan: Sequence[Turn]) -> None:
        """Settle the goal. A better placement makes a new target, so the plan starts again."""
        if (recalled := self.goal.workspace.recall(f"{self.goal.name}best")) is not None:
            self._take(Witness(frozenset(recalled)))
        with ExitStack() as self._suspended:
            while not self.settled:
                score = self.score
                self._go_through(plan, score)
                if not self.settled and self.score == score:
                    raise self._refusal or RuntimeError("no method of the plan settles the goal")

    def _go_through(self, plan: Sequence[Turn], score: int) -> None:
        size = self.goal.analysis.model.placement_variables
        children: list[Child[Event | OverLimit]] = []
        with ExitStack() as stack:
            for turn in [*plan, WAIT]:
                if size > turn.up_to or (self.goal.parts and not turn.scored):
                    continue
                if turn.apart:
                    children.append(stack.enter_context(Child(partial(self._apart, turn))))
                    continue
                if turn is WAIT:
                    for _, event in merged(children):
                        self._take(event)
                        if self.settled or self.score > score:
                            break
                else:
                    for _ in self._events(turn):
                        for _, event in merged(children, wait=False):
                            self._take(event)
                if self.settled or self.score > score:
                    return

    def _events(self, turn: Turn) -> Iterator[Event | OverLimit]:
        """Resume a method for one turn, and take in its events.

        A turn without a budget ends at a better placement, so that the others get another look.
        """
        name, score, work = turn.method, self.score, turn.work
        if turn.grows:
            work *= min(max(1, self.goal.analysis.model.placement_variables / SMALL), MOST_GROWTH)
        if name not in self._methods:
            run = import_module(f".methods.{name}", __package__).run
            self._methods[name] = self._suspended.enter_context(closing(run(self.goal, self)))
        while self._spent[name] < work and not (
            self.settled or (work == inf and self.score > score)
        ):
            try:
                event: Event | OverLimit = next(self._methods[name])
            except StopIteration:
                return
            except OverLimit as refusal:  # another method may stay within the limits
                event = refusal
            if isinstance(event, Work):
                self._spent[name] += event.amount
            self._take(event)
            yield event

    def _apart(self, turn: Turn) -> Iterator[Event | OverLimit]:
        """In a child: start the method afresh, and send back what the parent needs to know."""
        self.reports = False
        self._methods, self._spent = {}, Counter()
        for event in self._events(turn):
            if not isinstance(event, Work | Bound):
                yield event
            elif isinstance(event, Bound) and self.settled:
                yield Bound(event.most, partial(_same, event.proof()))

    def _take(self, event: Event | OverLimit) -> None:
        goal = self.goal
        if isinstance(event, Witness):
            self._offer(event.placement)
        elif isinstance(event, Bound) and (self.bound is None or event.most < self.bound.most):
            self.bound = event
            self._report()
        elif isinstance(event, Counted):
            self.counted = event
        elif isinstance(event, Listed) and self.reports and not goal.question.sizes:
            largest = goal.question.group.order if goal.question.group else 1  # of a class
            goal.progress.stand(Known(lower=-(-event.solutions // largest)))
        elif isinstance(event, OverLimit):
            self._refusal = event

    def _offer(self, placement: Placement) -> None:
        goal, model = self.goal, self.goal.analysis.model
        value = model.values(placement)
        score = min((sum(map(value.__getitem__, part)) for part in goal.parts), default=0)
        if score > self.score and not goal.counting and model.allows(placement):
            self.best, self.score = placement, score
            better = [at_least(part, score + 1) for part in goal.parts]
            self.target = goal.analysis.restricted(model.with_rows(better))
            self._spent.clear()
            goal.workspace.record(f"{goal.name}best", sorted(placement))
            self._report()

    def _report(self) -> None:
        goal = self.goal
        if not (self.reports and goal.parts) or self.settled:
            return
        if self.bound is not self._checked and self.bound and self._confirmed(self.bound):
            self._checked = self.bound
        size = len(goal.parts[0])
        most = self._checked.most if self._checked else size
        placement = None if self.best is None else written(self.best, goal.analysis.model)
        if goal.question.sense == "max":
            goal.progress.stand(Known(None if placement is None else self.score, most, placement))
        else:
            found = None if placement is None else size - self.score
            goal.progress.stand(Known(size - most, found, placement))

    def _confirmed(self, bound: Bound) -> bool:
        """A run that times out reports its bound as proved, so the kernel replays it first."""
        if not self.goal.progress.tell:
            return True
        evidence = bound.proof()
        if not isinstance(evidence, Refutation):
            return False
        better = [at_least(part, bound.most + 1) for part in self.goal.parts]
        refute(self.goal.checker, self.goal.analysis.model.with_rows(better), evidence)
        return True


def _same(evidence: Json) -> Json:
    return evidence
