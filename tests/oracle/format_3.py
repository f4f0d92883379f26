"""Random statements that favour what format 3 added: new words for pieces, tiles and routes."""

from .format_2 import Format2
from .generate import Writer, random_shape
from .geometry import Geometry, negated
from .rules import Puzzle
from .sites import covered


class Format3(Format2):
    """For `random_problem`: the new rules and conditions on pieces."""

    def signed_bounds(self):
        bounds, shift = self.bounds(), self.rng.randint(0, 2)
        return bounds if "modulo" in bounds else {key: n - shift for key, n in bounds.items()}

    def count(self, depth):
        of, beside = self.sometimes(of=self.kind_set), self.sometimes(beside=self.leaper)
        return self.pick(
            lambda: {"attacked-by": self.kind_set()},
            lambda: {"neighbourhood": self.rng.choice(["open", "closed"])} | of,
            depth and (lambda: {"neighbours": self.condition(depth - 1)} | beside),
        )

    def condition(self, depth=2):
        return self.pick(
            lambda: Format2.condition(self, depth),
            lambda: self.count(depth) | self.bounds(),
            lambda: {"count": self.count(depth), "minus": self.count(depth)} | self.signed_bounds(),
        )

    def term(self):
        measure = self.measure() if self.rng.random() < 0.5 else self.area()
        measure = measure if isinstance(measure, dict) else {"measure": measure}
        return measure | {"times": self.rng.choice([-3, -2, -1, 0, 1, 1, 2, 1000])}

    def linear(self):
        return {"rule": "linear", "terms": self.several(self.term, 1, 3)} | self.signed_bounds()

    def rule(self):
        rng, sets = self.rng, self.sometimes(0.5, of=self.kind_sets)
        locating = self.sometimes(
            0.5,
            of=self.kind_set,
            among=lambda: rng.choice(["empty", "all"]),
            neighbourhood=lambda: rng.choice(["open", "closed"]),
        )
        has_vectors = self.board.shape != "graph" and self.board.wrap != "mobius"
        distinct = rng.choice(["distinct-vectors", "distinct-distances"])
        return self.pick(
            lambda: {"rule": "every-square", "is": self.condition()} | self.area(),
            lambda: {"rule": "every-square", "is": self.condition()} | self.area(),
            self.linear,
            lambda: {"rule": "distinct-attackers"} | locating | self.area(),
            has_vectors and not self.shared and (lambda: {"rule": distinct} | sets),
        )


class Sites(Format3):
    """What can be said where there are tiles or routes."""

    def lying(self):
        return {"lying": self.rng.choice(["wholly", "partly"])}

    def area(self):
        return {"in": self.selector()} | self.lying() if self.rng.random() < 0.4 else {}

    def condition(self, depth=2):
        of, beside = self.sometimes(of=self.kind_set), self.sometimes(beside=self.leaper)
        return self.pick(
            lambda: {"holds": self.kind_set()},
            lambda: {"on-line": self.family()} | of | self.lying() | self.bounds(),
            depth and (lambda: {"not": self.condition(depth - 1)}),
            depth and (lambda: {"neighbours": self.condition(depth - 1)} | beside | self.bounds()),
        )

    def measure(self):
        of = self.sometimes(of=self.kind_set)
        lines = {"measure": "lines-holding", "per": self.family()} | self.lying()
        return self.pick(
            lambda: {"measure": self.rng.choice(["pieces", "weight"])} | of | self.area(),
            lambda: self.rng.choice(["pieces", "colours", "unattacked"]),
            lambda: {"measure": "squares", "where": self.condition()},
            lambda: lines | of | self.bounds(),
            self.puzzle.routes and (lambda: {"measure": "moves"} | self.area()),
        )

    def loop_clue(self):
        rows, columns = self.board.size
        at = [self.rng.randint(1, rows - 1), self.rng.randint(1, columns - 1)]
        return {"at": at} | self.bounds()

    def plain_rule(self):
        """One that "maximal" can go with."""
        sets, beside = self.sometimes(0.5, of=self.kind_sets), self.sometimes(beside=self.leaper)
        count = {"rule": "count"} | sets | self.area() | self.sometimes(per=self.family)
        return self.pick(
            lambda: count | self.lying() | Writer.bounds(self),
            not self.shared
            and not self.puzzle.routes
            and (lambda: {"rule": "apart"} | sets | beside),
        )

    def rule(self):
        has_cells = self.puzzle.routes and self.flat and min(self.board.size) > 1
        return self.pick(
            self.plain_rule,
            self.plain_rule,
            self.linear,
            lambda: {"rule": "filled", "in": self.selector()} | self.sometimes(of=self.kind_set),
            lambda: {"rule": "every-square", "is": self.condition(), "in": self.selector()},
            lambda: {"rule": "measure", "measure": self.measure()} | self.bounds(),
            len(self.kinds) > 1 and (lambda: "equal-armies"),
            has_cells and (lambda: {"rule": "loop-clues", "clues": self.several(self.loop_clue)}),
        )


