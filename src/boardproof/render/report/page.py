"""One self-contained HTML page about checked certificates.

Every statement, answer and verdict on the page comes from a `Verdict`. A folder's name and its
label are the author's, and are set apart as such. The template escapes all text.
"""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from importlib.resources import files
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from jinja2 import Environment, StrictUndefined
from markupsafe import Markup

from ..._version import __version__
from ...kernel.certificate.findings import Finding
from ...kernel.certificate.verdicts import Verdict
from ...kernel.data import Json, printable, same, shown
from ...kernel.statement.words import counted
from ...store.digest import digest
from ...store.terms import by_name
from .. import colouring, cover, svg
from ..cover import Cliques, counting_cover
from ..display import Display, read_display
from ..formulas import lines_of
from ..pictures import Picture, about, bare, first_few, pictures
from ..scene import Scene
from .failures import Failure
from .label import Label, read_label
from .tables import tables

OPEN_PARTS = 6  # of a compound claim; if it has more, all but half as many are folded away
LONGEST_ANSWER = 24  # characters, in the index
LONG_STATEMENT = 240  # characters; a longer one has a line for each clause
WHOLE, SAMPLE = 12, 8  # a gallery has all of so many boards, and of more has this sample
PIXELS = 32  # of a square; a small board's are a little larger
WIDE = 15  # squares; a wider board goes under its statement, not beside it


class Searches(NamedTuple):
    """The prover's ways to find an argument that can be drawn. Neither is trusted."""

    cover: cover.Search
    colouring: colouring.Search


class Figure(NamedTuple):
    svg: Markup
    caption: str
    wide: bool


class Polynomial(NamedTuple):
    """An answer to `count --by`."""

    by: str
    counts: list[list[int]]  # each value of the measure, with its number of placements


class Part(NamedTuple):
    """A problem, what is proved of it, and the boards that show that."""

    setting: str
    claims: dict[int, str]  # by their numbers in the certificate
    figures: list[Figure]
    caption: str
    cover: str  # why the bound holds, if lines drawn on the figure show it
    colouring: str  # why there is no tiling, if numbers on the figure show it
    polynomial: Polynomial | None
    formula: list[str]  # its lines, if the claim is one for every n


class Entry(NamedTuple):
    """A certificate on the page. It holds no model, so that a long report stays small."""

    verdict: Verdict
    label: Label
    parts: list[Part]
    examples: list[Figure]  # of a theorem, on particular boards
    digest: str  # empty unless it is proved
    by: str | None  # the measure, if the whole answer is a polynomial

    @property
    def name(self) -> str:
        return self.verdict.path.resolve().name

    @property
    def claims(self) -> int:
        return sum(len(part.claims) for part in self.parts)

    @property
    def erratum(self) -> bool:
        return self.verdict.status == "proved" and bool(self.label.refutes)

    @property
    def answer(self) -> str:
        return _brief(self.verdict.answer) if self.verdict.status == "proved" else ""


def entry(verdict: Verdict, searches: Searches, examples: Sequence[Picture] = ()) -> Entry:
    """Draw what the verdict found."""
    proved = verdict.status == "proved"
    label = read_label(verdict.path)
    parts = _parts(verdict.findings, searches, read_display(dict(label.display))) if proved else []
    figures = [_figure(example) for example in examples if proved]
    whole = len(parts) == 1 and parts[0].polynomial
    by = whole.by if whole and same(whole.counts, verdict.answer) else None
    identity = digest(verdict.path) if proved else ""
    return Entry(verdict._replace(findings=()), label, parts, figures, identity, by)


