from boardproof.theorems import AtMost, Block, Cliques, Maximum, Placement, Span, Theorem
from boardproof.theorems import column, counterexample, m, n, row, smaller

by_rows = AtMost(m, [Cliques([(row, Span(1, m))])])
by_columns = AtMost(n, [Cliques([(column, Span(1, n))])])
side = smaller(m, n)
diagonal = Placement(side, [Block(rows=Span(1, side), columns=row)])

ROOKS = Theorem("rook", Maximum(side, upper=[by_rows, by_columns], lower=[diagonal]))
print(ROOKS)
# The pieces are rooks. On every m×n board: the maximum number of non-attacking rooks is min(m, n).

high, wide = (m + 1) // 2, (n + 1) // 2
boxes = Cliques([((row + 1) // 2, Span(1, high)), ((column + 1) // 2, Span(1, wide))])
grid = Placement(high * wide, [Block(Span(1, m, step=2), Span(1, n, step=2))])

KINGS = Theorem("king", Maximum(high * wide, [AtMost(high * wide, [boxes])], [grid]))
print(counterexample(KINGS))
# None

print(counterexample(Theorem("rook", Maximum(m, [by_rows, by_columns], [diagonal]))))
# {'m': 2, 'n': 1}

from boardproof.theorems import AtLeast, Dominating, Minimum, if_else

third, first = (n + 2) // 3, if_else(n % 3 == 1, 1, 2)
nearest = (1, column + 1 - (column + 1 - first) % 3)
placed = Dominating(third, [Block(1, Span(first, n, step=3))], by=nearest)
packed = AtLeast(third, [Block(1, Span(1, n, step=3))])

print(counterexample(Theorem("king", Minimum(third, [placed], [packed], when=m == 1))))
# None

from boardproof.theorems import Groups, Ways, column2, index

odd_columns = Groups(Span(1, n, step=2), [(1, index), (2, index)], room=1, locate=column)
left = Cliques([((column + 1) // 2, Span(1, column2 // 2 - 1))])
right = Cliques([(column // 2, Span(column2 // 2 + 1, n // 2))])
count = Ways(wide, 2, wide, [odd_columns], [left, right], when=(m == 2) & (n % 2 == 1))

print(counterexample(Theorem("king", count)))
# None
