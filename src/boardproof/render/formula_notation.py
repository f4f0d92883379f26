"""Mathematics in plain text and in LaTeX."""

import ast
from collections.abc import Sequence

SUM, PRODUCT, ATOM = range(3)  # how tightly a piece of mathematics holds together
SUPERSCRIPTS = str.maketrans("0123456789n", "⁰¹²³⁴⁵⁶⁷⁸⁹ⁿ")


class _OtherForm(Exception):
    """The expression has a form that the prover does not write."""


class Notation:
    """Plain text."""

    minus, times, dots, sigma = "−", "·", "…", "Σ"

    def words(self, text: str) -> str:
        return text

    def name(self, variable: str) -> str:
        return variable

    def at_least(self, one: str, other: int) -> str:
        return f"{one} ≥ {other}"

    def congruent(self, one: str, classes: str, modulus: str) -> str:
        return f"{one} ≡ {classes} (mod {modulus})"

    def power(self, base: str, exponent: str) -> str:
        raised = exponent.translate(SUPERSCRIPTS)
        return base + raised if exponent.isdigit() or exponent == "n" else f"{base}^{exponent}"

    def over(self, top: str, bottom: str) -> str:
        return "/".join(
            f"({part})" if _is_sum(part) or ")(" in part else part for part in (top, bottom)
        )

    def floor(self, inner: str) -> str:
        return f"⌊{inner}⌋"

    def ceiling(self, inner: str) -> str:
        return f"⌈{inner}⌉"

    def sum(self, coefficients: Sequence[int], terms: Sequence[str]) -> str:
        """Σ coefficient × term, where an empty term is 1."""
        said = ""
        for times, term in zip(coefficients, terms, strict=True):
            if times:
                size = "" if abs(times) == 1 and term else abs(times)
                said += f" {self.minus if times < 0 else '+'} {size}{term}"
        if said.startswith(f" {self.minus} "):
            return self.minus + said[3:]
        return said[3:] or "0"

    def cases(self, text: str) -> str:
        """An expression of the kernel's. One in another form than the prover's stays as it is."""
        try:
            return self._cases(ast.parse(text.strip(), mode="eval").body)
        except (_OtherForm, RecursionError):
            return self.verbatim(text)

    def verbatim(self, text: str) -> str:
        return text

    def _cases(self, node: ast.expr) -> str:
        words = self.words
        match node:
            case ast.Constant(value=None):
                return words("none")
            case ast.Constant(value=bool(truth)):
                return words("true" if truth else "false")
            case ast.Compare():
                return words("true") + words(" if ") + self._test(node) + words("; otherwise false")
            case ast.IfExp(test=test, body=body, orelse=rest):
                joint = "; " if isinstance(rest, ast.IfExp) else "; otherwise "
                case = self._cases(body)
                if words(" if ") in case:
                    case = f"({case})"
                return case + words(" if ") + self._test(test) + words(joint) + self._cases(rest)
            case ast.BinOp(
                left=main,
                op=ast.Add() | ast.Sub() as sign,
                right=ast.IfExp(test=test, body=amount, orelse=ast.Constant(value=0)),
            ) if not isinstance(main, ast.IfExp | ast.Compare):
                verb = words(", plus " if isinstance(sign, ast.Add) else ", less ")
                correction = self._written(amount, SUM) + words(" if ") + self._test(test)
                return self._cases(main) + verb + correction
        return self._written(node, SUM)

    def _test(self, node: ast.expr) -> str:
        match node:
            case ast.Compare(
                left=ast.BinOp(left=number, op=ast.Mod(), right=modulus),
                ops=[ast.Eq() | ast.In()],
                comparators=[right],
            ):
                members = right.elts if isinstance(right, ast.Tuple) else [right]
                classes = [_integer(member) for member in members]
                if all(each < _integer(modulus) for each in classes):
                    said = ", ".join(map(str, classes))
                    return self.congruent(self._written(number, SUM), said, str(_integer(modulus)))
        raise _OtherForm

    def _written(self, node: ast.expr, tightness: int) -> str:
        """In brackets, unless it holds together at least so tightly."""
        text, own = self._with_tightness(node)
        return text if own >= tightness else f"({text})"

    def _with_tightness(self, node: ast.expr) -> tuple[str, int]:
        of = self._written
        match node:
            case ast.Constant():
                return str(_integer(node)), ATOM
            case ast.Name(id=variable):
                return self.name(variable), ATOM
            case ast.UnaryOp(operand=operand):
                return self.minus + of(operand, PRODUCT), SUM
            case ast.BinOp(left=left, op=ast.Add(), right=right):
                return f"{of(left, SUM)} + {of(right, PRODUCT)}", SUM
            case ast.BinOp(left=left, op=ast.Sub(), right=right):
                return f"{of(left, SUM)} {self.minus} {of(right, PRODUCT)}", SUM
            case ast.BinOp(left=ast.UnaryOp(operand=left), op=ast.Mult(), right=right):
                return self.minus + of(ast.BinOp(left, ast.Mult(), right), PRODUCT), SUM
            case ast.BinOp(left=left, op=ast.Mult(), right=right):
                one, other = of(left, PRODUCT), of(right, PRODUCT)
                adjoins = not other[0].isdigit() and (one.isdigit() or one.endswith(")"))
                return one + ("" if adjoins else self.times) + other, PRODUCT
            case ast.BinOp(left=left, op=ast.Div(), right=right):
                return self.over(of(left, SUM), str(_integer(right))), SUM
            case ast.BinOp(left=left, op=ast.FloorDiv(), right=right):
                return self._rounded(left, _integer(right)), ATOM
            case ast.BinOp(left=left, op=ast.Pow(), right=right):
                return self.power(of(left, ATOM), of(right, ATOM)), PRODUCT
        raise _OtherForm

    def _rounded(self, top: ast.expr, bottom: int) -> str:
        match top:
            case ast.BinOp(left=rest, op=ast.Add(), right=ast.Constant(value=plus)):
                if plus == bottom - 1 and not any(
                    isinstance(x, ast.Div | ast.Pow) for x in ast.walk(rest)
                ):
                    return self.ceiling(self.over(self._written(rest, SUM), str(bottom)))
        return self.floor(self.over(self._written(top, SUM), str(bottom)))


