"""Running a count by components."""

from array import array
from collections.abc import Generator, Sequence
from math import gcd, prod
from typing import NamedTuple

from ...data import Json
from ...errors import Rejected
from ...statement.model import Model
from ...statement.rows import Row, Sum
from ..bits import Sets
from ..checker import Checker, finish
from ..loops import WIDEST
from ..unfolding import unfolded
from .count import KEY_BITS, Cache, Stack, count, propagate
from .evidence import Components
from .graph import clauses_of, graph_of

FIRST_BUDGET, LAST_BUDGET = 2_000, 2_000_000  # nodes met between pauses
NODES_A_SLOT = 40  # the cache doubles when it has met more
GREATEST_PRIORITY = 1 << 30


class Job(NamedTuple):
    rows: Sequence[Row]
    priorities: Sequence[int]  # one for each variable


class Pause(NamedTuple):
    nodes: int  # met since the last pause
    compiled: bool
    growth: int  # the bytes that the cache is about to take


def counted(checker: Checker, model: Model, evidence: Components, measure: Sum) -> dict[int, int]:
    if measure.greatest:
        raise Rejected("components: it cannot count by a measure")
    if any(connection.circuit is None for connection in model.connections):
        raise Rejected("components: it cannot follow connectivity")
    if len(evidence.priorities) != model.placement_variables:
        raise Rejected("components: each placement variable needs a priority")
    number = finish(counting(checker, Job(unfolded(model), evidence.priorities)))
    return {0: number} if number else {}


def counting(checker: Checker, job: Job) -> Generator[Pause, None, int]:
    """A handle on a count, which its holder can advance or drop."""
    return int((yield from checker.stepwise(_count, job)), 16)


def _count(job: Job, checker: Checker) -> Generator[Pause, None, Json]:
    variables, limits = len(job.priorities), checker.folder.limits
    nodes = variables + len(clauses_of(job.rows))
    if nodes > WIDEST:
        raise Rejected(f"components: it takes at most {WIDEST} variables and clauses")
    graph = graph_of(job.rows, variables)
    everything = (1 << nodes) - 1
    possible, live = propagate(graph, everything, 0, 0, everything >> variables << variables)
    if not possible:
        return hex(0)
    priorities = array("q", [min(max(each, 0), GREATEST_PRIORITY) for each in job.priorities])
    moduli, words, levels = _moduli(1 << variables), nodes // KEY_BITS + 1, variables + 2
    cache = Cache(_zeros(words), array("i", [0]) * len(moduli), 1, words, array("q", moduli))
    stack = Stack(
        depth=_zeros(1),
        component=Sets(graph.node.size, [0] * levels),
        waiting=Sets(graph.node.size, [live] * levels),
        variable=_zeros(levels),
        value=_zeros(levels),
        total=_zeros(levels * len(moduli)),
        product=array("q", [1]) * (levels * len(moduli)),
        key=_zeros(levels * words),
        saved=_zeros(levels * words),
    )
    slot_bytes = 8 * words + 4 * len(moduli)
    met, more, budget = 0, 0, FIRST_BUDGET
    while True:
        slots = cache.slots
        while slots * NODES_A_SLOT < met + budget and slots * slot_bytes <= 16 * limits.width:
            slots *= 2
        loop = checker.loop(count, 30 * met)
        yield Pause(more, loop is not count, (slots - cache.slots) * slot_bytes)
        cache = _widened(cache, slots)
        more = loop(graph, priorities, stack, cache, budget)
        if more < 0:
            return hex(_from_residues(stack.product, moduli))
        met, budget = met + more, min(2 * budget, LAST_BUDGET)
        for level in range(stack.depth[0] + 1):
            stack.component[level] = _from_words(stack.key[level * words : (level + 1) * words])
            stack.waiting[level] = _from_words(stack.saved[level * words : (level + 1) * words])


def _widened(cache: Cache, slots: int) -> Cache:
    """Repeating the table leaves each entry where a longer hash will look for it."""
    keys, counts = cache.keys, cache.counts
    keys *= slots // cache.slots
    counts *= slots // cache.slots
    return cache._replace(slots=slots)


def _moduli(greatest: int) -> list[int]:
    """Numbers below 2³¹ with no common factor, whose product is above the greatest count."""
    moduli, candidate = list[int](), 1 << 31
    while (product := prod(moduli)) <= greatest:
        candidate -= 1
        if gcd(candidate, product) == 1:
            moduli.append(candidate)
    return moduli


def _from_residues(residues: Sequence[int], moduli: list[int]) -> int:
    """The Chinese remainder theorem."""
    whole, number = prod(moduli), 0
    for residue, modulus in zip(residues[: len(moduli)], moduli, strict=True):
        others = whole // modulus
        number += residue * others * pow(others, -1, modulus)
    return number % whole


def _from_words(words: Sequence[int]) -> int:
    return sum(word << KEY_BITS * place for place, word in enumerate(words))


def _zeros(size: int) -> "array[int]":
    return array("q", [0]) * size
