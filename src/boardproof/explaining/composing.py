"""A new puzzle: a solution, with every clue of the sorts asked for that is true of it."""

from collections.abc import Callable, Collection
from itertools import pairwise, product
from typing import NamedTuple

from ..kernel.data import Json
from ..kernel.errors import BadOption
from ..kernel.statement.model import Model, Placement
from ..kernel.statement.moves import read_beside
from .clues import Puzzle

CORNERS = [(0, 0), (0, 1), (1, 1), (1, 0), (0, 0)]  # round a cell, from its top left


class _Shown(NamedTuple):
    """The part of a solution that clues are about, which is that of the kinds not hidden."""

    model: Model
    placement: Placement
    kinds: list[int]

    def count(self, variables: Collection[int | None]) -> int:
        return len(self.placement.intersection(variables))

    def of(self, kinds: list[int]) -> Json:
        """The key that names these kinds in a rule."""
        names = [self.model.kinds[kind].name for kind in kinds]
        return {} if len(kinds) == len(self.model.kinds) else {"of": names}


def blank(puzzle: Puzzle, sorts: Collection[str]) -> Json:
    """The problem without the clues that new ones of these sorts replace."""
    if puzzle.is_maximal and set(sorts) != {"givens"}:
        raise BadOption('--clues: beside "maximal", numbers would change its meaning; use givens')
    replaced = {SORTS[sort].replaces for sort in sorts}
    return puzzle.without([clue for clue in puzzle.clues if clue.sort in replaced])


def with_all_clues(
    puzzle: Puzzle, solution: Placement, sorts: Collection[str], hidden: Collection[str]
) -> Json:
    model, problem = puzzle.model, puzzle.problem
    shown = _Shown(model, solution, [n for n, k in enumerate(model.kinds) if k.name not in hidden])
    for title, sort in SORTS.items():
        if title in sorts:
            problem = sort.add(problem, shown)
    return problem


def _givens(problem: Json, shown: _Shown) -> Json:
    model = shown.model
    givens = model.givens | {x for x in shown.placement if model.site(x).kind in shown.kinds}
    return problem | {"board": problem["board"] | {"givens": model.write_placement(givens)}}


def _beside(problem: Json, shown: _Shown, moves: str = "wazir") -> Json:
    model, board = shown.model, shown.model.board
    kinds = [kind for kind in shown.kinds if model.kinds[kind].is_piece]
    cells = [c for c in board.cells if c not in board.index or board.index[c] in board.barred]
    if not kinds or not cells:
        raise BadOption(
            "--clues: these numbers count pieces, and go on walls and barred squares;"
            f" this problem has no {'walls or barred squares' if kinds else 'pieces'}"
        )
    leaps, _ = read_beside({"beside": moves}, "--clues", board)
    clues = [
        {"at": list(cell), "exactly": shown.count(model.pieces(kinds, board.beside(cell, leaps)))}
        for cell in cells
    ]
    return _with_rules(
        problem, {"rule": "clues", "beside": moves, "clues": clues} | shown.of(kinds)
    )


def _around(problem: Json, shown: _Shown) -> Json:
    return _beside(problem, shown, "king")


def _sides(problem: Json, shown: _Shown) -> Json:
    model, board = shown.model, shown.model.board
    routes = [kind for kind in shown.kinds if model.kinds[kind].route]
    if not routes or not board.flat:
        raise BadOption("--clues sides: these numbers need a route on a rectangular board")
    clues = []
    for cell in board.cells:
        corners = [board.step(cell, step)[0] for step in CORNERS]
        if board.frame.issuperset(corners):
            sides = pairwise(board.index.get(corner, -1) for corner in corners)
            moves = [model.variable_at(kind, side) for side, kind in product(sides, routes)]
            clues.append({"at": list(cell), "exactly": shown.count(moves)})
    return _with_rules(problem, {"rule": "loop-clues", "clues": clues} | shown.of(routes))


def _lines(problem: Json, shown: _Shown) -> Json:
    model, board = shown.model, shown.model.board
    if not board.flat:
        raise BadOption("--clues lines: these numbers need a rectangular board")
    keys = shown.of(shown.kinds) | ({} if model.only_pieces else {"lying": "partly"})
    rules = []
    for axis, title in enumerate(("row", "column")):
        for number in sorted({cell[axis] for cell in board.squares}):
            squares = [square for square, cell in enumerate(board.squares) if cell[axis] == number]
            held = shown.count(model.pieces(shown.kinds, squares))
            rules.append({"rule": "count", "in": {title: number}, "exactly": held} | keys)
    return _with_rules(problem, *rules)


def _with_rules(problem: Json, *rules: Json) -> Json:
    return problem | {"rules": [*problem["rules"], *rules]}


class _Sort(NamedTuple):
    add: Callable[[Json, _Shown], Json]
    replaces: str  # the items of this sort


SORTS = {
    "beside": _Sort(_beside, "clues"),
    "around": _Sort(_around, "clues"),
    "sides": _Sort(_sides, "loop-clues"),
    "lines": _Sort(_lines, "lines"),
    "givens": _Sort(_givens, "givens"),
}
