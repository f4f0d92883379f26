"""Expressions in n, such as (6*n+8)//5: their values, and how many terms determine one.

The syntax is Python's, but nothing is ever run, and `/` is exact.
"""

import ast
import operator
import warnings
from collections.abc import Callable
from fractions import Fraction
from functools import reduce
from math import ceil, floor, lcm
from typing import Any, NamedTuple

from ..data import Json, shown, unexpected
from ..errors import BadInput
from ..limits import Limits

LONGEST = 4000  # characters
HIGHEST_POWER = 100
Value = Fraction | None  # None is the optimum where there is no placement
OPERATORS: dict[type[ast.AST], Callable[..., Any]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.FloorDiv: operator.floordiv,
    ast.Mod: operator.mod,
    ast.Pow: operator.pow,
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
}
FUNCTIONS: dict[str, Callable[..., Any]] = {"floor": floor, "ceil": ceil, "abs": abs}
GRAMMAR = (
    "use whole numbers, + - * / // % **, brackets, floor, ceil, abs, min, max, comparisons,"
    ' and "A if TEST else B"'
)


class Form(NamedTuple):
    """From `start` on, and in each residue class modulo `period`, an expression is always None,
    or obeys a linear recurrence of at most this `order`.

    If it has a `denominator`, it is there P(n) / denominator, for a polynomial P of degree less
    than `order`, whose coefficients are integers with sizes that add up to at most `height`.
    """

    start: int
    period: int
    order: int
    denominator: int  # or 0, if it has powers such as 2**n
    height: int


