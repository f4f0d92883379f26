"""Conditions: statements about one square, such as "a line through it holds two pieces"."""

from collections.abc import Callable

from ..data import Json, choice, fields, items, name, quoted, table, unexpected
from .attacks import Attacks
from .budget import NAME_COST
from .counted import read_lying, read_of, read_pieces
from .model import Kinds
from .moves import read_beside
from .ranges import RANGE_KEYS, SOME, Range, read_range
from .rows import Sum, signed_sum
from .squares import family, select
from .words import listed, plural

Condition = tuple[list[int], str]  # a literal for each square, and a phrase about "it"
Count = tuple[list[Sum], str]  # a sum for each square, and the name of that number

# The numbers that each square has, with their other keys. With a range, each is a condition.
COUNTS = {"attacked-by": "", "neighbourhood": "of", "neighbours": "beside"}
# The tests, with their other keys.
OPTIONS = {
    "holds": "",
    "in": "",
    **{count: f"{keys} {RANGE_KEYS}" for count, keys in COUNTS.items()},
    "attacks": RANGE_KEYS,
    "attacks-square": f"of {RANGE_KEYS}",
    "on-line": f"of lying {RANGE_KEYS}",
    "count": f"minus {RANGE_KEYS}",
    "any": "",
    "all": "",
    "not": "",
}
NEIGHBOURHOODS = ("open", "closed")


def _test_of(spec: Json, where: str, options: dict[str, str]) -> str:
    """The one key of the table that says what it is."""
    tests = [key for key in options if key in table(spec, where)]
    if len(tests) != 1:
        fields(spec, where, "", " ".join([*options, *options.values()]))
        raise unexpected(spec, where, f"exactly one of {listed(options)}")
    fields(spec, where, tests[0], options[tests[0]])
    return tests[0]


