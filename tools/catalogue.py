"""Make the catalogue of formulas for every length, results/catalogue.json.

    python tools/catalogue.py                  each width that takes under a minute
    python tools/catalogue.py --seconds 5 --only 'king*'

For each piece and problem it proves the optimum and the number of optimal placements on m×n, for
m = 1, 2, … until a width takes too long. It saves after each width, and a later run carries on from
the file. Each formula is compared with tools/recount/strips.c, which needs a C compiler, and the
formulas of results/published.toml are proved or refuted. It exits 1 if the two programs differ.
"""

import argparse
import json
import shutil
import subprocess
import sys
import tomllib
from fnmatch import fnmatch
from itertools import count, islice, product
from pathlib import Path

from boardproof import Count, Formula, Max, Min, Problem, formula_terms, load, prove
from boardproof.render.formulas import theorem
from boardproof.store.atomic import write_atomically

ROOT = Path(__file__).resolve().parents[1]
PIECES = ("king", "knight", "wazir", "bishop")
PROBLEMS = {  # the rules, and which optimum is asked for
    "domination": (["dominating"], "min"),
    "total-domination": (["total-dominating"], "min"),
    "independent-domination": (["non-attacking", "dominating"], "min"),
    "independence": (["non-attacking"], "max"),
}
WEIGHTED = "integer-2-domination"  # a bundled problem, which is taken only for wazirs
QUANTITIES = ("optimum", "number")
WIDEST = 24
MOST_RECOUNTED = 100  # lengths


def family_names():
    """Each as PIECE.PROBLEM.QUANTITY."""
    pairs = [*product(PIECES, PROBLEMS), ("wazir", WEIGHTED)]
    return [f"{piece}.{problem}.{quantity}" for piece, problem in pairs for quantity in QUANTITIES]


def formula_for(family, width, **claim):
    piece, name, quantity = family.split(".")
    rules, best = PROBLEMS.get(name, (None, "min"))

    def question(n):
        if name == WEIGHTED:
            problem = load(name).with_board(size=[width, n])
        else:
            problem = Problem(f"{width}x{n}", piece, rules)
        if quantity == "number":
            return Count(problem, exactly=best)
        return Min(problem) if best == "min" else Max(problem)

    return Formula(question, **claim)


def recounted(program, family, width, answer):
    """The number of lengths at which the other program was asked, and agrees."""
    piece, problem, quantity = family.split(".")
    lengths = min(MOST_RECOUNTED, 2 * len(answer["terms"]) + 10)
    command = [program, piece, problem, str(width), str(lengths)]
    lines = subprocess.run(command, capture_output=True, text=True, check=True).stdout.splitlines()
    for (n, term), line in zip(islice(formula_terms(answer), lengths), lines, strict=True):
        length, optimum, number = map(int, line.split())
        if quantity == "number":
            agrees = term % 2**64 == number
        else:
            agrees = term == (None if optimum < 0 else optimum)
        if length != n or not agrees:
            sys.exit(
                f"{family} on {width}x{n}: the formula gives {term}, but strips.c gives {line}"
            )
    return lengths


def applies(source, family, width):
    is_of_family = any(fnmatch(family, pattern) for pattern in source["families"])
    return is_of_family and width in source.get("widths", [width])


def known(sources, family, width):
    """Whether a formula had been published, or only terms, and where."""
    for sort in ("formula", "terms"):
        found = [s["source"] for s in sources[sort] if applies(s, family, width)]
        if found:
            return {"known": sort, "sources": found}
    return {"known": "not found"}


def verdict_on(statement, earlier):
    """A published formula, with the first n at which it is wrong, or None."""
    for entry in earlier:
        if entry == statement | {"fails_at": entry["fails_at"]}:
            return entry
    claim = {key: statement[key] for key in ("claim", "recurrence", "start") if key in statement}
    result = prove(formula_for(statement["family"], statement["width"], **claim), jobs=1)
    return statement | {"fails_at": result.answer["fails_at"]}


