"""Problems: a board, kinds of piece and rules, stated in Python or read from a file."""

import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from copy import copy
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, get_args

from ..formats.boards.arrays import mark_of
from ..formats.boards.graphs import from_networkx, is_networkx
from ..formats.numbering import Numbering
from ..formats.pieces import read_piece
from ..formats.problem_file import read_problem_file
from ..formats.problems import FRAME_KEYS, Given, assemble, kind_names
from ..kernel.data import Json, choice
from ..kernel.errors import BadInput, BadOption
from ..kernel.limits import DEFAULT_LIMITS
from ..kernel.statement.model import Model
from ..kernel.statement.problem import ground

if TYPE_CHECKING:
    from ..render.pictures import Picture

Entry = str | Mapping[str, Any]
Drawn = Literal["text", "svg", "tikz"]


class Problem:
    """What may be placed, and where. Tables have the same keys as in a problem file.

    The board may also be a NumPy array or a list of rows, read as a diagram, or a NetworkX graph.

    >>> Problem("8x8", "queen", ["non-attacking", {"rule": "count", "exactly": 8}])
    """

    data: Json  # as a certificate states it
    path: Path | None = None  # of the file that it was loaded from
    defaults: Mapping[str, Json] = {}  # that file's [question]
    read_as: Json = None  # how its drawings were read
    nodes: Sequence[Any] = ()  # the user's name for each vertex, unless they count from 1
    parameters: Mapping[str, int] = {}  # of the file
    display: Mapping[str, Json] = {}  # the file's settings for pictures

    def __init__(
        self,
        board: str | PathLike[str] | Mapping[str, Any] | Iterable[Any],
        pieces: Entry | Sequence[Entry],
        rules: Entry | Sequence[Entry] = (),
        *,
        conditions: Mapping[str, Any] | None = None,
        share_squares: bool = False,
    ) -> None:
        kinds = [read_piece(p) if isinstance(p, str) else p for p in _entries(pieces)]
        spec: dict[str, Json] = {"board": board, "pieces": kinds, "rules": _entries(rules)}
        if conditions:
            spec["conditions"] = as_data(conditions)
        if share_squares:
            spec["share-squares"] = True
        self._state(spec)

    def _state(self, spec: dict[str, Json]) -> None:
        """Drawings are read now, and files are in the working folder."""
        board, nodes = _board_table(spec["board"])
        given = Given(board) if isinstance(board, str) else Given()
        spec = spec | {"board": board if given.board is None else {}}
        self.data, read_as, self.nodes, extra = assemble(spec, Path(), given, nodes)
        self.read_as = read_as or self.read_as
        if extra:
            raise BadInput(f"the diagram holds a {extra[0]}; add it to the pieces")

    def with_rules(self, *rules: Entry) -> "Problem":
        """The same problem with more rules."""
        other, more = copy(self), Numbering(self.nodes).numbered(_entries(rules))
        other.data = self.data | {"rules": self.data["rules"] + more}
        return other

    def with_board(self, **keys: Any) -> "Problem":
        """The same problem with keys of its board replaced, such as `wrap`, `givens` or `graph`."""
        other, kept = copy(self), self.data["board"]
        reframed = any(keys.get(key) is not None for key in FRAME_KEYS)
        if reframed:
            kept = {key: value for key, value in kept.items() if key not in FRAME_KEYS}
            other.read_as = None
        else:
            keys = Numbering(self.nodes).numbered(as_data(keys))
        board = {key: value for key, value in (kept | keys).items() if value is not None}
        other._state(self.data | {"board": board})
        if not reframed:
            other.nodes = self.nodes
        return other

    def with_display(self, /, **keys: Any) -> "Problem":
        """The same problem with keys of `[display]` replaced, such as `symbols` or `hidden`."""
        other = copy(self)
        other.display = changed_display(self.display, keys, [self.data])
        return other

    def draw(self, form: Drawn = "text") -> str:
        """A picture of the board, with its givens and clues."""
        from ..render.display import read_display
        from ..render.pictures import puzzle

        with blaming(self.path):
            picture = puzzle(self.data, DEFAULT_LIMITS, read_display(dict(self.display)))
        return drawing([picture], form)

    def export(self, form: Literal["dimacs", "opb", "smtlib", "map"]) -> str:
        """The rules for another solver, or the "map" from its variables to kinds and squares."""
        from .exporting import model_text

        with blaming(self.path):
            model, _, words = ground(self.data)
        return model_text(model, words, form)

    def __repr__(self) -> str:
        return f"Problem({self.data['board']}, {self.data['pieces']}, {self.data['rules']})"

    def _repr_svg_(self) -> str:
        return self.draw("svg")


