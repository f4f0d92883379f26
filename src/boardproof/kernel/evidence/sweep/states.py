"""What a sweep remembers of the variables that it has decided, and how one more changes that.

A *state* says what the rows still ask of the undecided variables, so partial assignments with one
state have the same completions. It is packed into the fields of a few words.

A clause that nothing satisfies yet asks for one of its undecided literals. Each such *rest* has
one bit, whichever clauses it comes from. Any other row has a *slack*, the weight that its undecided
literals may still lose, and its field says how far that is below the most it could be. A field is
0 before its first use and after its last, so fields are reused.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ...statement.rows import Row, weights_of

BITS = 61  # of a word that fields may take, unless one field needs more
Field = tuple[int, int]  # a word, and a mask of adjacent bits in it


class Change(NamedTuple):
    """What one value of one variable does to a state. The lists are of records, end to end."""

    masks: list[int]  # for each word: the bits that forbid this value, that stay, and that are set
    copies: list[int]  # a field, and the field that is set if that one was
    slacks: list[int]  # word, shift, mask, most before, loss, most after, heavy, light


class States:
    def __init__(self, rows: Sequence[Row], order: Sequence[int], reserved: int) -> None:
        """`order` has each variable of the rows once. No field takes the first `reserved` bits."""
        self.order, self.possible = order, True
        self.used = [reserved]  # the bits of each word that fields have taken
        self.largest = 0  # no number in a change or a state needs more bits than this or BITS
        self._free: dict[int, list[Field]] = defaultdict(list)  # by width
        self._fields: dict[int, Field] = {}  # of rests, and under −1, −2, ... of other rows
        self._rests: dict[int, dict[tuple[int, int], int]] = {x: {} for x in order}
        self._whole: set[int] = set()  # the rests that are whole clauses, and always hold
        self._losses: dict[int, dict[int, list[int]]] = {x: {} for x in order}
        self._rows: dict[int, list[int]] = {}  # slack at the start, weight left, last weight
        place, rests = {x: at for at, x in enumerate(order)}, 0
        for number, row in enumerate(rows, 1):
            terms = [term for term in zip(row[0], weights_of(row), strict=True) if term[1]]
            total, literals = sum(weight for _, weight in terms), {x for x, _ in terms}
            self.possible &= total >= row[2]
            if not 0 < row[2] <= total:
                continue
            if any(weight < row[2] for _, weight in terms):
                for x, weight in terms:
                    self._losses[abs(x)].setdefault(-number, [0, 0])[x < 0] += weight
                last = max(map(abs, literals), key=place.__getitem__)
                self._rows[-number] = [total - row[2], total, max(self._losses[last][-number])]
                self.largest = max(self.largest, total.bit_length())
            elif literals.isdisjoint(-x for x in literals):
                rest = 0  # a rest is its first literal and a shorter rest; 0 has no literal
                for x in sorted(literals, key=lambda x: -place[abs(x)]):
                    rest = self._rests[abs(x)].setdefault((x, rest), rests := rests + 1)
                self._whole.add(rest)

    def changes(self) -> Iterator[dict[int, Change]]:
        """For each variable in turn, the change that each value makes, if it is ever allowed."""
        for variable in self.order:
            self._closed: list[Field] = []
            masks = [Counter[tuple[int, int]]() for _ in range(2)]
            changes = {value: Change([], [], []) for value in (0, 1)}
            for number, losses in self._losses[variable].items():
                self._lose(number, losses, changes)
            barred = self._shorten(variable, changes, masks)
            for field in self._closed:
                self._free[field[1].bit_count()].append(field)
            for change, mask in zip(changes.values(), masks, strict=True):
                for word in range(len(self.used)):
                    change.masks.extend([mask[word, 0], ~mask[word, 1], mask[word, 2]])
            yield {value: change for value, change in changes.items() if value not in barred}

    def _lose(self, number: int, losses: list[int], changes: dict[int, Change]) -> None:
        """Slack is cut to the weight left. If it cannot pay for the last variable's `heavy` loss,
        it is cut to the `light` weight that is left beside that."""
        slack, left, heavy = self._rows[number]
        word, mask = self._field(number, slack.bit_length())
        shift = max(0, (mask & -mask).bit_length() - 1)
        before = min(slack, left)
        left = self._rows[number][1] = left - sum(losses)
        after = [min(slack, left), heavy, left - heavy] if left else [0, 0, 0]
        for value, loss in enumerate(losses):
            changes[value].slacks.extend([word, shift, mask, before, loss, *after])
        if not left:
            self._closed.append(self._fields.pop(number))

    def _shorten(
        self, variable: int, changes: dict[int, Change], masks: Sequence[Counter[tuple[int, int]]]
    ) -> set[int]:
        """Take the variable off the rests that start with it. Return the values never allowed."""
        forbids, clears, sets, barred = 0, 1, 2, set()
        for (literal, shorter), rest in self._rests[variable].items():
            fails, whole = int(literal < 0), rest in self._whole
            word, bit = field = self._fields.pop(rest, (0, 0))  # a whole clause has no bit
            masks[1 - fails][word, clears] |= bit
            if shorter in self._whole:
                pass
            elif whole and not shorter:
                barred.add(fails)
            elif whole:
                other, mask = self._field(shorter, 1)
                masks[fails][other, sets] |= mask
            elif not shorter:
                masks[fails][word, forbids] |= bit
            elif shorter in self._fields:
                changes[fails].copies.extend([*field, *self._fields[shorter]])
            else:
                self._fields[shorter] = field
                continue
            masks[fails][word, clears] |= bit
            self._closed += [field] if bit else []
        return barred

    def _field(self, owner: int, width: int) -> Field:
        if owner not in self._fields:
            if not self._free[width]:
                if self.used[-1] + width > BITS:
                    self.used.append(0)
                self._free[width].append((len(self.used) - 1, (1 << width) - 1 << self.used[-1]))
                self.used[-1] += width
            self._fields[owner] = self._free[width].pop()
        return self._fields[owner]
