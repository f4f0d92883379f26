"""Fuzz the readers with atheris.

    python tools/fuzz.py                        every target, a minute each
    python tools/fuzz.py lrat --seconds 600     one target
    python tools/fuzz.py lrat --replay FILE     one saved input, with its traceback

A fault is any exception but boardproof's own. The targets `steps` and `lrat` also fail if the
kernel accepts something false. Inputs that fault are saved in the folder that `--out` names.
"""

import argparse
import json
import re
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import combinations
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory, gettempdir
from typing import Any

import atheris  # type: ignore[import-untyped]

with atheris.instrument_imports(include=["boardproof"], enable_loader_override=False):
    from boardproof.formats.bfile import read_bfile
    from boardproof.formats.boards.reader import read_board_text
    from boardproof.formats.boards.regions import with_regions
    from boardproof.formats.boards.source import Drawing, Reading
    from boardproof.formats.exports.lrat_text import text_lines
    from boardproof.formats.problem_file import read_problem_file
    from boardproof.kernel.certificate.verdicts import Verdict, judge
    from boardproof.kernel.data import parse_json
    from boardproof.kernel.errors import BoardproofError
    from boardproof.kernel.evidence.checker import Checker
    from boardproof.kernel.evidence.lrat import check_refutation, encoded
    from boardproof.kernel.evidence.steps import Proof
    from boardproof.kernel.folder import CERTIFICATE, EVIDENCE, Folder
    from boardproof.kernel.limits import Limits
    from boardproof.kernel.statement.problem import ground
    from boardproof.kernel.statement.rows import weights_of
    from boardproof.theorems.checker.certificate import describe

CHECKOUT = Path(__file__).resolve().parents[1]
FROZEN = CHECKOUT / "tests/compatibility"
SMALL = Limits(squares=200, grounded=60_000, stored=200_000, width=2000, group=20_000)
SCRATCH = TemporaryDirectory(prefix="boardproof-fuzz-")
FILE_BREAK = b"\n====\n"  # between the files of a certificate; each starts with a line, its name


class Unsound(Exception):
    """The kernel accepted something false."""


def saved(name: str, data: bytes) -> Path:
    path = Path(SCRATCH.name, name)
    path.write_bytes(data)
    return path


def text_of(data: bytes) -> str:
    return data.decode(errors="ignore")


def on_board(drawing: Drawing) -> None:
    pieces, rules = ["king", *drawing.pieces], ["non-attacking", *drawing.rules]
    ground({"board": drawing.board, "pieces": pieces, "rules": rules}, SMALL)


def problem(data: bytes) -> None:
    if b"file" not in data:  # such a key would have the reader open a path of the fuzzer's choice
        ground(read_problem_file(saved("problem.toml", data)).problem, SMALL)


def diagram(data: bytes) -> None:
    shape = (None, None, "hex", "triangle")[len(data) % 4]
    with suppress(BoardproofError):
        on_board(with_regions({}, text_of(data), "regions", Reading(shape=shape)))
    on_board(read_board_text(text_of(data), "diagram", ["king"], Reading(shape=shape)))


def fen(data: bytes) -> None:
    on_board(read_board_text(text_of(data).replace("\n", "/"), "fen", ["king"], Reading()))


def col(data: bytes) -> None:
    on_board(read_board_text(text_of(data), "graph.col", ["king"], Reading()))


def bfile(data: bytes) -> None:
    read_bfile(saved("b000000.txt", data))


def archive(data: bytes) -> None:
    name = "file.gz" if data.startswith(b"\x1f") else "file.xz"
    list(Folder(saved(name, data).parent, SMALL._replace(decompressed=10**6)).lines(name))


def certificate(data: bytes) -> None:
    files = dict(part.partition(b"\n")[::2] for part in data.split(FILE_BREAK))

    class InMemory(Folder):
        def chunks(self, name: Any) -> Iterator[bytes]:
            key = name.encode(errors="replace") if type(name) is str else None
            return iter([files[key]]) if key in files else super().chunks(name)

    def theorem(folder: Folder) -> Verdict:
        return Verdict(folder.path, "unchecked", describe(folder.certificate()))

    verdict = judge(Checker(InMemory(Path(SCRATCH.name), SMALL)), theorem)
    if not (verdict.statement or "").isprintable() and verdict.status == "proved":
        raise Unsound("the statement holds a control character")


ROOKS = ground({"board": {"size": [2, 2]}, "pieces": ["rook"], "rules": ["non-attacking"]}).model
EVERY = [frozenset(true) for size in range(5) for true in combinations(range(1, 5), size)]


