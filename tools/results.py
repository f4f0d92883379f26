"""Write docs/results.md from the stored certificates and the data in results/."""

import json
from itertools import groupby
from pathlib import Path

from boardproof.formats.bfile import read_bfile
from boardproof.store.atomic import write_atomically

ROOT = Path(__file__).resolve().parents[1]
TARGET = ROOT / "docs/results.md"
LONGEST_FORMULA = 160  # characters; a longer one is left to the data
LONGEST_TERM = 24  # digits


def data(path):
    return json.loads((ROOT / path).read_bytes())


def table(heading, rows):
    lines = [heading, ["---"] * len(heading), *rows]
    return "\n".join("| " + " | ".join(str(c).replace("|", "\\|") for c in r) + " |" for r in lines)


def claims():
    """The label and the certificate of each bundled claim, in the order of their scripts."""
    folders = sorted(ROOT.glob("proofs/*/"))
    found = [(data(path / "label.json"), data(path / "certificate.json")) for path in folders]
    return sorted(found, key=lambda pair: (pair[0]["script"], pair[0]["order"]))


def theorems():
    rows = [
        [f"`{label['id']}`", label["source"]]
        for label, claim in claims()
        if claim["question"]["ask"] == "theorem"
    ]
    return f"""## Theorems for every board

`make verify` proves these by [SMT](guide/theorems.md).
`boardproof check proofs/ID` states each in full.

{table(["Certificate in `proofs/`", "Source"], rows)}"""


def errata():
    rows = [
        [
            label["source"],
            json.dumps(label["refutes"]),
            json.dumps(claim["answer"]),
            label.get("note", ""),
            f"`{label['id']}`",
        ]
        for label, claim in claims()
        if "refutes" in label
    ]
    return f"""## Errata

{table(["Source", "States", "Right value", "Note", "Certificate in `proofs/`"], rows)}"""


def terms():
    stored = data("results/terms.json")
    rows, total = [], 0
    for entry in stored["new"]:
        first, last = entry["first_new"], entry["last_new"]
        values = [str(read_bfile(ROOT / entry["b_file"])[n]) for n in range(first, last + 1)]
        shown = ", ".join(values)
        if len(shown) > 2 * LONGEST_TERM:
            shown = f"{len(values[-1])} digits at n = {last}"
        sequence = f"[{entry['sequence']}](../{entry['b_file']})"
        new = f"{first}–{last}" if last > first else first
        rows.append([sequence, entry["title"], entry["as_of"], new, shown])
        total += len(values)
    confirmed = "".join(
        f"\n- {entry['sequence']}, {entry['title']}: {', '.join(map(str, entry['terms']))}"
        f" for n = {entry['first']} to {entry['last']}, as found by {entry['published_by']}."
        for entry in stored["confirmed"]
    )
    notes = "".join(f"\n- {e['sequence']}: {e['note']}" for e in stored["new"] if "note" in e)
    return f"""## New terms

{total} terms of {len(rows)} sequences. {stored["about"]}

`make new-terms ARGS="--only A289902"` [remakes](guide/sequences.md#new-terms) one sequence by both
routes. Others extend these sequences too, so read the entry again before you submit.

{table(["Sequence", "Counts", "As of", "New n", "Terms"], rows)}
{notes}

These were already published, and now have certificates in `results/queens/`:
{confirmed}"""


def formulas():
    stored = data("results/catalogue.json")
    wrong = [
        [each["source"], each["family"], each["width"], f"`{claim_of(each)}`", each["fails_at"]]
        for each in stored["published"]
        if each["fails_at"] is not None
    ]
    tested = len(stored["published"])
    seconds = min(each["seconds"] for each in stored["too_slow"])
    sections = [
        f"""## Formulas for every n

`make catalogue` proves the optimum on m×n for every n, and the number of placements that reach it,
for each width m in turn, up to 24 or the first that took over {seconds:.0f} s on one core.
It compares each formula with a program that shares no code with boardproof.
[The data](../results/catalogue.json) has all {len(stored["formulas"])} in full, and
[results/published.toml](../results/published.toml) the sources that were read, and when.
A formula with no source was not found in them, which does not show that it is new.

Of {tested} published formulas and conjectures that were tested, {len(wrong)} fail."""
    ]
    if wrong:
        sections.append(table(["Source", "Family", "m", "States", "Fails at n"], wrong))
    ordered = sorted(stored["formulas"], key=lambda each: (each["family"], each["width"]))
    for family, entries in groupby(ordered, lambda each: each["family"]):
        piece, problem, what = family.split(".")
        asked = "the optimum" if what == "optimum" else "the number of optima"
        rows = [[e["width"], briefly(e), "; ".join(e.get("sources", []))] for e in entries]
        sections.append(f"### {piece.title()}s, {problem.replace('-', ' ')}: {asked}")
        sections.append(table(["m", "Formula", "Known from"], rows))
    return "\n\n".join(sections)


def claim_of(entry):
    return entry.get("claim") or f"recurrence {entry['recurrence']}"


def briefly(entry):
    answer = entry["answer"]
    if len(entry["formula"]) <= LONGEST_FORMULA:
        return entry["formula"]
    if "recurrence" in answer:
        return f"A recurrence of order {len(answer['recurrence'])}"
    start = answer["first"] + len(answer["terms"])
    return f"a(n) = a(n − {answer['period']}) + {answer['step']} for n ≥ {start}"


def page():
    title = "# Results\n\n<!-- Written by tools/results.py from the data. Do not edit. -->"
    return "\n\n".join([title, errata(), theorems(), terms(), formulas()]) + "\n"


if __name__ == "__main__":
    write_atomically(TARGET, page())
