"""The loop that counts, plain or compiled.

A set of *live* nodes has undecided variables, and the clauses that nothing satisfies yet. Every
literal of those clauses that is not live is false, so the set alone says what is left to count.
Its count is the product of the counts of its connected components, and a component's count is
the sum over the two values of one of its variables. Counts are kept modulo several numbers below
2³¹, so that no product wraps.
"""

from typing import Any, NamedTuple

from ..bits import Sets, lowest, members, ones
from .graph import Graph

KEY_BITS = 62  # nodes in each word of a key
SCATTER = 0x278DDE6E5FD29F05
HASH_MASK = (1 << 62) - 1  # only the hash may wrap


class Stack(NamedTuple):
    """A level for each component that is being counted. Level 0 stands for the whole graph."""

    depth: Any  # one number: the top level
    component: Sets  # for each level: its nodes,
    waiting: Sets  # those of them that are live in this branch and not counted yet,
    variable: Any  # the variable that it branches on,
    value: Any  # which is 1 in the first branch and 0 in the second,
    total: Any  # the count of the branches that are done, a residue for each modulus,
    product: Any  # the product of the components that are done in this branch, likewise,
    key: Any  # and its nodes as words
    saved: Any  # `waiting` as words, since what is written to sets does not outlast a call


class Cache(NamedTuple):
    """Each slot has the last component that was hashed to it. Their number is a power of 2."""

    keys: Any
    counts: Any
    slots: int
    words: int  # in a key
    moduli: Any


def count(graph: Graph, priorities: Any, stack: Stack, cache: Cache, budget: int) -> int:
    """Go on for about `budget` nodes. Return how many were met, negated if the count is done."""
    depth, residues, met = stack.depth[0], len(cache.moduli), 1
    while met < budget and (depth or stack.waiting[0]):
        at, above = depth * residues, (depth + 1) * residues
        if stack.waiting[depth]:
            component, variable = first_component(graph, priorities, stack.waiting[depth])
            stack.waiting[depth] ^= component
            met += ones(component)
            if ones(component) == 1:  # a variable in no live clause
                for i in range(residues):
                    stack.product[at + i] = 2 * stack.product[at + i] % cache.moduli[i]
                continue
            write_words(component, stack.key, depth + 1, cache.words)
            slot = slot_of(stack.key, depth + 1, cache)
            if same_words(stack.key, depth + 1, cache.keys, slot, cache.words):
                multiply(stack.product, at, cache.counts, slot * residues, cache.moduli)
                continue
            depth += 1
            stack.component[depth], stack.variable[depth] = component, variable
            for i in range(residues):
                stack.total[above + i] = 0
            value = 1
        else:
            for i in range(residues):
                total = stack.total[at + i] + stack.product[at + i]
                stack.total[at + i] = total % cache.moduli[i]
            if not stack.value[depth]:
                store(stack, depth, cache)
                multiply(stack.product, at - residues, stack.total, at, cache.moduli)
                depth -= 1
                continue
            value = 0
        begin_branch(graph, stack, depth, value, residues)
    stack.depth[0] = depth
    for level in range(depth + 1):
        write_words(stack.waiting[level], stack.saved, level, cache.words)
    return met if depth or stack.waiting[0] else -met


def first_component(graph: Graph, priorities: Any, live: int) -> tuple[int, int]:
    """The component of the lowest live node, and the variable in it to branch on."""
    best, best_score = lowest(live), -1
    component = new = graph.node[best]
    while new:
        reached = component
        for node in members(new):
            neighbours = graph.neighbours[node] & live
            reached |= neighbours
            if node < graph.variables:
                score = ones(neighbours) + priorities[node]
                if score > best_score:
                    best, best_score = node, score
        new, component = reached ^ component, reached
    return component, best


def begin_branch(graph: Graph, stack: Stack, depth: int, value: int, residues: int) -> None:
    live, decided = stack.component[depth], graph.node[stack.variable[depth]]
    nothing = live ^ live
    true, false = (decided, nothing) if value else (nothing, decided)
    possible, live = propagate(graph, live, true, false, nothing)
    stack.value[depth], stack.waiting[depth] = value, live if possible else nothing
    for i in range(residues):
        stack.product[depth * residues + i] = possible


def propagate(graph: Graph, live: int, true: int, false: int, touched: int) -> tuple[int, int]:
    """Unit propagation from these values, and from the `touched` clauses.

    Return 1 and the nodes that stay live, or 0 if a row is broken.
    """
    while True:
        new = (true | false) & live
        if not (new | touched):
            return 1, live
        live ^= new
        for node in members(new):
            literal = 2 * node + (1 if true & graph.node[node] else 0)
            live &= ~graph.satisfied[literal]
            touched |= graph.satisfied[literal ^ 1]
            true |= graph.forced_true[literal]
            false |= graph.forced_false[literal]
        for clause in members(touched & live):
            left = graph.neighbours[clause] & live
            if not left:
                return 0, live
            if ones(left) == 1:
                true |= left & graph.positive[clause]
                false |= left & ~graph.positive[clause]
        if true & false:
            return 0, live
        touched ^= touched


def write_words(nodes: int, keys: Any, number: int, words: int) -> None:
    for word in range(words):
        keys[number * words + word] = 0
    for node in members(nodes):
        keys[number * words + node // KEY_BITS] |= 1 << node % KEY_BITS


def same_words(keys: Any, number: int, others: Any, other: int, words: int) -> bool:
    differences = 0
    for word in range(words):
        differences |= keys[number * words + word] ^ others[other * words + word]
    return differences == 0


def slot_of(keys: Any, number: int, cache: Cache) -> int:
    hashed = 0
    for word in range(cache.words):
        hashed = (hashed ^ keys[number * cache.words + word]) * SCATTER & HASH_MASK
        hashed ^= hashed >> 31
    return ((hashed * SCATTER & HASH_MASK) >> 31) & (cache.slots - 1)


def store(stack: Stack, depth: int, cache: Cache) -> None:
    slot, words, residues = slot_of(stack.key, depth, cache), cache.words, len(cache.moduli)
    for word in range(words):
        cache.keys[slot * words + word] = stack.key[depth * words + word]
    for i in range(residues):
        cache.counts[slot * residues + i] = stack.total[depth * residues + i]


def multiply(numbers: Any, at: int, factors: Any, factor_at: int, moduli: Any) -> None:
    for i in range(len(moduli)):
        numbers[at + i] = numbers[at + i] * factors[factor_at + i] % moduli[i]