def steps(data: bytes) -> None:
    """Whatever steps pass, each solution's orbit is listed or has a member that meets every row."""
    proof, definitions = Proof(ROOKS, counting=True), []
    for line in data.splitlines():
        with suppress(BoardproofError):
            step = parse_json(line, "step", SMALL)
            proof.step(step)
            definitions += [step[1:]] if step[0] == "define" else []

    def holds(row: Any, true: set[int]) -> bool:
        terms = zip(row[0], weights_of(row), strict=True)
        return bool(sum(w for x, w in terms if (abs(x) in true) == (x > 0)) >= row[2])

    def survives(placement: frozenset[int]) -> bool:
        true = set(placement)
        for variable, *row in definitions:
            true |= {variable} if holds(row, true) else set()
        return placement in proof.solutions or all(holds(row, true) for row in proof.rows)

    orbits = {p: proof.group.orbit(p) for p in EVERY if ROOKS.allows(p)}
    if set(orbits.values()) != {orbits[p] for p in orbits if survives(p)}:
        raise Unsound("the steps lost a solution")


ALL_BUT_ONE = [[a, b, c] for a in (1, -1) for b in (2, -2) for c in (3, -3)][:-1]


def lrat(data: bytes) -> None:
    with suppress(BoardproofError):
        list(text_lines([data]))
    check_refutation(ALL_BUT_ONE, 3, [data[:7], data[7:]], SMALL)
    raise Unsound("a formula that has a model was refuted")


def to_binary(text: str) -> bytes:
    records = [line.split() for line in text.splitlines()]
    tagged = [(b"d", words[2:]) if words[1] == "d" else (b"a", words) for words in records]
    return b"".join(tag + b"".join(encoded(int(word)) for word in words) for tag, words in tagged)


def frozen_files(*patterns: str) -> list[bytes]:
    paths = sorted(path for pattern in patterns for path in FROZEN.rglob(pattern))
    return [Folder(path.parent).read(path.name) for path in paths]


def frozen_certificates(under: str = "*") -> list[bytes]:
    """Frozen certificates, and by default a question about each problem with a frozen grounding."""
    folders = [
        {path.name: Folder(path.parent).read(path.name) for path in sorted(claim.parent.iterdir())}
        for claim in sorted(FROZEN.glob(f"{under}/*/{CERTIFICATE}"))
    ]
    groundings = sorted(FROZEN.glob("groundings*.json")) if under == "*" else []
    for case in (case for path in groundings for case in json.loads(path.read_bytes()).values()):
        claim = {"format": 2, "problem": case["problem"], "question": case["question"], "answer": 0}
        folders.append({CERTIFICATE: json.dumps(claim).encode(), EVIDENCE: b'{"impossible": 0}'})
    return [
        FILE_BREAK.join(
            name.encode() + b"\n" + (content.replace(b"\n", b"") if ".json" in name else content)
            for name, content in files.items()
            if not name.endswith(".smt2")
        )
        for files in folders
    ]


def problem_files() -> list[bytes]:
    paths = sorted([*CHECKOUT.glob("encodings/**/*.toml"), *FROZEN.rglob("*.toml")])
    return [re.sub(rb"(?m)^# .*\n", b"", path.read_bytes()) for path in paths]


DIAGRAMS = [
    b". Q .\n- # .\n. . *\n",
    b"+---+---+\n| Q |   |\n+---+---+\n|   | # |\n+---+---+\n",
    b"A title\n  a b c\n3 . . N\n2 . - .\n1 R . .\n",
    b'[["A", "A"], ["B", "."]]',
    b"A,A,B\nC,,B\n",
    b" . .\n. K .\n . .\n",
    b"  .\n . R\n. . .\n",
    "♛·\n·♞\n".encode(),
]
STEPS = b"""["define", 5, [1, -2], [2, 1], 2]
["derive", [-1, -2], [2, 2], 1, 1, [1], [2]]
["clause", [-5, -2], [5, 1], [1, 2]]
["order", [1, -2, 3]]
["symmetry", [1, 0, 3, 2], [0], 2]
["solution", [2, 3]]
"""
NEAR_MISSES = [
    "8 1 2 0 1 2 0\n8 d 1 2 0\n9 1 0 8 3 4 0\n300 2 0 9 5 6 0\n301 3 0 9 300 7 0\n",
    "8 1 2 0 1 2 0\n9 1 0 8 3 4 0\n10 2 0 9 5 6 0\n11 0 9 10 7 0\n",
    "8 0 2 1 3 6 0\n",
]

