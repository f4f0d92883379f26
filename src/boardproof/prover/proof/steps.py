"""The steps of a proof. A step is written as its name in lower case, and then its fields."""

import json
from collections.abc import Iterable, Sequence
from typing import NamedTuple


class Define(NamedTuple):
    variable: int
    literals: Sequence[int]
    weights: Sequence[int] | None
    least: int


class Derive(NamedTuple):
    literals: Sequence[int]
    weights: Sequence[int] | None
    least: int
    own: int  # the multiplier of its negation
    cites: Sequence[int]
    times: Sequence[int] | None


class Clause(NamedTuple):
    literals: Sequence[int]
    cites: Sequence[int]
    times: Sequence[int] | None


class Cut(NamedTuple):
    literals: Sequence[int]
    connection: int
    inside: Sequence[int]  # the nodes on one side


class Order(NamedTuple):
    literals: Sequence[int]


class Symmetry(NamedTuple):
    squares: Sequence[int]
    kinds: Sequence[int]
    length: int


class Solution(NamedTuple):
    variables: Sequence[int]


Step = Define | Derive | Clause | Cut | Order | Symmetry | Solution


def rows_added(step: Step) -> int:
    return 2 if type(step) is Define else 0 if type(step) is Order else 1


def steps_text(steps: Iterable[Step]) -> bytes:
    encode = json.JSONEncoder(separators=(",", ":")).encode
    return "".join(encode([type(step).__name__.lower(), *step]) + "\n" for step in steps).encode()
