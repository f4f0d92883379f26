"""Count the terms in b-files/ again, with no code or problem file of boardproof's.

    python tools/recount/recount.py [--quick] [--only GLOB] [--first N] [--last N]

It exits 1 if a term differs. Backtracking and listing need a C compiler, `cc`.
"""

import argparse
import csv
import os
import subprocess
import sys
from fnmatch import fnmatch
from functools import cache
from itertools import product
from math import prod
from pathlib import Path

import numpy as np

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
QUICK_SECONDS = 0.5  # --quick stops at a term whose proof took longer


def leaper(a, b):
    return [(a, b), (b, a), (a, -b), (b, -a)]


def graph(cells, moves, wrap=None):
    """Each cell's neighbours. A move may be made backwards too."""
    near = {cell: set() for cell in cells}
    for cell, move in product(near, moves):
        to = tuple((x + d) % wrap if wrap else x + d for x, d in zip(cell, move, strict=True))
        if to in near and to != cell:
            near[cell].add(to)
            near[to].add(cell)
    return near


def square(n):
    return list(product(range(n), repeat=2))


def triangle(n):
    return [(r, c) for r, c in square(n) if c <= r]


def rides(n, *steps):
    return [(k * r, k * c) for r, c in steps for k in range(1, n)]


GRAPHS = {
    "acute": lambda n: graph(triangle(n), [(1, 2), (2, 1), (1, -1)]),
    "obtuse": lambda n: graph(triangle(n), [(1, 3), (2, 3), (3, 1), (3, 2), (2, -1), (1, -2)]),
    "honeycomb": lambda n: graph(triangle(n), rides(n, (0, 1), (1, 0))),
    "bishop": lambda n: graph([x for x in square(n) if sum(x) % 2 == 0], rides(n, (1, 1), (1, -1))),
    "queen": lambda n: graph(square(n), rides(n, (0, 1), (1, 0), (1, 1), (1, -1))),
    "knight": lambda n: graph(square(n), leaper(1, 2)),
    "zebra": lambda n: graph(square(n), leaper(2, 3)),
    "fiveleaper": lambda n: graph(square(n), leaper(0, 5) + leaper(3, 4)),
    "torus": lambda n: graph(square(n), leaper(0, 1), n),
    "cube": lambda n: graph(product(range(n), repeat=3), [(1, 0, 0), (0, 1, 0), (0, 0, 1)]),
}


def components(covers):
    """Split the vertices so that no two parts cover the same target."""
    parts = []
    for vertex, targets in covers.items():
        part, reach = {vertex: targets}, set(targets)
        for other in [other for other in parts if other[1] & targets]:
            parts.remove(other)
            part |= other[0]
            reach |= other[1]
        parts.append((part, reach))
    return [part for part, _ in parts]


def narrow_order(covers):
    """Of the orders along a few directions, the one that keeps fewest targets open."""

    def cost(order):
        last = {t: v for v in order for t in covers[v]}
        held, total = set(), 0
        for v in order:
            held = {t for t in held | covers[v] if last[t] != v}
            total += 1.5 ** len(held)
        return total

    directions = product(range(-2, 3), repeat=len(next(iter(covers))))
    orders = [sorted(covers, key=lambda v: (np.dot(d, v), v)) for d in directions]
    return min(orders, key=cost)


def frontier(covers, sets):
    """Decide the vertices in turn. A state has a bit for each open target that is covered."""
    order = narrow_order(covers)
    if sets == "independent":  # a target matters only until its own turn
        covers = {v: covers[v] & set(order[i:]) for i, v in enumerate(order)}
    last = {t: v for v in order for t in covers[v]}
    bit, spare = {}, [1 << i for i in range(64)]
    states, sizes, ways = np.zeros(1, np.uint64), np.zeros(1, np.int16), np.ones(1, object)
    for v in order:
        bit |= {t: spare.pop() for t in covers[v] if t not in bit}
        ending = [t for t in covers[v] if last[t] == v]
        hit, closed = (np.uint64(sum(bit[t] for t in each)) for each in (covers[v], ending))
        if sets == "independent":
            take, leave = states & np.uint64(bit[v]) == 0, slice(None)
        else:
            take, leave = slice(None), states & closed == closed
        spare += [bit.pop(t) for t in ending]
        states = np.concatenate([states[leave], states[take] | hit]) & ~closed
        sizes = np.concatenate([sizes[leave], sizes[take] + 1])
        ways = np.concatenate([ways[leave], ways[take]])
        rank = np.argsort(states, kind="stable")
        states, sizes, ways = states[rank], sizes[rank], ways[rank]
        is_new = np.concatenate([[True], states[1:] != states[:-1]])
        starts = np.flatnonzero(is_new)
        least = np.minimum.reduceat(sizes, starts)
        if sets == "smallest":
            ways[sizes > least[np.cumsum(is_new) - 1]] = 0
        states, sizes, ways = states[starts], least, np.add.reduceat(ways, starts)
    return ways.item()


@cache
def program(name):
    path = ROOT / "build" / name
    path.parent.mkdir(exist_ok=True)
    subprocess.run(["cc", "-O2", "-march=native", "-o", path, HERE / f"{name}.c"], check=True)
    return path


