"""Boards as SVG that needs no style sheet, script, font or other file."""

from collections.abc import Sequence
from html import escape
from math import ceil, sqrt

from ..kernel.data import printable
from ..kernel.statement.words import counted
from .pictures import Picture, first_few
from .scene import Scene
from .shapes import Box, Disc, Item, Label, Point, Shape

UNIT = 100  # coordinates are whole hundredths of a square
PIXELS, WIDEST = 36, 900  # of a square, and of a whole picture
GAP = 0.5  # between the boards of a sheet, in squares


def gallery(pictures: Sequence[Picture], caption: str) -> str:
    """An HTML fragment: the caption, and the first few boards side by side."""
    shown = first_few(pictures[0].model, pictures)
    pixels = PIXELS if len(shown) < 2 else 24
    boards = "".join(write(Scene(picture), pixels) for picture in shown)
    more = f"<p>There are more than the {len(shown)} drawn here.</p>"
    return (
        f"<div><p>{'<br/>'.join(map(as_text, caption.splitlines()))}</p>"
        f'<div style="display:flex;flex-wrap:wrap;gap:12px;align-items:flex-start">{boards}</div>'
        f"{more if len(shown) < len(pictures) else ''}</div>"
    )


def sheet(pictures: Sequence[Picture]) -> str:
    """One SVG image of several boards in rows, each over its caption."""
    scenes = [Scene(picture) for picture in pictures]
    if len(scenes) == 1:
        return write(scenes[0])
    across = len(scenes) if len(scenes) < 4 else ceil(sqrt(len(scenes)))
    pitch = max(scene.box[2] - scene.box[0] for scene in scenes) + GAP
    pitch = max(pitch, 0.25 * max(len(picture.caption) for picture in pictures))
    body, top = [], 0.0
    for start in range(0, len(scenes), across):
        row = scenes[start : start + across]
        height = max(scene.box[3] - scene.box[1] for scene in row)
        for column, scene in enumerate(row):
            middle = (column + 0.5) * pitch
            x, y = middle - (scene.box[0] + scene.box[2]) / 2, top - scene.box[1]
            caption = Label((middle, top + height + 0.3), pictures[start + column].caption, 0.42)
            body.append(f'<g transform="translate({_whole(x)} {_whole(y)})">{_body(scene)}</g>')
            body.append(_element(caption))
        top += height + 2 * GAP
    return _image((0, 0, across * pitch, top), PIXELS, f"{len(scenes)} boards", "".join(body))


def as_text(text: str) -> str:
    """Text that is only text in HTML or XML, in an element or in a quoted attribute."""
    return escape(printable(text))


def write(scene: Scene, pixels: float = PIXELS) -> str:
    contents = scene.contents
    things = counted(len(contents.everything), contents.model.noun(contents.kinds) or "piece")
    title = f"{things} on {scene.board.words}"
    return _image(scene.box, pixels, title, _body(scene))


def _image(box: Box, pixels: float, title: str, body: str) -> str:
    left, top, right, bottom = box
    width, height = right - left, bottom - top
    pixels = min(pixels, WIDEST / max(width, height))
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" role="img" aria-label="{as_text(title)}"'
        f' width="{ceil(width * pixels)}" height="{ceil(height * pixels)}"'
        f' viewBox="{" ".join(str(_whole(x)) for x in (left, top, width, height))}"'
        ' font-family="Helvetica,Arial,sans-serif" text-anchor="middle"'
        f' stroke-linecap="round" stroke-linejoin="round">{body}</svg>'
    )


def _body(scene: Scene) -> str:
    return "".join(map(_element, scene.items))


def _element(item: Item) -> str:
    if isinstance(item, Label):
        x, y = item.baseline
        style = "" if item.centred else ' text-anchor="start"'
        if item.bold:
            style += ' font-weight="bold"'
        return (
            f'<text x="{_whole(x)}" y="{_whole(y)}"'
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
