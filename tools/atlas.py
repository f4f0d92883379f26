"""Certify the terms of published sequences, compare them, and go past the last one.

    python tools/atlas.py                       each sequence until a term takes more than 10 s
    python tools/atlas.py --quick               the first four non-trivial terms, as CI does
    python tools/atlas.py --new                 the extended sequences, with the terms in b-files/
    python tools/atlas.py --new --extend 600    and then further terms, for 600 s a sequence

It prints a Markdown table. It exits 1 if a proved term differs from a published or a stored one,
and 3 if a stored term is undecided, or any term with --quick. Such a value is only compared with.
"""

import argparse
import csv
import io
import re
import shutil
import sys
import time
from dataclasses import dataclass, field
from fnmatch import fnmatch
from pathlib import Path

import psutil

from boardproof.api.proving import prove_data
from boardproof.cli.main import guarded
from boardproof.cli.outputs import output_argument
from boardproof.formats.bfile import bfile, read_bfile
from boardproof.formats.bundled import bundled_problems
from boardproof.formats.problem_file import Published, read_problem_file
from boardproof.formats.tables import coefficients, text_table
from boardproof.kernel.command import add_limit_argument, read_limits
from boardproof.kernel.errors import BadInput, OverLimit
from boardproof.kernel.statement.board import Board
from boardproof.prover.plans import Entry, Plan
from boardproof.prover.settings import Settings
from boardproof.runtime.machine import cores
from boardproof.store.atomic import write_atomically

Term = int | list[int] | None  # a list is a row of a triangle
ROOT = Path(__file__).resolve().parents[1]
OWN_FOLDER = ROOT / "build/atlas"
PUBLISHED_SECONDS = 10  # for each published term
QUICK_TERMS = 4  # non-trivial terms; with --new, half are published ones and half are stored
QUICK_SECONDS = 2  # --quick leaves out a stored term that took longer
SLOW = {  # problem: the first index that --quick leaves out
    "A381796": 7,
    "diagonal-latin-squares": 7,
    "king-irredundance": 6,
    "queens-and-pawn": 9,
    "queens-attacking-four": 8,
}


class Extension:
    """A sequence's terms past the published ones: its b-file, and beside it what each one cost."""

    COLUMNS = ("n", "seconds", "limits", "method")

    def __init__(self, folder: Path, published: Published) -> None:
        number = re.fullmatch(r"OEIS A([0-9]{6})", published.source)
        self.published = {n: term for n, term in published.terms.items() if type(term) is int}
        if not number or self.published != published.terms:
            raise BadInput(f"{published.source}: --new needs a sequence of numbers in the OEIS")
        self.path = folder / f"b{number[1]}.txt"
        self.costs_path = folder / "costs" / f"A{number[1]}.csv"
        stored = read_bfile(self.path) if self.path.exists() else self.published
        if any(stored.get(n, term) != term for n, term in self.published.items()):
            raise BadInput(f"{self.path} differs from the published terms of {published.source}")
        self.terms = {n: term for n, term in stored.items() if n > max(self.published)}
        lines = self.costs_path.read_text("utf-8").splitlines() if self.costs_path.exists() else []
        self.costs = {int(row["n"]): row for row in csv.DictReader(lines)}

    def seconds(self, index: int) -> float:
        return float(self.costs[index]["seconds"]) if index in self.costs else float("inf")

    def limits(self, index: int) -> list[str]:
        return self.costs[index]["limits"].split() if index in self.costs else []

    def method(self, index: int) -> str:
        return self.costs.get(index, {}).get("method") or ""

    def add(self, index: int, term: int, seconds: float, limits: list[str], method: str) -> None:
        self.terms[index] = term
        cost = (str(index), f"{seconds:.1f}", " ".join(limits), method)
        self.costs[index] = dict(zip(self.COLUMNS, cost, strict=True))
        text = io.StringIO()
        writer = csv.DictWriter(text, self.COLUMNS, lineterminator="\n")
        writer.writeheader()
        writer.writerows(self.costs.values())
        self.costs_path.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(self.costs_path, text.getvalue())
        write_atomically(self.path, bfile(self.published | self.terms))


