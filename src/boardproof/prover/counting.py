"""Counting solutions or classes: by listing them, or by sweeps when there are too many."""

from typing import NamedTuple

from ..kernel.data import Json
from ..kernel.errors import OverLimit
from ..kernel.limits import Limits
from ..kernel.proof.answers import fixed_by
from ..kernel.proof.sweep import sweep
from ..kernel.statement.questions import Question
from .orders import candidate_orders
from .search import Done, Search, Start, Task

NARROW = 3000  # a sweep this wide takes no time to speak of
WORTH_LISTING = 1000  # a list shows the solutions, so it is preferred up to this many
MOST_ELEMENTS = 2000  # of a group, for Burnside's lemma


def count(question: Question, value: int | None, name: str, search: Search) -> Done:
    method, group = search.settings.method, question.group
    start = search.start(question.with_value(value))
    task = Task(f"{name}list", counting=True, within=group)
    can_sweep = not question.sizes and (group is None or group.order <= MOST_ELEMENTS)
    if can_sweep and method in ("auto", "sweep") and not start.log.clauses:
        sweeper = Sweeper(question, start, name, search)
        width = search.settings.limits.width
        swept = sweeper.run(width if method == "sweep" else min(width, NARROW))
        if swept and (method == "sweep" or (swept.answer or 0) > WORTH_LISTING):
            return swept
        task = task._replace(outsider=lambda _: swept or sweeper.run(width))
    result = search.exhaust(start, task)
    if not isinstance(result, Done):
        raise RuntimeError("a count ended with a single solution")
    return Done({"list": result.evidence}) if result.answer is None else result


class _Watch(NamedTuple):
    """Stands in for the limits, which a sweep consults at each variable, to see how far it gets."""

    limits: Limits
    calls: list[str]

    def require(self, name: str, size: int, what: str) -> None:
        self.limits.require(name, size, what)
        self.calls.append(name)


class Sweeper:
    def __init__(self, question: Question, start: Start, name: str, search: Search) -> None:
        self.group, self.start, self.name, self.search = question.group, start, name, search

    def run(self, width: int) -> Done | None:
        """Count with tables of at most this width."""
        try:
            if self.group is None:
                total, proof = self._sweep(self.start, f"{self.name}sweep", width)
                return Done({"sweep": proof}, total)
            swept = []
            for number, element in enumerate(self.group.elements()):
                model = fixed_by(self.start.log.model, *element)
                start = self.search.start(model) if number else self.start
                swept.append(self._sweep(start, f"{self.name}fixed{number}", width))
        except OverLimit:
            return None
        total = sum(fixed for fixed, _ in swept)
        return Done({"burnside": [proof for _, proof in swept]}, total // len(swept))

    def _sweep(self, start: Start, name: str, width: int) -> tuple[int, Json]:
        """Try each order narrowly. If none gets through, go on with the one that got furthest."""
        log, _, lemmas = start
        model, limits = log.model, self.search.settings.limits
        rows = log.rows[: log.given] + [log.rows[i - 1] for i in lemmas]
        furthest: tuple[int, list[int]] = (-1, [])

        def attempt(order: list[int], watch: _Watch) -> tuple[int, Json]:
            total = sweep(rows, order, watch)  # type: ignore[arg-type]
            return total, self.search.stored(name, log) | {"order": order, "rows": lemmas}

        for order in candidate_orders(model, rows):
            watch = _Watch(limits._replace(width=min(width, NARROW)), [])
            try:
                return attempt(order, watch)
            except OverLimit:
                furthest = max(furthest, (len(watch.calls), order), key=lambda pair: pair[0])
        if width <= NARROW:
            raise OverLimit("no order is narrow enough")
        return attempt(furthest[1], _Watch(limits._replace(width=width), []))
