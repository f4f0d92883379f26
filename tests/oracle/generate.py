"""Random well-formed problems and questions. Each function takes a `random.Random`."""

from .geometry import LEAPERS, RIDERS, Geometry
from .rules import Puzzle, spelt_out
from .symmetry import FLAT

PIECES = [*LEAPERS, *RIDERS, "king", "queen", "amazon", "stone", "king", "queen", "rook", "bishop"]


class Writer:
    """Writes random parts of statements that suit one board and its kinds, in format 1."""

    def __init__(self, rng, problem):
        self.rng, self.board = rng, Geometry(problem["board"])
        self.kinds = [spelt_out(piece, "name")["name"] for piece in problem["pieces"]]
        self.shared = problem.get("share-squares", False)
        self.conditions = list(problem.get("conditions", {}))
        rules = [spelt_out(rule, "rule") for rule in problem["rules"]]
        self.armies = [rule.get("of", "all") for rule in rules if rule["rule"] == "equal-armies"]
        self.flat = self.board.shape == "size" and self.board.dimensions == 2
        self.square = self.flat and len(set(self.board.size)) == 1
        self.straight = self.board.shape != "graph" and not self.board.wrap

    def pick(self, *makers):
        return self.rng.choice([maker for maker in makers if maker])()

    def sometimes(self, chance=0.3, **makers):
        return {key: make() for key, make in makers.items() if self.rng.random() < chance}

    def several(self, make, least=1, most=2):
        return [make() for _ in range(self.rng.randint(least, most))]

    def squares(self, most=4):
        number = self.rng.randint(0, min(most, len(self.board.squares)))
        return list(map(list, self.rng.sample(sorted(self.board.squares), number)))

    def vector(self):
        vector = [self.rng.choice([-2, -1, -1, 0, 0, 1, 1, 2, 3]) for _ in self.board.frame[0]]
        return vector if any(vector) else self.vector()

    def moves(self):
        rng, shape = self.rng, self.board.shape
        if shape == "graph":
            return rng.choice(["king", "king", "wazir", "stone"])
        if rng.random() < 0.1:
            return self.several(self.moves)
        if rng.random() < 0.3:
            ways = self.sometimes(0.8, directions=lambda: rng.choice(["one-way", "two-way"]))
            vectors = dict.fromkeys(["leaps", "rides"], lambda: self.several(self.vector))
            return ways | self.sometimes(0.6, **vectors)
        if shape != "size":
            return rng.choice(["king", "wazir", "rook", "rook", "stone"])
        return rng.choice(PIECES + ["pawn", "semi-queen"] * self.flat)

    def selector(self, depth=2):
        rng, board = self.rng, self.board
        names = ["all", *board.regions, *["diagonals"] * self.square]
        names += ["light", "dark"] * (board.shape == "size")
        names += ["rim", "inner"] * (board.shape != "graph")
        tests = {"not": lambda: self.selector(depth - 1)}
        tests["any"] = lambda: self.several(tests["not"])
        if board.dimensions == 2:
            keys = ["row", "column", "row-column", "row+column"]
            numbers = [rng.randint(0, 3), rng.sample(range(-2, 7), rng.randint(0, 6))]
            tests[rng.choice(keys)] = lambda: rng.choice(numbers)
        return self.pick(
            lambda: rng.choice(names),
            self.squares,
            depth and (lambda: self.sometimes(0.4, **tests)),
        )

    def area(self):
        return self.sometimes(**{"in": self.selector})

    def family(self):
        board = self.board
        options = ["square", {"coordinate": self.rng.randint(1, board.dimensions)}]
        options += ["row", "column"] * (board.dimensions == 2) + ["any-slope"] * self.straight
        options += ["region"] * 3 * bool(board.regions) + ["long-diagonal"] * self.square
        if board.shape != "graph" and board.wrap != "mobius":
            options += ["line", {"lines": self.several(self.vector)}]
            options += ["diagonal", "down-diagonal", "up-diagonal"] * self.flat
        return self.rng.choice(options)

    def kind_list(self):
        return self.rng.sample(self.kinds, self.rng.randint(1, len(self.kinds)))

    def kind_set(self):
        return self.pick(lambda: "all", lambda: self.rng.choice(self.kinds), self.kind_list)

    def kind_sets(self):
        return self.pick(lambda: "each", self.kind_set, lambda: self.several(self.kind_list))

    def bounds(self):
        low, high = self.rng.choice([0, 1, 1, 1, 2]), self.rng.choice([0, 1, 1, 2, 2, 3])
        both = {"at-least": low, "at-most": low + high}
        return self.rng.choice([{"exactly": low}, {"at-least": low}, {"at-most": high}, both])

    def condition(self, depth=2):
        rng, of = self.rng, self.sometimes(of=self.kind_set)
        bounds = self.bounds() if rng.random() < 0.7 else {}
        joint = rng.choice(["any", "all"])
        return self.pick(
            lambda: {"holds": self.kind_set()},
            lambda: {"in": self.selector()},
            lambda: {"attacked-by": self.kind_set()} | bounds,
            lambda: {"attacks": self.kind_set()} | bounds,
            lambda: {"on-line": self.family()} | of | bounds,
            self.conditions and (lambda: rng.choice(self.conditions)),
            depth and (lambda: {"not": self.condition(depth - 1)}),
            depth and (lambda: {joint: self.several(lambda: self.condition(depth - 1), 1, 3)}),
        )

    def word(self):
        letters = self.several(lambda: self.rng.choice(self.kinds), 1, 3)
        return "".join(letters) if all(len(letter) == 1 for letter in letters) else letters

    def measure(self):
        of, per = self.sometimes(of=self.kind_set), self.sometimes(0.5, per=self.family)
        readings = {"measure": "readings", "words": self.several(self.word)} | per
        return self.pick(
            lambda: self.rng.choice(["pieces", "colours", "unattacked"]),
            lambda: {"measure": "pieces"} | of | self.area(),
            lambda: {"measure": "colours"} | of,
            lambda: {"measure": "unattacked"} | self.area(),
            lambda: {"measure": "squares", "where": self.condition()} | self.area(),
            self.armies and (lambda: {"measure": "army", "of": self.rng.choice(self.armies)}),
            self.straight and not self.shared and (lambda: readings),
        )

    def rule(self):
        rng = self.rng
        of, sets = self.sometimes(of=self.kind_set), self.sometimes(0.5, of=self.kind_sets)
        among = self.sometimes(0.5, among=lambda: rng.choice(["all", "within", "between"]))
        counting = self.sometimes(0.6, per=self.family) | self.sometimes(givens=lambda: False)
        targets = self.sometimes(targets=self.kind_set)
        return self.pick(
            lambda: rng.choice(["non-attacking", "dominating"]),
            lambda: {"rule": "non-attacking"} | of | among,
            lambda: {"rule": "non-attacking"} | of | among,
            lambda: {"rule": rng.choice(["dominating", "total-dominating"])} | sets | self.area(),
            lambda: {"rule": "count"} | sets | self.area() | counting | self.bounds(),
            lambda: {"rule": "count"} | sets | counting | self.bounds(),
            lambda: {"rule": "filled", "in": self.selector()} | of,
            lambda: {"rule": "attacks"} | of | targets | self.bounds(),
            lambda: {"rule": "every-square", "is": self.condition()} | self.area(),
            lambda: {"rule": "measure", "measure": self.measure()} | self.bounds(),
            len(self.kinds) > 1 and (lambda: {"rule": "equal-armies"} | of),
            self.straight and not self.shared and (lambda: {"rule": "no-three-in-line"} | sets),
        )

    def weigh(self, problem):
        """Format 1 has no weights."""

    def group(self):
        if self.board.shape == "graph":
            return "rename"
        names = (
            ["board"] * 4 + ["rename"] * len(self.kinds) + ["shifts"] * 4 * bool(self.board.wrap)
        )
        names += list(FLAT) if self.flat else ["turns"] * (self.board.shape != "size")
        return "+".join(self.several(lambda: self.rng.choice(names), 1, 3))


