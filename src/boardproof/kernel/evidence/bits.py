"""Sets of small numbers, held as the bits of an integer.

Code that uses only these functions, truth and `&`, `|`, `^` and `& ~` on sets does no arithmetic
on them, so it means the same on Python's integers and on compiled ones of a fixed width.
"""

from collections.abc import Iterable, Iterator


class Sets(list[int]):
    """A list of sets, each of numbers below `size`."""

    def __init__(self, size: int, sets: Iterable[int]) -> None:
        super().__init__(sets)
        self.size = size


def ones(bits: int) -> int:
    return bits.bit_count()


def lowest(bits: int) -> int:
    """The least member of a set that has one."""
    return (bits & -bits).bit_length() - 1


def members(bits: int) -> Iterator[int]:
    while bits:
        yield (bits & -bits).bit_length() - 1
        bits &= bits - 1
