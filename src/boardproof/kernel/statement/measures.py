"""Measures: numbers that a placement has, which a question can bound, maximise or minimise."""

from collections.abc import Collection
from itertools import combinations
from typing import NamedTuple

from ..data import Json, choice, fields, items, name, quoted, unexpected
from ..errors import BadInput
from .conditions import Conditions
from .counted import read_lying, read_of, read_pieces, read_routes
from .model import Kinds, Model, Placement
from .ranges import RANGE_KEYS, SOME, read_range
from .rows import Row, Sum, at_least
from .squares import family, select
from .words import listed, plural

# Measure: (required keys, optional keys).
MEASURES = {
    "pieces": ("", "of in lying"),
    "moves": ("", "of in lying"),
    "weight": ("", "of in lying"),
    "army": ("", "of"),
    "colours": ("", "of"),
    "unattacked": ("", "in"),
    "readings": ("words", "per"),
    "squares": ("where", "in"),
    "lines-holding": ("per", f"of lying {RANGE_KEYS}"),
}


class Measure(NamedTuple):
    """The value of a sum of literals. If there are several, the rules make them agree."""

    parts: list[Sum]
    quantity: str  # its name, such as "number of pieces"

    def of(self, placement: Placement, model: Model) -> int:
        value = model.values(placement)
        return min(part.value(value) for part in self.parts)

    def at_least(self, least: int) -> list[Row]:
        return [part.at_least(least) for part in self.parts]

    def at_most(self, most: int) -> list[Row]:
        return [part.at_most(most) for part in self.parts]


def spelt_out(spec: Json, where: str, key: str) -> dict[str, Json]:
    """A table whose `key` says what it is. A bare name stands for {key: name}."""
    if type(spec) is not dict:
        return {key: spec}
    if key not in spec:
        raise unexpected(spec, where, f'a name, or a table with the key "{key}"')
    return spec


def named(spec: Json, where: str, key: str, known: Collection[str]) -> tuple[str, Json]:
    spec = spelt_out(spec, where, key)
    return choice(spec[key], where, known, key), spec


def read_measure(spec: Json, where: str, conditions: Conditions) -> Measure:
    model, noun = conditions.model, conditions.model.board.noun
    title, spec = named(spec, where, "measure", MEASURES)
    fields(spec, where, f"measure {MEASURES[title][0]}", MEASURES[title][1])
    kinds, of = read_routes(spec, where, model) if title == "moves" else read_of(spec, where, model)
    chosen, area = select(spec.get("in", "all"), f"{where}.in", model.board)
    squares, inside = sorted(chosen), f" in {area}" if "in" in spec else ""
    things = plural(model.noun(kinds))
    match title:
        case "pieces" | "moves" | "weight":
            lying = read_lying(spec, where, [kinds], model)
            sites, words = lying.sites(kinds, squares), f"{things}{of}{inside}{lying.words}"
            if title != "weight":
                return Measure([Sum(sites)], f"number of {words}")
            each = _weight_in_words(kinds, model)
            weighed = Sum(sites, [_weight_of(site, model) for site in sites])
            return Measure([weighed], f"total weight of the {words} (each weighs {each})")
        case "lines-holding":
            return _lines_holding(spec, where, model)
        case "colours":
            used = [model.any_of(model.pieces([kind], squares)) for kind in kinds]
            among = f" out of {model.kinds_in_words(kinds)}" if of else ""
            return Measure([Sum(used)], f"number of kinds used{among}")
        case "army":
            armies = [model.pieces([kind], squares) for kind in kinds]
            if not all(row in model.rows or row[2] == 0 for row in equal_rows(armies, model)):
                raise BadInput(f'{where}: the measure "army" needs the rule "equal-armies" first')
            among = f" of {model.kinds_in_words(kinds)}" if of else ""
            return Measure(
                [Sum(army) for army in armies], f"number of {things} in each army{among}"
            )
        case "unattacked":
            dominated = [model.any_of(conditions.attacks.dominating(kinds, s)) for s in squares]
            which = "undominated" if model.board.shape == "graph" else "empty, unattacked"
            return Measure([Sum(dominated).negated()], f"number of {which} {plural(noun)}{inside}")
        case "squares":
            literals, words = conditions.read(spec["where"], f"{where}.where")
            words = f"number of {plural(noun)}{inside} that pass the test [{words}]"
            return Measure([Sum([literals[s] for s in squares])], words)
    return _readings(spec, where, model)


def _weight_of(variable: int, model: Model) -> int:
    kind, squares = model.site(variable)
    if not model.board.weights:
        return model.kinds[kind].weight
    return model.kinds[kind].weight * sum(model.board.weights.get(s, 1) for s in squares)


def _weight_in_words(kinds: Kinds, model: Model) -> str:
    noun = model.board.noun
    if all(model.kinds[kind].is_piece for kind in kinds):
        return f"its kind's weight times its {noun}'s, which are 1 unless stated"
    if not model.board.weights:
        return "its kind's weight, which is 1 unless stated"
    return f"its kind's weight times the sum of its {plural(noun)}', which are 1 unless stated"


def _lines_holding(spec: Json, where: str, model: Model) -> Measure:
    kinds, of = read_of(spec, where, model)
    lines, noun = family(spec["per"], f"{where}.per", model.board)
    wanted, lying = read_range(spec, where, SOME), read_lying(spec, where, [kinds], model)
    holding = [model.all_of(wanted.gates(Sum(lying.sites(kinds, line)), model)) for line in lines]
    held = f"{wanted.of(model.noun(kinds))}{of}{lying.words}"
    return Measure([Sum(holding)], f"number of cases in which a {noun} holds {held}")


def equal_rows(armies: list[list[int]], model: Model) -> list[Row]:
    """Rows that say that no army is smaller than another."""
    model.budget.charge(2 * len(armies) * sum(len(army) or 1 for army in armies))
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
    read_pieces(spec, where, model)
    words = []
    for word, at in items(spec["words"], f"{where}.words", 1):
        letters = items(list(name(word, at)) if type(word) is str else word, at, 1)
        model.budget.charge(2 * len(letters))
        words.append([model.numbers[choice(*item, model.numbers, "kind")] for item in letters])
    lines, noun = family(spec.get("per", "line"), f"{where}.per", model.board)
    readings = []
    for line in lines:
        model.budget.charge(len(words))
        possible = [word for word in words if len(word) <= len(line)]
        for way in (line, line[::-1]) if possible else ():
            readings.append(model.any_of(_spells(word, way, model) for word in possible))
    spelt = listed(map(quoted, spec["words"]), "or")
    how = "each way counted, empty squares skipped"
    if noun.startswith("region"):
        how += ", in order of coordinates"
    return Measure([Sum(readings)], f"number of readings of {spelt} as a whole {noun} ({how})")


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
