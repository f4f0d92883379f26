"""From a problem with a parameter to a strip, which states it for every value at once."""

import re
from collections.abc import Callable, Mapping
from contextlib import suppress

from ..kernel.data import Json, same, shown
from ..kernel.errors import BadInput
from ..kernel.evidence.strip.family import Linear, instance

FITTED = 60  # the strip is read off at this value and the next
TESTED = (*range(1, FITTED), 97, 1009, 10**6 + 3, 10**18 + 9)


def as_strip(stated: Callable[[int], Json], variable: str) -> Json:
    """`stated` gives a problem and a question at any value. A number that grows becomes linear.

    An expression is known here only by its values, so the strip is tested at many others. What the
    checker proves, and says in English, is the strip.
    """
    strip = _fitted(stated(FITTED), stated(FITTED + 1), variable)
    for n in TESTED:
        found = None
        with suppress(BadInput):  # too small or too great to be stated
            found = stated(n)
        if found is not None and not same(found, instance(strip, n)):
            raise _not_linear(variable, f"it changes its form at {variable} = {n}")
    return strip


def _fitted(one: Json, other: Json, variable: str) -> Json:
    if type(one) is type(other) is int and one != other:
        return Linear(other - one, one - (other - one) * FITTED)._asdict()
    if type(one) is type(other) is list and len(one) == len(other):
        return [_fitted(*pair, variable) for pair in zip(one, other, strict=True)]
    if type(one) is type(other) is dict and one.keys() == other.keys():
        return {key: _fitted(one[key], other[key], variable) for key in one}
    if one != other:
        raise _not_linear(variable, f"{shown(one)} changes with it")
    return one


def _not_linear(variable: str, fault: str) -> BadInput:
    return BadInput(
        f"a formula needs a problem in which only numbers depend on {variable}, and those as"
        f" 2*{variable}+1 does; here {fault}"
    )


def read_claim(text: str, variable: str, constants: Mapping[str, int]) -> str:
    """A formula as people write it, such as "a(n) = ⌊(6n+8)/5⌋", in the kernel's syntax."""
    text = re.sub(rf"^\s*a\(\s*{re.escape(variable)}\s*\)\s*=(?!=)", "", text)
    signs = {
        "^": "**",
        "−": "-",
        "·": "*",
        "×": "*",
        "⌊": "floor(",
        "⌈": "ceil(",
        "⌋": ")",
        "⌉": ")",
    }
    text = text.translate(str.maketrans(signs))
    names = "|".join(map(re.escape, [variable, *constants]))
    text = re.sub(r"(\b[0-9]+|\))(?=[A-Za-z(])", r"\1*", text)  # 6n, 2(n+1) and (n+1)(n+2)
    text = re.sub(rf"\b({names})(?=\()", r"\1*", text)
    values = {name: f"({value})" for name, value in constants.items()}
    return re.sub(r"\b[A-Za-z_]\w*", lambda name: values.get(name[0], name[0]), text).strip()
