"""The benchmark's workloads, with the peers worth running on each."""

from typing import NamedTuple


class Workload(NamedTuple):
    name: str  # PIECE-TASK, as `peers.py` takes it
    n: int
    answer: int  # published; only compared with
    peers: str = ""  # those left out need more than 20 s on a smaller board, or do not apply

    def command(self) -> list[str]:
        """The same question, as boardproof's arguments."""
        pieces, task = self.name.split("-")
        if task == "peace":
            return ["max", "peaceable-queens", "--set", f"n={self.n}"]
        if self.name == "queens-count":
            return ["count", "queens", "--set", f"n={self.n}"]
        piece = ["queen", "--wrap", "torus"] if pieces == "torus" else [pieces[:-1]]
        board = ["--board", f"{self.n}x{self.n}", "--piece", *piece]
        if task == "dominate":
            return ["min", *board, "--rule", "dominating"]
        return [task, *board, "--rule", "non-attacking", *["--exactly", "max"] * (task == "count")]


SUITE = [
    Workload("bishops-max", 100, 198, "highs cpsat"),
    Workload("knights-max", 60, 1800, "highs cpsat"),
    Workload("kings-max", 60, 900, "cpsat highs"),
    Workload("torus-max", 12, 10, "highs cpsat pysat"),
    Workload("queens-dominate", 12, 6, "cpsat highs"),
    Workload("queens-dominate", 13, 7, "highs cpsat"),
    Workload("knights-dominate", 12, 24, "cpsat highs"),
    Workload("queens-peace", 8, 9, "pysat highs cpsat"),
    Workload("queens-count", 12, 14200, "pysat cpsat"),
    Workload("queens-count", 13, 73712, "pysat cpsat"),
    Workload("bishops-count", 16, 65536, "cpsat"),
    Workload("kings-count", 10, 32572756, "ganak"),
]
REACH = [
    Workload("queens-dominate", 14, 8),
    Workload("queens-peace", 9, 12),
    Workload("kings-count", 16, 254977173389319),
    Workload("bishops-count", 100, 2**100),
    Workload("bishops-max", 300, 598),
]
SCALING = [Workload("bishops-max", 100, 198), Workload("bishops-max", 316, 630)]
PARALLEL = REACH[0]
