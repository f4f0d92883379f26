"""Backtracking over bit sets, which tallies a model's solutions.

`docs/specification/search.md` has the proofs. A glossary:

site      A placement variable's place in the order, and so its bit in a set of sites.
barred    Of a variable: some row makes it false by itself. It has no bit in the tables.
node      The solutions that have all the *chosen* sites, and others only from the *free* ones.
depth     The number of chosen sites.
cap       The row "at most k of these sites". Two sites *clash* if they share a cap of 1.
need      The row "at least k of these sites", perhaps only if its *trigger* is chosen.
          It is *open* if it is in force and not yet met.
room      The number of pieces that may still be placed.
circuit   The rows of no special shape, with the gates that they depend on.
case      A leaf of the evidence's tree. Cases are searched independently.
visit     Narrowing a node's free sites, and then tallying it or choosing its branches.
"""
