"""Placements built in one pass, which are often optimal on large regular boards."""

from collections.abc import Iterable, Iterator, Sequence
from operator import itemgetter

from ...kernel.statement.model import Model, Placement
from ...kernel.statement.rows import Row
from ..method import Events, Goal, Standing, Witness, Work


def run(goal: Goal, standing: Standing) -> Events:
    return built(goal)


def built(goal: Goal, rankings: Iterable[Sequence[float]] = ()) -> Events:
    """A placement for each ranking of the variables, or for each of the usual ones."""
    model, gate_free = goal.analysis.model, goal.analysis.gate_free
    if not gate_free.complete:
        return
    greedy = Greedy(model, gate_free.rows)
    extras = [x for part in goal.parts for x in part if 0 < x <= model.placement_variables]
    for rank in rankings or greedy.rankings():
        if (placement := greedy.build(extras, rank[: model.placement_variables])) is not None:
            yield Witness(placement)
        yield Work(sum(map(len, greedy.uses)) // 4)


class Greedy:
    def __init__(self, model: Model, rows: list[Row]) -> None:
        self.model, self.rows = model, rows
        # For each literal, which is its own index, the rows that it stands in.
        self.uses: list[list[int]] = [[] for _ in range(2 * model.placement_variables + 1)]
        for number, (literals, _, _) in enumerate(rows):
            for literal in literals:
                self.uses[literal].append(number)
        self.start = [sum(x < 0 for x in literals) - least for literals, _, least in rows]

    def rankings(self) -> Iterator[Sequence[float]]:
        """Orders worth trying, each as a rank for every variable from 1."""
        cells = self.model.board.squares * len(self.model.kinds)
        yield range(len(cells))
        yield [sum(cell) % 2 for cell in cells]
        yield list(map(itemgetter(-1), cells))
        if self.model.board.wrap:  # every other diagonal, as an odd side spoils the two colours
            side = len(set(map(itemgetter(-1), cells)))
            yield [(diagonal := sum(cell) % side) % 2 * side + diagonal for cell in cells]
        crowding = [len(literals) for literals, _, _ in self.rows]
        yield [sum(map(crowding.__getitem__, self.uses[-x])) for x in range(1, len(cells) + 1)]

    def build(self, extras: Sequence[int], rank: Sequence[float]) -> Placement | None:
        """Add pieces until every row holds, and then as many of `extras` as fit."""
        uses, surplus = self.uses, list(self.start)
        placed: set[int] = set()

        def fits(x: int) -> bool:
            return x not in placed and all(map(surplus.__getitem__, uses[-x]))

        def place(x: int) -> None:
            placed.add(x)
            for number in uses[-x]:
                surplus[number] -= 1
            for number in uses[x]:
                surplus[number] += 1

        def merit(x: int) -> tuple[int, float]:
            return -sum(surplus[number] < 0 for number in uses[x]), rank[x - 1]

        for x in range(1, len(rank) + 1):
            if rank[x - 1] < 0 and fits(x):  # a negative rank says that the piece is sure
                place(x)
        for number, (literals, _, _) in enumerate(self.rows):
            if surplus[number] == -1:
                options = [x for x in literals if x > 0 and fits(x)]
                if options:
                    place(min(options, key=merit))
            elif surplus[number] < 0:
                for x in sorted((x for x in literals if x > 0), key=merit):
                    if surplus[number] < 0 and fits(x):
                        place(x)
        for x in sorted(extras, key=lambda x: rank[x - 1]):
            if fits(x):
                place(x)
        return frozenset(placed) if min(surplus, default=0) >= 0 else None
