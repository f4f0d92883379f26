"""Conditions: statements about one square, such as "a line through it holds two pieces"."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from ..data import Json, choice, fields, integer, items, name, quoted, table, unexpected
from ..errors import BadInput
from .attacks import Attacks
from .board import NAME_COST
from .model import Kinds, Model
from .rows import Sum, at_least, at_most, repeated
from .squares import family, select
from .words import listed

BOUNDS = "exactly at-least at-most modulo"
PARITIES = ("even", "odd")
OPTIONS = {
    "holds": "",
    "in": "",
    "attacked-by": BOUNDS,
    "attacks": BOUNDS,
    "attacks-square": f"of {BOUNDS}",
    "on-line": f"of {BOUNDS}",
    "any": "",
    "all": "",
    "not": "",
}


class Range(NamedTuple):
    """How many of something there must be. With a `modulo`, the bounds are on the remainder."""

    least: int
    most: int | None
    words: str = ""
    modulo: int = 0

    def of(self, noun: str) -> str:
        if self.words in PARITIES:
            return f"an {self.words} number of {noun}s"
        return f"{self.words} {noun}" + "s" * (not self.words.endswith(" 1"))

    @property
    def pieces(self) -> str:
        return self.of("piece")

    def require(self, literals: Sequence[int], model: Model) -> None:
        """Add rows that hold just when the number of true `literals` is in range."""
        least, most, gaps = self._bounds(literals, model)
        model.require(at_least(literals, least))
        if most is not None:
            model.require(at_most(literals, most))
        for gap in gaps:
            model.require(at_least([gap], 1))

    def require_of_sum(self, total: Sum, model: Model) -> None:
        """The same for a sum with weights."""
        if self.modulo:
            model.board.spend(total.greatest)
            self.require(repeated(total.at_least(0))[0], model)
            return
        model.require(total.at_least(self.least))
        if self.most is not None:
            model.require(total.at_most(self.most))

    def gates(self, literals: Sequence[int], model: Model) -> list[int]:
        """Literals that are all true just when the number of true `literals` is in range."""
        least, most, gaps = self._bounds(literals, model)
        lower = [model.gate(literals, least)] if least else []
        return lower + ([] if most is None else [-model.gate(literals, most + 1)]) + gaps

    def _bounds(self, literals: Sequence[int], model: Model) -> tuple[int, int | None, list[int]]:
        """Bounds on the number, and "it is not n" for each n between them that is out of range."""
        if not self.modulo:
            return self.least, self.most, []
        remainders = range(self.least, self.modulo if self.most is None else self.most + 1)
        allowed = {n for n in range(len(literals) + 1) if n % self.modulo in remainders}
        least, most = min(allowed, default=len(literals) + 1), max(allowed, default=0)
        wrong = [n for n in range(least, most) if n not in allowed]
        return least, most, [-model.all_of(Range(n, n).gates(literals, model)) for n in wrong]


def read_range(spec: Json, where: str, default: Range | None = None) -> Range:
    given = {key: integer(spec[key], f"{where}.{key}", 0) for key in BOUNDS.split() if key in spec}
    if not given and default:
        return default
    modulo = integer(given.pop("modulo"), f"{where}.modulo", 2) if "modulo" in given else 0
    if not given or ("exactly" in given and len(given) > 1):
        raise BadInput(f"{where}: give exactly, or one or both of at-least and at-most")
    words = listed(f"{key.replace('-', ' ')} {number}" for key, number in given.items())
    exactly = given.get("exactly")
    if modulo:
        if max(given.values()) >= modulo:
            raise BadInput(f"{where}: a remainder modulo {modulo} is at most {modulo - 1}")
        words += f" (as a remainder modulo {modulo})"
        words = PARITIES[exactly] if modulo == 2 and exactly is not None else words
    return Range(given.get("at-least", exactly or 0), given.get("at-most", exactly), words, modulo)


SOME = Range(1, None, "at least 1")


class Conditions:
    """Reads conditions. Each becomes a literal for every square, and a phrase about "it"."""

    def __init__(self, named: Json, attacks: Attacks) -> None:
        self.model, self.attacks = attacks.model, attacks
        self.named = table(named, "conditions")
        self.model.board.spend(len(self.named) * NAME_COST)
        self.known: dict[str, tuple[list[int], str]] = {}
        for title in sorted(self.named):
            self.read(name(title, "conditions"), "conditions")
        self.words = "".join(
            f" A square is {quoted(title)} if {words}." for title, (_, words) in self.known.items()
        )

    def read(self, spec: Json, where: str, depth: int = 0) -> tuple[list[int], str]:
        model, board = self.model, self.model.board
        board.limits.require("depth", depth, f"{where}: the nesting (is a condition circular?)")
        board.spend(model.squares)
        if type(spec) is not dict:
            title = choice(spec, where, self.named, "condition")
            if title not in self.known:
                self.known[title] = self.read(self.named[title], f"conditions.{title}", depth + 1)
            return self.known[title][0], f"it is {quoted(title)}"
        tests = [key for key in OPTIONS if key in spec]
        if len(tests) != 1:
            fields(spec, where, "", " ".join(OPTIONS) + f" of {BOUNDS}")
            raise unexpected(spec, where, f"exactly one of {listed(OPTIONS)}")
        test, squares = tests[0], range(model.squares)
        value, at = fields(spec, where, test, OPTIONS[test])[test], f"{where}.{test}"
        if test == "not":
            literals, words = self.read(value, at, depth + 1)
            return [-literal for literal in literals], f"not ({words})"
        if test in ("any", "all"):
            parts = [self.read(*item, depth + 1) for item in items(value, at, 1)]
            join, joint = (model.any_of, " or ") if test == "any" else (model.all_of, " and ")
            words = joint.join(words for _, words in parts)
            return [join(part[s] for part, _ in parts) for s in squares], f"({words})"
        if test == "in":
            chosen, words = select(value, at, board)
            false = model.any_of([])
            return [-false if s in chosen else false for s in squares], f"it is in {words}"
        wanted = read_range(spec, where, SOME)
        if test == "on-line":
            return self._on_line(spec, where, wanted)
        if test == "attacks-square":
            inner, words = self.read(value, at, depth + 1)
            kinds, of = model.read_kinds(spec.get("of", "all"), f"{where}.of")
            words = f"{wanted.of('square')}{self.attacks.counting_words} where [{words}]"
            literals = self._attacking(kinds, wanted, lambda target: [inner[target]])
            return literals, f"it holds a piece{of} that attacks {words}"
        kinds, of = model.read_kinds(value, at)
        if test == "holds":
            literals = [model.any_of(model.pieces(kinds, [s])) for s in squares]
            return literals, f"it holds a piece{of}"
        if test == "attacked-by":
            counts = [wanted.gates(self.attacks.attackers(kinds, s), model) for s in squares]
            words = f"it is attacked by {wanted.pieces}{of}{self.attacks.counting_words}"
            return list(map(model.all_of, counts)), words
        words = f"it holds a piece that attacks {wanted.pieces}{of}{self.attacks.counting_words}"
        every = range(len(model.kinds))
        return self._attacking(every, wanted, lambda target: model.pieces(kinds, [target])), words

    def _attacking(
        self, kinds: Kinds, wanted: Range, tests: Callable[[int], list[int]]
    ) -> list[int]:
        """For each square: it holds one of `kinds`, and so many tests hold where that attacks."""
        model = self.model
        options: list[list[int]] = [[] for _ in range(model.squares)]
        for kind in kinds:
            for s, found in enumerate(options):
                count = wanted.gates(self.attacks.reached(kind, s, tests), model)
                found.append(model.all_of(model.pieces([kind], [s]) + count))
        return list(map(model.any_of, options))

    def _on_line(self, spec: Json, where: str, wanted: Range) -> tuple[list[int], str]:
        model = self.model
        lines, noun = family(spec["on-line"], f"{where}.on-line", model.board)
        kinds, of = model.read_kinds(spec.get("of", "all"), f"{where}.of")
        options: list[list[int]] = [[] for _ in range(model.squares)]
        for line in lines:
            holds = model.all_of(wanted.gates(model.pieces(kinds, line), model))
            for square in line:
                options[square].append(holds)
        words = f"it is in a {noun} that holds {wanted.pieces}{of}"
        return list(map(model.any_of, options)), words
