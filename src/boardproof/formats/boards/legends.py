"""What a mark means: by the user's legend, or by the table of marks."""

import re
from collections.abc import Mapping, Sequence
from shlex import quote
from typing import NamedTuple

from ...kernel.data import choice, shown
from ...kernel.errors import BadInput
from .grids import Grid
from .source import BLANK, GAP, SHADED, Reading, Source

FREE, BARRED, WALL = GROUND = ("free", "barred", "wall")
DOTS = (".", "_", "·", BLANK)
DASHES = ("-", "–", "−")
GIVEN = "*"
DIGITS, SPACE = "digits", "space"  # in a legend: every number, and an empty cell
CLUES = {"beside": WALL, "around": BARRED, "sides": FREE, "order": FREE}  # and the usual ground
ROLES = ("dominated", "end")
CHESS_PIECES = ("king", "queen", "rook", "bishop", "knight", "pawn")
CHESS = {
    letter: piece
    for letters in ("KQRBNP", "kqrbnp", "♔♕♖♗♘♙", "♚♛♜♝♞♟")
    for letter, piece in zip(letters, CHESS_PIECES, strict=True)
} | dict.fromkeys("p♟", "black pawn")


class Meaning(NamedTuple):
    holds: str  # free, barred, wall, or the name of a given piece's kind
    role: str = ""  # one of the CLUES or ROLES
    number: int | None = None  # of a clue

    def __str__(self) -> str:
        return f"{self.holds}+{self.role}" if self.role else self.holds


