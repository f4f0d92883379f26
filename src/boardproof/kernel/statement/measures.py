"""Measures: numbers that a placement has, which a question can bound, maximise or minimise."""

from collections.abc import Collection
from itertools import combinations
from typing import NamedTuple

from ..data import Json, choice, fields, items, name, quoted, unexpected
from ..errors import BadInput
from .conditions import BOUNDS, SOME, Conditions, read_range
from .model import Model, Placement
from .rows import Row, Sum, at_least
from .squares import family, select
from .words import listed

# Measure: (required keys, optional keys).
MEASURES = {
    "pieces": ("", "of in"),
    "weight": ("", "of in"),
    "army": ("", "of"),
    "colours": ("", "of"),
    "unattacked": ("", "in"),
    "readings": ("words", "per"),
    "squares": ("where", "in"),
    "lines-holding": ("per", f"of {BOUNDS}"),
}
WEIGHT = "its kind's weight times its square's, which are 1 unless stated"


class Measure(NamedTuple):
    """The value of a sum of literals. If there are several, the rules make them agree."""

    parts: list[Sum]
    words: str  # what is counted
    total: str = ""  # a better name for their number, if there is one

    @property
    def quantity(self) -> str:
        return self.total or f"number of {self.words}"

    def of(self, placement: Placement, model: Model) -> int:
        value = model.values(placement)
        return min(part.value(value) for part in self.parts)

    def at_least(self, least: int) -> list[Row]:
        return [part.at_least(least) for part in self.parts]

    def at_most(self, most: int) -> list[Row]:
        return [part.at_most(most) for part in self.parts]


def named(spec: Json, where: str, key: str, known: Collection[str]) -> tuple[str, Json]:
    """Read a table whose `key` says what it is. A bare name stands for {key: name}."""
    spec = spec if type(spec) is dict else {key: spec}
    if key not in spec:
        raise unexpected(spec, where, f'a name, or a table with the key "{key}"')
    return choice(spec[key], where, known, key), spec


def read_measure(spec: Json, where: str, conditions: Conditions) -> Measure:
    model = conditions.model
    title, spec = named(spec, where, "measure", MEASURES)
    fields(spec, where, f"measure {MEASURES[title][0]}", MEASURES[title][1])
    kinds, of = model.read_kinds(spec.get("of", "all"), f"{where}.of")
    chosen, area = select(spec.get("in", "all"), f"{where}.in", model.board)
    squares, inside = sorted(chosen), f" in {area}" if "in" in spec else ""
    if title == "pieces":
        return Measure([Sum(model.pieces(kinds, squares))], f"pieces{of}{inside}")
    if title == "weight":
        whose = f"of the pieces{of}{inside} (each weighs {WEIGHT})"
        pieces = model.pieces(kinds, squares)
        weighed = Sum(pieces, [_weight_of(piece, model) for piece in pieces])
        return Measure([weighed], f"units of weight {whose}", f"total weight {whose}")
    if title == "lines-holding":
        lines, noun = family(spec["per"], f"{where}.per", model.board)
        wanted = read_range(spec, where, SOME)
        part = [model.all_of(wanted.gates(model.pieces(kinds, line), model)) for line in lines]
        return Measure([Sum(part)], f"cases in which a {noun} holds {wanted.pieces}{of}")
    if title == "colours":
        used = [model.any_of(model.pieces([kind], squares)) for kind in kinds]
        return Measure([Sum(used)], f"kinds used{of and ' out of ' + model.kinds_in_words(kinds)}")
    if title == "army":
        armies = [model.pieces([kind], squares) for kind in kinds]
        if not all(row in model.rows for row in equal_rows(armies, model)):
            raise BadInput(f'{where}: the measure "army" needs the rule "equal-armies" first')
        words = f"pieces in each army{of and ' of ' + model.kinds_in_words(kinds)}"
        return Measure([Sum(army) for army in armies], words)
    if title == "unattacked":
        covered = [model.any_of(conditions.attacks.covering(kinds, s)) for s in squares]
        return Measure([Sum(covered).negated()], f"empty, unattacked squares{inside}")
    if title == "squares":
        literals, words = conditions.read(spec["where"], f"{where}.where")
        words = f"squares{inside} that pass the test [{words}]"
        return Measure([Sum([literals[s] for s in squares])], words)
    return _readings(spec, where, model)


def _weight_of(piece: int, model: Model) -> int:
    kind, square = model.locate(piece)
    return model.kinds[kind].weight * model.board.weights.get(square, 1)


def equal_rows(armies: list[list[int]], model: Model) -> list[Row]:
    """Rows that say that no army is smaller than another."""
    model.board.spend(len(armies) ** 2 * 2 * model.squares)
    return [
        at_least(one + [-piece for piece in other], len(other))
        for one in armies
        for other in armies
        if one is not other
    ]


def _readings(spec: Json, where: str, model: Model) -> Measure:
    """A line, taken one way with its empty squares skipped, reads as at most one word."""
    if model.shared or model.board.wrap:
        raise BadInput(f"{where}: readings need one piece a square, and lines that have ends")
    words = []
    for word, at in items(spec["words"], f"{where}.words", 1):
        letters = items(list(name(word, at)) if type(word) is str else word, at, 1)
        model.board.spend(2 * len(letters))
        words.append([model.numbers[choice(*item, model.numbers, "kind")] for item in letters])
    lines, noun = family(spec.get("per", "line"), f"{where}.per", model.board)
    readings = []
    for line in lines:
        model.board.spend(len(words))
        possible = [word for word in words if len(word) <= len(line)]
        for way in (line, line[::-1]) if possible else ():
            readings.append(model.any_of(_spells(word, way, model) for word in possible))
    spelt = listed(map(quoted, spec["words"]), "or")
    how = "each way counted, empty squares skipped"
    how += ", in order of coordinates" * noun.startswith("region")
    return Measure([Sum(readings)], f"readings of {spelt} as a whole {noun} ({how})")


def _spells(word: list[int], line: list[int], model: Model) -> int:
    """The line holds the word's letters and nothing more, and no two are out of order."""

    def holds(squares: list[int], kind: int, least: int) -> int:
        return model.gate(model.pieces([kind], squares), least)

    tests = [holds(line, kind, word.count(kind)) for kind in word]
    for i, j in combinations(range(len(word)), 2):
        # They are out of order if a cut has letter j before it and letter i after it. With
        # repeated letters, that means so many of j's kind before, and so many of i's after.
        before, after = word[: j + 1].count(word[j]), word[i:].count(word[i])
        cuts = (
            model.all_of([holds(line[:cut], word[j], before), holds(line[cut:], word[i], after)])
            for cut in range(1, len(line))
        )
        tests.append(-model.any_of(cuts))
    crowded = model.gate(model.pieces(range(len(model.kinds)), line), len(word) + 1)
    return model.all_of([*tests, -crowded])