@dataclass
class Sequence:
    """One problem file, and how far it has got."""

    path: Path
    published: Published
    args: argparse.Namespace
    proved: dict[int, tuple[Term, float]] = field(default_factory=dict)  # with its seconds
    notes: list[str] = field(default_factory=list)
    differences: list[str] = field(default_factory=list)
    unsettled: bool = False  # a term that had to be proved was not

    def wants(self, index: int) -> bool:
        return bool(self.args.first <= index <= self.args.last)

    def certify(
        self,
        index: int,
        timeout: float | None,
        limits: list[str],
        expected: tuple[str, Term] | None,
        method: str = "",
    ) -> bool:
        """Prove one term, and return whether it was decided. `expected` says whose value it is."""
        args, name, parameter = self.args, self.path.stem, self.published.parameter
        raised = read_limits(limits + args.limit)
        method = args.method or (method if args.evidence == "any" else "")
        plan = Plan([Entry("greedy"), Entry(method)], [], [Entry(method)]) if method else None
        means = (timeout, args.jobs, args.scheduler, raised)
        settings = Settings(*means, evidence=args.evidence, plan=plan)
        clock = cpu_seconds if args.new else time.monotonic
        place, began = f"{parameter} = {index}", clock()
        try:
            stated = read_problem_file(self.path, {parameter: index})
            Board(stated.problem["board"], settings.limits)
        except BadInput:
            if index > 0:
                raise
            self.notes.append(f"{place} has no board")
            return True
        out = (args.out or OWN_FOLDER) / name / f"{parameter}={index}"
        try:
            result = prove_data(stated.problem, stated.question, out, settings)
        except OverLimit as error:
            self.notes.append(f"{place}: {error}")
            return False
        seconds = clock() - began
        print(f"{name} {place}: {result.status} {result.answer}, {seconds:.1f} s", file=sys.stderr)
        if result.status != "proved":
            self.notes.append(f"{place} undecided: {str(result.reason).partition(';')[0]}")
            return False
        ours = coefficients(result.answer) if type(result.answer) is list else result.answer
        if expected is None or ours == without_end_zeros(expected[1]):
            self.proved[index] = ours, seconds
        else:
            theirs = " ".join(map(str, expected))
            self.differences.append(f"DIFFERS at {place}: {theirs}, but {out} proves {ours}")
        return True

    def compare_published(self) -> None:
        terms, quick = self.published.terms, self.args.quick
        timeout = self.args.timeout or (None if quick else PUBLISHED_SECONDS)
        for index in quick_indices(self.path.stem, terms, self.args.new) if quick else terms:
            expected = "published", terms[index]
            if self.wants(index) and not self.certify(index, timeout, [], expected):
                self.unsettled = quick
                return

    def compare_stored(self, extension: Extension) -> None:
        indices = [index for index in extension.terms if self.wants(index)]
        if self.args.quick:
            indices = [n for n in indices if extension.seconds(n) <= QUICK_SECONDS]
        for index in indices[: QUICK_TERMS // 2 if self.args.quick else None]:
            expected = f"{extension.path.name} has", extension.terms[index]
            limits, method = extension.limits(index), extension.method(index)
            if not self.certify(index, self.args.timeout, limits, expected, method):
                self.unsettled = True
                return

    def extend(self, extension: Extension) -> None:
        """Store further terms until the time is spent, unless any term has differed."""
        end = time.monotonic() + self.args.extend
        for index in range(max(self.published.terms | extension.terms) + 1, self.args.last + 1):
            left = end - time.monotonic()
            if self.differences or left <= 0 or not self.certify(index, left, [], None):
                return
            term, seconds = self.proved[index]
            if type(term) is not int:
                self.notes.append(f"{self.published.parameter} = {index} has no value")
                return
            extension.add(index, term, seconds, self.args.limit, self.args.method or "")

    def row(self) -> list[str]:
        old = [index for index in self.proved if index in self.published.terms]
        new = [index for index in self.proved if index not in old]
        cells = [f"`{self.path.stem}`", self.published.source, span(old)]
        if self.args.new:
            total = f"{sum(self.proved[index][1] for index in new):.1f}" if new else ""
            cells += [self.published.as_of or "", span(new), total]
        elif old:
            term, seconds = self.proved[old[-1]]
            cells += [
                f"a row of {len(term)}" if type(term) is list else str(term),
                f"{seconds:.1f}",
            ]
        else:
            cells += ["", ""]
        return [*cells, "; ".join(self.differences + self.notes)]


def cpu_seconds() -> float:
    """Of this process and all that it has started, the worker that is kept between proofs too."""
    this = psutil.Process()
    return sum(sum(each.cpu_times()[:4]) for each in [this, *this.children(recursive=True)])


def span(indices: list[int]) -> str:
    if len(indices) > 1 and len(indices) == indices[-1] - indices[0] + 1:
        return f"{indices[0]}–{indices[-1]}"
    return ", ".join(map(str, indices)) or "none"


def without_end_zeros(term: Term) -> Term:
    if type(term) is not list:
        return term
    places = [place for place, number in enumerate(term) if number]
    return term[places[0] : places[-1] + 1] if places else []


def quick_indices(name: str, terms: dict[int, Term], new: bool) -> list[int]:
    """The indices as far as the first few terms that are not 0 or 1."""
    large = [index for index, term in terms.items() if term not in (0, 1, [1])]
    large = large[: QUICK_TERMS // 2 if new else QUICK_TERMS]
    end = min(max(large or terms) + 1, SLOW.get(name, max(terms) + 1))
    return [index for index in terms if index < end]


def arguments(argv: list[str] | None) -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    add = parser.add_argument
    add("files", nargs="*", type=Path, metavar="FILE", help="default: the bundled ones")
    add("--quick", action="store_true", help="only the first terms; all must settle")
    add("--only", default="*", metavar="GLOB", help="problems by name")
    add("--first", type=int, default=-(10**9), metavar="N", help="compare no term before this one")
    add("--last", type=int, default=10**9, metavar="N", help="prove no term after this one")
    about = f"for a term that is compared; default: {PUBLISHED_SECONDS} if it is published"
    add("--timeout", type=float, metavar="SECONDS", help=about)
    about = "keep the certificates here, and reuse them; default: build/atlas, proved afresh"
    add("--out", type=output_argument, metavar="DIR", help=about)
    add("--new", action="store_true", help="the sequences that we extend, and their stored terms")
    about = "with --new: spend this long on each sequence's further terms, and store them"
    add("--extend", type=float, default=0, metavar="SECONDS", help=about)
    about = "the folder of the stored terms; default: b-files"
    add("--b-files", type=output_argument, default=ROOT / "b-files", metavar="DIR", help=about)
    add("--jobs", type=int, default=cores(), metavar="N", help="processes to use")
    add("--scheduler", metavar="ADDRESS", help="run long proofs on this Dask cluster")
    add("--evidence", choices=("any", "lrat"), default="any", help="lrat is a second route")
    add("--method", choices=("sweep", "search"), help="use this one alone, not the usual plan")
    add_limit_argument(parser)
    args = parser.parse_args(argv)
    if args.extend and not args.new:
        parser.error("--extend goes with --new")
    return args


def main(argv: list[str] | None = None) -> int:
    args = arguments(argv)
    bundled = [p for p in bundled_problems().values() if (p.parent.name == "extended") == args.new]
    sequences = []
    for path in args.files or bundled:
        published = fnmatch(path.stem, args.only) and read_problem_file(path).published
        if not published:
            continue
        extension = Extension(args.b_files, published) if args.new else None
        if args.out is None:  # or the times would be those of checking old certificates
            shutil.rmtree(OWN_FOLDER / path.stem, ignore_errors=True)
        sequences.append(sequence := Sequence(path, published, args))
        sequence.compare_published()
        if extension:
            sequence.compare_stored(extension)
            sequence.extend(extension)
    more = ["As of", "New terms", "Their seconds"] if args.new else ["Last term", "Its seconds"]
    heading = ["Problem", "Source", "Terms that match", *more, "Notes"]
    print(text_table(heading, [sequence.row() for sequence in sequences], "github"))
    for sequence in sequences:
        for line in sequence.differences:
            print(f"{sequence.path.stem}, {sequence.published.source}: {line}", file=sys.stderr)
    if any(sequence.differences for sequence in sequences):
        return 1
    return 3 if not sequences or any(sequence.unsettled for sequence in sequences) else 0


if __name__ == "__main__":
    sys.exit(guarded(main))
