"""An array of rows, as JSON or as pasted from Python, JavaScript or NumPy.

Python's parser reads them all, once comments are out and NumPy's spaces are commas. Nothing is
evaluated.
"""

import ast
import re
import warnings

from ...kernel.data import Json
from .source import BLANK, Lines, Row, Source

ASSIGNMENT = r"(?:[\w .:\[\]<>]{1,80}=\s*)?"
BRACKET = r"""([\w.]+\((\w+,\s*)*)?[\[({]\s*+([\[\](){"'/#]|$|-?[\w.]+(,|\s+-?\d|\]\s*$))"""
QUOTED_ROW = r"""("[^",;]+"|'[^',;]+'),?\s*$"""
START = re.compile(rf"\s*+{ASSIGNMENT}(?={BRACKET}|{QUOTED_ROW})")
END = re.compile(r"""(\s*[\[\](){}"']|.*,|.*\d\]).*?(?<=[\])}'"])[,;.]?\s*((//|#).*)?$""")
STRING = r""""(?:[^"\\\n]|\\.)*+"?|'(?:[^'\\\n]|\\.)*+'?"""
COMMENT = re.compile(rf"({STRING})|//.*|#.*|/\*[\s\S]*?(?:\*/|\Z)")
VALUE = re.compile(rf"""(?:{STRING}|[\w.]++|[\])}}])(?=(\s+[-\w.'"\[({{])?)""")
CALLS = ("array", "asarray", "matrix", "tensor")
CONSTANTS = {"null": BLANK}
EXPECTED = "expected an array of rows, each an array or a string"


def parse(lines: Lines, source: Source) -> list[Row]:
    """The rows on these numbered lines: one array, or the rows of one without its brackets."""
    first, last = min(lines), max(lines)
    start = START.match(lines[first])
    lines = lines | {first: lines[first][start.end() if start else 0 :]}
    text = "\n".join(lines.get(number, "") for number in range(1, last + 1))
    code = COMMENT.sub(lambda found: found[1] or "\n" * found[0].count("\n"), text)
    code = code.replace("\\/", "/").rstrip().rstrip(";.")
    code = VALUE.sub(lambda value: f"{value[0]}," if value[1] else value[0], code)
    try:
        with warnings.catch_warnings(action="ignore"):
            items = _members(ast.parse(f"[{code}]", mode="eval").body) or []
    except SyntaxError as error:
        raise source.error(error.lineno or 0, f"not a valid array: {error.msg}") from None
    except (ValueError, RecursionError, MemoryError):
        raise source.error(0, "not a valid array: it nests too deeply") from None
    if len(items) == 1 and (members := _members(items[0])) is not None:
        items = members
    elif len({item.lineno for item in items}) < len(items) or (
        len(items) > 1 and any(_members(each) for each in _members(items[0]) or [])
    ):
        raise source.error(items[1].lineno, "more follows the array; keep one board in a file")
    return [row_of(_value(item, source), item.lineno, source) for item in items]


def row_of(row: Json, line: int, source: Source) -> Row:
    if isinstance(row, str):
        spaced = re.fullmatch(r"\S+( \S+)+", row) and not source.spaces
        row = row.split() if spaced else list(row)
    marks = [mark_of(cell) for cell in (row if type(row) is list else [row])]
    if None in marks:
        raise source.error(line, "expected a string or a whole number in each cell")
    return Row(line, [mark.strip() for mark in marks if mark is not None])


def mark_of(cell: Json) -> str | None:
    """A cell's mark, if it is a value that a cell may hold."""
    if type(cell) is float and cell.is_integer():
        cell = int(cell)
    if type(cell) in (int, bool):
        return str(cell).lower() if abs(cell) < 10**18 else None
    if cell is None:
        return BLANK
    return cell if isinstance(cell, str) else None


def _members(node: ast.expr) -> list[ast.expr] | None:
    """The members of an array, which may be in `np.array(…)` or the only array of an object."""
    match node:
        case ast.List(elts=members) | ast.Tuple(elts=members) | ast.Set(elts=members):
            return members
        case ast.Call(func=ast.Attribute(attr=name) | ast.Name(id=name), args=[array, *_]):
            return _members(array) if name.lower() in CALLS else None
        case ast.Dict(values=values):
            arrays = [value for value in values if not isinstance(value, ast.Constant | ast.Name)]
            return _members(arrays[0]) if len(arrays) == 1 else None
    return None


def _value(node: ast.expr, source: Source) -> Json:
    if (members := _members(node)) is not None:
        return [_value(member, source) for member in members]
    if isinstance(node, ast.Name):
        return CONSTANTS.get(node.id, node.id)
    if not isinstance(node, ast.Constant | ast.UnaryOp):
        advice = "keep only the array, with nothing left to compute"
        raise source.error(node.lineno, f"{EXPECTED}; {advice}")
    try:
        value = ast.literal_eval(node)
    except ValueError:
        raise source.error(node.lineno, EXPECTED) from None
    if value is Ellipsis:
        raise source.error(node.lineno, 'the print leaves cells out at "..."; use tolist()')
    if type(value) is str:  # JSON spells an emoji as two halves
        return value.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    return value
