"""Strict reading of plain data. `where` is the path to a value, for error messages."""

import json
from collections.abc import Collection
from functools import lru_cache
from typing import Any, NoReturn

from .errors import BadInput
from .limits import Limits

Json = Any
LONGEST_NAME = 80


@lru_cache(maxsize=8)
def _decoder(where: str) -> json.JSONDecoder:
    def table(pairs: list[tuple[str, Json]]) -> dict[str, Json]:
        if len(dict(pairs)) < len(pairs):
            raise BadInput(f"{where}: a key appears twice in one JSON object")
        return dict(pairs)

    def no_float(token: str) -> NoReturn:
        raise BadInput(f"{where}: expected a whole number, found {token[:20]}")

    return json.JSONDecoder(object_pairs_hook=table, parse_float=no_float, parse_constant=no_float)


def parse_json(text: bytes, where: str, limits: Limits) -> Json:
    """Decode JSON that has no repeated key, no float, and nothing too deep or too large."""
    limits.require("record", len(text), where)
    try:
        value = _decoder(where).decode(text.decode())
    except RecursionError:
        raise limits.refusal("depth", f"{where}: the nesting") from None
    except (json.JSONDecodeError, UnicodeError) as error:
        raise BadInput(f"{where}: not valid JSON: {error}") from None
    except ValueError:  # more digits than Python reads
        raise limits.refusal("bits", f"{where}: an integer") from None
    # Most steps are too short to pass a limit: a digit is less than 4 bits.
    if 4 * len(text) > limits.bits or text.count(b"[") + text.count(b"{") > limits.depth:
        require_small(value, where, limits)
    return value


def require_small(value: Json, where: str, limits: Limits) -> None:
    """Refuse data that nests too deeply or holds too large an integer."""
    level, depth = [value], 0
    while level:
        limits.require("depth", depth, f"{where}: the nesting")
        widest = max((item.bit_length() for item in level if type(item) is int), default=0)
        limits.require("bits", widest, f"{where}: an integer")
        level = [
            inner
            for item in level
            if isinstance(item, (list, dict))
            for inner in (item.values() if isinstance(item, dict) else item)
        ]
        depth += 1


def same(left: Json, right: Json) -> bool:
    """Equality that, unlike Python's, tells true from 1."""
    return json.dumps(left, sort_keys=True) == json.dumps(right, sort_keys=True)


def quoted(value: Json) -> str:
    """A value in full, on one line, as a statement gives it."""
    return printable(json.dumps(value, ensure_ascii=False, default=str))


def shown(value: Json) -> str:
    """A value cut short for a message. Never compare these, or put one in a statement."""
    text = printable(json.dumps(value, ensure_ascii=False, default=str)[: 2 * LONGEST_NAME + 1])
    return text if len(text) <= 2 * LONGEST_NAME else text[: 2 * LONGEST_NAME] + "…"


def printable(text: str) -> str:
    """Escape whatever could start a new line, change colours or reorder a terminal's text."""
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text)


def unexpected(value: Json, where: str, expected: str) -> BadInput:
    return BadInput(f"{where}: expected {expected}, found {shown(value)}")


def integer(value: Json, where: str, least: int | None = None) -> int:
    if type(value) is not int:
        raise unexpected(value, where, "a whole number")
    if least is not None and value < least:
        raise unexpected(value, where, f"a whole number of at least {least}")
    return value


def integers(value: Json, where: str) -> list[int]:
    if type(value) is not list or not set(map(type, value)) <= {int}:
        raise unexpected(value, where, "a list of whole numbers")
    return value


def boolean(value: Json, where: str) -> bool:
    if type(value) is not bool:
        raise unexpected(value, where, "true or false")
    return value


def name(value: Json, where: str) -> str:
    if type(value) is not str or not value.isprintable() or not 0 < len(value) <= LONGEST_NAME:
        raise unexpected(value, where, f"a name of 1 to {LONGEST_NAME} printable characters")
    return value


def items(value: Json, where: str, least: int = 0) -> list[tuple[Json, str]]:
    """The members of a list, each with its own path, counted from 1."""
    if type(value) is not list or len(value) < least:
        raise unexpected(value, where, "a list that is not empty" if least else "a list")
    return [(item, f"{where}[{number}]") for number, item in enumerate(value, 1)]


def table(value: Json, where: str) -> dict[str, Json]:
    if type(value) is not dict:
        raise unexpected(value, where, "a table")
    return value


def fields(value: Json, where: str, required: str = "", optional: str = "") -> dict[str, Json]:
    """A table with all the `required` keys and no others but the `optional` ones."""
    for key in table(value, where):
        choice(key, where, required.split() + optional.split(), "key")
    for key in required.split():
        if key not in value:
            raise BadInput(f'{where}: the key "{key}" is missing')
    return table(value, where)


def choice(value: Json, where: str, known: Collection[str], what: str) -> str:
    """One of the `known` words. The error for any other suggests a spelling, or lists them."""
    if type(value) is str and value in known:
        return value
    near = _misspelt(str(value)[:LONGEST_NAME], known)
    listed = ", ".join(map(shown, list(known)[:40])) or "nothing"
    advice = f"did you mean {shown(near)}?" if near else f"choose from {listed}"
    raise BadInput(f"{where}: unknown {what} {shown(value)}; {advice}")


def _misspelt(text: str, known: Collection[str]) -> str | None:
    """The known word of which `text` may be a misspelling, and not a word with a further part.

    "dominatng" is "dominating", but "2-dominating" and "unconnected" mean something else.
    """
    from difflib import get_close_matches

    def letters(word: str) -> str:
        return "".join(filter(str.isalnum, word.lower()))

    def digits(word: str) -> str:
        return "".join(filter(str.isdigit, word))

    for word in get_close_matches(text, list(known), 3):
        if letters(word) == letters(text):
            return word
        ours, theirs = (
            each.replace("_", "-").replace(" ", "-").split("-") for each in (word, text)
        )
        if len(ours) != len(theirs) or digits(word) != digits(text):
            continue
        pairs = zip(ours, theirs, strict=True)
        if all(abs(len(a) - len(b)) <= 1 and get_close_matches(a, [b]) for a, b in pairs):
            return word
    return None
