"""Non-attacking bishops on every m×n board: bounds, constructions, the maximum and its count.

A square is *light* when row+column is even. A *falling* diagonal has one value of row−column,
and a *rising* one has one value of row+column. The *edges* are columns 1 and n.
"""

from typing import NamedTuple

from ..kernel.data import integer
from .language.facts import Always, AtMost, Exactly, Maximum, Placement, Theorem, Values, Ways
from .language.shapes import Block, Cliques, Groups, Span, moved, same_square, within
from .language.terms import (
    Term,
    attacks,
    column,
    column2,
    if_else,
    index,
    larger,
    m,
    n,
    row,
    row2,
    smaller,
)

_here, _there = (row, column), (row2, column2)
_falling, _rising = row - column, row + column
_same_falling, _same_rising = _falling == row2 - column2, _rising == row2 + column2
_LIGHT, _DARK = 0, 1
_half = (m + n) // 2

_both_even = (m % 2 == 0) & (n % 2 == 0)
_both_odd = (m % 2 == 1) & (n % 2 == 1)
_mixed = (m + n) % 2 == 1
_square = (m == n) & (n >= 2)
_odd_square = (m == n) & (n % 2 == 1) & (n >= 3)


def _coloured(colour: int) -> Term:
    return (row + column) % 2 == colour


# Diagonals

DIAGONALS = Theorem(
    "bishop",
    Always((abs(row - row2) == abs(column - column2)) == (_same_falling | _same_rising)),
)

_up, _down = smaller(row2, column2) - 1, smaller(m - row2, column2 - 1)
EDGE_COUNT = Theorem(
    "bishop",
    Exactly(1, _same_falling & ((column == 1) | (row == 1)), [Block(row2 - _up, column2 - _up)]),
    Exactly(1, _same_rising & ((column == 1) | (row == m)), [Block(row2 + _down, column2 - _down)]),
)

COLOURS = Theorem("bishop", Always(~attacks, given=_rising % 2 != (row2 + column2) % 2))


class _Direction(NamedTuple):
    label: Term
    every: Span
    example: tuple[Term, Term]  # a square on the diagonal whose label is `index`

    def span(self, colour: int) -> Span:
        first = self.every.first
        return Span(first + (first + colour) % 2, self.every.last, 2)

    def tally(self, colour: int, count: Term, when: Term) -> Values:
        span, where = self.span(colour), _coloured(colour)
        return Values(count, self.label, span, self.example, where=where, when=when)

    def cliques(self, colour: int) -> Cliques:
        return Cliques([(self.label, self.span(colour))])


_FALLING = _Direction(_falling, Span(1 - n, m - 1), (larger(1, 1 + index), larger(1, 1 - index)))
_RISING = _Direction(_rising, Span(2, m + n), (smaller(m, index - 1), larger(1, index - m)))

_CORNERS_LIGHT = Always(
    _coloured(_LIGHT),
    given=((row == 1) | (row == m)) & ((column == 1) | (column == n)),
    when=_both_odd,
)

