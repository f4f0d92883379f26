"""Sets of small numbers, held as the bits of an integer.

Code that uses only these functions, truth and `&`, `|`, `^` and `& ~` on sets does no arithmetic
on them, so it means the same on Python's integers and on compiled ones of a fixed width.
"""

from collections.abc import Iterable, Iterator
from typing import Any


class Sets(list[int]):
    """A list of sets, each of numbers below `size`."""

    def __init__(self, size: int, sets: Iterable[int]) -> None:
        super().__init__(sets)
        self.size = size


class FrozenSets(tuple[int, ...]):
    """The same, but never changed, so an engine need convert them only once."""

    size: int
    converted: Any = None  # for the engine's use

    def __new__(cls, size: int, sets: Iterable[int]) -> "FrozenSets":
        made = super().__new__(cls, sets)
        made.size = size
        return made

    def __reduce__(self) -> tuple[type, tuple[int, tuple[int, ...]]]:
        return FrozenSets, (self.size, tuple(self))


def set_of(numbers: Iterable[int]) -> int:
    bits = 0
    for number in numbers:
        bits |= 1 << number
    return bits


def ones(bits: int) -> int:
    return bits.bit_count()


def lowest(bits: int) -> int:
    """The least member of a set that has one."""
    return (bits & -bits).bit_length() - 1


def members(bits: int) -> Iterator[int]:
    while bits:
        yield (bits & -bits).bit_length() - 1
        bits &= bits - 1
