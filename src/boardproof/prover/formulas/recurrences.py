"""The shortest linear recurrence of a sequence of integers, by the Berlekamp–Massey algorithm."""

from collections.abc import Iterable, Sequence
from operator import mul

from ...kernel.errors import OverLimit

MERSENNE_EXPONENTS = (61, 127, 521, 1279, 2203, 4423, 9689)
SPARE_TERMS = 4  # that a recurrence must predict before it is believed


class Fit:
    """The shortest recurrence, modulo a prime, of the terms so far."""

    def __init__(self, prime: int) -> None:
        self.prime, self.order = prime, 0
        self.terms: list[int] = []
        self._polynomial = [1]
        # The polynomial before the order last grew, the error that it made, and how long ago.
        self._previous, self._error, self._age = [1], 1, 1

    def add(self, term: int) -> None:
        self.terms.append(term % self.prime)
        old, prime = self._polynomial, self.prime
        error = sum(map(mul, old, reversed(self.terms))) % prime
        if error:
            times = error * pow(self._error, -1, prime) % prime
            new = old + [0] * (self._age + len(self._previous) - len(old))
            for index, coefficient in enumerate(self._previous, self._age):
                new[index] = (new[index] - times * coefficient) % prime
            self._polynomial = new
            if 2 * self.order < len(self.terms):
                self.order = len(self.terms) - self.order
                self._previous, self._error, self._age = old, error, 0
        self._age += 1

    def coefficients(self) -> list[int]:
        """Each as the integer that is nearest to 0."""
        half, padded = self.prime // 2, self._polynomial[1:] + [0] * self.order
        return [(half - each) % self.prime - half for each in padded[: self.order]]


def shortest_recurrence(terms: Sequence[int]) -> list[int]:
    """The c for which a(n) = Σ c[i − 1] × a(n − i). There must be twice as many terms as it has."""
    for exponent in MERSENNE_EXPONENTS:
        fit = Fit(2**exponent - 1)
        for term in terms:
            fit.add(term)
        found = fit.coefficients()
        later = range(len(found), len(terms))
        if all(terms[n] == sum(map(mul, found, reversed(terms[:n]))) for n in later):
            return found
    raise OverLimit("the recurrence's coefficients are too great to find", "bits")


def recurrence_of(sequence: Iterable[int]) -> list[int]:
    """The same, taking terms until it is very likely that they are enough."""
    fit, terms = Fit(2 ** MERSENNE_EXPONENTS[0] - 1), []
    for term in sequence:
        terms.append(term)
        fit.add(term)
        if len(terms) >= 2 * fit.order + SPARE_TERMS:
            break
    return shortest_recurrence(terms)
