"""Whole-number expressions in a problem's parameters, such as "2*n+1". Nothing is ever run."""

import ast
import operator
import warnings
from collections.abc import Callable, Mapping

from ..kernel.data import choice, shown
from ..kernel.errors import BadInput

LONGEST = 200  # characters
WIDEST = 1024  # bits in any value on the way
FUNCTIONS = ("min", "max", "abs")
OPERATORS: dict[type[ast.operator], Callable[[int, int], int]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.FloorDiv: operator.floordiv,
    ast.Mod: operator.mod,
    ast.Pow: operator.pow,
}
GRAMMAR = "use whole numbers, parameters, + - * // % **, brackets, min, max and abs"


def evaluate(text: str, parameters: Mapping[str, int], where: str) -> int:
    if len(text) > LONGEST:
        raise BadInput(f"{where}: an expression has at most {LONGEST} characters")
    place = f"{where}: in {shown(text)}"
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(text.strip().replace("−", "-"), mode="eval")
    except (SyntaxError, ValueError, MemoryError, RecursionError):
        raise BadInput(f"{where}: {shown(text)} is not an expression; {GRAMMAR}") from None
    return _value(tree.body, parameters, place)


def _value(node: ast.expr, parameters: Mapping[str, int], place: str) -> int:
    def of(inner: ast.expr) -> int:
        return _value(inner, parameters, place)

    match node:
        case ast.Constant(value=int(number)) if type(number) is int:
            return number
        case ast.Name(id=name) if not parameters:
            raise BadInput(f"{place}: expected a whole number; no parameter {shown(name)} is set")
        case ast.Name(id=name):
            return parameters[choice(name, place, parameters, "parameter")]
        case ast.UnaryOp(op=ast.USub() | ast.UAdd() as sign, operand=operand):
            return -of(operand) if isinstance(sign, ast.USub) else of(operand)
        case ast.Call(func=ast.Name(id="abs"), args=[operand], keywords=[]):
            return abs(of(operand))
        case ast.Call(func=ast.Name(id="min" | "max" as name), args=[_, *_] as args, keywords=[]):
            return min(map(of, args)) if name == "min" else max(map(of, args))
        case ast.BinOp(left=left, op=sign, right=right) if type(sign) in OPERATORS:
            return _combined(of(left), sign, of(right), place)
    raise BadInput(f"{place}: {GRAMMAR}")


def _combined(left: int, sign: ast.operator, right: int, place: str) -> int:
    power = isinstance(sign, ast.Pow)
    if power and right < 0:
        raise BadInput(f"{place}: a negative power is not a whole number")
    if isinstance(sign, ast.FloorDiv | ast.Mod) and right == 0:
        raise BadInput(f"{place}: division by zero")
    if not (power and (left.bit_length() - 1) * right > WIDEST):
        value = OPERATORS[type(sign)](left, right)
        if value.bit_length() <= WIDEST:
            return value
    raise BadInput(f"{place}: a value has more than {WIDEST} bits")