class Conditions:
    """Reads conditions, and keeps those that have names."""

    def __init__(self, named: Json, attacks: Attacks) -> None:
        self.model, self.attacks = attacks.model, attacks
        self.named = table(named, "conditions")
        self.model.budget.charge(len(self.named) * NAME_COST)
        self.known: dict[str, Condition] = {}
        for title in sorted(self.named):
            self.read(name(title, "conditions"), "conditions")
        self.words = "".join(
            f" A {self.model.board.noun} is {quoted(title)} if {words}."
            for title, (_, words) in self.known.items()
        )

    def read(self, spec: Json, where: str, depth: int = 0) -> Condition:
        model, squares = self.model, range(self.model.squares)
        limits = model.budget.limits
        limits.require("depth", depth, f"{where}: the nesting (is a condition circular?)")
        model.budget.charge(model.squares)
        if type(spec) is not dict:
            title = choice(spec, where, self.named, "condition")
            if title not in self.known:
                self.known[title] = self.read(self.named[title], f"conditions.{title}", depth + 1)
            return self.known[title][0], f"it is {quoted(title)}"
        test = _test_of(spec, where, OPTIONS)
        value, at = spec[test], f"{where}.{test}"
        match test:
            case "not":
                literals, words = self.read(value, at, depth + 1)
                return [-literal for literal in literals], f"not ({words})"
            case "any" | "all":
                parts = [self.read(*item, depth + 1) for item in items(value, at, 1)]
                join, joint = (model.any_of, " or ") if test == "any" else (model.all_of, " and ")
                words = joint.join(words for _, words in parts)
                return [join(part[s] for part, _ in parts) for s in squares], f"({words})"
            case "in":
                chosen, words = select(value, at, model.board)
                false = model.any_of([])
                return [-false if s in chosen else false for s in squares], f"it is in {words}"
            case "holds":
                kinds, of = model.read_kinds(value, at)
                literals = [model.any_of(model.pieces(kinds, [s])) for s in squares]
                return literals, f"it {model.holding(kinds)}{of}"
            case "on-line":
                return self._on_line(spec, where)
            case "attacked-by":
                return self._attacked_by(spec, where)
            case "attacks":
                return self._attacks(spec, where)
            case "attacks-square":
                return self._attacks_square(spec, where, depth)
            case "count":
                return self._difference(spec, where, depth)
        wanted = read_range(spec, where, SOME)
        totals, words = self._count(test, spec, where, depth)
        literals = [model.all_of(wanted.gates(total, model)) for total in totals]
        return literals, f"{words} is {wanted.words}"

    def _on_line(self, spec: Json, where: str) -> Condition:
        model, wanted = self.model, read_range(spec, where, SOME)
        lines, noun = family(spec["on-line"], f"{where}.on-line", model.board)
        kinds, of = read_of(spec, where, model)
        lying = read_lying(spec, where, [kinds], model)
        options: list[list[int]] = [[] for _ in range(model.squares)]
        for line in lines:
            holds = model.all_of(wanted.gates(Sum(lying.sites(kinds, line)), model))
            for square in line:
                options[square].append(holds)
        words = f"it is in a {noun} that holds {wanted.of(model.noun(kinds))}{of}{lying.words}"
        return list(map(model.any_of, options)), words

    def _attacked_by(self, spec: Json, where: str) -> Condition:
        model, attacks, wanted = self.model, self.attacks, read_range(spec, where, SOME)
        kinds, of = read_pieces(spec, where, model, "attacked-by")
        squares = range(model.squares)
        gates = [wanted.gates(Sum(attacks.attackers(kinds, s)), model) for s in squares]
        pieces = f"{wanted.of(model.terms.piece)}{of}{attacks.counting_words}"
        return list(map(model.all_of, gates)), f"it is {model.terms.attacked_by} {pieces}"

    def _attacks(self, spec: Json, where: str) -> Condition:
        model, terms, wanted = self.model, self.model.terms, read_range(spec, where, SOME)
        targets, of = read_pieces(spec, where, model, "attacks")
        every = [number for number, kind in enumerate(model.kinds) if kind.is_piece]
        literals = self._attacking(every, wanted, lambda target: model.pieces(targets, [target]))
        pieces = f"{wanted.of(terms.piece)}{of}{self.attacks.counting_words}"
        return literals, f"it {model.holding(every)} that {terms.attacks} {pieces}"

    def _attacks_square(self, spec: Json, where: str, depth: int) -> Condition:
        model, wanted = self.model, read_range(spec, where, SOME)
        inner, test = self.read(spec["attacks-square"], f"{where}.attacks-square", depth + 1)
        kinds, of = read_pieces(spec, where, model)
        literals = self._attacking(kinds, wanted, lambda target: [inner[target]])
        squares = f"{wanted.of(model.board.noun)}{self.attacks.counting_words} where [{test}]"
        return literals, f"it {model.holding(kinds)}{of} that {model.terms.attacks} {squares}"

    def _attacking(
        self, kinds: Kinds, wanted: Range, tests: Callable[[int], list[int]]
    ) -> list[int]:
        """For each square: it holds one of `kinds`, and so many tests hold where that attacks."""
        model = self.model
        options: list[list[int]] = [[] for _ in range(model.squares)]
        for kind in kinds:
            for s, found in enumerate(options):
                count = wanted.gates(Sum(self.attacks.reached(kind, s, tests)), model)
                found.append(model.all_of(model.pieces([kind], [s]) + count))
        return list(map(model.any_of, options))

    def _difference(self, spec: Json, where: str, depth: int) -> Condition:
        fields(spec, where, "count minus", RANGE_KEYS)
        model, wanted, counts = self.model, read_range(spec, where, signed=True), []
        for key in ("count", "minus"):
            at = f"{where}.{key}"
            counts.append(self._count(_test_of(spec[key], at, COUNTS), spec[key], at, depth))
        (firsts, first_words), (seconds, second_words) = counts
        literals = []
        for first, second in zip(firsts, seconds, strict=True):
            total, constant = signed_sum([(first, 1), (second, -1)])
            literals.append(model.all_of(wanted.gates(total, model, constant)))
        return literals, f"({first_words}) minus ({second_words}) is {wanted.words}"

    def _count(self, test: str, spec: Json, where: str, depth: int) -> Count:
        model, attacks, terms = self.model, self.attacks, self.model.terms
        board, squares, at = model.board, range(model.squares), f"{where}.{test}"
        if test == "neighbours":
            inner, words = self.read(spec[test], at, depth + 1)
            leaps, near = read_beside(spec, where, board)
            totals = [Sum([inner[s] for s in board.beside(cell, leaps)]) for cell in board.squares]
            return totals, f"the number of other {plural(board.noun)} {near} where [{words}]"
        if test == "attacked-by":
            kinds, of = read_pieces(spec, where, model, test)
            words = f"the number of {plural(terms.piece)}{of} that it is {terms.attacked_by}"
            totals = [Sum(attacks.attackers(kinds, s)) for s in squares]
            return totals, words + attacks.counting_words
        closed = choice(spec[test], at, NEIGHBOURHOODS, "neighbourhood") == "closed"
        kinds, of = read_pieces(spec, where, model)
        totals = []
        for square in squares:
            literals = attacks.neighbourhood(kinds, square, closed)
            weights = [model.kinds[model.locate(piece)[0]].weight for piece in literals]
            totals.append(Sum(list(literals.values()), weights))
        words = f"the sum of the kinds' weights of the {plural(terms.piece)}{of} "
        return totals, words + attacks.neighbourhood_in_words(closed)
