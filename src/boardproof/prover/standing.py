"""What is known about a goal: the best placement, the best bound, and any count."""

from ..kernel.evidence.refutation import Refutation, refute
from ..kernel.statement.model import Model, Placement
from ..runtime.progress import Known, Progress
from .method import Bound, Counted, Event, Goal, Listed, Witness


class Standing:
    """Methods read it. It changes only by `take`, which tests each witness."""

    def __init__(self, goal: Goal) -> None:
        self.goal = goal
        self.best: Placement | None = None
        self.score = -1  # of the best placement
        self.target = goal.analysis  # the goal's model, with rows that ask for a higher score
        self.bound: Bound | None = None
        self.counted: Counted | None = None
        self._listed = 0
        self._confirmed: Bound | None = None

    @property
    def settled(self) -> bool:
        if self.goal.counting:
            return self.counted is not None
        if self.best is not None and not self.goal.objective:
            return True
        return self.bound is not None and self.bound.most <= self.score

    def take(self, event: Event) -> None:
        match event:
            case Witness(placement) if not self.goal.counting:
                self._offer(placement)
            case Bound(most) if self.bound is None or most < self.bound.most:
                self.bound = event
            case Counted():
                self.counted = event
            case Listed(solutions):
                self._listed = solutions

    def _offer(self, placement: Placement) -> None:
        goal, model = self.goal, self.goal.analysis.model
        values = model.values(placement)
        score = min((part.value(values) for part in goal.objective), default=0)
        if score > self.score and model.allows(placement):
            self.best, self.score = placement, score
            self.target = goal.analysis.restricted(self._beating(score))

    def record(self) -> None:
        """Keep the best placement for a later run, and for any other process."""
        if self.best is not None:
            self.goal.workspace.record(f"{self.goal.name}best", sorted(self.best))

    def recall(self) -> None:
        recalled = self.goal.workspace.recall(f"{self.goal.name}best")
        if recalled is not None and frozenset(recalled) != self.best:
            self.take(Witness(frozenset(recalled)))

    def afresh(self) -> "Standing":
        """A copy with only the best placement, which can be sent to another process."""
        other = Standing(self.goal._replace(progress=Progress(False)))
        other.best, other.score, other.target = self.best, self.score, self.target
        return other

    def _beating(self, score: int) -> Model:
        rows = [part.at_least(score + 1) for part in self.goal.objective]
        return self.goal.analysis.model.with_rows(rows)

    def known(self) -> Known:
        """Bounds on the question's answer. They are shown as proved, so the kernel checks them."""
        goal, question = self.goal, self.goal.question
        if goal.counting:
            largest_class = question.group.order if question.group else 1
            return Known() if question.sizes else Known(lower=-(-self._listed // largest_class))
        if not goal.objective:
            return Known()
        if self.bound is not None and self.bound is not self._confirmed:
            evidence = self.bound.proof()
            if isinstance(evidence, Refutation):
                refute(goal.checker, self._beating(self.bound.most), evidence)
                self._confirmed = self.bound
        greatest = goal.objective[0].greatest
        most = self._confirmed.most if self._confirmed else greatest
        if self.best is None:
            return Known(None, most) if question.sense == "max" else Known(greatest - most, None)
        placement = goal.analysis.model.write_placement(self.best)
        if question.sense == "max":
            return Known(self.score, most, placement)
        return Known(greatest - most, greatest - self.score, placement)
