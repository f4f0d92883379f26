"""A problem in the kernel's language as a problem file, which reads back as the same problem."""

from collections.abc import Mapping, Sequence

import tomlkit
from tomlkit.items import Item

from ..kernel.data import Json

MOST_IN_LINE = 8  # members of a list, unless it has tables


def problem_text(problem: Json, tables: Mapping[str, Json], comments: Sequence[str]) -> str:
    """The file begins with the `comments`, and ends with those other `tables` that have keys."""
    document = tomlkit.document()
    for line in comments:
        document.add(tomlkit.comment(line))
    headed = {key: problem[key] for key in problem if type(problem[key]) is dict} | dict(tables)
    for key, value in problem.items():
        if key not in headed:
            document.add(key, _inline(value))
    for title, members in headed.items():
        if members:
            section = tomlkit.table()
            section.update({key: _inline(value) for key, value in members.items()})
            document.add(title, section)
    return tomlkit.dumps(document)


def _inline(value: Json, indent: str = "") -> Item:
    """A value that begins on a line with this indentation."""
    if type(value) is dict:
        members = tomlkit.inline_table()
        members.update({key: _inline(member, indent) for key, member in value.items()})
        return members
    if type(value) is not list:
        item: Item = tomlkit.item(value)
        return item
    array, inner = tomlkit.array(), f"{indent}    "
    across = 1 if any(type(member) is dict for member in value) else MOST_IN_LINE
    if len(value) <= across:
        array.extend(_inline(member, indent) for member in value)
        return array
    for start in range(0, len(value), across):
        array.add_line(
            *(_inline(each, inner) for each in value[start : start + across]), indent=inner
        )
    array.add_line(indent=indent)
    return array
