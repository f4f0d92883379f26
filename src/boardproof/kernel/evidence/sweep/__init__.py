"""Tallying the solutions of rows exactly, one variable at a time, in a table of states."""
