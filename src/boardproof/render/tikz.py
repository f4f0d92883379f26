"""Boards as TikZ pictures that need no package but tikz, under any TeX engine."""

import unicodedata
from collections.abc import Iterator

from .scene import Scene
from .shapes import Disc, Item, Label, Point

SQUARE, WIDEST = 0.6, 12.0  # centimetres
TEN_POINTS = 0.3515  # centimetres
# TeX holds a whole picture in memory, and 10,000 discs overflow it. This is half as much.
LONGEST = 650_000  # characters
TOO_LARGE = (
    "this picture may be too large for pdfLaTeX's memory; compile it with LuaLaTeX, or"
    " draw it as SVG"
)
SPECIAL = {
    **{c: f"\\{c}" for c in "#$%&_{}"},
    "\\": r"\textbackslash{}",
    "^": r"\textasciicircum{}",
    "~": r"\textasciitilde{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    '"': r"\texttt{\char34}",
    "-": "{-}",  # no ligatures
    "`": "{`}",
    "×": r"$\times$",
    "−": "$-$",
    "ß": r"\ss{}",
}
ACCENTS = dict(zip("\u0300\u0301\u0302\u0303\u0308\u030a\u030c\u0327", "`'^~\"rvc", strict=True))


def write(scene: Scene, caption: str = "") -> str:
    left, top, right, bottom = scene.box
    unit = min(SQUARE, WIDEST / max(right - left, bottom - top))
    options = f"x={unit:.4f}cm, y=-{unit:.4f}cm, line cap=round, line join=round"
    commands = [f"  {command};" for item in scene.items for command in _commands(item, unit)]
    picture = "\n".join([f"\\begin{{tikzpicture}}[{options}]", *commands, "\\end{tikzpicture}"])
    comments = [f"% {TOO_LARGE}"] if len(picture) > LONGEST else []
    if caption:
        comments.append(f"% {as_text(caption)}")
    return "\n".join([*comments, picture])


def as_text(text: str) -> str:
    """Text that is only text in LaTeX. A character that pdfLaTeX may lack is given by number."""
    return "".join(map(_character, text))


def _character(character: str) -> str:
    if character in SPECIAL or " " <= character <= "~":
        return SPECIAL.get(character, character)
    letter, *marks = list(unicodedata.normalize("NFD", character))
    if letter.isascii() and letter.isalpha() and len(marks) == 1 and marks[0] in ACCENTS:
        return f"\\{ACCENTS[marks[0]]}{{{letter}}}"
    return f"[U+{ord(character):04X}]"


def _commands(item: Item, unit: float) -> Iterator[str]:
    if isinstance(item, Label):
        font = r"\normalsize\sffamily\bfseries" if item.bold else r"\normalsize\sffamily"
        yield (
            f"\\node[inner sep=0, anchor={'base' if item.centred else 'base west'},"
            f" scale={item.size * unit / TEN_POINTS:.3f}, font={font}, text={_colour(item.colour)}]"
            f" at {_point(item.baseline)} {{{as_text(item.text)}}}"
        )
        return
    paint = [f"fill={_colour(item.fill)}"] if item.fill else []
    if item.stroke:
        paint += [f"draw={_colour(item.stroke)}", f"line width={item.width * unit:.4f}cm"]
    if isinstance(item, Disc):
        yield f"\\path[{', '.join(paint)}] {_point(item.at)} circle[radius={item.radius:.3f}]"
        return
    paint += [f"opacity={item.opacity}"] if item.opacity < 1 else []
    end = "" if item.fill is None else " -- cycle"
    paths = [" -- ".join(map(_point, path)) + end for path in item.paths]
    for start in range(0, len(paths), 64):  # TeX takes quadratic time over one long path
        yield "\n    ".join([f"\\path[{', '.join(paint)}]", *paths[start : start + 64]])


def _point(point: Point) -> str:
    return f"({round(point[0], 2):g},{round(point[1], 2):g})"


def _colour(colour: str) -> str:
    red, green, blue = bytes.fromhex(colour[1:])
    return f"{{rgb,255:red,{red};green,{green};blue,{blue}}}"
