"""Rules, conditions and measures, as predicates and functions of a placement."""

from itertools import combinations, permutations, product
from math import prod

from .geometry import Geometry, collinear
from .sites import covered, is_route, route_moves, tile_places

MOST_PLACEMENTS = 70_000


class TooLarge(Exception):
    """There are too many placements to try them all."""


def spelt_out(spec, key):
    return spec if isinstance(spec, dict) else {key: spec}


def in_range(number, spec):
    if not {"exactly", "at-least", "at-most"} & set(spec):
        return number >= 1
    if "modulo" in spec:
        number %= spec["modulo"]
    low, high = spec.get("at-least", number), spec.get("at-most", number)
    return low <= number <= high and number == spec.get("exactly", number)


def placement_of(spec):
    return frozenset(
        (kind, tuple(sorted(map(tuple, place))) if isinstance(place[0], list) else tuple(place))
        for kind, places in spec.items()
        for place in places
    )


def lies_in(site, squares, spec):
    inside = [square in squares for square in covered(site)]
    return all(inside) if spec.get("lying") == "wholly" else any(inside)


def all_different(values):
    return len(set(values)) == len(values)


class Puzzle:
    def __init__(self, problem):
        self.problem, self.board = problem, Geometry(problem["board"])
        pieces = [spelt_out(piece, "name") for piece in problem["pieces"]]
        self.moves = {
            p["name"]: self.board.moves("stone" if "tile" in p else p.get("moves", p["name"]))
            for p in pieces
        }
        self.routes = {p["name"]: p for p in pieces if "route" in p}
        self.tiles = {p["name"]: tile_places(self.board, p) for p in pieces if "tile" in p}
        self.places = dict.fromkeys(self.moves, self.board.squares) | self.tiles
        self.places |= {kind: route_moves(self.board, self.moves[kind]) for kind in self.routes}
        self.kinds = list(self.moves)
        self.blockers = {piece["name"] for piece in pieces if piece.get("blocks")}
        self.weights = {piece["name"]: piece.get("weight", 1) for piece in pieces}
        self.givens = placement_of(problem["board"].get("givens", {}))
        self.shared = problem.get("share-squares", False)
        self._known = {}

    def _remembered(self, key, function, *arguments):
        if key not in self._known:
            self._known[key] = function(*arguments)
        return self._known[key]

    def area(self, spec):
        selector = spec.get("in", "all")
        return self._remembered(("area", repr(selector)), self.board.select, selector)

    def family(self, spec):
        return self._remembered(("family", repr(spec)), self.board.family, spec)

    def attacked(self, piece, placement):
        kind, square = piece
        blocked = frozenset(s for k, s in placement if k in self.blockers)
        arguments = square, self.moves[kind], blocked
        return self._remembered((piece, blocked), self.board.attacked, *arguments)

    def kinds_of(self, spec):
        return set(self.kinds if spec == "all" else spec if isinstance(spec, list) else [spec])

    def pieces_of(self, spec, placement):
        kinds = self.kinds_of(spec)
        return [piece for piece in placement if piece[0] in kinds]

    def separately(self, spec):
        if spec == "each":
            return self.kinds
        nested = isinstance(spec, list) and any(isinstance(member, list) for member in spec)
        return spec if nested else [spec]

    def is_piece(self, kind):
        return kind not in self.tiles and kind not in self.routes

    def every_site(self):
        return [(kind, place) for kind in self.kinds for place in sorted(self.places[kind])]

    def overlap(self, one, other):
        if one[0] == other[0] and one[0] in self.routes:
            return False
        return (one[0] == other[0] or not self.shared) and bool(covered(one) & covered(other))

    def sets_of_sites(self):
        """Every set of sites that do not overlap, with no three moves of a route at one square."""
        found = [frozenset()]
        for site in self.every_site():
            for before in list(found):
                own = [covered(other) for other in before if other[0] == site[0]]
                crowded = any(sum(s in squares for squares in own) > 1 for s in covered(site))
                if not crowded and not any(self.overlap(site, other) for other in before):
                    found.append(before | {site})
            if len(found) > MOST_PLACEMENTS:
                raise TooLarge
        return found

    def candidates(self):
        """Every way to fill the squares that the board itself might allow."""
        if self.tiles or self.routes:
            return self.sets_of_sites()
        sizes = range(len(self.kinds) + 1 if self.shared else 2)
        options = []
        for square in sorted(self.board.squares):
            pieces = [(kind, square) for kind in self.kinds]
            options.append([chosen for size in sizes for chosen in combinations(pieces, size)])
        if prod(map(len, options)) > MOST_PLACEMENTS:
            raise TooLarge
        return (frozenset(sum(choice, ())) for choice in product(*options))

    def obeys(self, placement, ignoring=None):
        rules = [rule for rule in self.problem["rules"] if rule != ignoring]
        return (
            self.givens <= placement
            and not any(covered(site) & self.board.barred for site in placement)
            and not any(self.overlap(*pair) for pair in combinations(placement, 2))
            and all(
                is_route(self.board, spec, [move for k, move in placement if k == kind])
                for kind, spec in self.routes.items()
            )
            and all(self.keeps(rule, placement) for rule in rules)
        )

    def keeps(self, stated, placement):
        rule = spelt_out(stated, "rule")
        name, of, area = rule["rule"], rule.get("of", "all"), self.area(rule)
        if name == "maximal":
            more = set(self.pieces_of(of, self.every_site())) - placement
            return not any(self.obeys(placement | {site}, ignoring=stated) for site in more)
        if name == "linear":
            values = [self.measure({"measure": "pieces"} | t, placement) for t in rule["terms"]]
            terms = zip(rule["terms"], values, strict=True)
            return in_range(sum(term.get("times", 1) * value for term, value in terms), rule)
        if name == "every-square":
            return all(self.passes(square, rule["is"], placement) for square in area)
        if name == "measure":
            return in_range(self.measure(rule["measure"], placement), rule)
        if name == "equal-armies":
            return len({len(self.pieces_of(kind, placement)) for kind in self.kinds_of(of)}) == 1
        parts = [self.pieces_of(kinds, placement) for kinds in self.separately(of)]
        return all(self._keeps(name, rule, area, pieces, placement) for pieces in parts)

    def _keeps(self, name, rule, area, pieces, placement):
        occupied = [square for _, square in pieces]
        if name == "non-attacking":
            alike = {"all": (True, False), "within": [True], "between": [False]}
            return not any(
                square in self.attacked(piece, placement)
                for piece in pieces
                for kind, square in pieces
                if (kind == piece[0]) in alike[rule.get("among", "all")]
            )
        if name in ("dominating", "total-dominating"):
            attacked = {square for piece in pieces for square in self.attacked(piece, placement)}
            return area <= attacked.union(occupied if name == "dominating" else [])
        if name.startswith("minimal-"):
            name = name.removeprefix("minimal-")
            fewer = [([p for p in pieces if p != gone], placement - {gone}) for gone in pieces]
            return self._keeps(name, rule, area, pieces, placement) and not any(
                self._keeps(name, rule, area, *rest) for rest in fewer
            )
        if name == "irredundant":
            reach = {p: area & {p[1], *self.attacked(p, placement)} for p in pieces}
            return all(reach[p].difference(*(reach[q] for q in pieces if q != p)) for p in pieces)
        if name == "connected":
            return bool(pieces) and self.joined_to(pieces[0], pieces, placement) == set(pieces)
        if name == "clues":
            moves = self.board.moves(rule.get("beside", "wazir"))
            near = [self.board.attacked(tuple(clue["at"]), moves) for clue in rule["clues"]]
            return all(
                in_range(sum(s in squares for s in occupied), clue)
                for clue, squares in zip(rule["clues"], near, strict=True)
            )
        if name == "loop-clues":
            return all(in_range(self.sides(c["at"], occupied), c) for c in rule["clues"])
        if name in ("filled", "tiling"):
            return area - self.board.barred <= {s for site in pieces for s in covered(site)}
        if name == "apart":
            moves = self.board.moves(rule.get("beside", "wazir"))
            return not any(
                self.board.attacked(square, moves) & covered(other)
                for one, other in permutations(pieces, 2)
                for square in covered(one)
            )
        if name == "distinct-vectors":
            return all_different([self.board.vector_between(*p) for p in permutations(occupied, 2)])
        if name == "distinct-distances":
            pairs = combinations(occupied, 2)
            return all_different([self.board.squared_distance(*pair) for pair in pairs])
        if name == "distinct-attackers":
            squares = area if rule.get("among") == "all" else area - set(occupied)
            way = rule.get("neighbourhood", "closed")
            return all_different([self.neighbourhood(s, way, pieces, placement) for s in squares])
        if name == "no-three-in-line":
            return not any(collinear(*three) for three in combinations(occupied, 3))
        if name == "attacks":
            targets = rule.get("targets", "all")
            return all(in_range(self.victims(piece, targets, placement), rule) for piece in pieces)
        assert name == "count"
        uncounted = () if rule.get("givens", True) else self.givens
        counted = [site for site in pieces if site not in uncounted]
        members = (
            [area.intersection(m) for m in self.family(rule["per"])] if "per" in rule else [area]
        )
        return all(in_range(sum(lies_in(s, m, rule) for s in counted), rule) for m in members)

    def sides(self, corner, moves):
        """How many of the moves run along the cell that has this top left corner."""
        steps = [((0, 0), (0, 1)), ((1, 0), (1, 1)), ((0, 0), (1, 0)), ((0, 1), (1, 1))]
        sides = [{self.board.at(corner, step) for step in side} for side in steps]
        return sum(set(move) in sides for move in moves)

    def neighbourhood(self, square, way, pieces, placement):
        return frozenset(
            piece
            for piece in pieces
            if square in self.attacked(piece, placement) or (way == "closed" and piece[1] == square)
        )

    def count(self, square, spec, placement):
        if "neighbours" in spec:
            near = self.board.attacked(square, self.board.moves(spec.get("beside", "wazir")))
            return sum(self.passes(other, spec["neighbours"], placement) for other in near)
        if "attacked-by" in spec:
            pieces = self.pieces_of(spec["attacked-by"], placement)
            return len(self.neighbourhood(square, "open", pieces, placement))
        pieces = self.pieces_of(spec.get("of", "all"), placement)
        near = self.neighbourhood(square, spec["neighbourhood"], pieces, placement)
        return sum(self.weights[kind] for kind, _ in near)

    def joined_to(self, first, pieces, placement):
        found = [first]
        for p in found:
            found += [
                q
                for q in pieces
                if q not in found
                and (q[1] in self.attacked(p, placement) or p[1] in self.attacked(q, placement))
            ]
        return set(found)

    def victims(self, piece, kinds, placement):
        attacked = self.attacked(piece, placement)
        return sum(square in attacked for _, square in self.pieces_of(kinds, placement))

    def passes(self, square, test, placement):
        if isinstance(test, str):
            return self.passes(square, self.problem["conditions"][test], placement)
        if "not" in test:
            return not self.passes(square, test["not"], placement)
        if "any" in test:
            return any(self.passes(square, part, placement) for part in test["any"])
        if "all" in test:
            return all(self.passes(square, part, placement) for part in test["all"])
        if "in" in test:
            return square in self.area(test)
        if "holds" in test:
            return any(square in covered(s) for s in self.pieces_of(test["holds"], placement))
        if {"attacked-by", "neighbourhood", "neighbours"} & set(test):
            return in_range(self.count(square, test, placement), test)
        if "minus" in test:
            first, second = (self.count(square, test[key], placement) for key in ("count", "minus"))
            return in_range(first - second, test)
        if "attacks" in test:
            here = [piece for piece in placement if piece[1] == square]
            return any(in_range(self.victims(p, test["attacks"], placement), test) for p in here)
        pieces = self.pieces_of(test.get("of", "all"), placement)
        if "attacks-square" in test:
            inner, here = test["attacks-square"], [p for p in pieces if p[1] == square]
            attacked = [self.attacked(piece, placement) for piece in here]
            counts = [sum(self.passes(s, inner, placement) for s in some) for some in attacked]
            return any(in_range(count, test) for count in counts)
        lines = [line for line in self.family(test["on-line"]) if square in line]
        return any(in_range(sum(lies_in(s, line, test) for s in pieces), test) for line in lines)

    def weight(self, site):
        squares = [self.board.weights.get(square, 1) for square in covered(site)]
        return self.weights[site[0]] * (sum(squares) if self.board.weights else 1)

    def measure(self, spec, placement):
        spec = spelt_out(spec, "measure")
        name, of, area = spec["measure"], spec.get("of", "all"), self.area(spec)
        pieces = self.pieces_of(of, placement)
        inside = [site for site in pieces if lies_in(site, area, spec)]
        if name == "pieces":
            return len(inside)
        if name == "moves":
            return sum(kind in self.routes for kind, _ in inside)
        if name == "weight":
            return sum(map(self.weight, inside))
        if name == "lines-holding":
            lines = self.family(spec["per"])
            return sum(
                in_range(sum(lies_in(s, line, spec) for s in pieces), spec) for line in lines
            )
        if name == "army":
            return len(pieces) // len(self.kinds_of(of))
        if name == "colours":
            return len({kind for kind, _ in pieces})
        if name == "unattacked":
            attacked = [self.attacked(p, placement) for p in pieces if self.is_piece(p[0])]
            return len(area.difference(*attacked, *map(covered, pieces)))
        if name == "squares":
            return sum(self.passes(square, spec["where"], placement) for square in area)
        assert name == "readings"
        words, letter = [list(word) for word in spec["words"]], {s: k for k, s in placement}
        lines = self.family(spec.get("per", "line"))
        texts = [[letter[square] for square in line if square in letter] for line in lines]
        return sum((text in words) + (text[::-1] in words) for text in texts)
