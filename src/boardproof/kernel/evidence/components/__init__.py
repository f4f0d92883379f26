"""Counting the solutions of clauses by branching, with each independent component counted once.

This is component caching, as in model counters. It suits sparse graphs, which a few decisions
cut into pieces, where a sweep would have too wide a frontier.
"""
