"""The statement language: what a problem and a question mean, as 0-1 rows and in English.

A function that reads part of a statement returns its meaning and its words together, so that
the two can be compared by eye. It checks its input as it goes. Start at `problem.ground`.

cell        A place in the board's frame, named by its coordinates.
square      A cell that is not a wall, or a vertex of a graph. Squares are numbered from 0.
selector    A set of squares, such as "rim". A *family* is a list of such sets, such as the rows.
kind        A sort of piece, a shape of tile, or a route.
site        A kind on the squares that one of its pieces, tiles or moves would cover.
placement   A set of sites. Each site has a 0-1 *placement variable*.
literal     A variable, or its negative for "not".
row         A linear constraint on literals. (A row of the board is always called that.)
gate        A further variable that is true exactly when a row of its own holds.
connection  A constraint that some nodes form one component. Its *circuit* says so by gates.
model       The variables, rows, gates and connections of one problem. *Grounding* makes it.
condition   A statement about one square, grounded as a literal for each square.
measure     A number that each placement has, grounded as a weighted sum of literals.
range       The values that a count may take.
clique      Squares of which any two attack each other: a rider's line, or the ends of a leap.
"""
