"""Brute force for the whole statement language. It imports nothing from boardproof.

A placement is a frozenset of (kind's name, coordinates), where a tile or a move has a sorted
tuple of coordinates. Statements must be well formed.
"""

from .format_2 import Format2
from .format_3 import Format3, Sites, random_route_problem, random_tile_problem
from .generate import random_fact, random_measure, random_problem, random_question
from .questions import NotInvariant, answer, classes, is_true, solutions
from .rules import Puzzle, TooLarge

__all__ = [
    "Format2",
    "Format3",
    "NotInvariant",
    "Puzzle",
    "Sites",
    "TooLarge",
    "answer",
    "classes",
    "is_true",
    "random_fact",
    "random_measure",
    "random_problem",
    "random_question",
    "random_route_problem",
    "random_tile_problem",
    "solutions",
]
