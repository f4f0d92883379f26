"""Integer programs: presolve, cuts, linear relaxations, branching and local search."""