class Catalogue:
    def __init__(self, path, sources):
        self.path, self.sources = path, sources
        stored = json.loads(path.read_text("utf-8")) if path.exists() else {}
        self.published = stored.get("published", [])
        self.formulas = {(e["family"], e["width"]): e for e in stored.get("formulas", [])}
        self.too_slow = {entry["family"]: entry for entry in stored.get("too_slow", [])}

    def next_width(self, family):
        return next(width for width in count(1) if (family, width) not in self.formulas)

    def extend(self, family, args, program):
        """Try the family's next width. Say whether it was proved."""
        width = self.next_width(family)
        entry, out = {"family": family, "width": width}, args.out / f"{family}.{width}"
        result = prove(formula_for(family, width), out=out, timeout=args.seconds, jobs=1)
        self.too_slow.pop(family, None)
        if result.status != "proved":
            self.too_slow[family] = entry | {"seconds": args.seconds}
            shutil.rmtree(out, ignore_errors=True)  # or `check` would call it unfinished
            return False
        order = len(result.answer.get("recurrence", []))
        entry["formula"] = (
            theorem(result.answer, "n").closed_form or f"a recurrence of order {order}"
        )
        entry["recounted_to"] = recounted(program, family, width, result.answer)
        self.formulas[family, width] = entry | {"answer": result.answer}
        print(f"{family} {width}: {entry['formula']}", flush=True)
        return True

    def save(self):
        """One entry a line, so that a change is easy to read."""
        formulas = []
        for (family, width), entry in sorted(self.formulas.items()):
            start = {key: entry[key] for key in ("family", "width", "formula", "recounted_to")}
            formulas.append(
                start | known(self.sources, family, width) | {"answer": entry["answer"]}
            )
        too_slow = [self.too_slow[family] for family in sorted(self.too_slow)]
        sections = {"published": self.published, "formulas": formulas, "too_slow": too_slow}
        parts = []
        for title, entries in sections.items():
            lines = ",\n".join(json.dumps(entry, ensure_ascii=False) for entry in entries)
            parts.append(f'"{title}": [\n{lines}\n]')
        write_atomically(self.path, "{\n" + ",\n".join(parts) + "\n}\n")


def main(argv=None):
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    add = parser.add_argument
    add("--seconds", type=float, default=60, help="for each width; default: 60")
    add("--widest", type=int, default=WIDEST, metavar="M", help=f"default: {WIDEST}")
    add("--only", default="*", metavar="PATTERN", help="of families, such as 'knight.*.optimum'")
    add("--retry", action="store_true", help="try again the widths that took this long before")
    add("--file", type=Path, default=ROOT / "results/catalogue.json", help="the catalogue")
    add("--out", type=Path, default=ROOT / "build/catalogue", help="the folder of the certificates")
    args = parser.parse_args(argv)

    args.out.mkdir(parents=True, exist_ok=True)
    program = args.out.resolve() / "strips"
    subprocess.run(["cc", "-O3", "-o", program, ROOT / "tools/recount/strips.c"], check=True)
    sources = tomllib.loads((ROOT / "results/published.toml").read_text("utf-8"))
    catalogue = Catalogue(args.file, sources)
    catalogue.published = [verdict_on(each, catalogue.published) for each in sources["statement"]]
    catalogue.save()
    for entry in catalogue.published:
        if entry["fails_at"] is not None:
            print(f"{entry['source']} is wrong at {entry['width']}x{entry['fails_at']}")

    def is_open(family):
        tried = catalogue.too_slow.get(family, {"seconds": 0})
        return fnmatch(family, args.only) and (args.retry or tried["seconds"] < args.seconds)

    families = list(filter(is_open, family_names()))
    for width in range(1, args.widest + 1):  # all the narrow ones first
        for family in [each for each in families if catalogue.next_width(each) == width]:
            if not catalogue.extend(family, args, program):
                families.remove(family)
            catalogue.save()
    return 0


if __name__ == "__main__":
    raise SystemExit(main())
