"""Problem files: the kernel's language in TOML, with parameters, diagrams and a question."""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from ..kernel.data import (
    Json,
    choice,
    fields,
    integer,
    items,
    name,
    require_small,
    shown,
    table,
    unexpected,
)
from ..kernel.errors import BadInput
from ..kernel.limits import DEFAULT_LIMITS
from ..kernel.statement.questions import BEST, OPTIONS
from .boards.reader import side_expressions
from .bundled import find_problem
from .numbering import Numbering
from .parameters import Substitution, members, parameter_values
from .problems import FRAME_KEYS, Given, assemble
from .text import read_text

FORMAT = 1
SIZES = ("size", "hex", "triangle")
# The options that a file's own question, the first of a pair, hands on to the second.
SHARED: dict[tuple[Json, str], tuple[str, ...]] = {
    ("count", "unique"): ("exactly", "group"),
    ("unique", "count"): ("exactly", "group"),
    ("find", "unique"): ("exactly",),
    ("unique", "find"): ("exactly",),
}


class Published(NamedTuple):
    """Values from the literature, to compare answers with. No proof ever sees them."""

    source: str
    parameter: str
    terms: dict[int, int | list[int]]  # by the parameter's value; a list is a row of a triangle
    as_of: str | None = None  # when the source had just these terms


class ProblemFile(NamedTuple):
    problem: dict[str, Json]  # in the kernel's language; grounding it finds the remaining faults
    question: dict[str, Json]  # defaults: any of ask, measure, exactly, group and by
    parameters: dict[str, int]
    name: str  # short, and safe as a folder's name
    title: str | None = None
    published: Published | None = None
    path: Path | None = None
    read_as: dict[str, Json] | None = None  # how its drawings were read
    nodes: Sequence[Any] = ()  # the user's name for each vertex, unless they count from 1
    display: Mapping[str, Json] = {}  # settings for pictures, which are no part of the claim


def read_problem_file(
    name_or_path: str | Path,
    parameters: Mapping[str, int] | None = None,
    given: Given | None = None,
) -> ProblemFile:
    """A problem file or a bundled problem, with `parameters` in place of its defaults."""
    path = find_problem(name_or_path)
    text = read_text(path)
    try:
        return _read(_parsed(text), parameters or {}, path, given or Given())
    except BadInput as error:
        raise type(error)(f"{path}: {error}") from None


def slug(*parts: str) -> str:
    return re.sub(r"[^a-z0-9]+", "-", "-".join(parts).lower())[:80].strip("-") or "problem"


def with_defaults(
    ask: str, given: Mapping[str, Json], defaults: Mapping[str, Json]
) -> dict[str, Json]:
    """The kernel's question, with what is not `given` taken from a file's `[question]`."""
    own = defaults.get("ask")
    kept = ("exactly", "group", "by") if own == ask else SHARED.get((own, ask), ())
    question = {"ask": ask} | {key: defaults[key] for key in kept if key in defaults}
    question |= {key: value for key, value in given.items() if value is not None}
    if "measure" in defaults and (ask in BEST or "exactly" in question):  # or it restricts nothing
        question.setdefault("measure", defaults["measure"])
    return question


def _parsed(text: str) -> dict[str, Json]:
    import tomllib  # a problem that flags state need not load it

    try:
        data = tomllib.loads(text)
    except ValueError as error:
        at = re.search(r"at line ([0-9]+),", str(error))
        line = ": " + shown(text.split("\n")[int(at[1]) - 1]) if at else ""
        raise BadInput(f"not valid TOML: {error}{line}") from None
    except RecursionError:
        raise BadInput("not valid TOML: it nests too deeply") from None
    require_small(data, "the file", DEFAULT_LIMITS)
    return data