DIAGONAL_COUNTS = Theorem(
    "bishop",
    *(Values(m + n - 1, way.label, way.every, way.example) for way in (_FALLING, _RISING)),
    _FALLING.tally(_DARK, _half, _both_even),
    _FALLING.tally(_LIGHT, _half - 1, _both_even),
    _RISING.tally(_LIGHT, _half, _both_even),
    _RISING.tally(_DARK, _half - 1, _both_even),
    *(
        way.tally(colour, (m + n - 1) // 2, _mixed)
        for way in (_FALLING, _RISING)
        for colour in (_LIGHT, _DARK)
    ),
    _CORNERS_LIGHT,
    *(
        way.tally(colour, count, _both_odd)
        for way in (_FALLING, _RISING)
        for colour, count in ((_LIGHT, _half), (_DARK, _half - 1))
    ),
)


# Upper bounds


def _by_colour(
    when: Term, light: tuple[Term, list[Cliques]], dark: tuple[Term, list[Cliques]], both: Term
) -> tuple[AtMost, AtMost, AtMost]:
    """A bound for each colour, and the bound for the board that their cliques give together."""
    return (
        AtMost(*light, where=_coloured(_LIGHT), when=when),
        AtMost(*dark, where=_coloured(_DARK), when=when),
        AtMost(both, light[1] + dark[1], when=when),
    )


_light, _dark = [_FALLING.cliques(_LIGHT)], [_RISING.cliques(_DARK)]
_EVEN = _by_colour(_both_even, (_half - 1, _light), (_half - 1, _dark), m + n - 2)
_MIXED = _by_colour(_mixed, ((m + n - 1) // 2, _light), ((m + n - 1) // 2, _dark), m + n - 1)
_ODD = _by_colour(_both_odd, (_half, _light), (_half - 1, _dark), m + n - 1)

# The first and last falling diagonals are single corners that attack, so they are one clique.
_far_corners = within([Block(1, n), Block(m, 1)])
_merged = [Cliques([(_falling, Span(3 - n, n - 3, 2))]), Cliques(where=_far_corners)]
_ODD_SQUARE = _by_colour(_odd_square, (n - 1, _merged), (n - 1, _dark), m + n - 2)

UPPER_EVEN = Theorem("bishop", *_EVEN)
UPPER_MIXED = Theorem("bishop", *_MIXED)
UPPER_ODD = Theorem("bishop", _CORNERS_LIGHT, *_ODD)
UPPER_ODD_SQUARE = Theorem(
    "bishop",
    Always(_same_falling == same_square(_here, _there), given=_far_corners, when=_odd_square),
    Always(
        _same_rising & _coloured(_LIGHT),
        given=_far_corners & moved(_far_corners, _there),
        when=_odd_square,
    ),
    *_ODD_SQUARE,
)


# Constructions, for m ≤ n. `construct` evaluates these very definitions.

_EDGES = [Block(Span(1, m), 1), Block(Span(1, m), n)]
_odd_rows, _even_rows = (m % 2 == 1) & (m < n), (m % 2 == 0) & (m < n)
_ODD_MIDDLE = Block((m + 1) // 2, Span((m + 3) // 2, n - (m + 1) // 2))
_middle_rows, _middle_columns = Span(m // 2, m // 2 + 1), Span(m // 2 + 2, n - m // 2 - 1)
_EVEN_MIDDLE = Block(_middle_rows, _middle_columns)
_ALTERNATING = Block(_middle_rows, Span(_middle_columns.first, _middle_columns.last, 2))

# By name. The first that applies to a board, or to its transpose, is the default.
CONSTRUCTIONS = {
    "square": Placement(2 * n - 2, [Block(Span(2, m), 1), Block(Span(2, m), n)], when=_square),
    "odd-rows": Placement(m + n - 1, [*_EDGES, _ODD_MIDDLE], when=_odd_rows),
    "even-alternating": Placement(m + n - 2, [*_EDGES, _ALTERNATING], when=_both_even & (m < n)),
    "even-row": Placement(
        m + n - 2, [*_EDGES, Block(_middle_rows.first, _middle_columns)], when=_both_even & (m < n)
    ),
    "mixed-alternating": Placement(
        m + n - 1, [*_EDGES, _ALTERNATING], when=_even_rows & (n % 2 == 1)
    ),
    "single-row": Placement(n, [Block(1, Span(1, n))], when=m == 1),
}


def _left_free(squares: Term, when: Term) -> Always:
    """The squares are off the edges, and no bishop on an edge attacks them."""
    on_edge = (column == 1) | (column == n)
    return Always(
        ~attacks & ~moved(on_edge, _there), given=on_edge & moved(squares, _there), when=when
    )


_in_odd_middle, _in_even_middle = within([_ODD_MIDDLE]), within([_EVEN_MIDDLE])
_spare, _wide = (row == 1) & (column == m + 1), (m >= 3) & (n > 2 * m)
MIDDLE = Theorem(
    "bishop",
    Placement(2 * m, _EDGES, when=m < n),
    _left_free(_in_odd_middle, _odd_rows),
    Exactly(n - m - 1, _in_odd_middle, [_ODD_MIDDLE], when=_odd_rows),
    _left_free(_in_even_middle, _even_rows),
    # Both counts are 0 when n = m+1: the middle may be empty.
    Exactly(2 * larger(0, n - m - 2), _in_even_middle, [_EVEN_MIDDLE], when=_even_rows),
    # Other squares may be unattacked too: here is one.
    _left_free(_spare, _wide),
    Always(~_in_odd_middle, given=_spare & (m % 2 == 1), when=_wide),
    Always(~_in_even_middle, given=_spare & (m % 2 == 0), when=_wide),
)

BUILD_SQUARE = Theorem("bishop", CONSTRUCTIONS["square"])
BUILD_ODD_ROWS = Theorem("bishop", CONSTRUCTIONS["odd-rows"])
BUILD_EVEN_ROW = Theorem("bishop", CONSTRUCTIONS["even-row"])
BUILD_EVEN_ALTERNATING = Theorem("bishop", CONSTRUCTIONS["even-alternating"])


def _middle_row(number: Term) -> tuple[Exactly, Exactly]:
    """How many squares of this row of the middle are full, and how many are empty."""
    placement = CONSTRUCTIONS["mixed-alternating"]
    first, last = _middle_columns.first, _middle_columns.last
    in_row, full = within([Block(number, _middle_columns)]), within(placement.blocks)
    when = placement.when & (n >= m + 3)
    return (
        Exactly((n - m - 1) // 2, in_row & full, [Block(number, Span(first, last, 2))], when=when),
        Exactly(
            (n - m - 3) // 2, in_row & ~full, [Block(number, Span(first + 1, last, 2))], when=when
        ),
    )


BUILD_MIXED_ALTERNATING = Theorem(
    "bishop",
    CONSTRUCTIONS["mixed-alternating"],
    *_middle_row(_middle_rows.first),
    *_middle_row(_middle_rows.last),
)


# The maximum

_K = if_else(_both_even | (m == n), m + n - 2, m + n - 1)
_UPPER = [bounds[-1] for bounds in (_EVEN, _MIXED, _ODD, _ODD_SQUARE)]
_LOWER = [*CONSTRUCTIONS.values(), *(upright.transposed() for upright in CONSTRUCTIONS.values())]

FORMULA = Theorem("bishop", Maximum(_K, _UPPER, _LOWER, when=(m > 1) | (n > 1)))
# The sources make no exception. This is false, and `counterexample` finds where.
FORMULA_AS_STATED = Theorem("bishop", Maximum(_K, _UPPER, _LOWER))


def formula(m: int, n: int) -> int:
    """K(m, n): m+n−2 if m and n are both even or are equal, and m+n−1 otherwise."""
    return _K.value({"m": integer(m, "m", 1), "n": integer(n, "n", 1)})


_SQUARE_MAXIMUM = Maximum(
    2 * n - 2, [_EVEN[-1], _ODD_SQUARE[-1]], [CONSTRUCTIONS["square"]], when=_square
)
SQUARE = Theorem("bishop", _SQUARE_MAXIMUM)


# The number of maximum placements on n×n. The rim splits into n−2 tilted rectangles, one through
# each inner square of row 1, and 2 pairs of opposite corners.

_back = n + 1 - index
_RECTANGLES = Groups(
    Span(2, n - 1),
    [(1, index), (index, 1), (n, _back), (_back, n)],
    room=2,
    locate=if_else((row == 1) | (column == 1), row + column - 1, 2 * n + 1 - row - column),
)
_CORNER_PAIRS = Groups(
    Span(1, 2),
    [(1, if_else(index == 1, 1, n)), (n, if_else(index == 1, n, 1))],
    room=1,
    locate=if_else(row == column, 1, 2),
)

# Number the diagonals from the centre, u falling and v rising. For an inner square let t be its
# abs(u). The 2n−2 diagonals with abs(u) ≤ t or abs(v) ≤ n−2−t cover the board, and a bishop
# there takes two of them: these are the others.
_v, _own_u, _own_v = _rising - n - 1, row2 - column2, row2 + column2 - n - 1
_t = abs(_own_u)
_OTHER_DIAGONALS = [
    Cliques([(_falling, Span(-_t, _own_u - 1))]),
    Cliques([(_falling, Span(_own_u + 1, _t))]),
    Cliques([(_v, Span(_t + 2 - n, _own_v - 1))]),
    Cliques([(_v, Span(_own_v + 1, n - 2 - _t))]),
]

SQUARE_COUNT = Theorem(
    "bishop",
    _SQUARE_MAXIMUM,
    Ways(2 * n - 2, 2, n, [_RECTANGLES, _CORNER_PAIRS], _OTHER_DIAGONALS, when=_square),
)