class Legend:
    def __init__(self, reading: Reading, kinds: Sequence[str], names: bool = False) -> None:
        """With `names`, any mark that is left over is a region's name."""
        self.reading, self.kinds, self.names = reading, kinds, names
        self.entries = {
            self.mark_for(key): self._parsed(key, text)
            for key, text in {**reading.inherited, **reading.legend}.items()
        }
        self.table = dict.fromkeys(DOTS, FREE) | {"#": WALL, GAP: WALL, SHADED: BARRED}
        if reading.stored:
            self.table |= dict.fromkeys(DASHES, BARRED)

    def mark_for(self, key: str) -> str:
        if key.strip() in (SPACE, ""):
            return GAP if self.reading.shape else BLANK
        return key

    def source(self, where: str) -> Source:
        symbols = {*self.table, *DASHES, *self.entries}
        if DIGITS in self.entries:
            symbols.update(map(str, range(100)))
        if not self.names:
            symbols.update([*CHESS, GIVEN], self.kinds, map(str.casefold, self.kinds))
            symbols.update(kind[:1].upper() for kind in self.kinds)
        free = {mark for mark in symbols if self.stated(mark) == Meaning(FREE)}
        return Source(where, self.reading, symbols, free, self.names, BLANK in self.entries)

    def stated(self, mark: str) -> Meaning | None:
        """The meaning that the legend, a kind's name or the table gives."""
        meaning = self.entries.get(mark)
        if meaning is None and re.fullmatch("[0-9]{1,6}", mark):
            meaning = self.entries.get(DIGITS)
        if meaning is None:
            holds = mark if mark in self.kinds else self.table.get(mark)
            return None if holds is None else Meaning(holds)
        if meaning.role in CLUES and meaning.number is None and mark != DIGITS:
            return meaning._replace(number=int(re.findall("[0-9]{1,6}", mark)[0]))
        return meaning

    def meanings(self, grid: Grid) -> dict[str, Meaning]:
        """The meaning of each mark that is drawn."""
        marks = list(dict.fromkeys(grid.marks.values()))
        self.require_drawn(marks, grid)
        meanings, letters = {}, dict[str, str]()
        for mark in marks:
            if (meaning := self.stated(mark)) is None:
                meaning = Meaning(self._kind(mark, grid))
                if mark in CHESS and letters.setdefault(meaning.holds, mark) != mark:
                    cause = f"{shown(letters[meaning.holds])} and {shown(mark)}"
                    entry = self.reading.entry(mark, meaning.holds)
                    raise grid.error(
                        mark, f"{cause} may be one kind or two armies; if one, say {entry}"
                    )
            meanings[mark] = meaning
        return meanings

    def require_drawn(self, marks: Sequence[str], grid: Grid) -> None:
        """An entry for a mark that is not there was probably meant for another."""
        numbers = any(mark.isdigit() for mark in marks)
        for key, meaning in ({} if self.reading.stored else self.reading.legend).items():
            if self.mark_for(key) in marks or (key == DIGITS and numbers):
                continue
            advice = "take it out of the legend"
            if left := [mark for mark in marks if not self.names and self.stated(mark) is None]:
                advice += f", or say {self.reading.entry(left[0], meaning)} in its place"
            raise grid.source.error(0, f"the legend has {shown(key)}, which is not drawn; {advice}")

    def _parsed(self, key: str, text: str) -> Meaning:
        """Such as `wall`, `queen`, `wall+beside`, `2+beside` or `barred+dominated`."""
        where = f"the legend for {shown(key)}"
        holdings = [*GROUND, *self.kinds]
        if not self.names and not self.reading.stored:
            holdings += CHESS.values()
        if self.names or type(text) is not str or text in holdings:
            return Meaning(choice(text, where, holdings, "meaning"))
        *parts, last = text.split("+")
        role = choice(last, where, [*CLUES, *ROLES, *([] if parts else holdings)], "meaning")
        number = None
        if role in CLUES and parts and re.fullmatch("[0-9]{1,6}", parts[-1]):
            number = int(parts.pop())
        elif role in CLUES and key != DIGITS and not re.search("[0-9]", key):
            raise BadInput(f"{where}: only a number can be a clue; give one, as in 2+{role}")
        holds = "+".join(parts) or CLUES.get(role, FREE)
        return Meaning(choice(holds, where, holdings, "meaning"), role, number)

    def _kind(self, mark: str, grid: Grid) -> str:
        """The kind that a mark stands for, where nothing else is likely."""
        kinds, stored = self.kinds, self.reading.stored
        initials = [kind for kind in kinds if kind[:1].upper() == mark.upper() != "X"]
        if len(mark) > 1:
            options = [kind for kind in kinds if kind.casefold() == mark.casefold()]
        elif CHESS.get(mark) in kinds:
            options = [CHESS[mark]]
        elif stored:
            options = list(kinds) if mark == GIVEN else initials if mark.isupper() else []
        elif mark in CHESS and (not mark.isascii() or (grid.form == "fen" and not initials)):
            options = [CHESS[mark]]
        else:
            options = []
        if len(options) == 1:
            return options[0]
        raise grid.error(mark, f"{shown(mark)} {self._advice(mark, initials, grid)}")

    def _advice(self, mark: str, initials: list[str], grid: Grid) -> str:
        entry = self.reading.entry
        if mark.isdigit() and self.reading.route:
            return (
                f"has no meaning yet; for the clues of Slitherlink say {entry(DIGITS, 'sides')}, "
                f"or for the order of a route's squares {entry(DIGITS, 'order')}"
            )
        likely = [*initials, *([CHESS[mark]] if mark in CHESS and not self.reading.stored else [])]
        meanings = [*likely, FREE, WALL, BARRED, *self.kinds[:2]]
        if re.fullmatch(r"\D+[0-9]", mark):
            meanings.insert(0, f"{mark[-1]}+beside")
        advice = "say " + " or ".join(entry(mark, meaning) for meaning in dict.fromkeys(meanings))
        if mark.isdigit() and not any(kind.isdigit() for kind in self.kinds):
            advice += (
                f"; if numbers are clues, say {entry(DIGITS, 'wall+beside')} (as in Akari) "
                f"or {entry(DIGITS, 'barred+around')} (as in Minesweeper)"
            )
        elif mark in CHESS and CHESS[mark] not in self.kinds and self.reading.flags:
            advice += f"; if it is a piece that stops attacks, add --blocks {quote(CHESS[mark])}"
        elif len(mark) > 1:
            advice += "; delete it if it is a title or a note"
        return f"has no meaning yet; {advice}"


def read_as(grid: Grid, meanings: Mapping[str, object]) -> dict[str, object]:
    """How a drawing was read: its size, and each mark with its meaning and its count."""
    drawn = dict.fromkeys(meanings, 0)
    for mark in grid.marks.values():
        drawn[mark] += 1
    marks = [{"mark": m, "meaning": str(meanings[m]), "count": drawn[m]} for m in drawn]
    found = {"source": grid.source.where, "format": grid.form}
    if grid.ranks and grid.ranks[0].rstrip(".:)") not in ("1", "a", "A"):
        found["top_label"] = grid.ranks[0]
    return found | grid.frame | {"marks": marks, "skipped": sorted(grid.source.skipped)}
