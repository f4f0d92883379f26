"""Boards as SVG that needs no style sheet, script, font or other file."""

from collections.abc import Sequence
from html import escape

from ..kernel.data import printable
from ..kernel.statement.model import Model, Placement
from ..kernel.statement.words import counted
from .layout import Point
from .scene import Disc, Item, Label, Scene, Shape

UNIT = 100  # coordinates are whole hundredths of a square
PIXELS, WIDEST = 36, 900  # of a square, and of a whole picture
GALLERY = 24  # boards
GALLERY_CELLS = 20_000  # in all its boards together


def draw(model: Model, placement: Placement | None = None) -> str:
    """The placement, or the bare problem."""
    return write(Scene(model, placement))


def gallery(model: Model, placements: Sequence[Placement], caption: str) -> str:
    """An HTML fragment: the caption, and the first few placements side by side."""
    shown = first_few(model, placements)
    pixels = PIXELS if len(shown) < 2 else 24
    boards = "".join(write(Scene(model, placement), pixels) for placement in shown)
    more = f"<p>The first {len(shown)} of {len(placements)} are drawn.</p>"
    return (
        f"<div><p>{'<br>'.join(map(as_text, caption.splitlines()))}</p>"
        f'<div style="display:flex;flex-wrap:wrap;gap:12px;align-items:flex-start">{boards}</div>'
        f"{more if len(shown) < len(placements) else ''}</div>"
    )


def first_few(model: Model, placements: Sequence[Placement]) -> Sequence[Placement]:
    """As many of the placements as a gallery has room for."""
    return placements[: max(1, min(GALLERY, GALLERY_CELLS // len(model.board.cells)))]


def as_text(text: str) -> str:
    """Text that is only text in HTML or XML, in an element or in a quoted attribute."""
    return escape(printable(text))


def write(scene: Scene, pixels: float = PIXELS) -> str:
    left, top, right, bottom = scene.box
    width, height = right - left, bottom - top
    pixels = min(pixels, WIDEST / max(width, height))
    count = sum(map(len, scene.pieces.values()))
    title = f"{counted(count, 'piece')} on {scene.board.words}"
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" role="img" aria-label="{as_text(title)}"'
        f' width="{width * pixels:.0f}" height="{height * pixels:.0f}"'
        f' viewBox="{" ".join(str(_whole(x)) for x in (left, top, width, height))}"'
        ' font-family="Helvetica,Arial,sans-serif" text-anchor="middle"'
        f' stroke-linecap="round" stroke-linejoin="round">{"".join(map(_element, scene.items))}</svg>'
    )


def _element(item: Item) -> str:
    if isinstance(item, Label):
        x, y = item.at
        style = ' text-anchor="start"' * (not item.centred) + ' font-weight="bold"' * item.bold
        return (
            f'<text x="{_whole(x)}" y="{_whole(y + 0.35 * item.size)}"'
            f' font-size="{_whole(item.size)}" fill="{item.colour}"{style}>'
            f"{as_text(item.text)}</text>"
        )
    paint = f'fill="{item.fill or "none"}"'
    if item.stroke:
        paint += f' stroke="{item.stroke}" stroke-width="{item.width * UNIT:.3g}"'
    if isinstance(item, Disc):
        x, y = map(_whole, item.at)
        return f'<circle cx="{x}" cy="{y}" r="{_whole(item.radius)}" {paint}/>'
    if item.opacity < 1:
        paint += f' opacity="{item.opacity}"'
    return f'<path d="{_outline(item)}" {paint}/>'


def _outline(shape: Shape) -> str:
    return "".join(_path(path) + ("" if shape.fill is None else "z") for path in shape.paths)


def _path(points: list[Point]) -> str:
    """Steps are relative, which keeps the numbers short."""
    (x, y), *rest = [(_whole(x), _whole(y)) for x, y in points]
    steps = [f"M{x} {y}"]
    for x2, y2 in rest:
        steps.append(
            f"h{x2 - x}" if y2 == y else f"v{y2 - y}" if x2 == x else f"l{x2 - x} {y2 - y}"
        )
        x, y = x2, y2
    return "".join(steps)


def _whole(length: float) -> int:
    return round(length * UNIT)
