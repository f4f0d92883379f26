"""The kinds of evidence. The prover builds these, and `reading` makes them from a certificate."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ..data import Json
from ..folder import File
from .components.evidence import Components
from .refutation import Refutation
from .search.evidence import Search
from .sweep.evidence import Sweep


class Factor(NamedTuple):
    variables: Sequence[int]  # its share of the placement variables
    counting: "Counting"


class Product(NamedTuple):
    """The model falls into independent parts, whose tallies multiply."""

    factors: Sequence[Factor]


class Best(NamedTuple):
    """The greatest entry of a tally: a bound, and a count of the solutions that reach it."""

    value: int
    bound: "Emptiness"
    reaching: "Counting"


class Burnside(NamedTuple):
    """For each element of the question's group, a count of the solutions that it fixes."""

    fixed: Sequence["Counting"]


Counting = Search | Sweep | Components | Product | Best  # it gives a tally of a model's solutions
Emptiness = Refutation | Counting  # it can show that a model has none


class Evidence(NamedTuple):
    """For one question. Which of the fields it must have depends on what is asked."""

    witness: Json = None  # a placement, as a problem writes one
    impossible: Emptiness | None = None  # there is no placement of the sort asked about
    bound: Emptiness | None = None  # none is better than the witness
    counted: Refutation | Counting | Burnside | None = None  # a refutation lists the placements
    tally: Counting | Burnside | None = None  # of all placements, by the question's measure


class Uniqueness(NamedTuple):
    first: Evidence  # for a solution
    second: Evidence | None = None  # for one outside its class


def proofs_in(evidence: object) -> Iterator[Refutation | Search | Sweep | Components]:
    """What some evidence is built from, but for the kinds that only combine others."""
    match evidence:
        case Refutation() | Search() | Sweep() | Components():
            yield evidence
            return
        case Product(factors):
            inner: Sequence[object] = [factor.counting for factor in factors]
        case Best(_, bound, reaching):
            inner = [bound, reaching]
        case Burnside(fixed):
            inner = fixed
        case Evidence(_, impossible, bound, counted, tally):
            inner = [impossible, bound, counted, tally]
        case Uniqueness(first, second):
            inner = [first, second]
        case _:
            return
    for each in inner:
        yield from proofs_in(each)


def files_in(evidence: object) -> list[File]:
    return [file for proof in proofs_in(evidence) for file in proof.files()]
