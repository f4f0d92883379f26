"""A checked formula as a person would write it, in text or in LaTeX."""

from collections.abc import Sequence
from itertools import count
from typing import NamedTuple

from ..kernel.certificate.findings import Finding
from ..kernel.certificate.formulas import Relation, generating_function, relation_of, term_in_words
from ..kernel.data import Json
from ..kernel.statement.words import listed
from .formula_notation import TEXT, Notation
from .marks import Marks


class Theorem(NamedTuple):
    """Each field is mathematics in one notation, or is empty."""

    closed_form: str  # with its range and exceptions
    relation: str  # the period or the recurrence, with its range
    terms: str  # those before the relation starts
    generating_function: str

    def lines(self) -> list[str]:
        return [line for line in self if line]


def theorem(answer: Json, variable: str, notation: Notation = TEXT) -> Theorem:
    n, words, first, terms = (
        notation.name(variable),
        notation.words,
        answer["first"],
        answer["terms"],
    )
    relation = _relation(relation_of(answer), n, notation)
    start = notation.at_least(n, first + len(terms))
    return Theorem(
        _closed_form(answer, variable, notation) if "closed_form" in answer else "",
        f"a({n}) = {relation}{words(' for ')}{start}",
        _first_terms(first, terms, notation),
        _generating_function(answer, n, notation),
    )


def _closed_form(answer: Json, variable: str, notation: Notation) -> str:
    """A run of exceptions at the very start raises the range instead."""
    n, words = notation.name(variable), notation.words
    first, exceptions = answer["first"], dict(answer["exceptions"])
    right = next(size for size in count(first) if size not in exceptions)
    if right - first > 1 or len(exceptions) == right - first:
        first, exceptions = right, {size: term for size, term in exceptions.items() if size > right}
    formula = notation.cases(answer["closed_form"])
    joint = ", for " if words(" if ") in formula else " for "
    said = f"a({n}) = {formula}{words(joint)}{notation.at_least(n, first)}"
    if exceptions:
        values = (f"a({size}) = {_term(term, notation)}" for size, term in exceptions.items())
        said += words(", except that ") + listed(values).replace(" and ", words(" and "))
    return said


def _term(term: Json, notation: Notation) -> str:
    return str(term) if type(term) is int else notation.words(term_in_words(term))


def _first_terms(first: int, terms: Sequence[Json], notation: Notation) -> str:
    if not terms:
        return ""
    names = [f"a({size})" for size in range(first, first + len(terms))]
    if len(names) > 3:
        names[1:-1] = [notation.dots]
    return f"{', '.join(names)} = {', '.join(_term(term, notation) for term in terms)}"


def _relation(relation: Relation, n: str, notation: Notation) -> str:
    earlier = [f"a({n} {notation.minus} {i})" for i in range(1, len(relation.coefficients) + 1)]
    return notation.sum([*relation.coefficients, relation.step], [*earlier, ""])


def _generating_function(answer: Json, n: str, notation: Notation) -> str:
    found = generating_function(answer)
    if found is None:
        return ""
    x = "z" if n == "x" else "x"

    def polynomial(coefficients: Sequence[int]) -> str:
        powers = ["", x, *(notation.power(x, str(k)) for k in range(2, len(coefficients)))]
        return notation.sum(coefficients, powers[: len(coefficients)])

    numerator, denominator = map(polynomial, found)
    if relation_of(answer).step:  # the denominator, in its two factors
        line, cycle = polynomial([1, -1]), polynomial([1, *[0] * (answer["period"] - 1), -1])
        denominator = notation.power(f"({line})", "2") if line == cycle else f"({line})({cycle})"
    series = f"{notation.sigma} a({n}) {notation.power(x, n)}"
    return (
        f"{series} = {numerator if denominator == '1' else notation.over(numerator, denominator)}"
    )


def lines_of(finding: Finding) -> list[str]:
    """The formula that a finding proves, as text, or nothing if it is about one board."""
    if finding.question["ask"] != "formula":
        return []
    return theorem(finding.answer, finding.question.get("for", "n")).lines()


def with_pattern(finding: Finding, marks: Marks) -> Marks:
    """The marks of a formula's example, with the columns that repeat."""
    if finding.question["ask"] != "formula" or finding.evidence.example is None:
        return marks
    axis, first, last = finding.evidence.example["repeats"]
    repeated = range(first, last + 1)
    cells = (cell for cell in finding.model.board.squares if _coordinate(cell, axis) in repeated)
    return marks._replace(cells=frozenset(cells), meaning="the pattern that repeats")


def pattern_in_words(finding: Finding) -> str:
    """A caption for a formula's example."""
    example = finding.evidence.example
    axis, first, last = example["repeats"]
    noun = ("row", "column")[axis - 1] if finding.model.board.flat else "slice"
    part = f"{noun} {first} repeats" if first == last else f"{noun}s {first} to {last} repeat"
    return f"{finding.question.get('for', 'n')} = {example['n']}: {part}"


def _coordinate(cell: tuple[int, ...], axis: int) -> int:
    return cell[axis - 1] if 1 <= axis <= len(cell) else 0
