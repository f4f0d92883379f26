"""The statement language: what a problem and a question mean, as 0-1 rows and in English.

A function that reads part of a statement returns its meaning and its words together, so that
the two can be compared by eye. It checks its input as it goes.
"""
