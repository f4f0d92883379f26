"""Closed forms, as text for the kernel to confirm."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from fractions import Fraction
from math import gcd, lcm

from ...kernel.evidence.strip.laws import Law
from .recurrences import shortest_recurrence

LONGEST_SIMPLE = 600  # characters
MOST_TERMS = 1500  # that the search for a closed form may take
GREATEST_BASE = 1000


def rounded_form(law: Law, period: int, step: int, n: str) -> str:
    """For a(n) = a(n − period) + step: a rounded line, put right in some residue classes."""
    steady = range(law.steady, law.steady + period)
    if type(law[law.steady]) is bool:
        true = [size % period for size in steady if law[size]]
        return _in_classes(n, period, true) if 0 < len(true) < period else str(bool(true))
    values = {size: term for size in steady if (term := law[size]) is not None}
    if not values:
        return "None"
    factors = {1, gcd(step, *values.values()) or 1}
    text = min((_corrected_line(values, period, step, factor, n) for factor in factors), key=len)
    if len(values) < period:
        return f"{text} if {_in_classes(n, period, [size % period for size in values])} else None"
    return text


def _corrected_line(values: dict[int, int], period: int, step: int, factor: int, n: str) -> str:
    """factor × ⌊(times × n + plus) / over⌋, with the `plus` that is right most often."""
    times, over = Fraction(step, period * factor).as_integer_ratio()
    votes = Counter(
        value // factor * over - times * size + remainder
        for size, value in values.items()
        for remainder in range(over)
    )
    plus = min(votes, key=lambda plus: (-votes[plus], abs(plus)))
    text = _polynomial([plus, times], n)
    if over > 1:
        text = f"{_bracketed(text)}//{over}"
    if factor > 1:
        text = f"{factor}*({text})" if times else str(factor * plus)
    corrections = defaultdict(list)
    for size, value in values.items():
        if error := value - factor * ((times * size + plus) // over):
            corrections[error].append(size % period)
    for error, classes in sorted(corrections.items()):
        sign = "+" if error > 0 else "-"
        text += f" {sign} ({abs(error)} if {_in_classes(n, period, classes)} else 0)"
    return text


def exponential_form(law: Law, order: int, n: str) -> str | None:
    """In each residue class, a sum of polynomials times powers of integers, if that is short."""
    periods = {1, 2, 3, 4, 5, 6, *(p for p in range(1, law.spacing + 1) if law.spacing % p == 0)}
    found = []
    for period in sorted(p for p in periods if p * (2 * order + 2) <= MOST_TERMS):
        cases = defaultdict(list)
        for start in range(law.steady, law.steady + period):
            text = _in_class(law, range(start, start + period * (2 * order + 2), period), n)
            if text is None:
                break
            cases[text].append(start % period)
        else:
            *tested, (last, _) = sorted(cases.items(), key=lambda case: min(case[1]))
            tests = (f"{text} if {_in_classes(n, period, at)} else " for text, at in tested)
            found.append("".join(tests) + last)
    return min((text for text in found if len(text) <= LONGEST_SIMPLE), key=len, default=None)


def _in_class(law: Law, sizes: range, n: str) -> str | None:
    terms = [term for size in sizes if (term := law[size]) is not None]
    if len(terms) < len(sizes):
        return None if terms else "None"
    roots = _integer_roots(shortest_recurrence(terms))
    if roots is None or any(-root in roots for root in roots):  # twice the period reads better
        return None
    basis = [(root, power) for root in sorted(roots, reverse=True) for power in range(roots[root])]
    equations = [
        [*(Fraction(size**power * root ** (size // sizes.step)) for root, power in basis), term]
        for size, term in zip(sizes, map(Fraction, terms[: len(basis)]), strict=False)
    ]
    solution = _solved(equations)
    over = lcm(*(each.denominator for each in solution))
    exponent = n if sizes.step == 1 else f"({n}//{sizes.step})"
    parts = []
    for root in sorted(roots, reverse=True):
        pairs = zip(basis, solution, strict=True)
        part = _polynomial([int(c * over) for (base, _), c in pairs if base == root], n)
        if root != 1:
            power = f"{root}**{exponent}" if root > 0 else f"({root})**{exponent}"
            part = {"1": power, "-1": f"-{power}"}.get(part, f"{_bracketed(part)}*{power}")
        parts.append(part)
    text = " + ".join(parts).replace("+ -", "- ") or "0"
    return f"{_bracketed(text)}/{over}" if over > 1 else text


def _integer_roots(recurrence: Sequence[int]) -> Counter[int] | None:
    """Of its characteristic polynomial, if they are all small integers."""
    polynomial, roots = [1, *(-each for each in recurrence)], Counter[int]()
    for size in range(1, GREATEST_BASE + 1):
        for root in (size, -size):
            while len(polynomial) > 1 and polynomial[-1] % root == 0:
                quotient = [polynomial[0]]
                for coefficient in polynomial[1:]:
                    quotient.append(coefficient + root * quotient[-1])
                if quotient.pop():
                    break
                polynomial = quotient
                roots[root] += 1
    return roots if len(polynomial) == 1 else None


def _solved(rows: list[list[Fraction]]) -> list[Fraction]:
    """Gauss–Jordan elimination, on a regular system whose rows end in their right sides."""
    for at in range(len(rows)):
        rows[at:] = sorted(rows[at:], key=lambda row: row[at] == 0)
        pivot = [entry / rows[at][at] for entry in rows[at]]
        rows = [[a - row[at] * b for a, b in zip(row, pivot, strict=True)] for row in rows]
        rows[at] = pivot
    return [row[-1] for row in rows]


def _polynomial(coefficients: Sequence[int], n: str) -> str:
    """The coefficients start with the constant."""
    terms = []
    for power, times in reversed(list(enumerate(coefficients))):
        monomial = n if power == 1 else f"{n}**{power}"
        if times and power == 0:
            terms.append(str(times))
        elif times:
            terms.append({1: monomial, -1: f"-{monomial}"}.get(times, f"{times}*{monomial}"))
    return " + ".join(terms).replace("+ -", "- ") or "0"


def _bracketed(text: str) -> str:
    return f"({text})" if " " in text else text


def _in_classes(n: str, period: int, classes: Sequence[int]) -> str:
    """The test that n is in one of these residue classes, with the least modulus that will do."""
    for modulus in range(1, period + 1):
        fewer = sorted({each % modulus for each in classes})
        if period % modulus == 0 and len(fewer) * (period // modulus) == len(classes):
            break
    return (
        f"{n} % {modulus} == {fewer[0]}"
        if len(fewer) == 1
        else f"{n} % {modulus} in {tuple(fewer)}"
    )