class Latex(Notation):
    minus, times, dots, sigma = "-", r" \cdot ", r"\dots", r"\sum"

    def words(self, text: str) -> str:
        return rf"\text{{{text}}}"

    def name(self, variable: str) -> str:
        return variable if len(variable) == 1 else r"\mathit{" + variable.replace("_", r"\_") + "}"

    def at_least(self, one: str, other: int) -> str:
        return rf"{one} \ge {other}"

    def congruent(self, one: str, classes: str, modulus: str) -> str:
        return rf"{one} \equiv {classes} \pmod{{{modulus}}}"

    def power(self, base: str, exponent: str) -> str:
        return f"{base}^{{{exponent}}}"

    def over(self, top: str, bottom: str) -> str:
        return rf"\frac{{{top}}}{{{bottom}}}"

    def floor(self, inner: str) -> str:
        return rf"\left\lfloor {inner} \right\rfloor"

    def ceiling(self, inner: str) -> str:
        return rf"\left\lceil {inner} \right\rceil"

    def verbatim(self, text: str) -> str:
        return r"\texttt{" + "".join(rf"\{c}" if c in "%_#" else c for c in text) + "}"


TEXT, LATEX = Notation(), Latex()


def _integer(node: ast.expr) -> int:
    if isinstance(node, ast.Constant) and type(node.value) is int:
        return node.value
    raise _OtherForm


def _is_sum(text: str) -> bool:
    """Whether it has a space outside brackets."""
    depth = 0
    for character in text:
        depth += (character in "(⌊⌈") - (character in ")⌋⌉")
        if character == " " and not depth:
            return True
    return False