def _read(
    data: dict[str, Json], chosen: Mapping[str, int], path: Path, given: Given
) -> ProblemFile:
    if integer(data.get("format", FORMAT), "format") != FORMAT:
        raise BadInput(f"format: this version reads format {FORMAT}, not {data['format']}")
    _require_at_top(data)
    optional = "conditions share-squares format title parameters question published display"
    fields(data, "top level", "board pieces rules", optional)
    typed = re.findall(r"\w+", " ".join(side_expressions(given.board or "") or []))
    declared = table(data.get("parameters", {}), "parameters")
    of_new_board = {key: value for key, value in chosen.items() if key in typed}
    values = parameter_values(declared | of_new_board, chosen)
    board = Substitution(values).board(table(data["board"], "board"), "board")
    given = given._replace(parameters=values)
    if given.board is not None:  # then the defaults of the old board's sides are wrong elsewhere
        sides = re.findall(r"\w+", str([data["board"].get(key) for key in SIZES]))
        values = {key: values[key] for key in values if key in chosen or key not in sides}
        Substitution(values).board(
            {k: v for k, v in data["board"].items() if k not in FRAME_KEYS}, "board"
        )
    fill = Substitution(values)
    items(data["pieces"], "pieces", 1)
    spec = {"board": board} | {key: fill.statement(data[key], key) for key in ("pieces", "rules")}
    if "conditions" in data:
        spec["conditions"] = members(data["conditions"], "conditions", fill.statement)
    if "share-squares" in data:
        spec["share-squares"] = data["share-squares"]
    if type(data.get("title", "")) is not str:
        raise unexpected(data["title"], "title", "text")
    problem, read_as, nodes, extra = assemble(spec, path.parent, given)
    if extra:
        raise BadInput(f"the board holds a {extra[0]}, which is not among the pieces")
    published = "published" in data and given.board is None and given.regions is None
    return ProblemFile(
        problem,
        Numbering(nodes).numbered(_question(data.get("question", {}), fill)),
        values,
        slug(path.stem, *(f"{title}{values[title]}" for title in values if title in chosen)),
        data.get("title"),
        _published(data["published"], values) if published else None,
        path,
        read_as,
        nodes,
        table(data.get("display", {}), "display"),
    )


def _require_at_top(data: dict[str, Json]) -> None:
    """In TOML a key belongs to the heading above it, which is easy to forget."""
    for key in ("pieces", "rules"):
        for heading, value in data.items():
            if key not in data and type(value) is dict and key in value:
                raise BadInput(f'"{key}" is under [{heading}]; move it above the first heading')


def _question(spec: Json, fill: Substitution) -> dict[str, Json]:
    question = dict(fields(spec, "question", "", "ask measure exactly group by"))
    ask = choice(spec["ask"], "question.ask", OPTIONS, "question") if "ask" in spec else None
    for key in ("exactly", "group", "by"):
        if key in spec and key not in OPTIONS.get(ask or "", ""):
            asks = " or ".join(shown(title) for title in OPTIONS if key in OPTIONS[title])
            raise BadInput(f"question.{key}: this needs ask = {asks}")
    for key in ("measure", "by"):
        if key in spec:
            question[key] = fill.statement(spec[key], f"question.{key}")
    if "exactly" in spec and spec["exactly"] not in list(BEST):
        question["exactly"] = fill.numbers(spec["exactly"], "question.exactly")
    return question


def _published(spec: Json, values: dict[str, int]) -> Published:
    fields(spec, "published", "source first terms", "parameter as-of")
    parameter = choice(spec.get("parameter", "n"), "published.parameter", values, "parameter")
    # TOML promises only 64-bit integers, so a longer term is written as a string.
    terms = items(Substitution({}).numbers(spec["terms"], "published.terms"), "published.terms", 1)
    read: list[int | list[int]] = [
        [integer(*each) for each in items(term, at, 1)] if type(term) is list else integer(term, at)
        for term, at in terms
    ]
    numbered = dict(enumerate(read, integer(spec["first"], "published.first")))
    as_of = name(spec["as-of"], "published.as-of") if "as-of" in spec else None
    return Published(name(spec["source"], "published.source"), parameter, numbered, as_of)
