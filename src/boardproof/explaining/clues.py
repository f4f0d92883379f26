"""A problem taken apart into the clues and rules that a setter could drop one by one."""

from collections.abc import Collection, Iterator
from typing import NamedTuple

from ..kernel.data import Json, quoted
from ..kernel.errors import BadInput
from ..kernel.limits import Limits
from ..kernel.statement.board import Cell
from ..kernel.statement.model import Model, Placement
from ..kernel.statement.problem import ground
from ..kernel.statement.ranges import RANGE_KEYS, read_range
from ..kernel.statement.rules import apply_rule

NUMBERED = ("clues", "loop-clues")  # the rules that have a list of clues
FIND = {"ask": "find"}


class Item(NamedTuple):
    """A given, a number in a list of clues, a rule about a few squares, or any other rule."""

    words: str
    sort: str = ""  # of a clue: "givens", "clues", "loop-clues", "lines" or "area"
    cells: tuple[Cell, ...] = ()  # where a given or a number is
    kind: str | None = None  # of a given
    rule: int | None = None  # its place in the list of rules
    clue: int | None = None  # and in that rule's list of clues

    @property
    def at(self) -> Cell | None:
        return self.cells[0] if self.cells else None


class Case(NamedTuple):
    """The placements that a "find" asks for."""

    problem: Json
    question: Json = FIND


class Puzzle:
    """Dropping an item loses no solution. What would break that is `fixed`, like the board.

    "maximal" speaks of all the other rules. Beside it, none may be dropped and none may be added,
    so whatever else a case demands goes in its question.
    """

    def __init__(self, problem: Json, limits: Limits) -> None:
        self.problem, self.model = problem, ground(problem, limits).model
        self.is_maximal = has_maximal(problem)
        self.items: list[Item] = []
        self.fixed: list[Item] = []
        conditions = ground(problem | {"rules": []}, limits).conditions
        uncounted: set[int] = set()  # a rule that leaves these kinds' givens out changes with them
        for number, rule in enumerate(problem["rules"]):
            if type(rule) is dict and rule.get("givens") is False:
                uncounted.update(*self.model.read_kind_sets(rule.get("of", "all"), "of")[0])
            if type(rule) is dict and rule["rule"] in NUMBERED:
                found = list(_numbers(rule, number, self.model))
            else:
                words = apply_rule(rule, "rule", conditions)
                found = [Item(words, _sort_of(rule, self.model), rule=number)]
            for item in found:
                free = not self.is_maximal and (item.sort or self._reads_without(number, limits))
                (self.items if free else self.fixed).append(item)
        for kind, squares in sorted(map(self.model.site, self.model.givens), key=lambda s: s[::-1]):
            (self.fixed if kind in uncounted else self.items).append(
                _given(kind, squares, self.model)
            )
        self.clues = [item for item in self.items if item.sort]

    def _reads_without(self, number: int, limits: Limits) -> bool:
        """A later rule may need this one, as the measure "army" needs equal armies."""
        rules = self.problem["rules"]
        try:
            ground(self.problem | {"rules": rules[:number] + rules[number + 1 :]}, limits)
        except BadInput:
            return False
        return True

    def without(self, dropped: Collection[Item], *added: Json) -> Json:
        """The problem without these items, and with the `added` rules."""
        gone = {(item.rule, item.clue) for item in dropped}
        rules = []
        for number, rule in enumerate(self.problem["rules"]):
            if type(rule) is dict and rule["rule"] in NUMBERED:
                kept = [clue for n, clue in enumerate(rule["clues"]) if (number, n) not in gone]
                rules += [rule | {"clues": kept}] if kept else []
            elif (number, None) not in gone:
                rules.append(rule)
        board, lifted = dict(self.problem["board"]), {(item.kind, item.cells) for item in dropped}
        if "givens" in board:
            board["givens"] = {
                kind: [site for site in sites if (kind, _cells_of(site)) not in lifted]
                for kind, sites in board["givens"].items()
            }
        return self.problem | {"board": board, "rules": [*rules, *added]}

    def breaking(self, clue: Item, dropped: Collection[Item] = ()) -> Iterator[Case]:
        """Cases whose solutions, together, break this clue and nothing else but the `dropped`."""
        dropped = [*dropped, clue]
        if clue.kind is None:
            for rule in _opposites(self.problem["rules"][clue.rule], clue.clue):
                yield Case(self.without(dropped, rule))
            return
        placed = _placed(self.model, self.model.numbers[clue.kind], clue.cells)
        if self.is_maximal:
            yield Case(self.without(dropped), _with_value(placed, 0))
        else:
            yield Case(self.without(dropped, {"rule": "count"} | placed | {"exactly": 0}))

    def differing(self, solution: Placement, squares: Collection[int]) -> Iterator[Case]:
        """Cases whose solutions, together, are those that differ from this on these squares."""
        model = self.model
        variables = model.pieces(range(len(model.kinds)), sorted(squares))
        if self.is_maximal:
            for x in variables:
                placed = _placed(model, model.site(x).kind, _cells(model, x))
                yield Case(self.problem, _with_value(placed, 0 if x in solution else 1))
            return
        # What is kept counts twice and everything once against, so only no change gives len(kept).
        kept = [x for x in variables if x in solution]
        terms = [{"times": 2} | placed for placed in _counts_of(kept, model)]
        everything: Json = {
            "times": -1,
            "in": [list(model.board.squares[s]) for s in sorted(squares)],
        }
        terms.append(everything if model.only_pieces else everything | {"lying": "partly"})
        yield Case(self.without([], {"rule": "linear", "terms": terms, "at-most": len(kept) - 1}))