def random_shape(rng, most):
    """A board of at most `most` squares."""
    while True:
        vertices = rng.randint(1, min(most, 12))
        edges = [rng.choices(range(1, vertices + 1), k=2) for _ in range(2 * vertices - 2)]
        edges = [edge for edge in edges if edge[0] != edge[1]]
        flat = {"size": [rng.randint(1, 6), rng.randint(1, 6)]}
        other = {"size": [rng.randint(1, 5) for _ in range(rng.choice([1, 3, 3, 4]))]}
        spec = rng.choice(
            [flat] * 6
            + [flat | {"wrap": wrap} for wrap in ("cylinder", "torus", "mobius", "mobius")]
            + [other, other, other | {"wrap": "torus"}]
            + [{"hex": rng.randint(1, 3)}, {"triangle": rng.randint(1, 6)}]
            + [{"graph": {"vertices": vertices, "edges": edges}}] * (rng.random() < 0.3)
        )
        frame = Geometry(spec).frame
        if rng.random() < 0.25:
            walls = rng.sample(frame, rng.randint(0, min(3, len(frame) - 1)))
            spec["walls"] = list(map(list, walls))
        squares = len(frame) - len(spec.get("walls", []))
        if squares <= most and (2 * squares >= most or rng.random() < 0.1):
            return spec


