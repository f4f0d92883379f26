"""Where the parts of a state lie in its words, and the instructions that are gathered for them."""

from collections import defaultdict
from typing import NamedTuple

from .instructions import MASK

BITS = 61  # of a word that fields may take, unless one field needs more


class Field(NamedTuple):
    """Adjacent bits of one word. It is 0 before its first use and after its last."""

    word: int
    shift: int
    mask: int  # already shifted


class Fields:
    def __init__(self, reserved: int) -> None:
        """No field takes the first `reserved` bits."""
        self.used = [reserved]  # the bits of each word that fields have ever taken
        self._free: dict[int, list[Field]] = defaultdict(list)  # by width
        self._released: list[Field] = []

    def take(self, width: int) -> Field:
        if self._free[width]:
            return self._free[width].pop()
        if self.used[-1] + width > BITS:
            self.used.append(0)
        shift = self.used[-1]
        self.used[-1] += width
        return Field(len(self.used) - 1, shift, (1 << width) - 1 << shift)

    def release(self, field: Field) -> None:
        """It can be taken again from the next variable on."""
        self._released.append(field)

    def next_variable(self) -> None:
        while self._released:
            field = self._released.pop()
            self._free[field.mask.bit_count()].append(field)


class Change:
    """What one value of one variable does to a state, in three phases.

    First some bits are fatal, cleared or raised. Then come the other instructions, in order.
    Last, the bits that those had to read are cleared.
    """

    def __init__(self) -> None:
        self.fatal: dict[int, int] = {}  # each of these is a mask for each word
        self.cleared: dict[int, int] = {}
        self.raised: dict[int, int] = {}
        self.cleared_last: dict[int, int] = {}
        self._instructions: list[int] = []

    def add(self, code: int, *operands: int) -> None:
        self._instructions += (code, len(operands), *operands)

    def write_to(self, program: list[int]) -> None:
        for word in self.fatal | self.cleared | self.raised:
            masks = self.fatal.get(word, 0), self.cleared.get(word, 0), self.raised.get(word, 0)
            program += (MASK, 4, word, *masks)
        program += self._instructions
        for word, mask in self.cleared_last.items():
            program += (MASK, 4, word, 0, mask, 0)


class Changes(NamedTuple):
    """What one variable does to a state."""

    if_false: Change
    if_true: Change

    def given(self, literal: int) -> Change:
        """The change if this literal of the variable is true."""
        return self.if_true if literal > 0 else self.if_false


def include(masks: dict[int, int], field: Field) -> None:
    masks[field.word] = masks.get(field.word, 0) | field.mask
