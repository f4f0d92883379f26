"""Squares, sets of squares, lines and moves. A wrapped board is the plane, folded."""

from itertools import combinations, count, permutations, product

HEX_SIDES = [(0, 1), (1, 0), (1, 1), (0, -1), (-1, 0), (-1, -1)]
LEAPERS = {"knight": (1, 2), "camel": (1, 3), "zebra": (2, 3), "wazir": (1,), "ferz": (1, 1)}
RIDERS = {"rook": (1,), "bishop": (1, 1), "nightrider": (1, 2)}


def minus(a, b):
    return tuple(x - y for x, y in zip(a, b, strict=True))


def negated(vector):
    return tuple(-x for x in vector)


def collinear(a, b, c):
    u, v = minus(b, a), minus(c, a)
    return all(u[i] * v[j] == u[j] * v[i] for i, j in combinations(range(len(u)), 2))


def hex_image(vector, order, sign):
    """Permute and sign the three coordinates, with sum 0, that a hexagonal grid has."""
    three = (vector[0], -vector[1], vector[1] - vector[0])
    return sign * three[order[0]], -sign * three[order[1]]


class Geometry:
    def __init__(self, spec):
        self.shape = next(key for key in ("size", "hex", "triangle", "graph") if key in spec)
        self.wrap, given = spec.get("wrap"), spec[self.shape]
        if self.shape == "size":
            self.size = given
            self.frame = list(product(*(range(1, side + 1) for side in given)))
        elif self.shape == "graph":
            self.frame = [(vertex + 1,) for vertex in range(given["vertices"])]
            self.edges = {frozenset(edge) for edge in given["edges"]}
        elif self.shape == "triangle":
            self.frame = [(r, c) for r in range(1, given + 1) for c in range(1, r + 1)]
        else:
            offsets = product(range(1 - given, given), repeat=2)
            self.frame = [(given + r, given + c) for r, c in offsets if abs(r - c) < given]
        self.dimensions = len(self.frame[0]) if self.frame else 1
        self.squares = frozenset(self.frame) - set(map(tuple, spec.get("walls", [])))
        self.regions = {name: self.select(area) for name, area in spec.get("regions", {}).items()}
        self.barred = self.select(spec.get("barred", []))
        entries = spec.get("weights", [])
        self.weights = {s: entry["weight"] for entry in entries for s in self.select(entry["in"])}

    def at(self, start, vector, times=1):
        """The place that lies `times` steps on in the plane, folded back onto the board."""
        place = [x + times * step for x, step in zip(start, vector, strict=True)]
        for axis in range(len(place)) if self.wrap == "torus" else [1] if self.wrap else []:
            crossings = (place[axis] - 1) // self.size[axis]
            place[axis] -= crossings * self.size[axis]
            if self.wrap == "mobius" and crossings % 2 == 1:
                place[0] = self.size[0] + 1 - place[0]
        return tuple(place)

    def vector_between(self, start, end):
        """On a wrapped board, the least of the vectors that lead there by steps forward."""
        joined = range(self.dimensions) if self.wrap == "torus" else [1] if self.wrap else []
        return tuple(
            x % self.size[i] if i in joined else x for i, x in enumerate(minus(end, start))
        )

    def squared_distance(self, start, end):
        if self.shape != "size":
            r, c = minus(end, start)
            return (r * r + c * c + (r - c) ** 2) // 2
        vectors = product(*(range(1 - side, side) for side in self.size))
        return min(sum(x * x for x in v) for v in vectors if self.at(start, v) == end)

    def all_ways(self, vector):
        if self.shape != "size":
            return {hex_image(vector, p, sign) for p in permutations(range(3)) for sign in (1, -1)}
        if len(vector) > self.dimensions:
            return set()
        padded = [*vector, *[0] * (self.dimensions - len(vector))]
        return {way for p in permutations(padded) for way in product(*({x, -x} for x in p))}

    def moves(self, spec):
        """A set of ("leap" or "ride", vector), or of ("edge", None)."""
        if isinstance(spec, list):
            return frozenset(move for part in spec for move in self.moves(part))
        if isinstance(spec, dict):
            ways = {
                "symmetric": self.all_ways,
                "two-way": lambda vector: [vector, negated(vector)],
                "one-way": lambda vector: [vector],
            }[spec.get("directions", "symmetric")]
            stated = [(how, tuple(v)) for how in ("leap", "ride") for v in spec.get(how + "s", [])]
            return frozenset((how, way) for how, vector in stated for way in ways(vector))
        if spec == "stone":
            return frozenset()
        if self.shape == "graph":
            return frozenset([("edge", None)])
        if spec == "amazon":
            return self.moves(["queen", "knight"])
        if spec == "semi-queen":
            return self.moves(["rook", {"rides": [[1, 1]], "directions": "two-way"}])
        if spec == "hex-king":  # the sum of two steps to cells that touch is a diagonal step
            diagonals = [(1, 2), (2, 1), (1, -1)]
            vectors = [*HEX_SIDES, *diagonals, *map(negated, diagonals)]
        elif self.shape != "size":
            vectors = HEX_SIDES
        elif spec in ("king", "queen"):
            vectors = set(product((-1, 0, 1), repeat=self.dimensions)) - {(0,) * self.dimensions}
        else:
            vectors = [(-1, -1), (-1, 1)] if spec == "pawn" else None
            vectors = vectors or self.all_ways((LEAPERS | RIDERS)[spec])
        return frozenset(("ride" if spec in (*RIDERS, "queen") else "leap", v) for v in vectors)

    def attacked(self, start, moves, blocked=frozenset()):
        """The squares that a piece on `start` attacks, if blockers stand on `blocked`."""
        found = set()
        for how, vector in moves:
            if how == "edge":
                found |= {other for other in self.squares if {*start, *other} in self.edges}
                continue
            for times in count(1):
                place = self.at(start, vector, times)
                if place == start or place not in self.squares:
                    break
                found.add(place)
                if how == "leap" or place in blocked:
                    break
        return found - {start}

    def select(self, spec):
        if isinstance(spec, list):
            return frozenset(map(tuple, spec))
        return frozenset(square for square in self.squares if self.is_in(square, spec))

    def is_in(self, square, spec):
        if isinstance(spec, list):
            return list(square) in spec
        if isinstance(spec, dict):
            return all(self._passes(square, *test) for test in spec.items())
        if spec in ("light", "dark"):
            return (sum(square) % 2 == 0) == (spec == "light")
        if spec in ("rim", "inner"):
            around = {self.at(square, vector) for _, vector in self.moves("wazir")}
            return (around <= self.squares) == (spec == "inner")
        if spec == "diagonals":
            return square[1] in (square[0], self.size[0] + 1 - square[0])
        return spec == "all" or square in self.regions[spec]

    def _passes(self, square, key, value):
        if key == "not":
            return not self.is_in(square, value)
        if key == "any":
            return any(self.is_in(square, part) for part in value)
        r, c = square
        found = {"row": r, "column": c, "row-column": r - c, "row+column": r + c}[key]
        return found in value if isinstance(value, list) else found == value

    def family(self, spec):
        """Its members. Each is sorted, which on an unwrapped board is the order along a line."""
        squares = sorted(self.squares)
        if isinstance(spec, dict) and "family" in spec:
            return [
                line for line in self.family(spec["family"]) if len(line) >= spec["min-squares"]
            ]
        if spec == "square":
            return [[square] for square in squares]
        if spec == "region":
            return [sorted(region) for region in self.regions.values()]
        if spec == "long-diagonal":
            ends = self.size[0] + 1
            return [[s for s in squares if s[0] == s[1]], [s for s in squares if sum(s) == ends]]
        if spec == "any-slope":
            pairs = combinations(squares, 2)
            return sorted({tuple(c for c in squares if collinear(a, b, c)) for a, b in pairs})
        if spec in ("row", "column") or (isinstance(spec, dict) and "coordinate" in spec):
            axis = 0 if spec == "row" else 1 if spec == "column" else spec["coordinate"] - 1
            values = sorted({square[axis] for square in squares})
            return [[square for square in squares if square[axis] == value] for value in values]
        if spec == "line":
            vectors = [v for _, v in self.moves("queen" if self.shape == "size" else "rook")]
        elif isinstance(spec, dict):
            vectors = list(map(tuple, spec["lines"]))
        else:
            vectors = [(1, 1)] * (spec != "up-diagonal") + [(1, -1)] * (spec != "down-diagonal")
        directions = {min(vector, negated(vector)) for vector in vectors}
        return [line for v in directions for line in {self._through(s, v) for s in squares}]

    def _through(self, square, vector):
        far = len(self.frame)
        places = {self.at(square, vector, times) for times in range(-far, far + 1)}
        return tuple(sorted(places & self.squares))
