"""Choosing how to sweep: the order of the variables, and the prices that prune."""