# Target: (what reads one input, what gives the first inputs).
TARGETS: dict[str, tuple[Callable[[bytes], None], Callable[[], list[bytes]]]] = {
    "problem": (problem, problem_files),
    "diagram": (diagram, lambda: DIAGRAMS),
    "fen": (fen, lambda: [b"Q7/8/2n5/8/8/8/8/7K w KQkq - 0 1", b"10/4q5/p9"]),
    "col": (col, lambda: [b"c a path\np edge 3 2\ne 1 2\ne 2 3\n"]),
    "bfile": (bfile, lambda: [b"# A000170\n0 1\n1 1\n2 0\n3 0\n4 2\n"]),
    "archive": (archive, lambda: [path.read_bytes() for path in FROZEN.rglob("*.[gx]z")]),
    "certificate": (certificate, frozen_certificates),
    "search": (certificate, lambda: frozen_certificates("searches")),
    "steps": (steps, lambda: [STEPS, *frozen_files("list*.steps*")]),
    "lrat": (lrat, lambda: [*map(to_binary, NEAR_MISSES), *frozen_files("list*.lrat.gz")]),
}
ODD: Any = [None, True, 0, 1, -1, 2, 5, 2**64, 10**2000, "", "all", "each", "max", [], [[]], {}]


def mutate_json(data: bytes, size: int, seed: int) -> bytes:
    """Changing bytes seldom leaves JSON, so mostly change one value on a line that is JSON."""
    random, lines = Random(seed), data.split(b"\n")
    candidates = [at for at, line in enumerate(lines) if line[:1] in (b"[", b"{")]
    searches = [at for at in candidates if b'"visits"' in lines[at]]
    if candidates and random.random() < 0.8:
        at = random.choice(candidates[: random.choice((1, 2, None))] + searches)
        with suppress(ValueError, RecursionError):
            root = [json.loads(lines[at])]
            places: list[tuple[Any, Any]] = [(root, 0)]
            for parent, key in places:
                inner = parent[key]
                if isinstance(inner, (list, dict)):
                    keys = inner if isinstance(inner, dict) else range(len(inner))
                    places += [(inner, k) for k in keys]
            (parent, key), (other, other_key) = random.choices(places, k=2)
            new = json.loads(json.dumps(random.choice([other[other_key], random.choice(ODD)])))
            way = random.randrange(5)
            if way == 0 and parent is not root:
                del parent[key]
            elif way == 1 and isinstance(parent, list):
                parent.insert(key, new)
            elif way == 1:
                parent[str(other_key)] = new
            elif way == 2 and type(parent[key]) is int:
                parent[key] = random.choice((-parent[key], parent[key] + 1, parent[key] - 1))
            else:
                parent[key] = new
            lines[at] = json.dumps(root[0]).encode()
            return b"\n".join(lines)[:size]
    return bytes(atheris.Mutate(data, size))


def fuzz(target: str, seconds: int, out: Path) -> None:
    """Run one target. This does not return: libFuzzer ends the process."""
    read, seeds = TARGETS[target]

    def one(data: bytes) -> None:
        with suppress(BoardproofError):
            read(data)

    corpus = out / target
    corpus.mkdir(parents=True, exist_ok=True)
    for number, seed in enumerate(seeds()):
        (corpus / f"seed-{number}").write_bytes(seed)
    options = [f"-max_total_time={seconds}", f"-artifact_prefix={out}/{target}-", "-timeout=30"]
    options += ["-max_len=8192", "-verbosity=0", "-print_final_stats=1", "-print_funcs=0"]
    custom = {"custom_mutator": mutate_json} if read in (certificate, steps) else {}
    atheris.Setup([sys.argv[0], str(corpus), *options], one, **custom)
    atheris.Fuzz()


def main() -> int:
    parser = argparse.ArgumentParser(description="Fuzz the readers with atheris.")
    parser.add_argument("target", nargs="?", choices=TARGETS, help="default: each in turn")
    parser.add_argument("--seconds", type=int, default=60, help="for each target")
    parser.add_argument("--out", type=Path, default=Path(gettempdir(), "boardproof-fuzz"))
    parser.add_argument("--replay", type=Path, metavar="FILE", help="read one saved input")
    args = parser.parse_args()
    if args.seconds < 1 or (args.replay and not args.target):
        parser.error("--seconds must be at least 1, and --replay needs a target")
    if args.replay:
        try:
            TARGETS[args.target][0](args.replay.read_bytes())
        except BoardproofError as error:
            print(f"refused: {error}")
        return 0
    if args.target:
        fuzz(args.target, args.seconds, args.out)
    faulty = False
    for target in TARGETS:
        command = [
            sys.executable,
            __file__,
            target,
            f"--seconds={args.seconds}",
            f"--out={args.out}",
        ]
        done = subprocess.run(command, capture_output=True, text=True, errors="replace")
        runs = re.findall(r"number_of_executed_units: (\d+)", done.stderr) or ["0"]
        result = "FAULT" if done.returncode else "no fault"
        print(f"{target:12} {int(runs[0]):>10,} inputs  {result}", flush=True)
        if done.returncode:
            faulty = True
            print(done.stdout[-3000:], done.stderr[-1500:], sep="\n", flush=True)
    return int(faulty)


if __name__ == "__main__":
    raise SystemExit(main())