def page(
    entries: Iterable[Entry], title: str, failures: Mapping[Path, Failure] | None = None
) -> str:
    """The entries in their labels' order, under headings if their names begin alike."""
    failures = failures or {}
    ordered = sorted(
        entries, key=lambda e: (e.label.order is None, e.label.script, e.label.order or 0)
    )
    families: dict[str, list[Entry]] = {}
    for each in ordered:
        families.setdefault(each.name.rpartition(".")[0].partition(".")[0], []).append(each)
    # Families of theorems come last: they are easier to read after particular boards.
    families = dict(sorted(families.items(), key=lambda f: not any(e.parts for e in f[1])))
    ordered = [each for family in families.values() for each in family]
    environment = Environment(
        autoescape=True,
        undefined=StrictUndefined,
        finalize=lambda value: printable(value) if type(value) is str else value,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    here = files(__package__)
    template = environment.from_string(here.joinpath("report.html.jinja").read_text("utf-8"))
    numbers = {id(each): number for number, each in enumerate(ordered, 1)}
    return template.render(
        title=title,
        style=Markup(here.joinpath("report.css").read_text("utf-8")),
        version=__version__,
        entries=ordered,
        families=families,
        tables=tables([(each.verdict, each.by) for each in ordered]),
        tally=Counter(each.verdict.status for each in ordered),
        unsettled=list(failures.values()),
        failure_of=lambda each: failures.get(each.verdict.path.resolve()),
        anchor=lambda each: f"claim-{numbers[id(each)]}",
        clauses=_clauses,
        long_statement=LONG_STATEMENT,
        open_parts=OPEN_PARTS,
    )


def _parts(findings: Sequence[Finding], searches: Searches, display: Display) -> list[Part]:
    """Neighbours that are about the same problem and the same boards share them."""
    parts: list[Part] = []
    for number, finding in enumerate(findings, 1):
        part = _part(finding, number, searches, display)
        alike = parts and same(finding.problem, findings[number - 2].problem)
        if alike and part == parts[-1]._replace(claims=part.claims):
            parts[-1].claims.update(part.claims)
        else:
            parts.append(part)
    return parts


def _part(finding: Finding, number: int, searches: Searches, display: Display) -> Part:
    listed = finding.placements
    placements = first_few(finding.model, listed if len(listed) <= WHOLE else listed[:SAMPLE])
    cliques = counting_cover(finding, searches.cover) or ()
    drawn = pictures(finding, placements, display) or [bare(finding, display, searches.colouring)]
    coloured = drawn[0].marks.colouring
    figures = [
        _figure(picture, cliques, legend=not place and not coloured)
        for place, picture in enumerate(drawn)
    ]
    caption = about(finding)
    if len(placements) < len(listed):
        caption += f" The first {len(placements)} of {len(listed)} are drawn."
    by = by_name(finding.question)
    polynomial = Polynomial(by, finding.answer) if by and finding.answer else None
    claims = {number: finding.claim}
    return Part(
        finding.setting,
        claims,
        figures,
        caption,
        _why(finding, cliques),
        coloured.words if coloured else "",
        polynomial,
        lines_of(finding),
    )


def _why(finding: Finding, cliques: Cliques) -> str:
    if not cliques:
        return ""
    model, sets = finding.model, counted(len(cliques), "set")
    every, piece = f"Every {model.board.noun}", model.terms.piece
    if len({variable for clique in cliques for variable in clique}) < model.squares:
        every += " that can be chosen" if model.board.shape == "graph" else " that can take a piece"
    return (
        f"{every} is in one of the {sets} marked in colour, and each set has room for only one"
        f" {piece}. So no more than {len(cliques)} can be placed."
    )


def _figure(picture: Picture, cliques: Cliques = (), legend: bool = True) -> Figure:
    scene = Scene(picture, cliques, legend)
    width = scene.box[2] - scene.box[0]
    image = svg.write(scene, PIXELS if width > 6 else 1.25 * PIXELS)
    return Figure(Markup(image), picture.caption, width > WIDE)


def _clauses(statement: str) -> list[str]:
    """A long statement, cut after each full stop and semicolon outside quotes and brackets."""
    if len(statement) <= LONG_STATEMENT:
        return [statement]
    cuts, depth = [0], 0
    for token in re.finditer(r'"(?:\\.|[^"\\])*"|[()]|[.;] ', statement):
        depth += (token[0] == "(") - (token[0] == ")")
        if token[0].endswith(" ") and not depth:
            cuts.append(token.end())
    return [statement[start:end] for start, end in pairwise([*cuts, None])]


def _brief(answer: Json) -> str:
    if answer is None:
        return "none"
    if type(answer) is dict:
        return "every n"
    text = shown(answer)
    return text if len(text) <= LONGEST_ANSWER else text[: LONGEST_ANSWER - 1] + "…"
