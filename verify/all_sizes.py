"""Bishops, queens and kings on every board size, with m and n symbolic and unbounded.

The theorems are stated in `boardproof.theorems.library`, beside the constructions that
`boardproof construct` evaluates. K(m,n) is m+n−2 when m and n are both even or m = n, and m+n−1
otherwise. The *edges* are columns 1 and n.
"""

from boardproof import Claim, run_claims
from boardproof.theorems import bishops
from boardproof.theorems.library import kings, queens

D = "Dudeney 299"
R = "How many bishops fit on an m×n board?"
W = "In how many ways can 14 bishops stand?"

CLAIMS = [
    # As many rows apart as columns: the same row−column, or the same row+column.
    Claim("all.diagonals", bishops.DIAGONALS, True, source=W),
    # Each diagonal meets column 1 and row 1 (or row m) in exactly one square.
    Claim("all.edge-count", bishops.EDGE_COUNT, True, source=R),
    # Bishops on different colours never attack each other.
    Claim("all.colours", bishops.COLOURS, True, source=R),
    # Each direction has m+n−1 diagonals, shared between the colours by parity.
    Claim("all.diagonal-counts", bishops.DIAGONAL_COUNTS, True, source=R),
    # Both even: at most (m+n)/2−1 a colour, so m+n−2.
    Claim("all.upper-even", bishops.UPPER_EVEN, True, source=R),
    # Mixed parity: at most (m+n−1)/2 a colour, so m+n−1.
    Claim("all.upper-mixed", bishops.UPPER_MIXED, True, source=R),
    # Both odd: at most (m+n)/2 on the corner colour and one fewer on the other, so m+n−1.
    Claim("all.upper-odd", bishops.UPPER_ODD, True, source=R),
    # m = n odd, n ≥ 3: two corners are whole diagonals of one direction and share a diagonal of
    # the other (the source names the same direction twice), so m+n−2.
    Claim("all.upper-odd-square", bishops.UPPER_ODD_SQUARE, True, source=R),
    # m < n: the edges do not attack each other, and leave a middle unattacked.
    Claim("all.middle", bishops.MIDDLE, True, source=R),
    # m = n ≥ 2: the edges without the two top corners are 2n−2.
    Claim("all.build-square", bishops.BUILD_SQUARE, True, source=f"{D}; {R}"),
    # m odd, m < n: the edges and the whole middle are m+n−1.
    Claim("all.build-odd-rows", bishops.BUILD_ODD_ROWS, True, source=R),
    # Both even, m < n: the edges and one row of the middle are m+n−2.
    Claim("all.build-even-row", bishops.BUILD_EVEN_ROW, True, source=R),
    # Both even, m < n: the edges and every other column of the middle are m+n−2.
    Claim("all.build-even-alternating", bishops.BUILD_EVEN_ALTERNATING, True, source=R),
    # m even, n odd, m < n: the same squares are m+n−1.
    Claim("all.build-mixed-alternating", bishops.BUILD_MIXED_ALTERNATING, True, source=R),
    # The maximum is K(m,n) on every board but 1×1.
    Claim("all.formula", bishops.FORMULA, True, source=R),
    # The maximum on n×n is 2n−2, for n ≥ 2.
    Claim("all.square", bishops.SQUARE, True, source=D),
    # It is reached in exactly 2ⁿ ways.
    Claim("all.square-count", bishops.SQUARE_COUNT, True, source=D),
    # n non-attacking queens fit on n×n, and no more, for n ≥ 4.
    Claim("all.queens", queens.SQUARE, True, source="The n queens problem"),
    # The fewest kings that occupy or attack every square of m×n are ⌈m/3⌉·⌈n/3⌉.
    Claim("all.kings-dominate", kings.DOMINATION, True, source="King domination"),
]

if __name__ == "__main__":
    raise SystemExit(run_claims(CLAIMS))