class Expression:
    def __init__(self, text: Json, name: str, limits: Limits) -> None:
        if type(text) is not str or len(text) > LONGEST:
            raise unexpected(text, "formula", f"an expression of at most {LONGEST} characters")
        self.name, self.limits, self.where = name, limits, f"in {shown(text)}"
        try:
            with warnings.catch_warnings(action="ignore"):
                self.tree = ast.parse(text.strip(), mode="eval").body
            self.form = self._form(self.tree)
        except (SyntaxError, ValueError, MemoryError, RecursionError):
            raise BadInput(f"{shown(text)} is not an expression; {GRAMMAR}") from None

    def __getitem__(self, n: int) -> Value:
        return self._value(self.tree, n)

    def _value(self, node: ast.expr, n: int) -> Value:
        match node:
            case ast.Constant(value=None):
                return None
            case ast.IfExp(test=test, body=body, orelse=otherwise):
                return self._value(body if self._number(test, n) else otherwise, n)
        return self._number(node, n)

    def _number(self, node: ast.expr, n: int) -> Fraction:
        """`_form` has refused any other sort of node."""

        def of(*nodes: ast.expr) -> list[Fraction]:
            return [self._number(inner, n) for inner in nodes]

        match node:
            case ast.Constant(value=int(number)):
                return Fraction(number)
            case ast.Name():
                return Fraction(n)
            case ast.UnaryOp(operand=operand):
                return -self._number(operand, n)
            case ast.IfExp(test=test, body=body, orelse=otherwise):
                return self._number(body if self._number(test, n) else otherwise, n)
            case ast.Call(func=ast.Name(id="min" | "max" as name), args=args):
                return min(of(*args)) if name == "min" else max(of(*args))
            case ast.Call(func=ast.Name(id=name), args=args):
                return Fraction(FUNCTIONS[name](*of(*args)))
            case ast.BoolOp(op=sign, values=tests):
                return Fraction(any(of(*tests)) if isinstance(sign, ast.Or) else all(of(*tests)))
            case ast.Compare(left=left, comparators=[ast.Tuple(elts=members)]):
                return Fraction(self._number(left, n) in of(*members))
            case ast.Compare(left=left, ops=[sign], comparators=[right]):
                return self._applied(sign, *of(left, right))
            case ast.BinOp(left=left, op=sign, right=right):
                return self._applied(sign, *of(left, right))
        raise BadInput(f"{self.where}: None is not a number")

    def _applied(self, sign: ast.AST, left: Fraction, right: Fraction) -> Fraction:
        if isinstance(sign, ast.Pow):
            if right.denominator != 1:
                raise BadInput(f"{self.where}: a power must be a whole number")
            bits = (abs(left.numerator) * left.denominator).bit_length() - 1
            self.limits.require("bits", bits * abs(right.numerator) // 16, f"{self.where}: a power")
        try:
            return Fraction(OPERATORS[type(sign)](left, right))
        except ZeroDivisionError:
            raise BadInput(f"{self.where}: division by zero") from None

    def _form(self, node: ast.expr) -> Form:
        of = self._form
        match node:
            case ast.Constant(value=None):
                return _constant(Fraction(0))
            case ast.Constant(value=int(number)):
                return _constant(Fraction(number))
            case ast.Name(id=self.name):
                return Form(0, 1, 2, 1, 1)
            case ast.Name(id=other):
                raise BadInput(f"{self.where}: the variable is {self.name}, not {shown(other)}")
            case ast.UnaryOp(op=ast.USub(), operand=operand):
                return of(operand)
            case ast.IfExp(test=test, body=body, orelse=otherwise):
                return _sum(self._sign(of(test)), of(body), of(otherwise))
            case ast.Call(func=ast.Name(id="floor" | "ceil"), args=[operand], keywords=[]):
                return self._rounded(of(operand))
            case ast.Call(func=ast.Name(id="abs"), args=[operand], keywords=[]):
                form = of(operand)
                return _sum(self._sign(form), form)
            case ast.Call(func=ast.Name(id="min" | "max"), args=[_, *_] as args, keywords=[]):
                any_of_them = _sum(*map(of, args))
                return _sum(self._sign(any_of_them), any_of_them)
            case ast.BoolOp(values=tests):
                return self._sign(_sum(*map(of, tests)))
            case ast.Compare(left=left, ops=[ast.In()], comparators=[ast.Tuple(elts=members)]):
                return self._sign(_sum(of(left), *map(of, members)))
            case ast.Compare(left=left, ops=[sign], comparators=[right]) if type(sign) in OPERATORS:
                return self._sign(_sum(of(left), of(right)))
            case ast.BinOp(left=left, op=ast.Add() | ast.Sub(), right=right):
                return _sum(of(left), of(right))
            case ast.BinOp(left=left, op=ast.Mult(), right=right):
                return _product(of(left), of(right))
            case ast.BinOp(
                left=left, op=ast.Div() | ast.FloorDiv() | ast.Mod() as sign, right=right
            ):
                return self._divided(of(left), sign, self._fixed(right, "a divisor"))
            case ast.BinOp(left=left, op=ast.Pow(), right=right):
                return self._power(left, right)
        raise BadInput(f"{self.where}: {GRAMMAR}")

    def _fixed(self, node: ast.expr, what: str) -> Fraction:
        self._form(node)
        if self._varies(node):
            raise BadInput(f"{self.where}: {what} must not depend on {self.name}")
        return self._number(node, 0)

    def _varies(self, node: ast.expr) -> bool:
        return any(isinstance(each, ast.Name) and each.id == self.name for each in ast.walk(node))

    def _divided(self, form: Form, sign: ast.operator, divisor: Fraction) -> Form:
        quotient = _product(form, _constant(self._applied(ast.Div(), Fraction(1), divisor)))
        if isinstance(sign, ast.Div):
            return quotient
        rounded = self._rounded(quotient)
        if isinstance(sign, ast.FloorDiv):
            return rounded
        denominator = form.denominator * divisor.denominator
        return rounded._replace(
            order=1, denominator=denominator, height=ceil(abs(divisor) * denominator)
        )

    def _power(self, base: ast.expr, exponent: ast.expr) -> Form:
        if not self._varies(exponent):
            times = self._fixed(exponent, "a power")
            if times.denominator != 1 or not 0 <= times <= HIGHEST_POWER:
                raise BadInput(f"{self.where}: a fixed power goes from 0 to {HIGHEST_POWER}")
            return reduce(
                self._small_product, [self._form(base)] * int(times), _constant(Fraction(1))
            )
        ratio, form = self._fixed(base, "the base of such a power"), self._form(exponent)
        if not form.denominator or form.order > 2 or ratio == 0:
            raise BadInput(f"{self.where}: such a power needs a linear exponent and a base not 0")
        if ratio == -1:
            return self._divided(form, ast.Mod(), Fraction(2))
        return Form(form.start, form.period, 1, 0, 0)

    def _small_product(self, one: Form, other: Form) -> Form:
        form = _product(one, other)
        self.limits.require("bits", max(form).bit_length(), f"{self.where}: a power")
        return form

    def _rounded(self, form: Form) -> Form:
        """P(n) modulo the denominator has that period, and is all that rounding changes."""
        self._require_polynomial(form)
        period = lcm(form.period, form.denominator)
        return form._replace(period=period, height=form.height + form.denominator)

    def _sign(self, form: Form) -> Form:
        """Of a test that depends only on such signs. No root of P is greater than its height."""
        self._require_polynomial(form)
        start = form.start if form.order == 1 else max(form.start, form.height + 1)
        return Form(start, form.period, 1, 1, 1)

    def _require_polynomial(self, form: Form) -> None:
        if not form.denominator:
            raise BadInput(
                f"{self.where}: a power such as 2**{self.name} cannot be rounded or compared;"
                " divide it exactly, with /"
            )


def _constant(value: Fraction) -> Form:
    return Form(0, 1, 1, value.denominator, abs(value.numerator))


def _sum(*forms: Form) -> Form:
    """It is also the form of any one of them, and of any of their differences."""
    start, period = max(form.start for form in forms), lcm(*(form.period for form in forms))
    denominator = lcm(*(form.denominator for form in forms))
    if not denominator:
        return Form(start, period, sum(form.order for form in forms), 0, 0)
    height = sum(form.height * denominator // form.denominator for form in forms)
    return Form(start, period, max(form.order for form in forms), denominator, height)


def _product(one: Form, other: Form) -> Form:
    start, period = max(one.start, other.start), lcm(one.period, other.period)
    denominator = one.denominator * other.denominator
    order = one.order + other.order - 1 if denominator else one.order * other.order
    return Form(start, period, order, denominator, one.height * other.height)
