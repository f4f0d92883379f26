"""A grounded problem in other solvers' languages: DIMACS, OPB and SMT-LIB 2.

All three number the placement variables as the kernel does, so one variable map serves them.
OPB and SMT-LIB state the kernel's own rows and gates, which a placement fixes, so their models
are one to one with the solutions. DIMACS has more variables, which a placement leaves free.
"""

from collections import Counter
from collections.abc import Iterator, Sequence

from ...kernel.evidence.steps import Proof
from ...kernel.statement.model import Model
from ...kernel.statement.rows import Row, repeated, weights_of


def variable_map(model: Model) -> str:
    """A tab-separated table of each placement variable's kind and square."""
    lines = ["variable\tkind\tsquare"]
    for number, kind in enumerate(model.kinds):
        for square, cell in enumerate(model.board.squares):
            variable = model.variable(number, square)
            lines.append(f"{variable}\t{kind.name}\t{','.join(map(str, cell))}")
    return "\n".join(lines) + "\n"


def dimacs(
    clauses: Sequence[Sequence[int]], variables: int, comment: str = "", shown: int = 0
) -> Iterator[str]:
    """Model counters project on the first `shown` variables, which must follow the `p` line."""
    if comment:
        yield f"c {comment}\n"
    yield f"p cnf {variables} {len(clauses)}\n"
    if shown:
        yield f"c p show {' '.join(map(str, range(1, shown + 1)))} 0\n"
    for clause in clauses:
        yield " ".join([*map(str, clause), "0\n"])


def opb(model: Model, comment: str) -> Iterator[str]:
    rows = Proof(model, counting=False).rows  # before any step: two for each gate, then the rest
    constraints = list(map(_linear, rows))
    largest = max(
        (sum(map(abs, [*left.values(), right])) for left, right in constraints), default=1
    )
    yield (
        f"* #variable= {model.variables} #constraint= {len(rows)}"
        f" #equal= 0 intsize= {max(1, largest.bit_length())}\n* {comment}\n"
    )
    for left, right in constraints:
        terms = " ".join(f"{weight:+} x{x}" for x, weight in left.items())
        yield f"{terms or '+0 x1'} >= {right} ;\n"


def _linear(row: Row) -> tuple[dict[int, int], int]:
    """A row's coefficients and its right side. Not every reader takes negated variables."""
    coefficients: Counter[int] = Counter()
    constant = 0
    for literal, weight in zip(row[0], weights_of(row), strict=True):
        coefficients[abs(literal)] += weight if literal > 0 else -weight
        constant += weight * (literal < 0)
    return {x: weight for x, weight in sorted(coefficients.items()) if weight}, row[2] - constant


def smtlib(model: Model, comment: str) -> Iterator[str]:
    """Boolean variables under linear integer arithmetic, with no solver's own extensions."""
    yield f"; {comment}\n(set-logic QF_LIA)\n"
    for variable in range(1, model.variables + 1):
        yield f"(declare-const x{variable} Bool)\n"
    for threshold, variable in model.gates.items():
        yield f"(assert (= x{variable} {_formula(threshold)}))\n"
    for row in model.rows:
        yield f"(assert {_formula(row)})\n"
    yield "(check-sat)\n"


def _formula(threshold: Row) -> str:
    literals, least = repeated(threshold)
    if not 0 < least <= len(literals):
        return "true" if least <= 0 else "false"
    atoms = [f"x{literal}" if literal > 0 else f"(not x{-literal})" for literal in literals]
    if len(atoms) == 1:
        return atoms[0]
    if least in (1, len(atoms)):
        return f"({'or' if least == 1 else 'and'} {' '.join(atoms)})"
    if max(literals) < 0:
        return f"(<= {_sum([f'x{-literal}' for literal in literals])} {len(atoms) - least})"
    return f"(>= {_sum(atoms)} {least})"


def _sum(atoms: list[str]) -> str:
    return f"(+ {' '.join(f'(ite {atom} 1 0)' for atom in atoms)})"
