"""The evidence of a search."""

from collections.abc import Sequence
from typing import NamedTuple

from ...data import Json, fields, integer, integers, items, name
from ...folder import File, file_name


class Search(NamedTuple):
    """The names of the fields are the keys in a certificate."""

    steps: File
    rows: Sequence[int]  # the ids of derived rows, by which it prunes
    symmetries: Sequence[Sequence[Sequence[int]]]  # each a permutation of squares, and one of kinds
    tree: Sequence[int]  # in prefix order: a variable to branch on, or 0 for a case
    # The rest is advice, which bears on the time that a check takes and not on its verdict.
    order: Sequence[int]
    bounds: Sequence[str]
    early: int
    visits: Sequence[int]  # of each case

    def files(self) -> list[File]:
        return [self.steps]


def read_search(spec: Json) -> Search:
    fields(spec, "search", " ".join(Search._fields))
    return Search(
        steps=file_name(spec["steps"]),
        rows=integers(spec["rows"], "rows"),
        symmetries=[
            [integers(*permutation) for permutation in items(*element)]
            for element in items(spec["symmetries"], "symmetries")
        ],
        tree=integers(spec["tree"], "tree"),
        order=integers(spec["order"], "order"),
        bounds=[name(*item) for item in items(spec["bounds"], "bounds")],
        early=integer(spec["early"], "early", 0),
        visits=[integer(*item, 1) for item in items(spec["visits"], "visits")],
    )
