"""Placements built in one pass, which are often optimal on large regular boards."""

from collections.abc import Iterator, Sequence
from operator import itemgetter

from ...kernel.statement.model import Model, Placement
from ...kernel.statement.rows import Row
from ..analysis.geometry import cells_of
from ..method import Events, Goal, Standing, Witness, Work

BYTES_PER_LITERAL = 60


def run(goal: Goal, standing: Standing) -> Events:
    model = goal.analysis.model
    if goal.counting or model.connections:
        return
    size = goal.analysis.size
    yield Work(0, left=size // 2, memory=BYTES_PER_LITERAL * size)
    linear = goal.analysis.linear(goal.objective)
    if linear.kept or not linear.complete or any(weights for _, weights, _ in linear.rows):
        return
    greedy = Greedy(model, linear.rows)
    wanted = [x for part in goal.objective for x in part.literals if x > 0]
    for rank in greedy.rankings():
        if (placement := greedy.build(wanted, rank)) is not None:
            yield Witness(placement)
        yield Work(size // 4)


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
        cells = cells_of(self.model)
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
