"""How far a strip's constraints reach along its axis. What has no such bound is refused here.

Each rule is grounded by one loop over squares, sites or lines, which reads only what lies a few
moves away. So two columns that are farther than that from all the places that the statement names
are grounded alike. The exceptions are sums along *endless* lines, which become counters.

Every table in this module lists what is allowed, so a new rule is refused until it is entered.
"""

from math import lcm
from typing import NamedTuple

from ...data import Json, quoted
from ...errors import BadInput
from ...statement.board import Vector
from ...statement.measures import spelt_out
from ...statement.moves import named_moves, read_moves
from ...statement.problem import Grounded
from ...statement.rules import ATTACK_RULES
from ...statement.squares import DIAGONALS
from .family import Strip, as_linear

# For each rule and measure, the most moves from the square that it is about to one that it reads.
RULES = {
    "non-attacking": 1,
    "dominating": 1,
    "total-dominating": 1,
    "minimal-dominating": 2,
    "minimal-total-dominating": 2,
    "irredundant": 2,
    "connected": 2,
    "attacks": 1,
    "distinct-attackers": 2,
    "clues": 1,
    "loop-clues": 1,
    "count": 1,
    "filled": 1,
    "tiling": 1,
    "maximal": 3,
    "apart": 2,
    "every-square": 0,
    "measure": 0,
}
MEASURES = {
    "pieces": 1,
    "moves": 1,
    "weight": 1,
    "colours": 1,
    "unattacked": 1,
    "squares": 0,
    "lines-holding": 1,
}
LOGIC = ("not", "any", "all", "count", "minus")  # the tests that only combine other conditions
TESTS = ("in", "holds", "on-line", "neighbours")
ATTACK_TESTS = ("attacked-by", "attacks", "attacks-square", "neighbourhood")
LINE_RULES = ("non-attacking", "dominating")  # of a rider, they ask only what its lines hold
# These count the pieces on its lines, but for its own square. `translation` can do that for a rook.
COUNTING = ("total-dominating", "attacks", "attacked-by", "neighbourhood")
REASONS = {
    "equal-armies": "the difference between two armies has no bound",
    "army": "the difference between two armies has no bound",
    "linear": "a sum with both signs has no bound",
    "readings": "a word may be spread along a whole line",
}
NOT_SQUARES = ("leaps", "rides", "lines", "tile", "row", "column")  # their lists of numbers
NAMED = ("givens", "regions", "conditions")  # the tables whose keys are the user's own names


class Locality(NamedTuple):
    span: int  # a constraint that reads columns farther apart than this is a sum for a counter
    border: int  # beyond so many columns from both ends, columns are alike if `period` apart
    period: int


def locality_of(strip: Strip, sample: Grounded) -> Locality:
    """`sample` is the strip's problem at any n, which shows that it is well formed."""
    survey = _Survey(strip, sample)
    for name in strip.problem.get("conditions", {}):
        survey.condition(name)
    moves = max([1, *map(survey.rule, strip.problem["rules"])])
    moves = max(moves, survey.measure(strip.question.get("measure", "pieces")))
    if any(kind.route for kind in sample.model.kinds):  # a link reads the moves at both its ends
        moves = max(moves, 2)
    survey.colours([strip.problem, strip.question])
    reach = moves * survey.move
    named = margin_of(strip) + survey.largest_count * survey.period
    return Locality(2 * reach, named + 2 * reach + 2, survey.period)


def margin_of(strip: Strip) -> int:
    """How far from the nearer end a place that the statement names can be."""
    sides = strip.problem["board"]["size"]
    width = sum(side for side in sides if type(side) is int)
    along = ("row", "column")[strip.axis] if len(sides) == 2 else None

    def distance(coordinate: Json) -> int:
        if linear := as_linear(coordinate):
            if abs(linear.times) != strip.length.times:
                raise BadInput("a formula needs each place to keep its distance from one end")
            column = linear.plus if linear.times > 0 else -linear.plus  # as in row − column
            return abs(column - strip.length.plus) + 1
        return abs(coordinate) if type(coordinate) is int else 0

    def farthest(value: Json, key: str) -> int:
        if key in (along, "row-column", "row+column") and _is_numbers(value):  # a selector
            across = 0 if key == along else width
            return across + max(map(distance, value if type(value) is list else [value]), default=0)
        if as_linear(value):
            raise BadInput(
                f"{quoted(key)} grows with n, and a formula allows that only of the free side and"
                " of places along it"
            )
        if type(value) is dict and key in NAMED:
            return max((farthest(member, "in") for member in value.values()), default=0)
        if type(value) is dict:
            return max((farthest(member, inner) for inner, member in value.items()), default=0)
        if type(value) is not list:
            return 0
        if len(value) == len(sides) and key not in NOT_SQUARES and _is_numbers(value):  # a square
            others = value[: strip.axis] + value[strip.axis + 1 :]
            return max([distance(value[strip.axis]), *(farthest(other, key) for other in others)])
        return max((farthest(member, key) for member in value), default=0)

    return max(farthest(strip.problem, "problem"), farthest(strip.question, "question"))


