"""The benchmark's workloads. Their answers are published or derived, and only compared with."""

import random
from typing import NamedTuple

from peers import arguments


class Workload(NamedTuple):
    name: str
    arguments: list[str]  # boardproof's
    answer: int  # of a polynomial, the sum of its coefficients
    peers: tuple[str, ...] = ()  # the fastest first; others are far behind, or do not apply
    graph: str = ""  # the content of graph.col


def shared(name: str, n: int, answer: int, peers: str = "", more: str = "") -> Workload:
    """A question that `peers.py` can state too."""
    words = [*arguments(name, n), *more.split()]
    return Workload(f"{name} {n}", words, answer, tuple(peers.split()))


def own(name: str, command: str, answer: int) -> Workload:
    return Workload(name, command.split(), answer)


def tree(vertices: int) -> Workload:
    """The independent sets of a random tree, which the usual recurrence counts."""
    chance = random.Random(1)
    parents = {child: chance.randrange(1, child) for child in range(2, vertices + 1)}
    without, holding = [1] * (vertices + 1), [1] * (vertices + 1)
    for child, parent in reversed(parents.items()):
        without[parent] *= without[child] + holding[child]
        holding[parent] *= without[child]
    edges = "".join(f"e {parent} {child}\n" for child, parent in parents.items())
    command = "count --board graph.col --piece king --rule non-attacking"
    workload = own(f"tree-sets {vertices}", command, without[1] + holding[1])
    return workload._replace(graph=f"p edge {vertices} {vertices - 1}\n{edges}")


def smallest(piece: str, rule: str, n: int, answer: int, group: bool = False) -> Workload:
    """Count the smallest sets, or their classes."""
    name = f"{piece}s-smallest{'-total' * ('total' in rule)}{'-classes' * group} {n}"
    command = f"count --board {n}x{n} --piece {piece} --rule {rule} --exactly min"
    return own(name, command + " --up-to-symmetry" * group, answer)


def route(piece: str, size: str, answer: int, ends: str = "") -> Workload:
    """Count the closed tours, or the paths between two ends."""
    kind = f"path --ends {ends}" if ends else "closed-tour"
    command = f"count --board {size} --piece {piece} --route {kind}".split()
    name = f"{piece}-{'paths' if ends else 'tours'} {size}"
    return Workload(name, command, answer, ("graphillion",))


SUITE = [
    shared("bishops-max", 100, 198, "highs cpsat"),
    shared("knights-max", 60, 1800, "highs cpsat"),
    shared("kings-max", 60, 900, "highs cpsat"),
    shared("torus-max", 12, 10, "highs cpsat pysat"),
    shared("cube-max", 6, 21, "highs cpsat"),
    shared("queens-peace", 8, 9, "pysat highs cpsat"),
    shared("queens-dominate", 12, 6, "cpsat highs"),
    shared("queens-dominate", 13, 7, "highs cpsat"),
    shared("queens-total", 12, 7, "highs cpsat"),
    shared("queens-independent", 12, 7, "highs cpsat"),
    shared("torus-dominate", 12, 6, "highs cpsat"),
    shared("bishops-dominate", 16, 16, "highs cpsat"),
    shared("knights-dominate", 12, 24, "cpsat highs"),
    shared("wazirs-dominate", 14, 47, "highs cpsat"),
    shared("kings-total", 13, 29, "highs cpsat"),
    shared("queens-count", 12, 14200, "pysat cpsat"),
    shared("queens-count", 13, 73712, "pysat cpsat"),
    shared("amazons-count", 15, 32516, "pysat cpsat"),
    shared("queens-nothree", 10, 1135, "pysat cpsat"),
    shared("bishops-count", 16, 65536, "cpsat"),
    shared("kings-count", 10, 32572756, "ganak"),
    shared("queens-sets", 9, 915442, "ganak"),
    shared("knights-sets", 8, 101693175442, "ganak"),
    shared("queens-covers", 6, 68695863965, "ganak"),
]
SEARCH = [
    shared("queens-count", 13, 73712),
    shared("queens-count", 16, 14772512),
    shared("queens-count", 18, 666090624),
    shared("queens-dominate", 14, 8),
    shared("queens-dominate", 15, 9),
    shared("queens-dominate", 19, 10),
    smallest("queen", "dominating", 13, 288),
    smallest("queen", "dominating", 16, 2968),
    smallest("queen", "dominating", 16, 371, group=True),
    shared("cube-max", 6, 21),
    shared("queens-sets", 20, 6291000, more="--exactly 3")._replace(name="three-queens 20"),
    own("diagonal-latin-squares 7", "count diagonal-latin-squares --set n=7", 862848000),
]
SWEEPS = [
    shared("queens-covers", 6, 68695863965),
    shared("knights-sets", 8, 101693175442, more="--by pieces")._replace(name="knights-by-size 8"),
    smallest("wazir", "dominating", 16, 100406),
    smallest("king", "total-dominating", 15, 38772),
    tree(5000),
]
EASY = [
    own("queens-find 200", "find queens --set n=200", True),
    shared("kings-dominate", 100, 1156),
    shared("bishops-dominate", 24, 24),
    own(
        "torus-kings-max 21",
        "max --board 21x21 --wrap torus --piece king --rule non-attacking",
        105,
    ),
]
LARGE = [
    shared("queens-peace", 9, 12),
    shared("kings-count", 16, 254977173389319),
    shared("bishops-count", 100, 2**100),
    shared("bishops-max", 316, 630),
]
PENTOMINOES = "count --board 6x10 --tile pentominoes --each 1 --rule tiling"
TILES = [
    own("pentominoes 6x10", PENTOMINOES, 9356)._replace(peers=("xcover",)),
    route("knight", "6x6", 9862),
    route("knight", "6x8", 55488142),
    route("wazir", "14x14", 56126499620491437281263608),
    route("wazir", "13x13", 64528039343270018963357185158482118, ends="1,1 13,13"),
]
REACH = [
    own("costas 10", "count costas --set n=10", 2160),
    own("costas 12", "count costas --set n=12", 7852),
    own("knight-tour 50x50", "find --board 50x50 --piece knight --route closed-tour", True),
    own("wazirs-dominate 3x20000", "min --board 3x20000 --piece wazir --rule dominating", 15001),
]
TABLES = {
    "suite": SUITE,
    "tiles": TILES,
    "reach": REACH,
    "search": SEARCH,
    "sweeps": SWEEPS,
    "easy": EASY,
    "large": LARGE,
}
WARM_UP = [  # these fill the cache of compiled code, and their answers are not looked at
    shared("queens-count", 12, 14200),
    shared("queens-dominate", 11, 5),
    shared("queens-dominate", 11, 5, more="--evidence lrat"),
    shared("queens-count", 11, 2680),
    shared("queens-sets", 8, 118969),
    shared("queens-dominate", 17, 9),
    shared("queens-count", 7, 40),
    shared("knights-independent", 12, 24),
    own("zebras-sets", "count --board 8x9 --wrap torus --piece zebra --rule non-attacking", 0),
    own("camels-covers", "count --board 9x15 --piece camel --rule dominating", 0),
    own("pentominoes 6x10", PENTOMINOES, 9356),
    smallest("wazir", "dominating", 10, 4),
    shared("knights-sets", 8, 101693175442),
]
