"""Who attacks whom.

`targets` is the definition: it walks every ray. `cliques` says the same in linear space for the
usual case, in which moves go both ways and nothing blocks, and the rules use it when they can.
"""

from collections.abc import Callable, Iterator
from functools import cache, partial

from .model import Kinds, Model
from .moves import Moves, leap_pairs, one_of_each_pair, reversible
from .words import GRAPH_TERMS

Ways = list[tuple[int, ...]]  # for each way to a square, the squares passed on the way


class Attacks:
    def __init__(self, model: Model) -> None:
        self.model, self.board, self.budget = model, model.board, model.budget
        self.blockers = [number for number, kind in enumerate(model.kinds) if kind.blocks]
        self.targets = cache(self._targets)
        self.sources = cache(self._sources)
        self.leaps = cache(partial(leap_pairs, board=model.board))
        self.cliques = cache(self._cliques)
        self.dominators = cache(self._dominators)
        self.riders = any(kind.moves.rides for kind in model.kinds)

    def passing(self, counted: bool) -> str:
        """A clause on attacks through pieces, if that can matter.

        Where all pieces move alike, one in the way takes up the attack, so it matters only to
        how many attacks are `counted`. A Möbius strip may turn a ray to a way that no piece moves.
        """
        if not self.riders or len(self.blockers) == len(self.model.kinds):
            return ""
        if not counted and len(self.model.kinds) == 1 and self.board.wrap != "mobius":
            return ""
        if self.blockers:
            return "attacks pass through pieces that are not blocking"
        return "attacks pass through pieces, as none blocks"

    @property
    def counting_words(self) -> str:
        """What follows a number of attacks, unless the problem's own words have said it."""
        words = self.passing(counted=True)
        return f" ({words})" if words and not self.passing(counted=False) else ""

    def _targets(self, moves: Moves) -> list[dict[int, Ways]]:
        """For each square, the squares attacked from it on the empty board."""
        step_cost = self.board.step_cost
        self.budget.charge(self.model.squares * (len(moves.rides) + 2) * step_cost)
        targets: list[dict[int, Ways]] = [{} for _ in self.board.squares]
        for source, target in self.leaps(moves):
            self.budget.charge(2)
            targets[source][target] = [()]
        for vector in sorted(moves.rides):
            for source, found in enumerate(targets):
                passed: tuple[int, ...] = ()
                for target in self.board.ray(source, vector):
                    self.budget.charge((len(passed) + 2) * step_cost)
                    found.setdefault(target, []).append(passed)
                    if self.blockers:
                        passed += (target,)
        return targets

    def _sources(self, moves: Moves) -> list[dict[int, Ways]]:
        """For each square, the squares from which it is attacked on the empty board."""
        sources: list[dict[int, Ways]] = [{} for _ in self.board.squares]
        for source, found in enumerate(self.targets(moves)):
            for target, ways in found.items():
                sources[target][source] = ways
        return sources

    def _cliques(self, moves: Moves) -> list[list[int]] | None:
        """Lines and pairs such that two squares attack each other just when they share one."""
        if not reversible(moves.leaps, self.board) or not reversible(moves.rides, self.board):
            return None
        if moves.rides and (self.blockers or self.board.wrap == "mobius"):
            return None
        vectors = one_of_each_pair(moves.rides)
        self.budget.foresee(len(vectors) * self.model.squares)
        lines = [line for v in vectors for line in self.board.lines(v, self.board.squares)]
        pairs = [[a, b] for a, b in self.leaps(moves) if a < b]
        return [line for line in lines if len(line) > 1] + pairs

    def clear(self, ways: Ways) -> list[int]:
        """Literals that are all true just when one of the ways is not blocked."""
        if () in ways:
            return []
        empty = [[-x for x in self.model.pieces(self.blockers, way)] for way in ways]
        return empty[0] if len(ways) == 1 else [self.model.any_of(map(self.model.all_of, empty))]

    def each_attack(self, kind: int) -> Iterator[tuple[int, int, Ways]]:
        """Each (source, target, ways) of this kind on the empty board."""
        self.budget.charge(self.model.squares)
        for source, targets in enumerate(self.targets(self.model.kinds[kind].moves)):
            for target, ways in targets.items():
                yield source, target, ways

    def attacking(self, kinds: Kinds, target: int) -> dict[int, int]:
        """For each piece of these kinds that may attack `target`, a literal: true if it does."""
        model, literals = self.model, {}
        self.budget.charge(len(kinds))
        for kind in kinds:
            for source, ways in self.sources(model.kinds[kind].moves)[target].items():
                piece = model.variable(kind, source)
                literals[piece] = model.all_of([piece, *self.clear(ways)])
        return literals

    def attackers(self, kinds: Kinds, target: int) -> list[int]:
        return list(self.attacking(kinds, target).values())

    def neighbourhood(self, kinds: Kinds, square: int, closed: bool) -> dict[int, int]:
        """As `attacking`. A `closed` one has the pieces on the square itself too."""
        own = self.model.pieces(kinds, [square]) if closed else []
        return {piece: piece for piece in own} | self.attacking(kinds, square)

    def neighbourhood_in_words(self, closed: bool) -> str:
        if self.model.terms == GRAPH_TERMS:
            return f"in the {'closed' if closed else 'open'} neighbourhood"
        verb = "occupy or attack" if closed else "attack"
        return f"that {verb} the {self.board.noun}{self.counting_words}"

    def reached(self, kind: int, source: int, tests: Callable[[int], list[int]]) -> list[int]:
        """A literal for each test of each square: it holds, and a `kind` on `source` attacks it."""
        return [
            self.model.all_of([test, *self.clear(ways)])
            for target, ways in self.targets(self.model.kinds[kind].moves)[source].items()
            for test in tests(target)
        ]

    def victims(self, kind: int, source: int, kinds: Kinds) -> list[int]:
        """A literal for each piece of `kinds` that a `kind` on `source` would attack."""
        return self.reached(kind, source, lambda target: self.model.pieces(kinds, [target]))

    def _dominators(self, kind: int) -> list[list[int]]:
        """For each square, literals of which one is true just when `kind` holds or attacks it."""
        model = self.model
        dominators = [model.pieces([kind], [square]) for square in range(model.squares)]
        if not model.kinds[kind].is_piece:
            return dominators
        cliques = self.cliques(model.kinds[kind].moves)
        if cliques is None:
            return [own + self.attackers([kind], square) for square, own in enumerate(dominators)]
        for clique in cliques:
            pieces = model.pieces([kind], clique)
            occupied = pieces if len(clique) == 2 else [model.any_of(pieces)]
            for square in clique:
                dominators[square] += occupied
        return dominators

    def dominating(self, kinds: Kinds, square: int) -> set[int]:
        """Literals of which one is true just when one of `kinds` holds or attacks `square`."""
        found = [literal for kind in kinds for literal in self.dominators(kind)[square]]
        self.budget.charge(len(found))
        return set(found)