def _is_numbers(value: Json) -> bool:
    members = value if type(value) is list else [value]
    return all(type(member) is int or as_linear(member) for member in members)


class _Survey:
    """Goes through a statement. A method returns the most moves that its part of it chains."""

    def __init__(self, strip: Strip, sample: Grounded) -> None:
        self.strip, self.model, self.board = strip, sample.model, sample.model.board
        self.move = 1  # the most columns that one leap, tile, or line with two ends crosses
        self.site = 0 if self.model.only_pieces else 1  # moves from a line to a tile that meets it
        self.period = strip.length.times
        self.largest_count = 0  # that the length or the pieces of a line are compared with
        self.endless_rider = ""  # the name of one, if there is any
        self.only_rooks = True  # all that ride without end go straight, square by square
        self._conditions: dict[str, int] = {}
        if (self.board.wrap, strip.axis) == ("mobius", 0):
            raise BadInput(
                "board.wrap: a formula cannot follow a twist that reverses the free side;"
                " the Möbius strip 5xn has width 5"
            )
        for kind in self.model.kinds:
            self._leaps(kind.moves.leaps)
            for coordinates in zip(*kind.tile, strict=True):  # it may be turned any way
                self.move = max(self.move, max(coordinates) - min(coordinates))
            if not self._are_endless(list(kind.moves.rides)):
                continue
            self.endless_rider = kind.name
            for vector in kind.moves.rides:
                if sum(map(abs, vector)) > 1 and self._are_endless([vector]):
                    self.only_rooks = False
            shares_lines = len(self.model.kinds) > 1 and (kind.moves.leaps or self.model.shared)
            if shares_lines or sample.conditions.attacks.cliques(kind.moves) is None:
                raise BadInput(
                    f"pieces: a formula cannot follow {quoted(kind.name)} along the free side. A"
                    " piece that rides there must go both ways, with nothing to block it, and"
                    " beside other kinds it may neither leap nor share a square"
                )

    def rule(self, spec: Json) -> int:
        spec = spelt_out(spec, "rules", "rule")
        title = spec["rule"]
        moves = self._allowed("rule", title, RULES)
        if title == "maximal":
            self._require_short_rules()
        if title in ATTACK_RULES and title not in LINE_RULES:
            self._require_short_attacks("rule", title, spec)
        self._beside(spec)
        if "per" in spec:
            self._is_endless(spec["per"])
            moves += self.site
        if "is" in spec:
            moves += self.condition(spec["is"])
        if "measure" in spec:
            moves += self.measure(spec["measure"])
        return moves

    def measure(self, spec: Json) -> int:
        spec = spelt_out(spec, "measure", "measure")
        moves = self._allowed("measure", spec["measure"], MEASURES)
        if "per" in spec:
            self._counted_on_lines(spec["per"], spec)
            moves += self.site
        if "where" in spec:
            moves += self.condition(spec["where"])
        return moves

    def condition(self, spec: Json) -> int:
        if type(spec) is str:
            if spec not in self._conditions:
                self._conditions[spec] = self.condition(self.strip.problem["conditions"][spec])
            return self._conditions[spec]
        if type(spec) is list:
            return max(map(self.condition, spec))
        if "minus" in spec and not (
            "neighbours" in spec["count"] and "neighbours" in spec["minus"]
        ):
            self._require_short_attacks("condition", "minus", spec)
        if parts := [spec[key] for key in LOGIC if key in spec]:
            return self.condition(parts)
        tests = [key for key in TESTS + ATTACK_TESTS if key in spec]
        if not tests:
            raise BadInput(f"a formula cannot follow the condition {quoted(spec)}")
        test = tests[0]
        if test in ATTACK_TESTS:
            self._require_short_attacks("condition", test, spec)
        if test == "on-line":
            self._counted_on_lines(spec[test], spec)
            return 1 + self.site
        self._beside(spec)
        return 1 + self.condition(spec[test]) if test in ("attacks-square", "neighbours") else 1

    def colours(self, value: Json) -> None:
        """A kind or a region of the same name as a colour only makes the period longer."""
        if value in ("light", "dark"):
            self.period = lcm(self.period, 2)
        if type(value) in (list, dict):
            for member in value.values() if type(value) is dict else value:
                self.colours(member)

    def _allowed(self, sort: str, title: str, known: dict[str, int]) -> int:
        if title not in known:
            reason = REASONS.get(title, "it relates squares at any distance")
            raise BadInput(f"a formula cannot follow the {sort} {quoted(title)}: {reason}")
        return known[title]

    def _require_short_attacks(self, sort: str, title: str, spec: Json) -> None:
        is_counted = self.only_rooks and title in COUNTING and "modulo" not in spec
        if self.endless_rider and not is_counted:
            raise BadInput(
                f"a formula cannot follow the {sort} {quoted(title)} with"
                f" {quoted(self.endless_rider)}: it tells apart attacks that come from any"
                " distance along the free side"
            )

    def _require_short_rules(self) -> None:
        self._require_short_attacks("rule", "maximal", {})
        for rule in (spelt_out(spec, "rules", "rule") for spec in self.strip.problem["rules"]):
            is_count = rule["rule"] in ("count", "measure")
            if is_count and ("per" not in rule or self._is_endless(rule["per"])):
                raise BadInput(
                    'a formula cannot follow the rule "maximal" beside a count along the free side'
                )

    def _beside(self, spec: Json) -> None:
        if "beside" in spec:
            self._leaps(read_moves(spec["beside"], "beside", self.board)[0].leaps)

    def _leaps(self, vectors: frozenset[Vector]) -> None:
        self.move = max([self.move, *(abs(vector[self.strip.axis]) for vector in vectors)])

    def _counted_on_lines(self, family: Json, bounds: Json) -> None:
        """A gate on a line of any length is grounded alike once the line can hold its count."""
        if not self._is_endless(family):
            return
        if "modulo" in bounds:
            raise BadInput(
                'a formula can take a remainder along the free side only in the rules "count"'
                ' and "measure"'
            )
        counts = [bounds.get(key, 1) for key in ("exactly", "at-least", "at-most")]
        self.largest_count = max(self.largest_count, max(counts) + 1)

    def _is_endless(self, family: Json) -> bool:
        """Whether some members of a family may grow with n."""
        if type(family) is dict and "family" in family:
            endless = self._is_endless(family["family"])
            if endless:
                self.largest_count = max(self.largest_count, family["min-squares"])
            return endless
        if type(family) is dict and "coordinate" in family:
            return bool(family["coordinate"] != self.strip.axis + 1)
        if type(family) is dict:
            return self._are_endless(list(map(tuple, family["lines"])))
        if family in ("row", "column"):
            return bool(family != ("row", "column")[self.strip.axis])
        if family in DIAGONALS:
            return self._are_endless(DIAGONALS[family])
        if family == "line":
            return self._are_endless(list(named_moves("queen", "per", self.board).rides))
        if family in ("region", "square"):
            return bool(family == "region")
        raise BadInput(f"a formula cannot follow the family {quoted(family)}: it has no one shape")

    def _are_endless(self, vectors: list[Vector]) -> bool:
        """Whether the lines in one of these directions never meet a side of the strip."""
        endless, size = False, self.board.size
        for vector in vectors:
            along = abs(vector[self.strip.axis])
            across = [axis for axis, step in enumerate(vector) if step and axis != self.strip.axis]
            if across and not self.strip.is_joined(across[0]):
                steps = min((size[axis] - 1) // abs(vector[axis]) for axis in across)
                self.move = max(self.move, along * steps)
            elif along:  # it goes straight along, or winds round
                self.period = lcm(self.period, along * lcm(*(size[axis] for axis in across)))
                endless = True
        return endless
