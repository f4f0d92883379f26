"""A table as one sequence, in the orders in which the OEIS reads one."""

from collections.abc import Iterator
from itertools import count, takewhile

from ..formats.tables import coefficients
from .terms import Term

Numbered = dict[int, tuple[int | None, Term]]  # by a b-file's index: a value, and what proves it


def numbered(terms: list[Term], order: str) -> Numbered:
    """From the first row's index, up to the first term that is missing or undecided."""
    in_order = terms if order == "rows" else _by_antidiagonals(terms, order == "antidiagonals-up")
    flat = [
        (value, term)
        for term in takewhile(lambda term: term.status == "proved", in_order)
        for value in (coefficients(term.answer) if type(term.answer) is list else [term.answer])
    ]
    return dict(enumerate(flat, terms[0].indices[0]))


def _by_antidiagonals(terms: list[Term], upward: bool) -> Iterator[Term]:
    cells = {term.indices: term for term in terms}
    top, left = terms[0].indices
    for total in count():
        downs = range(total + 1)
        for down in reversed(downs) if upward else downs:
            cell = top + down, left + total - down
            if cell not in cells:
                return
            yield cells[cell]
