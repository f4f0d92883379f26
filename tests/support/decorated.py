"""Random boards, written down as people write them, and the readers that take them back."""

import json

from boardproof.formats.boards.reader import read_board_text
from boardproof.formats.boards.regions import with_regions
from boardproof.formats.boards.source import Reading

TITLES = [
    "Practice board", "Puzzle 12", "No. 301", "QUEENS", "Maze", "Level 3 - hard", "my try, again",
    "# first try", "// saved today", "% from the book", "--- Stars ---", "Q = queen, # = wall",
    "Place the rest; one a row", "Easy | Monday", "Made 12/03/2024", "Lösung", "Source: p. 88",
]  # fmt: skip
REMARKS = ["fixed by hand", "<- here", "// given", "# top row", "(given)", "ok", "rank 1", "x"]
LETTERS = "abcdefghijkl"


def packed(rows, rng):
    return ["".join(row) for row in rows]


def spaced(rows, rng):
    gap = rng.choice([" ", " ", "  "])
    return [gap.join(row) for row in rows]


def labelled(rows, rng):
    gap = rng.choice(["", " "])
    lines = [f"{len(rows) - r:2} {gap.join(row)}" for r, row in enumerate(rows)]
    files = "   " + gap.join(LETTERS[: len(rows[0])])
    return rng.choice([[files, *lines], [*lines, files], lines])


def separated(rows, rng):
    separator = rng.choice([",", ";", "\t", ", "])
    if separator != "\t" and rng.random() < 0.5:
        rows = blanked(rows)
    return [separator.join(row) for row in with_labels(rows, rng)]


def boxed(rows, rng):
    border = "+" + "---+" * len(rows[0])
    lines = ["|" + "".join(f" {mark or ' '} |" for mark in row) for row in blanked(rows)]
    return [border, *(part for line in lines for part in (line, border))]


def lidded(rows, rng):
    lines = ["|" + "|".join(row).replace(".", "_") + "|" for row in rows]
    return [" _" * len(rows[0]), *lines]


def framed(rows, rng):
    border = "+" + "-" * (2 * len(rows[0]) + 1) + "+"
    return [border, *(f"| {' '.join(row)} |" for row in rows), border]


def markdown(rows, rng):
    rule = [rng.choice(["-", "---", ":-:", ":---"])] * len(rows[0])
    heading = rng.choice([list(LETTERS[: len(rows[0])]), [str(c + 1) for c in range(len(rule))]])
    gap = rng.choice(["", " "])
    return [f"|{gap}{f'{gap}|{gap}'.join(row)}{gap}|" for row in (heading, rule, *rows)]


def latex(rows, rng):
    end = rng.choice([r" \\", r" \\ \hline"])
    lines = [" & ".join(row).replace("#", r"\#") + end for row in with_labels(blanked(rows), rng)]
    return [r"\begin{tabular}{" + "c" * len(rows[0]) + "}", *lines, r"\end{tabular}"]


def array(rows, rng):
    return rng.choice(
        [
            json.dumps(rows, indent=rng.choice([None, 1])).splitlines(),
            ["board = [", *(f"    {row}," for row in rows), "]"],
            ["const grid = [", *(f'  "{"".join(row)}",' for row in rows), "];"],
            [str(row) for row in rows],
            ("[" + "\n ".join(str(row).replace(",", "") for row in rows) + "]").splitlines(),
        ]
    )


def fen(rows, rng):
    text = "/".join(map("".join, rows))
    for run in range(12, 0, -1):
        text = text.replace("." * run, str(run))
    return [rng.choice(["{}", "{} w - - 0 1", '[FEN "{} w - - 0 1"]']).format(text)]


NOTATIONS = [
    packed,
    spaced,
    labelled,
    separated,
    boxed,
    lidded,
    framed,
    markdown,
    latex,
    array,
    fen,
]


def blanked(rows):
    return [[mark.strip(".") for mark in row] for row in rows]


def with_labels(rows, rng):
    if rng.random() < 0.7:
        return rows
    files = rng.choice([LETTERS, LETTERS.upper(), list(map(str, range(1, 13)))])[: len(rows[0])]
    return [["", *files], *([str(r), *row] for r, row in enumerate(rows, 1))]


def decorated(lines, rows, rng):
    """The lines with one thing added that is no part of the board."""
    at, size = rng.randrange(len(lines)), f"{len(rows)}{rng.choice(' x,')}{len(rows[0])}"
    padding = "".join(c for c in lines[0] if c in ",;") if lines[0][0] not in "[b" else ""
    rule = rng.choice("-=_*~") * rng.choice([len(lines[0]), len(rows[0]), 20])
    noted = f"{lines[at]}  {rng.choice(REMARKS)}"
    return rng.choice(
        [
            [rng.choice(TITLES) + padding, *lines],
            [rng.choice(TITLES), "", *lines],
            [rng.choice(TITLES), rule, *lines],
            [*lines, rng.choice(TITLES)],
            [*lines, rule],
            [size, *lines],
            [*lines[:at], noted, *lines[at + 1 :]],
            [f"{lines[0]} {rng.choice(REMARKS)}", *lines[1:]],
            [*lines[:-1], f"{lines[-1]} {rng.choice(REMARKS)}"],
            [*lines[:at], rng.choice(["", "// a comment"]), *lines[at:]],
            [*lines, *rng.choice([[""], ["", "Second try"], ["// again"], ["====="]]), *lines],
            ["```", *lines, "```"],
            [f"    {line}  " for line in lines],
        ]
    )


def board_of(text, kinds=("queen",), *, stored=False, where="f", **options):
    """As `--board FILE` reads it or, if `stored`, as a problem file does."""
    reading = Reading(stored=stored, flags=not stored, **options)
    return read_board_text(text, where, kinds, reading).board


def regions_of(text, board=None, **options):
    return with_regions(board or {}, text, "f", Reading(flags=True, **options)).board