def has_maximal(problem: Json) -> bool:
    rules = [rule.get("rule") if type(rule) is dict else rule for rule in problem["rules"]]
    return "maximal" in rules


def _numbers(rule: Json, number: int, model: Model) -> Iterator[Item]:
    for place, clue in enumerate(rule["clues"]):
        at, wanted = tuple(clue["at"]), read_range(clue, "clue").words.removeprefix("exactly ")
        words = f"the clue {wanted} at {model.board.named([at])}"
        yield Item(words, rule["rule"], (at,), rule=number, clue=place)


def _given(kind: int, squares: tuple[int, ...], model: Model) -> Item:
    name, cells = model.kinds[kind].name, tuple(model.board.squares[s] for s in squares)
    where = "between" if model.kinds[kind].route else "on" if model.kinds[kind].tile else "at"
    return Item(f"{quoted(name)} {where} {model.board.named(cells)}", "givens", cells, kind=name)


def _sort_of(rule: Json, model: Model) -> str:
    """A rule is a clue if it says one thing about one line, one region or some listed squares."""
    if type(rule) is not dict or rule["rule"] not in ("count", "every-square") or "per" in rule:
        return ""
    if len(model.read_kind_sets(rule.get("of", "all"), "of")[0]) != 1:
        return ""
    match rule.get("in"):
        case {"row": int(), **others} | {"column": int(), **others} if not others:
            return "lines"
        case list():
            return "area"
        case str(name) if name in model.board.regions:
            return "area"
    return ""


def _opposites(rule: Json, place: int | None) -> list[Json]:
    """Rules of which one holds just when this rule, or the clue at this place in it, does not."""
    if rule["rule"] == "every-square":
        failing = {"measure": "squares", "where": {"not": rule["is"]}, "in": rule["in"]}
        return [{"rule": "measure", "measure": failing, "at-least": 1}]
    if place is None:
        return _outside(rule)
    return [rule | {"clues": [clue]} for clue in _outside(rule["clues"][place])]


def _outside(spec: Json) -> list[Json]:
    """The same table with the range below its own, and with the range above, where there is one."""
    wanted = read_range(spec, "clue")
    bounds = [{"at-most": wanted.least - 1}] if wanted.least else []
    if wanted.most is not None and wanted.most + 1 != wanted.modulo:
        bounds.append({"at-least": wanted.most + 1})
    kept = {key: spec[key] for key in spec if key == "modulo" or key not in RANGE_KEYS.split()}
    return [kept | bound for bound in bounds]


def _placed(model: Model, kind: int, cells: Collection[Cell]) -> Json:
    """The keys that count a kind's pieces on these cells, or its one tile or move on just them."""
    keys: Json = {"of": [model.kinds[kind].name], "in": list(map(list, cells))}
    return keys if model.kinds[kind].is_piece else keys | {"lying": "wholly"}


def _counts_of(variables: list[int], model: Model) -> Iterator[Json]:
    """Counts that add up to the number of these variables that are true."""
    for number, kind in enumerate(model.kinds):
        sites = [_cells(model, x) for x in variables if x in model.variables_of(number)]
        if kind.is_piece and sites:
            sites = [[cell for (cell,) in sites]]
        yield from (_placed(model, number, cells) for cells in sites)


def _with_value(placed: Json, value: int) -> Json:
    return FIND | {"measure": {"measure": "pieces"} | placed, "exactly": value}


def _cells(model: Model, variable: int) -> list[Cell]:
    return [model.board.squares[square] for square in model.site(variable).squares]


def _cells_of(site: Json) -> tuple[Cell, ...]:
    """Of a piece, a tile or a move as a placement lists it."""
    return tuple(sorted(map(tuple, site))) if type(site[0]) is list else (tuple(site),)
