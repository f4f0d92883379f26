"""What the rows still demand of the undecided variables, and how one more variable changes that.

A row may have a *price*, for `pruning`. Both classes give the priced total of their demands, as
`owed`, which every state has, plus a price for each unit in some of the fields.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from .fields import Changes, Field, Fields, include
from .instructions import COPY, KILL, LOSE

NO_LITERALS = 0  # the number of the empty suffix
MOST_COMPARED = 200  # open suffixes, past which it takes too long to look for implications
LONGEST_COMPARED = 48  # literals


class Clauses:
    """A clause that nothing satisfies yet demands its *suffix*, the literals that are undecided.

    Each open suffix has one bit, whichever clauses it comes from. A suffix that is a whole clause
    is always demanded, and needs none. A suffix implies any longer one that contains it, so that
    one's bit is raised too, and more states are equal.
    """

    def __init__(self, fields: Fields, place: Mapping[int, int]) -> None:
        self._fields, self._place = fields, place
        # A suffix is its first literal and a shorter suffix. Here they are by that variable.
        self._starting: dict[int, dict[tuple[int, int], int]] = defaultdict(dict)
        self._suffixes = 0
        self._whole: dict[int, Sequence[int]] = {}
        self._bits: dict[int, Field] = {}
        self._literals: dict[int, frozenset[int]] = {}  # of the open suffixes that are compared
        self._prices: dict[int, int] = {}
        self.owed = 0

    def add(self, literals: set[int], price: int) -> None:
        suffix = NO_LITERALS
        ordered = sorted(literals, key=self._place.__getitem__, reverse=True)
        for literal in ordered:
            self._suffixes += 1
            suffix = self._starting[abs(literal)].setdefault((literal, suffix), self._suffixes)
        self._whole[suffix] = ordered
        self._charge(suffix, price)

    def _charge(self, suffix: int, price: int) -> None:
        if price and suffix != NO_LITERALS:
            self._prices[suffix] = self._prices.get(suffix, 0) + price
            if suffix in self._whole:
                self.owed += price

    def prices(self) -> Iterator[tuple[Field, int]]:
        return ((bit, self._prices[s]) for s, bit in self._bits.items() if s in self._prices)

    def decide(self, variable: int, changes: Changes, written: dict[int, int]) -> None:
        """Take the variable off the suffixes that start with it."""
        shortened = {}
        for (literal, shorter), suffix in self._starting.pop(variable, {}).items():
            price = self._prices.pop(suffix, 0)
            self._charge(shorter, price)
            if suffix in self._whole:
                self.owed -= price
                literals = self._whole.pop(suffix)
                self._open(literal, shorter, changes)
                compared = frozenset(literals) if len(literals) <= LONGEST_COMPARED else None
            else:
                include(written, self._bits[suffix])
                self._shorten(self._bits.pop(suffix), literal, shorter, changes)
                compared = self._literals.pop(suffix, None)
            if shorter in self._bits:
                include(written, self._bits[shorter])
                if compared:
                    shortened[shorter] = compared - {literal}
        self._literals |= shortened
        if len(self._literals) <= MOST_COMPARED:
            self._imply(shortened, changes, written)

    def _open(self, literal: int, shorter: int, changes: Changes) -> None:
        """A whole clause meets its first literal."""
        failing = changes.given(-literal)
        if shorter == NO_LITERALS:
            failing.add(KILL)
        elif shorter not in self._whole:
            if shorter not in self._bits:
                self._bits[shorter] = self._fields.take(1)
            include(failing.raised, self._bits[shorter])

    def _shorten(self, bit: Field, literal: int, shorter: int, changes: Changes) -> None:
        failing, satisfying = changes.given(-literal), changes.given(literal)
        include(satisfying.cleared, bit)
        if shorter == NO_LITERALS:
            include(failing.fatal, bit)
        elif shorter in self._whole:
            include(failing.cleared, bit)
        elif shorter in self._bits:
            other = self._bits[shorter]
            failing.add(COPY, bit.word, bit.mask, other.word, other.mask)
            include(failing.cleared_last, bit)
        else:
            self._bits[shorter] = bit
            return
        self._fields.release(bit)

    def _imply(
        self, shortened: dict[int, frozenset[int]], changes: Changes, written: dict[int, int]
    ) -> None:
        """Between suffixes that did not change, the implications were drawn earlier."""
        copies: dict[tuple[int, int, int], int] = defaultdict(int)
        for suffix, literals in shortened.items():
            bit, implying = self._bits[suffix], dict[int, int]()
            for other, its_literals in self._literals.items():
                if literals < its_literals:
                    implied = self._bits[other]
                    copies[bit.word, bit.mask, implied.word] |= implied.mask
                    include(written, implied)
                elif its_literals < literals and other not in shortened:
                    include(implying, self._bits[other])
            for word, tested in implying.items():
                copies[word, tested, bit.word] |= bit.mask
        for operands, raised in copies.items():
            for change in changes:
                change.add(COPY, *operands, raised)


@dataclass(slots=True)
class _Row:
    slack: int  # before any variable is decided
    left: int  # the weight of the undecided literals
    last_loss: int  # the most that its last variable can lose
    width: int  # of its field
    price: int

    @property
    def most(self) -> int:
        """No state has more slack."""
        return min(self.slack, self.left)


class Slacks:
    """Any other row has a *slack*: the weight that its undecided literals may still lose.

    Invariant: a completion satisfies the row exactly if it loses no more than the slack. So the
    slack may be cut in two ways, which make more states equal:
    - to the weight that is left, since no completion loses more;
    - if it is less than `last_loss`, to the weight `beside_last`. A completion in which the last
      variable loses that much fails either way, and any other loses at most `beside_last`.

    For example, 2·¬g + a + b + c + d ≥ 2 starts with slack 4, and g comes last. If a, b and c are
    true, the slack is cut to 3, the weight left, as it is if only two of them are true. The row
    4·g + ¬a + ¬b + ¬c + ¬d + ¬e ≥ 4 starts with slack 5. After a, b, c and d, two true leave 3 and
    four leave 1. Neither pays for g, so both become 1, the weight of e.

    The field holds how far the slack is below the `most` that it could be.
    """

    def __init__(self, fields: Fields, place: Mapping[int, int]) -> None:
        self._fields, self._place = fields, place
        self._rows: list[_Row] = []
        # For each variable and row, the weight lost if it is false, and if it is true.
        self._losses: dict[int, dict[int, list[int]]] = defaultdict(dict)
        self._open: dict[int, Field] = {}
        self.owed = 0

    def add(self, terms: Sequence[tuple[int, int]], least: int, price: int) -> None:
        number, total = len(self._rows), 0
        for literal, weight in terms:
            self._losses[abs(literal)].setdefault(number, [0, 0])[literal < 0] += weight
            total += weight
        last = max((abs(literal) for literal, _ in terms), key=self._place.__getitem__)
        last_loss = max(self._losses[last][number])
        # The field is at most `left` less the slack. That starts as `least`, and rises only when
        # the second cut makes it `last_loss`.
        width = min(total - least, max(least, last_loss)).bit_length()
        self._rows.append(_Row(total - least, total, last_loss, width, price))
        self.owed += price * least

    def prices(self) -> Iterator[tuple[Field, int]]:
        """A row demands the weight that is left, less the slack."""
        return ((f, self._rows[n].price) for n, f in self._open.items() if self._rows[n].price)

    def decide(self, variable: int, changes: Changes, written: dict[int, int]) -> None:
        for number, losses in self._losses.pop(variable, {}).items():
            row = self._rows[number]
            if number not in self._open:
                self._open[number] = self._fields.take(row.width)
            field, most_before = self._open[number], row.most
            include(written, field)
            self.owed -= row.price * (row.left - most_before)
            row.left -= sum(losses)
            most = row.most
            self.owed += row.price * (row.left - most)
            beside_last = min(most, max(0, row.left - row.last_loss))
            uncut = most == most_before and beside_last >= min(most, row.last_loss - 1)
            for change, loss in zip(changes, losses, strict=True):
                if loss or not uncut:
                    change.add(LOSE, *field, most_before, loss, most, row.last_loss, beside_last)
            if not row.left:
                self._fields.release(self._open.pop(number))
