"""A strip at every length: the first few one by one, and the rest by a loop of columns."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from ...data import choice, fields
from ...errors import BadInput
from ...limits import Limits
from ...statement.problem import ground
from ...statement.questions import GroundedQuestion
from ..checker import Checker
from .automaton import build
from .columns import Column, columns_of, sense_of
from .demands import Demand
from .family import Strip, instance
from .locality import Locality, locality_of, margin_of
from .vectors import Passes, Vector

Term = int | None  # an answer at one n. Whether there is a placement is a bool.
ASKS = ("min", "max", "count", "find")


class Cut(NamedTuple):
    head: list[Column]
    loop: list[Column]
    tail: list[Column]

    def rounds(self, columns: list[Column]) -> int | None:
        """How many rounds of the loop make these columns, if any number does."""
        rounds = (len(columns) - len(self.head) - len(self.tail)) // len(self.loop)
        fits = rounds >= 0 and columns == self.head + self.loop * rounds + self.tail
        return rounds if fits else None


class Residue(NamedTuple):
    """The boards at some n, at n + stride, at n + 2 × stride, and so on."""

    cut: Cut
    passes: Passes
    rounds: int  # of the loop, in the first of them

    def vectors(self) -> Iterator[Vector]:
        return islice(self.passes.vectors(), self.rounds, None)


class Unrolled(NamedTuple):
    strip: Strip
    first: int
    early: list[Term]  # from n = first
    residues: list[Residue]  # they start at the next values of n. Their number is the *stride*.


def settled_size(strip: Strip) -> int:
    """An n from which the places that are named at the two ends are all on the board, and apart."""
    return strip.least_with(2 * margin_of(strip) + 2)


def survey(strip: Strip, limits: Limits) -> Locality:
    """Refuse a strip that is malformed, or that no automaton can follow."""
    n = settled_size(strip)
    choice(strip.question.get("ask"), "question.of.ask", ASKS, "question for a formula")
    if strip.question.keys() & {"group", "by"}:
        raise BadInput("a formula counts placements, and not their classes or their values")
    fields(strip.question, "question.of", "ask", "measure exactly")
    sample = ground(instance(strip.problem, n), limits)
    GroundedQuestion(instance(strip.question, n), sample)
    return locality_of(strip, sample)


def unroll(strip: Strip, first: int, checker: Checker) -> Unrolled:
    limits = checker.folder.limits
    span, border, period = survey(strip, limits)
    stride = period // strip.length.times
    window = max(first, strip.least_with(2 * border + 3 * period))
    sizes = range(first, window + 2 * stride)
    longest = strip.length.times * sizes[-1] + strip.length.plus
    limits.require("squares", len(sizes) * longest, "the columns of the strip's first lengths")
    helpers: dict[Demand, int] = {}
    columns = {n: columns_of(strip, n, span, helpers, limits) for n in sizes}

    cuts = {n % stride: _cut(columns[n], border, period) for n in range(window, window + stride)}
    rounds = {n: cuts[n % stride].rounds(columns[n]) for n in sizes}
    regular = 1 + max((n for n in sizes if rounds[n] is None), default=first - 1)
    if regular > window:
        raise BadInput(
            "a formula cannot follow this problem: a count in it grows with the free side,"
            " whatever is placed"
        )

    counting = strip.question["ask"] == "count"
    early = []
    for n in range(first, regular):
        passes = Passes(build(columns[n], [], [], checker), counting, checker)
        early.append(term_of(strip, *passes.outcome(passes.last())))
    residues = []
    for n in range(regular, regular + stride):
        cut = cuts[n % stride]
        passes = Passes(build(*cut, checker), counting, checker)
        residues.append(Residue(cut, passes, rounds[n] or 0))
    return Unrolled(strip, first, early, residues)


def _cut(columns: list[Column], border: int, period: int) -> Cut:
    """The loop is taken from beyond the border. Its copies at the ends are left out."""
    start, end = border + period, border + 2 * period
    head, loop, tail = columns[:start], columns[start:end], columns[end:]
    while head[-period:] == loop:
        head = head[:-period]
    while tail[:period] == loop:
        tail = tail[period:]
    return Cut(head, loop, tail)


def term_of(strip: Strip, cost: int | None, ways: int) -> Term:
    """The answer, from the least cost of a path and the number of paths that have it."""
    if strip.question["ask"] == "count":
        return ways
    if strip.question["ask"] == "find":
        return cost is not None
    return None if cost is None else sense_of(strip.question) * cost
