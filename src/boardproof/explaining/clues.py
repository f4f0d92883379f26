"""A problem taken apart into the clues and rules that a setter could drop one by one."""

from collections.abc import Collection, Iterator
from typing import NamedTuple

from ..kernel.data import Json, quoted
from ..kernel.errors import BadInput
from ..kernel.limits import Limits
from ..kernel.statement.board import Cell
from ..kernel.statement.problem import ground
from ..kernel.statement.ranges import read_range
from ..kernel.statement.rules import apply_rule
from ..kernel.statement.words import points


class Item(NamedTuple):
    """A given piece, a number of a `clues` rule, or a whole rule of any other sort."""

    words: str
    at: Cell | None = None  # a clue's square; a rule has none
    kind: str | None = None  # of a given piece
    rule: int | None = None  # its place in the list of rules
    clue: int | None = None  # and in that rule's list of clues


class Puzzle:
    """Dropping an item loses no solution. What would break that is `fixed`, like the board."""

    def __init__(self, problem: Json, limits: Limits) -> None:
        self.problem, self.model = problem, ground(problem, limits).model
        self.items: list[Item] = []
        conditions = ground(problem | {"rules": []}, limits).conditions
        uncounted: set[int] = set()  # a rule that leaves these kinds' givens out changes with them
        self.fixed: list[Item] = []
        for number, rule in enumerate(problem["rules"]):
            if type(rule) is dict and rule["rule"] == "clues":
                self.items += _clues(rule, number)
                continue
            if type(rule) is dict and rule.get("givens") is False:
                uncounted.update(*self.model.read_kind_sets(rule.get("of", "all"), "of")[0])
            item = Item(apply_rule(rule, "rule", conditions), rule=number)
            (self.items if self._reads_without(number, limits) else self.fixed).append(item)
        for variable in sorted(self.model.givens, key=lambda x: self.model.locate(x)[::-1]):
            kind, square = self.model.locate(variable)
            name, at = self.model.kinds[kind].name, self.model.board.squares[square]
            item = Item(f"{quoted(name)} at {points([at])}", at, kind=name)
            (self.fixed if kind in uncounted else self.items).append(item)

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
            if type(rule) is dict and rule["rule"] == "clues":
                kept = [clue for n, clue in enumerate(rule["clues"]) if (number, n) not in gone]
                rules += [rule | {"clues": kept}] if kept else []
            elif (number, None) not in gone:
                rules.append(rule)
        board, lifted = dict(self.problem["board"]), {(item.kind, item.at) for item in dropped}
        if "givens" in board:
            board["givens"] = {
                kind: [at for at in squares if (kind, tuple(at)) not in lifted]
                for kind, squares in board["givens"].items()
            }
        return self.problem | {"board": board, "rules": [*rules, *added]}

    def breaking(self, item: Item) -> Iterator[Json]:
        """Problems whose solutions, together, are those that break this clue and no other item."""
        if item.rule is None:
            absent = {"rule": "count", "of": [item.kind], "in": [list(item.at or ())], "exactly": 0}
            yield self.without([item], absent)
            return
        rule = self.problem["rules"][item.rule]
        clue = rule["clues"][item.clue]
        wanted = read_range(clue, "clue")
        outside = [{"at-most": wanted.least - 1}] if wanted.least else []
        if wanted.most is not None and wanted.most + 1 != clue.get("modulo"):
            outside.append({"at-least": wanted.most + 1})
        kept = {key: clue[key] for key in ("at", "modulo") if key in clue}
        yield from (self.without([item], rule | {"clues": [kept | bound]}) for bound in outside)


def _clues(rule: Json, number: int) -> Iterator[Item]:
    for place, clue in enumerate(rule["clues"]):
        words = read_range(clue, "clue").words.removeprefix("exactly ")
        at = tuple(clue["at"])
        yield Item(f"the clue {words} at {points([at])}", at, rule=number, clue=place)