def load(name_or_path: str | PathLike[str], /, **parameters: int) -> Problem:
    """A bundled problem or a problem file, with these values for its parameters."""
    source = name_or_path if isinstance(name_or_path, str) else Path(name_or_path)
    file = read_problem_file(source, as_data(parameters))
    problem = Problem.__new__(Problem)
    problem.data, problem.path, problem.defaults = file.problem, file.path, file.question
    problem.read_as, problem.nodes = file.read_as, file.nodes
    problem.parameters = file.parameters
    with blaming(file.path):
        return problem.with_display(**file.display) if file.display else problem


def changed_display(
    display: Mapping[str, Json], keys: Mapping[str, Any], problems: Sequence[Json]
) -> dict[str, Json]:
    """The table with these keys replaced, which may name only the kinds of these problems."""
    from ..render.display import read_display

    read_display(as_data(keys), [kind for each in problems for kind in kind_names(each["pieces"])])
    return {**display, **as_data(keys)}


def drawing(pictures: "list[Picture]", form: Drawn) -> str:
    from ..render.show import Section, write

    chosen = choice(form, "format", get_args(Drawn), "format")
    return write([Section([], pictures)], chosen).lstrip("\n")


def bare_model(problem: Json) -> Model:
    """The board and the kinds with no rules, which is all that a picture needs."""
    return ground(problem | {"rules": [], "conditions": {}}).model


def placement_data(placement: str | Mapping[str, Any] | Sequence[Any], problem: Problem) -> Json:
    """A placement given as a diagram, as a table of kinds, or as the squares of the only kind."""
    kinds = kind_names(problem.data["pieces"])
    if isinstance(placement, str):
        from ..formats.boards.diagrams import read_placement

        return read_placement(placement, kinds)
    if isinstance(placement, Mapping):
        return as_data(placement)
    if len(kinds) > 1:
        raise BadInput("placement: with several kinds, give a table from each kind to its squares")
    return {kinds[0]: as_data(placement)}


@contextmanager
def blaming(path: Path | None) -> Iterator[None]:
    """Name the problem file in errors that the kernel finds in its content."""
    try:
        yield
    except BadInput as error:
        if path is None or isinstance(error, BadOption):
            raise
        error.args = (f"{path}: {error}",)
        raise


def as_data(value: Any) -> Json:
    """Python values as plain lists and tables."""
    if isinstance(value, Mapping):
        return {key: as_data(member) for key, member in value.items()}
    if hasattr(value, "tolist"):  # NumPy's arrays and numbers
        return as_data(value.tolist())
    if isinstance(value, PathLike):
        return os.fspath(value)
    if isinstance(value, set | frozenset):
        return as_data(sorted(value))
    return list(map(as_data, value)) if isinstance(value, list | tuple | range) else value


def _board_table(board: Any) -> tuple[Json, Sequence[Any]]:
    """A board's table, or the text that names one; and the nodes of a NetworkX graph."""
    board = {"graph": board} if is_networkx(board) else as_data(board)
    if type(board) is list:
        return {"diagram": board}, ()
    if type(board) is dict and type(board.get("legend")) is dict:
        board["legend"] = {mark_of(as_data(key)) or "": to for key, to in board["legend"].items()}
    if type(board) is not dict or not is_networkx(board.get("graph")):
        return board, ()
    graph = from_networkx(board.pop("graph"))
    if "weights" in graph.board and "weights" not in board:  # the table names vertices by label
        nodes = graph.nodes or range(1, graph.board["graph"]["vertices"] + 1)
        board["weights"] = [
            entry | {"in": [[as_data(nodes[vertex - 1])] for (vertex,) in entry["in"]]}
            for entry in graph.board["weights"]
        ]
    return {"graph": graph.board["graph"]} | board, graph.nodes


def _entries(value: Entry | Sequence[Entry]) -> list[Json]:
    return [as_data(value)] if isinstance(value, str | Mapping) else list(map(as_data, value))