def random_tile(rng, board):
    """Mostly a small polyform, and sometimes one with a gap."""
    steps = sorted(vector for _, vector in board.moves("wazir"))
    cells = [(1,) * board.dimensions]
    for _ in range(rng.choice([0, 1, 1, 2, 2, 2, 3, 3, 4])):
        step, times = rng.choice(steps), rng.choice([1] * 9 + [2])
        cells.append(tuple(x + times * by for x, by in zip(rng.choice(cells), step, strict=True)))
    ways = [None, "free"] if board.wrap == "mobius" else [None, "free", "one-sided", "fixed"]
    tile, way = {"tile": list(map(list, dict.fromkeys(cells)))}, rng.choice(ways)
    return tile | {"orientations": way} if way else tile


def random_route(rng, board):
    moves = rng.choice(["wazir", "wazir", "king"])
    if board.shape == "size" and board.dimensions > 1 and rng.random() < 0.3:
        moves = rng.choice(["knight", "ferz", ["wazir", "knight"]])
    route = {"moves": moves, "route": rng.choice(["closed-tour", "open-tour", "loop", "path"])}
    free = sorted(board.squares - board.barred)
    if route["route"] in ("open-tour", "path") and free and rng.random() < 0.6:
        route["ends"] = list(map(list, rng.sample(free, min(len(free), rng.choice([1, 2, 2])))))
    return route


def random_kinds(rng, board, make):
    kinds = [make(rng, board)]
    for _ in range(rng.choice([0, 0, 0, 1, 1, 2])):
        first = kinds[0]
        options = [make(rng, board), first, {"moves": "stone"}]
        if "tile" in first and board.shape == "size":
            options += [first | {"tile": [[*negated(c[:1]), *c[1:]] for c in first["tile"]]}] * 2
        kinds.append(rng.choice(options))
    return [{"name": name} | kind for name, kind in zip("XYZ", kinds, strict=False)]


def _random_with_sites(rng, sites, make):
    while True:
        spec = random_shape(rng, rng.randint(max(3, sites // 4), max(3, sites * 3 // 4)))
        if make is random_tile and "graph" in spec:
            continue
        problem = {"board": spec, "pieces": [], "rules": []}
        if rng.random() < 0.12:
            spec["barred"] = Writer(rng, problem).squares(1)
        problem["pieces"] = random_kinds(rng, Geometry(spec), make)
        if len(problem["pieces"]) > 1 and rng.random() < 0.15:
            problem["share-squares"] = True
        every = Puzzle(problem).every_site()
        firsts = sum(kind == "X" for kind, _ in every)
        has_cycle = make is random_tile or firsts >= len(Geometry(spec).squares)
        if sites // 3 <= len(every) <= sites and (has_cycle or rng.random() < 0.05):
            break
    Sites(rng, problem).weigh(problem)
    if rng.random() < 0.2:
        kind, _ = site = rng.choice(every)
        cells = sorted(map(list, covered(site)))
        spec["givens"] = {kind: [cells[0] if Puzzle(problem).is_piece(kind) else cells]}
    return problem


def random_tile_problem(rng, sites=12):
    """A problem with tiles that has at most so many placement variables."""
    problem = _random_with_sites(rng, sites, random_tile)
    writer, last = Sites(rng, problem), rng.choice([[], ["tiling"], ["maximal"]])
    make = writer.plain_rule if last == ["maximal"] else writer.rule
    return problem | {"rules": [make() for _ in range(rng.choice([0, 0, 1, 1, 2]))] + last}


def random_route_problem(rng, sites=12):
    """A problem with routes that has at most so many placement variables."""
    problem = _random_with_sites(rng, sites, random_route)
    writer = Sites(rng, problem)
    return problem | {"rules": [writer.rule() for _ in range(rng.choice([0, 0, 0, 1]))]}