def random_placement(rng, puzzle):
    density = rng.choice([0.05, 0.15, 0.3, 0.6, 0.9])
    squares = [square for square in sorted(puzzle.board.squares) if rng.random() < density]
    layers = [squares, squares[::2]] if puzzle.shared else [squares]
    return puzzle.givens | {
        (rng.choice(puzzle.kinds), square)
        for layer in layers
        for square in layer
        if puzzle.shared or all(square != given for _, given in puzzle.givens)
    }


def telling_rule(rng, problem, language):
    """Mostly, a rule that some placements keep and others break."""
    puzzle = Puzzle(problem)
    samples = [random_placement(rng, puzzle) for _ in range(10)]
    while True:
        rule = language(rng, problem).rule()
        if len({puzzle.keeps(rule, sample) for sample in samples}) == 2 or rng.random() < 0.1:
            return rule


def random_problem(rng, placements=1024, language=Writer):
    """A problem on whose board pieces can stand in at most this many ways, rules aside."""
    kinds, shared = rng.choice([1, 1, 1, 2, 2, 3]), rng.random() < 0.12
    most = max(n for n in range(1, 64) if (2**kinds if shared else kinds + 1) ** n <= placements)
    board = random_shape(rng, most)
    problem = {"board": board, "pieces": [], "rules": []}
    writer = Writer(rng, problem)
    if rng.random() < 0.2:
        board["regions"] = {name: writer.selector() for name in "abc"[: rng.randint(1, 3)]}
    usual = writer.moves()
    for name in "XYZ"[:kinds]:
        piece = {"name": name, "moves": usual if rng.random() < 0.6 else writer.moves()}
        problem["pieces"].append(piece | writer.sometimes(0.25, blocks=lambda: True))
    if isinstance(usual, str) and kinds == 1 and rng.random() < 0.5:
        problem["pieces"] = [usual]
    if shared:
        problem["share-squares"] = True
    writer = Writer(rng, problem)
    board |= writer.sometimes(0.12, barred=writer.selector)
    board |= writer.sometimes(0.15, givens=lambda: {rng.choice(writer.kinds): writer.squares(2)})
    language(rng, problem).weigh(problem)
    for name in ["p", "q"][: rng.choice([0, 0, 0, 0, 1, 2])]:
        problem.setdefault("conditions", {})[name] = language(rng, problem).condition()
    for _ in range(rng.choice([1, 1, 1, 1, 2, 2, 2, 3, 0])):
        problem["rules"].append(telling_rule(rng, problem, language))
    return problem


def random_measure(rng, problem, language=Writer):
    return language(rng, problem).measure()


def random_question(rng, problem, language=Writer):
    """A find, max, min or count. Its group, if it has one, may fail to keep the rules."""
    writer = language(rng, problem)
    question = {"ask": rng.choice(["find", "max", "min", "count", "count", "count"])}
    if question["ask"] in ("find", "count") and rng.random() < 0.6:
        question["exactly"] = rng.choice(["max", "min", rng.randint(0, 2), rng.randint(1, 5)])
    if question["ask"] in ("max", "min") or "exactly" in question:
        question |= writer.sometimes(0.5, measure=writer.measure)
    if question["ask"] == "count" and rng.random() < 0.6:
        question |= {"group": writer.group()} | writer.sometimes(sizes=lambda: True)
    return question


def random_fact(rng, problem):
    """An evaluate question."""
    writer = Writer(rng, problem)
    if rng.random() < 0.35:
        reach = {"measure": "reach"} | writer.sometimes(of=writer.kind_set)
        lines = {"measure": "lines", "per": writer.family()}
        return {"ask": "evaluate", "measure": rng.choice([reach, lines]) | writer.area()}
    writer.armies, placement = [], {}
    for square in writer.squares(8):
        placement.setdefault(rng.choice(writer.kinds), []).append(square)
    options = ["obeys", writer.measure(), {"measure": "orbit", "group": writer.group()}]
    measure = rng.choice(options + ["triples"] * writer.straight)
    return {"ask": "evaluate", "measure": measure, "placement": placement}