def numbered_targets(covers):
    return {t: i for i, t in enumerate(sorted(set().union(*covers.values())))}


def backtrack(covers, sets):
    number = numbered_targets(covers)
    pairs = "".join(f"{i} {number[t]}\n" for i, v in enumerate(sorted(covers)) for t in covers[v])
    return int(subprocess.check_output([program("backtrack"), sets], input=pairs, text=True))


def symmetries(covers):
    """The symmetries of a square and of a triangle of hexagons that keep this part of a graph."""
    top = max(max(v) for v in covers)
    maps = [
        lambda r, c: (c, r),
        lambda r, c: (top - r, c),
        lambda r, c: (r, r - c),
        lambda r, c: (top - c, top - r),
    ]
    generators = [
        {v: move(*v) for v in covers}
        for move in maps
        if all(covers.get(move(*v)) == {move(*t) for t in covers[v]} for v in covers)
    ]
    group = [{v: v for v in covers}]
    for element in group:
        for generator in generators:
            if (new := {v: generator[element[v]] for v in covers}) not in group:
                group.append(new)
    return group


@cache
def smallest_sets(text):
    return subprocess.check_output([program("smallest")], input=text, text=True).splitlines()


def listing(covers, sets):
    """List the smallest covers up to symmetry, test each one, and take its images."""
    group, number, vertices = symmetries(covers), numbered_targets(covers), sorted(covers)
    first = {v: min(element[v] for element in group) for v in vertices}
    orbits = sorted(set(first.values()), key=lambda v: (-len(covers[v]), v))
    rows = [[orbits.index(first[v]), len(covers[v]), *map(number.get, covers[v])] for v in vertices]
    classes = set()
    for line in smallest_sets("".join(" ".join(map(str, row)) + "\n" for row in rows)):
        cover = [vertices[int(i)] for i in line.split()]
        if set().union(*map(covers.get, cover)) != set(number):
            raise RuntimeError(f"{cover} is no cover")
        classes.add(frozenset(frozenset(map(element.get, cover)) for element in group))
    return len(classes) if sets == "smallest classes" else sum(map(len, classes))


# The graph, the sets, whether a vertex covers itself, and the method.
SEQUENCES = {
    "A002565": ("queen", "smallest classes", False, listing),
    "A002566": ("queen", "smallest", False, listing),
    "A286886": ("bishop", "minimal", True, backtrack),
    "A287229": ("obtuse", "independent", True, frontier),
    "A289902": ("acute", "covering", True, frontier),
    "A290874": ("obtuse", "minimal", True, backtrack),
    "A290875": ("honeycomb", "minimal", True, backtrack),
    "A303230": ("bishop", "minimal", False, backtrack),
    "A304552": ("acute", "covering", False, frontier),
    "A304557": ("acute", "minimal", False, backtrack),
    "A304559": ("obtuse", "minimal", False, backtrack),
    "A304563": ("acute", "smallest", False, frontier),
    "A304565": ("obtuse", "smallest", False, listing),
    "A347504": ("cube", "covering", True, frontier),
    "A347510": ("obtuse", "covering", True, frontier),
    "A347640": ("acute", "minimal", True, backtrack),
    "A348000": ("torus", "minimal", False, backtrack),
    "A381904": ("zebra", "smallest", False, listing),
    "A382743": ("fiveleaper", "smallest", False, listing),
    "A391975": ("honeycomb", "irredundant", True, backtrack),
    "A391976": ("obtuse", "irredundant", True, backtrack),
}


def term(name, n):
    board, sets, itself, method = SEQUENCES[name]
    covers = {v: near | {v} if itself else near for v, near in GRAPHS[board](n).items()}
    if not all(covers.values()):  # so nothing covers that vertex either
        return 0
    return prod(method(part, sets) for part in components(covers))


def stored(name):
    lines = (ROOT / f"b-files/b{name[1:]}.txt").read_text("utf-8").splitlines()
    return {int(n): int(value) for n, value in map(str.split, lines)}


def proof_seconds(name):
    lines = (ROOT / f"b-files/costs/{name}.csv").read_text("utf-8").splitlines()
    return {int(row["n"]): float(row["seconds"]) for row in csv.DictReader(lines)}


def names():
    return sorted(f"A{path.stem[1:]}" for path in ROOT.glob("b-files/b*.txt"))


def main(argv=None):
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--quick", action="store_true")
    parser.add_argument("--only", default="*")
    parser.add_argument("--first", type=int, default=0)
    parser.add_argument("--last", type=int, default=10**9)
    args, _ = parser.parse_known_args(argv)  # the others are for tools/atlas.py
    differs = False
    for name in (name for name in names() if fnmatch(name, args.only)):
        seconds = proof_seconds(name)
        for n, value in stored(name).items():
            if args.quick and seconds.get(n, 0) > QUICK_SECONDS:
                break
            if args.first <= n <= args.last:
                began = sum(os.times()[:4])
                ours = term(name, n)
                differs |= ours != value
                verdict = "agrees" if ours == value else f"DIFFERS: {ours}, not {value}"
                print(f"{name} n = {n}: {verdict}, {sum(os.times()[:4]) - began:.1f} s", flush=True)
    return int(differs)


if __name__ == "__main__":
    sys.exit(main())
