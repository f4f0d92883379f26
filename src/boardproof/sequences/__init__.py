"""Sequences and tables of answers, and their b-files."""
