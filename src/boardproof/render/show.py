"""Several boards, with the words that they illustrate, in any of the three formats."""

from collections.abc import Sequence
from typing import NamedTuple

from ..kernel.certificate.verdicts import Verdict
from ..kernel.data import printable
from ..kernel.errors import BadInput
from ..kernel.statement.words import counted
from . import colouring, svg, text, tikz
from .display import Display
from .pictures import Picture, about, bare, first_few, pictures
from .scene import Scene


class Section(NamedTuple):
    words: list[str]
    pictures: list[Picture]


def sections(
    verdict: Verdict,
    examples: Sequence[Picture],
    only: int | None,
    display: Display,
    search: colouring.Search,
) -> list[Section]:
    """A proved verdict's solutions, numbered through all its parts. `only` picks one of them."""
    total = len(examples) + sum(len(finding.placements) for finding in verdict.findings)
    if only is not None and not 1 <= only <= total:
        raise BadInput(f"--solution: the certificate lists {counted(total, 'solution')}")
    if not verdict.findings:
        chosen = examples if only is None else [examples[only - 1]]
        return [Section([verdict.statement or ""], list(chosen))]
    found, first = [], 1
    for finding in verdict.findings:
        listed, words = finding.placements, [finding.setting, finding.claim]
        if only is None:
            drawn = pictures(finding, first_few(finding.model, listed), display)
            words.append(about(finding))
            if len(drawn) < len(listed):
                words[-1] += f" The first {len(drawn)} are drawn; --solution N draws any one."
            if listed and total > 1:
                drawn = [_numbered(*each) for each in enumerate(drawn, first)]
            found.append(Section(words, drawn or [bare(finding, display, search)]))
        elif first <= only < first + len(listed):
            together = listed if finding.question["ask"] == "unique" else [listed[only - first]]
            picture = pictures(finding, together, display)[together.index(listed[only - first])]
            found.append(Section(words, [_numbered(only, picture)]))
        first += len(listed)
    return found


def write(sections: Sequence[Section], form: str, colour: bool = False) -> str:
    """Text gives the words too. SVG is one image, and TikZ is a picture for each board."""
    if form == "text":
        return "\n\n".join(
            "\n".join(map(printable, words))
            + ("\n\n" + text.gallery(drawn, colour) if drawn else "")
            for words, drawn in sections
        )
    drawn = [picture for section in sections for picture in section.pictures]
    if not drawn:
        raise BadInput("this theorem describes no placement, so there is no board to draw")
    if form == "svg":
        return svg.sheet(drawn)
    return "\n".join(tikz.write(Scene(picture), picture.caption) for picture in drawn)


def _numbered(number: int, picture: Picture) -> Picture:
    caption = f"{number}: {picture.caption}" if picture.caption else f"no. {number}"
    return picture._replace(caption=caption)
