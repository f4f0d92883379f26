"""The answers on a board with one free side, for every length.

`docs/specification/strips.md` has the argument. A glossary:

strip      A problem whose board has one side, its *axis*, that grows with n (`family`).
column     A slice across the axis, or two if folded, with its choices and demands (`columns`).
reach      A bound on how many columns apart the squares that one constraint reads are (`locality`).
demand     A Boolean formula that the undecided variables must satisfy (`demands`).
state      The demands that are open between two decisions (`states`).
automaton  The states of a head, of a loop that may be repeated, and of a tail (`automaton`).
vector     For each state, the least cost of finishing, and the number of ways (`vectors`).
law        The first terms, and a linear recurrence that gives all the others (`laws`).
"""
