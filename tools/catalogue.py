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


def tested(statement, options):
    """A published formula, with the first n at which it is wrong, if there is one."""
    claim = {key: statement[key] for key in ("claim", "recurrence", "start") if key in statement}
    result = prove(formula_for(statement["family"], statement["width"], **claim), **options)
    verdict = {"fails_at": result.answer["fails_at"]} if result.status == "proved" else {}
    return statement | verdict


def save(path, catalogue):
    """One entry a line, so that a change is easy to read."""
    sections = []
    for title, entries in catalogue.items():
        lines = ",\n".join(json.dumps(entry, ensure_ascii=False) for entry in entries)
        sections.append(f'"{title}": [\n{lines}\n]')
    write_atomically(path, "{\n" + ",\n".join(sections) + "\n}\n")


def extend(catalogue, family, args, program):
    """Prove the next widths of one family, yielding after each change to the catalogue."""
    done = {entry["width"] for entry in catalogue["formulas"] if entry["family"] == family}
    tried = [entry for entry in catalogue["too_slow"] if entry["family"] == family]
    if any(entry["seconds"] >= args.seconds for entry in tried):
        return
    for width in (width for width in count(1) if width not in done):
        out = args.out / f"{family}.{width}"
        result = prove(formula_for(family, width), out=out, timeout=args.seconds, jobs=1)
        entry = {"family": family, "width": width}
        catalogue["too_slow"] = [e for e in catalogue["too_slow"] if e["family"] != family]
        if result.status != "proved":
            catalogue["too_slow"].append(entry | {"seconds": args.seconds})
            yield
            return
        said = theorem(result.answer, "n")
        order = len(result.answer.get("recurrence", []))
        entry["formula"] = said.closed_form or f"a recurrence of order {order}"
        entry["recounted_to"] = recounted(program, family, width, result.answer)
        catalogue["formulas"].append(entry | {"answer": result.answer})
        print(f"{family} {width}: {entry['formula']}", flush=True)
        yield


def main(argv=None):
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    add = parser.add_argument
    add("--seconds", type=float, default=60, help="for each width; default: 60")
    add("--only", default="*", metavar="PATTERN", help="of families, such as 'knight.*.optimum'")
    add("--file", type=Path, default=ROOT / "results/catalogue.json", help="the catalogue")
    add("--out", type=Path, default=ROOT / "build/catalogue", help="the folder of the certificates")
    args = parser.parse_args(argv)

    args.out.mkdir(parents=True, exist_ok=True)
    program = args.out / "strips"
    subprocess.run(["cc", "-O3", "-o", program, ROOT / "tools/recount/strips.c"], check=True)
    sources = tomllib.loads((ROOT / "results/published.toml").read_text("utf-8"))
    catalogue = {"published": [], "formulas": [], "too_slow": []}
    if args.file.exists():
        catalogue = json.loads(args.file.read_text("utf-8"))

    def update():
        for entry in catalogue["formulas"]:
            entry.pop("sources", None)
            entry |= known(sources, entry["family"], entry["width"])
            entry["answer"] = entry.pop("answer")  # the longest member comes last
        for title in ("formulas", "too_slow"):
            catalogue[title].sort(key=lambda entry: (entry["family"], entry["width"]))
        save(args.file, catalogue)

    published = []
    for statement in sources["statement"]:
        earlier = [
            e for e in catalogue["published"] if e == statement | {"fails_at": e.get("fails_at")}
        ]
        if not earlier and fnmatch(statement["family"], args.only):
            earlier = [tested(statement, {"timeout": max(60, args.seconds), "jobs": 1})]
        published += earlier
    catalogue["published"] = published
    update()
    for family in family_names():
        if fnmatch(family, args.only):
            for _ in extend(catalogue, family, args, program):
                update()
    for entry in published:
        if entry.get("fails_at") is not None:
            print(f"{entry['source']} is wrong at {entry['width']}x{entry['fails_at']}")
    return 0


if __name__ == "__main__":
    raise SystemExit(main())
