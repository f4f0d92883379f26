"""A strip at every length: the first few one by one, and the rest by a loop of columns."""

import json
from collections.abc import Iterator
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from ...data import choice, fields
from ...errors import BadInput
from ...limits import Limits
from ...statement.problem import ground
from ...statement.questions import GroundedQuestion
from ..checker import Checker
from .automaton import build
from .columns import Word, columns_of, sense_of
from .demands import Demand
from .family import Strip, instance, read_strip
from .locality import Locality, locality_of, margin_of
from .vectors import Passes, Vector

Term = int | None  # an answer at one n. Whether there is a placement is a bool.
ASKS = ("min", "max", "count", "find")


class Cut(NamedTuple):
    head: Word
    loop: Word
    tail: Word

    def rounds(self, columns: int) -> int:
        return (columns - len(self.head) - len(self.tail)) // len(self.loop)

    def fits(self, word: Word) -> bool:
        return word == self.head + self.loop * self.rounds(len(word)) + self.tail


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
    stated = json.dumps([strip.problem, strip.question])
    early_words, cuts = _words(stated, first, checker.folder.limits)
    counting = strip.question["ask"] == "count"
    early = []
    for word in early_words:
        passes = Passes(build(word, (), (), checker), counting, checker)
        early.append(term_of(strip, *passes.outcome(passes.last())))
    residues = [
        Residue(cut, Passes(build(*cut, checker), counting, checker), rounds)
        for cut, rounds in cuts
    ]
    return Unrolled(strip, first, early, residues)


@lru_cache(maxsize=1)  # the check that ends a proof asks again, and nothing here can be changed
def _words(
    stated: str, first: int, limits: Limits
) -> tuple[tuple[Word, ...], tuple[tuple[Cut, int], ...]]:
    """The boards that do not fit a cut; then, for each of the next, its cut and its rounds."""
    strip = read_strip(*json.loads(stated))
    span, border, period = survey(strip, limits)
    stride = strip.slices * period // strip.length.times
    window = max(first, strip.least_with(strip.slices * (2 * border + 3 * period)))
    sizes = range(first, window + 2 * stride)
    columns = (sizes.stop - first) * strip.length.at(sizes[-1])
    limits.require("squares", columns, "the number of columns in the strip's first boards")
    helpers: dict[Demand, int] = {}

    def word_at(n: int) -> Word:
        return columns_of(strip, n, span, helpers, limits)

    cuts = {n % stride: _cut(word_at(n), border, period) for n in range(window, window + stride)}
    # From this n on, every board is its cut with some rounds of the loop.
    misfits = (n for n in reversed(sizes) if not cuts[n % stride].fits(word_at(n)))
    regular = 1 + next(misfits, first - 1)
    if regular > window:
        raise BadInput(
            "a formula cannot follow this problem: a count in it grows with the free side,"
            " whatever is placed, or ties squares to an end from any distance"
        )
    later = []
    for n in range(regular, regular + stride):
        cut = cuts[n % stride]
        later.append((cut, cut.rounds(strip.columns(n))))
    return tuple(map(word_at, range(first, regular))), tuple(later)


def _cut(columns: Word, border: int, period: int) -> Cut:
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
